//! A model answer, run once for the whole class, and each chart's comparison with it.

use std::sync::Arc;

use super::answers::{self, Evidence, Judgement, Key};
use super::examine::MAX_PARSED_OUTPUT;
use super::finding::{Finding, Objection};
use super::verify::{self, Counterexample, Origin, Recorded, Recording, Side, Values};
use super::{Matcher, Options, Shortfall};
use crate::base::{Limits, Source};
use crate::chart::{Chart, Flow};
use crate::lang::Constant;
use crate::machine::{Chance, Failure, Program};
use crate::syntax::{Expr, Matching, Scheme, Setup};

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
    key: Key,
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

/// How a chart fared against the model.
pub(super) struct Comparison {
    pub runs: usize,
    /// The steps that are left of its budget.
    pub left: u64,
    /// The simplest run that was not passed.
    pub finding: Option<Finding>,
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
        let key = Key::learn(&Vec::from_iter(printed), Evidence::Model);
        let mut names = chart.flows.iter().flat_map(Flow::walk).filter_map(Expr::variable_name);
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
        Vec::from_iter(
            printed
                .into_iter()
                .chain(has_artifacts.then(|| "what is drawn, or written to files".into())),
        )
        .join("; ")
    }

    pub(super) fn key(&self) -> &Key {
        &self.key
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

    /// Tries a chart on the model's runs, until it fails or has spent its budget.
    pub(super) fn compare(
        &self,
        chart: &Arc<Chart>,
        options: &Options,
        meanings: &[(String, String)],
        mut left: u64,
    ) -> Comparison {
        let by_answers = options.matching == Matching::Answers;
        let longest = self.outputs().map(str::len).max().unwrap_or(0);
        let output = if by_answers { MAX_PARSED_OUTPUT.max(4 * longest) } else { usize::MAX };
        let limits = Limits { output: options.limits.output.min(output), ..options.limits };
        let (mut roots, mut pictures) = (vec![None; self.setups.len()], None);

        let (matcher, mut tried) = (options.verifying().matcher, 0);
        let (mut printed, mut failed) = (Vec::new(), None::<(usize, String, Objection)>);
        for &at in &self.order {
            if left == 0 && tried > 0 {
                break;
            }
            // After a failure, what is left goes on finding a simpler one.
            if failed.as_ref().is_some_and(|&(simplest, ..)| simplest < at) {
                continue;
            }
            let run = &self.runs[at];
            let root: &Side = roots[run.setup].get_or_insert_with(|| {
                let setup = &self.setups[run.setup];
                let root = Side::new(Program::compile(setup.chart(chart)), setup, limits, true);
                left = left.saturating_sub(root.machine.effort());
                root
            });
            let mut side = root.clone();
            run.values.iter().for_each(|line| _ = side.feed(line));
            (left, tried) = (left.saturating_sub(side.cost(root)), tried + 1);
            match objection(run, &mut side, &matcher, by_answers) {
                Some(objection) => {
                    failed = Some((at, side.output().into(), objection));
                    let has_drawn =
                        !(side.machine.picture().is_empty() && run.artifacts.picture.is_empty());
                    pictures = has_drawn
                        .then(|| [side.machine.picture().clone(), run.artifacts.picture.clone()]);
                }
                None if by_answers => printed.push((at, side.output().to_owned())),
                None => {}
            }
        }
        let found = failed.or_else(|| self.judge(printed, options.tolerance, meanings));
        let finding = found.and_then(|(at, output, objection)| {
            let run = &self.runs[at];
            let (values, setup) =
                (self.values(at, roots[run.setup].take()?), self.setups[run.setup].clone());
            Some(Finding {
                todo: None,
                values,
                setup,
                expected: Some(run.output.clone()),
                output,
                objection,
                pictures,
            })
        });
        Comparison { runs: tried, left, finding }
    }

    /// The run that best shows what is wrong with these answers, or else what is doubtful.
    fn judge(
        &self,
        mut printed: Vec<(usize, String)>,
        tolerance: Option<f64>,
        meanings: &[(String, String)],
    ) -> Option<(usize, String, Objection)> {
        printed.sort_by_key(|&(at, _)| at);
        let runs = printed
            .iter()
            .map(|(at, output)| answers::Run { tolerance, ..as_run(*at, &self.runs[*at], output) });
        let (mut wrong, mut doubtful, mut questions) = (Vec::new(), None, Vec::new());
        for (run, judgement) in
            self.key.judge(&Vec::from_iter(runs), meanings).into_iter().enumerate()
        {
            match judgement {
                Judgement::Right => {}
                Judgement::Wrong(mistake) => wrong.push((run, mistake)),
                Judgement::Doubtful(own) => {
                    doubtful.get_or_insert(run);
                    answers::Question::merge(&mut questions, own);
                }
            }
        }
        let (run, objection) = match wrong.into_iter().min_by_key(|(_, it)| !it.is_evident) {
            Some((run, mistake)) => (run, Objection::Answer(mistake.message)),
            None => (doubtful?, Objection::Doubt(questions)),
        };
        let (at, output) = printed.swap_remove(run);
        Some((at, output, objection))
    }

    /// The values of a run, as this chart reads or draws them.
    fn values(&self, at: usize, mut side: Side) -> Values {
        let Recorded { values, are_typed, .. } = &self.runs[at];
        let is_last = |position: usize| position + 1 == values.len();
        let origins =
            values.iter().zip(are_typed).enumerate().map(|(position, (line, &is_typed))| {
                let origin = verify::origin(&mut side);
                // The last value may start an endless loop, which need not be run again.
                if !is_last(position) {
                    side.feed(line);
                }
                // A corrected chart will read what this one leaves unread.
                (
                    if is_typed && matches!(origin, Origin::Unread) {
                        Origin::Typed
                    } else {
                        origin
                    },
                    line,
                )
            });
        Values::new(origins)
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

/// What is wrong with a chart's run beside the model's. Answers are judged later, all together.
fn objection(
    run: &Recorded,
    side: &mut Side,
    matcher: &Matcher,
    by_answers: bool,
) -> Option<Objection> {
    let breakdown = side.breakdown(run.is_cut).map(shortfall);
    let differs =
        || (!by_answers).then(|| side.difference(&run.output, matcher))?.map(Shortfall::Differs);
    let left_behind = || (!run.is_cut).then(|| run.artifacts.objection(&side.machine, matcher))?;
    breakdown
        .or_else(differs)
        .map(Objection::Shortfall)
        .or_else(|| left_behind().map(Objection::Artifact))
}

fn shortfall(failure: Failure) -> Shortfall {
    match failure {
        Failure::Fault(fault) => Shortfall::Failed(fault),
        Failure::Misfit(misfit) => {
            Shortfall::Unfit(format!("the model can draw a value that this chart cannot: {misfit}"))
        }
    }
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
