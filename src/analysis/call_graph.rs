//! Which flows call which, and so which calls are recursive.

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use super::Names;
use crate::base::Span;
use crate::syntax::Expr;

/// Flows are known by their positions in the chart.
#[derive(Debug)]
pub(crate) struct CallGraph {
    /// The strongly connected components. Each comes after all those that it calls.
    pub components: Vec<Vec<usize>>,
    /// For each flow, the first of its calls that can lead back to it.
    pub recursive_calls: Vec<Option<Span>>,
}

impl CallGraph {
    pub fn of(names: &Names) -> Self {
        let calls = |caller: usize| {
            let called = names.chart.flows[caller].walk().filter_map(Expr::called_name);
            called.filter_map(|name| Some((names.function(&name.text)?, name.span)))
        };
        let flows = 0..names.chart.flows.len();
        let mut graph: DiGraphMap<usize, ()> = DiGraphMap::new();
        for caller in flows.clone() {
            graph.add_node(caller);
            graph.extend(calls(caller).map(|(callee, _)| (caller, callee)));
        }
        let (components, mut component_of) = (kosaraju_scc(&graph), vec![0; flows.len()]);
        for (number, members) in components.iter().enumerate() {
            members.iter().for_each(|&flow| component_of[flow] = number);
        }
        let recursive_call = |caller| {
            let mut calls = calls(caller);
            Some(calls.find(|&(callee, _)| component_of[callee] == component_of[caller])?.1)
        };
        Self { recursive_calls: flows.map(recursive_call).collect(), components }
    }

    pub fn has_recursion(&self) -> bool {
        self.recursive_calls.iter().any(Option::is_some)
    }
}
