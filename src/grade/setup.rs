//! Giving a chart the files and the variables that a test says are there already.

use std::sync::Arc;

use super::feedback::{quoted, visible};
use crate::base::{Diagnostic, Limits};
use crate::chart::Chart;
use crate::check;
use crate::machine::Files;
use crate::syntax::{Assignment, Setup, parse_expression};

impl Setup {
    pub(super) fn chart(&self, chart: &Arc<Chart>) -> Arc<Chart> {
        if self.given.is_empty() {
            return Arc::clone(chart);
        }
        // Reading the test has shown that each value can be parsed.
        let value = |code: &str| parse_expression(code, &Limits::default()).ok();
        let given =
            self.given.iter().filter_map(|(name, code)| Some(Assignment::to(name, value(code)?)));
        Arc::new(Chart::clone(chart).with_given(given.collect()))
    }

    pub(super) fn files(&self) -> Files {
        let mut files = Files::default();
        self.files.iter().for_each(|(name, text)| files.insert(name, text));
        files
    }

    /// As feedback shows it. One that gives nothing has no lines.
    pub fn describe(&self) -> String {
        let given =
            self.given.iter().map(|(name, value)| format!("given: {name} = {}\n", visible(value)));
        given.chain(self.files.iter().map(|(name, text)| quoted(&visible(name), text))).collect()
    }
}

/// The names in a chart that do not exist, even once its tests have given it variables.
pub fn unknown_names<'a>(
    chart: &Arc<Chart>,
    setups: impl IntoIterator<Item = &'a Setup>,
) -> Vec<Diagnostic> {
    let names = setups.into_iter().flat_map(|setup| &setup.given);
    let given = names.map(|(name, _)| (name.clone(), "0".to_owned())).collect();
    check::names(&Setup { given, files: Vec::new() }.chart(chart))
}
