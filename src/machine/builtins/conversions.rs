//! Built-ins that change a value's type.

use super::Call;
use crate::lang::{Fault, Result};
use crate::machine::meter::Work;
use crate::machine::number;
use crate::machine::operators::{finite, whole};
use crate::machine::value::Value;
use crate::syntax::FormatSpec;

pub(super) fn int(call: &mut Call) -> Result<Value> {
    match numeric(call)? {
        // Digits that overflow an int were parsed as a real, which may round back into range.
        Value::Real(_) if spells_whole(call) => Err(Fault::overflow()),
        Value::Real(real) => whole(number::to_int(real.get().trunc())),
        int => Ok(int),
    }
}

fn spells_whole(call: &Call) -> bool {
    matches!(call.arguments[0], Value::Text(text) if number::is_whole(call.heap.str(text)))
}

pub(super) fn real(call: &mut Call) -> Result<Value> {
    finite(numeric(call)?.number().unwrap_or(f64::NAN))
}

/// The argument if it is a number, or else the number that it spells.
fn numeric(call: &mut Call) -> Result<Value> {
    if call.arguments[0].number().is_some() {
        return Ok(call.arguments[0]);
    }
    let text = call.text(0)?;
    call.heap.read_number(text)?.ok_or_else(|| {
        Fault::bad_value("this text does not spell a number")
            .hint("ask `is_number(…)` first, or give the input `as: int` or `as: real`")
    })
}

pub(super) fn text(call: &mut Call) -> Result<Value> {
    match call.arguments[0] {
        text @ Value::Text(_) => Ok(text),
        _ => formatted(call, FormatSpec::default()),
    }
}

pub(super) fn fixed(call: &mut Call) -> Result<Value> {
    call.number(0)?;
    let places = u32::try_from(call.count(1)?).unwrap_or(u32::MAX);
    formatted(call, FormatSpec { places: Some(places), ..FormatSpec::default() })
}

/// The first argument, as a placeholder with this format shows it.
pub(super) fn formatted(call: &mut Call, format: FormatSpec) -> Result<Value> {
    let mut text = String::new();
    call.heap.show_formatted(call.arguments[0], format, &mut text)?;
    call.heap.new_text(text)
}

pub(super) fn is_int(call: &mut Call) -> Result<Value> {
    Ok(matches!(as_printed(call)?, Some(Value::Int(_))).into())
}

pub(super) fn is_number(call: &mut Call) -> Result<Value> {
    Ok(as_printed(call)?.is_some().into())
}

/// An input with no `as` may be of any type, and these tests must work on whichever it is.
fn as_printed(call: &mut Call) -> Result<Option<Value>> {
    match call.arguments[0] {
        Value::List(_) => Ok(None),
        Value::Text(text) => call.heap.read_number(text),
        other => {
            call.heap.work(Work::Allocation, 1)?;
            Ok(number::read(&call.heap.shown(other)?))
        }
    }
}

pub(super) fn ord(call: &mut Call) -> Result<Value> {
    let text = call.text(0)?;
    match call.heap.str(text).chars().next() {
        Some(character) if text.len() == 1 => Ok(Value::Int(u32::from(character).into())),
        _ => Err(call.bad_argument(0, "must be exactly one character long")),
    }
}

pub(super) fn chr(call: &mut Call) -> Result<Value> {
    let character = u32::try_from(call.int(0)?).ok().and_then(char::from_u32);
    let character = character
        .ok_or_else(|| call.bad_argument(0, "must be the Unicode number of a character"))?;
    call.heap.new_text(&*character.encode_utf8(&mut [0; 4]))
}
