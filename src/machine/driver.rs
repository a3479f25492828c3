//! The one loop that serves a machine's events: it prints, reads lines and makes random draws.

use std::collections::VecDeque;

use super::interpret::Event;
use super::{Chance, Machine, Misfit, Request, Sight};
use crate::base::Diagnostic;

/// Often enough to feel instant, and rarely enough to cost nothing.
const STEPS_BETWEEN_RESTS: u64 = 1_000_000;

/// The world outside a run.
pub trait Console {
    fn print(&mut self, text: &str);

    /// Shows the prompt and gives the next line without its line break, unless input has ended.
    fn read(&mut self, request: &Request) -> Option<String>;

    /// The last line did not fit, for this reason. It is about to be asked for again.
    fn refuse(&mut self, reason: &str);

    /// Called for each trace event of a watched program. An error ends the run.
    fn watch(&mut self, _event: &Sight) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Called now and then during a long computation.
    fn rest(&mut self) {}

    /// Called every million steps or so, even in a run that prints or draws too often to rest.
    fn progress(&mut self, _machine: &Machine) {}
}

/// Why a run did not reach its end.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Failure {
    /// The chart is at fault.
    Fault(Diagnostic),
    /// Whoever fixed the draws is at fault.
    Misfit(Misfit),
}

/// A console whose lines are known beforehand, and which keeps what output blocks print.
#[derive(Debug, Clone, Default)]
pub struct Script {
    pub input: VecDeque<String>,
    pub output: String,
    /// The reason why each line that did not fit was refused.
    pub refusals: Vec<String>,
}

/// Why [`Machine::run_until`] returned, when the run has not failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Finished,
    /// The console had no line, or there was nothing to draw from. The run can go on later.
    NeedsInput,
    /// The caller's condition was met.
    Interrupted,
}

impl Machine {
    /// Runs to the end. It is an error for the console to run out of lines.
    pub fn play(&mut self, console: &mut impl Console, chance: &mut Chance) -> Result<(), Failure> {
        match self.run_until(console, Some(chance), |_| false)? {
            Stop::NeedsInput => Err(Failure::Fault(self.input_ended())),
            Stop::Finished | Stop::Interrupted => Ok(()),
        }
    }

    /// Serves events until `is_done`, which is asked after each one.
    pub(crate) fn run_until<C: Console>(
        &mut self,
        console: &mut C,
        mut chance: Option<&mut Chance>,
        is_done: impl Fn(&C) -> bool,
    ) -> Result<Stop, Failure> {
        let mut reported = self.steps();
        loop {
            match self.resume(STEPS_BETWEEN_RESTS) {
                Event::Print(text) => console.print(text),
                Event::Input(request) if request.is_random() => {
                    let Some(chance) = &mut chance else { return Ok(Stop::NeedsInput) };
                    let answer = chance.draw(&request).map_err(Failure::Misfit)?;
                    self.answer(answer);
                }
                Event::Input(request) => {
                    let Some(line) = console.read(&request) else { return Ok(Stop::NeedsInput) };
                    let answer = request.read(&line);
                    match (self.refuse_long_line(&line), answer) {
                        (Some(fault), _) => return Err(Failure::Fault(fault)),
                        (None, Ok(answer)) => self.answer(answer),
                        (None, Err(reason)) => console.refuse(&reason),
                    }
                }
                Event::Trace(event) => console.watch(&event).map_err(Failure::Fault)?,
                Event::Paused => console.rest(),
                Event::Finished => return Ok(Stop::Finished),
                Event::Failed(fault) => return Err(Failure::Fault(fault)),
            }
            if self.steps() >= reported + STEPS_BETWEEN_RESTS {
                reported = self.steps();
                console.progress(self);
            }
            if is_done(console) {
                return Ok(Stop::Interrupted);
            }
        }
    }

    /// What it waits for, after [`Stop::NeedsInput`].
    pub(crate) fn request(&mut self) -> Option<Request<'_>> {
        if let Event::Input(request) = self.resume(u64::MAX) { Some(request) } else { None }
    }
}

impl Script {
    pub fn new(input: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { input: input.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

impl Console for Script {
    fn print(&mut self, text: &str) {
        self.output.push_str(text);
    }

    fn read(&mut self, _: &Request) -> Option<String> {
        self.input.pop_front()
    }

    fn refuse(&mut self, reason: &str) {
        self.refusals.push(reason.to_owned());
    }
}
