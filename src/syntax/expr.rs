//! Expressions, as written: brackets and the spelling of operators are kept, so that a drawing
//! shows what its author typed.

use super::TypeName;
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
    /// `g[r][c]`, `g[r, c]` or `class[i].name`.
    Index {
        base: Box<Expr>,
        indexes: Vec<Expr>,
        /// The position of each index that is written after a comma, in rising order.
        commas: Vec<usize>,
    },
    /// `.name`, which is only ever one of the `indexes` above.
    Field(String),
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
    /// The condition of a draft. Evaluating it fails.
    Todo,
    /// The condition of a `when`: whether its subject fits any of the alternatives.
    Case {
        subject: Box<Expr>,
        alternatives: Vec<Alternative>,
    },
    /// What `declare` gives a variable: an array of these sizes, a record, or else no value.
    Blank {
        sizes: Vec<Expr>,
        kind: Option<TypeName>,
    },
    /// All of an `open` step.
    Open {
        name: Box<Expr>,
        mode: Mode,
    },
    /// All of a `close` step. With neither a name nor a mode, it closes every file.
    Close {
        name: Option<Box<Expr>>,
        mode: Option<Mode>,
    },
}

/// One value of a `when`, or a range of them.
#[derive(Debug, Clone, PartialEq)]
pub struct Alternative {
    pub value: Expr,
    pub up_to: Option<Expr>,
}

/// What a file is opened for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Mode {
    Read,
    Write,
    Append,
}

impl Mode {
    /// Whether both are for reading, or both for writing.
    pub fn serves_as(self, other: Self) -> bool {
        (self == Self::Read) == (other == Self::Read)
    }
}

impl Alternative {
    pub fn bounds(&self) -> impl Iterator<Item = &Expr> {
        [&self.value].into_iter().chain(&self.up_to)
    }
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
        let [first, operand] = [left, right].map(|it| it.bracketed(operator.precedence()));
        let rest = vec![Link { operator: operator.into(), operand }];
        Self { kind: ExprKind::Chain { first: Box::new(first), rest }, span }
    }

    /// The condition that is true just when this one is false.
    pub(crate) fn opposite(&self) -> Self {
        let condition = self.ungrouped();
        if let Some(operand) = condition.operand_of(Unary::Not) {
            return operand.ungrouped().clone();
        }
        if let Some((left, operator, right)) = condition.as_binary()
            && let Some(opposite) = operator.negated()
        {
            return Self::binary(left.clone(), opposite, right.clone());
        }
        let operator = Spelled { kind: Unary::Not, spelling: "not" };
        let operand = Box::new(condition.clone().bracketed(Precedence::Power));
        Self { kind: ExprKind::Unary { operator, operand }, span: self.span }
    }

    /// Plain text, a template, or the value of a placeholder that is all of the text.
    pub(crate) fn from_pieces(pieces: Vec<Piece>, span: Span) -> Self {
        let kind = match pieces.as_slice() {
            [] => ExprKind::Text(String::new()),
            [Piece::Text(text)] => ExprKind::Text(text.clone()),
            [Piece::Placeholder { value, format: None }] => return value.clone(),
            _ => ExprKind::Template(pieces),
        };
        Self { kind, span }
    }

    /// The reverse of [`Self::from_pieces`].
    pub(crate) fn pieces(&self) -> Vec<Piece> {
        match &self.kind {
            ExprKind::Text(text) => vec![Piece::Text(text.clone())],
            ExprKind::Template(pieces) => pieces.clone(),
            _ => vec![Piece::Placeholder { value: self.clone(), format: None }],
        }
    }

    /// In brackets, unless it binds more tightly than `within`.
    pub(crate) fn bracketed(self, within: Precedence) -> Self {
        let (span, is_tight) = (self.span, self.precedence() > within);
        if is_tight { self } else { Self { kind: ExprKind::Group(Box::new(self)), span } }
    }

    /// The two sides and the operator, if it has exactly one binary operator at the top.
    pub(crate) fn as_binary(&self) -> Option<(&Self, Binary, &Self)> {
        let ExprKind::Chain { first, rest } = &self.ungrouped().kind else { return None };
        let [link] = rest.as_slice() else { return None };
        Some((first, link.operator.kind, &link.operand))
    }

    /// Its operand, if it is this unary operation.
    pub(crate) fn operand_of(&self, wanted: Unary) -> Option<&Self> {
        let ExprKind::Unary { operator, operand } = &self.kind else { return None };
        (operator.kind == wanted).then_some(operand)
    }

    /// The value of an int literal, with any minus signs and brackets.
    pub(crate) fn as_int(&self) -> Option<i64> {
        match self.ungrouped().kind {
            ExprKind::Int(int) => Some(int),
            _ => self.ungrouped().operand_of(Unary::Minus)?.as_int()?.checked_neg(),
        }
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
        if let ExprKind::Variable(name) = &self.kind { Some(name) } else { None }
    }

    /// Whether it is what a `declare` assigns.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self.kind, ExprKind::Blank { .. })
    }

    /// Whether it is what a `declare` assigns to leave a variable with no value.
    pub(crate) fn is_no_value(&self) -> bool {
        matches!(&self.kind, ExprKind::Blank { sizes, kind: None | Some(TypeName::Simple(_)) } if sizes.is_empty())
    }

    /// The variable that it is, or is an item or a field of.
    pub(crate) fn root_variable(&self) -> Option<&str> {
        match &self.ungrouped().kind {
            ExprKind::Index { base, .. } => base.root_variable(),
            _ => self.ungrouped().variable_name(),
        }
    }

    /// The name of the field, if it is such an index.
    pub(crate) fn field_name(&self) -> Option<&str> {
        if let ExprKind::Field(name) = &self.kind { Some(name) } else { None }
    }

    /// The name of the function, if it is a call.
    pub(crate) fn called_name(&self) -> Option<&Name> {
        if let ExprKind::Call { name, .. } = &self.kind { Some(name) } else { None }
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
            ExprKind::Text(_) | ExprKind::Variable(_) | ExprKind::Field(_) | ExprKind::Todo => {
                Vec::new()
            }
            ExprKind::Case { subject, alternatives } => [&**subject]
                .into_iter()
                .chain(alternatives.iter().flat_map(Alternative::bounds))
                .collect(),
            ExprKind::Blank { sizes, .. } => sizes.iter().collect(),
            ExprKind::Open { name, .. } => vec![name],
            ExprKind::Close { name, .. } => name.as_deref().into_iter().collect(),
            ExprKind::Template(pieces) => pieces.iter().filter_map(Piece::placeholder).collect(),
            ExprKind::List(items) | ExprKind::Call { arguments: items, .. } => {
                items.iter().collect()
            }
            ExprKind::Index { base, indexes, .. } => [&**base].into_iter().chain(indexes).collect(),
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
    /// What an `output` of these values prints, with the spaces between them.
    pub(crate) fn printed(values: &[Expr]) -> Vec<Self> {
        let mut all = Vec::new();
        for (position, value) in values.iter().enumerate() {
            let space = (position > 0).then(|| Self::Text(" ".into()));
            Self::extend(&mut all, space.into_iter().chain(value.pieces()));
        }
        all
    }

    /// Splits pieces at each line break in their text. There is always one line at least.
    pub(crate) fn lines(pieces: Vec<Self>) -> Vec<Vec<Self>> {
        let (mut lines, mut line) = (Vec::new(), Vec::new());
        for piece in pieces {
            let Self::Text(text) = piece else {
                line.push(piece);
                continue;
            };
            for (position, text) in text.split('\n').enumerate() {
                lines.extend((position > 0).then(|| std::mem::take(&mut line)));
                line.push(Self::Text(text.to_owned()));
            }
        }
        lines.push(line);
        lines
    }

    /// Adds to a template, keeping texts that meet as one.
    pub(crate) fn extend(pieces: &mut Vec<Self>, more: impl Iterator<Item = Self>) {
        for piece in more {
            match piece {
                Self::Text(text) => Self::push_text(pieces, &text),
                placeholder => pieces.push(placeholder),
            }
        }
    }

    /// Adds text to a template, as part of the last piece if that is text too.
    pub(crate) fn push_text(pieces: &mut Vec<Self>, text: &str) {
        match pieces.last_mut() {
            Some(Self::Text(before)) => before.push_str(text),
            _ => pieces.push(Self::Text(text.to_owned())),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(crate) fn placeholder(&self) -> Option<&Expr> {
        if let Self::Placeholder { value, .. } = self { Some(value) } else { None }
    }
}
