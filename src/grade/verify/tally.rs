//! Counting runs so that the count is the same however threads share them out.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::iter::{IntoParallelIterator, ParallelIterator};

/// Work is split in batches of this size, so that a failure need not skip billions of parts.
const BATCH: u64 = 1 << 16;

/// Runs in their order, as far as the first that fails.
#[derive(Debug, Default)]
pub(super) struct Tally {
    pub runs: u64,
    pub cut: u64,
    /// The values of the run that failed.
    pub failing: Option<Vec<String>>,
    /// How many branches go on from the level that was walked.
    pub branches: u64,
}

impl Tally {
    pub fn has_failed(&self) -> bool {
        self.failing.is_some()
    }

    /// It is associative, so threads may share out the runs in any way.
    pub fn then(self, next: Self) -> Self {
        if self.has_failed() {
            return self;
        }
        let branches = self.branches.saturating_add(next.branches);
        Self { runs: self.runs + next.runs, cut: self.cut + next.cut, branches, ..next }
    }

    /// Adds up these parts, and stops at the first that fails.
    pub fn in_turn(parts: impl Iterator<Item = Self>) -> Self {
        let mut tally = Self::default();
        for part in parts {
            tally = tally.then(part);
            if tally.has_failed() {
                break;
            }
        }
        tally
    }

    /// The same for numbered parts, on every core.
    pub fn in_parallel(count: u64, part: impl Fn(u64) -> Self + Sync) -> Self {
        let first_failing = AtomicU64::new(u64::MAX);
        let unless_too_late = |number: u64| {
            if number > first_failing.load(Ordering::Relaxed) {
                return Self::default();
            }
            let tally = part(number);
            if tally.has_failed() {
                first_failing.fetch_min(number, Ordering::Relaxed);
            }
            tally
        };
        Self::in_turn((0..count).step_by(BATCH as usize).map(|start| {
            let batch = start..count.min(start.saturating_add(BATCH));
            batch.into_par_iter().map(unless_too_late).reduce(Self::default, Self::then)
        }))
    }
}
