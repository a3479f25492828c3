//! Asking what the next step will do: which arrow a diamond takes, or what value a variable gets.

use super::agreement::agree;
use super::{Outcome, Step, Timeline};
use crate::analysis::Names;
use crate::chart::{BlockId, BlockKind, Chart};
use crate::lang::Effect;
use crate::syntax::{Assignment, Expr};

#[derive(Debug, Clone)]
pub(crate) struct Question {
    /// The position in the chart of the block's flow.
    pub flow: usize,
    pub block: BlockId,
    /// The variable or the item that is asked about. A diamond has none.
    pub target: Option<String>,
    /// `Yes` or `No`, or else the value as it is written in code.
    pub answer: String,
}

impl Timeline {
    /// There is none if the next step cannot be worked out from what is shown, or needs no working out.
    pub(crate) fn question(&mut self) -> Option<Question> {
        let next = self.peek()?;
        Question::about(next.step()?, next.machine().program().chart())
    }
}

impl Question {
    fn about(step: &Step, chart: &Chart) -> Option<Self> {
        let (&Step { flow, block, .. }, Outcome::Done(Some(exit))) = (step, &step.outcome) else {
            return None;
        };
        let own = &chart.flows[flow][block];
        let is_constant = |value: &Expr| value.walk().all(|it| it.variable_name().is_none());
        let (target, answer) = match &own.kind {
            BlockKind::Decision(_) => (None, exit.arrow.branch.label()?.to_owned()),
            // A function has just shown its result, and a loop's counter is too easy.
            BlockKind::Set(all) if !step.is_resumed() && own.counting.is_none() => {
                let is_worked_out =
                    |it: &Assignment| !it.value.is_blank() && !is_constant(&it.whole_value());
                let position = all.iter().rposition(is_worked_out)?;
                let (place, value) = step.result(position)?;
                (Some(place.map_or(all[position].target.to_string(), String::from)), value.into())
            }
            _ => return None,
        };
        let names = Names::resolve(chart);
        let draws =
            own.walk().any(|it| names.builtin(it).is_some_and(|it| it.effect == Effect::Draws));
        let is_cut = answer.trim_end_matches(['"', ']', ')']).ends_with('…');
        (!draws && !is_cut).then_some(Self { flow, block, target, answer })
    }

    pub fn accepts(&self, given: &str) -> bool {
        let text = self.answer.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        agree(text.unwrap_or(&self.answer), given.trim())
    }
}
