//! `endless-loop`: these blocks lead round and round, and no arrow leads out of them.

use std::collections::HashSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use crate::analysis::Report;
use crate::base::Code;
use crate::chart::BlockId;
use crate::check::FlowContext;
use crate::check::context::open_exits;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    let exits = flow
        .blocks()
        .flat_map(|(id, _)| open_exits(flow, id).into_iter().map(move |exit| (id, exit.to)));
    let open = DiGraph::<(), ()>::from_edges(exits);
    for circle in kosaraju_scc(&open) {
        let inside: HashSet<BlockId> = circle.iter().copied().collect();
        let is_trapped = |&block: &BlockId| {
            let mut next = open.neighbors(block).peekable();
            next.peek().is_some()
                && next.all(|to| inside.contains(&to))
                && !cx.chart.may_stop(&flow[block])
        };
        let Some(&top) = circle.iter().min() else { continue };
        if !cx.paths.reaches(top) || !circle.iter().all(is_trapped) {
            continue;
        }
        let has_no_way_out = |test| inside.contains(&test) && open.neighbors(test).count() == 1;
        let warn = |span| Code::EndlessLoop.warning(span, "this loop has no way out");
        report.add(match flow.loops_around(top).find(|it| has_no_way_out(it.test)) {
            Some(it) => warn(it.span)
                .hint("give it a condition that can change, or put a `break` in an `if` inside it"),
            None => warn(flow[top].span)
                .label(flow[top].span, "every path from here comes back here")
                .hint("put the `goto` in an `if`, so that the run can sometimes go on"),
        });
    }
}
