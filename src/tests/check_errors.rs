//! An error of `check` is sure to stop a run that gets there, so no run gets past one.

use crate::machine::{Chance, Console, Machine, Options, Program, Request, Script, Seen, Sight};
use crate::tests::common::random::Dice;
use crate::tests::common::{chart, sample, short_yaml};
use crate::{Code, Diagnostic, Limits, Source, check};

const LIMITS: Limits = Limits { steps: 3000, ..Limits::STUDYING };

/// A console that ends the run, with the error, when a block that has an error is completed.
struct Watcher<'a> {
    script: Script,
    errors: &'a [Diagnostic],
    contradicted: Option<Diagnostic>,
}

impl Console for Watcher<'_> {
    fn print(&mut self, _: &str) {}

    fn read(&mut self, request: &Request) -> Option<String> {
        self.script.read(request)
    }

    fn refuse(&mut self, _: &str) {}

    fn watch(&mut self, event: &Sight) -> Result<(), Diagnostic> {
        if let Seen::Done { .. } = event.seen() {
            let code = event.place().expressions();
            let is_here = |error: &&Diagnostic| {
                code.iter()
                    .any(|it| it.span.start <= error.span.start && error.span.end <= it.span.end)
            };
            self.contradicted = self.errors.iter().find(is_here).cloned();
        }
        self.contradicted.clone().map_or(Ok(()), Err)
    }
}

/// Runs a chart on each input, and gives how many errors were put to that test.
#[track_caller]
fn assert_not_contradicted(yaml: &str, inputs: &[Vec<String>]) -> usize {
    let source = Source::new("chart.yaml", yaml);
    let loaded = crate::load(&source, &LIMITS).value;
    let Some(chart) = loaded.filter(|chart| check::names(chart).is_empty()) else { return 0 };
    let mut errors = check::all(&chart);
    // A run may complete a block and not evaluate all of it.
    errors.retain(|error| {
        let line = yaml[..error.span.start].rsplit('\n').next().unwrap().to_lowercase();
        let may_be_skipped =
            [" and ", " or ", "&&", "||", "when", "try"].iter().any(|it| line.contains(it));
        error.is_error() && !may_be_skipped && line.matches(['<', '≤']).count() < 2
    });
    let program = Program::compile_with(chart, Options::WATCHED);
    for input in inputs.iter().filter(|_| !errors.is_empty()) {
        let mut watcher =
            Watcher { script: Script::new(input), errors: &errors, contradicted: None };
        Machine::new(program.clone(), LIMITS).play(&mut watcher, &mut Chance::seeded(1)).ok();
        if let Some(error) = watcher.contradicted {
            panic!("a run got past this:\n{}\n{yaml}", error.render(&source, false));
        }
    }
    errors.len()
}

/// Steps that take no care to set a variable before they read it, or to keep to one type.
fn careless_steps(dice: &mut Dice, depth: usize, in_loop: bool) -> String {
    let count = 1 + dice.below(if depth == 0 { 5 } else { 2 });
    let steps = Vec::from_iter((0..count).map(|_| careless_step(dice, depth, in_loop)));
    format!("[\n{}]", steps.join(",\n"))
}

fn careless_step(dice: &mut Dice, depth: usize, in_loop: bool) -> String {
    let (name, other) = (dice.pick(&["a", "b"]), dice.pick(&["a", "b", "n"]));
    let test = |dice: &mut Dice| {
        let sign = dice.pick(&["==", "==", "<", ">="]);
        format!("{} {sign} {}", dice.pick(&["n", "n", "k"]), dice.below(3))
    };
    let arm = |dice: &mut Dice| match dice.below(3) {
        0 => careless_steps(dice, depth + 1, in_loop),
        _ if in_loop => dice.pick(&["continue", "break", "goto last"]).into(),
        _ => dice.pick(&["stop", "goto last"]).into(),
    };
    match dice.below(if depth < 2 { 12 } else { 6 }) {
        0 | 1 => format!("{{set: {name} = {}}}", dice.pick(&["1", "n", "2.5", "'x'", "digits(n)"])),
        2 => format!("{{set: {name} = {other} {} 1}}", dice.pick(&["+", "&", "-"])),
        3 => format!("{{output: {name}}}"),
        4 => format!("{{output: len({name})}}"),
        5 => format!("{{set: {name} = twice({other})}}"),
        6 => format!("{{if: {}, then: {}}}", test(dice), arm(dice)),
        7..=9 => {
            let first = format!("{{if: {}, then: {}}}", test(dice), arm(dice));
            format!("{first},\n{{elif: {}, then: {}}}", test(dice), arm(dice))
        }
        10 => format!("{{for: k = 1 to n, do: {}}}", careless_steps(dice, depth + 1, true)),
        _ => format!("{{for: k = 0 to 3, do: {}}}", careless_steps(dice, depth + 1, true)),
    }
}

#[test]
fn no_run_of_a_careless_chart_gets_past_an_error() {
    let inputs = ["0", "1", "2", "3"].map(|line| vec![line.to_owned()]);
    let errors = (0..1000).map(|seed| {
        let steps = careless_steps(&mut Dice::new(seed), 0, false).replace('\n', "\n      ");
        let yaml = format!(
            "steps:
  - {{input: n, min: 0, max: 3}}
  - set: k = n
  - if: true
    then: {steps}
  - label: last
    output: a
  - set: a = 0; b = 0
functions:
  twice(x):
    - return: x * 2
"
        );
        assert_not_contradicted(&yaml, &inputs)
    });
    assert!(errors.sum::<usize>() > 500);
}

#[test]
fn no_run_of_a_chart_with_values_of_other_types_gets_past_an_error() {
    let errors = (0..200).map(|seed| {
        let (sample, mut dice) = (sample(seed), Dice::new(seed));
        let retype = |line: &str| match line.split_once(" = ") {
            Some((target, _))
                if !target.contains(['"', '\'', '('])
                    && !target.contains("for:")
                    && dice.one_in(6) =>
            {
                format!("{target} = {}\n", dice.pick(&["1", "2.5", "true", "text(1)", "digits(1)"]))
            }
            _ => format!("{line}\n"),
        };
        let yaml = String::from_iter(sample.yaml.lines().map(retype));
        assert_not_contradicted(&yaml, &[sample.input])
    });
    let errors: usize = errors.sum();
    assert!(errors > 50, "{errors}");
}

#[test]
fn a_value_that_is_set_only_after_a_ladder_is_not_missed() {
    for steps in [
        "- for: i = 1 to 5 |   do: |   - {if: i == 1, then: continue} |   - {elif: i == 2, then: continue} \
         |   - set: last = i | - output: last",
        "- {input: m, min: 0, max: 100} | - {if: m < 40, then: goto done} | - {elif: m > 90, then: goto done} \
         | - set: bonus = 5 | - label: done | - if: 40 <= m <= 90 |   then: {output: m + bonus}",
    ] {
        let found = check::all(&chart(&short_yaml(steps)));
        assert_eq!(Vec::from_iter(found.iter().map(|it| it.code)), [] as [Code; 0], "{steps}");
    }
}
