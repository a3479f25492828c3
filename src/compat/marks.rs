//! Release 0.1's marker and its marks, which [`Grader`] and [`Report`] succeed.

use std::sync::Arc;

use super::{Cases, Examiner};
use crate::base::{Diagnostic, Source};
use crate::chart::Chart;
use crate::grade::{Grader, Mark, Model, Options, Report, Standing, verify};
use crate::syntax::Scheme;

/// The mark scheme of an assignment. It runs its model answer again for each chart.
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

impl Marker {
    /// `diagnostics` are those of loading it, and `chart` is absent if one is an error.
    pub fn mark(
        &self,
        source: &Source,
        chart: Option<&Arc<Chart>>,
        diagnostics: &[Diagnostic],
    ) -> Marks {
        let verify::Settings { max_runs, max_inputs, seed, matcher, limits } = self.verifying;
        let usual = verify::Settings::default();
        let options = Options {
            matching: matcher.mode.into(),
            ignore_case: matcher.ignore_case,
            tolerance: matcher.tolerance,
            max_runs: Some(max_runs).filter(|&runs| runs != usual.max_runs),
            max_inputs: Some(max_inputs).filter(|&inputs| inputs != usual.max_inputs),
            seed,
            limits,
            ..Options::default()
        };
        let model = self
            .reference
            .as_ref()
            .map(|(model, points)| (Model::record(model, &Scheme::default(), &options), *points));
        let report = match model {
            None => self.grader().mark(source, chart, diagnostics),
            Some((Ok(model), points)) => {
                self.grader().against(model, points).mark(source, chart, diagnostics)
            }
            Some((Err(_), _)) => {
                return self.unreadable(source.name(), "the model answer cannot be used");
            }
        };
        Marks::from_report(report)
    }

    /// No marks, for a file that could not even be opened.
    pub fn unreadable(&self, file: &str, reason: &str) -> Marks {
        let points = self.reference.as_ref().map(|&(_, points)| points);
        Marks::from_report(Report::lost(
            file,
            reason,
            Grader::marks_for(&self.cases.to_scheme(), points),
        ))
    }

    fn grader(&self) -> Grader {
        Grader::new(self.cases.to_scheme(), self.examiner.to_options())
    }
}

impl Marks {
    fn from_report(report: Report) -> Self {
        let Report { file, standing, detail, faults, marks, .. } = report;
        let status = match standing {
            Standing::Pass => Status::Pass,
            Standing::Error => Status::Error,
            _ => Status::Fail,
        };
        let test = |Mark { name, points, standing, feedback, .. }| TestMark {
            name,
            points,
            feedback: (standing != Standing::Pass).then_some(feedback),
        };
        Self { file, status, detail, faults, tests: marks.into_iter().map(test).collect() }
    }

    pub(super) fn to_report(&self) -> Report {
        let Self { file, status, detail, faults, tests } = self.clone();
        let standing = match status {
            Status::Pass => Standing::Pass,
            Status::Fail => Standing::Fail,
            Status::Error => Standing::Error,
        };
        let mark = |TestMark { name, points, feedback }| Mark {
            standing: if feedback.is_some() { Standing::Fail } else { Standing::Pass },
            feedback: feedback.unwrap_or_default(),
            ..Mark::passed(name, points)
        };
        let marks = tests.into_iter().map(mark).collect();
        Report { file, standing, detail, faults, marks, ..Report::default() }
    }
}
