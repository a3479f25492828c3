//! A chart's header and tests, as typed structs. This is the only module that knows `serde_yaml`.
//!
//! It gets values from our own tree and never the file, because it is slow on hostile input. Every
//! scalar goes in as a string, and so keeps its spelling. Its errors have no positions, so each key
//! is first tried alone, and one that fails is reported in our words at its own place.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_yaml::{Mapping, Value};

use super::steps::cut_by_comment;
use super::yaml::{Entry, Kind, Node, Style};
use super::{Header, Matching, Pattern, Setup, TestCase, exercise, keys, quote};
use crate::base::{Code, Diagnostic, Limits, Span, words};
use crate::lang::{Constant, files};

/// Keys, and what each of them holds.
type Table = [(&'static str, &'static str)];

const HEADER: &Table =
    &[("title", "a line of text"), ("about", "text"), ("first_index", "either 0 or 1")];

pub(super) const TEST: &Table = &[
    ("name", "a line of text"),
    ("given", "the values that variables start with, like `{marks: [70, 40]}`"),
    ("files", "the text of each file, like `{marks.txt: \"70\\n40\\n\"}`"),
    ("rand", "the draws for each variable, like `{secret: 42}` or `{die: [6, 1]}`"),
    ("draws", "a list of draws, like `[6, 1]`"),
    ("input", "a list of the lines to type, like `[12, yes]`"),
    ("output", "the text that must be printed, or a list of its lines"),
    ("says", "the numbers and words that must be printed, in order, like `[55.3, PASS]`"),
    ("never", "the numbers and words that must not be printed, like `[FAIL]`"),
    ("writes", "the text that each file must be left with, like `{passed.txt: \"70\\n\"}`"),
    ("call", "a call of a function, like `gcd(12, 18)`"),
    ("returns", "the value that the call must return"),
    ("points", "a number that is not negative"),
    ("hidden", "either `true` or `false`"),
    ("match", "`lines`, `contains`, `numbers` or `answers`"),
    ("tolerance", "a number that is not negative"),
    ("ignore_case", "either `true` or `false`"),
    ("partial", "either `true` or `false`"),
    ("hints", "a hint for when the test fails, or a list of them"),
];

#[derive(Default, Deserialize)]
struct HeaderFields {
    title: Option<String>,
    about: Option<String>,
    first_index: Option<FirstIndex>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TestFields {
    name: Option<String>,
    given: BTreeMap<String, String>,
    files: BTreeMap<String, Lines>,
    writes: BTreeMap<String, Lines>,
    rand: BTreeMap<String, Lines>,
    draws: Option<Lines>,
    input: Option<Lines>,
    output: Option<Lines>,
    call: Option<String>,
    returns: Option<String>,
    points: Option<Amount>,
    hidden: Flag,
    r#match: Option<MatchField>,
    tolerance: Option<Amount>,
    ignore_case: Flag,
    partial: Flag,
}

#[derive(Deserialize)]
enum FirstIndex {
    #[serde(rename = "0")]
    Zero,
    #[serde(rename = "1")]
    One,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Lines {
    Text(String),
    List(Vec<String>),
}

#[derive(Default, Deserialize)]
#[serde(try_from = "String")]
struct Flag(bool);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Amount(f64);

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct MatchField(Matching);

/// Reads those of a chart's top-level entries that make its header.
pub(super) fn read(entries: &[(&str, &Entry)], report: &mut Vec<Diagnostic>) -> Header {
    let HeaderFields { title, about, first_index } = typed(entries, HEADER, report);
    let lists = entries.iter().filter(|(key, _)| *key == "tests");
    let tests = lists.flat_map(|(_, entry)| tests(&entry.value, report));
    let tests = tests.filter_map(TestCase::released).collect();
    Header { title, about, first_index: first_index.map_or(0, |index| index as i64), tests }
}

pub(super) fn tests(list: &Node, report: &mut Vec<Diagnostic>) -> Vec<TestCase> {
    list.items().iter().filter_map(|node| test(node, report)).collect()
}

fn test(node: &Node, report: &mut Vec<Diagnostic>) -> Option<TestCase> {
    let Kind::Map(entries) = &node.kind else {
        let error = Code::WrongShape.error(node.span, "this is not a test");
        report.push(error.hint("a test has keys such as `input: [1, 2]` and `output: 3`"));
        return None;
    };
    let names: Vec<_> = TEST.iter().map(|&(key, _)| key).collect();
    let entries = keys::known_entries(entries, &names, "a test", report);
    let fields: TestFields = typed(&entries, TEST, report);
    let [says, never] = ["says", "never"].map(|wanted| {
        let lists = entries.iter().filter(|(key, _)| *key == wanted);
        let items = lists.flat_map(|(_, entry)| entry.value.items());
        Vec::from_iter(items.map(|item| alternatives(item, report)))
    });
    let hints = entries.iter().find(|(key, _)| *key == "hints");
    let hints = hints.map_or(Vec::new(), |(_, entry)| exercise::hints(&entry.value, report));
    report.extend(inconsistency(&fields).map(|message| Code::WrongShape.error(node.span, message)));
    let texts = |files: BTreeMap<_, Lines>| {
        files.into_iter().map(|(name, it)| (name, it.into_text())).collect()
    };
    let lines = |lines: Option<Lines>| lines.map_or(Vec::new(), Lines::into_list);
    Some(TestCase {
        span: node.span,
        name: fields.name,
        setup: Setup { files: texts(fields.files), given: fields.given.into_iter().collect() },
        writes: texts(fields.writes),
        rand: fields.rand.into_iter().map(|(name, draws)| (name, draws.into_list())).collect(),
        draws: lines(fields.draws),
        input: lines(fields.input),
        output: fields.output.map(|output| output.into_list().join("\n")),
        says,
        never: never.concat(),
        call: fields.call,
        returns: fields.returns,
        points: fields.points.map_or(1.0, |points| points.0),
        hidden: fields.hidden.0,
        matching: fields.r#match.map(|matching| matching.0),
        tolerance: fields.tolerance.map(|tolerance| tolerance.0),
        ignore_case: fields.ignore_case.0,
        partial: fields.partial.0,
        hints,
    })
}

/// One item of `says` or `never`. These are read apart from the rest, so that a broken regular
/// expression is reported at its own place.
pub(super) fn alternatives(item: &Node, report: &mut Vec<Diagnostic>) -> Vec<Pattern> {
    let nodes = if item.items().is_empty() { std::slice::from_ref(item) } else { item.items() };
    let patterns = nodes.iter().flat_map(|node| {
        let written = node.scalar().ok_or_else(|| "this is not a number or a word".to_owned());
        written.and_then(|scalar| Pattern::parse(&scalar.text)).unwrap_or_else(|message| {
            let hint = r"write a list like `[55.3, [pass, passed], '/\d+ cm/']`";
            report.push(Code::WrongShape.error(node.span, message).hint(hint));
            Vec::new()
        })
    });
    patterns.collect()
}

fn inconsistency(test: &TestFields) -> Option<String> {
    let broken = |code: &String| super::parse_expression(code, &Limits::default()).err();
    let misnamed =
        test.files.keys().chain(test.writes.keys()).find_map(|it| files::check_name(it).err());
    let unreadable = test.given.iter().find_map(|(name, value)| {
        let is_name = super::parse_expression(name, &Limits::default())
            .is_ok_and(|it| it.variable_name().is_some());
        let reason = if is_name {
            broken(value)?.message
        } else {
            "it is not the name of a variable".into()
        };
        Some(format!("`{}` under `given` cannot be read: {reason}", words::shorten(name, 40)))
    });
    match (&test.call, &test.returns) {
        _ if misnamed.is_some() => misnamed.map(|fault| fault.at(Span::default()).message),
        _ if unreadable.is_some() => unreadable,
        _ if !test.rand.is_empty() && test.draws.is_some() => {
            Some("a test has `rand` or `draws`, and not both".into())
        }
        (_, Some(_)) if test.partial.0 => {
            Some("a `partial` run may stop before it returns, so it cannot have `returns`".into())
        }
        (None, Some(_)) => Some("this test has `returns`, and no `call` to return it".into()),
        (call, returns) => {
            let (key, fault) = [("call", call), ("returns", returns)]
                .into_iter()
                .find_map(|(key, code)| Some((key, broken(code.as_ref()?)?)))?;
            Some(format!("this test's `{key}` cannot be read: {}", fault.message))
        }
    }
}

/// Deserialises the entries that are in `table`. Invalid ones are reported and left out.
fn typed<T: DeserializeOwned + Default>(
    entries: &[(&str, &Entry)],
    table: &Table,
    report: &mut Vec<Diagnostic>,
) -> T {
    let mut sound = Mapping::new();
    for &(key, entry) in entries {
        if key == "hints" {
            continue;
        }
        let Some((_, holds)) = table.iter().find(|(known, _)| *known == key) else { continue };
        report.extend(entry.value.scalar().and_then(|scalar| cut_by_comment(scalar, false)));
        let value = match key {
            _ if entry.value.is_blank() && key != "output" => continue,
            "returns" => code_value(&entry.value, |_| false),
            "given" => match &entry.value.kind {
                Kind::Map(all) => Value::Mapping(
                    all.iter()
                        .map(|it| (it.key.text.as_str().into(), code_value(&it.value, is_words)))
                        .collect(),
                ),
                _ => Value::Bool(false),
            },
            _ => as_value(&entry.value),
        };
        let alone = Mapping::from_iter([(key.into(), value)]);
        if serde_yaml::from_value::<T>(alone.clone().into()).is_ok() {
            sound.extend(alone);
        } else {
            let message = format!("`{key}` holds {holds}");
            report.push(Code::WrongShape.error(entry.place(), message));
        }
    }
    serde_yaml::from_value(sound.into()).unwrap_or_default()
}

fn as_value(node: &Node) -> Value {
    fn within(node: &Node, room: usize) -> Value {
        let entry =
            |entry: &Entry| (entry.key.text.as_str().into(), within(&entry.value, room - 1));
        match &node.kind {
            Kind::Scalar(scalar) => scalar.text.as_str().into(),
            Kind::List(items) if room > 0 => items.iter().map(|it| within(it, room - 1)).collect(),
            Kind::Map(entries) if room > 0 => Value::Mapping(entries.iter().map(entry).collect()),
            // No field holds a bool, so this fails to deserialise.
            _ => Value::Bool(false),
        }
    }
    // No field is deeper than a map of lists.
    within(node, 2)
}

fn code_value(node: &Node, is_text: fn(&str) -> bool) -> Value {
    as_code(node, is_text).map_or(Value::Bool(false), Value::from)
}

/// No variable is set before a test's own, so a given `Ada` can only be text.
fn is_words(text: &str) -> bool {
    let is_value =
        ["true", "false"].contains(&&*text.to_lowercase()) || text.parse::<Constant>().is_ok();
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || it == ' ')
        && !is_value
}

/// A value as code, so that `6` and `"6"` stay apart. `is_text` says what needs no quotes.
fn as_code(node: &Node, is_text: fn(&str) -> bool) -> Option<String> {
    match &node.kind {
        Kind::Scalar(_) if node.is_blank() => None,
        Kind::Scalar(scalar) if scalar.style == Style::Plain && !is_text(&scalar.text) => {
            Some(scalar.text.clone())
        }
        Kind::Scalar(scalar) => Some(quote(&scalar.text)),
        Kind::List(items) => {
            let mut written = Vec::new();
            for item in items {
                written.push(as_code(item, is_text)?);
            }
            Some(format!("[{}]", written.join(", ")))
        }
        Kind::Map(_) | Kind::Invalid => None,
    }
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => None,
    }
}

/// A number that is not negative.
pub(super) fn amount(text: &str) -> Option<f64> {
    text.parse().ok().filter(|it| (0.0..f64::INFINITY).contains(it))
}

impl Lines {
    fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::List(lines) => lines.into_iter().map(|line| line + "\n").collect(),
        }
    }

    fn into_list(self) -> Vec<String> {
        match self {
            Self::Text(text) => text.split('\n').map(str::to_owned).collect(),
            Self::List(list) => list,
        }
    }
}

impl TryFrom<String> for Flag {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        flag(&text).map(Self).ok_or(text)
    }
}

impl TryFrom<String> for Amount {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        amount(&text).map(Self).ok_or(text)
    }
}

impl TryFrom<String> for MatchField {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse().map(Self).map_err(|_| text)
    }
}
