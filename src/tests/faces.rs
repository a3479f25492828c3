//! A drawing says all that runs, in the words and symbols that a marker expects.

use crate::draw::Symbol::{self, Data, Decision, Process, Subroutine};
use crate::draw::{Diagram, DiagramOptions, Face};
use crate::tests::common::{chart, short_yaml};

/// The main chart's blocks, between its Start and its End.
fn faces(short: &str, exam: bool) -> Vec<Face> {
    let (chart, options) =
        (chart(&short_yaml(short)), DiagramOptions { exam, ..Default::default() });
    let mut faces = Diagram::new(&chart, &options).unwrap().sub_charts.remove(0).faces;
    faces.pop();
    faces.split_off(1)
}

fn words(short: &str, exam: bool) -> Vec<String> {
    faces(short, exam).into_iter().map(|face| face.text).collect()
}

#[test]
fn a_domain_is_an_annotation_that_nobody_had_to_write() {
    #[rustfmt::skip]
    let cases = [
        ("x, min: 1, max: 4", "whole number from 1 to 4"),
        ("x, as: real, min: 0.5", "number ≥ 0.5"),
        ("x, max: n - 1", "whole number ≤ n - 1"),
        ("rand(x), digits: 4, distinct: true", "4-digit number, no digit repeated"),
        ("rand(x), digits: n + 1", "(n + 1)-digit number"),
        ("rand(x), digits: size", "(size)-digit number"),
        ("rand(x), digits: 1", "whole number from 1 to 9"),
        ("x, as: text, digits: 1", "one digit"),
        ("x, as: text, digits: 3", "3-digit text"),
        (r#"x, from: ["y", "n"]"#, r#"one of ["y", "n"]"#),
        (r#"x, from: "abcdefgh0123456789""#, "one of a–h, 0–9"),
        (r#"x, from: "abcdefx""#, r#"one of "abcdefx""#),
        ("rand(x), shuffle: cards", "cards in random order"),
        ("x, shuffle: cards", "cards in any order"),
        ("x, min: 1, note: Ask nicely", "whole number ≥ 1\n\nAsk nicely"),
    ];
    for (step, note) in cases {
        let face = faces(&format!("- {{input: {step}}}"), false).remove(0);
        let target = step.split(',').next().unwrap();
        assert_eq!((face.text, face.note.unwrap()), (format!("INPUT {target}"), note.into()));
    }
    assert_eq!(faces("- {input: x, try: {min: 1, max: 4}}", false)[0].note, None);
}

#[test]
fn in_an_exam_an_input_that_asks_again_is_its_loop() {
    let yaml =
        short_yaml("- {input: 'a, b', as: real, min: 1, max: 4, text: Read both} | - output: a");
    let (chart, options) = (chart(&yaml), DiagramOptions { exam: true, ..Default::default() });
    let sub_chart = Diagram::new(&chart, &options).unwrap().sub_charts.remove(0);
    let mut arrows = Vec::new();
    for (block, face) in sub_chart.faces() {
        for exit in sub_chart.flow.exits(block) {
            let answer = sub_chart.answer(block, exit.arrow.branch).unwrap_or_default();
            arrows.push(format!(
                "{} {answer}> {}",
                face.text,
                sub_chart.faces[exit.to.index()].text
            ));
        }
    }
    let expected = [
        "Start > INPUT a",
        "INPUT a > a >= 1 and a <= 4?",
        "a >= 1 and a <= 4? Yes> INPUT b",
        "a >= 1 and a <= 4? No> INPUT a",
        "INPUT b > b >= 1 and b <= 4?",
        "b >= 1 and b <= 4? Yes> OUTPUT a",
        "b >= 1 and b <= 4? No> INPUT b",
        "OUTPUT a > End",
    ];
    assert_eq!(arrows, expected);
}

#[test]
fn in_an_exam_what_is_never_asked_again_has_no_loop() {
    let steps = "- {input: rand(x), min: 1, max: 6} | - {read: y, min: 0} | - {input: z, as: int}";
    let expected =
        ["INPUT rand(x)\n(whole number from 1 to 6)", "READ y\n(whole number ≥ 0)", "INPUT z"];
    assert_eq!(words(steps, true), expected);
}

#[test]
fn in_an_exam_a_diamond_never_tests_other_than_the_run_does() {
    let cases: [(&str, &[&str]); 4] = [
        ("max: len(a)", &["INPUT x\n(whole number)", "x <= len(a)?"]),
        ("min: x + 1", &["INPUT x\n(whole number ≥ x + 1)"]),
        ("max: top()", &["INPUT x\n(whole number ≤ top())"]),
        ("max: random()", &["INPUT x\n(whole number ≤ random())"]),
    ];
    for (domain, expected) in cases {
        assert_eq!(
            words(&format!("- {{input: x, {domain}}} || top(): [return: 9]"), true),
            expected
        );
    }
}

#[test]
fn in_an_exam_a_text_in_code_keeps_its_meaning() {
    let expected = r#"RETURN (not a) & " " & (b + 1) & -c"#;
    let chart = chart(&short_yaml(r#"- pass || f(a, b, c): [return: "{not a} {b + 1}{-c}"]"#));
    let options = DiagramOptions { exam: true, ..Default::default() };
    assert_eq!(Diagram::new(&chart, &options).unwrap().sub_charts[1].faces[1].text, expected);
}

#[test]
fn in_an_exam_an_output_lists_what_it_prints() {
    #[rustfmt::skip]
    let cases = [
        (r#""Total: {total}""#, r#"OUTPUT "Total: ", total"#),
        (r#"["Total:", total]"#, r#"OUTPUT "Total: ", total"#),
        ("a, b", r#"OUTPUT a, " ", b"#),
        (r#""{a + b} left""#, r#"OUTPUT a + b, " left""#),
        (r#""{mean:.2} {name:<8}""#, r#"OUTPUT fixed(mean, 2), " ", pad_right(name, 8)"#),
        (r#""{{{a}}}""#, r#"OUTPUT "{", a, "}""#),
        (r#""a\n{b}""#, "OUTPUT \"a\"\nOUTPUT b"),
    ];
    for (value, expected) in cases {
        assert_eq!(words(&format!("- output: {value}"), true), [expected]);
    }
}

#[test]
fn only_the_charts_own_functions_are_subroutines() {
    let cases: [(&str, Symbol); 7] = [
        ("set: x = 1 + twice(2)", Subroutine),
        ("call: twice(2)", Subroutine),
        ("call: append(a, twice(2))", Subroutine),
        ("call: append(a, 2)", Process),
        ("set: x = abs(2)", Process),
        ("output: twice(2)", Data),
        ("{if: twice(2) > 1, then: []}", Decision),
    ];
    for (step, symbol) in cases {
        let face = faces(&format!("- {step} || twice(n): [return: 2 * n]"), false).remove(0);
        assert_eq!(face.symbol, symbol, "{step}");
    }
    assert_eq!(faces("- set: x = abs(2) || abs(n): [return: n]", false)[0].symbol, Subroutine);
}

#[test]
fn printed_lines_are_lines_and_code_is_spelt_as_written() {
    let steps = r#"- output: "1. Open\n2. Exit" | - set: g[0, 0] = g[1][2] + g[3, 4][5]"#;
    let expected = ["OUTPUT \"1. Open\"\nOUTPUT \"2. Exit\"", "g[0, 0] = g[1][2] + g[3, 4][5]"];
    assert_eq!(words(steps, false), expected);
    let text = Diagram::new(&chart(&short_yaml(steps)), &Default::default()).unwrap().text();
    assert!(text.contains(r#"Output: "1. Open"; "2. Exit"."#), "{text}");
}

/// The expected letters are in the order that they are shown in, from the left.
#[test]
fn code_keeps_its_order_and_each_text_its_own_direction() {
    let cases = [
        ("set: x = א - 1", "x = א - 1"),
        ("set: א = ב / ג", "א = ב / ג"),
        ("{if: אב >= 55, then: []}", "בא >= 55?"),
        (r#"output: "אב ✅ ג!""#, r#"OUTPUT "!ג ✅ בא""#),
        (r#"output: "א {ב - 1} ג""#, r#"OUTPUT "ג {ב - 1} א""#),
        ("{set: x = 1, text: אב ג?}", "?ג בא"),
    ];
    for (step, expected) in cases {
        let line = words(&format!("- {step}"), false).remove(0);
        let info = unicode_bidi::ParagraphBidiInfo::new(&line, Some(unicode_bidi::Level::ltr()));
        let shown = info
            .reorder_line(0..line.len())
            .replace(|c| ('\u{2066}'..='\u{2069}').contains(&c), "");
        assert_eq!(shown, expected);
    }
}
