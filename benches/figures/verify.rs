//! How long it takes to try every input, on all cores.

use std::process::Stdio;

use crate::measure::{Bench, best_of, header};

/// The arguments, the runs that they make, and how often to time them.
const SEARCHES: &[(&[&str], u64, usize)] = &[
    (&["bubble-sort", "--against", "insertion-sort"], 5_u64.pow(5), 5),
    (&["hint-laws", "--max-runs", "25000000"], 4_536 * 5_040, 1),
    (
        &[
            "guess-the-number",
            "--against",
            "guess-the-number-basic",
            "--max-inputs",
            "2",
            "--max-runs",
            "25000000",
        ],
        4_536 * 4_536,
        1,
    ),
];

pub fn print() {
    let bench = Bench::new();
    header(&["Command", "Runs", "Time", "Runs a second", "Memory"]);
    for &(arguments, runs, times) in SEARCHES {
        let arguments = [&["verify"], arguments].concat();
        let best = best_of(times, || bench.lozenge(&arguments, Stdio::null()).succeeded());
        let is_whole = best.stdout.contains(&format!("all {runs} runs"))
            || best.stdout.contains(&format!("in {runs} sampled runs"))
                && best.stdout.contains("Every input of up to");
        assert!(is_whole, "{}", best.stdout);
        println!(
            "| `{}` | {runs} | {:.2} s | {:.0} | {:.0} MB |",
            arguments.join(" "),
            best.seconds,
            runs as f64 / best.seconds,
            best.megabytes
        );
    }
}
