//! Texts.
//!
//! A text is a prefix of a buffer that only grows. To add to a text that reaches the end of its
//! buffer, the buffer is extended in place, and every older handle still sees its own prefix. So
//! building a text a character at a time is linear, with no reference counts.

use std::collections::HashMap;
use std::ops::Range;

use super::{Heap, OVERHEAD, RecordType};
use crate::lang::Result;
use crate::machine::meter::Work;
use crate::machine::number;
use crate::machine::value::{Text, Value};

/// Buffers below this number are constants, so adding a constant renumbers no other buffer.
const FIRST_SLOT: usize = 1 << 31;
/// The most bytes that the dispatch loop searches, since it charges nothing for them.
const SHORT: usize = 64;

#[derive(Debug, Clone, Default)]
pub(super) struct Buffer {
    text: String,
    /// Where each character starts, so that indexing takes constant time. Empty for ASCII.
    starts: Vec<u32>,
}

/// The texts and the types of record that are written in a chart, shared by all of its machines.
#[derive(Debug, Clone)]
pub(crate) struct Constants {
    buffers: Vec<Buffer>,
    known: HashMap<String, Text>,
    pub records: Vec<RecordType>,
}

impl Default for Constants {
    fn default() -> Self {
        let characters = (0..Text::ASCII as u8).map(|code| Buffer::new(char::from(code).into()));
        Self { buffers: characters.collect(), known: HashMap::new(), records: Vec::new() }
    }
}

impl Constants {
    pub fn intern(&mut self, text: &str) -> Text {
        tiny(text).unwrap_or_else(|| {
            *self.known.entry(text.to_owned()).or_insert_with(|| {
                self.buffers.push(Buffer::new(text.to_owned()));
                Text::new(self.buffers.len() - 1, text.chars().count())
            })
        })
    }
}

/// The handle of an empty text or of one ASCII character, which needs no new buffer.
fn tiny(text: &str) -> Option<Text> {
    match text.as_bytes() {
        [] => Some(Text::EMPTY),
        [code] => Some(Text::ascii(*code)),
        _ => None,
    }
}

impl Buffer {
    fn new(text: String) -> Self {
        let mut buffer = Self { text, starts: Vec::new() };
        buffer.index_from(0);
        buffer
    }

    /// Brings `starts` up to date with bytes that were added at `end`.
    fn index_from(&mut self, end: usize) {
        if self.starts.is_empty() && self.text[end..].is_ascii() {
            return;
        }
        let from = if self.starts.is_empty() { 0 } else { end };
        self.starts.extend(self.text[from..].char_indices().map(|(at, _)| (from + at) as u32));
    }

    fn len(&self) -> usize {
        if self.starts.is_empty() { self.text.len() } else { self.starts.len() }
    }

    fn offset(&self, position: usize) -> usize {
        match self.starts.get(position) {
            Some(&start) => start as usize,
            None if self.starts.is_empty() => position,
            None => self.text.len(),
        }
    }

    fn size_of(bytes: usize, characters: usize) -> usize {
        let index =
            if bytes == characters { 0 } else { characters.saturating_mul(size_of::<u32>()) };
        bytes.saturating_add(index).saturating_add(OVERHEAD)
    }

    /// The work of copying a text into a buffer, and of indexing it unless it is ASCII.
    fn price_of(bytes: usize, characters: usize) -> u64 {
        Work::Byte.times(bytes)
            + Work::Character.times(if bytes == characters { 0 } else { characters })
    }

    pub(super) fn size(&self) -> usize {
        Self::size_of(self.text.len(), self.len())
    }

    /// Drops a suffix that no handle refers to.
    pub(super) fn cut(&mut self, length: usize) {
        if length < self.len() {
            self.text.truncate(self.offset(length));
            self.starts.truncate(if self.text.len() == length { 0 } else { length });
            self.text.shrink_to(2 * self.text.len());
            self.starts.shrink_to(2 * self.starts.len());
        }
    }
}

impl Heap {
    /// The slot of a text's buffer, unless it is a constant.
    pub(super) fn slot_of(&self, text: Text) -> Option<usize> {
        text.buffer().checked_sub(FIRST_SLOT)
    }

    fn buffer(&self, text: Text) -> &Buffer {
        match self.slot_of(text) {
            Some(slot) => &self.buffers.all[slot],
            None => &self.constants.buffers[text.buffer()],
        }
    }

    pub fn str(&self, text: Text) -> &str {
        self.part(text, 0..text.len())
    }

    /// The characters at these positions, which must be within the text.
    #[inline]
    pub fn part(&self, text: Text, positions: Range<usize>) -> &str {
        let buffer = self.buffer(text);
        &buffer.text[buffer.offset(positions.start)..buffer.offset(positions.end)]
    }

    /// The character at a position, if there is one and it needs no buffer.
    #[inline]
    pub fn ascii_at(&self, text: Text, position: usize) -> Option<Text> {
        if position >= text.len() {
            return None;
        }
        let buffer = self.buffer(text);
        let byte = *buffer.text.as_bytes().get(buffer.offset(position))?;
        byte.is_ascii().then_some(Text::ascii(byte))
    }

    /// Whether a text contains an ASCII character, if the text is short enough to cost no step.
    #[inline]
    pub fn has_ascii(&self, text: Value, character: Value) -> Option<bool> {
        let (Value::Text(text), Value::Text(character)) = (text, character) else { return None };
        let (code, bytes) = (character.code()?, self.str(text).as_bytes());
        (bytes.len() <= SHORT).then(|| bytes.contains(&code))
    }

    /// The bytes of two texts, if they are short enough for the dispatch loop to compare.
    pub fn short_texts(&self, left: Value, right: Value) -> Option<[&[u8]; 2]> {
        let (Value::Text(left), Value::Text(right)) = (left, right) else { return None };
        let [left, right] = [self.str(left).as_bytes(), self.str(right).as_bytes()];
        (left.len().min(right.len()) <= SHORT).then_some([left, right])
    }

    /// The offset in bytes at which `part` first occurs. Only the text up to there is charged.
    pub fn search(&mut self, text: Text, part: Text) -> Result<Option<usize>> {
        let (text, part) = (self.str(text), self.str(part));
        // `contains` is several times quicker than `find`, and so a miss costs less.
        let found = if text.contains(part) { text.find(part) } else { None };
        let passed = found.map_or(text.len() / 4, |offset| offset + 1);
        let prepared = part.len().min(text.len());
        self.spend(
            Work::Operation.times(1) + Work::Search.times(passed) + Work::Visit.times(prepared),
        )?;
        Ok(found)
    }

    /// How often `part` occurs, without overlaps.
    pub fn occurrences(&mut self, text: Text, part: Text) -> Result<usize> {
        let (text, part) = (self.str(text), self.str(part));
        let count = text.matches(part).count();
        let searched = Work::Search.times(text.len()) + Work::Visit.times(part.len());
        self.spend(searched + Work::Operation.times(1) + Work::Visit.times(count)).map(|()| count)
    }

    /// The number that a text spells. Reading stops at the first character that no number has.
    pub fn read_number(&mut self, text: Text) -> Result<Option<Value>> {
        let may_fit = |it: &char| it.is_whitespace() || matches!(it, '+'..='9' | 'e' | 'E');
        let read = self.str(text).chars().take_while(may_fit).count();
        self.spend(Work::Piece.times(1) + Work::Character.times(2 * read))?;
        Ok(number::read(self.str(text)))
    }

    /// A text with one more ASCII character, if that can be added in place to an ASCII buffer.
    #[inline]
    pub fn push_ascii(&mut self, text: Value, character: Value) -> Option<Value> {
        let (Value::Text(text), Value::Text(character)) = (text, character) else { return None };
        let (code, slot) = (character.code()?, self.slot_of(text).filter(|_| self.room() > 0)?);
        let buffer = &mut self.buffers.all[slot];
        if !buffer.starts.is_empty() || buffer.text.len() != text.len() {
            return None;
        }
        buffer.text.push(code.into());
        self.held += 1;
        Some(Value::Text(Text::new(text.buffer(), text.len() + 1)))
    }

    /// Asks whether a text of this size would fit, before it is built.
    pub fn afford_text(&self, bytes: usize, characters: usize) -> Result<()> {
        self.afford(Buffer::size_of(bytes, characters))
    }

    pub fn new_text(&mut self, text: impl Into<String> + AsRef<str>) -> Result<Value> {
        if let Some(tiny) = tiny(text.as_ref()) {
            return Ok(Value::Text(tiny));
        }
        let (bytes, length) = (text.as_ref().len(), text.as_ref().chars().count());
        self.work(Work::Allocation, if bytes == length { 1 } else { 2 })?;
        self.spend(Work::Piece.times(1) + Buffer::price_of(bytes, length))?;
        self.charge(Buffer::size_of(bytes, length))?;
        Ok(self.adopt(Buffer::new(text.into())))
    }

    /// A new text of the characters at these positions.
    pub fn slice_text(&mut self, text: Text, positions: Range<usize>) -> Result<Value> {
        let part = self.part(text, positions.clone());
        if let Some(tiny) = tiny(part) {
            return Ok(Value::Text(tiny));
        }
        self.afford_text(part.len(), positions.len())?;
        self.new_text(part.to_owned())
    }

    fn adopt(&mut self, buffer: Buffer) -> Value {
        let length = buffer.len();
        Value::Text(Text::new(FIRST_SLOT + self.buffers.insert(buffer), length))
    }

    /// `left` and then `right`, in place when `left` reaches the end of its buffer.
    pub fn append_text(&mut self, left: Text, right: &str) -> Result<Value> {
        let length = left.len() + right.chars().count();
        let Some(slot) = self.slot_of(left).filter(|_| self.buffer(left).len() == left.len())
        else {
            let left = self.str(left);
            self.afford_text(left.len() + right.len(), length)?;
            return self.new_text([left, right].concat());
        };
        let (end, size) = (self.buffers.all[slot].text.len(), self.buffers.all[slot].size());
        self.spend(Buffer::price_of(right.len(), length - left.len()))?;
        self.charge(Buffer::size_of(end + right.len(), length) - size)?;
        let buffer = &mut self.buffers.all[slot];
        buffer.text.push_str(right);
        buffer.index_from(end);
        Ok(Value::Text(Text::new(left.buffer(), length)))
    }
}
