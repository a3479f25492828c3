//! What the analyses of a flow share: a few bits about each variable, at every block.
//!
//! A plain table at each block would cost blocks × variables. Here a table is a binary tree over
//! the variables' numbers. Equal subtrees are one subtree and each union is remembered, so a
//! change or a union costs only as much as is new about it. Single assignment form lost: an `elif`
//! ladder that sets a different variable on each rung makes that quadratic too.

use std::collections::{BTreeSet, HashMap};

/// Eight bits for each variable. Tables from one [`Tables`] are equal just when their handles are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Table(u32);

/// Handles below this stand for a subtree in which every variable has those bits.
const FIRST_FORK: u32 = 256;

#[derive(Debug)]
pub(crate) struct Tables {
    height: u32,
    forks: Vec<[Table; 2]>,
    handles: HashMap<[Table; 2], Table>,
    unions: HashMap<[Table; 2], Table>,
}

impl Table {
    pub const EMPTY: Self = Self(0);

    pub fn all(bits: u8) -> Self {
        Self(bits.into())
    }
}

impl Tables {
    pub fn new(variables: usize) -> Self {
        let height = variables.next_power_of_two().ilog2();
        Self { height, forks: Vec::new(), handles: HashMap::new(), unions: HashMap::new() }
    }

    pub fn get(&self, table: Table, variable: usize) -> u8 {
        let descend = |table, level: u32| self.halves(table)[variable >> level & 1];
        (0..self.height).rev().fold(table, descend).0 as u8
    }

    pub fn with(&mut self, table: Table, variable: usize, bits: u8) -> Table {
        if self.get(table, variable) == bits {
            return table;
        }
        self.replace(table, self.height, variable, bits)
    }

    pub fn union(&mut self, first: Table, second: Table) -> Table {
        if first == second || second == Table::EMPTY {
            return first;
        }
        if first.0.max(second.0) < FIRST_FORK || first == Table::EMPTY {
            return Table(first.0 | second.0);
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

    /// Adds to what is known at a place that may not have been reached yet. True if that is news.
    pub fn merge(&mut self, known: &mut Option<Table>, arriving: Table) -> bool {
        let merged = Some(known.map_or(arriving, |known| self.union(known, arriving)));
        std::mem::replace(known, merged) != merged
    }

    fn replace(&mut self, table: Table, height: u32, variable: usize, bits: u8) -> Table {
        let Some(level) = height.checked_sub(1) else { return Table::all(bits) };
        let (mut halves, side) = (self.halves(table), variable >> level & 1);
        halves[side] = self.replace(halves[side], level, variable, bits);
        self.fork(halves)
    }

    fn halves(&self, table: Table) -> [Table; 2] {
        table.0.checked_sub(FIRST_FORK).map_or([table; 2], |fork| self.forks[fork as usize])
    }

    fn fork(&mut self, halves: [Table; 2]) -> Table {
        if halves[0] == halves[1] && halves[0].0 < FIRST_FORK {
            return halves[0];
        }
        *self.handles.entry(halves).or_insert_with(|| {
            self.forks.push(halves);
            Table(FIRST_FORK + self.forks.len() as u32 - 1)
        })
    }
}

/// Places that wait to be looked at again. They are taken in rising sweeps, so that all that a
/// loop's body has to tell its test arrives together.
#[derive(Debug, Default)]
pub(crate) struct Agenda<T> {
    waiting: BTreeSet<T>,
    last: T,
}

impl<T: Ord + Copy> Agenda<T> {
    pub fn add(&mut self, place: T) {
        self.waiting.insert(place);
    }

    pub fn take(&mut self) -> Option<T> {
        self.last = *self.waiting.range(self.last..).next().or(self.waiting.first())?;
        self.waiting.take(&self.last)
    }
}
