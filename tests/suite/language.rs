//! The charts in tests/language carry their own expectations, so adding one needs no Rust.

use lozenge::Source;
use lozenge::grade::{Grader, Options, Standing};
use lozenge::syntax::Scheme;

use crate::support::{chart, examine, language_charts};

/// Runs the `tests` that a chart carries, and describes each one that fails. Their output must be
/// exact, which is more than `lozenge test` asks.
pub fn failures(name: &str, yaml: &str) -> String {
    let (chart, mut wrong) = (chart(yaml), String::new());
    let source = Source::new(name, yaml);
    let scheme = Scheme::default().or_tests_of(&source);
    assert!(scheme.has_tests(), "{name} has no tests");
    // The header leaves out those that have files.
    let report =
        Grader::new(scheme, Options::default()).mark(&source, Some(&chart.clone().into()), &[]);
    wrong.extend(
        report
            .marks
            .iter()
            .filter(|it| it.standing != Standing::Pass)
            .map(|it| format!("{name}: {}\n", it.feedback)),
    );
    for (test, outcome) in chart.header.tests.iter().zip(examine(&chart).outcomes) {
        let (shortfall, output) = (outcome.shortfall, outcome.output);
        assert!(
            test.output.is_some() || test.returns.is_some(),
            "{name} has a test that expects nothing"
        );
        let expected = test.output.as_ref().map_or(String::new(), |output| format!("{output}\n"));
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
