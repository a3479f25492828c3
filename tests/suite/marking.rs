//! What a mark rests on: how numbers and letters are read, `says`, part marks, and budgets.

use std::process::Stdio;
use std::sync::Arc;

use lozenge::grade::{Marker, Status, reports};
use lozenge::syntax::parse_cases;
use lozenge::{Limits, Source};

use crate::support::{Folder, Ran, chart};

const ECHO: &str = "steps:\n- input: line\n  as: text\n- output: line\n";

fn run(folder: &Folder, command: &str) -> Ran {
    folder.lozenge(&Vec::from_iter(command.split(' ')), "")
}

/// The score and the status of each chart.
#[track_caller]
fn scores(folder: &Folder, flags: &str) -> Vec<String> {
    let ran = run(folder, &format!("grade in --format csv {flags}"));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    let score = |row: &str| Vec::from_iter(row.split(',').skip(1).take(3)).join(" ");
    ran.stdout.lines().skip(1).map(score).collect()
}

/// Each is a line that is printed, the other keys of its test, and whether that passes.
#[track_caller]
fn passes(rows: &[(&str, &str, bool)]) {
    let tests = rows.iter().map(|(line, keys, _)| format!("- {{input: \"{line}\", {keys}}}\n"));
    let folder =
        Folder::new().with("chart.yaml", format!("{ECHO}tests:\n{}", String::from_iter(tests)));
    let ran = run(&folder, "test chart.yaml");
    for (row, number) in rows.iter().zip(1..) {
        let verdict = if row.2 { "ok  " } else { "FAIL" };
        assert!(ran.stdout.contains(&format!("  {verdict}  test {number}\n")), "{row:?}\n{ran:?}");
    }
}

#[test]
fn numbers_are_read_as_people_write_them() {
    passes(&[
        ("$1,083.88", "output: 1083.88, match: numbers", true),
        ("Area: 12 cm^2", "output: 12, match: numbers", true),
        ("Balance: -$5.50", "output: -5.5, match: numbers", true),
        ("Sum is .5", "output: 0.5, match: numbers", true),
        ("1,2,3", "output: 1 2 3, match: numbers", true),
        ("100,200", "output: 100 200, match: numbers", true),
        ("-$5.50", "output: 5.5, match: numbers", false),
        ("1,164", "output: 164, match: numbers", false),
        ("12345.68", "output: 12345.67, match: numbers", false),
        ("3628801", "output: 3628800, match: numbers", false),
        ("9007199254740993", "output: 9007199254740992, match: numbers", false),
        ("3628801", "output: 3628800, tolerance: 0.001", true),
    ]);
}

#[test]
fn letters_are_compared_as_they_look() {
    passes(&[
        ("GEÇTİ", "output: geçti, ignore_case: true", true),
        ("KALDI", "output: kaldı, ignore_case: true", true),
        ("GROSS", "output: groß, ignore_case: true", true),
        ("ΟΔΟΣ", "output: οδος, ignore_case: true", true),
        (r"Me\u0301dia", "output: Média", true),
        ("Media", "output: Média, ignore_case: true", false),
    ]);
}

#[test]
fn a_test_can_state_the_answer() {
    passes(&[
        ("Mean 55.33: you Pass!", "says: [55.3, PASS], never: [FAIL]", true),
        ("pass, with 55.3", "says: [55.3, PASS]", false),
        ("155.3 pass", "says: [55.3, PASS]", false),
        ("55.4 pass", "says: [55.3, PASS]", false),
        ("55.4", "says: 55.3, tolerance: 0.01", true),
        ("55.3 passed", "says: [55.3, PASS]", false),
        ("55.3 passed", "says: [55.3, [PASS, passed]]", true),
        ("55.3 passed", "says: [55.3, PASS|passed]", true),
        ("pass or fail", "says: pass, never: fail", false),
        ("no failure", "never: fail", true),
        ("It is NOT  prime", "says: not prime", true),
        ("not a prime", "says: not prime", false),
        ("is-4", "says: -4", true),
        ("5", "says: [5, 5]", false),
        ("12 cm", r"says: '/^\d+ (cm|mm)/'", true),
        ("12 km", r"says: '/^\d+ (cm|mm)/'", false),
        ("1 < 2", "says: [1, <, 2]", true),
    ]);
}

#[test]
fn a_title_is_neither_a_right_answer_nor_a_wrong_one() {
    let chart =
        |word| format!("steps: [{{output: 'Odd or even?'}}, {{input: n}}, {{output: '{word}'}}]");
    let folder = Folder::new().with("cases.yaml", "tests: [{input: 2, says: even, never: odd}]");
    let folder = folder.with("in/a.yaml", chart("even")).with("in/b.yaml", chart("Bye"));
    assert_eq!(scores(&folder, "--cases cases.yaml"), ["1 1 pass", "0 1 fail"]);
}

#[test]
fn a_mistake_in_a_cases_file_is_placed() {
    for (cases, said) in [
        ("tests:\n- says: ['/(/']", "regular expression cannot be read"),
        ("tests:\n- says: ['a|']", "nothing here to look for"),
        ("tests:\n- never: [{a: b}]", "not a number or a word"),
        ("forbid:\n- goto: lots", "points are a number"),
        ("meanings:\n  - composite", "what some words mean"),
        ("meanings:\n  composite:", "what some words mean"),
    ] {
        let folder = Folder::new().with("chart.yaml", ECHO).with("cases.yaml", cases);
        let ran = run(&folder, "test chart.yaml --cases cases.yaml");
        assert!(
            ran.status == 1 && ran.stderr.contains(said) && ran.stderr.contains("cases.yaml:2:"),
            "{ran:?}"
        );
    }
}

#[test]
fn writing_a_chart_again_keeps_every_test() {
    let tests = "\ntests:\n  - input: [a]\n    says: [1, [x, y z], /a|b/]\n    never: [c]\n  - output: a\n    match: answers\n";
    let folder = Folder::new().with("chart.yaml", format!("{ECHO}{tests}"));
    let written = run(&folder, "export chart.yaml --to yaml").quietly();
    assert!(written.ends_with(tests), "{written}");
}

#[test]
fn an_older_mode_says_what_it_does_not_see() {
    let parity = |even: &str, odd: &str| {
        format!(
            "steps: [{{input: n, min: 1, max: 20}}, {{if: n mod 2 == 0, then: {{output: '{even}'}}, else: {{output: '{odd}'}}}}]"
        )
    };
    let folder = Folder::new().with("model.yaml", parity("{n} is even", "{n} is odd"));
    let folder = folder
        .with("in/a.yaml", parity("EVEN", "ODD"))
        .with("in/b.yaml", parity("{n} odd", "{n} even"));
    let folder = folder
        .with("cases.yaml", "tests: [{input: 1, output: 1 is odd}, {input: 2, output: 2 is even}]");
    for scheme in ["--against model.yaml", "--cases cases.yaml"] {
        let said = run(&folder, &format!("grade in {scheme}")).stderr;
        assert!(
            said.starts_with(
                "warning: 1 chart fails only by its wording\n  = hint: `--match answers`"
            ),
            "{said}"
        );
        let said = run(&folder, &format!("grade in {scheme} --match numbers")).stderr;
        assert!(said.starts_with("warning: `numbers` ignores words"), "{said}");
    }
    let ran = run(&folder, "verify in/b.yaml --against model.yaml --match numbers");
    assert!(ran.status == 0 && ran.stderr.contains("ignores words"), "{ran:?}");
}

#[test]
fn a_rule_can_be_worth_points() {
    let folder = Folder::new().with("in/a.yaml", "steps: [{goto: a}, {label: a, output: 1}]");
    let folder = folder.with("in/b.yaml", "steps: [{for: i = 1 to 1, do: {output: i}}]");
    let folder = folder
        .with("cases.yaml", "forbid: [goto: 2, sum]\nrequire: {loop: 0.5}\ntests: [output: 1]");
    assert_eq!(scores(&folder, "--cases cases.yaml"), ["1 3.5 fail", "3.5 3.5 pass"]);
    assert!(
        run(&folder, "grade in --cases cases.yaml")
            .stdout
            .contains("failed: does without `goto`; uses a loop")
    );
}

#[test]
fn a_test_that_passed_is_said_to_though_a_rule_costs_its_marks() {
    let folder = Folder::new().with("in/a.yaml", "steps: [{goto: a}, {label: a, output: 1}]");
    let folder = folder.with("cases.yaml", "forbid: [goto]\ntests: [output: 1, output: 2]");
    assert_eq!(scores(&folder, "--cases cases.yaml --feedback out"), ["0 2 fail"]);
    let page = folder.read("out/a.html");
    assert!(
        page.contains("withheld for the rule above:</b> test 1")
            && page.contains("Not passed:</b> test 2"),
        "{page}"
    );
    assert!(
        run(&folder, "grade in --cases cases.yaml --format junit")
            .stdout
            .contains(r#"failures="2""#)
    );
}

#[test]
fn an_input_that_checks_itself_can_be_forbidden() {
    let folder = Folder::new().with("in/a.yaml", "steps: [{input: n, min: 1}]");
    let folder = folder.with("in/b.yaml", "steps: [{input: n, from: [1, 2]}]");
    let folder = folder.with(
        "in/c.yaml",
        "steps: [{input: n, as: int, try: {min: 1, max: 2}}, {input: rand(d), min: 1, max: 6}]",
    );
    let mut folder = folder.with("in/d.yaml", "steps: [{output: '{max(1, 2)}'}]");
    for (rule, expected) in
        [("validation", "0011"), ("min, max, from", "0011"), ("min, max", "1110")]
    {
        folder = folder.with("cases.yaml", format!("forbid: [{rule}]"));
        let scores = scores(&folder, "--cases cases.yaml");
        assert_eq!(String::from_iter(scores.iter().map(|it| &it[..1])), expected, "{rule}");
    }
}

#[test]
fn leniently_an_unknown_name_costs_only_the_tests_that_reach_it() {
    let chart = |bad| {
        format!(
            "steps: [{{input: n}}, {{if: n > 0, then: {{output: n}}, else: {{output: {bad}}}}}]"
        )
    };
    let folder = Folder::new().with("in/a.yaml", chart("totl")).with("in/b.yaml", chart("abss(n)"));
    let folder = folder.with("cases.yaml", "tests: [{input: 1, output: 1}, {input: 0, output: 0}]");
    assert_eq!(scores(&folder, "--cases cases.yaml"), ["0 2 error"; 2]);
    assert_eq!(scores(&folder, "--cases cases.yaml --lenient --feedback out"), ["1 2 fail"; 2]);
    assert!(folder.read("out/b.html").contains("did you mean `abs`?"));
}

#[test]
fn a_page_shows_an_endless_loop_once_with_its_cause_and_its_path() {
    let endless =
        "steps:\n- input: n\n- set: spare = 1\n- while: n > 0\n  do: {set: t = n}\n- output: n\n";
    let cases = "tests: [{input: 1, output: 0}, {input: 2, output: 0}, {input: 3, output: 0}, {input: 0, output: 0}]";
    let folder = Folder::new().with("in/a.yaml", endless).with("cases.yaml", cases);
    assert_eq!(
        scores(&folder, "--cases cases.yaml --feedback out --max-steps 200000"),
        ["1 4 fail"]
    );
    let page = folder.read("out/a.html");
    for once in ["has not ended", "warning: nothing in", "warning: `spare`"] {
        assert_eq!(page.matches(once).count(), 1, "{once}: {page}");
    }
    assert!(
        page.contains("[data-block='5'] .shape { stroke")
            && page.contains("[data-block='6'] { opacity"),
        "{page}"
    );

    let folder = folder.with("cases.yaml", "tests: [{input: 1, output: 0, hidden: true}]");
    scores(&folder, "--cases cases.yaml --feedback out --max-steps 1000");
    assert!(!folder.read("out/a.html").contains("opacity"));
}

#[test]
fn marks_are_never_given_for_comparing_nothing() {
    let dice = |sign| {
        format!(
            "steps: [{{set: t = 0}}, {{for: i = 1 to 100, do: {{set: 't {sign} random(1, 6)'}}}}, {{output: t}}]"
        )
    };
    let folder = Folder::new()
        .with("model.yaml", dice("+="))
        .with("silent.yaml", "steps: [{input: n, as: bool}]");
    let folder = folder
        .with("in/a.yaml", "steps: [pass]")
        .with("in/b.yaml", dice("+="))
        .with("in/c.yaml", dice("="));
    assert_eq!(
        scores(&folder, "--against model.yaml --max-runs 20"),
        ["0 1 fail", "1 1 pass", "0 1 fail"]
    );
    assert_eq!(
        run(&folder, "verify in/c.yaml --against model.yaml --max-runs 5 --format json").status,
        1
    );
    for command in [
        "grade in --against silent.yaml",
        "grade in --against model.yaml --max-inputs 9 --max-runs 9",
        "verify in/a.yaml --against model.yaml --max-inputs 9",
    ] {
        let ran = run(&folder, command);
        assert!(
            ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("nothing to compare"),
            "{ran:?}"
        );
    }
}

#[test]
fn a_slow_chart_is_tried_as_far_as_its_budget_goes() {
    let folder = Folder::new().with(
        "model.yaml",
        "steps: [{input: n, try: {min: 1, max: 3000}}, {output: n * (n + 1) div 2}]",
    );
    let looping =
        "steps: [{input: n}, {set: t = 0}, {for: i = 1 to n, do: {set: t += i}}, {output: t}]";
    let folder = folder
        .with("in/a.yaml", looping)
        .with("in/b.yaml", looping.replace("t += i", "t += i + i div 500"));
    let folder =
        folder.with("in/c.yaml", looping.replace("{input", "{set: 'a = fill(30000, 0)'}, {input"));
    let flags = "--against model.yaml --budget 100000";
    assert_eq!(scores(&folder, flags), ["1 1 pass", "0 1 fail", "1 1 pass"]);
    assert_eq!(
        scores(&folder, &format!("{flags} --match answers")),
        ["1 1 pass", "0 1 fail", "0 1 review"]
    );
    let said = run(&folder, &format!("grade in {flags}")).quietly();
    assert!(said.contains("tried on 4 runs of 3,000"), "{said}");
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let folder =
        Folder::new().with("chart.yaml", format!("{ECHO}tests: [{{input: a, output: b}}]"));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = folder.command(&["test", "chart.yaml"]);
    assert_eq!(command.stdout(Stdio::from(writer)).status().unwrap().code(), Some(1));
}

#[test]
fn the_first_releases_marker_still_marks() {
    let limits = Limits::default();
    let cases = |text| parse_cases(&Source::new("cases.yaml", text), &limits).value;
    assert_eq!(cases("tests: [says: 1]"), None);
    let model = Arc::new(chart("steps: [{input: n, min: 1, max: 3}, {output: n * 2}]"));
    let cases = cases("tests: [{input: 2, output: 4}]").unwrap();
    let marker = Marker { cases, reference: Some((model, 2.0)), ..Marker::default() };
    let source = Source::new("a.yaml", "steps: [{input: n}, {output: n + 2}]");
    let class = [
        marker.mark(&source, Some(&Arc::new(chart(source.text()))), &[]),
        marker.unreadable("b.yaml", "gone"),
    ];
    assert_eq!(class.each_ref().map(|marks| marks.status), [Status::Fail, Status::Error]);
    let rows = "a.yaml,1,3,fail,failed: agreement with the model answer\nb.yaml,0,3,error,gone\n";
    assert!(
        reports::csv(&class).ends_with(rows)
            && reports::page(&class[0], None).contains("input: [1]")
    );
}
