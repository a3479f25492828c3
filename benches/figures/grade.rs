//! How long `grade` takes over a large class.

use std::process::Stdio;

use crate::measure::{Bench, best_of, header};

const SUBMISSIONS: usize = 500;
const TESTS: usize = 20;

/// It adds the numbers from `first` to n, which is right when `first` is 1.
fn submission(first: usize) -> String {
    format!(
        "steps:\n- input: n\n- set: total = 0\n- for: i = {first} to n\n  do:\n  \
         - set: total = total + i\n- output: total\n"
    )
}

pub fn print() {
    print_cases();
    println!();
    print_against();
}

fn print_cases() {
    let bench = Bench::new();
    for student in 0..SUBMISSIONS {
        bench.file(&format!("class/{student}/sum.yaml"), submission(1 + student % 2));
    }
    let test = |n: usize| format!("- input: {n}\n  output: {}\n", n * (n + 1) / 2);
    let tests = String::from_iter((1..=TESTS).map(|position| test(position * 100)));
    bench.file("cases.yaml", format!("tests:\n{tests}"));
    bench.file("rules.yaml", format!("forbid: [nested-lists]\ntests:\n{tests}"));
    let ways: [(_, &[_]); 3] = [
        ("CSV", &["--cases", "cases.yaml"]),
        ("CSV and feedback pages", &["--cases", "cases.yaml", "--feedback", "pages"]),
        ("CSV, with `nested-lists` forbidden", &["--cases", "rules.yaml"]),
    ];
    header(&[&format!("{SUBMISSIONS} submissions, {TESTS} tests each"), "Time", "Peak memory"]);
    for (name, flags) in ways {
        let arguments = [&["grade", "class", "--format", "csv"], flags].concat();
        let run = best_of(3, || bench.lozenge(&arguments, Stdio::null()).succeeded());
        for marks in [format!(",{TESTS},{TESTS},pass,"), format!(",0,{TESTS},fail,")] {
            assert_eq!(run.stdout.matches(&marks).count(), SUBMISSIONS / 2, "{name}");
        }
        println!("| {name} | {:.2} s | {:.0} MB |", run.seconds, run.megabytes);
    }
}

/// A task: its model, the steps of it that read the input, and those that give the answer.
const TASKS: [(&str, &str, &str); 3] = [
    (
        "Largest of three",
        "{input: 'a, b, c', min: -50, max: 50}",
        "{output: 'Of {a}, {b} and {c}, the largest is {max(a, b, c)}'}",
    ),
    (
        "Mean, with a sentinel",
        "{set: 't = 0; k = 0'}, {while: true, do: [{input: x, min: -1, max: 100}, \
         {if: x == -1, then: break}, {set: 't += x; k += 1'}]}",
        "{if: k == 0, then: {output: 'No marks'}, else: {output: 'The mean is {t / k:.2}'}}",
    ),
    (
        "Times table",
        "{input: 'n, rows', min: 1, max: 40}",
        "{for: i = 1 to rows, do: {output: '{n} x {i} = {n * i}'}}",
    ),
];

/// A kind of student: what they do before answering, and the status that they must not get.
const STUDENTS: [(&str, &str, &str); 7] = [
    ("right", "pass", "fail"),
    ("slow", "{for: w = 1 to 60000, do: {set: y = w * w mod 7}}", "fail"),
    ("very slow", "{for: w = 1 to 3000000, do: {set: y = w * w mod 7}}", "fail"),
    ("endless", "{while: true, do: {set: 'y = len(split(\"it was the best of times\"))'}}", "pass"),
    (
        "endless, long blocks",
        "{while: true, do: [{set: 'y = 1; y = y + y - y + y - y + y - y + y'}]}",
        "pass",
    ),
    ("endless, printing", "{while: true, do: {output: '1 2 3'}}", "pass"),
    ("greedy", "{set: 'y = []'}, {while: true, do: {call: 'append(y, fill(9999, 0))'}}", "pass"),
];

/// Each class is of one kind of student, so that no kind hides behind a quicker one.
fn print_against() {
    let columns = STUDENTS.map(|(kind, ..)| kind);
    header(
        &[&[&*format!("{SUBMISSIONS} submissions, all")], &columns[..], &["Peak memory"]].concat(),
    );
    for (task, reading, answering) in TASKS {
        let bench = Bench::new();
        bench.file("model.yaml", format!("steps: [{reading}, {answering}]"));
        let runs = STUDENTS.map(|(kind, work, never)| {
            for student in 0..SUBMISSIONS {
                bench.file(
                    &format!("class/{student}.yaml"),
                    format!("steps: [{reading}, {work}, {answering}]"),
                );
            }
            let command =
                "grade class --against model.yaml --match answers --format csv --feedback pages";
            let run = bench.lozenge(&Vec::from_iter(command.split(' ')), Stdio::null()).succeeded();
            let statuses =
                Vec::from_iter(run.stdout.lines().skip(1).map(|row| row.split(',').nth(3)));
            let is_marked = |status: &Option<&str>| ![Some(never), Some("error")].contains(status);
            assert!(
                statuses.len() == SUBMISSIONS && statuses.iter().all(is_marked),
                "{task}, {kind}"
            );
            run
        });
        let times = runs.each_ref().map(|run| format!("{:.1} s", run.seconds));
        let peak = runs.iter().map(|run| run.megabytes).fold(0.0, f64::max);
        println!("| {task} | {} | {peak:.0} MB |", times.join(" | "));
    }
}
