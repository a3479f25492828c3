//! Where a value that caused a fault came from, when only one block can have made it.

use petgraph::Incoming;
use petgraph::visit::{VisitMap, Visitable};

use crate::base::Diagnostic;
use crate::chart::{BlockId, BlockKind, Flow};
use crate::lang::Types;
use crate::machine::bytecode::{Instruction, Operation};
use crate::machine::value::Value;
use crate::machine::{Machine, number};
use crate::syntax::Input;

impl Machine {
    pub(super) fn with_origin(&self, error: Diagnostic, instruction: &Instruction) -> Diagnostic {
        let flow = self.flow(instruction.flow);
        let is_shown = |span| error.labels.iter().any(|label| label.span == span);
        let shown = instruction.operands.iter().filter(|operand| is_shown(operand.span));
        let origins = shown.take(super::MAX_SHOWN).filter_map(|operand| {
            let variables = &self.program.functions[instruction.flow].variables;
            let register = operand.register()?;
            let name = variables.get(register as usize)?;
            // A call may have set a shared variable, with no block of this flow to show for it.
            let is_shared = self.program.functions[instruction.flow].shared.contains(&register);
            let origin =
                &flow[only_origin(flow, instruction.block, name).filter(|_| !is_shared)?];
            let value = self.state.value_of(operand);
            let is_free =
                |input: &Input| !input.random && input.domain.is_none() && !input.stream.is_file();
            let typed_text = match (&origin.kind, value) {
                (BlockKind::Input(input), Value::Text(text)) if is_free(input) => Some(text),
                _ => None,
            };
            let is_suspect = typed_text.is_some() || operand.span == error.span;
            is_suspect.then_some((name, origin, typed_text))
        });
        // Text that was typed where a number was meant is the likeliest cause of all.
        let Some((name, origin, typed_text)) =
            origins.min_by_key(|(_, _, typed_text)| typed_text.is_none())
        else {
            return error;
        };
        let Some(text) = typed_text.filter(|_| self.meets_number(instruction)) else {
            return error.label(origin.span, format!("`{name}` got its value here"));
        };
        let with_point = self.state.heap.plain(Value::Text(text), 40).replace(',', ".");
        let spelling = match number::read(&with_point) {
            Some(_) if self.state.heap.str(text).contains(',') => {
                format!("type {with_point} with a point, or ")
            }
            _ => String::new(),
        };
        error
            .label(origin.span, format!("`{name}` was typed in here"))
            .hint(format!("{spelling}give that input `as: int` or `as: real`, so that it asks until it gets a number"))
    }

    /// Whether the instruction wanted numbers, and not text.
    fn meets_number(&self, instruction: &Instruction) -> bool {
        let mut values = instruction.operands.iter().map(|it| self.state.value_of(it));
        match instruction.operation {
            Operation::Binary(_) | Operation::Branch { comparison: Some(_), .. } => {
                values.any(|value| value.number().is_some())
            }
            Operation::Builtin(builtin, _) => {
                builtin.parameters.iter().all(|(_, types)| Types::NUMBER.contains(*types))
            }
            _ => false,
        }
    }
}

/// The block that last set a variable, if it is the same one on every path to `block`.
fn only_origin(flow: &Flow, block: BlockId, name: &str) -> Option<BlockId> {
    let sets = |block: BlockId| flow[block].assigned().iter().any(|assigned| assigned.text == name);
    // An earlier assignment of the same block may be the one.
    if sets(block) && flow[block].targets().len() > 1 {
        return None;
    }
    let mut seen = flow.graph.visit_map();
    let mut waiting: Vec<BlockId> = flow.graph.neighbors_directed(block, Incoming).collect();
    let mut origin = None;
    while let Some(before) = waiting.pop() {
        if !seen.visit(before) {
            continue;
        }
        let is_argument = before == flow.start()
            && flow.parameters.iter().any(|parameter| parameter.text == name);
        if is_argument || (sets(before) && origin.replace(before).is_some()) {
            return None;
        }
        if !sets(before) {
            waiting.extend(flow.graph.neighbors_directed(before, Incoming));
        }
    }
    origin.filter(|&origin| flow[origin].span != flow[block].span)
}
