//! Which variables hold a value that may yet be read.

use std::cmp::Reverse;

use crate::analysis::{Access, AccessKind, Accesses, BoundedWorklist, FactStore, Facts, Scope};
use crate::chart::{BlockId, Branch, Flow};

/// For each block of a flow, the variables that some path from it reads before setting them.
/// Where that is slow to settle, every variable counts as live.
#[derive(Debug)]
pub(crate) struct Liveness<'a> {
    flow: &'a Flow,
    accesses: Accesses<'a>,
    store: FactStore,
    before: Vec<Facts>,
}

impl<'a> Liveness<'a> {
    pub fn of(scope: &'a Scope<'a>) -> Self {
        let (flow, accesses) = (scope.flow, Accesses::new(scope));
        let store = FactStore::new(accesses.scope.locals.len());
        let before = vec![Facts::EMPTY; flow.graph.node_count()];
        let mut this = Self { flow, accesses, store, before };
        let mut worklist = BoundedWorklist::default();
        flow.blocks().for_each(|(block, _)| worklist.add(Reverse(block)));
        while let Some((Reverse(block), is_last_visit)) = worklist.take() {
            let live = if is_last_visit { Facts::all(1) } else { this.transfer(block, |_| {}) };
            if std::mem::replace(&mut this.before[block.index()], live) != live {
                let earlier = flow.graph.neighbors_directed(block, petgraph::Incoming);
                earlier.for_each(|block| worklist.add(Reverse(block)));
            }
        }
        this
    }

    /// Whether the value that a variable has on entering a block may be read.
    pub fn is_live(&self, block: BlockId, variable: &str) -> bool {
        let number = self.accesses.scope.local(variable);
        number.is_some_and(|it| {
            self.is_shared(it) || self.store.get(self.before[block.index()], it) != 0
        })
    }

    /// Another flow may read such a variable, so it is always live.
    fn is_shared(&self, variable: usize) -> bool {
        self.accesses.scope.locals[variable].is_shared
    }

    /// The assignments and inputs of a block whose values no path reads.
    pub(crate) fn dead_stores(&mut self, block: BlockId) -> Vec<Access<'a>> {
        let mut dead_stores = Vec::new();
        self.transfer(block, |access| dead_stores.push(access));
        dead_stores.retain(|store| !self.is_shared(store.variable));
        dead_stores
    }

    fn transfer(&mut self, block: BlockId, mut on_dead_store: impl FnMut(Access<'a>)) -> Facts {
        let accesses = self.accesses.of(block);
        let mut live = Facts::EMPTY;
        for exit in self.flow.exits(block) {
            let mut after = self.before[exit.to.index()];
            if let (Branch::Next, Some(item)) = (exit.arrow.branch, accesses.last()) {
                after = self.store.with(after, item.variable, 0);
            }
            live = self.store.union(live, after);
        }
        for access in accesses.iter().rev().filter(|each| !matches!(each.kind, AccessKind::Item)) {
            if !access.is_read() && self.store.get(live, access.variable) == 0 {
                on_dead_store(*access);
            }
            live = self.store.with(live, access.variable, access.is_read().into());
        }
        live
    }
}
