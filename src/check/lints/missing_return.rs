//! `missing-return`: a value is needed from a function that gives none, or none on some path.

use crate::analysis::{Callee, Report};
use crate::base::Code;
use crate::chart::BlockKind;
use crate::check::FlowContext;
use crate::check::context::code;
use crate::check::paths::with_branches;
use crate::lang::{Types, type_errors};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    on_every_path(cx, report);
    on_some_path(cx, report);
}

fn on_every_path(cx: &FlowContext, report: &mut Report) {
    for call in cx.calls().filter(|call| !call.is_step) {
        let (name, span) = (&call.name.text, call.expr.span);
        match call.callee {
            Callee::Builtin(builtin) if builtin.returns == Types::NONE => {
                report.add(type_errors::no_value(builtin).at(span));
            }
            Callee::Function(position, _) => {
                let endings = cx.chart.endings[position];
                if endings.without_value && !endings.with_value && !endings.todo {
                    let message = format!("`{name}` gives no value, but one is needed here");
                    report.add(Code::MissingReturn.error(span, message).hint(format!(
                        "end `{name}` with `return: …`, or make this a step of its own: `call: {}`",
                        code(call.expr)
                    )));
                }
            }
            Callee::Builtin(_) | Callee::Record(..) => {}
        }
    }
}

fn on_some_path(cx: &FlowContext, report: &mut Report) {
    let (flow, chart) = (cx.flow, cx.chart);
    let Some(name) = &flow.function else { return };
    let is_only_a_step = chart.called.contains(flow.name()) && !chart.asked.contains(flow.name());
    if !cx.endings.with_value || cx.endings.todo || is_only_a_step {
        return;
    }
    let mut endings = flow.blocks().filter(|&(id, _)| cx.paths.reaches(id));
    let bare =
        endings.find(|(_, block)| matches!(block.kind, BlockKind::End | BlockKind::Return(None)));
    let Some((id, block)) = bare else { return };
    let message = format!("`{}` returns a value on some paths, but not on all", name.text);
    let warning = |span| Code::MissingReturn.warning(span, &message);
    let warning = match block.kind {
        BlockKind::End => warning(name.span)
            .label(name.span, "it can reach its end with no `return`")
            .hint("add a `return: …` as its last step, for when no other is reached"),
        _ => warning(block.span)
            .label(block.span, "this gives no value")
            .hint("write the value after it: `return: …`"),
    };
    let branches = report.search(|| cx.paths.branches(flow, id, None));
    report.add(with_branches(warning, flow, branches));
}
