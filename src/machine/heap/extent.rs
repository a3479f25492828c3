//! The size of a value with its shared lists expanded, and deep copies.
//!
//! Sixty passes of `a = [a, a]` make sixty small lists that expand to 2^60 items. Measuring is
//! memoised, so it finds that out at once, before printing or copying begins.

use std::collections::HashMap;

use super::lists::Items;
use super::show::price_of_digits;
use super::{Heap, RecordType};
use crate::base::Code;
use crate::lang::{Fault, Result};
use crate::machine::meter::Work;
use crate::machine::value::{List, Record, Value};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Extent {
    items: usize,
    /// Bytes that a copy would be charged.
    pub copied: usize,
    /// Bytes that printing it takes, at least.
    pub printed: usize,
    /// The work of printing it.
    pub ticks: u64,
    depth: usize,
}

impl Heap {
    pub(super) fn measure(&self, list: List) -> Result<Extent> {
        self.measure_within(list, 1, &mut HashMap::new())
    }

    fn measure_within(
        &self,
        list: List,
        depth: usize,
        known: &mut HashMap<List, Extent>,
    ) -> Result<Extent> {
        if let Some(&extent) = known.get(&list) {
            return self.check_depth(depth + extent.depth - 1).map(|()| extent);
        }
        self.check_depth(depth)?;
        let items = self.items(list).len();
        let (copied, ticks) = (Items::size_of(items), Work::Piece.times(items + 1));
        let mut all = Extent { items, copied, printed: 2 * items, ticks, depth: 1 };
        for &item in self.items(list) {
            let inner = match item {
                Value::List(inner) => self.measure_within(inner, depth + 1, known)?,
                Value::Record(record) => {
                    let fields = self.measure_within(record.fields(), depth + 1, known)?;
                    let names = self.price_of_names(record);
                    Extent { ticks: fields.ticks.saturating_add(names), ..fields }
                }
                Value::Text(text) => {
                    // Quoting it takes several temporary buffers.
                    let ticks = Work::Allocation.times(3) + Work::Character.times(text.len());
                    Extent { printed: text.len() + 2, ticks, ..Extent::default() }
                }
                _ => Extent { printed: 1, ticks: price_of_digits(item), ..Extent::default() },
            };
            all.items = all.items.saturating_add(inner.items);
            all.copied = all.copied.saturating_add(inner.copied);
            all.printed = all.printed.saturating_add(inner.printed);
            all.ticks = all.ticks.saturating_add(inner.ticks);
            all.depth = all.depth.max(inner.depth + 1);
        }
        // A short, flat list is quicker to measure again than to remember.
        if depth > 1 && all.items > 8 {
            known.insert(list, all);
        }
        Ok(all)
    }

    /// The work of printing the names of a record and of its fields.
    pub(super) fn price_of_names(&self, record: Record) -> u64 {
        let RecordType { name, fields } = self.record_type(record);
        Work::Item.times(name.len() + fields.iter().map(|field| field.len()).sum::<usize>())
    }

    pub(super) fn check_depth(&self, depth: usize) -> Result<()> {
        if depth <= self.limits.list_depth {
            return Ok(());
        }
        let limit = self.limits.list_depth;
        let message = format!("this has lists within lists deeper than the limit of {limit}");
        Err(Fault::new(Code::ListDepthLimit, message).hint("was a list put inside itself?"))
    }

    /// A list of so many copies, which share nothing with the value or with each other.
    pub fn fill(&mut self, length: usize, value: Value) -> Result<Value> {
        let Some(list) = value.contents() else {
            return self.new_list(length, |_| Ok(vec![value; length]));
        };
        let extent = self.measure(list)?;
        self.afford(extent.copied.saturating_mul(length))?;
        if length == 0 {
            // No copy pays for the measuring, which visits at most all that is held.
            self.work(Work::Character, extent.items.min(self.held / size_of::<Value>()))?;
        }
        self.list_of(length, |heap, _| heap.copy_measured(value))
    }

    /// A copy that shares nothing.
    pub fn deep_copy(&mut self, value: Value) -> Result<Value> {
        if let Some(list) = value.contents() {
            self.afford(self.measure(list)?.copied)?;
        }
        self.copy_measured(value)
    }

    fn copy_measured(&mut self, value: Value) -> Result<Value> {
        let Some(list) = value.contents() else { return Ok(value) };
        let copy = self
            .list_of(self.items(list).len(), |heap, at| heap.copy_measured(heap.items(list)[at]))?;
        Ok(match (value, copy) {
            (Value::Record(record), Value::List(fields)) => {
                Value::Record(Record::new(record.kind(), fields))
            }
            _ => copy,
        })
    }
}
