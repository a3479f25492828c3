//! The one interpreter: running, tracing, testing and the browser all drive it.
//!
//! A chart is compiled once to a [`Program`] of bytecode for a register machine. A [`Machine`] runs
//! that until it has something to print or needs an input, and then returns to its caller. It keeps
//! its own call stack, so it can be cloned at any pause. We chose this over walking the syntax
//! tree, which would be shorter but could not pause in the middle of a call.

mod builtins;
mod bytecode;
mod compile;
mod debug;
mod driver;
mod errors;
mod files;
mod heap;
mod input;
mod interpret;
mod meter;
mod number;
mod opcodes;
mod operators;
#[cfg(test)]
mod tests;
mod turtle;
mod value;

use std::sync::Arc;

pub use bytecode::Program;
pub use compile::Options;
pub(crate) use debug::ListId;
pub use debug::{Frame, Probe, Seen, Sight, View};
pub(crate) use driver::Stop;
pub use driver::{Console, Failure, Script};
pub(crate) use files::FileStatus;
pub use files::Files;
pub(crate) use input::Candidates;
pub use input::{Answer, Chance, Misfit, Request};
pub(crate) use turtle::Turtle;

use self::bytecode::{Operand, Register, Source};
use self::heap::Heap;
use self::meter::Meter;
use self::value::Value;
use crate::base::{Limits, Picture};
use crate::chart::{BlockId, Flow};
use crate::machine::errors::LoopDetector;

/// A run of a program, paused.
#[derive(Debug, Clone)]
pub struct Machine {
    program: Arc<Program>,
    state: State,
}

#[derive(Debug, Clone)]
struct State {
    /// The instruction to carry out next.
    next: usize,
    /// The registers of every call in progress. Those of the current one start at `base`.
    stack: Vec<Value>,
    base: usize,
    callers: Vec<Caller>,
    /// A flow keeps the globals that it names in its own registers, and exchanges them with these
    /// around each call. So no other instruction need know of them.
    globals: Vec<Value>,
    heap: Heap,
    files: Files,
    turtle: Turtle,
    /// The steps taken, less the current instruction's own count: see [`bytecode::Instruction`].
    steps_carried: i64,
    meter: Meter,
    loop_detector: Option<LoopDetector>,
    bytes_printed: usize,
    answer: Option<Answer>,
    /// The operands of the current instruction, and what it prints or prompts with.
    operands: Vec<Value>,
    printed: String,
}

/// A call that waits for the function that it called.
#[derive(Debug, Clone, Copy)]
struct Caller {
    call: usize,
    base: usize,
    /// The register that takes the result, or else [`bytecode::DROPPED`].
    to: Register,
    entered: i32,
}

impl Machine {
    pub fn new(program: Arc<Program>, limits: Limits) -> Self {
        let heap = Heap::new(Arc::clone(&program.constants), limits);
        Self::starting(program, heap, Vec::new())
    }

    /// At the start of the main chart, with these values for its parameters.
    fn starting(program: Arc<Program>, heap: Heap, mut stack: Vec<Value>) -> Self {
        stack.resize(program.functions[0].room(), Value::Unset);
        let state = State {
            next: 0,
            stack,
            base: 0,
            callers: Vec::new(),
            globals: vec![Value::Unset; program.globals],
            files: Files::default(),
            turtle: Turtle::default(),
            meter: Meter::new(heap.limits.steps),
            heap,
            steps_carried: 0,
            loop_detector: None,
            bytes_printed: 0,
            answer: None,
            operands: Vec::new(),
            printed: String::new(),
        };
        Self { program, state }
    }

    /// With these files for the chart to open. It has none otherwise.
    pub fn with_files(mut self, files: Files) -> Self {
        self.state.files = files;
        self
    }

    pub fn files(&self) -> &Files {
        &self.state.files
    }

    pub fn picture(&self) -> &Picture {
        &self.state.turtle.picture
    }

    pub(crate) fn turtle(&self) -> &Turtle {
        &self.state.turtle
    }

    /// Answers the request that the machine waits on.
    pub fn answer(&mut self, answer: Answer) {
        self.state.answer = Some(answer);
    }

    /// The blocks entered so far, and the further steps charged for long blocks and for work.
    pub fn steps(&self) -> u64 {
        self.state.steps(&self.program)
    }

    /// Its steps, and the work that a run's grace leaves out of them. Budgets for many runs use this.
    pub(crate) fn effort(&self) -> u64 {
        self.steps() + self.state.meter.forgiven
    }

    /// The block that it is in, and the position of that block's flow in the chart.
    pub fn block(&self) -> (usize, BlockId) {
        let instruction = &self.program.instructions[self.state.next];
        (instruction.flow, instruction.block)
    }

    pub(crate) fn flow(&self, position: usize) -> &Flow {
        &self.program.chart.flows[position]
    }

    pub fn limits(&self) -> &Limits {
        &self.state.heap.limits
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }
}

impl State {
    fn steps(&self, program: &Program) -> u64 {
        (self.steps_carried + i64::from(program.instructions[self.next].entered)) as u64
    }

    /// Bytes that are held outside the heap, and count toward its limit.
    fn size_of_world(&self) -> usize {
        self.files.size() + self.turtle.size()
    }

    #[inline]
    fn value_of(&self, operand: &Operand) -> Value {
        match operand.source {
            Source::Register(register) => self.stack[self.base + register as usize],
            Source::Constant(value) => value,
        }
    }

    fn register(&mut self, register: Register) -> &mut Value {
        &mut self.stack[self.base + register as usize]
    }
}
