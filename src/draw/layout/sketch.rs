//! A layout that is being built.
//!
//! A line is a linked list of joints. So lines merge by sharing a joint, and a piece can be
//! connected before what follows it is known. At the end, each arrow is read off by following the
//! joints from its source.

use super::{Anchor, Connector, Heading, Label, Layout, Line, Point, Shape};
use crate::chart::{ArrowId, BlockId};

pub(super) type JointId = usize;

#[derive(Debug, Default)]
pub(super) struct Sketch {
    pub shapes: Vec<Shape>,
    pub connectors: Vec<Connector>,
    pub joints: Vec<Joint>,
    pub sources: Vec<Source>,
    pub pending_jumps: Vec<PendingJump>,
    /// For each block that a jump leads to, the start of the line down into it.
    pub landings: Vec<(BlockId, JointId)>,
    pub anchors: Vec<(JointId, Anchor)>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Joint {
    pub at: Point,
    pub next: Option<JointId>,
    /// A line runs into another here, and so has an arrowhead.
    pub merges: bool,
    /// It is on this block's shape.
    pub enters: Option<BlockId>,
    /// How far to the right of `at` it is drawn, to touch a slanting side. Joints keep to the grid.
    pub overshoot: i32,
}

/// Where a line begins.
#[derive(Debug, Clone, Copy)]
pub(super) struct Source {
    pub joint: JointId,
    pub heading: Heading,
    pub arrow: Option<ArrowId>,
    pub to: BlockId,
    pub word: Option<&'static str>,
}

/// A jump that has yet to be routed.
#[derive(Debug, Clone)]
pub(super) struct PendingJump {
    /// Its order among the outline's jumps.
    pub jump: usize,
    pub to: BlockId,
    /// The loose ends that it may go on from. A diamond offers either corner.
    pub ends: Vec<(JointId, Heading)>,
}

/// The lengths of a sketch's lists at some moment.
#[derive(Debug, Clone, Copy)]
pub(super) struct Mark {
    shapes: usize,
    connectors: usize,
    joints: usize,
}

impl Sketch {
    pub fn joint(&mut self, at: Point) -> JointId {
        self.joints.push(Joint { at, next: None, merges: false, enters: None, overshoot: 0 });
        self.joints.len() - 1
    }

    pub fn at(&self, joint: JointId) -> Point {
        self.joints[joint].at
    }

    pub fn link(&mut self, from: JointId, to: JointId) {
        self.joints[from].next = Some(to);
    }

    /// Carries a line on through these points, and gives its new loose end.
    pub fn extend(&mut self, from: JointId, points: &[Point]) -> JointId {
        points.iter().fold(from, |from, &point| {
            let to = self.joint(point);
            self.link(from, to);
            to
        })
    }

    /// Carries a line through these points, at the last of which it runs into the line to `into`.
    pub fn merge(&mut self, from: JointId, points: &[Point], into: JointId) {
        let last = self.extend(from, points);
        self.joints[last].merges = true;
        self.link(last, into);
    }

    pub fn mark(&self) -> Mark {
        let Self { shapes, connectors, joints, .. } = self;
        Mark { shapes: shapes.len(), connectors: connectors.len(), joints: joints.len() }
    }

    /// Moves all that was sketched between two marks.
    pub fn shift(&mut self, [from, to]: [Mark; 2], by: Point) {
        self.shapes[from.shapes..to.shapes].iter_mut().for_each(|shape| shape.shift(by));
        self.connectors[from.connectors..to.connectors]
            .iter_mut()
            .for_each(|connector| connector.bounds += by);
        self.joints[from.joints..to.joints].iter_mut().for_each(|joint| joint.at += by);
    }

    pub fn follow(&self, from: JointId) -> impl Iterator<Item = JointId> {
        std::iter::successors(Some(from), |&joint| self.joints[joint].next)
    }

    pub fn label(&self, source: &Source) -> Option<Label> {
        source.word.map(|word| Label::beside(self.at(source.joint), source.heading, word))
    }

    pub fn finish(mut self) -> Layout {
        let mut heads = Vec::new();
        let mut lines: Vec<Line> =
            self.sources.iter().map(|source| self.line(source, &mut heads)).collect();
        heads.sort_unstable();
        heads.dedup();
        lines.sort_by_key(|line| line.arrow);
        self.shapes.sort_by_key(|shape| shape.block);
        let anchors = self.anchors.iter().map(|&(joint, it)| (self.at(joint), it)).collect();
        let Self { shapes, connectors, .. } = self;
        Layout { shapes, lines, connectors, heads, anchors, ..Layout::default() }.framed()
    }

    /// The corners of one line. Its arrowheads are added to `heads`.
    fn line(&self, source: &Source, heads: &mut Vec<(Point, Heading)>) -> Line {
        let drawn = |joint: Joint| joint.at + Point::new(joint.overshoot, 0);
        let (mut points, mut heading) = (vec![drawn(self.joints[source.joint])], None);
        for joint in self.follow(source.joint).map(|joint| self.joints[joint]) {
            let (at, Joint { next, merges, .. }) = (drawn(joint), joint);
            let last = points[points.len() - 1];
            if last != at {
                if heading.replace(last.heading_to(at)) == heading {
                    points.pop();
                }
                points.push(at);
            }
            heads.extend(heading.filter(|_| merges || next.is_none()).map(|heading| (at, heading)));
        }
        Line { arrow: source.arrow, to: source.to, points, label: self.label(source) }
    }
}
