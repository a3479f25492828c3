//! `lozenge test`, and cases files.

use std::sync::Arc;

use lozenge::BUNDLED;
use lozenge::grade::Examiner;
use lozenge::syntax::Cases;

use crate::support::{Folder, Ran, chart, examine};

fn test(chart: &str, cases: &str) -> Ran {
    let folder = Folder::new().with("chart.yaml", chart).with("cases.yaml", cases);
    folder.lozenge(&["test", "chart.yaml", "--cases", "cases.yaml"], "")
}

/// Whether `f()` passes a test, given the step that is its body and the other fields of the test.
fn passes(step: &str, fields: &str) -> bool {
    let yaml = format!(
        "steps:\n- call: f()\nfunctions:\n  f():\n  - {step}\ntests:\n- {{call: f(), {fields}}}\n"
    );
    examine(&chart(&yaml)).is_flawless()
}

#[test]
#[rustfmt::skip]
fn each_way_of_matching_passes_what_it_should() {
    for (printed, fields, expected) in [
        (r"a  \nb\n\n", "output: [a, b]", true),
        (r" a", "output: a", false),
        (r"a\n\nb", "output: [a, b]", false),
        (r"a\nb", "output: a", false),
        (r"a", "output: ''", false),
        (r"ÉA", "output: éa", false),
        (r"ÉA", "output: éa, ignore_case: true", true),
        (r"x\na\ny\nb", "output: [a, b], match: contains", true),
        (r"b\na", "output: [a, b], match: contains", false),
        (r"a", "output: [a, a], match: contains", false),
        (r"not prime", "output: prime, match: contains", false),
        (r"x\nA", "output: a, match: contains, ignore_case: true", true),
        (r"2 and 3 make 5.", "output: 5, match: numbers", true),
        (r"5, or 6", "output: 5, match: numbers", false),
        (r"5", "output: 5 5, match: numbers", false),
        (r"it is -5", "output: 5, match: numbers", false),
        (r"1-5", "output: 1 5, match: numbers", true),
        (r"0.30000000000000004", "output: 0.3, match: numbers", true),
        (r"0.30001", "output: 0.3, match: numbers", false),
        (r"101", "output: 100, tolerance: 0.01", true),
        (r"101.1", "output: 100, tolerance: 0.01", false),
        (r"yes", "output: no, match: numbers", false),
        (r"7\nno", "output: no, match: numbers", true),
    ] {
        assert_eq!(passes(&format!("output: \"{printed}\""), fields), expected, "{printed}: {fields}");
    }
}

#[test]
fn a_result_is_compared_as_a_value() {
    for (result, fields, expected) in [
        ("12 / 2", "returns: 6", true),
        ("text(6)", "returns: 6", false),
        ("text(6)", "returns: 6, tolerance: 0.1", false),
        ("text(6)", "returns: '6'", true),
        ("0.1 + 0.2", "returns: 0.3", true),
        ("10000001", "returns: 10000000", false),
        ("3.14", "returns: 3.1416, tolerance: 0.001", true),
        ("fill(2, 1)", "returns: [1, 1]", true),
        ("fill(3, 1)", "returns: [1, 1]", false),
        ("fill(1, [1, 1])", "returns: [1, 1], tolerance: 0.1", false),
        ("1 < 2", "returns: true", true),
    ] {
        assert_eq!(passes(&format!("return: {result}"), fields), expected, "{result}: {fields}");
    }
    assert!(!passes("output: 6", "returns: 6"));
}

#[test]
fn a_failure_shows_what_cannot_be_seen() {
    let cases = "tests:\n- input: \"a\\u00a0b\\t!\"\n  output: a b !\n";
    let ran = test("steps:\n- input: line\n  as: text\n- output: line\n", cases);
    let expected = r#"chart.yaml
  FAIL  test 1
        input: ["a\u00a0b\t!"]
        expected:
          | a b !
        printed:
          | a\u{a0}b\t!
        Line 1 differs:
          expected: a·b·!
          actual:   a\u{a0}b\t!
                     ^
  0 of 1 passed
  The tests take every block and every arrow.
"#;
    assert_eq!(ran, Ran { status: 1, stdout: expected.into(), stderr: String::new() });
}

#[test]
fn a_test_that_does_not_fit_the_chart_says_why() {
    for (fields, reason) in [("call: gcd2(1)", "`gcd2`"), ("rand: {n: 1}", "no `rand(n)`")] {
        let ran = test("steps:\n- output: 1\n", &format!("tests:\n- {fields}\n"));
        let said = ran.stdout.lines().find(|line| line.contains("cannot be run"));
        assert!(ran.status == 1 && said.is_some_and(|line| line.contains(reason)), "{ran:?}");
    }
}

#[test]
fn a_chart_has_no_say_in_what_is_expected() {
    let yaml = "steps:\n- output: 1\nfunctions:\n  copy(x):\n  - set: a = [1]\n  \
                - call: append(a, a)\n  - return: a\n";
    let ran = test(yaml, "tests:\n- call: copy(1)\n  returns: copy(2)\n");
    assert!(ran.status == 1 && ran.stdout.contains("calls the chart's own `copy`"), "{ran:?}");
}

#[test]
fn a_function_that_fails_was_called_by_the_test() {
    let yaml = "steps:\n- output: 1\nfunctions:\n  f(x):\n  - return: 1 / x\n";
    let said = test(yaml, "tests:\n- call: f(0)\n").stdout;
    assert!(said.contains("in the test\n") && !said.contains("main chart"), "{said}");
}

#[test]
#[rustfmt::skip]
fn rules_are_kept_or_broken() {
    let circling = "- set: n = 0\n- label: top\n  set: n = n + 1\n- if: n < 2\n  then:\n  - goto: top";
    let mutual = "- output: 1\nfunctions:\n  f():\n  - call: g()\n  g():\n  - call: f()";
    let own = "- output: sorted(1)\nfunctions:\n  sorted(a):\n  - return: a";
    for (steps, rules, status) in [
        (circling, "forbid: [goto]", 1),
        (circling, "forbid: [loop]", 1),
        (circling, "forbid: [while]\nrequire: [loop, if]", 0),
        ("- output: 1", "require: [loop]", 1),
        (mutual, "forbid: [recursion]", 1),
        (mutual, "forbid: [recursion]\nexcept: [f, g]", 0),
        ("- output: \"{sorted([2, 1])}\"", "forbid: [sorted]", 1),
        (own, "forbid: [sorted, recursion]", 0),
        ("- set: a = [1]; b = [a]", "forbid: [nested-lists]", 1),
        ("- set: a = [1]; a[0] = [2]", "forbid: [nested-lists]", 1),
        ("- set: a = fill(2, [1])", "forbid: [nested-lists]", 1),
        ("- set: a = []\n- call: append(a, [1])", "forbid: [nested-lists]", 1),
        ("- set: a = [1]; b = a\n- call: append(b, 2)", "forbid: [nested-lists]", 0),
    ] {
        let ran = test(&format!("steps:\n{steps}\n"), &format!("{rules}\ntests:\n- name: ends\n"));
        let verdict = if status == 0 { "It keeps the rules" } else { "It breaks the rules" };
        assert!(ran.status == status && ran.stdout.contains(verdict), "{steps}\n{rules}\n{ran:?}");
    }
}

#[test]
fn a_rule_that_cannot_be_checked_is_refused() {
    for (cases, status, said) in [
        ("forbid: [recursoin]", 1, "did you mean `recursion`?"),
        ("forbid: goto, sorted", 1, "in brackets"),
        ("forbids: [goto]", 1, "`forbid`"),
        ("forbid: [nested-lists]", 2, "there are no tests"),
        ("", 1, "error"),
    ] {
        let ran = test("steps:\n- output: 1\n", cases);
        assert!(ran.status == status && ran.stderr.contains(said), "{cases}: {ran:?}");
    }
}

#[test]
fn the_addition_puzzle_nests_lists_only_in_its_table() {
    let held_to = |rules: &str| {
        let folder = Folder::new().with("rules.yaml", rules);
        folder.lozenge(&["test", "addition-puzzle", "--cases", "rules.yaml"], "")
    };
    let kept = held_to("forbid: [nested-lists]\nexcept: [show_table]\n").quietly();
    assert!(kept.contains("It keeps the rules.\n  The tests take every block"), "{kept}");
    let broken = held_to("forbid: [nested-lists]\n");
    assert!(broken.status == 1 && broken.stderr.contains("append(rows, [-points"), "{broken:?}");
}

#[test]
fn every_bundled_chart_passes_its_tests() {
    let names = BUNDLED.iter().map(|bundled| bundled.name);
    let said = Folder::new().lozenge(&Vec::from_iter(["test"].into_iter().chain(names)), "");
    assert_eq!(said.quietly().matches(" passed\n").count(), BUNDLED.len());
}

#[test]
fn the_tests_of_the_games_take_every_arrow() {
    let games = Vec::from_iter(BUNDLED.iter().filter(|bundled| bundled.group == "games"));
    assert_eq!(games.len(), 4);
    for game in games {
        let chart = Arc::new(chart(game.text));
        let cases = Cases { tests: chart.header.tests.clone(), ..Cases::default() };
        let examiner = Examiner { measures_coverage: true, ..Examiner::default() };
        let coverage = examiner.examine(&chart, &cases).coverage;
        for (position, flow) in chart.flows.iter().enumerate() {
            for exit in flow.blocks().flat_map(|(id, _)| flow.exits(id)) {
                assert!(coverage.has_arrow(position, exit.id), "{}: {exit:?}", game.name);
            }
        }
    }
}

#[test]
fn a_call_is_covered_in_the_functions_that_it_reaches() {
    let chart = Arc::new(chart(
        "steps:\n- output: unused()\nfunctions:\n  unused():\n  - return: 0\n  inner():\n  - return: 1 / 0\n  \
         outer():\n  - return: inner()\ntests:\n- call: outer()\n",
    ));
    let cases = Cases { tests: chart.header.tests.clone(), ..Cases::default() };
    let examiner = Examiner { measures_coverage: true, ..Examiner::default() };
    let coverage = examiner.examine(&chart, &cases).coverage;
    let is_covered = |(position, flow): (usize, &lozenge::chart::Flow)| {
        flow.blocks().any(|(id, _)| coverage.has_block(position, id))
    };
    let covered = Vec::from_iter(chart.flows.iter().enumerate().map(is_covered));
    assert_eq!(covered, [false, false, true, true]);
}

#[test]
fn a_test_may_fix_a_draw_of_a_function_that_it_does_not_call() {
    let chart = "steps:\n- output: one() + die()\nfunctions:\n  one():\n  - return: 1\n  die():\n  \
                 - input: rand(n)\n    min: 1\n    max: 6\n  - return: n\n";
    let fixing = |name| {
        test(chart, &format!("tests:\n- {{call: one(), returns: 1, rand: {{{name}: 3}}}}\n"))
    };
    fixing("n").quietly();
    assert!(fixing("m").stdout.contains("it has no `rand(m)`"));
}

#[test]
fn what_no_test_takes_is_listed_and_drawn() {
    let yaml = "steps:\n- input: n\n- if: n < 0\n  then:\n  - output: -n\ntests:\n- input: 1\n";
    let folder = Folder::new().with("chart.yaml", yaml);
    let said = folder.lozenge(&["test", "chart.yaml", "--coverage", "c.svg"], "").quietly();
    let gaps = Vec::from_iter(said.lines().skip_while(|line| *line != "  No test takes:").skip(1));
    assert_eq!(gaps.len(), 2, "{said}");
    assert!(gaps[0].starts_with("    line 3: the Yes arrow of `n < 0"), "{said}");
    assert!(gaps[1].starts_with("    line 5: the block"), "{said}");
    assert_eq!(folder.read("c.svg").matches("stroke: #c62828").count(), 3);
}

#[test]
fn trouble_with_one_chart_costs_only_itself() {
    let folder = Folder::new().with("bare.yaml", "steps:\n- output: 1\n");
    let ran = folder.lozenge(&["test", "missing.yaml", "bare.yaml", "euclid"], "");
    let errors = Vec::from_iter(ran.stderr.lines().filter(|line| line.starts_with("error")));
    assert!(errors[0].contains("missing.yaml") && errors[1].contains("has no tests"), "{ran:?}");
    assert!(ran.status == 2 && ran.stdout.starts_with("euclid\n  ok"), "{ran:?}");
}
