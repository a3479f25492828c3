//! The wording of type errors, shared so that a check says exactly what a run would.
//!
//! Each function is given the single type of the value that does not fit.

use super::{Binary, Builtin, Fault, Types};
use crate::base::{Code, words};

pub fn condition(given: Types) -> Fault {
    Fault::wrong_type(format!("a condition must be true or false, and this is {}", given.kind()))
        .hint("compare it with something, as in `n != 0` or `answer == \"yes\"`")
}

pub fn sign(given: Types) -> Fault {
    Fault::wrong_type(format!("only a number has a sign, and this is {}", given.kind()))
}

pub fn arithmetic(operator: Binary, left: Types, right: Types) -> Fault {
    let (first, second) = (left.kind(), right.kind());
    let fault = Fault::wrong_type(match operator {
        Binary::Add => format!("cannot add {first} and {second}"),
        Binary::Subtract => format!("cannot subtract {second} from {first}"),
        Binary::Multiply => format!("cannot multiply {first} by {second}"),
        Binary::Power => format!("cannot raise {first} to the power of {second}"),
        _ => format!("cannot divide {first} by {second}"),
    });
    let fault = fault.blame(usize::from(first == Types::NUMBER));
    match operator {
        Binary::Add if left == Types::LIST => {
            fault.hint("to add one item to a list, write `call: append(list, item)`")
        }
        Binary::Multiply if left.or(right).contains(Types::LIST) => {
            fault.hint("to make a list of five zeros, write `fill(5, 0)`")
        }
        Binary::Add if left.or(right).contains(Types::TEXT) => fault.hint(
            "`&` joins any two values into text, and `int(…)` or `real(…)` makes text a number",
        ),
        _ => fault,
    }
}

/// The operands are named by their descriptions, which in a run include their values.
pub fn unordered([left, right]: [Types; 2], [first, second]: [String; 2]) -> Fault {
    let fault = Fault::wrong_type(format!("cannot tell which is greater, {first} or {second}"));
    if left.or(right).kind() != Types::NUMBER.or(Types::TEXT) {
        return fault;
    }
    fault.hint("if the text was typed in, give its input `as: int` or `as: real`; `int(…)` makes text a number")
}

pub fn not_searchable(given: Types) -> Fault {
    Fault::wrong_type(format!("`in` looks in a list or a text, and this is {}", given.kind()))
}

pub fn not_in_text(item: Types) -> Fault {
    Fault::wrong_type(format!("cannot look for {} in a text", item.kind()))
        .hint("make it text first, with `text(…)`")
}

pub fn not_iterable(given: Types) -> Fault {
    let message = format!("`for … in` goes through a list or a text, and this is {}", given.kind());
    Fault::wrong_type(message).hint("to count, write `for: i = 1 to n`")
}

pub fn not_indexable(given: Types) -> Fault {
    let message = format!("only a list or a text has positions, and this is {}", given.kind());
    let fault = Fault::wrong_type(message).blame(0);
    match given {
        Types::INT => fault.hint("`digits(…)` gives the digits of a number as a list"),
        Types::RECORD => {
            fault.hint("a field of a record comes after a point, as in `student.name`")
        }
        _ => fault,
    }
}

pub fn not_mutable(given: Types) -> Fault {
    match given {
        Types::TEXT => Fault::wrong_type("a text cannot be changed in place")
            .hint("build a new one, with `slice` and `&`, or with `replace`")
            .blame(0),
        _ => not_indexable(given),
    }
}

pub fn no_fields(given: Types) -> Fault {
    let fault =
        Fault::wrong_type(format!("only a record has fields, and this is {}", given.kind()));
    match given {
        Types::LIST => fault.hint("pick one of its items first, as in `class[i].name`"),
        _ => fault,
    }
    .blame(0)
}

/// `owner` starts the sentence, as in "`Student` has no".
pub fn unknown_field(owner: &str, field: &str, fields: &[&str]) -> Fault {
    let hint = match words::nearest(field, fields.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None => {
            let fields = Vec::from_iter(fields.iter().map(|field| format!("`{field}`")));
            format!("choose from {}", words::shorten(&words::series(&fields, "and"), 100))
        }
    };
    Fault::new(Code::UnknownField, format!("{owner} field called `{field}`")).hint(hint).blame(1)
}

pub fn position(given: Types) -> Fault {
    let fault =
        Fault::wrong_type(format!("a position must be a whole number, and this is {given}"));
    match given {
        Types::REAL => fault.hint(
            "`/` always gives a real; `div` gives a whole number, as in `(low + high) div 2`",
        ),
        _ => fault,
    }
}

pub fn size(given: Types) -> Fault {
    Fault::wrong_type(format!("the size of an array must be a whole number, and this is {given}"))
}

pub fn argument(builtin: Builtin, position: usize, given: Types) -> Fault {
    let (name, wanted) = builtin.parameter(position);
    let fault = Fault::wrong_type(match builtin.parameters.len() {
        1 => format!("`{}` needs {wanted}, and this is {given}", builtin.name),
        _ => format!("`{}` needs {wanted} for `{name}`, and this is {given}", builtin.signature()),
    });
    let fault = fault.blame(position);
    match given {
        Types::REAL if wanted.contains(Types::INT) => {
            fault.hint("`int(…)`, `round(…)` and `div` give whole numbers")
        }
        Types::INT | Types::REAL if wanted.contains(Types::TEXT) => {
            fault.hint("`text(…)` makes a number text")
        }
        Types::TEXT if wanted.contains(Types::INT) => {
            fault.hint("`int(…)` or `real(…)` makes text a number")
        }
        _ => fault,
    }
}

/// For a built-in such as `append`, used where a value is needed.
pub fn no_value(builtin: Builtin) -> Fault {
    let name = builtin.name;
    let does = if builtin.changes_list() { "changes its list" } else { "is for the turtle" };
    Fault::new(Code::MissingReturn, format!("`{name}` {does}, and gives no value"))
        .hint(format!("make it a step of its own: `call: {name}(…)`"))
}
