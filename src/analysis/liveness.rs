//! Which variables hold a value that may yet be read.

use std::cmp::Reverse;

use crate::analysis::{Access, AccessKind, Accesses, Agenda, Scope, Table, Tables};
use crate::chart::{BlockId, Branch, Flow};

/// For each block of a flow, the variables that some path from it reads before setting them.
#[derive(Debug)]
pub(crate) struct Liveness<'a> {
    flow: &'a Flow,
    accesses: Accesses<'a>,
    tables: Tables,
    before: Vec<Table>,
}

impl<'a> Liveness<'a> {
    pub fn of(scope: &'a Scope<'a>) -> Self {
        let (flow, accesses) = (scope.flow, Accesses::new(scope));
        let tables = Tables::new(accesses.scope.locals.len());
        let before = vec![Table::EMPTY; flow.graph.node_count()];
        let mut this = Self { flow, accesses, tables, before };
        let mut agenda = Agenda::default();
        flow.blocks().for_each(|(block, _)| agenda.add(Reverse(block)));
        while let Some(Reverse(block)) = agenda.take() {
            let live = this.go_back_through(block, |_| {});
            if std::mem::replace(&mut this.before[block.index()], live) != live {
                let earlier = flow.graph.neighbors_directed(block, petgraph::Incoming);
                earlier.for_each(|block| agenda.add(Reverse(block)));
            }
        }
        this
    }

    /// Whether the value that a variable has on entering a block may be read.
    pub fn is_live(&self, block: BlockId, variable: &str) -> bool {
        let number = self.accesses.scope.local(variable);
        number.is_some_and(|number| self.tables.get(self.before[block.index()], number) != 0)
    }

    /// The assignments and inputs of a block whose values no path reads.
    pub(crate) fn wasted(&mut self, block: BlockId) -> Vec<Access<'a>> {
        let mut wasted = Vec::new();
        self.go_back_through(block, |access| wasted.push(access));
        wasted
    }

    fn go_back_through(&mut self, block: BlockId, mut waste: impl FnMut(Access<'a>)) -> Table {
        let accesses = self.accesses.of(block);
        let mut live = Table::EMPTY;
        for exit in self.flow.exits(block) {
            let mut after = self.before[exit.to.index()];
            if let (Branch::Next, Some(item)) = (exit.arrow.branch, accesses.last()) {
                after = self.tables.with(after, item.variable, 0);
            }
            live = self.tables.union(live, after);
        }
        for access in accesses.iter().rev().filter(|each| !matches!(each.kind, AccessKind::Item)) {
            if !access.is_read() && self.tables.get(live, access.variable) == 0 {
                waste(*access);
            }
            live = self.tables.with(live, access.variable, access.is_read().into());
        }
        live
    }
}
