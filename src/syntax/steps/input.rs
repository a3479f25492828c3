//! The `input` and `read` steps, and the domain of values that they may take.

use super::StepParser;
use super::fields::{Fields, RawStep};
use crate::base::{Code, Diagnostic};
use crate::syntax::yaml::{Entry, Kind};
use crate::syntax::{Domain, Input, InputKind, code, keys};

const DOMAINS: &str = "give it `min` and `max`, or `digits`, `from` or `shuffle`";

impl StepParser<'_> {
    pub(super) fn input(&mut self, step: &RawStep) -> Option<Input> {
        let reported = self.report.len();
        let fields = &step.fields;
        let targets = self.code(step.main, code::targets);
        let prompt = fields.get("prompt").and_then(|entry| self.prompt(entry));
        let kind = fields.get("as").and_then(|entry| self.keep(input_kind(entry)));
        let domain = self.domain(fields, kind);
        let trial = fields.get("try").and_then(|entry| self.trial(entry, kind));
        let stream = self.stream(step);
        let (targets, random) = targets?;
        if random && stream.is_file() {
            let error = Code::Syntax.error(step.main.place(), "a file has no random values");
            return self.fail(error.hint("to draw one, write `input` in place of `read`"));
        }
        let input =
            Input { targets, random, prompt, kind, domain, trial, stream, declared: Vec::new() };
        if random && !step.has_errors && self.report.len() == reported {
            self.keep(check_draw(&input, step));
        }
        Some(input)
    }

    fn trial(&mut self, entry: &Entry, kind: Option<InputKind>) -> Option<Domain> {
        let entries = match &entry.value.kind {
            Kind::Map(entries) if !entries.is_empty() => entries,
            _ => {
                let message = "`try` holds the values for `verify` to try";
                let error = Code::WrongShape.error(entry.place(), message);
                return self.fail(error.hint("write it like `try: {min: 1, max: 10}`"));
            }
        };
        let fields = Fields(keys::known_entries(entries, keys::DOMAIN, "`try`", self.report));
        self.domain(&fields, kind)
    }

    fn domain(&mut self, fields: &Fields, kind: Option<InputKind>) -> Option<Domain> {
        self.keep(check_keys(fields, kind))?;
        if let Some(entry) = fields.get("digits") {
            let distinct = fields.get("distinct").and_then(|entry| self.flag(entry));
            let count = self.code(entry, code::expression)?;
            return Some(Domain::Digits { count, distinct: distinct == Some(true) });
        }
        if let Some(entry) = fields.get("from") {
            return self.value(entry).map(Domain::From);
        }
        if let Some(entry) = fields.get("shuffle") {
            return self.value(entry).map(Domain::Shuffle);
        }
        let [min, max] = ["min", "max"].map(|key| self.code(fields.get(key)?, code::expression));
        (min.is_some() || max.is_some()).then_some(Domain::Range { min, max })
    }
}

pub fn input_kind(entry: &Entry) -> Result<InputKind, Diagnostic> {
    entry.value.scalar().and_then(|scalar| InputKind::named(&scalar.text)).ok_or_else(|| {
        Code::WrongShape
            .error(entry.place(), "this is not a kind of input")
            .hint("write `int` for a whole number, `real` for any number, `text` or `bool`")
    })
}

/// Checks that the keys describe one domain, and one that can hold this kind of value.
fn check_keys(fields: &Fields, kind: Option<InputKind>) -> Result<(), Diagnostic> {
    let misplaced =
        |entry: &Entry, message: &str| Code::MisplacedKey.error(entry.key.span, message);
    let range = fields.get("min").or(fields.get("max"));
    let digits = fields.get("digits");
    let mut domains =
        [range, digits, fields.get("from"), fields.get("shuffle")].into_iter().flatten();
    if let (Some(first), Some(second)) = (domains.next(), domains.next()) {
        let message = format!("`{}` does not go with `{}`", second.key.text, first.key.text);
        return Err(misplaced(second, &message)
            .label(first.key.span, "this already says which values are allowed")
            .hint("keep just one of them"));
    }
    match (range, digits, fields.get("distinct"), kind) {
        (_, None, Some(distinct), _) => {
            Err(misplaced(distinct, "`distinct` only goes with `digits`"))
        }
        (Some(range), _, _, Some(InputKind::Text | InputKind::Bool)) => {
            Err(misplaced(range, "`min` and `max` only go with `as: int` or `as: real`"))
        }
        (_, Some(digits), _, Some(InputKind::Real | InputKind::Bool)) => {
            Err(misplaced(digits, "`digits` only goes with `as: int` or `as: text`"))
        }
        _ => Ok(()),
    }
}

fn check_draw(input: &Input, step: &RawStep) -> Result<(), Diagnostic> {
    if let Some(entry) = step.fields.get("prompt").or(step.fields.get("try")) {
        let message =
            format!("`{}` is for typed input, and this is drawn by chance", entry.key.text);
        return Err(Code::MisplacedKey.error(entry.key.span, message));
    }
    let (message, hint) = match &input.domain {
        None => ("`rand` needs to know which values to draw from", DOMAINS),
        Some(Domain::Range { min: None, .. }) => ("`rand` needs both ends of a range", "add `min`"),
        Some(Domain::Range { max: None, .. }) => ("`rand` needs both ends of a range", "add `max`"),
        Some(_) => return Ok(()),
    };
    Err(Code::MissingPart.error(step.span(), message).hint(hint))
}
