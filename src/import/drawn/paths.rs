//! Where the arrows of a graph lead. Its nodes are numbered, and it starts at node 0.

/// A graph, as the heads of each node's arrows.
pub(super) type Successors = [Vec<usize>];

/// The tails of the arrows into each node.
pub(super) fn predecessors(graph: &Successors) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new(); graph.len()];
    for (tail, heads) in graph.iter().enumerate() {
        heads.iter().for_each(|&head| all[head].push(tail));
    }
    all
}

/// For each node, whether a path leads there on arrows that `may_take` allows. It is given an
/// arrow's tail, and which of that node's arrows it is.
pub(super) fn reached(
    graph: &Successors,
    from: usize,
    may_take: impl Fn(usize, usize) -> bool,
) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; graph.len()], vec![from]);
    while let Some(node) = waiting.pop() {
        if !std::mem::replace(&mut is_reached[node], true) {
            let open = graph[node].iter().enumerate().filter(|&(exit, _)| may_take(node, exit));
            waiting.extend(open.map(|(_, &to)| to));
        }
    }
    is_reached
}

/// The nodes that can be reached only by this arrow. If it starts a loop's body, they are that body.
pub(super) fn dominated(graph: &Successors, tail: usize, exit: usize) -> Vec<usize> {
    let is_reached = reached(graph, 0, |node, own| (node, own) != (tail, exit));
    (0..graph.len()).filter(|&node| !is_reached[node]).collect()
}

/// The nodes in reverse postorder, with those after a first exit before those after a second.
/// Each comes with the arrow by which the search first reached it.
pub(super) fn reverse_postorder(graph: &Successors) -> Vec<(usize, Option<(usize, usize)>)> {
    let mut is_seen = vec![false; graph.len()];
    let (mut order, mut path) = (Vec::new(), vec![(0, None)]);
    while let Some(&(node, _)) = path.last() {
        is_seen[node] = true;
        match graph[node].iter().rposition(|&to| !is_seen[to]) {
            Some(exit) => path.push((graph[node][exit], Some((node, exit)))),
            None => order.extend(path.pop()),
        }
    }
    order.reverse();
    order
}
