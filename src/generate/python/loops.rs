//! Loops: `range` wherever it means the same as the chart's three blocks, and `while` elsewhere.

use super::expressions::constant;
use super::spelling::Term;
use super::writer::Writer;
use crate::analysis::Effects;
use crate::analysis::structure::{Condition, Statement, blocks_in, falls_through};
use crate::base::Code;
use crate::chart::{Block, BlockId, BlockKind};
use crate::generate::counting::Count;
use crate::lang::{Binary, Builtin, Types};
use crate::syntax::Expr;

/// Python's own limit on loops within loops.
const MAX_LOOPS: usize = 20;

/// What must run between two passes of a loop, which Python's `continue` would skip.
#[derive(Debug, Clone, Copy)]
pub(super) enum Latch {
    Now,
    Unless(Condition),
    After(BlockId),
}

/// All that the body of a loop may change.
#[derive(Default)]
struct Changes<'a> {
    blocks: Vec<&'a Block>,
    counter: Option<&'a str>,
    effects: Effects,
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
        if !own.is_empty() && self.changes(body).effects.changes(&own) {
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
            Count::of(self.flow, &self.liveness, blocks, body)?;
        let changes = Changes { counter: Some(counter), ..self.changes(body) };
        for (block, bound) in [(test, limit), (increment, amount)] {
            self.set_block(block);
            if !(self.is(bound, Types::INT) && self.is_invariant(bound, &changes)) {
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

    /// Whether it is pure, and has the same value on every pass.
    fn is_invariant(&self, expr: &Expr, changes: &Changes) -> bool {
        self.is_pure(expr) && !self.may_vary(expr, changes)
    }

    fn may_vary(&self, expr: &Expr, changes: &Changes) -> bool {
        let is_changed = |name: &str| {
            changes.counter == Some(name)
                || changes.blocks.iter().any(|it| self.analysis.names.may_set(self.scope, it, name))
        };
        let is_set = |expr: &Expr| expr.variable_name().is_some_and(is_changed);
        match (self.analysis.names.builtin(expr), &expr.children()[..]) {
            // Storing in a list leaves its length alone.
            (Some(Builtin::Len), [list]) if list.variable_name().is_some() => {
                is_set(list) || changes.effects.resizes(self.alias_classes(list).first())
            }
            (_, []) => is_set(expr) || changes.effects.changes(&self.alias_classes(expr)),
            (_, parts) => parts.iter().any(|part| self.may_vary(part, changes)),
        }
    }

    fn changes(&self, body: &[Statement]) -> Changes<'a> {
        let mut changes = Changes::default();
        for block in blocks_in(self.flow, body) {
            changes.blocks.push(block);
            changes.effects.add(&self.analysis.of_block(block));
        }
        changes
    }
}
