//! Flowgorithm's operators as ours, with brackets wherever the two would group differently.
//!
//! There, a sign and `not` bind tightest, powers group from the left, and comparisons do not chain.

use super::typed::{self, Result, Type, Typed, mistake};
use crate::base::Span;
use crate::lang::{Binary, Builtin, Precedence, Unary};
use crate::syntax::{ExprKind, Link, Spelled};

pub(super) fn operator(written: &str) -> Binary {
    match written.to_lowercase().as_str() {
        "||" | "or" | "∨" => Binary::Or,
        "&&" | "and" | "∧" => Binary::And,
        "==" | "=" => Binary::Equal,
        "!=" | "<>" | "≠" => Binary::NotEqual,
        "<" => Binary::Less,
        "<=" | "≤" => Binary::LessOrEqual,
        ">" => Binary::Greater,
        ">=" | "≥" => Binary::GreaterOrEqual,
        "&" => Binary::Join,
        "+" => Binary::Add,
        "-" => Binary::Subtract,
        "*" | "×" => Binary::Multiply,
        "/" | "÷" => Binary::Divide,
        "%" | "mod" => Binary::Mod,
        _ => Binary::Power,
    }
}

/// Builds the tree with the shunting-yard algorithm.
pub(super) fn shunting_yard(first: Typed, rest: Vec<(Binary, Typed)>) -> Result<Typed> {
    let (mut waiting, mut right) = (Vec::<(Typed, Binary)>::new(), first);
    for (next, operand) in rest {
        while let Some((left, operator)) =
            waiting.pop_if(|(_, operator)| operator.precedence() >= next.precedence())
        {
            right = binary(left, operator, right)?;
        }
        waiting.push((std::mem::replace(&mut right, operand), next));
    }
    waiting.into_iter().try_rfold(right, |right, (left, operator)| binary(left, operator, right))
}

pub(super) fn prefixed(written: &str, span: Span, operand: Typed) -> Result<Typed> {
    let (operator, wanted) = match written {
        "+" => return Ok(operand),
        "-" => (Spelled { kind: Unary::Minus, spelling: "-" }, Type::Number),
        _ => (Spelled { kind: Unary::Not, spelling: "not" }, Type::Boolean),
    };
    let (kind, depth, span) = (operand.kind, operand.depth, span.to(operand.expr.span));
    let operand = Box::new(operand.stored_as(wanted)?);
    Typed::new(kind, ExprKind::Unary { operator, operand }, span).above(depth)
}

pub(super) fn binary(left: Typed, operator: Binary, right: Typed) -> Result<Typed> {
    if operator == Binary::Join && left.ends_in_return && is_line_feed(&right) {
        return Ok(Typed { ends_in_return: false, ..left });
    }
    let (left, right) = reconciled(left.single()?, operator, right.single()?)?;
    let (kind, precedence) = (result(&left, operator, &right)?, operator.precedence());
    let span = left.expr.span.to(right.expr.span);
    let operand = match right.expr.precedence() {
        Precedence::Sign => right.expr,
        _ => right.expr.bracketed(precedence),
    };
    let link = Link { operator: operator.into(), operand };
    let continues = left.expr.precedence() == precedence
        && !matches!(precedence, Precedence::Comparison | Precedence::Power);
    let (first, mut rest, depth) = match left.expr.kind {
        ExprKind::Chain { first, rest } if continues => (first, rest, left.depth.saturating_sub(1)),
        _ => (Box::new(left.expr.bracketed(precedence)), Vec::new(), left.depth),
    };
    rest.push(link);
    let run = Typed::new(kind, ExprKind::Chain { first, rest }, span);
    let ends_in_return = operator == Binary::Join && right.ends_in_return;
    Typed { ends_in_return, ..run }.above(depth.max(right.depth))
}

fn is_line_feed(value: &Typed) -> bool {
    !value.ends_in_return && matches!(&value.expr.kind, ExprKind::Text(text) if text == "\n")
}

/// The operands, converted where our operator would refuse them as they are.
fn reconciled(left: Typed, operator: Binary, right: Typed) -> Result<(Typed, Typed)> {
    let has_one_string = (left.kind == Type::String) != (right.kind == Type::String);
    let as_number = |it: Typed| match it.kind {
        Type::String => {
            Typed { kind: Type::Real, expr: typed::wrapped(Builtin::Real, it.expr), ..it }
        }
        _ => it,
    };
    Ok(match operator {
        // A power is always a Real, so it cannot overflow as an int would.
        Binary::Power if left.kind.is_number() => (left.converted(Type::Real)?, right),
        // Flowgorithm does not document comparing a text with a number, so we compare them as text.
        Binary::Equal | Binary::NotEqual if has_one_string => {
            (left.converted(Type::String)?, right.converted(Type::String)?)
        }
        _ if has_one_string && operator.precedence() == Precedence::Comparison => {
            (as_number(left), as_number(right))
        }
        _ => (left, right),
    })
}

fn result(left: &Typed, operator: Binary, right: &Typed) -> Result<Type> {
    let both = |kind: Type| left.kind == kind && right.kind == kind;
    let are_numbers = left.kind.is_number() && right.kind.is_number();
    match operator.precedence() {
        Precedence::Or | Precedence::And if both(Type::Boolean) => Ok(Type::Boolean),
        Precedence::Comparison if are_numbers || left.kind == right.kind => Ok(Type::Boolean),
        Precedence::Join => Ok(Type::String),
        Precedence::Sum if operator == Binary::Add && both(Type::String) => Ok(Type::String),
        Precedence::Sum | Precedence::Product | Precedence::Power if are_numbers => {
            Ok(arithmetic(left, operator, right))
        }
        _ => {
            let (sign, kinds) = (operator.spellings()[0], [left.kind, right.kind]);
            let joins = operator == Binary::Add && kinds.contains(&Type::String);
            let advice = if joins { "; `&` joins them" } else { "" };
            let reason = format!("`{sign}` does not work on {} and {}{advice}", kinds[0], kinds[1]);
            mistake(left.expr.span.to(right.expr.span), reason)
        }
    }
}

fn arithmetic(left: &Typed, operator: Binary, right: &Typed) -> Type {
    match [left.kind, right.kind] {
        kinds if operator == Binary::Divide || kinds.contains(&Type::Real) => Type::Real,
        _ => Type::Integer,
    }
}
