//! Any graph as a state machine, for when no loops and branches can be recovered.

use std::collections::HashMap;

use super::cfg::{Cfg, Node};
use super::{Condition, Statement};
use crate::chart::BlockKind;

/// How deep branches nest in one state. A deeper arm becomes a state of its own.
const MAX_DEPTH: usize = 3;

struct States<'a> {
    cfg: &'a Cfg<'a>,
    /// The first node of each state, in the order that they were found.
    starts: Vec<Node>,
    numbers: HashMap<Node, usize>,
}

pub(super) fn statement(cfg: &Cfg) -> Statement {
    let mut states = States { cfg, starts: vec![cfg.nodes[0]], numbers: HashMap::new() };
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
            let next = self.cfg.next(node);
            if let [yes, no] = next[..] {
                let [then, otherwise] = [yes, no].map(|arm| {
                    self.go(arm, depth + 1).map_or_else(|| self.code(arm, depth + 1), |go| vec![go])
                });
                let arms = vec![(Condition::of(node.block), then)];
                all.push(Statement::If { arms, otherwise });
                return all;
            }
            match self.cfg.flow[node.block].kind {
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

    /// The transition to a node, if that node starts a state.
    fn go(&mut self, to: Node, depth: usize) -> Option<Statement> {
        let is_shared = self.cfg.is_join(to) || !self.cfg.latches(to).is_empty();
        ((is_shared || depth > MAX_DEPTH) && !self.cfg.ends_flow(to)).then(|| {
            Statement::Go(*self.numbers.entry(to).or_insert_with(|| {
                self.starts.push(to);
                self.starts.len() - 1
            }))
        })
    }
}
