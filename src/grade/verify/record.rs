//! A model answer's runs, made once and kept, so that a whole class can be compared with them.
//!
//! It tries what `verify` would: every input if there are few enough, and otherwise short inputs,
//! boundaries, and seeded draws that favour the model's thresholds. It uses one thread, so that a
//! budget of steps cuts it at the same place on every machine.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::sync::Arc;

use super::run::Run;
use super::sample::{MAX_REFUSALS, pick};
use super::walk::{Branches, Breadth};
use super::{Counterexample, Progress, Search, Settings};
use crate::chart::Chart;
use crate::grade::artifacts::Artifacts;
use crate::machine::{Candidates, Chance};
use crate::syntax::{ExprKind, Setup};

/// A run that reads this many values is taken to be endless.
const MAX_INPUTS: usize = 5_000;
/// How many runs are tried to see whether a model's runs end.
const PROBES: usize = 8;
/// One run in four draws only among this many of each input's simplest lines. Those are the runs
/// that even a slow chart can afford.
const SIMPLEST: u64 = 32;
/// What the runs may print and read in all.
const MAX_BYTES: usize = 8 << 20;
/// Keeping a value takes about as much memory as this many bytes of output.
const BYTES_PER_VALUE: usize = 32;

#[derive(Debug, Clone)]
pub struct Recorded {
    /// What it read and drew, in order, and which of them it read.
    pub values: Vec<String>,
    pub are_typed: Vec<bool>,
    pub output: String,
    pub(in crate::grade) artifacts: Artifacts,
    /// The position of its setup among the model's.
    pub setup: usize,
    pub is_cut: bool,
    pub steps: u64,
}

pub struct Recording {
    /// Simplest first.
    pub runs: Vec<Recorded>,
    pub is_exhaustive: bool,
    pub max_inputs: usize,
}

/// What is left for one way of choosing runs.
#[derive(Clone, Copy)]
struct Allowance {
    runs: usize,
    steps: u64,
    bytes: usize,
}

struct Recorder<'a> {
    root: Run<'a>,
    runs: Vec<Recorded>,
    seen: HashSet<Vec<String>>,
    left: Allowance,
    thresholds: Vec<String>,
    /// The values of a run in which the model failed.
    failing: Option<Vec<String>>,
}

/// With `runs_to_end`, `max_inputs` cuts only a model that seems endless. The error is a run in
/// which the model itself fails.
pub fn record(
    chart: &Arc<Chart>,
    setup: &Setup,
    settings: &Settings,
    runs_to_end: bool,
    steps: u64,
) -> Result<Recording, Box<Counterexample>> {
    let patient = Settings { max_inputs: MAX_INPUTS, ..*settings };
    let settings = if runs_to_end && ends(chart, setup, &patient) { &patient } else { settings };
    let root = Run::new(chart, None, setup, settings);
    let most = usize::try_from(settings.max_runs).unwrap_or(usize::MAX);
    let bytes = MAX_BYTES.max(most.saturating_mul(4 * BYTES_PER_VALUE));
    let third = |runs| Allowance { runs, steps: steps / 3, bytes: bytes / 3 };
    let mut recorder = Recorder::new(root.keeping_output(), Allowance { bytes, ..third(most) });

    let is_whole = recorder.walk(Breadth::All);
    if !is_whole {
        recorder.keep_only(most / 4);
        recorder.left = third(most / 4);
        recorder.walk(Breadth::Boundaries);
        recorder.left = third(most - recorder.runs.len());
        recorder.draw(&mut Chance::seeded(settings.seed));
        recorder.runs.sort_by_cached_key(|run| (run.values.len(), run.values.concat().len()));
    }
    let search = Search { root: &root, settings, progress: &Progress::default() };
    if let Some(found) = recorder.failing.and_then(|lines| search.replay(&lines)) {
        return Err(Box::new(found));
    }
    let is_exhaustive = is_whole && recorder.runs.iter().all(|run| !run.is_cut);
    Ok(Recording { runs: recorder.runs, is_exhaustive, max_inputs: settings.max_inputs })
}

fn ends(chart: &Arc<Chart>, setup: &Setup, settings: &Settings) -> bool {
    let left = Allowance { runs: PROBES, steps: u64::MAX, bytes: usize::MAX };
    let mut probe = Recorder::new(Run::new(chart, None, setup, settings), left);
    probe.draw(&mut Chance::seeded(settings.seed));
    probe.runs.iter().all(|run| !run.is_cut)
}

impl<'a> Recorder<'a> {
    fn new(root: Run<'a>, left: Allowance) -> Self {
        let thresholds = thresholds(root.guide.machine.program().chart());
        Self { root, runs: Vec::new(), seen: HashSet::new(), left, thresholds, failing: None }
    }

    fn can_go_on(&self) -> bool {
        let Allowance { runs, steps, bytes } = self.left;
        runs > 0 && steps > 0 && bytes > 0 && self.failing.is_none()
    }

    /// Breadth first. It says whether it reached every end.
    fn walk(&mut self, breadth: Breadth) -> bool {
        let (mut waiting, mut is_whole) = (VecDeque::from([Vec::<String>::new()]), true);
        while self.can_go_on() {
            let Some(values) = waiting.pop_front() else { break };
            let Some((mut run, are_typed)) = self.follow(&values) else { continue };
            let room = self.left.runs.saturating_sub(waiting.len());
            let Some(candidates) = run.candidates() else {
                self.keep(run, values, are_typed);
                continue;
            };
            let branches = Branches::new(candidates, breadth);
            is_whole &= branches.count() <= room as u64;
            let lines =
                (0..branches.count()).take_while(|_| is_whole).filter_map(|it| branches.nth(it));
            waiting.extend(lines.map(|line| [&values[..], &[line]].concat()));
        }
        is_whole && waiting.is_empty()
    }

    /// The run that has taken these values, unless it refuses one.
    fn follow(&mut self, values: &[String]) -> Option<(Run<'a>, Vec<bool>)> {
        let mut run = self.root.clone();
        let are_typed = Option::from_iter(values.iter().map(|line| feed(&mut run, line)));
        self.spend(&run);
        Some((run, are_typed?))
    }

    /// A domain with few values gives the same run again and again, so each try is counted.
    fn draw(&mut self, chance: &mut Chance) {
        for attempt in 0..self.left.runs.saturating_mul(2) {
            if !self.can_go_on() {
                break;
            }
            let (mut run, mut values, mut are_typed) = (self.root.clone(), Vec::new(), Vec::new());
            let mut refusals = 0;
            while let Some(candidates) = run.candidates().filter(|_| refusals < MAX_REFUSALS) {
                let line = self.choose(&candidates, attempt, &values, chance);
                let is_typed = feed(&mut run, &line);
                refusals = if is_typed.is_some() { 0 } else { refusals + 1 };
                values.extend(is_typed.and(Some(line)));
                are_typed.extend(is_typed);
            }
            self.spend(&run);
            if refusals < MAX_REFUSALS {
                self.keep(run, values, are_typed);
            }
        }
    }

    fn choose(
        &self,
        candidates: &Candidates,
        attempt: usize,
        earlier: &[String],
        chance: &mut Chance,
    ) -> String {
        let simplest = candidates.size().unwrap_or(SIMPLEST).min(SIMPLEST) as usize;
        let favoured = match attempt % 4 {
            // The simplest lines may never end a loop, so a long run turns to the others.
            3 if earlier.len() < simplest => Some(candidates.nth(chance.below(simplest) as u64)),
            1 if !self.thresholds.is_empty() && chance.below(2) == 0 => {
                Some(self.thresholds[chance.below(self.thresholds.len())].clone())
            }
            _ => None,
        };
        favoured
            .filter(|it| candidates.contains(it))
            .unwrap_or_else(|| pick(candidates, earlier, chance))
    }

    fn spend(&mut self, run: &Run) {
        self.left.steps = self.left.steps.saturating_sub(run.guide.cost(&self.root.guide));
    }

    fn keep(&mut self, mut run: Run, values: Vec<String>, are_typed: Vec<bool>) {
        if run.flaw().is_some() {
            self.failing = Some(values);
        } else if self.seen.insert(values.clone()) {
            let (output, steps) = (run.guide.output().to_owned(), run.guide.cost(&self.root.guide));
            let artifacts = Artifacts::of(&run.guide.machine);
            let size = output.len() + artifacts.size() + BYTES_PER_VALUE * values.len();
            self.left.bytes = self.left.bytes.saturating_sub(size);
            self.left.runs -= 1;
            self.runs.push(Recorded {
                values,
                are_typed,
                output,
                artifacts,
                setup: 0,
                is_cut: run.guide.is_asking(),
                steps,
            });
        }
    }

    fn keep_only(&mut self, count: usize) {
        self.runs.truncate(count);
        self.seen = self.runs.iter().map(|run| run.values.clone()).collect();
    }
}

/// The texts and numbers that are written in a chart, and the neighbours of those numbers. A secret
/// word is seldom drawn by chance, and `>` for `>=` shows only at the threshold.
fn thresholds(chart: &Chart) -> Vec<String> {
    let near = |it: f64| [it, -it, it - 1.0, it + 1.0].map(|it| (it + 0.0).to_string()).to_vec();
    let written = chart.walk().flat_map(|expr| match &expr.kind {
        &ExprKind::Int(int) => near(int as f64),
        &ExprKind::Real(real) => near(real),
        ExprKind::Text(text) if !text.contains(' ') => vec![text.to_string()],
        _ => Vec::new(),
    });
    BTreeSet::from_iter(written).into_iter().collect()
}

/// Whether the line was typed and not drawn, if it was taken at all.
fn feed(run: &mut Run, line: &str) -> Option<bool> {
    let is_typed = !run.guide.request()?.is_random();
    run.feed(line).then_some(is_typed)
}
