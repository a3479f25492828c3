//! Any graph at all, as states that say which is next.

use std::collections::HashMap;

use super::routes::{Node, Routes};
use super::{Condition, Statement};
use crate::chart::BlockKind;

/// Choices within choices in one state. An arm that is deeper becomes a state of its own.
const DEEPEST: usize = 3;

struct States<'a> {
    routes: &'a Routes<'a>,
    /// The node that each state starts at, in the order that they were first gone to.
    starts: Vec<Node>,
    numbers: HashMap<Node, usize>,
}

pub(super) fn statement(routes: &Routes) -> Statement {
    let mut states = States { routes, starts: vec![routes.nodes[0]], numbers: HashMap::new() };
    let mut written = Vec::new();
    while let Some(&start) = states.starts.get(written.len()) {
        written.push(states.code(start, 0));
    }
    Statement::States(written)
}

impl States<'_> {
    fn code(&mut self, mut node: Node, depth: usize) -> Vec<Statement> {
        let mut all = Vec::new();
        loop {
            let next = self.routes.next(node);
            if let [yes, no] = next[..] {
                let [then, otherwise] = [yes, no].map(|arm| {
                    self.go(arm, depth + 1).map_or_else(|| self.code(arm, depth + 1), |go| vec![go])
                });
                all.push(Statement::If {
                    arms: vec![(Condition::of(node.block), then)],
                    otherwise,
                });
                return all;
            }
            match self.routes.flow[node.block].kind {
                BlockKind::Start => {}
                _ if node.gathers => all.push(Statement::Gather(node.block)),
                _ => all.push(Statement::Block(node.block)),
            }
            let Some(&next) = next.first() else { return all };
            if let Some(go) = self.go(next, depth) {
                all.push(go);
                return all;
            }
            node = next;
        }
    }

    /// The way to a node, if it starts a state.
    fn go(&mut self, to: Node, depth: usize) -> Option<Statement> {
        let is_shared = self.routes.is_join(to) || !self.routes.latches(to).is_empty();
        ((is_shared || depth > DEEPEST) && !self.routes.ends_flow(to)).then(|| {
            Statement::Go(*self.numbers.entry(to).or_insert_with(|| {
                self.starts.push(to);
                self.starts.len() - 1
            }))
        })
    }
}
