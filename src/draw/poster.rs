//! Sub-charts, each under its heading, packed onto one sheet.

use super::layout::{Layout, Point};
use super::{Drawing, font, wrap};
use crate::chart::Flow;

pub(super) const HEADING_SIZE: i32 = 17;
pub(super) const HEADING_LINE: i32 = 22;
const UNDER_HEADING: i32 = 10;
const GUTTER: i32 = 32;

/// A sub-chart and its heading.
#[derive(Debug, Clone)]
pub(crate) struct Panel<'a> {
    pub flow: &'a Flow,
    pub heading: Vec<String>,
    pub layout: Layout,
}

#[derive(Debug, Clone)]
pub(crate) struct Poster<'a> {
    pub width: i32,
    pub height: i32,
    /// Each with the place of its layout's origin.
    pub panels: Vec<(Panel<'a>, Point)>,
}

impl<'a> Panel<'a> {
    pub fn all(drawing: &Drawing<'a>) -> Vec<Self> {
        let panel = |flow: &'a Flow| {
            let heading = drawing.heading(flow);
            let lines = heading.iter().flat_map(|heading| wrap::wrap(heading, wrap::MAX_COLUMNS));
            let heading = lines.map(String::from).collect();
            Self { flow, heading, layout: Layout::new(drawing, flow) }
        };
        drawing.flows.iter().map(panel).collect()
    }

    /// Splits it into parts that are no taller than `height`, headings included.
    #[cfg(feature = "print")]
    pub fn parts(self, height: i32) -> Vec<Self> {
        let mut heading = self.heading.clone();
        match heading.last_mut() {
            Some(line) => line.push_str(" (continued)"),
            None => heading.push("(continued)".into()),
        }
        let later = Self { flow: self.flow, heading, layout: Layout::default() };
        let pages = self.layout.pages(height - later.headroom()).into_iter();
        let mut parts: Vec<_> = pages.map(|layout| Self { layout, ..later.clone() }).collect();
        parts[0].heading = self.heading;
        parts
    }

    /// Where its main line is, over which the heading is centred.
    pub(super) fn axis(&self) -> i32 {
        self.layout.shapes.first().map_or(0, |first| first.bounds.centre().x)
    }

    /// The room above its layout.
    pub(super) fn headroom(&self) -> i32 {
        let lines = self.heading.len() as i32;
        if lines == 0 { 0 } else { lines * HEADING_LINE + UNDER_HEADING }
    }

    /// Its size, and where its layout's origin is within that.
    fn frame(&self) -> (Point, Point) {
        let widest =
            self.heading.iter().map(|line| font::width(line, HEADING_SIZE)).fold(0.0, f32::max);
        let half = (widest / 2.0).ceil() as i32;
        let origin = Point::new((half - self.axis()).max(0), self.headroom());
        (origin + Point::new(self.layout.width.max(self.axis() + half), self.layout.height), origin)
    }
}

impl<'a> Poster<'a> {
    /// Somewhat wider than it is tall, as screens are.
    pub fn new(panels: Vec<Panel<'a>>) -> Self {
        let sizes = panels.iter().map(|panel| panel.frame().0);
        let area: i64 =
            sizes.map(|size| i64::from(size.x + GUTTER) * i64::from(size.y + GUTTER)).sum();
        Self::within(panels, (2 * area).isqrt().max(1_400) as i32)
    }

    /// Skyline packing, in reading order. A panel that is wider than `width` sticks out.
    pub fn within(panels: Vec<Panel<'a>>, width: i32) -> Self {
        let mut poster = Self { width: 0, height: 0, panels: Vec::new() };
        // The lower edge of all that is placed: from each `x` on, it is at that `y`.
        let mut skyline = vec![Point::default()];
        for panel in panels {
            let (size, origin) = panel.frame();
            let under = |x: i32| {
                let steps =
                    skyline.iter().filter(|step| (x..x + size.x + GUTTER).contains(&step.x));
                Point::new(x, steps.map(|step| step.y).max().unwrap_or(0))
            };
            let fitting = skyline.iter().filter(|step| step.x == 0 || step.x + size.x <= width);
            let at =
                fitting.map(|step| under(step.x)).min_by_key(|at| (at.y, at.x)).unwrap_or_default();
            let end = at.x + size.x + GUTTER;
            let beyond = skyline.iter().rfind(|step| step.x <= end).map_or(0, |step| step.y);
            skyline.retain(|step| !(at.x..=end).contains(&step.x));
            skyline.extend([Point::new(at.x, at.y + size.y + GUTTER), Point::new(end, beyond)]);
            skyline.sort_unstable();
            (poster.width, poster.height) =
                (poster.width.max(at.x + size.x), poster.height.max(at.y + size.y));
            poster.panels.push((panel, at + origin));
        }
        poster
    }
}
