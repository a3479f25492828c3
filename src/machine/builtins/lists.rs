//! Built-ins that make or change lists.

use super::Call;
use crate::base::Code;
use crate::lang::Result;
use crate::machine::value::Value;

pub(super) fn fill(call: &mut Call) -> Result<Value> {
    call.heap.fill(call.count(0)?, call.arguments[1])
}

pub(super) fn copy(call: &mut Call) -> Result<Value> {
    call.heap.deep_copy(call.arguments[0])
}

pub(super) fn append(call: &mut Call) -> Result<Value> {
    let list = call.list(0)?;
    call.heap.insert(list, call.heap.items(list).len(), call.arguments[1]).map(|()| Value::Unset)
}

pub(super) fn insert(call: &mut Call) -> Result<Value> {
    let list = call.list(0)?;
    let (length, first) = (call.heap.items(list).len(), call.first_index);
    let position = call.locate(1, length + 1).map_err(|fault| match fault.code() {
        Code::BadIndex => fault.hint(format!(
            "a new item goes from position {first}, the front, to {}, the end",
            first + length as i64
        )),
        _ => fault,
    })?;
    call.heap.insert(list, position, call.arguments[2]).map(|()| Value::Unset)
}

pub(super) fn remove_at(call: &mut Call) -> Result<Value> {
    let list = call.list(0)?;
    call.heap.remove(list, call.locate(1, call.heap.items(list).len())?)
}
