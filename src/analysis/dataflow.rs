//! What the dataflow analyses share: a few bits of facts about each variable, at every block.
//!
//! A plain table at each block would cost blocks × variables. Instead a table is a hash-consed
//! binary tree over the variables' numbers, and unions are memoised, so an update costs only what
//! is new. We chose this over SSA form, which is quadratic for an `elif` ladder that sets a
//! different variable in each arm.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

/// Facts settle in a few sweeps for each loop that is nested. But along a chain of assignments or
/// of backward jumps they move one link a sweep, which is quadratic. So after this many visits to a
/// block, an analysis settles for a less exact answer.
pub(super) const MAX_VISITS: usize = 32;

/// Eight bits for each variable. Two handles from one [`FactStore`] are equal if their facts are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Facts(u32);

/// A handle below this is a leaf: every variable under it has the handle's own bits.
const FIRST_NODE: u32 = 256;

#[derive(Debug)]
pub(crate) struct FactStore {
    height: u32,
    forks: Vec<[Facts; 2]>,
    handles: HashMap<[Facts; 2], Facts>,
    unions: HashMap<[Facts; 2], Facts>,
}

impl Facts {
    pub const EMPTY: Self = Self(0);

    pub fn all(bits: u8) -> Self {
        Self(bits.into())
    }
}

impl FactStore {
    pub fn new(variables: usize) -> Self {
        let height = variables.next_power_of_two().ilog2();
        Self { height, forks: Vec::new(), handles: HashMap::new(), unions: HashMap::new() }
    }

    pub fn get(&self, facts: Facts, variable: usize) -> u8 {
        let descend = |facts, level: u32| self.halves(facts)[variable >> level & 1];
        (0..self.height).rev().fold(facts, descend).0 as u8
    }

    pub fn with(&mut self, facts: Facts, variable: usize, bits: u8) -> Facts {
        if self.get(facts, variable) == bits {
            return facts;
        }
        self.replace(facts, self.height, variable, bits)
    }

    pub fn union(&mut self, first: Facts, second: Facts) -> Facts {
        if first == second || second == Facts::EMPTY {
            return first;
        }
        if first.0.max(second.0) < FIRST_NODE || first == Facts::EMPTY {
            return Facts(first.0 | second.0);
        }
        if let Some(&known) = self.unions.get(&[first, second]) {
            return known;
        }
        let (ours, theirs) = (self.halves(first), self.halves(second));
        let halves = [0, 1].map(|side| self.union(ours[side], theirs[side]));
        let union = self.fork(halves);
        self.unions.insert([first, second], union);
        union
    }

    /// Joins facts into those of a block that may not have been reached. True if they changed.
    pub fn merge(&mut self, known: &mut Option<Facts>, arriving: Facts) -> bool {
        let merged = Some(known.map_or(arriving, |known| self.union(known, arriving)));
        std::mem::replace(known, merged) != merged
    }

    fn replace(&mut self, facts: Facts, height: u32, variable: usize, bits: u8) -> Facts {
        let Some(level) = height.checked_sub(1) else { return Facts::all(bits) };
        let (mut halves, side) = (self.halves(facts), variable >> level & 1);
        halves[side] = self.replace(halves[side], level, variable, bits);
        self.fork(halves)
    }

    fn halves(&self, facts: Facts) -> [Facts; 2] {
        facts.0.checked_sub(FIRST_NODE).map_or([facts; 2], |fork| self.forks[fork as usize])
    }

    fn fork(&mut self, halves: [Facts; 2]) -> Facts {
        if halves[0] == halves[1] && halves[0].0 < FIRST_NODE {
            return halves[0];
        }
        *self.handles.entry(halves).or_insert_with(|| {
            self.forks.push(halves);
            Facts(FIRST_NODE + self.forks.len() as u32 - 1)
        })
    }
}

/// The places that must be visited again. They are taken in rising sweeps, so that a loop's test is
/// visited once for all the changes in its body.
#[derive(Debug, Default)]
pub(super) struct Worklist<T> {
    waiting: BTreeSet<T>,
    last: T,
}

impl<T: Ord + Copy> Worklist<T> {
    pub fn add(&mut self, place: T) {
        self.waiting.insert(place);
    }

    pub fn take(&mut self) -> Option<T> {
        self.last = *self.waiting.range(self.last..).next().or(self.waiting.first())?;
        self.waiting.take(&self.last)
    }
}

/// A [`Worklist`] that keeps the cost linear, by widening: it gives each place at most
/// [`MAX_VISITS`] times.
#[derive(Debug, Default)]
pub(crate) struct BoundedWorklist<T> {
    worklist: Worklist<T>,
    visits: HashMap<T, usize>,
}

impl<T: Ord + Hash + Copy> BoundedWorklist<T> {
    pub fn add(&mut self, place: T) {
        if self.visits.get(&place) != Some(&MAX_VISITS) {
            self.worklist.add(place);
        }
    }

    /// A place, and whether this is its last visit. That must pass on facts which are safe whatever
    /// arrives later.
    pub fn take(&mut self) -> Option<(T, bool)> {
        let place = self.worklist.take()?;
        let visits = self.visits.entry(place).or_default();
        *visits += 1;
        Some((place, *visits == MAX_VISITS))
    }
}
