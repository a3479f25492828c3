//! Each limit at N and at N + 1, and the default limits on a small stack.

use lozenge::draw::{self, Drawing, Options};
use lozenge::machine::{Chance, Failure, Machine, Program, Script};
use lozenge::{Code, Limits, Loaded};

/// Takes a chart through every stage, and gives the code of the first thing that stops it.
fn stopped_by(yaml: &str, input: &[&str], limits: Limits) -> Option<Code> {
    let (source, Loaded { value, diagnostics }) =
        lozenge::open("chart.yaml", yaml.as_bytes(), &limits);
    let Some(chart) = value else { return Some(diagnostics[0].code) };
    assert_eq!(lozenge::check::names(&chart), []);
    let options = Options::default();
    let drawing = Drawing::new(&chart, &options).unwrap();
    assert!(!draw::dot(&drawing).is_empty() && !draw::mermaid(&drawing).text.is_empty());
    assert!(draw::svg(&drawing).ends_with("</svg>\n"));
    let mut machine = Machine::new(Program::compile(chart), limits);
    match machine.play(&mut Script::new(input.iter().copied()), &mut Chance::seeded(0)).err()? {
        Failure::Fault(fault) => {
            fault.render(&source, false).contains("chart.yaml:").then_some(fault.code)
        }
        Failure::Misfit(misfit) => panic!("{misfit}"),
    }
}

/// The chart needs exactly `n` of whichever limit `set` sets.
#[track_caller]
fn needs(n: usize, set: fn(&mut Limits, usize), code: Code, yaml: &str) {
    let outcomes = [n, n - 1].map(|limit| {
        let mut limits = Limits::default();
        set(&mut limits, limit);
        stopped_by(yaml, &["12345"], limits)
    });
    assert_eq!(outcomes, [None, Some(code)], "{yaml}");
}

fn steps(steps: &[&str]) -> String {
    format!("steps:\n{}", String::from_iter(steps.iter().map(|step| format!("- {step}\n"))))
}

#[test]
fn file_size() {
    needs(14, |limits, n| limits.file_size = n, Code::FileSizeLimit, "steps:\n- pass\n");
}

#[test]
fn steps_in_steps() {
    needs(3, |limits, n| limits.step_depth = n, Code::StepDepthLimit, &nested(3, "pass"));
}

#[test]
fn depth_of_an_expression() {
    for deep in ["(((1)))", "- - -1", "abs(abs(abs(1)))", "(1 + (1 + (1 + 1 + 1 + 1)))"] {
        needs(
            3,
            |limits, n| limits.expression_depth = n,
            Code::ExpressionDepthLimit,
            &steps(&[&format!("set: x = {deep}")]),
        );
    }
}

#[test]
fn lists_in_lists() {
    for used in
        ["output: a", "output: a == a", "set: b = copy(a)", "set: b = fill(2, a)", "set: b = 1 & a"]
    {
        needs(
            3,
            |limits, n| limits.list_depth = n,
            Code::ListDepthLimit,
            &steps(&["set: a = [1, [[]]]", used]),
        );
    }
}

#[test]
fn calls_in_progress() {
    let yaml = "steps:\n- call: down(4)\nfunctions:\n  down(n):\n  - if: n > 1\n    then:\n    - call: down(n - 1)\n";
    needs(4, |limits, n| limits.calls = n, Code::CallLimit, yaml);
}

#[test]
fn one_line_of_input() {
    needs(5, |limits, n| limits.input_line = n, Code::InputLimit, &steps(&["input: x"]));
}

#[test]
fn memory() {
    // Each is charged 160 bytes; and then a list 16 an item, and a text its bytes.
    let set: fn(&mut Limits, usize) = |limits, n| limits.memory = n;
    needs(160 + 1600, set, Code::MemoryLimit, &steps(&["set: a = fill(100, 0)"]));
    needs(160 + 1000, set, Code::MemoryLimit, &steps(&["set: t = 'x' * 1000"]));
    needs(
        2 * (160 + 1600),
        set,
        Code::MemoryLimit,
        &steps(&["set: a = fill(100, 0)", "set: b = copy(a)"]),
    );
}

#[test]
fn garbage_does_not_count_as_memory_held() {
    let yaml = steps(&["for: i = 1 to 50\n  do:\n  - set: a = fill(1000, 0); a = 0"]);
    assert_eq!(stopped_by(&yaml, &[], Limits { memory: 20_000, ..Limits::default() }), None);
}

#[test]
fn output() {
    needs(
        6,
        |limits, n| limits.output = n,
        Code::OutputLimit,
        &steps(&["output: 12", "output: 34"]),
    );
}

#[test]
fn steps_taken() {
    let set: fn(&mut Limits, usize) = |limits, n| limits.steps = n as u64;
    needs(13, set, Code::StepLimit, &steps(&["for: i = 1 to 3\n  do: pass"]));
    needs(3, set, Code::StepLimit, &steps(&["set: a = fill(1000, 0)"]));
    needs(12, set, Code::StepLimit, &steps(&["set: a = fill(10000, 0)"]));
}

#[test]
fn an_endless_loop_of_slow_work_makes_few_passes() {
    let sentence = "word ".repeat(25);
    for (work, most) in [("len(split(s)) > 0", 3_000), ("len(fill(100000, 0)) > 0", 100)] {
        let yaml = steps(&["input: s", &format!("while: {work}\n  do:\n  - output: 1")]);
        let limits = Limits { steps: 100_000, ..Limits::default() };
        let mut machine = Machine::new(Program::compile(crate::common::chart(&yaml)), limits);
        let mut script = Script::new([&sentence]);
        let ending = machine.play(&mut script, &mut Chance::seeded(0));
        assert!(matches!(ending, Err(Failure::Fault(fault)) if fault.code == Code::StepLimit));
        let passes = script.output.lines().count();
        assert!((1..=most).contains(&passes), "{work}: {passes} passes");
    }
}

/// `last` inside so many `if`s that there are `depth` levels of steps.
fn nested(depth: usize, last: &str) -> String {
    let opening =
        (0..depth).map(|level| format!("{0}- if: true\n{0}  then:\n", "  ".repeat(level)));
    format!("steps:\n{}{}- {last}\n", String::from_iter(opening), "  ".repeat(depth))
}

/// Runs with the default limits on a stack as small as that of Windows' main thread.
#[track_caller]
fn on_a_small_stack(yaml: String, expected: Option<Code>) {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    let outcome = thread.spawn(move || stopped_by(&yaml, &[], Limits::default())).unwrap().join();
    assert_eq!(outcome.unwrap(), expected);
}

#[test]
fn the_deepest_chart_fits_a_small_stack() {
    let shapes = [
        ("(x + ", "x", ")"),
        ("(b and ", "b", ")"),
        ("abs(", "x", ")"),
        ("f(", "x", ")"),
        ("a[", "x", "]"),
        ("[", "x", "]"),
        ("not ", "b", ""),
        ("x ^ ", "x", ""),
    ];
    for (open, middle, close) in shapes {
        let deep = format!(
            "set: x = 0; b = true; a = [0]; y = {}{middle}{}",
            open.repeat(200),
            close.repeat(200)
        );
        on_a_small_stack(nested(50, &deep) + "functions:\n  f(x):\n  - return: x\n", None);
    }
}

#[test]
fn long_flat_charts_fit_a_small_stack() {
    for link in [" + 1", " & 1", " <= 1"] {
        on_a_small_stack(steps(&[&format!("set: x = 1{}", link.repeat(10_000))]), None);
    }
    on_a_small_stack(
        steps(&["if: false\n  then: pass"]) + &"- elif: false\n  then: pass\n".repeat(10_000),
        None,
    );
}

#[test]
fn what_is_too_deep_or_too_large_is_refused_on_a_small_stack() {
    let many = |text: &str| text.repeat(100_000);
    let looping = |times: u32, body: &str, last: &str| {
        steps(&["set: a = []", &format!("for: i = 1 to {times}\n  do:\n  - {body}"), last])
    };
    let cases = [
        (steps(&[&format!("set: x = {}1{}", many("("), many(")"))]), Code::ExpressionDepthLimit),
        (steps(&[&format!("set: x = {}1", many("-"))]), Code::ExpressionDepthLimit),
        (looping(60, "set: a = [a, a]", "output: a"), Code::MemoryLimit),
        (looping(60, "set: a = [a, a]", "set: b = copy(a)"), Code::MemoryLimit),
        (looping(300_000, "set: a = [a]", "output: a == a"), Code::ListDepthLimit),
        (looping(1, "call: append(a, a)", "output: a"), Code::ListDepthLimit),
        (looping(100, "call: append(a, fill(100000, 0))", "pass"), Code::MemoryLimit),
        (steps(&["set: t = 'x' * 10 ^ 12"]), Code::MemoryLimit),
        (steps(&["set: a = fill(10 ^ 12, 0)"]), Code::MemoryLimit),
        (steps(&["output: '{1:4000000000}'"]), Code::MemoryLimit),
        (steps(&["call: f()"]) + "functions:\n  f():\n  - call: f()\n", Code::CallLimit),
    ];
    for (yaml, code) in cases {
        on_a_small_stack(yaml, Some(code));
    }
    on_a_small_stack(looping(60, "set: a = [a, a]", "assert: a == a"), None);
}
