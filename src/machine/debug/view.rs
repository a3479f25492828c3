//! Looking into a paused machine: its calls, their variables and their values.

use std::collections::HashSet;
use std::fmt;

use crate::chart::BlockId;
use crate::lang::Types;
use crate::machine::Machine;
use crate::machine::heap::Heap;
use crate::machine::value::{List, Value};

/// A value, for as long as its machine stays paused.
#[derive(Clone, Copy)]
pub struct View<'a> {
    heap: &'a Heap,
    value: Value,
}

/// A list's identity. It may be reused once that list is garbage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ListId(List);

/// A call in progress, or the main chart.
#[derive(Debug, Clone, Copy)]
pub struct Frame<'a> {
    /// The position of its flow in the chart.
    pub flow: usize,
    /// The block that it will go on with.
    pub block: BlockId,
    machine: &'a Machine,
    base: usize,
}

impl Machine {
    /// How many calls are in progress.
    pub fn depth(&self) -> usize {
        self.state.callers.len()
    }

    /// Bytes that a clone of it holds, roughly.
    pub(crate) fn memory_use(&self) -> usize {
        let (stack, callers) = (self.state.stack.as_slice(), self.state.callers.as_slice());
        self.state.heap.held().max(self.state.size_of_world())
            + size_of_val(stack)
            + size_of_val(callers)
    }

    /// The current value of each global. The current call has the latest of those that it names.
    pub(super) fn globals(&self) -> Vec<Value> {
        let mut all = self.state.globals.clone();
        for &(register, global) in &self.program.functions[self.block().0].globals {
            all[global] = self.state.stack[self.state.base + register as usize];
        }
        all
    }

    /// The main chart at depth 0, and the current call at [`Self::depth`] or beyond.
    pub fn frame(&self, depth: usize) -> Frame<'_> {
        let caller = self.state.callers.get(depth);
        let (at, base) =
            caller.map_or((self.state.next, self.state.base), |caller| (caller.call, caller.base));
        let instruction = &self.program.instructions[at];
        Frame { flow: instruction.flow, block: instruction.block, machine: self, base }
    }
}

impl<'a> Frame<'a> {
    /// Those that have a value: the parameters, then the rest in the order that they are written.
    pub fn variables(self) -> impl Iterator<Item = (&'a str, View<'a>)> {
        let views =
            self.values().into_iter().map(|value| View::new(&self.machine.state.heap, value));
        let all = self.names().iter().map(String::as_str).zip(views);
        all.filter(|(_, view)| view.value != Value::Unset)
    }

    /// Those of the parameters that have a value.
    pub(crate) fn parameters(self) -> impl Iterator<Item = (&'a str, View<'a>)> {
        let parameters = &self.names()[..self.machine.program.functions[self.flow].parameters];
        let given = self.machine.state.stack[self.base..][..parameters.len()].iter();
        self.variables().take(given.filter(|&&value| value != Value::Unset).count())
    }

    pub fn variable(self, name: &str) -> Option<View<'a>> {
        self.variables().find(|&(own, _)| own == name).map(|(_, view)| view)
    }

    fn names(self) -> &'a [String] {
        &self.machine.program.functions[self.flow].variables
    }

    pub(in crate::machine) fn values(self) -> Vec<Value> {
        let mut values = self.machine.state.stack[self.base..][..self.names().len()].to_vec();
        // A waiting call's own copy of a global may be out of date.
        let globals = self.machine.globals();
        for &(register, global) in &self.machine.program.functions[self.flow].globals {
            values[register as usize] = globals[global];
        }
        values
    }
}

impl<'a> View<'a> {
    pub(in crate::machine) fn new(heap: &'a Heap, value: Value) -> Self {
        Self { heap, value }
    }

    pub fn types(self) -> Types {
        self.value.types()
    }

    /// As it would be written in code, cut short after so many characters.
    pub fn literal(self, most: usize) -> String {
        self.heap.literal(self.value, most)
    }

    /// As it prints, cut short after so many characters.
    pub fn plain(self, most: usize) -> String {
        self.heap.plain(self.value, most)
    }

    pub(crate) fn int(self) -> Option<i64> {
        if let Value::Int(int) = self.value { Some(int) } else { None }
    }

    pub(crate) fn real(self) -> Option<f64> {
        if let Value::Real(real) = self.value { Some(real.get()) } else { None }
    }

    pub(crate) fn truth(self) -> Option<bool> {
        self.value.truth()
    }

    /// The identity of a list, or of a record.
    pub(crate) fn list_id(self) -> Option<ListId> {
        self.value.contents().map(ListId)
    }

    /// The name of a record's type, and each of its fields.
    pub(crate) fn record(self) -> Option<(&'a str, Vec<(&'a str, Self)>)> {
        let Value::Record(record) = self.value else { return None };
        let kind = self.heap.record_type(record);
        let fields = kind.fields.iter().zip(self.heap.items(record.fields()));
        let fields =
            fields.map(|(&name, &value)| (self.heap.str(name), Self::new(self.heap, value)));
        Some((&kind.name, fields.collect()))
    }

    /// The items of a list. Any other value has none.
    pub fn items(self) -> impl ExactSizeIterator<Item = Self> + Clone {
        self.item_values().iter().map(move |&item| Self::new(self.heap, item))
    }

    /// The item of a list at a position that is counted from 0.
    pub(crate) fn item(self, position: usize) -> Option<Self> {
        self.item_values().get(position).map(|&item| Self::new(self.heap, item))
    }

    fn item_values(self) -> &'a [Value] {
        if let Value::List(list) = self.value { self.heap.items(list) } else { &[] }
    }

    /// Whether it is this list or contains it. Only the first items of a large value are searched.
    pub(crate) fn holds(self, list: ListId) -> bool {
        // This runs after every step, so it must stay cheap.
        const MAX_SEARCHED: usize = 2_000;
        let (mut waiting, mut seen, mut searched) =
            (Vec::from_iter(self.list_id()), HashSet::new(), 0);
        while let Some(next) = waiting.pop() {
            if next == list {
                return true;
            }
            if searched < MAX_SEARCHED && seen.insert(next) {
                let items = Self::new(self.heap, Value::List(next.0)).items();
                let items = items.take(MAX_SEARCHED - searched);
                searched += items.len();
                waiting.extend(items.filter_map(Self::list_id));
            }
        }
        false
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.literal(80))
    }
}
