//! `literal-braces`: a string inside code is no template, so `set: m = "Got {n}"` keeps its braces.

use std::collections::HashSet;

use crate::analysis::Report;
use crate::base::{Code, Span};
use crate::chart::{Block, BlockKind};
use crate::check::FlowContext;
use crate::syntax::{self, Expr, ExprKind};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    // A chart that calls `replace`, built in or its own, may fill in the braces itself.
    if cx.chart.calls_replace {
        return;
    }
    let values: HashSet<Span> = cx.flow.blocks().flat_map(|(_, block)| values(block)).collect();
    for (_, expr) in cx.expressions().filter(|(_, expr)| !values.contains(&expr.span)) {
        let ExprKind::Text(text) = &expr.kind else { continue };
        let placeholders = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let names = placeholders
            .flat_map(|placeholder| placeholder.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let names: Vec<&str> =
            names.filter(|name| cx.accesses.scope.local(name).is_some()).collect();
        let Some(name) = names.first() else { continue };
        let message =
            format!("these braces stay as they are, and do not show the value of `{name}`");
        let before =
            syntax::quote(&crate::base::words::shorten(text.split('{').next().unwrap_or(""), 40));
        report.add(
            Code::LiteralBraces.warning(expr.span, message)
                .note("braces are filled in only when the quotes go around a whole `output`, `prompt` or `return`")
                .hint(format!("join the parts with `&`, as in `{before} & {name}`")),
        );
        for name in names {
            report.explain(cx.flow, name);
        }
    }
}

/// The spans of a block's whole values. Those are templates, so their braces were escaped.
fn values(block: &Block) -> Vec<Span> {
    let (BlockKind::Output(_) | BlockKind::Return(_) | BlockKind::Input(_)) = block.kind else {
        return Vec::new();
    };
    let mut waiting: Vec<&Expr> = block.expressions();
    let mut spans = Vec::new();
    while let Some(value) = waiting.pop() {
        spans.push(value.span);
        if let ExprKind::List(items) = &value.kind {
            waiting.extend(items);
        }
    }
    spans
}
