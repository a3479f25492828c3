//! Recovering loops and branches from a graph with jumps.
//!
//! A node's code is nested under its immediate dominator's. Each arrow must then be a fall-through,
//! a `continue`, a `break`, or lead to a block that ends the flow.

mod loops;

use std::collections::HashSet;

use super::cfg::{Cfg, Node};
use super::{Condition, Statement, falls_through, tidy};
use crate::chart::BlockKind;

/// The search backtracks, so its time and stack are bounded. Past these limits it gives up.
const VISITS_PER_NODE: usize = 40;
const MAX_DEPTH: usize = 100;

/// Some arrow cannot be written as a structured statement.
pub(super) struct Unstructured;

type Result<T> = std::result::Result<T, Unstructured>;

/// Where an arrow may lead from the statements that are being written.
#[derive(Debug, Clone, Copy, Default)]
struct Context {
    /// What comes after them.
    next: Option<Node>,
    /// Where `continue` and `break` lead.
    again: Option<Node>,
    after: Option<Node>,
    depth: usize,
}

/// The code of one block, branch or loop, and the node that it falls through to.
struct Piece {
    code: Vec<Statement>,
    onward: Option<Node>,
}

struct Recovery<'a> {
    cfg: &'a Cfg<'a>,
    /// Nodes that will be written around or after the current statements, and so not inside them.
    placed: HashSet<Node>,
    /// The headers of the loops that are being written.
    open: Vec<Node>,
    visits_left: usize,
}

pub(super) fn statements(cfg: &Cfg) -> Result<Vec<Statement>> {
    require(cfg.is_reducible())?;
    let end = cfg.flow.end.map(Node::of).filter(|end| cfg.nodes.contains(end));
    let mut recovery = Recovery {
        cfg,
        placed: HashSet::from_iter(end),
        open: Vec::new(),
        visits_left: VISITS_PER_NODE * cfg.nodes.len(),
    };
    recovery.sequence(cfg.nodes[0], Context { next: end, ..Context::default() })
}

fn require(fits: bool) -> Result<()> {
    if fits { Ok(()) } else { Err(Unstructured) }
}

impl Recovery<'_> {
    /// The code of a node, and of all that follows from it.
    fn sequence(&mut self, mut node: Node, context: Context) -> Result<Vec<Statement>> {
        let context = Context { depth: context.depth + 1, ..context };
        require(context.depth <= MAX_DEPTH)?;
        let mut all = Vec::new();
        loop {
            let Piece { code, onward } = self.piece(node, context)?;
            tidy::append(&mut all, code);
            let Some(next) = onward.filter(|_| falls_through(self.cfg.flow, &all)) else {
                return Ok(all);
            };
            if let Some(jump) = self.jump(next, context) {
                all.extend(jump);
                return Ok(all);
            }
            require(self.belongs_under(node, next))?;
            node = next;
        }
    }

    fn piece(&mut self, node: Node, context: Context) -> Result<Piece> {
        self.spend(1)?;
        if self.cfg.is_loop_header(node) && self.open.last() != Some(&node) {
            return self.repetition(node, context);
        }
        match self.cfg.next(node)[..] {
            [yes, no] => self.choice(node, [yes, no], context),
            ref next => Ok(Piece { code: self.plain(node), onward: next.first().copied() }),
        }
    }

    fn plain(&self, node: Node) -> Vec<Statement> {
        let is_start = matches!(self.cfg.flow[node.block].kind, BlockKind::Start);
        if is_start || node.gathers { Vec::new() } else { vec![Statement::Block(node.block)] }
    }

    /// A decision's two arms, followed by each join that the decision dominates.
    fn choice(&mut self, diamond: Node, [yes, no]: [Node; 2], context: Context) -> Result<Piece> {
        let joins = self.joins_under(diamond, context);
        let leading_to =
            |join: Option<&Node>| Context { next: join.copied().or(context.next), ..context };
        self.with_placed(&joins, |this| {
            let within = leading_to(joins.first());
            let arms = [this.arrow(yes, within)?, this.arrow(no, within)?];
            let mut code = tidy::choice(this.cfg.flow, Condition::of(diamond.block), arms);
            for pair in joins.windows(2) {
                code.extend(this.sequence(pair[0], leading_to(pair.last()))?);
            }
            Ok(Piece { code, onward: joins.last().copied().or(context.next) })
        })
    }

    /// A block that ends the flow can be duplicated, so it is a join only if nothing else is.
    fn joins_under(&self, diamond: Node, context: Context) -> Vec<Node> {
        let dominated = self.cfg.dominated(diamond).iter().copied();
        let (endings, mut joins): (Vec<_>, Vec<_>) = dominated
            .filter(|node| self.cfg.is_join(*node) && !self.placed.contains(node))
            .partition(|&join| self.cfg.ends_flow(join));
        if joins.is_empty() && context.next.is_none_or(|next| self.cfg.ends_flow(next)) {
            joins.extend(endings.last());
        }
        joins
    }

    /// The statements for an arrow: a jump, or else the code of a node that has no other way in.
    fn arrow(&mut self, to: Node, context: Context) -> Result<Vec<Statement>> {
        if let Some(jump) = self.jump(to, context) {
            return Ok(jump);
        }
        require(!self.cfg.is_join(to) && !self.placed.contains(&to))?;
        self.sequence(to, context)
    }

    fn jump(&self, to: Node, context: Context) -> Option<Vec<Statement>> {
        match Some(to) {
            to if to == context.next => Some(Vec::new()),
            to if to == context.again => Some(vec![Statement::Continue]),
            to if to == context.after => Some(vec![Statement::Break]),
            _ => self.cfg.ends_flow(to).then(|| vec![Statement::Block(to.block)]),
        }
    }

    fn belongs_under(&self, above: Node, node: Node) -> bool {
        self.cfg.dominates(above, node) && !self.placed.contains(&node)
    }

    fn with_placed<T>(&mut self, nodes: &[Node], write: impl FnOnce(&mut Self) -> T) -> T {
        let new: Vec<&Node> = nodes.iter().filter(|&&node| self.placed.insert(node)).collect();
        let written = write(self);
        for node in new {
            self.placed.remove(node);
        }
        written
    }

    fn spend(&mut self, visits: usize) -> Result<()> {
        self.visits_left = self.visits_left.saturating_sub(visits);
        require(self.visits_left > 0)
    }
}
