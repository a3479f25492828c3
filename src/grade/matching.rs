//! Whether what a chart printed is what was expected of it, and if not, where they first differ.

use crate::machine::View;
use crate::syntax::Match;

const TOLERANCE: f64 = 1e-6;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Matcher {
    pub mode: Match,
    pub ignore_case: bool,
    /// For numbers, as a share of the expected one; or as it is, when zero is expected.
    pub tolerance: Option<f64>,
}

/// Lines are counted from 1. A side that has run out has no text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Difference {
    Line {
        number: usize,
        expected: Option<String>,
        actual: Option<String>,
    },
    /// This expected line is not among those printed after line `after`.
    Absent {
        expected: String,
        after: usize,
    },
    /// The expected number at this position, counted from 1.
    Number {
        position: usize,
        expected: String,
        actual: Option<String>,
    },
}

impl Matcher {
    pub fn difference(&self, expected: &str, actual: &str) -> Option<Difference> {
        match self.mode {
            _ if expected == actual => None,
            Match::Lines => self.in_lines(&lines(expected), &lines(actual)),
            Match::Contains => self.among_lines(&lines(expected), &lines(actual)),
            // With no number to look for, any output at all would pass.
            Match::Numbers if numbers(expected).is_empty() => {
                self.among_lines(&lines(expected), &lines(actual))
            }
            Match::Numbers => self.in_numbers(&numbers(expected), &numbers(actual)),
        }
    }

    /// Whether a function's result is the expected one. Reals need only be close, and so do whole
    /// numbers if a tolerance is given. Texts are compared on their first `most` characters.
    pub(super) fn agrees(&self, expected: View, actual: View, most: usize) -> bool {
        let (items, others) = (expected.items(), actual.items());
        if expected.list_id().and(actual.list_id()).is_some() {
            return items.len() == others.len()
                && items.zip(others).all(|(item, other)| self.agrees(item, other, most));
        }
        let is_exact = self.tolerance.is_none() && expected.int().and(actual.int()).is_some();
        let (expected, actual) = (expected.literal(most), actual.literal(most));
        self.same(&expected, &actual) || (!is_exact && self.is_close(&expected, &actual))
    }

    fn same(&self, one: &str, other: &str) -> bool {
        one == other || (self.ignore_case && one.to_lowercase() == other.to_lowercase())
    }

    fn in_lines(&self, expected: &[&str], actual: &[&str]) -> Option<Difference> {
        let agreed = expected.iter().zip(actual).take_while(|(a, b)| self.same(a, b)).count();
        let [expected, actual] =
            [expected, actual].map(|lines| lines.get(agreed).map(|&line| line.to_owned()));
        let differs = expected.is_some() || actual.is_some();
        differs.then_some(Difference::Line { number: agreed + 1, expected, actual })
    }

    fn among_lines(&self, expected: &[&str], actual: &[&str]) -> Option<Difference> {
        let mut after = 0;
        for &line in expected {
            match actual[after..].iter().position(|printed| self.same(line, printed)) {
                Some(skipped) => after += skipped + 1,
                None => return Some(Difference::Absent { expected: line.to_owned(), after }),
            }
        }
        None
    }

    fn in_numbers(&self, expected: &[&str], actual: &[&str]) -> Option<Difference> {
        let last = &actual[actual.len().saturating_sub(expected.len())..];
        let agreed = expected.iter().zip(last).take_while(|(a, b)| self.is_close(a, b)).count();
        let actual = last.get(agreed).map(|&number| number.to_owned());
        let expected = expected.get(agreed)?.to_string();
        Some(Difference::Number { position: agreed + 1, expected, actual })
    }

    fn is_close(&self, expected: &str, actual: &str) -> bool {
        let (Ok(expected), Ok(actual)) = (expected.parse::<f64>(), actual.parse::<f64>()) else {
            return false;
        };
        let scale = if expected == 0.0 { 1.0 } else { expected.abs() };
        // The slack keeps a difference of exactly the tolerance from failing by a rounding error.
        expected == actual
            || (expected - actual).abs()
                <= self.tolerance.unwrap_or(TOLERANCE) * scale * (1.0 + 1e-9)
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// The numbers in a text. A hyphen straight after a letter or a digit, as in `1-3`, is no sign.
fn numbers(text: &str) -> Vec<&str> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let past_digits = |from: usize| (from..).find(|&at| !is_digit(at)).unwrap_or(from);
    let (mut numbers, mut from) = (Vec::new(), 0);
    while let Some(first) = (from..bytes.len()).find(|&at| is_digit(at)) {
        let before = text[..first]
            .strip_suffix('-')
            .filter(|before| !before.ends_with(char::is_alphanumeric));
        from = past_digits(first);
        if bytes.get(from) == Some(&b'.') && is_digit(from + 1) {
            from = past_digits(from + 1);
        }
        if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[from..] {
            from = past_digits(from + 2);
        }
        numbers.push(&text[before.map_or(first, str::len)..from]);
    }
    numbers
}
