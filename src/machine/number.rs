//! Numbers as text, and text as numbers.
//!
//! A real prints to 15 significant digits, and rounding works on those digits. That is why
//! `fixed(2.675, 2)` is `2.68`, as on paper, though the nearest binary number is a little less.

use std::borrow::Cow;
use std::fmt::Write;

use pest::unicode::DECIMAL_NUMBER;

use super::value::Value;

const SIGNIFICANT_DIGITS: i64 = 15;

/// The number that a text spells: a sign, digits, a point and an exponent, with spaces around.
pub(crate) fn read(text: &str) -> Option<Value> {
    let text = text.trim();
    // Rust would also read `inf` and `nan`.
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte)) {
        return None;
    }
    text.parse().ok().map(Value::Int).or_else(|| Value::real(text.parse().ok()?))
}

/// The text with 0 to 9 for the digits of any other script.
pub(crate) fn with_ascii_digits(text: &str) -> Cow<'_, str> {
    // Unicode promises that digits come in unbroken rows of ten, from zero up.
    let ascii = |character: char| {
        let row = ('\0'..=character).rev().take_while(|&it| DECIMAL_NUMBER(it)).count();
        row.checked_sub(1).map_or(character, |place| char::from(b'0' + (place % 10) as u8))
    };
    if text.is_ascii() { text.into() } else { text.chars().map(ascii).collect() }
}

/// Whether a text is a sign and digits, however many.
pub(crate) fn is_whole(text: &str) -> bool {
    let text = text.trim();
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// The int that a real with no fraction stands for, if one is large enough.
pub(crate) fn to_int(whole: f64) -> Option<i64> {
    const BOUND: f64 = -(i64::MIN as f64);
    (-BOUND..BOUND).contains(&whole).then_some(whole as i64)
}

#[inline]
pub(crate) fn write_int(out: &mut String, int: i64) {
    out.push_str(itoa::Buffer::new().format(int));
}

pub(crate) fn prints_as_int(real: f64) -> bool {
    real.fract() == 0.0 && real.abs() < 1e15
}

/// As C's `%.15g`, but never `-0`.
pub(crate) fn write_real(out: &mut String, real: f64) {
    if prints_as_int(real) {
        return write_int(out, real as i64);
    }
    let mut decimal = Decimal::of_real(real);
    let exponent = decimal.point - 1;
    let scientific = !(-4..SIGNIFICANT_DIGITS).contains(&exponent);
    if scientific {
        decimal.point = 1;
    }
    decimal.write(out, (decimal.digits.len() as i64 - decimal.point).max(0) as usize);
    if scientific {
        write!(out, "e{exponent:+03}").ok();
    }
}

/// A number as it prints: `0.digits` times ten to the power `point`.
#[derive(Debug)]
pub(crate) struct Decimal {
    negative: bool,
    /// In ASCII, with no zero at either end.
    digits: Vec<u8>,
    point: i64,
}

impl Decimal {
    pub fn of(number: Value) -> Option<Self> {
        match number {
            Value::Int(int) => {
                let digits = int.unsigned_abs().to_string().into_bytes();
                Some(Self { negative: int < 0, point: digits.len() as i64, digits }.trimmed())
            }
            Value::Real(real) => Some(Self::of_real(real.get())),
            _ => None,
        }
    }

    fn of_real(real: f64) -> Self {
        let scientific = format!("{:.*e}", SIGNIFICANT_DIGITS as usize - 1, real.abs());
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).collect();
        Self { negative: real < 0.0, digits, point: exponent.parse().unwrap_or(0) + 1 }.trimmed()
    }

    fn trimmed(mut self) -> Self {
        while self.digits.pop_if(|digit| *digit == b'0').is_some() {}
        if self.digits.is_empty() { Self { negative: false, point: 0, ..self } } else { self }
    }

    /// Rounded to so many places after the point, halves away from zero.
    pub fn rounded(mut self, places: i64) -> Self {
        let kept = usize::try_from(self.point.saturating_add(places));
        let up = kept.is_ok_and(|kept| self.digits.get(kept).is_some_and(|&digit| digit >= b'5'));
        self.digits.truncate(kept.unwrap_or(0));
        if up {
            while self.digits.pop_if(|digit| *digit == b'9').is_some() {}
            match self.digits.last_mut() {
                Some(digit) => *digit += 1,
                None => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            }
        }
        self.trimmed()
    }

    /// Writes exactly so many places, and cuts off any further ones.
    pub fn write(&self, out: &mut String, places: usize) {
        let digit = |position: i64| {
            let digit =
                usize::try_from(position).ok().and_then(|position| self.digits.get(position));
            digit.map_or('0', |&digit| digit.into())
        };
        out.push_str(if self.negative { "-" } else { "" });
        out.extend((self.point.min(1) - 1..self.point).map(digit));
        out.push_str(if places > 0 { "." } else { "" });
        out.extend((self.point..self.point + places as i64).map(digit));
    }

    /// The whole part.
    pub fn to_int(&self) -> Option<i64> {
        let mut whole = String::new();
        self.write(&mut whole, 0);
        whole.parse().ok()
    }

    pub fn to_real(&self) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        let digits = String::from_utf8_lossy(&self.digits);
        format!("{sign}0.{digits}0e{}", self.point).parse().unwrap_or(f64::NAN)
    }
}

/// The nearest real of so many significant digits.
pub fn significant(real: f64, digits: u8) -> f64 {
    // Powers of ten are exact up to 1e22, so scaling gives the right answer unless it meets a tie.
    let shift = i32::from(digits) - 1 - libm::log10(real.abs()).floor().max(-400.0) as i32;
    let scale = 10_f64.powi(shift);
    let (scaled, least) = ((real * scale).abs(), 10_f64.powi(i32::from(digits) - 1));
    if (0..=22).contains(&shift) && least < scaled && scaled < 10.0 * least && scaled.fract() != 0.5
    {
        return (scaled.round() / scale).copysign(real);
    }
    format!("{real:.*e}", usize::from(digits) - 1).parse().unwrap_or(real)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_by_scaling_gives_what_printing_would() {
        let mut dice = crate::tests::common::random::Dice::new(1);
        for _ in 0..20_000 {
            let whole = [dice.below(1 << 30), dice.below(1000), 1][dice.below(3)] as f64;
            let real = -whole / [1.0, 2.0, 3.0, 7.0][dice.below(4)]
                * 10_f64.powi(dice.below(50) as i32 - 30);
            let digits = [15, 15, 1, 3][dice.below(4)];
            let printed = format!("{real:.*e}", usize::from(digits) - 1);
            assert_eq!(significant(real, digits), printed.parse::<f64>().unwrap(), "{real:e}");
        }
    }

    #[test]
    fn reals_print_as_c_does() {
        let cases = [
            (0.1 + 0.2, "0.3"),
            (-0.0, "0"),
            (1e15, "1e+15"),
            (999_999_999_999_999.9, "1e+15"),
            (123_456_789_012_345.0, "123456789012345"),
            (0.0001, "0.0001"),
            (-0.000_012_5, "-1.25e-05"),
            (2.0 / 3.0, "0.666666666666667"),
            (99.999_999_999_999_99, "100"),
            (f64::MAX, "1.79769313486232e+308"),
        ];
        for (real, expected) in cases {
            let mut printed = String::new();
            write_real(&mut printed, real);
            assert_eq!(printed, expected);
        }
    }

    #[test]
    fn rounding_works_on_the_printed_digits() {
        let cases = [
            (2.675, 2, "2.68"),
            (-2.5, 0, "-3"),
            (0.5, 0, "1"),
            (0.05, 0, "0"),
            (-0.004, 2, "0.00"),
            (9.995, 2, "10.00"),
            (0.005, 2, "0.01"),
            (1e20, 1, "100000000000000000000.0"),
        ];
        for (real, places, expected) in cases {
            let mut printed = String::new();
            Decimal::of_real(real).rounded(places).write(&mut printed, places as usize);
            assert_eq!(printed, expected);
        }
    }
}
