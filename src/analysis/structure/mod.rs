//! A flow as nested statements, with no `goto`.
//!
//! A flow that was written without one keeps its author's structure. In any other, loops and
//! branches are recovered from the graph. If that fails, as it does for a loop with two entrances,
//! the flow becomes a state machine.

mod cfg;
mod recover;
mod states;
mod tidy;
mod written;

use crate::chart::{Block, BlockId, Flow, Jump, Part};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Statement {
    /// A block with at most one exit, other than Start. End appears only as an early exit, since
    /// reaching the last statement ends the flow anyway.
    Block(BlockId),
    If {
        arms: Vec<(Condition, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    While {
        condition: Condition,
        body: Vec<Statement>,
    },
    /// A [`Self::Continue`] in it goes to its test.
    Repeat {
        body: Vec<Statement>,
        until: Condition,
    },
    Forever(Vec<Statement>),
    /// A [`Self::Continue`] in it goes to its increment.
    Count {
        first: BlockId,
        test: BlockId,
        increment: BlockId,
        body: Vec<Statement>,
    },
    Each {
        hexagon: BlockId,
        body: Vec<Statement>,
    },
    Break,
    Continue,
    /// A state machine that starts in its first state. It is always a flow's only statement. Each
    /// path through a state has no loop, and ends in a [`Self::Go`] or leaves the flow.
    States(Vec<Vec<Statement>>),
    /// Ends a state, and goes to the one at this position.
    Go(usize),
    /// In a state machine: a `for … in` loop evaluates the items that it will go through.
    Gather(BlockId),
}

/// A decision's condition. In a state machine it may be a `for … in` loop's test for a next item.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Condition {
    pub block: BlockId,
    pub negated: bool,
}

/// Blocks that cannot be reached are left out.
pub fn structure(flow: &Flow) -> Vec<Statement> {
    if !Part::walk(&flow.outline).any(|part| matches!(part, Part::Jump { kind: Jump::Goto, .. })) {
        return written::statements(flow, &flow.outline);
    }
    let cfg = cfg::Cfg::of(flow);
    recover::statements(&cfg).unwrap_or_else(|recover::Unstructured| vec![states::statement(&cfg)])
}

impl Condition {
    pub fn of(block: BlockId) -> Self {
        Self { block, negated: false }
    }

    #[must_use]
    pub fn opposite(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

impl Statement {
    /// The lists of statements directly inside it.
    pub fn bodies(&self) -> Vec<&[Self]> {
        match self {
            Self::If { arms, otherwise } => {
                arms.iter().map(|(_, then)| &then[..]).chain([&otherwise[..]]).collect()
            }
            Self::While { body, .. } | Self::Repeat { body, .. } => vec![body],
            Self::Forever(body) | Self::Count { body, .. } | Self::Each { body, .. } => vec![body],
            Self::States(states) => states.iter().map(Vec::as_slice).collect(),
            Self::Block(_) | Self::Break | Self::Continue | Self::Go(_) | Self::Gather(_) => vec![],
        }
    }

    /// Whether a loop's body has this `Break` or `Continue`, outside any inner loop.
    pub(crate) fn occurs_in(&self, body: &[Self]) -> bool {
        let within = |arms: &Self| {
            matches!(arms, Self::If { .. })
                && arms.bodies().into_iter().any(|arm| self.occurs_in(arm))
        };
        body.iter().any(|statement| statement == self || within(statement))
    }
}

/// Whether a run can come out at the bottom of these statements.
pub fn falls_through(flow: &Flow, statements: &[Statement]) -> bool {
    statements.last().is_none_or(|last| match last {
        Statement::Block(block) => !flow.exits(*block).is_empty(),
        Statement::If { .. } => last.bodies().into_iter().any(|arm| falls_through(flow, arm)),
        Statement::Forever(body) => Statement::Break.occurs_in(body),
        Statement::Repeat { body, .. } => {
            falls_through(flow, body)
                || Statement::Break.occurs_in(body)
                || Statement::Continue.occurs_in(body)
        }
        Statement::Break | Statement::Continue | Statement::Go(_) | Statement::States(_) => false,
        Statement::While { .. } | Statement::Count { .. } | Statement::Each { .. } => true,
        Statement::Gather(_) => true,
    })
}

/// Every block that these statements may enter.
pub fn blocks_in<'a>(flow: &'a Flow, statements: &[Statement]) -> Vec<&'a Block> {
    let within = statements.iter().flat_map(Statement::bodies).flat_map(|it| blocks_in(flow, it));
    statements.iter().flat_map(own_blocks).map(|block| &flow[block]).chain(within).collect()
}

/// The blocks of a statement, without those of the statements inside it.
pub fn own_blocks(statement: &Statement) -> Vec<BlockId> {
    match statement {
        Statement::Block(block) | Statement::Gather(block) => vec![*block],
        Statement::Each { hexagon, .. } => vec![*hexagon],
        Statement::If { arms, .. } => arms.iter().map(|(condition, _)| condition.block).collect(),
        Statement::While { condition, .. } => vec![condition.block],
        Statement::Repeat { until, .. } => vec![until.block],
        Statement::Count { first, test, increment, .. } => vec![*first, *test, *increment],
        Statement::Forever(_) | Statement::States(_) => Vec::new(),
        Statement::Break | Statement::Continue | Statement::Go(_) => Vec::new(),
    }
}
