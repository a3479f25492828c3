//! A failed test in parts, for the page to lay out. `feedback` has the same as text for a terminal.

use super::feedback::{HIDDEN, visible};
use super::finding::{Finding, Objection};
use super::{Difference, Shortfall, text};
use crate::base::{Code, Diagnostic, words};
use crate::syntax::TestCase;

const MAX_LINES: usize = 12;
const MAX_ENDLESS_LINES: usize = 3;
const MAX_LINE_LENGTH: usize = 120;

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Evidence {
    /// The position of the test among the chart's own.
    pub test: Option<usize>,
    /// What went in, what should have come out and what did, each under its heading.
    pub facts: Vec<(String, String)>,
    /// In sentences. It is empty if the facts or the fault say it all.
    pub reason: String,
    pub fault: Option<Diagnostic>,
}

impl Evidence {
    pub(super) fn new(position: usize, test: &TestCase, finding: &Finding) -> Self {
        if test.hidden {
            return Self { reason: HIDDEN.trim().into(), ..Self::default() };
        }
        let mut this = Self::of_input(position, test);
        if let Objection::Shortfall(Shortfall::Returned { expected, actual }) = &finding.objection {
            this.add("Should return", expected);
            this.add("Returned", actual);
            return this;
        }
        test.returns.iter().for_each(|value| this.add("Should return", value));
        let heading = if test.output.is_some() { "Should print" } else { "Should say" };
        test.expectation().iter().for_each(|wanted| this.add(heading, wanted));
        let has_run = !matches!(finding.objection, Objection::Shortfall(Shortfall::Unfit(_)));
        if (has_run && test.returns.is_none()) || !finding.output.is_empty() {
            let lines = if finding.is_endless() { MAX_ENDLESS_LINES } else { MAX_LINES };
            this.add_lines("Printed", &finding.output, lines);
        }
        this.reason = match &finding.objection {
            Objection::Shortfall(Shortfall::Differs(difference)) => {
                sentence(difference, finding.output.lines().count() == 1)
            }
            Objection::Shortfall(Shortfall::Failed(fault)) if fault.code == Code::InputEnded => {
                "It asks for more input than this test has.".into()
            }
            _ => finding.sentence().unwrap_or_default(),
        };
        Self { fault: finding.fault().or(finding.todo.as_ref()).cloned(), ..this }
    }

    pub(super) fn of_input(position: usize, test: &TestCase) -> Self {
        let mut this = Self { test: Some(position), ..Self::default() };
        let listed = |values: &[String]| {
            let shown = values.iter().map(|it| if it.is_empty() { "(an empty line)" } else { it });
            Vec::from_iter(shown).join(", ")
        };
        test.setup.given.iter().for_each(|(name, it)| this.add("Given", &format!("{name} = {it}")));
        test.setup.files.iter().for_each(|(name, text)| this.add(name, text));
        test.call.iter().for_each(|call| this.add("Call", call));
        let rand = test.rand.iter().map(|(name, draws)| format!("{name} = {}", listed(draws)));
        for (heading, values) in [
            ("Random", Vec::from_iter(rand).join("\n")),
            ("Random", listed(&test.draws)),
            ("Input", listed(&test.input)),
        ] {
            if !values.is_empty() {
                this.add(heading, &values);
            }
        }
        this
    }

    pub(super) fn add(&mut self, heading: &str, text: &str) {
        self.add_lines(heading, text, MAX_LINES);
    }

    fn add_lines(&mut self, heading: &str, text: &str, most: usize) {
        let lines = text.lines().take(most);
        let lines = lines.map(|line| visible(&words::shorten(line, MAX_LINE_LENGTH)));
        let more = text.lines().count().saturating_sub(most);
        let more = (more > 0).then(|| format!("… and {}", words::plural(more, "more line")));
        self.facts.push((heading.into(), Vec::from_iter(lines.chain(more)).join("\n")));
    }
}

fn sentence(difference: &Difference, is_one_line: bool) -> String {
    let code = |text: &str| format!("`{}`", visible(&words::shorten(text, MAX_LINE_LENGTH)));
    let bare = |line: &str| text::fold(line).replace(char::is_whitespace, "");
    match difference {
        Difference::Line { number, expected: Some(expected), actual: Some(actual) } => {
            match bare(expected) == bare(actual) {
                true => format!("Line {number} differs only in its spaces or its capital letters."),
                false if is_one_line => String::new(),
                false => format!("Line {number} should be {}.", code(expected)),
            }
        }
        Difference::Line { expected: None, actual, .. } => {
            format!("It prints too much, from {} on.", code(actual.as_deref().unwrap_or(" ")))
        }
        Difference::Line { expected: Some(expected), .. } | Difference::Absent { expected, .. } => {
            format!("The line {} is missing.", code(expected))
        }
        Difference::Number { expected, actual: Some(actual), .. } => {
            format!("It prints {} in place of {}.", code(actual), code(expected))
        }
        Difference::Number { expected, .. } => format!("The number {} is missing.", code(expected)),
    }
}
