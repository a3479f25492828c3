//! Release 0.1's cases and their examiner, which [`Scheme`] and [`Grader`] succeed.
//!
//! [`Grader`]: crate::grade::Grader

use std::sync::Arc;

use crate::base::{Code, Diagnostic, Limits, Loaded, Source, Span};
use crate::chart::Chart;
use crate::grade::{self, Coverage, Options, Outcome, TestRunner};
use crate::syntax::{Match, Rule, Scheme, Test, TestCase, WeightedRule};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cases {
    pub tests: Vec<Test>,
    pub forbid: Vec<Rule>,
    /// The functions that `forbid` does not apply to.
    pub except: Vec<String>,
    pub require: Vec<Rule>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Examiner {
    /// For tests that have no `match` of their own.
    pub mode: Match,
    /// Watching for coverage makes a run some tens of times slower.
    pub measures_coverage: bool,
    pub limits: Limits,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Examination<T = Outcome> {
    /// One for each test, in order.
    pub outcomes: Vec<T>,
    /// The rules of the course that the chart breaks.
    pub breaches: Vec<Diagnostic>,
    /// Empty unless it was measured.
    pub coverage: Coverage,
}

/// It is an error for the file to use what only a [`Scheme`] can hold, since marks would be wrong.
pub fn parse_cases(source: &Source, limits: &Limits) -> Loaded<Cases> {
    let Loaded { value, mut diagnostics } = Scheme::parse(source, limits);
    let cases = value.map(|Scheme { tests, forbid, except, require, exercise, .. }| {
        if exercise.start.is_some() {
            return None;
        }
        let rules = |rules: Vec<WeightedRule>| {
            Option::from_iter(rules.iter().map(|it| it.points.is_none().then_some(it.rule)))
        };
        let tests = Option::from_iter(tests.into_iter().map(TestCase::released))?;
        Some(Cases { tests, forbid: rules(forbid)?, except, require: rules(require)? })
    });
    if cases == Some(None) {
        let message = "this file has keys or points that only `Scheme::parse` can read";
        diagnostics.push(Code::UnknownKey.error(Span::default(), message));
    }
    Loaded::new(cases.flatten().unwrap_or_default(), diagnostics)
}

/// A test's name, given its position from 0. A hidden test's call is not shown.
pub fn test_name(test: &Test, position: usize) -> String {
    grade::name_of(&test.into(), position)
}

impl Cases {
    /// Whether there is a rule that shows only in a run.
    pub fn needs_watching(&self) -> bool {
        self.to_scheme().needs_watching()
    }

    pub(super) fn to_scheme(&self) -> Scheme {
        let rules = |rules: &[Rule]| {
            rules.iter().map(|&rule| WeightedRule { rule, points: None }).collect()
        };
        Scheme {
            tests: self.tests.iter().map(TestCase::from).collect(),
            forbid: rules(&self.forbid),
            except: self.except.clone(),
            require: rules(&self.require),
            ..Scheme::default()
        }
    }
}

impl Examiner {
    /// A draw that a test does not fix is seeded, so a test does the same every time.
    pub fn examine(&self, chart: &Arc<Chart>, cases: &Cases) -> Examination {
        let (scheme, options) = (cases.to_scheme(), self.to_options());
        let mut runner = TestRunner::new(chart, &scheme, &options);
        let outcomes = scheme.tests.iter().map(|test| runner.run(test, self.limits).0).collect();
        Examination { outcomes, breaches: runner.breaches(), coverage: runner.coverage }
    }

    pub(super) fn to_options(self) -> Options {
        let Self { mode, measures_coverage, limits } = self;
        Options { matching: mode.into(), measures_coverage, limits, ..Options::default() }
    }
}

impl Examination {
    pub fn is_flawless(&self) -> bool {
        self.breaches.is_empty() && self.outcomes.iter().all(|outcome| outcome.shortfall.is_none())
    }
}

impl Outcome {
    /// There is none for a test that passed. `source` is the chart's.
    pub fn feedback(&self, test: &Test, source: &Source) -> Option<String> {
        let why = self.shortfall.as_ref()?.explain(test.output.as_deref(), &self.output, source);
        Some(if test.hidden { grade::HIDDEN.into() } else { grade::given(&test.into()) + &why })
    }
}
