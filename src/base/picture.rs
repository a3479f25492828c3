//! What the turtle has drawn, and that as SVG.

use super::{Xml, words};

/// The longer side of what is drawn, and the room around it, in pixels.
const SIZE: f64 = 560.0;
const MARGIN: f64 = 20.0;
/// With more lines than this, thick ones would run together.
const MANY_LINES: usize = 500;

/// Straight lines, in the order that they were drawn. Up is the direction of rising y.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Picture {
    pub(crate) lines: Vec<Line>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Line {
    pub from: [f64; 2],
    pub to: [f64; 2],
    /// Red, green and blue.
    pub colour: [u8; 3],
}

/// A square of the turtle's plane, which fills the SVG.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Viewport {
    centre: [f64; 2],
    pub side: f64,
}

impl Picture {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// Scaled to fit a square.
    pub fn to_svg(&self) -> String {
        self.paint(Viewport::around(self.points())).finish()
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = [f64; 2]> {
        self.lines.iter().flat_map(|line| [line.from, line.to])
    }

    /// An SVG that is still open, so that more can be put on top.
    pub(crate) fn paint(&self, viewport: Viewport) -> Xml {
        let (mut svg, side) = (Xml::new(0), SIZE + 2.0 * MARGIN);
        svg.open("svg")
            .attribute("xmlns", "http://www.w3.org/2000/svg")
            .attribute("width", side)
            .attribute("height", side)
            .attribute("viewBox", format!("0 0 {side} {side}"))
            .attribute("fill", "none")
            .attribute("stroke-width", if self.lines.len() > MANY_LINES { 1 } else { 3 })
            .attribute("stroke-linecap", "round")
            .attribute("stroke-linejoin", "round");
        svg.open("title")
            .text(&format!("The turtle's picture, of {}", words::plural(self.lines.len(), "line")));
        svg.open("rect")
            .attribute("width", side)
            .attribute("height", side)
            .attribute("fill", "white")
            .close();
        // Short paths, since some viewers refuse a very long attribute.
        for run in self
            .lines
            .chunk_by(|one, next| one.colour == next.colour)
            .flat_map(|run| run.chunks(MANY_LINES))
        {
            let (mut path, mut pen) = (String::new(), None);
            for line in run {
                if pen.replace(line.to) != Some(line.from) {
                    path += &format!("M{}", viewport.place(line.from));
                }
                path += &format!("L{}", viewport.place(line.to));
            }
            svg.open("path").attribute("stroke", hex(run[0].colour)).attribute("d", path).close();
        }
        svg
    }
}

impl Viewport {
    pub fn around(points: impl Iterator<Item = [f64; 2]>) -> Self {
        let widen = |[low, high]: [[f64; 2]; 2], [[x, y], _]: [[f64; 2]; 2]| {
            [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
        };
        let [low, high] = points.map(|point| [point; 2]).reduce(widen).unwrap_or_default();
        let side = (high[0] - low[0]).max(high[1] - low[1]);
        Self {
            centre: [0, 1].map(|axis| low[axis].midpoint(high[axis])),
            side: if side > 1e-9 { side } else { 1.0 },
        }
    }

    /// Where a point is in the SVG, whose y grows downward.
    pub fn place(self, [x, y]: [f64; 2]) -> String {
        let pixels = |offset: f64| (offset / self.side + 0.5) * SIZE + MARGIN;
        format!("{:.1} {:.1}", pixels(x - self.centre[0]), pixels(self.centre[1] - y))
    }
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
