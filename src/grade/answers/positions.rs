//! A chart that says which input is the answer, and not what it is: `b is the largest`, or
//! `they are all equal`.

use super::Judgement;
use super::meanings::{Meanings, Question};
use super::printout::Printout;
use super::results::Series;
use super::sentences::Sentences;
use super::words::ORDINALS;
use crate::grade::numbers::Number;

/// Judges those of the `silent` runs, which give no number, that have a sentence in its place. It
/// must go with the same input whenever it is printed.
pub(super) fn judge(
    result: &Series,
    silent: &[usize],
    printout: &Printout,
    meanings: &Meanings,
) -> Vec<(usize, Judgement)> {
    let count = printout.runs.first().map_or(0, |run| run.input.len());
    if silent.is_empty() || result.is_list || !(2..=ORDINALS.len()).contains(&count) {
        return Vec::new();
    }
    let mut sentences = Sentences::new(printout);
    sentences.drop_wording(printout, |_| false);
    // For each sentence, the positions of the inputs that are the answer whenever it is printed.
    let mut positions = vec![Vec::from_iter(0..count); sentences.terms.len()];
    for (run, said) in printout.runs.iter().zip(&sentences.runs) {
        let is_answer = |&at: &usize| {
            let typed = run.input.get(at).and_then(|line| Number::parse(line));
            typed.zip(result.runs[run.number].first()).is_some_and(|(typed, it)| it.agrees(typed))
        };
        said.iter().for_each(|&(sentence, _)| positions[sentence].retain(is_answer));
    }
    let choices = Vec::from_iter(ORDINALS[..count].iter().map(|it| format!("the {it} input")));
    let judge = |run: usize, &(sentence, row): &(usize, usize)| {
        let question =
            Question::new(&sentences.terms[sentence], printout, run, row, choices.clone());
        match meanings.choice(&question) {
            _ if positions[sentence].is_empty() => None,
            None => Some(Judgement::Doubtful(vec![question])),
            Some(choice) => positions[sentence].contains(&choice).then_some(Judgement::Right),
        }
    };
    let judge_run = |&run: &usize| {
        let each: Option<Vec<_>> =
            sentences.runs[run].iter().map(|said| judge(run, said)).collect();
        Some((run, each?.into_iter().reduce(Judgement::and)?))
    };
    silent.iter().filter_map(judge_run).collect()
}
