//! A diagram in Graphviz's DOT language.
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
use super::diagram::TitleBlock;
use super::face::INK;
use super::grid::Grid;
use super::wrap::MAX_COLUMNS;
use super::{Diagram, SubChart, Symbol};
use crate::chart::BlockId;
use crate::syntax::joined;

const FONT: &str = "Helvetica,Arial,sans-serif";
const HEADING: &str = r#"shape=plaintext, style="", height=0, margin=0"#;
const SECTION_COLUMNS: usize = 12;
/// The weight of an edge down a column. Any other edge has 1 at most.
const STRAIGHT: usize = 100;

impl Diagram<'_> {
    /// For Graphviz's `dot`.
    pub fn dot(&self) -> String {
        Dot(self).to_string()
    }
}

struct Dot<'a>(&'a Diagram<'a>);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (Self(diagram), rows) = (self, self.0.rows());
        let has_sections = diagram.sub_charts.iter().any(|it| it.section.is_some());
        let longest = rows.iter().map(|row| row.len()).max().unwrap_or(0);
        let font = format!(r#"fontname="{FONT}", fontcolor="{INK}""#);
        writeln!(f, "digraph flowchart {{")?;
        writeln!(f, "  graph [ordering=out, nodesep=0.45, ranksep=0.35, pad=0.2]")?;
        if diagram.sub_charts.len() > 1 || has_sections {
            let across = longest + usize::from(has_sections);
            writeln!(f, r#"  graph [pack=48, packmode="array_it{across}"]"#)?;
        }
        if let Some(TitleBlock { title, name }) = &diagram.title_block {
            let label = label(&joined(title.iter().chain(name), "\n"), 2 * MAX_COLUMNS);
            writeln!(f, "  graph [label={label}, labelloc=t, {font}, fontsize=22]")?;
        }
        writeln!(f, "  node [{font}, fontsize=11, style=filled, height=0.35]")?;
        writeln!(
            f,
            r#"  edge [{font}, fontsize=10, color="{INK}", arrowsize=0.7, labeldistance=1.5]"#
        )?;
        for (number, row) in rows.iter().enumerate() {
            if has_sections {
                let label = label(row[0].section.as_deref().unwrap_or_default(), SECTION_COLUMNS);
                writeln!(f, "\n  row{number} [label={label}, {HEADING}, fontsize=20]")?;
            }
            for sub_chart in *row {
                write!(f, "\n{}", Component { sub_chart, grid: Grid::new(&sub_chart.flow) })?;
            }
            // Graphviz fills each row of its array before it starts the next.
            for gap in (row.len()..longest).filter(|_| number + 1 < rows.len()) {
                writeln!(f, "  row{number}_gap{gap} [style=invis]")?;
            }
        }
        writeln!(f, "}}")
    }
}

/// A sub-chart, which no edge joins to any other.
struct Component<'a> {
    sub_chart: &'a SubChart<'a>,
    grid: Grid<'a>,
}

impl Display for Component<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { sub_chart, grid } = self;
        if let Some(heading) = &sub_chart.heading {
            let (start, label) = (self.id(sub_chart.flow.start()), label(heading, MAX_COLUMNS));
            writeln!(f, "  {start}_heading [label={label}, {HEADING}, fontsize=16, group=g0]")?;
            writeln!(f, "  {start}_heading -> {start} [weight={STRAIGHT}, style=invis]")?;
        }
        for (block, face) in sub_chart.faces() {
            let (id, column) = (self.id(block), grid.cell(block).column);
            writeln!(f, "  {id} [{}, group=g{column}]", shape(face.symbol, &face.text))?;
        }
        for edge in edge::edges(sub_chart, grid) {
            let (from, to) = (self.id(edge.from), self.id(edge.to));
            writeln!(f, "  {from} -> {to} [{}]", edge.attributes)?;
        }
        for (block, face) in sub_chart.faces() {
            face.note.iter().try_for_each(|note| self.note(block, note, f))?;
        }
        Ok(())
    }
}

impl Component<'_> {
    fn id(&self, block: BlockId) -> String {
        format!("b{}", self.sub_chart.flow[block].number)
    }

    fn note(&self, block: BlockId, note: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let id = self.id(block);
        let dashed =
            format!(r#"style=dashed, dir=none, color="{}""#, Symbol::Annotation.colours().1);
        writeln!(f, "  {id}_note [{}, fontsize=9]", shape(Symbol::Annotation, note))?;
        // A diamond has no free corner, so its note goes above it.
        if self.sub_chart.flow.exits(block).len() > 1 {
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
