//! What a step did, in one line: `plus = plus + 1  →  0 + 1  →  1`.
//!
//! Values are noted as the machine computes them, and the line is put together only when it is
//! asked for. A part that was never evaluated, such as the right of an `and`, stays as code.

use super::reals::Reals;
use crate::base::{Span, escape, words};
use crate::chart::{BlockId, BlockKind, Chart, Exit};
use crate::draw::Face;
use crate::lang::{Binary, Unary};
use crate::machine::{ListId, Seen, Sight, View};
use crate::syntax::{Assignment, Expr, ExprKind, Printer};

/// Characters of a value, and of what was printed.
const VALUE: usize = 40;
const PRINTED: usize = 100;
/// The most values that are recorded in one block. A longer explanation would be unreadable.
const MAX_NOTED: usize = 64;
const ARROW: &str = "  →  ";

/// A block that has run: to its end, or as far as a call, after which it takes another step.
#[derive(Debug, Clone)]
pub struct Step {
    /// The position in the chart of the block's flow.
    pub flow: usize,
    pub block: BlockId,
    pub outcome: Outcome,
    pub(super) record: StepRecord,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Outcome {
    /// It left by this arrow, or else it ended its flow.
    Done(Option<Exit>),
    /// It waits for this call, which is written with its values.
    Calling(String),
    Failed,
}

/// The values and effects that have been recorded so far in one block.
#[derive(Debug, Clone, Default)]
pub(super) struct StepRecord {
    values: Vec<(Span, String)>,
    reals: Reals,
    /// What it assigned, printed or returned, in order; with the place, if that is an element.
    results: Vec<(Option<String>, String)>,
    /// What its `ref` arguments were given, as in `a[0] = 1`.
    given_back: Vec<String>,
    pub assigned: Vec<String>,
    pub changed_lists: Vec<ListId>,
    /// The block has gone on after a call.
    is_resumed: bool,
}

impl StepRecord {
    /// Records a trace event, and gives the outcome if it ends a step.
    pub(crate) fn observe(&mut self, event: &Sight) -> Option<Outcome> {
        match event.seen() {
            Seen::Value { span, value } if self.values.len() < MAX_NOTED => {
                self.values.push((span, self.reals.note(span, value, value.literal(VALUE))))
            }
            Seen::Value { .. } => {}
            Seen::Assigned { name, value } => {
                self.assigned.push(name.to_owned());
                self.stored(event, None, name, value);
            }
            Seen::Stored { name, indexes, list, value } => {
                // Only a field is reached by text.
                let indexes = indexes.iter().map(|index| match index.int() {
                    Some(position) => format!("[{position}]"),
                    None => format!(".{}", index.plain(VALUE)),
                });
                self.stored(
                    event,
                    Some(name.to_owned() + &String::from_iter(indexes)),
                    name,
                    value,
                );
                self.assigned.push(name.to_owned());
                self.changed_lists.extend(list.list_id());
            }
            Seen::Changed(list) => {
                self.changed_lists.extend(list.list_id());
                if matches!(event.place().kind, BlockKind::Call(_)) {
                    self.results = vec![(None, list.literal(VALUE))];
                }
            }
            Seen::Calling { flow, arguments, .. } => {
                let name = event.machine.flow(flow).name();
                return Some(Outcome::Calling(format!("{name}({})", listed(arguments))));
            }
            Seen::Done { exit, result } => {
                self.results.extend(result.map(|result| (None, result.literal(VALUE))));
                if matches!(&event.place().kind, BlockKind::Output(it) if it.stream.is_file()) {
                    self.printed(event.written());
                }
                if matches!(event.place().kind, BlockKind::Start) {
                    let parameters = event.machine.frame(event.machine.depth()).parameters();
                    for (name, value) in parameters {
                        self.assigned.push(name.to_owned());
                        self.results.push((None, format!("{name} = {}", value.literal(VALUE))));
                    }
                }
                return Some(Outcome::Done(exit));
            }
        }
        None
    }

    fn stored(&mut self, event: &Sight, element: Option<String>, name: &str, value: View) {
        let value = value.literal(VALUE);
        match event.is_given_back() {
            true => {
                self.given_back.push(format!("{} = {value}", element.as_deref().unwrap_or(name)))
            }
            false => self.results.push((element, value)),
        }
    }

    /// Like [`Self::observe`], for a step that will not be shown. Only a block that calls a function is
    /// recorded, since it has a later step that may be shown.
    pub(crate) fn observe_replayed(&mut self, event: &Sight, block_calls: bool) -> Option<Outcome> {
        match event.seen() {
            Seen::Calling { .. } => Some(Outcome::Calling(String::new())),
            Seen::Done { exit, .. } => Some(Outcome::Done(exit)),
            _ if block_calls => self.observe(event),
            _ => None,
        }
    }

    /// What the block's next step needs, once its call has returned.
    pub(crate) fn for_later(&self) -> Self {
        Self { assigned: Vec::new(), changed_lists: Vec::new(), is_resumed: true, ..self.clone() }
    }

    pub(crate) fn printed(&mut self, text: &str) {
        let line =
            words::shorten(text.strip_suffix('\n').unwrap_or(text), PRINTED).replace('\n', r"\n");
        self.results.push((None, if line.is_empty() { "an empty line".into() } else { line }));
    }

    /// The code with its values put in. A lone call or element keeps its name, and shows what is in its brackets.
    fn substituted(&self, root: &Expr) -> String {
        let root = root.ungrouped();
        let kept = match &root.kind {
            ExprKind::Index { base, .. } => Some(&**base),
            _ => None,
        };
        let signs_matter = root.walk().any(|part| match &part.kind {
            ExprKind::Chain { rest, .. } => {
                rest.iter().any(|link| link.operator.kind == Binary::Power)
            }
            ExprKind::Unary { operator, .. } => operator.kind == Unary::Minus,
            _ => false,
        });
        let ties = self.reals.ties(root, &self.values);
        let substitute = |part: &Expr| {
            if let Some((_, exact)) = ties.iter().find(|(side, _)| std::ptr::eq(*side, part)) {
                return Some(exact.clone());
            }
            let is_kept =
                std::ptr::eq(part, root) || kept.is_some_and(|kept| std::ptr::eq(part, kept));
            use ExprKind::{Call, Index, Variable};
            let is_noted = matches!(part.kind, Variable(_) | Index { .. } | Call { .. });
            if !is_noted || (is_kept && (kept.is_some() || part.variable_name().is_none())) {
                return None;
            }
            let (_, value) = self.values.iter().find(|(span, _)| *span == part.span)?;
            let needs_brackets = signs_matter && value.starts_with('-');
            Some(if needs_brackets { format!("({value})") } else { value.clone() })
        };
        Printer { expr: root, substitute: &substitute }.to_string()
    }
}

impl Step {
    /// Whether its block has taken an earlier step, to make a call.
    pub(crate) fn is_resumed(&self) -> bool {
        self.record.is_resumed
    }

    /// What one of its assignments stored, and where, if that is an item or a field.
    pub(super) fn result(&self, position: usize) -> Option<(Option<&str>, &str)> {
        self.record.results.get(position).map(|(place, value)| (place.as_deref(), value.as_str()))
    }

    pub fn explanation(&self, chart: &Chart) -> String {
        let (flow, record) = (&chart.flows[self.flow], &self.record);
        let code = Face::code_line(flow, self.block, " ");
        let results =
            Vec::from_iter(record.results.iter().map(|(_, value)| value.as_str())).join(", ");
        let line = match (&flow[self.block].kind, &self.outcome) {
            (BlockKind::Set(all), _) if all.iter().any(|each| each.value.is_blank()) => {
                self.stages(code, &[], &results)
            }
            (BlockKind::Set(assignments), _) => self.assignments(assignments),
            (BlockKind::Decision(condition), _) => {
                self.stages(condition.to_string(), &[condition], "")
            }
            (BlockKind::Assert(claim), _) => self.stages(code, &[claim], "true"),
            (BlockKind::Output(output), _) => {
                self.stages(code, &Vec::from_iter(&output.values), &results)
            }
            // Its arguments were shown when the call began, and a list may have changed since.
            (BlockKind::Call(_), Outcome::Done(_)) if !record.given_back.is_empty() => {
                return escape::sanitize(
                    &format!("{code}{ARROW}{}", record.given_back.join(", ")),
                    &[],
                );
            }
            (BlockKind::Call(call), Outcome::Done(_)) if is_builtin_step(call, chart) => {
                self.stages(code, &[call], &results)
            }
            (BlockKind::Call(_), Outcome::Done(_)) if results.is_empty() => {
                format!("{code}{ARROW}done")
            }
            (BlockKind::Return(Some(value)) | BlockKind::Call(value), _) => {
                self.stages(code, &[value], &results)
            }
            (BlockKind::Pass, _) if code.is_empty() => "pass".into(),
            _ => self.stages(code, &[], &results),
        };
        let given_back = record.given_back.iter().map(|each| format!(";  {each}"));
        escape::sanitize(&(line + &String::from_iter(given_back)), &[])
    }

    fn assignments(&self, assignments: &[Assignment]) -> String {
        let explain = |(position, assignment): (usize, &Assignment)| {
            let (code, value) = (assignment.to_string(), assignment.whole_value());
            match self.record.results.get(position) {
                Some((Some(place), result)) if *place != assignment.target.to_string() => chain(
                    code,
                    &[&value],
                    &self.record,
                    result,
                    Some(&format!("{place} = {result}")),
                ),
                Some((_, result)) => chain(code, &[&value], &self.record, result, None),
                None => self.stages(code, &[&value], ""),
            }
        };
        let reached = assignments.iter().enumerate().take(self.record.results.len() + 1);
        reached.map(explain).collect::<Vec<_>>().join(";  ")
    }

    /// The code, its values, and how the step came out.
    fn stages(&self, code: String, values: &[&Expr], result: &str) -> String {
        match &self.outcome {
            Outcome::Calling(call) => format!("{code}{ARROW}calls {call}"),
            Outcome::Failed => chain(code, values, &self.record, "", Some("error")),
            Outcome::Done(exit) => {
                let answer = exit.and_then(|exit| exit.arrow.branch.label());
                chain(code, values, &self.record, result, None)
                    + &answer.map_or(String::new(), |answer| format!("{ARROW}{answer}"))
            }
        }
    }
}

/// Whether it opens or closes a file, or steers the turtle. No earlier step has shown its values.
fn is_builtin_step(call: &Expr, chart: &Chart) -> bool {
    call.called_name().is_none() || chart.steers_turtle(call)
}

/// `code → values put in → result`, without any stage that says nothing new.
fn chain(
    code: String,
    values: &[&Expr],
    record: &StepRecord,
    result: &str,
    ending: Option<&str>,
) -> String {
    let each = |show: &dyn Fn(&Expr) -> String| {
        Vec::from_iter(values.iter().map(|value| show(value))).join(", ")
    };
    let written = each(&|value| value.ungrouped().to_string());
    let mut parts = values.iter().flat_map(|value| value.walk());
    let has_placeholders = parts.any(|part| matches!(part.kind, ExprKind::Template(_)));
    let substituted =
        if has_placeholders { written.clone() } else { each(&|value| record.substituted(value)) };
    let is_result = |stage: &str| stage == result || stage.trim_matches('"') == result;
    let mut stages = vec![code.as_str()];
    if substituted != written && !is_result(&substituted) {
        stages.push(&substituted);
    }
    stages.extend(ending.or((!result.is_empty() && !is_result(&written)).then_some(result)));
    stages.join(ARROW)
}

fn listed(values: Vec<View>) -> String {
    Vec::from_iter(values.iter().take(MAX_NOTED).map(|value| value.literal(VALUE))).join(", ")
}
