//! A row and a column for each block, as hints for Graphviz's and Mermaid's own layout.
//!
//! Without hints they lift whatever follows a loop to just under its test, so End floats halfway up
//! the page. Here each block gets a row below all that is written before it, and a column: the main
//! line, or one for each arm that leaves it.

use super::SubChart;
use crate::chart::{BlockId, Clause, Flow, LoopKind, Part};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Cell {
    pub row: usize,
    /// 0 is the main line. Other numbers tell arms apart, and are not positions.
    pub column: usize,
    /// The next block down this column, whether or not an arrow leads there.
    pub below: Option<BlockId>,
    /// As `below`, but for the last block of an arm it is the block after the `if`.
    pub successor: Option<BlockId>,
    /// For a ladder's diamond, the block in its row that its arm starts with.
    pub beside: Option<BlockId>,
    /// Whether it is the first in its column.
    pub is_top: bool,
    pub rail: Option<Rail>,
}

/// Where the arrow from an arm's last block joins the line down the right of its ladder.
#[derive(Debug, Clone, Copy)]
pub(super) struct Rail {
    /// The block whose arrow joins it next above.
    pub above: Option<BlockId>,
    pub is_foot: bool,
}

pub(super) struct Grid<'a> {
    flow: &'a Flow,
    cells: Vec<Cell>,
    columns: Vec<Column>,
    /// For each block. A note takes up the side that faces the rail, and Mermaid has no rails.
    may_join_rail: Vec<bool>,
}

#[derive(Default)]
struct Column {
    /// Its lowest block so far.
    foot: Option<BlockId>,
    /// The blocks whose successor will be its next block: its foot, and those of finished arms.
    waiting: Vec<BlockId>,
}

impl<'a> Grid<'a> {
    pub fn new(flow: &'a Flow) -> Self {
        Self::of(flow, vec![false; flow.graph.node_count()])
    }

    /// The arms of a ladder start in their diamonds' rows, and end at one rail.
    pub fn with_rails(sub_chart: &'a SubChart) -> Self {
        Self::of(&sub_chart.flow, sub_chart.faces.iter().map(|face| face.note.is_none()).collect())
    }

    fn of(flow: &'a Flow, may_join_rail: Vec<bool>) -> Self {
        let (cells, columns) =
            (vec![Cell::default(); may_join_rail.len()], vec![Column::default()]);
        let mut grid = Self { flow, cells, columns, may_join_rail };
        grid.parts(&flow.outline, 0, 0);
        grid
    }

    pub fn cell(&self, block: BlockId) -> Cell {
        self.cells[block.index()]
    }

    /// How many rows an arrow descends, if it leads to a lower one.
    pub fn descent(&self, from: BlockId, to: BlockId) -> Option<usize> {
        self.cell(to).row.checked_sub(self.cell(from).row).filter(|&rows| rows > 0)
    }

    /// The block that an invisible edge must hold under this one, because no arrow does.
    pub fn invisible_edge(&self, block: BlockId) -> Option<BlockId> {
        let Cell { below, successor, .. } = self.cell(block);
        let holds = |head| below.map_or(self.descent(block, head).is_some(), |below| head == below);
        successor.filter(|_| !self.flow.graph.neighbors(block).any(holds))
    }

    /// Like the methods below, it returns the first row that is still free.
    fn parts(&mut self, parts: &[Part], column: usize, row: usize) -> usize {
        parts.iter().fold(row, |row, part| match part {
            Part::Block(block) => self.block(*block, column, row),
            Part::Choice { clauses, otherwise } => match self.ladder_feet(clauses) {
                Some(feet) => self.ladder(clauses, otherwise, feet, column, row),
                None => self.choice(clauses, otherwise, column, row),
            },
            Part::Loop { index, body } => self.repetition(*index, body, column, row),
            Part::Jump { .. } => row,
        })
    }

    fn block(&mut self, block: BlockId, column: usize, row: usize) -> usize {
        let Column { foot, waiting } = &mut self.columns[column];
        self.cells[block.index()] = Cell { row, column, is_top: foot.is_none(), ..Cell::default() };
        if let Some(above) = foot.replace(block) {
            self.cells[above.index()].below = Some(block);
        }
        waiting.drain(..).for_each(|above| self.cells[above.index()].successor = Some(block));
        waiting.push(block);
        row + 1
    }

    /// Decisions run down the column, with their arms to the side. The last one's longer arm stays.
    fn choice(
        &mut self,
        clauses: &[Clause],
        otherwise: &[Part],
        column: usize,
        row: usize,
    ) -> usize {
        let Some((last, upper)) = clauses.split_last() else { return row };
        let (ahead, aside) = match !otherwise.is_empty() && last.then.len() > otherwise.len() {
            true => (&last.then[..], otherwise),
            false => (otherwise, &last.then[..]),
        };
        let arms = upper.iter().map(|clause| &clause.then[..]).chain([aside]);
        let (mut row, mut free, mut feet) = (row, row, Vec::new());
        for (clause, parts) in clauses.iter().zip(arms) {
            row = self.block(clause.decision, column, row);
            let arm = self.columns.len();
            self.columns.push(Column::default());
            free = free.max(self.parts(parts, arm, row));
            feet.append(&mut self.columns[arm].waiting);
        }
        free = free.max(self.parts(ahead, column, row));
        self.columns[column].waiting.append(&mut feet);
        free
    }

    /// The last block of each arm, if all can be entered from the left and left to the right.
    fn ladder_feet(&self, clauses: &[Clause]) -> Option<Vec<BlockId>> {
        let foot = |clause: &Clause| match (clause.then.first()?, clause.then.last()?) {
            (Part::Block(_), &Part::Block(last)) if self.may_join_rail[last.index()] => Some(last),
            _ => None,
        };
        clauses.iter().map(foot).collect::<Option<Vec<_>>>().filter(|feet| feet.len() > 1)
    }

    /// The arms share a column, so each diamond is below the arm before it.
    fn ladder(
        &mut self,
        clauses: &[Clause],
        otherwise: &[Part],
        mut feet: Vec<BlockId>,
        column: usize,
        mut row: usize,
    ) -> usize {
        let arms = self.columns.len();
        self.columns.push(Column::default());
        for clause in clauses {
            self.block(clause.decision, column, row);
            if let Some(&Part::Block(first)) = clause.then.first() {
                self.cells[clause.decision.index()].beside = Some(first);
            }
            row = self.parts(&clause.then, arms, row);
        }
        let free = self.parts(otherwise, column, row);
        let waiting = std::mem::take(&mut self.columns[arms].waiting);
        self.columns[column].waiting.extend(waiting);
        feet.retain(|&foot| !self.flow.exits(foot).is_empty());
        for (position, foot) in feet.iter().enumerate().filter(|_| feet.len() > 1) {
            let above = position.checked_sub(1).map(|upper| feet[upper]);
            self.cells[foot.index()].rail =
                Some(Rail { above, is_foot: position + 1 == feet.len() });
        }
        free
    }

    fn repetition(&mut self, index: usize, body: &[Part], column: usize, row: usize) -> usize {
        let this = &self.flow.loops[index];
        let (before, after) = match this.kind {
            LoopKind::While | LoopKind::Each => (vec![this.test], None),
            LoopKind::Repeat { .. } => (Vec::new(), Some(this.test)),
            LoopKind::Count { first, increment } => (vec![first, this.test], Some(increment)),
        };
        let row = before.into_iter().fold(row, |row, block| self.block(block, column, row));
        let row = self.parts(body, column, row);
        after.map_or(row, |block| self.block(block, column, row))
    }
}
