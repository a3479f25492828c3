//! Choosing superinstructions.
//!
//! Only the first opcode of one changes its handler. The others keep theirs, since a jump may land on
//! one, or the slow path may hand back to it.

use std::collections::HashSet;

use crate::machine::bytecode::{Function, Instruction};
use crate::machine::interpret::SUPERINSTRUCTIONS;
use crate::machine::opcodes::{Link, Opcode};

/// Roughly the machine instructions that it takes to dispatch, to store a value and to load it.
const DISPATCH: usize = 7;
const STORE: usize = 4;
const LOAD: usize = 5;

pub(super) fn fuse(opcodes: &mut [Opcode], instructions: &[Instruction], functions: &[Function]) {
    let (singles, is_used_once) = (opcodes.to_vec(), used_once(instructions, functions));
    // From the end back, this is the most that can be saved on the rest, if no jump is taken.
    let mut savings = vec![0; singles.len() + 1];
    for at in (0..singles.len()).rev() {
        savings[at] = savings[at + 1];
        for fused in SUPERINSTRUCTIONS.iter().filter(|it| it.parts[0].1 == singles[at].kind) {
            let rest = &fused.parts[1..];
            let saved = rest.iter().zip(at..).map(|(&(link, kind), before)| {
                let next = singles.get(before + 1).filter(|next| next.kind == kind)?;
                saving(link, &singles[before], next, is_used_once[before])
            });
            let Some(saved) = saved.sum::<Option<usize>>() else { continue };
            let in_all = saved + savings[at + 1 + rest.len()];
            if in_all >= savings[at] {
                (opcodes[at].handler, savings[at]) = (fused.handler, in_all);
            }
        }
    }
}

/// What linking two opcodes in this way saves, if they can be so linked.
fn saving(link: Link, before: &Opcode, next: &Opcode, is_used_once: bool) -> Option<usize> {
    let reads = [next.left, next.right, next.third].map(|register| register == before.to);
    let side = match link {
        Link::Then => return Some(DISPATCH),
        Link::Left | Link::KeptLeft => 0,
        Link::Right | Link::KeptRight => 1,
        Link::Third => 2,
    };
    if link.keeps() {
        return reads[side].then_some(DISPATCH + LOAD);
    }
    let is_only_use = is_used_once && reads == std::array::from_fn(|it| it == side);
    is_only_use.then_some(DISPATCH + LOAD + STORE)
}

/// For each instruction, whether its result is a temporary that none but the next one reads.
///
/// No temporary outlives its block, and jumps within a block go forward, so one pass back finds it.
fn used_once(instructions: &[Instruction], functions: &[Function]) -> Vec<bool> {
    let (mut found, mut read_later) = (vec![false; instructions.len()], HashSet::new());
    for (at, pair) in instructions.windows(2).enumerate().rev() {
        let (before, next) = (&pair[0], &pair[1]);
        read_later.remove(&next.to);
        let is_temporary = before.to as usize >= functions[before.flow].locals;
        found[at] = is_temporary && !read_later.contains(&before.to);
        read_later.extend(next.operands.iter().filter_map(|operand| operand.register()));
    }
    found
}
