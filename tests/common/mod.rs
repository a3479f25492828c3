//! What the tests inside the crate share with those in tests/suite.

#![allow(dead_code, reason = "each test binary uses a part of this")]

pub mod random;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use lozenge::grade::{Examination, Examiner};
use lozenge::machine::{Chance, Machine, Program, Script};
use lozenge::syntax::Cases;
use lozenge::trace::Timeline;
use lozenge::{BUNDLED, Chart, Limits, Source};
use proptest::test_runner::{Config as ProptestConfig, RngSeed};
use random::{Sample, Settings};

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
    std::fs::read_to_string(repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// Loads a chart that is expected to load.
#[track_caller]
pub fn chart(yaml: &str) -> Chart {
    let source = Source::new("chart.yaml", yaml);
    let loaded = lozenge::load(&source, &Limits::default());
    let report: String =
        loaded.diagnostics.iter().map(|each| each.render(&source, false)).collect();
    loaded.value.unwrap_or_else(|| panic!("{report}"))
}

/// A chart that does not load cleanly, and under it all that is said about it.
#[track_caller]
pub fn complaints(yaml: &str) -> String {
    let source = Source::new("chart.yaml", yaml);
    let found = lozenge::load(&source, &Limits::default()).diagnostics;
    assert!(!found.is_empty(), "nothing is said about:\n{yaml}");
    let report: String = found.iter().map(|each| each.render(&source, false)).collect();
    format!("=====\n{}-----\n{report}\n", yaml.replace('\0', "␀"))
}

/// Checks that a committed file is what the tool makes today. `UPDATE=1` rewrites it.
#[track_caller]
pub fn assert_current(path: &str, fresh: &str) {
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(repository(path), fresh).unwrap();
    }
    assert!(
        read(path) == fresh,
        "{path} is out of date: run `UPDATE=1 cargo test`, and look at it"
    );
}

/// Compiles a built-in chart.
pub fn bundled(name: &str) -> Arc<Program> {
    Program::compile(chart(bundled_text(name)))
}

/// Plays a program that is expected to reach its end, and gives the console as it was left.
#[track_caller]
pub fn play(program: &Arc<Program>, mut chance: Chance, input: &[impl AsRef<str>]) -> Script {
    let mut script = Script::new(input.iter().map(AsRef::as_ref));
    Machine::new(Arc::clone(program), Limits::default()).play(&mut script, &mut chance).unwrap();
    script
}

/// Runs the tests that a chart carries.
pub fn examine(chart: &Chart) -> Examination {
    let cases = Cases { tests: chart.header.tests.clone(), ..Cases::default() };
    Examiner::default().examine(&Arc::new(chart.clone()), &cases)
}

/// Settings for a property test that meets the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// The file name and the text of each chart in tests/language.
pub fn language_charts() -> Vec<(String, String)> {
    let files = std::fs::read_dir(repository("tests/language")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.map(|name| (name.clone(), read(&format!("tests/language/{name}")))).collect()
}

pub const EVERY_SYMBOL: &str = r#"
steps:
  - input: rand(number)
    digits: 4
  - input: a, b
    prompt: "Two numbers: "
  - set: x <- a; y += 1
    note: Keep both
  - assert: x > 0
  - for: item in [1, 2]
    do:
      - output: item, "of {x}"
        newline: false
  - if: x < y
    text: Smaller?
    then: stop
  - call: greet(x)
  - pass
  - todo: the rest
functions:
  greet(who):
    - output:
    - return: who
"#;

/// A chart of this many arrows.
pub fn chain(arrows: usize) -> String {
    format!("steps:\n{}", "  - pass\n".repeat(arrows - 1))
}

/// Steps, one a line with `|` for the line break, and then any functions after `||`.
pub fn short_yaml(short: &str) -> String {
    let (steps, functions) = short.split_once(" || ").unwrap_or((short, ""));
    let indented = |lines: &str| format!("  {}\n", lines.replace(" | ", "\n  "));
    let heading = if functions.is_empty() { "" } else { "functions:\n" };
    format!("steps:\n{}{heading}{}", indented(steps), indented(functions))
}

/// `python3`, or the one that `PYTHON` names.
pub fn python_interpreter() -> Command {
    Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()))
}

/// Every secret of guess-the-number.
pub fn secrets() -> Vec<String> {
    let all = (1000..10_000).map(|number: u32| number.to_string());
    all.filter(|secret| secret.chars().all(|digit| secret.matches(digit).count() == 1)).collect()
}

/// Domains, each with the lines that `verify` tries for it, in order.
pub const DOMAINS: &[(&str, &str)] = &[
    ("min: -2, max: 4", "0|1|-1|2|-2|3|4"),
    ("min: -3, max: 1", "0|1|-1|-2|-3"),
    ("min: -7, max: -5", "-5|-6|-7"),
    (
        "min: 9223372036854775806, max: 9223372036854775807",
        "9223372036854775806|9223372036854775807",
    ),
    ("as: real, min: 2.5, max: 2.5", "2.5"),
    ("as: bool", "false|true"),
    ("digits: 1", "1|2|3|4|5|6|7|8|9"),
    ("as: text, digits: 1", "0|1|2|3|4|5|6|7|8|9"),
    ("from: [5, -1, 0.5, 1, 5]", "0.5|1|-1|5"),
    (r#"from: ["no", "", "no", "a"]"#, "no||a"),
    (r#"from: "hello""#, "h|e|l|o"),
    (r#"shuffle: "abc""#, "abc|acb|bac|bca|cab|cba"),
    (r#"shuffle: "aab""#, "aab|aba|baa"),
    ("shuffle: [1, 2]", "[1, 2]|[2, 1]"),
    ("min: 0, max: 1000, try: {min: 3, max: 4}", "3|4"),
];

pub fn timeline(yaml: &str, input: &[impl AsRef<str>]) -> Timeline {
    let mut timeline = Timeline::new(Arc::new(chart(yaml)), Limits::STUDYING, Chance::seeded(1));
    input.iter().for_each(|line| timeline.type_line(line.as_ref()));
    timeline
}

/// All that a user can see of the current step.
pub fn snapshot(timeline: &Timeline) -> String {
    let (now, transcript) = (timeline.now(), timeline.transcript());
    let frames = (0..=now.machine().depth()).map(|depth| now.machine().frame(depth));
    let variables = Vec::from_iter(frames.flat_map(|frame| frame.variables()));
    format!("{} {} {variables:?} {transcript}", now.number(), explanation(timeline))
}

/// A snapshot of every step, in a run that never goes back.
pub fn snapshots(timeline: &mut Timeline, mut meddle: impl FnMut(&mut Timeline)) -> Vec<String> {
    let mut snapshots = vec![snapshot(timeline)];
    while timeline.forward() {
        meddle(timeline);
        snapshots.push(snapshot(timeline));
    }
    snapshots
}

pub fn sample(seed: u64) -> Sample {
    random::chart(seed, Settings::varied(seed))
}

pub fn bundled_text(name: &str) -> &'static str {
    BUNDLED.iter().find(|bundled| bundled.name == name).expect(name).text
}

pub fn nested_loops(depth: usize) -> String {
    let heading = |level| format!("{0}- for: i{level} = 1 to 1\n{0}  do:\n", "  ".repeat(level));
    let headings: String = (0..depth).map(heading).collect();
    format!("steps:\n{headings}{}- output: i0\n", "  ".repeat(depth))
}

/// TypeScript for a message, its reply, and every type that they use.
pub fn typescript<Message: ts_rs::TS + 'static, Reply: ts_rs::TS + 'static>(
    origin: &str,
) -> String {
    let folder = tempfile::tempdir().unwrap();
    let config = ts_rs::Config::new().with_large_int("number").with_out_dir(folder.path());
    Message::export_all(&config).and_then(|()| Reply::export_all(&config)).unwrap();
    let mut files =
        Vec::from_iter(std::fs::read_dir(&folder).unwrap().map(|it| it.unwrap().path()));
    files.sort();
    let all = String::from_iter(files.iter().map(|file| std::fs::read_to_string(file).unwrap()));
    let lines = all.lines().filter(|line| !line.starts_with("//") && !line.starts_with("import "));
    let types = String::from_iter(lines.map(|line| format!("{}\n", line.trim_end())));
    format!("// Generated from {origin} by `UPDATE=1 cargo test`.\n{types}")
}

pub fn explanation(timeline: &Timeline) -> String {
    let now = timeline.now();
    now.step().unwrap().explanation(now.machine().program().chart())
}
