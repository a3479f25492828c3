//! A model answer, run once for the whole class.

mod comparison;

use std::sync::Arc;

use super::Options;
use super::answers::{self, Key, KeySource};
use super::verify::{self, Counterexample, Recorded, Recording};
use crate::base::Source;
use crate::chart::Chart;
use crate::lang::Constant;
use crate::machine::Chance;
use crate::syntax::{Expr, Matching, Scheme, Setup, joined};

pub(super) use comparison::Comparison;

/// The model may take this many times a chart's budget, since it is run only once.
const MODELS_SHARE: u64 = 30;
/// Fewer runs than this show too little of how a chart's output varies.
pub(super) const MIN_RUNS: usize = 10;

/// What a model answer reads and prints, on every input or on a sample.
#[derive(Debug, Clone)]
pub struct Model {
    /// Simplest first.
    runs: Vec<Recorded>,
    /// The order in which a chart is tried on them.
    order: Vec<usize>,
    pub(super) setups: Vec<Setup>,
    is_exhaustive: bool,
    max_inputs: usize,
    pub(super) key: Key,
    pub(super) uses_pi: bool,
    /// Those that it was recorded with, and that charts are compared by.
    pub(super) options: Options,
}

/// Why nothing can be marked against a model answer.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum ModelError {
    Fails(Box<Counterexample>, Setup),
    /// Its input refuses every value that its `try` offers.
    NoRuns,
    PrintsNothing,
    /// Every run is cut at this many values, before it prints anything.
    Cut(usize),
}

impl Model {
    /// It is run with the files and the variables of each of these tests, as well as on each input.
    pub fn record(
        chart: &Arc<Chart>,
        tests: &Scheme,
        options: &Options,
    ) -> Result<Self, ModelError> {
        let setups = tests.setups();
        let share = |whole: u64| whole.div_ceil(setups.len() as u64);
        let max_runs = share(options.max_runs.unwrap_or(Options::MAX_RUNS));
        let settings = verify::Settings { max_runs, ..options.verifying() };
        let steps = share(options.steps_in_all().max(Options::BUDGET).saturating_mul(MODELS_SHARE));
        let (mut runs, mut is_exhaustive, mut max_inputs) = (Vec::new(), true, 0);
        for (position, setup) in setups.iter().enumerate() {
            let own = verify::record(chart, setup, &settings, options.max_inputs.is_none(), steps);
            let own: Recording = own.map_err(|found| ModelError::Fails(found, setup.clone()))?;
            runs.extend(
                own.runs.into_iter().map(|run| Recorded { setup: position, ..run }).enumerate(),
            );
            (is_exhaustive, max_inputs) =
                (is_exhaustive && own.is_exhaustive, max_inputs.max(own.max_inputs));
        }
        // The setups take turns, so that even a slow chart meets them all.
        runs.sort_by_key(|&(rank, _)| rank);
        let mut runs = Vec::from_iter(runs.into_iter().map(|(_, run)| run));
        let is_silent = |run: &Recorded| run.output.trim().is_empty() && run.artifacts.is_empty();
        if runs.iter().all(is_silent) {
            return Err(match runs.iter().any(|run| run.is_cut) {
                _ if runs.is_empty() => ModelError::NoRuns,
                true => ModelError::Cut(max_inputs),
                false => ModelError::PrintsNothing,
            });
        }
        // A run that is cut has not given its answer, and if it is silent it compares nothing.
        let wants_ends = options.matching == Matching::Answers
            && runs.iter().filter(|it| !it.is_cut).count() >= MIN_RUNS;
        runs.retain(|run| !(run.is_cut && (wants_ends || is_silent(run))));
        let printed = runs.iter().enumerate().map(|(at, run)| as_run(at, run, &run.output));
        let key = Key::learn(&Vec::from_iter(printed), KeySource::Model);
        let mut names = chart.walk().filter_map(Expr::variable_name);
        let uses_pi = names.any(|name| name.parse() == Ok(Constant::Pi));
        Ok(Self {
            order: order(runs.len()),
            runs,
            setups,
            is_exhaustive,
            max_inputs,
            key,
            uses_pi,
            options: *options,
        })
    }

    pub fn runs(&self) -> usize {
        self.runs.len()
    }

    pub fn is_exhaustive(&self) -> bool {
        self.is_exhaustive
    }

    /// The number of values at which its runs are cut.
    pub fn max_inputs(&self) -> usize {
        self.max_inputs
    }

    /// What `answers` takes for its answer, in words.
    pub fn answers(&self) -> String {
        let printed =
            self.outputs().any(|output| !output.trim().is_empty()).then(|| self.key.describe());
        let has_artifacts = self.runs.iter().any(|run| !run.artifacts.is_empty());
        let artifacts = has_artifacts.then(|| "what is drawn, or written to files".into());
        joined(printed.into_iter().chain(artifacts), "; ")
    }

    pub(super) fn outputs(&self) -> impl Iterator<Item = &str> {
        self.runs.iter().map(|run| run.output.as_str())
    }

    /// A chart's budget. However heavy the task, a chart as slow as the model gets enough runs.
    pub(super) fn budget(&self) -> u64 {
        let options = &self.options;
        let needed: u64 = self.order.iter().take(MIN_RUNS).map(|&at| self.runs[at].steps).sum();
        options.budget.unwrap_or(options.steps_in_all().max(needed.saturating_mul(3)))
    }
}

impl ModelError {
    /// In a sentence, and with the failing run if there is one. `source` is the model's.
    pub fn render(&self, source: &Source) -> String {
        match self {
            Self::Fails(found, setup) => setup.describe() + &found.feedback(source),
            Self::NoRuns => "Its input refuses every value that its `try` offers.\n".into(),
            Self::PrintsNothing => "It prints nothing, so any chart would agree with it.\n".into(),
            Self::Cut(values) => format!(
                "Every run is cut after {values} values, before it prints anything, so any chart \
                 would agree with it. Raise `--max-inputs`.\n"
            ),
        }
    }
}

fn as_run<'a>(number: usize, run: &'a Recorded, output: &'a str) -> answers::Run<'a> {
    answers::Run { number, setup: run.setup, input: &run.values, output, tolerance: None }
}

/// Three of the simplest runs, then one from anywhere, and so on. A slow chart gets through only
/// the first few, and these are both cheap and varied.
fn order(count: usize) -> Vec<usize> {
    let mut chance = Chance::seeded(0);
    let mut is_taken = vec![false; count];
    let mut simplest = 0;
    let next = |turn: usize| {
        let from = if turn % 4 == 3 { chance.below(count) } else { simplest };
        let at = (from..count).chain(simplest..from).find(|&at| !is_taken[at]).unwrap_or(simplest);
        is_taken[at] = true;
        simplest = (simplest..count).find(|&at| !is_taken[at]).unwrap_or(count);
        at
    };
    (0..count).map(next).collect()
}
