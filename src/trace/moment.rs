//! A watched run between two steps: all that is needed to go on from there.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::explain::{Notes, Outcome, Step};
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
    notes: Notes,
    /// The notes of each block that waits for a call, outermost first. Clones share them.
    waiting: Vec<Arc<Notes>>,
    /// How much of the [`Tape`] is in the past.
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

/// What all the moments of a run share: the lines typed, and the console as it came to look.
#[derive(Debug, Clone, Default)]
pub(super) struct Tape {
    pub lines: Vec<String>,
    pub transcript: String,
    /// The blocks that have been seen to call a function, each with the position of its flow.
    calling: BTreeSet<(usize, BlockId)>,
}

/// How closely a step is watched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Attention {
    Full,
    /// For a step that has been taken before, and is only on the way to another.
    Passing,
}

impl Moment {
    pub(super) fn first(machine: Machine, chance: Chance) -> Self {
        let (notes, waiting) = (Notes::default(), Vec::new());
        Self {
            number: 0,
            machine,
            chance,
            status: Status::Running,
            step: None,
            notes,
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
        self.step
            .as_ref()
            .is_some_and(|step| step.notes.assigned.iter().any(|assigned| assigned == name))
            || self.has_changed_list(self.machine.depth(), name)
    }

    /// Whether the last step changed a list in a variable of the call at `depth`, by any name.
    pub(super) fn has_changed_list(&self, depth: usize, name: &str) -> bool {
        let mut lists = self.step.iter().flat_map(|step| &step.notes.changed_lists);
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
    pub(super) fn weight(&self) -> usize {
        size_of::<Self>() + self.machine.weight() + size_of_val(self.waiting.as_slice())
    }

    /// Takes one step, unless the run is over or waits for a line that has not been typed.
    pub(super) fn advance(&mut self, tape: &mut Tape, attention: Attention) -> bool {
        if matches!(self.status, Status::Finished | Status::Failed(_)) {
            return false;
        }
        self.status = Status::Running;
        let mut console = StepConsole {
            tape,
            attention,
            notes: &mut self.notes,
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
            tape.calling.insert((flow, block));
        }
        let notes = std::mem::take(&mut self.notes);
        self.conclude(Step { flow, block, outcome, notes });
        true
    }

    /// Makes a step the last one, and has the notes ready for whichever block comes next.
    fn conclude(&mut self, step: Step) {
        let kind = &self.machine.program().chart().flows[step.flow][step.block].kind;
        match step.outcome {
            Outcome::Calling(_) => self.waiting.push(Arc::new(step.notes.for_later())),
            Outcome::Done(None) if step.flow == 0 || matches!(kind, BlockKind::Stop) => {
                self.status = Status::Finished
            }
            Outcome::Done(None) => {
                self.notes = self.waiting.pop().map(Arc::unwrap_or_clone).unwrap_or_default()
            }
            Outcome::Done(Some(_)) | Outcome::Failed => {}
        }
        self.step = Some(step);
        self.number += 1;
    }
}

/// The console for one step. It reads the lines typed so far, and notes what the step does.
struct StepConsole<'a> {
    tape: &'a mut Tape,
    attention: Attention,
    notes: &'a mut Notes,
    lines_read: &'a mut usize,
    transcript_length: &'a mut usize,
    max_line: usize,
    /// Where and how the step ended, once it has.
    ended: Option<((usize, BlockId), Outcome)>,
}

impl StepConsole<'_> {
    /// Adds to the transcript, unless this step is being replayed and the text is there already.
    fn show(&mut self, text: &str) {
        if *self.transcript_length == self.tape.transcript.len() {
            self.tape.transcript.push_str(text);
        }
        *self.transcript_length += text.len();
    }
}

impl Console for StepConsole<'_> {
    fn print(&mut self, text: &str) {
        self.notes.printed(text);
        self.show(text);
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        let line = self.tape.lines.get(*self.lines_read)?.clone();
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

    fn watch(&mut self, sight: &Sight) -> Result<(), Diagnostic> {
        let place = (sight.flow, sight.block);
        let outcome = match self.attention {
            Attention::Full => self.notes.see(sight),
            Attention::Passing => self.notes.skim(sight, self.tape.calling.contains(&place)),
        };
        self.ended = outcome.map(|outcome| (place, outcome));
        Ok(())
    }
}
