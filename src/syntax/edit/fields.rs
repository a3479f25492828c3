//! Between what a learner types in a block's field, which is what the block says, and YAML.

use crate::base::{Diagnostic, Limits};
use crate::lang::Binary;
use crate::syntax::code::habits;
use crate::syntax::steps::{input_kind, is_quoted_range, unquoted};
use crate::syntax::write::values;
use crate::syntax::yaml::quoting::quoted;
use crate::syntax::yaml::{Entry, Kind, Node, Scalar, Style};
use crate::syntax::{Alternative, Expr, ExprKind, code, header, quote};

/// A field has one line, so this stands for a line break in words.
const LINE_BREAK: &str = "↵";

/// How a key's value is typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    Code,
    /// Assignments, with `;` between them.
    Assignments,
    /// The variables inside `rand(…)`.
    Draws,
    /// An expression, in which a whole text may have placeholders.
    Value,
    /// Several of those, with commas between them.
    Values,
    /// The values and the ranges of a `when`.
    Alternatives,
    Words,
    /// Words with placeholders, which may also be typed as an output is.
    Prompt,
    /// One of a few words, such as `true` or `int`.
    Keyword,
}

impl Format {
    /// The format in a draft, which keeps a value as it was typed.
    pub(super) fn unread(self) -> Self {
        if matches!(self, Self::Value | Self::Values | Self::Alternatives) {
            Self::Code
        } else {
            self
        }
    }

    pub(super) fn show(self, entry: &Entry) -> String {
        let text = entry.value.joined();
        match self {
            Self::Code => text.replace('\n', " "),
            Self::Assignments => assignments(&entry.value),
            Self::Draws => drawn(&text).unwrap_or(&text).into(),
            Self::Value => value(&entry.value),
            Self::Values if entry.value.items().is_empty() => quote(""),
            Self::Values => values::listed(entry.value.items().iter().map(value)),
            Self::Alternatives => values::listed(entry.value.items().iter().map(|item| {
                let range = item.scalar().filter(|it| is_quoted_range(it, &Limits::default()));
                range.map_or_else(|| value(item), |range| range.text.clone())
            })),
            Self::Words | Self::Prompt => text.replace('\n', LINE_BREAK),
            Self::Keyword => match (input_kind(entry), header::flag(&text)) {
                (Ok(kind), _) => kind.to_string(),
                (_, Some(flag)) => flag.to_string(),
                _ => text,
            },
        }
    }

    /// One line of YAML for what was typed. The span of an error is in `typed`.
    pub fn yaml(self, typed: &str, is_draft: bool) -> Result<String, Diagnostic> {
        let format = if is_draft { self.unread() } else { self };
        let (scalar, limits) = (Scalar::verbatim(typed), Limits::default());
        let (code, words) = (typed.trim(), typed.replace(LINE_BREAK, "\n"));
        let node = match format {
            Self::Draws if !starts_a_draw(code) => values::code(format!("rand({code})")),
            _ if code.is_empty() && format != Self::Prompt => return Ok(String::new()),
            Self::Code | Self::Assignments | Self::Draws | Self::Keyword => values::code(code),
            Self::Value => {
                let value = habits::parse(&scalar, &limits, code::expression)
                    .map_err(|it| unquoted(it, &scalar));
                values::value(&with_placeholders(value?)?)
            }
            Self::Values => {
                let all = habits::parse(&scalar, &limits, code::expressions)
                    .map_err(|it| unquoted(it, &scalar));
                values::several(&Result::<Vec<_>, _>::from_iter(
                    all?.into_iter().map(with_placeholders),
                )?)
            }
            Self::Alternatives => {
                let read = |Alternative { value, up_to }| {
                    Ok(Alternative {
                        value: if up_to.is_none() { with_placeholders(value)? } else { value },
                        up_to,
                    })
                };
                let all = code::alternatives(&scalar, &limits)?.into_iter().map(read);
                values::alternatives(&all.collect::<Result<Vec<_>, Diagnostic>>()?)
            }
            Self::Words => values::words(words.trim()),
            Self::Prompt => return Ok(quoted(&prompt(words))),
        };
        Ok(node.inline())
    }
}

pub(crate) fn starts_a_draw(code: &str) -> bool {
    code.split_once('(').is_some_and(|(name, _)| name.trim().eq_ignore_ascii_case("rand"))
}

/// `x` of `rand(x)`.
fn drawn(code: &str) -> Option<&str> {
    let inside = code.split_once('(').filter(|_| starts_a_draw(code))?.1.strip_suffix(')')?;
    (!inside.to_lowercase().contains("rand(")).then_some(inside)
}

/// `Mark {i}` and `"Mark " + i` are one prompt. It ends in a space, to keep the answer apart.
fn prompt(typed: String) -> String {
    let values = code::expressions(&Scalar::verbatim(&typed), &Limits::default());
    let words = match values {
        Ok(values) if values.iter().any(|value| template(value).is_some()) => {
            let piece = |value| template(value).unwrap_or_else(|| format!("{{{value}}}"));
            Vec::from_iter(values.iter().map(piece)).join(" ")
        }
        _ => typed,
    };
    if words.ends_with(|c: char| !c.is_whitespace()) { words + " " } else { words }
}

/// `Mark {i + 1}` of `"Mark " + i + 1`. A value that joins no text to anything has none.
fn template(value: &Expr) -> Option<String> {
    let text = |part: &Expr| match &part.kind {
        ExprKind::Text(words) => Some(words.clone()),
        _ => None,
    };
    let ExprKind::Chain { first, rest } = &value.kind else { return text(value) };
    let all_are = |operator| rest.iter().all(|link| link.operator.kind == operator);
    let (_, sign) =
        [(Binary::Add, " + "), (Binary::Join, " & ")].into_iter().find(|it| all_are(it.0))?;
    let parts = Vec::from_iter([&**first].into_iter().chain(rest.iter().map(|it| &it.operand)));
    let piece = |run: &[&Expr]| {
        let code = Vec::from_iter(run.iter().map(ToString::to_string)).join(sign);
        text(run[0]).unwrap_or(format!("{{{code}}}"))
    };
    let runs = parts.chunk_by(|one, next| text(one).or(text(next)).is_none());
    parts.iter().any(|part| text(part).is_some()).then(|| runs.map(piece).collect())
}

/// A line break ends an assignment only outside brackets, so those with one are printed afresh.
fn assignments(node: &Node) -> String {
    let show = |scalar: &Scalar| match code::assignments(scalar, &Limits::default()) {
        Ok(all) if scalar.text.contains('\n') => all.iter().map(ToString::to_string).collect(),
        _ => vec![scalar.text.clone()],
    };
    Vec::from_iter(node.items().iter().filter_map(Node::scalar).flat_map(show)).join("; ")
}

fn value(node: &Node) -> String {
    match &node.kind {
        Kind::List(items) => format!("[{}]", values::listed(items.iter().map(value))),
        Kind::Scalar(scalar) if scalar.style == Style::Plain => scalar.text.clone(),
        Kind::Scalar(scalar) => match code::template(scalar, &Limits::default()) {
            // It is all one placeholder, which is only a way to quote code.
            Ok(code) if !matches!(code.kind, ExprKind::Text(_) | ExprKind::Template(_)) => {
                code.to_string()
            }
            _ => quote(&scalar.text),
        },
        Kind::Map(_) | Kind::Invalid => String::new(),
    }
}

/// Reads each text that is a whole value as a template, as quotes in YAML are read.
fn with_placeholders(Expr { kind, span }: Expr) -> Result<Expr, Diagnostic> {
    match kind {
        ExprKind::Text(text) => code::template(&Scalar::verbatim(&text), &Limits::default())
            .map_err(|error| Diagnostic { span, ..error }),
        ExprKind::List(items) => {
            let items = Result::from_iter(items.into_iter().map(with_placeholders))?;
            Ok(Expr { kind: ExprKind::List(items), span })
        }
        kind => Ok(Expr { kind, span }),
    }
}
