//! A chart as it was written: steps nested in steps, before they become blocks and arrows.

use super::{Expr, ExprKind, Name, Test};
use crate::base::Span;
use crate::lang::Binary;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Document {
    pub header: Header,
    pub steps: Vec<StepNode>,
    pub functions: Vec<Function>,
}

/// All of a chart but its steps and functions.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Header {
    pub title: Option<String>,
    pub about: Option<String>,
    /// The position of the first item of a list or a text: 0 or 1.
    pub first_index: i64,
    /// Those with `says`, `never` or `match: answers` are left out, since a [`Test`] cannot hold
    /// them. [`Scheme::or_tests_of`](super::Scheme::or_tests_of) reads them all.
    pub tests: Vec<Test>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub steps: Vec<StepNode>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct StepNode {
    pub action: Action,
    /// The action's key and its value, such as `while: n > 0`, without any steps nested in it.
    pub span: Span,
    pub label: Option<Name>,
    pub caption: Caption,
}

/// The plain words that go with a shape.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Caption {
    /// Shown in place of the code.
    pub text: Option<String>,
    /// Shown beside the shape.
    pub note: Option<String>,
    /// Present on a step that is not finished, to be shown in place of the code that it lacks.
    pub(crate) draft: Option<Draft>,
}

/// The code of a step with `draft: true`, which is kept as typed and never read. Such a step is a
/// `todo`, or has an [`ExprKind::Todo`] for its condition.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    /// Each key with its value. The first is the one that says what the step does.
    pub values: Vec<(&'static str, String)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    Set(Vec<Assignment>),
    Input(Box<Input>),
    Output(Output),
    /// An `if` and each `elif` after it. The step's caption belongs to the first arm's question.
    If {
        arms: Vec<Arm>,
        otherwise: Vec<StepNode>,
    },
    While {
        condition: Expr,
        body: Vec<StepNode>,
    },
    /// The step's label names the start of the body, and its caption belongs to the question.
    Repeat {
        body: Vec<StepNode>,
        question: Box<Question>,
        until: bool,
    },
    Count {
        counter: Box<Counter>,
        body: Vec<StepNode>,
    },
    Each {
        variable: Name,
        source: Expr,
        body: Vec<StepNode>,
    },
    Call(Expr),
    Return(Option<Expr>),
    Goto(Name),
    Break,
    Continue,
    Stop,
    /// The same as `stop`, but as the last step of a function it is that function's own End.
    End,
    /// Only ever a first step.
    Start,
    Assert(Expr),
    Pass,
    Todo(String),
    /// A `label` alone, which names whatever comes next.
    Nothing,
}

/// A diamond that may be written as a step of its own: an `elif` or an `until`.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub condition: Expr,
    pub span: Span,
    pub label: Option<Name>,
    pub caption: Caption,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Arm {
    pub question: Question,
    pub then: Vec<StepNode>,
}

/// `i = from to limit step stride`.
#[derive(Debug, Clone, PartialEq)]
pub struct Counter {
    /// `i = from`. Its target is a plain variable.
    pub first: Assignment,
    pub limit: Expr,
    /// Whether `down to` was written.
    pub down: bool,
    pub stride: Option<Expr>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Assignment {
    pub target: Target,
    /// The sign as written: `=`, `<-`, `←`, `:=`, `+=`, `-=`, `*=` or `/=`.
    pub sign: &'static str,
    pub value: Expr,
}

/// Where a value is put: `x`, `a[i]` or `g[r][c]`.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub variable: Name,
    pub indexes: Vec<Expr>,
    pub span: Span,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Input {
    pub targets: Vec<Target>,
    /// Drawn by chance, `rand(x)`, and not typed. Such an input always has a domain.
    pub random: bool,
    pub prompt: Option<Expr>,
    /// What `as` says.
    pub kind: Option<InputKind>,
    pub domain: Option<Domain>,
    /// The domain under `try`, which only `verify` reads.
    pub trial: Option<Domain>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum InputKind {
    Int,
    Real,
    Text,
    Bool,
}

/// The values that an input may take.
#[derive(Debug, Clone, PartialEq)]
pub enum Domain {
    /// One bound at least; both for a draw.
    Range {
        min: Option<Expr>,
        max: Option<Expr>,
    },
    Digits {
        count: Expr,
        distinct: bool,
    },
    From(Expr),
    Shuffle(Expr),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Output {
    /// Printed with a space between each. `output: a, b` and `output: [a, b]` both have two.
    pub values: Vec<Expr>,
    pub newline: bool,
}

impl Draft {
    pub fn key(&self) -> &'static str {
        self.values[0].0
    }

    pub fn code(&self) -> &str {
        &self.values[0].1
    }
}

impl Assignment {
    /// `variable = value`, with the value's span.
    pub(crate) fn to(variable: &str, value: Expr) -> Self {
        let variable = Name { text: variable.to_owned(), span: value.span };
        let target = Target { variable, indexes: Vec::new(), span: value.span };
        Self { target, sign: "=", value }
    }

    /// The operator of `+=` and its kin.
    pub(crate) fn operator(&self) -> Option<Binary> {
        match self.sign {
            "+=" => Some(Binary::Add),
            "-=" => Some(Binary::Subtract),
            "*=" => Some(Binary::Multiply),
            "/=" => Some(Binary::Divide),
            _ => None,
        }
    }

    /// All that is assigned: `x + (e)` for `x += e`.
    pub(crate) fn whole_value(&self) -> Expr {
        match self.operator() {
            Some(operator) => Expr::binary(self.target.to_expr(), operator, self.value.clone()),
            None => self.value.clone(),
        }
    }
}

impl Target {
    /// The expression that reads this place.
    pub(crate) fn to_expr(&self) -> Expr {
        let variable = Expr::variable(&self.variable);
        if self.indexes.is_empty() {
            return variable;
        }
        let kind = ExprKind::Index { base: Box::new(variable), indexes: self.indexes.clone() };
        Expr { kind, span: self.span }
    }
}

impl Domain {
    /// Its expressions, in the order that they are evaluated.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Range { min, max } => min.iter().chain(max).collect(),
            Self::Digits { count: value, .. } | Self::From(value) | Self::Shuffle(value) => {
                vec![value]
            }
        }
    }
}
