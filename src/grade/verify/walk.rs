//! Walking the tree of runs by iterative deepening.
//!
//! Each level is reached afresh from the root, forking the machine at each input. Keeping a level's
//! machines for the next would save that, but there may be millions of them.

use super::Search;
use super::run::Run;
use super::tally::Tally;
use crate::machine::Candidates;

/// The walk recurses once a level. Anything deeper is left to sampling.
const MAX_DEPTH: usize = 200;
/// Threads share out only the upper levels, which is enough to keep them busy.
const SHARED_LEVELS: usize = 10;
const RUNS_PER_REPORT: u64 = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Breadth {
    All,
    Boundaries,
}

pub(super) struct Walked {
    pub tally: Tally,
    /// It came to the end of the tree, or to a failure, and not to the end of its budget.
    pub is_whole: bool,
}

/// The lines to try at one input.
pub(super) enum Branches<'a> {
    All(Candidates<'a>),
    Few(Vec<String>),
}

impl<'a> Branches<'a> {
    pub fn new(candidates: Candidates<'a>, breadth: Breadth) -> Self {
        match breadth {
            Breadth::All => Self::All(candidates),
            Breadth::Boundaries => Self::Few(candidates.boundaries()),
        }
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::All(candidates) => candidates.size().unwrap_or(u64::MAX),
            Self::Few(lines) => lines.len() as u64,
        }
    }

    pub fn nth(&self, number: u64) -> Option<String> {
        match self {
            Self::All(candidates) => {
                (!candidates.is_repeat(number)).then(|| candidates.nth(number))
            }
            Self::Few(lines) => lines.get(number as usize).cloned(),
        }
    }
}

impl Search<'_> {
    pub(super) fn walk(&self, breadth: Breadth, budget: u64) -> Walked {
        let mut tally = Tally::default();
        for level in 0..=MAX_DEPTH {
            let branches = std::mem::take(&mut tally.branches);
            self.progress.plan(branches);
            let found = self.visit(self.root.clone(), breadth, level);
            let unended = branches.saturating_sub(found.runs);
            tally = tally.then(found);
            if tally.has_failed() || tally.branches == 0 {
                return Walked { tally, is_whole: true };
            }
            self.progress.retract(unended);
            // Every branch has one run at least.
            if tally.branches == u64::MAX || tally.runs.saturating_add(tally.branches) > budget {
                break;
            }
        }
        Walked { tally, is_whole: false }
    }

    /// The tally of the runs below this one that have exactly `level` values.
    fn visit(&self, mut run: Run, breadth: Breadth, level: usize) -> Tally {
        let values = run.values;
        let fork = (values < level && run.goes_on()).then(|| run.clone());
        let branches = run.candidates().map(|candidates| Branches::new(candidates, breadth));
        match (branches, fork) {
            (Some(branches), Some(fork)) => self.branch(&fork, &branches, breadth, level),
            (Some(branches), None) => Tally { branches: branches.count(), ..Tally::default() },
            (None, _) if values == level => run.tally(),
            // It ended sooner, and was counted at its own level.
            (None, _) => Tally::default(),
        }
    }

    fn branch(&self, run: &Run, branches: &Branches, breadth: Breadth, level: usize) -> Tally {
        let (count, is_last) = (branches.count(), run.values + 1 == level);
        let one = |number: u64| {
            if is_last && number.is_multiple_of(RUNS_PER_REPORT) {
                self.progress.advance(RUNS_PER_REPORT.min(count - number));
            }
            branches
                .nth(number)
                .map_or_else(Tally::default, |line| self.take(run, line, breadth, level))
        };
        if run.values < SHARED_LEVELS {
            Tally::in_parallel(count, one)
        } else {
            Tally::in_turn((0..count).map(one))
        }
    }

    fn take(&self, run: &Run, line: String, breadth: Breadth, level: usize) -> Tally {
        let mut fork = run.clone();
        if !fork.feed(&line) {
            return Tally::default();
        }
        let mut tally = self.visit(fork, breadth, level);
        if let Some(lines) = &mut tally.failing {
            lines.insert(0, line);
        }
        tally
    }
}
