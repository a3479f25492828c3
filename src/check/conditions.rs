//! Constant folding of conditions.

use std::cmp::Ordering;

use crate::lang::{Binary, Precedence, Unary};
use crate::syntax::{Expr, ExprKind};

/// The value of a condition, if it is constant.
pub(super) fn truth(condition: &Expr) -> Option<bool> {
    let condition = condition.ungrouped();
    match &condition.kind {
        ExprKind::Bool(truth) => Some(*truth),
        ExprKind::Unary { .. } => Some(!truth(condition.operand_of(Unary::Not)?)?),
        ExprKind::Chain { .. } if condition.precedence() <= Precedence::And => {
            let decisive = condition.precedence() == Precedence::Or;
            let sides: Vec<_> = condition.children().into_iter().map(truth).collect();
            if sides.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!sides.contains(&None)).then_some(!decisive)
            }
        }
        _ => condition.as_binary().and_then(|(left, sign, right)| compare(left, sign, right)),
    }
}

pub(super) fn compare(left: &Expr, operator: Binary, right: &Expr) -> Option<bool> {
    let order = match (&left.kind, &right.kind) {
        (ExprKind::Variable(left), ExprKind::Variable(right)) if left == right => Ordering::Equal,
        (ExprKind::Text(left), ExprKind::Text(right)) => left.cmp(right),
        (ExprKind::Real(left), ExprKind::Real(right)) => left.total_cmp(right),
        _ => left.as_int()?.cmp(&right.as_int()?),
    };
    Some(outcomes(operator)? & (1 << (1 - order as i8)) != 0)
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
