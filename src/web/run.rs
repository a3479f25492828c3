//! The run of a page, and its state as the page shows it.

use std::collections::HashSet;
use std::sync::Arc;

use super::protocol::{
    Call, Command, LastStep, RunStatus, ShownFile, ShownValue, State, TraceTable, Variable,
};
use super::session;

use crate::base::{Limits, Source, words};
use crate::chart::Chart;
use crate::machine::{Chance, Failure, FileStatus, Files, Machine, Script, View};
use crate::trace::{Column, Moment, Outcome, Recorder, Settings, Status, Timeline};

/// So that a reply comes soon, however long the chart would run.
const MAX_STEPS: u64 = 50_000;
/// What one reply holds, at most.
const CONSOLE_BYTES: usize = 20_000;
const FILE_CHARACTERS: usize = 5_000;
const MAX_VARIABLES: usize = 200;
const MAX_CALLS: usize = 30;
const MAX_CELLS: usize = 40;
const MAX_VALUE_LENGTH: usize = 120;
const MAX_TABLE_STEPS: u64 = 10_000;
const MAX_TABLE_ROWS: usize = 500;

#[derive(Debug)]
pub(super) struct Run {
    chart: Arc<Chart>,
    seed: u64,
    /// As they are when it starts.
    files: Files,
    uses_turtle: bool,
    timeline: Timeline,
    breakpoints: HashSet<usize>,
}

impl Run {
    pub fn new(chart: Arc<Chart>, seed: u64, files: Files) -> Self {
        let timeline = Timeline::with_files(
            Arc::clone(&chart),
            Limits::STUDYING,
            Chance::seeded(seed),
            files.clone(),
        );
        let uses_turtle = chart.uses_turtle();
        Self { chart, seed, files, uses_turtle, timeline, breakpoints: HashSet::new() }
    }

    pub fn machine(&self) -> &Machine {
        self.timeline.now().machine()
    }

    pub fn handle(&mut self, command: Command, source: &Source) -> State {
        let mut at_breakpoint = false;
        match command {
            Command::Forward { steps: 0 } => {}
            Command::Forward { steps } => {
                let last = self.timeline.now().number() + steps.min(MAX_STEPS);
                self.timeline.forward_until(|moment| {
                    let step =
                        moment.step().filter(|step| !matches!(step.outcome, Outcome::Calling(_)));
                    at_breakpoint = step.is_some_and(|step| {
                        self.breakpoints.contains(&self.chart.flows[step.flow][step.block].number)
                    });
                    at_breakpoint || moment.number() >= last
                });
            }
            Command::Seek { step } => self.timeline.seek(step.min(self.timeline.furthest())),
            Command::Type { line } => {
                self.timeline.type_line(line);
                return self.handle(Command::Forward { steps: 1 }, source);
            }
            Command::Retype => _ = self.timeline.retype() && self.timeline.forward(),
            Command::Restart { seed } => {
                let breakpoints = std::mem::take(&mut self.breakpoints);
                *self = Self {
                    breakpoints,
                    ..Self::new(Arc::clone(&self.chart), seed, self.files.clone())
                };
            }
            Command::Breakpoints { blocks } => self.breakpoints = HashSet::from_iter(blocks),
            Command::Resume { lines, step } => {
                lines.into_iter().for_each(|line| self.timeline.type_line(line));
                if self.timeline.now().number() < step {
                    self.timeline.forward_until(|moment| moment.number() >= step);
                }
            }
        }
        self.state(source, at_breakpoint)
    }

    /// It is recorded afresh from the same lines and draws, so going back needs nothing undone.
    pub fn table(&self) -> TraceTable {
        let now = self.timeline.now();
        let settings = Settings { columns: Column::all(&self.chart), ..Settings::default() };
        let mut recorder =
            Recorder::new(&self.chart, settings, Script::new(self.timeline.lines_read()));
        let is_asking = matches!(now.status(), Status::Asking { .. });
        let steps = (now.number() + u64::from(is_asking)).min(MAX_TABLE_STEPS);
        let mut replay = Machine::new(Arc::clone(now.machine().program()), *now.machine().limits())
            .with_files(self.files.clone());
        let chance = &mut Chance::seeded(self.seed);
        // However it ends, the table so far is what is wanted.
        replay.run_until(&mut recorder, Some(chance), |it| it.steps() >= steps).ok();
        let mut table = recorder.finish();
        let is_cut = table.truncate(MAX_TABLE_ROWS) || now.number() > MAX_TABLE_STEPS;
        TraceTable { table, is_cut }
    }

    fn state(&self, source: &Source, at_breakpoint: bool) -> State {
        let (now, transcript) = (self.timeline.now(), self.timeline.transcript());
        let cut = (transcript.len().saturating_sub(CONSOLE_BYTES)..)
            .find(|&at| transcript.is_char_boundary(at))
            .unwrap_or(0);
        let variables = now.frame().variables().take(MAX_VARIABLES).map(|(name, value)| Variable {
            name: name.into(),
            changed: now.has_changed(name),
            first_index: self.chart.header.first_index,
            value: show(value, 2),
        });
        let depths = (1..=now.machine().depth()).rev().take(MAX_CALLS).chain([0]);
        State {
            number: now.number(),
            furthest: self.timeline.furthest(),
            status: self.status(now, source),
            at_breakpoint,
            has_read: !self.timeline.lines_read().is_empty(),
            lines: self.timeline.lines_read().to_vec(),
            step: self.last_step(now),
            variables: variables.collect(),
            calls: depths.map(|depth| self.call(now, depth)).collect(),
            depth: now.machine().depth(),
            console: transcript[cut..].into(),
            console_is_cut: cut > 0,
            picture: self.uses_turtle.then(|| now.machine().turtle().to_svg()),
            files: now.machine().files().all().into_iter().map(shown_file).collect(),
        }
    }

    fn status(&self, now: &Moment, source: &Source) -> RunStatus {
        match now.status().clone() {
            Status::Running => RunStatus::Running,
            Status::Asking { name, prompt } => {
                let (flow, block) = now.machine().block();
                let block = self.chart.flows[flow][block].number;
                RunStatus::Asking { name, prompt, flow, block }
            }
            Status::Finished => RunStatus::Finished,
            Status::Failed(Failure::Fault(fault)) => RunStatus::Failed {
                fault: Some(session::problem(&fault, source, Some(&self.chart)).into()),
            },
            Status::Failed(Failure::Misfit(_)) => RunStatus::Failed { fault: None },
        }
    }

    fn last_step(&self, now: &Moment) -> Option<LastStep> {
        let step = now.step()?;
        let exit = if let Outcome::Done(exit) = step.outcome { exit } else { None };
        let arrow = exit.map(|exit| exit.id.index());
        let block = self.chart.flows[step.flow][step.block].number;
        Some(LastStep { flow: step.flow, block, arrow, explanation: step.explanation(&self.chart) })
    }

    fn call(&self, now: &Moment, depth: usize) -> Call {
        let frame = now.machine().frame(depth);
        let flow = &self.chart.flows[frame.flow];
        let arguments = frame.parameters().map(|(_, value)| value.literal(20)).collect();
        Call { depth, flow: frame.flow, name: flow.name().into(), arguments }
    }
}

fn shown_file((name, (status, parts)): (&str, (FileStatus, [&str; 2]))) -> ShownFile {
    let status = match status {
        FileStatus::Given => String::new(),
        FileStatus::Reading { lines } => format!("open, {} read", words::plural(lines, "line")),
        FileStatus::Writing => "open for writing".into(),
        FileStatus::Written => "written".into(),
    };
    let start = String::from_iter(parts.into_iter().flat_map(str::chars).take(FILE_CHARACTERS + 1));
    ShownFile { name: name.into(), status, text: words::shorten(&start, FILE_CHARACTERS) }
}

/// Lists and records are shown as cells, down to `levels` deep.
fn show(value: View, levels: usize) -> ShownValue {
    let text = value.literal(MAX_VALUE_LENGTH);
    if value.list_id().is_none() || levels == 0 {
        return ShownValue::Text { text };
    }
    let (fields, of_record): (Vec<_>, Vec<_>) =
        value.record().into_iter().flat_map(|(_, all)| all).unzip();
    let length = fields.len() + value.items().len();
    let fields = (!fields.is_empty())
        .then(|| fields.into_iter().take(MAX_CELLS).map(String::from).collect());
    let parts = value.items().chain(of_record);
    let cells = parts.take(MAX_CELLS).map(|item| show(item, levels - 1)).collect();
    ShownValue::List { text, length, cells, fields }
}
