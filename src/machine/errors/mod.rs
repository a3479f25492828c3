//! A fault as a diagnostic: its place, the values involved, and the calls in progress.

mod loop_detector;
mod origin;

use std::collections::HashSet;

pub(super) use loop_detector::LoopDetector;

use super::bytecode::{Instruction, Operation};
use super::value::Value;
use super::{Machine, input};
use crate::base::{Code, Diagnostic, words};
use crate::chart::BlockId;
use crate::lang::{Details, Fault};
use crate::syntax::{Expr, Name};

/// How many of the calls in progress are shown, and how many operands.
const MAX_SHOWN: usize = 3;

impl Machine {
    pub(super) fn report(&self, fault: Fault) -> Diagnostic {
        let instruction = &self.program.instructions[self.state.next];
        let Details { code, message, hint, culprit } = *fault.0;
        let mut diagnostic = code.error(instruction.span, message);
        diagnostic.hint = hint;
        if let Some(operand) = culprit.and_then(|culprit| instruction.operands.get(culprit)) {
            diagnostic.span = operand.span;
        }
        self.with_calls(match code {
            Code::StepLimit => self.with_endless_loop(diagnostic),
            Code::Todo => {
                let (flow, block) = self.block();
                diagnostic.hint_if(self.flow(flow)[block].caption.untranslated.map(|it| it.hint))
            }
            Code::FalseAssertion => self.with_variables(diagnostic, self.block(), self.state.base),
            _ => self.with_origin(self.with_operands(diagnostic, instruction), instruction),
        })
    }

    fn with_operands(&self, mut diagnostic: Diagnostic, instruction: &Instruction) -> Diagnostic {
        use Code::{BadIndex, BadValue, DivisionByZero, Overflow, WrongType};
        let about_values =
            [WrongType, BadValue, BadIndex, DivisionByZero, Overflow].contains(&diagnostic.code);
        let shown = match instruction.operation {
            _ if !about_values => &[],
            Operation::Store | Operation::StoreField => &instruction.operands[..2],
            _ => instruction.operands.as_slice(),
        };
        for operand in shown.iter().filter(|each| each.constant().is_none()).take(MAX_SHOWN) {
            let value = self.state.value_of(operand);
            diagnostic = diagnostic
                .label(operand.span, format!("this is {}", self.state.heap.describe(value)));
        }
        // Overlapping underlines are hard to read, so the main one moves to an operand. An overflow
        // is not caused by any one operand, so it stays.
        if diagnostic.span == instruction.span && diagnostic.code != Code::Overflow {
            diagnostic.span = diagnostic.labels.last().map_or(diagnostic.span, |label| label.span);
        }
        diagnostic
    }

    /// Notes the values of the variables that a block reads, in the call whose registers start at `base`.
    fn with_variables(
        &self,
        diagnostic: Diagnostic,
        (flow, block): (usize, BlockId),
        base: usize,
    ) -> Diagnostic {
        let read = self.flow(flow)[block].walk().filter_map(Expr::variable_name);
        let read: HashSet<&str> = read.collect();
        let variables =
            self.program.functions[flow].variables.iter().zip(&self.state.stack[base..]);
        let values: Vec<String> = variables
            .filter(|&(name, &value)| value != Value::Unset && read.contains(name.as_str()))
            .map(|(name, &value)| format!("`{name}` is {}", self.state.heap.literal(value, 40)))
            .take(2 * MAX_SHOWN)
            .collect();
        if values.is_empty() { diagnostic } else { diagnostic.note(words::series(&values, "and")) }
    }

    fn with_calls(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let callers = &self.state.callers;
        let mut base = self.state.base;
        let mut flow = self.program.instructions[self.state.next].flow;
        let mut calls = Vec::new();
        for (depth, caller) in callers.iter().enumerate().rev() {
            let call = &self.program.instructions[caller.call];
            if callers.len() - depth <= MAX_SHOWN || depth == 0 {
                calls.push(format!("in {}", self.call_at(flow, base)));
                if diagnostic.labels.iter().all(|label| label.span != call.span)
                    && call.span != diagnostic.span
                {
                    let name = self.flow(flow).name();
                    diagnostic = diagnostic.label(call.span, format!("`{name}` was called here"));
                }
            } else if depth == 1 {
                let hidden = words::thousands((callers.len() - MAX_SHOWN - 1) as u64);
                calls.push(format!("… {hidden} more …"));
            }
            (flow, base) = (call.flow, caller.base);
        }
        diagnostic
            .notes
            .extend((!calls.is_empty()).then(|| calls.join("\n") + "\nin the main chart"));
        diagnostic
    }

    /// `gcd(a = 12, b = 18)`, with the values that the parameters have now.
    fn call_at(&self, flow: usize, base: usize) -> String {
        let flow = self.flow(flow);
        let show = |(name, &value): (&Name, &Value)| {
            format!("{} = {}", name.text, self.state.heap.literal(value, 20))
        };
        let parameters: Vec<String> =
            flow.parameters.iter().zip(&self.state.stack[base..]).map(show).collect();
        format!("{}({})", flow.name(), words::shorten(&parameters.join(", "), 100))
    }

    /// The failure of a run that waits for a line when there are no more.
    pub fn input_ended(&self) -> Diagnostic {
        let waiting = match &self.program.instructions[self.state.next].operation {
            Operation::Input(input::InputSpec { target, .. }) => format!("`{target}`"),
            _ => "a line".to_owned(),
        };
        let message = format!("the input ended while this block was waiting for {waiting}");
        self.report(Fault::new(Code::InputEnded, message))
    }

    /// The failure of a run that is given a line, if that line is too long.
    pub fn refuse_long_line(&self, line: &str) -> Option<Diagnostic> {
        let limit = self.limits().input_line;
        let message =
            || format!("the line typed here is longer than the limit of {}", words::bytes(limit));
        (line.len() > limit).then(|| self.report(Fault::new(Code::InputLimit, message())))
    }
}
