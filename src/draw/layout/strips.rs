//! A spatial index of horizontal strips. A chart is far taller than it is wide, so a height alone
//! finds the few things near a place.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Rect;
use super::geometry::GRID;

const STRIP_HEIGHT: i32 = 64 * GRID;

pub(super) struct Strips<T> {
    items: Vec<T>,
    /// The positions of the items that touch each strip.
    strips: HashMap<i32, Vec<usize>>,
}

impl<T: Copy> Strips<T> {
    pub fn new() -> Self {
        Self { items: Vec::new(), strips: HashMap::new() }
    }

    pub fn add(&mut self, bounds: Rect, item: T) {
        for strip in touched_by(bounds) {
            self.strips.entry(strip).or_default().push(self.items.len());
        }
        self.items.push(item);
    }

    /// All the items that are level with an area, and some near it, in the order they were added.
    pub fn level_with(&self, area: Rect) -> impl Iterator<Item = T> {
        let strips = touched_by(area).filter_map(|strip| self.strips.get(&strip));
        let mut positions = Vec::from_iter(strips.flatten().copied());
        positions.sort_unstable();
        positions.dedup();
        positions.into_iter().map(|position| self.items[position])
    }
}

fn touched_by(area: Rect) -> RangeInclusive<i32> {
    area.top.div_euclid(STRIP_HEIGHT)..=area.bottom.div_euclid(STRIP_HEIGHT)
}
