//! `bad-file`: a file's name is not allowed, or the chart uses a file and never opens one.

use crate::analysis::Report;
use crate::chart::BlockKind;
use crate::check::FlowContext;
use crate::lang::{Builtin, files};
use crate::syntax::ExprKind;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (_, expr) in cx.expressions() {
        if let ExprKind::Open { name, .. } = &expr.kind
            && let ExprKind::Text(text) = &name.kind
            && let Err(fault) = files::check_name(text)
        {
            report.add(fault.at(name.span));
        }
    }
    // A `todo` may be the step that opens it.
    if cx.chart.uses_files || cx.chart.endings.iter().any(|it| it.todo) {
        return;
    }
    for (_, block) in cx.flow.blocks() {
        let fault = match &block.kind {
            BlockKind::Output(output) if output.stream.is_file() => files::none_to_write(),
            BlockKind::Input(input) if input.stream.is_file() => files::none_to_read(),
            _ if block.walk().any(|it| cx.chart.names.builtin(it) == Some(Builtin::Eof)) => {
                files::none_to_read()
            }
            _ => continue,
        };
        report.add(fault.at(block.span));
    }
}
