//! A drawing in Graphviz's DOT language.
//!
//! Each block is one node and each arrow one edge. A column of the grid is a `group`, whose heavy
//! edges Graphviz keeps straight, and `minlen` holds every block in its row.
//!
//! `ordering=out` is what sends loops up the left and their exits down the right. Graphviz ignores
//! it inside a cluster, so a sub-chart has no frame, and its heading is a node above Start.

mod edge;
mod shape;

use std::fmt::{self, Display, Formatter};

use self::shape::{label, shape};
use super::face::INK;
use super::grid::Grid;
use super::wrap::MAX_COLUMNS;
use super::{Drawing, Face, Symbol};
use crate::chart::{BlockId, Flow};

const FONT: &str = "Helvetica,Arial,sans-serif";
const HEADING: &str = r#"shape=plaintext, style="", fontsize=16, height=0, margin=0"#;
/// The weight of an edge down a column. Any other edge has 1 at most.
const STRAIGHT: usize = 100;

/// Writes a drawing for Graphviz's `dot`.
pub fn dot(drawing: &Drawing) -> String {
    Dot(drawing).to_string()
}

struct Dot<'a>(&'a Drawing<'a>);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(drawing) = self;
        let font = format!(r#"fontname="{FONT}", fontcolor="{INK}""#);
        writeln!(f, "digraph flowchart {{")?;
        writeln!(f, "  graph [ordering=out, nodesep=0.45, ranksep=0.35, pad=0.2]")?;
        if drawing.flows.len() > 1 {
            writeln!(f, r#"  graph [pack=48, packmode="array_it{}"]"#, drawing.across())?;
        }
        writeln!(f, "  node [{font}, fontsize=11, style=filled, height=0.35]")?;
        writeln!(
            f,
            r#"  edge [{font}, fontsize=10, color="{INK}", arrowsize=0.7, labeldistance=1.5]"#
        )?;
        for flow in drawing.flows {
            let (grid, faces) = (Grid::new(flow), drawing.faces(flow));
            write!(f, "\n{}", SubChart { heading: drawing.heading(flow), flow, grid, faces })?;
        }
        writeln!(f, "}}")
    }
}

struct SubChart<'a> {
    heading: Option<String>,
    flow: &'a Flow,
    grid: Grid<'a>,
    faces: Vec<(BlockId, Face)>,
}

impl Display for SubChart<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(heading) = &self.heading {
            let (start, label) = (self.id(self.flow.start()), label(heading, MAX_COLUMNS));
            writeln!(f, "  {start}_heading [label={label}, {HEADING}, group=g0]")?;
            writeln!(f, "  {start}_heading -> {start} [weight={STRAIGHT}, style=invis]")?;
        }
        for (block, face) in &self.faces {
            let (id, column) = (self.id(*block), self.grid.cell(*block).column);
            writeln!(f, "  {id} [{}, group=g{column}]", shape(face.symbol, &face.text))?;
        }
        for edge in edge::edges(self.flow, &self.grid, &self.faces) {
            let (from, to) = (self.id(edge.from), self.id(edge.to));
            writeln!(f, "  {from} -> {to} [{}]", edge.attributes)?;
        }
        for (block, face) in &self.faces {
            face.note.iter().try_for_each(|note| self.note(*block, note, f))?;
        }
        Ok(())
    }
}

impl SubChart<'_> {
    fn id(&self, block: BlockId) -> String {
        format!("b{}", self.flow[block].number)
    }

    fn note(&self, block: BlockId, note: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let id = self.id(block);
        let dashed =
            format!(r#"style=dashed, dir=none, color="{}""#, Symbol::Annotation.colours().1);
        writeln!(f, "  {id}_note [{}, fontsize=9]", shape(Symbol::Annotation, note))?;
        // A diamond has no free corner, so its note goes above it.
        if self.flow.exits(block).len() > 1 {
            return writeln!(f, "  {id}_note -> {id} [{dashed}]");
        }
        writeln!(f, "  {{rank=same; {id}; {id}_note}}")?;
        writeln!(f, "  {id} -> {id}_note [{dashed}]")?;
        // An invisible edge to the next block keeps the note inside any arrows that pass by.
        let lower = self.grid.cell(block).successor.map(|lower| self.id(lower));
        lower
            .iter()
            .try_for_each(|lower| writeln!(f, "  {id}_note -> {lower} [style=invis, weight=0]"))
    }
}
