//! The output of many runs, as lines that each fill a template with numbers.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use crate::grade::numbers::{Number, Reading, numbers};
use crate::grade::text::is_letter;

/// Stands for a number in a template. No line holds one, since lines are split at it.
const GAP: char = '\n';

/// What one run read and printed.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    /// Its position among the runs that the key was learnt from.
    pub number: usize,
    /// Runs with the same number here have the same files and variables. Each test has its own.
    pub setup: usize,
    pub input: &'a [String],
    pub output: &'a str,
    /// The share by which a number may be out, beyond the places that the model shows.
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
    /// The `echoed` words are left out of the templates.
    pub fn new(runs: &'a [Run<'a>], echoed: &[EchoedWord], reading: Reading) -> Self {
        let mut known: HashMap<String, usize> = HashMap::new();
        let (mut templates, mut template) = (Vec::new(), String::new());
        let mut read = |text: &'a str, rest: Cow<str>| {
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
            let mut due = echoed.to_vec();
            lines.map(|line| read(line, without_echoes(line, run, &mut due))).collect()
        });
        Self { runs, lines: lines.collect(), templates }
    }

    /// A model that prints `1,2,3` in one run does not mean a thousand by `1,100` in another.
    pub fn of_model(runs: &'a [Run<'a>], echoed: &[EchoedWord]) -> Self {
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

/// An input that has letters, such as a name, and how often every run prints it again. Any further
/// time it is an answer, as `level` is when a word is to be reversed.
#[derive(Clone, Copy)]
pub(super) struct EchoedWord {
    position: usize,
    times: usize,
}

pub(super) fn echoed_words(runs: &[Run]) -> Vec<EchoedWord> {
    let most = runs.iter().map(|run| run.input.len()).max().unwrap_or(0);
    let echoed = |position: usize| {
        let typed = runs.iter().filter_map(|run| Some((run.output, run.input.get(position)?)));
        let counts = typed
            .filter(|(_, line)| is_text(line))
            .map(|(output, line)| places(output, line).count());
        Some(EchoedWord { position, times: counts.min().filter(|&times| times > 0)? })
    };
    (0..most).filter_map(echoed).collect()
}

pub(super) fn is_text(input: &str) -> bool {
    input.contains(char::is_alphabetic) && Number::parse(input).is_none()
}

/// Where an input is in a text, and is not part of a longer word.
fn places<'t>(text: &'t str, input: &'t str) -> impl Iterator<Item = Range<usize>> {
    let all = text.match_indices(input).map(|(at, _)| at..at + input.len());
    all.filter(|it| {
        !text[..it.start].ends_with(is_letter) && !text[it.end..].starts_with(is_letter)
    })
}

/// A line without the echoes that are still `due` in its run.
fn without_echoes<'t>(line: &'t str, run: &Run, due: &mut [EchoedWord]) -> Cow<'t, str> {
    let mut rest = Cow::from(line);
    for EchoedWord { position, times } in due {
        let Some(input) = run.input.get(*position).filter(|input| is_text(input)) else { continue };
        for place in Vec::from_iter(places(&rest, input).take(*times)).into_iter().rev() {
            rest.to_mut().replace_range(place, "");
            *times -= 1;
        }
    }
    rest
}
