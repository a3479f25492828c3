//! The run of a page: where it starts, and how messages move it.

use std::collections::HashSet;
use std::sync::Arc;

use super::protocol::{self, Command, State, TraceTable, Verdict};
use crate::base::{Diagnostic, Limits, Source};
use crate::chart::{BlockId, Chart};
use crate::grade;
use crate::machine::{Chance, Files, Machine, Script};
use crate::syntax::TestCase;
use crate::trace::{Column, Question, Recorder, Settings, Status, Step, Timeline};

/// So that a reply comes soon, however long the chart would run.
const MAX_STEPS: u64 = 50_000;
/// Each step that may be asked about is first tried on a copy of the run.
const MAX_PREDICTED_STEPS: u64 = 20;
const MAX_TABLE_STEPS: u64 = 10_000;
const MAX_TABLE_ROWS: usize = 500;

#[derive(Debug)]
pub(super) struct Run {
    pub chart: Arc<Chart>,
    pub uses_turtle: bool,
    pub timeline: Timeline,
    /// The user's own files, which a test does not see.
    files: Files,
    start: Start,
    breakpoints: HashSet<usize>,
    has_stopped_at_start: bool,
}

/// With the lines that are typed, this decides a run.
#[derive(Debug)]
struct Start {
    chart: Arc<Chart>,
    chance: Chance,
    files: Files,
    test: Option<Test>,
}

#[derive(Debug)]
struct Test {
    name: String,
    input: Vec<String>,
    /// The flow that it calls, if its own main chart stands in for the one that is drawn.
    called: Option<usize>,
}

impl Start {
    fn timeline(&self, lines: &[String]) -> Timeline {
        let (chart, chance) = (Arc::clone(&self.chart), self.chance.clone());
        let mut timeline =
            Timeline::with_files(chart, Limits::STUDYING, chance, self.files.clone());
        lines.iter().for_each(|line| timeline.type_line(line));
        timeline
    }
}

impl Run {
    pub fn new(chart: Arc<Chart>, seed: u64, files: Files) -> Self {
        let chance = Chance::seeded(seed);
        let start = Start { chart: Arc::clone(&chart), chance, files: files.clone(), test: None };
        let (uses_turtle, timeline) = (chart.uses_turtle(), start.timeline(&[]));
        let (breakpoints, has_stopped_at_start) = (HashSet::new(), false);
        Self { chart, uses_turtle, timeline, files, start, breakpoints, has_stopped_at_start }
    }

    /// Becomes the run of a test. It stands at its first block, and the slider reaches its end.
    pub fn start_test(&mut self, test: &TestCase, position: usize) -> Result<(), Diagnostic> {
        let (chart, chance) = (test.chart_to_watch(&self.chart)?, test.chance());
        let (name, input) = (grade::name_of(test, position), test.input.clone());
        let mut start = Start { chart, chance, files: test.setup.files(), test: None };
        self.timeline = start.timeline(&input);
        if test.call.is_some() {
            self.timeline.forward_until(|moment| moment.step().is_some_and(|step| step.flow > 0));
        }
        let (first, flow) = (self.timeline.now().number(), self.timeline.now().frame().flow);
        self.timeline.forward_until(|moment| moment.number() >= MAX_STEPS);
        self.timeline.seek(first);
        start.test = Some(Test { name, input, called: test.call.is_some().then_some(flow) });
        self.start = start;
        Ok(())
    }

    pub fn machine(&self) -> &Machine {
        self.timeline.now().machine()
    }

    pub fn test_name(&self) -> Option<String> {
        self.start.test.as_ref().map(|test| test.name.clone())
    }

    /// A block's flow and its number in the drawing. One of a test's own main chart has the number 0.
    pub fn place(&self, (flow, block): (usize, BlockId)) -> (usize, usize) {
        match self.start.test.as_ref().and_then(|test| test.called) {
            Some(called) if flow == 0 => (called, 0),
            _ => (flow, self.chart.flows[flow][block].number),
        }
    }

    pub fn handle(&mut self, command: Command, source: &Source) -> State {
        match command {
            Command::Forward { steps, predicts, plays } => {
                let is_at_start = plays && self.timeline.now().number() == 1;
                if is_at_start && !self.has_stopped_at_start && self.is_at_breakpoint() {
                    self.has_stopped_at_start = true;
                    return State { at_breakpoint: true, ..self.state(source) };
                }
                return self.forward(steps, predicts, source);
            }
            Command::Predict { answer } => {
                let verdict = self.timeline.question().map(|question| Verdict {
                    is_right: question.accepts(&answer),
                    answer: question.answer,
                });
                return State { verdict, ..self.forward(1, false, source) };
            }
            Command::Seek { step } => self.timeline.seek(step.min(self.timeline.furthest())),
            Command::Type { line } => {
                self.timeline.type_line(line);
                return self.forward(1, false, source);
            }
            Command::Retype => _ = self.timeline.retype() && self.timeline.forward(),
            Command::Restart { seed } => {
                let breakpoints = std::mem::take(&mut self.breakpoints);
                let fresh = Self::new(Arc::clone(&self.chart), seed, self.files.clone());
                *self = Self { breakpoints, ..fresh };
            }
            Command::Breakpoints { blocks } => self.breakpoints = HashSet::from_iter(blocks),
            Command::Resume { lines, step } => {
                let of_test = self.start.test.as_ref().map(|test| &test.input);
                let lines = of_test.filter(|input| input.starts_with(&lines)).unwrap_or(&lines);
                self.timeline = self.start.timeline(lines);
                self.timeline.seek(step);
            }
        }
        self.state(source)
    }

    fn forward(&mut self, steps: u64, predicts: bool, source: &Source) -> State {
        for _ in 0..steps.min(if predicts { MAX_PREDICTED_STEPS } else { MAX_STEPS }) {
            if let Some(Question { flow, block, target, .. }) =
                predicts.then(|| self.timeline.question()).flatten()
            {
                let (flow, block) = self.place((flow, block));
                let question = Some(protocol::Question { flow, block, target });
                return State { question, ..self.state(source) };
            }
            if !self.timeline.forward() {
                break;
            }
            if self.is_at_breakpoint() {
                return State { at_breakpoint: true, ..self.state(source) };
            }
        }
        self.state(source)
    }

    /// A block that makes a call stops the run as the call begins, so that it can be stepped into.
    fn is_at_breakpoint(&self) -> bool {
        let is_marked =
            |step: &Step| self.breakpoints.contains(&self.place((step.flow, step.block)).1);
        self.timeline.now().step().is_some_and(|step| !step.is_resumed() && is_marked(step))
    }

    pub fn table(&self) -> TraceTable {
        let now = self.timeline.now();
        let is_asking = matches!(now.status(), Status::Asking { .. });
        let steps = (now.number() + u64::from(is_asking)).min(MAX_TABLE_STEPS);
        let (mut recorder, mut replay) = (self.recorder(), self.replay());
        replay(&mut recorder, steps - 1);
        let earlier = recorder.so_far();
        replay(&mut recorder, steps);
        let mut table = recorder.so_far();
        let is_cut = table.truncate(MAX_TABLE_ROWS) || now.number() > MAX_TABLE_STEPS;
        let lit = if is_cut { Vec::new() } else { table.cells_since(&earlier) };
        TraceTable { table, is_cut, lit }
    }

    /// The table of a run that has ended well, as `lozenge trace` gives it.
    #[cfg(feature = "print")]
    pub fn whole_table(&self) -> Result<crate::trace::Table, &'static str> {
        match self.timeline.now() {
            now if *now.status() != Status::Finished => {
                Err("a worksheet is of one run, so first play the chart to its end")
            }
            now if now.number() > MAX_TABLE_STEPS => Err("this run is too long for a worksheet"),
            _ => {
                let mut recorder = self.recorder();
                self.replay()(&mut recorder, u64::MAX);
                Ok(recorder.finish())
            }
        }
    }

    fn recorder(&self) -> Recorder<Script> {
        let chart = &self.start.chart;
        let called = self.start.test.as_ref().and_then(|test| test.called);
        let settings =
            Settings { columns: Column::of(chart, called.unwrap_or(0)), ..Settings::default() };
        Recorder::new(chart, settings, Script::new(self.timeline.lines_read()))
    }

    /// A table is recorded afresh from the same lines and draws, so going back needs nothing undone.
    /// Each call of the result goes on to a later step.
    fn replay(&self) -> impl FnMut(&mut Recorder<Script>, u64) + use<> {
        let machine = Machine::new(Arc::clone(self.machine().program()), *self.machine().limits());
        let (mut machine, mut chance) =
            (machine.with_files(self.start.files.clone()), self.start.chance.clone());
        move |recorder, steps| {
            if recorder.steps() < steps {
                // However it ends, the table so far is what is wanted.
                machine.run_until(recorder, Some(&mut chance), |it| it.steps() >= steps).ok();
            }
        }
    }
}
