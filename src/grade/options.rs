//! How charts are marked, apart from what the cases file says.

use super::{Matcher, verify};
use crate::base::Limits;
use crate::syntax::{Matching, TestCase};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// For the model answer, and for tests that have no `match` of their own.
    pub matching: Matching,
    /// For the model answer.
    pub ignore_case: bool,
    /// For the model answer, as a test's own is for that test.
    pub tolerance: Option<f64>,
    pub limits: Limits,
    /// How many of the model's runs are kept. The default is 10,000.
    pub max_runs: Option<u64>,
    /// Cuts a run after so many values. Without it, only a model that seems endless is cut.
    pub max_inputs: Option<usize>,
    pub seed: u64,
    /// The steps after which a chart starts no further run of the model's.
    pub budget: Option<u64>,
    /// Runs a chart that names something that does not exist, as far as it goes.
    pub lenient: bool,
    /// Watching for coverage makes a run some tens of times slower.
    pub measures_coverage: bool,
    /// Finds the warnings and the path of a failing run, for a page of feedback.
    pub explains: bool,
}

impl Options {
    pub(super) const MAX_RUNS: u64 = 10_000;
    /// For each [`Self::MAX_RUNS`] runs, unless `budget` is given.
    pub(super) const BUDGET: u64 = 10_000_000;

    /// For a search of every input, which cannot match by `answers`.
    pub fn verifying(&self) -> verify::Settings {
        let usual = verify::Settings::default();
        let mode = self.matching.of_texts().unwrap_or_default();
        verify::Settings {
            max_runs: self.max_runs.unwrap_or(usual.max_runs),
            max_inputs: self.max_inputs.unwrap_or(usual.max_inputs),
            seed: self.seed,
            matcher: Matcher { mode, ignore_case: self.ignore_case, tolerance: self.tolerance },
            limits: self.limits,
        }
    }

    pub(super) fn steps_in_all(&self) -> u64 {
        let shares = self.max_runs.map_or(1, |runs| runs.div_ceil(Self::MAX_RUNS));
        self.budget.unwrap_or(Self::BUDGET.saturating_mul(shares))
    }

    pub(super) fn matching_of(&self, test: &TestCase) -> Matching {
        match (test.matching, self.matching) {
            (Some(own), _) => own,
            (None, usual) if test.tolerance.is_none() || usual == Matching::Answers => usual,
            (None, _) => Matching::Numbers,
        }
    }
}
