//! A flow's control-flow graph, with its back edges and its dominator tree.
//!
//! Dominators are found in one pass over the forward edges, which is exact for a reducible graph.
//! We chose this over the general iterative method, which is quadratic on a long `elif` ladder.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{DfsPostOrder, Walker};

use crate::chart::{BlockId, BlockKind, Exit, Flow};

/// A block. A `for … in` is two nodes: one gathers the items, and the other takes the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node {
    pub block: BlockId,
    pub gathers: bool,
}

pub(super) struct Cfg<'a> {
    pub flow: &'a Flow,
    /// The reachable nodes, in reverse postorder.
    pub nodes: Vec<Node>,
    orders: HashMap<Node, usize>,
    /// In the order of `nodes`.
    info: Vec<NodeInfo>,
}

#[derive(Debug, Clone, Default)]
struct NodeInfo {
    /// The sources of its forward edges, and of its back edges.
    sources: Vec<Node>,
    latches: Vec<Node>,
    /// The position of its immediate dominator, and its children in the dominator tree.
    dominator: usize,
    dominated: Vec<Node>,
    /// The preorder numbers of its subtree in the dominator tree.
    interval: Range<usize>,
}

impl<'a> Cfg<'a> {
    pub fn of(flow: &'a Flow) -> Self {
        let mut this = Self { flow, nodes: Vec::new(), orders: HashMap::new(), info: Vec::new() };
        this.sort_in_reverse_postorder();
        this.classify_edges();
        this.find_dominators();
        this.number_dominator_tree();
        this
    }

    /// Yes before No, and Next before Done.
    pub fn next(&self, node: Node) -> Vec<Node> {
        let gathers = |exit: Exit| self.is_hexagon(exit.to) && !exit.arrow.resumes;
        let head = |exit: Exit| Node { block: exit.to, gathers: gathers(exit) };
        let heads = self.flow.exits(node.block).into_iter().map(head);
        if node.gathers { vec![Node::of(node.block)] } else { heads.collect() }
    }

    /// Whether it is the node of a `for … in` that takes the next item.
    pub fn takes_item(&self, node: Node) -> bool {
        self.is_hexagon(node.block) && !node.gathers
    }

    pub fn ends_flow(&self, node: Node) -> bool {
        self.flow.graph.neighbors(node.block).next().is_none()
    }

    /// Whether several forward edges lead to it.
    pub fn is_join(&self, node: Node) -> bool {
        self.sources(node).len() > 1
    }

    pub fn is_loop_header(&self, node: Node) -> bool {
        !self.latches(node).is_empty() || self.takes_item(node)
    }

    /// The sources of its forward edges.
    pub fn sources(&self, node: Node) -> &[Node] {
        &self.info(node).sources
    }

    /// The sources of its back edges.
    pub fn latches(&self, node: Node) -> &[Node] {
        &self.info(node).latches
    }

    /// Its children in the dominator tree, in order.
    pub fn dominated(&self, node: Node) -> &[Node] {
        &self.info(node).dominated
    }

    /// Whether every path to `below` passes through `above`.
    pub fn dominates(&self, above: Node, below: Node) -> bool {
        self.info(above).interval.contains(&self.info(below).interval.start)
    }

    /// How many nodes can be reached only through it.
    pub fn weight(&self, node: Node) -> usize {
        self.info(node).interval.len()
    }

    pub fn is_reducible(&self) -> bool {
        let mut headers = self.nodes.iter();
        headers
            .all(|&header| self.latches(header).iter().all(|&latch| self.dominates(header, latch)))
    }

    /// The nodes of the natural loop with this header, in order.
    pub fn natural_loop(&self, header: Node) -> Vec<Node> {
        let (mut inside, mut waiting) = (HashSet::from([header]), self.latches(header).to_vec());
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

    fn info(&self, node: Node) -> &NodeInfo {
        &self.info[self.orders[&node]]
    }

    fn sort_in_reverse_postorder(&mut self) {
        let halves = |(block, _)| [Node::of(block), Node { block, gathers: true }];
        let arrows = |from| self.next(from).into_iter().map(move |to| (from, to));
        let graph: DiGraphMap<Node, ()> =
            self.flow.blocks().flat_map(halves).flat_map(arrows).collect();
        self.nodes = DfsPostOrder::new(&graph, Node::of(self.flow.start())).iter(&graph).collect();
        self.nodes.reverse();
        self.orders = self.nodes.iter().copied().zip(0..).collect();
        self.info = vec![NodeInfo::default(); self.nodes.len()];
    }

    fn classify_edges(&mut self) {
        for (from, &node) in self.nodes.iter().enumerate() {
            for next in self.next(node) {
                let to = self.orders[&next];
                let NodeInfo { sources, latches, .. } = &mut self.info[to];
                if to > from { sources.push(node) } else { latches.push(node) }
            }
        }
    }

    /// A node's immediate dominator is the nearest common ancestor of its sources.
    fn find_dominators(&mut self) {
        for (order, &node) in self.nodes.iter().enumerate() {
            let mut climbers: BTreeSet<usize> =
                self.sources(node).iter().map(|source| self.orders[source]).collect();
            while let Some(lowest) = climbers.pop_last() {
                if climbers.is_empty() {
                    self.info[order].dominator = lowest;
                    self.info[lowest].dominated.push(node);
                } else {
                    climbers.insert(self.info[lowest].dominator);
                }
            }
        }
    }

    fn number_dominator_tree(&mut self) {
        let mut sizes = vec![1; self.nodes.len()];
        for order in (1..sizes.len()).rev() {
            sizes[self.info[order].dominator] += sizes[order];
        }
        // Each interval starts as its own node, and grows as each child takes a part of it.
        self.info[0].interval = 0..1;
        for (order, size) in sizes.into_iter().enumerate().skip(1) {
            let dominator = self.info[order].dominator;
            let start = self.info[dominator].interval.end;
            self.info[dominator].interval.end += size;
            self.info[order].interval = start..start + 1;
        }
    }
}

impl Node {
    pub fn of(block: BlockId) -> Self {
        Self { block, gathers: false }
    }
}
