//! A picture with the blocks and arrows that no test took, or that one run took, marked on it.

use super::Diagram;
use super::layout::Point;
use super::svg::Svg;
use crate::chart::Chart;
use crate::chart::coverage::Coverage;

/// Dashed as well as red, for print and for those who cannot tell red from green.
const MISSED: &str = "stroke: #c62828; stroke-width: 2; stroke-dasharray: 5 3";
const KEY: &str = "Red and dashed: no test takes it";
const ROOM_FOR_KEY: Point = Point::new(220, 24);
const TAKEN: &str = "stroke: #1a56c4; stroke-width: 3.5";
const NOT_TAKEN: &str = "opacity: 0.55";

impl Diagram<'_> {
    /// With what no test took marked on it. The diagram must show the whole chart.
    pub fn coverage_svg(&self, coverage: &Coverage) -> String {
        let style = style(self.chart, coverage, |selector, is_block, is_taken| {
            match (is_block, is_taken) {
                (_, true) => String::new(),
                (true, _) => format!("{selector} .shape {{ fill: #fbe3e1; {MISSED} }}\n"),
                (false, _) => format!("{selector} {{ {MISSED} }}\n"),
            }
        });
        let poster = self.poster();
        let plain = Svg::around(self, &poster, None);
        let size = Point::new(plain.size.x.max(ROOM_FOR_KEY.x), plain.size.y + ROOM_FOR_KEY.y);
        let footer = Some((KEY.to_owned(), Point::new(size.x / 2, plain.size.y)));
        Svg { size, footer, style: &style, ..plain }.paint()
    }

    /// With a thick line where one run went, and the other blocks faded.
    pub fn path_svg(&self, path: &Coverage) -> String {
        let style =
            style(self.chart, path, |selector, is_block, is_taken| match (is_block, is_taken) {
                (true, true) => format!("{selector} .shape {{ {TAKEN} }}\n"),
                (true, false) => format!("{selector} {{ {NOT_TAKEN} }}\n"),
                (false, true) => format!("{selector} {{ {TAKEN} }}\n"),
                (false, false) => String::new(),
            });
        let poster = self.poster();
        Svg { style: &style, ..Svg::around(self, &poster, None) }.paint()
    }
}

/// The `rule` for each block and arrow, given its selector, which of the two it is, and whether it
/// was taken.
fn style(chart: &Chart, taken: &Coverage, rule: fn(String, bool, bool) -> String) -> String {
    let mut style = String::new();
    for (position, flow) in chart.flows.iter().enumerate() {
        for (id, block) in flow.blocks() {
            let number = block.number;
            style += &rule(format!("[data-block='{number}']"), true, taken.has_block(position, id));
            for exit in flow.exits(id) {
                let selector = format!("[data-from='{number}'][data-arrow='{}']", exit.id.index());
                style += &rule(selector, false, taken.has_arrow(position, exit.id));
            }
        }
    }
    style
}
