//! A graph as one list of steps, with a `goto` for each arrow that does not lead to the next.
//!
//! Only the body of a `for … in` is nested, since an arrow from there asks for the next item.

use std::collections::HashSet;

use super::{Node, Work, label, successors};
use crate::base::{Code, Diagnostic, Limits, Span};
use crate::import::drawn::paths::{dominated, reverse_postorder};
use crate::syntax::{Action, Arm, Caption, Name, Question, StepNode};

/// Where a `goto` leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Place {
    Node(usize),
    /// The end of this loop's body, or of the whole flow.
    EndOf(Option<usize>),
}

struct Writer<'a> {
    nodes: &'a [Node],
    order: Vec<usize>,
    /// The innermost `for … in` around each node.
    loops: Vec<Option<usize>>,
    ending: Option<&'a Action>,
    used: HashSet<String>,
}

/// With no `ending`, a flow that ends early goes to its end.
pub(super) fn steps(
    nodes: &[Node],
    ending: Option<&Action>,
    limits: &Limits,
) -> Result<Vec<StepNode>, Diagnostic> {
    let graph = successors(nodes);
    let order = Vec::from_iter(reverse_postorder(&graph).into_iter().map(|(node, _)| node));
    let (mut loops, mut depths) = (vec![None; nodes.len()], vec![0; nodes.len()]);
    for &header in &order {
        let Work::Each { span, .. } = nodes[header].work else { continue };
        if depths[header] + 1 >= limits.step_depth {
            let message =
                format!("these loops are nested deeper than the limit of {}", limits.step_depth);
            return Err(Code::StepDepthLimit
                .error(span, message)
                .hint("move the inner ones into a function"));
        }
        for node in dominated(&graph, header, 0) {
            (loops[node], depths[node]) = (Some(header), depths[header] + 1);
        }
    }
    let mut writer = Writer { nodes, order, loops, ending, used: HashSet::new() };
    let mut steps = writer.body(None);
    writer.drop_unused_labels(&mut steps);
    Ok(steps)
}

impl Writer<'_> {
    fn body(&mut self, header: Option<usize>) -> Vec<StepNode> {
        let own =
            Vec::from_iter(self.order.iter().copied().filter(|&node| self.loops[node] == header));
        let places =
            Vec::from_iter(own.iter().map(|&node| Place::Node(node)).chain([Place::EndOf(header)]));
        let mut steps = Vec::from_iter(
            header.and_then(|header| self.jump(self.head(header, 0), Some(places[0]))),
        );
        for (position, &place) in places.iter().enumerate() {
            steps.push(StepNode {
                label: Some(name(place)),
                ..StepNode::new(Action::Nothing, Span::default())
            });
            if let Place::Node(node) = place {
                self.node(node, places[position + 1], &mut steps);
            }
        }
        steps
    }

    fn node(&mut self, node: usize, next: Place, steps: &mut Vec<StepNode>) {
        let Node { work, exits, .. } = &self.nodes[node];
        match work {
            Work::Steps(own) => steps.extend_from_slice(own),
            Work::Test(question) => {
                let then = Vec::from_iter(self.jump(self.head(node, 0), None));
                let arms = vec![Arm {
                    question: Question { caption: Caption::default(), ..question.clone() },
                    then,
                }];
                let action = Action::If { arms, otherwise: Vec::new() };
                steps.push(StepNode {
                    caption: question.caption.clone(),
                    ..StepNode::new(action, question.span)
                });
            }
            Work::Each { variable, source, span, caption } => {
                let action = Action::Each {
                    variable: variable.clone(),
                    source: source.clone(),
                    body: self.body(Some(node)),
                };
                steps.push(StepNode { caption: caption.clone(), ..StepNode::new(action, *span) });
            }
        }
        let has_left = steps
            .last()
            .is_some_and(|last| matches!(last.action, Action::Return(_) | Action::Stop));
        let onward =
            exits.len().checked_sub(1).map_or(Place::EndOf(None), |last| self.head(node, last));
        steps.extend(self.jump(onward, Some(next)).filter(|_| !has_left));
    }

    fn head(&self, node: usize, exit: usize) -> Place {
        let to = self.nodes[node].exits[exit];
        let is_into_body = exit == 0 && matches!(self.nodes[node].work, Work::Each { .. });
        let innermost = if is_into_body { Some(node) } else { self.loops[node] };
        let mut around = std::iter::successors(innermost, |&header| self.loops[header]);
        if around.any(|header| header == to) { Place::EndOf(Some(to)) } else { Place::Node(to) }
    }

    fn jump(&mut self, to: Place, next: Option<Place>) -> Option<StepNode> {
        let action = match self.ending {
            _ if Some(to) == next => return None,
            Some(ending) if to == Place::EndOf(None) => ending.clone(),
            _ => {
                self.used.insert(name(to).text);
                Action::Goto(name(to))
            }
        };
        Some(StepNode::new(action, Span::default()))
    }

    fn drop_unused_labels(&self, steps: &mut Vec<StepNode>) {
        steps
            .retain(|step| step.label.as_ref().is_none_or(|label| self.used.contains(&label.text)));
        for step in steps {
            if let Action::Each { body, .. } = &mut step.action {
                self.drop_unused_labels(body);
            }
        }
    }
}

fn name(place: Place) -> Name {
    let text = match place {
        Place::Node(node) => return label(node),
        Place::EndOf(Some(header)) => format!("next_item_{header}"),
        Place::EndOf(None) => "finish".to_owned(),
    };
    Name { text, span: Span::default() }
}
