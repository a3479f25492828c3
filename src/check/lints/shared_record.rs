//! `shared-record`: a loop fills in one record and puts it in a list again and again, so that every
//! item is that same record. In Cambridge's pseudocode each would be a copy.

use std::collections::HashSet;

use crate::analysis::{AccessKind, Report};
use crate::base::Code;
use crate::chart::{Block, BlockKind};
use crate::check::FlowContext;
use crate::lang::{Effect, Types};
use crate::syntax::Expr;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    let sets = cx.accesses.all().filter(|(_, it)| !matches!(it.kind, AccessKind::Read));
    let renewed: HashSet<_> = sets
        .flat_map(|(block, set)| flow.loops_around(block).map(move |it| (it.test, set.variable)))
        .collect();
    for (id, block) in flow.blocks() {
        let Some(outermost) = flow.loops_around(id).last() else { continue };
        for item in stored(cx, block) {
            if let Some(name) = item.variable_name()
                && let Some(variable) = cx.accesses.scope.local(name)
                && cx.types(block, item) == Types::RECORD
                && !renewed.contains(&(outermost.test, variable))
                && !cx.local(variable).is_shared
            {
                let warning = Code::SharedRecord
                    .warning(item.span, "every pass puts the same record in the list");
                report.add(
                    warning
                        .note(format!("a record is shared and not copied, so changing `{name}` changes all those items"))
                        .hint(format!("write `copy({name})`, or make a new record on each pass")),
                );
            }
        }
    }
}

/// What a block puts into a list.
fn stored<'a>(cx: &FlowContext, block: &'a Block) -> Vec<&'a Expr> {
    let adds =
        |call: &&Expr| cx.chart.names.builtin(call).is_some_and(|it| it.effect == Effect::AddsItem);
    let mut all =
        Vec::from_iter(block.walk().filter(adds).filter_map(|call| call.children().pop()));
    if let BlockKind::Set(assignments) = &block.kind {
        let is_item = |last: &Expr| last.field_name().is_none();
        let items = assignments.iter().filter(|it| it.target.indexes.last().is_some_and(is_item));
        all.extend(items.map(|assignment| &assignment.value));
    }
    all
}
