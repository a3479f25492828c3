//! The implementation of each built-in function. Their signatures are in `lang`.

mod conversions;
mod lists;
mod numbers;
mod sequences;
mod texts;
mod turtle;

use super::heap::Heap;
use super::interpret::file_steps;
use super::value::{List, Text, Value};
use super::{Files, Turtle, operators};
use crate::lang::{Builtin, Fault, Result, type_errors};
use crate::syntax::Mode;

pub(super) type NativeFunction = fn(&mut Call) -> Result<Value>;

pub(super) enum Implementation {
    Native(NativeFunction),
    /// Compiled as an input, since the machine pauses for a draw.
    Random,
}

pub(super) fn implementation(builtin: Builtin) -> Implementation {
    Implementation::Native(match builtin {
        Builtin::Abs => numbers::abs,
        Builtin::Sign => numbers::sign,
        Builtin::Sqrt => numbers::sqrt,
        Builtin::Exp => |call| numbers::apply(call, libm::exp),
        Builtin::Ln => |call| numbers::logarithm(call, libm::log),
        Builtin::Log10 => |call| numbers::logarithm(call, libm::log10),
        Builtin::Sin => |call| numbers::apply(call, libm::sin),
        Builtin::Cos => |call| numbers::apply(call, libm::cos),
        Builtin::Tan => |call| numbers::apply(call, libm::tan),
        Builtin::Asin => |call| numbers::arc(call, libm::asin),
        Builtin::Acos => |call| numbers::arc(call, libm::acos),
        Builtin::Atan => |call| numbers::apply(call, libm::atan),
        Builtin::Floor => |call| numbers::to_whole(call, f64::floor),
        Builtin::Ceil => |call| numbers::to_whole(call, f64::ceil),
        Builtin::Round => numbers::round,
        Builtin::Div => numbers::div,
        Builtin::Mod => numbers::modulo,
        Builtin::Min => numbers::min,
        Builtin::Max => numbers::max,
        Builtin::Sum => numbers::sum,
        Builtin::Digits => numbers::digits,
        Builtin::Random => return Implementation::Random,
        Builtin::Int => conversions::int,
        Builtin::Real => conversions::real,
        Builtin::Text => conversions::text,
        Builtin::Fixed => conversions::fixed,
        Builtin::IsInt => conversions::is_int,
        Builtin::IsNumber => conversions::is_number,
        Builtin::Ord => conversions::ord,
        Builtin::Chr => conversions::chr,
        Builtin::Upper => |call| texts::change_case(call, str::to_uppercase),
        Builtin::Lower => |call| texts::change_case(call, str::to_lowercase),
        Builtin::Trim => texts::trim,
        Builtin::Capitalize => |call| texts::change_case(call, texts::capitalize),
        Builtin::Replace => texts::replace,
        Builtin::Split => texts::split,
        Builtin::Join => texts::join,
        Builtin::PadLeft => texts::pad_left,
        Builtin::PadRight => texts::pad_right,
        Builtin::Len => sequences::len,
        Builtin::Slice => sequences::slice,
        Builtin::Left => sequences::left,
        Builtin::Right => sequences::right,
        Builtin::Find => sequences::find,
        Builtin::Count => sequences::count,
        Builtin::Sorted => sequences::sorted,
        Builtin::Reversed => sequences::reversed,
        Builtin::Fill => lists::fill,
        Builtin::Copy => lists::copy,
        Builtin::Append => lists::append,
        Builtin::Insert => lists::insert,
        Builtin::RemoveAt => lists::remove_at,
        Builtin::Eof => eof,
        Builtin::Forward => |call| turtle::advance(call, true),
        Builtin::Move => |call| turtle::advance(call, false),
        Builtin::Turn => turtle::turn,
        Builtin::Home => turtle::home,
        Builtin::Clear => turtle::clear,
        Builtin::Pen => turtle::pen,
        Builtin::Position => turtle::position,
    })
}

fn eof(call: &mut Call) -> Result<Value> {
    let file =
        file_steps::find(call.files, call.heap, call.arguments.first().copied(), Mode::Read)?;
    Ok(call.files.is_at_end(file).into())
}

/// One call of a built-in, with as many arguments as it takes.
pub(super) struct Call<'a> {
    pub builtin: Builtin,
    pub heap: &'a mut Heap,
    pub arguments: &'a [Value],
    pub first_index: i64,
    pub files: &'a Files,
    pub turtle: &'a mut Turtle,
}

impl Call<'_> {
    fn int(&self, position: usize) -> Result<i64> {
        match self.arguments[position] {
            Value::Int(int) => Ok(int),
            _ => Err(self.mismatch(position)),
        }
    }

    /// A number of things, which cannot be negative.
    fn count(&self, position: usize) -> Result<usize> {
        match self.int(position)? {
            count @ 0.. => Ok(operators::to_count(count)),
            _ => Err(self.bad_argument(position, "cannot be negative")),
        }
    }

    fn number(&self, position: usize) -> Result<f64> {
        self.arguments[position].number().ok_or_else(|| self.mismatch(position))
    }

    fn text(&self, position: usize) -> Result<Text> {
        match self.arguments[position] {
            Value::Text(text) => Ok(text),
            _ => Err(self.mismatch(position)),
        }
    }

    fn list(&self, position: usize) -> Result<List> {
        match self.arguments[position] {
            Value::List(list) => Ok(list),
            _ => Err(self.mismatch(position)),
        }
    }

    /// An argument as an offset from 0, checked against `length`.
    fn locate(&self, position: usize, length: usize) -> Result<usize> {
        operators::locate(self.arguments[position], length, self.first_index)
            .map_err(|fault| fault.blame(position))
    }

    /// Checks a rule about the first argument.
    fn require(&self, holds: bool, rule: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.bad_argument(0, rule)) }
    }

    fn mismatch(&self, position: usize) -> Fault {
        type_errors::argument(self.builtin, position, self.arguments[position].types())
    }

    /// The error for an argument of the right type with a bad value. `rule` ends the sentence.
    fn bad_argument(&self, position: usize, rule: &str) -> Fault {
        let (name, _) = self.builtin.parameter(position);
        Fault::bad_value(format!("`{name}` in `{}` {rule}", self.builtin.signature()))
            .blame(position)
    }
}
