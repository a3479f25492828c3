//! What the stepper shows. Each marker also has a word, for screen readers.

use std::collections::HashMap;

use lozenge::Source;
use lozenge::chart::{Block, BlockKind, Flow};
use lozenge::machine::Frame;
use lozenge::trace::Moment;

const LINES_AROUND: usize = 1;
const MAX_BLOCK_LINES: usize = 8;
const MAX_CALLS: usize = 20;
const MAX_VALUE_LENGTH: usize = 70;

/// What was shown last. After a run of steps, all that differs from it is marked as changed.
#[derive(Default)]
pub struct Screen {
    number: u64,
    /// The position of the flow, and the depth of its call.
    call: (usize, usize),
    variables: HashMap<String, String>,
}

impl Screen {
    /// The last step: where it was, what it did, and the variables after it.
    pub fn step(&mut self, source: &Source, moment: &Moment) -> String {
        let Some(step) = moment.step() else { return String::new() };
        let chart = moment.machine().program().chart();
        let flow = &chart.flows[step.flow];
        let lines = lines_of(source, flow, &flow[step.block]);
        let line = lines.map_or(String::new(), |(first, _)| format!(", line {first}"));
        let function =
            flow.function.as_ref().map_or(String::new(), |name| format!(", in {}", name.text));
        let excerpt = lines.map_or(String::new(), |(first, last)| excerpt(source, first, last));
        let (number, explanation) = (moment.number(), step.explanation(chart));
        format!("Step {number}{line}{function}\n{excerpt}  {explanation}\n{}", self.marked(moment))
    }

    fn marked(&mut self, moment: &Moment) -> String {
        let (number, call) = (moment.number(), (moment.frame().flow, moment.machine().depth()));
        let has_run_on = self.number < number && self.call == call;
        let variables = variables(moment.frame());
        let line = |(name, value): &(String, String)| {
            if moment.has_changed(name) || (has_run_on && self.variables.get(name) != Some(value)) {
                format!("  * {name} = {value}  (changed)\n")
            } else {
                format!("    {name} = {value}\n")
            }
        };
        let lines = variables.iter().map(line).collect();
        *self = Self { number, call, variables: variables.into_iter().collect() };
        lines
    }
}

fn variables(frame: Frame) -> Vec<(String, String)> {
    frame
        .variables()
        .map(|(name, value)| (name.to_owned(), value.literal(MAX_VALUE_LENGTH)))
        .collect()
}

/// The calls in progress, innermost first.
pub fn stack(source: &Source, moment: &Moment) -> String {
    let machine = moment.machine();
    let call = |depth: usize| {
        let frame = machine.frame(depth);
        let flow = &machine.program().chart().flows[frame.flow];
        let step = moment.step().filter(|_| depth == machine.depth());
        let block = step.map_or(frame.block, |step| step.block);
        let parameters = variables(frame).into_iter().take(flow.parameters.len());
        let arguments = parameters.map(|(name, value)| format!("{name} = {value}"));
        let name = match depth {
            0 => "the main chart".to_owned(),
            _ => format!("{}({})", flow.name(), Vec::from_iter(arguments).join(", ")),
        };
        format!("  {name}, line {}\n", source.position(flow[block].span.start).line)
    };
    let hidden = machine.depth().saturating_sub(MAX_CALLS);
    let gap = (hidden > 0).then(|| format!("  and {hidden} more\n"));
    (hidden + 1..=machine.depth()).rev().map(call).chain(gap).chain([call(0)]).collect()
}

/// The first and last lines of a block. The main chart's Start, and any End, are on none.
pub fn lines_of(source: &Source, flow: &Flow, block: &Block) -> Option<(usize, usize)> {
    let line = |offset| source.position(offset).line;
    match block.kind {
        BlockKind::Start if flow.function.is_none() => None,
        BlockKind::End => None,
        _ => Some((line(block.span.start), line(block.span.end.saturating_sub(1)))),
    }
}

fn excerpt(source: &Source, first: usize, last: usize) -> String {
    let shown =
        first.saturating_sub(LINES_AROUND)..=last.min(first + MAX_BLOCK_LINES) + LINES_AROUND;
    let line = |number: usize| {
        let mark = if (first..=last).contains(&number) { '>' } else { ' ' };
        let text: String = source.line(number)?.chars().take(2 * MAX_VALUE_LENGTH).collect();
        Some(format!("{mark}{number:4} | {text}").trim_end().to_owned() + "\n")
    };
    shown.filter_map(line).collect()
}
