//! Which call each row of a table is from. A function that calls itself has many sets of variables
//! under one set of headings.

use std::collections::BTreeMap;

use super::{Column, Table};
use crate::chart::BlockKind;
use crate::machine::Sight;

const HEADING: &str = "Call";
const MAX_ARGUMENT_LENGTH: usize = 20;

#[derive(Debug, Clone)]
struct Call {
    /// Later calls have higher numbers.
    number: u64,
    depth: usize,
    flow: usize,
    /// `fact(3)`.
    label: String,
}

#[derive(Debug, Default)]
pub(super) struct Calls {
    /// The calls in progress of functions that have a column, innermost last.
    stack: Vec<Call>,
    count: u64,
    /// For each function, the call that has filled a cell in this row, and the newest that ever has.
    in_row: BTreeMap<usize, u64>,
    newest: BTreeMap<usize, u64>,
    label: Option<String>,
    labels: Vec<Option<String>>,
    /// Whether a call has filled a cell after a later one did. Otherwise their order tells them apart.
    has_resumed: bool,
}

impl Calls {
    pub fn follow(&mut self, event: &Sight, columns: &[Column]) {
        let (depth, flow) = (event.machine.depth(), event.flow);
        let is_start = matches!(event.place().kind, BlockKind::Start);
        while self.stack.pop_if(|call| call.depth + usize::from(is_start) > depth).is_some() {}
        if is_start && flow > 0 && columns.iter().any(|column| column.flow == flow) {
            let values = event.machine.frame(depth).parameters();
            let values = Vec::from_iter(values.map(|(_, it)| it.literal(MAX_ARGUMENT_LENGTH)));
            let label = format!("{}({})", event.machine.flow(flow).name(), values.join(", "));
            self.count += 1;
            self.stack.push(Call { number: self.count, depth, flow, label });
        }
    }

    /// Whether this row has a cell from another call of a function than its current one.
    pub fn has_other(&self, flow: usize) -> bool {
        let current = || self.stack.iter().rfind(|call| call.flow == flow).map(|call| call.number);
        self.in_row.get(&flow).is_some_and(|&number| Some(number) != current())
    }

    pub fn fill(&mut self, flow: usize) {
        let mut functions = self.stack.iter().filter(|_| flow > 0);
        let Some(call) = functions.rfind(|call| call.flow == flow) else { return };
        let newest = self.newest.entry(flow).or_default();
        self.has_resumed |= call.number < *newest;
        *newest = call.number.max(*newest);
        self.in_row.insert(flow, call.number);
        self.label = Some(call.label.clone());
    }

    pub fn end_row(&mut self, is_kept: bool) {
        self.in_row.clear();
        let label = self.label.take();
        self.labels.extend(is_kept.then_some(label));
    }

    /// Gives a table a column of calls, if it needs one.
    pub fn label(self, mut table: Table) -> Table {
        if self.has_resumed {
            table.columns.insert(table.leading, HEADING.into());
            for (row, label) in table.rows.iter_mut().zip(self.labels) {
                row.insert(table.leading, label);
            }
            table.leading += 1;
        }
        table
    }
}
