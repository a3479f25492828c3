//! Expressions, with the brackets that their author wrote and any more that Python needs.

use super::spelling::{Term, commas};
use super::writer::Writer;
use crate::analysis::{Binding, Callee};
use crate::base::Code;
use crate::lang::{Binary, Constant, Precedence, Types, Unary};
use crate::syntax::{Expr, ExprKind, Link};

/// Python allows 200 nested brackets, and one level of a chart's expression can need three.
const MAX_NESTING: usize = 64;
/// Python compiles by recursion, and some builds give up before a depth of 1,000.
pub(super) const MAX_DEPTH: usize = 700;
/// The most operators or `elif`s in one chain. A longer chain is split.
pub(super) const MAX_CHAIN: usize = 100;

impl Writer<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Term {
        let expr = expr.ungrouped();
        if let Some(name) = self.spilled.get(&std::ptr::from_ref(expr)) {
            return Term::atom(name);
        }
        self.nested(expr, |this| this.term(expr))
    }

    /// Writes a subexpression, or reports an error if it is too deep for Python.
    pub fn nested(&mut self, expr: &Expr, write: impl FnOnce(&mut Self) -> Term) -> Term {
        let levels = match &expr.kind {
            ExprKind::Chain { rest, .. } => rest.len().min(MAX_CHAIN),
            ExprKind::Index { indexes, .. } => indexes.len(),
            _ => 1,
        };
        if self.nesting == MAX_NESTING || self.depth + levels > MAX_DEPTH {
            return self.too_deep(expr);
        }
        (self.nesting, self.depth) = (self.nesting + 1, self.depth + levels);
        let term = write(self);
        (self.nesting, self.depth) = (self.nesting - 1, self.depth - levels);
        term
    }

    pub fn expressions<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Vec<Term> {
        all.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn term(&mut self, expr: &Expr) -> Term {
        match &expr.kind {
            ExprKind::Int(int) => Term::int((*int).into()),
            ExprKind::Real(real) if real.is_sign_negative() => {
                Term::new(format!("{real:?}"), Precedence::Sign)
            }
            ExprKind::Real(real) => Term::atom(format!("{real:?}")),
            ExprKind::Bool(truth) => Term::atom(if *truth { "True" } else { "False" }),
            ExprKind::Text(text) => Term::string(text),
            ExprKind::Template(pieces) => self.template(pieces),
            ExprKind::List(items) => Term::atom(format!("[{}]", commas(self.expressions(items)))),
            ExprKind::Variable(name) => match self.scope.binding(name) {
                Some(Binding::Constant(Constant::Pi)) => Term::atom(self.global("math.pi")),
                Some(Binding::Local(_)) | None => {
                    let name = Term::atom(self.read(name));
                    self.unshared(name, expr)
                }
            },
            ExprKind::Index { base, indexes, .. } => {
                let whole = self.item(base, indexes);
                self.unshared(whole, expr)
            }
            ExprKind::Case { subject, alternatives } => self.case(subject, alternatives),
            ExprKind::Blank { sizes, kind } => self.blank(sizes, kind.as_ref()),
            // These are written as parts of an index, or as statements.
            ExprKind::Field(_) | ExprKind::Open { .. } | ExprKind::Close { .. } => {
                Term::atom("None")
            }
            ExprKind::Call { arguments, .. } => self.function_call(expr, arguments),
            ExprKind::Group(inner) => self.expression(inner),
            ExprKind::Todo => self.call("unfinished", []),
            ExprKind::Unary { operator, operand } => match operator.kind {
                Unary::Not => self.negation(operand),
                Unary::Plus => self.expression(operand),
                Unary::Minus => self.negative(operand),
            },
            ExprKind::Chain { first, rest } => match expr.precedence() {
                Precedence::Comparison => self.comparison(first, rest, false),
                Precedence::Join => self.joined(&expr.children()),
                _ if self.is_rounded(expr) => self.rounded_chain(first, rest),
                _ => self.chain(first, rest),
            },
        }
    }

    fn function_call(&mut self, call: &Expr, arguments: &[Expr]) -> Term {
        let callee = self.analysis.names.called_by(call);
        if let Some(message) = callee.and_then(|callee| callee.arity_error(arguments.len())) {
            self.report(Code::ArgumentCount, call.span, message);
            return Term::atom("None");
        }
        match callee {
            Some(Callee::Function(position, _)) => {
                self.usage.calls.insert(position);
                self.call_in_expression(position, arguments)
            }
            Some(Callee::Record(position, _)) => {
                Term::call(&self.program.module.records[position], self.expressions(arguments))
            }
            Some(Callee::Builtin(builtin)) => {
                let result = self.builtin(builtin, arguments);
                if self.is_rounded(call) && builtin.returns != Types::NONE {
                    self.rounded(result)
                } else {
                    result
                }
            }
            // A chart with an unknown name has been rejected already.
            None => Term::atom("None"),
        }
    }

    /// `base[i].name`, with no copy made of a constant.
    pub fn item(&mut self, base: &Expr, indexes: &[Expr]) -> Term {
        let base = match base.variable_name().filter(|_| self.is_constant(base)) {
            Some(name) => Term::atom(self.read(name)),
            None => self.expression(base),
        };
        indexes.iter().fold(base, |whole, index| match index.field_name() {
            Some(field) => whole.attribute(self.field(field)),
            None => whole.subscript(self.position(index)),
        })
    }

    pub fn negative(&mut self, operand: &Expr) -> Term {
        Term::new(format!("-{}", self.operand(operand, Precedence::Power)), Precedence::Sign)
    }

    /// An operand, in brackets if it binds more loosely than `least`.
    pub fn operand(&mut self, expr: &Expr, least: Precedence) -> String {
        let is_bracketed = matches!(expr.kind, ExprKind::Group(_));
        self.expression(expr).at(if is_bracketed { Precedence::Atom } else { least })
    }

    fn chain(&mut self, first: &Expr, rest: &[Link]) -> Term {
        let Some(link) = rest.first() else { return self.expression(first) };
        let precedence = link.operator.kind.precedence();
        let (left, right) = sides(precedence);
        let mut text = self.operand(first, left);
        // `and` and `or` are flat in Python's syntax tree, so they need no splitting.
        let is_long = rest.len() > MAX_CHAIN && precedence > Precedence::And;
        let so_far = is_long.then(|| self.variables.fresh("so_far"));
        let mut rows = String::new();
        for (position, Link { operator, operand }) in rest.iter().enumerate() {
            if let Some(name) = so_far.as_ref().filter(|_| (position + 1) % MAX_CHAIN == 0) {
                rows += &format!("{name} := {}, ", std::mem::replace(&mut text, name.clone()));
            }
            text += &format!(" {} {}", symbol(operator.kind), self.operand(operand, right));
        }
        if is_long {
            Term::atom(format!("({rows}{text})[-1]"))
        } else {
            Term::new(text, precedence)
        }
    }

    /// Whether the chart's `precision` may change this result.
    pub fn is_rounded(&self, expr: &Expr) -> bool {
        self.analysis.names.chart.main().precision.is_some()
            && self.types(expr).overlaps(Types::REAL)
    }

    fn rounded(&mut self, value: Term) -> Term {
        let digits = self.analysis.names.chart.main().precision.filter(|&digits| digits != 15);
        self.call("significant", [value].into_iter().chain(digits.map(|it| Term::int(it.into()))))
    }

    fn rounded_chain(&mut self, first: &Expr, rest: &[Link]) -> Term {
        if self.nesting + rest.len() > MAX_NESTING {
            return self.too_deep(first);
        }
        let first = self.expression(first);
        rest.iter().fold(first, |so_far, Link { operator, operand }| {
            let (precedence, (left, right)) =
                (operator.kind.precedence(), sides(operator.kind.precedence()));
            let text = format!(
                "{} {} {}",
                so_far.at(left),
                symbol(operator.kind),
                self.operand(operand, right)
            );
            self.rounded(Term::new(text, precedence))
        })
    }

    fn too_deep(&mut self, expr: &Expr) -> Term {
        self.report(
            Code::ExpressionDepthLimit,
            expr.span,
            "this is nested too deeply for Python".into(),
        );
        Term::atom("None")
    }

    pub fn binary(&mut self, first: &Expr, operator: Binary, second: &Expr) -> Term {
        let (left, right) = sides(operator.precedence());
        let (first, second) = (self.operand(first, left), self.operand(second, right));
        Term::new(format!("{first} {} {second}", symbol(operator)), operator.precedence())
    }

    /// A chart's position as Python's, which counts from 0.
    pub fn position(&mut self, index: &Expr) -> Term {
        self.shifted(index, -i128::from(self.analysis.names.chart.header.first_index))
    }

    /// An int plus an amount, folded into any number at its end: `n - 1` plus 1 is `n`.
    pub fn shifted(&mut self, expr: &Expr, amount: i128) -> Term {
        let expr = expr.ungrouped();
        if let Some(int) = constant(expr) {
            return Term::int(int + amount);
        }
        if let ExprKind::Chain { first, rest } = &expr.kind
            && let Some((last, others)) = rest.split_last()
            && let Some(int) = constant(&last.operand)
            && expr.precedence() == Precedence::Sum
            && amount != 0
            && !self.spilled.contains_key(&std::ptr::from_ref(expr))
        {
            let added = if last.operator.kind == Binary::Add { int } else { -int };
            return self.nested(expr, |this| this.chain(first, others)).plus(added + amount);
        }
        self.expression(expr).plus(amount)
    }

    /// Whether one of these may change a list that an earlier one gave. If so, the order in which
    /// Python looks into them matters.
    pub fn interfere(&self, all: &[&Expr]) -> bool {
        let mut earlier = Vec::new();
        all.iter().any(|expr| {
            let interferes = !earlier.is_empty() && self.effects(expr).changes(&earlier);
            earlier.extend(self.alias_classes(expr));
            interferes
        })
    }

    /// Spills these into temporaries, in order, so that `build` may use them in any order.
    pub fn with_spilled(&mut self, all: &[&Expr], build: impl FnOnce(&mut Self) -> Term) -> Term {
        let spilled = self.spill(all);
        let steps = String::from_iter(spilled.iter().map(|(name, it)| format!("{name} := {it}, ")));
        let term = build(self);
        self.release(all);
        if spilled.is_empty() { term } else { Term::atom(format!("({steps}{term})[-1]")) }
    }

    /// Gives each of these a temporary until it is released. Returns the names and their values.
    pub fn spill(&mut self, all: &[&Expr]) -> Vec<(String, Term)> {
        let varying = all.iter().map(|expr| expr.ungrouped()).filter(|expr| !is_literal(expr));
        let spilled = varying.map(|expr| {
            let (value, name) = (self.expression(expr), self.variables.fresh("value"));
            self.spilled.insert(expr, name.clone());
            (name, value)
        });
        spilled.collect()
    }

    pub fn release(&mut self, all: &[&Expr]) {
        for expr in all {
            self.spilled.remove(&std::ptr::from_ref(expr.ungrouped()));
        }
    }
}

/// How tightly the operands on the left and on the right of an operator must bind.
fn sides(precedence: Precedence) -> (Precedence, Precedence) {
    match precedence {
        Precedence::Or | Precedence::And => (Precedence::Not, Precedence::Not),
        Precedence::Sum => (Precedence::Sum, Precedence::Product),
        Precedence::Product => (Precedence::Product, Precedence::Sign),
        _ => (Precedence::Atom, Precedence::Sign),
    }
}

pub(super) fn symbol(operator: Binary) -> &'static str {
    match operator {
        Binary::Div => "//",
        Binary::Mod => "%",
        Binary::Power => "**",
        _ => operator.spellings()[0],
    }
}

/// Wide enough that shifting it by a position cannot overflow.
pub(super) fn constant(expr: &Expr) -> Option<i128> {
    expr.as_int().map(i128::from)
}

pub(super) fn is_literal(expr: &Expr) -> bool {
    constant(expr).is_some()
        || matches!(expr.kind, ExprKind::Real(_) | ExprKind::Bool(_) | ExprKind::Text(_))
}
