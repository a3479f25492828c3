//! The statements of a flow that has no `goto`, which are just its outline.

use super::{Condition, Statement, falls_through};
use crate::chart::{BlockKind, Flow, Jump, LoopKind, Part};

pub(super) fn statements(flow: &Flow, parts: &[Part]) -> Vec<Statement> {
    let mut all = Vec::new();
    for part in parts {
        all.extend(statement(flow, part));
        if !falls_through(flow, &all) {
            break;
        }
    }
    all
}

fn statement(flow: &Flow, part: &Part) -> Option<Statement> {
    Some(match part {
        Part::Block(block) if matches!(flow[*block].kind, BlockKind::Start | BlockKind::End) => {
            return None;
        }
        Part::Block(block) => Statement::Block(*block),
        Part::Jump { kind: Jump::Break, .. } => Statement::Break,
        Part::Jump { .. } => Statement::Continue,
        Part::Choice { clauses, otherwise } => {
            let arms = clauses
                .iter()
                .map(|clause| (Condition::of(clause.decision), statements(flow, &clause.then)));
            let (mut arms, mut otherwise) = (Vec::from_iter(arms), statements(flow, otherwise));
            if let Some((condition, then)) =
                arms.last_mut().filter(|(_, then)| then.is_empty() && !otherwise.is_empty())
            {
                (*condition, *then) = (condition.opposite(), std::mem::take(&mut otherwise));
            }
            Statement::If { arms, otherwise }
        }
        Part::Loop { index, body } => {
            let (test, body) = (flow.loops[*index].test, statements(flow, body));
            match flow.loops[*index].kind {
                LoopKind::While => Statement::While { condition: Condition::of(test), body },
                LoopKind::Repeat { until } => {
                    Statement::Repeat { body, until: Condition { block: test, negated: !until } }
                }
                LoopKind::Count { first, increment } => {
                    Statement::Count { first, test, increment, body }
                }
                LoopKind::Each => Statement::Each { hexagon: test, body },
            }
        }
    })
}
