//! Superinstructions: the runs of opcodes that have one handler between them.
//!
//! That saves a dispatch, and often a value's trip through a register and the check of its type.

use std::sync::LazyLock;

use super::Kind;
use super::dispatch_loop::{Handler, handler};
use crate::machine::opcodes::Link;

pub(in crate::machine) struct Superinstruction {
    /// The first is linked by [`Link::Then`].
    pub parts: &'static [(Link, Kind)],
    pub handler: Handler,
}

/// Lists every way to take one kind from each bracket of a row.
macro_rules! superinstructions {
    (@row $all:ident [Then $first:ident $($link:ident $rest:ident)+] []) => {
        $all.push(Superinstruction {
            parts: &[(Link::Then, Kind::$first), $((Link::$link, Kind::$rest)),+],
            handler: handler!($first $($link $rest)+),
        })
    };
    (@row $all:ident $taken:tt [$link:ident $kinds:tt $($more:tt)*]) => {
        superinstructions!(@each $all $taken $link $kinds [$($more)*])
    };
    (@each $all:ident $taken:tt $link:ident ($($kind:ident)|+) $more:tt) => {
        $(superinstructions!(@take $all $taken $link $kind $more);)+
    };
    (@take $all:ident [$($taken:tt)*] $link:ident $kind:ident $more:tt) => {
        superinstructions!(@row $all [$($taken)* $link $kind] $more)
    };
    ($($first:tt $(+ $link:ident $rest:tt)+;)*) => {{
        let mut all = Vec::new();
        $(superinstructions!(@row all [] [Then $first $($link $rest)+]);)*
        all
    }};
}

#[allow(clippy::vec_init_then_push)]
pub(in crate::machine) static SUPERINSTRUCTIONS: LazyLock<Vec<Superinstruction>> = LazyLock::new(
    || {
        superinstructions! {
            // The end of a loop: `i = i + 1`, and a test of `i`.
            (AddConstant | SubtractConstant) + KeptLeft(IfLess | IfLessConstant | IfGreaterConstant);
            (AddConstant | Add) + KeptRight(IfLess);
            (AddConstant) + Then(SubtractConstant | Subtract | Length) + Left(IfLess);
            (AddConstant) + Then(Length | Multiply) + Right(IfLess);
            (AddConstant) + Then(Length) + Left(SubtractConstant) + Left(IfLess);
            (Positive) + Then(Add) + KeptRight(IfLess);
            (Add | AddReal | Store) + Then(AddConstant) + KeptLeft(IfGreaterConstant);
            (Add | AddReal | Store) + Then(AddConstant) + KeptRight(IfLess);

            // Tests.
            (Index | Field | Mod | ModConstant | Add) + Left(IfEqual | IfEqualConstant);
            (Index | Field | Add | Multiply) + Left(IfLess | IfLessConstant | IfGreaterConstant);
            (Index | Field | Add | Multiply | MultiplyConstant) + Right(IfLess);
            (Index | Field | AddReal) + Left(IfLessReal | IfLessRealConstant | IfGreaterRealConstant);
            (Index | Field) + Left(If | IfIs);
            (Index) + Then(Index) + Left(IfLess);
            (Index) + Then(Index) + Right(IfLess);
            (Index) + Left(Index) + Left(If | IfEqualConstant);
            (Add | AddConstant) + Right(Index) + Left(If | IfLess);
            (AddConstant) + Right(Index) + Right(IfLess);

            // `a[i + 1]`, `a[i][j]` and `a[i].x`, as values and as targets.
            (Add | AddConstant | Subtract | SubtractConstant | ModConstant | Index) + Right(Index | Store);
            (Index | Field) + Left(Index | IndexConstant | Field | Store);
            (AddConstant | SubtractConstant) + Right(Index) + Left(Index);
            (Index) + Then(AddConstant | SubtractConstant) + Right(Index);
            (Field) + Then(Field);
            (Field) + Left(Add | AddConstant | AddReal) + Third(StoreField);
            (Index) + Left(Add | AddConstant) + Third(Store);
            (Load | Index | Add | AddConstant | AddReal) + Third(Store | StoreField);
            (SubtractReal) + Third(StoreField);
            (Load) + Then(Add) + Right(Store);

            // Arithmetic on ints.
            (Index | Field | Add | Subtract | Multiply | MultiplyConstant | ModConstant)
                + Left(Add | AddConstant | Multiply | ModConstant);
            (AddConstant) + Left(ModConstant);
            (Add) + Left(DivConstant);
            (Length | Subtract) + Left(SubtractConstant);
            (Index) + Left(Index) + Left(Add | AddReal);
            (Index) + Then(AddConstant | SubtractConstant) + Right(Index) + Left(Add | AddReal);
            (AddConstant | SubtractConstant) + Right(Index) + Left(Index) + Left(Add | AddReal);
            (Index) + Left(Index) + Left(Multiply) + Left(Add);

            // Arithmetic on reals.
            (Index | Field | AddReal | SubtractReal | MultiplyReal | MultiplyRealConstant | Divide)
                + Left(AddReal | AddRealConstant | SubtractReal | MultiplyReal | MultiplyRealConstant);
            (Index | Field | MultiplyReal | MultiplyRealConstant) + Right(SubtractReal);
            (AddReal | SubtractReal | MultiplyReal) + Left(Divide | DivideConstant);
            (MultiplyReal) + Then(MultiplyReal) + Left(AddReal);
            (Load) + Left(Divide | Subtract | SubtractReal | SubtractMixed);
            (MultiplyMixed | Apply) + Left(AddReal | MultiplyReal);
            (Load) + Right(Apply);

            // A variable that is set, and used at once.
            (Index | ModConstant | DivConstant) + KeptLeft(IfEqual | IfEqualConstant | IfLess | IfGreaterConstant);
            (Index | Add | Multiply | ModConstant) + KeptLeft(Add | Multiply | DivConstant | ModConstant);
            (AddReal | SubtractReal | MultiplyReal | Divide) + KeptLeft(AddReal | MultiplyReal | MultiplyRealConstant);
            (AddConstant | DivConstant) + KeptRight(Index);

            // Assignments in a row, calls, and what is copied around them.
            (Move | Load | Add | AddConstant | SubtractConstant | AddReal) + Then(Move | Load | AddConstant | Call);
            (Move) + Then(Move) + Then(Move | Call);
            (Move) + Then(Move) + KeptRight(Index);
            (Store) + Then(AddConstant | Move | Load);
            (Load | Add | Multiply | AddReal | MultiplyReal | Divide) + Left(Return);
            (Load | AddConstant) + Then(Jump);
            (StoreGlobal) + Then(StoreGlobal | Call | Leave);
            (LoadGlobal) + Then(LoadGlobal);
            (LoadGlobal) + Then(LoadGlobal) + Then(LoadGlobal);
            (IfUnset) + Then(Move | Store);
            (IfUnset) + Then(Store) + Then(IfUnset) + Then(Store);
        }
    },
);
