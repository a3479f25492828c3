//! A single YAML value, with a source map for its characters.
//!
//! Quotes, escapes, indentation and folded lines all make a value differ from what was typed. But
//! they only ever add or drop blanks, or spell one character with several. So the characters that
//! are not blank pair up in order, and that is all the map needs.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::lines::is_space;
use super::source_map::SourceMap;
use crate::base::Span;

#[derive(Debug, Clone)]
pub struct Scalar {
    /// A block's text is without its last line break.
    pub text: String,
    pub style: Style,
    /// With its quotes.
    pub span: Span,
    /// A comment on the same line after a plain value, which may have been meant as part of it.
    pub comment: Option<Comment>,
    /// The source map: each character whose place does not follow from the one before it.
    marks: Vec<(usize, Span)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    Quoted,
    /// Under `|` or `>`.
    Block,
}

#[derive(Debug, Clone, Copy)]
pub struct Comment {
    /// Its `#`.
    pub span: Span,
    /// No space follows the `#`, as in `#1`, so it does not look like a comment.
    pub tight: bool,
}

/// How characters are spelled between a value's quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Verbatim,
    DoubledQuotes,
    Backslashes,
}

impl Scalar {
    /// Text that is its own source.
    pub fn verbatim(text: &str) -> Self {
        let (text, span) = (text.to_owned(), Span::new(0, text.len()));
        Self { text, style: Style::Plain, span, comment: None, marks: Vec::new() }
    }

    /// Text that was made from what is written at `span`, so that each part of it points there.
    pub fn derived(text: &str, span: Span) -> Self {
        let marks = text.char_indices().map(|(at, _)| (at, span)).collect();
        Self { span, marks, ..Self::verbatim(text) }
    }

    /// The parser's value, which it found in `raw`.
    pub(super) fn new(
        text: &str,
        style: ScalarStyle,
        raw: Range<usize>,
        source: &SourceMap,
    ) -> Self {
        let written = &source.text[raw.clone()];
        let mut text = text.to_owned();
        let (style, spelling, opening, closing) = match style {
            ScalarStyle::Plain => match in_curly_quotes(&text) {
                Some(inner) => {
                    text = inner;
                    (Style::Quoted, Spelling::Backslashes, '“'.len_utf8(), "”’")
                }
                None => (Style::Plain, Spelling::Verbatim, 0, ""),
            },
            ScalarStyle::SingleQuoted => (Style::Quoted, Spelling::DoubledQuotes, 1, "'"),
            ScalarStyle::DoubleQuoted if written.starts_with(['“', '‘']) => {
                (Style::Quoted, Spelling::Backslashes, '“'.len_utf8(), "”’")
            }
            ScalarStyle::DoubleQuoted => (Style::Quoted, Spelling::Backslashes, 1, "\""),
            ScalarStyle::Literal | ScalarStyle::Folded => {
                text.truncate(text.strip_suffix('\n').unwrap_or(&text).len());
                (Style::Block, Spelling::Verbatim, written.find('\n').unwrap_or(written.len()), "")
            }
        };
        let (marks, mut end) = pair_up(&text, spelling, raw.start + opening, source);
        if style == Style::Quoted {
            let quote = source.text[end..].match_indices(|c| closing.contains(c)).next();
            end += quote.map_or(0, |(at, quote)| at + quote.len());
        }
        let comment = (style == Style::Plain).then(|| comment_after(end, source)).flatten();
        Self { text, style, span: source.span(raw.start..end), comment, marks }
    }

    /// A part of the source, with no meaning given to its quotes or backslashes.
    pub(super) fn as_written(range: Range<usize>, style: Style, source: &SourceMap) -> Self {
        let text = source.spaced(range.clone());
        let (marks, _) = pair_up(&text, Spelling::Verbatim, range.start, source);
        Self { text, style, span: source.span(range), comment: None, marks }
    }

    /// A part of a one-line text, as a plain value of its own.
    pub fn part(&self, range: Range<usize>) -> Self {
        Self { span: self.span_of(range.clone()), ..Self::verbatim(&self.text[range]) }
    }

    /// Where a part of the text was written.
    pub fn span_of(&self, range: Range<usize>) -> Span {
        let last = self.text[range.clone()].chars().next_back();
        let start = self.spelling_at(range.start).start;
        Span::new(start, last.map_or(start, |c| self.spelling_at(range.end - c.len_utf8()).end))
    }

    fn spelling_at(&self, at: usize) -> Span {
        let length = |at: usize| self.text[at..].chars().next().map_or(0, char::len_utf8);
        let start = match self.marks[..self.marks.partition_point(|mark| mark.0 <= at)].last() {
            Some(&(tag_or_anchor, span)) if tag_or_anchor == at => return span,
            Some(&(tag_or_anchor, span)) => span.end + (at - tag_or_anchor - length(tag_or_anchor)),
            None => self.span.start + at,
        };
        Span::new(start, start + length(at))
    }
}

fn is_blank(character: char) -> bool {
    is_space(character) || matches!(character, '\n' | '\r')
}

/// The marks of a text that is written from `at` on, and where its last character ends.
fn pair_up(
    text: &str,
    spelling: Spelling,
    mut at: usize,
    source: &SourceMap,
) -> (Vec<(usize, Span)>, usize) {
    let mut marks = Vec::new();
    let mut shift = None;
    for (offset, character) in text.char_indices().filter(|&(_, c)| !is_blank(c)) {
        let length = loop {
            match spelled(&source.text[at..], spelling) {
                Some((length, true)) => at += length,
                Some((length, false)) => break length,
                None => return (marks, at),
            }
        };
        let span = source.span(at..at + length);
        if shift != Some(span.start.wrapping_sub(offset)) || length != character.len_utf8() {
            marks.push((offset, span));
        }
        shift = Some(span.end.wrapping_sub(offset + character.len_utf8()));
        at += length;
    }
    (marks, at)
}

/// How many bytes spell the first character of `raw`, and whether it is a blank.
fn spelled(raw: &str, spelling: Spelling) -> Option<(usize, bool)> {
    let mut characters = raw.chars();
    let (first, second) = (characters.next()?, characters.next());
    let by_number = |length: usize| {
        let number = u32::from_str_radix(raw.get(2..length)?, 16).ok()?;
        Some((length, char::from_u32(number).is_some_and(is_blank)))
    };
    match (spelling, first, second) {
        (Spelling::DoubledQuotes, '\'', Some('\'')) => Some((2, false)),
        (Spelling::Backslashes, '\\', Some('x')) => by_number(4),
        (Spelling::Backslashes, '\\', Some('u')) => by_number(6),
        (Spelling::Backslashes, '\\', Some('U')) => by_number(10),
        (Spelling::Backslashes, '\\', Some(letter)) => {
            Some((1 + letter.len_utf8(), is_blank(letter) || "ntr_".contains(letter)))
        }
        _ => Some((first.len_utf8(), is_blank(first))),
    }
}

/// What is between curly quotes around all of a value, read as if they were straight.
fn in_curly_quotes(text: &str) -> Option<String> {
    let between = |(open, close): (char, char)| {
        let inner = text.strip_prefix(open)?.strip_suffix(close)?;
        (!inner.contains([open, close])).then_some(inner)
    };
    let inner = [('“', '”'), ('‘', '’')].into_iter().find_map(between)?;
    let straight = format!("\"{}\"", inner.replace("\\\"", "\"").replace('"', "\\\""));
    Parser::new_from_str(&straight).map_while(Result::ok).find_map(|(event, _)| match event {
        Event::Scalar(text, ..) => Some(text.into_owned()),
        _ => None,
    })
}

fn comment_after(end: usize, source: &SourceMap) -> Option<Comment> {
    let rest = source.text[end..].trim_start_matches(is_space);
    let tight = rest.strip_prefix('#')?.starts_with(|c| !is_blank(c));
    let at = source.text.len() - rest.len();
    Some(Comment { span: source.span(at..at + 1), tight })
}
