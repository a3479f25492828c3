//! A real Python prints what the chart does.

mod compare;

use std::fmt::Write;

use self::compare::{Run, World, assert_repeated, differences};
use crate::syntax::{
    Action, Caption, Output, Scheme, StepNode, Stream, parse, parse_expression, write,
};
use crate::tests::common::random::{self, Settings};
use crate::tests::common::{bundled_text as bundled, chart, nested_loops};
use crate::{BUNDLED, Limits, Source, Span};

const RANDOM_CHARTS: u64 = 2000;

fn run(name: &str, yaml: &str, lines: &[&str]) -> Run {
    let lines = Vec::from_iter(lines.iter().map(|&line| line.to_owned()));
    Run::of(name, &chart(yaml), World::new(0, &lines)).expect(name)
}

fn runs_of_tests(name: &str, yaml: &str) -> Vec<Run> {
    let whole = chart(yaml);
    let tests = Scheme::default().or_tests_of(&Source::new(name, yaml)).tests;
    // A variable that a test gives has no place in a program.
    let runs =
        tests.iter().filter(|test| test.setup.given.is_empty()).map(|test| match &test.call {
            None => Run::of(name, &whole, World::of(test)),
            Some(call) => {
                let call = parse_expression(call, &Limits::default()).unwrap();
                let action = match test.returns {
                    Some(_) => Action::Output(Output {
                        values: vec![call],
                        newline: true,
                        stream: Stream::Console,
                    }),
                    None => Action::Call(call),
                };
                let mut document =
                    parse(&Source::new(name, yaml), &Limits::default()).value.unwrap();
                document.steps.retain(|step| matches!(step.action, Action::Declare(_)));
                document.steps.push(StepNode {
                    action,
                    span: Span::default(),
                    label: None,
                    caption: Caption::default(),
                });
                Run::of(name, &chart(&write(&document)), World::of(test))
            }
        });
    runs.map(|run| run.expect(name)).collect()
}

#[test]
#[ignore = "needs Python"]
fn bundled_charts_and_language_tests_print_the_same() {
    let bundled = BUNDLED.iter().map(|it| (it.name.to_owned(), it.text.to_owned()));
    let charts = bundled.chain(crate::tests::common::language_charts());
    let runs: Vec<_> = charts.flat_map(|(name, it)| runs_of_tests(&name, &it)).collect();
    assert!(runs.len() > BUNDLED.len());
    assert_repeated(&runs);
}

#[test]
#[ignore = "needs Python"]
fn a_draft_fails_where_it_is_reached() {
    let drafts =
        ["set: x =", "if: x >\n  then: []", "while: ')'\n  do: [output: 2]", "for: i\n  do: []"];
    let runs = drafts.map(|draft| {
        let yaml = format!("steps:\n- output: 1\n- {draft}\n  draft: true\n- output: 3\n");
        run(draft, &yaml, &[])
    });
    assert_repeated(&runs);
}

#[test]
#[ignore = "needs Python"]
fn the_games_play_the_same() {
    let guesses = Vec::from_iter(["12", "abcd", ""].map(String::from));
    let guesses = [guesses, (0..10_000).map(|guess| format!("{guess:04}")).collect()].concat();
    let players = ["", " ann ", "ANN", "ßob", "", "7", "x", "2", "?"].map(String::from);
    let games = [("guess-the-number", &guesses[..]), ("addition-puzzle", &players[..])];
    let plays = games.iter().flat_map(|&(name, lines)| {
        (0..3).map(move |seed| Run::of(name, &chart(bundled(name)), World::new(seed, lines)))
    });
    assert_repeated(&Vec::from_iter(plays.map(Option::unwrap)));
}

#[test]
#[ignore = "needs Python"]
fn random_charts_print_the_same() {
    let half = |parity: u64| {
        let runs = (parity..RANDOM_CHARTS).step_by(2).filter_map(|seed| {
            let sample = random::chart(seed, Settings::varied(seed));
            Run::of(&format!("seed {seed}"), &chart(&sample.yaml), World::new(seed, &sample.input))
        });
        let runs = Vec::from_iter(runs);
        assert!(runs.len() as u64 > RANDOM_CHARTS / 2 * 9 / 10, "too few charts reach their end");
        assert_repeated(&runs);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| half(1));
        half(0);
    });
}

#[test]
#[ignore = "needs Python"]
fn charts_at_pythons_limits_print_the_same() {
    let mut ladder = String::from("steps:\n- input: n\n  as: int\n- if: n == 0\n");
    for clause in 1..4000 {
        writeln!(ladder, "- elif: n == {clause}\n  then:\n  - output: {clause}").unwrap();
    }
    ladder += "- else:\n  - output: -1\n";
    let row = |link: &str| format!("steps:\n- set: x = 1\n- output: x{}\n", link.repeat(5000));
    let deep = format!("steps:\n- output: {}1{}\n", "len(digits(".repeat(31), "))".repeat(31));
    let recursive = "steps:\n- output: f(5000)\nfunctions:\n  f(n):\n  \
                     - if: n > 0\n    then:\n    - return: f(n - 1) + 1\n  - return: 0\n";
    assert_repeated(&[
        run("a late rung", &ladder, &["3999"]),
        run("no rung", &ladder, &["4000"]),
        run("sum", &row(" + x"), &[]),
        run("join", &row(" & x & \"'\" * x"), &[]),
        run("and", &row(" == 1 and x").replace("x\n", "x < 2\n"), &[]),
        run("brackets", &deep, &[]),
        run("loops", &nested_loops(20), &[]),
        run("recursion", recursive, &[]),
    ]);
}

#[test]
#[ignore = "needs Python"]
fn the_comparison_can_fail() {
    let yaml = "steps:\n- set: n = random(1, 6)\n- output: n / 8\n- call: forward(50)\n\
                - open: 'a.txt'\n  mode: write\n- write: 77\n- close\n- assert: n > 6\n";
    let right = run("die", yaml, &[]);
    assert_repeated(std::slice::from_ref(&right));
    for (from, to) in [
        (" / ", " // "),
        ("(1, 6)", "(7, 9)"),
        ("n > 6", "n > 0"),
        ("n = ", "n "),
        ("50", "51"),
        ("77", "78"),
    ] {
        let wrong = Run { code: right.code.replace(from, to), ..right.clone() };
        assert_eq!(differences(&[wrong]).len(), 1, "{to}");
    }
}
