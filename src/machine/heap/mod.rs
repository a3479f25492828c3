//! The texts and lists of one machine, and the count of what they cost.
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
mod records;
mod show;
mod texts;

use std::sync::Arc;

pub(crate) use records::RecordType;
pub(crate) use show::price_of_decimal;
pub(crate) use texts::Constants;

use self::lists::Items;
use self::texts::Buffer;
use crate::base::{Code, Limits, words};
use crate::lang::{Fault, Result};
use crate::machine::meter::Work;

/// What each list and each text is charged besides its contents. That is about twice what the heap
/// and the allocator keep for one, so that millions of tiny ones reach the limit in good time.
const OVERHEAD: usize = 160;
/// From this size on, each byte of an allocation costs more as the size doubles, because it misses
/// the processor's caches and then needs fresh pages from the system.
const LARGE: usize = 1 << 20;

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
    /// The ticks of work in the current operation, and how many the step limit leaves for it.
    ticks: u64,
    ticks_allowed: u64,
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
            ticks: 0,
            ticks_allowed: u64::MAX,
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
        if let Some(doublings) = (bytes / LARGE).checked_ilog2() {
            self.spend(Work::Byte.times(bytes / 2) * u64::from(doublings + 1))?;
        }
        self.held += bytes;
        Ok(())
    }

    /// Starts to count the work of one operation.
    pub fn begin_work(&mut self, ticks_allowed: u64) {
        (self.ticks, self.ticks_allowed) = (0, ticks_allowed);
    }

    /// Counts work, and fails once there is more than the step limit leaves room for.
    #[inline]
    pub fn work(&mut self, kind: Work, count: usize) -> Result<()> {
        self.spend(kind.times(count))
    }

    #[inline]
    pub fn spend(&mut self, ticks: u64) -> Result<()> {
        self.ticks = self.ticks.saturating_add(ticks);
        if self.ticks <= self.ticks_allowed { Ok(()) } else { Err(self.out_of_steps()) }
    }

    /// Runs `task` without charging for it. It still cannot do more than the step limit allows.
    pub fn unmetered<T>(&mut self, task: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.ticks;
        let result = task(self);
        self.ticks = before;
        result
    }

    /// The work of the current operation so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    #[cold]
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
