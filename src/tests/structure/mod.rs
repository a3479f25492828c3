//! Statements recovered from a flow enter the same blocks as its arrows, and read as written by hand.

mod walk;

use crate::analysis::structure::{Condition, Statement, falls_through, structure};
use crate::chart::{BlockId, BlockKind, Flow};
use crate::tests::common::chart;
use crate::tests::common::random::{self, Settings};
use crate::tests::layout::tangle;
use crate::{Limits, Source};

fn agree(flow: &Flow, statements: &[Statement]) -> bool {
    (0..8).all(|seed| walk::by_arrows(flow, seed) == walk::by_statements(flow, statements, seed))
}

fn has_dead_code(flow: &Flow, statements: &[Statement]) -> bool {
    (1..statements.len()).any(|end| !falls_through(flow, &statements[..end]))
        || statements.iter().flat_map(Statement::bodies).any(|body| has_dead_code(flow, body))
}

fn needs_states(statements: &[Statement]) -> bool {
    matches!(statements, [Statement::States(_)])
}

#[track_caller]
fn checked(flow: &Flow, yaml: &str) -> Vec<Statement> {
    let statements = structure(flow);
    assert!(agree(flow, &statements), "{yaml}\n{}", sketch(flow, &statements));
    assert!(!has_dead_code(flow, &statements), "{yaml}\n{}", sketch(flow, &statements));
    statements
}

/// A chart from steps such as `top: A; p? top; B`. Capitals are boxes, and `p? top` is a jump on Yes.
fn jumps(steps: &str) -> String {
    let step = |step: &str| match (step.split_once("? "), step.strip_prefix("goto ")) {
        (Some((condition, label)), _) => format!("{{if: {condition}, then: [goto: {label}]}}"),
        (_, Some(label)) => format!("goto: {label}"),
        _ if step == "stop" || step.starts_with('{') => step.to_owned(),
        _ => format!("set: {step} = 0"),
    };
    let line = |text: &str| match text.split_once(": ").filter(|(label, _)| !label.contains('{')) {
        Some((label, rest)) => format!("- label: {label}\n- {}\n", step(rest)),
        None => format!("- {}\n", step(text)),
    };
    format!("steps:\n{}", steps.split("; ").map(line).collect::<String>())
}

/// Statements on one line, with each block as the first variable in it.
fn sketch(flow: &Flow, statements: &[Statement]) -> String {
    let name = |block: BlockId| match &flow[block].kind {
        BlockKind::Set(assignments) => assignments[0].target.variable.text.clone(),
        BlockKind::Decision(condition) => condition.to_string(),
        _ => "stop".to_owned(),
    };
    let test = |it: &Condition| format!("{}{}", if it.negated { "!" } else { "" }, name(it.block));
    let inner = |body: &[Statement]| format!("{{{}}}", sketch(flow, body));
    let one = |statement: &Statement| match statement {
        Statement::Block(block) => name(*block),
        Statement::If { arms, otherwise } => {
            let arms = arms.iter().map(|(it, then)| format!("if {} {}", test(it), inner(then)));
            let otherwise = (!otherwise.is_empty()).then(|| inner(otherwise));
            Vec::from_iter(arms.chain(otherwise)).join(" else ")
        }
        Statement::While { condition, body } => {
            format!("while {} {}", test(condition), inner(body))
        }
        Statement::Repeat { body, until } => {
            format!("repeat {} until {}", inner(body), test(until))
        }
        Statement::Forever(body) => format!("loop {}", inner(body)),
        Statement::Count { body, .. } => format!("for {}", inner(body)),
        Statement::Each { body, .. } => format!("each {}", inner(body)),
        Statement::States(_) => "states".to_owned(),
        other => format!("{other:?}").to_lowercase(),
    };
    Vec::from_iter(statements.iter().map(one)).join(" ")
}

#[test]
fn the_jumps_of_exam_flowcharts_are_ordinary_loops_and_arms() {
    let search = "{for: i = 1 to 9, do: [{if: p, then: goto found}]}";
    let skipping = "{for: i = 1 to 9, do: [{if: p, then: continue}, set: B = 0]}";
    let mut wrong = Vec::new();
    for (steps, expected) in [
        ("top: p? out; A; goto top; out: B", "while !p {A} B"),
        ("top: A; p? top; B", "repeat {A} until !p B"),
        ("top: A; p? out; B; goto top; out: C", "loop {A if p {break} B} C"),
        ("a: A; b: B; p? b; C; q? a; D", "repeat {A repeat {B} until !p C} until !q D"),
        ("a: p? z; A; b: q? a; B; goto b; z: C", "while !p {A while !q {B}} C"),
        ("ask: A; p? ok; B; goto ask; ok: C", "loop {A if p {break} B} C"),
        ("ask: A; p? ask; q? ask; B", "loop {A if !p {if !q {break}}} B"),
        ("p? other; A; goto both; other: B; both: C", "if p {B} else {A} C"),
        ("p? a; q? b; C; goto z; a: A; goto z; b: B; z: D", "if p {A} else if q {B} else {C} D"),
        (&format!("{search}; A; stop; found: B"), "for {if p {B stop}} A stop"),
        (
            &format!("{search}; A; goto z; found: B; z: C"),
            "i loop {if !i <= 9 {A break} if p {B break} i} C",
        ),
        ("a: p? z; q? found; A; goto a; found: B; z: C", "while !p {if q {B break} A} C"),
        (
            "a: p? hit; A; q? a; B; goto z; hit: C; z: D",
            "loop {if p {C break} A if !q {B break}} D",
        ),
        ("A; p? z; B; q? z; C; z: stop", "A if !p {B if !q {C}}"),
        (
            "m: A; p? a; q? b; r? z; goto m; a: B; goto m; b: C; goto m; z: D",
            "loop {A if p {B} else if q {C} else if r {break}} D",
        ),
        (&format!("top: A; {skipping}; q? top"), "repeat {A for {if !p {B}}} until !q"),
        ("{for: x in y, do: [{if: p, then: goto z}, set: A = 0]}; z: B", "each {if p {break} A} B"),
        ("top: A; goto top", "loop {A}"),
        ("p? b; a: A; b: B; q? a", "states"),
    ] {
        let (yaml, loaded) = (jumps(steps), chart(&jumps(steps)));
        let found = sketch(loaded.main(), &checked(loaded.main(), &yaml));
        wrong.extend(
            (found != expected).then(|| format!("{steps}\n  is {found}\n  not {expected}")),
        );
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn tangles_are_walked_alike() {
    let (mut loaded, mut with_states) = (0, 0);
    for seed in 0..4000 {
        let mut yaml = tangle::chart(seed);
        if seed % 3 == 0 {
            yaml = yaml.replace("i = 1 to 3", "i in y");
        }
        let source = Source::new("tangle.yaml", &yaml);
        if let Some(chart) = crate::load(&source, &Limits::default()).value {
            loaded += 1;
            with_states += usize::from(needs_states(&checked(chart.main(), &yaml)));
        }
    }
    assert!(loaded > 3000 && (10..loaded / 10).contains(&with_states), "{with_states}/{loaded}");
}

#[test]
fn random_charts_are_walked_alike() {
    for seed in 0..300 {
        let yaml = random::chart(seed, Settings { jumps: true, ..Settings::varied(seed) }).yaml;
        for flow in &chart(&yaml).flows {
            checked(flow, &yaml);
        }
    }
}

#[test]
fn a_goto_elsewhere_never_costs_written_loops_their_form() {
    for seed in 0..1000 {
        let steps = tangle::chart(seed).replace("goto: ", "set: x = ");
        let yaml = format!("{steps}  - goto: last\n  - label: last\n");
        let source = Source::new("tangle.yaml", &yaml);
        if let Some(chart) = crate::load(&source, &Limits::default()).value {
            assert!(!needs_states(&checked(chart.main(), &yaml)), "{yaml}");
        }
    }
}

#[test]
fn wrong_statements_are_caught() {
    let chart = chart(&jumps("top: A; p? top; B"));
    let right = structure(chart.main());
    let [Statement::Repeat { body, until }, last] = &right[..] else { panic!("{right:?}") };
    for wrong in [
        Statement::Repeat { body: body.clone(), until: until.opposite() },
        Statement::While { condition: until.opposite(), body: body.clone() },
        Statement::Forever(body.clone()),
    ] {
        assert!(!agree(chart.main(), &[wrong, last.clone()]));
    }
    assert!(agree(chart.main(), &right) && !agree(chart.main(), &right[..1]));
}

#[test]
fn twenty_thousand_blocks_need_little_stack() {
    for (unit, times, is_ordinary) in [
        ("a#: A; p? b#; B; goto a#; b#: C", 5000, true),
        ("a#: p? b#; q? z; A; goto a#; b#: C", 200, false),
        ("p? b#; a#: A; b#: B; q? a#", 1000, false),
        ("A; p? z; B; q? z", 5000, false),
    ] {
        let units = (0..times).map(|number| unit.replace('#', &number.to_string()));
        let yaml = jumps(&format!("{}; z: Z", Vec::from_iter(units).join("; ")));
        let chart =
            crate::load(&Source::new("long.yaml", &yaml), &Limits::default()).value.unwrap();
        let small = std::thread::Builder::new().stack_size(1 << 20);
        let recover = move || {
            let statements = structure(chart.main());
            assert!(agree(chart.main(), &statements));
            assert!(!(is_ordinary && needs_states(&statements)));
        };
        small.spawn(recover).unwrap().join().unwrap();
    }
}
