//! A step's keys: which one is its action, and whether the others go with that.

use super::StepParser;
use crate::base::{Code, Diagnostic, Span, words};
use crate::lang::{Builtin, Types};
use crate::syntax::code::habits;
use crate::syntax::keys::{self, BODIES, COMMON, STEP_KINDS, StepKind};
use crate::syntax::yaml::quoting::{is_plain, quoted};
use crate::syntax::yaml::{Entry, Scalar};
use crate::syntax::{Draft, header};

/// The entries of a map, by the table's spelling of their keys.
#[derive(Default)]
pub(super) struct Fields<'n>(pub Vec<(&'static str, &'n Entry)>);

/// A step whose action is known.
pub(super) struct RawStep<'n> {
    /// Empty for a `label` alone.
    pub action: &'static str,
    /// The action's own entry.
    pub main: &'n Entry,
    pub fields: Fields<'n>,
    /// Some key was rejected, so one that is missing may only be misspelled.
    pub has_errors: bool,
}

impl<'n> Fields<'n> {
    pub fn get(&self, key: &str) -> Option<&'n Entry> {
        self.0.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    fn add(&mut self, key: &'static str, entry: &'n Entry) -> Result<(), Diagnostic> {
        match self.get(key) {
            Some(first) => return Err(entry.key.repeats(first.key.span)),
            None => self.0.push((key, entry)),
        }
        Ok(())
    }

    fn action(&self) -> Option<(&'static StepKind, &'n Entry)> {
        let kind = keys::action_among(self.0.iter().map(|field| field.0))?;
        Some((kind, self.get(kind.action)?))
    }
}

impl RawStep<'_> {
    /// The action's key and value.
    pub fn span(&self) -> Span {
        match self.action {
            "repeat" | "else" => self.main.key.span,
            _ => self.main.key.span.to(self.main.place()),
        }
    }

    /// What it holds, unread, if it is marked as a draft.
    pub fn draft(&self) -> Option<Draft> {
        header::flag(&self.fields.get("draft")?.value.scalar()?.text).filter(|&is_on| is_on)?;
        let is_code = |key| !COMMON.contains(&key) && !BODIES.contains(&key);
        let code = self.fields.0.iter().filter(|(key, _)| is_code(key));
        let mut values = Vec::from_iter(code.map(|&(key, entry)| (key, entry.value.joined())));
        values.sort_by_key(|(key, _)| keys::kind_of(key).is_none());
        (!values.is_empty()).then_some(Draft { values })
    }
}

/// Warnings for the `text` and `note` of a step that has no shape to show them.
pub(super) fn unseen_captions(step: &RawStep) -> Vec<Diagnostic> {
    let what = match step.action {
        "goto" | "break" | "continue" | "else" => format!("`{}` is drawn as an arrow", step.action),
        "" => "a `label` alone has no shape".to_owned(),
        "precision" | "section" => format!("`{}` has no shape", step.action),
        _ => return Vec::new(),
    };
    let warning = |key| {
        let message = format!("this `{key}` is never shown, since {what}");
        let warning = Code::UnseenCaption.warning(step.fields.get(key)?.key.span, message);
        Some(warning.hint("move it to a step that has a shape, or make it a `#` comment"))
    };
    ["text", "note"].into_iter().filter_map(warning).collect()
}

impl StepParser<'_> {
    pub(super) fn written<'n>(&mut self, entries: &'n [Entry], span: Span) -> Option<RawStep<'n>> {
        let reported = self.report.len();
        let mut fields = Fields::default();
        for entry in entries {
            let key = keys::step_key(&entry.key.text).ok_or_else(|| unknown(&entry.key));
            self.keep(key.and_then(|key| fields.add(key, entry)));
        }
        let Some((kind, main)) = fields.action() else {
            return if self.report.len() > reported { None } else { self.no_action(fields, span) };
        };
        if let ("until", Some(body)) = (kind.action, fields.get("do")) {
            return self.fail(until_with_do(main, body));
        }
        for &(key, entry) in &fields.0 {
            if key != kind.action && !kind.others.contains(&key) && !COMMON.contains(&key) {
                self.report.push(misplaced(key, entry, kind, main));
            }
        }
        let has_errors = self.report.len() > reported;
        Some(RawStep { action: kind.action, main, fields, has_errors })
    }

    fn no_action<'n>(&mut self, fields: Fields<'n>, span: Span) -> Option<RawStep<'n>> {
        let stray = fields.0.iter().find(|(key, _)| !COMMON.contains(key));
        if let (None, Some(main)) = (stray, fields.get("label")) {
            return Some(RawStep { action: "", main, fields, has_errors: false });
        }
        self.fail(match stray.or(fields.0.first()) {
            Some((key, entry)) => {
                let message = format!("`{key}` is part of a step, and cannot be one by itself");
                let hint = "remove the dash before it, so that it joins the step above";
                let or =
                    if *key == "do" { "; a loop that tests last starts with `repeat`" } else { "" };
                Code::MisplacedKey.error(entry.key.span, message).hint(format!("{hint}{or}"))
            }
            None => Code::WrongShape.error(span, "this step is empty"),
        })
    }
}

/// The order of the keys shows whether the test was meant to come first.
fn until_with_do(until: &Entry, body: &Entry) -> Diagnostic {
    let message = "`until` ends a `repeat`, and does not go with `do`";
    if body.key.span < until.key.span {
        let error = Code::MisplacedKey.error(body.key.span, message);
        return error.hint("to test after each pass, write `repeat` in place of `do`");
    }
    let negated =
        format!("not ({})", words::shorten(until.value.joined().trim_end_matches('?'), 60));
    let negated = if is_plain(&negated) { negated } else { quoted(&negated) };
    Code::MisplacedKey
        .error(until.key.span, message)
        .hint(format!("for a `while not` loop, which tests first, write `while: {negated}`"))
}

fn unknown(key: &Scalar) -> Diagnostic {
    if let Some(comment) = habits::foreign_comment(&key.text, key.span) {
        return comment;
    }
    let text = words::shorten(&key.text, 40);
    let first = text.split([' ', ':']).next().unwrap_or_default();
    let hint = match (text.strip_prefix('-'), keys::meant(&text), keys::step_key(first)) {
        (Some(rest), ..) => format!("put a space after the dash: `- {rest}`"),
        _ if Builtin::named(&text).is_some_and(|it| it.returns == Types::NONE) => {
            format!("write `call: {text}(…)`")
        }
        (_, Some(meant), _) => format!("did you mean `{meant}`?"),
        (_, _, Some(first)) => format!("put the colon, and a space, right after `{first}`"),
        _ => "a step starts with what it does, such as `set`, `input`, `output` or `if`".to_owned(),
    };
    Code::UnknownKey.error(key.span, format!("a step has no key called `{text}`")).hint(hint)
}

fn misplaced(key: &str, entry: &Entry, kind: &StepKind, main: &Entry) -> Diagnostic {
    let error = |message| Code::MisplacedKey.error(entry.key.span, message);
    let owners =
        STEP_KINDS.iter().filter(|kind| kind.others.contains(&key)).map(|kind| kind.action);
    let owners: Vec<_> = owners.collect();
    if kind.action == "case" && matches!(key, "when" | "then" | "do") {
        return error(format!("`{key}` does not go with `case`")).hint(
            "`case` holds the value to choose by, and each `- when:` after it is a step of its own",
        );
    }
    if owners.is_empty() || key == "while" {
        return error(format!("a step does one thing, and `{key}` is a second"))
            .label(main.key.span, "this is the first")
            .hint(format!("put `- ` before `{key}` to make it a step of its own"));
    }
    let hint = match (key, kind.others) {
        ("do", ["then", ..]) => "write `then`".to_owned(),
        ("do", ["until", ..]) => "remove it, and put the steps right under `repeat`".to_owned(),
        ("then", ["do"]) => "write `do`".to_owned(),
        ("prompt", ["file", ..]) => {
            "`read` is for a file; to ask the user, write `input`".to_owned()
        }
        _ => format!("it goes with {}: check its indentation", keys::listed(&owners, "or")),
    };
    error(format!("`{key}` does not go with `{}`", kind.action)).hint(hint)
}
