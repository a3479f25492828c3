//! draw.io's files, as a [`Drawing`].
//!
//! A file says which shapes an arrow joins only if its author dropped both ends exactly on them.
//! Most real drawings have an arrow that only touches its shape, or a `Yes` that is loose text. So
//! the page is read as a person would read it, by what lies where.

mod cells;
mod contacts;
mod geometry;
mod labels;
mod links;
mod pages;
mod routes;
mod style;
#[cfg(test)]
mod tests;

use self::cells::{Cells, Role};
use self::links::Link;
use self::pages::Page;
pub(super) use self::pages::recognises;
pub(in crate::import) use self::pages::within_png;
use super::drawing::{Arrow, Drawing};
use crate::base::{Diagnostic, Limits, Source};

pub(super) fn read(
    source: &Source,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Result<Drawing, Diagnostic> {
    let page = Page::chosen(source, limits)?;
    let mut cells = Cells::of(&page)?;
    labels::fill_empty_shapes(&mut cells, report);
    let mut links = links::trace(&mut cells, report)?;
    labels::label_exits(&mut cells, &mut links, report)?;
    Ok(Drawing { title: page.title(), ..drawing(cells, links) })
}

/// Leaves out the cells that say nothing and that no arrow touches.
fn drawing(cells: Cells, links: Vec<Link>) -> Drawing {
    let is_linked = links::linked_nodes(&cells, &links);
    let (mut shapes, mut positions) = (Vec::new(), Vec::new());
    for (node, is_linked) in cells.nodes.into_iter().zip(is_linked) {
        positions.push(shapes.len());
        if is_linked || node.role == Role::Block || !node.shape.text.is_empty() {
            shapes.push(node.shape);
        }
    }
    let arrows = links.into_iter().map(|Link { arrow, .. }| Arrow {
        from: positions[arrow.from],
        to: positions[arrow.to],
        ..arrow
    });
    Drawing { shapes, arrows: arrows.collect(), ..Drawing::default() }
}
