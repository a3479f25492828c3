//! Built-ins on text.

use std::ops::Range;

use super::{Call, conversions};
use crate::lang::Result;
use crate::machine::meter::Work;
use crate::machine::operators;
use crate::machine::value::Value;
use crate::syntax::{Align, FormatSpec};

pub(super) fn apply(call: &mut Call, function: fn(&str) -> String) -> Result<Value> {
    let text = call.text(0)?;
    call.heap.afford(call.heap.str(text).len())?;
    call.heap.new_text(function(call.heap.str(text)))
}

pub(super) fn change_case(call: &mut Call, function: fn(&str) -> String) -> Result<Value> {
    let text = call.text(0)?;
    // ASCII is changed in bulk. Otherwise each character is looked at, and those beyond ASCII are
    // looked up in a table.
    let beyond_ascii = (call.heap.str(text).len() - text.len()).min(text.len());
    if beyond_ascii > 0 {
        call.heap.spend(Work::Character.times(2 * text.len()) + Work::Piece.times(beyond_ascii))?;
    }
    call.heap.work(Work::Operation, 1)?;
    apply(call, function)
}

pub(super) fn trim(call: &mut Call) -> Result<Value> {
    let whole = call.heap.str(call.text(0)?);
    let trimmed = whole.trim().to_owned();
    call.heap.work(Work::Character, whole.len() - trimmed.len())?;
    call.heap.new_text(trimmed)
}

pub(super) fn capitalize(text: &str) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + &rest.to_lowercase()
}

pub(super) fn replace(call: &mut Call) -> Result<Value> {
    let texts = [call.text(0)?, call.text(1)?, call.text(2)?];
    if texts[1].len() == 0 {
        return Err(call.bad_argument(1, "cannot be empty"));
    }
    let before = call.heap.ticks();
    let times = call.heap.occurrences(texts[0], texts[1])?;
    // Replacing makes the same search again.
    call.heap.spend(call.heap.ticks() - before)?;
    let [text, old, new] = texts.map(|text| call.heap.str(text));
    call.heap
        .afford(times.saturating_mul(new.len()).saturating_add(text.len() - times * old.len()))?;
    call.heap.new_text(text.replace(old, new))
}

pub(super) fn split(call: &mut Call) -> Result<Value> {
    let text = call.text(0)?;
    let separator = if call.arguments.len() > 1 { Some(call.text(1)?) } else { None };
    if separator.is_some_and(|separator| separator.len() == 0) {
        return call
            .heap
            .list_of(text.len(), |heap, position| heap.item(Value::Text(text), position));
    }
    let searched = text.len() + separator.map_or(0, |separator| separator.len());
    call.heap.spend(Work::Allocation.times(2) + Work::Visit.times(searched))?;
    let whole = call.heap.str(text);
    let parts = || -> Box<dyn Iterator<Item = &str>> {
        match separator {
            Some(separator) => Box::new(whole.split(call.heap.str(separator))),
            None => Box::new(whole.split_whitespace()),
        }
    };
    call.heap.afford(parts().count().saturating_mul(size_of::<Value>()))?;
    let ranges: Vec<Range<u32>> = parts().map(|part| range_within(whole, part)).collect();
    call.heap.list_of(ranges.len(), |heap, position| {
        heap.work(Work::Piece, 1)?;
        let Range { start, end } = ranges[position];
        heap.new_text(heap.str(text)[start as usize..end as usize].to_owned())
    })
}

fn range_within(whole: &str, part: &str) -> Range<u32> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start as u32..(start + part.len()) as u32
}

pub(super) fn join(call: &mut Call) -> Result<Value> {
    let (list, separator) = (call.list(0)?, Value::Text(call.text(1)?));
    let length = call.heap.items(list).len();
    call.heap.work(Work::Allocation, 1)?;
    let mut joined = String::new();
    for position in 0..length {
        if position > 0 {
            call.heap.show(separator, &mut joined)?;
        }
        call.heap.show(call.heap.items(list)[position], &mut joined)?;
    }
    call.heap.new_text(joined)
}

pub(super) fn pad_left(call: &mut Call) -> Result<Value> {
    pad(call, Align::Right)
}

pub(super) fn pad_right(call: &mut Call) -> Result<Value> {
    pad(call, Align::Left)
}

fn pad(call: &mut Call, align: Align) -> Result<Value> {
    let width = u32::try_from(operators::to_count(call.int(1)?)).unwrap_or(u32::MAX);
    conversions::formatted(call, FormatSpec { align: Some(align), width, ..FormatSpec::default() })
}
