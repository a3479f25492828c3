//! The wording of syntax errors in code.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use super::habits::{about_commas, number_with_commas};
use super::{Parser, Rule, Token, range};
use crate::base::{Code, Diagnostic, Span, words};
use crate::lang::RESERVED;

impl<'a> Parser<'a> {
    /// The next word or symbol that has not been taken. It is empty at the end.
    pub(super) fn ahead(&self) -> (&'a str, Span) {
        let rest = self.scalar.text[self.last.end..].trim_start();
        let start = self.scalar.text.len() - rest.len();
        let length = match rest.find(|c| !is_xid_continue(c)).unwrap_or(rest.len()) {
            0 => rest.chars().next().map_or(0, char::len_utf8),
            word => word,
        };
        (&rest[..length], self.scalar.span_of(start..start + length))
    }

    fn behind(&self) -> &'a str {
        &self.scalar.text[self.last.clone()]
    }

    /// What comes next, or the last token if nothing does.
    pub(super) fn here(&self) -> Span {
        match self.ahead() {
            ("", _) if self.last.is_empty() => self.scalar.span,
            ("", _) => self.scalar.span_of(self.last.clone()),
            (_, span) => span,
        }
    }

    pub(super) fn error_here(&self, message: impl Into<String>) -> Diagnostic {
        Code::Syntax.error(self.here(), message)
    }

    pub(super) fn missing_value(&self) -> Diagnostic {
        let (behind, (ahead, _)) = (words::shorten(self.behind(), 30), self.ahead());
        let error = match (behind.as_str(), ahead) {
            ("" | "{", "") => self.error_here("a value is missing here"),
            ("" | "{", _) => self.error_here(format!("a value is missing before `{ahead}`")),
            _ => self.error_here(format!("a value is missing after `{behind}`")),
        };
        match (behind.as_str(), ahead) {
            ("=", "<" | ">") => error.hint(format!("write `{ahead}=`")),
            ("==" | "!=", "=") => error.hint(format!("write just `{behind}`")),
            ("%", _) => error.hint("`%` gives a remainder; 20% of a price is `price * 20 / 100`"),
            ("and" | "or", "<" | ">" | "=" | "!") => {
                error.hint("name the variable in each comparison, as in `x > 0 and x < 10`")
            }
            _ => with_advice(error, ahead),
        }
    }

    /// For code that goes on after it is complete.
    pub(super) fn unexpected(&self) -> Diagnostic {
        let (behind, (ahead, _)) = (words::shorten(self.behind(), 30), self.ahead());
        let shown = words::shorten(ahead, 30);
        let error = match ahead {
            ")" | "]" => return self.error_here(format!("this `{ahead}` closes no bracket")),
            "," => {
                let hint = "a list has square brackets, as in `[1, 2]`, and a fraction has a point";
                return self.error_here("there is room for just one value here").hint(hint);
            }
            _ => self.error_here(format!("`{shown}` cannot follow `{behind}`")),
        };
        let starts_value = ahead.starts_with(|c| is_xid_continue(c) || "(\"'“".contains(c));
        match with_advice(error, ahead) {
            error if starts_value && matches!(&*behind.to_lowercase(), "ref" | "byref") => {
                error.hint("leave it out: `ref` goes only in the function's heading")
            }
            error if error.hint.is_none() && starts_value => {
                error.hint("put an operator between them, such as `*` to multiply or `&` to join")
            }
            error => error,
        }
    }

    /// Takes the bracket that closes the one at `opening`.
    pub(super) fn closing(&mut self, opening: Span, closer: &str) -> Result<Span, Diagnostic> {
        match (self.ahead(), self.take(Rule::close)) {
            ((found, span), Some(_)) if found == closer => Ok(span),
            ((found, span), Some(_)) => {
                let message = format!("this should be `{closer}`, not `{found}`");
                Err(Code::Syntax.error(span, message).label(opening, "to close this bracket"))
            }
            (("" | "}" | ";", _), None) => Err(Code::Syntax
                .error(opening, "this bracket is never closed")
                .hint(format!("add `{closer}` where it ends"))),
            ((":", _), None) if closer == "]" => {
                Err(self.unexpected().hint("take part of a list with `slice(a, start, count)`"))
            }
            _ => Err(self.unexpected().label(opening, "inside this bracket")),
        }
    }

    /// Rejects `1,000`, which would be two numbers, if its second part starts with `lead`.
    pub(super) fn reject_thousands(&self, comma: &Token, lead: &str) -> Result<(), Diagnostic> {
        let (text, Range { start, end }) = (&self.scalar.text, range(comma));
        let before = text[..start].chars().rev().take_while(|&c| is_xid_continue(c) || c == '.');
        let before: String = before.collect();
        let after = text[end..].bytes().take_while(u8::is_ascii_digit).count();
        let is_digits = before.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = is_digits && matches!(before.len(), 1..=3) && after == 3;
        if !is_grouped || !text[end..].starts_with(lead) {
            return Ok(());
        }
        let whole = start - before.len()..end + after;
        let (whole, meant) = number_with_commas(text, start)
            .unwrap_or_else(|| (whole.clone(), text[whole].replace(',', "")));
        let hint =
            format!("write `{meant}`, or put a space after the comma if these are two numbers");
        Err(Code::Syntax.error(self.scalar.span_of(whole), about_commas(&meant)).hint(hint))
    }
}

/// Adds a hint for a word or symbol that other languages use, or that is reserved here.
pub(super) fn with_advice(error: Diagnostic, found: &str) -> Diagnostic {
    error.hint_if(match found.to_lowercase().as_str() {
        "." => Some("a function comes before its values, as in `len(a)` or `append(a, x)`"),
        "{" | "}" => Some("braces only work in quoted text; a list is written `[1, 2]`"),
        "|" => Some("write `or`"),
        "is" | "equals" => Some("compare with a sign, as in `n == 0`, `n != 0` or `n mod 2 == 0`"),
        "then" | "do" => Some("put this word on the next line, with a colon after it"),
        "„" | "”" | "’" | "«" => {
            Some("this quote is from a word processor: type `\"` at each end")
        }
        "−" | "–" | "—" => Some("this is a dash from a word processor: type `-`"),
        word if RESERVED.contains(&word) => Some("this word is reserved, so it cannot be a name"),
        _ => None,
    })
}
