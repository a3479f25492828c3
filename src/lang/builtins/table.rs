//! The one table of built-in functions.

use super::Arity::{AllOrNone, LastIsOptional, LastRepeats};
use super::Effect::{AddsItem, Draws, Observes, RemovesItem, Steers};
use super::ResultRule::*;
use super::{Arity, Effect, Parameters, ResultRule, Spec};
use crate::lang::{Binary, Types};

const NONE: Types = Types::NONE;
const INT: Types = Types::INT;
const REAL: Types = Types::REAL;
const BOOL: Types = Types::BOOL;
const TEXT: Types = Types::TEXT;
const LIST: Types = Types::LIST;
const NUMBER: Types = Types::NUMBER;
const SEQUENCE: Types = Types::SEQUENCE;
const ORDERED: Types = NUMBER.or(SEQUENCE);
const ANY: Types = Types::ANY;

const X: Parameters = &[("x", NUMBER)];
const T: Parameters = &[("t", TEXT)];
const DISTANCE: Parameters = &[("distance", NUMBER)];
const VALUE: Parameters = &[("value", ANY)];

/// Makes the ids and their rows from one list, so that they cannot get out of step.
macro_rules! builtins {
    ($($id:ident => $spec:expr,)*) => {
        /// The id of a built-in function. It dereferences to its [`Spec`].
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::EnumIter)]
        pub enum Builtin { $($id),* }

        pub(super) static SPECS: &[Spec] = &[$($spec),*];
    };
}

builtins! {
    Abs => def("abs", X, NUMBER, "The number without its sign.").result(FirstArgument),
    Sign => def("sign", X, INT, "-1, 0 or 1."),
    Sqrt => def("sqrt", X, REAL, "The square root."),
    Exp => def("exp", X, REAL, "e to the power of `x`."),
    Ln => def("ln", X, REAL, "The natural logarithm."),
    Log10 => def("log10", X, REAL, "The logarithm to base 10."),
    Sin => def("sin", X, REAL, "The sine of an angle in radians."),
    Cos => def("cos", X, REAL, "The cosine of an angle in radians."),
    Tan => def("tan", X, REAL, "The tangent of an angle in radians."),
    Asin => def("asin", X, REAL, "The angle, in radians, whose sine is `x`."),
    Acos => def("acos", X, REAL, "The angle, in radians, whose cosine is `x`."),
    Atan => def("atan", X, REAL, "The angle, in radians, whose tangent is `x`."),
    Floor => def("floor", X, INT, "Rounded down."),
    Ceil => def("ceil", X, INT, "Rounded up."),
    Round => def("round", &[("x", NUMBER), ("places", INT)], NUMBER, "Rounded, halves away from zero. Without `places`, to an int.").arity(LastIsOptional).result(Rounded),
    Div => def("div", &[("a", NUMBER), ("b", NUMBER)], NUMBER, "The same as `a div b`.").result(Operator(Binary::Div)),
    Mod => def("mod", &[("a", NUMBER), ("b", NUMBER)], NUMBER, "The same as `a mod b`.").result(Operator(Binary::Mod)),
    Min => def("min", &[("value", ORDERED)], ORDERED, "The least of several values, or of one list.").arity(LastRepeats).result(OneOfThem),
    Max => def("max", &[("value", ORDERED)], ORDERED, "The greatest of several values, or of one list.").arity(LastRepeats).result(OneOfThem),
    Sum => def("sum", &[("list", LIST)], NUMBER, "The total of a list of numbers.").result(Total),
    Digits => def("digits", &[("n", INT)], LIST, "The digits of `n` as a list of ints, without any sign.").result(ListOf(INT)),
    Random => def("random", &[("low", INT), ("high", INT)], NUMBER, "An int from `low` to `high` inclusive, each equally likely. With neither, a real from 0 up to but not including 1.").arity(AllOrNone).result(Drawn).effect(Draws),

    Int => def("int", &[("value", NUMBER.or(TEXT))], INT, "A number, or a text that spells one, cut toward zero."),
    Real => def("real", &[("value", NUMBER.or(TEXT))], REAL, "A number, or a text that spells one, as a real.").aliases(&["float"]),
    Text => def("text", VALUE, TEXT, "The value as it prints.").aliases(&["str"]),
    Fixed => def("fixed", &[("x", NUMBER), ("places", INT)], TEXT, "The number as text, with exactly so many decimal places."),
    IsInt => def("is_int", VALUE, BOOL, "Whether the value, as it prints, is a whole number."),
    IsNumber => def("is_number", VALUE, BOOL, "Whether the value, as it prints, is a number."),
    Ord => def("ord", &[("character", TEXT)], INT, "The Unicode number of one character."),
    Chr => def("chr", &[("code", INT)], TEXT, "The character that has this Unicode number."),

    Upper => def("upper", T, TEXT, "In capital letters.").aliases(&["ucase"]),
    Lower => def("lower", T, TEXT, "In small letters.").aliases(&["lcase"]),
    Trim => def("trim", T, TEXT, "Without white space at either end."),
    Capitalize => def("capitalize", T, TEXT, "The first letter capital, and the rest small."),
    Replace => def("replace", &[("t", TEXT), ("old", TEXT), ("new", TEXT)], TEXT, "With `new` in place of every `old`."),
    Split => def("split", &[("t", TEXT), ("separator", TEXT)], LIST, "The parts between separators. Without one, the words; with an empty one, the characters.").arity(LastIsOptional).result(ListOf(TEXT)),
    Join => def("join", &[("list", LIST), ("separator", TEXT)], TEXT, "The items as they print, with the separator between them."),
    PadLeft => def("pad_left", &[("value", ANY), ("width", INT)], TEXT, "The value as it prints, with spaces before it to fill the width."),
    PadRight => def("pad_right", &[("value", ANY), ("width", INT)], TEXT, "The value as it prints, with spaces after it to fill the width."),

    Len => def("len", &[("x", SEQUENCE)], INT, "The number of items or characters.").aliases(&["length"]),
    Slice => def("slice", &[("x", SEQUENCE), ("start", INT), ("count", INT)], SEQUENCE, "`count` items or characters from `start`, cut short at the end.").aliases(&["substring", "mid"]).result(FirstArgument),
    Left => def("left", &[("x", SEQUENCE), ("count", INT)], SEQUENCE, "The first `count` characters or items, or all if there are fewer.").result(FirstArgument),
    Right => def("right", &[("x", SEQUENCE), ("count", INT)], SEQUENCE, "The last `count` characters or items, or all if there are fewer.").result(FirstArgument),
    Find => def("find", &[("x", SEQUENCE), ("item", ANY)], INT, "The first position of `item`, or `first_index - 1` when it is absent."),
    Count => def("count", &[("x", SEQUENCE), ("item", ANY)], INT, "How many times `item` occurs."),
    Sorted => def("sorted", &[("x", SEQUENCE)], SEQUENCE, "A new list or text, in rising order.").result(FirstArgument),
    Reversed => def("reversed", &[("x", SEQUENCE)], SEQUENCE, "A new list or text, back to front.").result(FirstArgument),

    Fill => def("fill", &[("n", INT), ("value", ANY)], LIST, "A list of `n` items, each its own copy of `value`.").result(ListOfLastArgument),
    Copy => def("copy", VALUE, ANY, "A copy that shares nothing, however deep.").result(FirstArgument),
    Append => def("append", &[("list", LIST), ("item", ANY)], NONE, "Adds the item at the end of the list.").effect(AddsItem),
    Insert => def("insert", &[("list", LIST), ("position", INT), ("item", ANY)], NONE, "Adds the item at a position, and moves later items along.").effect(AddsItem),
    RemoveAt => def("remove_at", &[("list", LIST), ("position", INT)], ANY, "Takes the item at a position out of the list, and gives it.").result(ItemOfFirstArgument).effect(RemovesItem),

    Eof => def("eof", &[("file", TEXT)], BOOL, "Whether no line is left to read. With one file open for reading, leave out its name.").arity(LastIsOptional).effect(Observes),

    Forward => def("forward", DISTANCE, NONE, "The turtle goes ahead, and draws a line.").effect(Steers),
    Move => def("move", DISTANCE, NONE, "The turtle goes ahead, with no line.").effect(Steers),
    Turn => def("turn", &[("degrees", NUMBER)], NONE, "The turtle turns clockwise.").effect(Steers),
    Home => def("home", &[], NONE, "The turtle goes back to the start, heading up, with no line.").effect(Steers),
    Clear => def("clear", &[], NONE, "Wipes the picture, and sends the turtle home.").effect(Steers),
    Pen => def("pen", &[("colour", TEXT)], NONE, "Sets the colour of later lines: a CSS colour name, or `\"#rrggbb\"`.").effect(Steers),
    Position => def("position", &[], LIST, "Where the turtle is, as `[x, y]`, to 6 places.").result(ListOf(REAL)).effect(Observes),
}

const fn def(
    name: &'static str,
    parameters: Parameters,
    returns: Types,
    help: &'static str,
) -> Spec {
    let (arity, result, effect) = (Arity::Exact, Declared, Effect::Pure);
    Spec { name, aliases: &[], parameters, arity, returns, result, effect, help }
}

impl Spec {
    const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    const fn arity(self, arity: Arity) -> Self {
        Self { arity, ..self }
    }

    const fn result(self, result: ResultRule) -> Self {
        Self { result, ..self }
    }

    const fn effect(self, effect: Effect) -> Self {
        Self { effect, ..self }
    }
}
