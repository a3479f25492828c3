//! The command and the test that are printed for a failure must bring about that very failure.

use std::path::Path;
use std::process::{Command, Stdio};

use super::{DICE, alone, pair, verify};
use crate::support::{Folder, Ran};

/// The command and the test that end the report of a failure.
#[track_caller]
fn printed(folder: &Folder, flags: &str) -> (String, String) {
    let Ran { status, stdout, stderr } = verify(folder, flags);
    assert_eq!((status, stderr.as_str()), (1, ""), "{stdout}");
    let (_, replay) = stdout.split_once("To see it happen:\n").expect(&stdout);
    let (command, test) = replay.split_once("\n\nTo keep it as a test, under `tests:`\n").unwrap();
    (command.into(), format!("tests:\n{test}"))
}

/// Runs a command as a user would paste it, into a real shell where there is one.
fn paste(folder: &Folder, command: &str) -> Ran {
    if !Path::new("/bin/sh").exists() {
        let words = shlex::split(command).unwrap();
        return folder.lozenge(&Vec::from_iter(words[1..].iter().map(String::as_str)), "");
    }
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", command]).current_dir(folder.path("")).stdin(Stdio::null());
    shell.env_clear().env("PATH", Path::new(env!("CARGO_BIN_EXE_lozenge")).parent().unwrap());
    let output = shell.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

/// Whether each of these charts passes a test.
fn passes(folder: Folder, test: &str, charts: [&str; 2]) -> [bool; 2] {
    let folder = folder.with("cases.yaml", test);
    charts.map(|chart| folder.lozenge(&["test", chart, "--cases", "cases.yaml"], "").status == 0)
}

#[test]
fn awkward_lines_come_through_as_they_were() {
    let lines = [
        "",
        " ",
        " a b ",
        "a,b",
        ",",
        r"\",
        r"a\,b\\",
        "it's",
        r#"say "hi""#,
        "$HOME `x` *",
        "-5",
        "--help",
        "007",
        "1.10",
        "null",
        "~",
        "a: #b",
        "[x]",
        "çay",
        "a\tb",
    ];
    for line in lines {
        let domain = format!("from: [{}]", serde_json::Value::from(line));
        let inputs = format!(
            "{{input: rand(a), {domain}}}, {{input: rand(a2), {domain}}}, {{input: 'b, c', as: text, try: {{{domain}}}}}"
        );
        let echo = r#"{output: "<{a}|{a2}|{b}|{c}>"}"#;
        let folder =
            pair(&format!("{inputs}, {echo}, {{output: 1}}"), &format!("{inputs}, {echo}"));
        let (command, test) = printed(&folder, "--against model.yaml");
        assert_eq!(
            paste(&folder, &command).quietly(),
            format!("<{line}|{line}|{line}|{line}>\n1\n"),
            "{command}"
        );
        assert_eq!(passes(folder, &test, ["chart.yaml", "model.yaml"]), [false, true], "{test}");
    }
}

#[test]
fn a_fault_comes_again_from_the_command_and_from_the_test() {
    for (inputs, claim) in [
        (r#"{input: x, as: text, try: {from: ["a", ""]}}"#, r#"x != """#),
        ("{input: x, min: -3, max: 3}", "x != -2"),
        ("{input: x, as: real, min: 0.1, max: 0.1 + 0.2}", "x != 0.1 + 0.2"),
        ("{input: rand(x), shuffle: [1, 2, 3]}", "x != [3, 1, 2]"),
        (r#"{input: x, shuffle: ["a, b", "c\\", "", "\"d\""]}"#, r#"x[0] != "" or x[3] != "a, b""#),
        ("{input: rand(x), from: [[1, 2], [3]]}", "len(x) == 1"),
        ("{set: 'x = [random(-2, 2), random(-2, 2)]'}", "x != [-1, 2]"),
        ("{set: x = 1}", "x == 2"),
    ] {
        let folder = pair(&format!("{inputs}, {{assert: '{claim}'}}"), inputs);
        let (command, test) = printed(&folder, "--max-runs 100");
        let ran = paste(&folder, &command);
        let error = ran.stderr.lines().next().unwrap_or_default();
        assert!(
            ran.status == 1 && verify(&folder, "--max-runs 100").stdout.contains(error),
            "{command}: {ran:?}"
        );
        assert!(!ran.stderr.contains("--seed"), "{command} leaves a draw to chance");
        assert_eq!(passes(folder, &test, ["chart.yaml", "model.yaml"]), [false, true], "{test}");
    }
}

#[test]
fn an_endless_run_is_replayed_with_the_same_step_limit() {
    let folder = alone("{input: n, min: 0, max: 9}, {while: n != 0, do: [{set: n = n - 2}]}");
    let (command, _) = printed(&folder, "--max-steps 500");
    assert_eq!(command, "  lozenge run chart.yaml --input 1 --max-steps 500");
    assert!(paste(&folder, &command).stderr.contains("500"));
}

#[test]
fn the_test_compares_output_as_the_search_did() {
    let student = |sign| {
        format!(
            r#"{{input: rand(die), min: 1, max: 6}}, {{input: b}}, {{output: "Won: {{die {sign} b}}"}}"#
        )
    };
    let folder =
        pair(&student('+'), DICE).with("mended.yaml", format!("steps: [{}]", student('*')));
    let (_, test) = printed(&folder, "--against model.yaml --match numbers");
    assert_eq!(passes(folder, &test, ["chart.yaml", "mended.yaml"]), [false, true], "{test}");
}

#[test]
fn the_command_chooses_the_diagram_that_failed() {
    let fence = |code| format!("```mermaid\ngraph TD\nStart --> A[/Print {code}/] --> End\n```\n");
    let folder = Folder::new()
        .with("both.md", fence("1") + &fence("1 div 0"))
        .with("one.md", fence("1 div 0"));
    for (flags, expected) in
        [("", "lozenge run both.md --diagram 2"), ("--against one.md", "lozenge run one.md")]
    {
        let words = format!("verify both.md --diagram 2 {flags}");
        let stdout = folder.lozenge(&Vec::from_iter(words.split_whitespace()), "").stdout;
        assert!(stdout.contains(&format!("To see it happen:\n  {expected}\n")), "{stdout}");
        assert!(paste(&folder, expected).stderr.contains("cannot divide by zero"));
    }
}
