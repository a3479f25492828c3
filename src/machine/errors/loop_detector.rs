//! Finding the endless loop when a run reaches its step limit.
//!
//! The run may be in a finite loop that is inside an endless one. So the last steps before the
//! limit are recorded, and the error names the innermost loop that they never left.

use crate::base::{Code, Diagnostic, Span};
use crate::chart::{BlockId, Flow, Jump, Loop, Part};
use crate::machine::bytecode::{Instruction, Program};
use crate::machine::{Chance, Failure, Machine, Script, State};

const STEPS_WATCHED: u64 = 200_000;
/// Bytes in the largest run that is worth copying to see where it goes.
const MAX_COPIED: usize = 64 << 20;

/// The range of blocks that ran in the outermost call that ran at all.
#[derive(Debug, Clone, Copy)]
pub struct LoopDetector {
    depth: usize,
    flow: usize,
    first: BlockId,
    last: BlockId,
}

impl LoopDetector {
    pub fn watch_after(limit: u64) -> u64 {
        limit - STEPS_WATCHED.min(limit / 2)
    }
}

impl State {
    /// Records that an instruction has run at this call depth.
    pub fn detect_loop(&mut self, program: &Program, instruction: usize, depth: usize) {
        let Instruction { flow, block, .. } = program.instructions[instruction];
        match &mut self.loop_detector {
            Some(range) if range.depth < depth => {}
            Some(range) if range.depth == depth => {
                (range.first, range.last) = (range.first.min(block), range.last.max(block))
            }
            _ => self.loop_detector = Some(LoopDetector { depth, flow, first: block, last: block }),
        }
    }
}

impl Machine {
    /// The test of the loop that the run is going round, as [`Self::block`] gives a block. A copy
    /// runs on a little, to tell it from any finite loop inside it.
    pub fn current_loop(&self) -> Option<(usize, BlockId)> {
        let ahead = (self.memory_use() <= MAX_COPIED).then(|| {
            let mut copy = self.clone();
            copy.state.heap.limits.steps = self.steps() + 2 * STEPS_WATCHED;
            let ending = copy.play(&mut Script::default(), &mut Chance::seeded(0));
            matches!(ending, Err(Failure::Fault(it)) if it.code == Code::StepLimit).then_some(copy)
        });
        let (range, (_, test)) = ahead.flatten().as_ref().unwrap_or(self).blamed_loop()?;
        Some((range.flow, test))
    }

    fn blamed_loop(&self) -> Option<(LoopDetector, (Span, BlockId))> {
        let ((flow, block), depth) = (self.block(), self.state.callers.len());
        let here = LoopDetector { depth, flow, first: block, last: block };
        let blame = |it: LoopDetector| Some((it, enclosing_loop(self.flow(it.flow), it)?));
        let watched = self.state.loop_detector.filter(|range| range.depth <= depth);
        watched.and_then(blame).or_else(|| blame(here))
    }

    pub(super) fn with_endless_loop(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let Some((range, (span, test))) = self.blamed_loop() else {
            return diagnostic;
        };
        diagnostic.span = span;
        let diagnostic = diagnostic
            .label(span, "this loop is still going round")
            .hint("make sure that each pass brings it closer to its end");
        let base = self.state.callers.get(range.depth).map_or(self.state.base, |it| it.base);
        self.with_variables(diagnostic, (range.flow, test), base)
    }
}

/// The span of the loop that holds all the recorded blocks, and the block that could end it.
fn enclosing_loop(flow: &Flow, range: LoopDetector) -> Option<(Span, BlockId)> {
    let LoopDetector { first, last, .. } = range;
    let goto = Part::walk(&flow.outline).find_map(|part| match *part {
        Part::Jump { kind: Jump::Goto, to, span }
            if to == first && span.start > flow[last].span.start =>
        {
            Some((span, last))
        }
        _ => None,
    });
    let holds_last =
        |around: &&Loop| flow.loops_around(last).any(|other| other.test == around.test);
    goto.or_else(|| {
        flow.loops_around(first).find(holds_last).map(|around| (around.span, around.test))
    })
}
