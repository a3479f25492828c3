//! The dispatch loop.
//!
//! It allocates no value and reports no error. At any unusual operand it stops before the
//! instruction changes anything, and leaves that to the [`slow_path`](super::slow_path).

use crate::machine::bytecode::{DROPPED, Program};
use crate::machine::heap::Heap;
use crate::machine::interpret::fast_path::{
    add, cold_path, div, divide, equal, less, modulo, multiply, subtract,
};
use crate::machine::opcodes::{Opcode, Operands, Test, WINDOW};
use crate::machine::value::Value::{self, Int, List, Text, Unset};
use crate::machine::{Caller, State};

impl State {
    /// Runs opcodes until one needs the slow path, or more than `pause_after` steps have been
    /// taken. In the second case it returns the address of the last jump.
    pub fn dispatch(&mut self, program: &Program, pause_after: i64) -> Option<usize> {
        let (code, first_index) = (program.opcodes.as_slice(), program.chart.header.first_index);
        let (mut next, mut fuel) = (self.next, pause_after - self.steps_carried);
        let mut last_jump = None;
        let heap = &mut self.heap;
        let mut registers: &mut [Value; WINDOW] = self.stack[self.base..].first_chunk_mut()?;

        macro_rules! get {
            ($register:expr) => {
                registers[usize::from($register)]
            };
        }
        macro_rules! or_stop {
            ($option:expr) => {
                match $option {
                    Some(value) => value,
                    None => {
                        cold_path();
                        break;
                    }
                }
            };
        }
        macro_rules! go {
            ($to:expr, $steps:expr) => {{
                fuel -= i64::from($steps);
                if fuel < 0 {
                    cold_path();
                    last_jump = Some(std::mem::replace(&mut next, $to as usize));
                    break;
                }
                next = $to as usize;
                continue;
            }};
        }
        macro_rules! operate {
            ($operation:expr, $function:expr) => {{
                let Operands { to, left, right } = $operation;
                get!(to) = or_stop!($function(get!(left), get!(right)));
            }};
        }
        macro_rules! index {
            ($operation:expr) => {
                operate!($operation, |of, index| item(heap, of, position(index, first_index)?))
            };
        }
        macro_rules! branch {
            ($test:expr, $function:expr, $jump:expr) => {{
                let Test { left, right, when } = $test;
                if or_stop!($function(get!(left), get!(right))) == when {
                    go!($jump.to, $jump.steps)
                }
            }};
        }
        macro_rules! both {
            ($first:expr, $second:expr) => {{
                $first;
                next += 1;
                $second
            }};
        }

        loop {
            match code[next] {
                Opcode::Slow => break,
                Opcode::Move { to, from } => or_stop!(put(get!(from), &mut get!(to))),
                Opcode::LoadGlobal { to, global } => get!(to) = self.globals[global as usize],
                Opcode::StoreGlobal { from, global } => self.globals[global as usize] = get!(from),
                Opcode::Add(it) => operate!(it, add),
                Opcode::Subtract(it) => operate!(it, subtract),
                Opcode::Multiply(it) => operate!(it, multiply),
                Opcode::Divide(it) => operate!(it, divide),
                Opcode::Div(it) => operate!(it, div),
                Opcode::Mod(it) => operate!(it, modulo),
                Opcode::Apply(it, fast_path) => operate!(it, fast_path),
                Opcode::Join(it) => operate!(it, |text, last| heap.push_ascii(text, last)),
                Opcode::Index(it) => index!(it),
                Opcode::Store { list, index, item } => {
                    let List(list) = get!(list) else { break };
                    let position = or_stop!(position(get!(index), first_index));
                    or_stop!(put(get!(item), or_stop!(heap.items_mut(list).get_mut(position))));
                }
                Opcode::Length { to, of } => get!(to) = or_stop!(heap.length(get!(of))).into(),
                Opcode::Append { list, item } => match (get!(list), get!(item)) {
                    (List(list), item)
                        if item != Unset && heap.push_within_capacity(list, item) => {}
                    _ => break,
                },
                Opcode::Positive(amount) if matches!(get!(amount), Int(1..)) => {}
                Opcode::Positive(amount) => {
                    or_stop!(get!(amount).number().filter(|&amount| amount > 0.0));
                }
                Opcode::Jump(jump) => go!(jump.to, jump.steps),
                Opcode::If { condition, when, jump } => {
                    if or_stop!(get!(condition).truth()) == when {
                        go!(jump.to, jump.steps)
                    }
                }
                Opcode::IfLess(test, jump) => branch!(test, less, jump),
                Opcode::IfEqual(test, jump) => branch!(test, equal, jump),
                Opcode::IfIn(test, jump) => {
                    branch!(test, |part, text| heap.has_ascii(text, part), jump)
                }
                Opcode::NextItem { to, from } => {
                    let Int(position) = get!(from + 1) else { break };
                    get!(to) = or_stop!(item(heap, get!(from), position as usize));
                    get!(from + 1) = Int(position + 1);
                }
                Opcode::Call { function, base, to, entered } => {
                    let (function, base) =
                        (&program.functions[function as usize], self.base + base as usize);
                    let frame = or_stop!(self.stack.get_mut(base..base + function.room()));
                    if self.callers.len() >= heap.limits.calls {
                        break;
                    }
                    self.callers.push(Caller { call: next, base: self.base, to, entered });
                    self.base = base;
                    // A loop beats `memcpy` on the few registers that most functions have.
                    for (offset, &value) in function.initial_registers.iter().enumerate() {
                        frame[function.parameters + offset] = value;
                    }
                    registers = frame.first_chunk_mut()?;
                    go!(function.entry.instruction, entered - function.entry.entered)
                }
                Opcode::Return { value, entered } => {
                    let caller = *or_stop!(self.callers.last());
                    let result =
                        value.map_or(Unset, |value| self.stack[self.base + value as usize]);
                    if matches!(result, Unset) && (value.is_some() || caller.to != DROPPED) {
                        break;
                    }
                    self.callers.pop();
                    self.base = caller.base;
                    if caller.to != DROPPED {
                        put(result, &mut self.stack[caller.base + caller.to as usize]);
                    }
                    registers = self.stack[caller.base..].first_chunk_mut()?;
                    go!(caller.call + 1, entered - caller.entered)
                }
                Opcode::AddIfLess(it, test, jump) => {
                    both!(operate!(it, add), branch!(test, less, jump))
                }
                Opcode::SubtractIfLess(it, test, jump) => {
                    both!(operate!(it, subtract), branch!(test, less, jump))
                }
                Opcode::ModIfEqual(it, test, jump) => {
                    both!(operate!(it, modulo), branch!(test, equal, jump))
                }
                Opcode::IndexIfLess(it, test, jump) => both!(index!(it), branch!(test, less, jump)),
                Opcode::IndexIfEqual(it, test, jump) => {
                    both!(index!(it), branch!(test, equal, jump))
                }
                Opcode::AddIndex(it, then) => both!(operate!(it, add), index!(then)),
                Opcode::IndexIndex(it, then) => both!(index!(it), index!(then)),
                Opcode::MultiplyAdd(it, then) => both!(operate!(it, multiply), operate!(then, add)),
            }
            next += 1;
        }
        (self.next, self.steps_carried) = (next, pause_after - fuel);
        last_jump
    }
}

/// Copies a value, unless it is unset. An int's tag and payload are copied separately, because one
/// wide load straight after two narrow stores stalls the processor.
#[inline(always)]
fn put(value: Value, place: &mut Value) -> Option<()> {
    if let Int(int) = value {
        *place = Int(int);
        return Some(());
    }
    cold_path();
    (value != Unset).then(|| *place = value)
}

#[inline(always)]
fn position(index: Value, first_index: i64) -> Option<usize> {
    let Int(index) = index else { return None };
    usize::try_from(index.wrapping_sub(first_index) as u64).ok()
}

#[inline(always)]
fn item(heap: &Heap, of: Value, position: usize) -> Option<Value> {
    if let List(list) = of {
        return heap.items(list).get(position).copied();
    }
    cold_path();
    if let Text(text) = of { heap.ascii_at(text, position).map(Text) } else { None }
}
