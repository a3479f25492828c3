//! Recovering loops and arms from a graph with jumps.
//!
//! A node's code is written where its nearest dominator's is. Each arrow must then be a way that a
//! program has: on to what comes next, `continue`, `break`, or a block that ends the flow.

mod loops;

use std::collections::HashSet;

use super::routes::{Node, Routes};
use super::{Condition, Statement, falls_through, tidy};
use crate::chart::BlockKind;

/// Tries are bounded, so that no graph takes long or needs much stack. Past these it has no form.
const VISITS_PER_NODE: usize = 40;
const DEEPEST: usize = 100;

/// Some arrow leads where no statement can go.
pub(super) struct NoForm;

type Result<T> = std::result::Result<T, NoForm>;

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

/// The code of one block, choice or loop, and where a run goes from the bottom of it.
struct Piece {
    code: Vec<Statement>,
    onward: Option<Node>,
}

struct Recovery<'a> {
    routes: &'a Routes<'a>,
    /// Nodes that have their place already, around or after the statements being written.
    placed: HashSet<Node>,
    /// The tops of the loops that are being written.
    open: Vec<Node>,
    visits_left: usize,
}

pub(super) fn statements(routes: &Routes) -> Result<Vec<Statement>> {
    require(routes.loops_have_one_entrance())?;
    let end = routes.flow.end.map(Node::of).filter(|end| routes.nodes.contains(end));
    let mut recovery = Recovery {
        routes,
        placed: HashSet::from_iter(end),
        open: Vec::new(),
        visits_left: VISITS_PER_NODE * routes.nodes.len(),
    };
    recovery.sequence(routes.nodes[0], Context { next: end, ..Context::default() })
}

fn require(fits: bool) -> Result<()> {
    if fits { Ok(()) } else { Err(NoForm) }
}

impl Recovery<'_> {
    /// The code of a node, and of all that follows from it.
    fn sequence(&mut self, mut node: Node, context: Context) -> Result<Vec<Statement>> {
        let context = Context { depth: context.depth + 1, ..context };
        require(context.depth <= DEEPEST)?;
        let mut all = Vec::new();
        loop {
            let Piece { code, onward } = self.piece(node, context)?;
            tidy::append(&mut all, code);
            let Some(next) = onward.filter(|_| falls_through(self.routes.flow, &all)) else {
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
        if self.routes.is_top(node) && self.open.last() != Some(&node) {
            return self.repetition(node, context);
        }
        match self.routes.next(node)[..] {
            [yes, no] => self.choice(node, [yes, no], context),
            ref next => Ok(Piece { code: self.plain(node), onward: next.first().copied() }),
        }
    }

    fn plain(&self, node: Node) -> Vec<Statement> {
        let is_start = matches!(self.routes.flow[node.block].kind, BlockKind::Start);
        if is_start || node.gathers { Vec::new() } else { vec![Statement::Block(node.block)] }
    }

    /// A diamond's arms, and then each place where paths from them meet, leading on to the next.
    fn choice(&mut self, diamond: Node, [yes, no]: [Node; 2], context: Context) -> Result<Piece> {
        let joins = self.joins_under(diamond, context);
        let leading_to =
            |join: Option<&Node>| Context { next: join.copied().or(context.next), ..context };
        self.with_placed(&joins, |this| {
            let within = leading_to(joins.first());
            let arms = [this.arrow(yes, within)?, this.arrow(no, within)?];
            let mut code = tidy::choice(this.routes.flow, Condition::of(diamond.block), arms);
            for pair in joins.windows(2) {
                code.extend(this.sequence(pair[0], leading_to(pair.last()))?);
            }
            Ok(Piece { code, onward: joins.last().copied().or(context.next) })
        })
    }

    /// A block that ends the flow can be repeated wherever it is met, so it is given one place
    /// only where it stands in the way of nothing.
    fn joins_under(&self, diamond: Node, context: Context) -> Vec<Node> {
        let dominated = self.routes.dominated(diamond).iter().copied();
        let (endings, mut joins): (Vec<_>, Vec<_>) = dominated
            .filter(|node| self.routes.is_join(*node) && !self.placed.contains(node))
            .partition(|&join| self.routes.ends_flow(join));
        if joins.is_empty() && context.next.is_none_or(|next| self.routes.ends_flow(next)) {
            joins.extend(endings.last());
        }
        joins
    }

    /// The statements for an arrow: a jump, or else the code of a node that has no other way in.
    fn arrow(&mut self, to: Node, context: Context) -> Result<Vec<Statement>> {
        if let Some(jump) = self.jump(to, context) {
            return Ok(jump);
        }
        require(!self.routes.is_join(to) && !self.placed.contains(&to))?;
        self.sequence(to, context)
    }

    fn jump(&self, to: Node, context: Context) -> Option<Vec<Statement>> {
        match Some(to) {
            to if to == context.next => Some(Vec::new()),
            to if to == context.again => Some(vec![Statement::Continue]),
            to if to == context.after => Some(vec![Statement::Break]),
            _ => self.routes.ends_flow(to).then(|| vec![Statement::Block(to.block)]),
        }
    }

    fn belongs_under(&self, above: Node, node: Node) -> bool {
        self.routes.dominates(above, node) && !self.placed.contains(&node)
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
