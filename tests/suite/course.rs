//! The built-in course: each exercise can be solved, starts unsolved, and has hints that fit.

use std::collections::BTreeMap;
use std::sync::Arc;

use lozenge::grade::{Grader, Options, Report, Standing};
use lozenge::syntax::Scheme;
use lozenge::web::Session;
use lozenge::{Bundled, COURSE, Limits, Source};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Folder, read};

/// tests/course.yaml says what these mean.
#[derive(Deserialize)]
struct Answers {
    solution: Vec<(String, String)>,
    wrong: Vec<(String, String, String)>,
}

fn course() -> Vec<(&'static Bundled, Answers)> {
    let mut all: BTreeMap<String, Answers> =
        serde_yaml::from_str(&read("tests/course.yaml")).unwrap();
    assert_eq!(all.len(), COURSE.len());
    COURSE.iter().map(|it| (it, all.remove(it.name).expect(it.name))).collect()
}

/// Later lines of the new text are indented as the line of the old text is.
fn changed(chart: &str, old: &str, new: &str) -> String {
    let new = new.trim_end_matches('\n');
    if old == "STEPS" {
        let (start, end) = (chart.find("\nsteps:").unwrap(), chart.find("\n\ntests:").unwrap());
        return format!(
            "{}\nsteps:\n  {}{}",
            &chart[..start],
            new.replace('\n', "\n  "),
            &chart[end..]
        );
    }
    let steps = chart.find("\nsteps:").unwrap();
    let at = steps + chart[steps..].find(old).unwrap_or_else(|| panic!("no `{old}` in\n{chart}"));
    let line = &chart[chart[..at].rfind('\n').unwrap() + 1..at];
    let margin = format!("\n{}", &line[..line.len() - line.trim_start().len()]);
    format!("{}{}{}", &chart[..at], new.replace('\n', &margin), &chart[at + old.len()..])
}

/// The starting chart, and the chart after each change of the solution.
fn stages(exercise: &Bundled, answers: &Answers) -> Vec<String> {
    let mut stages = vec![exercise.text.to_owned()];
    for (old, new) in &answers.solution {
        stages.push(changed(stages.last().unwrap(), old, new));
    }
    stages
}

/// As `grade` marks it, with the teacher's own copy of the exercise.
fn mark(exercise: &Bundled, chart: &str) -> Report {
    let (limits, mut options) = (Limits::default(), Options::default());
    options.limits = Limits { steps: 20_000, ..Limits::STUDYING };
    let scheme = Scheme::parse(&Source::new(exercise.name, exercise.text), &limits).value.unwrap();
    let (source, loaded) = lozenge::open(exercise.name, chart.as_bytes(), &limits);
    assert_eq!(loaded.diagnostics, [], "{chart}");
    Grader::new(scheme, options).mark(&source, loaded.value.map(Arc::new).as_ref(), &[])
}

fn first_hint(report: &Report) -> &str {
    let failed = report.marks.iter().find(|mark| mark.standing == Standing::Fail);
    failed.and_then(|mark| mark.hints.first()).map_or("", String::as_str)
}

#[test]
fn each_solution_passes_and_each_starting_chart_fails_with_a_hint() {
    for (exercise, answers) in course() {
        let stages = stages(exercise, &answers);
        let [start, solved] = [&stages[0], stages.last().unwrap()].map(|it| mark(exercise, it));
        assert_eq!(solved.standing, Standing::Pass, "{}: {solved:#?}", exercise.name);
        assert_eq!(start.standing, Standing::Fail, "{}: {start:#?}", exercise.name);
        assert!(!first_hint(&start).is_empty(), "{}", exercise.name);
    }
}

#[test]
fn each_wrong_answer_gets_the_hint_that_fits() {
    let mut misfits = Vec::new();
    for (exercise, answers) in course() {
        let solution = stages(exercise, &answers).pop().unwrap();
        assert!(answers.wrong.len() >= 2, "{}", exercise.name);
        for (old, new, words) in &answers.wrong {
            let report = mark(exercise, &changed(&solution, old, new));
            if !first_hint(&report).contains(words) || !report.breaches.is_empty() {
                misfits.push(format!(
                    "{}: `{words}` is not in `{}`",
                    exercise.name,
                    first_hint(&report)
                ));
            }
        }
    }
    assert_eq!(misfits, [""; 0]);
}

#[test]
fn each_game_runs_further_after_each_todo_is_refined() {
    let games =
        Vec::from_iter(course().into_iter().filter(|(it, _)| it.name.starts_with("design-")));
    assert_eq!(games.len(), 3);
    for (exercise, answers) in games {
        let progress = |chart: &String| {
            let (mut page, report) = (Session::default(), mark(exercise, chart));
            page.answer(&json!({"do": "load", "name": "", "text": chart, "seed": 0}).to_string());
            let whole_game = json!({"do": "test", "position": report.marks.len() - 1});
            let run: Value = page.answer(&whole_game.to_string()).parse().unwrap();
            (report.score(), run["furthest"].as_u64().unwrap())
        };
        let all = Vec::from_iter(stages(exercise, &answers).iter().map(progress));
        let rises = all.is_sorted_by(|before, after| before.0 < after.0 && before.1 < after.1);
        assert!(rises && all.len() > 3, "{}: {all:?}", exercise.name);
    }
}

#[test]
fn every_exercise_is_listed_and_has_a_name_and_a_title_of_its_own() {
    let listed = Folder::new().lozenge(&["list"], "").quietly();
    for exercise in COURSE {
        let title = exercise.text.lines().next().unwrap().strip_prefix("title: ").unwrap();
        let rows = listed.lines().filter_map(|row| row.trim().split_once("  "));
        let rows = rows.filter(|(name, own)| *name == exercise.name || own.trim() == title);
        assert_eq!(rows.count(), 1, "{}", exercise.name);
    }
}
