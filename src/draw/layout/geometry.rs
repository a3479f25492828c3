//! Points, rectangles and the four ways that a line can run. `y` grows downward.

use std::ops::{Add, AddAssign};

/// Every line and every side of a shape lies on a grid of this pitch, which jumps are routed on.
pub(super) const GRID: i32 = 8;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    Down,
    Left,
    Right,
    Up,
}

/// The first multiple of the grid that is this long or longer.
pub(super) fn snap(length: f32) -> i32 {
    (length / GRID as f32).ceil() as i32 * GRID
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn moved(self, heading: Heading, distance: i32) -> Self {
        match heading {
            Heading::Down => Self::new(self.x, self.y + distance),
            Heading::Left => Self::new(self.x - distance, self.y),
            Heading::Right => Self::new(self.x + distance, self.y),
            Heading::Up => Self::new(self.x, self.y - distance),
        }
    }

    /// Along the grid, in pixels.
    pub(super) fn distance_to(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }

    /// The way to a point that is level with it, or straight above or below.
    pub fn heading_to(self, other: Self) -> Heading {
        match (other.x - self.x, other.y - self.y) {
            (..=-1, _) => Heading::Left,
            (1.., _) => Heading::Right,
            (_, ..=-1) => Heading::Up,
            _ => Heading::Down,
        }
    }
}

impl Heading {
    pub(super) const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    pub fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The two headings at right angles to it.
    pub(crate) fn turns(self) -> [Self; 2] {
        if self.is_horizontal() { [Self::Down, Self::Up] } else { [Self::Left, Self::Right] }
    }
}

impl Rect {
    pub fn around(centre: Point, half_width: i32, half_height: i32) -> Self {
        Self::between(centre, centre).grown(half_width, half_height)
    }

    pub fn between(one: Point, other: Point) -> Self {
        let (left, top) = (one.x.min(other.x), one.y.min(other.y));
        Self { left, top, right: one.x.max(other.x), bottom: one.y.max(other.y) }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn centre(self) -> Point {
        Point::new(self.left + self.width() / 2, self.top + self.height() / 2)
    }

    pub fn grown(self, across: i32, down: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - across, top: top - down, right: right + across, bottom: bottom + down }
    }

    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let (right, bottom) = (self.right.max(other.right), self.bottom.max(other.bottom));
        Self { left, top, right, bottom }
    }

    /// What two rectangles share, if only a point of their edges.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left <= right && top <= bottom).then_some(Self { left, top, right, bottom })
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, by: Self) -> Self {
        Self::new(self.x + by.x, self.y + by.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, by: Self) {
        *self = *self + by;
    }
}

impl AddAssign<Point> for Rect {
    fn add_assign(&mut self, by: Point) {
        let (one, other) = (Point::new(self.left, self.top), Point::new(self.right, self.bottom));
        *self = Self::between(one + by, other + by);
    }
}
