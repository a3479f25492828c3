//! A flow's graph as a program sees it, and which of its nodes dominate which.
//!
//! Dominators are found in one pass over the arrows that lead down, which is exact whenever every
//! loop has one entrance. The general method lost: it is quadratic in the length of a ladder.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{DfsPostOrder, Walker};

use crate::chart::{BlockId, BlockKind, Exit, Flow};

/// A block, or one half of a hexagon: it takes its items once, and then one at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node {
    pub block: BlockId,
    pub gathers: bool,
}

pub(super) struct Routes<'a> {
    pub flow: &'a Flow,
    /// Those that can be reached, each before all that it leads to, but for arrows back.
    pub nodes: Vec<Node>,
    orders: HashMap<Node, usize>,
    /// In the order of `nodes`.
    facts: Vec<Facts>,
}

#[derive(Debug, Clone, Default)]
struct Facts {
    /// The nodes whose arrows come down to it, and those whose arrows come back to it.
    sources: Vec<Node>,
    latches: Vec<Node>,
    /// The order of its nearest dominator, and the nodes that it is the nearest dominator of.
    dominator: usize,
    dominated: Vec<Node>,
    /// It and all that it dominates, as places in a walk of the dominator tree.
    realm: Range<usize>,
}

impl<'a> Routes<'a> {
    pub fn of(flow: &'a Flow) -> Self {
        let mut this = Self { flow, nodes: Vec::new(), orders: HashMap::new(), facts: Vec::new() };
        this.put_in_order();
        this.sort_arrows();
        this.find_dominators();
        this.measure_realms();
        this
    }

    /// Yes before No, and Next before Done.
    pub fn next(&self, node: Node) -> Vec<Node> {
        let head = |exit: Exit| Node {
            block: exit.to,
            gathers: self.is_hexagon(exit.to) && !exit.arrow.resumes,
        };
        if node.gathers {
            vec![Node::of(node.block)]
        } else {
            self.flow.exits(node.block).into_iter().map(head).collect()
        }
    }

    /// Whether it is the half of a hexagon that takes the next item.
    pub fn takes_item(&self, node: Node) -> bool {
        self.is_hexagon(node.block) && !node.gathers
    }

    pub fn ends_flow(&self, node: Node) -> bool {
        self.flow.graph.neighbors(node.block).next().is_none()
    }

    /// Whether paths from above meet at it.
    pub fn is_join(&self, node: Node) -> bool {
        self.sources(node).len() > 1
    }

    /// Whether a loop begins at it.
    pub fn is_top(&self, node: Node) -> bool {
        !self.latches(node).is_empty() || self.takes_item(node)
    }

    /// The nodes whose arrows come down to it.
    pub fn sources(&self, node: Node) -> &[Node] {
        &self.facts(node).sources
    }

    /// The nodes whose arrows come back to it.
    pub fn latches(&self, node: Node) -> &[Node] {
        &self.facts(node).latches
    }

    /// The nodes that it is the nearest dominator of, in order.
    pub fn dominated(&self, node: Node) -> &[Node] {
        &self.facts(node).dominated
    }

    /// Whether every path to `below` passes through `above`.
    pub fn dominates(&self, above: Node, below: Node) -> bool {
        self.facts(above).realm.contains(&self.facts(below).realm.start)
    }

    /// How many nodes can be reached only through it.
    pub fn weight(&self, node: Node) -> usize {
        self.facts(node).realm.len()
    }

    pub fn loops_have_one_entrance(&self) -> bool {
        let mut tops = self.nodes.iter();
        tops.all(|&top| self.latches(top).iter().all(|&latch| self.dominates(top, latch)))
    }

    /// The nodes of the loop that has its top here, in order.
    pub fn cycle(&self, top: Node) -> Vec<Node> {
        let (mut inside, mut waiting) = (HashSet::from([top]), self.latches(top).to_vec());
        while let Some(node) = waiting.pop() {
            if inside.insert(node) {
                waiting.extend(self.sources(node).iter().chain(self.latches(node)));
            }
        }
        let mut inside = Vec::from_iter(inside);
        inside.sort_by_cached_key(|node| self.orders[node]);
        inside
    }

    fn is_hexagon(&self, block: BlockId) -> bool {
        matches!(self.flow[block].kind, BlockKind::Each { .. })
    }

    fn facts(&self, node: Node) -> &Facts {
        &self.facts[self.orders[&node]]
    }

    fn put_in_order(&mut self) {
        let halves = |(block, _)| [Node::of(block), Node { block, gathers: true }];
        let arrows = |from| self.next(from).into_iter().map(move |to| (from, to));
        let graph: DiGraphMap<Node, ()> =
            self.flow.blocks().flat_map(halves).flat_map(arrows).collect();
        self.nodes = DfsPostOrder::new(&graph, Node::of(self.flow.start())).iter(&graph).collect();
        self.nodes.reverse();
        self.orders = self.nodes.iter().copied().zip(0..).collect();
        self.facts = vec![Facts::default(); self.nodes.len()];
    }

    fn sort_arrows(&mut self) {
        for (from, &node) in self.nodes.iter().enumerate() {
            for next in self.next(node) {
                let to = self.orders[&next];
                let Facts { sources, latches, .. } = &mut self.facts[to];
                if to > from { sources.push(node) } else { latches.push(node) }
            }
        }
    }

    /// Climbs from all of a node's sources, the lowest first, until they are one.
    fn find_dominators(&mut self) {
        for (order, &node) in self.nodes.iter().enumerate() {
            let mut climbers: BTreeSet<usize> =
                self.sources(node).iter().map(|source| self.orders[source]).collect();
            while let Some(lowest) = climbers.pop_last() {
                if climbers.is_empty() {
                    self.facts[order].dominator = lowest;
                    self.facts[lowest].dominated.push(node);
                } else {
                    climbers.insert(self.facts[lowest].dominator);
                }
            }
        }
    }

    fn measure_realms(&mut self) {
        let mut sizes = vec![1; self.nodes.len()];
        for order in (1..sizes.len()).rev() {
            sizes[self.facts[order].dominator] += sizes[order];
        }
        // Each realm starts as its node alone, and grows as it hands out room to those within it.
        self.facts[0].realm = 0..1;
        for (order, size) in sizes.into_iter().enumerate().skip(1) {
            let dominator = self.facts[order].dominator;
            let start = self.facts[dominator].realm.end;
            self.facts[dominator].realm.end += size;
            self.facts[order].realm = start..start + 1;
        }
    }
}

impl Node {
    pub fn of(block: BlockId) -> Self {
        Self { block, gathers: false }
    }
}
