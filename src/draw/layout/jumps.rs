//! Routing the jumps of a sketch, shortest first, so that long ones go round short ones.

use std::collections::{HashMap, HashSet};

use super::geometry::GRID;
use super::router::{CROSSING, Route, Router};
use super::sketch::{JointId, PendingJump, Sketch};
use super::{Point, Rect, Symbol};
use crate::chart::BlockId;

/// How far a route may stray beyond its two ends.
const DETOUR: Point = Point::new(64 * GRID, 24 * GRID);

/// The room for lanes outside everything else.
const MARGIN: i32 = 16 * GRID;

/// Past these limits a jump is hard to follow as a line, and is drawn with connectors.
#[derive(Debug, Clone, Copy)]
pub(super) struct RoutingLimits {
    /// The area to search, in squares of the grid.
    area: i64,
    distance: i32,
    crossings: u32,
}

impl RoutingLimits {
    /// About two pages, for a line that the eye has to follow.
    pub const USUAL: Self = Self { area: 100_000, distance: 2_400, crossings: 6 };
    /// For when connectors are not allowed. Only the time to search is bounded.
    pub const UNLIMITED: Self = Self { area: 1_000_000, distance: i32::MAX, crossings: 1_000 };
}

/// The jumps that could not be routed.
pub(super) struct Unrouted {
    pub jumps: Vec<usize>,
    /// Whether wider spacing might help. It cannot if the jumps are too long.
    pub for_lack_of_room: bool,
}

/// A straight part of a line.
#[derive(Debug, Clone, Copy)]
struct Segment {
    from: JointId,
    to: JointId,
    /// The block that it leads to, if known. Other arrows to that block may join it.
    leads_to: Option<BlockId>,
}

/// All that a route must keep clear of.
struct Obstacles {
    solids: Vec<Rect>,
    segments: Vec<Segment>,
    /// The joints that some line passes through.
    used: HashSet<JointId>,
    /// Where routes may go.
    band: Rect,
}

pub(super) fn route(sketch: &mut Sketch, limits: RoutingLimits) -> Result<(), Unrouted> {
    if sketch.pending_jumps.is_empty() {
        return Ok(());
    }
    let mut obstacles = Obstacles::of(sketch);
    let landings: HashMap<BlockId, Point> =
        sketch.landings.iter().map(|&(block, joint)| (block, sketch.at(joint))).collect();
    let pending_jumps = std::mem::take(&mut sketch.pending_jumps)
        .into_iter()
        .filter(|pending| obstacles.used.contains(&pending.ends[0].0));
    let mut pending_jumps: Vec<(Rect, PendingJump)> = pending_jumps
        .map(|pending| {
            (Rect::between(sketch.at(pending.ends[0].0), landings[&pending.to]), pending)
        })
        .collect();
    pending_jumps.sort_by_key(|(span, _)| span.width() + span.height());

    let too_far = pending_jumps
        .iter()
        .filter(|(span, _)| !limits.allows(*span))
        .map(|(_, pending)| pending.jump);
    let mut unrouted = Unrouted { jumps: too_far.collect(), for_lack_of_room: false };
    if !unrouted.jumps.is_empty() {
        return Err(unrouted);
    }
    let mut unused_ends = HashSet::new();
    for (span, pending) in &pending_jumps {
        let ends: Vec<_> =
            pending.ends.iter().map(|&(joint, heading)| (sketch.at(joint), heading)).collect();
        let router = obstacles.router(sketch, *span, pending.to, landings[&pending.to]);
        match router.search(&ends, limits.crossings * CROSSING) {
            Some(route) => {
                let others = pending.ends.iter().enumerate().filter(|&(end, _)| end != route.start);
                unused_ends.extend(others.map(|(_, &(joint, _))| joint));
                obstacles.take(sketch, pending, &route);
            }
            None => unrouted.jumps.push(pending.jump),
        }
    }
    let Sketch { sources, joints, .. } = sketch;
    sources
        .retain(|source| joints[source.joint].next.is_none_or(|next| !unused_ends.contains(&next)));
    if unrouted.jumps.is_empty() {
        Ok(())
    } else {
        Err(Unrouted { for_lack_of_room: true, ..unrouted })
    }
}

impl RoutingLimits {
    fn allows(self, span: Rect) -> bool {
        let searched = span.grown(DETOUR.x, DETOUR.y);
        let area = i64::from(searched.width() / GRID) * i64::from(searched.height() / GRID);
        span.width() + span.height() <= self.distance && area <= self.area
    }
}

impl Obstacles {
    fn of(sketch: &Sketch) -> Self {
        let solids = solids(sketch);
        let band = band(sketch, &solids);
        let mut this = Self { solids, segments: Vec::new(), used: HashSet::new(), band };
        sketch.sources.iter().for_each(|source| this.trace(sketch, source.joint));
        // The line down into a jump's target is reserved, even if nothing uses it yet.
        let used = this.used.clone();
        sketch.landings.iter().for_each(|&(_, joint)| this.trace(sketch, joint));
        Self { used, ..this }
    }

    /// Adds the segments from a joint onward, up to the first that is known already.
    fn trace(&mut self, sketch: &Sketch, from: JointId) {
        let leads_to = sketch.follow(from).last().and_then(|last| sketch.joints[last].enters);
        for from in sketch.follow(from).take_while(|&joint| self.used.insert(joint)) {
            let to = sketch.joints[from].next.filter(|&to| sketch.at(to) != sketch.at(from));
            self.segments.extend(to.map(|to| Segment { from, to, leads_to }));
        }
    }

    fn router(&self, sketch: &Sketch, span: Rect, to: BlockId, landing: Point) -> Router {
        let area = span.grown(DETOUR.x, DETOUR.y).intersection(self.band).unwrap_or(span);
        let mut router = Router::new(area, landing);
        self.solids.iter().for_each(|&solid| router.block(solid));
        for segment in &self.segments {
            let end = sketch.joints[segment.to];
            let joinable = (segment.leads_to == Some(to)).then_some(segment.to);
            router.draw(sketch.at(segment.from), end.at, end.merges, joinable);
        }
        router
    }

    /// Draws a route. Of two lines that meet, the one that has to turn gets the arrowhead.
    fn take(&mut self, sketch: &mut Sketch, pending: &PendingJump, route: &Route) {
        let (from, _) = pending.ends[route.start];
        let last = sketch.extend(from, &route.corners);
        sketch.link(last, route.joins);
        if route.is_at_an_angle {
            sketch.joints[last].merges = self.used.contains(&route.joins);
        } else {
            let at = sketch.at(last);
            for joined in self.segments.iter().filter(|segment| segment.to == route.joins) {
                sketch.joints[joined.from].merges |= sketch.at(joined.from) == at;
            }
        }
        let joints = Vec::from_iter(sketch.follow(from).take(route.corners.len() + 1));
        let segments = joints.windows(2).filter(|pair| sketch.at(pair[0]) != sketch.at(pair[1]));
        let leads_to = Some(pending.to);
        self.segments.extend(segments.map(|pair| Segment { from: pair[0], to: pair[1], leads_to }));
        self.used.extend(sketch.follow(from));
    }
}

/// Shapes with their notes, connectors and labels, each with a margin.
fn solids(sketch: &Sketch) -> Vec<Rect> {
    let shapes = sketch.shapes.iter().map(super::Shape::with_note);
    let circles = sketch.connectors.iter().map(|connector| connector.bounds);
    let labels = sketch.sources.iter().filter_map(|source| sketch.label(source));
    let large = shapes.chain(circles).map(|bounds| bounds.grown(GRID, GRID));
    large.chain(labels.map(|label| label.bounds.grown(2, 2))).collect()
}

/// Routes may go round the sides, but not above Start, nor below a final End.
fn band(sketch: &Sketch, solids: &[Rect]) -> Rect {
    let joints = sketch.joints.iter().map(|joint| Rect::between(joint.at, joint.at));
    let all = joints.chain(solids.iter().copied()).reduce(Rect::union).unwrap_or_default();
    let last = sketch.shapes.last().filter(|last| last.symbol == Symbol::Terminator);
    let floor = last.map(|last| last.bounds.bottom).filter(|floor| floor + GRID == all.bottom);
    Rect { top: 0, bottom: floor.unwrap_or(all.bottom + MARGIN), ..all.grown(MARGIN, 0) }
}
