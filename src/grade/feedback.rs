//! Why a test failed, in plain text for a student: what went in, what should have come out, what
//! did, and where the two first differ.

use unicode_width::UnicodeWidthStr;

use super::verify::{Counterexample, Flaw};
use super::{Difference, Shortfall};
use crate::base::escape::is_invisible;
use crate::base::{Code, Source, words};
use crate::machine::Failure;
use crate::syntax;
use crate::syntax::TestCase;

/// Limits on the output that is quoted.
const MAX_LINES: usize = 30;
const MAX_LINE_LENGTH: usize = 200;
/// Characters that are shown before the first one that differs.
const LEAD_IN: usize = 50;

pub(crate) const HIDDEN: &str = "This test is hidden.\n";

/// A test's name, given its position from 0. A hidden test's call is not shown.
pub(crate) fn name_of(test: &TestCase, position: usize) -> String {
    let name = test.name.clone().or_else(|| test.call.clone().filter(|_| !test.hidden));
    on_one_line(&name.unwrap_or_else(|| format!("test {}", position + 1)))
}

/// What a test gives the chart.
pub(crate) fn given(test: &TestCase) -> String {
    let call = test.call.iter().map(|call| format!("call: {}\n", visible(call)));
    test.setup.describe() + &String::from_iter(call) + &values(&test.input, &test.rand, &test.draws)
}

impl Shortfall {
    /// `source` is the chart's.
    pub(crate) fn explain(&self, expected: Option<&str>, output: &str, source: &Source) -> String {
        match self {
            Self::Failed(fault) => outputs(expected, output) + &fault.render(source, false),
            Self::Differs(difference) => outputs(expected, output) + &difference.to_text(),
            Self::Returned { expected, actual } => {
                side_by_side("The result", Some(expected), Some(actual))
            }
            Self::Unfit(reason) => format!("This test cannot be run: {}.\n", visible(reason)),
        }
    }
}

impl Counterexample {
    /// `source` is that of the chart that is at fault.
    pub fn feedback(&self, source: &Source) -> String {
        let why = match &self.flaw {
            Flaw::Failed(Failure::Fault(fault)) if fault.code == Code::DifferentArtifact => {
                return values(&self.input, &self.rand, &[]) + &fault.message;
            }
            Flaw::Failed(Failure::Fault(fault))
            | Flaw::ReferenceFailed(fault)
            | Flaw::NoDomain(fault) => fault.render(source, false),
            Flaw::Failed(Failure::Misfit(misfit)) => {
                format!("The reference can draw a value that this chart cannot: {misfit}.\n")
            }
            Flaw::Differs(difference) => difference.to_text(),
        };
        values(&self.input, &self.rand, &[])
            + &outputs(self.expected.as_deref(), &self.output)
            + &why
    }

    /// A test to paste under `tests:`. Without a reference it asks only that the run should end well.
    pub fn to_test(&self) -> String {
        let lines = self.expected.iter().map(|expected| Vec::from_iter(expected.lines()));
        let expected = lines.map(|lines| format!("output: {}\n", yaml_list(&lines)));
        let fields = values(&self.input, &self.rand, &[]) + &String::from_iter(expected);
        let fields = fields.lines().map(|line| format!("    {line}\n"));
        format!("  - name: found by verify\n{}", String::from_iter(fields))
    }
}

impl Difference {
    pub(super) fn to_text(&self) -> String {
        match self {
            Self::Line { number, expected, actual } => {
                side_by_side(&format!("Line {number}"), expected.as_deref(), actual.as_deref())
            }
            Self::Absent { expected, after: 0 } => {
                format!("This line was not printed: {}\n", spelled_out(expected))
            }
            Self::Absent { expected, after } => {
                format!("This line was not printed after line {after}: {}\n", spelled_out(expected))
            }
            Self::Number { position, expected, actual } => {
                side_by_side(&format!("Number {position}"), Some(expected), actual.as_deref())
            }
        }
    }
}

/// The input and the draws, as a test has them.
pub(super) fn values(input: &[String], rand: &[(String, Vec<String>)], draws: &[String]) -> String {
    let named: Vec<String> =
        rand.iter().map(|(name, draws)| format!("{name}: {}", yaml_list(draws))).collect();
    let rand = (!named.is_empty()).then(|| format!("rand: {{{}}}\n", named.join(", ")));
    let lists =
        [("draws", draws), ("input", input)].into_iter().filter(|(_, list)| !list.is_empty());
    rand.into_iter()
        .chain(lists.map(|(key, list)| format!("{key}: {}\n", yaml_list(list))))
        .collect()
}

fn yaml_list(items: &[impl AsRef<str>]) -> String {
    let scalar = |item: &str| {
        let is_plain = item.ends_with(char::is_alphanumeric)
            && item.chars().all(|c| c.is_alphanumeric() || "-._".contains(c));
        let escape = |it| is_invisible(it).then(|| format!("\\u{:04x}", u32::from(it)));
        if is_plain { item.to_owned() } else { syntax::double_quoted(item, escape) }
    };
    format!("[{}]", Vec::from_iter(items.iter().map(|item| scalar(item.as_ref()))).join(", "))
}

pub(super) fn outputs(expected: Option<&str>, actual: &str) -> String {
    match expected {
        Some(expected) => quoted("expected", expected) + &quoted("printed", actual),
        None if actual.is_empty() => String::new(),
        None => quoted("printed", actual),
    }
}

pub(super) fn quoted(heading: &str, text: &str) -> String {
    let lines = text.lines().take(MAX_LINES).map(|line| {
        format!("  | {}", visible(&words::shorten(line, MAX_LINE_LENGTH))).trim_end().to_owned()
            + "\n"
    });
    let more = text.lines().count().saturating_sub(MAX_LINES);
    let more = (more > 0).then(|| format!("  and {}\n", words::plural(more, "more line")));
    let nothing = if text.is_empty() { " nothing" } else { "" };
    format!("{heading}:{nothing}\n{}", String::from_iter(lines.chain(more)))
}

/// Two texts, with a mark under the first character that differs.
fn side_by_side(what: &str, expected: Option<&str>, actual: Option<&str>) -> String {
    let [one, other] = [expected, actual].map(|text| text.unwrap_or_default().chars());
    let agreed: Vec<char> =
        one.zip(other).take_while(|(one, other)| one == other).map(|(one, _)| one).collect();
    let skipped = agreed.len().saturating_sub(LEAD_IN);
    let lead = if skipped > 0 { "…" } else { "" };
    let from =
        |text: &str| lead.to_owned() + &spelled_out(&String::from_iter(text.chars().skip(skipped)));
    let [expected_shown, actual_shown] = [expected, actual].map(|text| match text {
        None => "(nothing more)".to_owned(),
        Some("") => "(an empty line)".to_owned(),
        Some(text) => from(text),
    });
    let mark = expected.and(actual).map(|_| {
        format!("            {}^\n", " ".repeat(from(&String::from_iter(&agreed)).width()))
    });
    let mark = mark.unwrap_or_default();
    format!("{what} differs:\n  expected: {expected_shown}\n  actual:   {actual_shown}\n{mark}")
}

/// As [`visible`], and with spaces shown as dots.
fn spelled_out(text: &str) -> String {
    visible(&words::shorten(text, MAX_LINE_LENGTH)).replace(' ', "·")
}

/// For a name. Unlike [`visible`], it keeps the joiners that Persian and emoji need.
pub(super) fn on_one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}

/// With an escape for each character that would not be seen.
pub(super) fn visible(text: &str) -> String {
    let shown = |c: char| if is_invisible(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(shown).collect()
}
