//! What each operator and index means, for every pair of values.

use super::heap::Heap;
use super::meter::Work;
use super::value::Value;
use crate::base::{Code, words};
use crate::lang::{Binary, Fault, Result, Unary, type_errors};

pub fn unary(operator: Unary, operand: Value) -> Result<Value> {
    match (operator, operand) {
        (Unary::Not, _) => condition(operand).map(|truth| Value::from(!truth)),
        (Unary::Plus, Value::Int(_) | Value::Real(_)) => Ok(operand),
        (Unary::Minus, Value::Int(int)) => whole(int.checked_neg()),
        (Unary::Minus, Value::Real(real)) => finite(-real.get()),
        _ => Err(type_errors::sign(operand.types())),
    }
}

pub fn condition(value: Value) -> Result<bool> {
    value.truth().ok_or_else(|| type_errors::condition(value.types()))
}

pub fn binary(heap: &mut Heap, operator: Binary, left: Value, right: Value) -> Result<Value> {
    Ok(Value::from(match operator {
        Binary::Or => condition(left)? || condition(right)?,
        Binary::And => condition(left)? && condition(right)?,
        Binary::Equal => heap.equal(left, right)?,
        Binary::NotEqual => !heap.equal(left, right)?,
        Binary::Less => heap.order(left, right)?.is_lt(),
        Binary::LessOrEqual => heap.order(left, right)?.is_le(),
        Binary::Greater => heap.order(left, right)?.is_gt(),
        Binary::GreaterOrEqual => heap.order(left, right)?.is_ge(),
        Binary::In => contains(heap, right, left)?,
        Binary::NotIn => !contains(heap, right, left)?,
        Binary::Join => return join(heap, left, right),
        _ => return arithmetic(heap, operator, left, right),
    }))
}

fn contains(heap: &mut Heap, sequence: Value, item: Value) -> Result<bool> {
    match (sequence, item) {
        (Value::List(list), _) => Ok(heap.position(list, item, 0)?.is_some()),
        (Value::Text(text), Value::Text(part)) => Ok(heap.search(text, part)?.is_some()),
        (Value::Text(_), _) => Err(type_errors::not_in_text(item.types()).blame(0)),
        _ => Err(type_errors::not_searchable(sequence.types())),
    }
}

fn join(heap: &mut Heap, left: Value, right: Value) -> Result<Value> {
    heap.concatenate(&[left, right], &[None, None])
}

fn arithmetic(heap: &mut Heap, operator: Binary, left: Value, right: Value) -> Result<Value> {
    match (operator, left, right) {
        (_, Value::Int(left), Value::Int(right)) => on_ints(heap, operator, left, right),
        (Binary::Add, Value::Text(_), Value::Text(_)) => join(heap, left, right),
        (Binary::Add, Value::List(left), Value::List(right)) => {
            let length = heap.items(left).len() + heap.items(right).len();
            heap.new_list(length, |heap| Ok([heap.items(left), heap.items(right)].concat()))
        }
        (Binary::Multiply, Value::Text(text), Value::Int(times))
        | (Binary::Multiply, Value::Int(times), Value::Text(text)) => {
            let times = to_count(times);
            let bytes = heap.str(text).len().saturating_mul(times);
            heap.afford_text(bytes, text.len().saturating_mul(times))?;
            heap.new_text(heap.str(text).repeat(times))
        }
        _ => match (left.number(), right.number()) {
            (Some(left), Some(right)) => on_reals(heap, operator, left, right),
            _ => Err(type_errors::arithmetic(operator, left.types(), right.types())),
        },
    }
}

fn on_ints(heap: &mut Heap, operator: Binary, left: i64, right: i64) -> Result<Value> {
    whole(match operator {
        Binary::Add => left.checked_add(right),
        Binary::Subtract => left.checked_sub(right),
        Binary::Multiply => left.checked_mul(right),
        Binary::Div if right != 0 => floor_div(left, right),
        Binary::Mod if right != 0 => Some(floor_mod(left, right)),
        // Past 64, only the powers of -1, 0 and 1 fit, and only parity matters to those.
        Binary::Power if right >= 0 => left.checked_pow(right.min(64 + right % 2) as u32),
        _ => return on_reals(heap, operator, left as f64, right as f64),
    })
}

fn floor_div(left: i64, right: i64) -> Option<i64> {
    let toward_zero = left.checked_div(right)?;
    Some(toward_zero - i64::from(left % right != 0 && (left < 0) != (right < 0)))
}

fn floor_mod(left: i64, right: i64) -> i64 {
    let remainder = left.wrapping_rem(right);
    if remainder != 0 && (remainder < 0) != (right < 0) { remainder + right } else { remainder }
}

fn on_reals(heap: &mut Heap, operator: Binary, left: f64, right: f64) -> Result<Value> {
    let by_zero = || Err(Fault::new(Code::DivisionByZero, "cannot divide by zero"));
    finite(match operator {
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left * right,
        Binary::Power if left == 0.0 && right < 0.0 => return by_zero(),
        Binary::Power if left < 0.0 && right.fract() != 0.0 => {
            return Err(Fault::bad_value("a negative number has no fractional power"));
        }
        // This is exactly rounded, which `pow` need not be.
        Binary::Power if right == 2.0 => left * left,
        Binary::Power => heap.work(Work::Operation, 2).map(|()| libm::pow(left, right))?,
        _ if right == 0.0 => return by_zero(),
        Binary::Div => real_div_mod(heap, left, right)?.0,
        Binary::Mod => real_div_mod(heap, left, right)?.1,
        _ => left / right,
    })
}

/// The quotient is found from the exact remainder, so `1 div 0.1` is 9, as in Python.
fn real_div_mod(heap: &mut Heap, left: f64, right: f64) -> Result<(f64, f64)> {
    // The remainder is found by long division, whose time grows with the bits of the quotient.
    let bits = libm::frexp(left).1 - libm::frexp(right).1;
    heap.work(Work::Byte, bits.max(0) as usize)?;
    let remainder = left % right;
    let quotient = ((left - remainder) / right).round();
    let wrong_sign = remainder != 0.0 && (remainder < 0.0) != (right < 0.0);
    Ok(if wrong_sign { (quotient - 1.0, remainder + right) } else { (quotient, remainder) })
}

pub fn whole(int: Option<i64>) -> Result<Value> {
    int.map(Value::Int).ok_or_else(Fault::overflow)
}

pub fn finite(real: f64) -> Result<Value> {
    Value::real(real)
        .ok_or_else(|| Fault::new(Code::Overflow, "the result is too large, even for a real"))
}

/// An int as a count: 0 if it is negative, and `usize::MAX` if it is too large.
pub fn to_count(int: i64) -> usize {
    usize::try_from(int.max(0)).unwrap_or(usize::MAX)
}

/// Where in a sequence of `length` items an index points, counted from 0.
pub fn locate(index: Value, length: usize, first_index: i64) -> Result<usize> {
    let Value::Int(index) = index else { return Err(type_errors::position(index.types())) };
    let position =
        index.checked_sub(first_index).and_then(|position| usize::try_from(position).ok());
    position.filter(|&position| position < length).ok_or_else(|| {
        let fault = Fault::new(Code::BadIndex, format!("there is nothing at position {index}"));
        fault.hint(match length {
            0 => "it is empty; `append` adds an item to a list, and `fill` makes one of any length"
                .into(),
            _ if index < 0 => format!(
                "positions start at {first_index}, and never count from the end; the last here is {}",
                length as i64 - 1 + first_index
            ),
            1 => format!("the only position is {first_index}"),
            _ => {
                let last = length as i64 - 1 + first_index;
                format!("its {} go from {first_index} to {last}", words::plural(length, "position"))
            }
        })
    })
}

pub fn index(heap: &mut Heap, sequence: Value, index: Value, first_index: i64) -> Result<Value> {
    let length =
        heap.length(sequence).ok_or_else(|| type_errors::not_indexable(sequence.types()))?;
    heap.item(sequence, locate(index, length, first_index)?)
}

pub fn store(
    heap: &mut Heap,
    sequence: Value,
    index: Value,
    item: Value,
    first_index: i64,
) -> Result<()> {
    let Value::List(list) = sequence else {
        return Err(type_errors::not_mutable(sequence.types()));
    };
    let position = locate(index, heap.items(list).len(), first_index).map_err(|it| it.blame(1))?;
    heap.items_mut(list)[position] = item;
    Ok(())
}
