//! Constant folding of conditions.

use std::cmp::Ordering;

use crate::lang::{Binary, Precedence, Unary};
use crate::syntax::{Expr, ExprKind};

/// The value of a condition, if it is constant.
pub(super) fn truth(condition: &Expr) -> Option<bool> {
    let condition = condition.ungrouped();
    match &condition.kind {
        ExprKind::Bool(truth) => Some(*truth),
        ExprKind::Unary { operator, operand } if operator.kind == Unary::Not => {
            truth(operand).map(|truth| !truth)
        }
        ExprKind::Chain { .. } if condition.precedence() <= Precedence::And => {
            let decisive = condition.precedence() == Precedence::Or;
            let sides: Vec<_> = condition.children().into_iter().map(truth).collect();
            if sides.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!sides.contains(&None)).then_some(!decisive)
            }
        }
        _ => {
            comparison(condition).and_then(|(left, operator, right)| compare(left, operator, right))
        }
    }
}

pub(super) fn comparison(expr: &Expr) -> Option<(&Expr, Binary, &Expr)> {
    let ExprKind::Chain { first, rest } = &expr.ungrouped().kind else { return None };
    let [link] = rest.as_slice() else { return None };
    Some((first, link.operator.kind, &link.operand))
}

pub(super) fn compare(left: &Expr, operator: Binary, right: &Expr) -> Option<bool> {
    let order = match (&left.kind, &right.kind) {
        (ExprKind::Variable(left), ExprKind::Variable(right)) if left == right => Ordering::Equal,
        (ExprKind::Text(left), ExprKind::Text(right)) => left.cmp(right),
        (ExprKind::Real(left), ExprKind::Real(right)) => left.total_cmp(right),
        _ => int(left)?.cmp(&int(right)?),
    };
    Some(outcomes(operator)? & (1 << (1 - order as i8)) != 0)
}

fn int(expr: &Expr) -> Option<i64> {
    match &expr.ungrouped().kind {
        ExprKind::Int(int) => Some(*int),
        ExprKind::Unary { operator, operand } if operator.kind == Unary::Minus => {
            int(operand)?.checked_neg()
        }
        _ => None,
    }
}

/// One bit each for less, equal and greater, from the left.
pub(super) fn outcomes(operator: Binary) -> Option<u8> {
    Some(match operator {
        Binary::Less => 0b100,
        Binary::LessOrEqual => 0b110,
        Binary::Equal => 0b010,
        Binary::NotEqual => 0b101,
        Binary::GreaterOrEqual => 0b011,
        Binary::Greater => 0b001,
        _ => return None,
    })
}
