//! Which jumps are drawn as lines, and where the router may look for each. These limits keep a line
//! easy to follow, and the time to route a chart in proportion to its size.

use std::collections::HashMap;

use super::geometry::GRID;
use super::router::CROSSING;
use super::{Point, Rect};
use crate::chart::BlockId;

/// How far a route may stray beyond its two ends.
const DETOUR: Point = Point::new(64 * GRID, 24 * GRID);

/// About two pages, which is as far as the eye follows a line. A jump that goes further is long.
const LONG: i32 = 2_400;

/// A jump that is past these limits is drawn with connectors.
#[derive(Debug, Clone, Copy)]
pub(super) struct RoutingLimits {
    /// The area to search, in squares of the grid.
    area: i64,
    crossings: u32,
    /// How many times the height of the sub-chart the lines of its long jumps may add up to.
    long_lanes: i64,
}

impl RoutingLimits {
    pub const USUAL: Self = Self { area: 100_000, crossings: 6, long_lanes: 0 };
    /// Exam boards have no connectors, so only the time to search is bounded. The margins have no
    /// room for more lanes than this anyway.
    pub const EXAM: Self = Self { area: 1_000_000, crossings: 1_000, long_lanes: 16 };

    /// What crossings and detours may cost one route.
    pub fn max_cost(self) -> u32 {
        self.crossings * CROSSING
    }

    pub fn for_height(self, height: i32) -> Allowance {
        let length_left = self.long_lanes * i64::from(height);
        Allowance { area: self.area, length_left, latest_starts: HashMap::new() }
    }
}

/// What is left of the limits for one sub-chart, while its jumps are taken shortest first.
pub(super) struct Allowance {
    area: i64,
    length_left: i64,
    /// The height at which the latest long jump began, by its target and whether it goes down.
    latest_starts: HashMap<(BlockId, bool), i32>,
}

impl Allowance {
    /// The area to search for a jump's line, if it may have one.
    pub fn grant(&mut self, start: Point, to: BlockId, landing: Point) -> Option<Rect> {
        let around = |end| Rect::between(start, end).grown(DETOUR.x, DETOUR.y);
        let whole = around(landing);
        if i64::from(whole.width() / GRID) * i64::from(whole.height() / GRID) > self.area {
            return None;
        }
        if start.distance_to(landing) <= LONG {
            return Some(whole);
        }
        // It need only reach the line of the long jump before it, so many exits share one lane.
        let lane = (to, start.y < landing.y);
        let end = Point::new(landing.x, *self.latest_starts.get(&lane).unwrap_or(&landing.y));
        let length = i64::from(start.distance_to(end));
        if length > self.length_left {
            return None;
        }
        self.length_left -= length;
        self.latest_starts.insert(lane, start.y);
        Some(around(end))
    }
}
