//! The dispatch loop.
//!
//! It allocates no value and reports no error. At any unusual operand it stops before the
//! instruction changes anything, and leaves that to the [`slow_path`](super::slow_path).
//!
//! The code is threaded: an opcode holds its [`Handler`], which ends by calling the next one. An
//! optimised build makes that call a jump. We chose this over one large `match`, in which the
//! compiler ran out of registers and each opcode took half as long again.

use super::cpu::{Cpu, Exit, Stop};
use crate::machine::bytecode::Program;
use crate::machine::opcodes::Opcode;
use crate::machine::{State, meter};

/// Rust does not promise to make those calls jumps. So handlers are given a slice of this many
/// opcodes, which each makes shorter, and they return to the loop when it runs out.
pub(in crate::machine) const STRETCH: usize =
    if cfg!(any(debug_assertions, target_family = "wasm")) { 16 } else { 256 };

/// Runs the first of these opcodes, and goes on for as long as it can. It gives nothing back, since
/// a result would keep its last call from being a jump.
pub(in crate::machine) type Handler = fn(&mut Cpu, &[Opcode]);

impl State {
    /// Runs opcodes until one needs the slow path, or more than `pause_after` steps have been
    /// taken. In the second case it returns the address of the last jump.
    pub fn dispatch(&mut self, program: &Program, pause_after: i64) -> Option<usize> {
        let mut cpu = Cpu::new(self, program, pause_after)?;
        let last_jump = loop {
            let start = cpu.next as usize;
            proceed(&mut cpu, &program.opcodes[start..start + STRETCH]);
            match cpu.stop {
                None => {}
                Some(Stop::Declined) => break None,
                Some(Stop::OutOfFuel { jump }) => break Some(jump as usize),
            }
        };
        (self.next, self.base, self.steps_carried) =
            (cpu.next as usize, cpu.base, cpu.steps_carried());
        last_jump
    }
}

/// The handler for one kind of opcode, or for several in a row.
macro_rules! handler {
    ($first:ident $($link:ident $rest:ident)*) => {
        |cpu, mut ops| {
            use $crate::machine::interpret::dispatch_loop::{end_stretch, leave, proceed};
            use $crate::machine::interpret::instruction_set::run;
            if ops.len() <= 1 $(+ { _ = Link::$link; 1 })* {
                return end_stretch(cpu, ops);
            }
            let mut result = match run::$first(cpu, &ops[0], cpu.operands(&ops[0])) {
                Ok(result) => result,
                Err(exit) => return leave(cpu, ops, exit),
            };
            $(
                let operands = cpu.pass_on(ops, result, Link::$link);
                result = match run::$rest(cpu, &ops[1], operands) {
                    Ok(result) => result,
                    Err(exit) => {
                        cpu.keep_for_retry(&ops[0], result, Link::$link, exit);
                        return leave(cpu, &ops[1..], exit);
                    }
                };
                ops = &ops[1..];
            )*
            cpu.put(&ops[0], result);
            proceed(cpu, &ops[1..])
        }
    };
}
pub(super) use handler;

#[inline(always)]
pub fn proceed(cpu: &mut Cpu, ops: &[Opcode]) {
    (ops[0].handler)(cpu, ops)
}

/// Goes wherever the first of these opcodes leads, when that is not to the second.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn leave(cpu: &mut Cpu, ops: &[Opcode], exit: Exit) {
    match exit {
        Exit::Jump { to } if cpu.fuel < 0 => run_out_of_fuel(cpu, ops, to),
        Exit::Jump { to } => match cpu.code.get(to as usize..to as usize + (ops.len() - 1)) {
            Some(ops) => proceed(cpu, ops),
            None => end_stretch_at(cpu, to),
        },
        Exit::Missed => retry(cpu, ops),
        Exit::Declined => decline(cpu, ops),
    }
}

/// Runs an opcode by its general fast path, which gives a bool only if the opcode is a branch.
#[cold]
#[inline(never)]
fn retry(cpu: &mut Cpu, ops: &[Opcode]) {
    let (op, operands) = (&ops[0], cpu.operands(&ops[0]));
    if meter::charges_for_misses(cpu.uncharged_steps(op)) {
        return decline(cpu, ops);
    }
    let right = op.constant.if_set().unwrap_or(operands.right);
    let Some(result) = (op.fast_path)(operands.left, right) else { return decline(cpu, ops) };
    match result.truth().map(|test| cpu.branch(op, test)) {
        Some(Err(exit)) => return leave(cpu, ops, exit),
        Some(Ok(())) => {}
        None => cpu.put(op, Some(result)),
    }
    proceed(cpu, &ops[1..])
}

#[cold]
#[inline(never)]
pub fn end_stretch(cpu: &mut Cpu, ops: &[Opcode]) {
    cpu.next = ops[0].address;
}

#[cold]
#[inline(never)]
fn end_stretch_at(cpu: &mut Cpu, next: u32) {
    cpu.next = next;
}

#[cold]
#[inline(never)]
fn decline(cpu: &mut Cpu, ops: &[Opcode]) {
    cpu.next = ops[0].address;
    cpu.stop = Some(Stop::Declined);
}

#[cold]
#[inline(never)]
fn run_out_of_fuel(cpu: &mut Cpu, ops: &[Opcode], to: u32) {
    cpu.next = to;
    cpu.stop = Some(Stop::OutOfFuel { jump: ops[0].address });
}
