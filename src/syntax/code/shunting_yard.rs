//! From a flat list of operands, operators and brackets to a tree, by the shunting-yard algorithm.
//!
//! Operators that wait for their right side are kept on an explicit stack. Recursive descent would
//! be shorter, but deep brackets could overflow the real stack.

use super::{Parser, Rule, Token, range};
use crate::base::{Code, Diagnostic, Limits, Span};
use crate::lang::{Binary, Precedence, Unary};
use crate::syntax::{Expr, ExprKind, Link, Name, Spelled};

/// An expression, and how many operators and brackets stand around its innermost part.
struct Operand {
    expr: Expr,
    depth: usize,
}

/// An operator or a bracket that is still open. `depth` is that of its deepest part so far.
enum Pending {
    Prefix { operator: Spelled<Unary>, span: Span },
    Chain { first: Expr, rest: Vec<Link>, operator: Spelled<Binary>, depth: usize },
    Bracket(Bracket),
}

struct Bracket {
    role: Role,
    opening: Span,
    items: Vec<Expr>,
    depth: usize,
}

enum Role {
    Group,
    List,
    Call(Name),
    Index(Expr),
}

impl Parser<'_> {
    /// Reads as far as the tokens make one expression.
    pub(super) fn expression(&mut self) -> Result<Expr, Diagnostic> {
        let mut stack = Vec::new();
        let mut value = self.operand(&mut stack)?;
        loop {
            if let Some(token) = self.take(Rule::infix) {
                let operator = binary(token.as_str());
                value = self.reduce(&mut stack, value, Some(operator.kind.precedence()))?;
                extend_chain(&mut stack, value, operator);
            } else if let Some(token) = self.take(Rule::field) {
                let mut index = Bracket::index(value, self.span(&token));
                let kind = ExprKind::Field(token.as_str()[1..].to_owned());
                index.items.push(Expr { kind, span: index.opening });
                value = self.enclosed(index, self.span(&token))?;
                continue;
            } else if let Some(token) = self.take(Rule::index) {
                stack.push(Pending::Bracket(Bracket::index(value, self.span(&token))));
            } else {
                value = self.reduce(&mut stack, value, None)?;
                let Some(Pending::Bracket(mut bracket)) = stack.pop() else {
                    return Ok(value.expr);
                };
                bracket.depth = bracket.depth.max(value.depth);
                bracket.items.push(value.expr);
                let Some(comma) = self.take(Rule::comma) else {
                    value = self.close(bracket)?;
                    continue;
                };
                self.reject_thousands(&comma, "0")?;
                stack.push(Pending::Bracket(bracket));
            }
            value = self.operand(&mut stack)?;
        }
    }

    /// The next single value. Any signs and open brackets before it go on the stack.
    fn operand(&mut self, stack: &mut Vec<Pending>) -> Result<Operand, Diagnostic> {
        loop {
            // A group and the operator in it count as one level, so two may wait for each level.
            if stack.len() / 2 > self.limits.expression_depth {
                return Err(too_deep(self.scalar.span_of(self.last.clone()), self.limits));
            }
            match self.opening() {
                Some(waiting) => stack.push(waiting),
                None => break,
            }
        }
        if self.take(Rule::missing).is_none() {
            return Ok(Operand { expr: self.literal()?, depth: 0 });
        }
        match stack.pop() {
            Some(Pending::Bracket(bracket))
                if bracket.may_end_bare() && self.peek() == Some(Rule::close) =>
            {
                self.close(bracket)
            }
            _ => Err(self.missing_value()),
        }
    }

    fn opening(&mut self) -> Option<Pending> {
        if let Some(token) = self.take(Rule::prefix) {
            let operator = unary(token.as_str());
            return Some(Pending::Prefix { operator, span: self.span(&token) });
        }
        let token = self.take(Rule::call).or_else(|| self.take(Rule::open))?;
        let role = match token.as_str() {
            "(" => Role::Group,
            "[" => Role::List,
            _ => Role::Call(self.called(&token)),
        };
        let opening = self.scalar.span_of(self.last.end - 1..self.last.end);
        Some(Pending::Bracket(Bracket { role, opening, items: Vec::new(), depth: 0 }))
    }

    fn called(&self, call: &Token) -> Name {
        let (text, start) = (call.as_str().trim_end_matches('(').trim_end(), range(call).start);
        Name { text: text.to_owned(), span: self.scalar.span_of(start..start + text.len()) }
    }

    /// Finishes the operators that bind more tightly than `next`, back to the nearest bracket.
    fn reduce(
        &self,
        stack: &mut Vec<Pending>,
        mut value: Operand,
        next: Option<Precedence>,
    ) -> Result<Operand, Diagnostic> {
        while let Some(waiting) = stack.pop_if(|waiting| waiting.precedence() > next) {
            let end = value.expr.span;
            let (start, kind, inner) = match waiting {
                Pending::Prefix { operator, span } => {
                    (span, ExprKind::Unary { operator, operand: value.expr.into() }, value.depth)
                }
                Pending::Chain { first, mut rest, operator, depth } => {
                    rest.push(Link { operator, operand: value.expr });
                    let depth = depth.max(value.depth);
                    (first.span, ExprKind::Chain { first: first.into(), rest }, depth)
                }
                Pending::Bracket(_) => unreachable!("a bracket has no precedence"),
            };
            value = self.bounded(kind, start.to(end), inner + 1)?;
        }
        Ok(value)
    }

    fn close(&mut self, bracket: Bracket) -> Result<Operand, Diagnostic> {
        let closer = if matches!(bracket.role, Role::Group | Role::Call(_)) { ")" } else { "]" };
        let end = self.closing(bracket.opening, closer)?;
        self.enclosed(bracket, end)
    }

    fn enclosed(&self, bracket: Bracket, end: Span) -> Result<Operand, Diagnostic> {
        let Bracket { role, opening, items, mut depth } = bracket;
        let (start, kind) = match role {
            Role::List => (opening, ExprKind::List(items)),
            Role::Call(name) => (name.span, ExprKind::Call { name, arguments: items }),
            Role::Index(base) => (base.span, indexed(base, items)),
            Role::Group => {
                let [inner] = <[Expr; 1]>::try_from(items).map_err(|_| tuple(opening.to(end)))?;
                depth -= usize::from(inner.precedence() != Precedence::Atom);
                (opening, ExprKind::Group(inner.into()))
            }
        };
        self.bounded(kind, start.to(end), depth + 1)
    }

    fn bounded(&self, kind: ExprKind, span: Span, depth: usize) -> Result<Operand, Diagnostic> {
        match depth > self.limits.expression_depth {
            true => Err(too_deep(span, self.limits)),
            false => Ok(Operand { expr: Expr { kind, span }, depth }),
        }
    }
}

/// `base[items]`. If `base` has indexes already, these follow them.
fn indexed(base: Expr, items: Vec<Expr>) -> ExprKind {
    let (base, mut indexes, mut commas) = match base.kind {
        ExprKind::Index { base, indexes, commas } => (base, indexes, commas),
        _ => (base.into(), Vec::new(), Vec::new()),
    };
    commas.extend(indexes.len() + 1..indexes.len() + items.len());
    indexes.extend(items);
    ExprKind::Index { base, indexes, commas }
}

fn extend_chain(stack: &mut Vec<Pending>, value: Operand, next: Spelled<Binary>) {
    match stack.last_mut() {
        Some(Pending::Chain { rest, operator, depth, .. })
            if operator.kind.precedence() == next.kind.precedence()
                && next.kind != Binary::Power =>
        {
            rest.push(Link { operator: std::mem::replace(operator, next), operand: value.expr });
            *depth = value.depth.max(*depth);
        }
        _ => {
            let Operand { expr: first, depth } = value;
            stack.push(Pending::Chain { first, rest: Vec::new(), operator: next, depth });
        }
    }
}

impl Pending {
    fn precedence(&self) -> Option<Precedence> {
        match self {
            Self::Prefix { operator, .. } if operator.kind == Unary::Not => Some(Precedence::Not),
            Self::Prefix { .. } => Some(Precedence::Sign),
            Self::Chain { operator, .. } => Some(operator.kind.precedence()),
            Self::Bracket(_) => None,
        }
    }
}

impl Bracket {
    fn index(base: Operand, opening: Span) -> Self {
        // A further index joins those before it, and so adds no level.
        let depth = base.depth - usize::from(matches!(base.expr.kind, ExprKind::Index { .. }));
        Self { role: Role::Index(base.expr), opening, items: Vec::new(), depth }
    }

    /// Whether it may close with no value before it, as `f()` and `[1, 2,]` do.
    fn may_end_bare(&self) -> bool {
        match self.role {
            Role::List => true,
            Role::Call(_) => self.items.is_empty(),
            Role::Group | Role::Index(_) => false,
        }
    }
}

fn unary(written: &str) -> Spelled<Unary> {
    let (kind, spelling) = match written {
        "-" => (Unary::Minus, "-"),
        "+" => (Unary::Plus, "+"),
        "!" => (Unary::Not, "!"),
        _ => (Unary::Not, "not"),
    };
    Spelled { kind, spelling }
}

fn binary(written: &str) -> Spelled<Binary> {
    let spelled = |kind: Binary| {
        let spelling = kind.spellings().iter().find(|each| each.eq_ignore_ascii_case(written))?;
        Some(Spelled { kind, spelling })
    };
    // Only `not in` can be written in more ways than are listed, since it has space inside it.
    <Binary as strum::IntoEnumIterator>::iter().find_map(spelled).unwrap_or(Binary::NotIn.into())
}

fn tuple(span: Span) -> Diagnostic {
    Code::Syntax
        .error(span, "round brackets hold just one value")
        .hint("a list has square brackets, as in `[1, 2]`, and a fraction has a point, as in `2.5`")
}

pub fn too_deep(span: Span, limits: &Limits) -> Diagnostic {
    let most = limits.expression_depth;
    let message = format!("this expression is nested deeper than the limit of {most} levels");
    Code::ExpressionDepthLimit
        .error(span, message)
        .hint("work out its inner parts first, in `set` steps of their own")
}
