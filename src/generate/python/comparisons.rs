//! Comparisons and their opposites. Python's differ in one way: it takes `True` to equal 1.

use super::expressions::{is_literal, symbol};
use super::spelling::Term;
use super::writer::Writer;
use crate::lang::{Binary, Precedence, Types, Unary};
use crate::syntax::{Alternative, Expr, ExprKind, Link};

impl Writer<'_> {
    pub fn truth(&mut self, expr: &Expr, negated: bool) -> Term {
        if negated { self.negation(expr) } else { self.expression(expr) }
    }

    pub fn negation(&mut self, expr: &Expr) -> Term {
        let inner = expr.ungrouped();
        match &inner.kind {
            ExprKind::Unary { operator, operand } if operator.kind == Unary::Not => {
                self.expression(operand)
            }
            ExprKind::Chain { first, rest }
                if inner.precedence() == Precedence::Comparison && rest.len() == 1 =>
            {
                self.nested(inner, |this| this.comparison(first, rest, true))
            }
            ExprKind::Case { subject, alternatives }
                if self.are_literals(subject, alternatives) =>
            {
                self.membership(subject, "not in", alternatives)
            }
            _ => Term::new(format!("not {}", self.operand(expr, Precedence::Not)), Precedence::Not),
        }
    }

    /// Only a comparison of two values can be negated.
    pub fn comparison(&mut self, first: &Expr, rest: &[Link], negated: bool) -> Term {
        if let [Link { operator, operand }] = rest
            && let Binary::Equal | Binary::NotEqual = operator.kind
            && let Some((other, truth)) = with_truth(first, operand)
            && self.is(other, Types::BOOL)
        {
            return self.truth(other, negated ^ (truth != (operator.kind == Binary::Equal)));
        }
        let operands = Vec::from_iter([first].into_iter().chain(rest.iter().map(|it| &it.operand)));
        let is_strict = operands.windows(2).zip(rest).any(|(pair, link)| {
            // Python's style forbids `x == True`, even where it would do.
            let is_equality = matches!(link.operator.kind, Binary::Equal | Binary::NotEqual);
            self.mixes_bool_and_number(pair[0], pair[1])
                || is_equality && with_truth(pair[0], pair[1]).is_some()
        });
        let chain = |this: &mut Self| {
            let mut text = this.compared(first, is_strict).at(Precedence::Join);
            for Link { operator, operand } in rest {
                let operator = operator.kind.negated().filter(|_| negated).unwrap_or(operator.kind);
                let operand = this.compared(operand, is_strict).at(Precedence::Join);
                text += &format!(" {} {operand}", symbol(operator));
            }
            Term::new(text, Precedence::Comparison)
        };
        match is_strict && self.interfere(&operands[..2]) {
            true => self.with_spilled(&operands[..2], chain),
            false => chain(self),
        }
    }

    /// The condition of a `when`. A call among its values must not change what they are compared with.
    pub fn case(&mut self, subject: &Expr, alternatives: &[Alternative]) -> Term {
        let fits = |this: &mut Self| this.fits_any(subject, alternatives);
        let is_pure = alternatives.iter().flat_map(Alternative::bounds).all(|it| self.is_pure(it));
        if is_pure { fits(self) } else { self.with_spilled(&[subject], fits) }
    }

    fn are_literals(&self, subject: &Expr, alternatives: &[Alternative]) -> bool {
        let is_plain = |it: &Alternative| {
            it.up_to.is_none()
                && is_literal(&it.value)
                && !self.mixes_bool_and_number(subject, &it.value)
        };
        alternatives.len() > 1 && alternatives.iter().all(is_plain)
    }

    fn membership(&mut self, subject: &Expr, operator: &str, alternatives: &[Alternative]) -> Term {
        let subject = self.operand(subject, Precedence::Join);
        let values = Term::call("", self.expressions(alternatives.iter().map(|it| &it.value)));
        Term::new(format!("{subject} {operator} {values}"), Precedence::Comparison)
    }

    fn fits_any(&mut self, subject: &Expr, alternatives: &[Alternative]) -> Term {
        if self.are_literals(subject, alternatives) {
            return self.membership(subject, "in", alternatives);
        }
        let each = alternatives.iter().map(|it| self.fits(subject, it).text);
        Term::new(Vec::from_iter(each).join(" or "), Precedence::Or)
    }

    fn fits(&mut self, subject: &Expr, Alternative { value, up_to }: &Alternative) -> Term {
        let Some(high) = up_to else {
            // Python's style forbids `x == True`, even where it would do.
            let is_strict =
                self.mixes_bool_and_number(subject, value) || with_truth(subject, value).is_some();
            let [subject, value] =
                [subject, value].map(|it| self.compared(it, is_strict).at(Precedence::Join));
            return Term::new(format!("{subject} == {value}"), Precedence::Comparison);
        };
        let types = self.types(subject).or(self.types(value)).or(self.types(high));
        if !(types.overlaps(Types::TEXT) && types.overlaps(Types::NUMBER)) {
            let sides = [value, subject, high].map(|it| self.operand(it, Precedence::Join));
            return Term::new(sides.join(" <= "), Precedence::Comparison);
        }
        // The upper end is worked out only if the subject is not below the lower.
        let tests: &[_] = if self.is_pure(high) {
            &[[subject, value, high]]
        } else {
            &[[subject, value, subject], [subject, subject, high]]
        };
        let each = tests.iter().map(|&sides| {
            let sides = self.expressions(sides);
            self.call("between", sides).text
        });
        Term::new(Vec::from_iter(each).join(" and "), Precedence::And)
    }

    /// Whether a bool in one may be compared with a number in the other.
    pub fn mixes_bool_and_number(&self, first: &Expr, second: &Expr) -> bool {
        let [first, second] = [first, second].map(|expr| self.all_types(expr));
        let meet = |a: Types, b: Types| a.overlaps(Types::BOOL) && b.overlaps(Types::NUMBER);
        meet(first, second) || meet(second, first)
    }

    pub fn compared(&mut self, expr: &Expr, is_strict: bool) -> Term {
        if is_strict && self.all_types(expr).overlaps(Types::BOOL) {
            let value = self.expression(expr);
            return self.call("strict", [value]);
        }
        self.expression(expr)
    }

    pub fn all_types(&self, expr: &Expr) -> Types {
        self.types(expr).or(self.inner_types(expr))
    }
}

/// If one of the two is `true` or `false`: the other, and which it is.
fn with_truth<'e>(first: &'e Expr, second: &'e Expr) -> Option<(&'e Expr, bool)> {
    match (&first.ungrouped().kind, &second.ungrouped().kind) {
        (_, ExprKind::Bool(truth)) => Some((first, *truth)),
        (ExprKind::Bool(truth), _) => Some((second, *truth)),
        _ => None,
    }
}
