//! The rules of a course: what a chart must not use, and what it must.

use std::collections::HashSet;

use petgraph::algo::kosaraju_scc;

use super::ordering;
use crate::analysis::{CallGraph, Names};
use crate::base::{Code, Diagnostic, Span};
use crate::chart::{BlockKind, Chart, Flow, Jump, LoopKind, Part};
use crate::lang::{ResultRule, Types};
use crate::machine::{Seen, Sight};
use crate::syntax::{Construct, Expr, ExprKind, Rule, Scheme, WeightedRule};

const NESTED_LISTS: Rule = Rule::Construct(Construct::NestedLists);

/// Checks one chart against the rules. Nested lists show only in a run, so it observes the tests.
pub(super) struct RuleChecker<'a> {
    chart: &'a Chart,
    names: Names<'a>,
    scheme: &'a Scheme,
    /// The expressions that build a list from items, which is where nesting can start.
    makers: HashSet<Span>,
    /// For each flow, the first place at which a list was put into a list.
    nestings: Vec<Option<Span>>,
}

pub(super) struct Ruling {
    pub points: Option<f64>,
    pub breach: Option<Diagnostic>,
}

/// The name and the points of each rule that has points, in the order of [`RuleChecker::rulings`].
pub(super) fn weighted(scheme: &Scheme) -> impl Iterator<Item = (String, f64)> {
    let lists = [("does without", &scheme.forbid), ("uses", &scheme.require)].into_iter();
    lists.flat_map(|(verb, rules)| {
        rules
            .iter()
            .filter_map(move |it| Some((format!("{verb} {}", described(it.rule)), it.points?)))
    })
}

impl<'a> RuleChecker<'a> {
    pub fn new(chart: &'a Chart, scheme: &'a Scheme) -> Self {
        let names = Names::resolve(chart);
        let makes_list = |expr: &&Expr| match names.builtin(expr) {
            Some(builtin) => builtin.result == ResultRule::ListOfLastArgument,
            None => matches!(expr.kind, ExprKind::List(_)),
        };
        let makers = chart.walk().filter(makes_list).map(|expr| expr.span).collect();
        Self { chart, names, scheme, makers, nestings: vec![None; chart.flows.len()] }
    }

    /// `flow` is where the event's flow is in the whole chart.
    pub fn observe(&mut self, flow: usize, event: &Sight) {
        let nests = match event.seen() {
            Seen::Value { span, value } if value.types() == Types::LIST => {
                self.makers.contains(&span) && value.items().any(|item| item.types() == Types::LIST)
            }
            Seen::Assigned { value, .. }
                if event.machine.flow(event.flow).declarations.contains_key(&event.block) =>
            {
                value.items().any(|item| item.types() == Types::LIST)
            }
            _ => event.adds_list_to_list(),
        };
        if nests {
            self.nestings[flow].get_or_insert(event.place().span);
        }
    }

    /// Each rule, and the first place that breaks it.
    pub fn rulings(&self) -> Vec<Ruling> {
        let flows = 0..self.chart.flows.len();
        let bound = flows.clone().filter(|&flow| {
            !self.scheme.except.iter().any(|name| name == self.chart.flows[flow].name())
        });
        let forbidden = self.scheme.forbid.iter().map(|&WeightedRule { rule, points }| {
            let message = format!("this assignment does not allow {}", described(rule));
            let span = self.first_use(rule, bound.clone());
            let hint = (rule == Rule::Construct(Construct::Validation)).then_some(
                "check the value with a loop; a model answer gives the values to test under `try`",
            );
            Ruling {
                points,
                breach: span.map(|span| Code::BrokenRule.error(span, message).hint_if(hint)),
            }
        });
        let required = self.scheme.require.iter().map(|&WeightedRule { rule, points }| {
            let main = self.chart.main();
            let message =
                format!("this assignment requires {}, and the chart has none", described(rule));
            let breach = Code::BrokenRule.error(main[main.start()].span, message);
            Ruling {
                points,
                breach: self.first_use(rule, flows.clone()).is_none().then_some(breach),
            }
        });
        let given = self.scheme.exercise.start.iter().filter(|_| !self.scheme.asks_for_a_test());
        let given =
            given.map(|it| Ruling { points: None, breach: ordering::breach(self.chart, it) });
        forbidden.chain(required).chain(given).collect()
    }

    fn first_use(&self, rule: Rule, mut flows: impl Iterator<Item = usize>) -> Option<Span> {
        match rule {
            NESTED_LISTS => flows.find_map(|flow| self.nestings[flow]),
            Rule::Construct(Construct::Recursion) => {
                let calls = CallGraph::of(&self.names);
                flows.find_map(|flow| calls.recursive_calls[flow])
            }
            Rule::Construct(construct) => {
                flows.find_map(|flow| written(construct, &self.chart.flows[flow]))
            }
            Rule::Builtin(wanted) => {
                let mut all = flows.flat_map(|flow| self.chart.flows[flow].walk());
                Some(all.find(|expr| self.names.builtin(expr) == Some(wanted))?.called_name()?.span)
            }
        }
    }
}

/// The first place in a flow at which a construct is written.
fn written(construct: Construct, flow: &Flow) -> Option<Span> {
    let part = |part: &Part| {
        let (is, span) = match *part {
            Part::Jump { kind: Jump::Goto, span, .. } => (Construct::Goto, span),
            Part::Jump { kind: Jump::Break, span, .. } => (Construct::Break, span),
            Part::Jump { kind: Jump::Continue, span, .. } => (Construct::Continue, span),
            Part::Block(block) => matches!(flow[block].kind, BlockKind::Stop)
                .then_some((Construct::Stop, flow[block].span))?,
            Part::Choice { ref clauses, .. } => {
                let first = &flow[clauses.first()?.decision];
                let is_case = matches!(
                    &first.kind,
                    BlockKind::Decision(Expr { kind: ExprKind::Case { .. }, .. })
                );
                (if is_case { Construct::Case } else { Construct::If }, first.span)
            }
            Part::Loop { index, .. } => match flow.loops[index].kind {
                LoopKind::While => (Construct::While, flow.loops[index].span),
                LoopKind::Repeat { .. } => (Construct::Repeat, flow.loops[index].span),
                LoopKind::Count { .. } | LoopKind::Each => (Construct::For, flow.loops[index].span),
            },
        };
        (is == construct).then_some(span)
    };
    match construct {
        Construct::Function => flow.function.as_ref().map(|name| name.span),
        Construct::Ref => {
            flow.parameters.iter().find(|it| flow.references.contains(&it.text)).map(|it| it.span)
        }
        Construct::Const | Construct::Declare | Construct::Global | Construct::Record => {
            let key = construct.to_string();
            flow.declarations
                .iter()
                .find(|(_, it)| it.key() == key)
                .map(|(&block, _)| flow[block].span)
        }
        Construct::File => {
            flow.walk().find(|it| matches!(it.kind, ExprKind::Open { .. })).map(|it| it.span)
        }
        Construct::Validation => flow.blocks().find_map(|(_, block)| match &block.kind {
            BlockKind::Input(input) if !input.random && input.domain.is_some() => Some(block.span),
            _ => None,
        }),
        Construct::Loop => flow.loops.first().map(|first| first.span).or_else(|| {
            let circles = kosaraju_scc(&flow.graph).into_iter();
            let circles = circles.filter(|blocks| {
                blocks.len() > 1 || flow.graph.contains_edge(blocks[0], blocks[0])
            });
            circles.flatten().min().map(|block| flow[block].span)
        }),
        _ => Part::walk(&flow.outline).find_map(part),
    }
}

fn described(rule: Rule) -> String {
    match rule {
        Rule::Builtin(builtin) => format!("the built-in `{}`", builtin.name),
        Rule::Construct(Construct::Loop) => "a loop".into(),
        Rule::Construct(Construct::Function) => "a function".into(),
        Rule::Construct(Construct::Recursion) => "recursion".into(),
        Rule::Construct(Construct::File) => "a file".into(),
        Rule::Construct(Construct::NestedLists) => "a list within a list".into(),
        Rule::Construct(Construct::Validation) => {
            "an input that checks itself with `min`, `max`, `from` or the like".into()
        }
        Rule::Construct(word) => format!("`{word}`"),
    }
}
