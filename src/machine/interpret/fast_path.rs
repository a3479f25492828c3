//! Fast paths: operators and built-ins on values that need no heap.
//!
//! Each gives exactly what the slow path would, or `None` to leave the case to it.

use crate::lang::{Binary, Builtin, Unary};
use crate::machine::number;
use crate::machine::value::Text as Handle;
use crate::machine::value::Value::{self, False, Int, Real, Text, True};

/// Unary operations take their operand twice, so that all fit one signature.
pub type FastPath = fn(Value, Value) -> Option<Value>;

pub fn unary(operator: Unary) -> Option<FastPath> {
    Some(match operator {
        Unary::Not => |value, _| Some(Value::from(!value.truth()?)),
        Unary::Minus => {
            |value, _| arithmetic(value, value, |int, _| int.checked_neg(), |real, _| -real)
        }
        Unary::Plus => return None,
    })
}

/// For the operators that are too rare to have an opcode of their own.
pub fn binary(operator: Binary) -> Option<FastPath> {
    Some(match operator {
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
        (Builtin::Min, 2) => |left, right| Some(if less(right, left)? { right } else { left }),
        (Builtin::Max, 2) => |left, right| Some(if less(left, right)? { right } else { left }),
        (Builtin::Div, 2) => div,
        (Builtin::Mod, 2) => modulo,
        _ => return None,
    })
}

fn whole(value: Value, round: fn(f64) -> f64) -> Option<Value> {
    match value {
        Int(_) => Some(value),
        Real(real) => number::to_int(round(real.get())).map(Int),
        _ => None,
    }
}

#[inline(always)]
fn arithmetic(
    left: Value,
    right: Value,
    ints: fn(i64, i64) -> Option<i64>,
    reals: fn(f64, f64) -> f64,
) -> Option<Value> {
    if let (Int(left), Int(right)) = (left, right) {
        return ints(left, right).map(Int);
    }
    cold_path();
    if let (Real(left), Real(right)) = (left, right) {
        return Value::real(reals(left.get(), right.get()));
    }
    cold_path();
    Value::real(reals(left.number()?, right.number()?))
}

/// Marks a branch as cold, so that the common path has no jump.
#[cold]
#[inline(always)]
pub fn cold_path() {}

#[inline(always)]
pub fn add(left: Value, right: Value) -> Option<Value> {
    arithmetic(left, right, i64::checked_add, |left, right| left + right)
}

#[inline(always)]
pub fn subtract(left: Value, right: Value) -> Option<Value> {
    arithmetic(left, right, i64::checked_sub, |left, right| left - right)
}

#[inline(always)]
pub fn multiply(left: Value, right: Value) -> Option<Value> {
    arithmetic(left, right, i64::checked_mul, |left, right| left * right)
}

#[inline(always)]
pub fn divide(left: Value, right: Value) -> Option<Value> {
    Value::real(left.number()? / right.number()?)
}

#[inline(always)]
pub fn div(left: Value, right: Value) -> Option<Value> {
    let (Int(left), Int(right @ 1..)) = (left, right) else { return None };
    Some(Int(if right == 2 { left >> 1 } else { left.div_euclid(right) }))
}

#[inline(always)]
pub fn modulo(left: Value, right: Value) -> Option<Value> {
    let (Int(left), Int(right @ 1..)) = (left, right) else { return None };
    Some(Int(if right & (right - 1) == 0 { left & (right - 1) } else { left.rem_euclid(right) }))
}

#[inline(always)]
pub fn less(left: Value, right: Value) -> Option<bool> {
    if let (Int(left), Int(right)) = (left, right) {
        return Some(left < right);
    }
    cold_path();
    match (left, right) {
        (Real(left), Real(right)) => Some(left.get() < right.get()),
        _ => comparable(left, right).map(|(left, right)| left < right),
    }
}

#[inline(always)]
pub fn equal(left: Value, right: Value) -> Option<bool> {
    if let (Int(left), Int(right)) = (left, right) {
        return Some(left == right);
    }
    cold_path();
    match (left, right) {
        (Text(left), Text(right)) => left.equals_by_handle(right),
        (Real(left), Real(right)) => Some(left.get() == right.get()),
        (True | False, True | False) => Some(left == right),
        _ => comparable(left, right).map(|(left, right)| left == right),
    }
}

/// Two numbers as reals. Rounding an int keeps its order, unless it is large and the two become equal.
#[inline(always)]
fn comparable(left: Value, right: Value) -> Option<(f64, f64)> {
    let (left, right) = (left.number()?, right.number()?);
    (left != right || left.abs() < 1e15).then_some((left, right))
}

#[cfg(test)]
mod tests {
    use super::*;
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
        let own: [(Binary, FastPath); 6] = [
            (Add, add),
            (Subtract, subtract),
            (Multiply, multiply),
            (Divide, divide),
            (Div, div),
            (Mod, modulo),
        ];
        let rare = [Power, Equal, NotEqual, Less, Greater, LessOrEqual, GreaterOrEqual]
            .map(|operator| (operator, binary(operator).unwrap()));
        for (operator, fast_path) in own.into_iter().chain(rare) {
            agrees(operator.spellings()[0], 2, fast_path, |heap, values| {
                operators::binary(heap, operator, values[0], values[1]).ok()
            });
        }
        for operator in [Unary::Not, Unary::Minus] {
            agrees("sign", 1, unary(operator).unwrap(), |_, values| {
                operators::unary(operator, values[0]).ok()
            });
        }
    }

    #[test]
    fn a_built_in_declines_or_agrees_with_the_slow_path() {
        let all = Builtin::all().flat_map(|each| [(each, 1), (each, 2)]);
        let fast_paths: Vec<_> =
            all.filter_map(|(each, count)| Some((each, count, builtin(each, count)?))).collect();
        assert_eq!(fast_paths.len(), 14);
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
