//! A chart as it was written: steps nested in steps, before they become blocks and arrows.

use std::collections::BTreeSet;

use super::{Declaration, Expr, ExprKind, Name, Test};
use crate::base::Span;
use crate::lang::{Binary, Types};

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
    /// Those with a key that a [`Test`] cannot hold, such as `says` or `files`, are left
    /// out. [`Scheme::or_tests_of`](super::Scheme::or_tests_of) reads them all.
    pub tests: Vec<Test>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// The names of the parameters that are marked `ref`.
    pub references: BTreeSet<String>,
    pub steps: Vec<StepNode>,
}

impl Function {
    pub(crate) fn signature(&self) -> String {
        super::signature(&self.name, &self.parameters, &self.references)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct StepNode {
    pub action: Action,
    /// The action's key and its value, such as `while: n > 0`, without any steps nested in it.
    pub span: Span,
    pub label: Option<Name>,
    pub caption: Caption,
}

impl StepNode {
    /// A step with no label and no caption.
    pub(crate) fn new(action: Action, span: Span) -> Self {
        Self { action, span, label: None, caption: Caption::default() }
    }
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
    /// Present on a `todo` or a draft that stands for a block of another tool's file.
    pub(crate) untranslated: Option<Untranslated>,
}

/// What an importer has to say of a block that it could not make a step of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Untranslated {
    /// How to mend it, for an author who has no YAML to change.
    pub hint: &'static str,
    /// Whether loading has warned of it already.
    pub is_reported: bool,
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
    /// A `case` and its `when`s, whose conditions are each an [`ExprKind::Case`] or a draft.
    Case {
        subject: Expr,
        arms: Vec<Arm>,
        otherwise: Vec<StepNode>,
    },
    Declare(Declaration),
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
    /// A `call`, or an `open` or a `close`.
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
    /// How many significant digits each real result keeps, in the whole chart. It has no block.
    Precision(u8),
    /// A heading over this sub-chart and those after it. It has no block.
    Section(String),
    /// A `label` alone, which names whatever comes next.
    Nothing,
}

/// A diamond that may be written as a step of its own: an `elif`, a `when` or an `until`.
#[derive(Debug, Clone, PartialEq)]
pub struct Question {
    pub condition: Expr,
    pub span: Span,
    pub label: Option<Name>,
    pub caption: Caption,
}

impl Question {
    /// One with no label and no caption.
    pub(crate) fn new(condition: Expr, span: Span) -> Self {
        Self { condition, span, label: None, caption: Caption::default() }
    }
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

/// Where a value is put: `x`, `a[i]`, `g[r][c]` or `s.name`.
#[derive(Debug, Clone, PartialEq)]
pub struct Target {
    pub variable: Name,
    pub indexes: Vec<Expr>,
    /// As in [`ExprKind::Index`].
    pub commas: Vec<usize>,
    pub span: Span,
}

#[derive(Debug, Clone, Default, PartialEq)]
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
    pub stream: Stream,
    /// The type that each target is declared with, which lowering finds.
    pub declared: Vec<Option<InputKind>>,
}

/// Where lines are read from, or written to.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Stream {
    #[default]
    Console,
    /// The one file that is open for the purpose.
    OnlyFile,
    File(Expr),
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
    pub stream: Stream,
}

impl Input {
    /// Each target, with the type that is read into it.
    pub fn typed_targets(&self) -> impl Iterator<Item = (&Target, Option<InputKind>)> {
        let kind = |position| self.kind.or(*self.declared.get(position).unwrap_or(&None));
        self.targets.iter().zip((0..).map(kind))
    }
}

impl InputKind {
    pub fn named(word: &str) -> Option<Self> {
        Some(match word.to_lowercase().as_str() {
            "int" | "integer" => Self::Int,
            "real" | "float" => Self::Real,
            "text" | "string" | "char" => Self::Text,
            "bool" | "boolean" => Self::Bool,
            _ => return None,
        })
    }

    pub fn types(self) -> Types {
        match self {
            Self::Int => Types::INT,
            Self::Real => Types::REAL,
            Self::Text => Types::TEXT,
            Self::Bool => Types::BOOL,
        }
    }
}

impl Stream {
    pub fn is_file(&self) -> bool {
        *self != Self::Console
    }

    pub fn name(&self) -> Option<&Expr> {
        if let Self::File(name) = self { Some(name) } else { None }
    }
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
        Self { target: Target::whole(variable), sign: "=", value }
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
    /// A variable with no index.
    pub(crate) fn whole(variable: Name) -> Self {
        Self { span: variable.span, variable, indexes: Vec::new(), commas: Vec::new() }
    }

    /// The place that an expression reads, if it is a variable, an item or a field.
    pub(crate) fn of(place: &Expr) -> Option<Self> {
        let (base, indexes, commas) = match &place.kind {
            ExprKind::Index { base, indexes, commas } => (&**base, indexes.clone(), commas.clone()),
            _ => (place, Vec::new(), Vec::new()),
        };
        let variable = Name { text: base.variable_name()?.to_owned(), span: base.span };
        Some(Self { variable, indexes, commas, span: place.span })
    }

    /// The expression that reads this place.
    pub(crate) fn to_expr(&self) -> Expr {
        let variable = Expr::variable(&self.variable);
        if self.indexes.is_empty() {
            return variable;
        }
        let Self { indexes, commas, span, .. } = self.clone();
        Expr { kind: ExprKind::Index { base: Box::new(variable), indexes, commas }, span }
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
