//! Where an edge runs. A file holds only its ends and the corners that were dragged, and draw.io
//! works out the rest each time. This follows mxGraph's `mxEdgeStyle` closely enough to tell what
//! an edge touches.

use super::geometry::{Point, Rect, length};
use super::style::Style;

/// How far a right-angled edge goes out from its shape before it may turn.
const JETTY: f64 = 20.0;

/// One end of an edge.
#[derive(Debug, Clone, Copy)]
pub(super) struct Terminal {
    /// Its shape. A free end is a shape with no size.
    pub bounds: Rect,
    /// The point that it is fixed to. Without one, it floats to the side that suits the edge.
    pub port: Option<Point>,
}

pub(super) fn route(style: Style, [from, to]: [Terminal; 2], waypoints: &[Point]) -> Vec<Point> {
    let corners = match style.get("edgeStyle") {
        Some("orthogonalEdgeStyle") if waypoints.is_empty() => return automatic(from, to),
        Some("orthogonalEdgeStyle" | "segmentEdgeStyle") => segments(from, to, waypoints),
        Some("elbowEdgeStyle" | "entityRelationEdgeStyle") => {
            let middle = waypoints.first().copied().unwrap_or(middle(from.bounds, to.bounds));
            let is_level = style.get("elbow") != Some("vertical");
            [from, to].map(|end| corner(end.anchor(), middle, is_level)).into()
        }
        _ => waypoints.to_vec(),
    };
    let is_inside = |at: Point| [from, to].iter().any(|end| end.floats_around(at));
    let corners = Vec::from_iter(corners.into_iter().filter(|&at| !is_inside(at)));
    let start = from.facing(corners.first().copied().unwrap_or(to.anchor()));
    let end = to.facing(corners.last().copied().unwrap_or(from.anchor()));
    [&[start], &corners[..], &[end]].concat()
}

impl Terminal {
    pub fn free(at: Point) -> Self {
        Self { bounds: Rect::at(at), port: Some(at) }
    }

    fn anchor(self) -> Point {
        self.port.unwrap_or(self.bounds.centre)
    }

    fn floats_around(self, point: Point) -> bool {
        self.port.is_none() && self.bounds.distance(point) == 0.0
    }

    /// Whether a level line from it could reach this point, and whether an upright one could.
    fn lines_up(self, point: Point) -> [bool; 2] {
        let gap = self.port.map_or(self.bounds, Rect::at).gap(Rect::at(point));
        [gap.y < 1.0, gap.x < 1.0]
    }

    /// Where a line from this point meets it.
    fn facing(self, point: Point) -> Point {
        let Point { x, y } = self.bounds.relative(point);
        self.port.unwrap_or(self.bounds.absolute(Point::new(x.clamp(-1., 1.), y.clamp(-1., 1.))))
    }

    /// The way out through its port, unless it floats or is free.
    fn fixed_heading(self) -> Option<Point> {
        let out = self.bounds.relative(self.port?);
        (out != Point::default()).then(|| heading(out, out.x.abs() > out.y.abs()))
    }
}

/// The corner between two points, for a line that starts level or else upright.
fn corner(from: Point, to: Point, is_level: bool) -> Point {
    if is_level { Point::new(to.x, from.y) } else { Point::new(from.x, to.y) }
}

fn heading(way: Point, is_level: bool) -> Point {
    if is_level { Point::new(way.x.signum(), 0.0) } else { Point::new(0.0, way.y.signum()) }
}

/// The middle of the room between two shapes.
fn middle(one: Rect, other: Rect) -> Point {
    let (way, lead) = (other.centre - one.centre, (one.half - other.half) * 0.5);
    (one.centre + other.centre) * 0.5 + Point::new(way.x.signum() * lead.x, way.y.signum() * lead.y)
}

/// Level and upright segments take turns, and each waypoint says where one of them lies.
fn segments(from: Terminal, to: Terminal, waypoints: &[Point]) -> Vec<Point> {
    let (Some(&first), Some(&last)) = (waypoints.first(), waypoints.last()) else {
        return vec![corner(from.anchor(), to.anchor(), true)];
    };
    let mut is_level = match (from.lines_up(first), to.lines_up(last)) {
        ([level, upright], _) if level != upright => level,
        (_, [false, false]) => true,
        (_, [level, upright]) => [level, upright][waypoints.len() % 2],
    };
    let mut at = corner(from.anchor(), first, !is_level);
    let mut corners = vec![at];
    for &waypoint in waypoints {
        at = corner(at, waypoint, is_level);
        corners.push(at);
        is_level = !is_level;
    }
    corners.push(corner(at, to.anchor(), is_level));
    corners
}

/// With no waypoints, an edge takes the simplest way that keeps out of its own two shapes.
fn automatic(from: Terminal, to: Terminal) -> Vec<Point> {
    let (way, gap) = (to.bounds.centre - from.bounds.centre, from.bounds.gap(to.bounds));
    // Between shapes that lie diagonally, an edge leaves sideways and then turns up or down.
    let are_level = [gap.x > 0.0 || gap.y <= 0.0, gap.y <= 0.0];
    let leave = |end: Terminal, way, is_level| {
        let out = end.fixed_heading().unwrap_or(heading(way, is_level));
        let port = end.port.unwrap_or(end.bounds.absolute(out));
        let room = if out.x == 0.0 { gap.y } else { gap.x };
        let is_cramped = room > 0.0 && out.dot(way) > 0.0;
        (port, port + out * if is_cramped { JETTY.min(room / 2.0) } else { JETTY })
    };
    let (start, near) = leave(from, way, are_level[0]);
    let (end, far) = leave(to, way * -1.0, are_level[1]);

    let around = [from.bounds, to.bounds].into_iter().flat_map(|Rect { centre, half }| {
        [1.0, -1.0].map(|side| centre + (half + Point::new(JETTY, JETTY)) * side)
    });
    let lanes = [middle(from.bounds, to.bounds), near, far].into_iter().chain(around);
    let routes = lanes.flat_map(|lane| {
        [true, false].map(|is_level| {
            let mut route = vec![
                start,
                near,
                corner(near, lane, is_level),
                corner(far, lane, is_level),
                far,
                end,
            ];
            route.dedup();
            route
        })
    });
    routes.min_by_key(|route| cost(route, [from.bounds, to.bounds])).unwrap_or_default()
}

/// A route's faults, then its turns, and then its length.
fn cost(route: &[Point], shapes: [Rect; 2]) -> (usize, usize, u64) {
    let turns = route.windows(3).map(|it| it[0].towards(it[1]).dot(it[1].towards(it[2])));
    let reversals = turns.clone().filter(|&cosine| cosine < -0.5).count();
    let gaps =
        route.windows(2).flat_map(|it| shapes.map(|shape| shape.gap(Rect::between(it[0], it[1]))));
    let crossings = gaps.filter(|gap| gap.x < -1.0 && gap.y < -1.0).count();
    (
        reversals + crossings,
        turns.filter(|&cosine| cosine < 0.5).count(),
        length(route).round() as u64,
    )
}
