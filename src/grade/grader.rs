//! What an assignment is marked by: a scheme, a model answer, or both.

use std::sync::Arc;

use super::numbers::{Reading, numbers};
use super::testing::TestKey;
use super::{
    Mark, Model, Options, Question, Report, feedback, marking, rules, test_writing, unknown_names,
};
use crate::base::{Code, Diagnostic, Source};
use crate::chart::Chart;
use crate::syntax::{Matching, Scheme, Setup};

pub(super) const AGAINST: &str = "agreement with the model answer";
const RULES: &str = "keeps the rules";

#[derive(Debug, Clone)]
pub struct Grader {
    pub(super) scheme: Scheme,
    pub(super) test_key: TestKey,
    /// A model answer, and what agreeing with it is worth.
    model: Option<(Model, f64)>,
    pub(super) options: Options,
}

impl Grader {
    pub fn new(scheme: Scheme, options: Options) -> Self {
        Self { test_key: TestKey::learn(&scheme), scheme, model: None, options }
    }

    pub fn against(self, model: Model, points: f64) -> Self {
        Self { model: Some((model, points)), ..self }
    }

    /// Takes the teacher's reply to a question, for charts that are marked from now on.
    pub fn accept(&mut self, question: &Question, meaning: &str) {
        self.scheme.meanings.retain(|(words, _)| *words != question.words);
        self.scheme.meanings.push((question.words.clone(), meaning.into()));
    }

    /// Why its marks may not be what the teacher intends, and what to do about that.
    pub fn caution(&self) -> Option<(&'static str, &'static str)> {
        let tests = self.scheme.tests.iter().filter(|test| test.output.is_some());
        let by =
            |matching| tests.clone().filter(move |it| self.options.matching_of(it) == matching);
        let has_numbers = |output: &str| numbers(output, Reading::Usual).next().is_some();
        let in_tests = self.test_key.key.has_verdicts()
            && by(Matching::Numbers).any(|test| test.output.as_deref().is_some_and(has_numbers));
        let in_model = self.model().is_some_and(|model| {
            model.options.matching == Matching::Numbers
                && model.key.has_verdicts()
                && model.outputs().any(has_numbers)
        });
        if in_tests || in_model {
            let message = "`numbers` ignores words, and here some words change with the input";
            return Some((message, "`--match answers` compares those words too"));
        }
        (self.test_key.key.is_verbatim() && by(Matching::Answers).next().is_some()).then_some((
            "these tests do not show which part of `output` is the answer, so whole lines are compared",
            "add a test that has another answer, or state the answer with `says`",
        ))
    }

    /// `diagnostics` are those of loading it, and `chart` is absent if one is an error.
    pub fn mark(
        &self,
        source: &Source,
        chart: Option<&Arc<Chart>>,
        diagnostics: &[Diagnostic],
    ) -> Report {
        let unknown = chart.map_or(Vec::new(), |chart| unknown_names(chart, self.setups()));
        let report = match chart {
            Some(_) if self.scheme.asks_for_a_test() => test_writing::mark(self, source),
            Some(chart) if unknown.is_empty() || self.options.lenient => {
                marking::mark(self, source, chart, diagnostics)
            }
            _ => {
                let errors = diagnostics.iter().filter(|it| it.is_error()).chain(&unknown);
                let reason = marking::summary(errors.clone().next(), source);
                let faults = marking::rendered(errors, source);
                Report { faults, ..self.unreadable(source.name(), &reason) }
            }
        };
        Report { may_be_misread: diagnostics.iter().any(|it| it.code == Code::Reading), ..report }
    }

    /// No marks, for a file that could not even be opened.
    pub fn unreadable(&self, file: &str, reason: &str) -> Report {
        Report::lost(file, reason, self.marks())
    }

    /// Every setup that a chart is run in.
    fn setups(&self) -> impl Iterator<Item = &Setup> {
        self.scheme.all_setups().chain(self.model().into_iter().flat_map(|it| &it.setups))
    }

    pub(super) fn model(&self) -> Option<&Model> {
        self.model.as_ref().map(|(model, _)| model)
    }

    pub(super) fn marks(&self) -> Vec<Mark> {
        Self::marks_for(&self.scheme, self.model.as_ref().map(|&(_, points)| points))
    }

    /// Every mark, as if it had been earned.
    pub(crate) fn marks_for(scheme: &Scheme, model: Option<f64>) -> Vec<Mark> {
        if scheme.asks_for_a_test() {
            return vec![Mark::passed(test_writing::NAME.into(), 1.0)];
        }
        let tests =
            scheme.tests.iter().zip(0..).map(|(it, at)| (feedback::name_of(it, at), it.points));
        let model = model.map(|points| (AGAINST.to_owned(), points));
        let mut all = Vec::from_iter(tests.chain(model).chain(rules::weighted(scheme)));
        // Rules alone are worth a point, or no report could show that one was broken.
        all.extend(all.is_empty().then(|| (RULES.to_owned(), 1.0)));
        all.into_iter().map(|(name, points)| Mark::passed(name, points)).collect()
    }
}
