//! The Mermaid diagrams in a Markdown file.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use crate::base::{Span, words};

pub(super) struct Fence<'a> {
    /// The headings that it is under, outermost first.
    headings: Vec<&'a str>,
    /// The line that opens it.
    pub span: Span,
    pub body: Range<usize>,
    pub is_closed: bool,
}

pub(super) fn fences(markdown: &str) -> Vec<Fence<'_>> {
    let (mut all, mut headings) = (Vec::new(), BTreeMap::new());
    let mut lines = markdown.split_inclusive('\n').scan(0, |end, line| {
        *end += line.len();
        Some((*end - line.len(), line))
    });
    while let Some((start, line)) = lines.next() {
        let Some((marks, language)) = opening(line) else {
            let level = line.bytes().take_while(|&byte| byte == b'#').count();
            if (1..=6).contains(&level) {
                headings.retain(|&own, _| own < level);
                headings.insert(
                    level,
                    line.trim_matches(|c: char| "#*_:".contains(c) || c.is_whitespace()),
                );
            }
            continue;
        };
        let closes = |line: &str| {
            opening(line)
                .is_some_and(|(own, language)| own.starts_with(marks) && language.is_empty())
        };
        let end = lines.find(|(_, line)| closes(line)).map(|(start, _)| start);
        if language.eq_ignore_ascii_case("mermaid") {
            let span = Span::new(start, start + line.trim_end().len());
            let body = start + line.len()..end.unwrap_or(markdown.len());
            let headings = headings.values().copied().collect();
            all.push(Fence { headings, span, body, is_closed: end.is_some() });
        }
    }
    all
}

/// What to call each: its nearest heading that no other is under, since many are under `Flowchart`.
pub(super) fn names(fences: &[Fence]) -> Vec<(String, Span)> {
    let mut counts = HashMap::<&str, usize>::new();
    fences
        .iter()
        .flat_map(|fence| &fence.headings)
        .for_each(|it| *counts.entry(it).or_default() += 1);
    let named = |Fence { headings, span, .. }: &Fence| {
        let heading = headings.iter().rfind(|heading| counts[**heading] == 1).or(headings.last());
        (words::shorten(heading.unwrap_or(&""), 100), *span)
    };
    fences.iter().map(named).collect()
}

/// The backticks or tildes of a line that opens a block of code, and the language after them.
fn opening(line: &str) -> Option<(&str, &str)> {
    let line = line.trim();
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let marks = &line[..line.len() - info.len()];
    let language = info.split_whitespace().next().unwrap_or_default();
    (marks.len() >= 3 && !info.contains('`')).then_some((marks, language))
}
