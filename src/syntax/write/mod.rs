//! A [`Document`] as YAML again, the way a person would have typed it.
//!
//! `steps` and `header` say which keys there are, `values` says how each is quoted, and `node`
//! lays them out. A YAML library would not do, since here quotes are what tell text from code.

mod header;
pub(super) mod node;
mod steps;
pub(super) mod values;

use self::node::{Map, Node};
use super::{Document, TestCase, signature};

/// Valid YAML that reads back as this document. A `#` comment is no part of a document.
pub fn write(document: &Document) -> String {
    write_with_tests(document, &Vec::from_iter(document.header.tests.iter().map(TestCase::from)))
}

/// With these tests in place of the header's, which may not be all that the chart has.
pub(crate) fn write_with_tests(document: &Document, tests: &[TestCase]) -> String {
    let Document { header, steps, functions } = document;
    let functions = functions
        .iter()
        .map(|it| (signature(&it.name, &it.parameters, &it.references), steps::body(&it.steps)));
    let tests = tests.iter().map(header::test);
    let sections = [
        header::heading(header),
        Map::of("steps", steps::list(steps)),
        Map::default().with_any("functions", Node::Map(Map(functions.collect()))),
        Map::default().with_any("tests", Node::Rows(tests.collect())),
    ];
    let written = sections.iter().filter(|section| !section.0.is_empty()).map(Map::to_string);
    written.collect::<Vec<_>>().join("\n")
}
