//! Generated Python: how it reads, and how it takes its input.

use std::process::Command;

use lozenge::{BUNDLED, Code, generate};

use crate::common::random::{self, Settings};
use crate::support::{Folder, bundled_text as bundled, chart, nested_loops, python_interpreter};

fn python(yaml: &str) -> String {
    generate::python(&chart(yaml)).unwrap()
}

#[test]
fn programs_read_as_a_student_would_write_them() {
    for name in [
        "guess-the-number",
        "addition-puzzle",
        "bubble-sort",
        "fibonacci",
        "hanoi",
        "class-list",
        "sales-tax",
        "tree",
    ] {
        insta::assert_snapshot!(name, python(bundled(name)));
    }
}

#[test]
fn the_addition_puzzle_has_no_dictionary_and_nests_only_its_table() {
    let code = python(bundled("addition-puzzle"));
    let outside_strings = |line: &str| line.split('"').step_by(2).collect::<String>();
    let lines = Vec::from_iter(code.lines().map(outside_strings));
    assert!(!lines.iter().any(|line| line.contains('{') || line.contains("dict")));
    let nests =
        |line: &&String| ["[[", "][", "append([", "] = ["].iter().any(|it| line.contains(it));
    let nesting = Vec::from_iter(lines.iter().filter(nests).map(|line| line.trim()));
    assert_eq!(nesting, ["rows.append([-points[i], names[i]])"]);
}

#[test]
fn a_chart_of_ints_has_a_helper_only_to_read_them() {
    let code = python(bundled("euclid"));
    let own = chart(bundled("euclid")).flows.len();
    let functions = Vec::from_iter(code.lines().filter_map(|line| line.strip_prefix("def ")));
    assert_eq!(functions.len(), own + 1);
    assert!(functions[own].starts_with("read_int("));
}

#[test]
fn a_name_changes_only_where_it_must() {
    let code = python("steps:\n- set: sum = 1; len = [sum]; class = len(len)\n- output: class\n");
    assert!(code.contains("sum = 1\n    len_ = [sum]\n    class_ = len(len_)\n"), "{code}");
}

#[test]
fn what_python_cannot_read_is_refused_with_its_place() {
    let folder = Folder::new().with("deep.yaml", nested_loops(21));
    let ran = folder.lozenge(&["export", "deep.yaml", "-o", "deep.py"], "");
    assert_eq!((ran.status, folder.path("deep.py").exists()), (1, false));
    assert!(ran.stderr.contains("no more than 20 loops") && ran.stderr.contains("deep.yaml:42:"));

    let refusal = |code: &str| generate::python(&chart(&format!("steps:\n- set: x = {code}\n")));
    let deep = format!("{}1{}", "abs(".repeat(100), ")".repeat(100));
    assert_eq!(refusal(&deep).unwrap_err().code, Code::ExpressionDepthLimit);
    assert_eq!(refusal("y").unwrap_err().code, Code::UnknownVariable);
    assert_eq!(refusal("abs()").unwrap_err().code, Code::ArgumentCount);
}

#[test]
#[ignore = "needs Python"]
fn a_program_reads_its_standard_input_as_the_chart_does() {
    let yaml =
        "steps:\n- input: a, b\n  prompt: \"é? \"\n- input: n\n  min: 1\n- output: a, len(b), n\n";
    let typed = "größe\r\na\rb\n0\nx\n 7";
    let folder = Folder::new().with("chart.yaml", yaml).with("typed", typed);
    folder.lozenge(&["export", "chart.yaml", "-o", "chart.py"], "").quietly();
    let typed_file = std::fs::File::open(folder.path("typed")).unwrap();
    let mut command = python_interpreter();
    command.args(["-X", "utf8"]).arg(folder.path("chart.py")).stdin(typed_file);
    let ran = command.output().unwrap();
    assert_eq!(ran.stdout, folder.lozenge(&["run", "chart.yaml"], typed).stdout.as_bytes());
    assert_eq!(ran.stdout, "é? é? größe 3 7\n".as_bytes());
    assert_eq!(ran.stderr, b"Please enter 1 or more.\nPlease enter a whole number.\n");
}

#[track_caller]
fn assert_ruff_passes(charts: impl Iterator<Item = (String, String)>, flags: &[&str]) {
    let add = |folder: Folder, (name, yaml): (String, String)| {
        folder.with(&format!("chart_{}.py", name.replace(['-', '.'], "_")), python(&yaml))
    };
    let (folder, mut ruff) = (charts.fold(Folder::new(), add), Command::new("ruff"));
    ruff.args(["check", "--isolated", "--no-cache", "--target-version", "py39"]).args(flags);
    let ran = ruff.current_dir(folder.path("")).output().unwrap();
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stdout));
}

#[test]
#[ignore = "needs ruff"]
fn bundled_charts_pass_ruff() {
    assert_ruff_passes(BUNDLED.iter().map(|it| (it.name.into(), it.text.into())), &[]);
}

/// Ruff's other rules judge the algorithm, and a random chart's is nonsense such as `x = x`.
#[test]
#[ignore = "needs ruff"]
fn random_charts_pass_ruffs_rules_of_form() {
    let sample = |seed: u64| (seed.to_string(), random::chart(seed, Settings::varied(seed)).yaml);
    let charts = (0..300).map(sample).chain(crate::support::language_charts());
    assert_ruff_passes(charts, &["--select", "E4,E7,E9,F,I,W"]);
}
