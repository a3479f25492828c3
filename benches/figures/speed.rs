//! The same algorithms as charts, in Lua and in Python. `LUA`, `LUAJIT` and `PYTHON` name the
//! programs that run those.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use regex_lite::Regex;

use crate::measure::{Bench, Measured, best_of, header};

/// It measures output, and not the interpreter, so the mean leaves it out.
const PRINTING: &str = "printing";
const ROUNDS: usize = 5;

fn program(variable: &str, default: &str) -> PathBuf {
    std::env::var_os(variable).map_or(default.into(), PathBuf::from)
}

/// The interpreter itself: a version manager's shim would add its own start to every time.
fn python(bench: &Bench) -> PathBuf {
    let named = program("PYTHON", "python3");
    bench
        .run(&named, &["-c", "import sys; print(sys.executable)"], Stdio::null())
        .succeeded()
        .stdout
        .trim()
        .into()
}

pub fn print_start() {
    let bench = Bench::new();
    let (python, game) =
        (python(&bench), ["run", "guess-the-number", "--rand", "number=1234", "--input", "1234"]);
    let lozenge = best_of(30, || bench.lozenge(&game, Stdio::null()).succeeded());
    assert!(lozenge.stdout.contains("Congrats"));
    let python = best_of(30, || bench.run(&python, &["-c", "pass"], Stdio::null()).succeeded());
    header(&["Program", "Time", "Peak memory"]);
    for (name, run) in
        [("A game of `guess-the-number`, won at once", lozenge), ("`python3 -c pass`", python)]
    {
        println!("| {name} | {:.1} ms | {:.0} MB |", run.seconds * 1000.0, run.megabytes);
    }
}

pub fn print() {
    print_folder("benches/workloads");
}

/// These were written without a look at the machine, and nothing in it is tuned for them.
pub fn print_untuned() {
    print_folder("benches/workloads/untuned");
}

fn print_folder(folder: &str) {
    let bench = Bench::new();
    let (lua, luajit, python) =
        (program("LUA", "lua5.4"), program("LUAJIT", "luajit"), python(&bench));
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut charts = Vec::from_iter(files.map(|entry| entry.unwrap().path()));
    charts.retain(|path| path.extension().is_some_and(|it| it == "yaml"));
    let is_printing = |chart: &Path| chart.file_stem().unwrap() == PRINTING;
    charts.sort_by_key(|chart| (is_printing(chart), chart.clone()));

    header(&["Workload", "Time", "Memory", "Over Lua", "Over `luajit -joff`", "Over CPython"]);
    let mut counted = Vec::new();
    for chart in charts {
        let file = |extension| chart.with_extension(extension).to_str().unwrap().to_owned();
        let older = bench.file("older.lua", for_luajit(&fs::read_to_string(file("lua")).unwrap()));
        let run = |program: &Path, arguments: &[&str]| {
            bench.run(program, arguments, Stdio::null()).succeeded()
        };
        // They take turns, so that a slow spell of the machine falls on all of them.
        let rounds = [(); ROUNDS].map(|()| {
            [
                bench.lozenge(&["run", &file("yaml")], Stdio::null()).succeeded(),
                run(&lua, &[&file("lua")]),
                run(&luajit, &["-joff", older.to_str().unwrap()]),
                run(&python, &[&file("py")]),
            ]
        });
        let Measured { stdout, megabytes, .. } = &rounds[0][0];
        let agree = rounds.iter().flatten().all(|run| run.stdout == *stdout);
        assert!(agree && !stdout.is_empty(), "{} prints something else", chart.display());
        let best = |at: usize| rounds.iter().map(|it| it[at].seconds).fold(f64::MAX, f64::min);
        let ratios = [1, 2, 3].map(|rival| best(0) / best(rival));
        let text = fs::read_to_string(&chart).unwrap();
        let title = text.lines().next().unwrap().trim_start_matches("title: ").trim_matches('"');
        println!("| {title} | {:.3} s | {megabytes:.0} MB | {} |", best(0), cells(ratios));
        counted.extend((!is_printing(&chart)).then_some(ratios));
    }
    let product = |rival: usize| counted.iter().map(|ratios| ratios[rival]).product::<f64>();
    let means = [0, 1, 2].map(|rival| product(rival).powf(1.0 / counted.len() as f64));
    println!("| **Geometric mean** | | | {} |", cells(means));
}

fn cells(ratios: [f64; 3]) -> String {
    ratios.map(|ratio| format!("{ratio:.2}")).join(" | ")
}

/// LuaJIT has no `//`. The workloads use it only between plain names and numbers.
fn for_luajit(lua: &str) -> String {
    let division = Regex::new(r"(\w+) // (\w+)").unwrap();
    format!("local floor = math.floor {}", division.replace_all(lua, "floor($1 / $2)"))
}
