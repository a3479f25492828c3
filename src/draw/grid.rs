//! A row and a column for each block, as hints for Graphviz's and Mermaid's own layout.
//!
//! Without hints they lift whatever follows a loop to just under its test, so End floats halfway up
//! the page. Here each block gets a row below all that is written before it, and a column: the main
//! line, or one for each arm that leaves it.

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
}

pub(super) struct Grid<'a> {
    flow: &'a Flow,
    cells: Vec<Cell>,
    columns: Vec<Column>,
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
        let cells = vec![Cell::default(); flow.graph.node_count()];
        let mut grid = Self { flow, cells, columns: vec![Column::default()] };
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
            Part::Choice { clauses, otherwise } => self.choice(clauses, otherwise, column, row),
            Part::Loop { index, body } => self.repetition(*index, body, column, row),
            Part::Jump { .. } => row,
        })
    }

    fn block(&mut self, block: BlockId, column: usize, row: usize) -> usize {
        self.cells[block.index()] = Cell { row, column, ..Cell::default() };
        let Column { foot, waiting } = &mut self.columns[column];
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
