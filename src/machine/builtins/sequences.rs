//! Built-ins that take a text or a list alike.

use std::ops::Range;

use super::Call;
use crate::lang::{Result, type_errors};
use crate::machine::heap::Heap;
use crate::machine::meter::Work;
use crate::machine::operators;
use crate::machine::value::{Text, Value};

pub(super) fn len(call: &mut Call) -> Result<Value> {
    length(call).map(Value::from)
}

fn length(call: &Call) -> Result<usize> {
    call.heap.length(call.arguments[0]).ok_or_else(|| call.mismatch(0))
}

pub(super) fn slice(call: &mut Call) -> Result<Value> {
    let length = length(call)?;
    if call.int(1)? < call.first_index {
        return Err(call.bad_argument(1, &format!("cannot be less than {}", call.first_index)));
    }
    let start = operators::to_count(call.int(1)? - call.first_index).min(length);
    part(call, start..start.saturating_add(call.count(2)?).min(length))
}

pub(super) fn left(call: &mut Call) -> Result<Value> {
    part(call, 0..length(call)?.min(call.count(1)?))
}

pub(super) fn right(call: &mut Call) -> Result<Value> {
    let length = length(call)?;
    part(call, length.saturating_sub(call.count(1)?)..length)
}

fn part(call: &mut Call, part: Range<usize>) -> Result<Value> {
    match call.arguments[0] {
        Value::Text(text) => call.heap.slice_text(text, part),
        _ => {
            let list = call.list(0)?;
            call.heap.new_list(part.len(), |heap| Ok(heap.items(list)[part].to_vec()))
        }
    }
}

pub(super) fn find(call: &mut Call) -> Result<Value> {
    let position = match call.arguments[0] {
        Value::List(list) => call.heap.position(list, call.arguments[1], 0)?,
        _ => {
            let [text, part] = text_and_part(call)?;
            call.heap
                .search(text, part)?
                .map(|offset| call.heap.str(text)[..offset].chars().count())
        }
    };
    Ok(Value::Int(position.map_or(-1, |position| position as i64) + call.first_index))
}

pub(super) fn count(call: &mut Call) -> Result<Value> {
    let Value::List(list) = call.arguments[0] else {
        return match text_and_part(call)? {
            [_, part] if part.len() == 0 => Err(call.bad_argument(1, "cannot be empty")),
            [text, part] => call.heap.occurrences(text, part).map(Value::from),
        };
    };
    let (mut count, mut next) = (0_usize, 0);
    while let Some(position) = call.heap.position(list, call.arguments[1], next)? {
        (count, next) = (count + 1, position + 1);
    }
    Ok(count.into())
}

fn text_and_part(call: &Call) -> Result<[Text; 2]> {
    match (call.text(0)?, call.arguments[1]) {
        (text, Value::Text(part)) => Ok([text, part]),
        (_, other) => Err(type_errors::not_in_text(other.types()).blame(1)),
    }
}

pub(super) fn sorted(call: &mut Call) -> Result<Value> {
    let length = length(call)?;
    let passes = length.max(1).ilog2() as usize;
    call.heap.work(Work::Allocation, 1)?;
    let Value::List(list) = call.arguments[0] else {
        let text = call.text(0)?;
        call.heap.afford(length.saturating_mul(size_of::<char>()))?;
        // Texts have few different characters, which the standard sort takes advantage of.
        call.heap.spend(Work::Character.times(length).saturating_mul(passes.min(4) as u64 + 1))?;
        let mut characters: Vec<char> = call.heap.str(text).chars().collect();
        characters.sort_unstable();
        return call.heap.new_text(String::from_iter(characters));
    };
    call.heap.spend(Work::Visit.times(length).saturating_mul(passes as u64 + 1))?;
    call.heap.new_list(length, |heap| {
        let mut items = heap.items(list).to_vec();
        merge_sort(heap, &mut items, &mut Vec::new()).map(|()| items)
    })
}

/// Stable. The standard sort cannot stop at a pair that has no order, and may panic on one.
fn merge_sort(heap: &mut Heap, items: &mut [Value], spare: &mut Vec<Value>) -> Result<()> {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(heap, &mut items[..middle], spare)?;
    merge_sort(heap, &mut items[middle..], spare)?;
    spare.clear();
    spare.extend_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let next = left + right - middle;
        if right < items.len() && is_before(heap, items[right], spare[left])? {
            items[next] = items[right];
            right += 1;
        } else {
            items[next] = spare[left];
            left += 1;
        }
    }
    Ok(())
}

fn is_before(heap: &mut Heap, first: Value, second: Value) -> Result<bool> {
    match (first, second) {
        (Value::Int(first), Value::Int(second)) => Ok(first < second),
        _ => Ok(heap.order(first, second)?.is_lt()),
    }
}

pub(super) fn reversed(call: &mut Call) -> Result<Value> {
    let length = length(call)?;
    let Value::List(list) = call.arguments[0] else {
        call.heap.work(Work::Character, length)?;
        return super::texts::apply(call, |text| text.chars().rev().collect());
    };
    call.heap.new_list(length, |heap| Ok(heap.items(list).iter().rev().copied().collect()))
}
