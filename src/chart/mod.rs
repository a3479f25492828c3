//! A chart as graphs of blocks and arrows: the one thing that is run, drawn and checked.
//!
//! Each construct lowers to plain blocks, and means exactly what they do. Beside the graph, a flow
//! keeps an outline of which loop or arm each block came from, so that layout and code
//! generation need not rediscover it.

mod backpatch;
mod block;
pub(crate) mod coverage;
mod declared_types;
mod lower;
mod outline;
mod validate;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Index;

pub use block::{Block, BlockKind};
pub(crate) use block::{Counting, Stride};
pub(crate) use declared_types::DeclaredTypes;
pub(crate) use lower::lower;
pub(crate) use outline::{Clause, Jump, Loop, LoopKind, Part};
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::EdgeRef;

use crate::base::Span;
use crate::lang::Builtin;
use crate::syntax::{
    self, Action, Assignment, Declaration, Document, Expr, ExprKind, Header, Name, Record, StepNode,
};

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
// No caller can build one, but `cargo semver-checks` knows that only of new fields that are hidden.
#[derive(Debug, Clone)]
pub struct Flow {
    /// Absent for the main chart.
    pub function: Option<Name>,
    pub parameters: Vec<Name>,
    /// The names of the parameters that are marked `ref`.
    #[doc(hidden)]
    pub references: BTreeSet<String>,
    pub(crate) graph: DiGraph<Block, Arrow>,
    /// Absent when no arrow would lead to it, as when every path returns.
    pub end: Option<BlockId>,
    /// Every block once, Start first, nested as written.
    pub(crate) outline: Vec<Part>,
    /// Every loop that was written as one, outer loops before those inside them.
    pub(crate) loops: Vec<Loop>,
    /// What each declaration says. Its block only makes its assignments, if it has any.
    #[doc(hidden)]
    pub declarations: BTreeMap<BlockId, Declaration>,
    /// The digits that each real result is rounded to. The main chart's holds for every flow.
    #[doc(hidden)]
    pub precision: Option<u8>,
    /// The heading of the section that begins with it.
    #[doc(hidden)]
    pub section: Option<String>,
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

    /// The same functions under another main chart: those of the leading declarations that are
    /// wanted, and one step.
    pub(crate) fn with_main(
        &self,
        parameters: Vec<Name>,
        is_wanted: fn(&Declaration) -> bool,
        action: Action,
    ) -> Self {
        let main = self.main();
        let kept = main.leading_declarations().filter(|(_, it)| is_wanted(it));
        let kept =
            kept.map(|(block, it)| StepNode::new(Action::Declare(it.clone()), main[block].span));
        let steps = kept.chain([StepNode::new(action, Span::default())]).collect();
        let document = Document { steps, ..Document::default() };
        let mut chart = Self { header: self.header.clone(), ..lower(&document, &mut Vec::new()) };
        (chart.flows[0].parameters, chart.flows[0].precision) = (parameters, main.precision);
        chart.flows.extend_from_slice(&self.flows[1..]);
        chart
    }

    /// With these assignments made at Start. A `declare` in the main chart leaves their variables alone.
    pub(crate) fn with_given(mut self, given: Vec<Assignment>) -> Self {
        let main = &mut self.flows[0];
        let is_given = |own: &Assignment| {
            given.iter().any(|it| it.target.variable.text == own.target.variable.text)
        };
        for &block in main.declarations.keys() {
            if let BlockKind::Set(assignments) = &mut main.graph[block].kind {
                assignments.retain(|own| !(own.value.is_blank() && is_given(own)));
            }
        }
        let start = main.start();
        main.graph[start].kind = BlockKind::Set(given);
        self
    }

    pub(crate) fn records(&self) -> impl Iterator<Item = &Record> {
        self.main().declarations.values().filter_map(|declaration| match declaration {
            Declaration::Record(record) => Some(record),
            _ => None,
        })
    }

    pub(crate) fn constants(&self) -> impl Iterator<Item = &Assignment> {
        self.main().declarations.values().flat_map(|declaration| match declaration {
            Declaration::Constants(all) => all.as_slice(),
            _ => &[],
        })
    }

    /// Every expression of every flow, those within others too.
    pub(crate) fn walk(&self) -> impl Iterator<Item = &Expr> {
        self.flows.iter().flat_map(Flow::walk)
    }

    /// Whether it has an `open` step.
    pub(crate) fn uses_files(&self) -> bool {
        self.walk().any(|expr| matches!(expr.kind, ExprKind::Open { .. }))
    }

    pub(crate) fn uses_turtle(&self) -> bool {
        self.walk().any(|expr| self.steers_turtle(expr))
    }

    pub(crate) fn steers_turtle(&self, call: &Expr) -> bool {
        call.called_name()
            .is_some_and(|name| Builtin::steers(&name.text) && self.flow(&name.text).is_none())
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
        Some(syntax::signature(self.function.as_ref()?, &self.parameters, &self.references))
    }

    /// Whether each parameter is marked `ref`.
    pub(crate) fn by_reference(&self) -> impl Iterator<Item = bool> {
        self.parameters.iter().map(|name| self.references.contains(&name.text))
    }

    /// The declarations that come before every other block but a draft.
    pub(crate) fn leading_declarations(&self) -> impl Iterator<Item = (BlockId, &Declaration)> {
        let blocks = self.outline.iter().skip(1).map_while(|part| match *part {
            Part::Block(block) => Some(block),
            _ => None,
        });
        let finished = blocks.filter(|&block| self[block].caption.draft.is_none());
        finished.map_while(|block| Some((block, self.declarations.get(&block)?)))
    }

    /// The names in its `global` steps.
    pub(crate) fn globals(&self) -> impl Iterator<Item = &Name> {
        self.declarations.values().flat_map(|declaration| match declaration {
            Declaration::Globals(names) => names.as_slice(),
            _ => &[],
        })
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

    /// Whether it has a `rand(variable)`.
    pub(crate) fn draws(&self, variable: &str) -> bool {
        self.blocks().any(|(_, block)| {
            matches!(&block.kind, BlockKind::Input(input) if input.random)
                && block.targets().iter().any(|target| target.variable.text == variable)
        })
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

    /// The blocks that some path from Start enters before any block has assigned this variable.
    pub(crate) fn reached_unassigned(&self, variable: &str) -> HashSet<BlockId> {
        let (mut waiting, mut reached) = (vec![self.start()], HashSet::new());
        while let Some(block) = waiting.pop() {
            let is_own = |it: &Assignment| it.target.variable.text == variable;
            let is_cleared = matches!(&self[block].kind, BlockKind::Set(all) if all.iter().any(|it| is_own(it) && it.value.is_no_value()));
            let sets_it =
                !is_cleared && self[block].assigned().iter().any(|name| name.text == variable);
            let open = self
                .exits(block)
                .into_iter()
                .filter(|exit| !sets_it || exit.arrow.branch == Branch::Done);
            waiting.extend(open.map(|exit| exit.to).filter(|&to| reached.insert(to)));
        }
        reached
    }

    /// Whether some path reaches a block while a variable has no value.
    pub(crate) fn may_be_unset(&self, block: BlockId, variable: &str) -> bool {
        self.parameters.iter().all(|name| name.text != variable)
            && self.reached_unassigned(variable).contains(&block)
    }

    /// Whether some `return` in it has a value.
    pub(crate) fn gives_value(&self) -> bool {
        self.blocks().any(|(_, block)| matches!(block.kind, BlockKind::Return(Some(_))))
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
