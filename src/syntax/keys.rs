//! The keys of a chart's steps, in one table.

use super::yaml::{Entry, Scalar};
use crate::base::{Code, Diagnostic, words};

type Keys = &'static [&'static str];

#[derive(Debug)]
pub(crate) struct StepKind {
    /// The key that says what the step does.
    pub action: &'static str,
    /// The keys that may go with it, besides [`COMMON`].
    pub others: Keys,
    pub example: &'static str,
}

/// The keys that any step may have.
pub(crate) const COMMON: &[&str] = &["label", "text", "note", "draft"];

/// The keys that give an input its domain, in the step itself or under `try`.
pub(crate) const DOMAIN: &[&str] = &["min", "max", "digits", "distinct", "from", "shuffle"];

/// The keys that hold steps.
pub(super) const BODIES: &[&str] = &["then", "else", "do", "repeat"];

const INPUT: &[&str] =
    &["prompt", "as", "try", "min", "max", "digits", "distinct", "from", "shuffle"];

const READ: &[&str] = &["file", "as", "min", "max", "digits", "distinct", "from", "shuffle"];

pub(crate) const STEP_KINDS: &[StepKind] = &[
    kind("set", &[], "set: total = 0"),
    kind("input", INPUT, "input: age"),
    kind("output", &["newline"], "output: \"Hello\""),
    kind("if", &["then", "else"], "if: x > 0"),
    kind("elif", &["then", "else"], "elif: x < 0"),
    kind("else", &[], "else:"),
    kind("case", &[], "case: choice"),
    kind("when", &["then", "else"], "when: 1"),
    kind("while", &["do"], "while: x > 0"),
    kind("repeat", &["until", "while"], "repeat:"),
    kind("until", &[], "until: x == 0"),
    kind("for", &["do"], "for: i = 1 to 10"),
    kind("call", &[], "call: greet(name)"),
    kind("return", &[], "return: total"),
    kind("goto", &[], "goto: ask"),
    kind("break", &[], "break"),
    kind("continue", &[], "continue"),
    kind("stop", &[], "stop"),
    kind("start", &[], "start"),
    kind("end", &[], "end"),
    kind("assert", &[], "assert: x > 0"),
    kind("pass", &[], "pass"),
    kind("todo", &[], "todo: work out the mean"),
    kind("const", &[], "const: TAX = 0.07"),
    kind("declare", &["as"], "declare: total"),
    kind("global", &[], "global: total"),
    kind("record", &[], "record: Student(name, mark)"),
    kind("open", &["mode"], "open: \"marks.txt\""),
    kind("read", READ, "read: mark"),
    kind("write", &["file", "newline"], "write: total"),
    kind("close", &[], "close"),
    kind("precision", &[], "precision: 15"),
    kind("section", &[], "section: Game logic"),
];

/// Other spellings that are accepted.
pub(crate) const ALIASES: &[(&str, &str)] = &[("yes", "then"), ("no", "else")];

/// What other languages call a step. These are errors, whose hint gives our word.
const FOREIGN: &[(&str, &[&str])] = &[
    ("output", &["print", "display", "say", "show", "echo", "put"]),
    ("input", &["ask", "get"]),
    ("set", &["let", "assign", "var", "process"]),
    ("case", &["switch", "select", "match", "case of"]),
    ("const", &["constant", "final"]),
    ("declare", &["dim"]),
    ("record", &["struct", "class"]),
    ("open", &["openfile"]),
    ("read", &["readfile", "readline"]),
    ("write", &["writefile", "writeline"]),
    ("close", &["closefile"]),
    ("elif", &["else if", "elseif", "elsif", "else_if"]),
    ("else", &["otherwise", "default"]),
    ("for", &["foreach", "for each"]),
    ("while", &["loop"]),
    ("do", &["body", "steps"]),
    ("stop", &["exit", "quit", "halt"]),
    ("goto", &["go to", "jump"]),
    ("note", &["comment"]),
    ("as", &["type"]),
];

const fn kind(action: &'static str, others: Keys, example: &'static str) -> StepKind {
    StepKind { action, others, example }
}

pub(super) fn kind_of(action: &str) -> Option<&'static StepKind> {
    STEP_KINDS.iter().find(|kind| kind.action == action)
}

/// Of a step's keys, the first action that does not belong to another of them.
pub(super) fn action_among<'k>(
    keys: impl Iterator<Item = &'k str> + Clone,
) -> Option<&'static StepKind> {
    let actions = || keys.clone().filter_map(kind_of);
    actions().find(|kind| actions().all(|other| !other.others.contains(&kind.action)))
}

fn step_keys() -> impl Iterator<Item = &'static str> {
    let others = STEP_KINDS.iter().flat_map(|kind| kind.others).chain(COMMON).copied();
    STEP_KINDS.iter().map(|kind| kind.action).chain(others)
}

/// The table's own spelling of a step's key.
pub(super) fn step_key(written: &str) -> Option<&'static str> {
    let alias = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(written));
    alias.map(|&(_, key)| key).or_else(|| step_keys().find(|key| key.eq_ignore_ascii_case(written)))
}

/// The key of a step that an unknown word was most likely meant to be.
pub(super) fn meant(written: &str) -> Option<&'static str> {
    let written = written.to_lowercase();
    let foreign = FOREIGN.iter().find(|(_, words)| words.contains(&written.as_str()));
    foreign.map(|&(key, _)| key).or_else(|| words::nearest(&written, step_keys()))
}

/// The entries whose keys are among `known`, in any letter case, each with its known spelling. The
/// others are reported. `owner` names the map in messages: "a test".
pub(super) fn known_entries<'n>(
    entries: &'n [Entry],
    known: &[&'static str],
    owner: &str,
    report: &mut Vec<Diagnostic>,
) -> Vec<(&'static str, &'n Entry)> {
    let mut sorted: Vec<(&str, &Entry)> = Vec::new();
    for entry in entries {
        let Some(&key) = known.iter().find(|key| key.eq_ignore_ascii_case(&entry.key.text)) else {
            report.push(unknown(&entry.key, known, owner));
            continue;
        };
        match sorted.iter().find(|(earlier, _)| *earlier == key) {
            Some((_, first)) => report.push(entry.key.repeats(first.key.span)),
            None => sorted.push((key, entry)),
        }
    }
    sorted
}

fn unknown(key: &Scalar, known: &[&str], owner: &str) -> Diagnostic {
    let message = format!("{owner} has no key called `{}`", words::shorten(&key.text, 40));
    let is_top = owner == "a chart";
    let hint = match words::nearest(&key.text, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if is_top && key.text.ends_with(')') => {
            "a function goes under `functions:`, indented".to_owned()
        }
        None if is_top && step_key(key.text.trim_start_matches('-')).is_some() => {
            "a step goes under `steps:`, indented and with `- ` before it".to_owned()
        }
        None => format!("its keys are {}", listed(known, "and")),
    };
    Code::UnknownKey.error(key.span, message).hint(hint)
}

/// `` `a`, `b` or `c` ``.
pub(super) fn listed(keys: &[&str], conjunction: &str) -> String {
    words::series(&keys.iter().map(|key| format!("`{key}`")).collect::<Vec<_>>(), conjunction)
}
