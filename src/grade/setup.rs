//! Giving a chart the files, the variables and the draws that a test says are there already.

use std::sync::Arc;

use super::feedback::{quoted, visible};
use crate::base::{Diagnostic, Limits};
use crate::chart::Chart;
use crate::check;
use crate::machine::{Chance, Files};
use crate::syntax::{Action, Assignment, Setup, TestCase, parse_expression};

impl TestCase {
    /// A draw that it does not fix is seeded, so it does the same every time.
    pub(crate) fn chance(&self) -> Chance {
        let fixed = Chance::seeded(0).fix_in_order(&self.draws);
        self.rand.iter().fold(fixed, |chance, (name, draws)| chance.fix(name, draws))
    }

    /// The chart as this test runs it, for someone to step through. A `call` replaces the main chart.
    pub(crate) fn chart_to_watch(&self, chart: &Arc<Chart>) -> Result<Arc<Chart>, Diagnostic> {
        let call = self.call.as_deref().map(|it| parse_expression(it, &Limits::default()));
        let calling = |call| Arc::new(chart.with_main(Vec::new(), |_| true, Action::Call(call)));
        let chart = self.setup.chart(&call.transpose()?.map_or(Arc::clone(chart), calling));
        check::names(&chart).into_iter().next().map_or(Ok(chart), Err)
    }
}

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

    pub(crate) fn files(&self) -> Files {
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
