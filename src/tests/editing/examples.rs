//! The exact text that each command gives.

use serde_json::{Value, json};

use super::{command, edited};

pub const ODD: &str = r#"# At the top.
Steps:
- set:   a=1    # spaced
-
    # Under a dash.
    output: "Total", a
- {if: a > 0, then: [{output: a}, pass], else: stop}

# A section.

- while: a < 3
  do:
        set: a += 1
- IF: a == 3
  no: [output: 1, output: 2]
- if: a == 4
  yes: pass
- elif: a == 5
  then:
      - output: |
          # not a comment
          two lines
- else:
  - repeat: [ # why
        pass, # first
        # second
        {output:
            a},
    ]
  - until: true
functions: {"f(x)": {return: x}}
"#;

pub const JSON: &str = r#"{"steps": [{"set": "a = 1"}, {"if": "a > 0", "then": [{"output": "a"}]},
 {"while": "a < 2", "do": {"set": "a = 2"}}, "pass"]}"#;

#[track_caller]
fn after(text: &str, edit: Value) -> String {
    edited(text, &command(edit)).unwrap()
}

#[track_caller]
fn refusal(text: &str, edit: Value) -> String {
    edited(text, &command(edit)).unwrap_err()
}

fn filled(text: &str, gap: &[usize], kind: &str, values: Value) -> String {
    let empty = after(text, json!({"is": "insert", "gap": gap, "kind": kind}));
    after(&empty, json!({"is": "change", "step": gap, "kind": kind, "values": values}))
}

#[test]
fn a_chart_that_is_built_from_nothing_reads_as_a_person_would_write_it() {
    let mut text = filled(
        "steps: []\n",
        &[0, 0],
        "Random",
        json!({"input": "secret", "min": "1", "max": "9"}),
    );
    text = filled(&text, &[0, 1], "Repeat", json!({"until": "guess == secret"}));
    text = filled(
        &text,
        &[0, 1, 0, 0],
        "Input",
        json!({"input": "guess", "as": "int", "prompt": "Guess: "}),
    );
    text = filled(&text, &[0, 1, 0, 1], "If", json!({"if": "guess < secret"}));
    text = filled(&text, &[0, 1, 0, 1, 1, 0], "Output", json!({"output": "\"Yes:\", guess"}));
    text = after(&text, json!({"is": "insert", "gap": [0, 1, 0, 1, 1, 0], "kind": "Else if"}));
    text = after(
        &text,
        json!({"is": "change", "step": [0, 1, 0, 1, 1], "kind": "Else if", "values": {"elif": "guess > secret"}}),
    );
    text = filled(&text, &[0, 1, 0, 1, 0, 0], "Output", json!({"output": "\"{guess} is low\""}));
    text = after(&text, json!({"is": "add_function", "heading": "twice (n)"}));
    text = filled(&text, &[1, 0], "Return", json!({"return": "2*n"}));
    text = after(
        &text,
        json!({"is": "change", "step": [0], "kind": "Chart", "values": {"title": "Guess: 1"}}),
    );
    let expected = r#"title: "Guess: 1"
steps:
  - input: rand(secret)
    min: 1
    max: 9
  - repeat:
      - input: guess
        prompt: "Guess: "
        as: int
      - if: guess < secret
        then:
          - output: "{guess} is low"
      - elif: guess > secret
        then: []
        else:
          - output: ["Yes:", guess]
    until: guess == secret

functions:
  twice(n):
    - return: 2 * n
"#;
    assert_eq!(text, expected);
}

#[test]
fn only_the_touched_lines_of_an_odd_chart_change() {
    let change = |step: &[usize], kind: &str, values: Value| {
        after(ODD, json!({"is": "change", "step": step, "kind": kind, "values": values}))
    };
    assert_eq!(change(&[0, 0], "Set", json!({"set": "a = 2"})), ODD.replace("  a=1", "a = 2"));
    assert_eq!(
        change(&[0, 1], "Output", json!({"note": "Sum"})),
        ODD.replace("\"Total\", a\n", "\"Total\", a\n    note: Sum\n")
    );
    assert_eq!(
        after(ODD, json!({"is": "insert", "gap": [0, 3, 0, 1], "kind": "Break"})),
        ODD.replace("set: a += 1\n", "- set: a += 1\n        - break\n")
    );
    assert_eq!(
        after(ODD, json!({"is": "delete", "steps": [[0, 2, 0, 1]]})),
        ODD.replace(
            "{if: a > 0, then: [{output: a}, pass], else: stop}",
            "if: a > 0\n  then:\n    - {output: a}\n  else: stop"
        )
    );
    assert_eq!(
        after(ODD, json!({"is": "insert", "gap": [0, 5, 2, 0, 0, 1], "kind": "Stop"})),
        ODD.replace(
            "[ # why\n        pass, # first\n        # second\n        {output:\n            a},\n    ]",
            "# why\n      - pass # first\n      - stop\n      # second\n      - {output:\n          a}"
        )
    );
}

#[test]
fn comments_move_with_their_step_and_a_section_heading_stays() {
    let text = "steps:\n  # Section\n\n  # One\n  - output: 1 # uno\n    # more\n  - while: false\n    do: []\n";
    assert_eq!(
        after(text, json!({"is": "move", "steps": [[0, 0]], "gap": [0, 1, 0, 0]})),
        "steps:\n  # Section\n\n  - while: false\n    do:\n      # One\n      - output: 1 # uno\n        # more\n"
    );
    let copied = crate::edit::copy(text, &[vec![0, 0]]).unwrap();
    assert_eq!(copied, "# One\n- output: 1 # uno\n  # more\n");
}

#[test]
fn comments_in_a_value_that_is_replaced_are_kept_above_it() {
    let text = "steps:\n  - set: # both\n      - a = 1 # first\n      - b = 2 # last\n";
    assert_eq!(
        after(
            text,
            json!({"is": "change", "step": [0, 0], "kind": "Set", "values": {"set": "a = 3"}})
        ),
        "steps:\n  # both\n  # first\n  - set: a = 3 # last\n"
    );
}

#[test]
fn a_command_that_would_break_the_chart_is_refused_with_the_reason() {
    let text = "steps:\n  - while: true\n    do:\n      - break\n  - goto: last\n  - label: last\n    output: 1\n";
    for (edit, reason) in [
        (
            json!({"is": "move", "steps": [[0, 0, 0, 0]], "gap": [0, 0]}),
            "`break` only works inside a loop",
        ),
        (
            json!({"is": "move", "steps": [[0, 0]], "gap": [0, 0, 0, 1]}),
            "cannot be moved inside itself",
        ),
        (json!({"is": "delete", "steps": [[0, 2]]}), "there is no label called `last`"),
        (json!({"is": "wrap", "steps": [[0, 0], [0, 2]], "kind": "If"}), "follow one another"),
        (json!({"is": "paste", "gap": [0, 0], "yaml": "Dear all,\nhello"}), "does not hold steps"),
        (json!({"is": "add_function", "heading": "my function"}), "a one-word name"),
        (
            json!({"is": "rename_variable", "flow": 0, "from": "a", "to": "1b"}),
            "starts with a letter",
        ),
        (json!({"is": "delete", "steps": [[0, 9]]}), "only in its YAML"),
        (json!({"is": "insert", "gap": [7, 7, 7], "kind": "Set"}), "only in its YAML"),
    ] {
        let given = refusal(text, edit);
        assert!(given.contains(reason), "{given}");
    }
    let insert = json!({"is": "insert", "gap": [0, 0], "kind": "Set"});
    assert_eq!(
        refusal("steps:\n  - ouput: 1\n", insert),
        "mend the errors in the chart's YAML first"
    );
}

const DICE: &str = r#"steps:
  - input: rand(n)
    min: 1
    max: 6
  - output: "n is {n}, {twice(n):3}"
  - if: n + "n" >
    draft: true
    then: []

functions:
  # Doubles.
  twice(n):
    - return: 2 * n

tests:
  - rand: {n: 3}
  - call: twice(2)
"#;

#[test]
fn a_variable_is_renamed_in_its_own_flow_and_in_the_tests() {
    let rename = |to| json!({"is": "rename_variable", "flow": 0, "from": "n", "to": to});
    let expected =
        DICE.replace("rand(n)", "rand(die)").replace("{n", "{die").replace("(n):3", "(die):3");
    assert_eq!(after(DICE, rename("die")), expected.replace("if: n", "if: die"));
    assert_eq!(refusal("steps:\n  - set: n = pi\n", rename("pi")), "`pi` is already used here");
}

#[test]
fn a_function_is_renamed_in_every_call_and_deleted_with_its_comment() {
    let rename = |heading| json!({"is": "rename_function", "flow": 1, "heading": heading});
    assert_eq!(after(DICE, rename("double(n)")), DICE.replace("twice", "double"));
    assert!(refusal(&DICE.replace("2 * n", "abs(n)"), rename("abs(n)")).contains("built-in `abs`"));
    assert_eq!(
        after(DICE, json!({"is": "delete_function", "flow": 1})),
        DICE.replace("\nfunctions:\n  # Doubles.\n  twice(n):\n    - return: 2 * n\n", "")
    );
}

#[test]
fn a_new_function_takes_what_its_steps_need_and_returns_what_they_leave() {
    let text = "steps:\n  - input: a, b\n  # Add up.\n  - set: t = a + b\n  - set: m = t / 2\n  - output: m\n";
    assert_eq!(
        after(text, json!({"is": "extract", "steps": [[0, 1], [0, 2]], "heading": "mean"})),
        "steps:\n  - input: a, b\n  - set: m = mean(a, b)\n  - output: m\n\nfunctions:\n  mean(a, b):\n    \
         # Add up.\n    - set: t = a + b\n    - set: m = t / 2\n    - return: m\n"
    );
    assert_eq!(
        after(
            "steps:\n  - todo: greet\n",
            json!({"is": "extract", "steps": [[0, 0]], "heading": "greet"})
        ),
        "steps:\n  - call: greet()\n\nfunctions:\n  greet():\n    - todo: greet\n"
    );
    let maybe = "steps:\n  - input: a\n  - if: a > 0\n    then: {set: b = 1}\n  - output: b\n";
    let extract = json!({"is": "extract", "steps": [[0, 1]], "heading": "f"});
    assert!(refusal(maybe, extract).starts_with("`b` may have no value yet"));
}

#[test]
fn a_global_is_renamed_wherever_it_is_seen_and_nowhere_else() {
    let text = "steps:\n- output: n\nfunctions:\n  f():\n  - global: n\n  - set: n = 1\n  g():\n  - set: n = 2\ntests:\n- given: {n: 3}\n";
    let rename = command(json!({"is": "rename_variable", "flow": 1, "from": "n", "to": "m"}));
    let expected = text.replace(": n\n", ": m\n").replace("n = 1", "m = 1").replace("{n", "{m");
    assert_eq!(edited(text, &rename).unwrap(), expected);
}

#[test]
fn a_new_function_keeps_declared_types_references_and_globals() {
    let text = "steps:
  - const: K = 1
  - declare: code
    as: text
  - input: code
  - call: f(x)
  - set: total = K
  - output: code, x
functions:
  f(ref a):
    - global: total
    - set: a = 1
";
    let extract = json!({"is": "extract", "steps": [[0, 2], [0, 3], [0, 4]], "heading": "g"});
    let new = edited(text, &command(extract)).unwrap();
    let function = "  g(ref x):
    - global: total
    - input: code
      as: text
    - call: f(x)
    - set: total = K
    - return: code
";
    assert!(new.contains("  - set: code = g(x)\n") && new.ends_with(function), "{new}");
}
