//! The code of an expression.
//!
//! A variable is used from its own register, with no copy, unless a later call may have an effect.
//! Only a call can assign to it within an expression, through `ref` or `global`.

use super::Compiler;
use super::conditions::short_circuits;
use super::declarations::Nesting;
use crate::base::Span;
use crate::lang::{Fault, Unary};
use crate::machine::bytecode::{Operand, Operation, Register, Source};
use crate::machine::debug::TraceEvent;
use crate::machine::value::Value;
use crate::syntax::{Expr, ExprKind, FormatSpec, Link, Piece};

impl Compiler<'_> {
    /// Puts the value in `to`, which is written last, and so may be a variable that it reads.
    pub fn expression(&mut self, expr: &Expr, to: Register) {
        let (expr, span) = (expr.ungrouped(), expr.span);
        self.scoped(|this| match &expr.kind {
            _ if this.nesting(expr) != Nesting::Scalar => {
                let constant = this.uncopied(expr);
                this.copy(constant, to);
            }
            _ if this.holding(expr).is_some() => this.compute(Operation::Move, &[expr], to, span),
            ExprKind::Template(pieces) => this.template(pieces, to, span),
            ExprKind::List(items) => {
                this.compute(Operation::List, &Vec::from_iter(items), to, span)
            }
            ExprKind::Index { base, indexes, .. } => this.index(base, indexes, to, span),
            ExprKind::Call { name, arguments } => {
                this.call(name, arguments, Some(to), span);
                if this.names.builtin(expr).is_some() {
                    this.round(to, expr);
                }
            }
            ExprKind::Unary { operator, operand }
                if operator.kind == Unary::Not && short_circuits(operand.ungrouped()) =>
            {
                this.truth(expr, to)
            }
            ExprKind::Unary { operator, operand } => {
                this.compute(Operation::Unary(operator.kind), &[operand], to, span)
            }
            ExprKind::Chain { .. } if short_circuits(expr) => this.truth(expr, to),
            ExprKind::Chain { first, rest } => this.chain(expr, first, rest, to),
            ExprKind::Blank { sizes, kind } => this.blank(sizes, kind.as_ref(), to, span),
            ExprKind::Open { name, mode } => {
                this.compute(Operation::Open(*mode), &[name], to, span)
            }
            ExprKind::Close { mode, .. } => {
                this.compute(Operation::Close(*mode), &expr.children(), to, span)
            }
            ExprKind::Todo => this.fail(Fault::draft(), span),
            _ => {}
        });
        if matches!(expr.kind, ExprKind::Index { .. } | ExprKind::Call { .. } | ExprKind::List(_)) {
            self.trace(TraceEvent::Value, &[Operand::in_register(to, span)], expr.span);
        }
    }

    pub fn compute(&mut self, operation: Operation, operands: &[&Expr], to: Register, span: Span) {
        self.scoped(|this| {
            let operands = this.operands(operands);
            this.emit(operation, operands, to, span);
        });
    }

    pub fn holding(&mut self, expr: &Expr) -> Option<Source> {
        self.registers.holding(expr.ungrouped(), &mut self.code.constants)
    }

    pub fn operand(&mut self, expr: &Expr) -> Operand {
        if self.nesting(expr) == Nesting::Scalar {
            self.uncopied(expr)
        } else {
            self.in_temporary(expr)
        }
    }

    /// An operand that is only looked into, so that a constant needs no copy.
    pub fn uncopied(&mut self, expr: &Expr) -> Operand {
        let Some(source) = self.holding(expr) else { return self.in_temporary(expr) };
        if let Source::Constant(value) = source {
            return Operand::of_constant(value, expr.span);
        }
        let operand = Operand { source, span: expr.span, types: self.types(expr) };
        self.trace(TraceEvent::Value, &[operand], expr.ungrouped().span);
        operand
    }

    pub fn in_temporary(&mut self, expr: &Expr) -> Operand {
        let register = self.registers.temporary();
        self.expression(expr, register);
        Operand { types: self.types(expr), ..Operand::in_register(register, expr.span) }
    }

    /// An operand that is used only after `later` has been evaluated.
    pub fn operand_before(&mut self, expr: &Expr, later: &[&Expr]) -> Operand {
        // A variable with no value must fail before a later call gets to print or to ask.
        let is_variable = matches!(self.holding(expr), Some(Source::Register(_)));
        if is_variable && later.iter().any(|later| self.names.may_have_effect(later)) {
            return self.in_temporary(expr);
        }
        self.operand(expr)
    }

    pub fn operands(&mut self, exprs: &[&Expr]) -> Vec<Operand> {
        let last_effect =
            exprs.iter().rposition(|expr| self.names.may_have_effect(expr)).unwrap_or(0);
        let operand = |(position, expr): (usize, &&Expr)| match position < last_effect {
            true => self.in_temporary(expr),
            false => self.operand(expr),
        };
        exprs.iter().enumerate().map(operand).collect()
    }

    fn chain(&mut self, whole: &Expr, first: &Expr, rest: &[Link], to: Register) {
        let mut left =
            self.operand_before(first, &Vec::from_iter(rest.first().map(|link| &link.operand)));
        let so_far = if rest.len() > 1 { self.registers.temporary() } else { to };
        for (position, link) in rest.iter().enumerate() {
            let register = if position + 1 == rest.len() { to } else { so_far };
            let span = left.span.to(link.operand.span);
            self.scoped(|this| {
                let right = this.operand(&link.operand);
                this.emit(Operation::Binary(link.operator.kind), vec![left, right], register, span);
                this.round(register, whole);
                let types = link.operator.kind.result(left.types, right.types);
                left = Operand { types, ..Operand::in_register(register, span) };
            });
        }
    }

    fn index(&mut self, base: &Expr, indexes: &[Expr], to: Register, span: Span) {
        let Some((last, outer)) = indexes.split_last() else { return self.expression(base, to) };
        let operands = vec![self.element(base, outer, &[last]).0, self.operand(last)];
        self.emit(indexing(last), operands, to, span);
        if self.nesting(base) == Nesting::Deep {
            self.copy(Operand::in_register(to, span), to);
        }
    }

    /// Evaluates `base[i][j]…` for use after `later`. Returns the element and its indexes.
    pub fn element(
        &mut self,
        base: &Expr,
        indexes: &[Expr],
        later: &[&Expr],
    ) -> (Operand, Vec<Operand>) {
        let mut list = match self.nesting(base) {
            Nesting::Scalar => self
                .operand_before(base, indexes.first().as_ref().map_or(later, std::slice::from_ref)),
            Nesting::Flat | Nesting::Deep => self.uncopied(base),
        };
        if indexes.is_empty() {
            return (list, Vec::new());
        }
        let register = self.registers.temporary();
        let mut positions = Vec::new();
        for index in indexes {
            let bracket = usize::from(index.field_name().is_none());
            let with_bracket = Span::new(base.span.start, index.span.end + bracket);
            let position = self.operand(index);
            self.emit(indexing(index), vec![list, position], register, with_bracket);
            // The types of an inner element are not kept, and all that matters is whether it may be text.
            let types = self.inner_types(base);
            list = Operand { types, ..Operand::in_register(register, with_bracket) };
            positions.push(position);
        }
        (list, positions)
    }

    fn template(&mut self, pieces: &[Piece], to: Register, span: Span) {
        let (operands, formats) = self.pieces(pieces, span);
        self.emit(Operation::Concatenate(formats), operands, to, span);
    }

    pub fn pieces(
        &mut self,
        pieces: &[Piece],
        span: Span,
    ) -> (Vec<Operand>, Vec<Option<FormatSpec>>) {
        let has_effect = |piece: &Piece| {
            piece.placeholder().is_some_and(|value| self.names.may_have_effect(value))
        };
        let last_effect = pieces.iter().rposition(has_effect).unwrap_or(0);
        (pieces.iter().enumerate())
            .map(|(position, piece)| match piece {
                Piece::Text(text) => {
                    let text = Value::Text(self.code.constants.intern(text));
                    (Operand::of_constant(text, span), None)
                }
                // A placeholder is formatted at once, before a later call can change its list.
                Piece::Placeholder { value, .. } if position < last_effect => {
                    let register = self.registers.temporary();
                    self.scoped(|this| {
                        this.template(std::slice::from_ref(piece), register, value.span)
                    });
                    (Operand::in_register(register, value.span), None)
                }
                Piece::Placeholder { value, format } => (self.operand(value), *format),
            })
            .unzip()
    }
}

fn indexing(index: &Expr) -> Operation {
    match index.field_name() {
        Some(_) => Operation::Field { may_be_unset: false },
        None => Operation::Index,
    }
}
