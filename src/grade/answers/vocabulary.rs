//! The words that are a model's answer: `odd`, `even`, `not prime`.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::printout::{Line, Printout, is_text};
use super::results::Results;
use super::sentences::{Sentences, count, is_constant};
use super::slots::intern;
use super::words;
use crate::base::words::series;

/// How many verdicts are listed for a teacher. A model that computes words has any number.
const MAX_LISTED: usize = 12;
/// More verdicts than this in one run are a list, and not answers to separate questions.
const MAX_UNORDERED: usize = 3;

/// A verdict is known by its position in `names`.
#[derive(Debug, Clone, Default)]
pub(super) struct Vocabulary {
    /// Terms that always come together, such as `sorry` and `failed`, are one verdict.
    pub names: Vec<String>,
    verdicts: HashMap<String, usize>,
    /// The verdict that has no term of its own, as `prima` beside `bukan prima`, and its wording.
    pub unmarked: Option<(usize, Vec<String>)>,
    /// The verdicts of each run in order, and whether the run has numbers for an answer too.
    pub runs: Vec<(Vec<usize>, bool)>,
    /// A run is a list of verdicts, as in FizzBuzz, so their number and their order count.
    pub is_sequence: bool,
    /// The model prints a message each time that it asks again for an input.
    pub asks_again: bool,
    /// Words that are made from the input must be spelled exactly.
    is_exact: bool,
    /// The model's sentences differ only in the order of their words, so each is one term.
    is_by_sentence: bool,
}

impl Vocabulary {
    pub fn learn(printout: &Printout, results: &Results) -> Self {
        let mut sentences = Sentences::new(printout);
        let is_message = |line: &Line| !words::is_prompt(line.text);
        let asks_again = sentences.drop_wording(printout, is_message);
        let has_letters =
            |sentence: usize| sentences.terms[sentence][0].contains(char::is_alphabetic);
        sentences.runs.iter_mut().for_each(|said| said.retain(|&(it, _)| has_letters(it)));
        drop_labels(&mut sentences, printout, results);
        let is_exact = printout.runs.iter().flat_map(|run| run.input).any(|line| is_text(line));
        let learn = |is_by_sentence| {
            let empty = Self { asks_again, is_exact, is_by_sentence, ..Self::default() };
            empty.with_verdicts(&sentences, results)
        };
        Some(learn(false)).filter(|it| !it.verdicts.is_empty()).unwrap_or_else(|| learn(true))
    }

    fn with_verdicts(mut self, sentences: &Sentences, results: &Results) -> Self {
        let terms = Vec::from_iter(sentences.terms.iter().map(|terms| self.divide(terms.clone())));
        let in_run = |said: &'_ Vec<(usize, usize)>| {
            Vec::from_iter(said.iter().flat_map(|&(it, _)| &terms[it]))
        };
        let runs = Vec::from_iter(sentences.runs.iter().map(in_run));
        let counts = count(runs.iter().map(|terms| terms.iter().map(|term| self.key(term))));
        let (mut ids, mut verdicts, mut names) = (HashMap::new(), HashMap::new(), Vec::new());
        for term in runs.iter().flatten() {
            let (key, own) = (self.key(term), &counts[self.key(term)]);
            if !is_constant(own, runs.len()) && !verdicts.contains_key(key) {
                let verdict = intern(&mut ids, own);
                names.resize(ids.len(), Vec::new());
                names[verdict].push(term.as_str());
                verdicts.insert(key.to_owned(), verdict);
            }
        }
        (self.verdicts, self.names) =
            (verdicts, names.iter().map(|terms| terms.join(" ")).collect());
        let mut orders = HashMap::new();
        for (run, terms) in runs.iter().enumerate() {
            let known = terms.iter().filter_map(|term| Some((self.key(term), self.verdict(term)?)));
            let mut own = without_synonyms(known);
            if own.is_empty() && !terms.is_empty() && !self.verdicts.is_empty() {
                let wording = Vec::from_iter(terms.iter().map(|term| term.to_string()));
                let (verdict, wording) = self.unmarked.get_or_insert((self.names.len(), wording));
                self.names.extend((*verdict == self.names.len()).then(|| wording.join(" ")));
                own.push(*verdict);
            }
            self.is_sequence |=
                BTreeSet::from_iter(&own).len() < own.len() || own.len() > MAX_UNORDERED;
            let first_order = orders.entry(BTreeSet::from_iter(own.clone())).or_insert(own.clone());
            self.is_sequence |= *first_order != own;
            self.runs.push((own, results.are_in(run)));
        }
        self
    }

    /// The terms of a sentence, as this vocabulary counts them. `Fizz Buzz` may be one.
    pub fn divide(&self, mut terms: Vec<String>) -> Vec<String> {
        if self.is_by_sentence {
            return vec![terms.join(" ")];
        }
        if let Some(at) = terms.windows(2).position(|pair| self.verdict(&pair.concat()).is_some()) {
            let second = terms.remove(at + 1);
            terms[at] += &second;
        }
        terms
    }

    pub fn key<'t>(&self, term: &'t str) -> &'t str {
        if self.is_exact { term } else { words::stem(term) }
    }

    pub fn verdict(&self, term: &str) -> Option<usize> {
        self.verdicts.get(self.key(term)).copied()
    }

    /// The verdicts of the model's runs, each combination once, for a teacher to choose among.
    pub fn choices(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        let runs = self.runs.iter().filter(|(own, _)| own.len() > 1 && !self.is_sequence);
        let all = self.names.iter().cloned().chain(runs.map(|(own, _)| self.name(own)));
        all.filter(|name| seen.insert(name.clone())).take(MAX_LISTED).collect()
    }

    pub fn name(&self, verdicts: &[usize]) -> String {
        Vec::from_iter(verdicts.iter().map(|&verdict| self.names[verdict].as_str())).join(" ")
    }

    pub fn describe(&self) -> Option<String> {
        let listed = self.names.iter().take(MAX_LISTED).map(|name| format!("“{name}”"));
        let more = (self.names.len() > MAX_LISTED).then(|| "the like".to_owned());
        let listed = Vec::from_iter(listed.chain(more));
        (!listed.is_empty()).then(|| format!("the words {}", series(&listed, "or")))
    }
}

/// The verdicts of some terms, in order. Only the first term that is used for each one counts.
pub(super) fn without_synonyms<'t>(known: impl Iterator<Item = (&'t str, usize)>) -> Vec<usize> {
    let mut used = HashMap::new();
    let first = known.filter(|&(term, verdict)| *used.entry(verdict).or_insert(term) == term);
    first.map(|(_, verdict)| verdict).collect()
}

/// The words beside a result are its label, unless other words are printed in their place at times,
/// as `profit` and `loss` are.
fn drop_labels(sentences: &mut Sentences, printout: &Printout, results: &Results) {
    let has_result =
        |run: usize, row: usize| results.templates.contains(&printout.lines[run][row].template);
    let stems = sentences
        .terms
        .iter()
        .map(|terms| BTreeSet::from_iter(terms.iter().map(|it| words::stem(it))));
    let stems = Vec::from_iter(stems);
    let labels = sentences.runs.iter().enumerate().map(|(run, said)| {
        let beside = said.iter().filter(move |&&(_, row)| has_result(run, row));
        beside.map(|&(sentence, _)| &stems[sentence])
    });
    let counts = Vec::from_iter(count(labels).into_values());
    if counts.iter().all(|own| *own == counts[0]) {
        for (run, said) in sentences.runs.iter_mut().enumerate() {
            said.retain(|&(_, row)| !has_result(run, row));
        }
    }
}
