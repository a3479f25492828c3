//! Which loop or arm each block came from.
//!
//! An outline adds no meaning: where control goes is always told by the graph's arrows.

use super::BlockId;
use crate::base::Span;

#[derive(Debug, Clone)]
pub enum Part {
    /// A block with one way out, or none.
    Block(BlockId),
    /// An `if` and its `elif`s. The No arrow of each clause leads to the next.
    Choice { clauses: Vec<Clause>, otherwise: Vec<Part> },
    /// A loop, by its index in [`Flow::loops`](super::Flow), and what it repeats.
    Loop { index: usize, body: Vec<Part> },
    /// A step that is only an arrow, and the block that it leads to.
    Jump { kind: Jump, to: BlockId, span: Span },
}

impl Part {
    /// These parts and all within them, in the order written.
    pub fn walk(parts: &[Self]) -> impl Iterator<Item = &Self> {
        let mut waiting: Vec<&Self> = parts.iter().rev().collect();
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            match part {
                Self::Choice { clauses, otherwise } => {
                    waiting.extend(
                        clauses.iter().flat_map(|clause| &clause.then).chain(otherwise).rev(),
                    );
                }
                Self::Loop { body, .. } => waiting.extend(body.iter().rev()),
                Self::Block(_) | Self::Jump { .. } => {}
            }
            Some(part)
        })
    }
}

#[derive(Debug, Clone)]
pub struct Clause {
    pub decision: BlockId,
    pub then: Vec<Part>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Jump {
    Goto,
    Break,
    Continue,
}

#[derive(Debug, Clone)]
pub struct Loop {
    pub kind: LoopKind,
    /// The diamond or hexagon that decides whether to go round again.
    pub test: BlockId,
    pub span: Span,
    /// The loop around this one.
    pub within: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    While,
    /// Tests last. It goes round again on No if `until`, and on Yes if not.
    Repeat {
        until: bool,
    },
    Count {
        first: BlockId,
        increment: BlockId,
    },
    Each,
}
