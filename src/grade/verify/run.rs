//! One run, paused at an input: of a chart alone, or of a reference and a chart in step.

use std::sync::Arc;

use super::side::Side;
use super::tally::Tally;
use super::{Flaw, Settings};
use crate::base::Code;
use crate::chart::Chart;
use crate::grade::artifacts::Artifacts;
use crate::machine::{Candidates, Failure, Options, Program};
use crate::syntax::Setup;

#[derive(Debug, Clone)]
pub(super) struct Run<'a> {
    /// The one whose domains are walked.
    pub guide: Side,
    /// The chart that is fed the same values, when the guide is a reference.
    pub follower: Option<Side>,
    /// How many values the guide has taken.
    pub values: usize,
    setup: &'a Setup,
    settings: &'a Settings,
}

impl<'a> Run<'a> {
    pub fn new(
        chart: &Arc<Chart>,
        reference: Option<&Arc<Chart>>,
        setup: &'a Setup,
        settings: &'a Settings,
    ) -> Self {
        let with_trials = Options { trials: true, ..Options::default() };
        let guide = Program::compile_with(setup.chart(reference.unwrap_or(chart)), with_trials);
        let follower = reference.map(|_| Program::compile(setup.chart(chart)));
        let guide = Side::new(guide, setup, settings.limits, follower.is_some());
        let follower = follower.map(|follower| Side::new(follower, setup, settings.limits, true));
        Self { guide, follower, values: 0, setup, settings }
    }

    /// The same, but it keeps what the guide prints, which a search needs only for a comparison.
    pub fn keeping_output(&self) -> Self {
        let program = Arc::clone(self.guide.machine.program());
        Self { guide: Side::new(program, self.setup, self.settings.limits, true), ..self.clone() }
    }

    /// Whether it is waiting for a value, and has not reached `max_inputs`.
    pub fn goes_on(&self) -> bool {
        self.guide.is_asking() && self.values < self.settings.max_inputs
    }

    /// The lines to try next, if it goes on and its input has a domain.
    pub fn candidates(&mut self) -> Option<Candidates<'_>> {
        self.goes_on().then(|| self.guide.request())??.candidates()
    }

    pub fn steps(&self) -> u64 {
        self.follower.iter().chain([&self.guide]).map(|side| side.machine.effort()).sum()
    }

    /// False if the input refuses a line that its `try` offers. That does not count as a run.
    pub fn feed(&mut self, line: &str) -> bool {
        if !self.guide.feed(line) {
            return false;
        }
        if let Some(follower) = &mut self.follower {
            follower.feed(line);
        }
        self.values += 1;
        true
    }

    /// The tally of this one run, which has ended. The caller adds its values.
    pub fn tally(&mut self) -> Tally {
        let failing = self.flaw().map(|_| Vec::new());
        Tally { runs: 1, cut: self.guide.is_asking().into(), failing, branches: 0 }
    }

    /// What is wrong with it, if it ends here.
    pub fn flaw(&mut self) -> Option<Flaw> {
        if self.goes_on()
            && let Some(error) = self.guide.lack_of_domain()
        {
            return Some(Flaw::NoDomain(error));
        }
        let Self { guide: reference, follower: Some(chart), settings, .. } = self else {
            return self.guide.failure().cloned().map(Flaw::Failed);
        };
        if let Some(Failure::Fault(fault)) = reference.failure() {
            return Some(Flaw::ReferenceFailed(fault.clone()));
        }
        let failure = chart.breakdown(reference.is_asking()).map(Flaw::Failed);
        failure
            .or_else(|| chart.difference(reference.output(), &settings.matcher).map(Flaw::Differs))
            .or_else(|| {
                let has_ended = !reference.is_asking() && !chart.is_asking();
                let objection = has_ended.then(|| {
                    Artifacts::of(&reference.machine).objection(&chart.machine, &settings.matcher)
                })??;
                // `Flaw` can gain no variant, so this is reported as an error at the chart's end.
                Some(Flaw::Failed(Failure::Fault(
                    Code::DifferentArtifact.error(chart.place(), objection),
                )))
            })
    }
}
