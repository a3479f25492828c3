//! The numbers that are a model's answer, and the slots in which a chart gives them.
//!
//! A slot must hold a result in every run. So an input that is printed again does not pass for the
//! largest of three, though it is the largest in some runs.

use std::collections::HashSet;

use super::labels::{self, Label};
use super::meanings::Meanings;
use super::printout::Printout;
use super::slots::{Entry, Slot, Slots};
use super::{Evidence, Judgement, positions};
use crate::base::words;
use crate::grade::numbers::Number;

/// How many slots are tried for one result. A chart that needs more has no plan to its wording.
const MAX_CANDIDATES: usize = 24;
/// How many numbers of a list may be skipped to find the next that a chart got right.
const LOOK_AHEAD: usize = 8;
/// A slot that is filled this often is in a loop. Twice may be two rival answers.
const MIN_RUNNING: usize = 3;

#[derive(Debug, Clone, Default)]
pub(super) struct Results {
    each: Vec<Series>,
    /// For a chart that divides its numbers among slots in another way: all the results as one
    /// list, and then that list with its inputs and its counters.
    merged: Vec<Series>,
    /// The labels of the inputs that the model prints again.
    echoes: Vec<Label>,
    /// Every number of each run.
    printed: Vec<Vec<Number>>,
    /// The results are the inputs themselves, so only a chart's last numbers can be them.
    are_echoes: bool,
    /// The model's templates that hold a result.
    pub templates: HashSet<usize>,
}

/// One result: a number in each run, or a list of them.
#[derive(Debug, Clone)]
pub(super) struct Series {
    pub runs: Vec<Vec<Number>>,
    pub label: Label,
    pub is_list: bool,
}

/// Which of a model's numbers to take for its answer. Each is tried if the one before finds none.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Varying,
    /// For a swap, say.
    Echoes(Evidence),
    /// For a model that reads nothing.
    Constants,
}

impl Results {
    pub fn learn(printout: &Printout, scope: Scope) -> Self {
        let slots = Slots::new(printout, false);
        let echoes = echoes(&slots);
        let chosen = answer_slots(printout, &slots, &echoes, scope);
        let series = |own: &[usize]| {
            let own: HashSet<_> = own.iter().collect();
            let shown = |it: &Entry| Number { places: slots.all[it.slot].places, ..it.number };
            let runs = slots.runs.iter().map(|entries| {
                Vec::from_iter(entries.iter().filter(|it| own.contains(&it.slot)).map(shown))
            });
            let runs = Vec::from_iter(runs);
            let first = own.iter().min().map(|&&slot| labels::of(printout, &slots, slot));
            let is_list = runs.iter().any(|numbers| numbers.len() > 1);
            Series { runs, label: first.unwrap_or_default(), is_list }
        };
        // Slots that stand in for each other, or that fill a list together, make one result.
        let are_together = chosen.iter().all(|&it| slots.all[it].runs == slots.all[chosen[0]].runs);
        let has_list = chosen.iter().any(|&it| slots.all[it].most > 1);
        let (single, rest): (Vec<usize>, Vec<usize>) = chosen.iter().partition(|&&slot| {
            let slot = &slots.all[slot];
            let is_first_item = has_list && !slot.has_words;
            slot.most == 1
                && !is_first_item
                && (are_together || slot.runs.len() == slots.runs.len())
        });
        let mut groups = Vec::from_iter(single.iter().map(|&slot| vec![slot]));
        groups.extend((!rest.is_empty()).then_some(rest));
        groups.sort();
        let varying =
            (0..slots.all.len()).filter(|it| !slots.all[*it].is_constant || chosen.contains(it));
        let merged =
            [(groups.len() > 1).then(|| chosen.clone()), has_list.then(|| varying.collect())];
        let results = slots.runs.iter().flatten().filter(|entry| chosen.contains(&entry.slot));
        let mere_echoes = echoes.iter().filter(|slot| !chosen.contains(slot));
        Self {
            each: groups.iter().map(|group| series(group)).collect(),
            merged: merged.iter().flatten().map(|group| series(group)).collect(),
            echoes: mere_echoes.map(|&slot| labels::of(printout, &slots, slot)).collect(),
            printed: slots
                .runs
                .iter()
                .map(|run| run.iter().map(|it| it.number).collect())
                .collect(),
            are_echoes: matches!(scope, Scope::Echoes(_)),
            templates: results.map(|entry| entry.template).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.each.is_empty()
    }

    pub fn are_in(&self, run: usize) -> bool {
        self.each.iter().any(|series| !series.runs[run].is_empty())
    }

    pub fn describe(&self) -> Vec<String> {
        let describe = |series: &Series| {
            let plural = if series.is_list { "s" } else { "" };
            format!("the number{plural} in “{}”", series.label.line)
        };
        self.each.iter().map(describe).collect()
    }

    pub fn judge(&self, printout: &Printout, meanings: &Meanings) -> Vec<Judgement> {
        if self.is_empty() {
            return vec![Judgement::Right; printout.runs.len()];
        }
        let slots = Slots::new(printout, self.each.iter().all(|series| !series.is_list));
        let chart = Comparison { results: self, printout, slots: &slots };
        let (by_value, chosen) = chart.compare(&self.each);
        if by_value.iter().any(|it| *it != Judgement::Right) {
            if let ([only], [none]) = (&self.each[..], &chosen[..])
                && none.is_empty()
                && let Some(judgements) = positions::judge(only, printout, meanings)
            {
                return judgements;
            }
            let merged = self.merged.iter().map(|all| chart.compare(std::slice::from_ref(all)).0);
            if let Some(right) =
                merged.into_iter().find(|it| it.iter().all(|it| *it == Judgement::Right))
            {
                return right;
            }
        }
        let by_label = labels::judge(&self.each, &self.echoes, &chosen, printout, &slots, meanings);
        by_value.into_iter().map(|it| it.and(by_label.clone())).collect()
    }
}

/// The slots that only repeat an input. In `a is larger: 5` and `b is larger: 7` each slot repeats
/// one too, but that input is not printed in every run, so they are answers.
fn echoes(slots: &Slots) -> Vec<usize> {
    let is_in_every_run = |echo: &super::slots::Echo| {
        slots.runs.iter().all(|entries| {
            let own = || entries.iter().map(|entry| &slots.all[entry.slot]);
            own().any(|slot| slot.echoes.contains(echo)) || own().all(|slot| slot.is_constant)
        })
    };
    let mut kinds = Vec::new();
    for echo in slots.all.iter().flat_map(|slot| &slot.echoes) {
        if !kinds.contains(echo) {
            kinds.push(*echo);
        }
    }
    kinds.retain(is_in_every_run);
    let is_echo = |&slot: &usize| slots.all[slot].echoes.iter().any(|echo| kinds.contains(echo));
    (0..slots.all.len()).filter(is_echo).collect()
}

fn answer_slots(printout: &Printout, slots: &Slots, echoes: &[usize], scope: Scope) -> Vec<usize> {
    let all = || 0..slots.all.len();
    let line = |slot: usize| (slots.all[slot].first.0, slots.all[slot].first.1);
    match scope {
        Scope::Varying => {
            let is_own = |slot: &usize| {
                let Slot { is_constant, has_words, .. } = slots.all[*slot];
                !echoes.contains(slot) && !(is_constant && has_words)
            };
            let own = Vec::from_iter(all().filter(is_own));
            let numbers_a_row = |&slot: &usize| {
                let Slot { is_counter, most, .. } = slots.all[slot];
                is_counter && most > 1 && own.iter().any(|&it| it != slot && line(it) == line(slot))
            };
            own.iter().copied().filter(|slot| !numbers_a_row(slot)).collect()
        }
        Scope::Echoes(evidence) => {
            // Tests that say `7 is odd` and `9 is odd` do not ask for the 7 and the 9.
            let count = printout.runs.iter().map(|run| run.input.len()).max().unwrap_or(0);
            let has_words = echoes.iter().any(|&slot| slots.all[slot].has_words);
            let is_unsure = evidence == Evidence::Tests && has_words && echoes.len() >= count;
            let last = &echoes[echoes.len().saturating_sub(count)..];
            if is_unsure { Vec::new() } else { last.to_vec() }
        }
        // The last of each line, as in `The sum of 1 to 100 is 5050`.
        Scope::Constants => {
            let is_last = |&slot: &usize| all().all(|it| it <= slot || line(it) != line(slot));
            all().filter(|slot| !echoes.contains(slot)).filter(is_last).collect()
        }
    }
}

/// One chart's slots, beside the model's results.
struct Comparison<'a> {
    results: &'a Results,
    printout: &'a Printout<'a>,
    slots: &'a Slots,
}

impl Comparison<'_> {
    /// A judgement of each run by its values alone, and the slots that were chosen for each result.
    fn compare(&self, results: &[Series]) -> (Vec<Judgement>, Vec<Vec<usize>>) {
        let mut free = Vec::from_iter(0..self.slots.all.len());
        if self.results.are_echoes && results.iter().all(|series| !series.is_list) {
            free.retain(|&slot| self.is_among_last(slot, results.len()));
        }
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
        candidates.truncate(MAX_CANDIDATES);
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
    /// constant or an input must always hold one, or it is right by luck.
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
            (_, misses) => misses == 0 || self.slots.all[slot].is_computed(),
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
        let last = entries.iter().rfind(|entry| self.slots.all[entry.slot].is_computed());
        let Slot { most, is_counter, .. } = self.slots.all[slot];
        let is_final = self.results.each.len() > 1 || last.is_some_and(|last| last.slot == slot);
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
        match self.printout.runs[run].tolerance {
            Some(tolerance) => wanted.is_within(tolerance, number),
            None => wanted.agrees(number),
        }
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
        let is_printed =
            |wanted| self.slots.runs[run].iter().any(|it| self.agrees(wanted, it.number, run));
        let what = match (series.is_list, series.label.terms.is_empty() || !is_one_of_many) {
            (true, _) => format!("Number {} of the answer", same + 1),
            (false, true) => "The answer".to_owned(),
            (false, false) => format!("The answer for “{}”", series.label.terms.join(" ")),
        };
        let message = match (wanted.get(same), given.get(same)) {
            (Some(wanted), Some(given)) => format!("{what} is {wanted}, and not {given}."),
            (Some(&wanted), None) if given.is_empty() && is_printed(wanted) => {
                let message =
                    format!("{what} is {wanted}. That is printed here, but only by chance.");
                return Judgement::wrong(message, false);
            }
            (Some(wanted), None) => format!("{what} is {wanted}, and that is missing."),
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
