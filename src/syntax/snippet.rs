//! Code that an importer has made from a part of its file, read by the language's own parser.

use super::steps::StepParser;
use super::yaml::{Entry, Kind, Node, Scalar, Style};
use super::{Action, Expr, ExprKind, Function, code};
use crate::base::{Diagnostic, Limits, Source, Span};

/// The keys under which quoted text is a template, and code is a value.
const VALUES: [&str; 5] = ["open", "close", "file", "from", "shuffle"];

/// The part of a file that code was made from. What is read from that code points there.
#[derive(Clone, Copy)]
pub(crate) struct Snippet<'a> {
    pub source: &'a Source,
    pub span: Span,
    pub limits: &'a Limits,
}

impl Snippet<'_> {
    /// The step that has these keys.
    pub fn step(self, fields: &[(&str, impl AsRef<str>)]) -> Result<Action, Diagnostic> {
        let entries = fields.iter().map(|(key, code)| Entry {
            key: Scalar::derived(key, self.span),
            value: self.value(key, code.as_ref()).into(),
        });
        let step = Node { kind: Kind::Map(entries.collect()), span: self.span };
        let mut report = Vec::new();
        let step = StepParser::new(self.limits, &mut report).steps(&[step]).pop();
        match report.into_iter().find(Diagnostic::is_error) {
            Some(error) => Err(error),
            None => Ok(step.map_or(Action::Nothing, |step| step.action)),
        }
    }

    pub fn expression(self, code: &str) -> Result<Expr, Diagnostic> {
        code::expression(&self.scalar(code), self.limits)
    }

    pub fn template(self, text: &str) -> Result<Expr, Diagnostic> {
        code::template(&self.scalar(text), self.limits)
    }

    /// `gcd(a, b)`, as a function with no steps.
    pub fn heading(self, code: &str) -> Result<Function, Diagnostic> {
        code::signature(&self.scalar(code), self.limits)
    }

    fn value(self, key: &str, code: &str) -> Scalar {
        match VALUES.contains(&key).then(|| self.expression(code)) {
            Some(Ok(Expr { kind: ExprKind::Text(text), .. })) if self.template(&text).is_ok() => {
                let mut scalar = self.scalar(&text);
                scalar.style = Style::Quoted;
                scalar
            }
            _ => self.scalar(code),
        }
    }

    /// Code that stands in the file just as it is keeps the place of each of its parts.
    fn scalar(self, code: &str) -> Scalar {
        let mut scalar = Scalar::verbatim(code);
        let Some(at) = self.source.text()[self.source.range(self.span)].find(code) else {
            return Scalar::derived(code, self.span);
        };
        scalar.span = Span::new(self.span.start + at, self.span.start + at + code.len());
        scalar
    }
}
