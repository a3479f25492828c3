//! What is typed in a field: how it is kept, what it prints, and what is said about it.

use serde_json::json;

use super::{command, edited};
use crate::edit::{Form, KINDS, Offered, form};
use crate::machine::{Chance, Program};
use crate::tests::common::{chart, play};
use crate::{Code, Limits, Source, check, syntax};

const START: &str = "steps:\n  - set: total = 5; name = \"Ada\"\n";

/// The chart with one more step, and that step's form.
fn typed(kind: &str, key: &str, code: &str) -> (String, Form) {
    let empty = edited(START, &command(json!({"is": "insert", "gap": [0, 1], "kind": kind})));
    let change = json!({"is": "change", "step": [0, 1], "kind": kind, "values": {key: code}});
    let text = edited(&empty.unwrap(), &command(change)).unwrap();
    let form = form(&text, &[0, 1], kind).unwrap();
    (text, form)
}

#[test]
fn an_output_prints_what_its_field_says() {
    for (code, printed) in [
        (r#""Total:", total"#, "Total: 5"),
        (r#""Total: {total}""#, "Total: 5"),
        (r#""Hi " + name"#, "Hi Ada"),
        (r#"name, "has #1: {total:3}", max(total, 7)"#, "Ada has #1:   5 7"),
        (r#"[1, "a{total}"]"#, r#"[1, "a5"]"#),
        (r#""it's \"so\" {{x}}\nnext""#, "it's \"so\" {x}\nnext"),
        (r#""total""#, "total"),
        (r#""""#, ""),
        ("-total", "-5"),
    ] {
        let (text, form) = typed("Output", "output", code);
        let output = play(&Program::compile(chart(&text)), Chance::seeded(0), &[""; 0]).output;
        assert_eq!(
            (output.as_str(), form.values["output"].as_str()),
            (&*format!("{printed}\n"), code)
        );
        assert!(crate::mend(text.as_bytes(), &Limits::default()).is_none(), "{text}");
    }
}

#[test]
fn a_prompt_is_typed_as_words_or_as_an_output_and_ends_in_a_space() {
    let input =
        edited(START, &command(json!({"is": "paste", "gap": [0, 1], "yaml": "- input: x"})));
    let input = input.unwrap();
    for (code, prompt) in [
        ("Mark {total}", "Mark {total} "),
        ("Mark: ", "Mark: "),
        (r#""Mark:""#, "Mark: "),
        (r#""Mark " + total + ":""#, "Mark {total}: "),
        (r#""Mark " + total + 1"#, "Mark {total + 1} "),
        (r#"name & "?""#, "{name}? "),
        (r#""Mark", total + 1"#, "Mark {total + 1} "),
        ("width, height", "width, height "),
        (r#""yes" or "no""#, r#""yes" or "no" "#),
        ("Mark↵", "Mark↵"),
    ] {
        let values = json!({"prompt": code});
        let change = json!({"is": "change", "step": [0, 1], "kind": "Input", "values": values});
        let form = form(&edited(&input, &command(change)).unwrap(), &[0, 1], "Input").unwrap();
        assert_eq!((form.values["prompt"].as_str(), form.is_draft), (prompt, false));
    }
}

#[test]
fn a_written_prompt_gains_its_space_only_when_it_is_typed_again() {
    let before = "steps:\n  - input: x\n    prompt: '£'\n";
    let after = |values| {
        let change = json!({"is": "change", "step": [0, 0], "kind": "Input", "values": values});
        edited(before, &command(change)).unwrap()
    };
    assert_eq!(after(json!({"input": "y"})), before.replace('x', "y"));
    assert_eq!(after(json!({"prompt": "£ "})), before.replace("'£'", r#""£ ""#));
}

#[test]
fn whatever_is_typed_in_any_field_is_kept() {
    let awkward =
        ["x >", "\"Total:\", ", "a: b", "# no", "- 1 +", "{", "[1,", "'", "!", "*", "| x", "é ="];
    for kind in KINDS.iter().filter(|kind| kind.offered == Offered::Anywhere) {
        for field in kind.fields.iter().filter(|it| it.choices.is_empty() && it.key != "label") {
            for code in awkward {
                let (text, form) = typed(kind.name, field.key, code);
                assert_eq!(form.values[field.key].trim(), code.trim(), "{text}");
            }
        }
    }
}

#[test]
fn a_draft_is_drawn_and_flagged_and_fails_when_it_is_reached() {
    for kind in KINDS.iter().filter(|kind| kind.offered == Offered::Anywhere) {
        let Some(field) = kind.code() else { continue };
        let (text, form) = typed(kind.name, field.key, "1 +");
        assert!(form.is_draft && form.mistake.is_some(), "{text}");
        let (loaded, options) = (chart(&text), Default::default());
        assert!(
            crate::draw::svg(&crate::draw::Drawing::new(&loaded, &options).unwrap())
                .contains("1 +")
        );
        let flagged = Vec::from_iter(check::all(&loaded).into_iter().map(|it| it.message));
        assert_eq!(flagged, ["this block is not finished"], "{text}");
        let mut machine = crate::machine::Machine::new(Program::compile(loaded), Limits::default());
        let ended = machine.play(&mut crate::machine::Script::default(), &mut Chance::seeded(0));
        assert!(matches!(ended, Err(crate::machine::Failure::Fault(it)) if it.code == Code::Todo));
        let written = syntax::write(
            &syntax::parse(&Source::new("", &text), &Limits::default()).value.unwrap(),
        );
        assert_eq!(super::fields::form(&written, &[0, 1], kind.name).unwrap().values, form.values);
    }
}

#[test]
fn a_mistake_has_a_fix_only_if_that_mends_it() {
    for (kind, key, code, fix) in [
        ("Output", "output", "Hello there", Some(r#""Hello there""#)),
        ("Output", "output", "Hello", Some(r#""Hello""#)),
        ("Output", "output", "Hello, {name}!", Some(r#""Hello, {name}!""#)),
        ("Output", "output", r#""totl is", totl"#, Some(r#""totl is", total"#)),
        ("Output", "output", r#""Total:" total"#, Some(r#""Total:", total"#)),
        ("Output", "output", r#""Hello"#, Some(r#""Hello""#)),
        ("Output", "output", r#""Sum " + total"#, Some(r#""Sum " & total"#)),
        ("Output", "output", "OUTPUT total", Some("total")),
        ("Output", "output", "size(name)", Some("len(name)")),
        ("Output", "output", "total +", None),
        ("Output", "output", "The total is total", Some(r#""The total is", total"#)),
        ("Output", "output", "Half: total / 2", Some(r#""Half:", total / 2"#)),
        ("Output", "output", "Hello, name", Some(r#""Hello", name"#)),
        ("Output", "output", "Hello name", Some(r#""Hello", name"#)),
        ("Output", "output", "Hello there", Some(r#""Hello there""#)),
        ("Output", "output", "total x 2", Some("total * 2")),
        ("Output", "output", "The game is over", Some(r#""The game is over""#)),
        ("Output", "output", "Enter your name", Some(r#""Enter your name""#)),
        ("Output", "output", r#""Total: , total"#, Some(r#""Total:", total"#)),
        ("Output", "output", r#""Hello, world"#, Some(r#""Hello, world""#)),
        ("Set", "set", "total / 5 = mean", Some("mean = total / 5")),
        ("If", "if", "if total > 5 then", Some("total > 5")),
        ("If", "if", "total is bigger than 5", Some("total > 5")),
        ("If", "if", "total is not 5", Some("total != 5")),
        ("If", "if", "total >= 50%", Some("total >= 50")),
        ("Set", "set", "total = 3,5", Some("total = 3.5")),
        ("Output", "output", "name.upper()", Some("upper(name)")),
        ("If", "if", "total is even", Some("total mod 2 == 0")),
        ("If", "if", "total + 1 is odd", Some("(total + 1) mod 2 != 0")),
        ("While", "while", "while total < 5 do", Some("total < 5")),
        ("Set", "set", "total == 1", Some("total = 1")),
        ("Set", "set", "total++", Some("total += 1")),
        ("Set", "set", "total", None),
        ("If", "if", "total =< 5", Some("total <= 5")),
        ("If", "if", "if total > 5", Some("total > 5")),
        ("If", "if", "name == yes", Some(r#"name == "yes""#)),
        ("If", "if", "total == 1 or 2", Some("total == 1 or total == 2")),
        ("If", "if", "total == 1 or 2 or 3", Some("total == 1 or total == 2 or total == 3")),
        ("While", "while", "len(name > 0", None),
        ("For", "for", "i from 1 to 5", Some("i = 1 to 5")),
        ("For", "for", "i = 1", None),
        ("Input", "input", "my age", None),
    ] {
        let mistake = typed(kind, key, code).1.mistake.expect(code);
        assert_eq!(
            (mistake.key, mistake.fix.as_deref()),
            (key, fix),
            "{code}: {}",
            mistake.message
        );
    }
}
