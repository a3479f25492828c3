//! Arrows as edges: the corner that each leaves by, and the lane that it runs in.

use std::cmp::Reverse;

use super::STRAIGHT;
use crate::chart::{BlockId, Flow};
use crate::draw::SubChart;
use crate::draw::grid::Grid;

pub(super) struct Edge {
    pub from: BlockId,
    pub to: BlockId,
    pub attributes: String,
    lane: Lane,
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
    let (flow, mut edges) = (&sub_chart.flow, Vec::new());
    for (from, _) in flow.blocks() {
        // The shorter arrow chooses its corner first.
        let mut exits = flow.exits(from);
        exits.sort_by_key(|exit| grid.cell(exit.to).row.abs_diff(grid.cell(from).row));
        let mut taken = None;
        for exit in exits {
            let (lane, port) = route(grid, from, exit.to, taken);
            let mut attributes = edge_attributes(flow, grid, from, exit.to, lane);
            if let Some(answer) = sub_chart.answer(from, exit.arrow.branch) {
                // The angle turns the word off its arrow, so that it stands beside the corner.
                let angle = if port == 's' { 60 } else { 40 };
                attributes +=
                    &format!(r#", tailport={port}, taillabel="{answer}", labelangle={angle}"#);
            } else if matches!(lane, Lane::Left(_)) {
                attributes += ", tailport=w";
            }
            edges.push(Edge { from, to: exit.to, attributes, lane });
            taken = Some(port);
        }
        edges.extend(grid.invisible_edge(from).map(|to| invisible_edge(grid, from, to)));
    }
    edges.sort_by_key(|edge| (edge.from.min(edge.to), edge.lane));
    edges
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
        (true, 's') => (Lane::Right(from.max(to)), 'e'),
        (true, _) => (lane, 's'),
    }
}

/// An edge's length, weight and head port.
fn edge_attributes(flow: &Flow, grid: &Grid, from: BlockId, to: BlockId, lane: Lane) -> String {
    match (grid.descent(from, to), lane) {
        (None, Lane::Left(_)) => "weight=0, headport=w".to_owned(),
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

fn invisible_edge(grid: &Grid, from: BlockId, to: BlockId) -> Edge {
    let weight = if grid.cell(from).below == Some(to) { STRAIGHT } else { 0 };
    let rows = grid.descent(from, to).unwrap_or(1);
    let attributes = format!("minlen={rows}, weight={weight}, style=invis");
    Edge { from, to, attributes, lane: Lane::Straight }
}
