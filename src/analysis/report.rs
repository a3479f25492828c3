//! What the checks have found, kept so that one mistake gives one message.

use std::collections::{BTreeMap, HashSet};

use crate::base::{Diagnostic, Span};
use crate::chart::Flow;

/// Only this many messages get a hint that needs a search of the chart, such as the nearest name.
const MAX_SEARCHES: usize = 40;

#[derive(Default)]
pub(crate) struct Report {
    /// Where each ends and its message, by where it starts. No two overlap.
    found: BTreeMap<usize, (usize, Option<Diagnostic>)>,
    /// The variables that a message has covered already, each with the name of its function.
    explained: HashSet<(Option<String>, String)>,
    searches: usize,
}

impl Report {
    /// Adds a message, unless an earlier one overlaps it.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.insert(diagnostic.span, Some(diagnostic));
    }

    /// Keeps later messages off a place that an earlier stage has reported.
    pub fn claim(&mut self, span: Span) {
        self.insert(span, None);
    }

    fn insert(&mut self, span: Span, diagnostic: Option<Diagnostic>) {
        if !self.mentions(span) {
            self.found.insert(span.start, (span.end, diagnostic));
        }
    }

    pub fn mentions(&self, span: Span) -> bool {
        let nearest = self.found.range(..span.end.max(span.start + 1)).next_back();
        nearest.is_some_and(|(&start, &(end, _))| end > span.start || start == span.start)
    }

    /// Records that a message covers this variable. False if an earlier one did.
    pub fn explain(&mut self, flow: &Flow, variable: &str) -> bool {
        self.explained.insert(key(flow, variable))
    }

    pub fn explains(&self, flow: &Flow, variable: &str) -> bool {
        self.explained.contains(&key(flow, variable))
    }

    /// Does a costly search for the first few messages only, so that thousands cost linear time.
    pub fn search<T>(&mut self, search: impl FnOnce() -> Option<T>) -> Option<T> {
        self.searches += 1;
        (self.searches <= MAX_SEARCHES).then(search).flatten()
    }

    pub fn finish(self) -> Vec<Diagnostic> {
        self.found.into_values().filter_map(|(_, diagnostic)| diagnostic).collect()
    }
}

fn key(flow: &Flow, variable: &str) -> (Option<String>, String) {
    (flow.function.as_ref().map(|name| name.text.clone()), variable.into())
}
