//! Whether what a chart printed is what was expected of it, and if not, where they first differ.

use super::numbers::{Number, Reading, numbers};
use super::text;
use crate::lang::Types;
use crate::machine::View;
use crate::syntax::Match;

const TOLERANCE: f64 = 1e-6;
const HALF_A_CENT: f64 = 0.005;
/// A share of a real that is lost in its last digits, however large it is.
const ROUNDING_ERROR: f64 = 1e-13;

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
            Match::Numbers if numbers(expected, Reading::Usual).next().is_none() => {
                self.among_lines(&lines(expected), &lines(actual))
            }
            Match::Numbers => self.in_numbers(expected, actual),
        }
    }

    /// Whether a function's result is the expected one. Reals need only be close, and so do whole
    /// numbers if a tolerance is given. Texts are compared on their first `most` characters.
    pub(super) fn agrees(&self, expected: View, actual: View, most: usize) -> bool {
        if let (Some((kind, fields)), Some((own_kind, own))) = (expected.record(), actual.record())
        {
            return kind == own_kind
                && fields
                    .into_iter()
                    .zip(own)
                    .all(|((_, field), (_, other))| self.agrees(field, other, most));
        }
        let (items, others) = (expected.items(), actual.items());
        if expected.types().or(actual.types()) == Types::LIST {
            return items.len() == others.len()
                && items.zip(others).all(|(item, other)| self.agrees(item, other, most));
        }
        let is_exact = self.tolerance.is_none() && expected.int().and(actual.int()).is_some();
        let (expected, actual) = (expected.literal(most), actual.literal(most));
        let numbers = Number::parse(&expected).zip(Number::parse(&actual)).filter(|_| !is_exact);
        self.same(&expected, &actual)
            || numbers.is_some_and(|(expected, actual)| self.is_close(expected, actual))
    }

    fn same(&self, one: &str, other: &str) -> bool {
        text::same(one, other, self.ignore_case)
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

    /// The numbers are compared as they are usually read. Failing that, `100,200` may be a list.
    fn in_numbers(&self, expected: &str, actual: &str) -> Option<Difference> {
        let last = |text, reading, count: usize| {
            let mut all = Vec::from_iter(numbers(text, reading));
            all.split_off(all.len().saturating_sub(count))
        };
        let usual = last(actual, Reading::Usual, usize::MAX);
        let in_reading = |reading| {
            let wanted = last(expected, reading, usize::MAX);
            let found = last(actual, reading, wanted.len());
            // The last digits of `1,164` are not the number 164.
            let is_whole = |start| usual.iter().any(|(span, _)| span.start == start);
            let pairs = wanted.iter().zip(&found);
            let agreed = match found.first().is_some_and(|(span, _)| is_whole(span.start)) {
                true => pairs.take_while(|(one, other)| self.is_close(one.1, other.1)).count(),
                false => 0,
            };
            let actual = found.get(agreed).map(|(span, _)| actual[span.clone()].to_owned());
            let expected = expected[wanted.get(agreed)?.0.clone()].to_owned();
            Some(Difference::Number { position: agreed + 1, expected, actual })
        };
        in_reading(Reading::Usual).filter(|_| in_reading(Reading::Punctuated).is_some())
    }

    /// Unless a test gives a tolerance, whole numbers are exact and no real may be a cent out.
    fn is_close(&self, expected: Number, actual: Number) -> bool {
        match (self.tolerance, expected.whole.zip(actual.whole)) {
            (Some(tolerance), _) => expected.is_within(tolerance, actual),
            (None, Some((expected, actual))) => expected == actual,
            (None, None) => {
                expected.is_within(TOLERANCE, actual)
                    && ((expected.value - actual.value).abs() <= HALF_A_CENT
                        || expected.is_within(ROUNDING_ERROR, actual))
            }
        }
    }
}

fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}
