//! Judging what a chart answers, and not how it is worded.
//!
//! No single run can tell an answer from its wording, so runs are compared with each other: what
//! varies is the answer, and what stays is wording. That is done once for the model, giving a
//! [`Key`], and again for each chart. We chose this over rules about single outputs, such as "the
//! last number", which no wording of a real class survives.
//!
//! `printout` splits the output of many runs into lines, and `slots` sorts their numbers by where
//! they stand. `results` picks out the model's, `comparison` finds them among a chart's, and `labels`
//! checks the words beside them. `vocabulary` and `verdicts` do the like for answers that are words,
//! and `pattern` for pictures.

mod comparison;
mod labels;
mod meanings;
mod pattern;
mod positions;
mod printout;
mod results;
mod sentences;
mod slots;
mod verdicts;
mod vocabulary;
mod words;

use self::meanings::Meanings;
pub use self::meanings::Question;
use self::pattern::Pattern;
use self::printout::Printout;
pub(super) use self::printout::Run;
use self::results::{Results, Scope};
use self::vocabulary::Vocabulary;
use super::Matcher;
use super::numbers::Reading;
use crate::syntax::Match;

/// What the answers are in each of a model's runs.
#[derive(Debug, Clone, Default)]
pub(super) struct Key {
    results: Results,
    vocabulary: Vocabulary,
    pattern: Option<Pattern>,
    /// The model does no more than repeat its inputs, so those are the answer.
    counts_echoes: bool,
    /// All that each run printed.
    outputs: Vec<String>,
}

/// What a key is learnt from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum KeySource {
    Model,
    /// A few tests, which may well all have the same verdict.
    Tests,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Judgement {
    Right,
    /// The logic is right if some words mean what they seem to, which only a person can know.
    Doubtful(Vec<Question>),
    Wrong(Mistake),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Mistake {
    pub message: String,
    /// It shows in this run alone, and not only by comparison with others.
    pub is_evident: bool,
}

impl Key {
    pub fn learn(runs: &[Run], source: KeySource) -> Self {
        let learn = |scope| {
            let counts_echoes = !matches!(scope, Scope::Varying);
            let echoed = if counts_echoes { Vec::new() } else { printout::echoed_words(runs) };
            let printout = Printout::of_model(runs, &echoed);
            let results = Results::learn(&printout, scope);
            let vocabulary = Vocabulary::learn(&printout, &results);
            let pattern = Pattern::learn(runs);
            let key = Self { results, vocabulary, pattern, counts_echoes, outputs: Vec::new() };
            (!key.is_verbatim()).then_some(key)
        };
        let key =
            [Scope::Varying, Scope::Echoes(source), Scope::Constants].into_iter().find_map(learn);
        Self {
            outputs: runs.iter().map(|run| run.output.into()).collect(),
            ..key.unwrap_or_default()
        }
    }

    /// Whether there are words that change with the input.
    pub fn has_verdicts(&self) -> bool {
        !self.vocabulary.names.is_empty()
    }

    /// Whether no answer can be told from its wording, so that whole lines are compared.
    pub fn is_verbatim(&self) -> bool {
        self.results.is_empty() && !self.has_verdicts() && self.pattern.is_none()
    }

    /// What it takes for the answer, so that a teacher can see that it is the right thing.
    pub fn describe(&self) -> String {
        let parts = self.results.describe().into_iter().chain(self.vocabulary.describe());
        let parts = parts.chain(self.pattern.iter().map(|_| "the rows of the pattern".into()));
        match self.is_verbatim() {
            true => "every line, since nothing in them changes with the input".into(),
            false => Vec::from_iter(parts).join("; "),
        }
    }

    /// One judgement for each run. `meanings` are the teacher's replies to earlier questions.
    pub fn judge(&self, runs: &[Run], meanings: &[(String, String)]) -> Vec<Judgement> {
        // The model's very output is right, however odd it looks beside the other runs.
        let is_same = |run: &Run| run.output.trim_end() == self.outputs[run.number].trim_end();
        if self.is_verbatim() || runs.iter().all(is_same) {
            return runs
                .iter()
                .map(|run| verbatim(&self.outputs[run.number], run.output))
                .collect();
        }
        let judged = Vec::from_iter(runs.iter().zip(self.judge_together(runs, meanings)));
        let mistakes = |same: bool| {
            let own = judged.iter().filter(move |(run, _)| is_same(run) == same);
            own.filter_map(|(_, it)| if let Judgement::Wrong(it) = it { Some(it) } else { None })
        };
        // If such a run is wrong only beside the others, they are the ones at fault: with no `else`,
        // a chart says just `odd` for 7, and both `even` and `odd` for 8.
        let passed_on =
            mistakes(true).find(|it| !it.is_evident).filter(|_| mistakes(false).count() == 0);
        let verdict = |(run, own): &(&Run, Judgement)| match passed_on {
            _ if is_same(run) => Judgement::Right,
            Some(mistake) => Judgement::Wrong(mistake.clone()),
            None => own.clone(),
        };
        judged.iter().map(verdict).collect()
    }

    fn judge_together(&self, runs: &[Run], meanings: &[(String, String)]) -> Vec<Judgement> {
        let meanings = Meanings::new(meanings);
        let echoed = if self.counts_echoes { Vec::new() } else { printout::echoed_words(runs) };
        let printout = Printout::new(runs, &echoed, Reading::Usual);
        let others = [Reading::Signed, Reading::Punctuated].into_iter();
        let others = others.filter(|&reading| printout.differs_in(reading));
        let others = others.map(|it| Printout::new(runs, &echoed, it));
        let by_numbers = best_of(
            std::iter::once(comparison::judge(&self.results, &printout, &meanings))
                .chain(others.map(|other| comparison::judge(&self.results, &other, &meanings))),
        );
        let by_words = verdicts::judge(&self.vocabulary, &printout, &meanings);
        let both = |one: Vec<Judgement>, other: Vec<Judgement>| {
            one.into_iter().zip(other).map(|(one, other)| one.and(other)).collect()
        };
        self.pattern.iter().map(|it| it.judge(runs)).fold(both(by_numbers, by_words), both)
    }
}

impl Judgement {
    fn wrong(message: String, is_evident: bool) -> Self {
        Self::Wrong(Mistake { message, is_evident })
    }

    /// The worse of the two.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Wrong(one), Self::Wrong(other)) if other.is_evident && !one.is_evident => {
                Self::Wrong(other)
            }
            (wrong @ Self::Wrong(_), _) | (_, wrong @ Self::Wrong(_)) => wrong,
            (Self::Doubtful(one), Self::Doubtful(other)) => Self::Doubtful([one, other].concat()),
            (Self::Right, other) | (other, Self::Right) => other,
        }
    }
}

/// Of several ways to judge the same runs, the first that finds the fewest wrong.
fn best_of(ways: impl Iterator<Item = Vec<Judgement>>) -> Vec<Judgement> {
    let mut best: Option<(usize, Vec<Judgement>)> = None;
    for way in ways {
        let wrong = way.iter().filter(|it| matches!(it, Judgement::Wrong(_))).count();
        if wrong == 0 {
            return way;
        }
        best = best.filter(|&(fewest, _)| fewest <= wrong).or(Some((wrong, way)));
    }
    best.map_or(Vec::new(), |(_, way)| way)
}

fn verbatim(expected: &str, actual: &str) -> Judgement {
    let matcher = Matcher { mode: Match::Contains, ignore_case: true, tolerance: None };
    match matcher.difference(expected, actual) {
        Some(difference) => Judgement::wrong(difference.to_text().trim_end().into(), true),
        None => Judgement::Right,
    }
}
