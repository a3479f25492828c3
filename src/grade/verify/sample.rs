//! Boundary values and seeded runs, for when there are too many to try them all.

use super::Search;
use super::tally::Tally;
use super::walk::Breadth;
use crate::machine::{Candidates, Chance};

/// Lines that an input may refuse in a row before the run is given up.
pub(super) const MAX_REFUSALS: usize = 100;
const RUNS_PER_SEED: u64 = 64;

impl Search<'_> {
    /// Spends what the walk has left of the budget: up to half of it on boundaries, the rest on draws.
    pub(super) fn sample_after(&self, walked: Tally) -> Tally {
        let left = |tally: &Tally| self.settings.max_runs.saturating_sub(tally.runs);
        let boundaries = self.walk(Breadth::Boundaries, left(&walked) / 2).tally;
        let tally = walked.then(boundaries);
        let draws = if tally.has_failed() { 0 } else { left(&tally) };
        tally.then(self.draw(draws))
    }

    fn draw(&self, runs: u64) -> Tally {
        self.progress.plan(runs);
        Tally::in_parallel(runs.div_ceil(RUNS_PER_SEED), |group| {
            let mut chance = Chance::seeded(self.settings.seed.rotate_left(32) ^ group);
            let count = RUNS_PER_SEED.min(runs - group * RUNS_PER_SEED);
            self.progress.advance(count);
            Tally::in_turn((0..count).map(|_| self.one_run(&mut chance)))
        })
    }

    fn one_run(&self, chance: &mut Chance) -> Tally {
        let (mut run, mut lines, mut refusals) = (self.root.clone(), Vec::new(), 0);
        while let Some(candidates) = run.candidates() {
            let line = pick(&candidates, &lines, chance);
            refusals = if run.feed(&line) { 0 } else { refusals + 1 };
            match refusals {
                0 => lines.push(line),
                MAX_REFUSALS => return Tally::default(),
                _ => {}
            }
        }
        let tally = run.tally();
        Tally { failing: tally.failing.and(Some(lines)), ..tally }
    }
}

/// Favours boundaries and repeats, since uniform draws seldom give a sentinel or a tie.
pub(super) fn pick(candidates: &Candidates, earlier: &[String], chance: &mut Chance) -> String {
    let favoured = match chance.below(8) {
        0 => candidates.boundaries(),
        1 if !earlier.is_empty() => vec![earlier[chance.below(earlier.len())].clone()],
        _ => Vec::new(),
    };
    let line = (!favoured.is_empty()).then(|| &favoured[chance.below(favoured.len())]);
    line.filter(|line| candidates.contains(line))
        .cloned()
        .unwrap_or_else(|| candidates.sample(chance))
}
