//! A Parsons problem, whose blocks may only be moved: the chart must have each once, and no others.

use std::mem::discriminant;

use crate::base::{Code, Diagnostic};
use crate::chart::{self, Block, BlockKind, Chart, Flow};
use crate::syntax::Document;

pub(super) fn breach(chart: &Chart, start: &Document) -> Option<Diagnostic> {
    let start = chart::lower(start, &mut Vec::new());
    let mut unused = Vec::from_iter(written(&start).map(code));
    for block in written(chart) {
        let own = code(block);
        let Some(position) = unused.iter().position(|given| *given == own) else {
            let message = "this is not one of the blocks that were given";
            return Some(Code::BrokenRule.error(block.span, message).hint("only move the blocks"));
        };
        unused.swap_remove(position);
    }
    let main = chart.main();
    let missing =
        Code::BrokenRule.error(main[main.start()].span, "a block that was given is missing");
    (!unused.is_empty()).then(|| missing.hint("use every block once"))
}

fn written(chart: &Chart) -> impl Iterator<Item = &Block> {
    let all = chart.flows.iter().flat_map(Flow::blocks).map(|(_, block)| block);
    all.filter(|block| !matches!(block.kind, BlockKind::Start | BlockKind::End))
}

/// What a block says, however it is spaced and quoted.
fn code(block: &Block) -> impl PartialEq + use<> {
    let names = block.changed().into_iter().map(|name| name.text.clone());
    let values = block.expressions().into_iter().map(ToString::to_string);
    (discriminant(&block.kind), Vec::from_iter(names.chain(values)))
}
