//! What must hold for another tool's file: it is refused, or it runs as its YAML does.

use lozenge::machine::{Chance, Machine, Program, Script};
use lozenge::{Chart, Limits, Source, check, syntax};

/// Small enough that a chart which never ends costs no more than any other.
const LIMITS: Limits =
    Limits { steps: 2_000, memory: 1 << 18, output: 1 << 16, ..Limits::STUDYING };

pub fn check(name: &str, bytes: &[u8]) {
    let (source, loaded) = lozenge::open(name, bytes, &LIMITS);
    let found = loaded.value.iter().flat_map(check::all);
    for diagnostic in loaded.diagnostics.into_iter().chain(found) {
        diagnostic.render(&source, false);
    }
    let Some(chart) = loaded.value else { return };

    let yaml = Source::new("chart.yaml", written(&source));
    assert_eq!(written(&yaml), yaml.text());
    let again = lozenge::load(&yaml, &LIMITS).value.expect("what is written loads");
    assert_eq!(run(chart), run(again), "{}", yaml.text());
}

fn written(source: &Source) -> String {
    let read = lozenge::read(source, &LIMITS);
    syntax::write(
        &read.value.unwrap_or_else(|| panic!("{:?}\n{}", read.diagnostics, source.text())),
    )
}

/// Whether it reaches its end, and what it prints.
fn run(chart: Chart) -> (bool, String) {
    let mut script = Script::new(["3", "1234", "2.5", "true", "", "two words"]);
    let mut machine = Machine::new(Program::compile(chart), LIMITS);
    (machine.play(&mut script, &mut Chance::seeded(1)).is_ok(), script.output)
}
