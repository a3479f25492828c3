//! Single values: numbers, texts, `true` and `false`, and names.

use super::{Parser, Rule, Token, range};
use crate::base::{Code, Diagnostic};
use crate::syntax::{Expr, ExprKind};

impl Parser<'_> {
    pub(super) fn literal(&mut self) -> Result<Expr, Diagnostic> {
        let kind = if let Some(token) = self.take(Rule::number) {
            self.number(&token)?
        } else if let Some(token) = self.take(Rule::text) {
            ExprKind::Text(self.text(&token)?)
        } else if let Some(token) = self.take(Rule::bool) {
            ExprKind::Bool(token.as_str().eq_ignore_ascii_case("true"))
        } else if let Some(name) = self.name() {
            ExprKind::Variable(name.text)
        } else {
            return Err(self.missing_value());
        };
        Ok(Expr { kind, span: self.scalar.span_of(self.last.clone()) })
    }

    fn number(&self, token: &Token) -> Result<ExprKind, Diagnostic> {
        let written = token.as_str();
        let too_large = || Code::Overflow.error(self.span(token), "this number is too large");
        if written.bytes().all(|byte| byte.is_ascii_digit()) {
            let hint = "the largest int is 9223372036854775807; add `.0` to make this a real";
            return written.parse().map(ExprKind::Int).map_err(|_| too_large().hint(hint));
        }
        let real = written.parse().ok().filter(|real: &f64| real.is_finite());
        real.map(ExprKind::Real).ok_or_else(|| too_large().hint("reals go up to about 1e308"))
    }

    fn text(&self, token: &Token) -> Result<String, Diagnostic> {
        let mut characters = token.as_str().char_indices();
        let closer = match characters.next() {
            Some((_, '“')) => '”',
            Some((_, '‘')) => '’',
            Some((_, '\'')) => '\'',
            _ => '"',
        };
        let mut text = String::new();
        while let Some((at, character)) = characters.next() {
            text.push(match character {
                _ if character == closer => return Ok(text),
                '\\' => match characters.next() {
                    Some((_, 'n')) => '\n',
                    Some((_, 't')) => '\t',
                    Some((_, same @ ('\\' | '"' | '\'' | '”' | '’'))) => same,
                    Some((_, other)) => return Err(self.bad_escape(range(token).start + at, other)),
                    None => break,
                },
                _ => character,
            });
        }
        Err(self.unclosed_text(token, closer))
    }

    fn bad_escape(&self, at: usize, letter: char) -> Diagnostic {
        let span = self.scalar.span_of(at..at + 1 + letter.len_utf8());
        Code::Syntax
            .error(span, format!("`\\{letter}` means nothing in a text"))
            .hint(r"write `\\` for a backslash, `\n` for a line break or `\t` for a tab")
    }

    fn unclosed_text(&self, token: &Token, closer: char) -> Diagnostic {
        let error = Code::Quotes.error(self.span(token), "this text is never closed");
        match self.scalar.comment {
            Some(comment) => error
                .label(comment.span, "YAML takes this for a comment")
                .hint("to keep a `#` in a text, put single quotes around all that follows the key"),
            None => error.hint(format!("add `{closer}` where it ends")),
        }
    }
}
