//! A counting loop that another language may write as its own `for`.
//!
//! A chart's loop may change its counter, and later blocks may read it, which a native `for` does
//! not allow. A chart also evaluates the limit and the step on every pass. Whether that matters
//! depends on the language, so each generator checks it.

use crate::analysis::Liveness;
use crate::analysis::structure::{Statement, blocks_in};
use crate::chart::{BlockId, BlockKind, Flow, Stride};
use crate::lang::Binary;
use crate::syntax::Expr;

/// A loop whose counter only the loop itself sets, and that nothing reads afterwards.
pub(super) struct Count<'a> {
    pub counter: &'a str,
    pub from: &'a Expr,
    pub limit: &'a Expr,
    pub counts_down: bool,
    /// The step as it was written, if it was.
    pub stride: Option<&'a Stride>,
    /// What the increment does to the counter: `+ s` or `- s`.
    pub step: (Binary, &'a Expr),
}

impl<'a> Count<'a> {
    /// There is none if the body sets the counter, or a block after the loop reads it.
    pub fn of(
        flow: &'a Flow,
        liveness: &Liveness,
        [first, test, increment]: [BlockId; 3],
        body: &[Statement],
    ) -> Option<Self> {
        let (BlockKind::Set(start), BlockKind::Decision(within), BlockKind::Set(next)) =
            (&flow[first].kind, &flow[test].kind, &flow[increment].kind)
        else {
            return None;
        };
        let (start, (_, comparison, limit)) = (start.first()?, within.as_binary()?);
        let (_, operator, amount) = next.first()?.value.as_binary()?;
        let counter = start.target.variable.text.as_str();
        let mut assigned = blocks_in(flow, body).into_iter().flat_map(|block| block.assigned());
        let after = flow.exits(test).last()?.to;
        if assigned.any(|name| name.text == counter) || liveness.is_live(after, counter) {
            return None;
        }
        Some(Self {
            counter,
            from: &start.value,
            limit,
            counts_down: comparison == Binary::GreaterOrEqual,
            stride: flow[first].counting.as_ref()?.stride.as_ref(),
            step: (operator, amount),
        })
    }
}
