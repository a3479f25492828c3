//! A chart's task, and the results of its tests, as the page shows them.

use std::sync::Arc;

use super::problem::problem;
use super::protocol::{Checked, OwnTest, Task, TestFailure, TestResult};
use crate::base::{Diagnostic, Limits, Source};
use crate::chart::Chart;
use crate::edit::OWN_TEST;
use crate::grade::{self, Evidence, Grader, Mark, Options, Standing};
use crate::syntax::Scheme;

/// A longer list would be no help, and each failure has text.
const MAX_TESTS: usize = 200;

pub(super) fn task(scheme: &Scheme) -> Task {
    let own = scheme.tests.iter().find(|test| test.name.as_deref() == Some(OWN_TEST));
    Task {
        text: scheme.task().map(String::from),
        kind: scheme.exercise.kind,
        can_check: scheme.has_tests() || scheme.has_rules(),
        own_test: own.map(|test| OwnTest {
            input: test.input.clone(),
            output: test.expectation().unwrap_or_default(),
        }),
    }
}

/// It marks as `lozenge test` does.
pub(super) fn check(source: &Source, chart: &Arc<Chart>, scheme: &Scheme) -> Checked {
    let located = |diagnostic: &Diagnostic| problem(diagnostic, source, Some(chart));
    let unknown = grade::unknown_names(chart, scheme.all_setups());
    if let Some(error) = unknown.first().or(grade::error_in_model(scheme).as_ref()) {
        return Checked { problems: vec![located(error)], ..Checked::default() };
    }
    let limits = Limits::STUDYING;
    let options = Options { measures_coverage: true, explains: true, limits, ..Options::default() };
    let report = Grader::new(scheme.clone(), options).mark(source, Some(chart), &[]);

    let result = |mark: &Mark| {
        let failure = mark.evidence.clone().map(|Evidence { test, facts, reason, fault }| {
            let fault = fault.as_ref().map(located);
            TestFailure { test, facts, reason, fault, hints: mark.hints.clone() }
        });
        TestResult { name: mark.name.clone(), failure }
    };
    let flows = chart.flows.iter().enumerate().filter(|_| !scheme.tests.is_empty());
    let unreached = flows.flat_map(|(position, flow)| {
        let coverage = &report.coverage;
        flow.blocks().filter(move |&(id, _)| !coverage.has_block(position, id))
    });
    Checked {
        is_solved: report.standing == Standing::Pass,
        tests: report.marks.iter().take(scheme.test_count().min(MAX_TESTS)).map(result).collect(),
        problems: report.breaches.iter().map(located).collect(),
        unreached: unreached.map(|(_, block)| block.number).collect(),
    }
}
