//! A flow as nested statements, with no `goto`.
//!
//! A flow that was written without one keeps the shape that its author gave it. In any other, the
//! loops and arms are recovered from the graph. Only when there is no such form, as for a loop with
//! two entrances, does a variable say which part runs next.

mod recover;
mod routes;
mod states;
mod tidy;
mod written;

use crate::chart::{Block, BlockId, Flow, Jump, Part};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Statement {
    /// Any block with one way out or none, but for Start. An End is here only where it cuts the
    /// flow short: coming to the end of the statements is the same as reaching it.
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
    /// Runs the first state, and then whichever it goes to. It is only ever a flow's one statement.
    /// Every path through a state ends in a [`Self::Go`] or leaves the flow, and has no loop.
    States(Vec<Vec<Statement>>),
    /// The state at this position is next. Nothing comes after it in its own state.
    Go(usize),
    /// In a state: a hexagon takes the items that it is to go through.
    Gather(BlockId),
}

/// A diamond's question. In a state it may be a hexagon's: it takes the next item, if there is one.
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
    let routes = routes::Routes::of(flow);
    recover::statements(&routes).unwrap_or_else(|recover::NoForm| vec![states::statement(&routes)])
}

impl Condition {
    fn of(block: BlockId) -> Self {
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
            Self::While { body, .. } | Self::Repeat { body, .. } | Self::Forever(body) => {
                vec![body]
            }
            Self::Count { body, .. } | Self::Each { body, .. } => vec![body],
            Self::States(states) => states.iter().map(Vec::as_slice).collect(),
            Self::Block(_) | Self::Break | Self::Continue | Self::Go(_) | Self::Gather(_) => {
                Vec::new()
            }
        }
    }

    /// Whether the body of a loop has a `Break`, or a `Continue`, that is that loop's own.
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
        Statement::While { .. }
        | Statement::Count { .. }
        | Statement::Each { .. }
        | Statement::Gather(_) => true,
    })
}

/// Every block that these statements may enter.
pub fn blocks_in<'a>(flow: &'a Flow, statements: &[Statement]) -> Vec<&'a Block> {
    let within = statements.iter().flat_map(Statement::bodies).flat_map(|it| blocks_in(flow, it));
    statements.iter().flat_map(own_blocks).map(|block| &flow[block]).chain(within).collect()
}

/// The blocks of a statement, without those of the statements inside it.
fn own_blocks(statement: &Statement) -> Vec<BlockId> {
    match statement {
        Statement::Block(block) | Statement::Gather(block) => vec![*block],
        Statement::Each { hexagon, .. } => vec![*hexagon],
        Statement::If { arms, .. } => arms.iter().map(|(condition, _)| condition.block).collect(),
        Statement::While { condition, .. } | Statement::Repeat { until: condition, .. } => {
            vec![condition.block]
        }
        Statement::Count { first, test, increment, .. } => vec![*first, *test, *increment],
        Statement::Forever(_) | Statement::States(_) => Vec::new(),
        Statement::Break | Statement::Continue | Statement::Go(_) => Vec::new(),
    }
}
