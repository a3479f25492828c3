//! From a graph of steps to nested ones.
//!
//! The graph is written out with a `goto` for each arrow, and the code that finds loops and
//! branches for the generators finds them in that. Only arrows that it cannot nest stay as `goto`s.

pub(super) mod counting;
mod flat;
mod nest;

use std::collections::BTreeSet;

use super::paths::reverse_postorder;
use crate::base::{Diagnostic, Limits, Span};
use crate::syntax::{Action, Caption, Expr, Name, Question, StepNode};

/// Structure is sought again for each arrow that may need a `goto`, in graphs up to this size.
const LARGEST_SEARCHED: usize = 150;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub work: Work,
    /// Yes before No, and the body before the way out. With none, the flow ends here.
    pub exits: Vec<usize>,
}

#[derive(Debug, Clone)]
pub(super) enum Work {
    Steps(Vec<StepNode>),
    Test(Question),
    Each { variable: Name, source: Expr, span: Span, caption: Caption },
}

/// An arrow: its tail, and which of that node's exits it is.
type Arrow = (usize, usize);

impl Work {
    pub fn caption(&mut self) -> Option<&mut Caption> {
        match self {
            Self::Steps(steps) => steps.first_mut().map(|first| &mut first.caption),
            Self::Test(Question { caption, .. }) | Self::Each { caption, .. } => Some(caption),
        }
    }
}

/// `ending` is the step that ends the flow early.
pub(super) fn steps(
    nodes: &[Node],
    ending: &Action,
    limits: &Limits,
) -> Result<Vec<StepNode>, Diagnostic> {
    let written = flat::steps(nodes, Some(ending), limits)?;
    let nested = |gotos: &BTreeSet<Arrow>| nest::steps(nodes, gotos, ending, limits);
    if let Some(steps) = nested(&BTreeSet::new()) {
        return Ok(steps);
    }
    // A spanning tree always nests. Each other arrow is then put back, if the whole still nests.
    let spare = spare_arrows(nodes);
    let mut gotos = BTreeSet::from_iter(spare.iter().copied());
    for arrow in spare.iter().filter(|_| nodes.len() <= LARGEST_SEARCHED) {
        gotos.remove(arrow);
        if nested(&gotos).is_none() {
            gotos.insert(*arrow);
        }
    }
    Ok(nested(&gotos).unwrap_or(written))
}

fn successors(nodes: &[Node]) -> Vec<Vec<usize>> {
    nodes.iter().map(|node| node.exits.clone()).collect()
}

/// The arrows outside a spanning tree that a `goto` can stand for, those that go back first.
fn spare_arrows(nodes: &[Node]) -> Vec<Arrow> {
    let order = reverse_postorder(&successors(nodes));
    let tree = BTreeSet::from_iter(order.iter().filter_map(|&(_, arrow)| arrow));
    let mut ranks = vec![0; nodes.len()];
    order.iter().enumerate().for_each(|(rank, &(node, _))| ranks[node] = rank);
    let arrows = order
        .iter()
        .flat_map(|&(node, _)| (0..nodes[node].exits.len()).map(move |exit| (node, exit)));
    let head = |&(node, exit): &Arrow| nodes[node].exits[exit];
    // A `goto` to a `for … in` would start it again, and a last step is repeated in place of one.
    let can_be_goto =
        |to: usize| !matches!(nodes[to].work, Work::Each { .. }) && !nodes[to].exits.is_empty();
    let mut spare =
        Vec::from_iter(arrows.filter(|arrow| !tree.contains(arrow) && can_be_goto(head(arrow))));
    spare.sort_by_key(|arrow| ranks[head(arrow)] > ranks[arrow.0]);
    spare
}

fn label(node: usize) -> Name {
    Name { text: format!("block_{node}"), span: Span::default() }
}
