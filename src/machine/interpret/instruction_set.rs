//! The kinds of opcode, and what each does.
//!
//! The compiler picks a kind by the types that it infers, but every kind checks its operands. So a
//! wrong guess costs time and nothing else.

use std::ops::{Add, Mul, Sub};

use super::cpu::{Cpu, Exit, Operands, Outcome, or_decline};
use super::dispatch_loop::{Handler, handler};
use super::fast_path::{floor_div, floor_mod};
use super::numbers::{int, number, on_ints, on_mixed, on_real, on_reals, quotient, real};
use crate::machine::opcodes::{FEW_LOCALS, Opcode};
use crate::machine::value::Value::{self, Int};

/// Makes [`Kind`], and a function in [`run`] for each.
macro_rules! instruction_set {
    (
        |$cpu:ident, $op:ident, $left:ident, $right:ident, $third:ident|
        results { $($giver:ident => $result:expr,)* }
        actions { $($actor:ident => $action:expr,)* }
    ) => {
        instruction_set! {
            |$cpu, $op, $left, $right, $third|
            $($giver => $result.map(Some),)*
            $($actor => $action.map(|()| None),)*
        }
    };
    (|$cpu:ident, $op:ident, $left:ident, $right:ident, $third:ident| $($kind:ident => $body:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(in crate::machine) enum Kind { $($kind,)* }

        impl Kind {
            #[allow(unused_mut)]
            pub(in crate::machine) fn handler(self) -> Handler {
                match self { $(Self::$kind => handler!($kind),)* }
            }
        }

        #[allow(non_snake_case, unused_variables)]
        pub(super) mod run {
            use super::*;
            $(
                #[cfg_attr(not(debug_assertions), inline(always))]
                pub fn $kind($cpu: &mut Cpu, $op: &Opcode, it: Operands) -> Outcome<Option<Value>> {
                    let Operands { $left, $right, $third } = it;
                    $body
                }
            )*
        }
    };
}

instruction_set! {
    |cpu, op, left, right, third|

    results {
        Move => or_decline(left.if_set()),
        Carry => Ok(left),
        Load => Ok(op.constant),
        LoadGlobal => Ok(*cpu.global(op)),

        Add => on_ints(left, right, i64::checked_add),
        AddConstant => on_ints(left, Int(op.int()), i64::checked_add),
        Subtract => on_ints(left, right, i64::checked_sub),
        SubtractConstant => on_ints(left, Int(op.int()), i64::checked_sub),
        Multiply => on_ints(left, right, i64::checked_mul),
        MultiplyConstant => on_ints(left, Int(op.int()), i64::checked_mul),
        Div => on_ints(left, right, floor_div),
        DivConstant => on_ints(left, Int(op.int()), floor_div),
        Mod => on_ints(left, right, floor_mod),
        ModConstant => on_ints(left, Int(op.int()), floor_mod),

        AddReal => on_reals(left, right, f64::add),
        AddRealConstant => on_real(left, op.real(), f64::add),
        SubtractReal => on_reals(left, right, f64::sub),
        SubtractRealConstant => on_real(left, op.real(), f64::sub),
        MultiplyReal => on_reals(left, right, f64::mul),
        MultiplyRealConstant => on_real(left, op.real(), f64::mul),
        AddMixed => on_mixed(left, right, f64::add),
        SubtractMixed => on_mixed(left, right, f64::sub),
        MultiplyMixed => on_mixed(left, right, f64::mul),
        Divide => quotient(left, number(right)?),
        DivideConstant => quotient(left, op.real()),

        Apply => or_decline((op.fast_path)(left, right)),
        ApplyTwice => or_decline((op.fast_path)(left, right).and_then(|it| (op.fast_path)(it, third))),
        Join => or_decline(cpu.heap.push_ascii(left, right)),
        Length => or_decline(cpu.heap.length(left).map(Value::from)),
        Character => cpu.character(left, right),
        Index => cpu.index(left, right),
        IndexConstant => cpu.index(left, Int(op.int())),
        IndexAny => cpu.index_any(left, right),
        Pop => cpu.pop(left, right),
        Field => or_decline(cpu.field(op, left)?.if_set()),
        NextItem => cpu.next_item(op, left, right),
    }

    actions {
        Slow => Err::<(), _>(Exit::Declined),
        StoreGlobal => cpu.store_global(op, left),
        Store => cpu.store(left, right, third),
        StoreField => cpu.store_field(op, left, third),
        Append => cpu.append(left, right),
        Positive => cpu.positive(left),

        IfLess => cpu.branch(op, int(left)? < int(right)?),
        IfLessConstant => cpu.branch(op, int(left)? < op.int()),
        IfGreaterConstant => cpu.branch(op, int(left)? > op.int()),
        IfEqual => cpu.branch(op, int(left)? == int(right)?),
        IfEqualConstant => cpu.branch(op, int(left)? == op.int()),
        IfLessReal => cpu.branch(op, real(left)? < real(right)?),
        IfLessRealConstant => cpu.branch(op, real(left)? < op.real()),
        IfGreaterRealConstant => cpu.branch(op, real(left)? > op.real()),
        IfCompare => cpu.branch(op, or_decline((op.fast_path)(left, right))? == Value::True),
        IfLessText => cpu.branch(op, cpu.is_before(left, right)?),
        IfEqualText => cpu.branch(op, cpu.is_same_text(left, right)?),
        IfIs => cpu.branch(op, cpu.is_identical(left, op.constant)?),
        IfIn => cpu.branch(op, or_decline(cpu.heap.has_ascii(right, left))?),
        If => cpu.branch(op, or_decline(left.truth())?),
        IfUnset => cpu.branch(op, left.if_set().is_none()),
        Jump => cpu.jump(op.jump),
        Call => cpu.call(op, FEW_LOCALS),
        CallLarge => cpu.call(op, op.third.into()),
        Return => cpu.leave(op, Some(or_decline(left.if_set())?)),
        Leave => cpu.leave(op, None),
    }
}
