//! From the YAML tree to steps.
//!
//! A mistake is reported where it is found and reading goes on, so that one pass finds them all.
//! `None` always means "reported already"; no document is handed out once there is an error.

mod bare;
mod case;
mod control;
mod declarations;
mod fields;
mod files;
mod input;
mod values;

pub(super) use bare::spelled_out;
pub(super) use case::is_quoted_range;
pub(super) use input::input_kind;
pub(super) use values::{cut_by_comment, unquoted};

use self::fields::RawStep;
use super::code::habits;
use super::yaml::{Entry, Kind, Node, Scalar};
use super::{Action, Assignment, Caption, Expr, ExprKind, Name, Output, StepNode, code};
use crate::base::{Code, Diagnostic, Limits, words};

pub(super) struct StepParser<'a> {
    pub limits: &'a Limits,
    pub report: &'a mut Vec<Diagnostic>,
    /// How many steps are around those being read.
    depth: usize,
}

/// The steps after the current one in its list.
type Following<'w, 'n> = std::slice::Iter<'w, Option<RawStep<'n>>>;

impl<'a> StepParser<'a> {
    pub fn new(limits: &'a Limits, report: &'a mut Vec<Diagnostic>) -> Self {
        Self { limits, report, depth: 0 }
    }

    /// The value, or else reports the error.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.report.push(error)).ok()
    }

    pub fn fail<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.keep(Err(error))
    }

    /// The steps under a key: a list of them, or one that stands for a list.
    pub fn steps_under(&mut self, entry: &Entry) -> Vec<StepNode> {
        let scalars = entry.value.items().iter().filter_map(Node::scalar);
        self.report.extend(scalars.filter_map(|it| bare::diagnose(it, entry, self.limits)));
        self.steps(entry.value.items())
    }

    /// Text that is not a step has been reported already.
    pub fn steps(&mut self, items: &[Node]) -> Vec<StepNode> {
        let bare: Vec<_> = items.iter().map(|item| spelled_out(item.scalar()?)).collect();
        let written: Vec<_> =
            items.iter().zip(&bare).map(|(item, bare)| self.item(item, bare.as_ref())).collect();

        self.report.extend(written.iter().flatten().flat_map(fields::unseen_captions));

        let mut steps = Vec::new();
        let mut following = written.iter();
        // An `else` is not reported after an unreadable step, which may have been its `if`.
        let mut lost = false;
        while let Some(step) = following.next() {
            match step {
                Some(step) if matches!(step.action, "elif" | "when" | "else" | "until") => {
                    self.report.extend((!lost).then(|| control::orphan(step)));
                    lost = true;
                }
                Some(step) => {
                    let action = self.action(step, &mut following);
                    steps.push(self.with_metadata(action.unwrap_or(Action::Nothing), step));
                    lost = step.has_errors;
                }
                None => lost = true,
            }
        }
        steps
    }

    fn item<'n>(&mut self, item: &'n Node, bare: Option<&'n Entry>) -> Option<RawStep<'n>> {
        match &item.kind {
            Kind::Map(entries) => self.written(entries, item.span),
            Kind::Scalar(_) | Kind::Invalid => self.written(std::slice::from_ref(bare?), item.span),
            Kind::List(_) => {
                let message = "this is a list, where one step should be";
                let error = Code::WrongShape.error(item.span, message);
                self.fail(error.hint("give each step just one dash"))
            }
        }
    }

    fn with_metadata(&mut self, action: Action, step: &RawStep) -> StepNode {
        let (label, caption) = self.metadata(step);
        StepNode { action, span: step.span(), label, caption }
    }

    fn metadata(&mut self, step: &RawStep) -> (Option<Name>, Caption) {
        let label = step.fields.get("label").and_then(|entry| self.code(entry, code::label));
        let [text, note] = ["text", "note"].map(|key| self.words(step.fields.get(key)?));
        step.fields.get("draft").and_then(|entry| self.flag(entry));
        (label, Caption { text, note, draft: step.draft(), untranslated: None })
    }

    fn action(&mut self, step: &RawStep, following: &mut Following) -> Option<Action> {
        match step.action {
            "if" => self.choice(step, following),
            "case" => self.case(step, following),
            "while" => self.test_first(step, following),
            "repeat" => self.test_last(step, following),
            "for" => self.for_loop(step, following),
            _ => self.simple_action(step),
        }
    }

    fn simple_action(&mut self, step: &RawStep) -> Option<Action> {
        if let Some(draft) = step.draft() {
            return Some(Action::Todo(format!("{} {}", draft.key(), draft.code()).trim().into()));
        }
        let main = step.main;
        match step.action {
            "set" => self.assignments(main).map(Action::Set),
            "input" | "read" => self.input(step).map(|input| Action::Input(input.into())),
            "output" | "write" => self.output(step).map(Action::Output),
            "const" | "declare" | "global" | "record" => {
                self.declaration(step).map(Action::Declare)
            }
            "precision" => self.precision(main).map(Action::Precision),
            "section" => {
                self.keep(values::filled(main))?;
                self.words(main).map(Action::Section)
            }
            "open" => self.open(step).map(Action::Call),
            "close" => self.close(step).map(Action::Call),
            "call" => self.call(main).map(Action::Call),
            "return" if main.value.is_blank() => {
                self.keep(values::not_commented_out(main)).map(|()| Action::Return(None))
            }
            "return" => self.value(main).map(|value| Action::Return(Some(value))),
            "goto" => self.code(main, code::label).map(Action::Goto),
            "assert" => self.code(main, code::condition).map(Action::Assert),
            "todo" => self.words(main).map(Action::Todo),
            "break" => self.alone(main, Action::Break),
            "continue" => self.alone(main, Action::Continue),
            "stop" => self.alone(main, Action::Stop),
            "start" => self.alone(main, Action::Start),
            "end" => self.alone(main, Action::End),
            "pass" => self.alone(main, Action::Pass),
            _ => Some(Action::Nothing),
        }
    }

    fn assignments(&mut self, entry: &Entry) -> Option<Vec<Assignment>> {
        let items = match &entry.value.kind {
            Kind::List(items) if !items.is_empty() => items,
            _ => return self.code(entry, assignments_of_set),
        };
        let read = |item| {
            let scalar = values::single(entry, item);
            self.keep(
                scalar.and_then(|scalar| habits::parse(scalar, self.limits, code::assignments)),
            )
        };
        Some(items.iter().filter_map(read).flatten().collect())
    }

    fn output(&mut self, step: &RawStep) -> Option<Output> {
        let newline = step.fields.get("newline").and_then(|entry| self.flag(entry));
        let stream = self.stream(step);
        Some(Output { values: self.values(step.main)?, newline: newline.unwrap_or(true), stream })
    }

    fn call(&mut self, entry: &Entry) -> Option<Expr> {
        let call = self.code(entry, code::expression)?;
        let hint = match &call.kind {
            ExprKind::Call { .. } => return Some(call),
            ExprKind::Variable(name) => format!("add brackets: `call: {name}()`"),
            _ => "write it like `call: greet(name)`, or use `set` to keep a result".to_owned(),
        };
        let message = "this is not a call of a function";
        self.fail(Code::Syntax.error(call.span, message).hint(hint))
    }

    /// An action that takes no value.
    fn alone(&mut self, entry: &Entry, action: Action) -> Option<Action> {
        if entry.value.is_blank() {
            return Some(action);
        }
        let key = &entry.key.text;
        let error = Code::WrongShape.error(entry.value.span, format!("`{key}` takes no value"));
        self.fail(error.hint(format!("write just `- {key}`")))
    }
}

/// All that a `set` holds, which may be a call that was meant as a step.
fn assignments_of_set(scalar: &Scalar, limits: &Limits) -> Result<Vec<Assignment>, Diagnostic> {
    code::assignments(scalar, limits).map_err(|error| {
        let call = habits::respelled(&scalar.text, limits, code::expression);
        match super::parse_expression(&call, limits) {
            Ok(Expr { kind: ExprKind::Call { .. }, .. }) => Code::Syntax
                .error(scalar.span, "this is a call, and `set` needs a variable and `=`")
                .hint(format!("write `call: {}`", words::shorten(&call, 80))),
            _ => error,
        }
    })
}
