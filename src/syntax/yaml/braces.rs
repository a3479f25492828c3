//! Steps in braces, such as `{set: x = max(1, 2)}`, whose code YAML cuts at a comma or a bracket.
//!
//! The pieces give errors that lead away from the cause, so a line that has any is read again here
//! as it was meant. Only a line with an error is, so that no chart that loads can be misjudged.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::lines::{self, Value};
use super::quoting::is_plain;
use super::slips;
use super::source_map::SourceMap;
use crate::base::{Code, Diagnostic, Limits, words};
use crate::syntax::{code, keys};

/// Nobody nests more on one line, and it bounds the recursion.
const MAX_DEPTH: usize = 8;

/// Replaces the errors on each such line with one that shows the line with its quotes.
pub fn explain_braces(text: &str, limits: &Limits, report: &mut Vec<Diagnostic>) {
    let errors =
        BTreeSet::from_iter(report.iter().filter(|it| it.is_error()).map(|it| it.span.start));
    if errors.is_empty() {
        return;
    }
    let scan = lines::scan(text);
    let source = SourceMap::new(text, scan.is_pasted);
    let (mut lines, mut found) = (BTreeMap::new(), Vec::new());
    for value in scan.values.iter().filter(|value| !value.in_tests) {
        let line = source.line(value.range.start);
        if errors.range(line.start..=line.end).next().is_some()
            && let Some(error) =
                (Requoting { source: &source, limits, edits: Vec::new() }).error(value)
        {
            lines.insert(line.start, line.end);
            found.push(error);
        }
    }
    let is_explained = |at| lines.range(..=at).next_back().is_some_and(|(_, &end)| at <= end);
    report.retain(|it| !is_explained(it.span.start));
    report.append(&mut found);
}

struct Requoting<'a> {
    source: &'a SourceMap<'a>,
    limits: &'a Limits,
    /// Each value that needs quotes, in order, and its valid form.
    edits: Vec<(Range<usize>, String)>,
}

impl<'a> Requoting<'a> {
    fn error(mut self, value: &Value) -> Option<Diagnostic> {
        let start = value.range.start;
        let range = start..start + slips::before_comment_in_code(self.text(&value.range));
        self.steps(range.clone(), 0)?;
        let first = self.source.span(self.edits.first()?.0.clone());
        let mut valid = self.text(&range).to_owned();
        for (old, new) in self.edits.iter().rev() {
            valid.replace_range(old.start - start..old.end - start, new);
        }
        let message =
            "between braces or brackets, YAML takes the punctuation of this value for its own";
        let hint = format!("write `{} {}`", value.lead(), words::shorten(&valid, 120));
        Some(Code::Quotes.error(first, message).hint(hint))
    }

    fn text(&self, range: &Range<usize>) -> &'a str {
        &self.source.text[range.clone()]
    }

    /// A step in braces, or a list of steps in brackets.
    fn steps(&mut self, range: Range<usize>, depth: usize) -> Option<()> {
        let text = self.text(&range);
        let is_list = text.starts_with('[') && text.ends_with(']');
        if depth > MAX_DEPTH || !(is_list || text.starts_with('{') && text.ends_with('}')) {
            return None;
        }
        for item in self.items(range.start + 1..range.end - 1, is_list) {
            match key_of(self.text(&item)) {
                Some((key, value)) => self.value(key, item.end - value.len()..item.end, depth)?,
                None if self.text(&item).starts_with('{') => self.steps(item, depth + 1)?,
                None => {}
            }
        }
        Some(())
    }

    fn value(&mut self, key: &str, range: Range<usize>, depth: usize) -> Option<()> {
        let (key, text) = (keys::step_key(key)?, self.text(&range));
        if (keys::BODIES.contains(&key) || key == "try") && text.starts_with(['{', '[']) {
            return self.steps(range, depth + 1);
        }
        let is_whole = is_plain(text) && !text.contains([',', '[', ']', '{', '}']);
        if !is_whole && !slips::is_valid_yaml(text) {
            let valid = slips::valid_form(key, range.clone(), self.source, self.limits)?;
            self.edits.push((range, valid));
        }
        Some(())
    }

    /// The parts between those commas that are outside all brackets, and come before a key or a step.
    fn items(&self, range: Range<usize>, is_list: bool) -> Vec<Range<usize>> {
        let text = self.text(&range);
        let starts_item = |rest: &str| {
            let word = rest.split([',', ' ']).next().unwrap_or_default();
            let is_step = rest.starts_with('{') || keys::kind_of(word).is_some();
            key_of(rest).is_some() || (is_list && is_step)
        };
        let (mut starts, mut depth) = (vec![0], 0_i64);
        for (at, character) in code::outside_texts(text) {
            match character {
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                ',' if depth == 0 && starts_item(text[at + 1..].trim_start()) => {
                    starts.push(at + 1)
                }
                _ => {}
            }
        }
        starts.push(text.len() + 1);
        let trimmed = |pair: &[usize]| {
            let item = text[pair[0]..pair[1] - 1].trim_start();
            let start = range.start + pair[1] - 1 - item.len();
            start..start + item.trim_end().len()
        };
        starts.windows(2).map(trimmed).collect()
    }
}

/// The word before a colon, and what follows it.
fn key_of(item: &str) -> Option<(&str, &str)> {
    let (key, rest) = item.split_at(item.find(|it: char| !it.is_alphabetic())?);
    let value = rest.strip_prefix(':').filter(|it| it.is_empty() || it.starts_with(' '))?;
    (!key.is_empty()).then_some((key, value.trim_start()))
}
