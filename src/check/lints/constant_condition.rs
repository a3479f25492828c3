//! `constant-condition`: a decision always goes the same way. `while: true` is exempt.

use crate::analysis::Report;
use crate::base::{Code, Diagnostic};
use crate::chart::{BlockKind, Loop, LoopKind};
use crate::check::FlowContext;
use crate::check::conditions::{compare, truth};
use crate::check::context::code;
use crate::lang::Binary;
use crate::syntax::{Expr, ExprKind};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    for (id, block) in flow.blocks() {
        let BlockKind::Decision(condition) = &block.kind else { continue };
        let own_loop = flow.loops_around(id).next().filter(|it| it.test == id);
        let warn = |truth: bool| {
            let message = format!("this condition is always {truth}");
            Code::ConstantCondition.warning(condition.span, message)
        };
        if let Some(truth) = truth(condition) {
            let goes_round =
                own_loop.map(|it| (it.kind == LoopKind::Repeat { until: true }) != truth);
            if goes_round != Some(true) {
                report.add(warn(truth).hint("a condition asks about something that can differ from run to run, such as a variable"));
            }
        } else if let Some((truth, hint)) = one_value_for_two(condition) {
            report.add(warn(truth).hint(hint));
        } else if let Some(warning) =
            own_loop.and_then(|it| counts_the_wrong_way(cx, it, condition))
        {
            report.add(warning);
        }
    }
}

/// `x != 1 or x != 2`, and `x == 1 and x == 2`.
fn one_value_for_two(condition: &Expr) -> Option<(bool, String)> {
    let (first, logic, second) = condition.as_binary()?;
    let (sign, truth, meant) = match logic {
        Binary::Or => (Binary::NotEqual, true, "and"),
        Binary::And => (Binary::Equal, false, "or"),
        _ => return None,
    };
    let ((x, first_sign, a), (y, second_sign, b)) = (first.as_binary()?, second.as_binary()?);
    let is_slip = [first_sign, second_sign] == [sign; 2]
        && matches!((&x.kind, &y.kind), (ExprKind::Variable(x), ExprKind::Variable(y)) if x == y)
        && compare(a, Binary::NotEqual, b)?;
    let hint = || {
        format!("`{}` cannot be both {} and {}: did you mean `{meant}`?", code(x), code(a), code(b))
    };
    is_slip.then(|| (truth, hint()))
}

/// `for: i = 10 to 1`.
fn counts_the_wrong_way(cx: &FlowContext, it: &Loop, test: &Expr) -> Option<Diagnostic> {
    let LoopKind::Count { first, .. } = it.kind else { return None };
    let from = cx.flow[first].expressions()[0];
    let stride = cx.flow[first].counting.as_ref()?.stride.as_ref();
    let (counter, operator, limit) = test.as_binary()?;
    if compare(from, operator, limit)? {
        return None;
    }
    let (goes, meant) =
        if operator == Binary::LessOrEqual { ("up", "down to") } else { ("down", "to") };
    let (from, limit) = (code(from), code(limit));
    let message =
        format!("this loop never runs: it counts {goes}, and {from} is already past {limit}");
    let warning = Code::ConstantCondition.warning(it.span, message);
    let step = match stride {
        None => String::new(),
        Some(stride) if !stride.positive => return Some(warning),
        Some(stride) => format!(" step {}", code(&stride.amount)),
    };
    let warning = warning.hint(format!("write `for: {counter} = {from} {meant} {limit}{step}`"));
    Some(match stride.filter(|stride| cx.number(&stride.amount).is_none()) {
        Some(stride) => warning.note(format!(
            "if `{}` is less than 0, the loop does not turn round: the run stops with an error",
            code(&stride.amount)
        )),
        None => warning,
    })
}
