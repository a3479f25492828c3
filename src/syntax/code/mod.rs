//! The code inside a step: expressions, assignments, loop headers and templates.
//!
//! The grammar, `grammar/code.pest`, turns a scalar into a flat list of tokens and never fails. A
//! [`Parser`] reads those, so that each error can be worded for a beginner.

mod depth;
mod errors;
pub(super) mod habits;
mod heading;
mod literal;
mod shunting_yard;
mod statements;
mod template;
#[cfg(test)]
mod tests;

use std::iter::Peekable;
use std::ops::Range;

pub(super) use depth::outside_texts;
pub(super) use heading::{record, signature};
use pest::Parser as _;
use pest::iterators::{Pair, Pairs};
pub(super) use shunting_yard::too_deep;
pub(super) use statements::{
    ForHeader, alternatives, assignments, comparison_in_when, declared, for_header, label, targets,
};
pub(super) use template::template;

use self::grammar::{Grammar, Rule};
use super::yaml::Scalar;
use super::{Expr, Name};
use crate::base::{Code, Diagnostic, Limits, Span};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/code.pest"]
    pub struct Grammar;
}

type Token<'a> = Pair<'a, Rule>;
pub(super) type Parse<T> = fn(&Scalar, &Limits) -> Result<T, Diagnostic>;

/// One expression, and nothing after it.
pub(super) fn expression(scalar: &Scalar, limits: &Limits) -> Result<Expr, Diagnostic> {
    let mut parser = Parser::new(Rule::code, scalar, limits)?;
    let expr = parser.expression()?;
    parser.finish().map(|()| expr)
}

/// An expression that may end with `?`.
pub(super) fn condition(scalar: &Scalar, limits: &Limits) -> Result<Expr, Diagnostic> {
    let mut parser = Parser::new(Rule::code, scalar, limits)?;
    let expr = parser.expression()?;
    parser.take(Rule::question);
    parser.finish().map(|()| expr)
}

/// Expressions with commas between them.
pub(super) fn expressions(scalar: &Scalar, limits: &Limits) -> Result<Vec<Expr>, Diagnostic> {
    let mut parser = Parser::new(Rule::code, scalar, limits)?;
    let mut all = vec![parser.expression()?];
    while let Some(comma) = parser.take(Rule::comma) {
        parser.reject_thousands(&comma, "")?;
        all.push(parser.expression()?);
    }
    parser.finish().map(|()| all)
}

struct Parser<'a> {
    scalar: &'a Scalar,
    limits: &'a Limits,
    tokens: Peekable<Pairs<'a, Rule>>,
    /// Where the last token that was taken lies in the scalar's text.
    last: Range<usize>,
}

impl<'a> Parser<'a> {
    fn new(entry: Rule, scalar: &'a Scalar, limits: &'a Limits) -> Result<Self, Diagnostic> {
        depth::check_depth(scalar, entry == Rule::template, limits)?;
        let tokens = Grammar::parse(entry, &scalar.text)
            .map_err(|_| Code::Syntax.error(scalar.span, "cannot read this code"))?;
        Ok(Self { scalar, limits, tokens: tokens.peekable(), last: 0..0 })
    }

    /// A parser of the tokens that `token` is made of.
    fn inside(&self, token: Token<'a>) -> Self {
        let start = token.as_span().start();
        Self { tokens: token.into_inner().peekable(), last: start..start, ..*self }
    }

    fn peek(&mut self) -> Option<Rule> {
        self.tokens.peek().map(Pair::as_rule)
    }

    fn take(&mut self, rule: Rule) -> Option<Token<'a>> {
        let token = self.tokens.next_if(|token| token.as_rule() == rule)?;
        if rule != Rule::missing {
            self.last = range(&token);
        }
        Some(token)
    }

    fn name(&mut self) -> Option<Name> {
        let token = self.take(Rule::name)?;
        Some(Name { text: token.as_str().to_owned(), span: self.span(&token) })
    }

    fn span(&self, token: &Token) -> Span {
        self.scalar.span_of(range(token))
    }

    fn finish(&mut self) -> Result<(), Diagnostic> {
        match self.peek() {
            Some(_) => Err(self.unexpected()),
            None => Ok(()),
        }
    }
}

fn range(token: &Token) -> Range<usize> {
    token.as_span().start()..token.as_span().end()
}
