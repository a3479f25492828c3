//! A diagram in Mermaid's flowchart language, as GitHub and many editors show it.
//!
//! It keeps to the classic shape brackets, which every version reads. Mermaid has no columns, so
//! only the grid's rows are passed on, as the lengths of links.

use std::collections::BTreeMap;

use petgraph::Incoming;
use petgraph::visit::EdgeRef;

use super::face::INK;
use super::grid::Grid;
use super::wrap::wrap_with_joiners;
use super::{Diagram, SubChart, Symbol};
use crate::base::words::thousands;
use crate::chart::{BlockId, Flow};
use crate::syntax::joined;

/// Mermaid's `maxEdges`, which a diagram may not raise for itself.
const MAX_LINKS: usize = 500;
/// Mermaid's `maxTextSize`, likewise. It counts in UTF-16.
const MAX_CHARACTERS: usize = 50_000;
/// Mermaid reads any longer link as one of this many rows.
const MAX_LINK_LENGTH: usize = 10;
/// Each arrow back up to a block takes a lane of its own, so more than this are joined first.
const MAX_BACK_ARROWS: usize = 2;
/// A heading of this many bytes fits the 200 pixels at which Mermaid 11 wraps it.
const SHORT_HEADING: usize = 20;

/// Labels come wrapped, so Mermaid is given the room to leave them alone.
const OPENING: &str = "\
---
config:
  layout: dagre
  flowchart:
    nodeSpacing: 30
    rankSpacing: 25
    padding: 10
    wrappingWidth: 700
---
flowchart TD
";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mermaid {
    pub text: String,
    /// Why Mermaid will refuse to show it, if it is too large.
    pub warning: Option<String>,
}

impl Diagram<'_> {
    pub fn mermaid(&self) -> Mermaid {
        let mut script = Script { text: OPENING.to_owned(), ..Script::default() };
        // The title in Mermaid's front matter is one line, and small, so ours is a frame's heading.
        let title =
            self.title_block.as_ref().map(|it| joined(it.title.iter().chain(&it.name), " · "));
        if let Some(title) = &title {
            script.open("sheet", title, "TB");
        }
        let diagram = self.clone().with_domains_inside();
        match &diagram.sub_charts[..] {
            [only] if only.section.is_none() => script.sub_chart(only),
            _ => script.shelves(&diagram.rows()),
        }
        if title.is_some() {
            script.close("sheet", "none");
        }
        script.paint();
        diagram.sub_charts.iter().for_each(|sub_chart| script.unseen_keys(self, &sub_chart.flow));
        Mermaid { warning: script.excess(), text: script.text }
    }
}

#[derive(Default)]
struct Script {
    text: String,
    depth: usize,
    links: usize,
    /// The ids that are drawn with each symbol.
    classes: BTreeMap<Symbol, Vec<String>>,
}

impl Script {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth + 1));
    }

    /// Mermaid's versions order unlinked subgraphs differently, so invisible links fix the order:
    /// sub-charts across each shelf, and shelves down the page.
    fn shelves(&mut self, rows: &[&[SubChart]]) {
        for (index, row) in rows.iter().enumerate() {
            let section = row[0].section.as_deref();
            self.open(&format!("shelf{index}"), section.unwrap_or_default(), "LR");
            row.iter().for_each(|sub_chart| self.sub_chart(sub_chart));
            row.windows(2).for_each(|pair| self.link(&frame(&pair[0]), "~~~", &frame(&pair[1])));
            self.close(&format!("shelf{index}"), section.map_or("none", |_| "#546e7a"));
            if index > 0 {
                self.link(&format!("shelf{}", index - 1), "~~~", &format!("shelf{index}"));
            }
        }
    }

    fn sub_chart(&mut self, sub_chart: &SubChart) {
        let Some(heading) = &sub_chart.heading else { return self.flow(sub_chart) };
        self.open(&frame(sub_chart), heading, "TB");
        self.flow(sub_chart);
        self.close(&frame(sub_chart), "#b0bec5");
    }

    /// Mermaid 11 leaves room for one line of heading, and wraps a long one over the blocks.
    fn open(&mut self, id: &str, heading: &str, direction: &str) {
        let label = quoted(&[heading.replace('\n', " ")]);
        let label = if heading.len() > SHORT_HEADING { label.replace(' ', "#160;") } else { label };
        self.line(&format!("subgraph {id} [{label}]"));
        self.depth += 1;
        self.line(&format!("direction {direction}"));
    }

    /// A frame has no fill, since the arrows inside it are pale on a dark page.
    fn close(&mut self, id: &str, outline: &str) {
        self.depth -= 1;
        self.line("end");
        self.line(&format!("style {id} fill:none,stroke:{outline}"));
    }

    fn flow(&mut self, sub_chart: &SubChart) {
        let (flow, grid) = (&sub_chart.flow, Grid::new(&sub_chart.flow));
        for (block, face) in sub_chart.faces() {
            self.node(id(flow, block), face.symbol, &face.text);
        }
        let junctions = junctions(flow, &grid);
        flow.blocks().for_each(|(block, _)| self.arrows(sub_chart, &grid, &junctions, block));
        for to in junctions.iter().map(|&to| id(flow, to)) {
            self.link(&format!(r#"{to}_junction((" "))"#), "-->", &to);
            self.classes.entry(Symbol::Pass).or_default().push(format!("{to}_junction"));
        }
        self.invisible_edges(flow, &grid);
        for (block, face) in sub_chart.faces() {
            face.note.iter().for_each(|note| self.note(flow, block, note));
        }
    }

    fn node(&mut self, id: String, symbol: Symbol, text: &str) {
        let (open, close) = match symbol {
            Symbol::Terminator => ("([", "])"),
            Symbol::Process | Symbol::Pass | Symbol::Todo => ("[", "]"),
            Symbol::Data => ("[/", "/]"),
            Symbol::Decision => ("{", "}"),
            Symbol::Each => ("{{", "}}"),
            Symbol::Subroutine => ("[[", "]]"),
            Symbol::Annotation => (">", "]"),
        };
        self.line(&format!(
            "{id}{open}{}{close}",
            quoted(&wrap_with_joiners(text, symbol.columns()))
        ));
        self.classes.entry(symbol).or_default().push(id);
    }

    fn arrows(&mut self, sub_chart: &SubChart, grid: &Grid, junctions: &[BlockId], from: BlockId) {
        let flow = &sub_chart.flow;
        for exit in flow.exits(from) {
            let rows = grid.descent(from, exit.to).unwrap_or(1).min(MAX_LINK_LENGTH);
            let answer =
                sub_chart.answer(from, exit.arrow.branch).map(|answer| format!("|{answer}|"));
            let arrow = format!("-{}>{}", "-".repeat(rows), answer.unwrap_or_default());
            let is_joined = junctions.contains(&exit.to) && grid.descent(from, exit.to).is_none();
            let head = id(flow, exit.to) + if is_joined { "_junction" } else { "" };
            self.link(&id(flow, from), &arrow, &head);
        }
    }

    /// Invisible links bend the arrows near them, so they are added only if a link is too long.
    fn invisible_edges(&mut self, flow: &Flow, grid: &Grid) {
        let mut arrows = flow.graph.edge_references();
        if arrows.any(|arrow| grid.descent(arrow.source(), arrow.target()) > Some(MAX_LINK_LENGTH))
        {
            let invisible_edges =
                flow.blocks().filter_map(|(block, _)| Some((block, grid.invisible_edge(block)?)));
            invisible_edges
                .for_each(|(upper, lower)| self.link(&id(flow, upper), "~~~", &id(flow, lower)));
        }
    }

    /// A note cannot share its block's row. It hangs above, where it cannot fall below End.
    fn note(&mut self, flow: &Flow, block: BlockId, note: &str) {
        let (shape, own) = (id(flow, block), format!("{}_note", id(flow, block)));
        self.node(own.clone(), Symbol::Annotation, note);
        let (upper, lower) = if block.index() > 0 { (own, shape) } else { (shape, own) };
        self.link(&upper, "-.-", &lower);
    }

    fn link(&mut self, from: &str, link: &str, to: &str) {
        self.links += 1;
        self.line(&format!("{from} {link} {to}"));
    }

    fn paint(&mut self) {
        for (symbol, ids) in std::mem::take(&mut self.classes) {
            let (fill, line) = symbol.colours();
            let dashes = if symbol == Symbol::Todo { ",stroke-dasharray:5 4" } else { "" };
            self.line(&format!("classDef {symbol} fill:{fill},stroke:{line},color:{INK}{dashes}"));
            self.line(&format!("class {} {symbol}", ids.join(",")));
        }
    }

    /// Writes what no shape shows as comments. Mermaid reads directives even there, so `%` is escaped.
    fn unseen_keys(&mut self, diagram: &Diagram, flow: &Flow) {
        for (block, _) in flow.blocks() {
            for (key, value) in diagram.unseen_keys(flow, block) {
                let value = serde_json::Value::from(value).to_string().replace('%', r"\u0025");
                self.line(&format!("%% {} {key}: {value}", id(flow, block)));
            }
        }
    }

    fn excess(&self) -> Option<String> {
        let characters = self.text.encode_utf16().count();
        let sizes = [(self.links, MAX_LINKS, "links"), (characters, MAX_CHARACTERS, "characters")];
        let (size, most, unit) = sizes.into_iter().find(|(size, most, _)| size > most)?;
        let (size, most) = (thousands(size as u64), thousands(most as u64));
        Some(format!(
            "this diagram has {size} {unit}, and Mermaid shows none with more than {most}"
        ))
    }
}

/// The blocks whose back arrows meet at a small circle, from which one arrow goes on.
fn junctions(flow: &Flow, grid: &Grid) -> Vec<BlockId> {
    let going_back = |to| {
        let tails = flow.graph.neighbors_directed(to, Incoming);
        tails.filter(|&from| grid.descent(from, to).is_none()).count()
    };
    flow.blocks().map(|(block, _)| block).filter(|&to| going_back(to) > MAX_BACK_ARROWS).collect()
}

fn id(flow: &Flow, block: BlockId) -> String {
    format!("b{}", flow[block].number)
}

fn frame(SubChart { flow, .. }: &SubChart) -> String {
    format!("chart{}", flow[flow.start()].number)
}

fn quoted(lines: &[String]) -> String {
    let label = lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("<br>");
    format!("\"{}\"", if label.is_empty() { " " } else { &label })
}

/// A label passes through Mermaid's own syntax, Markdown and HTML, and each reads marks of its own.
/// Those become entities, and the rest is left readable.
fn escape(line: &str) -> String {
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::new();
    for (at, c) in line.char_indices() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let is_markup = match c {
            '-' | '+' | '=' => at == 0,
            '.' if before.ends_with("www") => true,
            '.' | ')' => at == digits && digits > 0,
            _ => r##""#&<>`\*_$:%~[]@"##.contains(c),
        };
        let would_be_lost = c == ' '
            && (before.is_empty()
                || after.is_empty()
                || before.ends_with(' ')
                || before.ends_with("direction"));
        match (is_markup, would_be_lost) {
            (true, _) => escaped += &format!("#{};", u32::from(c)),
            (_, true) => escaped += "#160;",
            _ => escaped.push(c),
        }
    }
    escaped
}
