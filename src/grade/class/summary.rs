//! One page for the teacher: how the class did, what went wrong most, and what is still to decide.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::page::{document, preformatted};
use super::{Class, Student};
use crate::base::escape::printable;
use crate::base::words::{plural, series};
use crate::grade::grader::AGAINST;
use crate::grade::{Grader, Report, Standing};
use crate::syntax::Matching;

/// With more different scores than this, they are counted in tenths of the full marks.
const MAX_BARS: usize = 12;
/// The share of its row that the longest bar takes, which leaves room for its count.
const LONGEST_BAR: usize = 85;

/// One way of losing marks.
struct Failure<'a> {
    title: String,
    students: Vec<&'a str>,
    /// What the first of them is told.
    example: &'a str,
}

impl Class {
    pub fn summary(&self, grader: &Grader) -> String {
        let with =
            |standing| Vec::from_iter(self.students.iter().filter(|it| it.standing() == standing));
        let (waiting, missing) = (with(Standing::Review), with(Standing::Missing));
        let reports = self.students.iter().filter_map(Student::best);
        let marked = Vec::from_iter(reports.filter(|report| report.standing != Standing::Review));
        let failures = self.failures();
        let body = html! {
            h1 { "The class" span { (plural(self.students.len(), "student")) } }
            p {
                (marked.len()) " marked, " (waiting.len()) " awaiting review, "
                (missing.len()) " with no chart."
            }
            @if let Some(model) = grader.model() { p {
                "The model answer was run on "
                (if model.is_exhaustive() { "every input: " } else { "a sample of inputs: " })
                (plural(model.runs(), "run")) "."
                @if model.options.matching == Matching::Answers {
                    " Its answer was taken to be " (printable(&model.answers())) "."
                }
            } }
            @if !marked.is_empty() { h2 { "Marks" } (spread(&marked)) }
            @if !waiting.is_empty() { h2 { "Awaiting review" } (self.reviews(&waiting)) }
            @if !failures.is_empty() {
                h2 { "Commonest failures" }
                ul { @for Failure { title, students, example } in &failures { li.failed {
                    b { (printable(title)) } span { (plural(students.len(), "student")) }
                    p { (printable(&students.join("; "))) }
                    details { summary { "An example" } (preformatted(example)) }
                } } }
            }
            h2 { "Everyone" }
            table {
                tr { th { "Name" } th { "Score" } th { "Status" } th { "Detail" } }
                @for student in &self.students { tr {
                    td { (printable(&student.name)) }
                    td { (student.best().map_or(0.0, Report::score)) }
                    td { (student.standing()) }
                    td { (printable(&student.detail())) }
                } }
            }
        };
        document("The class", body)
    }

    fn reviews(&self, waiting: &[&Student]) -> Markup {
        let mut referred: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for (why, student) in waiting.iter().filter_map(|it| Some((it.best()?.referral?, it))) {
            referred.entry(why).or_default().push(&student.name);
        }
        html! { ul {
            @for question in self.questions() {
                @let who = self.waiting_for(&question);
                @let choices = Vec::from_iter(question.choices.iter().map(|it| format!("“{it}”")));
                li.open {
                    b { "What does “" (printable(&question.words)) "” mean?" }
                    span { (plural(who.len(), "student")) }
                    p { "As in “" (printable(&question.line)) "”. It may be " (printable(&series(&choices, "or"))) "." }
                    p { (printable(&who.join("; "))) }
                }
            }
            @for (why, who) in &referred { li.open {
                b { "Charts that are " (why) } span { (plural(who.len(), "student")) }
                p { (printable(&who.join("; "))) }
            } }
        }
        @if !self.questions().is_empty() { p {
            "Run " code { "lozenge grade" } " again to be asked, or reply under "
            code { "meanings" } " in the cases file."
        } } }
    }

    /// Commonest first.
    fn failures(&self) -> Vec<Failure<'_>> {
        let mut all: BTreeMap<String, Failure> = BTreeMap::new();
        for (student, report) in self.students.iter().filter_map(|it| Some((it, it.best()?))) {
            for (title, example) in losses(report) {
                let new = || Failure { title: title.clone(), students: Vec::new(), example };
                all.entry(title.clone()).or_insert_with(new).students.push(&student.name);
            }
        }
        let mut all = Vec::from_iter(all.into_values());
        all.sort_by_key(|failure| std::cmp::Reverse(failure.students.len()));
        all
    }
}

/// Each thing that cost a chart marks, and what the student is told of it. One fault is one thing,
/// however many tests meet it.
fn losses(report: &Report) -> Vec<(String, &str)> {
    if !report.faults.is_empty() {
        let cause =
            report.detail.split_once(": ").map_or(report.detail.as_str(), |(_, cause)| cause);
        return vec![(format!("No marks: {cause}"), &report.faults)];
    }
    let mut losses: Vec<(String, &str)> = Vec::new();
    for mark in report.marks.iter().filter(|mark| mark.standing == Standing::Fail) {
        // Once a test has shown a mistake, the model's own example only splits those who made it.
        if mark.name == AGAINST && !losses.is_empty() {
            continue;
        }
        let title = if mark.cause.is_empty() {
            format!("Failed: {}", mark.name)
        } else {
            mark.cause.clone()
        };
        if losses.iter().all(|(earlier, _)| *earlier != title) {
            losses.push((title, &mark.feedback));
        }
    }
    losses
}

fn spread(marked: &[&Report]) -> Markup {
    let (most, mut scores) =
        (marked[0].max_score(), Vec::from_iter(marked.iter().map(|it| it.score())));
    scores.sort_by(f64::total_cmp);
    let mut bars = Vec::from_iter(
        scores.chunk_by(|a, b| a == b).map(|it| (format!("{} / {most}", it[0]), it.len())),
    );
    if bars.len() > MAX_BARS {
        let tenth = |score: f64| (10.0 * score / most + 1e-9) as usize;
        let name = |at: usize| {
            if at == 10 { "100%".into() } else { format!("{}–{}%", 10 * at, 10 * at + 9) }
        };
        bars = (0..=10)
            .map(|at| (name(at), scores.iter().filter(|&&it| tenth(it) == at).count()))
            .collect();
    }
    let longest = bars.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let mean = scores.iter().sum::<f64>() / scores.len() as f64;
    let median = scores[(scores.len() - 1) / 2].midpoint(scores[scores.len() / 2]);
    html! {
        p { "The mean is " (format!("{mean:.1}")) " and the median " (format!("{median:.1}")) ", out of " (most) "." }
        table.spread { @for (name, count) in bars.iter().rev() { tr {
            th { (name) }
            td { div style={ "width: " (LONGEST_BAR * count / longest) "%" } {} (count) }
        } } }
    }
}
