//! The forms that a loop can take, tried in the order that a reader would like them.
//!
//! A loop may have many ways out, and `break` leads to just one place. The code of every other way
//! out is written inside the loop. Each likely place is tried until all the arrows fit.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Context, NoForm, Piece, Recovery, Result, require};
use crate::analysis::structure::routes::{Node, Routes};
use crate::analysis::structure::{Condition, Statement, tidy};
use crate::chart::LoopKind;

/// How many ways out, and how many of their meetings, are tried as the place after a loop.
const MOST_TRIED: usize = 4;

struct Cycle {
    top: Node,
    inside: HashSet<Node>,
    /// Where the arrows that leave it lead, those with the most code first.
    ways_out: Vec<Node>,
    /// Where ways out that have run apart come together.
    meetings: Vec<Node>,
}

impl Cycle {
    fn at(top: Node, routes: &Routes) -> Self {
        let members = routes.cycle(top);
        let inside = HashSet::from_iter(members.iter().copied());
        let next = members.iter().flat_map(|&member| routes.next(member));
        let mut ways_out: Vec<Node> = next.filter(|node| !inside.contains(node)).collect();
        ways_out.sort_by_key(|&node| (routes.ends_flow(node), Reverse(routes.weight(node))));
        ways_out.dedup();
        let below = members.iter().flat_map(|&member| routes.dominated(member)).copied();
        let meetings = below
            .filter(|&node| !inside.contains(&node) && routes.is_join(node))
            .filter(|&node| !routes.ends_flow(node))
            .collect();
        Self { top, inside, ways_out, meetings }
    }
}

impl Recovery<'_> {
    pub(super) fn repetition(&mut self, top: Node, context: Context) -> Result<Piece> {
        let cycle = Cycle::at(top, self.routes);
        self.spend(cycle.inside.len())?;
        if self.routes.takes_item(top) {
            return self.each(&cycle, context);
        }
        self.count(&cycle, context)
            .or_else(|NoForm| self.test_last(&cycle, context))
            .or_else(|NoForm| self.forever(&cycle, context))
    }

    fn each(&mut self, cycle: &Cycle, context: Context) -> Result<Piece> {
        let [next, done] = self.branches(cycle.top)?;
        let body = self.body(cycle, next, context.in_loop(cycle.top, Some(done)), context)?;
        Ok(Piece::of(Statement::Each { hexagon: cycle.top.block, body }, Some(done)))
    }

    /// A counting loop that is entered and gone round only as it was written.
    fn count(&mut self, cycle: &Cycle, context: Context) -> Result<Piece> {
        let (top, test) = (cycle.top, cycle.top.block);
        let written = self.routes.flow.loops_around(test).find(|written| written.test == test);
        let Some(LoopKind::Count { first, increment }) = written.map(|written| written.kind) else {
            return Err(NoForm);
        };
        require(self.routes.sources(top) == [Node::of(first)])?;
        require(self.routes.latches(top) == [Node::of(increment)])?;
        let [yes, no] = self.branches(top)?;
        let body =
            self.body(cycle, yes, context.in_loop(Node::of(increment), Some(no)), context)?;
        Ok(Piece::of(Statement::Count { first, test, increment, body }, Some(no)))
    }

    /// A loop whose one way back is from a diamond.
    fn test_last(&mut self, cycle: &Cycle, context: Context) -> Result<Piece> {
        let &[latch] = self.routes.latches(cycle.top) else { return Err(NoForm) };
        require(!self.routes.is_top(latch))?;
        let [yes, no] = self.branches(latch)?;
        let until = Condition { block: latch.block, negated: yes == cycle.top };
        let after = if until.negated { no } else { yes };
        let body = self.body(cycle, cycle.top, context.in_loop(latch, Some(after)), context)?;
        Ok(Piece::of(Statement::Repeat { body, until }, Some(after)))
    }

    fn forever(&mut self, cycle: &Cycle, context: Context) -> Result<Piece> {
        let own = [&cycle.ways_out, &cycle.meetings].map(|places| places.iter().take(MOST_TRIED));
        let around = [context.next, context.again, context.after];
        let mut places = own.into_iter().flatten().map(|&place| Some(place)).chain(around);
        let fitting = places.find_map(|after| {
            let within = context.in_loop(cycle.top, after);
            Some((self.body(cycle, cycle.top, within, context).ok()?, after))
        });
        let (body, after) = fitting.ok_or(NoForm)?;
        Ok(Piece::of(tidy::repetition(body), after))
    }

    /// The body of a loop from its first node, if all of its arrows fit.
    fn body(
        &mut self,
        cycle: &Cycle,
        first: Node,
        within: Context,
        around: Context,
    ) -> Result<Vec<Statement>> {
        require(within.after.is_none_or(|after| self.can_follow(cycle, after, around)))?;
        let placed: Vec<Node> =
            [cycle.top].into_iter().chain(within.again).chain(within.after).collect();
        self.open.push(cycle.top);
        let body = self.with_placed(&placed, |this| {
            if first == cycle.top && !this.routes.takes_item(first) {
                this.sequence(first, within)
            } else {
                this.arrow(first, within)
            }
        });
        self.open.pop();
        body
    }

    /// Code after a loop cannot lead back to a meeting that would be written inside it.
    fn can_follow(&self, cycle: &Cycle, after: Node, around: Context) -> bool {
        let is_led_to = |meeting: Node| {
            self.routes.sources(meeting).iter().any(|&source| self.routes.dominates(after, source))
        };
        let mut within =
            cycle.meetings.iter().filter(|&node| *node != after && !self.placed.contains(node));
        let is_own = self.belongs_under(cycle.top, after) && !cycle.inside.contains(&after);
        self.jump(after, around).is_some() || (is_own && !within.any(|&node| is_led_to(node)))
    }

    fn branches(&self, node: Node) -> Result<[Node; 2]> {
        self.routes.next(node).try_into().map_err(|_| NoForm)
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
