//! `hidden-variable`: a function sets a name of the main chart and never reads it. That makes a
//! variable of its own, and leaves the one of the main chart as it was.

use crate::analysis::{AccessKind, Report};
use crate::base::Code;
use crate::check::FlowContext;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let (flow, main) = (cx.flow, cx.chart.main);
    if flow.function.is_none() || cx.endings.todo {
        return;
    }
    for (_, access) in cx.accesses.all() {
        let name = cx.name(access.variable);
        let may_be_for_main = match access.kind {
            AccessKind::Assign(_) => true,
            // Both charts may pause with an input that neither reads.
            AccessKind::Input => cx.chart.read_in_main.contains(name),
            _ => false,
        };
        if may_be_for_main
            && !cx.is_read[access.variable]
            && access.variable >= flow.parameters.len()
            && let Some(outer) = main.local(name)
            && report.explain(flow, name)
        {
            let message = format!("this does not change the `{name}` of the main chart");
            report.add(
                Code::HiddenVariable.warning(access.span, message)
                    .label(access.span, format!("this `{name}` belongs to `{}`, which never reads it", flow.name()))
                    .label(main.locals[outer].span, "this is a different variable")
                    .hint(format!(
                        "end the function with `return: {name}`, and call it with `set: {name} = {}({})`; or start it with `global: {name}`",
                        flow.name(),
                        if flow.parameters.is_empty() { "" } else { "…" }
                    )),
            );
        }
    }
}
