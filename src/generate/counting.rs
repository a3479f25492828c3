//! A counting loop that another language may write as its own `for`.
//!
//! A chart's loop may change its counter, later blocks may read it, and its limit and step are
//! evaluated on every pass. A native `for` allows none of that. Which types it can count in depends
//! on the language, so each generator checks that.

use crate::analysis::structure::{Statement, blocks_in};
use crate::analysis::{EffectAnalysis, Effects, Liveness, Scope};
use crate::chart::{Block, BlockId, BlockKind, Stride};
use crate::lang::{Binary, Builtin};
use crate::syntax::Expr;

/// A loop whose counter is its own, and whose limit and step are the same on every pass.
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

/// All that a pass of a loop may change.
struct Changes<'a> {
    analysis: &'a EffectAnalysis<'a>,
    scope: &'a Scope<'a>,
    counter: &'a str,
    body: Vec<&'a Block>,
    effects: Effects,
}

impl<'a> Count<'a> {
    pub fn of(
        analysis: &EffectAnalysis,
        scope: &Scope<'a>,
        liveness: &Liveness,
        [first, test, increment]: [BlockId; 3],
        body: &[Statement],
    ) -> Option<Self> {
        let flow = scope.flow;
        let (BlockKind::Set(start), BlockKind::Decision(within), BlockKind::Set(next)) =
            (&flow[first].kind, &flow[test].kind, &flow[increment].kind)
        else {
            return None;
        };
        let (start, (_, comparison, limit)) = (start.first()?, within.as_binary()?);
        let (_, operator, amount) = next.first()?.value.as_binary()?;
        let counter = start.target.variable.text.as_str();
        let body = blocks_in(flow, body);
        let is_set = body.iter().flat_map(|block| block.assigned()).any(|it| it.text == counter);
        if is_set || liveness.is_live(flow.exits(test).last()?.to, counter) {
            return None;
        }
        let changes =
            Changes { analysis, scope, counter, effects: analysis.of_blocks(&body), body };
        if !changes.is_invariant(&flow[test], limit)
            || !changes.is_invariant(&flow[increment], amount)
        {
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

impl Changes<'_> {
    /// Whether an expression of this block is pure, and has the same value on every pass.
    fn is_invariant(&self, block: &Block, expr: &Expr) -> bool {
        self.analysis.of_expr(block, expr).is_none() && !self.may_vary(block, expr)
    }

    fn may_vary(&self, block: &Block, expr: &Expr) -> bool {
        let lists = |expr| self.analysis.inference.alias_classes(block, expr);
        match (self.analysis.names.builtin(expr), &expr.children()[..]) {
            // Storing in a list leaves its length alone.
            (Some(Builtin::Len), [list]) if list.variable_name().is_some() => {
                self.may_set(list) || self.effects.resizes(lists(list).first())
            }
            (_, []) => self.may_set(expr) || self.effects.changes(&lists(expr)),
            (_, parts) => parts.iter().any(|part| self.may_vary(block, part)),
        }
    }

    fn may_set(&self, variable: &Expr) -> bool {
        variable.variable_name().is_some_and(|name| {
            let sets = |block: &&Block| self.analysis.names.may_set(self.scope, block, name);
            name == self.counter || self.body.iter().any(sets)
        })
    }
}
