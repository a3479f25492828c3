//! Equality and order.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::Heap;
use crate::lang::{Fault, Result, Types, type_errors};
use crate::machine::meter::Work;
use crate::machine::value::{List, Text, Value};

/// After so many ticks of work, equal pairs of lists are memoised, so shared lists are compared once.
const REMEMBER_AFTER: u64 = 600_000;
/// Texts are compared so many bytes at a time, so that only their common start is charged.
const CHUNK: usize = 256;

/// The first place where two values are not the same.
enum Difference {
    Ordered(Ordering),
    Unordered(Value, Value),
}

type Memo = Option<HashSet<(List, List)>>;

impl Heap {
    pub fn equal(&mut self, left: Value, right: Value) -> Result<bool> {
        if let (Value::Text(left), Value::Text(right)) = (left, right)
            && let Some(equal) = left.equals_by_handle(right)
        {
            return Ok(equal);
        }
        match self.difference(left, right, 1, &mut None)? {
            Some(Difference::Unordered(left, right)) => {
                self.reject_numeric_text(left, right).map(|()| false)
            }
            difference => Ok(difference.is_none()),
        }
    }

    pub fn order(&mut self, left: Value, right: Value) -> Result<Ordering> {
        let (left, right) = match self.difference(left, right, 1, &mut None)? {
            Some(Difference::Ordered(order)) => return Ok(order),
            Some(Difference::Unordered(left, right)) => (left, right),
            None if !left.types().overlaps(Types::NUMBER.or(Types::SEQUENCE)) => (left, right),
            None => return Ok(Ordering::Equal),
        };
        let described = [self.describe(left), self.describe(right)];
        Err(type_errors::unordered([left.types(), right.types()], described))
    }

    /// The position of the first item from `start` on that equals `item`.
    pub fn position(&mut self, list: List, item: Value, start: usize) -> Result<Option<usize>> {
        for position in start..self.items(list).len() {
            self.work(Work::Character, 1)?;
            let equal = match (item, self.items(list)[position]) {
                (Value::Int(item), Value::Int(other)) => item == other,
                (_, other) => self.work(Work::Visit, 1).and_then(|()| self.equal(item, other))?,
            };
            if equal {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }

    fn difference(
        &mut self,
        left: Value,
        right: Value,
        depth: usize,
        equal_lists: &mut Memo,
    ) -> Result<Option<Difference>> {
        self.work(Work::Visit, 1)?;
        let order = match (left, right) {
            (Value::Int(left), Value::Int(right)) => left.cmp(&right),
            (Value::Int(left), Value::Real(right)) => order_mixed(left, right.get()),
            (Value::Real(left), Value::Int(right)) => order_mixed(right, left.get()).reverse(),
            (Value::Real(left), Value::Real(right)) => order_reals(left.get(), right.get()),
            (Value::Text(left), Value::Text(right)) => self.order_texts(left, right)?,
            (Value::List(left), Value::List(right)) => {
                return self.list_difference(left, right, depth, equal_lists);
            }
            (Value::Record(first), Value::Record(second)) if first.kind() == second.kind() => {
                let found =
                    self.list_difference(first.fields(), second.fields(), depth, equal_lists)?;
                return Ok(found.map(|_| Difference::Unordered(left, right)));
            }
            _ => return Ok((left != right).then_some(Difference::Unordered(left, right))),
        };
        Ok(order.is_ne().then_some(Difference::Ordered(order)))
    }

    fn list_difference(
        &mut self,
        left: List,
        right: List,
        depth: usize,
        equal_lists: &mut Memo,
    ) -> Result<Option<Difference>> {
        self.check_depth(depth)?;
        self.work(Work::Visit, 1)?;
        if equal_lists.as_ref().is_some_and(|known| known.contains(&(left, right))) {
            return Ok(None);
        }
        let lengths = (self.items(left).len(), self.items(right).len());
        let ticks_before = self.ticks;
        for position in 0..lengths.0.min(lengths.1) {
            let pair = (self.items(left)[position], self.items(right)[position]);
            if let Some(difference) = self.difference(pair.0, pair.1, depth + 1, equal_lists)? {
                return Ok(Some(difference));
            }
        }
        if lengths.0 != lengths.1 {
            return Ok(Some(Difference::Ordered(lengths.0.cmp(&lengths.1))));
        }
        if depth > 1 && self.ticks - ticks_before > REMEMBER_AFTER {
            equal_lists.get_or_insert_default().insert((left, right));
        }
        Ok(None)
    }

    /// UTF-8 sorts by code point.
    fn order_texts(&mut self, left: Text, right: Text) -> Result<Ordering> {
        let (left, right) = (self.str(left).as_bytes(), self.str(right).as_bytes());
        let mut same = 0;
        while same + CHUNK <= left.len().min(right.len())
            && left[same..same + CHUNK] == right[same..same + CHUNK]
        {
            same += CHUNK;
        }
        let order = left[same..].cmp(&right[same..]);
        self.spend(Work::Visit.times(1) + Work::Byte.times(same / 2)).map(|()| order)
    }

    /// Rejects `1 == "1"`, which would be false, but is almost always a mistake.
    fn reject_numeric_text(&mut self, left: Value, right: Value) -> Result<()> {
        let ((Value::Text(text), other) | (other, Value::Text(text))) = (left, right) else {
            return Ok(());
        };
        if other.number().is_none() || self.read_number(text)?.is_none() {
            return Ok(());
        }
        let (left, right) = (self.describe(left), self.describe(right));
        Err(Fault::wrong_type(format!("cannot compare {left} with {right}"))
            .hint("a number never equals a text; convert one of them, with `int(…)` or `text(…)`"))
    }
}

fn order_reals(left: f64, right: f64) -> Ordering {
    left.partial_cmp(&right).unwrap_or(Ordering::Equal)
}

/// Exact, though an int may have more digits than a real can hold.
fn order_mixed(int: i64, real: f64) -> Ordering {
    order_reals(int as f64, real).then_with(|| i128::from(int).cmp(&(real as i128)))
}
