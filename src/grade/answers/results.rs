//! The numbers that are a model's answer.

use std::collections::HashSet;

use super::KeySource;
use super::labels::{self, Label};
use super::printout::Printout;
use super::slots::{Echo, Entry, Slot, Slots};
use crate::grade::numbers::Number;

#[derive(Debug, Clone, Default)]
pub(super) struct Results {
    pub each: Vec<Series>,
    /// For a chart that divides its numbers among slots in another way: all the results as one
    /// list, and then that list with its inputs and its counters.
    pub merged: Vec<Series>,
    /// The labels of the inputs that the model prints again.
    pub echoes: Vec<Label>,
    /// Every number of each run.
    pub printed: Vec<Vec<Number>>,
    /// The results are the inputs themselves, so only a chart's last numbers can be them.
    pub are_echoes: bool,
    /// The model's templates that hold a result.
    pub templates: HashSet<usize>,
}

/// One result: a number in each run, or a list of them.
#[derive(Debug, Clone)]
pub(super) struct Series {
    pub runs: Vec<Vec<Number>>,
    pub label: Label,
    pub is_list: bool,
    /// How many slots the model gives it in. A class list has one for each name.
    pub slots: usize,
}

/// Which of a model's numbers to take for its answer. Each is tried if the one before finds none.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    Varying,
    /// For a swap, say.
    Echoes(KeySource),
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
            Series { runs, label: first.unwrap_or_default(), is_list, slots: own.len() }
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
        let varying = slots.for_items().into_iter().filter(|&it| !slots.all[it].is_constant);
        let varying = varying.chain(chosen.iter().copied());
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
            match series.label.line.as_str() {
                "…" => format!("the number{plural} with no words"),
                line => format!("the number{plural} in “{line}”"),
            }
        };
        self.each.iter().map(describe).collect()
    }
}

/// The slots that only repeat an input. In `a is larger: 5` and `b is larger: 7` each slot repeats
/// one too, but that input is not printed in every run, so they are answers.
pub(super) fn echoes(slots: &Slots) -> Vec<usize> {
    let is_in_every_run = |echo: &Echo| {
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
                let is_wording = is_constant && has_words;
                !is_wording && !echoes.contains(slot)
            };
            let own = Vec::from_iter(all().filter(is_own));
            let numbers_a_row = |&slot: &usize| {
                let Slot { is_counter, most, .. } = slots.all[slot];
                is_counter && most > 1 && own.iter().any(|&it| it != slot && line(it) == line(slot))
            };
            own.iter().copied().filter(|slot| !numbers_a_row(slot)).collect()
        }
        Scope::Echoes(source) => {
            // Tests that say `7 is odd` and `9 is odd` do not ask for the 7 and the 9.
            let count = printout.runs.iter().map(|run| run.input.len()).max().unwrap_or(0);
            let has_words = echoes.iter().any(|&slot| slots.all[slot].has_words);
            let is_unsure = source == KeySource::Tests && has_words && echoes.len() >= count;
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
