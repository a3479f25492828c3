//! Lists.

use super::{Heap, OVERHEAD};
use crate::lang::Result;
use crate::machine::meter::Work;
use crate::machine::value::{List, Value};

#[derive(Debug, Clone, Default)]
pub(super) struct Items {
    pub values: Vec<Value>,
    /// How many items have been charged for. `Vec`'s own capacity would differ in a clone.
    capacity: usize,
}

impl Items {
    pub fn size_of(items: usize) -> usize {
        items.saturating_mul(size_of::<Value>()).saturating_add(OVERHEAD)
    }

    pub fn size(&self) -> usize {
        Self::size_of(self.capacity)
    }
}

impl Heap {
    #[inline]
    pub fn items(&self, list: List) -> &[Value] {
        &self.lists.all[list.slot()].values
    }

    #[inline]
    pub fn items_mut(&mut self, list: List) -> &mut [Value] {
        &mut self.lists.all[list.slot()].values
    }

    /// Charges for a list of so many items, and only then has `build` make them.
    pub fn new_list(
        &mut self,
        length: usize,
        build: impl FnOnce(&mut Self) -> Result<Vec<Value>>,
    ) -> Result<Value> {
        self.charge(Items::size_of(length))?;
        self.spend(Work::Allocation.times(1) + Work::Item.times(length))?;
        let values = build(self)?;
        let capacity = length.max(values.len());
        Ok(Value::List(List::new(self.lists.insert(Items { values, capacity }))))
    }

    /// A list of `item(0)`, `item(1)` and so on.
    pub fn list_of(
        &mut self,
        length: usize,
        mut item: impl FnMut(&mut Self, usize) -> Result<Value>,
    ) -> Result<Value> {
        self.new_list(length, |heap| {
            heap.work(Work::Visit, length)?;
            let mut values = Vec::with_capacity(length);
            for position in 0..length {
                values.push(item(heap, position)?);
            }
            Ok(values)
        })
    }

    /// A new list of the same items.
    pub fn shallow_copy(&mut self, list: List) -> Result<Value> {
        self.new_list(self.items(list).len(), |heap| Ok(heap.items(list).to_vec()))
    }

    /// Appends if capacity has been charged for already, and says whether it did.
    #[inline]
    pub fn push_within_capacity(&mut self, list: List, item: Value) -> bool {
        let items = &mut self.lists.all[list.slot()];
        let fits = items.values.len() < items.capacity;
        if fits {
            items.values.push(item);
        }
        fits
    }

    pub fn insert(&mut self, list: List, position: usize, item: Value) -> Result<()> {
        let length = self.items(list).len();
        self.work(Work::Item, length - position)?;
        if length == self.lists.all[list.slot()].capacity {
            let more = length.max(4).min(self.room() / size_of::<Value>()).max(1);
            self.charge(more * size_of::<Value>())?;
            let items = &mut self.lists.all[list.slot()];
            items.values.reserve_exact(more);
            items.capacity += more;
        }
        self.lists.all[list.slot()].values.insert(position, item);
        Ok(())
    }

    /// Removes the item at a position if no other has to move.
    #[inline]
    pub fn remove_if_last(&mut self, list: List, position: usize) -> Option<Value> {
        let values = &mut self.lists.all[list.slot()].values;
        if values.len().checked_sub(1)? == position { values.pop() } else { None }
    }

    pub fn remove(&mut self, list: List, position: usize) -> Result<Value> {
        self.work(Work::Item, self.items(list).len() - position)?;
        Ok(self.lists.all[list.slot()].values.remove(position))
    }

    /// The number of items of a list, or characters of a text.
    #[inline]
    pub fn length(&self, sequence: Value) -> Option<usize> {
        match sequence {
            Value::Text(text) => Some(text.len()),
            Value::List(list) => Some(self.items(list).len()),
            _ => None,
        }
    }

    /// The item or the character at a position that is within [`Self::length`].
    pub fn item(&mut self, sequence: Value, position: usize) -> Result<Value> {
        match sequence {
            Value::Text(text) => self.slice_text(text, position..position + 1),
            Value::List(list) => Ok(self.items(list)[position]),
            other => Ok(other),
        }
    }
}
