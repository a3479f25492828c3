//! Pieces: the rectangles that blocks, loops and branches are laid out in.
//!
//! Every piece is sketched around `x = 0` from `y = 0` down, and is then moved into place by the
//! piece around it. It is entered at the top of that line and left at the bottom, and nothing else
//! comes inside its bounds. That is why pieces nest without a crossing.

use std::collections::HashMap;

use super::geometry::GRID;
use super::size::SizedFace;
use super::sketch::{JointId, Mark, PendingJump, Sketch, Source};
use super::{Anchor, ArmId, Connector, Heading, Point, Shape};
use crate::chart::{BlockId, Exit, Flow, Part};
use crate::draw::SubChart;

/// The length of the dotted line to a note.
const TIE: i32 = 2 * GRID;

/// The room between things.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spacing {
    pub down: i32,
    pub across: i32,
    /// Whether there is room for [`Anchor`]s.
    pub is_editable: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Piece {
    marks: [Mark; 2],
    /// How far it reaches to each side of its line.
    pub left: i32,
    pub right: i32,
    pub height: i32,
    pub entry: JointId,
    /// Absent when nothing comes out at the bottom.
    pub exit: Option<JointId>,
}

/// One block in a piece that is being made, and how far it and its note reach.
#[derive(Debug, Clone, Copy)]
pub(super) struct Row {
    pub block: BlockId,
    pub entry: JointId,
    pub middle: i32,
    pub bottom: i32,
    pub left: i32,
    pub right: i32,
}

pub(super) struct Arranger<'a> {
    sub_chart: &'a SubChart<'a>,
    pub flow: &'a Flow,
    pub sized: &'a [SizedFace],
    pub spacing: Spacing,
    pub sketch: Sketch,
    /// Each jump's order in the outline, by its address.
    jumps: HashMap<*const Part, usize>,
    is_connected: &'a dyn Fn(usize) -> bool,
    /// The blocks that jumps lead to, each with the number of its connector if it needs one.
    targets: HashMap<BlockId, Option<usize>>,
}

impl Spacing {
    /// Wherever there are jumps, a lane must fit between any two things that stand side by side.
    pub fn usual(flow: &Flow, is_editable: bool) -> Self {
        let has_jumps = Part::walk(&flow.outline).any(|part| matches!(part, Part::Jump { .. }));
        // An anchor has this much above it and again below it.
        let down = if is_editable { 2 * GRID } else { 3 * GRID };
        Self { down, across: if has_jumps { 4 * GRID } else { 3 * GRID }, is_editable }
    }

    /// From the foot of a piece to where its line turns aside, clear of any Yes or No there.
    pub fn turn(self) -> i32 {
        let least = if self.is_editable { GRID } else { 2 * GRID };
        least.max(self.down - GRID)
    }

    pub fn wider(self) -> Option<Self> {
        let (down, across) = (self.down + 2 * GRID, self.across + 2 * GRID);
        (self.down < 6 * GRID).then_some(Self { down, across, ..self })
    }
}

impl<'a> Arranger<'a> {
    pub fn sketch(
        sub_chart: &'a SubChart<'a>,
        sized: &'a [SizedFace],
        spacing: Spacing,
        is_connected: &'a dyn Fn(usize) -> bool,
    ) -> Sketch {
        let flow = &*sub_chart.flow;
        let (mut jumps, mut targets, mut letters) = (HashMap::new(), HashMap::new(), 0..);
        for part in Part::walk(&flow.outline) {
            let Part::Jump { to, .. } = part else { continue };
            let letter: &mut Option<usize> = targets.entry(*to).or_default();
            if is_connected(jumps.len()) && letter.is_none() {
                *letter = letters.next();
            }
            jumps.insert(std::ptr::from_ref(part), jumps.len());
        }
        let mut this = Self {
            sub_chart,
            flow,
            sized,
            spacing,
            sketch: Sketch::default(),
            jumps,
            is_connected,
            targets,
        };
        this.sequence(&flow.outline, None);
        this.sketch
    }

    pub fn sequence(&mut self, parts: &[Part], arm: Option<ArmId>) -> Piece {
        let gap = |after| Anchor::Gap { arm, after };
        // The first gap of an arm is lower, to clear the Yes or No above it.
        let mut pieces = Vec::from_iter(arm.and_then(|_| self.anchor(gap(0), [2 * GRID; 2])));
        for (part, after) in parts.iter().zip(1..) {
            if let &Part::Jump { span, .. } = part {
                pieces.extend(self.anchor(Anchor::Jump(span), [5 * GRID, 3 * GRID]));
            }
            let piece = self.part(part);
            pieces.push(piece);
            pieces.extend(piece.exit.and_then(|_| self.anchor(gap(after), [2 * GRID, GRID])));
        }
        self.stack(pieces)
    }

    /// A length of line with an anchor half way down, if the layout is editable.
    fn anchor(&mut self, anchor: Anchor, [reach, height]: [i32; 2]) -> Option<Piece> {
        if !self.spacing.is_editable {
            return None;
        }
        let (start, entry) = (self.sketch.mark(), self.sketch.joint(Point::default()));
        let exit = self.sketch.extend(entry, &[Point::new(0, height)]);
        // It is on no line, since lines must keep to the grid.
        let middle = self.sketch.joint(Point::new(0, height / 2));
        self.sketch.anchors.push((middle, anchor));
        Some(self.piece(start, [reach, reach, height], entry, Some(exit)))
    }

    /// Stacks consecutive pieces into one. With none, the result is a single point.
    pub fn stack(&mut self, pieces: Vec<Piece>) -> Piece {
        let stacked = pieces.into_iter().reduce(|above, below| {
            let top = above.height + self.spacing.down;
            self.place(below, Point::new(0, top));
            above.exit.into_iter().for_each(|exit| self.sketch.link(exit, below.entry));
            let (left, right) = (above.left.max(below.left), above.right.max(below.right));
            let marks = [above.marks[0], below.marks[1]];
            Piece { marks, left, right, height: top + below.height, exit: below.exit, ..above }
        });
        stacked.unwrap_or_else(|| {
            let (start, joint) = (self.sketch.mark(), self.sketch.joint(Point::default()));
            self.piece(start, [0, 0, 0], joint, Some(joint))
        })
    }

    fn part(&mut self, part: &Part) -> Piece {
        match part {
            Part::Block(block) => self.block(*block),
            Part::Choice { clauses, otherwise } => self.choice(clauses, otherwise),
            Part::Loop { index, body } => self.repetition(&self.flow.loops[*index], body),
            Part::Jump { to, .. } => self.jump(part, *to),
        }
    }

    pub fn block(&mut self, block: BlockId) -> Piece {
        let start = self.sketch.mark();
        let row = self.row(block, 0, Heading::Right);
        let exit = self.flow.exits(block).first().map(|&exit| self.leave(row, exit, Heading::Down));
        self.piece(start, [row.left, row.right, row.bottom], row.entry, exit)
    }

    fn jump(&mut self, part: &Part, to: BlockId) -> Piece {
        let (start, entry) = (self.sketch.mark(), self.sketch.joint(Point::default()));
        let Some(jump) = self.to_route(part) else {
            let letter = self.targets[&to].unwrap_or_default();
            self.sketch.connectors.push(Connector::new(letter, Point::new(0, Connector::RADIUS)));
            return self.piece(start, [2 * GRID, 2 * GRID, 2 * Connector::RADIUS], entry, None);
        };
        let ends = vec![(entry, Heading::Down)];
        self.sketch.pending_jumps.push(PendingJump { jump, to, ends });
        self.piece(start, [0, 0, 0], entry, None)
    }

    /// The order of a jump that is to be drawn as a line.
    pub fn to_route(&self, part: &Part) -> Option<usize> {
        let jump = *self.jumps.get(&std::ptr::from_ref(part))?;
        (!(self.is_connected)(jump)).then_some(jump)
    }

    /// Puts a block on the line from `top` down, with any note to one side.
    pub fn row(&mut self, block: BlockId, top: i32, note_side: Heading) -> Row {
        let SizedFace { symbol, text, bounds, note } = &self.sized[block.index()];
        let entry = self.sketch.joint(Point::new(0, top));
        let (lead, lead_left) = self.lead(block, entry);
        let half_height = self.half_height(block);
        let middle = self.sketch.at(lead).y + half_height;
        let (text, note) = (text.clone(), note.clone());
        let mut shape = Shape { block, symbol: *symbol, bounds: *bounds, text, note };
        if let Some(note) = &mut shape.note {
            note.bounds +=
                Point::default().moved(note_side, bounds.right + TIE + note.bounds.right);
        }
        let reach = shape.with_note();
        shape.shift(Point::new(0, middle));
        let end = self.sketch.extend(lead, &[Point::new(0, shape.bounds.top)]);
        self.sketch.joints[end].enters = Some(block);
        self.sketch.shapes.push(shape);
        let (left, right) = (lead_left.max(-reach.left), reach.right);
        Row { block, entry, middle, bottom: middle + half_height, left, right }
    }

    /// Adds line above a block for jumps to land on. Returns its lower end and its left extent.
    fn lead(&mut self, block: BlockId, entry: JointId) -> (JointId, i32) {
        let (Some(&letter), top) = (self.targets.get(&block), self.sketch.at(entry)) else {
            return (entry, 0);
        };
        self.sketch.landings.push((block, entry));
        let Some(letter) = letter else {
            return (self.sketch.extend(entry, &[top.moved(Heading::Down, 3 * GRID)]), 0);
        };
        let (level, reach) = (top.moved(Heading::Down, 2 * GRID), 7 * GRID);
        let lower_end = self.sketch.extend(entry, &[level.moved(Heading::Down, 3 * GRID)]);
        let connector =
            Connector::new(letter, level.moved(Heading::Left, reach - Connector::RADIUS));
        let joint = self.sketch.joint(Point::new(connector.bounds.right, level.y));
        self.sketch.merge(joint, &[level], lower_end);
        let source = Source { joint, heading: Heading::Right, arrow: None, to: block, word: None };
        self.sketch.sources.push(source);
        self.sketch.connectors.push(connector);
        (lower_end, reach)
    }

    /// Begins an arrow at one side of a block, and gives its loose end. One that goes down is
    /// carried to the bottom of the row.
    pub fn leave(&mut self, row: Row, exit: Exit, heading: Heading) -> JointId {
        let bounds = self.sized[row.block.index()].bounds;
        let distance = if heading.is_horizontal() { bounds.right } else { bounds.bottom };
        let joint = self.sketch.joint(Point::new(0, row.middle).moved(heading, distance));
        let (arrow, word) = (Some(exit.id), self.sub_chart.answer(row.block, exit.arrow.branch));
        self.sketch.sources.push(Source { joint, heading, arrow, to: exit.to, word });
        let foot = Point::new(0, row.bottom);
        if heading.is_horizontal() { joint } else { self.sketch.extend(joint, &[foot]) }
    }

    /// The block that a part is, unless a jump must land on the line above it.
    pub fn enterable_from_side(&self, part: &Part) -> Option<BlockId> {
        let &Part::Block(block) = part else { return None };
        (!self.targets.contains_key(&block)).then_some(block)
    }

    /// Moves the exit of the latest piece to the right of its `last` block, if that side is free.
    pub fn leave_by_side(&mut self, piece: &mut Piece, last: &Part) -> bool {
        let (&Part::Block(block), Some(exit)) = (last, &mut piece.exit) else { return false };
        let SizedFace { symbol, bounds, note, .. } = &self.sized[block.index()];
        let (None, Some(source)) = (note, self.sketch.sources.last_mut()) else { return false };
        let joint = &mut self.sketch.joints[source.joint];
        joint.at += Point::new(bounds.right, -bounds.bottom);
        (joint.overshoot, source.heading, *exit) = (-symbol.inset(), Heading::Right, source.joint);
        true
    }

    /// The two arrows of a diamond or a hexagon: Yes or Next first.
    pub fn fork(&self, block: BlockId) -> [Exit; 2] {
        let exits = self.flow.exits(block);
        [exits[0], exits[1]]
    }

    pub fn half_width(&self, block: BlockId) -> i32 {
        self.sized[block.index()].bounds.right
    }

    /// Of a block or its note, whichever is taller.
    pub fn half_height(&self, block: BlockId) -> i32 {
        let SizedFace { bounds, note, .. } = &self.sized[block.index()];
        bounds.bottom.max(note.as_ref().map_or(0, |note| note.bounds.bottom))
    }

    pub fn place(&mut self, piece: Piece, at: Point) {
        self.sketch.shift(piece.marks, at);
    }

    /// All that has been sketched since `start`, as a piece.
    pub fn piece(
        &self,
        start: Mark,
        [left, right, height]: [i32; 3],
        entry: JointId,
        exit: Option<JointId>,
    ) -> Piece {
        Piece { marks: [start, self.sketch.mark()], left, right, height, entry, exit }
    }
}
