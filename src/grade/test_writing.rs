//! An exercise in which the learner writes the test: one that the model passes and the chart fails.
//!
//! Only the learner's tests are used. Both charts are the teacher's, so no change to either helps.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::evidence::Evidence;
use super::finding::Finding;
use super::runner::TestRunner;
use super::testing::{self, TestKey};
use super::{Coverage, Grader, Mark, Options, Report, Standing, feedback, hints};
use crate::base::{Diagnostic, Source};
use crate::chart::{self, Chart};
use crate::check;
use crate::syntax::{Document, Exercise, Scheme};

pub(super) const NAME: &str = "a test that finds the mistake";
const WRONG_OUTPUT: &str = "Work out from the task what should be printed. Then write it in the chart's own words, and add none.";
const WRONG_INPUT: &str = "Give only values that the task allows: each that the chart asks for, and any that its input ends with.";
/// Each test has a limit of steps, so their number bounds the time.
const MAX_TESTS: usize = 50;

/// The chart that is to be broken and its model, or the first error that keeps one from running.
fn charts(exercise: &Exercise) -> Result<[Arc<Chart>; 2], Diagnostic> {
    let faulty = exercise.start.clone().unwrap_or_default();
    let model = Document { steps: exercise.model.clone(), ..faulty.clone() };
    let mut report = Vec::new();
    let charts = [faulty, model].map(|document| Arc::new(chart::lower(&document, &mut report)));
    report.extend(charts.iter().flat_map(|chart| check::names(chart)));
    report.into_iter().find(Diagnostic::is_error).map_or(Ok(charts), Err)
}

/// The first error that keeps an exercise's own charts from running, if it asks for a test.
pub fn error_in_model(scheme: &Scheme) -> Option<Diagnostic> {
    scheme.asks_for_a_test().then(|| charts(&scheme.exercise).err())?
}

pub(super) fn mark(grader: &Grader, source: &Source) -> Report {
    let Grader { scheme: Scheme { exercise, .. }, options, .. } = grader;
    let [faulty, model] = match charts(exercise) {
        Ok(charts) => charts,
        Err(error) => {
            let reason = format!("the exercise itself has an error: {}", error.message);
            return grader.unreadable(source.name(), &reason);
        }
    };
    let mut own = Scheme::default().or_tests_of(source);
    own.tests.truncate(MAX_TESTS);
    let (unfair, _) = failures(&model, &own, options);
    let (found, coverage) = failures(&faulty, &own, options);
    let mut mark = Mark::passed(NAME.into(), 1.0);
    let report = Report { file: source.name().into(), coverage, ..Report::default() };

    let last = own.tests.len().checked_sub(1);
    let (position, reason) = match (unfair.first_key_value(), last) {
        (None, _) if !found.is_empty() => return Report { marks: vec![mark], ..report },
        (Some((&position, finding)), _) => (Some(position), objection(finding)),
        (None, Some(_)) => {
            (last, "The chart passes this test, so it does not show the mistake.".into())
        }
        (None, None) => (None, "There is no test yet.".into()),
    };
    let (mut evidence, mut said) = (Evidence::default(), String::new());
    if let Some(position) = position {
        let test = &own.tests[position];
        evidence = Evidence::of_input(position, test);
        test.expectation().iter().for_each(|output| evidence.add("You expect", output));
        mark.feedback = feedback::given(test);
        said = TestRunner::new(&faulty, &own, options).run(test, options.limits).0.output;
    }
    mark.feedback += &format!("{reason}\n");
    // The exercise's hints are on where to look, which is no help with a test that is wrong.
    mark.hints = match unfair.values().next().map(Finding::fault) {
        None => hints::fitting(exercise.hints.iter(), &said, None),
        Some(None) => vec![WRONG_OUTPUT.into()],
        Some(Some(_)) => vec![WRONG_INPUT.into()],
    };
    mark.evidence = Some(Evidence { reason: reason.clone(), ..evidence });
    let standing = Standing::Fail;
    let marks = vec![Mark { standing, ..mark }];
    Report { standing, marks, detail: reason.clone(), remarks: reason, ..report }
}

/// What the model printed is left unsaid, since working that out is the exercise.
fn objection(of_model: &Finding) -> String {
    match of_model.fault() {
        Some(fault) => {
            let cause = fault.notes.last().unwrap_or(&fault.message);
            let cause = cause.rsplit_once("refused: ").map_or(&**cause, |(_, reason)| reason);
            format!("Even a chart that is right cannot run with this input: {cause}")
        }
        None => "A chart that is right does not print exactly that for this input.".into(),
    }
}

fn failures(
    chart: &Arc<Chart>,
    tests: &Scheme,
    options: &Options,
) -> (BTreeMap<usize, Finding>, Coverage) {
    let (mut runner, mut found) = (TestRunner::new(chart, tests, options), BTreeMap::new());
    let keep = |position, finding| _ = found.insert(position, finding);
    testing::run_all(&mut runner, tests, &TestKey::learn(tests), options, keep);
    (found, runner.coverage)
}
