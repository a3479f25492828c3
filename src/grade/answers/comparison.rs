//! Finding the slots in which a chart gives a model's results.
//!
//! A slot must hold a result in every run. So an input that is printed again does not pass for the
//! largest of three, though it is the largest in some runs.

use super::meanings::Meanings;
use super::printout::Printout;
use super::results::{self, Results, Series};
use super::slots::{Entry, Slot, Slots};
use super::{Judgement, labels, positions};
use crate::base::words;
use crate::grade::numbers::Number;

/// How many slots are tried for one result, unless the model itself has many. It bounds the
/// time for a chart that words its answer differently in every run.
const MAX_CANDIDATES: usize = 24;
/// How many numbers of a list may be skipped to find the next that a chart got right.
const LOOK_AHEAD: usize = 8;
/// A slot that is filled this often is in a loop. One that is filled less often may hold several
/// answers, from a chart that lacks an `else`.
const MIN_RUNNING: usize = 4;

pub(super) fn judge(results: &Results, printout: &Printout, meanings: &Meanings) -> Vec<Judgement> {
    if results.is_empty() {
        return vec![Judgement::Right; printout.runs.len()];
    }
    let has_list = results.each.iter().any(|series| series.is_list);
    let slots = Slots::new(printout, !has_list);
    let chart = Comparison { results, printout, slots: &slots };
    let usable = if has_list { slots.for_items() } else { (0..slots.all.len()).collect() };
    let mut free = usable.clone();
    match (results.are_echoes, has_list) {
        (true, false) => free.retain(|&slot| chart.is_among_last(slot, results.each.len())),
        (false, true) => {
            let echoes = results::echoes(&slots);
            free.retain(|slot| echoes.binary_search(slot).is_err() || slots.all[*slot].is_constant);
        }
        _ => {}
    }
    let (mut by_value, chosen) = chart.compare(&results.each, free);

    let is_right = |all: &[Judgement]| all.iter().all(|it| *it == Judgement::Right);
    if !is_right(&by_value) {
        let as_one = |all| chart.compare(std::slice::from_ref(all), usable.clone()).0;
        let merged = results.merged.iter().filter(|_| has_list || !results.are_echoes);
        if let Some(right) = merged.map(as_one).find(|it| is_right(it)) {
            return right;
        }
        if let ([only], [own]) = (&results.each[..], &chosen[..]) {
            let gives_none = |&run: &usize| chart.given(only, own, run).is_empty();
            let silent = Vec::from_iter((0..by_value.len()).filter(gives_none));
            for (run, judgement) in positions::judge(only, &silent, printout, meanings) {
                by_value[run] = judgement;
            }
        }
    }
    let by_label = labels::judge(results, &chosen, printout, &slots, meanings);
    by_value.into_iter().map(|it| it.and(by_label.clone())).collect()
}

/// One chart's slots, beside the model's results.
struct Comparison<'a> {
    results: &'a Results,
    printout: &'a Printout<'a>,
    slots: &'a Slots,
}

impl Comparison<'_> {
    /// A judgement of each run by its values alone, and the slots that were chosen for each result.
    fn compare(
        &self,
        results: &[Series],
        mut free: Vec<usize>,
    ) -> (Vec<Judgement>, Vec<Vec<usize>>) {
        let mut judgements = vec![Judgement::Right; self.slots.runs.len()];
        let chosen = results.iter().map(|series| {
            let chosen = self.choose(series, &free);
            free.retain(|slot| !chosen.contains(slot));
            for (run, judgement) in judgements.iter_mut().enumerate() {
                if *judgement == Judgement::Right && self.distance(series, &chosen, run) > 0 {
                    *judgement = self.mistake(series, &chosen, run, results.len() > 1);
                }
            }
            chosen
        });
        let chosen = chosen.collect();
        (judgements, chosen)
    }

    fn is_among_last(&self, slot: usize, count: usize) -> bool {
        let entries = self.slots.runs[self.slots.all[slot].first.0].iter().rev();
        let is_constant =
            |it: &&Entry| self.slots.all[it.slot].is_constant && self.slots.runs.len() > 1;
        entries.filter(|it| !is_constant(it)).take(count).any(|it| it.slot == slot)
    }

    /// The slots that together come nearest to a result. It is greedy: the best alone goes first.
    fn choose(&self, series: &Series, free: &[usize]) -> Vec<usize> {
        let runs = 0..self.slots.runs.len();
        let total = |chosen: &[usize]| -> usize {
            runs.clone().map(|run| self.distance(series, chosen, run)).sum()
        };
        let mut candidates = self.candidates(series, free);
        candidates.truncate((2 * series.slots).clamp(MAX_CANDIDATES, 10 * MAX_CANDIDATES));
        let (mut chosen, mut least, mut alone) = (Vec::new(), total(&[]), Vec::new());
        for slot in candidates {
            match total(&[slot]) {
                0 => return vec![slot],
                distance => alone.push((distance, slot)),
            }
        }
        alone.sort();
        for (_, slot) in alone {
            let more = [&chosen[..], &[slot]].concat();
            let distance = if least > 0 { total(&more) } else { 0 };
            if distance < least {
                (chosen, least) = (more, distance);
            }
        }
        chosen
    }

    /// The slots that hold a number of the result at times, those that do most often first. A
    /// constant, an input or a counter must always hold one, or it is right by luck.
    fn candidates(&self, series: &Series, free: &[usize]) -> Vec<usize> {
        let mut counts = vec![(0_usize, 0_usize); self.slots.all.len()];
        for (run, entries) in self.slots.runs.iter().enumerate() {
            let mut wanted = self.wanted(series, run).to_vec();
            wanted.sort_by(|one, other| one.value.total_cmp(&other.value));
            for entry in entries {
                let at = wanted.partition_point(|it| it.value < entry.number.value);
                let mut near = wanted.iter().skip(at.saturating_sub(1)).take(2);
                let (hits, misses) = &mut counts[entry.slot];
                match near.any(|&it| self.agrees(it, entry.number, run)) {
                    true => *hits += 1,
                    false => *misses += usize::from(!self.is_excused(series, entry.number, run)),
                }
            }
        }
        let is_candidate = |&&slot: &&usize| match counts[slot] {
            (0, _) => false,
            (_, misses) => {
                misses == 0
                    || self.slots.all[slot].is_computed() && !self.slots.all[slot].is_counter
            }
        };
        let mut candidates = Vec::from_iter(free.iter().filter(is_candidate).copied());
        candidates.sort_by_key(|&slot| std::cmp::Reverse(counts[slot].0));
        candidates
    }

    fn wanted<'s>(&self, series: &'s Series, run: usize) -> &'s [Number] {
        &series.runs[self.printout.runs[run].number]
    }

    /// What these slots give for a result.
    fn given(&self, series: &Series, chosen: &[usize], run: usize) -> Vec<Number> {
        let entries = &self.slots.runs[run];
        let own = entries.iter().filter(|entry| chosen.contains(&entry.slot));
        let mut given = Vec::from_iter(own.map(|entry| entry.number));
        given.retain(|&number| !self.is_excused(series, number, run));
        if !series.is_list {
            // Saying the same twice, as for a tie, is still one answer.
            given.dedup();
            if chosen.iter().any(|&slot| self.is_running_total(slot, entries)) {
                given.drain(..given.len().saturating_sub(1));
            }
        }
        given
    }

    /// Where the model gives no result, a chart may still print a number that the model does.
    fn is_excused(&self, series: &Series, number: Number, run: usize) -> bool {
        let printed = &self.results.printed[self.printout.runs[run].number];
        self.wanted(series, run).is_empty() && printed.iter().any(|it| it.agrees(number))
    }

    /// Its last value is an answer, unless the chart goes on to give another.
    fn is_running_total(&self, slot: usize, entries: &[Entry]) -> bool {
        let Slot { most, is_counter, .. } = self.slots.all[slot];
        let own = entries.iter().rfind(|entry| entry.slot == slot).map(|entry| entry.template);
        let is_final = self.results.each.len() > 1 || own == entries.last().map(|it| it.template);
        most >= MIN_RUNNING && !is_counter && is_final
    }

    /// How many numbers are wrong, missing or too many.
    fn distance(&self, series: &Series, chosen: &[usize], run: usize) -> usize {
        let (wanted, given) = (self.wanted(series, run), self.given(series, chosen, run));
        let (mut rest, mut matched) = (wanted, 0);
        for &number in &given {
            if let Some(at) =
                rest.iter().take(LOOK_AHEAD).position(|&it| self.agrees(it, number, run))
            {
                (rest, matched) = (&rest[at + 1..], matched + 1);
            }
        }
        wanted.len().max(given.len()) - matched
    }

    fn agrees(&self, wanted: Number, number: Number, run: usize) -> bool {
        let tolerance = self.printout.runs[run].tolerance;
        wanted.agrees(number) || tolerance.is_some_and(|it| wanted.is_within(it, number))
    }

    fn mistake(
        &self,
        series: &Series,
        chosen: &[usize],
        run: usize,
        is_one_of_many: bool,
    ) -> Judgement {
        let (wanted, given) = (self.wanted(series, run), self.given(series, chosen, run));
        let same = wanted.iter().zip(&given).take_while(|&(&a, &b)| self.agrees(a, b, run)).count();
        let printed_in = |wanted| {
            let entry = self.slots.runs[run].iter().find(|it| self.agrees(wanted, it.number, run));
            entry.map(|entry| &self.slots.all[entry.slot])
        };
        let what = match (series.is_list, series.label.terms.is_empty() || !is_one_of_many) {
            (true, _) => format!("Number {} of the answer", same + 1),
            (false, true) => "The answer".to_owned(),
            (false, false) => format!("The answer for “{}”", series.label.terms.join(" ")),
        };
        let message = match (wanted.get(same), given.get(same)) {
            (Some(wanted), Some(given)) => format!("{what} is {wanted}, but it gives {given}."),
            (Some(&wanted), None) => {
                let why = match printed_in(wanted).filter(|_| given.is_empty()) {
                    None => {
                        return Judgement::wrong(
                            format!("{what} is {wanted}, and that is missing."),
                            true,
                        );
                    }
                    Some(slot) if slot.echoes.is_empty() => "That is printed here only by chance.",
                    Some(_) => "Repeating the input does not say so.",
                };
                return Judgement::wrong(format!("{what} is {wanted}. {why}"), false);
            }
            (None, Some(extra)) if same == 0 => {
                format!("There is no answer here, and it gives {extra}.")
            }
            (None, _) => {
                let count = words::plural(wanted.len(), "number");
                format!("The answer is {count}, and it gives {}.", given.len())
            }
        };
        Judgement::wrong(message, true)
    }
}
