//! A diagnostic as the page shows it, with the block that it is about.

use super::protocol::Problem;
use crate::base::{Code, Diagnostic, Source};
use crate::chart::{Block, BlockKind, Chart, Flow};

pub(super) fn problem(diagnostic: &Diagnostic, source: &Source, chart: Option<&Chart>) -> Problem {
    let at = diagnostic.span.start;
    let blocks = chart.iter().flat_map(|chart| &chart.flows).flat_map(Flow::blocks);
    let written = blocks.map(|(_, block)| block).filter(|block| {
        block.counting.is_none() && !matches!(block.kind, BlockKind::Start | BlockKind::End)
    });
    let before =
        written.filter(|block| block.span.start <= at).max_by_key(|block| block.span.start);
    // An input's other keys, such as its prompt, stand after its span.
    let block = before.filter(|it| at <= it.span.end || matches!(it.kind, BlockKind::Input(_)));
    // A function's End borrows the place of its last block, which may not have run.
    let mut ends = chart.iter().flat_map(|it| &it.flows).filter_map(|flow| Some(&flow[flow.end?]));
    let is_meant = |end: &&Block| diagnostic.code == Code::MissingReturn && end.span.start == at;
    let block = ends.find(is_meant).or(block);
    Problem {
        diagnostic: diagnostic.locate(source),
        block: block.map(|block| block.number),
        rendered: diagnostic.render(source, false),
    }
}
