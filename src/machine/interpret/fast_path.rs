//! Fast paths: operators and built-ins on values that need no heap.
//!
//! Each gives exactly what the slow path would, or `None` to leave the case to it.

use std::ops::{Add, Mul, Sub};

use crate::lang::{Binary, Builtin};
use crate::machine::number;
use crate::machine::value::Text as Handle;
use crate::machine::value::Value::{self, False, Int, List, Real, Record, Text, True, Unset};

/// Those that take one operand ignore the second, so that all fit one signature.
pub type FastPath = fn(Value, Value) -> Option<Value>;

pub fn not(value: Value, _: Value) -> Option<Value> {
    Some(Value::from(!value.truth()?))
}

pub fn binary(operator: Binary) -> Option<FastPath> {
    Some(match operator {
        Binary::Add => |left, right| arithmetic(left, right, i64::checked_add, f64::add),
        Binary::Subtract => |left, right| arithmetic(left, right, i64::checked_sub, f64::sub),
        Binary::Multiply => multiply,
        Binary::Divide => |left, right| Value::real(left.number()? / right.number()?),
        Binary::Div => |left, right| on_ints(left, right, floor_div),
        Binary::Mod => |left, right| on_ints(left, right, floor_mod),
        Binary::Power => |base, exponent| match (base, exponent) {
            (_, Int(2)) => multiply(base, base),
            (Int(base), Int(exponent @ 0..64)) => base.checked_pow(exponent as u32).map(Int),
            _ => None,
        },
        Binary::Equal => |left, right| equal(left, right).map(Value::from),
        Binary::NotEqual => |left, right| Some(Value::from(!equal(left, right)?)),
        Binary::Less => |left, right| less(left, right).map(Value::from),
        Binary::Greater => |left, right| less(right, left).map(Value::from),
        Binary::LessOrEqual => |left, right| Some(Value::from(!less(right, left)?)),
        Binary::GreaterOrEqual => |left, right| Some(Value::from(!less(left, right)?)),
        _ => return None,
    })
}

/// A fast path is optional, so a new built-in needs no entry here.
pub fn builtin(builtin: Builtin, arguments: usize) -> Option<FastPath> {
    Some(match (builtin, arguments) {
        (Builtin::Abs, 1) => {
            |value, _| arithmetic(value, value, |int, _| int.checked_abs(), |real, _| real.abs())
        }
        (Builtin::Sqrt, 1) => |value, _| Value::real(value.number()?.sqrt()),
        (Builtin::Sin, 1) => |value, _| of_modest(value, libm::sin),
        (Builtin::Cos, 1) => |value, _| of_modest(value, libm::cos),
        (Builtin::Atan, 1) => |value, _| of_modest(value, libm::atan),
        (Builtin::Exp, 1) => |value, _| of_modest(value, libm::exp),
        (Builtin::Ln, 1) => |value, _| of_modest(value, libm::log),
        (Builtin::Upper, 1) => |value, _| of_ascii(value, u8::to_ascii_uppercase),
        (Builtin::Lower, 1) => |value, _| of_ascii(value, u8::to_ascii_lowercase),
        (Builtin::Real, 1) => |value, _| Value::real(value.number()?),
        (Builtin::Floor, 1) => |value, _| whole(value, f64::floor),
        (Builtin::Ceil, 1) => |value, _| whole(value, f64::ceil),
        (Builtin::Round, 1) => |value, _| {
            // Near a half, or with few digits after the point, the printed digits decide.
            let number = value.number().filter(|number| number.abs() < 1e9)?;
            ((number - number.round()).abs() < 0.4999).then(|| Int(number.round() as i64))
        },
        (Builtin::Sign, 1) => |value, _| {
            value.number().map(|number| Int(i64::from(number > 0.0) - i64::from(number < 0.0)))
        },
        (Builtin::Int, 1) => |value, _| whole(value, f64::trunc),
        (Builtin::Ord, 1) => |value, _| {
            if let Text(text) = value { text.code().map(|code| Int(code.into())) } else { None }
        },
        (Builtin::Chr, 1) => |value, _| {
            let Int(code @ 0..128) = value else { return None };
            Some(Text(Handle::ascii(code as u8)))
        },
        (Builtin::Min, 2 | 3) => |left, right| Some(if less(right, left)? { right } else { left }),
        (Builtin::Max, 2 | 3) => |left, right| Some(if less(left, right)? { right } else { left }),
        (Builtin::Div, 2) => binary(Binary::Div)?,
        (Builtin::Mod, 2) => binary(Binary::Mod)?,
        _ => return None,
    })
}

/// Reducing a huge angle takes long arithmetic, which only the slow path can charge for.
fn of_modest(value: Value, function: fn(f64) -> f64) -> Option<Value> {
    Value::real(function(value.number().filter(|number| number.abs() < 1e6)?))
}

fn of_ascii(value: Value, function: fn(&u8) -> u8) -> Option<Value> {
    let Text(text) = value else { return None };
    Some(Text(Handle::ascii(function(&text.code()?))))
}

fn whole(value: Value, round: fn(f64) -> f64) -> Option<Value> {
    match value {
        Int(_) => Some(value),
        Real(real) => number::to_int(round(real.get())).map(Int),
        _ => None,
    }
}

/// Marks a branch as cold, so that the common path has no jump.
#[cold]
#[inline(always)]
pub fn cold_path() {}

fn arithmetic(
    left: Value,
    right: Value,
    ints: impl Fn(i64, i64) -> Option<i64>,
    reals: impl Fn(f64, f64) -> f64,
) -> Option<Value> {
    match (left, right) {
        (Int(left), Int(right)) => ints(left, right).map(Int),
        _ => Value::real(reals(left.number()?, right.number()?)),
    }
}

fn multiply(left: Value, right: Value) -> Option<Value> {
    arithmetic(left, right, i64::checked_mul, f64::mul)
}

fn on_ints(left: Value, right: Value, ints: impl Fn(i64, i64) -> Option<i64>) -> Option<Value> {
    let (Int(left), Int(right)) = (left, right) else { return None };
    ints(left, right).map(Int)
}

#[inline(always)]
pub fn floor_div(left: i64, right: i64) -> Option<i64> {
    (right > 0).then(|| if right == 2 { left >> 1 } else { left.div_euclid(right) })
}

#[inline(always)]
pub fn floor_mod(left: i64, right: i64) -> Option<i64> {
    let is_power_of_two = right & right.wrapping_sub(1) == 0;
    (right > 0).then(|| if is_power_of_two { left & (right - 1) } else { left.rem_euclid(right) })
}

fn less(left: Value, right: Value) -> Option<bool> {
    match (left, right) {
        (Int(left), Int(right)) => Some(left < right),
        (Real(left), Real(right)) => Some(left.get() < right.get()),
        _ => comparable(left, right).map(|(left, right)| left < right),
    }
}

fn equal(left: Value, right: Value) -> Option<bool> {
    match (left, right) {
        (Int(left), Int(right)) => Some(left == right),
        (Real(left), Real(right)) => Some(left.get() == right.get()),
        (Text(left), Text(right)) => left.equals_by_handle(right),
        (Unset, _) | (_, Unset) | (List(_) | Record(_), List(_) | Record(_)) => None,
        (True | False | List(_) | Record(_), _) | (_, True | False | List(_) | Record(_)) => {
            Some(left == right)
        }
        _ => comparable(left, right).map(|(left, right)| left == right),
    }
}

/// Two numbers as reals. Rounding an int keeps its order, unless it is large and the two become equal.
fn comparable(left: Value, right: Value) -> Option<(f64, f64)> {
    let (left, right) = (left.number()?, right.number()?);
    (left != right || left.abs() < 1e15).then_some((left, right))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::Unary;
    use crate::machine::builtins::{Call, Implementation, implementation};
    use crate::machine::heap::Heap;
    use crate::machine::operators;

    /// Compares a fast path with the slow path, on every pair of edge values or on each alone.
    fn agrees(
        name: &str,
        operands: usize,
        fast_path: FastPath,
        slow_path: impl Fn(&mut Heap, &[Value]) -> Option<Value>,
    ) {
        let mut heap = Heap::new(Default::default(), Default::default());
        let ints = [0, 1, 2, 8, 9, 200, 1 << 53, (1 << 53) + 1, i64::MAX];
        let reals = ints.map(|int| int as f64).into_iter().chain([
            0.1,
            0.7,
            2.5,
            2.499_999_999_999_999_6,
            5e-324,
            f64::MAX,
        ]);
        let mut values = vec![True, False, Int(i64::MIN)];
        values.extend(ints.into_iter().flat_map(|int| [Int(int), Int(-int)]));
        values.extend(reals.flat_map(|real| [real, -real]).filter_map(Value::real));
        values.extend(["", "1", "a", "é", "é", "ab", "ab"].map(|it| heap.new_text(it).unwrap()));
        values.extend([0, 0].map(|length| heap.fill(length, True).unwrap()));
        let pairs = values.iter().flat_map(|&left| values.iter().map(move |&right| [left, right]));
        let mut is_ever_taken = false;
        for [left, right] in pairs.filter(|[left, right]| operands == 2 || left == right) {
            let Some(result) = fast_path(left, right) else { continue };
            assert_eq!(
                Some(result),
                slow_path(&mut heap, &[left, right][..operands]),
                "{name} {left:?} {right:?}"
            );
            is_ever_taken = true;
        }
        assert!(is_ever_taken, "{name}");
    }

    #[test]
    fn an_operator_declines_or_agrees_with_the_slow_path() {
        use crate::lang::Binary::*;
        let arithmetic = [Add, Subtract, Multiply, Divide, Div, Mod, Power];
        let comparisons = [Equal, NotEqual, Less, Greater, LessOrEqual, GreaterOrEqual];
        for operator in arithmetic.into_iter().chain(comparisons) {
            let fast_path = binary(operator).unwrap();
            agrees(operator.spellings()[0], 2, fast_path, |heap, values| {
                operators::binary(heap, operator, values[0], values[1]).ok()
            });
        }
        agrees("not", 1, not, |_, values| operators::unary(Unary::Not, values[0]).ok());
        let negate: FastPath = |value, _| multiply(value, Int(-1));
        agrees("minus", 1, negate, |_, values| operators::unary(Unary::Minus, values[0]).ok());
    }

    #[test]
    fn a_built_in_declines_or_agrees_with_the_slow_path() {
        let all = Builtin::all().flat_map(|each| [(each, 1), (each, 2)]);
        let fast_paths: Vec<_> =
            all.filter_map(|(each, count)| Some((each, count, builtin(each, count)?))).collect();
        assert_eq!(fast_paths.len(), 21);
        for (builtin, count, fast_path) in fast_paths {
            agrees(builtin.name, count, fast_path, |heap, arguments| {
                let Implementation::Native(run) = implementation(builtin) else { return None };
                run(&mut Call {
                    builtin,
                    heap,
                    arguments,
                    first_index: 0,
                    files: &Default::default(),
                    turtle: &mut Default::default(),
                })
                .ok()
            });
        }
    }
}
