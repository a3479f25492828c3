//! Any bytes are either refused with a message, or are a chart that can be checked, run and drawn.

#![no_main]

use lozenge::draw::{self, Drawing, Options};
use lozenge::machine::{Chance, Failure, Machine, Program, Script};
use lozenge::{Chart, Diagnostic, Limits, check};

/// Small enough that a chart which never ends costs no more than any other.
const LIMITS: Limits =
    Limits { steps: 2_000, memory: 1 << 18, output: 1 << 16, ..Limits::STUDYING };

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (source, loaded) = lozenge::open("chart.yaml", bytes, &LIMITS);
    let mut diagnostics = loaded.diagnostics;
    if let Some(chart) = loaded.value {
        diagnostics.extend(check::all(&chart));
        export(&chart);
        diagnostics.extend(run(chart));
    }
    for diagnostic in diagnostics {
        diagnostic.render(&source, false);
    }
});

fn export(chart: &Chart) {
    for options in [Options::default(), Options { exam: true, code: true, ..Options::default() }] {
        let drawing = Drawing::new(chart, &options).expect("no function is asked for");
        draw::dot(&drawing);
        draw::mermaid(&drawing);
    }
}

fn run(chart: Chart) -> Option<Diagnostic> {
    let mut script = Script::new(["3", "1234", "2.5", "yes", "", "two words"]);
    match Machine::new(Program::compile(chart), LIMITS).play(&mut script, &mut Chance::seeded(1)) {
        Err(Failure::Fault(fault)) => Some(fault),
        Ok(()) | Err(Failure::Misfit(_)) => None,
    }
}
