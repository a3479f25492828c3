//! An answer that is a picture, such as a triangle of stars. Its rows must be the model's exactly.

use std::collections::{HashMap, HashSet};

use super::Judgement;
use super::printout::Run;

#[derive(Debug, Clone, Default)]
pub(super) struct Pattern {
    /// What the rows that change with the input are made of. Other rows are decoration.
    symbols: HashSet<char>,
    /// The rows of each run.
    runs: Vec<Vec<String>>,
}

impl Pattern {
    /// There is none unless the model has lines with no word and no number, and they vary.
    pub fn learn(runs: &[Run]) -> Option<Self> {
        let first = Vec::from_iter(rows(runs.first()?));
        runs.iter().find(|run| !rows(run).eq(first.iter().copied()))?;
        let constant = constant_rows(runs);
        let varying = runs.iter().flat_map(rows).filter(|row| !constant.contains(row));
        let symbols = varying.flat_map(str::chars).filter(|it| !it.is_whitespace()).collect();
        let mut pattern = Self { symbols, runs: Vec::new() };
        pattern.runs =
            runs.iter().map(|run| pattern.rows(run).map(String::from).collect()).collect();
        (!pattern.symbols.is_empty()).then_some(pattern)
    }

    pub fn judge(&self, runs: &[Run]) -> Vec<Judgement> {
        // A rule of stars under a title is no part of the picture, but the top of a triangle is.
        let mut decoration = constant_rows(runs);
        decoration
            .retain(|&row| runs.iter().any(|run| self.runs[run.number].iter().all(|it| it != row)));
        let judge = |run: &Run| {
            let wanted = &self.runs[run.number];
            let given = Vec::from_iter(self.rows(run).filter(|row| !decoration.contains(row)));
            let same = wanted.iter().zip(&given).take_while(|(one, other)| one == other).count();
            match same == wanted.len().max(given.len()) {
                true => Judgement::Right,
                false => {
                    Judgement::wrong(format!("Row {} of the pattern differs.", same + 1), true)
                }
            }
        };
        runs.iter().map(judge).collect()
    }

    fn rows<'a>(&self, run: &Run<'a>) -> impl Iterator<Item = &'a str> {
        rows(run).filter(|row| row.contains(|it| self.symbols.contains(&it)))
    }
}

fn rows<'a>(run: &Run<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let lines = run.output.lines().map(str::trim_end);
    lines.filter(|line| !line.is_empty() && !line.contains(char::is_alphanumeric))
}

/// The rows that every run prints equally often.
fn constant_rows<'a>(runs: &[Run<'a>]) -> HashSet<&'a str> {
    let mut tallies = runs.iter().map(|run| {
        let mut counts = HashMap::new();
        rows(run).for_each(|row| *counts.entry(row).or_insert(0) += 1);
        counts
    });
    let mut constant = tallies.next().unwrap_or_default();
    tallies.for_each(|counts| constant.retain(|row, count| counts.get(row) == Some(count)));
    constant.into_keys().collect()
}
