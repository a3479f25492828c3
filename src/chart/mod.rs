//! A chart as graphs of blocks and arrows: the one thing that is run, drawn and checked.
//!
//! Each construct lowers to plain blocks, and means exactly what they do. Beside the graph, a flow
//! keeps an outline of which loop or arm each block came from, so that layout and code
//! generation need not rediscover it.

mod backpatch;
mod block;
pub(crate) mod coverage;
mod lower;
mod outline;

use std::collections::HashSet;
use std::ops::Index;

pub use block::{Block, BlockKind};
pub(crate) use block::{Counting, Stride};
pub(crate) use lower::lower;
pub(crate) use outline::{Clause, Jump, Loop, LoopKind, Part};
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::base::Span;
use crate::syntax::{Action, Caption, Document, Expr, Header, Name, StepNode};

/// A block of one flow. Blocks are in the order that they are written.
pub type BlockId = NodeIndex;
pub type ArrowId = EdgeIndex;

#[derive(Debug, Clone)]
pub struct Chart {
    pub header: Header,
    /// The main chart, and then each function.
    pub flows: Vec<Flow>,
}

/// The main chart or one function, from its Start to its End.
#[derive(Debug, Clone)]
pub struct Flow {
    /// Absent for the main chart.
    pub function: Option<Name>,
    pub parameters: Vec<Name>,
    pub(crate) graph: DiGraph<Block, Arrow>,
    /// Absent when no arrow would lead to it, as when every path returns.
    pub end: Option<BlockId>,
    /// Every block once, Start first, nested as written.
    pub(crate) outline: Vec<Part>,
    /// Every loop that was written as one, outer loops before those inside them.
    pub(crate) loops: Vec<Loop>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Arrow {
    pub branch: Branch,
    /// It comes back to a hexagon for the next item. Other arrows into one restart its loop.
    pub resumes: bool,
}

/// Which way out of a block an arrow takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Branch {
    Only,
    Yes,
    No,
    Next,
    Done,
}

/// An arrow, seen from the block that it leaves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Exit {
    pub id: ArrowId,
    pub arrow: Arrow,
    pub to: BlockId,
}

impl Chart {
    pub fn main(&self) -> &Flow {
        &self.flows[0]
    }

    /// The same functions under another main chart, of one step.
    pub(crate) fn with_main(&self, parameters: Vec<Name>, action: Action) -> Self {
        let step =
            StepNode { action, span: Span::default(), label: None, caption: Caption::default() };
        let document = Document { steps: vec![step], ..Document::default() };
        let mut chart = Self { header: self.header.clone(), ..lower(&document, &mut Vec::new()) };
        chart.flows[0].parameters = parameters;
        chart.flows.extend_from_slice(&self.flows[1..]);
        chart
    }

    /// The function of this name, or the main chart for `main` when no function has that name.
    pub(crate) fn flow(&self, name: &str) -> Option<&Flow> {
        self.flows.iter().rfind(|flow| flow.name() == name)
    }
}

impl Flow {
    pub fn name(&self) -> &str {
        self.function.as_ref().map_or("main", |name| &name.text)
    }

    /// `gcd(a, b)`, for a function.
    pub fn signature(&self) -> Option<String> {
        let parameters: Vec<&str> = self.parameters.iter().map(|name| name.text.as_str()).collect();
        Some(format!("{}({})", self.function.as_ref()?.text, parameters.join(", ")))
    }

    pub fn start(&self) -> BlockId {
        BlockId::new(0)
    }

    pub fn blocks(&self) -> impl DoubleEndedIterator<Item = (BlockId, &Block)> {
        self.graph.node_indices().map(|id| (id, &self.graph[id]))
    }

    /// Every expression of every block, those within others too.
    pub(crate) fn walk(&self) -> impl Iterator<Item = &Expr> {
        self.blocks().flat_map(|(_, block)| block.walk())
    }

    /// The arrows out of a block: Yes before No, and Next before Done.
    pub fn exits(&self, block: BlockId) -> Vec<Exit> {
        let edges = self.graph.edges(block);
        let mut exits: Vec<Exit> = edges
            .map(|edge| Exit { id: edge.id(), arrow: *edge.weight(), to: edge.target() })
            .collect();
        exits.sort_by_key(|exit| exit.arrow.branch);
        exits
    }

    /// The parameters, and then every variable that is assigned, each where it is first written.
    pub fn variables(&self) -> Vec<&Name> {
        let assigned = self.blocks().flat_map(|(_, block)| block.assigned());
        let mut seen = HashSet::new();
        self.parameters.iter().chain(assigned).filter(|name| seen.insert(&name.text)).collect()
    }

    /// The loops around a block, innermost first.
    pub(crate) fn loops_around(&self, block: BlockId) -> impl Iterator<Item = &Loop> {
        let innermost = self[block].within.map(|index| &self.loops[index]);
        std::iter::successors(innermost, |inner| inner.within.map(|index| &self.loops[index]))
    }
}

impl Index<BlockId> for Flow {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.graph[block]
    }
}

impl Branch {
    /// The word beside the arrow.
    pub fn label(self) -> Option<&'static str> {
        match self {
            Self::Only => None,
            Self::Yes => Some("Yes"),
            Self::No => Some("No"),
            Self::Next => Some("Next"),
            Self::Done => Some("Done"),
        }
    }
}
