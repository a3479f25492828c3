//! Pseudocode says what the chart does, in the exam's words wherever it has them.

use lozenge::BUNDLED;
use lozenge::generate::pseudocode;

use crate::common::random::{self, Settings};
use crate::support::chart;

/// Each chart, and under it its pseudocode.
fn written(charts: &[&str]) -> String {
    charts
        .iter()
        .map(|yaml| format!("=====\n{yaml}\n-----\n{}\n", pseudocode(&chart(yaml))))
        .collect()
}

#[test]
fn bundled_charts() {
    for name in ["guess-the-number", "binary-search", "hanoi", "menu", "sales-tax", "class-list"] {
        let bundled = BUNDLED.iter().find(|bundled| bundled.name == name).expect(name);
        insta::assert_snapshot!(name, pseudocode(&chart(bundled.text)));
    }
}

#[test]
fn expressions_keep_their_meaning() {
    for (code, expected) in [
        ("(a + b) div 2 mod 3", "MOD(DIV(a + b, 2), 3)"),
        ("a * b div 2 * a", "DIV(a * b, 2) * a"),
        ("1 <= a < b or not a == b", "(1 <= a AND a < b) OR NOT (a = b)"),
        ("1 < random(a, b) < 3", "1 < RANDOMINT(a, b) < 3"),
        ("1e-7 + 2.5e3 + 1e21", "0.0000001 + 2500.0 + 1000000000000000000000.0"),
        ("a != b and true", "a <> b AND TRUE"),
        ("upper(t) + t[a]", "UCASE(t) & SUBSTRING(t, a, 1)"),
        ("round(a / len(t))", "ROUND(a / LENGTH(t), 0)"),
        ("t + 'say \"x\"'", "t & \"say \" & CHR(34) & \"x\" & CHR(34)"),
        ("t + 'a\u{200b}b\u{a0}c'", "t & \"a\" & CHR(8203) & \"b\" & CHR(160) & \"c\""),
    ] {
        let yaml = format!("steps:\n- set: a = 1; b = 2; t = 'abc'\n- set: x = {code}\n");
        assert_eq!(pseudocode(&chart(&yaml)).lines().last().unwrap(), format!("x ← {expected}"));
    }
}

#[test]
fn a_counting_loop_is_a_for_only_where_that_means_the_same() {
    for (heading, body, after, expected) in [
        ("1 to n", "output: i", "pass", "FOR i ← 1 TO n"),
        ("n down to 1", "pass", "pass", "FOR i ← n TO 1 STEP -1"),
        ("9 down to 1 step n + 1", "pass", "pass", "FOR i ← 9 TO 1 STEP -(n + 1)"),
        ("0 to len(a) - 1", "set: a[i] = 0", "pass", "FOR i ← 0 TO LENGTH(a) - 1"),
        ("0 to a[0]", "set: a[0] = 0", "pass", "WHILE i <= a[0] DO"),
        ("0 to len(a)", "call: remove_at(a, 0)", "pass", "WHILE i <= LENGTH(a) DO"),
        ("1 to len(a)", "call: append(b, i)", "pass", "FOR i ← 1 TO LENGTH(a)"),
        ("1 to len(a)", "output: random(1, 6)", "pass", "FOR i ← 1 TO LENGTH(a)"),
        ("1 to len(a)", "call: append(same, i)", "pass", "WHILE i <= LENGTH(a) DO"),
        ("1 to random(1, 6)", "pass", "pass", "WHILE i <= RANDOMINT(1, 6) DO"),
        ("1 to n", "set: n = 2", "pass", "WHILE i <= n DO"),
        ("1 to n", "set: i = 9", "pass", "WHILE i <= n DO"),
        ("1 to n", "pass", "output: i", "WHILE i <= n DO"),
        ("1 to n step 0.5", "pass", "pass", "WHILE i <= n DO"),
    ] {
        let yaml = format!(
            "steps:\n- set: n = 3; a = [1]; b = []; same = a\n- for: i = {heading}\n  do:\n  - {body}\n- {after}\n"
        );
        let code = pseudocode(&chart(&yaml));
        assert!(code.lines().any(|line| line == expected), "{yaml}\n{code}");
    }
}

#[test]
fn what_the_style_lacks_is_explained() {
    insta::assert_snapshot!(written(&[
        "steps:
- input: n
  prompt: \"How many? \"
  min: 1
  max: 9
- for: i = 1 to n
  do:
  - {if: i == 2, then: continue}
  - for: c in \"ab\"
    do: [{if: c == \"b\", then: break}, {output: \"{i / 3:.2}{c:>4}\", newline: false}]
- output: [\"Last\", i]",
        "steps:
- input: rand(n)
  digits: 2
- {if: n > 50, then: goto b}
- label: a
  for: d in digits(n)
  do: [output: d]
- {label: b, set: n -= 20}
- {if: n > 0, then: goto a}",
    ]));
}

#[test]
fn only_a_procedure_is_called_with_call() {
    let code = pseudocode(&chart(
        "steps: [set: 'unused = 1; CHAR = 2', call: f(), call: p()]
functions:\n  f(): [return: 1.5]\n  p(): [pass]",
    ));
    for line in [
        "FUNCTION f RETURNS REAL",
        "DECLARE unused_ : REAL",
        "unused_ ← f()",
        "CALL p",
        "CHAR_ ← 2",
    ] {
        assert!(code.lines().any(|own| own == line), "no {line} in\n{code}");
    }
}

#[test]
fn the_header_has_what_only_other_syllabuses_have() {
    for (beyond, within, explained) in [
        ("output: left('ab', 1)", "output: len('ab')", "LEFT("),
        ("output: right('ab', 1)", "output: len('ab')", "RIGHT("),
        ("output: eof('a.txt')", "output: 1", "EOF("),
        ("output: pi", "set: pi = 3; x = pi", "pi is"),
        ("const: N = 2 * 3", "const: N = -6", "A CONSTANT"),
        ("{open: \"a.txt\", mode: append}", "{open: \"a.txt\", mode: write}", "FOR APPEND"),
        (
            "case: 1\n- {when: 1 to 2, then: pass}",
            "case: 1\n- {when: 1, then: pass}",
            "A part of a CASE",
        ),
    ] {
        for (step, is_explained) in [(beyond, true), (within, false)] {
            let code = pseudocode(&chart(&format!("steps:\n- {step}\n")));
            assert_eq!(code.contains(&format!("//   {explained}")), is_explained, "{code}");
        }
    }
}

#[test]
fn a_global_array_is_declared_once_above_the_procedures() {
    let code = pseudocode(&chart(
        "steps: [{declare: 'a[2]', as: int}, call: f()]
functions:\n  f(): [global: 'a, b', {declare: 'b[3]', as: int}, output: a]",
    ));
    let is_key = |line: &&str| line.contains("DECLARE") || line.starts_with("PROCEDURE");
    assert_eq!(
        Vec::from_iter(code.lines().filter(is_key)),
        [
            "DECLARE a : ARRAY[0:1] OF INTEGER",
            "PROCEDURE f",
            "    DECLARE b : ARRAY[0:2] OF INTEGER"
        ]
    );
}

#[test]
fn users_words_stay_in_their_comments_and_strings() {
    insta::assert_snapshot!(written(&[r#"title: "One\nSTOP\rSTOP\u2028STOP"
steps:
- set: NEXT = 1; NEXT_ = 2; LENGTH = len("a")
  note: "two\nOUTPUT 1\e[2J"
- output: "a\", NEXT, \"b\n\tc\r"
- todo: "say \"hi\"\nSTOP""#]));
}

#[test]
fn a_draft_is_marked_and_keeps_the_steps_inside_it() {
    insta::assert_snapshot!(written(&["steps:
- {set: x =, draft: true}
- {while: x >, draft: true, do: [output: 1]}
- {if: , draft: true, then: []}"]));
}

#[test]
fn every_line_is_whole_and_everything_opened_is_closed() {
    let samples = (0..200).map(|seed| random::chart(seed, Settings::varied(seed)).yaml);
    for yaml in samples.chain(BUNDLED.iter().map(|bundled| bundled.text.to_owned())) {
        let (code, mut open) = (pseudocode(&chart(&yaml)), Vec::new());
        assert!(!code.contains(|it: char| it.is_control() && it != '\n'), "{code}");
        for line in code.lines().map(str::trim).filter(|line| !line.starts_with("//")) {
            assert!(line.matches('"').count() % 2 == 0, "{line}");
            match line.split(' ').next().unwrap() {
                word @ ("IF" | "WHILE" | "CASE" | "FUNCTION" | "PROCEDURE") => {
                    open.push(format!("END{word}"));
                }
                "FOR" => open.push("NEXT".into()),
                "REPEAT" => open.push("UNTIL".into()),
                word @ ("ENDIF" | "ENDWHILE" | "ENDCASE" | "ENDFUNCTION" | "ENDPROCEDURE"
                | "NEXT" | "UNTIL") => assert_eq!(open.pop().as_deref(), Some(word), "{code}"),
                _ => {}
            }
        }
        assert!(open.is_empty(), "{code}");
    }
}
