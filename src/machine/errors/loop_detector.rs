//! Which loop was spinning when a run reached its step limit.
//!
//! The loop that it happens to be in may be a sound one, inside an endless one. So the last steps
//! before the limit are watched, and the blame goes to the innermost loop that they never left.

use crate::base::{Diagnostic, Span};
use crate::chart::{BlockId, Flow, Jump, Loop, Part};
use crate::machine::bytecode::Program;
use crate::machine::{Machine, State};

const STEPS_WATCHED: u64 = 200_000;

/// The blocks that were seen in the outermost call that was seen to run.
#[derive(Debug, Clone, Copy)]
pub(in crate::machine) struct LoopDetector {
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
    /// Notes that an instruction has run with so many calls in progress.
    pub(in crate::machine) fn detect_loop(
        &mut self,
        program: &Program,
        instruction: usize,
        depth: usize,
    ) {
        let (flow, block) =
            (program.instructions[instruction].flow, program.instructions[instruction].block);
        match &mut self.loop_detector {
            Some(loop_detector) if loop_detector.depth < depth => {}
            Some(loop_detector) if loop_detector.depth == depth => {
                (loop_detector.first, loop_detector.last) =
                    (loop_detector.first.min(block), loop_detector.last.max(block))
            }
            _ => self.loop_detector = Some(LoopDetector { depth, flow, first: block, last: block }),
        }
    }
}

impl Machine {
    pub(super) fn with_spinning_loop(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let ((flow, block), depth) = (self.block(), self.state.callers.len());
        let here = LoopDetector { depth, flow, first: block, last: block };
        let blame = |loop_detector: LoopDetector| {
            Some((
                loop_detector,
                spinning(&self.program.chart.flows[loop_detector.flow], loop_detector)?,
            ))
        };
        let watched = self.state.loop_detector.filter(|loop_detector| loop_detector.depth <= depth);
        let Some((loop_detector, (span, test))) = watched.and_then(blame).or_else(|| blame(here))
        else {
            return diagnostic;
        };
        diagnostic.span = span;
        let diagnostic = diagnostic
            .label(span, "this loop is still going round")
            .hint("make sure that each pass brings it closer to its end");
        let base = self
            .state
            .callers
            .get(loop_detector.depth)
            .map_or(self.state.base, |caller| caller.base);
        self.with_variables(diagnostic, (loop_detector.flow, test), base)
    }
}

/// Where the loop that holds all the blocks seen is written, and the block that could end it.
fn spinning(
    flow: &Flow,
    LoopDetector { first, last, .. }: LoopDetector,
) -> Option<(Span, BlockId)> {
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
