//! Each step's keys, in the order that they are read aloud: label, action, caption, inner steps.

use super::node::{Map, Node};
use super::values::{self, code, listed, value, words};
use crate::lang::files::has_extension;
use crate::syntax::{
    Action, Arm, Caption, Counter, Declaration, Domain, Expr, ExprKind, Input, Mode, Name, Output,
    Question, StepNode, Stream,
};

pub(super) fn list(steps: &[StepNode]) -> Node {
    Node::Rows(steps.iter().flat_map(items).map(shortened).collect())
}

/// Steps where there must be one at least.
pub(super) fn body(steps: &[StepNode]) -> Node {
    if steps.is_empty() { Node::Rows(vec![code("pass")]) } else { list(steps) }
}

/// `- break` for `- break:`. An empty `output` or `write` needs its colon.
fn shortened(item: Map) -> Node {
    match item.0.as_slice() {
        [(key, Node::Line(value))] if value.is_empty() && key != "output" && key != "write" => {
            code(key)
        }
        _ => Node::Map(item),
    }
}

/// A step is one item of its list, but an `elif` is another, and so may an `until` be.
fn items(step: &StepNode) -> Vec<Map> {
    let with_metadata = |action| with_metadata(action, step.label.as_ref(), &step.caption);
    let looping =
        |key, head, steps| vec![with_metadata(Map::of(key, head)).with("do", body(steps))];
    match &step.action {
        Action::If { arms, otherwise } => ladder(step, arms, otherwise),
        Action::Case { subject, arms, otherwise } => {
            [with_metadata(Map::of("case", code(subject)))]
                .into_iter()
                .chain(whens(arms, otherwise))
                .collect()
        }
        Action::While { condition, body } => looping("while", code(condition), body),
        Action::Count { counter, body } => looping("for", code(counting(counter)), body),
        Action::Each { variable, source, body } => {
            looping("for", code(format!("{} in {source}", variable.text)), body)
        }
        Action::Repeat { body: steps, question, until } => {
            let (repeat, key) =
                (Map::of("repeat", body(steps)), if *until { "until" } else { "while" });
            match question.label.is_some() || question.caption != Caption::default() {
                true => vec![with_metadata(repeat), asked(key, question)],
                false => vec![with_metadata(repeat.with(key, code(&question.condition)))],
            }
        }
        action => vec![with_metadata(simple(action))],
    }
}

fn with_metadata(mut action: Map, label: Option<&Name>, caption: &Caption) -> Map {
    let Caption { text, note, draft, .. } = caption;
    if let Some(draft) = draft {
        action.0.retain(|(key, _)| key == "repeat");
        let typed = |value: &str| if value.is_empty() { Node::blank() } else { code(value) };
        action.0.extend(draft.values.iter().map(|(key, value)| (key.to_string(), typed(value))));
        action = action.with("draft", code(true));
    }
    let labelled = Map::default().with("label", label.map(|label| code(&label.text))).and(action);
    labelled.with("text", text.as_deref().map(words)).with("note", note.as_deref().map(words))
}

fn asked(key: &str, Question { condition, label, caption, .. }: &Question) -> Map {
    with_metadata(Map::of(key, code(condition)), label.as_ref(), caption)
}

fn ladder(step: &StepNode, arms: &[Arm], otherwise: &[StepNode]) -> Vec<Map> {
    let clause = |(place, Arm { question, then }): (usize, &Arm)| {
        let first = Map::of("if", code(&question.condition));
        let head = match place {
            0 => with_metadata(first, step.label.as_ref(), &step.caption),
            _ => asked("elif", question),
        };
        let head = head.with_any("then", list(then));
        if place + 1 == arms.len() { head.with_any("else", list(otherwise)) } else { head }
    };
    arms.iter().enumerate().map(clause).collect()
}

fn whens(arms: &[Arm], otherwise: &[StepNode]) -> impl Iterator<Item = Map> {
    let when = |Arm { question, then }: &Arm| {
        let fits = match &question.condition.kind {
            ExprKind::Case { alternatives, .. } => values::alternatives(alternatives),
            _ => Node::blank(),
        };
        with_metadata(Map::of("when", fits), question.label.as_ref(), &question.caption)
            .with("then", list(then))
    };
    arms.iter().map(when).chain((!otherwise.is_empty()).then(|| Map::of("else", list(otherwise))))
}

fn counting(Counter { first, limit, down, stride }: &Counter) -> String {
    let direction = if *down { "down to" } else { "to" };
    let stride = stride.as_ref().map_or(String::new(), |stride| format!(" step {stride}"));
    format!("{first} {direction} {limit}{stride}")
}

/// The keys of an action that holds no steps.
fn simple(action: &Action) -> Map {
    let alone = |key| Map::of(key, Node::blank());
    match action {
        Action::Set(assignments) => match assignments.as_slice() {
            [only] => Map::of("set", code(only)),
            several => Map::of("set", Node::Rows(several.iter().map(code).collect())),
        },
        Action::Input(it) => input(it),
        Action::Output(Output { values, newline, stream }) => {
            Map::of(if stream.is_file() { "write" } else { "output" }, values::several(values))
                .and(file(stream))
                .with("newline", (!newline).then(|| code(false)))
        }
        Action::Declare(it) => declaration(it),
        Action::Precision(digits) => Map::of("precision", code(digits)),
        Action::Section(heading) => Map::of("section", words(heading)),
        Action::Call(it) => call(it),
        Action::Return(result) => Map::of("return", result.as_ref().map_or(Node::blank(), value)),
        Action::Goto(label) => Map::of("goto", code(&label.text)),
        Action::Assert(claim) => Map::of("assert", code(claim)),
        Action::Todo(plan) if plan.is_empty() => alone("todo"),
        Action::Todo(plan) => Map::of("todo", words(plan)),
        Action::Break => alone("break"),
        Action::Continue => alone("continue"),
        Action::Stop => alone("stop"),
        Action::End => alone("end"),
        Action::Start => alone("start"),
        Action::Pass => alone("pass"),
        Action::Nothing | Action::If { .. } | Action::Case { .. } | Action::While { .. } => {
            Map::default()
        }
        Action::Repeat { .. } | Action::Count { .. } | Action::Each { .. } => Map::default(),
    }
}

fn declaration(declaration: &Declaration) -> Map {
    match declaration {
        Declaration::Constants(all) if all.len() > 1 => {
            Map::of("const", Node::Rows(all.iter().map(code).collect()))
        }
        Declaration::Variables { kind, .. } => {
            Map::of("declare", code(declaration)).with("as", kind.as_ref().map(code))
        }
        _ => Map::of(declaration.key(), code(declaration)),
    }
}

fn call(call: &Expr) -> Map {
    match &call.kind {
        ExprKind::Open { name, mode } => {
            Map::of("open", file_name(name)).with("mode", (*mode != Mode::Read).then(|| code(mode)))
        }
        ExprKind::Close { name: Some(name), .. } => Map::of("close", file_name(name)),
        ExprKind::Close { mode, .. } => Map::of("close", mode.map_or(Node::blank(), code)),
        _ => Map::of("call", code(call)),
    }
}

fn file(stream: &Stream) -> Map {
    Map::default().with("file", stream.name().map(file_name))
}

/// A placeholder keeps code such as `read` or `paths.txt` from being taken for anything else.
fn file_name(name: &Expr) -> Node {
    let code = name.to_string();
    if code.parse::<Mode>().is_ok() || has_extension(&code) {
        values::template(name)
    } else {
        value(name)
    }
}

fn input(input: &Input) -> Map {
    let targets = match input.random {
        true => listed(input.targets.iter().map(|target| format!("rand({target})"))),
        false => listed(&input.targets),
    };
    Map::of(if input.stream.is_file() { "read" } else { "input" }, code(targets))
        .and(file(&input.stream))
        .with("prompt", input.prompt.as_ref().map(values::template))
        .with("as", input.kind.map(code))
        .and(input.domain.as_ref().map(domain).unwrap_or_default())
        .with("try", input.trial.as_ref().map(domain).map(Node::Map))
}

fn domain(domain: &Domain) -> Map {
    match domain {
        Domain::Range { min, max } => {
            Map::default().with("min", min.as_ref().map(code)).with("max", max.as_ref().map(code))
        }
        Domain::Digits { count, distinct } => {
            Map::of("digits", code(count)).with("distinct", distinct.then(|| code(true)))
        }
        Domain::From(items) => Map::of("from", value(items)),
        Domain::Shuffle(items) => Map::of("shuffle", value(items)),
    }
}
