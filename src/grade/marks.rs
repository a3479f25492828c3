//! Marking one submission.

use std::sync::Arc;

use super::verify::{self, Progress};
use super::{Examiner, test_name};
use crate::base::{Diagnostic, Source, words};
use crate::chart::Chart;
use crate::check;
use crate::syntax::Cases;

const AGAINST: &str = "agreement with the model answer";
const RULES: &str = "keeps the rules";

/// The mark scheme of an assignment.
#[derive(Debug, Clone, Default)]
pub struct Marker {
    pub cases: Cases,
    pub examiner: Examiner,
    /// A model answer, and what agreeing with it on every input is worth.
    pub reference: Option<(Arc<Chart>, f64)>,
    pub verifying: verify::Settings,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Marks {
    pub file: String,
    pub status: Status,
    /// One line, on what cost it marks.
    pub detail: String,
    /// Why it could not be tested, or which rules it breaks. Either makes its score 0.
    pub faults: String,
    pub tests: Vec<TestMark>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    /// It cannot be read, or names something that does not exist.
    Error,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TestMark {
    pub name: String,
    pub points: f64,
    /// Absent if it passed.
    pub feedback: Option<String>,
}

impl Marks {
    pub(crate) fn score(&self) -> f64 {
        total(self.tests.iter().map(TestMark::score))
    }

    pub(crate) fn max_score(&self) -> f64 {
        total(self.tests.iter().map(|test| test.points))
    }
}

impl TestMark {
    pub(crate) fn score(&self) -> f64 {
        if self.feedback.is_none() { self.points } else { 0.0 }
    }
}

/// Rounded, so that three tenths are 0.3.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6 + 0.0
}

impl Marker {
    /// `diagnostics` are those of loading it, and `chart` is absent if one is an error.
    pub fn mark(
        &self,
        source: &Source,
        chart: Option<&Arc<Chart>>,
        diagnostics: &[Diagnostic],
    ) -> Marks {
        let unknown = chart.map_or(Vec::new(), |chart| check::names(chart));
        let Some(chart) = chart.filter(|_| unknown.is_empty()) else {
            let errors = diagnostics.iter().filter(|each| each.is_error()).chain(&unknown);
            return self.no_marks(source, Status::Error, errors.collect());
        };
        let examination = self
            .examiner
            .examine_keeping(chart, &self.cases, |test, outcome| outcome.feedback(test, source));
        if !examination.breaches.is_empty() {
            return self.no_marks(source, Status::Fail, examination.breaches.iter().collect());
        }
        let by_reference = self.reference.iter().map(|(reference, _)| {
            let verdict =
                verify::verify(chart, Some(reference), &self.verifying, &Progress::default());
            verdict.counterexample.map(|counterexample| counterexample.feedback(source))
        });
        let mut tests = Vec::from_iter(self.scheme());
        let feedbacks = examination.outcomes.into_iter().chain(by_reference);
        tests.iter_mut().zip(feedbacks).for_each(|(test, feedback)| test.feedback = feedback);
        let failed = tests.iter().filter(|test| test.feedback.is_some());
        let failed = Vec::from_iter(failed.map(|test| test.name.as_str()));
        let (status, detail) = match failed.as_slice() {
            [] => (Status::Pass, String::new()),
            _ => (Status::Fail, format!("failed: {}", words::shorten(&failed.join("; "), 200))),
        };
        Marks { file: source.name().into(), status, detail, faults: String::new(), tests }
    }

    /// No marks, for a file that could not even be opened.
    pub fn unreadable(&self, file: &str, reason: &str) -> Marks {
        let feedback = Some(format!("Not counted: {reason}\n"));
        let tests =
            self.scheme().map(|test| TestMark { feedback: feedback.clone(), ..test }).collect();
        let (detail, faults) = (reason.into(), format!("{reason}\n"));
        Marks { file: file.into(), status: Status::Error, detail, faults, tests }
    }

    fn no_marks(&self, source: &Source, status: Status, mut faults: Vec<&Diagnostic>) -> Marks {
        faults.truncate(10);
        let reason = faults.first().map_or(String::new(), |first| {
            format!("line {}: {}", source.position(first.span.start).line, first.message)
        });
        let faults =
            Vec::from_iter(faults.iter().map(|fault| fault.render(source, false))).join("\n");
        Marks { status, faults, ..self.unreadable(source.name(), &words::shorten(&reason, 200)) }
    }

    /// Every test, as if it had passed.
    fn scheme(&self) -> impl Iterator<Item = TestMark> {
        let cases = self.cases.tests.iter().zip(0..).map(|(it, at)| (test_name(it, at), it.points));
        let reference = self.reference.iter().map(|&(_, points)| (AGAINST.to_owned(), points));
        // Rules alone are worth a point, or no report could show that one was broken.
        let is_rules_alone = self.cases.tests.is_empty() && self.reference.is_none();
        let rules = is_rules_alone.then(|| (RULES.to_owned(), 1.0));
        let passed = |(name, points)| TestMark { name, points, feedback: None };
        cases.chain(reference).chain(rules).map(passed)
    }
}
