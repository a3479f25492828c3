//! An orthogonal router: A* over the grid, from a loose end to any line that it may join. A corner
//! costs more than a detour, and a crossing more than several corners.

use std::collections::HashMap;

use super::geometry::GRID;
use super::sketch::JointId;
use super::{Heading, Point, Rect};

/// Costs, where one square of the grid costs 1.
const CORNER: u32 = 8;
/// Two arrows that meet head on are harder to read than a T.
const HEAD_ON: u32 = 60;
/// A join that is one square from a corner, or from another join, looks like a mistake.
const NEAR_MISS: u32 = 20;
/// The cost of each later starting point, so that the first wins unless another is much better.
const SECOND_CHOICE: u32 = 12;
pub(super) const CROSSING: u32 = 160;

/// What is at a point of the grid.
const SOLID: u8 = 1;
const HORIZONTAL: u8 = 2;
const VERTICAL: u8 = 4;
/// A line here would run too close beside another.
const NEAR_HORIZONTAL: u8 = 8;
const NEAR_VERTICAL: u8 = 16;
const GOAL: u8 = 32;
/// The back of an arrowhead.
const HEAD: u8 = 64;
const LINE: u8 = HORIZONTAL | VERTICAL;

pub(super) struct Router {
    bounds: Rect,
    columns: usize,
    cells: Vec<u8>,
    /// The point that every joinable line leads to.
    target: Point,
    goals: HashMap<Point, Goal>,
    around_goals: Option<Rect>,
}

/// A point at which a line may be joined.
#[derive(Clone, Copy)]
struct Goal {
    /// The joint that the line leads to next, and which way it runs.
    joins: JointId,
    runs: Heading,
    is_near_a_corner: bool,
}

pub(super) struct Route {
    /// Which of the loose ends it goes on from.
    pub start: usize,
    /// The last is where it joins a line.
    pub corners: Vec<Point>,
    pub joins: JointId,
    pub is_at_an_angle: bool,
}

/// A bucket queue of paths, by estimated cost. Costs are small, so this is faster than a heap.
#[derive(Default)]
struct Queue {
    buckets: Vec<Vec<(u32, Point, Heading)>>,
    cheapest: usize,
}

impl Queue {
    fn push(&mut self, estimate: u32, way: (u32, Point, Heading)) {
        let bucket = estimate as usize;
        if bucket >= self.buckets.len() {
            self.buckets.resize_with(bucket + 1, Vec::new);
        }
        self.buckets[bucket].push(way);
        self.cheapest = self.cheapest.min(bucket);
    }

    fn pop_up_to(&mut self, most: u32) -> Option<(u32, Point, Heading)> {
        while self.buckets.get(self.cheapest)?.is_empty() {
            self.cheapest += 1;
        }
        self.buckets[self.cheapest].pop().filter(|_| self.cheapest <= most as usize)
    }
}

impl Router {
    pub fn new(bounds: Rect, target: Point) -> Self {
        let bounds = on_grid(bounds);
        let [columns, rows] =
            [bounds.width(), bounds.height()].map(|length| (length / GRID + 1) as usize);
        let cells = vec![0; columns * rows];
        Self { bounds, columns, cells, target, goals: HashMap::new(), around_goals: None }
    }

    pub fn block(&mut self, solid: Rect) {
        self.fill(solid, SOLID);
    }

    /// Adds a segment as an obstacle. If it `leads_to` a joint, the route may join it.
    pub fn draw(&mut self, from: Point, to: Point, has_head: bool, leads_to: Option<JointId>) {
        let (line, heading) = (Rect::between(from, to), from.heading_to(to));
        if line.grown(GRID, GRID).intersection(self.bounds).is_none() {
            return;
        }
        let (along, beside, in_front) = match heading.is_horizontal() {
            true => (HORIZONTAL, (line.grown(0, GRID), NEAR_HORIZONTAL), NEAR_VERTICAL),
            false => (VERTICAL, (line.grown(GRID, 0), NEAR_VERTICAL), NEAR_HORIZONTAL),
        };
        self.fill(line, along);
        self.fill(beside.0, beside.1);
        // Nothing may cross at a segment's end, block a loose end, or touch an arrowhead.
        self.mark(from, LINE);
        self.mark(to, LINE);
        self.mark(to.moved(heading, GRID), in_front);
        if has_head {
            self.mark(to.moved(heading, -GRID), SOLID | HEAD);
        }
        let Some(joins) = leads_to else { return };
        for point in points(line.intersection(self.bounds)).filter(|&point| point != to) {
            self.mark(point, GOAL);
            let is_near_a_corner =
                squares(from, to) > 3 && (squares(point, from) == 1 || squares(point, to) == 1);
            self.goals.insert(point, Goal { joins, runs: heading, is_near_a_corner });
        }
        self.around_goals =
            self.around_goals.into_iter().chain(line.intersection(self.bounds)).reduce(Rect::union);
    }

    /// Gives up on any way whose crossings and detours cost more than `most`.
    pub fn search(&self, ends: &[(Point, Heading)], most: u32) -> Option<Route> {
        let mut best = vec![(u32::MAX, None); self.cells.len() * Heading::ALL.len()];
        let mut waiting = Queue::default();
        for (&(point, heading), cost) in ends.iter().zip((0..).step_by(SECOND_CHOICE as usize)) {
            best[self.state(point, heading)?] = (cost, None);
            waiting.push(cost + self.estimate(point)?, (cost, point, heading));
        }
        let most = most + squares(ends[0].0, self.target) + (self.bounds.height() / GRID) as u32;
        while let Some((cost, point, heading)) = waiting.pop_up_to(most) {
            let (least, before) = best[self.state(point, heading)?];
            if cost > least {
                continue;
            }
            if before.is_some() && self.is_goal(point, heading) {
                return self.retrace(&best, ends, point, heading);
            }
            let is_crossing = before.is_some() && self.is_line(point);
            let [one, other] = heading.turns();
            for &onward in &[heading, one, other][..if is_crossing { 1 } else { 3 }] {
                let next = point.moved(onward, GRID);
                let Some(step) = self.cost_to_enter(next, onward) else { continue };
                let cost = cost + step + if onward == heading { 0 } else { CORNER };
                let known = &mut best[self.state(next, onward)?];
                if cost < known.0 {
                    *known = (cost, Some(heading));
                    waiting.push(cost + self.estimate(next)?, (cost, next, onward));
                }
            }
        }
        None
    }

    fn cost_to_enter(&self, point: Point, heading: Heading) -> Option<u32> {
        let (along, across) = match heading.is_horizontal() {
            true => (HORIZONTAL | NEAR_HORIZONTAL, VERTICAL),
            false => (VERTICAL | NEAR_VERTICAL, HORIZONTAL),
        };
        match self.cell(point)? {
            0 => Some(1),
            _ if self.is_goal(point, heading) => Some(self.cost_to_join(point, heading)),
            cell if cell & (SOLID | along) != 0 => None,
            cell => Some(if cell & across != 0 { CROSSING } else { 1 }),
        }
    }

    /// A line is joined from its side, or where it turns a corner.
    fn is_goal(&self, point: Point, heading: Heading) -> bool {
        // Where lines go on in all three directions, the join would look like a crossing,
        // unless there is an arrowhead on each side of it.
        let [one, other] = heading.turns();
        self.cell(point).is_some_and(|cell| cell & (GOAL | SOLID) == GOAL)
            && !self.is_line(point.moved(heading, -GRID))
            && (self.faces_a_head(point, heading)
                || ![one, other, heading].iter().all(|&way| self.is_line(point.moved(way, GRID))))
    }

    /// The remaining distance counts for half, so that lines merge early without a detour.
    fn cost_to_join(&self, point: Point, heading: Heading) -> u32 {
        let Goal { runs, is_near_a_corner, .. } = self.goals[&point];
        let is_branch = |at: Point| runs.turns().iter().any(|&side| self.faces_a_head(at, side));
        let is_near_miss =
            is_near_a_corner || [GRID, -GRID].iter().any(|&by| is_branch(point.moved(runs, by)));
        let is_head_on = runs != heading
            && self.is_line(point.moved(heading, GRID))
            && !self.faces_a_head(point, heading);
        1 + squares(point, self.target) / 2
            + u32::from(is_head_on) * HEAD_ON
            + u32::from(is_near_miss) * NEAR_MISS
    }

    fn faces_a_head(&self, point: Point, heading: Heading) -> bool {
        self.cell(point.moved(heading, GRID)).is_some_and(|cell| cell & HEAD != 0)
    }

    fn is_line(&self, point: Point) -> bool {
        self.cell(point).is_some_and(|cell| cell & LINE != 0)
    }

    fn retrace(
        &self,
        best: &[(u32, Option<Heading>)],
        ends: &[(Point, Heading)],
        goal: Point,
        arrival: Heading,
    ) -> Option<Route> {
        let (mut corners, mut point, mut heading) = (vec![goal], goal, arrival);
        while let (_, Some(before)) = best[self.state(point, heading)?] {
            point = point.moved(heading, -GRID);
            corners.extend((before != heading).then_some(point));
            heading = before;
        }
        corners.reverse();
        let Goal { joins, runs, .. } = self.goals[&goal];
        let start = ends.iter().position(|&(end, _)| end == point)?;
        Some(Route { start, corners, joins, is_at_an_angle: runs != arrival })
    }

    /// The A* heuristic: a lower bound on the cost from here.
    fn estimate(&self, point: Point) -> Option<u32> {
        let Rect { left, top, right, bottom } = self.around_goals?;
        let nearest = Point::new(point.x.clamp(left, right), point.y.clamp(top, bottom));
        Some((squares(point, nearest) + squares(point, self.target)) / 2)
    }

    fn index(&self, Point { x, y }: Point) -> Option<usize> {
        let Rect { left, top, right, bottom } = self.bounds;
        let is_within = left <= x && x <= right && top <= y && y <= bottom;
        is_within.then(|| ((y - top) / GRID) as usize * self.columns + ((x - left) / GRID) as usize)
    }

    fn state(&self, point: Point, heading: Heading) -> Option<usize> {
        Some(self.index(point)? * Heading::ALL.len() + heading as usize)
    }

    fn cell(&self, point: Point) -> Option<u8> {
        Some(self.cells[self.index(point)?])
    }

    fn mark(&mut self, point: Point, what: u8) {
        if let Some(index) = self.index(point) {
            self.cells[index] |= what;
        }
    }

    fn fill(&mut self, area: Rect, what: u8) {
        points(area.intersection(self.bounds)).for_each(|point| self.mark(point, what));
    }
}

/// The distance along the grid.
fn squares(one: Point, other: Point) -> u32 {
    (one.distance_to(other) / GRID) as u32
}

/// The largest rectangle on the grid that is within this one.
fn on_grid(area: Rect) -> Rect {
    let floor = |at: i32| at.div_euclid(GRID) * GRID;
    let (left, top) = (floor(area.left + GRID - 1), floor(area.top + GRID - 1));
    Rect { left, top, right: floor(area.right), bottom: floor(area.bottom) }
}

/// The points of the grid that are within an area.
fn points(area: Option<Rect>) -> impl Iterator<Item = Point> {
    area.map(on_grid).into_iter().flat_map(|Rect { left, top, right, bottom }| {
        (top..=bottom)
            .step_by(GRID as usize)
            .flat_map(move |y| (left..=right).step_by(GRID as usize).map(move |x| Point::new(x, y)))
    })
}
