//! The blocks that have one way out, or none.

use super::expressions::symbol;
use super::spelling::Term;
use super::writer::Writer;
use crate::chart::{BlockId, BlockKind, Counting};
use crate::lang::Types;
use crate::syntax::{Assignment, Expr, ExprKind, Mode, Output, Target};

impl Writer<'_> {
    pub fn simple(&mut self, block: BlockId) {
        if self.is_at_top(block) {
            return;
        }
        let block = self.begin(block);
        match &block.kind {
            BlockKind::Set(assignments) => match &block.counting {
                Some(counting) => self.counting(&assignments[0], counting),
                None => assignments.iter().for_each(|assignment| self.assignment(assignment)),
            },
            BlockKind::Input(input) => self.input(input, None),
            BlockKind::Output(output) => self.output(output),
            BlockKind::Call(call) => self.evaluate(call),
            BlockKind::Return(value) => self.leave(value.as_ref()),
            BlockKind::Stop if self.flow.function.is_some() => {
                self.before_exit();
                let exit = self.call("sys.exit", []);
                self.line(exit.text);
            }
            BlockKind::End | BlockKind::Stop => self.leave(None),
            BlockKind::Assert(claim) => {
                let claim = self.expression(claim);
                self.line(format!("assert {claim}"));
            }
            BlockKind::Todo(words) => {
                let words = (!words.is_empty()).then(|| Term::string(words));
                let error = self.global("NotImplementedError");
                self.call_line(&format!("raise {error}"), words.into_iter().collect());
            }
            // A suite that stays empty gets its `pass` anyway.
            BlockKind::Pass | BlockKind::Start => {}
            BlockKind::Decision(_) | BlockKind::Each { .. } => {}
        }
    }

    pub fn evaluate(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Open { name, mode } => self.open(name, *mode),
            ExprKind::Close { name, mode } => self.close(name.as_deref(), *mode),
            _ if self.unpacks(expr, None) => {}
            _ => {
                let term = self.expression(expr);
                self.line(term.text);
            }
        }
    }

    fn counting(&mut self, assignment: &Assignment, counting: &Counting) {
        if let (true, ExprKind::Chain { rest, .. }) =
            (counting.is_increment && !self.is_rounded(&assignment.value), &assignment.value.kind)
        {
            let counter = self.read(&assignment.target.variable.text);
            let amount = self.expression(&rest[0].operand);
            return self.line(format!("{counter} {}= {amount}", symbol(rest[0].operator.kind)));
        }
        self.assignment(assignment);
        // A chart evaluates the step here too, to check its sign.
        if let Some(stride) = counting
            .stride
            .as_ref()
            .filter(|it| !counting.is_increment && !self.is_pure(&it.amount))
        {
            self.evaluate(&stride.amount);
        }
    }

    fn assignment(&mut self, assignment: &Assignment) {
        let Assignment { target, value, .. } = assignment;
        if value.is_no_value()
            || assignment.operator().is_none() && self.unpacks(value, Some(target))
        {
            return;
        }
        if let Some(operator) = assignment
            .operator()
            .filter(|_| self.can_augment(assignment) && !self.is_rounded(&assignment.whole_value()))
        {
            let (place, value) = (self.expression(&target.to_expr()), self.expression(value));
            self.usage
                .assigned
                .extend(target.indexes.is_empty().then(|| target.variable.text.clone()));
            return self.line(format!("{place} {}= {value}", symbol(operator)));
        }
        let value = match assignment.operator() {
            Some(_) => self.expression(&assignment.whole_value()),
            None => self.expression(value),
        };
        let place = self.place(target);
        self.line(format!("{place} = {value}"));
    }

    /// Python's `+=` changes a list in place, and evaluates its target once instead of twice.
    fn can_augment(&self, Assignment { target, value, .. }: &Assignment) -> bool {
        !self.types(&target.to_expr()).overlaps(Types::LIST)
            && target.indexes.iter().all(|index| self.is_pure(index))
            && (target.indexes.is_empty() || self.is_pure(value))
    }

    pub fn place(&mut self, target: &Target) -> String {
        match target.indexes.is_empty() {
            true => self.assigned(&target.variable.text),
            false => self.expression(&target.to_expr()).text,
        }
    }

    fn output(&mut self, Output { values, newline, stream }: &Output) {
        let values = Vec::from_iter(values);
        let is_converted = values.iter().any(|value| !self.prints_alike(value));
        if is_converted && self.interfere(&values) {
            self.spill_to_lines(&values);
        }
        let mut arguments: Vec<_> = values.iter().map(|value| self.printable(value)).collect();
        self.release(&values);
        arguments.extend((!newline).then(|| Term::atom(r#"end="""#)));
        if stream.is_file() {
            arguments.push(Term::atom(format!("file={}", self.file(stream.name(), Mode::Write))));
        }
        let print = self.global("print");
        self.call_line(print, arguments);
    }

    pub fn spill_to_lines(&mut self, all: &[&Expr]) {
        for (name, value) in self.spill(all) {
            self.line(format!("{name} = {value}"));
        }
    }
}
