//! Trying a chart on the runs that were recorded of the model answer.

use std::sync::Arc;

use super::{Model, as_run};
use crate::base::Limits;
use crate::chart::Chart;
use crate::grade::answers::{self, Judgement};
use crate::grade::finding::{Finding, Objection};
use crate::grade::runner::MAX_PARSED_OUTPUT;
use crate::grade::verify::{self, Origin, Recorded, Side, Values};
use crate::grade::{Matcher, Options, Shortfall};
use crate::machine::{Failure, Program};
use crate::syntax::Matching;

/// How a chart fared against the model.
pub(in crate::grade) struct Comparison {
    pub runs: usize,
    /// The steps that are left of its budget.
    pub left: u64,
    /// The simplest run that was not passed.
    pub finding: Option<Finding>,
}

impl Model {
    /// Tries a chart on the model's runs, until it fails or has spent its budget.
    pub(in crate::grade) fn compare(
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
        let origins = values.iter().enumerate().map(|(position, line)| {
            let origin = verify::origin(&mut side);
            // The last value may start an endless loop, which need not be run again.
            if position + 1 < values.len() {
                side.feed(line);
            }
            match origin {
                // A corrected chart will read what this one leaves unread.
                Origin::Unread if are_typed[position] => (Origin::Typed, line),
                origin => (origin, line),
            }
        });
        Values::new(origins)
    }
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
