//! The types of values that outlive a block: items of lists, arguments and results.
//!
//! Lists that may be aliases share a cell for their items, so an item that is stored through one
//! name is seen through every other. Cells form a union-find: they only merge and gain types.

use std::collections::HashSet;

use super::Place;
use crate::lang::Types;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cell(usize);

/// The types that an expression may have.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Shape {
    pub types: Types,
    /// Where its items or its fields are, if it may have any.
    pub items: Option<Cell>,
}

#[derive(Debug, Default)]
pub(super) struct Cells {
    all: Vec<Contents>,
    /// Blocks to visit again, because a cell that they read has gained a type.
    pub outdated: Vec<Place>,
}

#[derive(Debug, Default)]
struct Contents {
    merged_into: Option<Cell>,
    /// How many cells were merged into this one. The smaller joins the larger.
    size: usize,
    types: Types,
    items: Option<Cell>,
    readers: Vec<Place>,
}

impl From<Types> for Shape {
    fn from(types: Types) -> Self {
        Self { types, items: None }
    }
}

impl Cells {
    pub fn add(&mut self) -> Cell {
        self.all.push(Contents::default());
        Cell(self.all.len() - 1)
    }

    pub fn types(&self, cell: Cell) -> Types {
        self.all[self.root(cell)].types
    }

    /// A cell, then the cell of its lists' items, and so on until a cell repeats.
    pub fn nested(&self, first: Option<Cell>) -> Vec<Cell> {
        let root = |cell: Cell| Cell(self.root(cell));
        let all = std::iter::successors(first.map(root), |cell| self.all[cell.0].items.map(root));
        let mut seen = HashSet::new();
        all.take_while(|&cell| seen.insert(cell)).collect()
    }

    /// The shape of a value of these types that was kept in a cell.
    pub fn shape(&self, cell: Cell, types: Types) -> Shape {
        Shape {
            types,
            items: self.all[self.root(cell)].items.filter(|_| types.overlaps(Types::COMPOUND)),
        }
    }

    pub fn read(&mut self, cell: Cell, reader: Place) -> Shape {
        let root = self.root(cell);
        self.all[root].readers.push(reader);
        self.shape(cell, self.all[root].types)
    }

    pub fn write(&mut self, cell: Cell, shape: Shape) {
        let root = self.root(cell);
        self.widen(root, shape.types);
        if let Some(items) = shape.items {
            let own = *self.all[root].items.get_or_insert(items);
            self.merge(own, items);
        }
    }

    /// The shape of a value that may be either.
    pub fn either(&mut self, first: Shape, second: Shape) -> Shape {
        if let (Some(first), Some(second)) = (first.items, second.items) {
            self.merge(first, second);
        }
        Shape { types: first.types.or(second.types), items: first.items.or(second.items) }
    }

    fn merge(&mut self, first: Cell, second: Cell) {
        let mut next = Some((first, second));
        while let Some((first, second)) = next {
            let mut roots = [self.root(first), self.root(second)];
            roots.sort_by_key(|&root| self.all[root].size);
            let [small, large] = roots;
            if small == large {
                return;
            }
            self.widen(small, self.all[large].types);
            self.widen(large, self.all[small].types);
            let gone = std::mem::take(&mut self.all[small]);
            self.all[small].merged_into = Some(Cell(large));
            let kept = &mut self.all[large];
            kept.size += gone.size + 1;
            kept.readers.extend(gone.readers);
            next = kept.items.zip(gone.items);
            kept.items = kept.items.or(gone.items);
        }
    }

    fn widen(&mut self, root: usize, types: Types) {
        let contents = &mut self.all[root];
        if !contents.types.contains(types) {
            contents.types = contents.types.or(types);
            self.outdated.append(&mut contents.readers);
        }
    }

    fn root(&self, mut cell: Cell) -> usize {
        while let Some(larger) = self.all[cell.0].merged_into {
            cell = larger;
        }
        cell.0
    }
}
