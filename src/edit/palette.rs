//! The one table of the kinds of step that can be inserted, and of their fields.

use serde::Serialize;

use super::Result;
use crate::lang::Builtin;
use crate::syntax::edit::Format::{self, *};
use crate::syntax::edit::{Site, starts_a_draw};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Kind {
    pub name: &'static str,
    /// One line on what it does, and how to fill it in.
    pub help: &'static str,
    /// The first holds its code.
    pub fields: &'static [Field],
    pub offered: Offered,
    /// The key that says what it does.
    #[serde(skip)]
    pub action: &'static str,
    /// The key of the steps inside it.
    #[serde(rename = "wraps", serialize_with = "is_some")]
    #[cfg_attr(test, ts(as = "bool"))]
    pub body: Option<&'static str>,
}

/// Where the palette has a kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Offered {
    Anywhere,
    InLoop,
    InFunction,
    /// At the top of the No arm of an `if`.
    AtElse,
    /// The same, for a `case`.
    AtOtherwise,
    /// In the main chart, with nothing but declarations before it.
    AtTop,
    /// The same, in a function.
    AtTopOfFunction,
    Never,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub example: &'static str,
    /// Each value that it may have, with its words. Without any, it is typed.
    pub choices: &'static [(&'static str, &'static str)],
    /// Few charts need it, so it is out of sight until it is asked for.
    pub is_extra: bool,
    pub format: Format,
}

const fn field(
    key: &'static str,
    label: &'static str,
    format: Format,
    example: &'static str,
) -> Field {
    Field { key, label, example, choices: &[], is_extra: false, format }
}

const fn choice(
    key: &'static str,
    label: &'static str,
    choices: &'static [(&'static str, &'static str)],
) -> Field {
    Field { choices, ..field(key, label, Keyword, "") }
}

const fn extra(field: Field) -> Field {
    Field { is_extra: true, ..field }
}

const TYPE: Field = choice(
    "as",
    "Type",
    &[
        ("", "Number or text"),
        ("int", "Whole number"),
        ("real", "Real number"),
        ("text", "Text"),
        ("bool", "Yes or no"),
    ],
);
const MIN: Field = field("min", "Minimum", Code, "");
const MAX: Field = field("max", "Maximum", Code, "");
const DIGITS: Field = field("digits", "Number of digits", Code, "");
const DISTINCT: Field =
    choice("distinct", "Digits", &[("", "May repeat"), ("true", "All different")]);
const FROM: Field = extra(field("from", "One of", Value, r#"["rock", "paper"]"#));
const SHUFFLE: Field = extra(field("shuffle", "A shuffle of", Value, r#""abc""#));
const NEWLINE: Field =
    choice("newline", "Afterwards", &[("", "Start a new line"), ("false", "Stay on this line")]);
const WHEN: Field = field("when", "When it is", Alternatives, r#""A", "B""#);
const FILE: Field = extra(field("file", "File, if several are open", Value, r#""marks.txt""#));
const MODE: Field = choice(
    "mode",
    "In order to",
    &[("", "Read it"), ("write", "Write it afresh"), ("append", "Add to its end")],
);
const TEXT: Field = extra(field("text", "Words to show instead", Words, ""));
const NOTE: Field = extra(field("note", "Note beside it", Words, ""));
const LABEL: Field = extra(field("label", "Label, for Go to", Code, ""));

/// A step with a shape, which can have a caption and a label after its own fields.
macro_rules! step {
    ($name:literal, $action:literal, [$($field:expr),*], $help:literal) => {
        Kind::new($name, $action, &[$($field,)* TEXT, NOTE, LABEL], $help)
    };
}

/// In the order of the palette, with what a first week needs first.
#[rustfmt::skip]
pub(crate) const KINDS: &[Kind] = &[
    step!("Input", "input", [field("input", "Variable", Code, "age"), field("prompt", "Prompt", Prompt, "Your age:"), TYPE, MIN, MAX, extra(DIGITS), extra(DISTINCT), FROM, SHUFFLE], "Asks for a value, and keeps it in a variable."),
    step!("Output", "output", [field("output", "Show", Values, r#""Total:", total"#), extra(NEWLINE)], "Words go in quotes, with commas between values: `\"Total:\", total`"),
    step!("Set", "set", [field("set", "Assignment", Assignments, "total = total + 1")], "Gives a variable a value: `total = total + 1`"),
    step!("If", "if", [field("if", "Condition", Code, "age >= 18")], "Goes one way on Yes, and another on No: `age >= 18`").around("then"),
    step!("Else if", "elif", [field("elif", "Condition", Code, "age >= 13")], "Asks again, when the answer above was No: `age >= 13`").only(Offered::AtElse),
    step!("While", "while", [field("while", "Repeat while", Code, "count > 0")], "Asks first, and repeats for as long as the answer is Yes: `count > 0`").around("do"),
    step!("For", "for", [field("for", "Count", Code, "i = 1 to 10")], "Counts: `i = 1 to 10`, `i = 0 to 20 step 5` or `i = 10 down to 1`").around("do"),
    step!("Repeat", "repeat", [field("until", "Repeat until", Code, "guess == secret")], "Does its steps, and again until the answer is Yes: `guess == secret`").around("repeat"),
    step!("Random", "input", [field("input", "Variable", Draws, "die"), MIN, MAX, DIGITS, DISTINCT, extra(TYPE), FROM, SHUFFLE], "Picks a value by chance. Give it a minimum and a maximum, or a number of digits."),
    step!("Call", "call", [field("call", "Function", Code, "greet(name)")], "Runs a function: `greet(name)`. To keep its result, use Set."),
    step!("Return", "return", [field("return", "Result", Value, "total")], "Leaves the function, with a result or without one.").only(Offered::InFunction),
    step!("For each", "for", [field("for", "For each", Code, "mark in marks")], "Takes each item of a list or a text in turn: `mark in marks`").around("do"),
    step!("Do while", "repeat", [field("while", "Go again while", Code, r#"again == "y""#)], "Does its steps, and again while the answer is Yes: `again == \"y\"`").around("repeat"),
    step!("Case", "case", [field("case", "Choose by", Code, "choice"), WHEN],
        "Chooses among values, as a menu does: `\"A\"`, `1, 2, 3` or `70 to 100`").around("then"),
    step!("When", "when", [WHEN],
        "Another choice of this Case: `\"B\"`, `4, 5` or `50 to 69`").only(Offered::AtOtherwise),
    step!("Declare", "declare", [field("declare", "Names", Code, "total, marks[30]"), field("as", "Type", Code, "int")],
        "Gives variables a type, which is `int`, `real`, `text`, `bool` or a record. `marks[30]` is an array."),
    step!("Constant", "const", [field("const", "Name and value", Assignments, "TAX = 0.07")],
        "Names a value that never changes, for every function: `TAX = 0.07`").only(Offered::AtTop),
    step!("Record", "record", [field("record", "Name and fields", Code, "Student(name, mark)")],
        "Defines a type that keeps several values together: `Student(name, mark)`").only(Offered::AtTop),
    step!("Global", "global", [field("global", "Variables", Code, "total")],
        "Lets this function use the main chart's variables: `total, count`").only(Offered::AtTopOfFunction),
    step!("Open", "open", [field("open", "File", Value, r#""marks.txt""#), MODE],
        "Opens a text file, whose name goes in quotes: `\"marks.txt\"`"),
    step!("Read", "read", [field("read", "Variable", Code, "mark"), TYPE, FILE],
        "Puts the next line of the open file in a variable. `eof()` says whether none is left."),
    step!("Write", "write", [field("write", "Write", Values, r#""Mark:", mark"#), FILE, extra(NEWLINE)],
        "Adds a line to the open file: `\"Mark:\", mark`"),
    step!("Close", "close", [field("close", "File, or empty for all", Value, "")],
        "Closes files, which saves what was written."),
    step!("Turtle", "call", [field("call", "Command", Code, "forward(100)")],
        "Draws: `forward(100)`, `turn(90)`, `move(50)`, `pen(\"red\")`, `home()` or `clear()`"),
    step!("To do", "todo", [field("todo", "What goes here", Words, "work out the mean")], "Holds the place of a part that you will design later."),
    Kind::new("Break", "break", &[LABEL], "Leaves the loop.").only(Offered::InLoop),
    Kind::new("Continue", "continue", &[LABEL], "Goes on to the loop's next pass.").only(Offered::InLoop),
    step!("Stop", "stop", [], "Ends the run."),
    step!("Assert", "assert", [field("assert", "Claim", Code, "n > 0")], "Fails the run if this is false: `n > 0`"),
    Kind::new("Go to", "goto", &[field("goto", "Label", Code, "ask_again")], "Jumps to the block that has this label, which is under that block's More."),
    step!("Pass", "pass", [], "Does nothing.").only(Offered::Never),
    step!("End", "end", [], "Ends the run, or the function.").only(Offered::Never),
    Kind::new("Chart", "", &[field("title", "Title", Words, "Guess the number"), field("about", "What it does", Words, ""), extra(choice("first_index", "Lists start at", &[("", "0"), ("1", "1")]))], "The title heads the chart when you hand it in.").only(Offered::Never),
];

impl Kind {
    const fn new(
        name: &'static str,
        action: &'static str,
        fields: &'static [Field],
        help: &'static str,
    ) -> Self {
        Self { name, help, fields, offered: Offered::Anywhere, action, body: None }
    }

    const fn around(self, body: &'static str) -> Self {
        Self { body: Some(body), ..self }
    }

    const fn only(self, offered: Offered) -> Self {
        Self { offered, ..self }
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        KINDS.iter().find(|it| it.name == name).ok_or(format!("there is no step called `{name}`"))
    }

    /// Whether it adds a diamond to a choice, and is not a step of its own.
    pub fn is_clause(&self) -> bool {
        matches!(self.offered, Offered::AtElse | Offered::AtOtherwise)
    }

    /// The field that it cannot do without.
    pub fn code(&self) -> Option<&'static Field> {
        let is_optional = matches!(self.action, "" | "return" | "todo" | "close");
        self.fields.first().filter(|field| !field.is_extra && !is_optional)
    }

    /// A new step, with `body` for what follows the key of the steps inside it.
    pub fn template(&self, body: &str) -> String {
        let Some(Field { key, format, .. }) = self.code() else {
            return format!("- {}\n", self.action);
        };
        let head = format!("{key}: {}", format.yaml("", true).unwrap_or_default());
        let head = format!("{}\n  draft: true", head.trim_end());
        match self.body.or(self.is_clause().then_some("then")) {
            Some(inner) if self.action == "case" => {
                format!("- {head}\n- when:\n  draft: true\n  {inner}:{body}\n")
            }
            Some("repeat") => format!("- repeat:{body}\n  {head}\n"),
            Some(inner) => format!("- {head}\n  {inner}:{body}\n"),
            None => format!("- {head}\n"),
        }
    }
}

/// The kind of a step that is written. A lone label and `start` have none.
pub(crate) fn kind_of(site: &Site) -> Option<&'static Kind> {
    let second_word = site.code.split_whitespace().nth(1).unwrap_or_default();
    let called = site.code.split('(').next().unwrap_or_default();
    let name = match site.action {
        "" => return None,
        "input" if starts_a_draw(&site.code) && !site.keys.contains(&"prompt") => "Random",
        "for" if second_word.eq_ignore_ascii_case("in") => "For each",
        "repeat" if site.keys.contains(&"while") => "Do while",
        "call" if Builtin::steers(called.trim()) => "Turtle",
        action => return KINDS.iter().find(|kind| kind.action == action),
    };
    Kind::named(name).ok()
}

fn is_some<S: serde::Serializer>(
    body: &Option<&str>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_bool(body.is_some())
}
