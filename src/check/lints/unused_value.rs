//! `unused-value`: a value is put in a variable, and no path reads it from there.

use crate::analysis::{Access, AccessKind, Liveness, Report};
use crate::base::{Code, Diagnostic, words};
use crate::chart::{Block, BlockKind};
use crate::check::FlowContext;
use crate::syntax::InputKind;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    // The step that reads it may be a `todo`, or unreachable.
    if cx.endings.todo || cx.is_reached.contains(&false) {
        return;
    }
    let mut liveness = Liveness::of(cx.accesses.scope);
    for (id, block) in flow.blocks().filter(|(_, block)| block.counting.is_none()) {
        if report.mentions(block.span) {
            continue;
        }
        for set in liveness.dead_stores(id) {
            if !is_on_purpose(cx, block, &set) && report.explain(flow, cx.name(set.variable)) {
                let warning = warning(cx, &set, report);
                report.add(warning);
            }
        }
    }
}

fn is_on_purpose(cx: &FlowContext, block: &Block, set: &Access) -> bool {
    match (set.kind, &block.kind) {
        _ if cx.name(set.variable).starts_with('_') => true,
        (AccessKind::Assign(value), _) if value.is_blank() => true,
        // Whoever sets a parameter means the caller to get the value.
        (AccessKind::Assign(_) | AccessKind::Input, _)
            if set.variable < cx.flow.parameters.len() =>
        {
            false
        }
        // An input that takes any line may only be there to pause.
        (_, BlockKind::Input(input)) => {
            input.domain.is_none() && matches!(input.kind, None | Some(InputKind::Text))
        }
        (AccessKind::Assign(value), _) => {
            // Many courses ask for every variable to be given a starting value.
            let is_starting_value =
                cx.is_read[set.variable] && cx.accesses.reads(value).next().is_none();
            cx.chart.names.may_have_effect(value) || is_starting_value
        }
        _ => true,
    }
}

fn warning(cx: &FlowContext, set: &Access, report: &mut Report) -> Diagnostic {
    let name = cx.name(set.variable);
    let warn = |message| Code::UnusedValue.warning(set.span, message);
    if set.variable < cx.flow.parameters.len() {
        return warn(format!("this new value of `{name}` is never used")).hint(format!(
            "setting a parameter does not change the caller's variable; `return` the new value, or put `ref {name}` in the function's heading"
        ));
    }
    if cx.is_read[set.variable] {
        return warn(format!("this value of `{name}` is never used"))
            .hint(format!("`{name}` is set again, or the end is reached, before any step reads it; check the order of the steps"));
    }
    let read = (0..cx.is_read.len()).filter(|&variable| cx.is_read[variable]);
    let hint = match report.search(|| words::nearest(name, read.map(|variable| cx.name(variable))))
    {
        Some(near) => format!("did you mean `{near}`?"),
        None if cx.flow.function.is_some() => {
            format!("give it back with `return: {name}`, or remove this step")
        }
        None => format!("show it with `output: {name}`, or remove this step"),
    };
    warn(format!("`{name}` is given a value, but is never used")).hint(hint)
}
