//! Where every shape and line of a sub-chart goes: geometry, with no paint.
//!
//! General graph layout has to guess at structure, and gives crossings and kinks. We know each
//! loop and arm, so each is laid out as a piece around one vertical line, and pieces nest with no
//! crossing at all. Only jumps are left, and those are routed through the room between the pieces.

mod arms;
mod geometry;
mod jumps;
mod limits;
mod loops;
#[cfg(feature = "print")]
mod pages;
mod pieces;
mod router;
mod size;
mod sketch;
mod strips;

use std::collections::BTreeSet;

pub use geometry::{Heading, Point, Rect};
pub use size::{FONT_SIZE, LINE_HEIGHT, SLANT, SMALL_FONT_SIZE};

use self::jumps::Unrouted;
use self::limits::RoutingLimits;
use self::pieces::{Arranger, Spacing};
use self::size::SizedFace;
use super::{SubChart, Symbol};
use crate::base::Span;
use crate::chart::{ArrowId, BlockId};

/// After this many tries at routing, every jump is drawn with connectors, which cannot fail.
const MAX_TRIES: usize = 5;
/// Connectors make a chart taller, which may put further jumps too far. Finding that needs no
/// search, so it counts as a try only after this many times.
const MAX_FREE_TRIES: usize = 16;

/// One sub-chart, in pixels from its own top left corner.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Layout {
    pub width: i32,
    pub height: i32,
    /// In the order of their blocks.
    pub shapes: Vec<Shape>,
    pub lines: Vec<Line>,
    pub connectors: Vec<Connector>,
    /// The tip of each arrowhead: where a line ends, and where it runs into another.
    pub heads: Vec<(Point, Heading)>,
    /// Only an editable layout has these.
    pub anchors: Vec<(Point, Anchor)>,
}

/// An arm by its diamond, with `false` for `else`, or a loop's body by its test.
pub type ArmId = (BlockId, bool);

/// What an editor shows at a point on a line, where the layout has left room.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    /// A step can go here, after so many parts of an arm or else of the whole outline.
    Gap { arm: Option<ArmId>, after: usize },
    /// A `goto`, `break` or `continue`, which has no shape to select.
    Jump(Span),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Shape {
    pub block: BlockId,
    pub symbol: Symbol,
    pub bounds: Rect,
    /// Its lines of text, which are centred.
    pub text: Vec<String>,
    pub note: Option<Note>,
}

/// It hangs level with its shape, on a dotted line.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Note {
    pub bounds: Rect,
    pub text: Vec<String>,
}

/// An arrow from end to end. Lines lie on each other only where they lead to the same block.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Line {
    /// Absent for the line out of a connector, which may carry on several arrows.
    pub arrow: Option<ArrowId>,
    /// The block that it leads to, though it may end at a connector on the way.
    pub to: BlockId,
    pub points: Vec<Point>,
    pub label: Option<Label>,
}

/// `Yes`, `No`, `Next` or `Done`, beside the corner that its line leaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Label {
    pub word: &'static str,
    pub bounds: Rect,
}

/// A lettered circle. A line that ends at one goes on from another with the same letter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Connector {
    pub letter: String,
    pub bounds: Rect,
}

impl Layout {
    pub fn new(sub_chart: &SubChart) -> Self {
        Self::arranged(sub_chart, Spacing::usual(&sub_chart.flow, false))
    }

    /// With shorter arrows, for when that saves a page.
    #[cfg(feature = "print")]
    pub fn compact(sub_chart: &SubChart) -> Self {
        let usual = Spacing::usual(&sub_chart.flow, false);
        Self::arranged(sub_chart, Spacing { down: 2 * geometry::GRID, ..usual })
    }

    /// With room on each arrow to insert a step. Its arms keep their sides as they grow.
    pub fn editable(sub_chart: &SubChart) -> Self {
        Self::arranged(sub_chart, Spacing::usual(&sub_chart.flow, true))
    }

    fn arranged(sub_chart: &SubChart, mut spacing: Spacing) -> Self {
        let sized = Vec::from_iter(sub_chart.faces.iter().map(SizedFace::new));
        let limits =
            if sub_chart.wording.exam { RoutingLimits::EXAM } else { RoutingLimits::USUAL };
        // The jumps that are drawn with connectors, by their order in the outline.
        let mut connected = BTreeSet::new();
        let (mut tries, mut free_tries) = (0, 0);
        loop {
            let is_connected = |jump| tries == MAX_TRIES || connected.contains(&jump);
            let mut sketch = Arranger::sketch(sub_chart, &sized, spacing, &is_connected);
            let wider = spacing.wider();
            match jumps::route(&mut sketch, limits, wider.is_some()) {
                Ok(()) => return sketch.finish(),
                Err(Unrouted::TooFar(jumps)) if free_tries < MAX_FREE_TRIES => {
                    connected.extend(jumps);
                    free_tries += 1;
                    continue;
                }
                Err(Unrouted::TooFar(jumps) | Unrouted::Blocked(jumps)) => connected.extend(jumps),
                Err(Unrouted::NeedsRoom) => spacing = wider.unwrap_or(spacing),
            }
            tries += 1;
        }
    }

    /// The smallest rectangle around all of it.
    fn frame(&self) -> Rect {
        let shapes = self.shapes.iter().map(Shape::with_note);
        let circles = self.connectors.iter().map(|connector| connector.bounds);
        let all = shapes.chain(self.lines.iter().map(Line::with_label)).chain(circles);
        all.reduce(Rect::union).unwrap_or_default()
    }

    /// Moves it so that its top left corner is the origin, and measures it.
    pub(super) fn framed(mut self) -> Self {
        let frame = self.frame();
        let by = Point::new(-frame.left, -frame.top);
        self.shapes.iter_mut().for_each(|shape| shape.shift(by));
        self.connectors.iter_mut().for_each(|connector| connector.bounds += by);
        self.heads.iter_mut().for_each(|(tip, _)| *tip += by);
        self.anchors.iter_mut().for_each(|(point, _)| *point += by);
        for line in &mut self.lines {
            line.points.iter_mut().for_each(|point| *point += by);
            line.label.iter_mut().for_each(|label| label.bounds += by);
        }
        Self { width: frame.width(), height: frame.height(), ..self }
    }
}

impl Shape {
    fn with_note(&self) -> Rect {
        self.note.as_ref().map_or(self.bounds, |note| note.bounds.union(self.bounds))
    }

    fn shift(&mut self, by: Point) {
        self.bounds += by;
        self.note.iter_mut().for_each(|note| note.bounds += by);
    }

    /// The ends of the dotted line from the shape to its note.
    pub fn tie(&self) -> Option<[Point; 2]> {
        let (note, Point { x, y }) = (self.note.as_ref()?.bounds, self.bounds.centre());
        let reach = self.bounds.width() / 2 - self.symbol.inset();
        Some(match note.left > x {
            true => [Point::new(x + reach, y), Point::new(note.left, y)],
            false => [Point::new(x - reach, y), Point::new(note.right, y)],
        })
    }
}

impl Line {
    fn with_label(&self) -> Rect {
        let corners = self.points.iter().map(|&at| Rect::between(at, at));
        corners.chain(self.label.map(|label| label.bounds)).reduce(Rect::union).unwrap_or_default()
    }
}

impl Connector {
    pub(super) const RADIUS: i32 = 12;

    /// The connector that is this many letters past A: after Z comes AA.
    pub(super) fn new(number: usize, centre: Point) -> Self {
        let digits = std::iter::successors(Some(number), |number| (number / 26).checked_sub(1));
        let letters: Vec<char> =
            digits.map(|number| char::from(b'A' + (number % 26) as u8)).collect();
        let bounds = Rect::around(centre, Self::RADIUS, Self::RADIUS);
        Self { letter: letters.iter().rev().collect(), bounds }
    }
}
