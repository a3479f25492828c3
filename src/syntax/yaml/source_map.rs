//! From the YAML parser's positions, which count characters, to spans of the source.

use std::ops::Range;

use saphyr_parser::Marker;

use super::lines::NO_BREAK;
use crate::base::Span;

/// The source, with the byte offset of each of its characters.
pub(super) struct SourceMap<'a> {
    pub text: &'a str,
    /// The byte offset of each character, since the parser counts characters. Empty for ASCII.
    offsets: Vec<usize>,
    /// Whether no-break spaces stand for spaces.
    is_pasted: bool,
}

impl<'a> SourceMap<'a> {
    pub fn new(source: &'a str, is_pasted: bool) -> Self {
        let offsets = match source.is_ascii() {
            true => Vec::new(),
            false => source.char_indices().map(|(at, _)| at).collect(),
        };
        Self { text: source, offsets, is_pasted }
    }

    /// A part of the source, with any pasted no-break spaces made plain.
    pub fn spaced(&self, range: Range<usize>) -> String {
        let text = &self.text[range];
        if self.is_pasted { text.replace(NO_BREAK, " ") } else { text.to_owned() }
    }

    /// How many characters come before a byte offset.
    pub fn index(&self, at: usize) -> usize {
        if self.offsets.is_empty() { at } else { self.offsets.partition_point(|&start| start < at) }
    }

    /// A byte offset in [`Self::text`].
    pub fn offset(&self, marker: Marker) -> usize {
        match self.offsets.is_empty() {
            true => marker.index().min(self.text.len()),
            false => self.offsets.get(marker.index()).copied().unwrap_or(self.text.len()),
        }
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        Span::new(range.start, range.end)
    }

    /// The line around an offset, without its line break.
    pub fn line(&self, at: usize) -> Range<usize> {
        let start = self.text[..at].rfind('\n').map_or(0, |before| before + 1);
        start..self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }
}
