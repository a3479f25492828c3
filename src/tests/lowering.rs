//! The blocks and arrows that each construct becomes.

use crate::base::{Limits, Source};
use crate::chart::{BlockKind, Flow};
use crate::syntax::{self, Action};
use crate::tests::common::{chart, complaints};

/// Each block on a line: its number, what it does, and where its arrows lead.
fn listing(flow: &Flow) -> Vec<String> {
    let line = |(id, block): (_, &lozenge::chart::Block)| {
        let does = match &block.kind {
            BlockKind::Set(assignments) => assignments[0].to_string(),
            BlockKind::Output(output) => output.values[0].to_string(),
            BlockKind::Decision(condition) => format!("{condition}?"),
            BlockKind::Each { variable, source } => format!("{} in {source}", variable.text),
            BlockKind::Return(_) => "Return".to_owned(),
            other => format!("{other:?}"),
        };
        let exits = flow.exits(id).into_iter().map(|exit| {
            let resumes = if exit.arrow.resumes { " again" } else { "" };
            format!(
                " {}>{}{resumes}",
                exit.arrow.branch.label().unwrap_or(""),
                flow[exit.to].number
            )
        });
        format!("{} {does}{}", block.number, exits.collect::<String>())
    };
    flow.blocks().map(line).collect()
}

#[track_caller]
fn check(steps: &str, expected: &str) {
    assert_eq!(listing(chart(&format!("steps:\n{steps}")).main()).join(", "), expected);
}

#[test]
fn a_first_start_and_a_last_end_add_no_block() {
    check("- start\n- output: a\n- end", "1 Start >2, 2 a >3, 3 End");
    check("", "1 Start >2, 2 End");
}

#[test]
fn each_elif_stands_on_the_no_arrow_before_it() {
    check(
        "- if: a\n  yes: pass\n- elif: b\n  then: stop\n- else:\n  - output: c",
        "1 Start >2, 2 a? Yes>3 No>4, 3 Pass >7, 4 b? Yes>5 No>6, 5 Stop, 6 c >7, 7 End",
    );
    check("- if: a\n  no: pass", "1 Start >2, 2 a? Yes>4 No>3, 3 Pass >4, 4 End");
}

#[test]
fn while_tests_first_and_repeat_tests_last() {
    check("- while: a\n  do: pass", "1 Start >2, 2 a? Yes>3 No>4, 3 Pass >2, 4 End");
    check("- repeat: pass\n  while: a", "1 Start >2, 2 Pass >3, 3 a? Yes>2 No>4, 4 End");
    for until in ["  until: a", "- until: a"] {
        check(&format!("- repeat: pass\n{until}"), "1 Start >2, 2 Pass >3, 3 a? Yes>4 No>2, 4 End");
    }
}

#[test]
fn a_counting_loop_goes_the_way_that_is_written() {
    for (header, test, increment) in [
        ("1 to n", "i <= n", "i + 1"),
        ("1 TO n step a + b", "i <= n", "i + (a + b)"),
        ("1 down to n step 2", "i >= n", "i - 2"),
        ("1 downto n", "i >= n", "i - 1"),
        ("1 to n step -2", "i >= n", "i - 2"),
    ] {
        check(
            &format!("- for: i = {header}\n  do: continue"),
            &format!("1 Start >2, 2 i = 1 >3, 3 {test}? Yes>4 No>5, 4 i = {increment} >3, 5 End"),
        );
    }
}

#[test]
fn only_an_arrow_from_inside_resumes_a_hexagon() {
    check(
        "- for: x in a\n  do:\n  - if: x\n    then: break",
        "1 Start >2, 2 x in a Next>3 Done>4, 3 x? Yes>4 No>2 again, 4 End",
    );
}

#[test]
fn a_goto_is_only_an_arrow() {
    check(
        "- label: ask\n- output: a\n- if: b\n  then: goto ask",
        "1 Start >2, 2 a >3, 3 b? Yes>2 No>4, 4 End",
    );
    check(
        "- goto: other\n- if: a\n- else: pass\n  label: other",
        "1 Start >3, 2 a? Yes>4 No>3, 3 Pass >4, 4 End",
    );
}

#[test]
fn a_function_that_always_returns_has_no_end() {
    let chart = chart("steps: pass\nfunctions:\n  f(a, b):\n  - return: a");
    assert_eq!(chart.flows[1].signature().unwrap(), "f(a, b)");
    assert_eq!(listing(&chart.flows[1]), ["4 Start >5", "5 Return"]);
}

#[test]
fn jumps_that_lead_nowhere() {
    let charts = [
        "steps:\n- label: ask\n- label: ask\n- goto: aks\n- break\n- start\n- return: 1\n",
        "steps:\n- label: again\n- goto: again\n",
        "steps:\n- goto: inside\n- for: x in a\n  do:\n  - output: x\n    label: inside\n",
        "steps:\n- label: top\nfunctions:\n  f(): goto top\n",
    ];
    insta::assert_snapshot!(charts.map(complaints).concat());
}

#[test]
fn assignments_share_a_box_in_three_ways() {
    for written in [
        "a <- 1; b[i = 1] += 2;",
        "|\n      a <- 1\n      b[i =\n      1] += 2",
        "\n      - a <- 1\n      - b[i = 1] += 2",
    ] {
        let source = Source::new("chart.yaml", format!("steps:\n  - set: {written}"));
        let loaded = syntax::parse(&source, &Limits::default());
        assert_eq!(loaded.diagnostics, []);
        let steps = loaded.value.unwrap().steps;
        let Action::Set(all) = &steps[0].action else { panic!("{steps:?}") };
        assert_eq!(
            all.iter().map(ToString::to_string).collect::<Vec<_>>(),
            ["a <- 1", "b[i = 1] += 2"]
        );
    }
}
