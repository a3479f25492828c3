//! A run's state, as the page shows it.

use super::problem::problem;
use super::protocol::{Call, LastStep, RunStatus, ShownFile, ShownValue, State, Variable};
use super::run::Run;
use crate::base::{Source, words};
use crate::machine::{Failure, FileStatus, View};
use crate::trace::{Moment, Outcome, Status};

/// What one reply holds, at most.
const CONSOLE_BYTES: usize = 20_000;
const FILE_CHARACTERS: usize = 5_000;
const MAX_VARIABLES: usize = 200;
const MAX_CALLS: usize = 30;
const MAX_CELLS: usize = 40;
const MAX_VALUE_LENGTH: usize = 120;

impl Run {
    pub fn state(&self, source: &Source) -> State {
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
            at_breakpoint: false,
            has_read: !self.timeline.lines_read().is_empty(),
            has_drawn: now.chance().used_seed(),
            test: self.test_name(),
            question: None,
            verdict: None,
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
                let (flow, block) = self.place(now.machine().block());
                RunStatus::Asking { name, prompt, flow, block }
            }
            Status::Finished => RunStatus::Finished,
            Status::Failed(Failure::Fault(fault)) => {
                RunStatus::Failed { fault: Some(problem(&fault, source, Some(&self.chart)).into()) }
            }
            Status::Failed(Failure::Misfit(_)) => RunStatus::Failed { fault: None },
        }
    }

    fn last_step(&self, now: &Moment) -> Option<LastStep> {
        let step = now.step()?;
        let exit = if let Outcome::Done(exit) = step.outcome { exit } else { None };
        let (flow, block) = self.place((step.flow, step.block));
        let arrow = exit.filter(|_| block > 0).map(|exit| exit.id.index());
        let explanation = step.explanation(now.machine().program().chart());
        Some(LastStep { flow, block, arrow, explanation })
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
