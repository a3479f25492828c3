//! A JSON Schema of a chart's file, so that editors complete keys and underline mistakes.
//!
//! Which keys there are, and which go together, comes from the reader's tables. Only what each
//! holds and means is said here. It is draft 7, which every editor reads, and it leaves code unread.

use serde_json::{Map, Value, json};
use strum::VariantNames;

use super::keys::{ALIASES, COMMON, DOMAIN, STEP_KINDS, StepKind};
use super::{ExerciseKind, file, header};

/// The text of `chart.schema.json`.
pub fn schema() -> String {
    let step_keys = STEP_KINDS.iter().flat_map(|kind| kind.others.iter().chain([&kind.action]));
    let keys = file::KEYS.iter().chain(COMMON).chain(step_keys);
    let mut definitions: Map<_, _> = keys.map(|&key| (key.into(), definition(key))).collect();
    definitions.insert("step".into(), step());
    definitions.insert("block".into(), block());

    let mut schema = object(file::KEYS.iter().copied());
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Lozenge chart".into();
    schema["required"] = json!(["steps"]);
    schema["definitions"] = definitions.into();
    format!("{schema:#}\n")
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// A map that may have these keys, in any of their spellings, and no others.
fn object<'k>(keys: impl Iterator<Item = &'k str>) -> Value {
    let properties = keys.flat_map(|key| spellings(key).map(move |it| (it.into(), reference(key))));
    closed(properties.collect())
}

fn closed(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn spellings(key: &str) -> impl Iterator<Item = &str> {
    let aliases = ALIASES.iter().filter(move |alias| alias.1 == key);
    aliases.map(|alias| alias.0).chain([key])
}

fn block() -> Value {
    json!({
        "description": "A list of steps, or one step.",
        "anyOf": [{ "type": "array", "items": reference("step") }, reference("step")],
    })
}

fn step() -> Value {
    let mut label = object(COMMON.iter().copied());
    label["required"] = json!(["label"]);
    let draft = json!({ "type": "object", "required": ["draft"], "properties": { "draft": { "const": true } } });
    let words =
        STEP_KINDS.iter().filter(|kind| !kind.example.contains(':')).map(|kind| kind.action);
    let words = json!({ "enum": Vec::from_iter(words.chain(["return", "todo"])) });
    let goto = json!({ "type": "string", "pattern": "^goto +\\S+$" });
    let forms = Vec::from_iter(STEP_KINDS.iter().map(kind).chain([label, draft, words, goto]));
    json!({ "description": "One step, such as `set: total = 0`.", "anyOf": forms })
}

fn kind(kind: &StepKind) -> Value {
    let mut schema = object(kind.others.iter().chain(COMMON).copied().chain([kind.action]));
    schema["title"] = kind.action.into();
    if kind.action == "declare" {
        let description = "The type: `int`, `real`, `text`, `bool` or the name of a record.";
        schema["properties"]["as"] = json!({ "type": "string", "description": description });
    }
    // An `if` needs no arm of its own when an `elif` follows, which a schema cannot see.
    let body = kind.others.iter().filter(|&&key| key == "do");
    schema["required"] = body.chain([&kind.action]).copied().collect();
    schema
}

fn test() -> Value {
    let key = |&(key, holds): &(&str, &str)| {
        let mut schema = match key {
            "points" | "tolerance" => json!({ "type": "number", "minimum": 0 }),
            "hidden" | "ignore_case" | "partial" => flag(),
            "match" => json!({ "enum": ["lines", "contains", "numbers", "answers"] }),
            "rand" | "files" | "writes" | "given" => json!({ "type": "object" }),
            _ => value(),
        };
        schema["description"] = format!("Holds {holds}.").into();
        (key.to_owned(), schema)
    };
    closed(header::TEST.iter().map(key).collect())
}

/// Code or words. YAML takes some of either for a number or a bool.
fn scalar() -> Value {
    json!({ "type": ["string", "number", "boolean"] })
}

fn optional() -> Value {
    json!({ "type": ["string", "number", "boolean", "null"] })
}

fn value() -> Value {
    json!({ "type": ["string", "number", "boolean", "array", "null"] })
}

fn flag() -> Value {
    json!({ "enum": [true, false, "yes", "no"] })
}

#[rustfmt::skip]
fn definition(key: &str) -> Value {
    // Draft 7 ignores whatever stands beside a `$ref`, a description included.
    let steps = || json!({ "allOf": [reference("block")] });
    let nothing = || json!({ "type": "null" });
    let kinds = ["int", "real", "text", "bool", "integer", "float", "string", "boolean", "char"];
    let modes = ["read", "write", "append"];
    let (mut schema, description) = match key {
        "title" => (optional(), "The chart's heading."),
        "about" => (optional(), "A longer description of the chart."),
        "first_index" => (json!({ "enum": [0, 1] }), "The position of the first item of a list or text. Without it, 0."),
        "steps" => (steps(), "The main chart, from Start to End. Each step starts with a dash."),
        "functions" => (json!({ "type": ["object", "null"], "additionalProperties": reference("block") }), "Sub-charts. Each is a heading such as `gcd(a, b):`, with its steps under it."),
        "tests" => (json!({ "type": ["array", "null"], "items": test() }), "Example runs: what is typed, and what must be printed."),
        "task" => (optional(), "What the learner is to do. It makes the chart an exercise."),
        "kind" => (json!({ "enum": ExerciseKind::VARIANTS }), "The kind of exercise. For `order` blocks may only be moved, and for `break` the learner writes a test."),
        "hints" => (value(), "Hints for any test that fails, after those of the test itself."),
        "model" => (steps(), "For `kind: break`, the steps of a main chart that is right."),
        "forbid" => (value(), "What the chart must not use, such as `[goto, sorted]`."),
        "except" => (value(), "The functions that `forbid` does not apply to."),
        "require" => (value(), "What the chart must use, such as `[while]`."),
        "meanings" => (json!({ "type": ["object", "null"] }), "The teacher's replies on what students' words mean."),

        "label" => (scalar(), "A name for this step, for `goto` to jump to."),
        "text" => (scalar(), "Plain words that the shape shows in place of its code."),
        "note" => (scalar(), "A remark that is drawn beside the shape."),
        "draft" => (flag(), "`true` keeps a step that is not finished. Its code is not read, and a run that reaches it fails."),

        "set" => (json!({ "type": ["string", "array"], "items": { "type": "string" } }), "Gives a variable a value: `total = total + 1`."),
        "input" => (scalar(), "Reads a line into a variable. `rand(x)` draws `x` at random instead."),
        "output" => (value(), "Prints a value. Text goes in quotes, and {braces} put a value into it."),
        "if" => (scalar(), "Asks a question. Yes leads to `then`, and No to `else`."),
        "elif" => (scalar(), "Asks another question, when the `if` or `elif` above was answered No."),
        "then" => (steps(), "The steps for Yes."),
        "else" => (steps(), "The steps for No."),
        "while" => (scalar(), "Goes round again for as long as this is true."),
        "repeat" => (steps(), "Steps that run once, and then again as `until` or `while` says."),
        "until" => (scalar(), "Ends a `repeat` when this is true."),
        "for" => (scalar(), "Counts, as in `i = 1 to 10`, or takes each item, as in `mark in marks`."),
        "do" => (steps(), "The steps of the loop."),
        "call" => (scalar(), "Calls a function and drops any result: `greet(name)`."),
        "return" => (value(), "Leaves the function, with this value if there is one."),
        "goto" => (scalar(), "Jumps to the step that has this `label`."),
        "break" => (nothing(), "Leaves the innermost loop."),
        "continue" => (nothing(), "Goes on to the next pass of the innermost loop."),
        "stop" | "end" => (nothing(), "Ends the whole run."),
        "start" => (nothing(), "Marks the start. It may be left out."),
        "assert" => (scalar(), "A claim. The run fails if it is false."),
        "pass" => (nothing(), "Does nothing."),
        "todo" => (optional(), "A part that is not designed yet. A run that reaches it fails."),

        "newline" => (flag(), "`false` makes the next output continue on the same line."),
        "prompt" => (scalar(), "What is shown before the line is typed."),
        "as" => (json!({ "enum": kinds }), "What must be typed. Without it, a line that reads as a number becomes one."),
        "case" => (scalar(), "A value to choose by. The first `when` after it that fits is taken."),
        "when" => (value(), "A value, a list of values, or a range such as `80 to 100`."),
        "const" => (json!({ "type": ["string", "array"], "items": { "type": "string" } }), "A value that never changes, and that every function sees: `TAX = 0.07`."),
        "declare" => (scalar(), "Names variables or arrays, with their type under `as`: `total, marks[30]`."),
        "global" => (scalar(), "In a function: these are the main chart's variables."),
        "record" => (scalar(), "A type of value with named fields: `Student(name, mark)`."),
        "precision" => (json!({ "type": "integer", "minimum": 1, "maximum": 15 }), "Rounds every real result to so many significant digits, as Flowgorithm does to 15."),
        "section" => (scalar(), "A heading in the drawing, over this sub-chart and those after it."),
        "open" => (scalar(), "Opens a text file, whose name goes in quotes."),
        "mode" => (json!({ "enum": modes }), "What the file is opened for. Without it, `read`."),
        "read" => (scalar(), "Reads the next line of a file into a variable."),
        "write" => (value(), "Adds a line to a file, as `output` prints one."),
        "file" => (scalar(), "Which file, when several are open."),
        "close" => (optional(), "Closes every file, those open to `read` or to `write`, or the one that is named."),
        "try" => (object(DOMAIN.iter().copied()), "Values for `verify` to try, when the chart checks its input itself."),
        "min" => (scalar(), "The least value allowed."),
        "max" => (scalar(), "The greatest value allowed."),
        "digits" => (scalar(), "How many digits the value has."),
        "distinct" => (flag(), "`true` means that no digit occurs twice."),
        "from" => (value(), "A list or text. The value is one of its items."),
        "shuffle" => (value(), "A list or text. The value is all of it, in some order."),
        _ => return json!({}),
    };
    schema["description"] = description.into();
    schema
}
