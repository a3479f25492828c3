//! Conditions as jumps, so that `and` and `or` skip what they do not need and no bool is made.

use super::{Compiler, Label};
use crate::lang::{Binary, Precedence, Unary};
use crate::machine::bytecode::{Operand, Operation, Register};
use crate::machine::debug::TraceEvent;
use crate::machine::value::Value;
use crate::syntax::{Alternative, Expr, ExprKind, Link};

impl Compiler<'_> {
    /// Jumps to `label` if the condition equals `when`, and otherwise falls through.
    pub(super) fn branch(&mut self, condition: &Expr, when: bool, label: Label) {
        let condition = condition.ungrouped();
        self.scoped(|this| match (&condition.kind, condition.precedence()) {
            (ExprKind::Unary { operator, operand }, _) if operator.kind == Unary::Not => {
                this.branch(operand, !when, label)
            }
            (ExprKind::Chain { first, rest }, Precedence::Comparison) => {
                this.comparisons(first, rest, when, label)
            }
            (ExprKind::Case { subject, alternatives }, _) => {
                this.case(subject, alternatives, when, label)
            }
            (_, precedence @ (Precedence::Or | Precedence::And)) => {
                let parts = condition.children();
                let decisive = precedence == Precedence::Or;
                let each = |this: &mut Self, at, when, label| this.branch(parts[at], when, label);
                this.short_circuit(parts.len(), decisive, when, label, each);
            }
            _ => {
                let operands = vec![this.operand(condition)];
                let operation = Operation::Branch {
                    comparison: None,
                    when,
                    is_lenient: false,
                    target: label.into(),
                };
                this.perform(operation, operands, condition.span);
            }
        });
    }

    /// `a < b <= c` is `a < b and b <= c`, with `b` evaluated once.
    fn comparisons(&mut self, first: &Expr, rest: &[Link], when: bool, label: Label) {
        let mut left =
            self.operand_before(first, &Vec::from_iter(rest.first().map(|link| &link.operand)));
        self.trace_side(first, left);
        self.short_circuit(rest.len(), false, when, label, |this, part, when, label| {
            let next = Vec::from_iter(rest.get(part + 1).map(|link| &link.operand));
            let right = this.operand_before(&rest[part].operand, &next);
            this.trace_side(&rest[part].operand, right);
            this.compare([left, right], rest[part].operator.kind, false, when, label);
            left = right;
        });
    }

    /// A sum has no trace event of its own, but its last digits may decide a comparison.
    fn trace_side(&mut self, side: &Expr, value: Operand) {
        if matches!(side.ungrouped().kind, ExprKind::Chain { .. }) {
            self.trace(TraceEvent::Value, &[value], side.ungrouped().span);
        }
    }

    fn case(&mut self, subject: &Expr, alternatives: &[Alternative], when: bool, label: Label) {
        let subject = self.operand_before(
            subject,
            &Vec::from_iter(alternatives.iter().flat_map(Alternative::bounds)),
        );
        self.short_circuit(alternatives.len(), true, when, label, |this, part, when, label| {
            let bounds = Vec::from_iter(alternatives[part].bounds());
            let comparisons = match bounds.len() {
                1 => &[Binary::Equal][..],
                _ => &[Binary::GreaterOrEqual, Binary::LessOrEqual],
            };
            this.short_circuit(bounds.len(), false, when, label, |this, end, when, label| {
                this.scoped(|this| {
                    let bound = this.operand(bounds[end]);
                    this.compare([subject, bound], comparisons[end], true, when, label);
                });
            });
        });
    }

    fn compare(
        &mut self,
        sides: [Operand; 2],
        comparison: Binary,
        is_lenient: bool,
        when: bool,
        label: Label,
    ) {
        let operation = Operation::Branch {
            comparison: Some(comparison),
            when,
            is_lenient,
            target: label.into(),
        };
        self.perform(operation, sides.into(), sides[0].span.to(sides[1].span));
    }

    /// Branches on each part in turn. The first that equals `decisive` decides the whole.
    fn short_circuit(
        &mut self,
        parts: usize,
        decisive: bool,
        when: bool,
        label: Label,
        mut branch: impl FnMut(&mut Self, usize, bool, Label),
    ) {
        let past = self.code.label();
        for part in 0..parts - 1 {
            branch(self, part, decisive, if when == decisive { label } else { past });
        }
        branch(self, parts - 1, when, label);
        self.bind(past);
    }

    /// A condition as a value.
    pub(super) fn truth(&mut self, condition: &Expr, to: Register) {
        let (span, otherwise, past) = (condition.span, self.code.label(), self.code.label());
        let [yes, no] = [Value::True, Value::False].map(|truth| Operand::of_constant(truth, span));
        self.branch(condition, false, otherwise);
        self.emit(Operation::Move, vec![yes], to, span);
        self.jump(past, span);
        self.bind(otherwise);
        self.emit(Operation::Move, vec![no], to, span);
        self.bind(past);
    }
}

/// Whether an expression may skip some of its operands, which no single instruction can.
pub(super) fn short_circuits(expr: &Expr) -> bool {
    match (&expr.kind, expr.precedence()) {
        (ExprKind::Chain { rest, .. }, Precedence::Comparison) => rest.len() > 1,
        (_, precedence) => matches!(precedence, Precedence::Or | Precedence::And),
    }
}
