//! Random draws: fixed beforehand, or else from a seed.
//!
//! A seed gives the same draws on every platform and in every release. rand's ranges and shuffles
//! change between its versions while ChaCha's raw stream does not, so only the stream is used.

use std::collections::{BTreeMap, VecDeque};
use std::fmt;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Answer, Choice, Domain, Request};
use crate::machine::value::Value;

#[derive(Debug, Clone)]
pub struct Chance {
    stream: ChaCha8Rng,
    by_name: BTreeMap<String, VecDeque<String>>,
    by_position: VecDeque<String>,
    used_seed: bool,
}

/// A fixed draw that is outside its domain.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Misfit {
    name: String,
    value: String,
    wanted: String,
}

impl Chance {
    pub fn seeded(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let stream = ChaCha8Rng::from_seed(key);
        Self { stream, by_name: BTreeMap::new(), by_position: VecDeque::new(), used_seed: false }
    }

    /// Fixes the successive draws of one name, after any that it has already.
    pub fn fix(mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.by_name.entry(name.to_owned()).or_default().extend(values.into_iter().map(Into::into));
        self
    }

    /// Fixes successive draws, whatever their names.
    pub fn fix_in_order(mut self, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.by_position.extend(values.into_iter().map(Into::into));
        self
    }

    /// Whether any draw so far has been left to the seed.
    pub fn used_seed(&self) -> bool {
        self.used_seed
    }

    pub fn draw(&mut self, request: &Request) -> Result<Answer, Misfit> {
        let named = self.by_name.get_mut(request.name()).and_then(VecDeque::pop_front);
        let Some(value) = named.or_else(|| self.by_position.pop_front()) else {
            self.used_seed = true;
            return Ok(Answer(self.sample(request)));
        };
        let name = request.name().into();
        request.read(&value).map_err(|_| Misfit { name, wanted: request.wanted(), value })
    }

    pub(super) fn sample(&mut self, request: &Request) -> Choice {
        let length = |items| request.heap.length(items).unwrap_or(0);
        match request.domain {
            Domain::Free(_) => Choice::Plain((self.below(2) == 1).into()),
            Domain::Ints { min, max } => {
                let (min, max) = (min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX));
                Choice::Plain(Value::Int(min.wrapping_add_unsigned(self.up_to(max.abs_diff(min)))))
            }
            Domain::Reals { min, max } => {
                let (min, max) = (min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX));
                let share = self.up_to(1 << f64::MANTISSA_DIGITS) as f64
                    / (1_u64 << f64::MANTISSA_DIGITS) as f64;
                let real = (min * (1.0 - share) + max * share).clamp(min, max);
                Choice::Plain(Value::real(real).unwrap_or(Value::Int(0)))
            }
            // Drawing again until it fits keeps every value equally likely.
            Domain::Digits { count, distinct, as_text } => loop {
                let digits = match distinct {
                    true => self.order(10, count),
                    false => (0..count).map(|_| self.below(10) as u32).collect(),
                };
                let line: String =
                    digits.into_iter().filter_map(|digit| char::from_digit(digit, 10)).collect();
                if let Some(choice) = super::reading::digits(&line, count, distinct, as_text) {
                    break choice;
                }
            },
            Domain::From(items) => Choice::Item(self.below(length(items))),
            Domain::Shuffle(items) => Choice::Order(self.order(length(items), length(items))),
        }
    }

    /// The first `taken` of the numbers below `length`, after a Fisher–Yates shuffle.
    fn order(&mut self, length: usize, taken: usize) -> Vec<u32> {
        let mut order: Vec<u32> = (0..length as u32).collect();
        for position in 0..taken {
            order.swap(position, position + self.below(length - position));
        }
        order.truncate(taken);
        order
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.up_to(count as u64 - 1) as usize
    }

    /// A uniform number from 0 to `most`, by rejection sampling.
    fn up_to(&mut self, most: u64) -> u64 {
        let mask = u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
        loop {
            let drawn = self.stream.next_u64() & mask;
            if drawn <= most {
                return drawn;
            }
        }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, value, wanted } = self;
        let value = crate::syntax::quote(value);
        write!(f, "`{name}` cannot be drawn as {value}: it must be {wanted}")
    }
}
