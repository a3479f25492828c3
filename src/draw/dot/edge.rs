//! Arrows as edges: the corner that each leaves by, and the lane that it runs in.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Node, STRAIGHT};
use crate::chart::{BlockId, Flow};
use crate::draw::SubChart;
use crate::draw::grid::{Cell, Grid, Rail};

pub(super) struct Edge {
    pub from: Node,
    pub to: Node,
    pub attributes: String,
}

/// Where an edge runs, ordered from left to right. On each side, a lower edge is further out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lane {
    Left(Reverse<BlockId>),
    Straight,
    Right(BlockId),
}

/// Every arrow and invisible edge, in the left-to-right order that `ordering=out` will keep.
pub(super) fn edges(sub_chart: &SubChart, grid: &Grid) -> Vec<Edge> {
    let (mut edges, mut anchored) = (Vec::new(), BTreeSet::new());
    for (block, _) in sub_chart.flow.blocks() {
        let invisible = grid.invisible_edge(block).map(|to| invisible_edge(grid, block, to));
        for (lane, edge) in arrows(sub_chart, grid, block).into_iter().chain(invisible) {
            let (from, to) = (edge.from, edge.to.block());
            let place = (block.min(to), lane);
            edges.push((place, edge));
            // Graphviz orders a node with no edge from above last, which sends a loop's line across
            // the chart. So each node beside a block gets an invisible one.
            if grid.descent(block, to).is_some() && anchored.insert(to) {
                let anchor = |to| Edge { from, to, attributes: "weight=0, style=invis".into() };
                edges.extend(beside(sub_chart, grid, to).into_iter().map(|it| (place, anchor(it))));
            }
        }
    }
    edges.sort_by_key(|&(place, _)| place);
    edges.into_iter().map(|(_, edge)| edge).collect()
}

/// The nodes to the right of a block that have nothing above them.
fn beside(sub_chart: &SubChart, grid: &Grid, block: BlockId) -> Vec<Node> {
    let has_note = sub_chart.faces[block.index()].note.is_some();
    match grid.cell(block) {
        Cell { beside: Some(arm), .. } if grid.cell(arm).is_top => {
            [vec![Node::Block(arm)], beside(sub_chart, grid, arm)].concat()
        }
        Cell { rail: Some(Rail { above: None, .. }), .. } => vec![Node::Rail(block)],
        _ if has_note && sub_chart.flow.exits(block).len() < 2 => vec![Node::Note(block)],
        _ => Vec::new(),
    }
}

fn arrows(sub_chart: &SubChart, grid: &Grid, from: BlockId) -> Vec<(Lane, Edge)> {
    let (flow, here) = (&sub_chart.flow, grid.cell(from));
    // One arrow leaves the foot of a rail, for all that join it.
    let tail = match here.rail {
        Some(Rail { is_foot: false, .. }) => return Vec::new(),
        Some(_) => Node::Rail(from),
        None => Node::Block(from),
    };
    // The shorter arrow chooses its corner first.
    let mut exits = flow.exits(from);
    exits.sort_by_key(|exit| grid.cell(exit.to).row.abs_diff(here.row));
    let (mut arrows, mut taken) = (Vec::new(), None);
    for exit in exits {
        let (lane, port) = route(grid, from, exit.to, taken);
        let mut attributes = edge_attributes(flow, grid, from, exit.to, lane);
        if let Some(answer) = sub_chart.answer(from, exit.arrow.branch) {
            // A level edge finds the corner by itself, and a port would bend it.
            if here.beside != Some(exit.to) {
                attributes += &format!(", tailport={port}");
            }
            attributes += &tail_label(answer, port);
        } else if matches!(lane, Lane::Left(_)) {
            attributes += ", tailport=w";
        }
        arrows.push((lane, Edge { from: tail, to: Node::Block(exit.to), attributes }));
        taken = Some(port);
    }
    arrows
}

/// Graphviz places a word by its middle, so a longer one must be further off to clear its arrow.
fn tail_label(word: &str, port: char) -> String {
    let points = 4.5 + 2.8 * word.chars().count().max(3) as f64;
    let (along, aside) = if port == 's' { (7.5, points) } else { (points, 9.5) };
    let (angle, distance) = (aside.atan2(along).to_degrees(), aside.hypot(along) / 10.0);
    format!(r#", taillabel="{word}", labelangle={angle:.0}, labeldistance={distance:.1}"#)
}

/// An arrow's lane, and the compass point that it leaves by.
fn route(grid: &Grid, from: BlockId, to: BlockId, taken: Option<char>) -> (Lane, char) {
    let (here, there) = (grid.cell(from), grid.cell(to));
    let (lane, port) = match grid.descent(from, to) {
        Some(_) if here.below == Some(to) => (Lane::Straight, 's'),
        Some(_) if here.below.is_none() && there.column < here.column => (Lane::Straight, 's'),
        None if here.column == there.column => (Lane::Left(Reverse(from)), 'w'),
        _ => (Lane::Right(from.max(to)), 'e'),
    };
    match (taken == Some(port), port) {
        (false, _) => (lane, port),
        (true, 's' | 'w') => (Lane::Right(from.max(to)), 'e'),
        (true, _) => (lane, 's'),
    }
}

/// An edge's length, weight and head port.
fn edge_attributes(flow: &Flow, grid: &Grid, from: BlockId, to: BlockId, lane: Lane) -> String {
    match (grid.descent(from, to), lane) {
        (None, Lane::Left(_)) => "weight=0, headport=w".to_owned(),
        (None, _) if grid.cell(from).beside == Some(to) => "minlen=2".to_owned(),
        (None, _) => "weight=0".to_owned(),
        (Some(rows), _) if grid.cell(from).below == Some(to) => {
            format!("minlen={rows}, weight={STRAIGHT}")
        }
        // Without a port it could land on the corner that one of the diamond's arrows leaves by.
        (Some(rows), _) if leaves_east(flow, grid, to) => format!("minlen={rows}, headport=n"),
        (Some(rows), _) => format!("minlen={rows}"),
    }
}

fn leaves_east(flow: &Flow, grid: &Grid, block: BlockId) -> bool {
    let exits = flow.exits(block);
    exits.len() > 1 && exits.iter().any(|exit| route(grid, block, exit.to, None).1 == 'e')
}

fn invisible_edge(grid: &Grid, from: BlockId, to: BlockId) -> (Lane, Edge) {
    let weight = if grid.cell(from).below == Some(to) { STRAIGHT } else { 0 };
    let rows = grid.descent(from, to).unwrap_or(1);
    let attributes = format!("minlen={rows}, weight={weight}, style=invis");
    (Lane::Straight, Edge { from: Node::Block(from), to: Node::Block(to), attributes })
}
