//! A [`Document`] as YAML again, the way a person would have typed it.
//!
//! `steps` and `header` say which keys there are, `values` says how each is quoted, and `node`
//! lays them out. A YAML library would not do, since here quotes are what tell text from code.

mod header;
pub(super) mod node;
mod steps;
pub(super) mod values;

use self::node::{Map, Node};
use super::{Document, Scheme, TestCase};

/// Valid YAML that reads back as this document. A `#` comment is no part of a document.
pub fn write(document: &Document) -> String {
    let tests = document.header.tests.iter().map(TestCase::from).collect();
    write_with(document, &Scheme { tests, ..Scheme::default() })
}

/// With the task, the rules and the tests of a scheme. The header's tests may not be all of them.
pub(crate) fn write_with(document: &Document, scheme: &Scheme) -> String {
    let Document { header, steps, functions } = document;
    let functions = functions.iter().map(|it| (it.signature(), steps::body(&it.steps)));
    let tests = scheme.tests.iter().map(header::test);
    let sections = [
        header::heading(header).and(header::assignment(scheme)),
        Map::of("steps", steps::list(steps)),
        Map::default().with_any("functions", Node::Map(Map(functions.collect()))),
        Map::default().with_any("tests", Node::Rows(tests.collect())),
        Map::default().with_any("model", steps::list(&scheme.exercise.model)),
    ];
    let written = sections.iter().filter(|section| !section.0.is_empty()).map(Map::to_string);
    written.collect::<Vec<_>>().join("\n")
}

/// One test as an item of a list, with its dash in the first column.
pub(super) fn test_item(test: &TestCase) -> String {
    let list = Map::of("tests", Node::Rows(vec![header::test(test)])).to_string();
    list.split_inclusive('\n').skip(1).map(|line| line.strip_prefix("  ").unwrap_or(line)).collect()
}
