//! Inputs, typed and drawn: what a machine asks for, and how it is answered.

mod candidates;
mod chance;
mod domain;
mod reading;

pub use candidates::Candidates;
pub use chance::{Chance, Misfit};
pub(super) use domain::{Domain, InputSpec};

use super::Files;
use super::heap::Heap;
use super::value::Value;
use crate::lang::Result;

/// What a machine is waiting for.
#[derive(Debug, Clone, Copy)]
pub struct Request<'a> {
    pub(super) spec: &'a InputSpec,
    pub(super) domain: Domain,
    pub(super) trial: Option<Domain>,
    pub(super) heap: &'a Heap,
    pub(super) files: &'a Files,
    pub(super) prompt: &'a str,
}

/// A value that fits a request. It refers to no heap, so it can also answer a clone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer(Choice);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Choice {
    /// A number or a bool.
    Plain(Value),
    Text(String),
    /// The item at this position of `from`.
    Item(usize),
    /// The items of `shuffle` at these positions.
    Order(Vec<u32>),
}

impl<'a> Request<'a> {
    /// The variable that it is for: `a` for `a[i]`, and `random` for `random()`.
    pub fn name(&self) -> &'a str {
        &self.spec.name
    }

    pub(crate) fn is_random(&self) -> bool {
        self.spec.random
    }

    /// So that a host can save what has been written before it waits.
    pub fn files(&self) -> &'a Files {
        self.files
    }

    pub fn prompt(&self) -> Option<&'a str> {
        self.spec.has_prompt.then_some(self.prompt)
    }
}

impl Answer {
    /// There is none if the answer was made for some other request.
    pub(super) fn value(&self, domain: Domain, heap: &mut Heap) -> Result<Option<Value>> {
        let value = match (&self.0, domain) {
            (Choice::Plain(value), _) => *value,
            (Choice::Text(text), _) => heap.new_text(text.as_str())?,
            (&Choice::Item(position), Domain::From(items))
                if Some(position) < heap.length(items) =>
            {
                heap.item(items, position)?
            }
            (Choice::Order(order), Domain::Shuffle(items))
                if Some(order.len()) == heap.length(items) =>
            {
                let positions = order.iter().map(|&position| position as usize);
                match items {
                    Value::Text(text) => {
                        let characters = positions.map(|at| heap.part(text, at..at + 1));
                        heap.new_text(String::from_iter(characters))?
                    }
                    _ => {
                        heap.list_of(order.len(), |heap, at| heap.item(items, order[at] as usize))?
                    }
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(value))
    }
}
