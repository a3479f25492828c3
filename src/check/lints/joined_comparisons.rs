//! `joined-comparisons`: `a == 1 & b == 2` joins `1` and `b` into text, where `and` was meant.

use crate::analysis::Report;
use crate::base::Code;
use crate::check::FlowContext;
use crate::lang::Precedence;
use crate::syntax::ExprKind;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (block, expr) in cx.expressions() {
        let suspect = match (&expr.kind, expr.precedence()) {
            (ExprKind::Chain { rest, .. }, Precedence::Comparison) => {
                let mut between = rest.iter().rev().skip(1).map(|link| &link.operand);
                between.find(|operand| operand.precedence() == Precedence::Join)
            }
            (_, Precedence::Join) => {
                let is_truth = |part| cx.types(block, part) == crate::lang::Types::BOOL;
                expr.children().into_iter().all(is_truth).then_some(expr)
            }
            _ => None,
        };
        if let Some(joined) = suspect {
            let message = "`&` joins values into text, and does not mean `and`";
            let warning = Code::JoinedComparisons.warning(joined.span, message);
            let hint = "to ask whether both are true, write `and` in place of `&`";
            report.add(warning.label(joined.span, "this becomes one text").hint(hint));
        }
    }
}
