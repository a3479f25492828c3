//! Laying out an `if`. One arm stays on the line and the others stand in a column to its right, so
//! an `elif` ladder grows downward only. As in textbooks, two short arms stand one to each side,
//! and a ladder's arms run level from their diamonds to one rail.

use super::geometry::GRID;
use super::pieces::{Arranger, Piece, Row};
use super::size::LABEL_ROOM;
use super::sketch::{JointId, Mark, PendingJump};
use super::{ArmId, Heading, Point};
use crate::chart::{BlockId, Clause, Exit, Part};

/// Blocks in an arm that is short enough to stand off the line.
const SHORT_ARM: usize = 3;

#[derive(Clone, Copy)]
enum Arm {
    Piece(Piece),
    /// Only a jump, which is routed from the diamond's own corner.
    Jump {
        jump: usize,
        to: BlockId,
    },
}

/// A diamond with the arm that stands beside it, and the arrow that goes on down the line.
struct Fork {
    decision: BlockId,
    aside: (Exit, Arm),
    onward: Exit,
    ports: SidePorts,
}

/// Whether an arm's first block is entered from the left, and its last is left to the right.
#[derive(Clone, Copy, Default)]
struct SidePorts {
    first: Option<BlockId>,
    last: bool,
}

/// An `elif` ladder that is being laid out, from its top down.
struct Ladder {
    /// Where the arms stand.
    column: i32,
    /// The loose end of the line through the diamonds.
    line: JointId,
    /// The lowest `y` that is in use on the line, and in the column beside it.
    line_end: i32,
    column_end: i32,
    left: i32,
    right: i32,
    /// The loose end of each arm that carries on, and the level at which it may turn.
    ends: Vec<(JointId, i32)>,
}

impl Arm {
    fn piece(self) -> Option<Piece> {
        if let Self::Piece(piece) = self { Some(piece) } else { None }
    }
}

impl Arranger<'_> {
    pub(super) fn choice(&mut self, clauses: &[Clause], otherwise: &[Part]) -> Piece {
        let start = self.sketch.mark();
        // An editor needs a length of line above and below each block, to insert a step on.
        let is_level = clauses.len() > 1 && !self.spacing.is_editable;
        let forks: Vec<Fork> = clauses.iter().map(|clause| self.clause(clause, is_level)).collect();
        let last = clauses.last().map(|clause| (clause.decision, false));
        let (&[Fork { decision, aside: (yes, Arm::Piece(then)), onward: no, ports }], false) =
            (&forks[..], self.spacing.is_editable)
        else {
            let below = self.sequence(otherwise, last);
            return self.ladder(start, &forks, below);
        };
        let other = self.arm(otherwise, (decision, false));
        let no_aside = [Fork { decision, aside: (no, other), onward: yes, ports }];
        let Arm::Piece(other) = other else { return self.ladder(start, &no_aside, then) };
        let has_note = self.sized[decision.index()].note.is_some();
        if self.is_short(&clauses[0].then, then) && self.is_short(otherwise, other) && !has_note {
            return self.balanced(start, decision, [(yes, then), (no, other)]);
        }
        // The line goes to the arm that falls through, or to the longer if both do.
        if (then.exit.is_some(), then.height) > (other.exit.is_some(), other.height) {
            self.ladder(start, &no_aside, then)
        } else {
            self.ladder(start, &forks, other)
        }
    }

    fn clause(&mut self, clause: &Clause, is_level: bool) -> Fork {
        let [yes, no] = self.fork(clause.decision);
        let mut then = self.arm(&clause.then, (clause.decision, true));
        let mut ports = SidePorts::default();
        if let (Arm::Piece(piece), true) = (&mut then, is_level) {
            ports.first = clause.then.first().and_then(|part| self.enterable_from_side(part));
            ports.last = clause.then.last().is_some_and(|part| self.leave_by_side(piece, part));
        }
        Fork { decision: clause.decision, aside: (yes, then), onward: no, ports }
    }

    fn arm(&mut self, parts: &[Part], id: ArmId) -> Arm {
        match (parts, parts.first().and_then(|part| self.to_route(part))) {
            (&[Part::Jump { to, .. }], Some(jump)) if !self.spacing.is_editable => {
                Arm::Jump { jump, to }
            }
            _ => Arm::Piece(self.sequence(parts, Some(id))),
        }
    }

    fn is_short(&self, parts: &[Part], piece: Piece) -> bool {
        piece.exit.is_some()
            && (1..=SHORT_ARM).contains(&parts.len())
            && parts.iter().all(|part| matches!(part, Part::Block(_)))
    }

    fn balanced(&mut self, start: Mark, decision: BlockId, [yes, no]: [(Exit, Piece); 2]) -> Piece {
        let row = self.row(decision, 0, Heading::Left);
        let offset = (self.half_width(decision) + LABEL_ROOM - GRID)
            .max(yes.1.right.max(no.1.left) + self.spacing.across / 2 / GRID * GRID);
        let top = row.bottom + GRID;
        let height = top + yes.1.height.max(no.1.height) + self.spacing.turn();
        let exit = self.sketch.joint(Point::new(0, height));
        for ((arrow, arm), heading) in [(yes, Heading::Left), (no, Heading::Right)] {
            let x = Point::default().moved(heading, offset).x;
            self.stand_aside(row, arrow, heading, arm, Point::new(x, top));
            arm.exit.into_iter().for_each(|end| {
                self.sketch.merge(end, &[Point::new(x, height), Point::new(0, height)], exit)
            });
        }
        self.piece(start, [offset + yes.1.left, offset + no.1.right, height], row.entry, Some(exit))
    }

    fn stand_aside(&mut self, row: Row, arrow: Exit, heading: Heading, arm: Piece, at: Point) {
        self.place(arm, at);
        let corner = self.leave(row, arrow, heading);
        let above = self.sketch.extend(corner, &[Point::new(at.x, row.middle)]);
        self.sketch.link(above, arm.entry);
    }

    fn stand_level(&mut self, row: Row, arrow: Exit, arm: Piece, first: BlockId, at: Point) {
        self.place(arm, at);
        let corner = self.leave(row, arrow, Heading::Right);
        let end =
            self.sketch.extend(corner, &[Point::new(at.x - self.half_width(first), row.middle)]);
        self.sketch.joints[end].enters = Some(first);
        self.sketch.joints[end].overshoot = self.sized[first.index()].symbol.inset();
    }

    fn ladder(&mut self, start: Mark, forks: &[Fork], below: Piece) -> Piece {
        let (down, entry) = (self.spacing.down, self.sketch.joint(Point::default()));
        let mut ladder = Ladder {
            column: self.column(forks, below),
            line: entry,
            line_end: -down,
            column_end: -down,
            left: below.left,
            right: below.right,
            ends: Vec::new(),
        };
        forks.iter().for_each(|fork| self.add_clause(&mut ladder, fork));
        let Ladder { line, line_end, column_end, left, right, mut ends, .. } = ladder;

        // With nothing on the line, the arms can rejoin it at once.
        let is_bare = below.height == 0 && below.exit.is_some();
        let top = if is_bare { line_end } else { line_end + down };
        self.place(below, Point::new(0, top));
        self.sketch.link(line, below.entry);
        if ends.is_empty() {
            let height = (top + below.height).max(column_end);
            let exit = below.exit.map(|end| self.sketch.extend(end, &[Point::new(0, height)]));
            return self.piece(start, [left, right, height], entry, exit);
        }

        let is_level = forks.iter().any(|fork| fork.ports.last);
        let lowest = ends.pop_if(|(_, y)| *y == column_end && !is_level).map(|(end, _)| end);
        let under_column = if lowest.is_some() { column_end } else { column_end + down };
        // A bare line has the last diamond's No beside it, which the arrowhead must clear.
        let under_line = if is_bare { down.max(3 * GRID) } else { down };
        let height = (top + below.height + under_line).max(under_column);
        let exit = self.sketch.joint(Point::new(0, height));
        below.exit.into_iter().for_each(|end| self.sketch.link(end, exit));
        let rail =
            self.rejoin(lowest, &ends, right + self.spacing.across, exit, below.exit.is_some());
        self.piece(start, [left, rail.unwrap_or(right), height], entry, Some(exit))
    }

    fn add_clause(&mut self, ladder: &mut Ladder, fork: &Fork) {
        let down = self.spacing.down;
        // Only the arm's top, or the diamond's corner and label, need be below the previous arm.
        let rise = fork.ports.first.map(|first| self.half_height(first));
        let clearance = rise.map_or(down + GRID, |rise| down + rise);
        let top = ladder.column_end + clearance - self.half_height(fork.decision);
        let row = self.row(fork.decision, top.max(ladder.line_end + down), Heading::Left);
        self.sketch.link(ladder.line, row.entry);
        (ladder.line, ladder.line_end) = (self.leave(row, fork.onward, Heading::Down), row.bottom);
        ladder.left = ladder.left.max(row.left);
        ladder.right = ladder.right.max(row.right + LABEL_ROOM);
        match fork.aside {
            (arrow, Arm::Jump { jump, to }) => {
                ladder.left = ladder.left.max(self.jump_from_corner(row, arrow, jump, to));
                ladder.column_end = row.middle;
            }
            (arrow, Arm::Piece(arm)) => {
                let at = Point::new(ladder.column, row.middle + rise.map_or(down, |rise| -rise));
                match fork.ports.first {
                    Some(first) => self.stand_level(row, arrow, arm, first, at),
                    None => self.stand_aside(row, arrow, Heading::Right, arm, at),
                }
                ladder.right = ladder.right.max(at.x + arm.right);
                ladder.column_end = at.y + arm.height;
                match arm.exit {
                    Some(end) if fork.ports.last => ladder.ends.push((end, self.sketch.at(end).y)),
                    Some(end) => {
                        ladder.column_end += self.spacing.turn();
                        ladder.ends.push((end, ladder.column_end));
                    }
                    None => {}
                }
            }
        }
    }

    /// Where the arms stand: clear of every diamond and its label, and of the arm on the line.
    fn column(&self, forks: &[Fork], below: Piece) -> i32 {
        let corner = forks.iter().map(|fork| self.half_width(fork.decision)).max().unwrap_or(0);
        let arms = forks.iter().filter_map(|fork| fork.aside.1.piece());
        let reach = arms.map(|arm| arm.left).max().unwrap_or(0);
        let taken = corner.max(below.right + self.spacing.across);
        let level = forks.iter().filter_map(|fork| {
            Some(self.half_width(fork.decision) + LABEL_ROOM + self.half_width(fork.ports.first?))
        });
        level.fold((corner + LABEL_ROOM).max(taken + reach), i32::max)
    }

    /// Leads the arms back to the line at `exit`. Any `lowest` goes straight down, and the others
    /// go out to a shared vertical rail. Returns the rail's `x`, if there is one.
    fn rejoin(
        &mut self,
        lowest: Option<JointId>,
        others: &[(JointId, i32)],
        rail: i32,
        exit: JointId,
        line_goes_on: bool,
    ) -> Option<i32> {
        let level = self.sketch.at(exit).y;
        let join = self.sketch.joint(Point::new(0, level));
        self.sketch.joints[join].merges = line_goes_on;
        self.sketch.link(join, exit);
        if let Some(end) = lowest {
            let foot = self.sketch.extend(end, &[Point::new(self.sketch.at(end).x, level)]);
            self.sketch.joints[foot].merges = !others.is_empty();
            self.sketch.link(foot, join);
        }
        let foot = self.sketch.joint(Point::new(rail, level));
        self.sketch.link(foot, join);
        for (position, &(end, y)) in others.iter().enumerate() {
            let corners = [Point::new(self.sketch.at(end).x, y), Point::new(rail, y)];
            let on_rail = self.sketch.extend(end, &corners);
            self.sketch.joints[on_rail].merges = position > 0;
            self.sketch.link(on_rail, foot);
        }
        (!others.is_empty()).then_some(rail)
    }

    /// Lets a jump leave by the right corner, or the left if it goes back. Returns its left extent.
    fn jump_from_corner(&mut self, row: Row, arrow: Exit, jump: usize, to: BlockId) -> i32 {
        let may_go_left = to <= row.block && self.sized[row.block.index()].note.is_none();
        let headings =
            if may_go_left { &[Heading::Left, Heading::Right][..] } else { &[Heading::Right] };
        let reach = self.half_width(row.block) + LABEL_ROOM;
        let ends = headings.iter().map(|&heading| {
            let corner = self.leave(row, arrow, heading);
            let end = Point::new(0, row.middle).moved(heading, reach);
            (self.sketch.extend(corner, &[end]), heading)
        });
        let ends = ends.collect();
        self.sketch.pending_jumps.push(PendingJump { jump, to, ends });
        if may_go_left { reach } else { 0 }
    }
}
