//! Built-ins that steer the turtle.

use super::Call;
use crate::base::Line;
use crate::lang::Result;
use crate::machine::meter::Work;
use crate::machine::operators;
use crate::machine::value::Value;

pub(super) fn advance(call: &mut Call, draws: bool) -> Result<Value> {
    let distance = call.number(0)?;
    call.heap.work(Work::Operation, 2)?;
    call.heap.charge(if draws { size_of::<Line>() } else { 0 })?;
    call.turtle.advance(distance, draws).map(|()| Value::Unset)
}

pub(super) fn turn(call: &mut Call) -> Result<Value> {
    let degrees = call.number(0)?;
    call.turtle.turn(degrees);
    Ok(Value::Unset)
}

pub(super) fn home(call: &mut Call) -> Result<Value> {
    call.turtle.home();
    Ok(Value::Unset)
}

pub(super) fn clear(call: &mut Call) -> Result<Value> {
    call.turtle.picture.lines.clear();
    home(call)
}

pub(super) fn pen(call: &mut Call) -> Result<Value> {
    let text = call.text(0)?;
    call.heap.spend(Work::Allocation.times(2) + Work::Search.times(text.len()))?;
    let name = call.heap.str(text);
    let is_plain = name.bytes().all(|it| it.is_ascii_alphabetic())
        || (name.starts_with('#') && name.len() == 7);
    let colour = name.parse().ok().filter(|it: &svgtypes::Color| is_plain && it.alpha == u8::MAX);
    let hint = "write a name such as `\"red\"` or `\"darkgreen\"`, or a code such as `\"#ff8800\"`";
    let colour = colour.ok_or_else(|| call.bad_argument(0, "is not a colour").hint(hint))?;
    call.turtle.colour = [colour.red, colour.green, colour.blue];
    Ok(Value::Unset)
}

pub(super) fn position(call: &mut Call) -> Result<Value> {
    // Adding 0 turns -0 into 0.
    let rounded = call.turtle.position.map(|it| (it * 1e6).round() / 1e6 + 0.0);
    call.heap.list_of(2, |_, axis| operators::finite(rounded[axis]))
}
