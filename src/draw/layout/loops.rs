//! Loops: back up the left, and out round the right.

use super::geometry::GRID;
use super::pieces::{Arranger, Piece};
use super::size::LABEL_ROOM;
use super::{Heading, Point};
use crate::chart::{BlockId, Jump, Loop, LoopKind, Part};

impl Arranger<'_> {
    pub(super) fn repetition(&mut self, written: &Loop, body: &[Part]) -> Piece {
        match written.kind {
            LoopKind::While | LoopKind::Each => self.test_first(written.test, body, None),
            LoopKind::Repeat { until } => self.test_last(written.test, body, until),
            LoopKind::Count { first, increment } => {
                let pieces =
                    vec![self.block(first), self.test_first(written.test, body, Some(increment))];
                self.stack(pieces)
            }
        }
    }

    fn test_first(&mut self, test: BlockId, body: &[Part], increment: Option<BlockId>) -> Piece {
        let (start, entry) = (self.sketch.mark(), self.sketch.joint(Point::default()));
        let (down, across) = (self.spacing.down, self.spacing.across);
        let [go_on, stop] = self.fork(test);
        let row = self.row(test, down, Heading::Left);
        self.sketch.link(entry, row.entry);

        let jumps = Vec::from_iter(Part::walk(body).filter_map(|part| match part {
            Part::Jump { kind, .. } => Some(*kind),
            _ => None,
        }));
        let mut pieces = vec![self.sequence(body, Some((test, true)))];
        pieces.extend(increment.map(|increment| self.block(increment)));
        let body = self.stack(pieces);
        self.place(body, Point::new(0, row.bottom + down));
        let into_body = self.leave(row, go_on, Heading::Down);
        self.sketch.link(into_body, body.entry);

        let turn = row.bottom
            + down
            + body.height
            + if jumps.is_empty() { self.spacing.turn() } else { down };
        let left = row.left.max(body.left) + across;
        if let Some(exit) = body.exit {
            let lane =
                [(0, turn), (-left, turn), (-left, 0), (0, 0)].map(|(x, y)| Point::new(x, y));
            self.sketch.merge(exit, &lane, entry);
        }
        // A `goto` may need a lane between the loop's back edge and its exit.
        let gap = if jumps.contains(&Jump::Goto) { down + GRID } else { self.spacing.turn() };
        let (right, height) = ((row.right + LABEL_ROOM).max(body.right + across), turn + gap);
        let out = self.leave(row, stop, Heading::Right);
        let lane = [(right, row.middle), (right, height), (0, height)];
        let exit = self.sketch.extend(out, &lane.map(|(x, y)| Point::new(x, y)));
        self.piece(start, [left, right, height], entry, Some(exit))
    }

    fn test_last(&mut self, test: BlockId, body: &[Part], until: bool) -> Piece {
        let (start, entry) = (self.sketch.mark(), self.sketch.joint(Point::default()));
        let (down, across) = (self.spacing.down, self.spacing.across);
        let body = self.sequence(body, Some((test, true)));
        self.place(body, Point::new(0, down));
        self.sketch.link(entry, body.entry);
        let row = self.row(test, down + body.height + down, Heading::Right);
        body.exit.into_iter().for_each(|exit| self.sketch.link(exit, row.entry));

        let [yes, no] = self.fork(test);
        let (go_on, stop) = if until { (no, yes) } else { (yes, no) };
        let left = (self.half_width(test) + LABEL_ROOM).max(row.left.max(body.left) + across);
        let back = self.leave(row, go_on, Heading::Left);
        let lane = [(-left, row.middle), (-left, 0), (0, 0)].map(|(x, y)| Point::new(x, y));
        self.sketch.merge(back, &lane, entry);
        let exit = self.leave(row, stop, Heading::Down);
        self.piece(start, [left, row.right.max(body.right), row.bottom], entry, Some(exit))
    }
}
