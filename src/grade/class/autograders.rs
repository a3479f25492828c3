//! Marks in the formats of JUnit and Gradescope.

use serde_json::json;

use crate::base::Xml;
use crate::grade::feedback::visible;
use crate::grade::{Report, Standing};

/// A suite for each submission.
pub fn junit(class: &[&Report]) -> String {
    let mut xml = Xml::new(2);
    xml.open("testsuites");
    for report in class {
        let file = visible(&report.file);
        let failed = report.marks.iter().filter(|test| test.standing != Standing::Pass).count();
        let (kind, failures, errors) = match report.standing {
            Standing::Error => ("error", 0, failed),
            _ => ("failure", failed, 0),
        };
        xml.open("testsuite").attribute("name", &file).attribute("tests", report.marks.len());
        xml.attribute("failures", failures).attribute("errors", errors);
        for test in &report.marks {
            xml.open("testcase").attribute("classname", &file).attribute("name", &test.name);
            let message = match test.standing {
                Standing::Withheld => "passed, with its marks withheld",
                Standing::Review => "awaits review",
                _ => "not passed",
            };
            xml.inline((test.standing != Standing::Pass).then_some(&test.feedback), |xml, why| {
                xml.open(kind).attribute("message", message).text(why)
            });
        }
        xml.close();
    }
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", xml.finish())
}

/// Gradescope marks one student at a time. Of several charts the best counts, and not their sum,
/// so that handing in copies earns nothing.
pub fn gradescope(class: &[&Report], visibility: &str) -> String {
    let tests = class.iter().flat_map(|report| {
        report.marks.iter().map(move |test| {
            let name = match class {
                [_] => test.name.clone(),
                _ => format!("{}: {}", visible(&report.file), test.name),
            };
            let has_passed = matches!(test.standing, Standing::Pass | Standing::Withheld);
            json!({
                "name": name,
                "name_format": "text",
                "score": test.score(),
                "max_score": test.points,
                "status": if has_passed { "passed" } else { "failed" },
                "output": test.feedback,
                "output_format": "text",
                "visibility": visibility,
            })
        })
    });
    let output = match class {
        [] => "No chart was handed in. Its file's name must end in .yaml.".to_owned(),
        _ => class.iter().map(|report| report.faults.as_str()).collect(),
    };
    let score = class.iter().map(|report| report.score()).fold(0.0, f64::max);
    let tests = Vec::from_iter(tests);
    let results = json!({
        "score": score,
        "output": output,
        "output_format": "text",
        "visibility": visibility,
        "tests": tests,
    });
    format!("{results:#}\n")
}
