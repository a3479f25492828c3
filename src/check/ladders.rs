//! Chains of decisions that cover every case, or may be meant to.

use std::collections::{HashMap, HashSet};

use petgraph::visit::EdgeRef;

use super::conditions::outcomes;
use crate::chart::{BlockId, BlockKind, Branch, Flow, Part};
use crate::syntax::Expr;

/// The last diamond of each `elif` ladder that has no `else`.
pub(super) fn last_clauses(outline: &[Part]) -> HashSet<BlockId> {
    let last_clause = |part: &Part| match part {
        Part::Choice { clauses, otherwise } if clauses.len() > 1 && otherwise.is_empty() => {
            Some(clauses.last()?.decision)
        }
        _ => None,
    };
    Part::walk(outline).filter_map(last_clause).collect()
}

/// Diamonds that must be true, since those before them ruled out the rest: `a < b`, then `a >= b`.
pub(super) fn covered(flow: &Flow) -> HashSet<BlockId> {
    let mut asked: HashMap<BlockId, ([String; 2], u8)> = HashMap::new();
    for (id, block) in flow.blocks() {
        let BlockKind::Decision(condition) = &block.kind else { continue };
        let Some((sides, mut outcomes)) = comparison(condition) else { continue };
        let arrows: Vec<_> = flow.graph.edges_directed(id, petgraph::Incoming).take(2).collect();
        if let [arrow] = arrows.as_slice()
            && arrow.weight().branch == Branch::No
            && let Some((earlier, ruled_out)) = asked.get(&arrow.source())
            && *earlier == sides
        {
            outcomes |= ruled_out;
        }
        asked.insert(id, (sides, outcomes));
    }
    asked.into_iter().filter(|(_, (_, outcomes))| *outcomes == 0b111).map(|(id, _)| id).collect()
}

/// The two sides of a comparison, in a fixed order, and the [`outcomes`] that make it true.
fn comparison(condition: &Expr) -> Option<([String; 2], u8)> {
    let (left, operator, right) = condition.as_binary()?;
    let (left, outcomes, right) = (left.to_string(), outcomes(operator)?, right.to_string());
    Some(if left <= right {
        ([left, right], outcomes)
    } else {
        ([right, left], outcomes.reverse_bits() >> 5)
    })
}
