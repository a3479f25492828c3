//! A counting loop: `FOR` where that means the same, and otherwise `WHILE`.

use super::{Writer, text};
use crate::analysis::structure::{Condition, Statement};
use crate::chart::{BlockId, Stride};
use crate::generate::counting::Count;
use crate::lang::Types;

impl Writer<'_> {
    pub(super) fn count(&mut self, [first, test, increment]: [BlockId; 3], body: &[Statement]) {
        let count =
            Count::of(self.analysis, self.scope, &self.liveness, [first, test, increment], body)
                .filter(|count| self.may_be_whole(count, first, increment));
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

    fn may_be_whole(&self, count: &Count, first: BlockId, increment: BlockId) -> bool {
        let may_be_int = |block: BlockId, expr| {
            self.inference.types(&self.flow[block], expr).contains(Types::INT)
        };
        may_be_int(first, count.from)
            && count.stride.is_none_or(|it| may_be_int(increment, &it.amount))
    }
}
