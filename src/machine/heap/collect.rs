//! Garbage collection: mark, then sweep, between two operations.

use super::{Heap, Slots};
use crate::machine::meter::Work;
use crate::machine::value::Value;

/// Short runs never collect, and long ones keep their garbage within the processor's cache.
pub(super) const FIRST_COLLECTION: usize = 256 << 10;

impl Heap {
    pub fn wants_collection(&self) -> bool {
        self.held > self.collect_at
    }

    /// Frees all that `roots` do not reach. `elsewhere` is the memory charged outside the heap. A
    /// root may be stale, which at worst keeps some garbage.
    pub fn collect(&mut self, roots: &[Value], elsewhere: usize) {
        if self.is_borrowed {
            return;
        }
        let (lengths_seen, lists_seen) = self.mark(roots);
        let before = std::mem::replace(&mut self.held, elsewhere);
        self.held += self.lists.sweep(|slot, items| lists_seen[slot].then(|| items.size()));
        self.held += self.buffers.sweep(|slot, buffer| {
            (lengths_seen[slot] > 0).then(|| {
                buffer.cut(lengths_seen[slot] as usize);
                buffer.size()
            })
        });
        // Free slots are swept too, so they raise the threshold for the next collection.
        let free_slots = self.lists.free.len() + self.buffers.free.len();
        // If there was little garbage, the heap is growing, so the next collection comes later.
        let growth = if self.held > before - before / 16 { 4 } else { 2 };
        self.collect_at =
            FIRST_COLLECTION.max(growth * self.held + free_slots * size_of::<Value>());
    }

    /// Counts a collection that the memory limit forced, since every step may then need one. The
    /// others grow rarer as the heap grows, so the price of an allocation covers them.
    pub fn count_collection(&mut self) {
        self.ticks += Work::Character.times(self.held / size_of::<Value>());
    }

    /// The longest live prefix of each buffer, and whether each list is live.
    fn mark(&self, roots: &[Value]) -> (Vec<u32>, Vec<bool>) {
        let mut lengths_seen = vec![0; self.buffers.all.len()];
        let mut lists_seen = vec![false; self.lists.all.len()];
        let mut waiting = vec![roots];
        while let Some(values) = waiting.pop() {
            for &value in values {
                if let Value::Text(text) = value
                    && let Some(seen) =
                        self.slot_of(text).and_then(|slot| lengths_seen.get_mut(slot))
                {
                    *seen = (text.len() as u32).max(*seen);
                } else if let Some(list) = value.contents()
                    && lists_seen.get(list.slot()) == Some(&false)
                {
                    lists_seen[list.slot()] = true;
                    waiting.push(self.items(list));
                }
            }
        }
        (lengths_seen, lists_seen)
    }
}

impl<T: Default> Slots<T> {
    /// Frees each object that `keep` gives no size for, and adds up the sizes of the rest.
    fn sweep(&mut self, mut keep: impl FnMut(usize, &mut T) -> Option<usize>) -> usize {
        let mut held = 0;
        self.free.clear();
        for slot in (0..self.all.len()).rev() {
            match keep(slot, &mut self.all[slot]) {
                Some(size) => held += size,
                None if slot + 1 == self.all.len() => self.all.truncate(slot),
                None => {
                    self.all[slot] = T::default();
                    self.free.push(slot as u32);
                }
            }
        }
        held
    }
}
