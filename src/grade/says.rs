//! A test's `says` and `never`.

use std::ops::Range;

use super::numbers::{Number, Reading, numbers};
use super::text;
use crate::syntax::{Pattern, TestCase};

enum Token {
    Word(String),
    Number(Number),
}

/// An output, ready to be searched.
struct Haystack<'a> {
    text: &'a str,
    tokens: Vec<(Range<usize>, Token)>,
    tolerance: Option<f64>,
}

/// What is wrong with an output, in a sentence. Its first `preamble` bytes came before any input
/// was read, so they are a title or a prompt: they cannot be the answer, right or wrong.
pub(super) fn objection(test: &TestCase, output: &str, preamble: usize) -> Option<String> {
    if test.says.is_empty() && test.never.is_empty() {
        return None;
    }
    let read = |reading| Haystack::new(output, reading, test.tolerance);
    let usual = read(Reading::Usual);
    let banned = test.never.iter().find(|pattern| usual.find(pattern, preamble).is_some());
    if let Some(pattern) = banned {
        return Some(format!("It must not say `{pattern}`."));
    }
    let missing = usual.first_missing(&test.says, preamble)?;
    read(Reading::Signed).first_missing(&test.says, preamble)?;
    let listed = |item: &[Pattern]| Vec::from_iter(item.iter().map(|it| format!("`{it}`")));
    let after =
        missing.checked_sub(1).map(|at| format!(" after {}", listed(&test.says[at]).join(" or ")));
    Some(format!(
        "It must say {}{}.",
        listed(&test.says[missing]).join(" or "),
        after.unwrap_or_default()
    ))
}

impl<'a> Haystack<'a> {
    fn new(text: &'a str, reading: Reading, tolerance: Option<f64>) -> Self {
        Self { text, tokens: tokens(text, reading), tolerance }
    }

    /// The position of the first item that is not printed in its turn.
    fn first_missing(&self, items: &[Vec<Pattern>], preamble: usize) -> Option<usize> {
        let mut from = 0;
        (0..items.len()).find(|&position| {
            let start = if position + 1 == items.len() { from.max(preamble) } else { from };
            let end = items[position].iter().filter_map(|it| self.find(it, start)).min();
            end.map(|end| from = end).is_none()
        })
    }

    /// Where the first match at or after `from` ends.
    fn find(&self, pattern: &Pattern, from: usize) -> Option<usize> {
        let phrase = match pattern {
            Pattern::Regex(regex) => return regex.find_at(self.text, from).map(|it| it.end()),
            Pattern::Phrase(phrase) => phrase,
        };
        let wanted = tokens(phrase, Reading::Usual);
        if wanted.is_empty() {
            return self.text[from..].find(phrase).map(|at| from + at + phrase.len());
        }
        let rest = &self.tokens[self.tokens.partition_point(|(span, _)| span.start < from)..];
        let found = rest.windows(wanted.len()).find(|window| {
            wanted.iter().zip(*window).all(|((_, wanted), (_, token))| self.agrees(wanted, token))
        });
        Some(found?.last()?.0.end)
    }

    fn agrees(&self, wanted: &Token, token: &Token) -> bool {
        match (wanted, token, self.tolerance) {
            (Token::Word(wanted), Token::Word(word), _) => wanted == word,
            (Token::Number(wanted), &Token::Number(number), None) => wanted.agrees(number),
            (Token::Number(wanted), &Token::Number(number), Some(tolerance)) => {
                wanted.is_within(tolerance, number)
            }
            _ => false,
        }
    }
}

fn tokens(text: &str, reading: Reading) -> Vec<(Range<usize>, Token)> {
    let words = text::words(text).map(|span| (span.clone(), Token::Word(text::fold(&text[span]))));
    let numbers = numbers(text, reading).map(|(span, number)| (span, Token::Number(number)));
    let mut tokens = Vec::from_iter(words.chain(numbers));
    tokens.sort_by_key(|(span, _)| span.start);
    tokens
}
