//! Templates, which are quoted text with placeholders: `"Mean: {total / count:.2}"`.

use super::{Parser, Rule, Token, range};
use crate::base::{Code, Diagnostic, Limits};
use crate::syntax::yaml::Scalar;
use crate::syntax::{Align, Expr, FormatSpec, Piece};

const BRACES: &str = "a placeholder is written `{name}`; write `{{` or `}}` for a brace itself";
const FORMATS: &str = "write `{x:.2}` for two places, `{x:5}` for a width, or `{x:<5}` to align";

pub fn template(scalar: &Scalar, limits: &Limits) -> Result<Expr, Diagnostic> {
    let mut whole = Parser::new(Rule::template, scalar, limits)?;
    let mut pieces = Vec::new();
    for token in whole.take(Rule::template).into_iter().flat_map(Token::into_inner) {
        let text = match token.as_rule() {
            Rule::words => token.as_str(),
            Rule::brace => &token.as_str()[1..],
            Rule::placeholder => {
                pieces.push(whole.inside(token).placeholder()?);
                continue;
            }
            _ => {
                let span = scalar.span_of(range(&token).start..range(&token).start + 1);
                return Err(Code::Syntax
                    .error(span, "this `}` closes no placeholder")
                    .hint(BRACES));
            }
        };
        Piece::push_text(&mut pieces, text);
    }
    Ok(Expr::from_pieces(pieces, scalar.span))
}

impl Parser<'_> {
    fn placeholder(mut self) -> Result<Piece, Diagnostic> {
        self.last.end += "{".len();
        let opening = self.scalar.span_of(self.last.clone());
        let unclosed = || Code::Syntax.error(opening, "this placeholder is never closed");
        if !self.scalar.text[self.last.end..].contains('}') {
            return Err(unclosed().hint(BRACES));
        }
        if self.peek() == Some(Rule::missing) {
            return Err(self.missing_value().hint(BRACES));
        }
        let value = self.expression()?;
        let format =
            self.take(Rule::format).map(|token| self.inside(token).format()).transpose()?;
        match (self.take(Rule::placeholder_end), format) {
            (Some(_), _) => Ok(Piece::Placeholder { value, format }),
            _ if self.peek().is_none() => Err(unclosed().hint(BRACES)),
            (None, Some(_)) => Err(self.error_here("this is not part of a format").hint(FORMATS)),
            (None, None) => {
                Err(self.unexpected().label(opening, "inside this placeholder").hint(BRACES))
            }
        }
    }

    fn format(mut self) -> Result<FormatSpec, Diagnostic> {
        let align = self.take(Rule::align).map(|token| match token.as_str() {
            "<" => Align::Left,
            ">" => Align::Right,
            _ => Align::Centre,
        });
        let zeros = self.take(Rule::zeros).is_some();
        let width = self.size(Rule::width)?.unwrap_or(0);
        let places = self.size(Rule::places)?.or(self.take(Rule::fixed).map(|_| 6));
        Ok(FormatSpec { align, zeros, width, places })
    }

    fn size(&mut self, rule: Rule) -> Result<Option<u32>, Diagnostic> {
        let Some(token) = self.take(rule) else { return Ok(None) };
        let message = "this number is too large for a format";
        let too_large = |_| Code::Overflow.error(self.span(&token), message);
        token.as_str().parse().map(Some).map_err(too_large)
    }
}
