//! A counting loop: `FOR` where that means the same, and otherwise `WHILE`.

use super::{Writer, text};
use crate::analysis::structure::{Condition, Statement, blocks_in};
use crate::chart::{Block, BlockId, Stride};
use crate::generate::counting::Count;
use crate::lang::{Builtin, Types};
use crate::syntax::{Expr, ExprKind};

/// What the body of a loop may change: variables, the items of lists, and their sizes.
struct Changes<'a> {
    blocks: Vec<&'a Block>,
    items: bool,
    sizes: bool,
}

impl Writer<'_> {
    pub(super) fn count(&mut self, [first, test, increment]: [BlockId; 3], body: &[Statement]) {
        let flow = self.flow;
        let count = Count::of(flow, &self.liveness, [first, test, increment], body)
            .filter(|count| self.is_plain(count, [first, test, increment], body));
        let Some(count) = count else {
            self.block(first);
            return self.test_first(Condition::of(test), body, Some(increment));
        };
        self.here = first;
        let (counter, from) = (text::name(count.counter), self.expression(count.from));
        self.enter(test);
        let limit = self.expression(count.limit);
        self.here = increment;
        let step = match count.stride {
            Some(Stride { amount, subtracted: true, .. }) => self.negative(amount),
            Some(Stride { amount, .. }) => self.expression(amount),
            None => if count.counts_down { "-1" } else { "1" }.to_owned(),
        };
        let step = if step == "1" { String::new() } else { format!(" STEP {step}") };
        self.line(&format!("FOR {counter} ← {from} TO {limit}{step}"));
        self.body(body, None);
        self.line(&format!("NEXT {counter}"));
    }

    fn is_plain(
        &self,
        count: &Count,
        [first, test, increment]: [BlockId; 3],
        body: &[Statement],
    ) -> bool {
        let (flow, amount) = (self.flow, count.stride.map(|stride| &stride.amount));
        let types = |block: BlockId, expr| self.inference.types(&flow[block], expr);
        let is_whole = types(first, count.from).contains(Types::INT)
            && amount.is_none_or(|amount| types(increment, amount).contains(Types::INT));
        let changes = self.changes(body);
        is_whole
            && self.is_invariant(test, count.limit, count.counter, &changes)
            && amount.is_none_or(|it| self.is_invariant(increment, it, count.counter, &changes))
    }

    fn changes(&self, body: &[Statement]) -> Changes<'_> {
        let blocks = blocks_in(self.flow, body);
        let all = || blocks.iter().copied();
        Changes {
            items: all().flat_map(Block::targets).any(|target| !target.indexes.is_empty()),
            sizes: all().flat_map(Block::expressions).any(|expr| !self.names.is_pure(expr)),
            blocks,
        }
    }

    /// Whether an expression of this block has the same value on every pass.
    fn is_invariant(&self, block: BlockId, expr: &Expr, counter: &str, changes: &Changes) -> bool {
        let reads_items = expr.walk().any(|part| match &part.kind {
            ExprKind::Call { .. } => self.names.builtin(part) != Some(Builtin::Len),
            kind => matches!(kind, ExprKind::Index { .. }),
        });
        let lists_change = changes.sizes || (changes.items && reads_items);
        let varies = |part: &Expr| {
            let is_list = self.inference.types(&self.flow[block], part).overlaps(Types::COMPOUND);
            part.variable_name().is_some_and(|name| {
                let is_set =
                    changes.blocks.iter().any(|it| self.names.may_set(self.scope, it, name));
                name == counter || is_set || (lists_change && is_list)
            })
        };
        self.names.is_pure(expr) && !expr.walk().any(varies)
    }
}
