//! Trace events: what a program that is compiled for tracing reports as it runs.
//!
//! Values are reported as they are computed, so nothing is evaluated twice to explain it.

use crate::base::Span;
use crate::chart::{Block, BlockId, Exit};
use crate::machine::bytecode::{Instruction, Register};
use crate::machine::value::Value;
use crate::machine::{Machine, View};

/// The kind of an event. Its values are the operands of its instruction.
#[derive(Debug, Clone, Copy)]
pub enum TraceEvent {
    Value,
    /// To the variable in this register. The operands are the value, and for an element its list
    /// and all of its indexes.
    Assigned(Register),
    /// The same, for a `ref` argument after its call.
    GivenBack(Register),
    Changed,
    Calling(usize),
    Done(Option<Exit>),
}

/// A trace event: one thing that has just happened in a block.
#[derive(Debug, Clone, Copy)]
pub struct Sight<'a> {
    pub machine: &'a Machine,
    /// The position in the chart of the block's flow.
    pub flow: usize,
    pub block: BlockId,
    span: Span,
    event: TraceEvent,
}

#[derive(Debug, Clone)]
pub enum Seen<'a> {
    /// The variable, element, call or list that is written at `span` has this value.
    Value {
        span: Span,
        value: View<'a>,
    },
    Assigned {
        name: &'a str,
        value: View<'a>,
    },
    /// `name[i][j] = value`, where `list` is `name[i]`.
    Stored {
        name: &'a str,
        indexes: Vec<View<'a>>,
        list: View<'a>,
        value: View<'a>,
    },
    /// A built-in has changed this list in place.
    Changed(View<'a>),
    /// The block is about to wait for the function at this position in the chart.
    Calling {
        span: Span,
        flow: usize,
        arguments: Vec<View<'a>>,
    },
    /// The block is over. It leaves by an arrow, unless it ends its flow, perhaps with a result.
    Done {
        exit: Option<Exit>,
        result: Option<View<'a>>,
    },
}

impl<'a> Sight<'a> {
    pub(in crate::machine) fn new(
        machine: &'a Machine,
        at: &Instruction,
        event: TraceEvent,
    ) -> Self {
        Self { machine, flow: at.flow, block: at.block, span: at.span, event }
    }

    /// The block that it happened in.
    pub fn place(&self) -> &'a Block {
        &self.machine.program.chart.flows[self.flow][self.block]
    }

    pub(crate) fn is_given_back(&self) -> bool {
        matches!(self.event, TraceEvent::GivenBack(_))
    }

    /// Whether it sets a global variable, which is one of the main chart's.
    pub(crate) fn sets_global(&self) -> bool {
        let (TraceEvent::Assigned(variable) | TraceEvent::GivenBack(variable)) = self.event else {
            return false;
        };
        self.machine.program.functions[self.flow].globals.iter().any(|&(own, _)| own == variable)
    }

    /// What a `write` block has just written.
    pub(crate) fn written(&self) -> &'a str {
        &self.machine.state.printed
    }

    /// Whether it stores a list in an existing list.
    pub(crate) fn adds_list_to_list(&self) -> bool {
        let added = match (self.event, self.machine.state.operands.as_slice()) {
            (TraceEvent::Assigned(_) | TraceEvent::GivenBack(_), [added, Value::List(_), ..])
            | (TraceEvent::Changed, [_, .., added]) => added,
            _ => return false,
        };
        added.types() == crate::lang::Types::LIST
    }

    pub(crate) fn seen(&self) -> Seen<'a> {
        let (state, span) = (&self.machine.state, self.span);
        let view = |position: usize| View::new(&state.heap, state.operands[position]);
        let views = |from: usize| (from..state.operands.len()).map(view).collect();
        match self.event {
            TraceEvent::Value => Seen::Value { span, value: view(0) },
            TraceEvent::Assigned(variable) | TraceEvent::GivenBack(variable) => {
                let name = &self.machine.program.functions[self.flow].variables[variable as usize];
                match state.operands.len() {
                    1 => Seen::Assigned { name, value: view(0) },
                    _ => Seen::Stored { name, value: view(0), list: view(1), indexes: views(2) },
                }
            }
            TraceEvent::Changed => Seen::Changed(view(0)),
            TraceEvent::Calling(flow) => Seen::Calling { span, flow, arguments: views(0) },
            TraceEvent::Done(exit) => {
                Seen::Done { exit, result: (!state.operands.is_empty()).then(|| view(0)) }
            }
        }
    }
}
