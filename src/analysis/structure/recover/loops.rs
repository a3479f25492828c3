//! The forms that a loop can take, tried from the most readable to the least.
//!
//! A loop may have many exits, but `break` leads to one place, so the code of the other exits goes
//! inside the loop. Each likely target of `break` is tried until all the arrows fit.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Context, Piece, Recovery, Result, Unstructured, require};
use crate::analysis::structure::cfg::{Cfg, Node};
use crate::analysis::structure::{Condition, Statement, tidy};
use crate::chart::LoopKind;

/// How many exits, and how many joins of exits, are tried as the target of `break`.
const MAX_TRIED: usize = 4;

struct NaturalLoop {
    header: Node,
    inside: HashSet<Node>,
    /// The targets of the arrows that leave it, those with the most code first.
    exits: Vec<Node>,
    /// Where paths from different exits meet.
    exit_joins: Vec<Node>,
}

impl NaturalLoop {
    fn at(header: Node, cfg: &Cfg) -> Self {
        let members = cfg.natural_loop(header);
        let inside = HashSet::from_iter(members.iter().copied());
        let next = members.iter().flat_map(|&member| cfg.next(member));
        let mut exits: Vec<Node> = next.filter(|node| !inside.contains(node)).collect();
        exits.sort_by_key(|&node| (cfg.ends_flow(node), Reverse(cfg.weight(node))));
        exits.dedup();
        let below = members.iter().flat_map(|&member| cfg.dominated(member)).copied();
        let exit_joins = below
            .filter(|&node| !inside.contains(&node) && cfg.is_join(node))
            .filter(|&node| !cfg.ends_flow(node))
            .collect();
        Self { header, inside, exits, exit_joins }
    }
}

impl Recovery<'_> {
    pub(super) fn repetition(&mut self, header: Node, context: Context) -> Result<Piece> {
        let cycle = NaturalLoop::at(header, self.cfg);
        self.spend(cycle.inside.len())?;
        if self.cfg.takes_item(header) {
            return self.each(&cycle, context);
        }
        self.count(&cycle, context)
            .or_else(|Unstructured| self.test_last(&cycle, context))
            .or_else(|Unstructured| self.forever(&cycle, context))
    }

    fn each(&mut self, cycle: &NaturalLoop, context: Context) -> Result<Piece> {
        let [next, done] = self.branches(cycle.header)?;
        let body = self.body(cycle, next, context.in_loop(cycle.header, Some(done)), context)?;
        Ok(Piece::of(Statement::Each { hexagon: cycle.header.block, body }, Some(done)))
    }

    /// A counting loop, if no jump enters it or goes back to its test.
    fn count(&mut self, cycle: &NaturalLoop, context: Context) -> Result<Piece> {
        let (header, test) = (cycle.header, cycle.header.block);
        let written = self.cfg.flow.loops_around(test).find(|written| written.test == test);
        let Some(LoopKind::Count { first, increment }) = written.map(|written| written.kind) else {
            return Err(Unstructured);
        };
        require(self.cfg.sources(header) == [Node::of(first)])?;
        require(self.cfg.latches(header) == [Node::of(increment)])?;
        let [yes, no] = self.branches(header)?;
        let body =
            self.body(cycle, yes, context.in_loop(Node::of(increment), Some(no)), context)?;
        Ok(Piece::of(Statement::Count { first, test, increment, body }, Some(no)))
    }

    /// A loop whose only back edge comes from a decision.
    fn test_last(&mut self, cycle: &NaturalLoop, context: Context) -> Result<Piece> {
        let &[latch] = self.cfg.latches(cycle.header) else { return Err(Unstructured) };
        require(!self.cfg.is_loop_header(latch))?;
        let [yes, no] = self.branches(latch)?;
        let until = Condition { block: latch.block, negated: yes == cycle.header };
        let after = if until.negated { no } else { yes };
        let body = self.body(cycle, cycle.header, context.in_loop(latch, Some(after)), context)?;
        Ok(Piece::of(Statement::Repeat { body, until }, Some(after)))
    }

    fn forever(&mut self, cycle: &NaturalLoop, context: Context) -> Result<Piece> {
        let own = [&cycle.exits, &cycle.exit_joins].map(|places| places.iter().take(MAX_TRIED));
        let around = [context.next, context.again, context.after];
        let mut places = own.into_iter().flatten().map(|&place| Some(place)).chain(around);
        let fitting = places.find_map(|after| {
            let within = context.in_loop(cycle.header, after);
            Some((self.body(cycle, cycle.header, within, context).ok()?, after))
        });
        let (body, after) = fitting.ok_or(Unstructured)?;
        Ok(Piece::of(tidy::repetition(body), after))
    }

    /// The body of a loop from its first node, if all of its arrows fit.
    fn body(
        &mut self,
        cycle: &NaturalLoop,
        first: Node,
        within: Context,
        around: Context,
    ) -> Result<Vec<Statement>> {
        require(within.after.is_none_or(|after| self.can_follow(cycle, after, around)))?;
        let placed: Vec<Node> =
            [cycle.header].into_iter().chain(within.again).chain(within.after).collect();
        self.open.push(cycle.header);
        let body = self.with_placed(&placed, |this| {
            if first == cycle.header && !this.cfg.takes_item(first) {
                this.sequence(first, within)
            } else {
                this.arrow(first, within)
            }
        });
        self.open.pop();
        body
    }

    /// Whether a node can be the target of `break`. It must not lead to a join inside the loop.
    fn can_follow(&self, cycle: &NaturalLoop, after: Node, around: Context) -> bool {
        let is_led_to = |join: Node| {
            self.cfg.sources(join).iter().any(|&source| self.cfg.dominates(after, source))
        };
        let mut within =
            cycle.exit_joins.iter().filter(|&node| *node != after && !self.placed.contains(node));
        let is_own = self.belongs_under(cycle.header, after) && !cycle.inside.contains(&after);
        self.jump(after, around).is_some() || (is_own && !within.any(|&node| is_led_to(node)))
    }

    fn branches(&self, node: Node) -> Result<[Node; 2]> {
        self.cfg.next(node).try_into().map_err(|_| Unstructured)
    }
}

impl Context {
    fn in_loop(self, again: Node, after: Option<Node>) -> Self {
        Self { next: Some(again), again: Some(again), after, ..self }
    }
}

impl Piece {
    fn of(statement: Statement, onward: Option<Node>) -> Self {
        Self { code: vec![statement], onward }
    }
}
