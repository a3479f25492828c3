//! A graph as nested steps, by way of the structure that is recovered for the generators.
//!
//! That works on a chart. So a skeleton of the graph is lowered to one, with no code in it, and
//! with the number of each node in place of a span.

use std::collections::BTreeSet;

use super::{Arrow, Node, Work, counting, flat, label};
use crate::analysis::structure::{Condition, Statement, structure};
use crate::base::{Limits, Span};
use crate::chart::{self, BlockId, BlockKind, Flow};
use crate::syntax::{
    Action, Arm, Caption, Document, Expr, ExprKind, Function, Name, Question, StepNode,
};

struct Nester<'a> {
    nodes: &'a [Node],
    flow: &'a Flow,
    /// The head of each `goto`. The skeleton has a node for each, after those of the graph.
    heads: Vec<usize>,
    ending: &'a Action,
}

/// The steps, if all the arrows but the `gotos` can be nested.
pub(super) fn steps(
    nodes: &[Node],
    gotos: &BTreeSet<Arrow>,
    ending: &Action,
    limits: &Limits,
) -> Option<Vec<StepNode>> {
    let steps = flat::steps(&skeleton(nodes, gotos), None, limits).ok()?;
    // In the main chart, a last `stop` would become its End.
    let function = Function {
        name: Name::default(),
        parameters: Vec::new(),
        references: BTreeSet::new(),
        steps,
    };
    let chart = chart::lower(
        &Document { functions: vec![function], ..Document::default() },
        &mut Vec::new(),
    );
    let flow = chart.flows.last()?;
    let heads = gotos.iter().map(|&(node, exit)| nodes[node].exits[exit]).collect();
    Nester { nodes, flow, heads, ending }.steps(&structure(flow), limits.step_depth)
}

fn skeleton(nodes: &[Node], gotos: &BTreeSet<Arrow>) -> Vec<Node> {
    let only = |action, number| Work::Steps(vec![StepNode::new(action, Span::new(number, number))]);
    let is_head = |node| gotos.iter().any(|&(tail, exit)| nodes[tail].exits[exit] == node);
    let emptied = |(number, node): (usize, &Node)| {
        let span = Span::new(number, number);
        let anything = Expr { kind: ExprKind::Todo, span };
        let work = match &node.work {
            Work::Steps(steps) => match steps.last().map(|last| &last.action) {
                None if !is_head(number) => Work::Steps(Vec::new()),
                Some(Action::Return(_) | Action::Stop) => only(Action::Stop, number),
                _ => only(Action::Pass, number),
            },
            Work::Test(_) => Work::Test(Question::new(anything, span)),
            Work::Each { .. } => Work::Each {
                variable: Name::default(),
                source: anything,
                span,
                caption: Caption::default(),
            },
        };
        Node { work, exits: node.exits.clone() }
    };
    let mut skeleton = Vec::from_iter(nodes.iter().enumerate().map(emptied));
    for &(node, exit) in gotos {
        skeleton[node].exits[exit] = skeleton.len();
        skeleton.push(Node { work: only(Action::Stop, skeleton.len()), exits: Vec::new() });
    }
    skeleton
}

impl Nester<'_> {
    /// `room` is how many more levels of nesting are allowed.
    fn steps(&self, statements: &[Statement], room: usize) -> Option<Vec<StepNode>> {
        let mut all = Vec::new();
        for statement in statements {
            match statement {
                Statement::Block(block) => all.extend(self.block(*block)),
                _ => {
                    let step = self.compound(statement, room)?;
                    let count = all.last().and_then(|first| counting::as_for(first, &step));
                    all.pop_if(|_| count.is_some());
                    all.push(count.unwrap_or(step));
                }
            }
        }
        Some(all)
    }

    fn block(&self, block: BlockId) -> Vec<StepNode> {
        let number = self.flow[block].span.start;
        let mut steps = match self.nodes.get(number).map(|node| &node.work) {
            _ if matches!(self.flow[block].kind, BlockKind::End) => {
                return vec![StepNode::new(self.ending.clone(), Span::default())];
            }
            Some(Work::Steps(steps)) => steps.clone(),
            _ => {
                let head = label(self.heads[number - self.nodes.len()]);
                return vec![StepNode::new(Action::Goto(head), Span::default())];
            }
        };
        if steps.is_empty() {
            steps.push(StepNode::new(Action::Nothing, Span::default()));
        }
        steps[0].label = self.label(number);
        steps
    }

    fn label(&self, node: usize) -> Option<Name> {
        self.heads.contains(&node).then(|| label(node))
    }

    fn compound(&self, statement: &Statement, room: usize) -> Option<StepNode> {
        let within = |body: &[Statement]| self.steps(body, room.checked_sub(1)?);
        // A diamond's label and caption belong to its step, unless it is written as a step of its own.
        let headed = |question: &mut Question| StepNode {
            label: question.label.take(),
            caption: std::mem::take(&mut question.caption),
            ..StepNode::new(Action::Nothing, question.span)
        };
        Some(match statement {
            Statement::Break => StepNode::new(Action::Break, Span::default()),
            Statement::Continue => StepNode::new(Action::Continue, Span::default()),
            Statement::If { arms, otherwise } => {
                let (mut arms, mut otherwise) = (arms.clone(), otherwise.clone());
                // The diamond keeps the words that it was drawn with, if it has two arms to swap.
                if let Some((condition, then)) =
                    arms.last_mut().filter(|(it, _)| it.negated && !otherwise.is_empty())
                {
                    *condition = condition.opposite();
                    std::mem::swap(then, &mut otherwise);
                }
                let arm = |(position, (condition, then)): (usize, &(Condition, Vec<Statement>))| {
                    let key = if position == 0 { "if" } else { "elif" };
                    let (question, mut then) = (self.question(*condition, key)?, within(then)?);
                    then.extend(
                        then.is_empty().then(|| StepNode::new(Action::Pass, question.span)),
                    );
                    Some(Arm { question, then })
                };
                let mut arms: Vec<Arm> = arms.iter().enumerate().map(arm).collect::<Option<_>>()?;
                let step = headed(&mut arms.first_mut()?.question);
                StepNode { action: Action::If { arms, otherwise: within(&otherwise)? }, ..step }
            }
            Statement::While { condition, body } => {
                let mut question = self.question(*condition, "while")?;
                let step = headed(&mut question);
                StepNode {
                    action: Action::While { condition: question.condition, body: within(body)? },
                    ..step
                }
            }
            Statement::Repeat { body, until } => {
                // A `while` at the foot of a loop has no step of its own to hold a label or a draft.
                let plain = self.question(Condition::of(until.block), "until")?;
                let is_until =
                    !until.negated || plain.label.is_some() || plain.caption.draft.is_some();
                let mut question = if is_until { self.question(*until, "until")? } else { plain };
                let (span, caption) = (question.span, std::mem::take(&mut question.caption));
                let action = Action::Repeat {
                    body: within(body)?,
                    question: question.into(),
                    until: is_until,
                };
                StepNode { caption, ..StepNode::new(action, span) }
            }
            Statement::Forever(body) => {
                let body = within(body)?;
                let span = body.first().map(|first| first.span).unwrap_or_default();
                StepNode::new(
                    Action::While { condition: Expr { kind: ExprKind::Bool(true), span }, body },
                    span,
                )
            }
            Statement::Each { hexagon, body } => {
                let Work::Each { variable, source, span, caption } = self.work(*hexagon)?.clone()
                else {
                    return None;
                };

                StepNode {
                    caption,
                    ..StepNode::new(Action::Each { variable, source, body: within(body)? }, span)
                }
            }
            _ => return None,
        })
    }

    fn work(&self, block: BlockId) -> Option<&Work> {
        self.nodes.get(self.flow[block].span.start).map(|node| &node.work)
    }

    /// `key` is the one that it will be written under, which a draft has to know.
    fn question(&self, condition: Condition, key: &'static str) -> Option<Question> {
        let Work::Test(question) = self.work(condition.block)? else { return None };
        let mut question = Question {
            label: self.label(self.flow[condition.block].span.start),
            ..question.clone()
        };
        match &mut question.caption.draft {
            Some(draft) if condition.negated => {
                draft.values = vec![(key, format!("not ({})", draft.code()))]
            }
            Some(draft) => draft.values[0].0 = key,
            None if condition.negated => question.condition = question.condition.opposite(),
            None => {}
        }
        Some(question)
    }
}
