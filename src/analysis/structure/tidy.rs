//! Recovered statements, in the form that a person would have written.

use super::{Condition, Statement, falls_through};
use crate::chart::Flow;

/// A counting loop includes its initial assignment, so that is dropped from before it.
pub fn append(all: &mut Vec<Statement>, more: Vec<Statement>) {
    if let [Statement::Count { first, .. }] = more[..] {
        all.pop_if(|last| *last == Statement::Block(first));
    }
    all.extend(more);
}

/// No empty arm, no `else` after an arm that leaves, and `elif` for an `if` alone in an `else`.
pub fn choice(flow: &Flow, condition: Condition, [yes, no]: [Vec<Statement>; 2]) -> Vec<Statement> {
    let rank = |arm: &[Statement]| {
        (arm.is_empty(), falls_through(flow, arm), !falls_through(flow, arm) && arm.len() > 1)
    };
    let (condition, then, mut otherwise) =
        if rank(&no) < rank(&yes) { (condition.opposite(), no, yes) } else { (condition, yes, no) };
    let leaves = !falls_through(flow, &then);
    let mut arms = vec![(condition, then)];
    if leaves {
        otherwise.insert(0, Statement::If { arms, otherwise: Vec::new() });
        return otherwise;
    }
    if let [Statement::If { arms: more, otherwise: last }] = otherwise.as_mut_slice() {
        arms.append(more);
        otherwise = std::mem::take(last);
    }
    vec![Statement::If { arms, otherwise }]
}

/// A loop that begins or ends by testing whether to `break` is a `while` or a `repeat`.
pub fn repetition(mut body: Vec<Statement>) -> Statement {
    let breaks_if = |statement: Option<&Statement>| match statement? {
        Statement::If { arms, otherwise }
            if otherwise.is_empty() && arms.len() == 1 && arms[0].1 == [Statement::Break] =>
        {
            Some(arms[0].0)
        }
        _ => None,
    };
    if let Some(condition) = breaks_if(body.first()) {
        body.remove(0);
        return Statement::While { condition: condition.opposite(), body };
    }
    match breaks_if(body.last()) {
        Some(until) if !Statement::Continue.occurs_in(&body) => {
            body.pop();
            Statement::Repeat { body, until }
        }
        _ => Statement::Forever(body),
    }
}
