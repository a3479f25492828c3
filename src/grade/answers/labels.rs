//! The words beside a result, which say which result it is.

use std::cmp::Ordering;

use super::meanings::{Meanings, Question};
use super::printout::Printout;
use super::results::Results;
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

    // Only its neighbours bear on it, and a line may be very long.
    let parts = &parts[..parts.len().min(column + MAX_SLOTS)];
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
        None if words::refers_back(text) => (text, ""),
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
    results: &Results,
    chosen: &[Vec<usize>],
    printout: &Printout,
    slots: &Slots,
    meanings: &Meanings,
) -> Judgement {
    let own = results.each.iter().map(|series| &series.label);
    let found = chosen.iter().enumerate().filter(|&(result, _)| !results.each[result].is_list);
    let found = found.filter_map(|(result, own)| Some((result, *own.first()?))).collect();
    let model = Vec::from_iter(own.chain(&results.echoes));
    let labelling = Labelling { keys: keys(&model), model, found, printout, slots, meanings };
    if let Some(judgement) = labelling.respectively() {
        return judgement;
    }
    labelling
        .swap(chosen)
        .or_else(|| labelling.contradiction())
        .unwrap_or_else(|| labelling.order())
}

/// A chart's labels beside the model's. The model's are known by position: results, then inputs.
struct Labelling<'a> {
    model: Vec<&'a Label>,
    /// For each label, the stems that no other label has.
    keys: Vec<Vec<String>>,
    /// Each result that is one number, and the chart's slot for it.
    found: Vec<(usize, usize)>,
    printout: &'a Printout<'a>,
    slots: &'a Slots,
    meanings: &'a Meanings<'a>,
}

impl Labelling<'_> {
    fn label(&self, slot: usize) -> Label {
        of(self.printout, self.slots, slot)
    }

    /// How many of a label's keys stand beside a slot.
    fn hits(&self, slot: usize, label: usize) -> usize {
        let said = stems(&self.meanings.apply(self.label(slot).terms));
        let direction = words::direction(&said);
        let is_synonym = |key: &String| {
            direction.is_some() && words::direction(std::slice::from_ref(key)) == direction
        };
        self.keys[label].iter().filter(|key| said.contains(key) || is_synonym(key)).count()
    }

    /// All the labels stand before all the numbers, as in `The area and perimeter are 6 and 10`, or
    /// over them as the head of a table.
    fn respectively(&self) -> Option<Judgement> {
        let place = |slot: usize| self.slots.all[slot].first;
        let (run, row, _) = place(self.found.get(1)?.1);
        let lines = &self.printout.lines[run];
        let mut lead = words::content(&self.printout.templates[lines[row].template][0]);
        if !self.slots.all[self.found[0].1].has_words {
            lead = words::content(lines[row.checked_sub(1)?].text);
        }
        let lead = stems(&self.meanings.apply(lead));
        let order = self.found.iter().map(|&(result, slot)| {
            let named = lead.iter().position(|stem| self.keys[result].contains(stem))?;
            (place(slot).0 == run && place(slot).1 == row).then_some((named, place(slot).2))
        });
        let mut order: Vec<_> = order.collect::<Option<_>>()?;
        order.sort();
        let message = "The numbers are not in the order of their labels.";
        Some(match order.is_sorted_by_key(|&(_, column)| column) {
            true => Judgement::Right,
            false => Judgement::wrong(message.into(), true),
        })
    }

    fn direction(&self, slot: usize) -> Option<Ordering> {
        words::direction(&self.label(slot).terms)
    }

    /// The largest is called the smallest, or the other way round.
    fn contradiction(&self) -> Option<Judgement> {
        self.found.iter().find_map(|&(result, slot)| {
            let is_opposite =
                words::direction(&self.model[result].terms)? != self.direction(slot)?;
            let (own, model) = (self.label(slot).line, &self.model[result].line);
            is_opposite
                .then(|| Judgement::wrong(format!("“{own}” is the opposite of “{model}”."), true))
        })
    }

    /// A result's label is on some other number. One shared word could be chance, as in `pay for 4
    /// weeks`, so the result must have another's label too, or the other number all of the label.
    fn swap(&self, chosen: &[Vec<usize>]) -> Option<Judgement> {
        let all = &self.slots.all;
        let singles = (0..all.len()).filter(|&it| all[it].most == 1 && !all[it].is_constant);
        let mut unnamed = self.found.iter().filter(|&&(result, slot)| self.hits(slot, result) == 0);
        unnamed.find_map(|&(result, slot)| {
            let direction = words::direction(&self.model[result].terms);
            let has_another = (0..self.model.len()).any(|label| self.hits(slot, label) > 0);
            let has_its_label = |&other: &usize| {
                let is_named =
                    self.found.iter().any(|&(its, at)| at == other && self.hits(at, its) > 0);
                let hits = self.hits(other, result);
                let has_all = hits == self.keys[result].len()
                    || (direction.is_some() && self.direction(other) == direction);
                let has_all = has_all && all[other].is_computed();
                ((hits > 0 && has_another) || (has_all && !self.keys[result].is_empty()))
                    && !is_named
                    && !chosen[result].contains(&other)
            };
            let other = singles.clone().take(MAX_SLOTS).find(has_its_label)?;
            let (own, other) = (self.label(slot).line, self.label(other).line);
            let message = format!("The number in “{own}” belongs in “{other}”.");
            Some(Judgement::wrong(message, true))
        })
    }

    /// Results that are named may come in any order. The rest are known only by theirs.
    fn order(&self) -> Judgement {
        // A word that stands beside every result names none of them.
        let is_named = |&&(result, slot): &&(usize, usize)| {
            self.found.iter().any(|&(_, other)| self.hits(other, result) < self.hits(slot, result))
        };
        let unnamed = self.found.iter().filter(|it| !is_named(it));
        let places = Vec::from_iter(unnamed.map(|&(_, slot)| (self.slots.all[slot].first, slot)));
        let ordinal = |&(_, slot): &(_, usize)| {
            let terms = self.label(slot).terms;
            words::ORDINALS.iter().position(|it| terms.iter().any(|term| term == it))
        };
        // `second` before `first` is another order, whatever the model calls them.
        if places.is_sorted() && places.iter().filter_map(ordinal).is_sorted() {
            return Judgement::Right;
        }
        let choices =
            Vec::from_iter(self.found.iter().map(|&(it, _)| self.model[it].terms.join(" ")));
        let is_askable = self.found.iter().all(|&(result, _)| !self.keys[result].is_empty());
        let questions = places.iter().filter_map(|&((run, row, _), slot)| {
            let terms = Some(self.label(slot).terms).filter(|it| is_askable && !it.is_empty())?;
            Some(Question::new(&terms, self.printout, run, row, choices.clone()))
        });
        let mut open = Vec::from_iter(questions);
        let are_distinct = open.iter().any(|it| it.words != open[0].words);
        open.retain(|question| self.meanings.choice(question).is_none());
        if are_distinct && !open.is_empty() {
            return Judgement::Doubtful(open);
        }
        let message = "The numbers are in another order, and no words say which is which.";
        Judgement::wrong(message.into(), true)
    }
}

fn keys(labels: &[&Label]) -> Vec<Vec<String>> {
    let all = Vec::from_iter(labels.iter().map(|label| stems(&label.terms)));
    let is_unique = |stem: &&String| all.iter().filter(|own| own.contains(stem)).count() == 1;
    all.iter().map(|own| own.iter().filter(is_unique).cloned().collect()).collect()
}

fn stems(terms: &[String]) -> Vec<String> {
    terms.iter().map(|term| words::stem(words::without_elision(term)).to_owned()).collect()
}
