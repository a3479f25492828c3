//! Boxes on a sheet in reading order: down each column, across each row, and down the rows.
//!
//! Skyline packing would waste less room, but it puts a box wherever that fits, so a reader could
//! not tell which comes next.

use super::layout::Point;

pub(super) const GUTTER: i32 = 32;

/// A box, measured from the vertical axis that it shares with the others in its column.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Extent {
    pub left: i32,
    pub right: i32,
    pub height: i32,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    pub size: Point,
    /// For each box, the top of its axis.
    pub places: Vec<Point>,
}

/// Rows of this width, though one box may stick out. A column is as deep as the tallest box still
/// to come, or `depth` if that is more.
pub(super) fn pack(boxes: &[Extent], width: i32, depth: i32) -> Vec<Row> {
    let mut depths = Vec::from_iter(boxes.iter().rev().scan(depth, |deepest, extent| {
        *deepest = extent.height.max(*deepest);
        Some(*deepest)
    }));
    depths.reverse();
    let (mut rows, mut placed) = (Vec::new(), 0);
    while placed < boxes.len() {
        let row = row(&boxes[placed..], Point::new(width, depths[placed]));
        placed += row.places.len();
        rows.push(row);
    }
    rows
}

/// As many of the first boxes as fit in `room`, and one at least.
fn row(boxes: &[Extent], room: Point) -> Row {
    let mut row = Row::default();
    while let Some(first) = boxes.get(row.places.len()) {
        let left = if row.places.is_empty() { 0 } else { row.size.x + GUTTER };
        let fits = |it: &Extent| left + it.left + it.right <= room.x && it.height <= room.y;
        if left > 0 && !fits(first) {
            break;
        }
        let (mut column, mut tops) = (*first, vec![0]);
        for &next in &boxes[row.places.len() + 1..] {
            let Some(longer) = Some(column.above(next)).filter(fits) else { break };
            tops.push(column.height + GUTTER);
            column = longer;
        }
        row.places.extend(tops.into_iter().map(|top| Point::new(left + column.left, top)));
        row.size = Point::new(left + column.left + column.right, row.size.y.max(column.height));
    }
    row
}

impl Extent {
    fn above(self, below: Self) -> Self {
        let (left, right) = (self.left.max(below.left), self.right.max(below.right));
        Self { left, right, height: self.height + GUTTER + below.height }
    }
}
