//! One shape of a flowchart, and what it does.

use crate::base::Span;
use crate::lang::Fault;
use crate::syntax::{Assignment, Caption, Domain, Expr, ExprKind, Input, Name, Output, Target};

#[derive(Debug, Clone)]
pub struct Block {
    /// From 1, and unique in the whole chart.
    pub number: usize,
    pub kind: BlockKind,
    pub span: Span,
    pub caption: Caption,
    /// The innermost loop that repeats this block, as an index into `Flow::loops`.
    pub within: Option<usize>,
    /// Present on the two assignments that a counting loop lowers to.
    pub counting: Option<Counting>,
}

#[derive(Debug, Clone)]
pub enum BlockKind {
    Start,
    End,
    Set(Vec<Assignment>),
    Input(Box<Input>),
    Output(Output),
    /// A diamond, with a Yes and a No arrow.
    Decision(Expr),
    /// A hexagon, with a Next and a Done arrow.
    Each {
        variable: Name,
        source: Expr,
    },
    Call(Expr),
    Return(Option<Expr>),
    Stop,
    Assert(Expr),
    Pass,
    Todo(String),
}

/// The part that an assignment plays in a counting loop.
#[derive(Debug, Clone)]
pub struct Counting {
    /// `i = i + s`, and not `i = a`.
    pub is_increment: bool,
    /// Present when `step s` was written. Both assignments check its sign.
    pub stride: Option<Stride>,
}

/// What an increment adds or subtracts.
#[derive(Debug, Clone)]
pub struct Stride {
    pub amount: Expr,
    pub subtracted: bool,
    /// False only for a step such as `-a + b`, which counts down by adding a negative amount.
    pub positive: bool,
}

impl Block {
    /// How a run fails here, if it is a `todo` or a draft.
    pub(crate) fn unfinished(&self) -> Option<Fault> {
        let fault = match (&self.caption.draft, &self.kind) {
            (_, BlockKind::Decision(Expr { kind: ExprKind::Todo, .. }))
            | (Some(_), BlockKind::Todo(_))
            | (Some(_), BlockKind::Decision(Expr { kind: ExprKind::Case { .. }, .. })) => {
                Fault::draft()
            }
            (None, BlockKind::Todo(words)) => Fault::todo(words),
            _ => return None,
        };
        Some(match self.caption.untranslated {
            Some(untranslated) => fault.hint(untranslated.hint),
            None => fault,
        })
    }

    /// The places that it puts values in, other than a hexagon's variable.
    pub(crate) fn targets(&self) -> Vec<&Target> {
        match &self.kind {
            BlockKind::Set(assignments) => assignments.iter().map(|each| &each.target).collect(),
            BlockKind::Input(input) => input.targets.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The variables that it gives a whole new value. `a[i] = 0` gives none.
    pub(crate) fn assigned(&self) -> Vec<&Name> {
        if let BlockKind::Each { variable, .. } = &self.kind {
            return vec![variable];
        }
        let whole = self.targets().into_iter().filter(|target| target.indexes.is_empty());
        whole.map(|target| &target.variable).collect()
    }

    /// The variables that it sets, or sets an item or a field of.
    pub(crate) fn changed(&self) -> Vec<&Name> {
        match &self.kind {
            BlockKind::Each { variable, .. } => vec![variable],
            _ => self.targets().into_iter().map(|target| &target.variable).collect(),
        }
    }

    /// Every expression that is written in it, those within others too.
    pub(crate) fn walk(&self) -> impl Iterator<Item = &Expr> {
        self.expressions().into_iter().flat_map(Expr::walk)
    }

    /// The outermost expressions that are written in it, the indexes of its targets among them.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all = match &self.kind {
            BlockKind::Set(assignments) => assignments.iter().map(|each| &each.value).collect(),
            BlockKind::Input(input) => {
                let domains = input.domain.iter().chain(&input.trial);
                let bounds = domains.flat_map(Domain::expressions);
                input.prompt.iter().chain(bounds).chain(input.stream.name()).collect()
            }
            BlockKind::Output(output) => output.values.iter().chain(output.stream.name()).collect(),
            BlockKind::Decision(expr) | BlockKind::Each { source: expr, .. } => vec![expr],
            BlockKind::Call(expr) | BlockKind::Assert(expr) => vec![expr],
            BlockKind::Return(value) => value.iter().collect(),
            BlockKind::Start | BlockKind::End | BlockKind::Stop => Vec::new(),
            BlockKind::Pass | BlockKind::Todo(_) => Vec::new(),
        };
        all.extend(self.targets().into_iter().flat_map(|target| &target.indexes));
        all
    }
}
