//! Names that other languages have, and how the same thing is written here.

pub(super) fn function(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "range" | "xrange" => "to count, write `for: i = 0 to n - 1`; the last number is included",
        "enumerate" => {
            "count through the positions, with `for: i = 0 to len(a) - 1`, and use `a[i]`"
        }
        "print" | "println" | "printf" | "write" | "writeln" | "display" | "output" => {
            "printing is a step of its own: `output: …`"
        }
        "input" | "raw_input" | "read" | "readline" | "userinput" => {
            "reading is a step of its own: `input: name`, with `prompt:` for the question"
        }
        "rand" | "randint" | "randrange" | "random_int" | "randombetween" | "rnd" => {
            "write `random(low, high)`; both ends are included"
        }
        "choice" => "write `input: rand(x)`, with `from:` and the list under it",
        "shuffle" => "write `input: rand(x)`, with `shuffle:` and the list under it",
        "pow" | "power" => "write `x ^ y`",
        "log" => "write `ln(x)` or `log10(x)`",
        "ceiling" => "write `ceil(x)`",
        "trunc" | "integer" | "tointeger" | "parseint" | "string_to_int" => "write `int(x)`",
        "string" | "tostring" | "int_to_string" | "num_to_str" => "write `text(x)`",
        "asc" | "char_to_code" => "write `ord(character)`",
        "size" | "strlen" => "write `len(x)`",
        "substr" => "write `slice(x, start, count)`",
        "toupper" | "to_upper" | "uppercase" => "write `upper(t)`",
        "tolower" | "to_lower" | "lowercase" => "write `lower(t)`",
        "strip" => "write `trim(t)`",
        "isdigit" | "isnumeric" => "write `is_int(t)` or `is_number(t)`",
        "index" | "indexof" => "write `find(x, item)`",
        "contains" => "write `item in x`",
        "sort" => "write `set: a = sorted(a)`",
        "reverse" => "write `set: a = reversed(a)`",
        "push" => "write `call: append(list, item)`",
        "pop" | "remove" | "delete" => "write `remove_at(list, position)`",
        "list" | "array" => "write a list as `[1, 2, 3]`, or make a long one with `fill(n, 0)`",
        "mean" | "average" | "avg" => "write `sum(a) / len(a)`",
        "fd" => "write `forward(distance)`",
        "backward" | "back" | "bk" => "write `forward(-distance)`",
        "rt" | "lt" | "rotate" => "write `turn(degrees)`; a negative angle turns left",
        "penup" | "pendown" => "`forward(distance)` always draws, and `move(distance)` never does",
        "color" | "colour" | "pencolor" => "write `pen(\"red\")`",
        "open" | "openfile" => "opening is a step of its own: `open: \"marks.txt\"`",
        "exit" | "quit" => "the step `stop` ends the run",
        _ => return None,
    })
}

pub(super) fn variable(name: &str) -> Option<&'static str> {
    Some(match name.to_lowercase().as_str() {
        "none" | "null" | "nil" => {
            "every variable holds a value here; let one such as `-1` or `\"\"` stand for nothing"
        }
        "inf" | "infinity" => {
            "there is no infinity here; start from the first item, or from a large number"
        }
        "userinput" => "reading is a step of its own: `input: name`",
        "eof" => "this is a function, so it needs brackets: `eof()`",
        "otherwise" | "default" => "after the last `when`, write `- else:`",
        _ => return None,
    })
}
