//! The texts and lists of one machine, and the meter of what they cost.
//!
//! The heap owns everything and values are handles into it. So a machine can be cloned with its
//! sharing intact, can move between threads, knows its own size, and frees cycles and deep lists
//! without recursion. `Rc<RefCell<…>>` gives none of these.
//!
//! Nothing is freed during an operation. One that runs out of memory fails before it has changed
//! anything, and the machine collects garbage and tries it once more.

mod collect;
mod compare;
mod extent;
mod lists;
mod show;
mod texts;

use std::sync::Arc;

pub(crate) use texts::Constants;

use self::lists::Items;
use self::texts::Buffer;
use crate::base::{Code, Limits, words};
use crate::lang::{Fault, Result};

/// What each list and each text is charged besides its contents. That is about twice what the heap
/// and the allocator keep for one, so that millions of tiny ones reach the limit in good time.
const OVERHEAD: usize = 160;
/// How many items of work on a value count as one step.
const ITEMS_PER_STEP: u64 = 100;
/// Text is copied and searched this many bytes at a time, in about the time of one list item.
const BYTES_PER_ITEM: usize = 8;

#[derive(Debug, Clone)]
pub(crate) struct Heap {
    pub limits: Limits,
    pub constants: Arc<Constants>,
    /// A probe is using it and does not know all of its roots, so nothing may be freed.
    pub is_borrowed: bool,
    buffers: Slots<Buffer>,
    lists: Slots<Items>,
    /// Bytes charged, garbage included.
    held: usize,
    collect_at: usize,
    /// Items worked on by the current operation, and how many the step limit leaves for it.
    work: u64,
    work_allowed: u64,
    scratch: String,
}

/// A slab: objects with stable indexes, and a free list.
#[derive(Debug, Clone, Default)]
struct Slots<T> {
    all: Vec<T>,
    free: Vec<u32>,
}

impl Heap {
    pub fn new(constants: Arc<Constants>, limits: Limits) -> Self {
        Self {
            limits,
            constants,
            is_borrowed: false,
            buffers: Slots::default(),
            lists: Slots::default(),
            held: 0,
            collect_at: collect::FIRST_COLLECTION,
            work: 0,
            work_allowed: u64::MAX,
            scratch: String::new(),
        }
    }

    pub fn held(&self) -> usize {
        self.held
    }

    fn room(&self) -> usize {
        // A text's handle has 32 bits for its length.
        self.limits.memory.saturating_sub(self.held).min(u32::MAX as usize)
    }

    /// Asks whether so many more bytes would fit, before they are allocated.
    #[inline]
    pub fn afford(&self, bytes: usize) -> Result<()> {
        if bytes <= self.room() { Ok(()) } else { Err(self.out_of_memory()) }
    }

    fn out_of_memory(&self) -> Fault {
        let limit = words::bytes(self.limits.memory);
        let message = format!("this needs more memory than the limit of {limit}");
        let hint = "look for a list or a text that keeps growing, or a size that is far too large";
        Fault::new(Code::MemoryLimit, message).hint(hint)
    }

    pub fn charge(&mut self, bytes: usize) -> Result<()> {
        self.afford(bytes)?;
        self.held += bytes;
        Ok(())
    }

    /// Starts the meter for one operation.
    pub fn begin_work(&mut self, steps_left: u64) {
        self.work = 0;
        self.work_allowed = steps_left.saturating_add(1).saturating_mul(ITEMS_PER_STEP);
    }

    /// Counts work on so many items, so that the step limit bounds time.
    pub fn work(&mut self, items: usize) -> Result<()> {
        self.work = self.work.saturating_add(items as u64);
        if self.work < self.work_allowed { Ok(()) } else { Err(self.out_of_steps()) }
    }

    pub fn work_on_text(&mut self, bytes: usize) -> Result<()> {
        self.work(bytes / BYTES_PER_ITEM)
    }

    /// The steps that the current operation has cost.
    pub fn steps_worked(&self) -> u64 {
        self.work / ITEMS_PER_STEP
    }

    pub fn out_of_steps(&self) -> Fault {
        let limit = words::thousands(self.limits.steps);
        Fault::new(Code::StepLimit, format!("the run has not ended after {limit} steps"))
    }
}

impl<T> Slots<T> {
    fn insert(&mut self, object: T) -> usize {
        let Some(slot) = self.free.pop() else {
            self.all.push(object);
            return self.all.len() - 1;
        };
        self.all[slot as usize] = object;
        slot as usize
    }
}
