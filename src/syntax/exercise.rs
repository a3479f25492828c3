//! What makes a chart an exercise: its task, its kind and its hints.

use strum::VariantNames;

use super::steps::cut_by_comment;
use super::yaml::{Entry, Kind, Node};
use super::{Document, Pattern, StepNode, header, keys};
use crate::base::{Code, Diagnostic};

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Exercise {
    pub task: Option<String>,
    pub kind: Option<ExerciseKind>,
    /// For any test that fails, after its own.
    pub hints: Vec<Hint>,
    /// The chart as it was handed out, if the kind is marked against that.
    pub start: Option<Document>,
    /// The steps of a main chart that is right, for [`ExerciseKind::Break`].
    pub model: Vec<StepNode>,
}

/// The first three differ only in what the learner is told.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    serde::Serialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum ExerciseKind {
    Finish,
    Fix,
    Build,
    /// A Parsons problem: the given blocks may only be moved.
    Order,
    /// The learner writes a test that the model passes and the chart fails.
    Break,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Hint {
    pub text: String,
    /// It is given only if the run has printed or returned this, as a test's `says` would find it.
    pub if_says: Vec<Vec<Pattern>>,
    /// The same, for the message of the error that stopped the run.
    pub if_error: Vec<Vec<Pattern>>,
}

impl Exercise {
    /// Reads all but the steps, from a file's top-level entries.
    pub(super) fn read(entries: &[(&str, &Entry)], report: &mut Vec<Diagnostic>) -> Self {
        let entry = |wanted| entries.iter().find(|(key, _)| *key == wanted).map(|&(_, it)| it);
        let kind = entry("kind").and_then(|entry| {
            let kind = entry.value.scalar().and_then(|it| it.text.trim().parse().ok());
            let message = format!("`kind` is {}", keys::listed(ExerciseKind::VARIANTS, "or"));
            report.extend(kind.is_none().then(|| Code::WrongShape.error(entry.place(), message)));
            kind
        });
        let model = entry("model").filter(|model| !model.value.items().is_empty());
        match (entry("kind").filter(|_| kind == Some(ExerciseKind::Break)), model) {
            (Some(kind), None) => report.push(
                Code::MissingPart
                    .error(kind.place(), "this kind of exercise needs a `model`")
                    .hint("write a line `model:`, and under it the steps of a chart that is right"),
            ),
            (None, Some(model)) => report.push(
                Code::WrongShape
                    .error(model.key.span, "only an exercise of `kind: break` has a `model`")
                    .hint("keep a model answer in a file of its own, which students do not get"),
            ),
            _ => {}
        }
        Self {
            task: entry("task").and_then(|task| text(&task.value, "a task", report)),
            kind,
            hints: entry("hints").map_or(Vec::new(), |all| hints(&all.value, report)),
            ..Self::default()
        }
    }
}

pub(super) fn hints(list: &Node, report: &mut Vec<Diagnostic>) -> Vec<Hint> {
    list.items().iter().filter_map(|item| hint(item, report)).collect()
}

fn hint(node: &Node, report: &mut Vec<Diagnostic>) -> Option<Hint> {
    const KEYS: &[&str] = &["if_says", "if_error", "then"];
    let is_key = |entry: &Entry| KEYS.iter().any(|it| it.eq_ignore_ascii_case(&entry.key.text));
    let entries = match &node.kind {
        Kind::Map(entries) if entries.iter().any(is_key) => entries,
        _ => return Some(Hint { text: text(node, "a hint", report)?, ..Hint::default() }),
    };
    let entries = keys::known_entries(entries, KEYS, "a hint", report);
    let value = |wanted| {
        let (_, entry) = entries.iter().find(|(key, _)| *key == wanted)?;
        Some(&entry.value).filter(|value| !value.is_blank())
    };
    let [if_says, if_error] = ["if_says", "if_error"].map(|key| {
        let items = value(key).into_iter().flat_map(Node::items);
        Vec::from_iter(items.map(|item| header::alternatives(item, report)))
    });
    let Some(then) = value("then").filter(|_| !if_says.is_empty() || !if_error.is_empty()) else {
        let message = "this hint needs `if_says` or `if_error`, and a `then`";
        let hint = "write `- if_says: 10`, and under it `then: The loop stops early.`";
        report.push(Code::MissingPart.error(node.span, message).hint(hint));
        return None;
    };
    Some(Hint { text: text(then, "a hint", report)?, if_says, if_error })
}

impl Hint {
    pub fn is_general(&self) -> bool {
        self.if_says.is_empty() && self.if_error.is_empty()
    }
}

fn text(node: &Node, what: &str, report: &mut Vec<Diagnostic>) -> Option<String> {
    let Some(scalar) = node.scalar() else {
        let error = Code::WrongShape.error(node.span, format!("{what} is text, and this is not"));
        report.push(error.hint("put it in quotes if it has a colon, or starts with a bracket"));
        return None;
    };
    report.extend(cut_by_comment(scalar, false));
    Some(scalar.text.trim().to_owned()).filter(|text| !text.is_empty())
}
