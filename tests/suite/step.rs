//! Explanations, going back through a run, and the stepper's commands.

use lozenge::machine::{Chance, Machine, Options, Probe, Program, Script};
use lozenge::trace::{Status, Timeline};
use lozenge::{Limits, syntax};
use proptest::prelude::*;

use crate::common::random::Sample;
use crate::support::{Folder, chart, explanation, sample, seeded, snapshot, snapshots, timeline};

/// One for each step after Start.
fn explanations(steps: &str) -> Vec<String> {
    let mut timeline = timeline(&format!("steps:\n{steps}"), &["7"]);
    std::iter::from_fn(|| timeline.forward().then(|| explanation(&timeline))).collect()
}

#[test]
fn an_explanation_puts_the_values_in() {
    let explained = explanations(
        r#"- set: guess = "13"; secret = "23"; i = 1; plus = 0
- if: guess[i] == secret[i]
  then: [set: plus = plus + 1]"#,
    );
    assert_eq!(explained[1], r#"guess[i] == secret[i]  →  "3" == "3"  →  Yes"#);
    assert_eq!(explained[2], "plus = plus + 1  →  0 + 1  →  1");
}

#[test]
fn a_real_has_enough_digits_to_show_why() {
    let steps = "- set: t = 0.7 + 0.2 + 0.1; x = 0.1; y = 0.2\n- {if: t < 1, then: pass}
- set: n = floor(t); one = 1\n- {if: t + 0 == one, then: pass}\n- {if: x + y == 0.3, then: pass}\n- {if: x + y > 0.25, then: pass}";
    let all = explanations(steps).join("\n");
    for line in [
        "t < 1  →  0.9999999999999999 < 1  →  Yes",
        "n = floor(t)  →  floor(0.9999999999999999)  →  0",
        "t + 0 == one  →  0.9999999999999999 == 1  →  No",
        "x + y == 0.3  →  0.30000000000000004 == 0.3  →  No",
        "x + y > 0.25  →  0.1 + 0.2 > 0.25  →  Yes",
    ] {
        assert!(all.contains(line), "{all}");
    }
}

#[test]
fn what_was_never_evaluated_stays_as_code() {
    let explained = explanations("- set: n = 0\n- if: n > 0 and 1 / n > n\n  then: pass");
    assert_eq!(explained[1], "n > 0 and 1 / n > n  →  0 > 0 and 1 / n > n  →  No");
}

#[test]
fn nothing_is_evaluated_twice() {
    let explained = explanations("- set: a = [5, 6]\n- set: x = remove_at(a, 0) + 1\n- output: a");
    assert_eq!(explained[1], "x = remove_at(a, 0) + 1  →  5 + 1  →  6");
    assert_eq!(explained[2], "OUTPUT a  →  [6]");
}

#[test]
fn every_kind_of_block_is_explained() {
    let explained = explanations(
        r#"- input: n
- {input: rand(r), min: 3, max: 3}
- set: a = [n, -2]; m = a[1]
- set: a[n - 7] += m ^ 2
- for: i = 1 to 1
  do: pass
- for: c in "x"
  do: [output: "{c}!"]
- assert: len(a) == 2
- call: grow(a)
- output: n, twice(n) + 1
- output:
- stop
functions:
  twice(x): [return: x * 2]
  grow(list):
  - call: append(list, 0)"#,
    );
    let failures = ["- todo: finish this", "- assert: 1 > 2", "- set: n = 0; m = 1 / n"];
    let failed = failures.map(|steps| explanations(steps).join("\n"));
    insta::assert_snapshot!([explained.join("\n"), failed.join("\n")].join("\n\n"));
}

const SESSION_CHART: &str = "\
steps:
  - set: marks = []
  - input: n
    prompt: \"How many? \"
    as: int
  - for: i = 1 to n
    do:
      - call: add(marks, i * 10)
  - output: sum(marks) / n
functions:
  add(list, mark):
    - call: append(list, mark)
";

/// The status and the screen of a session whose lines are given with `;` between them.
fn session(lines: &str) -> String {
    let folder = Folder::new().with("chart.yaml", SESSION_CHART);
    let ran = folder.lozenge(&["step", "chart.yaml"], lines.replace(';', "\n") + "\n");
    format!("{}{}status {}", ran.stdout, ran.stderr, ran.status)
}

#[test]
fn stepping_forward_and_back() {
    insta::assert_snapshot!(session(
        "back;;;two;2;step 2;over;back 2;;stack;out;go 3;restart;look"
    ));
}

#[test]
fn breakpoints_in_both_directions() {
    insta::assert_snapshot!(session(
        "break add if mark > 10;break 9;continue;3;continue;reverse;delete add;break;c;delete;r;quit"
    ));
}

#[test]
fn after_the_end() {
    insta::assert_snapshot!(session(
        "c;2;;print marks[1] + n;why marks;why list;why mark;retype;1;c"
    ));
}

#[test]
fn after_an_error() {
    insta::assert_snapshot!(session("continue;0;;print n;back;why n"));
}

#[test]
fn mistaken_commands() {
    insta::assert_snapshot!(session(
        "retype;out;jump;go;back x;break 99;break sub;break 9 if m > 1;delete 9;;\
         print mark;print marks[0];why i;why marks[0];help"
    ));
}

#[test]
fn an_error_that_is_retyped_away_no_longer_fails_the_session() {
    assert!(session("continue;0;retype;1;continue").ends_with("status 0"));
}

#[test]
fn going_back_is_exact_across_checkpoints_and_retyping() {
    let yaml = "steps:
- set: a = [0]; b = a
- for: i = 1 to 3
  do:
  - input: n
  - output: n + down(b, 600)
functions:
  down(list, k):
  - {if: k == 0, then: {return: 0}}
  - set: list[0] += random(1, 6)
  - return: list[0] + down(list, k - 1)";
    let (mut retyped, mut direct) =
        (timeline(yaml, &["1", "2", "3"]), timeline(yaml, &["1", "2", "9"]));
    retyped.seek(u64::MAX);
    assert!(retyped.retype());
    retyped.type_line("9");
    direct.seek(u64::MAX);
    let last = direct.now().number();
    assert!(last > 8_000);
    for number in [last, 2_000, 8_001, 1_999, 6_000, 2, last - 1] {
        let mut fresh = timeline(yaml, &["1", "2", "9"]);
        fresh.seek(number);
        retyped.seek(number);
        assert_eq!(snapshot(&retyped), snapshot(&fresh));
    }
}

/// Prints expressions that read, change and draw, of the longest list in sight.
fn print_all_sorts(timeline: &mut Timeline) {
    // Compiling an expression takes far longer than a step.
    if timeline.now().number() > 400 || !timeline.now().number().is_multiple_of(10) {
        return;
    }
    let frame = timeline.now().frame();
    let Some((name, _)) = frame.variables().max_by_key(|(_, value)| value.items().len()) else {
        return;
    };
    let codes = [format!("[{name}] + [1]"), format!("remove_at({name}, 1)"), "random(1, 9)".into()];
    let flow = frame.flow;
    for code in codes {
        let expr = syntax::parse_expression(&code, &Limits::STUDYING).unwrap();
        let probe = Probe::new(timeline.now().machine().program(), flow, &expr).unwrap();
        timeline.now_mut().evaluate(&probe, |_| ()).ok();
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn watching_changes_neither_the_output_nor_the_count_of_steps(seed: u64) {
        let Sample { yaml, input } = sample(seed);
        let [plain, watched] = [false, true].map(|watched| {
            let program = Program::compile_with(chart(&yaml), Options { watched, ..Options::default() });
            let (mut machine, mut script) = (Machine::new(program, Limits::STUDYING), Script::new(&input));
            let ending = machine.play(&mut script, &mut Chance::seeded(1));
            (ending, format!("{script:?}"), machine.steps())
        });
        prop_assert_eq!(&plain, &watched);
        let mut timeline = timeline(&yaml, &input);
        timeline.seek(u64::MAX);
        prop_assert_eq!(timeline.now().status() == &Status::Finished, plain.0.is_ok());
        prop_assert_eq!(timeline.now().machine().steps(), plain.2);
    }

}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn printing_never_changes_the_run(seed: u64) {
        let Sample { yaml, input } = sample(seed);
        let undisturbed = snapshots(&mut timeline(&yaml, &input), |_| {});
        prop_assert_eq!(snapshots(&mut timeline(&yaml, &input), print_all_sorts), undisturbed);
    }
}

#[test]
fn declarations_cases_references_files_and_the_turtle_are_explained() {
    let explained = explanations(
        r#"- record: Box(size)
- const: SIDE = 5
- declare: boxes[SIDE - 4]
  as: Box
- call: ask(boxes[0].size)
- case: boxes[0].size
- when: 1, SIDE to 9
  then: [call: forward(SIDE * 2)]
- open: "{SIDE}.txt"
  mode: write
- write: SIDE + 1
- close
- open: "5.txt"
- read: n
functions:
  ask(ref n): [global: count, input: n]"#,
    );
    insta::assert_snapshot!(explained.join("\n"));
}
