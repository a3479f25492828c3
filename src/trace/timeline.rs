//! A run that can be stepped forward and backward.
//!
//! A run is decided by its lines and its draws, so going back is replaying from a checkpoint. An
//! undo log would be quicker for one step, but would have to know how to undo every built-in, and
//! would grow with the run.

use std::sync::Arc;

use super::moment::{Detail, IoLog, Moment};
use crate::base::Limits;
use crate::chart::Chart;
use crate::machine::{Chance, Files, Machine, Options, Program};

/// Steps between checkpoints at first. It doubles whenever they use too much memory.
const FIRST_SPACING: u64 = 2_000;
const MAX_CHECKPOINT_BYTES: usize = 128 << 20;

#[derive(Debug)]
pub struct Timeline {
    now: Moment,
    /// The moment after every `spacing` steps, as far as the run has been.
    checkpoints: Vec<Moment>,
    spacing: u64,
    furthest: u64,
    log: IoLog,
}

impl Timeline {
    /// A run that has taken its first step, to Start.
    pub fn new(chart: Arc<Chart>, limits: Limits, chance: Chance) -> Self {
        Self::with_files(chart, limits, chance, Files::default())
    }

    /// The same, with copies of these files for the chart to open.
    pub fn with_files(chart: Arc<Chart>, limits: Limits, chance: Chance, files: Files) -> Self {
        let program = Program::compile_with(chart, Options::WATCHED);
        let now = Moment::first(Machine::new(program, limits).with_files(files), chance);
        let checkpoints = vec![now.clone()];
        let mut this =
            Self { now, checkpoints, spacing: FIRST_SPACING, furthest: 0, log: IoLog::default() };
        this.forward();
        this
    }

    /// The same run from its first step, with checkpoints so many steps apart at first.
    #[cfg(test)]
    pub(crate) fn with_spacing(mut self, steps: u64) -> Self {
        self.checkpoints.truncate(1);
        (self.now, self.spacing, self.furthest) = (self.checkpoints[0].clone(), steps.max(1), 0);
        self.forward();
        self
    }

    pub fn now(&self) -> &Moment {
        &self.now
    }

    pub fn now_mut(&mut self) -> &mut Moment {
        &mut self.now
    }

    /// The number of the latest step that has been reached.
    pub(crate) fn furthest(&self) -> u64 {
        self.furthest
    }

    /// The console as it looks now: what was printed, and each prompt with its line.
    pub fn transcript(&self) -> &str {
        &self.log.transcript[..self.now.transcript_length]
    }

    /// The lines that have been read so far.
    pub(crate) fn lines_read(&self) -> &[String] {
        &self.log.lines[..self.now.lines_read]
    }

    /// Adds a line to those that the run reads. It is kept, and read again on every way forward.
    pub fn type_line(&mut self, line: impl Into<String>) {
        self.log.lines.push(line.into());
    }

    /// Goes back to just before the last line was read, and forgets that line and all after it.
    /// It says whether any line had been read.
    pub fn retype(&mut self) -> bool {
        let read = self.now.lines_read;
        if read == 0 {
            return false;
        }
        self.search_back(self.now.number() + 1, |moment| moment.lines_read < read);
        self.log.lines.truncate(self.now.lines_read);
        self.log.transcript.truncate(self.now.transcript_length);
        self.furthest = self.now.number();
        self.checkpoints.truncate((self.furthest / self.spacing) as usize + 1);
        true
    }

    /// Takes a step, unless the run is over or is asking for a line.
    pub fn forward(&mut self) -> bool {
        if !self.now.advance(&mut self.log, Detail::Full) {
            return false;
        }
        self.furthest = self.furthest.max(self.now.number());
        if self.now.number() == self.checkpoints.len() as u64 * self.spacing {
            self.keep_checkpoint();
        }
        true
    }

    /// The moment after the next step, which stays untaken.
    pub(super) fn peek(&mut self) -> Option<Moment> {
        let mut next = self.now.clone();
        next.advance(&mut self.log, Detail::Full).then_some(next)
    }

    /// Takes steps until one is `wanted`, and says whether one was.
    pub fn forward_until(&mut self, mut wanted: impl FnMut(&mut Moment) -> bool) -> bool {
        while self.forward() {
            if wanted(&mut self.now) {
                return true;
            }
        }
        false
    }

    /// Goes to the step of this number, or as near to it as the run gets.
    pub fn seek(&mut self, number: u64) {
        let number = number.max(1);
        let nearest = (number / self.spacing).min(self.checkpoints.len() as u64 - 1);
        if !(nearest * self.spacing..number).contains(&self.now.number()) {
            self.now = self.checkpoints[nearest as usize].clone();
        }
        while self.now.number() + 1 < number.min(self.furthest)
            && self.now.advance(&mut self.log, Detail::Replay)
        {}
        while self.now.number() < number && self.forward() {}
    }

    /// Goes back to the latest earlier step that is `wanted`. If none is, it stays and says so.
    pub fn back_until(&mut self, wanted: impl FnMut(&mut Moment) -> bool) -> bool {
        self.search_back(self.now.number(), wanted)
    }

    /// Goes back to the step that gave a variable of the current call the value that it has now,
    /// which may be the last step, or one in a function that shared its list.
    pub fn back_to_cause(&mut self, name: &str) -> bool {
        let depth = self.now.machine().depth();
        self.now.frame().variable(name).is_some()
            && self.search_back(self.now.number() + 1, |moment| {
                match moment.machine().depth().checked_sub(depth) {
                    Some(0) => moment.has_changed(name),
                    Some(_) => moment.has_changed_list(depth, name),
                    None => false,
                }
            })
    }

    /// Replays the intervals before step `end`, latest first, until a step is `wanted`.
    fn search_back(&mut self, end: u64, mut wanted: impl FnMut(&mut Moment) -> bool) -> bool {
        let earlier =
            self.checkpoints.iter().rev().filter(|checkpoint| checkpoint.number() + 1 < end);
        let found = earlier.cloned().find_map(|mut moment| {
            let last = (end - 1).min(moment.number() + self.spacing);
            let mut found = None;
            while moment.number() < last && moment.advance(&mut self.log, Detail::Full) {
                found = wanted(&mut moment).then_some(moment.number()).or(found);
            }
            found
        });
        found.inspect(|&number| self.seek(number)).is_some()
    }

    fn keep_checkpoint(&mut self) {
        self.checkpoints.push(self.now.clone());
        while self.memory_use() > MAX_CHECKPOINT_BYTES && self.checkpoints.len() > 2 {
            self.spacing *= 2;
            self.checkpoints.retain(|checkpoint| checkpoint.number().is_multiple_of(self.spacing));
        }
    }

    fn memory_use(&self) -> usize {
        self.checkpoints.iter().map(Moment::memory_use).sum()
    }
}
