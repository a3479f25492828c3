//! Loops: `range` wherever it means the same as the chart's three blocks, and `while` elsewhere.

use super::expressions::constant;
use super::spelling::Term;
use super::writer::Writer;
use crate::analysis::structure::{Condition, Statement, blocks_in, falls_through};
use crate::base::Code;
use crate::chart::{BlockId, BlockKind};
use crate::generate::counting::Count;
use crate::lang::{Binary, Types};

/// Python's own limit on loops within loops.
const MAX_LOOPS: usize = 20;

/// What must run between two passes of a loop, which Python's `continue` would skip.
#[derive(Debug, Clone, Copy)]
pub(super) enum Latch {
    Now,
    Unless(Condition),
    After(BlockId),
}

impl<'a> Writer<'a> {
    pub fn looping(&mut self, heading: &str, latch: Latch, body: &[Statement]) {
        self.loop_after(heading, latch, |_| {}, body);
    }

    /// Reports an error if Python could not open one more loop or `with` here.
    pub fn is_too_deep(&mut self) -> bool {
        let is_too_deep = self.loops.len() + self.files.len() >= MAX_LOOPS;
        if is_too_deep {
            let message = format!("Python allows no more than {MAX_LOOPS} loops inside each other");
            self.report(Code::StepDepthLimit, self.block.span, message);
        }
        is_too_deep
    }

    /// A loop whose body starts with what `first` writes.
    pub fn loop_after(
        &mut self,
        heading: &str,
        latch: Latch,
        first: impl FnOnce(&mut Self),
        body: &[Statement],
    ) {
        if self.is_too_deep() {
            return;
        }
        self.loops.push(latch);
        self.suite(heading, |this| {
            first(this);
            this.statements(body);
            if falls_through(this.flow, body) {
                this.write_latch(latch);
            }
        });
        self.loops.pop();
    }

    pub fn write_latch(&mut self, latch: Latch) {
        match latch {
            Latch::Now => {}
            Latch::After(increment) => self.simple(increment),
            Latch::Unless(until) => {
                let until = self.condition(until);
                self.suite(format!("if {until}"), |this| this.line("break"));
            }
        }
    }

    pub fn while_loop(&mut self, condition: Condition, latch: Latch, body: &[Statement]) {
        let condition = self.condition(condition);
        self.looping(&format!("while {condition}"), latch, body);
    }

    pub fn repeat(&mut self, body: &[Statement], until: Condition) {
        self.set_block(until.block);
        self.looping("while True", Latch::Unless(until), body);
    }

    pub fn each(&mut self, hexagon: BlockId, body: &[Statement]) {
        let BlockKind::Each { variable, source } = &self.begin(hexagon).kind else { return };
        let mut items = self.expression(source);
        let own = Vec::from_iter(self.alias_classes(source).first().copied());
        // A chart goes through the items that there were when the loop began.
        if !own.is_empty() && self.analysis.of_blocks(&blocks_in(self.flow, body)).changes(&own) {
            items = self.call("list", [items]);
        }
        self.for_loop(&variable.text, &items, body);
    }

    fn for_loop(&mut self, variable: &str, items: &Term, body: &[Statement]) {
        let name = match self.variables.is_unread(variable) {
            true => self.variables.spare("_"),
            false => self.assigned(variable),
        };
        self.looping(&format!("for {name} in {items}"), Latch::Now, body);
    }

    pub fn count(&mut self, blocks @ [first, test, increment]: [BlockId; 3], body: &[Statement]) {
        if let Some((counter, range)) = self.range(blocks, body) {
            self.begin(test);
            return self.for_loop(counter, &range, body);
        }
        self.simple(first);
        self.while_loop(Condition::of(test), Latch::After(increment), body);
    }

    /// The counter, and the `range` that it goes through, if there is one.
    fn range(&mut self, blocks: [BlockId; 3], body: &[Statement]) -> Option<(&'a str, Term)> {
        let [first, test, increment] = blocks;
        let Count { counter, from, limit, counts_down, step: (operator, amount), .. } =
            Count::of(self.analysis, self.scope, &self.liveness, blocks, body)?;
        for (block, bound) in [(test, limit), (increment, amount)] {
            self.set_block(block);
            if !self.is(bound, Types::INT) {
                return None;
            }
        }
        self.set_block(first);
        let start = self.is(from, Types::INT).then(|| self.expression(from))?;
        self.set_block(test);
        let onward = if counts_down { -1 } else { 1 };
        let stride = (operator, constant(amount));
        // To do something n times is `range(n)`.
        if start.text == "1"
            && stride == (Binary::Add, Some(1))
            && self.variables.is_unread(counter)
        {
            let times = self.expression(limit);
            return Some((counter, self.call("range", [times])));
        }
        let mut arguments = vec![start, self.shifted(limit, onward)];
        self.set_block(increment);
        match stride {
            (Binary::Add, Some(1)) if arguments[0].text == "0" => _ = arguments.remove(0),
            (Binary::Add, Some(1)) => {}
            (Binary::Add, _) => arguments.push(self.expression(amount)),
            _ => arguments.push(self.negative(amount)),
        }
        Some((counter, self.call("range", arguments)))
    }
}
