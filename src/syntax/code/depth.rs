//! A quick check for code that is far too deep, so that a huge input is not tokenised first.

use super::too_deep;
use crate::base::{Diagnostic, Limits};
use crate::syntax::yaml::Scalar;

/// Follows code one character at a time, to tell which of them are in text literals.
#[derive(Default)]
struct StringScanner {
    closer: Option<char>,
    escaped: bool,
}

impl StringScanner {
    /// Whether the next character is part of a text, or one of its quotes.
    fn holds(&mut self, character: char) -> bool {
        match (self.closer, character) {
            (None, '"' | '\'') => self.closer = Some(character),
            (None, '“') => self.closer = Some('”'),
            (None, '‘') => self.closer = Some('’'),
            (None, _) => return false,
            _ if self.escaped => self.escaped = false,
            (_, '\\') => self.escaped = true,
            (closer, _) => self.closer = closer.filter(|&closer| closer != character),
        }
        true
    }
}

/// The characters of code that are not in text literals, with their places.
pub fn outside_texts(code: &str) -> impl Iterator<Item = (usize, char)> {
    let mut texts = StringScanner::default();
    code.char_indices().filter(move |&(_, character)| !texts.holds(character))
}

/// Rejects only code that the parser would also reject. The parser keeps the exact count.
pub fn check_depth(
    scalar: &Scalar,
    has_placeholders: bool,
    limits: &Limits,
) -> Result<(), Diagnostic> {
    let most = limits.expression_depth.saturating_add(1).saturating_mul(2);
    let (mut brackets, mut signs, mut in_code) = (0_usize, 0, !has_placeholders);
    let mut texts = StringScanner::default();
    for (at, character) in scalar.text.char_indices() {
        match character {
            // The second brace of `{{` cancels the placeholder that the first began.
            '{' if has_placeholders && texts.closer.is_none() => in_code = !in_code,
            _ if !in_code => {}
            _ if texts.holds(character) => signs = 0,
            '}' if has_placeholders => in_code = false,
            '(' | '[' => brackets += 1,
            ')' | ']' => brackets = brackets.saturating_sub(1),
            '-' | '+' | '!' => signs += 1,
            ' ' => {}
            _ => signs = 0,
        }
        if brackets.max(signs) > most {
            return Err(too_deep(scalar.span_of(at..at + 1), limits));
        }
    }
    Ok(())
}
