//! Expressions, as written: brackets and the spelling of operators are kept, so that a drawing
//! shows what its author typed.

use crate::base::Span;
use crate::lang::{Binary, Precedence, Unary};

/// The name of a variable, a function or a label.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Expr {
    pub(crate) kind: ExprKind,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ExprKind {
    Int(i64),
    Real(f64),
    Bool(bool),
    Text(String),
    /// Quoted text with at least one placeholder. `"{x}"` alone is parsed as `x` instead.
    Template(Vec<Piece>),
    List(Vec<Expr>),
    /// A variable, or the constant `pi`.
    Variable(String),
    /// `g[r][c]`, which is also how `g[r, c]` is held.
    Index {
        base: Box<Expr>,
        indexes: Vec<Expr>,
    },
    Call {
        name: Name,
        arguments: Vec<Expr>,
    },
    /// An expression in round brackets.
    Group(Box<Expr>),
    Unary {
        operator: Spelled<Unary>,
        operand: Box<Expr>,
    },
    /// Operators of one precedence, held flat so that a long sum is not a deep tree. Comparisons
    /// chain and all others apply from the left; a power has one link, and nests to the right.
    Chain {
        first: Box<Expr>,
        rest: Vec<Link>,
    },
}

/// An operator in a chain, and the operand after it.
#[derive(Debug, Clone, PartialEq)]
pub struct Link {
    pub operator: Spelled<Binary>,
    pub operand: Expr,
}

/// An operator, and which of its spellings was used. Words are kept in lower case.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spelled<T> {
    pub kind: T,
    pub spelling: &'static str,
}

/// A part of a template.
#[derive(Debug, Clone, PartialEq)]
pub enum Piece {
    Text(String),
    Placeholder { value: Expr, format: Option<FormatSpec> },
}

/// `[<>^][0][width][.places][f]`. An `f` with no places means six, as in C and Python.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct FormatSpec {
    pub align: Option<Align>,
    pub zeros: bool,
    pub width: u32,
    pub places: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
    Centre,
}

impl From<Binary> for Spelled<Binary> {
    fn from(kind: Binary) -> Self {
        Self { kind, spelling: kind.spellings()[0] }
    }
}

impl Expr {
    pub fn variable(name: &Name) -> Self {
        Self { kind: ExprKind::Variable(name.text.clone()), span: name.span }
    }

    /// `left operator right`, with brackets wherever they are needed to keep that meaning.
    pub(crate) fn binary(left: Self, operator: Binary, right: Self) -> Self {
        let span = left.span.to(right.span);
        let bracketed = |operand: Self| match operand.precedence() > operator.precedence() {
            true => operand,
            false => Self { span: operand.span, kind: ExprKind::Group(Box::new(operand)) },
        };
        let rest = vec![Link { operator: operator.into(), operand: bracketed(right) }];
        Self { kind: ExprKind::Chain { first: Box::new(bracketed(left)), rest }, span }
    }

    pub(crate) fn precedence(&self) -> Precedence {
        match &self.kind {
            ExprKind::Unary { operator, .. } if operator.kind == Unary::Not => Precedence::Not,
            ExprKind::Unary { .. } => Precedence::Sign,
            ExprKind::Chain { rest, .. } => {
                rest.first().map_or(Precedence::Atom, |link| link.operator.kind.precedence())
            }
            _ => Precedence::Atom,
        }
    }

    /// The name that it is, if it is no more than that.
    pub(crate) fn variable_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Variable(name) => Some(name),
            _ => None,
        }
    }

    /// The name of the function, if it is a call.
    pub(crate) fn called_name(&self) -> Option<&Name> {
        match &self.kind {
            ExprKind::Call { name, .. } => Some(name),
            _ => None,
        }
    }

    /// The expression inside any round brackets.
    pub(crate) fn ungrouped(&self) -> &Self {
        let mut inner = self;
        while let ExprKind::Group(next) = &inner.kind {
            inner = next;
        }
        inner
    }

    /// The expressions directly inside this one, in the order that they are evaluated.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Int(_) | ExprKind::Real(_) | ExprKind::Bool(_) => Vec::new(),
            ExprKind::Text(_) | ExprKind::Variable(_) => Vec::new(),
            ExprKind::Template(pieces) => pieces.iter().filter_map(Piece::placeholder).collect(),
            ExprKind::List(items) | ExprKind::Call { arguments: items, .. } => {
                items.iter().collect()
            }
            ExprKind::Index { base, indexes } => [&**base].into_iter().chain(indexes).collect(),
            ExprKind::Group(inner) | ExprKind::Unary { operand: inner, .. } => vec![inner],
            ExprKind::Chain { first, rest } => {
                [&**first].into_iter().chain(rest.iter().map(|link| &link.operand)).collect()
            }
        }
    }

    /// This expression and all within it, outermost and leftmost first.
    pub fn walk(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children().into_iter().rev());
            Some(next)
        })
    }
}

impl Piece {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Placeholder { .. } => None,
        }
    }

    pub(crate) fn placeholder(&self) -> Option<&Expr> {
        match self {
            Self::Text(_) => None,
            Self::Placeholder { value, .. } => Some(value),
        }
    }
}
