//! Exercises on the command line: their keys, their hints, and marks that a student cannot change.

use lozenge::COURSE;

use crate::support::{Folder, Ran, complaints};

const DOUBLE: &str = "task: Double it.
forbid: [goto]
hints: [Use `*`.]
steps:
  - input: n
  - output: n + 2
tests:
  - {name: two, input: 2, output: 4}
  - name: five
    input: 5
    output: 10
    hints:
      - Try it on paper.
      - {if_says: 7, then: That adds.}
      - {if_says: 25, then: That squares.}
      - {if_error: zero, then: Never divide by 0.}
";

fn lozenge(folder: &Folder, arguments: &str) -> Ran {
    folder.lozenge(&Vec::from_iter(arguments.split(' ')), "")
}

/// Each student's score, by the teacher's copy.
fn scores(teachers: &str, students: &[String]) -> Vec<String> {
    let mut folder = Folder::new().with("task.yaml", teachers);
    for (number, chart) in students.iter().enumerate() {
        folder = folder.with(&format!("class/{number}.yaml"), chart);
    }
    let marks = lozenge(&folder, "grade class --cases task.yaml --format csv").quietly();
    marks.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().into()).collect()
}

#[test]
fn hints_come_one_at_a_time_and_the_one_for_this_mistake_first() {
    let hints = |code: &str, count: usize| {
        let folder = Folder::new().with("a.yaml", DOUBLE.replace("n + 2", code));
        let said = lozenge(&folder, &format!("test a.yaml --hints {count}")).stdout;
        said.split_once("  Hint for “five”:\n").map_or(String::new(), |(_, hints)| hints.into())
    };
    assert_eq!(hints("n + 2", 1), "    That adds.\n  `--hints 2` gives another.\n");
    assert_eq!(hints("n * n", 9), "    That squares.\n    Try it on paper.\n    Use `*`.\n");
    assert!(hints("12 / (5 - n)", 1).starts_with("    Never divide by 0.\n"));
    assert_eq!([hints("n + 2", 0), hints("n * 2", 1)], ["", ""]);
}

#[test]
fn a_chart_is_held_to_its_own_rules_unless_there_are_cases() {
    let chart = DOUBLE.replace("n + 2", "n * 2\n  - goto: out\n  - label: out");
    let folder = Folder::new().with("a.yaml", chart).with("cases.yaml", "forbid: [sorted]");
    let own = lozenge(&folder, "test a.yaml");
    assert!(own.status == 1 && own.stderr.contains("does not allow `goto`"), "{own:?}");
    assert_eq!(lozenge(&folder, "test a.yaml --cases cases.yaml").status, 0);
}

#[test]
fn changing_the_tests_or_the_rules_earns_nothing() {
    let solved = DOUBLE.replace("n + 2", "n * 2");
    let jumps =
        solved.replace("[goto]", "[]").replace("tests:", "  - goto: a\n  - label: a\ntests:");
    let students = [solved, DOUBLE.replace("output: 10", "output: 7"), jumps];
    assert_eq!(scores(DOUBLE, &students), ["2", "1", "0"]);
}

#[test]
fn given_blocks_must_each_be_used_once_and_unchanged() {
    let chart = |steps: &str| format!("kind: order\nsteps: [{steps}]\ntests: [{{output: 4}}]\n");
    let students = [
        "set: a = 2, set: b=2*a, pass, output: b",
        "set: a = 2, set: b = a + 2, pass, output: b",
        "set: a = 2, set: b = 2 * a, output: b",
        "set: a = 2, set: a = 2, set: b = 2 * a, pass, output: b",
    ];
    let teachers = chart("output: b, pass, set: b = 2 * a, set: a = 2");
    assert_eq!(scores(&teachers, &students.map(chart)), ["1", "0", "0", "0"]);
}

#[test]
fn a_breaking_test_is_judged_by_the_teachers_chart_and_model() {
    let chart = |sign: &str, model: &str, tests: &str| {
        format!(
            "kind: break\nsteps: [input: n, output: n {sign} 18]\ntests: [{tests}]
model: [{{input: n, min: 0}}, output: n {model} 18]\n"
        )
    };
    let students = [
        chart(">", ">=", "{input: 3, output: false}, {input: 18, output: true}"),
        chart(">", ">=", "{input: 18, output: true}, {input: 18, output: false}"),
        chart(">", ">=", "{input: -1, output: true}"),
        chart("<", ">=", "{input: 30, output: true}"),
        chart(">", "<", "{input: 30, output: false}"),
        chart(">", ">=", ""),
    ];
    assert_eq!(scores(&chart(">", ">=", ""), &students), ["1", "0", "0", "0", "0", "0"]);

    let folder = Folder::new().with("class/a.yaml", &students[0]);
    let folder = folder.with("task.yaml", chart(">", ">= limit +", ""));
    let ran = lozenge(&folder, "grade class --cases task.yaml");
    assert!(ran.status == 1 && ran.stdout.is_empty() && ran.stderr.contains("`limit`"), "{ran:?}");
}

#[test]
fn a_partial_run_is_judged_on_what_it_has_printed() {
    let test = |steps: &str, partial: bool| {
        let chart =
            format!("steps: [{steps}]\ntests: [{{input: 1, says: [2], partial: {partial}}}]");
        lozenge(&Folder::new().with("a.yaml", chart), "test a.yaml")
    };
    for (steps, passes) in [
        ("input: n, output: n + 1, todo: the rest", true),
        ("input: n, output: n + 1, input: m", true),
        ("input: n, output: n + 1, output: n / 0", false),
        ("output: 2, {input: n, min: 5}", false),
    ] {
        assert_eq!([true, false].map(|it| test(steps, it).status == 0), [passes, false], "{steps}");
    }
    let early = test("input: n, todo: add one", true).stdout;
    assert!(early.contains("must say `2`") && early.contains("still to do: add one"), "{early}");
}

#[test]
fn a_mistake_in_an_exercise_is_named() {
    for (keys, words) in [
        ("kind: sort", "`kind` is `finish`, `fix`, `build`, `order` or `break`"),
        ("kind: break", "needs a `model`"),
        ("model: [pass]", "only an exercise of `kind: break`"),
        ("kind: break\nmodel: [print: 1]", "`print`"),
        ("task: [a, b]", "a task is text"),
        ("hints:\n  - Try this: add one", "put it in quotes"),
        ("hints:\n  - `i` must reach n.", "put the whole text in quotes"),
        ("hints: [{if_says: 1}]", "and a `then`"),
        ("hints: [{if_says: '/(/', then: x}]", "regular expression"),
        ("tests: [{hint: x}]", "did you mean `hints`"),
        ("forbid: [gotoo]", "did you mean `goto`"),
    ] {
        let said = complaints(&format!("steps: [pass]\n{keys}\n"));
        assert!(said.contains(words), "{keys}: {said}");
    }
}

#[test]
fn an_exercise_is_exported_as_yaml_with_nothing_lost() {
    let weighted = DOUBLE.replace("[goto]", "[goto: 2, sorted]\nexcept: [f]\nmeanings: {a: b}");
    for text in COURSE.iter().map(|it| it.text).chain([&*weighted]) {
        let written =
            lozenge(&Folder::new().with("a.yaml", text), "export a.yaml --to yaml").stdout;
        let [old, new] = [text, &written].map(|yaml| {
            let all: serde_json::Value = serde_yaml::from_str(yaml).unwrap();
            let keys = Vec::from_iter(
                all.as_object().unwrap().keys().filter(|it| *it != "tests").cloned(),
            );
            let tested = lozenge(
                &Folder::new().with("a.yaml", yaml),
                "test a.yaml --hints 9 --max-steps 999",
            );
            let hints = tested.stdout.split_once("Hint for").unwrap().1.to_owned();
            (keys, all["task"].as_str().unwrap().trim().to_owned(), all["forbid"].clone(), hints)
        });
        assert_eq!(old, new);
        assert_eq!(text.matches("then: ").count() > 0, written.contains("if_"), "{written}");
    }
}

#[test]
fn new_copies_an_exercise_and_prints_its_task() {
    let folder =
        Folder::new().with("task.yaml", format!("\u{feff}{}", DOUBLE.replace('\n', "\r\n")));
    let ran = lozenge(&folder, "new mine --from task.yaml");
    assert!(ran.stdout == "Double it.\n\n" && ran.stderr.contains("lozenge test mine.yaml"));
    assert!(folder.read("mine.yaml").ends_with(DOUBLE));
    assert_eq!(lozenge(&folder, "new first --from greeting").status, 0);
    assert!(lozenge(&folder, "test first.yaml --cases greeting").stdout.contains("0 of 2 passed"));
}

#[test]
fn a_built_in_name_that_is_nearly_a_file_gets_a_warning() {
    let said = lozenge(&Folder::new().with("swap.yaml", DOUBLE), "test swap").stderr;
    assert!(said.contains("`swap` is a built-in chart") && said.contains("`swap.yaml`"), "{said}");
}
