//! `lozenge verify`: what it tries, what it claims, and what it says of a failure.

mod replay;
mod wrong;

use lozenge::BUNDLED;
use serde_json::{Value, json};

use crate::support::{DOMAINS, Folder, Ran};

/// Verifies `chart.yaml`, with flags that are separated by spaces.
fn verify(folder: &Folder, flags: &str) -> Ran {
    let words = ["verify", "chart.yaml"].into_iter().chain(flags.split_whitespace());
    folder.lozenge(&Vec::from_iter(words), "")
}

#[track_caller]
fn verdict(folder: &Folder, flags: &str) -> Value {
    let ran = verify(folder, &format!("{flags} --format json"));
    let verdict: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    assert_eq!((ran.status, ran.stderr.as_str()), (i32::from(verdict["ok"] == false), ""));
    verdict
}

/// A folder with a chart of these steps, which are written as one YAML list.
fn alone(steps: &str) -> Folder {
    Folder::new().with("chart.yaml", format!("steps: [{steps}]\n"))
}

fn pair(steps: &str, reference: &str) -> Folder {
    alone(steps).with("model.yaml", format!("steps: [{reference}]\n"))
}

fn proved(runs: u64) -> Value {
    json!({"ok": true, "exhaustive": true, "runs": runs, "counterexample": null})
}

#[test]
fn each_value_is_tried_once() {
    for (domain, expected) in DOMAINS {
        let runs = expected.split('|').count() as u64;
        assert_eq!(
            verdict(&alone(&format!("{{input: x, {domain}}}")), ""),
            proved(runs),
            "{domain}"
        );
    }
}

#[test]
fn every_combination_is_one_run() {
    for (steps, runs) in [
        ("{output: 1}", 1),
        ("{input: 'a, b', min: 1, max: 4}", 16),
        ("{input: rand(a), digits: 2, distinct: true}, {input: b, as: bool}", 162),
        ("{set: 'total = random(1, 6) + random(1, 6)'}", 36),
        ("{input: a, min: 1, max: 10}, {input: b, min: a, max: 10}", 55),
        ("{input: n, min: 0, max: 3}, {for: i = 1 to n, do: [{input: x, as: bool}]}", 15),
        // A line that the input itself refuses is no run.
        ("{input: a, min: 1, max: 3, try: {min: 0, max: 9}}", 3),
    ] {
        assert_eq!(verdict(&alone(steps), ""), proved(runs), "{steps}");
    }
}

#[test]
fn max_runs_may_be_reached_and_not_passed() {
    let folder = alone("{input: 'a, b', min: 1, max: 10}");
    assert_eq!(
        verify(&folder, "--max-runs 100").quietly(),
        "Nothing went wrong in all 100 runs.\n"
    );
    assert!(verify(&folder, "--max-runs 99").quietly().contains("in 99 sampled runs"));
}

#[test]
fn a_sample_is_never_called_a_proof() {
    for domain in [
        "min: 0",
        "max: -5",
        "min: -9223372036854775807 - 1, max: 9223372036854775807",
        "as: real, min: 0, max: 1",
        "as: real, min: 0.25",
        "digits: 18",
        "as: text, digits: 40",
        r#"shuffle: "abcdefghijklmnopqrstuvwxyz""#,
    ] {
        let said = verify(&alone(&format!("{{input: x, {domain}}}")), "--max-runs 70").quietly();
        assert!(said.contains("in 70 sampled runs") && !said.contains("all "), "{domain}: {said}");
    }
}

#[test]
fn a_sample_has_the_boundaries_and_its_failure_is_shrunk() {
    for (inputs, claim, simplest) in [
        ("x, min: 1, max: 1000000000000", "x != 1000000000000", json!(["1000000000000"])),
        ("x, min: 1, max: 1000000000000", "x < 123456", json!(["123456"])),
        ("x, min: 0", "x < 77", json!(["77"])),
        ("x, as: text, digits: 9", "int(x) < 4321", json!(["000004321"])),
        ("x, as: real, min: 0, max: 1", "x != 0.5", json!(["0.5"])),
        ("'a, b', min: 0, max: 1000000", "a != b or a < 500 or a > 900000", json!(["500", "500"])),
    ] {
        let found =
            verdict(&alone(&format!("{{input: {inputs}}}, {{assert: {claim}}}")), "--max-runs 500");
        assert_eq!(found["counterexample"]["input"], simplest, "{claim}");
        assert_eq!(found["exhaustive"], false);
    }
}

#[test]
fn json_counts_the_runs_up_to_the_first_that_fails() {
    let folder = alone(
        "{input: rand(a), min: 1, max: 3}, {input: b, min: -4, max: 4}, {output: 1 / (a + b - 6)}",
    );
    let counterexample = json!({"input": ["4"], "rand": {"a": ["2"]}});
    let expected =
        json!({"ok": false, "exhaustive": true, "runs": 17, "counterexample": counterexample});
    assert_eq!(verdict(&folder, ""), expected);
}

/// Adds up numbers until a 0, and then does one more step.
fn until_zero(then: &str) -> String {
    let pass = "{input: x, min: 0, max: 3}, {set: total = total + x}";
    format!("{{set: total = 0}}, {{repeat: [{pass}], until: x == 0}}, {then}")
}

#[test]
fn a_sentinel_loop_is_explored_shortest_first() {
    let found = verdict(&alone(&until_zero("{assert: total != 5}")), "");
    assert_eq!(found["counterexample"]["input"], json!(["2", "3", "0"]));
    assert_eq!((&found["runs"], &found["exhaustive"]), (&json!(1 + 3 + 6), &json!(true)));
}

#[test]
fn a_run_that_is_cut_makes_a_sample_and_not_a_failure() {
    assert_eq!(
        verify(&alone(&until_zero("{output: total}")), "--max-inputs 3").quietly(),
        "Nothing went wrong in 40 sampled runs.\n\
         Other inputs may still fail: 27 of them were cut, still asking after 3 values.\n\
         Every input of up to 3 values was tried.\n"
    );
    let short_of_runs =
        verify(&alone(&until_zero("{output: total}")), "--max-inputs 3 --max-runs 30");
    assert!(short_of_runs.quietly().ends_with("still asking after 3 values.\n"));
}

#[test]
fn a_run_that_is_cut_is_compared_on_its_output_so_far() {
    let endless =
        |pass: &str| format!("{{while: true, do: [{{input: x, min: 0, max: 2}}, {pass}]}}");
    let (model, flags) = (endless("{output: x * x}"), "--against model.yaml --max-inputs 4");
    assert_eq!(verdict(&pair(&model, &model), flags)["runs"], 81);

    let said = verify(&pair(&endless("{output: x}"), &model), flags).stdout;
    assert!(said.ends_with("asking for more):\n  lozenge run chart.yaml --input 2\n"), "{said}");
}

#[test]
fn an_input_with_no_domain_is_shown_a_try_that_works() {
    for kind in ["int", "real", "text"] {
        let ran = verify(&alone(&format!("{{input: x, as: {kind}}}")), "");
        assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
        assert!(ran.stderr.contains("chart.yaml:1:"), "{}", ran.stderr);
        let advice = ran.stderr.split('`').find(|code| code.starts_with("try:")).unwrap();
        verify(&alone(&format!("{{input: x, as: {kind}, {advice}}}")), "--max-runs 9").quietly();
    }
}

#[test]
fn trying_nothing_is_no_success() {
    let folder = alone("{input: x, min: 5, try: {min: 0, max: 2}}");
    assert_eq!(verdict(&folder, "")["ok"], false);
}

const DICE: &str =
    "{input: rand(die), min: 1, max: 6}, {input: bet, min: 0, max: 3}, {output: die * bet}";

#[test]
fn a_chart_needs_neither_the_names_nor_the_domains_of_its_reference() {
    let student = |result| {
        format!(
            "{{set: 'd = random(1, 6)'}}, {{input: b}}, {{set: 'won = {result}'}}, {{output: won}}"
        )
    };
    assert_eq!(verdict(&pair(&student("b * d"), DICE), "--against model.yaml"), proved(24));

    let found = verdict(&pair(&student("b * min(d, 4)"), DICE), "--against model.yaml");
    assert_eq!(found["counterexample"], json!({"input": ["1"], "rand": {"random": ["5"]}}));

    let wordy = pair(&student(r#""You win " + text(b * d)"#), DICE);
    assert_eq!(verdict(&wordy, "--against model.yaml")["ok"], false);
    assert_eq!(verdict(&wordy, "--against model.yaml --match numbers"), proved(24));
}

#[test]
fn a_chart_that_takes_other_values_than_its_reference_is_told_so() {
    for (steps, reason) in [
        ("{input: rand(d), min: 1, max: 5}, {input: b}, {output: d * b}", "`d` cannot be drawn as"),
        ("{input: 'd, b'}, {set: 'd = random(1, 6)'}", "draws one more value"),
        ("{input: 'd, b, c'}, {output: d * b}", "input"),
    ] {
        let ran = verify(&pair(steps, DICE), "--against model.yaml");
        let error =
            ran.stdout.lines().find(|line| line.starts_with("error") || line.contains("cannot"));
        assert!(ran.status == 1 && error.unwrap().contains(reason), "{}", ran.stdout);
    }
}

#[test]
fn a_reference_that_fails_takes_the_blame() {
    let folder =
        pair("{input: n}, {output: 0}", "{input: x, min: 0, max: 3}, {output: 0 div (x - 2)}");
    let Ran { status, stdout, .. } = verify(&folder, "--against model.yaml");
    assert!(status == 1 && stdout.starts_with("The reference itself fails"), "{stdout}");
    assert!(stdout.contains("lozenge run model.yaml --input 2\n"), "{stdout}");
}

#[test]
fn the_verdict_is_the_same_on_any_number_of_cores() {
    for (steps, flags) in [
        ("{input: 'a, b', min: 0, max: 40}, {assert: a * b mod 97 != 96}", "--max-runs=2000"),
        ("{input: 'a, b', min: 0, max: 9999}, {assert: (a + b) mod 301 != 150}", "--max-runs=2000"),
        (&until_zero("{output: total}"), "--max-inputs=5"),
    ] {
        let folder = alone(steps);
        let [one, two, eight] = ["1", "2", "8"].map(|threads| {
            let mut command = folder.command(&["verify", "chart.yaml", "--format=json", flags]);
            String::from_utf8(command.env("RAYON_NUM_THREADS", threads).output().unwrap().stdout)
                .unwrap()
        });
        assert!(one.contains("runs") && one == two && one == eight, "{one}{two}{eight}");
    }
}

#[test]
fn every_bundled_chart_passes() {
    for bundled in BUNDLED {
        let runs = if bundled.name == "guess-solver" { "2" } else { "20" };
        Folder::new().lozenge(&["verify", bundled.name, "--max-runs", runs], "").quietly();
    }
}
