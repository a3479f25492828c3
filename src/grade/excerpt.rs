//! The part of a chart that one test can reach.
//!
//! A test with a `call` or a `given` has a main chart of its own, which must be compiled. To copy and
//! compile every function with it would cost tests × functions.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::chart::{Chart, Flow};
use crate::syntax::{Action, Expr, Header, TestCase};

/// Makes the excerpts of one chart.
pub(super) struct Excerpts<'a> {
    chart: &'a Chart,
    /// With no functions and no tests.
    main_alone: Arc<Chart>,
    positions: HashMap<&'a str, usize>,
}

pub(super) struct Excerpt {
    pub chart: Arc<Chart>,
    /// The position that each of its flows has in the whole chart.
    pub positions: Vec<usize>,
}

impl<'a> Excerpts<'a> {
    pub fn of(chart: &'a Chart) -> Self {
        let header = Header { first_index: chart.header.first_index, ..Header::default() };
        let main_alone = Arc::new(Chart { header, flows: vec![chart.main().clone()] });
        let functions = chart.flows.iter().enumerate().skip(1);
        Self { chart, main_alone, positions: functions.map(|(at, it)| (it.name(), at)).collect() }
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.positions.contains_key(name)
    }

    /// The main chart as a test sets it up, with the functions that it may call. An `action` takes
    /// the place of all but its leading declarations.
    pub fn for_test(&self, test: &TestCase, action: Option<Action>) -> Excerpt {
        let replaced = |it| Arc::new(self.main_alone.with_main(Vec::new(), |_| true, it));
        let main = action.map_or_else(|| Arc::clone(&self.main_alone), replaced);
        let mut chart = Arc::unwrap_or_clone(test.setup.chart(&main));
        let mut functions = self.called_from(chart.main());
        // A test may fix a draw that it never reaches, so long as the chart has that draw.
        let flows = || functions.iter().map(|&it| &self.chart.flows[it]).chain([chart.main()]);
        if !test.rand.iter().all(|(name, _)| flows().any(|flow| flow.draws(name))) {
            functions = (1..self.chart.flows.len()).collect();
        }
        chart.flows.extend(functions.iter().map(|&it| self.chart.flows[it].clone()));
        Excerpt { chart: Arc::new(chart), positions: [0].into_iter().chain(functions).collect() }
    }

    /// The positions of the functions that a flow calls, directly or through others.
    fn called_from(&self, main: &Flow) -> BTreeSet<usize> {
        let (mut called, mut waiting) = (BTreeSet::new(), vec![main]);
        while let Some(flow) = waiting.pop() {
            let names = flow.walk().filter_map(Expr::called_name);
            let callees = names.filter_map(|name| self.positions.get(&*name.text));
            waiting
                .extend(callees.filter(|&&it| called.insert(it)).map(|&it| &self.chart.flows[it]));
        }
        called
    }
}
