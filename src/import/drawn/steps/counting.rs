//! Counting loops: one shape that stands for three nodes, and three steps that make one `for`.

use super::{Node, Work};
use crate::lang::Binary;
use crate::syntax::{Action, Assignment, Caption, Counter, Expr, StepNode};

/// A counting loop that was drawn as one shape. That shape's own node gives the first value.
pub(in crate::import::drawn) struct CountingLoop {
    pub header: usize,
    pub body: Vec<usize>,
    pub test: Work,
    pub increment: Vec<StepNode>,
}

/// Adds a node for each loop's test, and one for its increment.
pub(in crate::import::drawn) fn expand(nodes: &mut Vec<Node>, loops: Vec<CountingLoop>) {
    let tests = (nodes.len()..).step_by(2);
    for (CountingLoop { header, body, .. }, test) in loops.iter().zip(tests.clone()) {
        for &node in body {
            nodes[node].exits.iter_mut().filter(|to| *to == header).for_each(|to| *to = test + 1);
        }
    }
    for (own, test) in loops.into_iter().zip(tests) {
        let exits = std::mem::replace(&mut nodes[own.header].exits, vec![test]);
        nodes.push(Node { work: own.test, exits });
        nodes.push(Node { work: Work::Steps(own.increment), exits: vec![test] });
    }
}

/// The `for` that has just the blocks of `i = a` and `while i <= b` with `i = i + 1` last in it.
pub(super) fn as_for(first: &StepNode, repetition: &StepNode) -> Option<StepNode> {
    let Action::While { condition, body } = &repetition.action else { return None };
    let (last, body) = body.split_last()?;
    let (first_value, increment) = (only_assignment(first)?, only_assignment(last)?);
    let is_counter = |expr: &Expr| expr.variable_name() == Some(&first_value.target.variable.text);
    let (tested, comparison, limit) = condition.as_binary()?;
    let next = increment.whole_value();
    let (counted, operator, stride) = next.as_binary()?;
    let down = match (comparison, operator) {
        (Binary::LessOrEqual, Binary::Add) => false,
        (Binary::GreaterOrEqual, Binary::Subtract) => true,
        _ => return None,
    };
    let targets = [first_value, increment].map(|it| it.target.to_expr());
    let is_plain = is_bare(repetition) && first_value.operator().is_none();
    if !is_plain || !targets.iter().chain([tested, counted]).all(is_counter) {
        return None;
    }
    let stride =
        stride.as_int().filter(|&int| int > 0).map(|int| (int > 1).then(|| stride.clone()))?;
    let counter = Counter { first: first_value.clone(), limit: limit.clone(), down, stride };
    let action = Action::Count { counter: counter.into(), body: body.to_vec() };
    (!body.is_empty() && !continues(body)).then(|| StepNode { action, ..repetition.clone() })
}

fn only_assignment(step: &StepNode) -> Option<&Assignment> {
    let Action::Set(all) = &step.action else { return None };
    all.first().filter(|_| all.len() == 1 && is_bare(step))
}

fn is_bare(step: &StepNode) -> bool {
    step.label.is_none() && step.caption == Caption::default()
}

/// A `continue` skips the last step of a `while`, and not the increment of a `for`.
fn continues(body: &[StepNode]) -> bool {
    body.iter().any(|step| match &step.action {
        Action::If { arms, otherwise } => {
            continues(otherwise) || arms.iter().any(|arm| continues(&arm.then))
        }
        action => *action == Action::Continue,
    })
}
