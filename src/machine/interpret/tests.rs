//! The dispatch loop does just what the slow path would, and is given the work that it is for.

use std::sync::Arc;

use super::Kind;
use crate::base::Limits;
use crate::machine::opcodes::WINDOW;
use crate::machine::{Chance, Machine, Options, Program, Script};
use crate::tests::common::random::{Dice, Sample};
use crate::tests::common::{chart, sample};

/// How a run ends, what it prints and refuses, and its steps apart from those of the slow path.
fn observe(program: Arc<Program>, input: &[String]) -> String {
    let (mut machine, mut script) = (Machine::new(program, Limits::STUDYING), Script::new(input));
    let ending = machine.play(&mut script, &mut Chance::seeded(1));
    let steps = machine.steps() - machine.state.meter.charged;
    format!("{ending:?}\n{}{:?}\n{steps} steps", script.output, script.refusals)
}

fn without_fast_paths(program: &Program) -> Arc<Program> {
    let mut program = Program::compile(Arc::clone(program.chart()));
    for opcode in &mut Arc::get_mut(&mut program).unwrap().opcodes {
        opcode.handler = Kind::Slow.handler();
    }
    program
}

/// The chart with more variables at the top of each flow, which push its own to later registers.
fn padded(yaml: &str, variables: usize) -> String {
    let set = Vec::from_iter((0..variables).map(|n| format!("padding{n} = 0"))).join("; ");
    let (mut padded, mut is_at_top) = (String::new(), false);
    for line in yaml.lines() {
        let step = line.trim_start();
        let must_lead =
            ["- start", "- record", "- const", "- global"].iter().any(|it| step.starts_with(it));
        if is_at_top && !must_lead {
            padded += &format!("{}- set: {set}\n", &line[..line.len() - step.len()]);
            is_at_top = false;
        }
        is_at_top |= line == "steps:" || line.len() - step.len() == 2 && line.ends_with("):");
        padded += &format!("{line}\n");
    }
    padded
}

#[test]
fn fast_paths_never_change_a_run() {
    for seed in 0..200 {
        let Sample { yaml, input } = sample(seed);
        let program = Program::compile(chart(&yaml));
        let slow = observe(without_fast_paths(&program), &input);
        assert_eq!(observe(program, &input), slow, "seed {seed}");
    }
}

#[test]
fn fast_paths_never_change_a_run_past_the_registers_that_opcodes_can_name() {
    for seed in 0..120 {
        let Sample { yaml, input } = sample(seed);
        // The edge of the window falls among the variables or the temporaries.
        let yaml = padded(&yaml, WINDOW - seed as usize % 60);
        let program = Program::compile(chart(&yaml));
        assert!(program.functions.iter().all(|it| it.size >= WINDOW - 60), "seed {seed}");
        let slow = observe(without_fast_paths(&program), &input);
        assert_eq!(observe(program, &input), slow, "seed {seed}");
    }
}

/// Values at the edges of each type. `either` and `any` defeat the inference of types.
const EDGES: &str = "steps:
- record: Point(x, y)
- record: Tagged(tag, y, x)
- set: i = 1; j = 2; zero = 0; minus = -7; big = 9223372036854775807; wide = 9007199254740993
- set: r = 0.5; s = -2.0; huge = 1e308; near = 9007199254740992.0; c = 'a'; word = 'añb'
- set: ints = [2, 0, 1]; reals = [0.25, 1.5, -3.0]; table = [ints, [1, 2, 0], [0, 1, 1]]
- set: either = [1, 2.5, 0]; any = [1, 0.5, 'ab', true, ints]; p = Point(1, 0.5)
- set: points = [p, Tagged(c, 2.5, 2), Point(0, 1)]
";

fn word(dice: &mut Dice, words: &'static str) -> &'static str {
    dice.pick(&Vec::from_iter(words.split(' ')))
}

/// Mostly numbers, so that most runs get past their first operation.
fn expression(dice: &mut Dice, depth: usize) -> String {
    if depth == 0 {
        return match dice.below(8) {
            0 => word(dice, "big wide huge near c word any[2] any[3] p true 'a' 'ab' 10^15*10"),
            1..=4 => word(dice, "i j zero minus 0 1 2 3 -1"),
            _ => word(dice, "r s 0.5 2.0 either[0] either[1] p.x p.y"),
        }
        .into();
    }
    let [left, right] = [dice.below(depth), depth - 1].map(|depth| expression(dice, depth));
    let position = word(dice, "i j zero i+1 j-1 j-i i+zero j+1 ints[i] minus%3");
    match dice.below(10) {
        0 | 1 => {
            format!("{}[{position}]", word(dice, "ints reals either any word table[i] table[j-1]"))
        }
        2 => format!("points[{position}].{}", word(dice, "x y")),
        3 => format!("{}({left}, {right})", word(dice, "max min mod same")),
        4 => format!("(-{left} * {right})"),
        5 | 6 => format!("({right} {} {left})", word(dice, "+ - * + - * / div mod ^")),
        _ => format!("({left} {} {right})", word(dice, "+ - * + - * / div mod")),
    }
}

#[test]
fn fast_paths_never_change_what_an_expression_gives() {
    let mut finished = 0;
    for seed in 0..600 {
        let dice = &mut Dice::new(seed);
        let [left, right] = [1 + dice.below(3), dice.below(2)].map(|depth| expression(dice, depth));
        let step = match dice.below(3) {
            0 => format!("set: \"{} = {left}\"", word(dice, "i r ints[j] table[i][j] p.x")),
            1 => format!("{{if: \"{left} {} {right}\", then: stop}}", word(dice, "< <= > == !=")),
            _ => format!("{{if: \"{right} {} {left}\", then: stop}}", word(dice, "< >= > ==")),
        };
        let functions = "functions:\n  same(a, b): [{return: a * b + a}]";
        let yaml = format!("{EDGES}- {step}\n- output: i, r, table, p\n{functions}");
        let program = Program::compile(chart(&yaml));
        let slow = observe(without_fast_paths(&program), &[]);
        assert_eq!(observe(program, &[]), slow, "{step}");
        finished += usize::from(slow.starts_with("Ok"));
    }
    assert!((250..550).contains(&finished), "{finished} of the runs finished");
}

/// The steps that the slow path charges show whether a loop's body ever took it.
#[test]
fn common_work_stays_in_the_dispatch_loop_however_many_constants_there_are() {
    let constants = String::from_iter((0..300).map(|n| format!("- set: zero = {n} - {n}.5 * 0\n")));
    let functions = "functions:
  swap(ref a, ref b): [{set: held = a; a = b; b = held}]
  count(): [{global: minus}, {set: minus += 1}]";
    for body in [
        "set: minus = minus + n mod 7 + 1000",
        "set: s = 1 - r * n / 3 + sin(r) + either[n mod 2] * 2",
        "set: p.y += points[n mod 3].x",
        "call: \"swap(ints[0], p.x)\"",
        "call: \"swap(i, j)\"",
        "call: count()",
        "{if: \"word == 'añc' or word < c or p == false\", then: stop}",
        "set: \"j = min(i, 5, n); c = upper(slice(word, 0, 1))\"",
        "{if: true, then: [{call: \"append(ints, n)\"}, {set: \"j = remove_at(ints, 3)\"}]}",
    ] {
        let [few, many] = [10, 2000].map(|passes| {
            let yaml = format!(
                "{EDGES}{constants}- for: n = 1 to {passes}\n  do:\n  - {body}\n{functions}"
            );
            let mut machine = Machine::new(Program::compile(chart(&yaml)), Limits::default());
            machine.play(&mut Script::default(), &mut Chance::seeded(0)).unwrap();
            machine.state.meter.forgiven
        });
        assert_eq!(few, many, "{body}");
    }
}

/// There is room for only one of the long lists, and the first is left in a temporary.
#[test]
fn a_dead_temporary_keeps_no_garbage_alive() {
    let yaml = "steps:
- set: n = 1 + len(fill(3000, 0))
- set: n = 1 + len(fill(3000, 0))";
    for options in [Options::default(), Options::WATCHED] {
        let limits = Limits { memory: 60_000, ..Limits::default() };
        let mut machine = Machine::new(Program::compile_with(chart(yaml), options), limits);
        assert_eq!(machine.play(&mut Script::default(), &mut Chance::seeded(0)), Ok(()));
    }
}
