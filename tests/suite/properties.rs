//! No chart, sound or damaged, makes any stage panic.

use lozenge::draw::{self, Drawing, Options};
use lozenge::machine::{Chance, Failure, Machine, Program, Script};
use lozenge::{BUNDLED, Diagnostic, Limits, check};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::common::random::{self, Settings};
use crate::support::seeded;

/// Damage often makes a loop endless.
const LIMITS: Limits = Limits { steps: 20_000, ..Limits::STUDYING };

/// Takes a file through every stage that it reaches, and gives what the reader said of it.
fn exercise(yaml: &str, input: &[String]) -> String {
    let (source, loaded) = lozenge::open("chart.yaml", yaml.as_bytes(), &LIMITS);
    let render = |diagnostics: &[Diagnostic]| -> String {
        let is_placed = |it: &Diagnostic| source.text().get(it.span.start..it.span.end).is_some();
        assert!(diagnostics.iter().all(is_placed), "{diagnostics:?}");
        diagnostics.iter().map(|diagnostic| diagnostic.render(&source, false)).collect()
    };
    if let Some(chart) = loaded.value {
        render(&check::all(&chart));
        for options in
            [Options::default(), Options { exam: true, code: true, ..Options::default() }]
        {
            let drawing = Drawing::new(&chart, &options).unwrap();
            draw::dot(&drawing);
            draw::mermaid(&drawing);
            draw::svg(&drawing);
        }
        let mut machine = Machine::new(Program::compile(chart), LIMITS);
        let end = machine.play(&mut Script::new(input), &mut Chance::seeded(1));
        if let Err(Failure::Fault(fault)) = end {
            render(&[fault]);
        }
    }
    render(&loaded.diagnostics)
}

#[derive(Debug, Clone)]
enum Damage {
    Drop(Index),
    Swap(Index, Index),
    Indent(Index, isize),
}

fn damages() -> impl Strategy<Value = Vec<Damage>> {
    let damage = prop_oneof![
        any::<Index>().prop_map(Damage::Drop),
        any::<(Index, Index)>().prop_map(|(one, other)| Damage::Swap(one, other)),
        (any::<Index>(), -4..=4_isize).prop_map(|(line, by)| Damage::Indent(line, by)),
    ];
    prop::collection::vec(damage, 1..4)
}

fn damaged(yaml: &str, damages: &[Damage]) -> String {
    let mut lines = Vec::from_iter(yaml.lines().map(str::to_owned));
    for damage in damages {
        let count = lines.len();
        match damage {
            Damage::Drop(line) => line.get_mut(&mut lines).clear(),
            Damage::Swap(one, other) => lines.swap(one.index(count), other.index(count)),
            Damage::Indent(line, by) => {
                let line = line.get_mut(&mut lines);
                let words = line.trim_start();
                *line = " ".repeat((line.len() - words.len()).saturating_add_signed(*by)) + words;
            }
        }
    }
    lines.join("\n")
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn random_charts_load_cleanly_run_and_export(seed: u64) {
        let sample = random::chart(seed, Settings::varied(seed));
        let said = exercise(&sample.yaml, &sample.input);
        prop_assert!(said.is_empty(), "{said}");
    }

    #[test]
    fn damaged_random_charts_cause_no_panic(seed: u64, damages in damages()) {
        let sample = random::chart(seed, Settings::varied(seed));
        exercise(&damaged(&sample.yaml, &damages), &sample.input);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn damaged_bundled_charts_cause_no_panic(
        yaml in select(Vec::from_iter(BUNDLED.iter().map(|bundled| bundled.text))),
        damages in damages(),
    ) {
        exercise(&damaged(yaml, &damages), &["1", "1234", "9", "7", "yes"].map(String::from));
    }
}
