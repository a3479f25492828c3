//! Error recovery: a block with a mistake in it becomes a `todo` that quotes it.
//!
//! Flowgorithm reports a mistake only when a run gets to it. So here too the rest of the chart
//! still draws, and runs until it gets there.

use super::blocks::Translator;
use super::typed::Mistake;
use super::{describe, scope};
use crate::base::Code;
use crate::import::xml::Element;
use crate::syntax::{Action, Assignment, Expr, ExprKind, StepNode, Untranslated};

const HINT: &str = "it stands as a `todo`, so the chart still draws, and runs until it gets there";
const STAND_IN: &str = "A stand-in: remove it with the todo above";

impl Translator<'_> {
    /// The steps that take a block's place.
    pub(super) fn recover(&mut self, block: Element, mistake: Mistake) -> Vec<StepNode> {
        [self.todo(block, mistake)].into_iter().chain(self.stand_ins(block)).collect()
    }

    pub(super) fn todo(&mut self, block: Element, Mistake { reason, span }: Mistake) -> StepNode {
        let message =
            format!("this {} cannot run: {reason}", describe::place(block, self.function));
        self.report.push(Code::Untranslated.warning(span, message).hint(HINT));
        let quoted = format!("{} {}", describe::kind(block), describe::code(block));
        let words = format!("{} ({reason})", quoted.trim_end());
        let mut step = StepNode::new(Action::Todo(words), block.span());
        let hint = "correct this block in Flowgorithm";
        step.caption.untranslated = Some(Untranslated { hint, is_reported: true });
        step
    }

    /// Assigns the variables that only this block would have. No run gets here, but a variable that
    /// nothing assigns would keep the whole chart from starting.
    fn stand_ins(&mut self, block: Element) -> Option<StepNode> {
        let span = block.span();
        let assignments = Vec::from_iter(scope::assigned(block).filter_map(|name| {
            let variable = self.scope.abandon(name)?;
            let blank = match variable.is_array {
                true => Expr { kind: ExprKind::List(Vec::new()), span },
                false => variable.kind.blank(span),
            };
            Some(Assignment::to(&variable.name, blank))
        }));
        let mut step =
            (!assignments.is_empty()).then(|| StepNode::new(Action::Set(assignments), span))?;
        step.caption.note = Some(STAND_IN.to_owned());
        Some(step)
    }
}
