//! Built-ins on numbers. They use `libm`, not the platform's, so every platform gives the same digits.

use std::cmp::Ordering;

use super::Call;
use crate::lang::{Binary, Fault, Result};
use crate::machine::heap::price_of_decimal;
use crate::machine::meter::Work;
use crate::machine::number::{self, Decimal};
use crate::machine::operators::{self, finite, whole};
use crate::machine::value::Value;

pub(super) fn apply(call: &mut Call, function: fn(f64) -> f64) -> Result<Value> {
    let number = call.number(0)?;
    // Reducing a huge angle takes long arithmetic.
    call.heap.work(Work::Piece, if number.abs() < 1e6 { 1 } else { 8 })?;
    finite(function(number))
}

pub(super) fn abs(call: &mut Call) -> Result<Value> {
    match call.arguments[0] {
        Value::Int(int) => whole(int.checked_abs()),
        _ => finite(call.number(0)?.abs()),
    }
}

pub(super) fn sign(call: &mut Call) -> Result<Value> {
    let number = call.number(0)?;
    Ok(Value::Int(i64::from(number > 0.0) - i64::from(number < 0.0)))
}

pub(super) fn sqrt(call: &mut Call) -> Result<Value> {
    call.require(call.number(0)? >= 0.0, "cannot be negative")?;
    finite(call.number(0)?.sqrt())
}

pub(super) fn logarithm(call: &mut Call, function: fn(f64) -> f64) -> Result<Value> {
    call.require(call.number(0)? > 0.0, "must be more than 0")?;
    apply(call, function)
}

pub(super) fn arc(call: &mut Call, function: fn(f64) -> f64) -> Result<Value> {
    call.require(call.number(0)?.abs() <= 1.0, "must be from -1 to 1")?;
    apply(call, function)
}

pub(super) fn to_whole(call: &mut Call, function: fn(f64) -> f64) -> Result<Value> {
    match call.arguments[0] {
        int @ Value::Int(_) => Ok(int),
        _ => whole(number::to_int(function(call.number(0)?))),
    }
}

pub(super) fn round(call: &mut Call) -> Result<Value> {
    let decimal = Decimal::of(call.arguments[0]).ok_or_else(|| call.mismatch(0))?;
    call.heap.spend(
        price_of_decimal(call.arguments[0]) + Work::Allocation.times(call.arguments.len()),
    )?;
    match call.arguments {
        [_] => whole(decimal.rounded(0).to_int()),
        [Value::Int(_), _] => whole(decimal.rounded(call.int(1)?).to_int()),
        _ => finite(decimal.rounded(call.int(1)?).to_real()),
    }
}

pub(super) fn div(call: &mut Call) -> Result<Value> {
    operators::binary(call.heap, Binary::Div, call.arguments[0], call.arguments[1])
}

pub(super) fn modulo(call: &mut Call) -> Result<Value> {
    operators::binary(call.heap, Binary::Mod, call.arguments[0], call.arguments[1])
}

pub(super) fn min(call: &mut Call) -> Result<Value> {
    extreme(call, Ordering::Less)
}

pub(super) fn max(call: &mut Call) -> Result<Value> {
    extreme(call, Ordering::Greater)
}

/// The least or the greatest value. Of equal ones, the first.
fn extreme(call: &mut Call, better: Ordering) -> Result<Value> {
    let name = call.builtin.name;
    let items;
    let values = match call.arguments {
        &[Value::List(list)] => {
            items = call.heap.items(list).to_vec();
            &items
        }
        [_] => {
            return Err(Fault::wrong_type(format!("`{name}` needs several values, or one list")));
        }
        several => several,
    };
    call.heap.work(Work::Visit, values.len())?;
    let empty = || Fault::bad_value(format!("an empty list has no `{name}`"));
    values.iter().skip(1).try_fold(*values.first().ok_or_else(empty)?, |best, &value| {
        Ok(if call.heap.order(value, best)? == better { value } else { best })
    })
}

pub(super) fn sum(call: &mut Call) -> Result<Value> {
    let list = call.list(0)?;
    let length = call.heap.items(list).len();
    call.heap.work(Work::Visit, length)?;
    (0..length).try_fold(Value::Int(0), |total, position| match call.heap.items(list)[position] {
        item if item.number().is_some() => operators::binary(call.heap, Binary::Add, total, item),
        item => Err(Fault::wrong_type(format!(
            "`sum` adds numbers, and this list holds {}",
            call.heap.describe(item)
        ))),
    })
}

pub(super) fn digits(call: &mut Call) -> Result<Value> {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(call.int(0)?.unsigned_abs()).as_bytes();
    call.heap.list_of(digits.len(), |_, position| Ok(Value::Int((digits[position] - b'0').into())))
}
