//! Ten times the size should take about ten times as long.

use std::process::Stdio;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::measure::{Bench, best_of, header};

/// A kind of chart, and the commands that it is hard for.
struct Shape {
    name: &'static str,
    /// A chart of about so many blocks, tests or jumps.
    chart: fn(usize) -> String,
    /// The smaller of the two that are timed.
    size: usize,
    commands: &'static [&'static str],
}

const USUAL: &[&str] =
    &["run --input 7", "check", "export --to dot", "export --to mermaid", "export --to svg"];

#[rustfmt::skip]
const SHAPES: &[Shape] = &[
    Shape { name: "blocks in loops and arms", chart: mixed, size: 2_000, commands: USUAL },
    Shape { name: "blocks, each with a variable", chart: variables, size: 2_000, commands: USUAL },
    Shape { name: "blocks in one `elif` ladder", chart: ladder, size: 2_000, commands: USUAL },
    Shape { name: "blocks in one `elif` ladder", chart: ladder, size: 200, commands: &["export --to pdf"] },
    Shape { name: "blocks that hand a value on, one a pass", chart: relay, size: 1_000, commands: &["check"] },
    Shape { name: "blocks in a chain of backward jumps", chart: retreats, size: 1_000, commands: &["check", "export --to python"] },
    Shape { name: "blocks in a chain of calls", chart: calls, size: 2_000, commands: &["check", "export --to python"] },
    Shape { name: "blocks in functions, each with a global", chart: globals, size: 2_000, commands: &["export --to pseudocode"] },
    Shape { name: "different texts, before a long loop", chart: constants, size: 100, commands: &["run"] },
    Shape { name: "tests, ten for each function", chart: tests, size: 500, commands: &["test"] },
    Shape { name: "jumps to nearby blocks", chart: near_jumps, size: 300, commands: &["export --to svg"] },
    Shape { name: "jumps to any block", chart: far_jumps, size: 100, commands: &["export --exam --to svg"] },
];

pub fn mixed(blocks: usize) -> String {
    let unit = "\
- for: i = 1 to 3
  do:
  - if: (n + i) mod 2 == 0
    then:
    - set: n = n + i
    else:
    - set: n = n - 1
- output: \"n is {n}\"
- set: n = n mod 100
";
    format!("steps:\n- input: n\n  as: int\n{}- output: n\n", unit.repeat(blocks / 8))
}

fn variables(blocks: usize) -> String {
    let steps = (1..blocks).map(|number| format!("- set: v{number} = v{} + 1\n", number - 1));
    format!(
        "steps:\n- input: v0\n  as: int\n{}- output: v{}\n",
        String::from_iter(steps),
        blocks - 1
    )
}

fn ladder(blocks: usize) -> String {
    let rungs = (1..blocks / 2)
        .map(|number| format!("- elif: n == {number}\n  then:\n  - output: {number}\n"));
    format!(
        "steps:\n- input: n\n  as: int\n- if: n == 0\n  then: pass\n{}",
        String::from_iter(rungs)
    )
}

/// Each pass of the loop moves the input on by one variable, and so does each sweep of an analysis.
fn relay(blocks: usize) -> String {
    let last = blocks / 2;
    let zeros = each(1..=last, |n| format!("- set: v{n} = 0\n"));
    let moves = each((1..=last).rev(), |n| format!("  - set: v{n} = v{} / 2\n", n - 1));
    format!("steps:\n- input: v0\n{zeros}- for: i = 1 to 2\n  do:\n{moves}- output: v{last}\n")
}

/// Every variable is live everywhere, but only by way of all the jumps between.
fn retreats(blocks: usize) -> String {
    let zeros = each(0..blocks / 3, |n| format!("- set: v{n} = 0\n"));
    let links = each(0..blocks / 3, |n| {
        let back = n.saturating_sub(1);
        format!("- label: at{n}\n  output: v{n}\n- if: x == {n}\n  then: goto at{back}\n")
    });
    format!("steps:\n- input: x\n{zeros}{links}")
}

/// Each function changes a list of its own, which is an effect of all its callers.
fn calls(blocks: usize) -> String {
    let last = blocks / 4;
    let functions = each(0..last, |n| {
        let next = n + 1;
        format!(
            "  f{n}(a):\n  - set: own = []\n  - call: append(own, a)\n  - return: f{next}(a) + own[0]\n"
        )
    });
    format!("steps:\n- output: f0(1)\nfunctions:\n{functions}  f{last}(a):\n  - return: a\n")
}

fn globals(blocks: usize) -> String {
    let steps = each(0..blocks / 9, |n| {
        format!("- set: g{n} = 0\n- for: i = 1 to 2\n  do:\n  - call: f{n}()\n")
    });
    let functions =
        each(0..blocks / 9, |n| format!("  f{n}():\n  - global: g{n}\n  - set: g{n} += 1\n"));
    format!("steps:\n{steps}functions:\n{functions}")
}

/// The loop should take as long however many constants there are.
fn constants(count: usize) -> String {
    let lines = each(0..count, |n| format!("- output: \"line {n}\"\n"));
    format!(
        "steps:\n{lines}- set: t = 0\n- for: i = 1 to 10000000\n  do:\n  - set: t += i mod 7\n- output: t\n"
    )
}

fn tests(count: usize) -> String {
    let functions = each(0..count / 10, |n| format!("  f{n}(a):\n  - return: a + {n}\n"));
    let tests = each(0..count, |n| {
        let (function, argument) = (n / 10, n % 10);
        format!("- call: f{function}({argument})\n  returns: {}\n", function + argument)
    });
    format!("steps:\n- output: f0(1)\nfunctions:\n{functions}tests:\n{tests}")
}

fn near_jumps(count: usize) -> String {
    jumps(count, 12)
}

fn far_jumps(count: usize) -> String {
    jumps(count, count)
}

/// A column of diamonds, each of which jumps to one that is at most `reach` away.
fn jumps(count: usize, reach: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let steps = each(0..count, |n| {
        let (first, end) = (n.saturating_sub(reach), count.min(n + reach + 1));
        let to = first + random.next_u32() as usize % (end - first);
        format!("- label: at{n}\n  if: x == {n}\n  then: goto at{to}\n")
    });
    format!("steps:\n- input: x\n{steps}- output: x\n")
}

fn each(numbers: impl Iterator<Item = usize>, text: impl FnMut(usize) -> String) -> String {
    numbers.map(text).collect()
}

pub fn print() {
    let bench = Bench::new();
    header(&["Chart", "Command", "Time", "At ten times the size", "Ratio"]);
    for &Shape { name, chart, size, commands } in SHAPES {
        for command in commands {
            let [small, large] = [size, 10 * size].map(|size| {
                bench.file("chart.yaml", chart(size));
                let arguments = Vec::from_iter(command.split(' ').chain(["chart.yaml"]));
                best_of(5, || bench.lozenge(&arguments, Stdio::null()).succeeded()).seconds * 1000.0
            });
            let ratio = large / small;
            println!(
                "| {size} {name} | `{command}` | {small:.0} ms | {large:.0} ms | {ratio:.1} |"
            );
        }
    }
}
