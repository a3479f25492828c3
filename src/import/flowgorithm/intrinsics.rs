//! Flowgorithm's built-in functions, as ours.

use super::operators;
use super::typed::Type::{Boolean, Integer, Number, Real, String};
use super::typed::{self, Result, Type, Typed, mistake};
use crate::base::Span;
use crate::import::xml::Element;
use crate::lang::{Binary, Builtin, Precedence};
use crate::syntax::{Expr, ExprKind, Link};

/// Its name in Flowgorithm, our built-in, its parameters and its result. `Char` becomes an index.
type Intrinsic = (&'static str, Option<Builtin>, &'static [Type], Type);

const INTRINSICS: &[Intrinsic] = &[
    ("Abs", Some(Builtin::Abs), &[Number], Number),
    ("Sqrt", Some(Builtin::Sqrt), &[Number], Real),
    ("Sin", Some(Builtin::Sin), &[Number], Real),
    ("Cos", Some(Builtin::Cos), &[Number], Real),
    ("Tan", Some(Builtin::Tan), &[Number], Real),
    ("Arcsin", Some(Builtin::Asin), &[Number], Real),
    ("Arccos", Some(Builtin::Acos), &[Number], Real),
    ("Arctan", Some(Builtin::Atan), &[Number], Real),
    ("Log", Some(Builtin::Ln), &[Number], Real),
    ("Ln", Some(Builtin::Ln), &[Number], Real),
    ("Log10", Some(Builtin::Log10), &[Number], Real),
    ("Sgn", Some(Builtin::Sign), &[Number], Integer),
    ("Int", Some(Builtin::Int), &[Number], Integer),
    ("Random", Some(Builtin::Random), &[Integer], Integer),
    ("Len", Some(Builtin::Len), &[String], Integer),
    ("Size", Some(Builtin::Len), &[Number], Integer),
    ("Char", None, &[String, Integer], String),
    ("ToChar", Some(Builtin::Chr), &[Integer], String),
    ("ToCode", Some(Builtin::Ord), &[String], Integer),
    ("ToInteger", Some(Builtin::Int), &[String], Integer),
    ("ToReal", Some(Builtin::Real), &[String], Real),
    ("ToString", Some(Builtin::Text), &[String], String),
    ("ToFixed", Some(Builtin::Fixed), &[Number, Integer], String),
    ("EOF", Some(Builtin::Eof), &[], Boolean),
];

/// Whether a chart's own function of this name would hide one that a translation calls.
pub(super) fn is_ours(name: &str, root: Element) -> bool {
    // A function called `eof` hides Flowgorithm's `EOF` too, so it may keep its name.
    let mut used = INTRINSICS
        .iter()
        .filter_map(|&(_, ours, ..)| ours)
        .filter(|&it| it != Builtin::Eof)
        .chain([Builtin::Fill]);
    let has_block = |wanted| root.descendants().any(|block| block.name() == wanted);
    match name {
        "forward" | "move" => has_block("forward"),
        "turn" | "home" | "clear" | "pen" => has_block(name),
        "replace" => keeps_returns(root),
        _ => used.any(|it| it.name == name),
    }
}

/// Whether a chart has `ToChar(13)`, and may look at its code. Otherwise it is just a line break.
pub(super) fn keeps_returns(root: Element) -> bool {
    let code = root.descendants().map(|block| {
        block.text("expression").split('"').step_by(2).collect::<std::string::String>()
    });
    let code = Vec::from_iter(code.map(|it| it.to_lowercase().replace(char::is_whitespace, "")));
    let looks = |it: &std::string::String| {
        it.contains("tocode(")
            || it.contains("tochar(") && it.contains(['=', '<', '>', '≠', '≤', '≥'])
    };
    code.iter().any(|it| it.contains("tochar(13)")) && code.iter().any(looks)
}

pub(super) fn names<'a>() -> impl Iterator<Item = &'a str> {
    INTRINSICS.iter().map(|&(name, ..)| name)
}

/// There is none for a name that is not an intrinsic's.
pub(super) fn call(
    name: &str,
    arguments: Vec<Typed>,
    span: Span,
    keeps_returns: bool,
) -> Option<Result<Typed>> {
    let intrinsic = INTRINSICS.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name))?;
    Some(translate(intrinsic, arguments, span, keeps_returns))
}

fn translate(
    intrinsic: &Intrinsic,
    arguments: Vec<Typed>,
    span: Span,
    keeps_returns: bool,
) -> Result<Typed> {
    let &(name, ours, parameters, result) = intrinsic;
    typed::count(name, parameters.len(), arguments.len(), span)?;
    let result = if name == "Abs" { arguments[0].kind } else { result };
    let arguments = arguments.into_iter().zip(parameters);
    let arguments = arguments.map(|(argument, &kind)| passed(name, argument, kind));
    let mut arguments: Vec<Expr> = arguments.collect::<Result<_>>()?;
    let ends_in_return =
        name == "ToChar" && !keeps_returns && arguments[0].kind == ExprKind::Int(13);
    let value = match (ours, arguments.first().map(|it| &it.kind)) {
        // Flowgorithm's users write `ToChar(13)` or `ToChar(10)` for a line break.
        (Some(Builtin::Chr), Some(ExprKind::Int(10 | 13))) if !keeps_returns => {
            ExprKind::Text("\n".into())
        }
        (None, _) => {
            let base = Box::new(arguments.remove(0).bracketed(Precedence::Power));
            ExprKind::Index { base, indexes: arguments, commas: Vec::new() }
        }
        (Some(ours @ Builtin::Random), _) => {
            let highest = one_less(arguments.remove(0), span)?;
            typed::call(ours.name, vec![literal(0, span).expr, highest], span).kind
        }
        (Some(ours), _) => typed::call(ours.name, arguments, span).kind,
    };
    Ok(Typed { ends_in_return, ..Typed::new(result, value, span) })
}

fn passed(function: &str, argument: Typed, wanted: Type) -> Result<Expr> {
    match function {
        "Size" if argument.is_array => Ok(argument.expr),
        "Size" => mistake(argument.expr.span, "`Size` needs an array"),
        "ToString" => Ok(argument.single()?.expr),
        "ToInteger" | "ToReal" if argument.kind.is_number() => Ok(argument.single()?.expr),
        _ => argument.stored_as(wanted),
    }
}

/// `5` for `6`, `n` for `n + 1`, and otherwise `n - 1`.
fn one_less(mut bound: Expr, call: Span) -> Result<Expr> {
    let adds_one = |link: &mut Link| {
        link.operator.kind == Binary::Add && link.operand.kind == ExprKind::Int(1)
    };
    if let ExprKind::Int(int) = bound.kind {
        return Ok(literal(int - 1, call).expr);
    }
    if let ExprKind::Chain { first, rest } = &mut bound.kind
        && rest.pop_if(adds_one).is_some()
    {
        return Ok(if rest.is_empty() { (**first).clone() } else { bound });
    }
    let bound = Typed::new(Integer, bound.kind, bound.span);
    Ok(operators::binary(bound, Binary::Subtract, literal(1, call))?.expr)
}

/// A literal that we add. Its span is the first letter of its call.
fn literal(int: i64, call: Span) -> Typed {
    Typed::new(Integer, ExprKind::Int(int), Span::new(call.start, call.start + 1))
}
