//! Running bytecode until something happens that the machine cannot deal with alone.
//!
//! The [`slow_path`] can execute any instruction on any values, and so defines the language. Most
//! instructions also have an [`Opcode`](super::opcodes::Opcode) for their usual operands. The
//! [`dispatch_loop`] runs those, and hands an instruction to the slow path when it meets any other.
//! What each opcode does is in [`instruction_set`].

mod cpu;
mod dispatch_loop;
pub(super) mod fast_path;
pub(super) mod file_steps;
mod instruction_set;
mod numbers;
mod roots;
mod slow_path;
mod superinstructions;
#[cfg(test)]
mod tests;

pub(super) use self::dispatch_loop::{Handler, STRETCH};
pub(super) use self::instruction_set::Kind;
use self::slow_path::Pause;
pub(super) use self::superinstructions::SUPERINSTRUCTIONS;
use super::errors::LoopDetector;
use super::{Machine, Program, Request, Sight, State};
use crate::base::Diagnostic;

/// More steps than any run takes, and few enough to add and subtract without overflow.
const UNLIMITED: u64 = 1 << 62;

/// Why a machine has returned. Only the [`driver`](super::driver) acts on these.
#[derive(Debug)]
pub(super) enum Event<'a> {
    /// An output block prints this, with its line break.
    Print(&'a str),
    /// It waits for a typed line or a random draw, and asks again until it is answered.
    Input(Request<'a>),
    /// Only a program that is compiled for tracing has these.
    Trace(Sight<'a>),
    /// It has taken the steps that it was given.
    Paused,
    Finished,
    Failed(Diagnostic),
}

impl Machine {
    /// Runs until something happens, or for about `steps` steps. A run that has finished or failed
    /// says so again each time.
    pub(super) fn resume(&mut self, steps: u64) -> Event<'_> {
        let (program, state) = (&*self.program, &mut self.state);
        let limit = state.heap.limits.steps;
        let pause_after = state.steps(program).saturating_add(steps).min(limit);
        let pause = loop {
            let is_out_of_fuel = state.run_opcodes(program, pause_after);
            let taken = state.steps(program);
            if taken > pause_after {
                break if taken > limit { Err(state.heap.out_of_steps()) } else { Ok(Pause::Rest) };
            }
            if !is_out_of_fuel && let Some(pause) = state.execute(program).transpose() {
                break pause;
            }
        };
        let State { heap, files, printed, .. } = &self.state;
        match pause {
            Ok(Pause::Rest) => Event::Paused,
            Ok(Pause::Print) => Event::Print(printed),
            Ok(Pause::Input(spec, domain, trial)) => {
                Event::Input(Request { spec, domain, trial, heap, files, prompt: printed })
            }
            Ok(Pause::Trace(instruction, event)) => {
                Event::Trace(Sight::new(self, instruction, event))
            }
            Ok(Pause::Stop) => Event::Finished,
            Err(fault) => Event::Failed(self.report(fault)),
        }
    }
}

impl State {
    /// Runs the dispatch loop, and says whether it stopped only because its steps ran out. Near the
    /// step limit it stops at every jump, so that the loop detector sees each one.
    fn run_opcodes(&mut self, program: &Program, pause_after: u64) -> bool {
        let watch_after = LoopDetector::watch_after(self.heap.limits.steps);
        if self.steps(program) <= watch_after {
            let pause_after = pause_after.min(watch_after).min(UNLIMITED);
            return self.dispatch(program, pause_after as i64).is_some();
        }
        let depth = self.callers.len();
        self.detect_loop(program, self.next, depth);
        let jump = self.dispatch(program, -(UNLIMITED as i64));
        jump.inspect(|&jump| self.detect_loop(program, jump, depth)).is_some()
    }
}
