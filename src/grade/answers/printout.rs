//! The output of many runs, as lines that each fill a template with numbers.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::grade::numbers::{Number, Reading, numbers};
use crate::grade::text;

/// Stands for a number in a template. No line holds one, since lines are split at it.
const GAP: char = '\n';

/// What one run read and printed.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    /// Its position among the runs that the key was learnt from.
    pub number: usize,
    pub input: &'a [String],
    pub output: &'a str,
    /// A test's own, which replaces the places that its numbers show.
    pub tolerance: Option<f64>,
}

pub(super) struct Printout<'a> {
    pub runs: &'a [Run<'a>],
    /// For each run. Empty lines are left out.
    pub lines: Vec<Vec<Line<'a>>>,
    /// Each is the text before, between and after the numbers of a line.
    pub templates: Vec<Vec<String>>,
}

pub(super) struct Line<'a> {
    pub text: &'a str,
    pub template: usize,
    pub numbers: Vec<Number>,
}

impl<'a> Printout<'a> {
    /// The inputs at the `echoed` positions are taken out wherever they are printed.
    pub fn new(runs: &'a [Run<'a>], echoed: &[usize], reading: Reading) -> Self {
        let mut known: HashMap<String, usize> = HashMap::new();
        let (mut templates, mut template) = (Vec::new(), String::new());
        let mut read = |run: &Run, text: &'a str| {
            let echoes = echoed.iter().filter_map(|&position| run.input.get(position));
            let rest = echoes.fold(Cow::from(text), |rest, echo| without(&rest, echo).into());
            let (mut values, mut from) = (Vec::new(), 0);
            template.clear();
            for (span, number) in numbers(&rest, reading) {
                template.push_str(&rest[from..span.start]);
                template.push(GAP);
                values.push(number);
                from = span.end;
            }
            template.push_str(&rest[from..]);
            let id = known.get(&template).copied().unwrap_or_else(|| {
                known.insert(template.clone(), templates.len());
                templates.push(template.split(GAP).map(String::from).collect());
                templates.len() - 1
            });
            Line { text, template: id, numbers: values }
        };
        let lines = runs.iter().map(|run| {
            let lines = run.output.lines().map(str::trim_end).filter(|line| !line.is_empty());
            lines.map(|line| read(run, line)).collect()
        });
        Self { runs, lines: lines.collect(), templates }
    }

    /// A model that prints `1,2,3` in one run does not mean a thousand by `1,100` in another.
    pub fn of_model(runs: &'a [Run<'a>], echoed: &[usize]) -> Self {
        let usual = Self::new(runs, echoed, Reading::Usual);
        let lists = |parts: &Vec<String>| parts[1..].iter().rev().skip(1).any(|part| part == ",");
        if usual.templates.iter().any(lists) {
            Self::new(runs, echoed, Reading::Punctuated)
        } else {
            usual
        }
    }

    /// Whether another reading would find other numbers.
    pub fn differs_in(&self, reading: Reading) -> bool {
        let mut doubtful = self.lines.iter().flatten().filter(|it| it.text.contains(['-', ',']));
        doubtful.any(|line| !numbers(line.text, reading).map(|(_, it)| it).eq(line.numbers.clone()))
    }
}

/// The positions of the inputs that have letters, and that every run prints again.
pub(super) fn echoed_words(runs: &[Run]) -> Vec<usize> {
    let most = runs.iter().map(|run| run.input.len()).max().unwrap_or(0);
    let is_echoed = |&position: &usize| {
        let typed = runs.iter().filter_map(|run| Some((run.output, run.input.get(position)?)));
        let mut typed = typed.filter(|(_, line)| is_text(line)).peekable();
        typed.peek().is_some() && typed.all(|(output, line)| without(output, line) != output)
    };
    (0..most).filter(is_echoed).collect()
}

pub(super) fn is_text(input: &str) -> bool {
    input.contains(char::is_alphabetic) && Number::parse(input).is_none()
}

/// A line without an input, wherever that is not part of a longer word.
fn without(line: &str, input: &str) -> String {
    let (mut rest, mut from) = (String::new(), 0);
    for (at, _) in line.match_indices(input).filter(|_| is_text(input)) {
        let end = at + input.len();
        if !line[..at].ends_with(text::is_letter) && !line[end..].starts_with(text::is_letter) {
            rest += &line[from..at];
            from = end;
        }
    }
    rest + &line[from..]
}
