//! `unchanging-condition`: nothing in a loop changes what its test looks at, and nothing else
//! leaves it, so if it goes round once it goes round for ever.

use std::collections::HashSet;

use crate::analysis::Report;
use crate::base::{Code, words};
use crate::chart::{BlockId, BlockKind, Flow};
use crate::check::FlowContext;
use crate::check::conditions::truth;
use crate::lang::Types;
use crate::syntax::Expr;

/// What the blocks of one loop may do.
#[derive(Default, Clone)]
struct Effects {
    sets: HashSet<usize>,
    /// It may change a list, a record or a shared variable.
    changes_shared: bool,
    leaves: bool,
}

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    for (it, effects) in flow.loops.iter().zip(effects(cx)) {
        let test = &flow[it.test];
        let BlockKind::Decision(condition) = &test.kind else { continue };
        let reads = cx.accesses.of(it.test);
        let is_shared = |expr: &Expr| {
            expr.variable_name().is_some_and(|name| {
                cx.types(test, expr).overlaps(Types::COMPOUND)
                    || cx.accesses.scope.may_be_set_by_call(name)
            })
        };
        let may_end = effects.leaves
            || reads.iter().any(|read| effects.sets.contains(&read.variable))
            || (effects.changes_shared && condition.walk().any(is_shared))
            || !cx.chart.names.is_pure(condition);
        let mut names: Vec<&str> = reads.iter().map(|read| cx.name(read.variable)).collect();
        let is_told =
            names.iter().any(|name| report.explains(flow, name)) || truth(condition).is_some();
        if may_end || is_told || names.is_empty() || !cx.paths.reaches(it.test) {
            continue;
        }
        let mut seen = HashSet::new();
        names.retain(|&name| seen.insert(name));
        let names: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
        let message = format!(
            "nothing in this loop changes {}",
            words::shorten(&words::series(&names, "or"), 80)
        );
        report.add(
            Code::UnchangingCondition.warning(condition.span, message)
                .label(condition.span, "if the loop repeats once, it repeats for ever")
                .hint("add a step that does, and check that it is indented as far as the loop's other steps"),
        );
    }
}

fn effects(cx: &FlowContext) -> Vec<Effects> {
    let flow = cx.flow;
    let mut all = vec![Effects::default(); flow.loops.len()];
    for (id, block) in flow.blocks().filter(|(_, block)| block.within.is_some()) {
        let sets = cx.accesses.of(id).iter().filter(|access| !access.is_read());
        let changes_shared = block.targets().iter().any(|target| !target.indexes.is_empty())
            || cx.chart.calls(block).iter().any(|call| call.callee.may_have_effect());
        let exits = flow.exits(id);
        let ends = exits.is_empty() || cx.chart.may_stop(block);
        let onward: Vec<Vec<usize>> =
            exits.iter().map(|exit| around(flow, exit.to).collect()).collect();
        for index in around(flow, id) {
            let jumps_out =
                id != flow.loops[index].test && onward.iter().any(|loops| !loops.contains(&index));
            all[index].sets.extend(sets.clone().map(|set| set.variable));
            all[index].changes_shared |= changes_shared;
            all[index].leaves |= ends || jumps_out;
        }
    }
    all
}

fn around(flow: &Flow, block: BlockId) -> impl Iterator<Item = usize> {
    std::iter::successors(flow[block].within, |&inner| flow.loops[inner].within)
}
