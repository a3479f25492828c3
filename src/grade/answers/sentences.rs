//! The words of many runs, line by line, and which lines are mere wording.

use std::collections::{BTreeMap, HashMap};

use super::printout::{Line, Printout};
use super::slots::intern;
use super::words;

/// The runs that something is in, and how often it is in each.
pub(super) type Counts = Vec<(usize, usize)>;

/// The lines of a printout without their numbers.
pub(super) struct Sentences {
    pub terms: Vec<Vec<String>>,
    /// For each run, each sentence and the line that it is on.
    pub runs: Vec<Vec<(usize, usize)>>,
}

impl Sentences {
    pub fn new(printout: &Printout) -> Self {
        let mut ids = HashMap::new();
        let of_template = printout.templates.iter().map(|parts| {
            let text = parts.join(" ");
            let has_terms = parts.len() == 1 || text.contains(char::is_alphabetic);
            has_terms.then(|| intern(&mut ids, words::of_line(&text)))
        });
        let of_template = Vec::from_iter(of_template);
        let runs = printout.lines.iter().map(|lines| {
            let sentences = lines.iter().enumerate().filter_map(|(row, line)| {
                let is_flag = matches!(line.text, "0" | "1");
                let flag = || is_flag.then(|| intern(&mut ids, words::of_line(line.text)));
                Some((of_template[line.template].or_else(flag)?, row))
            });
            Vec::from_iter(sentences)
        });
        let runs = Vec::from_iter(runs);
        let mut terms = vec![Vec::new(); ids.len()];
        ids.into_iter().for_each(|(own, id)| terms[id] = own);
        Self { terms, runs }
    }

    /// Drops titles, which every run prints equally often, and prompts, which come once for each
    /// input. A line that comes once for each further input may instead be a message that asks again.
    /// It stays if `is_message` says so, and the result says whether any did.
    pub fn drop_wording(
        &mut self,
        printout: &Printout,
        is_message: impl Fn(&Line) -> bool,
    ) -> bool {
        let (mut is_wording, mut has_messages) = (vec![false; self.terms.len()], false);
        for (sentence, counts) in self.counts() {
            let line = || &printout.lines[counts[0].0][self.row(counts[0].0, sentence)];
            is_wording[sentence] = match inputs_before(&counts, printout) {
                _ if is_constant(&counts, printout.runs.len()) => true,
                Some(1..) if is_message(line()) => {
                    has_messages = true;
                    false
                }
                earlier => earlier.is_some(),
            };
        }
        self.runs.iter_mut().for_each(|said| said.retain(|&(it, _)| !is_wording[it]));
        has_messages
    }

    /// The first line of a run that has a sentence.
    pub fn row(&self, run: usize, sentence: usize) -> usize {
        self.runs[run].iter().find(|it| it.0 == sentence).map_or(0, |it| it.1)
    }

    /// Where each sentence is.
    pub fn counts(&self) -> BTreeMap<usize, Counts> {
        count(self.runs.iter().map(|said| said.iter().map(|&(sentence, _)| sentence)))
    }
}

/// If a line is printed once for each input after the first few, how many those are.
fn inputs_before(counts: &Counts, printout: &Printout) -> Option<usize> {
    let inputs = |run: usize| printout.runs[run].input.len();
    inputs(counts[0].0).checked_sub(counts[0].1).filter(|&earlier| {
        counts.iter().all(|&(run, count)| inputs(run) == earlier + count)
            && printout.runs.iter().filter(|run| run.input.len() > earlier).count() == counts.len()
    })
}

pub(super) fn is_constant(counts: &Counts, runs: usize) -> bool {
    counts.len() == runs && counts.iter().all(|&(_, count)| count == counts[0].1)
}

pub(super) fn count<T: Ord>(
    runs: impl Iterator<Item = impl Iterator<Item = T>>,
) -> BTreeMap<T, Counts> {
    let mut all: BTreeMap<T, Counts> = BTreeMap::new();
    for (run, items) in runs.enumerate() {
        for item in items {
            let counts = all.entry(item).or_default();
            match counts.last_mut().filter(|(last, _)| *last == run) {
                Some((_, count)) => *count += 1,
                None => counts.push((run, 1)),
            }
        }
    }
    all
}
