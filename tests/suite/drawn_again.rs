//! Our own Mermaid and draw.io exports open again, and run as the chart that they were made from.

use lozenge::draw::{Diagram, DiagramOptions};
use lozenge::export::{ExportFormat, Job};
use lozenge::machine::{Chance, Failure, Machine, Program, Script};
use lozenge::{BUNDLED, COURSE, Chart, Code, Diagnostic, Limits, Source};
use proptest::prelude::*;

use crate::common::language_charts;
use crate::common::random::{self, Settings};
use crate::support::seeded;

const LIMITS: Limits = Limits { steps: 200_000, ..Limits::STUDYING };
const FORMATS: [&str; 2] = ["mermaid", "drawio"];

fn opened(name: &str, text: &str) -> (Source, Chart) {
    let (source, loaded) = lozenge::open(name, text.as_bytes(), &LIMITS);
    let said = String::from_iter(loaded.diagnostics.iter().map(|it| it.render(&source, false)));
    let chart = loaded.value.unwrap_or_else(|| panic!("{said}"));
    (source, chart)
}

fn exported((source, chart): &(Source, Chart), format: &str) -> (Source, Chart) {
    let mut options = DiagramOptions::default();
    options.code = true;
    let diagram = Diagram::new(chart, &options).unwrap();
    let format = ExportFormat::ALL.iter().find(|it| it.name == format).unwrap();
    let bytes = format.write(&Job::new(source, &diagram)).unwrap().bytes;
    opened(&format!("again.{}", format.extensions[0]), &String::from_utf8(bytes).unwrap())
}

/// What a run prints, and the fault that ends it.
fn run(chart: &Chart, input: &[String]) -> (String, Option<Diagnostic>) {
    let mut script = Script::new(input);
    let mut machine = Machine::new(Program::compile(chart.clone()), LIMITS);
    match machine.play(&mut script, &mut Chance::seeded(1)) {
        Err(Failure::Fault(fault)) => (script.output, Some(fault)),
        _ => (script.output, None),
    }
}

#[track_caller]
fn assert_runs_the_same(name: &str, yaml: &str, input: &[String]) {
    let original = opened("chart.yaml", yaml);
    let (expected, ending) = run(&original.1, input);
    let code = |fault: &Option<Diagnostic>| fault.as_ref().map(|fault| fault.code);
    for format in FORMATS {
        let drawn = exported(&original, format);
        let written = exported(&drawn, "yaml");
        for (source, chart) in [&drawn, &written] {
            let (output, fault) = run(chart, input);
            let context = format!("{name} as {}:\n{yaml}\n{}", source.name(), written.0.text());
            // A `when` passes over a value of another type, and the comparison that is drawn fails.
            let compares = |it: &Diagnostic| {
                ["cannot compare", "cannot tell which"]
                    .iter()
                    .any(|start| it.message.starts_with(start))
            };
            let is_mixed_case = yaml.contains("when: ") && fault.as_ref().is_some_and(compares);
            if is_mixed_case || code(&ending) == Some(Code::StepLimit) {
                assert!(
                    expected.starts_with(&output) || output.starts_with(&expected),
                    "{context}"
                );
            } else {
                assert_eq!((&output, code(&fault)), (&expected, code(&ending)), "{context}");
            }
        }
    }
}

#[test]
fn built_in_charts_and_those_of_the_language_run_the_same() {
    let input = ["7", "3", "12", "1234", "5678", "yes", "0", "-1", "+", "2", "n"].map(String::from);
    let built_in = BUNDLED.iter().chain(COURSE).map(|it| (it.name.to_owned(), it.text.to_owned()));
    let loads = |yaml: &str| lozenge::load(&Source::new("", yaml), &LIMITS).value.is_some();
    let all = Vec::from_iter(built_in.chain(language_charts()).filter(|(_, yaml)| loads(yaml)));
    assert!(all.len() > BUNDLED.len() + COURSE.len());
    // These watch a `for` check its `step` before the first pass, which no block shows.
    let watches_step = |name: &str| ["evaluation-order.yaml", "loop-bounds.yaml"].contains(&name);
    for (name, yaml) in all.iter().filter(|(name, _)| !watches_step(name)) {
        assert_runs_the_same(name, yaml, &input);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_charts_run_the_same(seed: u64) {
        let sample = random::chart(seed, Settings::varied(seed));
        assert_runs_the_same(&seed.to_string(), &sample.yaml, &sample.input);
    }
}
