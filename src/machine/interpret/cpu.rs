//! The state of the dispatch loop, and the parts that its handlers are made of.

use std::cell::Cell;

use super::fast_path::cold_path;
use super::numbers::miss;
use crate::machine::bytecode::{DROPPED, Program};
use crate::machine::heap::Heap;
use crate::machine::opcodes::{Jump, Link, Opcode, ShortRegister, WINDOW};
use crate::machine::value::Value::{self, Int, List, Text, Unset};
use crate::machine::{Caller, State};

/// Why the opcode that follows is not the next to run.
#[derive(Clone, Copy)]
pub enum Exit {
    Jump {
        to: u32,
    },
    /// The operands are not of the types that the kind expects, but may suit its general fast path.
    Missed,
    /// The instruction needs the slow path.
    Declined,
}

/// Why the dispatch loop must end.
pub enum Stop {
    Declined,
    OutOfFuel { jump: u32 },
}

pub type Outcome<T = ()> = Result<T, Exit>;

/// What is in an opcode's registers. The compiler drops the loads of those that a handler ignores.
pub struct Operands {
    pub left: Value,
    pub right: Value,
    pub third: Value,
}

type Window = [Cell<Value>; WINDOW];

pub struct Cpu<'a> {
    pub code: &'a [Opcode],
    /// The address to go on from. It is set only when the handlers stop.
    pub next: u32,
    pub stop: Option<Stop>,
    /// The steps that may still be taken. Only jumps are charged.
    pub fuel: i64,
    /// The count of steps at which the fuel runs out.
    pause_after: i64,
    /// The steps that the slow path has charged. They do not change while the handlers run.
    charged: i64,
    /// Cells let the stack and the window into it be held at once.
    stack: &'a [Cell<Value>],
    registers: &'a Window,
    pub base: usize,
    callers: &'a mut Vec<Caller>,
    globals: &'a mut [Value],
    pub heap: &'a mut Heap,
    first_index: i64,
    most_calls: usize,
}

#[inline(always)]
pub fn or_decline<T>(option: Option<T>) -> Outcome<T> {
    match option {
        Some(value) => Ok(value),
        None => {
            cold_path();
            Err(Exit::Declined)
        }
    }
}

/// Operands and results.
impl<'a> Cpu<'a> {
    #[inline(always)]
    pub fn new(state: &'a mut State, program: &'a Program, pause_after: i64) -> Option<Self> {
        let stack = Cell::from_mut(state.stack.as_mut_slice()).as_slice_of_cells();
        Some(Self {
            code: &program.opcodes,
            next: state.next as u32,
            stop: None,
            fuel: pause_after - state.steps_carried,
            pause_after,
            charged: state.meter.charged as i64,
            stack,
            registers: stack[state.base..].first_chunk()?,
            base: state.base,
            callers: &mut state.callers,
            globals: &mut state.globals,
            most_calls: state.heap.limits.calls,
            heap: &mut state.heap,
            first_index: program.chart.header.first_index,
        })
    }

    #[inline(always)]
    pub fn steps_carried(&self) -> i64 {
        self.pause_after - self.fuel
    }

    /// The steps so far, without those that the slow path has charged.
    #[inline(always)]
    pub fn uncharged_steps(&self, op: &Opcode) -> i64 {
        self.steps_carried() + i64::from(op.entered) - self.charged
    }

    #[inline(always)]
    fn register(&self, register: ShortRegister) -> &Cell<Value> {
        &self.registers[usize::from(register)]
    }

    #[inline]
    pub fn operands(&self, op: &Opcode) -> Operands {
        let get = |register| self.register(register).get();
        Operands { left: get(op.left), right: get(op.right), third: get(op.third) }
    }

    #[inline(always)]
    pub fn put(&self, op: &Opcode, result: Option<Value>) {
        if let Some(result) = result {
            self.register(op.to).set(result);
        }
    }

    /// Goes from the first of these opcodes to the second, and gives the operands of that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_on(&self, ops: &[Opcode], result: Option<Value>, link: Link) -> Operands {
        self.put(&ops[0], result.filter(|_| link.keeps()));
        let (operands, result) = (self.operands(&ops[1]), result.unwrap_or(Unset));
        match link {
            Link::Then => operands,
            Link::Left | Link::KeptLeft => Operands { left: result, ..operands },
            Link::Right | Link::KeptRight => Operands { right: result, ..operands },
            Link::Third => Operands { third: result, ..operands },
        }
    }

    /// If an opcode could not run, its operand must be in its register after all.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep_for_retry(&self, before: &Opcode, result: Option<Value>, link: Link, exit: Exit) {
        if !link.keeps() && matches!(exit, Exit::Missed | Exit::Declined) {
            self.put(before, result);
        }
    }

    #[inline(always)]
    pub fn global(&mut self, op: &Opcode) -> &mut Value {
        &mut self.globals[op.number as usize]
    }

    #[inline(always)]
    pub fn store_global(&mut self, op: &Opcode, value: Value) -> Outcome {
        *self.global(op) = value;
        Ok(())
    }
}

/// Texts, lists and records.
impl Cpu<'_> {
    #[inline(always)]
    fn position(&self, index: Value) -> Outcome<usize> {
        let Int(index) = index else { return or_decline(None) };
        or_decline(usize::try_from(index.wrapping_sub(self.first_index) as u64).ok())
    }

    #[inline(always)]
    fn item(&self, sequence: Value, position: usize) -> Outcome<Value> {
        match sequence {
            List(list) => or_decline(self.heap.items(list).get(position)).copied(),
            _ => or_decline(None),
        }
    }

    #[inline(always)]
    pub fn index(&self, sequence: Value, index: Value) -> Outcome<Value> {
        self.item(sequence, self.position(index)?)
    }

    #[inline(always)]
    pub fn character(&self, text: Value, index: Value) -> Outcome<Value> {
        let Text(text) = text else { return or_decline(None) };
        or_decline(self.heap.ascii_at(text, self.position(index)?)).map(Text)
    }

    #[inline(always)]
    pub fn index_any(&self, sequence: Value, index: Value) -> Outcome<Value> {
        if let Text(_) = sequence {
            self.character(sequence, index)
        } else {
            self.index(sequence, index)
        }
    }

    #[inline(always)]
    pub fn store(&mut self, list: Value, index: Value, item: Value) -> Outcome {
        let List(list) = list else { return or_decline(None) };
        let (position, item) = (self.position(index)?, or_decline(item.if_set())?);
        *or_decline(self.heap.items_mut(list).get_mut(position))? = item;
        Ok(())
    }

    #[inline(always)]
    pub fn append(&mut self, list: Value, item: Value) -> Outcome {
        let (List(list), Some(item)) = (list, item.if_set()) else { return or_decline(None) };
        or_decline(self.heap.push_within_capacity(list, item).then_some(()))
    }

    #[inline(always)]
    pub fn pop(&mut self, list: Value, index: Value) -> Outcome<Value> {
        let List(list) = list else { return or_decline(None) };
        or_decline(self.heap.remove_if_last(list, self.position(index)?))
    }

    /// The compiler has looked the name up in one type of record. Any other type is searched.
    #[inline(always)]
    pub fn field(&mut self, op: &Opcode, record: Value) -> Outcome<&mut Value> {
        let Value::Record(record) = record else { return or_decline(None) };
        let mut position = op.int() as usize;
        if record.kind() != op.number as usize {
            cold_path();
            position = or_decline(self.heap.early_field(record, op.constant))?;
        }
        or_decline(self.heap.items_mut(record.fields()).get_mut(position))
    }

    #[inline(always)]
    pub fn store_field(&mut self, op: &Opcode, record: Value, value: Value) -> Outcome {
        *self.field(op, record)? = or_decline(value.if_set())?;
        Ok(())
    }

    /// The position among the items is in the register `right`.
    #[inline(always)]
    pub fn next_item(&mut self, op: &Opcode, items: Value, position: Value) -> Outcome<Value> {
        let Int(position) = position else { return or_decline(None) };
        if or_decline(self.heap.length(items))? == position as usize {
            self.register(op.left).set(Unset);
            self.jump(op.jump)?;
        }
        let item = match items {
            Text(text) => or_decline(self.heap.ascii_at(text, position as usize)).map(Text)?,
            _ => self.item(items, position as usize)?,
        };
        self.register(op.right).set(Int(position + 1));
        Ok(item)
    }
}

/// Tests, jumps and calls.
impl<'a> Cpu<'a> {
    #[inline(always)]
    pub fn is_before(&self, left: Value, right: Value) -> Outcome<bool> {
        if let (Text(left), Text(right)) = (left, right)
            && let (Some(left), Some(right)) = (left.code(), right.code())
        {
            return Ok(left < right);
        }
        or_decline(self.heap.short_texts(left, right)).map(|[left, right]| left < right)
    }

    #[inline(always)]
    pub fn is_same_text(&self, left: Value, right: Value) -> Outcome<bool> {
        let (Text(first), Text(second)) = (left, right) else { return miss() };
        let by_bytes = || self.heap.short_texts(left, right).map(|[left, right]| left == right);
        or_decline(first.equals_by_handle(second).or_else(by_bytes))
    }

    /// The constant is a bool or one ASCII character, so all values that equal it are identical.
    #[inline(always)]
    pub fn is_identical(&self, value: Value, constant: Value) -> Outcome<bool> {
        if matches!(value, Unset | Int(_) | Value::Real(_)) {
            miss()
        } else {
            Ok(value == constant)
        }
    }

    #[inline(always)]
    pub fn positive(&self, amount: Value) -> Outcome {
        if let Int(1..) = amount {
            return Ok(());
        }
        cold_path();
        or_decline(amount.number().filter(|&amount| amount > 0.0)).map(drop)
    }

    #[inline(always)]
    pub fn branch(&mut self, op: &Opcode, test: bool) -> Outcome {
        if test == op.when { self.jump(op.jump) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn jump(&mut self, Jump { to, steps }: Jump) -> Outcome {
        self.fuel -= i64::from(steps);
        Err(Exit::Jump { to })
    }

    #[inline(always)]
    fn window(&self, base: usize) -> Outcome<&'a Window> {
        or_decline(self.stack.get(base..base + WINDOW).and_then(<[_]>::first_chunk))
    }

    /// The callee's registers start at `left`, and so many after its `right` parameters are cleared.
    #[inline(always)]
    pub fn call(&mut self, op: &Opcode, locals: usize) -> Outcome {
        let base = self.base + usize::from(op.left);
        let registers = self.window(base)?;
        let locals = or_decline(registers[usize::from(op.right)..].get(..locals))?;
        // Growing the list of callers is left to the slow path, so that this calls no function.
        let depth = self.callers.len();
        or_decline((depth < self.most_calls && depth != self.callers.capacity()).then_some(()))?;
        let (call, to, entered) = (op.address as usize, op.number, op.entered);
        self.callers.push(Caller { call, base: self.base, to, entered });
        (self.base, self.registers) = (base, registers);
        locals.iter().for_each(|local| local.set(Unset));
        self.jump(op.jump)
    }

    #[inline(always)]
    pub fn leave(&mut self, op: &Opcode, result: Option<Value>) -> Outcome {
        let Caller { call, base, to, entered } = *or_decline(self.callers.last())?;
        let registers = self.window(base)?;
        let wanted = registers.get(to as usize).zip(result);
        or_decline((wanted.is_some() || to == DROPPED).then_some(()))?;
        self.callers.pop();
        (self.base, self.registers) = (base, registers);
        if let Some((register, result)) = wanted {
            register.set(result);
        }
        self.jump(Jump { to: call as u32 + 1, steps: op.entered - entered })
    }
}
