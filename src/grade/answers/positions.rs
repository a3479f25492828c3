//! A chart that says which input is the answer, and not what it is: `b is the largest`.

use super::Judgement;
use super::meanings::{Meanings, Question};
use super::printout::Printout;
use super::results::Series;
use super::vocabulary::Sentences;
use crate::grade::numbers::Number;

const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];

/// There is none unless each run prints one sentence, which always goes with the same input.
pub(super) fn judge(
    result: &Series,
    printout: &Printout,
    meanings: &Meanings,
) -> Option<Vec<Judgement>> {
    let count = printout.runs.first()?.input.len();
    if result.is_list || !(2..=ORDINALS.len()).contains(&count) {
        return None;
    }
    let sentences = Sentences::new(printout, true);
    // For each sentence, the positions of the inputs that are the answer whenever it is printed.
    let mut positions = vec![Vec::from_iter(0..count); sentences.terms.len()];
    for (run, said) in printout.runs.iter().zip(&sentences.runs) {
        let (&[(sentence, _)], &[wanted]) = (&said[..], &result.runs[run.number][..]) else {
            return None;
        };
        let typed = |&at: &usize| Number::parse(run.input.get(at)?);
        positions[sentence].retain(|at| typed(at).is_some_and(|typed| wanted.agrees(typed)));
    }
    let choices = Vec::from_iter(ORDINALS[..count].iter().map(|it| format!("the {it} input")));
    let judge = |(run, said): (usize, &Vec<(usize, usize)>)| {
        let (sentence, row) = said[0];
        let question =
            Question::new(&sentences.terms[sentence], printout, run, row, choices.clone());
        match meanings.choice(&question) {
            _ if positions[sentence].is_empty() => None,
            None => Some(Judgement::Doubtful(vec![question])),
            Some(choice) => positions[sentence].contains(&choice).then_some(Judgement::Right),
        }
    };
    sentences.runs.iter().enumerate().map(judge).collect()
}
