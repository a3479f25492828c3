//! A picture with the blocks and arrows that no test took marked on it.

use super::Drawing;
use super::layout::Point;
use super::poster::{Panel, Poster};
use super::svg::Svg;
use crate::chart::coverage::Coverage;

/// Dashed as well as red, for print and for those who cannot tell red from green.
const MISSED: &str = "stroke: #c62828; stroke-width: 2; stroke-dasharray: 5 3";
const KEY: &str = "Red and dashed: no test takes it";
const ROOM_FOR_KEY: Point = Point::new(220, 24);

/// As SVG, of a drawing that shows the whole chart.
pub fn coverage(drawing: &Drawing, coverage: &Coverage) -> String {
    let mut style = String::new();
    for (position, flow) in drawing.chart.flows.iter().enumerate() {
        for (id, block) in flow.blocks() {
            let number = block.number;
            if !coverage.has_block(position, id) {
                style += &format!("[data-block='{number}'] .shape {{ fill: #fbe3e1; {MISSED} }}\n");
            }
            for exit in flow.exits(id).iter().filter(|exit| !coverage.has_arrow(position, exit.id))
            {
                style += &format!(
                    "[data-from='{number}'][data-arrow='{}'] {{ {MISSED} }}\n",
                    exit.id.index()
                );
            }
        }
    }
    let poster = Poster::new(Panel::all(drawing));
    let plain = Svg::around(drawing, &poster, None);
    let size = Point::new(plain.size.x.max(ROOM_FOR_KEY.x), plain.size.y + ROOM_FOR_KEY.y);
    let footer = Some((KEY.to_owned(), Point::new(size.x / 2, plain.size.y)));
    Svg { size, footer, style: &style, ..plain }.paint()
}
