//! `todo`: a part of the chart has not been designed yet.

use crate::analysis::Report;
use crate::base::{Diagnostic, Severity};
use crate::chart::BlockKind;
use crate::check::FlowContext;
use crate::lang::Fault;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (_, block) in cx.flow.blocks() {
        if let BlockKind::Todo(words) = &block.kind {
            let fault = Fault::todo(words).at(block.span);
            report.add(Diagnostic { severity: Severity::Warning, ..fault });
        }
    }
}
