//! `real-equality`: arithmetic on reals is not exact, so `0.1 + 0.2 == 0.3` is false.

use std::collections::HashSet;

use crate::analysis::Report;
use crate::base::Code;
use crate::chart::BlockKind;
use crate::check::FlowContext;
use crate::check::context::code;
use crate::lang::{Binary, Builtin, Precedence, Types};
use crate::syntax::{Expr, ExprKind, Link};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    // Rounding takes away most of the errors that this warns of.
    if cx.chart.names.chart.main().precision.is_some() {
        return;
    }
    let computed = computed_variables(cx);
    let is_computed = |side: &Expr| match &side.ungrouped().kind {
        ExprKind::Variable(name) => computed.contains(name.as_str()),
        _ => is_arithmetic(side),
    };
    for (block, expr) in cx.expressions() {
        let ExprKind::Chain { first, rest } = &expr.kind else { continue };
        let [Link { operator, operand }] = rest.as_slice() else { continue };
        let sign = match operator.kind {
            Binary::Equal => "<",
            Binary::NotEqual => ">=",
            _ => continue,
        };
        let sides = [&**first, operand];
        let types = sides.map(|side| cx.types(block, side));
        let are_reals = types.contains(&Types::REAL)
            && types.iter().all(|&types| types == Types::REAL || types == Types::NUMBER);
        if are_reals && sides.into_iter().any(is_computed) && !sides.into_iter().any(is_exact) {
            let gap = Expr::binary((**first).clone(), Binary::Subtract, operand.clone());
            let message = "real numbers that have been worked out are seldom exactly equal";
            let note = "reals are rounded a little at each step: even `0.1 + 0.2 == 0.3` is false";
            let hint = format!("ask how close they are: `abs({}) {sign} 0.000001`", code(&gap));
            report.add(Code::RealEquality.warning(expr.span, message).note(note).hint(hint));
        }
    }
}

fn computed_variables<'a>(cx: &FlowContext<'a>) -> HashSet<&'a str> {
    let assignments = cx.flow.blocks().flat_map(|(_, block)| match &block.kind {
        BlockKind::Set(assignments) => assignments.as_slice(),
        _ => &[],
    });
    let computed =
        assignments.filter(|each| each.operator().is_some() || is_arithmetic(&each.value));
    computed.map(|each| each.target.variable.text.as_str()).collect()
}

fn is_arithmetic(expr: &Expr) -> bool {
    let precedence = expr.ungrouped().precedence();
    matches!(precedence, Precedence::Sum | Precedence::Product | Precedence::Power)
}

/// A test for zero guards a division, and a value is rounded in order to be compared.
fn is_exact(side: &Expr) -> bool {
    match &side.ungrouped().kind {
        ExprKind::Real(real) => *real == 0.0,
        // A chart's own `round` counts too, so the name is not resolved.
        ExprKind::Call { name, .. } => Builtin::named(&name.text) == Some(Builtin::Round),
        _ => false,
    }
}
