//! The numbers in what a chart printed, read as a person would read them.

use std::ops::Range;

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '₺'];
/// A 2 or a 3 after one of these is part of a unit of area or volume.
const LENGTHS: [&str; 9] = ["mm", "cm", "dm", "m", "km", "in", "ft", "yd", "mi"];
/// A real with more places than this was printed as it came, and not rounded on purpose.
const MAX_CHOSEN_PLACES: u32 = 6;
/// The fewest places to which such a real may be rounded.
const MIN_ROUNDED_PLACES: u32 = 2;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Number {
    pub value: f64,
    /// Present if it was written with no point and no exponent. A real would lose its last digits.
    pub whole: Option<i64>,
    /// How many digits follow its point.
    pub places: u32,
}

/// How to take a hyphen or a comma that could be part of a number, and could be punctuation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    /// `1,200` is one number, and the hyphen in `row-4` is no sign.
    Usual,
    /// The hyphen in `fahrenheit-4` is a sign.
    Signed,
    /// `100,200` is two numbers, and the hyphen in `sum:-4` is no sign.
    Punctuated,
}

impl Number {
    /// If the text is a number and nothing else.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (span, number) = numbers(text, Reading::Usual).next()?;
        (span == (0..text.len())).then_some(number)
    }

    /// Whether `actual` is this number, to the places that this one shows. Whole numbers are exact.
    pub fn agrees(self, actual: Self) -> bool {
        if let (Some(whole), Some(other), 0) = (self.whole, actual.whole, self.places) {
            return whole == other;
        }
        let places = match self.places > MAX_CHOSEN_PLACES {
            true => actual.places.clamp(MIN_ROUNDED_PLACES, MAX_CHOSEN_PLACES),
            false => self.places,
        };
        let rounding = if places == 0 { 0.0 } else { 0.5 / f64::from(10_u32.pow(places)) };
        // The same sum in another order differs in its last digits.
        let noise = 1e-13 * self.value.abs().max(1.0);
        (self.value - actual.value).abs() <= rounding + noise
    }

    /// Whether `actual` is within this share of it, or this distance if it is zero.
    pub fn is_within(self, tolerance: f64, actual: Self) -> bool {
        let scale = if self.value == 0.0 { 1.0 } else { self.value.abs() };
        // The slack keeps a difference of exactly the tolerance from failing by a rounding error.
        self.value == actual.value
            || (self.value - actual.value).abs() <= tolerance * scale * (1.0 + 1e-9)
    }
}

impl std::fmt::Display for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.whole {
            Some(whole) => write!(f, "{whole}"),
            None => write!(f, "{}", self.value),
        }
    }
}

/// Each number with its place, which takes in any sign.
pub(super) fn numbers(
    text: &str,
    reading: Reading,
) -> impl Iterator<Item = (Range<usize>, Number)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let first = from + text[from..].bytes().position(|byte| byte.is_ascii_digit())?;
            let digits = unsigned(text, first, reading);
            from = digits.end;
            // In `0m2s` the 2 has a unit of its own.
            let is_last = !text[digits.end..].starts_with(char::is_alphabetic);
            if !(is_last && is_power_of_unit(&text[..digits.start], &text[digits.clone()])) {
                let sign = sign(&text[..digits.start], reading);
                let number = value(&text[digits.clone()], sign.is_some());
                return Some((sign.unwrap_or(digits.start)..digits.end, number));
            }
        }
    })
}

/// The digits, commas, point and exponent of the number whose first digit is at `first`.
fn unsigned(text: &str, first: usize, reading: Reading) -> Range<usize> {
    let bytes = text.as_bytes();
    let past_digits =
        |from: usize| from + bytes[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    let follows =
        |mark: u8, at: usize| bytes.get(at) == Some(&mark) && past_digits(at + 1) > at + 1;
    // The dots in `are..34` and `is.34` are punctuation.
    let is_fraction = text[..first].strip_suffix('.').is_some_and(|before| {
        !before.ends_with(|last: char| last == '.' || last.is_alphanumeric())
    });
    let mut end = past_digits(first);
    if !is_fraction {
        let continues_list = matches!(bytes[..first], [.., b'0'..=b'9', b',']);
        if reading != Reading::Punctuated && end - first <= 3 && bytes[first] != b'0' {
            let mut grouped = end;
            while !continues_list
                && follows(b',', grouped)
                && past_digits(grouped + 1) == grouped + 4
            {
                grouped += 4;
            }
            end = if follows(b',', grouped) { end } else { grouped };
        }
        if follows(b'.', end) {
            end = past_digits(end + 1);
        }
    }
    if let [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] = bytes[end..] {
        end = past_digits(end + 2);
    }
    first - usize::from(is_fraction)..end
}

/// Where the minus sign starts, if this text ends in one. The hyphen in `1-3` is none.
fn sign(before: &str, reading: Reading) -> Option<usize> {
    let before = before.strip_suffix(CURRENCIES).unwrap_or(before).strip_suffix(['-', '−'])?;
    let is_hyphen = before.ends_with(|last: char| match reading {
        Reading::Usual => last.is_alphanumeric(),
        Reading::Signed => last.is_numeric(),
        Reading::Punctuated => last.is_alphanumeric() || last == ':',
    });
    (!is_hyphen).then_some(before.len())
}

/// Whether these digits are the end of `12 m2` or `12 cm^3`.
fn is_power_of_unit(before: &str, digits: &str) -> bool {
    let before = before.strip_suffix('^').unwrap_or(before);
    let has_amount = |rest: &str| rest.trim_end_matches(' ').ends_with(|it: char| it.is_numeric());
    matches!(digits, "2" | "3")
        && LENGTHS.iter().any(|unit| before.strip_suffix(unit).is_some_and(has_amount))
}

fn value(digits: &str, is_negative: bool) -> Number {
    let ungrouped = digits.contains(',').then(|| digits.replace(',', ""));
    let digits = ungrouped.as_deref().unwrap_or(digits);
    let sign = if is_negative { -1 } else { 1 };
    let whole = digits.parse::<i128>().ok().and_then(|size| i64::try_from(sign * size).ok());
    let places = match digits.split_once('.') {
        _ if digits.contains(['e', 'E']) => MAX_CHOSEN_PLACES + 1,
        Some((_, fraction)) => fraction.len() as u32,
        None => 0,
    };
    Number { value: sign as f64 * digits.parse().unwrap_or(0.0), whole, places }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, reading: Reading) -> Vec<f64> {
        numbers(text, reading).map(|(_, number)| number.value).collect()
    }

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (text, expected) in [
            ("$1,083.88", &[1083.88][..]),
            ("9,000,000, or -$5.50 or $-2", &[9e6, -5.5, -2.0]),
            ("1,2,3", &[1.0, 2.0, 3.0]),
            ("89,144,233,1597", &[89.0, 144.0, 233.0, 1597.0]),
            ("0,100 and 5,89,144", &[0.0, 100.0, 5.0, 89.0, 144.0]),
            ("is .5 or -.25", &[0.5, -0.25]),
            ("are..34years, is.7, is120.", &[34.0, 7.0, 120.0]),
            ("−5.5", &[-5.5]),
            ("1-3, row-4, 5--3", &[1.0, 3.0, 4.0, 5.0, -3.0]),
            ("12 m2, 8cm^3, 7x2=14, sum2", &[12.0, 8.0, 7.0, 2.0, 14.0, 2.0]),
            ("1h0m2s", &[1.0, 0.0, 2.0]),
            ("1.5e+20 3e5", &[1.5e20, 3.0, 5.0]),
        ] {
            assert_eq!(read(text, Reading::Usual), expected, "{text}");
        }
        assert_eq!(read("fahrenheit-4, 1-3", Reading::Signed), [-4.0, 1.0, 3.0]);
        assert_eq!(read("sum:-100,200", Reading::Punctuated), [100.0, 200.0]);
    }

    #[test]
    fn a_number_agrees_to_the_places_that_it_shows() {
        for (expected, actual, agrees) in [
            ("1083.88", "1083.875", true),
            ("1083.88", "1083.87", false),
            ("1083.88", "1083.9", false),
            ("40.00", "40", true),
            ("40", "40.00", true),
            ("40", "40.2", false),
            ("9007199254740993", "9007199254740992", false),
            ("3.33333333333333", "3.33", true),
            ("3.33333333333333", "3.3", false),
            ("3.14159265358979", "3.1428571", false),
            ("2432902008176640000", "2.43290200817664e+18", true),
        ] {
            let [one, other] = [expected, actual].map(|it| Number::parse(it).unwrap());
            assert_eq!(one.agrees(other), agrees, "{expected} {actual}");
        }
    }
}
