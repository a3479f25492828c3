//! The words beside a result, which say which result it is.

use super::meanings::{Meanings, Question};
use super::printout::Printout;
use super::results::Series;
use super::slots::Slots;
use super::{Judgement, words};

/// What ends the words of one number, and starts those of the next.
const SEPARATORS: [&str; 5] = [",", ";", ". ", " and ", " or "];
/// How many of a chart's slots are searched for a label that has gone astray.
const MAX_SLOTS: usize = 50;

#[derive(Debug, Clone, Default)]
pub(super) struct Label {
    pub terms: Vec<String>,
    /// Its line, with `…` for the number and `#` for any other.
    pub line: String,
}

/// The label of a slot, where it first stands.
pub(super) fn of(printout: &Printout, slots: &Slots, slot: usize) -> Label {
    let (run, row, column) = slots.all[slot].first;
    let lines = &printout.lines[run];
    let parts = &printout.templates[lines[row].template];
    let before: usize = lines[..row].iter().map(|line| line.numbers.len()).sum();
    let is_constant = |at: usize| slots.all[slots.runs[run][before + at].slot].is_constant;

    // A constant is part of the wording, as in `Pay for 4 weeks:`.
    let (mut stretches, mut own) = (vec![parts[0].clone()], 0);
    let mut line = parts[0].clone();
    for (at, part) in parts[1..].iter().enumerate() {
        own = if at == column { stretches.len() } else { own };
        match stretches.last_mut().filter(|_| at != column && is_constant(at)) {
            Some(last) => *last += &format!(" {part}"),
            None => stretches.push(part.clone()),
        }
        line += &format!("{}{part}", if at == column { '…' } else { '#' });
    }
    let mut text = [share(&stretches, own - 1).1, share(&stretches, own).0].join(" ");
    if !slots.all[slot].has_words && parts.len() == 2 {
        text = heading(printout, run, row).into();
    }
    Label { terms: words::content(&text), line: crate::base::words::shorten(line.trim(), 80) }
}

/// Divides the text at this position between the number before it and the number after it.
fn share(stretches: &[String], position: usize) -> (&str, &str) {
    let (text, last) = (stretches[position].as_str(), stretches.len() - 1);
    let is_bare = |position: usize| words::content(&stretches[position]).is_empty();
    match SEPARATORS.iter().filter_map(|it| text.find(it)).min() {
        _ if position == 0 => ("", text),
        _ if position == last => (text, ""),
        Some(cut) => text.split_at(cut),
        None if is_bare(0) && !is_bare(last) => (text, ""),
        None if is_bare(last) || words::leads_on(text) => ("", text),
        None => ("", ""),
    }
}

/// The line over a number that is alone on its own. If words follow the last such number too, there
/// is no telling which way they point.
fn heading<'a>(printout: &Printout<'a>, run: usize, row: usize) -> &'a str {
    let lines = &printout.lines[run];
    let above = row.checked_sub(1).map(|above| &lines[above]).filter(|it| it.numbers.is_empty());
    let ends_in_number = lines.last().is_some_and(|last| !last.numbers.is_empty());
    above.filter(|it| ends_in_number || words::leads_on(it.text)).map_or("", |it| it.text)
}

/// Whether the slots that were `chosen` for the results are labelled as those results.
pub(super) fn judge(
    results: &[Series],
    echoes: &[Label],
    chosen: &[Vec<usize>],
    printout: &Printout,
    slots: &Slots,
    meanings: &Meanings,
) -> Judgement {
    let found = results.iter().zip(chosen).filter(|(series, _)| !series.is_list);
    let found = Vec::from_iter(found.filter_map(|(it, own)| Some((&it.label, *own.first()?))));
    let labels = || results.iter().map(|series| &series.label).chain(echoes);
    let stems =
        |terms: &[String]| Vec::from_iter(terms.iter().map(|it| words::stem(it).to_owned()));
    // The terms of a label that no other label has.
    let own_terms = |label: &Label| {
        let others = labels().filter(|other| !std::ptr::eq(*other, label));
        let shared = Vec::from_iter(others.flat_map(|other| stems(&other.terms)));
        Vec::from_iter(stems(&label.terms).into_iter().filter(|it| !shared.contains(it)))
    };
    let said = |slot: usize| of(printout, slots, slot);
    let names = |slot: usize, label: &Label| {
        let said = stems(&meanings.apply(said(slot).terms));
        own_terms(label).iter().any(|term| said.contains(term))
    };

    let singles = (0..slots.all.len()).filter(|&it| slots.all[it].most == 1);
    let singles = Vec::from_iter(singles.filter(|&it| !slots.all[it].is_constant).take(MAX_SLOTS));
    for &(label, slot) in found.iter().filter(|&&(label, slot)| !names(slot, label)) {
        let has_another = labels().any(|other| names(slot, other));
        let has_it_instead = |&&other: &&usize| {
            let is_own = found.iter().any(|&(its, at)| at == other && names(other, its));
            let is_rival =
                results.len() == 1 && slots.all[other].is_computed() && slots.all[slot].has_words;
            !chosen.iter().any(|own| own.contains(&slot) && own.contains(&other))
                && !is_own
                && (has_another || is_rival)
                && names(other, label)
        };
        if let Some(&other) = singles.iter().find(has_it_instead) {
            let (own, other) = (said(slot).line, said(other).line);
            let message =
                format!("The labels are swapped: the number in “{own}” belongs in “{other}”.");
            return Judgement::wrong(message, true);
        }
    }

    let place = |&(_, slot): &(&Label, usize)| slots.all[slot].first;
    let unnamed = Vec::from_iter(found.iter().filter(|&&(label, slot)| !names(slot, label)));
    // Those that are named may come in any order. The rest are known only by theirs.
    if unnamed.is_sorted_by_key(|it| place(it)) {
        return Judgement::Right;
    }
    let choices = Vec::from_iter(found.iter().map(|(label, _)| label.terms.join(" ")));
    let questions = unnamed.iter().map(|&&(_, slot)| {
        let (run, row, _) = slots.all[slot].first;
        let is_askable = choices.iter().all(|it| !it.is_empty());
        let terms = Some(said(slot).terms).filter(|it| is_askable && !it.is_empty())?;
        Some(Question::new(&terms, printout, run, row, choices.clone()))
    });
    let questions = Vec::from_iter(questions.flatten());
    let open = Vec::from_iter(questions.iter().filter(|it| !meanings.answers(it)).cloned());
    let are_distinct = questions.iter().any(|it| it.words != questions[0].words);
    if open.is_empty() || !are_distinct {
        let message = "The results are in another order, and no words say which is which.";
        return Judgement::wrong(message.into(), true);
    }
    Judgement::Doubtful(open)
}
