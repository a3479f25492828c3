//! A file's text, and places in it.

mod decode;
mod rewrite;

use std::ops::Range;

pub(crate) use decode::check_size;
pub use rewrite::encode_like;
pub(crate) use rewrite::rewrite;

/// The text of a chart or a cases file, and the name that messages call it by.
#[derive(Debug, Clone)]
pub struct Source {
    name: String,
    text: String,
    line_starts: Vec<usize>,
    /// Named parts, in order. Messages use them for imported files, whose authors never see lines.
    landmarks: Vec<(Span, String)>,
    /// Which diagram to read, from 1, if the file is a drawing.
    diagram: Option<usize>,
}

/// A range of a [`Source`], in bytes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A place as editors count it: from 1, and in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let after_breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(after_breaks).collect();
        Self { name: name.into(), text, line_starts, landmarks: Vec::new(), diagram: None }
    }

    pub(crate) fn with_landmarks(self, landmarks: Vec<(Span, String)>) -> Self {
        Self { landmarks, ..self }
    }

    pub(crate) fn with_diagram(self, diagram: Option<usize>) -> Self {
        Self { diagram, ..self }
    }

    pub fn diagram(&self) -> Option<usize> {
        self.diagram
    }

    /// The name of the part that this offset is in, if it has one.
    pub(crate) fn landmark(&self, offset: usize) -> Option<&str> {
        let after = self.landmarks.partition_point(|(span, _)| span.start <= offset);
        let (span, name) = self.landmarks[..after].last()?;
        (offset < span.end).then_some(name)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn position(&self, offset: usize) -> Position {
        let offset = self.boundary(offset);
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let column = self.text[self.line_starts[line - 1]..offset].chars().count() + 1;
        Position { line, column }
    }

    /// The line of this number, counted from 1, without its line break.
    pub fn line(&self, number: usize) -> Option<&str> {
        let start = *self.line_starts.get(number.checked_sub(1)?)?;
        self.text[start..].lines().next()
    }

    /// A range that is safe to slice the text with, wherever the span lies.
    pub(crate) fn range(&self, span: Span) -> Range<usize> {
        self.boundary(span.start)..self.boundary(span.end.max(span.start))
    }

    fn boundary(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        (0..=offset).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start, end }
    }

    /// The shortest span that covers both.
    pub(crate) fn to(self, other: Self) -> Self {
        Self::new(self.start.min(other.start), self.end.max(other.end))
    }
}
