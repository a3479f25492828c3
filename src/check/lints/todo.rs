//! `todo`: a part of the chart has not been designed yet.

use crate::analysis::Report;
use crate::base::{Diagnostic, Severity};
use crate::check::FlowContext;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (_, block) in cx.flow.blocks() {
        if block.caption.untranslated.is_some_and(|it| it.is_reported) {
            report.claim(block.span);
        } else if let Some(fault) = block.unfinished() {
            report.add(Diagnostic { severity: Severity::Warning, ..fault.at(block.span) });
        }
    }
}
