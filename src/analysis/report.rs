//! What the checks have found, kept so that one mistake gives one message.

use std::collections::{BTreeMap, HashSet};

use crate::base::{Diagnostic, Span};
use crate::chart::Flow;

/// Only this many messages get a hint that needs a search of the chart, such as the nearest name.
const MAX_SEARCHES: usize = 40;

#[derive(Default)]
pub(crate) struct Report {
    /// By where they start. No two overlap.
    found: BTreeMap<usize, Diagnostic>,
    /// The variables that a message has covered already, each with the name of its function.
    explained: HashSet<(Option<String>, String)>,
    searches: usize,
}

impl Report {
    /// Adds a message, unless an earlier one overlaps it.
    pub fn add(&mut self, diagnostic: Diagnostic) {
        if !self.mentions(diagnostic.span) {
            self.found.insert(diagnostic.span.start, diagnostic);
        }
    }

    pub fn mentions(&self, span: Span) -> bool {
        let nearest = self.found.range(..span.end.max(span.start + 1)).next_back();
        nearest.is_some_and(|(&start, found)| found.span.end > span.start || start == span.start)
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
        self.found.into_values().collect()
    }
}

fn key(flow: &Flow, variable: &str) -> (Option<String>, String) {
    (flow.function.as_ref().map(|name| name.text.clone()), variable.into())
}
