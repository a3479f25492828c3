//! The garbage collector's roots: every variable, and the temporaries that are still to be read.
//!
//! What a dead temporary holds depends on the superinstructions, which differ in a traced program.
//! If it kept garbage alive, the two would collect at different times, and take different steps.

use std::collections::{HashMap, HashSet};

use crate::machine::State;
use crate::machine::bytecode::{Instruction, Operation, Program, Register};
use crate::machine::value::Value;

impl State {
    pub fn collect(&mut self, program: &Program) {
        let (mut roots, mut live_at) = (self.globals.clone(), HashMap::new());
        let waiting = self.callers.iter().map(|caller| (caller.call, caller.base));
        for (address, base) in waiting.chain([(self.next, self.base)]) {
            let locals = program.functions[program.instructions[address].flow].locals;
            let live = live_at
                .entry(address)
                .or_insert_with(|| live_temporaries(&program.instructions[address..], locals));
            roots.extend(&self.stack[base..base + locals]);
            roots.extend(live.iter().map(|&register| self.stack[base + register as usize]));
        }
        // The main chart's own registers were there from the start, and were never charged.
        let for_calls = self.stack.len() - program.functions[0].room();
        self.heap.collect(&roots, for_calls * size_of::<Value>() + self.size_of_world());
    }
}

/// Those that the rest of a block reads before it writes them. None outlives its block.
fn live_temporaries(rest: &[Instruction], locals: usize) -> Vec<Register> {
    let block = rest.iter().take_while(|it| (it.flow, it.block) == (rest[0].flow, rest[0].block));
    let (mut live, mut seen) = (Vec::new(), HashSet::new());
    // A trace event shows only what has just been used or made, and no collection comes between.
    for instruction in block.filter(|it| !matches!(it.operation, Operation::Trace(_))) {
        let read = instruction.operands.iter().filter_map(|operand| operand.register());
        live.extend(read.filter(|&register| register as usize >= locals && seen.insert(register)));
        seen.insert(instruction.to);
    }
    live
}
