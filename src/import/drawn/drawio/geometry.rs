//! Points, rectangles and distances, in a page's pixels. `y` grows downward.
//!
//! Our own layout's geometry will not do, since it has only whole numbers and right angles.

use std::ops::{Add, Mul, Sub};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rect {
    pub centre: Point,
    /// Half its width and half its height.
    pub half: Point,
}

/// The place on a line that is nearest to some point.
#[derive(Debug, Clone, Copy)]
pub(super) struct Nearest {
    pub distance: f64,
    /// How far it is from the line's start, going along the line.
    pub along: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).dot(self - other).sqrt()
    }

    /// One pixel's step towards another point, or no step if they are the same.
    pub fn towards(self, other: Self) -> Self {
        (other - self) * (1.0 / self.distance(other).max(1e-6))
    }

    /// Turned clockwise about the origin.
    pub fn turned(self, quarters: usize) -> Self {
        (0..quarters).fold(self, |Self { x, y }, _| Self::new(-y, x))
    }

    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }
}

impl Rect {
    pub fn at(centre: Point) -> Self {
        Self { centre, half: Point::default() }
    }

    pub fn between(one: Point, other: Point) -> Self {
        Self { centre: (one + other) * 0.5, half: (one - other).abs() * 0.5 }
    }

    /// The room between two rectangles, across and down. It is negative where they overlap.
    pub fn gap(self, other: Self) -> Point {
        (self.centre - other.centre).abs() - self.half - other.half
    }

    /// It is zero inside.
    pub fn distance(self, point: Point) -> f64 {
        let gap = self.gap(Self::at(point));
        Point::new(gap.x.max(0.0), gap.y.max(0.0)).distance(Point::default())
    }

    pub fn encloses(self, other: Self) -> bool {
        let reach = (self.centre - other.centre).abs() + other.half;
        reach.x < self.half.x && reach.y < self.half.y
    }

    /// How far out a point lies, where the rectangle's sides are at 1 across and 1 down.
    pub fn relative(self, point: Point) -> Point {
        let offset = point - self.centre;
        Point::new(offset.x / self.half.x.max(1e-6), offset.y / self.half.y.max(1e-6))
    }

    /// The opposite of [`Self::relative`].
    pub fn absolute(self, Point { x, y }: Point) -> Point {
        self.centre + Point::new(x * self.half.x, y * self.half.y)
    }
}

pub(super) fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

pub(super) fn nearest(line: &[Point], point: Point) -> Nearest {
    let (mut best, mut passed) = (Nearest { distance: f64::INFINITY, along: 0.0 }, 0.0);
    for ends in line.windows(2) {
        let (step, length) = (ends[0].towards(ends[1]), ends[0].distance(ends[1]));
        let along = (point - ends[0]).dot(step).min(length).max(0.0);
        let distance = point.distance(ends[0] + step * along);
        if distance < best.distance {
            best = Nearest { distance, along: passed + along };
        }
        passed += length;
    }
    best
}

/// The candidates that are too close to the nearest one to be told from it, nearest first.
/// `margin` says how much farther that is, given the least distance.
pub(super) fn contenders<T>(
    candidates: impl Iterator<Item = (T, f64)>,
    reach: f64,
    margin: impl Fn(f64) -> f64,
) -> Vec<(T, f64)> {
    let mut near = Vec::from_iter(candidates.filter(|&(_, distance)| distance <= reach));
    let least = near.iter().map(|&(_, distance)| distance).fold(reach, f64::min);
    near.retain(|&(_, distance)| distance <= least + margin(least));
    near.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    near
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
