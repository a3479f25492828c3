//! The lines that `verify` tries at an input. They are numbered, simplest first, and any one can
//! be worked out from its number, so no domain is ever built in memory.

use std::collections::{HashSet, VecDeque};

use super::{Chance, Choice, Domain, Request};
use crate::machine::value::Value;
use crate::syntax::InputKind;

/// A side with no bound is sampled within two to this power, and mostly much closer, so that a
/// chart which loops up to its input stays within its step limit.
const OPEN_SIDE_BITS: usize = 12;

#[derive(Debug, Clone)]
pub struct Candidates<'a> {
    /// With the domain under `try` in place of its own, if there is one.
    request: Request<'a>,
    /// The lines of a `from`, which is in memory already.
    listed: Vec<String>,
}

impl<'a> Request<'a> {
    /// There is none for an input that says nothing of what it may be.
    pub(crate) fn candidates(&self) -> Option<Candidates<'a>> {
        let domain = self.trial.unwrap_or(self.domain);
        let is_open = matches!(domain, Domain::Free(kind) if kind != Some(InputKind::Bool));
        (!is_open).then(|| Candidates::new(Request { domain, ..*self }))
    }

    /// A `try` that would suit it, as YAML.
    pub(crate) fn example_trial(&self) -> &'static str {
        match self.domain {
            Domain::Free(Some(InputKind::Text)) => r#"try: {from: ["", "yes", "no"]}"#,
            _ => "try: {min: 0, max: 100}",
        }
    }
}

impl<'a> Candidates<'a> {
    fn new(request: Request<'a>) -> Self {
        let candidates = Self { request, listed: Vec::new() };
        let Domain::From(items) = request.domain else { return candidates };
        let mut positions = Vec::from_iter(0..candidates.length(items));
        if let Value::List(list) = items
            && let Some(numbers) = Option::<Vec<f64>>::from_iter(
                request.heap.items(list).iter().map(|item| item.number()),
            )
        {
            // The bits of reals that are not negative sort as the reals do.
            positions.sort_by_key(|&at| (numbers[at].abs().to_bits(), numbers[at] < 0.0));
        }
        let lines = positions.into_iter().map(|at| candidates.spell(&Choice::Item(at))).collect();
        Self { request, listed: each_once(lines) }
    }

    /// Absent when there are too many to count, or no end of them.
    pub fn size(&self) -> Option<u64> {
        match self.request.domain {
            Domain::Free(_) => Some(2),
            Domain::Ints { min, max } => max?.abs_diff(min?).checked_add(1),
            Domain::Reals { min, max } => (min? == max?).then_some(1),
            Domain::From(_) => Some(self.listed.len() as u64),
            Domain::Digits { .. } | Domain::Shuffle(_) => {
                self.radixes().try_fold(1, u64::checked_mul)
            }
        }
    }

    /// The line of this number, which must be less than any size.
    pub fn nth(&self, number: u64) -> String {
        match self.request.domain {
            Domain::Free(_) => (number == 1).to_string(),
            Domain::Ints { min, max } => {
                nearest_zero(number, min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX)).to_string()
            }
            Domain::Reals { min, max } => {
                let (min, max) = (min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX));
                // Whole numbers, for as long as there are any.
                let (low, high) = (min.ceil() as i64, max.floor() as i64);
                let whole = (low <= high && number <= high.abs_diff(low))
                    .then(|| nearest_zero(number, low, high) as f64);
                spell_real(whole.unwrap_or(0.0).clamp(min, max))
            }
            Domain::Digits { distinct, as_text, .. } => {
                let mut picks = self.picks(number);
                picks[0] += u32::from(!as_text);
                let digits = if distinct { without_repeats(&picks, 10) } else { picks };
                digits.into_iter().filter_map(|digit| char::from_digit(digit, 10)).collect()
            }
            Domain::From(_) => self.listed[number as usize].clone(),
            Domain::Shuffle(items) => {
                self.spell(&Choice::Order(without_repeats(&self.picks(number), self.length(items))))
            }
        }
    }

    /// Whether an earlier number has the same line, as when a shuffle swaps two equal items.
    pub fn is_repeat(&self, number: u64) -> bool {
        let Domain::Shuffle(items) = self.request.domain else { return false };
        let order = Choice::Order(without_repeats(&self.picks(number), self.length(items)));
        self.request.read(&self.spell(&order)).is_ok_and(|first| first.0 != order)
    }

    /// The few lines at which charts most often go wrong, simplest first.
    pub(crate) fn boundaries(&self) -> Vec<String> {
        let mut lines: Vec<String> =
            (0..self.size().unwrap_or(u64::MAX).min(3)).map(|number| self.nth(number)).collect();
        match self.request.domain {
            Domain::Ints { min, max } => {
                let ends = [
                    min.map(|min| [min.saturating_add(1), min]),
                    max.map(|max| [max.saturating_sub(1), max]),
                ];
                let mut ends: Vec<i64> = ends.into_iter().flatten().flatten().collect();
                ends.sort_by_key(|end| end.unsigned_abs());
                lines.extend(ends.iter().map(i64::to_string));
            }
            Domain::Reals { min, max } => lines
                .extend([Some(0.5), Some(-0.5), min, max].into_iter().flatten().map(spell_real)),
            _ => lines.extend(self.size().map(|size| self.nth(size - 1))),
        }
        lines.retain(|line| self.contains(line));
        each_once(lines)
    }

    pub fn sample(&self, chance: &mut Chance) -> String {
        let reach = 2_i64 << chance.below(OPEN_SIDE_BITS);
        let domain = match self.request.domain {
            Domain::Ints { min, max } => {
                let middle = 0.clamp(min.unwrap_or(i64::MIN), max.unwrap_or(i64::MAX));
                Domain::Ints {
                    min: min.or(Some(middle.saturating_sub(reach))),
                    max: max.or(Some(middle.saturating_add(reach))),
                }
            }
            Domain::Reals { min, max } => {
                let middle = 0.0_f64.clamp(min.unwrap_or(f64::MIN), max.unwrap_or(f64::MAX));
                Domain::Reals {
                    min: min.or(Some(middle - reach as f64)),
                    max: max.or(Some(middle + reach as f64)),
                }
            }
            bounded => bounded,
        };
        match chance.sample(&Request { domain, ..self.request }) {
            // People type short decimals, and charts have their thresholds at them.
            Choice::Plain(Value::Real(real)) => {
                let short = format!("{:.*}", chance.below(4), real.get()).parse().map(spell_real);
                short.ok().filter(|it| self.contains(it)).unwrap_or_else(|| spell_real(real.get()))
            }
            choice => self.spell(&choice),
        }
    }

    pub fn contains(&self, line: &str) -> bool {
        self.request.read(line).is_ok()
    }

    fn spell(&self, choice: &Choice) -> String {
        let heap = self.request.heap;
        let item = |items: Value, position: usize, quoted: bool| match items {
            Value::List(list) if quoted => heap.literal(heap.items(list)[position], usize::MAX),
            Value::List(list) => heap.plain(heap.items(list)[position], heap.limits.input_line),
            Value::Text(text) => heap.part(text, position..position + 1).to_owned(),
            _ => String::new(),
        };
        match (choice, self.request.domain) {
            (Choice::Plain(value), _) => heap.plain(*value, usize::MAX),
            (Choice::Text(text), _) => text.clone(),
            (&Choice::Item(position), Domain::From(items)) => item(items, position, false),
            (Choice::Order(order), Domain::Shuffle(items)) => {
                let parts: Vec<String> =
                    order.iter().map(|&position| item(items, position as usize, true)).collect();
                let is_list = matches!(items, Value::List(_));
                if is_list { format!("[{}]", parts.join(", ")) } else { parts.concat() }
            }
            _ => String::new(),
        }
    }

    fn length(&self, items: Value) -> usize {
        self.request.heap.length(items).unwrap_or(0)
    }

    /// The number of choices at each position of a row of digits, or of a shuffle.
    fn radixes(&self) -> impl DoubleEndedIterator<Item = u64> {
        let (places, symbols, is_distinct, lacks_zero) = match self.request.domain {
            Domain::Digits { count, distinct, as_text } => (count, 10, distinct, !as_text),
            Domain::Shuffle(items) => (self.length(items), self.length(items), true, false),
            _ => (0, 0, false, false),
        };
        (0..places).map(move |place| match place {
            0 if lacks_zero => symbols as u64 - 1,
            _ if is_distinct => (symbols - place) as u64,
            _ => symbols as u64,
        })
    }

    /// A number's digits, in the radix of each place.
    fn picks(&self, mut number: u64) -> Vec<u32> {
        let lowest_first = self.radixes().rev().map(|radix| {
            let pick = number % radix;
            number /= radix;
            pick as u32
        });
        let mut picks: Vec<u32> = lowest_first.collect();
        picks.reverse();
        picks
    }
}

fn each_once(mut lines: Vec<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    lines.retain(|line| seen.insert(line.clone()));
    lines
}

/// Each pick is a position among the numbers below `length` that are still unused.
fn without_repeats(picks: &[u32], length: usize) -> Vec<u32> {
    let mut unused: VecDeque<u32> = (0..length as u32).collect();
    picks.iter().filter_map(|&pick| unused.remove(pick as usize)).collect()
}

/// 0, 1, -1, 2, -2 and so on, as far as they are within the bounds.
fn nearest_zero(number: u64, min: i64, max: i64) -> i64 {
    let start = 0.clamp(min, max);
    let (above, below) = (max.abs_diff(start), min.abs_diff(start));
    let both_ways = above.min(below);
    match number.checked_sub(2 * both_ways).filter(|&further| further > 0) {
        Some(further) if above > below => start.saturating_add_unsigned(both_ways + further),
        Some(further) => start.saturating_sub_unsigned(both_ways + further),
        None if number % 2 == 1 => start.saturating_add_unsigned(number.div_ceil(2)),
        None => start.saturating_sub_unsigned(number / 2),
    }
}

/// With every digit, so that it reads back as the very same real.
fn spell_real(real: f64) -> String {
    format!("{:?}", real + 0.0).trim_end_matches(".0").to_owned()
}
