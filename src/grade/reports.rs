//! The marks of a class, for people and for autograders. File names and whatever a chart printed
//! are data: in none of these can they become a formula or markup.

use maud::{DOCTYPE, PreEscaped, html};
use serde_json::json;

use super::feedback::{on_one_line, visible};
use super::{Marks, Status};
use crate::base::escape::printable;
use crate::base::{Xml, tabular};

const PAGE_STYLE: &str = include_str!("feedback.css");

pub fn table(class: &[Marks]) -> String {
    tabular::aligned(&rows(class))
}

pub fn csv(class: &[Marks]) -> String {
    tabular::csv(&rows(class))
}

fn rows(class: &[Marks]) -> Vec<Vec<String>> {
    let header = ["file", "score", "max_score", "status", "detail"].map(String::from);
    let row = |marks: &Marks| {
        let [score, most] = [marks.score(), marks.max_score()].map(|it| it.to_string());
        [marks.file.clone(), score, most, marks.status.to_string(), on_one_line(&marks.detail)]
    };
    [header].into_iter().chain(class.iter().map(row)).map(Vec::from).collect()
}

/// A suite for each submission.
pub fn junit(class: &[Marks]) -> String {
    let mut xml = Xml::new(2);
    xml.open("testsuites");
    for marks in class {
        let file = visible(&marks.file);
        let failed = marks.tests.iter().filter(|test| test.feedback.is_some()).count();
        let (kind, failures, errors) = match marks.status {
            Status::Error => ("error", 0, failed),
            Status::Pass | Status::Fail => ("failure", failed, 0),
        };
        xml.open("testsuite").attribute("name", &file).attribute("tests", marks.tests.len());
        xml.attribute("failures", failures).attribute("errors", errors);
        for test in &marks.tests {
            xml.open("testcase").attribute("classname", &file).attribute("name", &test.name);
            xml.inline(&test.feedback, |xml, why| {
                xml.open(kind).attribute("message", "not passed").text(why)
            });
        }
        xml.close();
    }
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", xml.finish())
}

/// Gradescope marks one student at a time. Of several charts the best counts, and not their sum,
/// so that handing in copies earns nothing.
pub fn gradescope(class: &[Marks]) -> String {
    let tests = class.iter().flat_map(|marks| {
        marks.tests.iter().map(move |test| {
            let name = match class {
                [_] => test.name.clone(),
                _ => format!("{}: {}", visible(&marks.file), test.name),
            };
            json!({
                "name": name,
                "name_format": "text",
                "score": test.score(),
                "max_score": test.points,
                "status": if test.feedback.is_none() { "passed" } else { "failed" },
                "output": test.feedback.as_deref().unwrap_or_default(),
                "output_format": "text",
                "visibility": "visible",
            })
        })
    });
    let output = match class {
        [] => "No chart was handed in. Its file's name must end in .yaml.".to_owned(),
        _ => class.iter().map(|marks| marks.faults.as_str()).collect(),
    };
    let score = class.iter().map(Marks::score).fold(0.0, f64::max);
    let tests = Vec::from_iter(tests);
    let results =
        json!({ "score": score, "output": output, "output_format": "text", "tests": tests });
    format!("{results:#}\n")
}

/// A page for one student, with the SVG of their chart if it could be drawn.
pub fn page(marks: &Marks, drawing: Option<&str>) -> String {
    let file = printable(&visible(&marks.file));
    let preformatted = |text: &str| html! { @if !text.is_empty() { pre { (printable(text)) } } };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { "Feedback on " (file) }
            style { (PreEscaped(PAGE_STYLE)) }
            h1 { (file) " " span { (marks.score()) " / " (marks.max_score()) } }
            (preformatted(&marks.faults))
            ul { @for test in &marks.tests {
                @let passed = test.feedback.is_none();
                li class=(if passed { "passed" } else { "failed" }) {
                    b { (if passed { "Passed:" } else { "Not passed:" }) }
                    " " (printable(&test.name)) " " span { (test.score()) " / " (test.points) }
                    @if marks.faults.is_empty() { (preformatted(test.feedback.as_deref().unwrap_or(""))) }
                }
            } }
            @if let Some(svg) = drawing { h2 { "Your chart" } (PreEscaped(svg)) }
        }
    };
    page.into_string() + "\n"
}
