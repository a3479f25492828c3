//! `unreachable`: no arrow leads here from Start, so this block never runs.

use petgraph::visit::Dfs;

use crate::analysis::Report;
use crate::base::Code;
use crate::chart::BlockKind;
use crate::check::FlowContext;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    let mut told = Dfs::new(&flow.graph, flow.start());
    while told.next(&flow.graph).is_some() {}
    for (id, block) in flow.blocks() {
        // Nobody wrote these, so nobody can remove them.
        let is_implied = matches!(block.kind, BlockKind::End)
            || block.counting.as_ref().is_some_and(|counting| counting.is_increment);
        if is_implied || told.discovered.contains(id.index()) {
            continue;
        }
        report.add(
            Code::Unreachable.warning(block.span, "nothing leads to this step, so it never runs").hint(
                "every path before it ends in a `return`, `stop`, `break`, `continue` or `goto`; move it before that, or remove it",
            ),
        );
        told.move_to(id);
        while told.next(&flow.graph).is_some() {}
    }
}
