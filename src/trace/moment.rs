//! A snapshot of a traced run between two steps, from which it can go on.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::explain::{Outcome, Step, StepRecord};
use crate::base::Diagnostic;
use crate::chart::{BlockId, BlockKind};
use crate::machine::{Chance, Console, Failure, Frame, Machine, Probe, Request, Sight, View};

#[derive(Debug, Clone)]
pub struct Moment {
    number: u64,
    machine: Machine,
    chance: Chance,
    status: Status,
    step: Option<Step>,
    record: StepRecord,
    /// The records of the blocks that wait for a call, outermost first. Clones share them.
    waiting: Vec<Arc<StepRecord>>,
    /// How much of the [`IoLog`] is in the past.
    pub(super) lines_read: usize,
    pub(super) transcript_length: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Status {
    Running,
    /// The next step has begun, and needs a line for this variable.
    Asking {
        name: String,
        prompt: Option<String>,
    },
    Finished,
    Failed(Failure),
}

/// What all the moments of a run share: the lines typed, and the console's transcript.
#[derive(Debug, Clone, Default)]
pub(super) struct IoLog {
    pub lines: Vec<String>,
    pub transcript: String,
    /// The blocks that have been seen to call a function, each with the position of its flow.
    calling: BTreeSet<(usize, BlockId)>,
}

/// How much of a step is recorded.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Full,
    /// For a step that is only replayed on the way to another.
    Replay,
}

impl Moment {
    pub(super) fn first(machine: Machine, chance: Chance) -> Self {
        let (record, waiting) = (StepRecord::default(), Vec::new());
        Self {
            number: 0,
            machine,
            chance,
            status: Status::Running,
            step: None,
            record,
            waiting,
            lines_read: 0,
            transcript_length: 0,
        }
    }

    /// How many steps have been taken.
    pub fn number(&self) -> u64 {
        self.number
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// The step that was taken last.
    pub fn step(&self) -> Option<&Step> {
        self.step.as_ref()
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    pub fn chance(&self) -> &Chance {
        &self.chance
    }

    /// The call that the run is in.
    pub fn frame(&self) -> Frame<'_> {
        self.machine.frame(self.machine.depth())
    }

    /// Whether the last step assigned a variable of the current call, or changed a list in it.
    pub fn has_changed(&self, name: &str) -> bool {
        let mut assigned = self.step.iter().flat_map(|step| &step.record.assigned);
        assigned.any(|it| it == name) || self.has_changed_list(self.machine.depth(), name)
    }

    /// Whether the last step changed a list in a variable of the call at `depth`, by any name.
    pub(super) fn has_changed_list(&self, depth: usize, name: &str) -> bool {
        let mut lists = self.step.iter().flat_map(|step| &step.record.changed_lists);
        lists.any(|&list| {
            self.machine.frame(depth).variable(name).is_some_and(|value| value.holds(list))
        })
    }

    /// Evaluates an expression in the current call, and changes nothing that the run can see.
    pub fn evaluate<T>(
        &mut self,
        probe: &Probe,
        look: impl FnOnce(View) -> T,
    ) -> Result<T, Diagnostic> {
        let depth = self.machine.depth();
        probe.evaluate(&mut self.machine, depth, look)
    }

    /// Bytes that a clone of it holds, roughly.
    pub(super) fn memory_use(&self) -> usize {
        size_of::<Self>() + self.machine.memory_use() + size_of_val(self.waiting.as_slice())
    }

    /// Takes one step, unless the run is over or waits for a line that has not been typed.
    pub(super) fn advance(&mut self, log: &mut IoLog, detail: Detail) -> bool {
        if matches!(self.status, Status::Finished | Status::Failed(_)) {
            return false;
        }
        self.status = Status::Running;
        let mut console = StepConsole {
            log,
            detail,
            record: &mut self.record,
            lines_read: &mut self.lines_read,
            transcript_length: &mut self.transcript_length,
            max_line: self.machine.limits().input_line,
            ended: None,
        };
        let stop =
            self.machine.run_until(&mut console, Some(&mut self.chance), |it| it.ended.is_some());
        let ((flow, block), outcome) = match (stop, console.ended) {
            (Ok(_), Some(ended)) => ended,
            (Ok(_), None) => {
                self.status =
                    self.machine.request().map_or(Status::Finished, |request| Status::Asking {
                        name: request.name().to_owned(),
                        prompt: request.prompt().map(str::to_owned),
                    });
                return false;
            }
            (Err(failure), _) => {
                self.status = Status::Failed(failure);
                (self.machine.block(), Outcome::Failed)
            }
        };
        if matches!(outcome, Outcome::Calling(_)) {
            log.calling.insert((flow, block));
        }
        let record = std::mem::take(&mut self.record);
        self.conclude(Step { flow, block, outcome, record });
        true
    }

    /// Makes a step the last one, and restores the record of a block that resumes after a call.
    fn conclude(&mut self, step: Step) {
        let kind = &self.machine.flow(step.flow)[step.block].kind;
        match step.outcome {
            Outcome::Calling(_) => self.waiting.push(Arc::new(step.record.for_later())),
            Outcome::Done(None) if step.flow == 0 || matches!(kind, BlockKind::Stop) => {
                self.status = Status::Finished
            }
            Outcome::Done(None) => {
                self.record = self.waiting.pop().map(Arc::unwrap_or_clone).unwrap_or_default()
            }
            Outcome::Done(Some(_)) | Outcome::Failed => {}
        }
        self.step = Some(step);
        self.number += 1;
    }
}

/// The console for one step. It reads the lines typed so far, and records what the step does.
struct StepConsole<'a> {
    log: &'a mut IoLog,
    detail: Detail,
    record: &'a mut StepRecord,
    lines_read: &'a mut usize,
    transcript_length: &'a mut usize,
    max_line: usize,
    /// Where and how the step ended, once it has.
    ended: Option<((usize, BlockId), Outcome)>,
}

impl StepConsole<'_> {
    /// Adds to the transcript, unless this step is being replayed and the text is there already.
    fn show(&mut self, text: &str) {
        if *self.transcript_length == self.log.transcript.len() {
            self.log.transcript.push_str(text);
        }
        *self.transcript_length += text.len();
    }
}

impl Console for StepConsole<'_> {
    fn print(&mut self, text: &str) {
        self.record.printed(text);
        self.show(text);
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        let line = self.log.lines.get(*self.lines_read)?.clone();
        // A longer line ends the run, and would flood the transcript.
        if line.len() <= self.max_line {
            self.show(&format!("{}{line}\n", request.prompt().unwrap_or_default()));
            *self.lines_read += 1;
        }
        Some(line)
    }

    fn refuse(&mut self, reason: &str) {
        self.show(&format!("{reason}\n"));
    }

    fn watch(&mut self, event: &Sight) -> Result<(), Diagnostic> {
        let place = (event.flow, event.block);
        let outcome = match self.detail {
            Detail::Full => self.record.observe(event),
            Detail::Replay => {
                self.record.observe_replayed(event, self.log.calling.contains(&place))
            }
        };
        self.ended = outcome.map(|outcome| (place, outcome));
        Ok(())
    }
}
