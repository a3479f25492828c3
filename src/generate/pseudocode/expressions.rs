//! Expressions. The author's brackets are kept, and more are added where the wording needs them.

use super::{Word, Writer, text};
use crate::analysis::Binding;
use crate::lang::{Binary, Builtin, Constant, Precedence, Types, Unary};
use crate::syntax::{Alternative, Expr, ExprKind, FormatSpec, Link, Piece};

/// An expression's wording, and how tightly that binds.
pub(super) struct Code(String, Precedence);

impl Code {
    fn atom(text: String) -> Self {
        Self(text, Precedence::Atom)
    }

    /// Its text, in brackets if it binds more loosely than `loosest`.
    fn at(self, loosest: Precedence) -> String {
        if self.1 >= loosest { self.0 } else { format!("({})", self.0) }
    }

    fn negated(self) -> Self {
        Self(format!("NOT {}", self.at(Precedence::Atom)), Precedence::Not)
    }
}

impl Writer<'_> {
    pub(super) fn expression(&mut self, expr: &Expr) -> String {
        self.code(expr.ungrouped()).0
    }

    pub(super) fn negative(&mut self, amount: &Expr) -> String {
        format!("-{}", self.code(amount).at(Precedence::Atom))
    }

    pub(super) fn applied<'e>(
        &mut self,
        name: &str,
        arguments: impl IntoIterator<Item = &'e Expr>,
    ) -> String {
        format!("{name}({})", self.listed(arguments))
    }

    pub(super) fn types(&self, expr: &Expr) -> Types {
        self.inference.types(&self.flow[self.here], expr)
    }

    /// The parts of a template, to be joined or to be output one after another.
    pub(super) fn parts(&mut self, pieces: &[Piece], loosest: Precedence) -> Vec<String> {
        let mut parts = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Text(text) => parts.extend(self.literals(text)),
                Piece::Placeholder { value, format: None } => {
                    parts.push(self.code(value).at(loosest))
                }
                Piece::Placeholder { value, format: Some(format) } => {
                    parts.push(self.formatted(value, *format));
                }
            }
        }
        if parts.is_empty() { vec!["\"\"".to_owned()] } else { parts }
    }

    pub(super) fn text(&mut self, text: &str) -> String {
        self.joined(&[Piece::Text(text.to_owned())]).0
    }

    fn code(&mut self, expr: &Expr) -> Code {
        match &expr.kind {
            ExprKind::Int(int) => Code::atom(int.to_string()),
            // The style has a digit on each side of the point, and no exponent.
            ExprKind::Real(real) if real.fract() == 0.0 => Code::atom(format!("{real}.0")),
            ExprKind::Real(real) => Code::atom(real.to_string()),
            ExprKind::Bool(bool) => Code::atom(bool.to_string().to_uppercase()),
            ExprKind::Text(text) => self.joined(&[Piece::Text(text.clone())]),
            ExprKind::Template(pieces) => self.joined(pieces),
            ExprKind::List(items) => {
                self.uses(Word::Arrays);
                Code::atom(format!("[{}]", self.listed(items)))
            }
            ExprKind::Variable(name) => {
                let is_pi =
                    matches!(self.scope.binding(name), Some(Binding::Constant(Constant::Pi)));
                self.used.extend(is_pi.then_some(Word::Pi));
                Code::atom(text::name(name))
            }
            ExprKind::Index { base, indexes, .. } => Code::atom(self.index(base, indexes)),
            ExprKind::Call { name, arguments } => Code::atom(match self.names.builtin(expr) {
                Some(builtin) => self.builtin(builtin, arguments),
                None => self.applied(&text::name(&name.text), arguments),
            }),
            ExprKind::Case { subject, alternatives } => self.fits_any(subject, alternatives),
            // These are written as parts of an index, or as statements.
            ExprKind::Field(_)
            | ExprKind::Blank { .. }
            | ExprKind::Open { .. }
            | ExprKind::Close { .. } => Code::atom(expr.to_string()),
            ExprKind::Todo => {
                self.uses(Word::Todo);
                Code::atom("TODO".into())
            }
            ExprKind::Group(inner) => Code::atom(self.code(inner).at(Precedence::Atom)),
            ExprKind::Unary { operator, operand } => match (operator.kind, self.code(operand)) {
                (Unary::Not, operand) => operand.negated(),
                (_, operand) => {
                    let operand = operand.at(Precedence::Power);
                    Code(format!("{}{operand}", operator.spelling), Precedence::Sign)
                }
            },
            ExprKind::Chain { first, rest } => match expr.precedence() {
                Precedence::Comparison => self.comparisons(first, rest),
                _ => self.chain(first, rest, self.types(expr)),
            },
        }
    }

    pub(super) fn listed<'e>(&mut self, items: impl IntoIterator<Item = &'e Expr>) -> String {
        Vec::from_iter(items.into_iter().map(|item| self.expression(item))).join(", ")
    }

    fn literals(&mut self, text: &str) -> Vec<String> {
        let literals = text::literals(text);
        if literals.iter().any(|literal| !literal.starts_with('"')) {
            self.uses(Word::routine(Builtin::Chr));
        }
        literals
    }

    fn joined(&mut self, pieces: &[Piece]) -> Code {
        let mut parts = self.parts(pieces, Precedence::Power);
        if parts.len() == 1 {
            return Code::atom(parts.remove(0));
        }
        self.uses(Word::Join);
        Code(parts.join(" & "), Precedence::Join)
    }

    fn formatted(&mut self, value: &Expr, format: FormatSpec) -> String {
        let value = self.expression(value);
        if let FormatSpec { width: 0, places: Some(places), .. } = format {
            self.uses(Word::routine(Builtin::Fixed));
            return format!("FIXED({value}, {places})");
        }
        self.uses(Word::FormatSpec);
        format!("FORMAT({value}, \"{format}\")")
    }

    fn index(&mut self, base: &Expr, indexes: &[Expr]) -> String {
        self.used
            .extend(indexes.iter().any(|it| it.field_name().is_none()).then_some(Word::Positions));
        match indexes {
            [index] if self.types(base) == Types::TEXT => {
                format!("SUBSTRING({}, 1)", self.listed([base, index]))
            }
            _ => {
                let runs =
                    indexes.chunk_by(|a, b| a.field_name().is_none() && b.field_name().is_none());
                let base = self.code(base).at(Precedence::Atom);
                runs.fold(base, |whole, run| match run[0].field_name() {
                    Some(field) => format!("{whole}.{}", text::name(field)),
                    None => format!("{whole}[{}]", self.listed(run)),
                })
            }
        }
    }

    /// A `when` that cannot be written as a part of a `CASE`.
    fn fits_any(&mut self, subject: &Expr, alternatives: &[Alternative]) -> Code {
        let each = alternatives.iter().map(|Alternative { value, up_to }| match up_to {
            None => self.comparison(subject, Binary::Equal, value).0,
            Some(high) => format!(
                "({} AND {})",
                self.comparison(subject, Binary::GreaterOrEqual, value).0,
                self.comparison(subject, Binary::LessOrEqual, high).0
            ),
        });
        Code(Vec::from_iter(each).join(" OR "), Precedence::Or)
    }

    /// A chain of left-associative operators, whose result has these types.
    fn chain(&mut self, first: &Expr, rest: &[Link], types: Types) -> Code {
        let is_argument = matches!(rest[0].operator.kind, Binary::Div | Binary::Mod);
        let mut left = self.code(if is_argument { first.ungrouped() } else { first });
        for Link { operator, operand } in rest {
            left = match operator.kind {
                Binary::Add if types == Types::TEXT => self.infix(left, Binary::Join, operand),
                Binary::Div | Binary::Mod => {
                    self.uses(Word::Division);
                    let (name, right) = (sign(operator.kind), self.expression(operand));
                    Code::atom(format!("{name}({}, {right})", left.0))
                }
                operator => self.infix(left, operator, operand),
            };
            self.used.extend(match operator.kind {
                Binary::Add if types == Types::LIST => Some(Word::ArraySum),
                Binary::Multiply if types == Types::TEXT => Some(Word::Repetition),
                _ => None,
            });
        }
        left
    }

    fn infix(&mut self, left: Code, operator: Binary, right: &Expr) -> Code {
        let (own, right) = (operator.precedence(), self.code(right));
        // The style does not say whether AND or OR binds tighter, so brackets do.
        let tighter = match operator {
            Binary::Or | Binary::And => Precedence::Not,
            Binary::Join | Binary::Add | Binary::Subtract => Precedence::Product,
            Binary::Power => Precedence::Atom,
            _ => Precedence::Sign,
        };
        self.used.extend((operator == Binary::Join).then_some(Word::Join));
        let mut text = if left.1 == own { left.0 } else { left.at(tighter) };
        let is_flat = right.1 == own && matches!(operator, Binary::And | Binary::Join);
        text.extend([" ", sign(operator), " ", &if is_flat { right.0 } else { right.at(tighter) }]);
        Code(text, own)
    }

    /// A chain is spelled out with AND, unless that would repeat an effect.
    fn comparisons(&mut self, first: &Expr, rest: &[Link]) -> Code {
        if let [Link { operator, operand }] = rest {
            return self.comparison(first, operator.kind, operand);
        }
        if rest.iter().rev().skip(1).any(|link| !self.names.is_pure(&link.operand)) {
            self.uses(Word::Chain);
            let mut text = self.code(first).at(Precedence::Join);
            for Link { operator, operand } in rest {
                text += &self.compared_with(operator.kind, operand);
            }
            return Code(text, Precedence::Comparison);
        }
        let lefts = [first].into_iter().chain(rest.iter().map(|link| &link.operand));
        let pairs = lefts.zip(rest);
        let each =
            pairs.map(|(left, link)| self.comparison(left, link.operator.kind, &link.operand).0);
        Code(Vec::from_iter(each).join(" AND "), Precedence::And)
    }

    fn comparison(&mut self, left: &Expr, operator: Binary, right: &Expr) -> Code {
        let text = self.code(left).at(Precedence::Join) + &self.compared_with(operator, right);
        Code(text, Precedence::Comparison)
    }

    fn compared_with(&mut self, operator: Binary, right: &Expr) -> String {
        self.used.extend(matches!(operator, Binary::In | Binary::NotIn).then_some(Word::In));
        format!(" {} {}", sign(operator), self.code(right).at(Precedence::Join))
    }
}

fn sign(operator: Binary) -> &'static str {
    match operator {
        Binary::Or => "OR",
        Binary::And => "AND",
        Binary::Equal => "=",
        Binary::NotEqual => "<>",
        Binary::In => "IN",
        Binary::NotIn => "NOT IN",
        Binary::Div => "DIV",
        Binary::Mod => "MOD",
        other => other.spellings()[0],
    }
}
