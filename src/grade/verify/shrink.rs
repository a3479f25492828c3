//! Shrinking a failing sample: first fewer values, and then each nearer zero.
//!
//! It is greedy. Any change that still fails is kept, until a whole round changes nothing.

use super::run::Run;

const MAX_TRIES: usize = 3_000;
/// A chart that loops for ever makes each try cost its whole step limit.
const MAX_STEPS: u64 = 200_000_000;
/// How many of an input's simplest lines are each tried in place of a value.
const SIMPLEST: u64 = 24;
/// How many values at the start may be a count of those that follow.
const COUNTS: usize = 2;

struct Shrinker<'a> {
    root: &'a Run<'a>,
    /// The simplest failure so far.
    lines: Vec<String>,
    /// A cut run is accepted only while the best so far is cut, since a whole run is a better test.
    is_cut: bool,
    tries: usize,
    steps: u64,
}

pub(super) fn shrink(root: &Run, lines: Vec<String>) -> Vec<String> {
    let is_cut = follow(root, &lines).is_some_and(|run| run.guide.is_asking());
    let mut shrinker = Shrinker { root, lines, is_cut, tries: 0, steps: 0 };
    loop {
        let before = shrinker.lines.clone();
        shrinker.drop_values();
        for position in 0..shrinker.lines.len() {
            shrinker.simplify(position);
        }
        if shrinker.is_cut {
            shrinker.finish();
        }
        if shrinker.lines == before {
            return before;
        }
    }
}

impl Shrinker<'_> {
    fn drop_values(&mut self) {
        for length in [8, 4, 2, 1] {
            for start in (0..self.lines.len()).rev() {
                if start + length <= self.lines.len() {
                    self.drop_range(start, length);
                }
            }
        }
    }

    /// An early value may be the count of those that follow, so it is also tried reduced to match.
    fn drop_range(&mut self, start: usize, length: usize) -> bool {
        let fewer = [&self.lines[..start], &self.lines[start + length..]].concat();
        let mut recounted = (0..start.min(COUNTS)).filter_map(|position| {
            let count = fewer[position].parse::<i64>().ok()?.checked_sub(length as i64)?;
            Some(with_line(&fewer, position, &count.to_string()))
        });
        self.keep_if_failing(fewer.clone()) || recounted.any(|lines| self.keep_if_failing(lines))
    }

    /// Looks for one more value that ends a cut run: a sentinel, or a secret that came earlier.
    fn finish(&mut self) {
        let simplest = self.simplest_after(&self.lines).unwrap_or_default();
        for last in [simplest, self.lines.clone()].concat() {
            let longer = [&self.lines[..], &[last]].concat();
            let ends = follow(self.root, &longer).is_some_and(|run| !run.guide.is_asking());
            if ends && self.keep_if_failing(longer) {
                return;
            }
        }
    }

    fn simplify(&mut self, position: usize) {
        let Some(line) = self.lines.get(position).cloned() else { return };
        let Some(simplest) = self.simplest_after(&self.lines[..position]) else { return };
        for simple in &simplest {
            if *simple == line || self.replace(position, simple) {
                return;
            }
        }
        if line.contains('.') {
            self.round(position, &line);
        } else {
            self.bisect(position, &simplest[0], &line);
        }
    }

    /// The first few lines of the input that comes after these. There is one at least.
    fn simplest_after(&self, earlier: &[String]) -> Option<Vec<String>> {
        let mut run = follow(self.root, earlier)?;
        let candidates = run.candidates()?;
        let count = candidates.size().map_or(SIMPLEST, |size| size.min(SIMPLEST));
        Some((0..count).map(|number| candidates.nth(number)).collect())
    }

    fn round(&mut self, position: usize, line: &str) -> bool {
        let Ok(real) = line.parse::<f64>() else { return false };
        let rounded = (0..3).map(|places| format!("{real:.places$}"));
        rounded.filter(|short| short.len() < line.len()).any(|short| self.replace(position, &short))
    }

    /// Looks for a threshold between two whole numbers, as if all beyond it failed.
    fn bisect(&mut self, position: usize, passing: &str, failing: &str) {
        // Digits that are kept as text keep their leading zeros.
        let width = if passing.len() > 1 && passing.starts_with('0') { passing.len() } else { 0 };
        let (Ok(mut passing), Ok(mut failing)) = (passing.parse::<i128>(), failing.parse()) else {
            return;
        };
        while passing.abs_diff(failing) > 1 {
            let middle = passing.midpoint(failing);
            if self.replace(position, &format!("{middle:0width$}")) {
                failing = middle;
            } else {
                passing = middle;
            }
        }
    }

    /// Tries a new value: alone, with the later values that equal it, and swapped with a later one.
    fn replace(&mut self, position: usize, new: &str) -> bool {
        let Some(old) = self.lines.get(position) else { return false };
        let alone = with_line(&self.lines, position, new);
        let later = || position + 1..alone.len();
        let tied = later()
            .filter(|&at| alone[at] == *old)
            .fold(alone.clone(), |lines, at| with_line(&lines, at, new));
        let swapped = later().find(|&at| alone[at] == new).map(|at| with_line(&alone, at, old));
        let mut changes = Vec::from_iter([alone, tied].into_iter().chain(swapped));
        changes.dedup();
        changes.into_iter().any(|lines| self.keep_if_failing(lines))
    }

    /// Keeps as many of these values as the run reads.
    fn keep_if_failing(&mut self, mut lines: Vec<String>) -> bool {
        self.tries += 1;
        if self.tries > MAX_TRIES || self.steps > MAX_STEPS {
            return false;
        }
        let Some(mut run) = follow(self.root, &lines) else { return false };
        self.steps += run.steps();
        let is_cut = run.guide.is_asking();
        let fails = (self.is_cut || !is_cut) && run.flaw().is_some();
        if fails {
            lines.truncate(run.values);
            (self.lines, self.is_cut) = (lines, is_cut);
        }
        fails
    }
}

/// The run that reads these lines, unless one of them is outside its domain.
fn follow<'a>(root: &Run<'a>, lines: &[String]) -> Option<Run<'a>> {
    let mut run = root.clone();
    for line in lines {
        let Some(candidates) = run.candidates() else { break };
        if !(candidates.contains(line) && run.feed(line)) {
            return None;
        }
    }
    Some(run)
}

fn with_line(lines: &[String], position: usize, line: &str) -> Vec<String> {
    let mut lines = lines.to_vec();
    lines[position] = line.into();
    lines
}
