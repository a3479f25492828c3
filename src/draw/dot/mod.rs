//! A diagram in Graphviz's DOT language.
//!
//! Each block is one node, and each arrow one edge unless it joins a ladder's rail. A column of the
//! grid is a `group`, whose heavy edges Graphviz keeps straight, and `minlen` holds every block in
//! its row.
//!
//! `ordering=out` is what sends loops up the left and their exits down the right. Graphviz ignores
//! it inside a cluster, so a sub-chart has no frame, and its heading is a node above Start.

mod edge;
mod shape;

use std::fmt::{self, Display, Formatter};

use self::shape::{label, shape};
use super::diagram::TitleBlock;
use super::face::INK;
use super::grid::{Grid, Rail};
use super::wrap::MAX_COLUMNS;
use super::{Diagram, SubChart, Symbol};
use crate::chart::BlockId;
use crate::syntax::joined;

const FONT: &str = "Helvetica,Arial,sans-serif";
const HEADING: &str = r#"shape=plaintext, style="", height=0, margin=0"#;
const POINT: &str = "shape=point, width=0, height=0";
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
            // The empty line keeps it clear of the headings.
            let label = label(&(joined(title.iter().chain(name), "\n") + "\n\n"), 2 * MAX_COLUMNS);
            writeln!(f, "  graph [label={label}, labelloc=t, {font}, fontsize=22]")?;
        }
        writeln!(f, "  node [{font}, fontsize=11, style=filled, height=0.35]")?;
        writeln!(f, r#"  edge [{font}, fontsize=10, color="{INK}", arrowsize=0.7]"#)?;
        for (number, row) in rows.iter().enumerate() {
            if has_sections {
                let label = label(row[0].section.as_deref().unwrap_or_default(), SECTION_COLUMNS);
                writeln!(f, "\n  row{number} [label={label}, {HEADING}, fontsize=20]")?;
            }
            for sub_chart in *row {
                write!(f, "\n{}", Component { sub_chart, grid: Grid::with_rails(sub_chart) })?;
            }
            // Graphviz fills each row of its array before it starts the next.
            for gap in (row.len()..longest).filter(|_| number + 1 < rows.len()) {
                writeln!(f, "  row{number}_gap{gap} [style=invis]")?;
            }
        }
        writeln!(f, "}}")
    }
}

/// A block's own node, or one that stands beside it.
#[derive(Clone, Copy)]
enum Node {
    Block(BlockId),
    Note(BlockId),
    Rail(BlockId),
}

impl Node {
    fn block(self) -> BlockId {
        let (Self::Block(block) | Self::Note(block) | Self::Rail(block)) = self;
        block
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
        for (block, _) in sub_chart.faces() {
            if let Some(arm) = grid.cell(block).beside {
                writeln!(f, "  {{rank=same; {}; {}}}", self.id(block), self.id(arm))?;
            }
            grid.cell(block).rail.into_iter().try_for_each(|rail| self.rail(block, rail, f))?;
        }
        for edge in edge::edges(sub_chart, grid) {
            let (from, to) = (self.name(edge.from), self.name(edge.to));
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

    fn name(&self, node: Node) -> String {
        match node {
            Node::Block(block) => self.id(block),
            Node::Note(block) => format!("{}_note", self.id(block)),
            Node::Rail(block) => format!("{}_rail", self.id(block)),
        }
    }

    /// Edges cannot join, so a rail is a point beside each arm, and lines between those.
    fn rail(&self, block: BlockId, rail: Rail, f: &mut Formatter<'_>) -> fmt::Result {
        let (id, point) = (self.id(block), self.name(Node::Rail(block)));
        let column = self.grid.cell(block).column;
        writeln!(f, r#"  {point} [{POINT}, color="{INK}", group=rail{column}]"#)?;
        writeln!(f, "  {{rank=same; {id}; {point}}}")?;
        let Some(above) = rail.above else { return writeln!(f, "  {id} -> {point} [dir=none]") };
        let rows = self.grid.descent(above, block).unwrap_or(1);
        let above = self.name(Node::Rail(above));
        writeln!(f, "  {id} -> {point}")?;
        writeln!(f, "  {above} -> {point} [minlen={rows}, weight={STRAIGHT}, dir=none]")
    }

    fn note(&self, block: BlockId, note: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let (id, own) = (self.id(block), self.name(Node::Note(block)));
        let dashed =
            format!(r#"style=dashed, dir=none, color="{}""#, Symbol::Annotation.colours().1);
        writeln!(f, "  {own} [{}, fontsize=9]", shape(Symbol::Annotation, note))?;
        // A diamond has no free corner, so its note goes above it.
        if self.sub_chart.flow.exits(block).len() > 1 {
            return writeln!(f, "  {own} -> {id} [{dashed}]");
        }
        writeln!(f, "  {{rank=same; {id}; {own}}}")?;
        writeln!(f, "  {id} -> {own} [{dashed}]")?;
        // An invisible edge to the next block keeps the note inside any arrows that pass by.
        let lower = self.grid.cell(block).successor.map(|lower| self.id(lower));
        lower.iter().try_for_each(|lower| writeln!(f, "  {own} -> {lower} [style=invis, weight=0]"))
    }
}
