//! Each input that asks again as the loop that it is, for `--exam`.
//!
//! The result is a flow like any other, so every format lays it out with no code of its own.

use std::collections::BTreeMap;
use std::ops::{Range, RangeFrom};

use petgraph::graph::DiGraph;
use petgraph::visit::EdgeRef;

use super::face::IsFunction;
use crate::analysis::Callee;
use crate::chart::{Arrow, Block, BlockId, BlockKind, Branch, Clause, Flow, Loop, LoopKind, Part};
use crate::lang::Builtin;
use crate::syntax::{Caption, Expr, Input};

/// A flow with an input and a diamond for each target of each typed input that has a domain.
pub(super) struct Expanded {
    pub flow: Flow,
    /// Each added diamond, with the input that it tests.
    pub tests: BTreeMap<BlockId, Input>,
}

/// The input of a block that refuses some lines, if a diamond can say which. A file's line is an
/// error instead.
pub(super) fn validated<'a>(block: &'a Block, is_function: IsFunction) -> Option<&'a Input> {
    let BlockKind::Input(input) = &block.kind else { return None };
    // A run works a domain out once, before it asks. A diamond would do so after each line.
    let may_change = |part: &Expr| match part.called_name() {
        Some(name) => {
            let builtin = Builtin::named(&name.text).map(Callee::Builtin);
            is_function(&name.text) || builtin.is_some_and(|it| !it.is_pure())
        }
        None => input.targets.iter().any(|it| part.variable_name() == Some(&it.variable.text)),
    };
    let is_fixed =
        !input.domain.as_ref()?.expressions().into_iter().flat_map(Expr::walk).any(may_change);
    (is_fixed && !input.random && !input.stream.is_file()).then_some(input)
}

/// The blocks keep their numbers and the arrows their ids. Added blocks take theirs from `numbers`.
pub(super) fn expand(
    flow: &Flow,
    numbers: &mut RangeFrom<usize>,
    is_function: IsFunction,
) -> Expanded {
    let mut expansion = Expansion {
        graph: DiGraph::new(),
        places: Vec::new(),
        loops: Vec::new(),
        tests: BTreeMap::new(),
    };
    flow.blocks()
        .for_each(|(_, block)| expansion.block(block, validated(block, is_function), numbers));
    for arrow in flow.graph.edge_references() {
        let (from, to) = (expansion.first(arrow.source()), expansion.first(arrow.target()));
        let to = if expansion.is_expanded(arrow.source()) { after(from) } else { to };
        expansion.graph.add_edge(from, to, *arrow.weight());
    }
    expansion.loops = flow.loops.iter().map(|written| expansion.moved(written)).collect();
    let outline = expansion.parts(flow, &flow.outline);
    let declarations = flow.declarations.iter();
    let declarations = declarations.map(|(&id, it)| (expansion.first(id), it.clone())).collect();
    let end = flow.end.map(|end| expansion.first(end));
    let Expansion { graph, loops, tests, .. } = expansion;
    Expanded { flow: Flow { graph, end, outline, loops, declarations, ..flow.clone() }, tests }
}

struct Expansion {
    graph: DiGraph<Block, Arrow>,
    /// The new blocks that stand for each old one.
    places: Vec<Range<usize>>,
    loops: Vec<Loop>,
    tests: BTreeMap<BlockId, Input>,
}

impl Expansion {
    fn first(&self, old: BlockId) -> BlockId {
        BlockId::new(self.places[old.index()].start)
    }

    fn is_expanded(&self, old: BlockId) -> bool {
        self.places[old.index()].len() > 1
    }

    fn block(&mut self, block: &Block, validated: Option<&Input>, numbers: &mut RangeFrom<usize>) {
        let start = self.graph.node_count();
        match validated {
            Some(input) => self.input(block, input, numbers),
            None => _ = self.graph.add_node(block.clone()),
        }
        self.places.push(start..self.graph.node_count());
    }

    fn input(&mut self, block: &Block, input: &Input, numbers: &mut RangeFrom<usize>) {
        let mut added = |kind| {
            let number = numbers.next().unwrap_or_default();
            Block { number, kind, caption: Caption::default(), ..block.clone() }
        };
        // Words that stand for several targets would be wrong over the first alone.
        let mut block = block.clone();
        block.caption.text.take_if(|_| input.targets.len() > 1);
        for (position, (target, kind)) in input.typed_targets().enumerate() {
            let own = Input { targets: vec![target.clone()], kind, ..input.clone() };
            let kind = BlockKind::Input(own.clone().into());
            let asking = if position == 0 { Block { kind, ..block.clone() } } else { added(kind) };
            self.graph.add_node(asking);
            let test = self.graph.add_node(added(BlockKind::Decision(target.to_expr())));
            self.tests.insert(test, own);
        }
    }

    fn moved(&self, written: &Loop) -> Loop {
        let kind = match written.kind {
            LoopKind::Count { first, increment } => {
                LoopKind::Count { first: self.first(first), increment: self.first(increment) }
            }
            kind => kind,
        };
        Loop { kind, test: self.first(written.test), ..*written }
    }

    fn parts(&mut self, flow: &Flow, parts: &[Part]) -> Vec<Part> {
        parts.iter().flat_map(|part| self.part(flow, part)).collect()
    }

    fn part(&mut self, flow: &Flow, part: &Part) -> Vec<Part> {
        vec![match part {
            Part::Block(old) if self.is_expanded(*old) => return self.loops(flow, *old),
            Part::Block(old) => Part::Block(self.first(*old)),
            Part::Choice { clauses, otherwise } => {
                let clause = |Clause { decision, then }: &Clause| Clause {
                    decision: self.first(*decision),
                    then: self.parts(flow, then),
                };
                let clauses = clauses.iter().map(clause).collect();
                Part::Choice { clauses, otherwise: self.parts(flow, otherwise) }
            }
            Part::Loop { index, body } => {
                Part::Loop { index: *index, body: self.parts(flow, body) }
            }
            &Part::Jump { kind, to, span } => Part::Jump { kind, to: self.first(to), span },
        }]
    }

    /// Joins the blocks of one input into its loops. Its own arrow leads to the first diamond.
    fn loops(&mut self, flow: &Flow, old: BlockId) -> Vec<Part> {
        let Range { start, end } = self.places[old.index()];
        let onward = flow.exits(old)[0];
        let (next, Block { span, within, .. }) = (self.first(onward.to), flow[old].clone());
        let one = |input: BlockId| {
            let (test, arrow) = (after(input), |branch| Arrow { branch, resumes: false });
            if input.index() > start {
                self.graph.add_edge(input, test, arrow(Branch::Only));
            }
            let to = if test.index() + 1 < end { after(test) } else { next };
            self.graph.add_edge(test, to, arrow(Branch::Yes));
            self.graph.add_edge(test, input, arrow(Branch::No));
            self.loops.push(Loop { kind: LoopKind::Repeat { until: true }, test, span, within });
            Part::Loop { index: self.loops.len() - 1, body: vec![Part::Block(input)] }
        };
        (start..end).step_by(2).map(BlockId::new).map(one).collect()
    }
}

fn after(block: BlockId) -> BlockId {
    BlockId::new(block.index() + 1)
}
