//! Our expressions with Flowgorithm's types, and the conversions between those.

use std::fmt;

use crate::base::{Span, words};
use crate::lang::{Builtin, Precedence, Unary};
use crate::syntax::{Expr, ExprKind, Name};

/// The depth of one expression. Conversions can triple it, and it must stay within our own limit.
pub(super) const MAX_DEPTH: usize = 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Integer,
    Real,
    /// Either of those, for a place that takes any number.
    Number,
    String,
    Boolean,
}

#[derive(Debug, Clone)]
pub(super) struct Typed {
    pub expr: Expr,
    pub kind: Type,
    pub is_array: bool,
    pub depth: usize,
    /// It ends with `ToChar(13)`, so a `ToChar(10)` after it is part of the same line break.
    pub ends_in_return: bool,
}

/// Why a block cannot be translated, as a clause; and the part of it that is at fault.
#[derive(Debug)]
pub(super) struct Mistake {
    pub reason: String,
    pub span: Span,
}

pub(super) type Result<T> = std::result::Result<T, Mistake>;

pub(super) fn mistake<T>(span: Span, reason: impl Into<String>) -> Result<T> {
    Err(Mistake { reason: reason.into(), span })
}

pub(super) fn too_deep<T>(span: Span) -> Result<T> {
    mistake(span, "it is nested too deeply")
}

pub(super) fn whole_array<T>(name: &str, span: Span) -> Result<T> {
    mistake(span, format!("`{name}` is a whole array, and needs an index in square brackets"))
}

pub(super) fn count(function: &str, takes: usize, given: usize, span: Span) -> Result<()> {
    if takes == given {
        return Ok(());
    }
    let takes = words::plural(takes, "argument");
    mistake(span, format!("`{function}` takes {takes}, and is given {given}"))
}

impl Type {
    pub fn named(name: &str) -> Option<Self> {
        [Self::Integer, Self::Real, Self::String, Self::Boolean]
            .into_iter()
            .find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name.trim()))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer | Self::Real | Self::Number)
    }

    /// What an array's elements start as.
    pub fn blank(self, span: Span) -> Expr {
        let kind = match self {
            Self::Integer | Self::Number => ExprKind::Int(0),
            Self::Real => ExprKind::Real(0.0),
            Self::String => ExprKind::Text(String::new()),
            Self::Boolean => ExprKind::Bool(false),
        };
        Expr { kind, span }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Integer => "an Integer",
            Self::Real => "a Real",
            Self::Number => "a number",
            Self::String => "a String",
            Self::Boolean => "a Boolean",
        })
    }
}

impl Typed {
    pub fn new(kind: Type, expr: ExprKind, span: Span) -> Self {
        let expr = Expr { kind: expr, span };
        Self { expr, kind, is_array: false, depth: 0, ends_in_return: false }
    }

    /// Sets its depth to one more than that of its parts, unless that is too deep.
    pub fn above(self, depth: usize) -> Result<Self> {
        match depth < MAX_DEPTH {
            true => Ok(Self { depth: depth + 1, ..self }),
            false => too_deep(self.expr.span),
        }
    }

    /// Rejects a whole array.
    pub fn single(self) -> Result<Self> {
        if self.is_array { whole_array(&self.expr.to_string(), self.expr.span) } else { Ok(self) }
    }

    /// As Flowgorithm would store it in a variable of this type. Any number is a `Number`.
    pub fn stored_as(self, wanted: Type) -> Result<Expr> {
        let Self { expr, kind, .. } = self.single()?;
        match (kind, wanted) {
            _ if kind == wanted => Ok(expr),
            (Type::Integer | Type::Real, Type::Number) => Ok(expr),
            (Type::Real | Type::Number, Type::Integer) => Ok(wrapped(Builtin::Int, expr)),
            (Type::Integer | Type::Number, Type::Real) => Ok(real(expr)),
            (_, Type::String) => Ok(text(expr)),
            _ => {
                let code = words::shorten(&expr.to_string(), 40);
                mistake(expr.span, format!("`{code}` is {kind}, where {wanted} is needed"))
            }
        }
    }

    pub fn converted(self, kind: Type) -> Result<Self> {
        let depth = self.depth;
        let Expr { kind: value, span } = self.stored_as(kind)?;
        Ok(Self { depth, ..Self::new(kind, value, span) })
    }
}

pub(super) fn call(name: &str, arguments: Vec<Expr>, span: Span) -> Expr {
    Expr { kind: ExprKind::Call { name: Name { text: name.to_owned(), span }, arguments }, span }
}

/// Later stages tell expressions apart by their spans, so the call's span is one byte longer.
pub(super) fn wrapped(builtin: Builtin, expr: Expr) -> Expr {
    let span = Span::new(expr.span.start, expr.span.end + 1);
    call(builtin.name, vec![expr.ungrouped().clone()], span)
}

fn text(expr: Expr) -> Expr {
    match expr.kind {
        ExprKind::Int(int) => Expr { kind: ExprKind::Text(int.to_string()), ..expr },
        _ => wrapped(Builtin::Text, expr),
    }
}

/// A literal gets a point. A product or a power starts from a real, so that it cannot overflow.
fn real(whole: Expr) -> Expr {
    let may_grow = matches!(whole.precedence(), Precedence::Product | Precedence::Power);
    let kind = match whole.kind {
        ExprKind::Int(int) => ExprKind::Real(int as f64),
        ExprKind::Unary { operator, operand } if operator.kind == Unary::Minus => {
            ExprKind::Unary { operator, operand: Box::new(real(*operand)) }
        }
        ExprKind::Chain { first, rest } if may_grow => {
            ExprKind::Chain { first: Box::new(real(*first)), rest }
        }
        _ => return wrapped(Builtin::Real, whole),
    };
    Expr { kind, span: whole.span }
}
