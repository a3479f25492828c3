//! Whether two of the turtle's pictures have the same lines.
//!
//! Order and direction do not count, and nor does drawing a line twice or in pieces. So strokes are
//! grouped by the endless line that they lie on, and what each picture covers of that is compared.
//! Groups are split at gaps and not by rounding, so that a rounding error cannot part two strokes.

use std::f64::consts::PI;

use crate::base::{Line, Picture, Viewport};

/// In radians, and as a share of the picture's size.
const TOLERANCE: f64 = 1e-6;
/// Angles are measured from here, which no regular figure is likely to have a side along.
const SEAM: f64 = -0.123_456;

/// The lines of a picture in feedback, which is held in memory for a whole class.
const MAX_SHOWN: usize = 10_000;

#[derive(Clone, Copy)]
struct Stroke {
    line: Line,
    is_expected: bool,
    angle: f64,
    /// How far its endless line passes from the origin, and where on that it starts and ends.
    offset: f64,
    ends: [f64; 2],
}

/// Colours count only if the expected picture has any but black.
pub(super) fn difference(expected: &Picture, actual: &Picture) -> Option<String> {
    if expected == actual {
        return None;
    }
    let point = |point: [f64; 2]| {
        let [x, y] = point.map(|it| (it * 1000.0).round() / 1000.0 + 0.0);
        format!("({x}, {y})")
    };
    let named =
        |stroke: Stroke| format!("from {} to {}", point(stroke.line.from), point(stroke.line.to));
    match unmatched(expected, actual, false) {
        Some(_) if actual.is_empty() => Some("Nothing was drawn.\n".into()),
        Some(stroke) if stroke.is_expected => {
            Some(format!("The picture lacks all or part of the line {}.\n", named(stroke)))
        }
        Some(stroke) => Some(format!(
            "All or part of the line {} should not be in the picture.\n",
            named(stroke)
        )),
        None if expected.lines.iter().all(|line| line.colour == [0; 3]) => None,
        None => unmatched(expected, actual, true)
            .map(|it| format!("The line {} is not in the right colour.\n", named(it))),
    }
}

/// A stroke of either picture that the other does not cover: an expected one near home, if any.
fn unmatched(expected: &Picture, actual: &Picture, by_colour: bool) -> Option<Stroke> {
    let slack = TOLERANCE * Viewport::around(expected.points().chain([[0.0; 2]])).side;
    let sides = [(expected, true), (actual, false)];
    let lines = sides
        .into_iter()
        .flat_map(|(picture, side)| picture.lines.iter().map(move |&it| (it, side)));
    let mut strokes = Vec::from_iter(lines.filter_map(|(line, is_expected)| {
        let [across, up] = [0, 1].map(|axis| line.to[axis] - line.from[axis]);
        let angle = (libm::atan2(up, across) - SEAM).rem_euclid(PI) + SEAM;
        (libm::hypot(across, up) > slack).then_some(Stroke {
            line,
            is_expected,
            angle,
            offset: 0.0,
            ends: [0.0; 2],
        })
    }));
    strokes.sort_by(|one, other| one.angle.total_cmp(&other.angle));

    let mut found = Vec::new();
    for parallel in strokes.chunk_by_mut(|one, next| next.angle - one.angle < TOLERANCE) {
        let (sin, cos) = libm::sincos(parallel[0].angle);
        for stroke in &mut *parallel {
            let [from, to] = [stroke.line.from, stroke.line.to].map(|[x, y]| x * cos + y * sin);
            stroke.ends = [from.min(to), from.max(to)];
            stroke.offset = stroke.line.from[1] * cos - stroke.line.from[0] * sin;
        }
        let colour = |stroke: &Stroke| by_colour.then_some(stroke.line.colour);
        parallel.sort_by(|one, other| {
            colour(one).cmp(&colour(other)).then(one.offset.total_cmp(&other.offset))
        });
        for collinear in parallel.chunk_by_mut(|one, next| {
            colour(one) == colour(next) && next.offset - one.offset < slack
        }) {
            collinear.sort_by(|one, other| one.ends[0].total_cmp(&other.ends[0]));
            let covered = [false, true].map(|side| covered(collinear, side, slack));
            found.extend(collinear.iter().copied().filter(|stroke| {
                let (others, [start, end]) =
                    (&covered[usize::from(!stroke.is_expected)], stroke.ends);
                let before = others.partition_point(|other| other[0] <= start + slack);
                before == 0 || others[before - 1][1] < end - slack
            }));
        }
    }
    let from_home = |stroke: &Stroke| libm::hypot(stroke.line.from[0], stroke.line.from[1]);
    found.into_iter().min_by(|one, other| {
        other.is_expected.cmp(&one.is_expected).then(from_home(one).total_cmp(&from_home(other)))
    })
}

/// The stretches of one endless line that a picture covers. The strokes are in order along it.
fn covered(strokes: &[Stroke], is_expected: bool, slack: f64) -> Vec<[f64; 2]> {
    let mut stretches: Vec<[f64; 2]> = Vec::new();
    for &Stroke { ends: [start, end], .. } in
        strokes.iter().filter(|it| it.is_expected == is_expected)
    {
        match stretches.last_mut() {
            Some([_, reached]) if start <= *reached + slack => *reached = reached.max(end),
            _ => stretches.push([start, end]),
        }
    }
    stretches
}

/// Each as SVG, at one scale so that a wrong size shows, and with whether all of it is shown.
pub(super) fn side_by_side(pictures: &[Picture; 2]) -> [(String, bool); 2] {
    let viewport = Viewport::around(pictures.iter().flat_map(Picture::points));
    pictures.each_ref().map(|Picture { lines }| {
        let shown = Picture { lines: lines.iter().take(MAX_SHOWN).copied().collect() };
        (shown.paint(viewport).finish(), lines.len() <= MAX_SHOWN)
    })
}
