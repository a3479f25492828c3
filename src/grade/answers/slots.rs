//! The numbers of many runs, sorted by where they stand: after `Sum:`, say, or second on a line
//! that has no words. Each such slot then shows its nature by how it varies.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::hash::Hash;

use super::printout::Printout;
use super::words;
use crate::grade::numbers::Number;

/// More numbers than this in one place are a list, even if there are always as many.
const MAX_SEPARATE: usize = 24;

pub(super) struct Slots {
    pub all: Vec<Slot>,
    /// The numbers of each run, in the order that they were printed.
    pub runs: Vec<Vec<Entry>>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub slot: usize,
    pub number: Number,
    pub template: usize,
}

#[derive(Debug, Default)]
pub(super) struct Slot {
    /// Where it first stands: a run, a line of that run, and a number of that line.
    pub first: (usize, usize, usize),
    pub has_words: bool,
    /// Stands for the words of its line, which stay the same however many numbers that has.
    wording: usize,
    /// The runs that it is in, and the most times that it is in one.
    pub runs: Vec<usize>,
    pub most: usize,
    pub is_constant: bool,
    /// It counts 1, 2, 3 or 0, 1, 2 in every run.
    pub is_counter: bool,
    /// The inputs that it repeats, if it always does.
    pub echoes: Vec<Echo>,
    pub places: u32,
}

/// Which inputs a slot repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Echo {
    Input(usize),
    Last,
    /// One after another, from this position.
    From(usize),
}

/// What lines have in common when they say the same thing of other numbers, or of more of them.
type Shape = Vec<String>;

/// A shape, and the shape of the heading over it if it has no words of its own.
type Context = (usize, Option<usize>);

#[derive(PartialEq, Eq, Hash)]
enum Position {
    InRun(usize),
    InLine(usize),
    /// After this punctuation, on a line that grows with the input.
    After(usize),
}

impl Slots {
    /// With `counts_bare_lines`, a fixed number of lines with no words are a slot each, and not a list.
    pub fn new(printout: &Printout, counts_bare_lines: bool) -> Self {
        let (mut shape_ids, mut part_ids) = (HashMap::new(), HashMap::new());
        let templates = printout.templates.iter().map(|parts| {
            let parts = Vec::from_iter(parts.iter().map(|part| simplified(part)));
            let has_words = parts.iter().any(|part| part.contains(char::is_alphabetic));
            let ids = Vec::from_iter(parts.iter().map(|it| intern(&mut part_ids, it.clone())));
            (intern(&mut shape_ids, shape(parts)), has_words, ids)
        });
        let templates = Vec::from_iter(templates);
        let mut wording_ids = HashMap::new();
        let wordings = printout.templates.iter().map(|parts| {
            intern(&mut wording_ids, BTreeSet::from_iter(words::terms(&parts.join(" "))))
        });
        let wordings = Vec::from_iter(wordings);
        let contexts = printout.lines.iter().map(|lines| {
            let mut heading = None;
            let context = lines.iter().map(|line| {
                let &(shape, has_words, _) = &templates[line.template];
                heading = if has_words { Some(shape) } else { heading };
                (shape, heading.filter(|_| !has_words))
            });
            Vec::from_iter(context)
        });
        let contexts = Vec::from_iter(contexts);
        let sizes = sizes(printout, &contexts);

        let (mut ids, mut all, mut runs) = (HashMap::new(), Vec::new(), Vec::new());
        for (run, lines) in printout.lines.iter().enumerate() {
            let (mut entries, mut seen) = (Vec::new(), HashMap::<Context, usize>::new());
            for ((row, line), context) in lines.iter().enumerate().zip(&contexts[run]) {
                let &(_, has_words, ref parts) = &templates[line.template];
                for (column, &number) in line.numbers.iter().enumerate() {
                    let position = match sizes[context] {
                        Size { per_run: Some(..=MAX_SEPARATE), .. }
                            if counts_bare_lines && !has_words =>
                        {
                            Position::InRun(
                                *seen.entry(*context).and_modify(|it| *it += 1).or_default(),
                            )
                        }
                        Size { per_line: Some(..=MAX_SEPARATE), .. } => Position::InLine(column),
                        _ => Position::After(parts[column]),
                    };
                    let slot = intern(&mut ids, (*context, position));
                    if slot == all.len() {
                        let (first, wording) = ((run, row, column), wordings[line.template]);
                        all.push(Slot { first, has_words, wording, ..Slot::default() });
                    }
                    entries.push(Entry { slot, number, template: line.template });
                }
            }
            runs.push(entries);
        }
        let mut slots = Self { all, runs };
        slots.characterise(printout);
        slots.doubt_constants(printout);
        slots
    }

    /// The slots that could hold items of a list. The `4` in `Done counting to 4` cannot, or it would
    /// make up for a loop that stops one short.
    pub fn for_items(&self) -> Vec<usize> {
        let lists = self.all.iter().filter(|slot| slot.most > 1);
        let lists: HashSet<_> = lists.map(|slot| slot.wording).collect();
        let is_fit =
            |slot: &Slot| !slot.has_words || slot.is_computed() || lists.contains(&slot.wording);
        (0..self.all.len()).filter(|&slot| is_fit(&self.all[slot])).collect()
    }

    /// A number that is seen with just one setup of several has had no chance to change. So it may be
    /// a result, as in `Bo has 9`, unless its line is about what may be typed.
    fn doubt_constants(&mut self, printout: &Printout) {
        let setup = |run: &usize| printout.runs[*run].setup;
        if printout.runs.iter().all(|run| run.setup == setup(&0)) {
            return;
        }
        for slot in self.all.iter_mut().filter(|slot| slot.has_words) {
            let (run, row, _) = slot.first;
            let is_alone = slot.runs.iter().all(|it| setup(it) == setup(&run));
            slot.is_constant &= !is_alone || words::instructs(printout.lines[run][row].text);
        }
    }

    fn characterise(&mut self, printout: &Printout) {
        let mut firsts = vec![0.0; self.all.len()];
        for (run, entries) in self.runs.iter().enumerate() {
            let input = Vec::from_iter(printout.runs[run].input.iter().map(|it| Number::parse(it)));
            let mut sorted = entries.clone();
            sorted.sort_by_key(|entry| entry.slot);
            for own in sorted.chunk_by(|one, other| one.slot == other.slot) {
                let (slot, first) = (&mut self.all[own[0].slot], &mut firsts[own[0].slot]);
                let values = || own.iter().map(|entry| entry.number.value);
                if slot.runs.is_empty() {
                    let kinds = (0..input.len()).flat_map(|at| [Echo::Input(at), Echo::From(at)]);
                    slot.echoes = kinds.chain([Echo::Last]).collect();
                    *first = own[0].number.value;
                    (slot.is_constant, slot.is_counter) = (true, *first == 0.0 || *first == 1.0);
                }
                slot.runs.push(run);
                slot.most = slot.most.max(own.len());
                slot.places = own.iter().map(|it| it.number.places).fold(slot.places, u32::max);
                slot.is_constant &= values().all(|value| value == *first);
                slot.is_counter &= values().zip(0..).all(|(it, at)| it == *first + f64::from(at));
                slot.echoes.retain(|echo| echo.explains(own, &input));
            }
        }
    }
}

impl Slot {
    /// Whether it could be a result: it changes, and not just as an input does.
    pub fn is_computed(&self) -> bool {
        !self.is_constant && self.echoes.is_empty()
    }
}

impl Echo {
    fn explains(self, entries: &[Entry], input: &[Option<Number>]) -> bool {
        entries.iter().enumerate().all(|(turn, entry)| {
            let typed = match self {
                Self::Input(position) => input.get(position),
                Self::Last => input.last(),
                Self::From(position) => input.get(position + turn),
            };
            typed.copied().flatten().is_some_and(|typed| entry.number.agrees(typed))
        })
    }
}

/// How many numbers a context holds, if that never changes.
#[derive(Clone, Copy)]
struct Size {
    per_line: Option<usize>,
    per_run: Option<usize>,
}

fn sizes(printout: &Printout, contexts: &[Vec<Context>]) -> HashMap<Context, Size> {
    let (mut sizes, mut in_run) = (HashMap::new(), HashMap::<Context, Size>::new());
    let merged = |one: Option<usize>, other| one.filter(|_| one == other);
    for (lines, contexts) in printout.lines.iter().zip(contexts) {
        for (line, &context) in lines.iter().zip(contexts).filter(|it| !it.0.numbers.is_empty()) {
            let count = line.numbers.len();
            let own =
                in_run.entry(context).or_insert(Size { per_line: Some(count), per_run: Some(0) });
            own.per_line = merged(own.per_line, Some(count));
            own.per_run = own.per_run.map(|total| total + count);
        }
        for (context, own) in in_run.drain() {
            let all: &mut Size = sizes.entry(context).or_insert(own);
            all.per_line = merged(all.per_line, own.per_line);
            all.per_run = merged(all.per_run, own.per_run);
        }
    }
    sizes
}

/// Its terms and its distinct marks. Padding and rows of stars change with the numbers beside them.
fn simplified(part: &str) -> String {
    let mut marks =
        Vec::from_iter(part.chars().filter(|it| !it.is_alphabetic() && !it.is_whitespace()));
    marks.dedup();
    let terms = words::terms(part);
    Vec::from_iter(terms.iter().map(|term| words::stem(term))).join(" ") + &String::from_iter(marks)
}

/// Each part once, so that `1, 2` and `1, 2, 3` have one shape.
fn shape(parts: Vec<String>) -> Shape {
    let mut seen = HashSet::new();
    parts.into_iter().filter(|part| seen.insert(part.clone())).collect()
}

/// A number for a value, counting from 0 in the order that values are first seen.
pub(super) fn intern<T: Eq + Hash>(ids: &mut HashMap<T, usize>, value: T) -> usize {
    let next = ids.len();
    *ids.entry(value).or_insert(next)
}
