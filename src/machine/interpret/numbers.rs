//! Arithmetic for the opcodes that expect ints, or reals. Each misses on any other operand.

use super::cpu::{Exit, Outcome, or_decline};
use super::fast_path::cold_path;
use crate::machine::value::Value::{self, Int, Real};

#[inline(always)]
pub fn miss<T>() -> Outcome<T> {
    cold_path();
    Err(Exit::Missed)
}

#[inline(always)]
pub fn int(value: Value) -> Outcome<i64> {
    if let Int(int) = value { Ok(int) } else { miss() }
}

#[inline(always)]
pub fn real(value: Value) -> Outcome<f64> {
    if let Real(real) = value { Ok(real.get()) } else { miss() }
}

#[inline(always)]
pub fn number(value: Value) -> Outcome<f64> {
    real(value).or_else(|_| int(value).map(|int| int as f64))
}

#[inline(always)]
pub fn quotient(left: Value, right: f64) -> Outcome<Value> {
    finite(number(left)? / right)
}

#[inline(always)]
pub fn on_ints(left: Value, right: Value, f: impl Fn(i64, i64) -> Option<i64>) -> Outcome<Value> {
    or_decline(f(int(left)?, int(right)?)).map(Int)
}

#[inline(always)]
pub fn on_real(left: Value, right: f64, f: impl Fn(f64, f64) -> f64) -> Outcome<Value> {
    finite(f(real(left)?, right))
}

#[inline(always)]
pub fn on_reals(left: Value, right: Value, f: impl Fn(f64, f64) -> f64) -> Outcome<Value> {
    on_real(left, real(right)?, f)
}

/// A real and an int, in either order.
#[inline(always)]
pub fn on_mixed(left: Value, right: Value, f: impl Fn(f64, f64) -> f64) -> Outcome<Value> {
    match (left, right) {
        (Real(left), Int(right)) => finite(f(left.get(), right as f64)),
        (Int(left), Real(right)) => finite(f(left as f64, right.get())),
        _ => miss(),
    }
}

#[inline(always)]
fn finite(real: f64) -> Outcome<Value> {
    or_decline(Value::real(real))
}
