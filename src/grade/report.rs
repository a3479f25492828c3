//! The marks of one chart.

use super::verify::Values;
use super::{Coverage, Evidence, Question};
use crate::base::Diagnostic;

/// How the feedback starts on a mark that is lost for one of the report's `faults`.
pub(super) const NOT_COUNTED: &str = "Not counted: ";

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    pub file: String,
    pub standing: Standing,
    /// One line, on what cost it marks or how far it was tried.
    pub detail: String,
    /// Each test, then the model answer, then each rule that has points.
    pub marks: Vec<Mark>,
    /// The rules that it breaks.
    pub breaches: Vec<Diagnostic>,
    /// How many of the model's runs it was tried on.
    pub runs: usize,
    /// What must be answered before its marks are final.
    pub questions: Vec<Question>,
    /// Matching by `answers` would pass all that it has failed.
    pub fails_by_wording: bool,
    /// It is a drawing with a block that could be read in another way.
    pub may_be_misread: bool,
    /// Empty unless it was measured.
    pub coverage: Coverage,
    /// What the first failing run that is not hidden went through, and the name of its test.
    pub path: Option<(String, Coverage)>,
    /// Why it could not be tested, or which rules cost it every mark. Either makes its score 0.
    pub(crate) faults: String,
    /// Why it awaits review, if not for its `questions`, and how to settle that.
    pub(crate) referral: Option<&'static str>,
    /// As `detail`, with the cause of a failure in place of the names of the tests.
    pub(crate) remarks: String,
    /// Its picture and the model's as SVG, in a run that failed, and whether each is whole.
    pub(crate) pictures: Option<[(String, bool); 2]>,
    /// What `check` says of it.
    pub(crate) warnings: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Standing {
    #[default]
    Pass,
    Fail,
    /// It cannot be read, or names something that does not exist.
    Error,
    /// Only a person can know whether it is right. Until then it earns nothing.
    Review,
    /// It passed, but a broken rule costs its points.
    Withheld,
    /// The student handed in no chart.
    Missing,
}

#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    pub name: String,
    pub points: f64,
    pub standing: Standing,
    /// Why it did not earn its points.
    pub feedback: String,
    /// The run that shows it, unless that is hidden.
    pub values: Option<Values>,
    /// That run met the step limit.
    pub is_endless: bool,
    /// Those of an exercise's hints that fit the failure, in the order to give them.
    pub hints: Vec<String>,
    /// Present for a test that failed, if [`Options::explains`](super::Options::explains).
    pub(crate) evidence: Option<Evidence>,
    /// A few words that are the same for students who made the same mistake.
    pub(crate) cause: String,
}

impl Report {
    /// With none of these marks earned.
    pub(crate) fn lost(file: &str, reason: &str, marks: Vec<Mark>) -> Self {
        let (standing, feedback) = (Standing::Error, format!("{NOT_COUNTED}{reason}\n"));
        let marks = marks.into_iter().map(|it| Mark { standing, feedback: feedback.clone(), ..it });
        let (detail, remarks, faults) = (reason.into(), reason.into(), format!("{reason}\n"));
        Self {
            file: file.into(),
            standing,
            detail,
            remarks,
            faults,
            marks: marks.collect(),
            ..Self::default()
        }
    }

    pub fn score(&self) -> f64 {
        total(self.marks.iter().map(Mark::score))
    }

    pub fn max_score(&self) -> f64 {
        total(self.marks.iter().map(|mark| mark.points))
    }

    /// Its score if every review goes its way.
    pub(super) fn best_case(&self) -> f64 {
        let doubtful = self.marks.iter().filter(|mark| mark.standing == Standing::Review);
        self.score() + total(doubtful.map(|mark| mark.points))
    }
}

impl Mark {
    pub(crate) fn passed(name: String, points: f64) -> Self {
        Self { name, points, ..Self::default() }
    }

    pub(crate) fn score(&self) -> f64 {
        if self.standing == Standing::Pass { self.points } else { 0.0 }
    }
}

/// Rounded, so that three tenths are 0.3.
fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6 + 0.0
}
