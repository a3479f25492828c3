//! The charts in tests/language carry their own expectations, so adding one needs no Rust.

use crate::support::{chart, examine, language_charts};

/// Runs the `tests` that a chart carries, and describes each one that fails. Their output must be
/// exact, which is more than `lozenge test` asks.
pub fn failures(name: &str, yaml: &str) -> String {
    let (chart, mut wrong) = (chart(yaml), String::new());
    assert!(!chart.header.tests.is_empty(), "{name} has no tests");
    for (test, outcome) in chart.header.tests.iter().zip(examine(&chart).outcomes) {
        let (shortfall, output) = (outcome.shortfall, outcome.output);
        let expected = format!("{}\n", test.output.as_ref().expect("a test has an output"));
        if shortfall.is_some() || output != expected {
            wrong += &format!("{name}: {shortfall:?}\n{output}--- expected\n{expected}\n");
        }
    }
    wrong
}

#[test]
fn every_chart_prints_what_its_tests_say() {
    let wrong: String = language_charts().iter().map(|(name, yaml)| failures(name, yaml)).collect();
    assert!(wrong.is_empty(), "{wrong}");
}
