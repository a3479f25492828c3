//! The top of a chart's file: its steps, its functions and its header.

use std::collections::HashMap;

use super::steps::StepParser;
use super::yaml::{Entry, Kind, Node};
use super::{Document, Function, Name, code, header, keys, scheme};
use crate::base::{Code, Diagnostic, Span};

/// A chart can serve as a cases file, so the two have the same keys.
#[rustfmt::skip]
pub(crate) const KEYS: &[&str] = &[
    "title", "about", "first_index", "steps", "functions", "tests",
    "task", "kind", "hints", "model", "forbid", "except", "require", "meanings",
];

impl StepParser<'_> {
    pub(super) fn document(&mut self, root: &Node) -> Document {
        let mut document = Document::default();
        let Kind::Map(entries) = &root.kind else {
            self.report.push(no_steps(root));
            return document;
        };
        let reported = self.report.len();
        let known = keys::known_entries(entries, KEYS, "a chart", self.report);
        if self.report.len() == reported && known.iter().all(|(key, _)| *key != "steps") {
            self.report.push(no_steps(root));
        }
        for &(key, entry) in &known {
            match key {
                "steps" => document.steps = self.steps_under(entry),
                "functions" => document.functions = self.functions(&entry.value),
                "model" => _ = self.steps_under(entry),
                _ => {}
            }
        }
        // A document has no room for these, but their mistakes are the chart's.
        scheme::without_tests(&known, self.report);
        document.header = header::read(&known, self.report);
        document
    }

    fn functions(&mut self, node: &Node) -> Vec<Function> {
        let entries = match &node.kind {
            Kind::Map(entries) => entries.as_slice(),
            _ if node.is_blank() => &[],
            _ => {
                let span = node.items().first().map_or(node.span, |first| match &first.kind {
                    Kind::Map(entries) if !entries.is_empty() => entries[0].key.span,
                    _ => first.span,
                });
                let message = "each function is a heading with its steps under it";
                let hint = "write a heading like `gcd(a, b):`, with no dash before it";
                self.report.push(Code::WrongShape.error(span, message).hint(hint));
                &[]
            }
        };
        let functions: Vec<_> = entries.iter().filter_map(|entry| self.function(entry)).collect();
        self.reject_duplicates(functions.iter().map(|function| &function.name), "functions");
        functions
    }

    fn function(&mut self, entry: &Entry) -> Option<Function> {
        let steps = self.steps_under(entry);
        let heading = self.keep(code::signature(&entry.key, self.limits))?;
        self.reject_duplicates(heading.parameters.iter(), "parameters");
        if entry.value.is_blank() {
            let error = Code::MissingPart.error(heading.name.span, "this function has no steps");
            self.report.push(error.hint("indent its steps under it, or write `- todo` for now"));
        }
        Some(Function { steps, ..heading })
    }

    pub(super) fn reject_duplicates<'n>(
        &mut self,
        names: impl Iterator<Item = &'n Name>,
        what: &str,
    ) {
        let mut seen = HashMap::new();
        for name in names {
            if let Some(first) = seen.insert(&name.text, name.span) {
                let message = format!("there are two {what} called `{}`", name.text);
                let error = Code::RepeatedKey
                    .error(name.span, message)
                    .label(first, "this is the first")
                    .hint("give one of them another name");
                self.report.push(error);
            }
        }
    }
}

fn no_steps(root: &Node) -> Diagnostic {
    let span = Span::new(root.span.start, root.span.start);
    Code::MissingPart
        .error(span, "this chart has no `steps`")
        .hint("write a line `steps:`, and under it steps such as `- output: \"Hello\"`")
}
