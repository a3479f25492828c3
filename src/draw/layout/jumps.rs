//! Routing the jumps of a sketch, shortest first, so that long ones go round short ones.

use std::collections::{HashMap, HashSet};

use super::geometry::GRID;
use super::limits::RoutingLimits;
use super::router::{Route, Router};
use super::sketch::{JointId, PendingJump, Sketch};
use super::strips::Strips;
use super::{Point, Rect, Symbol};
use crate::chart::BlockId;

/// The room for lanes outside everything else.
const MARGIN: i32 = 16 * GRID;

/// Why a sketch could not be routed.
pub(super) enum Unrouted {
    /// These jumps, by their order in the outline, are past the limits. Nothing was searched.
    TooFar(Vec<usize>),
    NeedsRoom,
    /// These jumps found no way, and there is no more room.
    Blocked(Vec<usize>),
}

/// A jump, and where to look for its line.
struct Search {
    pending: PendingJump,
    area: Rect,
    landing: Point,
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
    solids: Strips<Rect>,
    segments: Strips<Segment>,
    /// The joints that some line passes through.
    used: HashSet<JointId>,
    /// Where routes may go.
    band: Rect,
}

/// If the sketch `can_widen`, this stops at the first jump that finds no way.
pub(super) fn route(
    sketch: &mut Sketch,
    limits: RoutingLimits,
    can_widen: bool,
) -> Result<(), Unrouted> {
    if sketch.pending_jumps.is_empty() {
        return Ok(());
    }
    let mut obstacles = Obstacles::of(sketch);
    let (mut unrouted, mut unused_ends) = (Vec::new(), HashSet::new());
    for Search { pending, area, landing } in top_down(searches(sketch, &obstacles, limits)?) {
        let ends: Vec<_> =
            pending.ends.iter().map(|&(joint, heading)| (sketch.at(joint), heading)).collect();
        match obstacles.router(sketch, area, pending.to, landing).search(&ends, limits.max_cost()) {
            Some(route) => {
                let others = pending.ends.iter().enumerate().filter(|&(end, _)| end != route.start);
                unused_ends.extend(others.map(|(_, &(joint, _))| joint));
                obstacles.take(sketch, &pending, &route);
            }
            None if can_widen => return Err(Unrouted::NeedsRoom),
            None => unrouted.push(pending.jump),
        }
    }
    let Sketch { sources, joints, .. } = sketch;
    sources
        .retain(|source| joints[source.joint].next.is_none_or(|next| !unused_ends.contains(&next)));
    if unrouted.is_empty() { Ok(()) } else { Err(Unrouted::Blocked(unrouted)) }
}

/// Takes the jumps that some line leads to, shortest first, unless one is past the limits.
fn searches(
    sketch: &mut Sketch,
    obstacles: &Obstacles,
    limits: RoutingLimits,
) -> Result<Vec<Search>, Unrouted> {
    let mut jumps = std::mem::take(&mut sketch.pending_jumps);
    let landings: HashMap<BlockId, Point> =
        sketch.landings.iter().map(|&(block, joint)| (block, sketch.at(joint))).collect();
    let ends = |pending: &PendingJump| (sketch.at(pending.ends[0].0), landings[&pending.to]);
    jumps.retain(|pending| obstacles.used.contains(&pending.ends[0].0));
    jumps.sort_by_cached_key(|pending| {
        let (start, landing) = ends(pending);
        start.distance_to(landing)
    });

    let mut allowance = limits.for_height(obstacles.band.height());
    let (mut searches, mut too_far) = (Vec::new(), Vec::new());
    for pending in jumps {
        let (start, landing) = ends(&pending);
        match allowance.grant(start, pending.to, landing) {
            Some(area) => searches.push(Search { pending, area, landing }),
            None => too_far.push(pending.jump),
        }
    }
    if too_far.is_empty() { Ok(searches) } else { Err(Unrouted::TooFar(too_far)) }
}

/// Reorders searches from the top of the chart down, so that a lack of room shows early. Those that
/// may meet keep their order, and so the routes are the same.
fn top_down(searches: Vec<Search>) -> Vec<Search> {
    let mut strips = Strips::new();
    searches.iter().enumerate().for_each(|(at, search)| strips.add(search.area, at));
    let mut from_top = Vec::from_iter(0..searches.len());
    from_top.sort_by_key(|&at| searches[at].area.top);
    // Each round is one search, with all the shorter ones that it still waits for.
    let mut rounds = vec![None; searches.len()];
    for (round, first) in from_top.into_iter().enumerate() {
        let mut waiting = vec![first];
        while let Some(at) = waiting.pop() {
            if rounds[at].is_none() {
                rounds[at] = Some(round);
                waiting.extend(strips.level_with(searches[at].area).take_while(|&it| it < at));
            }
        }
    }
    let mut ordered = Vec::from_iter(rounds.into_iter().zip(searches));
    ordered.sort_by_key(|&(round, _)| round);
    ordered.into_iter().map(|(_, search)| search).collect()
}

impl Obstacles {
    fn of(sketch: &Sketch) -> Self {
        let solids = solids(sketch);
        let band = band(sketch, &solids);
        let mut this =
            Self { solids: Strips::new(), segments: Strips::new(), used: HashSet::new(), band };
        solids.into_iter().for_each(|solid| this.solids.add(solid, solid));
        sketch.sources.iter().for_each(|source| this.trace(sketch, source.joint));
        // The line down into a jump's target is reserved, even if nothing uses it yet.
        let used = this.used.clone();
        sketch.landings.iter().for_each(|&(_, joint)| this.trace(sketch, joint));
        Self { used, ..this }
    }

    /// Adds the segments from a joint onward, up to the first that is known already.
    fn trace(&mut self, sketch: &Sketch, from: JointId) {
        let leads_to = sketch.follow(from).last().and_then(|last| sketch.joints[last].enters);
        for from in self.mark_used(sketch, from) {
            if let Some(to) = sketch.joints[from].next {
                self.add(sketch, Segment { from, to, leads_to });
            }
        }
    }

    /// Marks the joints from one onward, and gives those that were not used before.
    fn mark_used(&mut self, sketch: &Sketch, from: JointId) -> Vec<JointId> {
        sketch.follow(from).take_while(|&joint| self.used.insert(joint)).collect()
    }

    fn add(&mut self, sketch: &Sketch, segment: Segment) {
        let (from, to) = (sketch.at(segment.from), sketch.at(segment.to));
        if from != to {
            self.segments.add(Rect::between(from, to).grown(GRID, GRID), segment);
        }
    }

    fn router(&self, sketch: &Sketch, area: Rect, to: BlockId, landing: Point) -> Router {
        let area = area.intersection(self.band).unwrap_or(area);
        let mut router = Router::new(area, landing);
        self.solids.level_with(area).for_each(|solid| router.block(solid));
        for segment in self.segments.level_with(area) {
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
            let near = self.segments.level_with(Rect::between(at, at));
            for joined in near.filter(|segment| segment.to == route.joins) {
                sketch.joints[joined.from].merges |= sketch.at(joined.from) == at;
            }
        }
        let joints = Vec::from_iter(sketch.follow(from).take(route.corners.len() + 1));
        for pair in joints.windows(2) {
            self.add(sketch, Segment { from: pair[0], to: pair[1], leads_to: Some(pending.to) });
        }
        self.used.insert(from);
        self.mark_used(sketch, joints[1]);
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
