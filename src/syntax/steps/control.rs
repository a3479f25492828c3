//! Steps that hold other steps: choices and loops.

use super::fields::RawStep;
use super::{Following, StepParser};
use crate::base::{Code, Diagnostic};
use crate::syntax::code::{self, ForHeader};
use crate::syntax::yaml::Entry;
use crate::syntax::{Action, Arm, Expr, ExprKind, Question, StepNode};

impl StepParser<'_> {
    /// An `if`, with each `elif` and any `else` that follow it.
    pub(super) fn choice(&mut self, first: &RawStep, following: &mut Following) -> Option<Action> {
        let (arms, otherwise) =
            self.ladder(first, following, "elif", |this, step| this.question(step.main, step))?;
        Some(Action::If { arms, otherwise })
    }

    /// An arm, each step after it whose action is `later`, and any `else`.
    pub(super) fn ladder(
        &mut self,
        first: &RawStep,
        following: &mut Following,
        later: &str,
        ask: impl Fn(&mut Self, &RawStep) -> Option<Question>,
    ) -> Option<(Vec<Arm>, Vec<StepNode>)> {
        let arm = |this: &mut Self, step: &RawStep, following: &Following| {
            let question = ask(this, step);
            let then = step.fields.get("then").map(|entry| this.body(entry));
            let has_else =
                step.fields.get("else").is_some() || may_be(following, &["elif", "else"]);
            // In other languages, a `when` with no steps would fall through to the next.
            if then.is_none() && (!has_else || step.action == "when") {
                this.missing(step, "then", "the steps to take when the answer is Yes");
            }
            Some(Arm { question: question?, then: then.unwrap_or_default() })
        };
        let mut arms = vec![arm(self, first, following)];
        let mut last = first;
        while last.fields.get("else").is_none() {
            let Some(next) = take(following, &[later, "else"]) else { break };
            if next.action == later {
                arms.push(arm(self, next, following));
            }
            last = next;
        }
        let mut otherwise = Vec::new();
        if last.action == "else" && last.fields.get("label").is_some() {
            otherwise.push(self.with_metadata(Action::Nothing, last));
        }
        if let Some(entry) = last.fields.get("else") {
            otherwise.extend(self.body(entry));
        }
        Some((arms.into_iter().collect::<Option<_>>()?, otherwise))
    }

    /// The label and the caption of an `if` or a `repeat` belong to its whole step.
    fn question(&mut self, entry: &Entry, step: &RawStep) -> Option<Question> {
        let is_own_step = matches!(step.action, "elif" | "until");
        let (label, caption) = if is_own_step { self.metadata(step) } else { Default::default() };
        let condition = self.condition(entry, step)?;
        Some(Question { condition, span: entry.key.span.to(entry.place()), label, caption })
    }

    fn condition(&mut self, entry: &Entry, step: &RawStep) -> Option<Expr> {
        match step.draft() {
            Some(_) => Some(Expr { kind: ExprKind::Todo, span: entry.key.span.to(entry.place()) }),
            None => self.code(entry, code::condition),
        }
    }

    pub(super) fn test_first(&mut self, step: &RawStep, following: &Following) -> Option<Action> {
        let body = self.loop_body(step, following);
        Some(Action::While { condition: self.condition(step.main, step)?, body })
    }

    pub(super) fn for_loop(&mut self, step: &RawStep, following: &Following) -> Option<Action> {
        // A draft has no variable to count with, so it stands as the simplest kind of loop.
        if step.draft().is_some() {
            return self.test_first(step, following);
        }
        let body = self.loop_body(step, following);
        Some(match self.code(step.main, code::for_header)? {
            ForHeader::Count(counter) => Action::Count { counter, body },
            ForHeader::Each { variable, source } => Action::Each { variable, source, body },
        })
    }

    fn loop_body(&mut self, step: &RawStep, following: &Following) -> Vec<StepNode> {
        let body = step.fields.get("do").map(|entry| self.body(entry));
        if body.is_none() && !may_be(following, &[]) {
            self.missing(step, "do", "the steps to repeat");
        }
        body.unwrap_or_default()
    }

    pub(super) fn test_last(
        &mut self,
        step: &RawStep,
        following: &mut Following,
    ) -> Option<Action> {
        if let Some(times) = step.main.value.scalar().filter(|it| it.text.parse::<u64>().is_ok()) {
            let error = Code::WrongShape.error(times.span, "`repeat` does not count");
            return self.fail(error.hint(format!("write `for: i = 1 to {}`", times.text)));
        }
        let body = self.body(step.main);
        let (question, until) = match (step.fields.get("until"), step.fields.get("while")) {
            (Some(until), None) => (self.question(until, step), true),
            (None, Some(test)) if test.key.span > step.main.key.span => {
                (self.question(test, step), false)
            }
            (None, None) => match take(following, &["until"]) {
                Some(until) => (self.question(until.main, until), true),
                None if step.has_errors || may_be(following, &[]) => return None,
                None => return self.fail(endless(step)),
            },
            (until, Some(test)) => return self.fail(misplaced_while(test, until.is_some())),
        };
        Some(Action::Repeat { body, question: question?.into(), until })
    }

    /// The steps under a key such as `then`. Only `[]` says that none are meant.
    fn body(&mut self, entry: &Entry) -> Vec<StepNode> {
        let error = |code: Code, message| code.error(entry.key.span, message);
        if entry.value.is_blank() {
            let message = format!("there are no steps under `{}`", entry.key.text);
            let hint = "indent the steps that belong here, or write `pass` for none";
            self.report.push(error(Code::MissingPart, message).hint(hint));
            return Vec::new();
        }
        if self.depth == self.limits.step_depth {
            let message = format!("these steps are nested deeper than the limit of {}", self.depth);
            let hint = "move the inner steps into a function, or use `elif` for a row of choices";
            self.report.push(error(Code::StepDepthLimit, message).hint(hint));
            return Vec::new();
        }
        self.depth += 1;
        let steps = self.steps_under(entry);
        self.depth -= 1;
        steps
    }

    fn missing(&mut self, step: &RawStep, key: &str, purpose: &str) {
        if !step.has_errors {
            let message = format!("this `{}` has no `{key}`", step.action);
            let hint =
                format!("write `{key}:` right under `{}`, and under it {purpose}", step.action);
            self.report.push(Code::MissingPart.error(step.span(), message).hint(hint));
        }
    }
}

/// Takes the next step if it is one of these.
pub(super) fn take<'w, 'n>(
    following: &mut Following<'w, 'n>,
    actions: &[&str],
) -> Option<&'w RawStep<'n>> {
    let next = following.as_slice().first()?.as_ref().filter(|it| actions.contains(&it.action))?;
    following.next();
    Some(next)
}

/// Whether the next step is one of these, or could not be read and so may be what is missing.
pub(super) fn may_be(following: &Following, actions: &[&str]) -> bool {
    let next = following.as_slice().first();
    next.is_some_and(|next| next.as_ref().is_none_or(|next| actions.contains(&next.action)))
}

fn endless(step: &RawStep) -> Diagnostic {
    Code::MissingPart
        .error(step.span(), "this `repeat` does not say when to stop")
        .hint("after its steps, add `until:` or `while:` and a condition, lined up with `repeat`")
}

fn misplaced_while(test: &Entry, has_until: bool) -> Diagnostic {
    let (message, hint) = match has_until {
        true => ("a `repeat` ends with `until` or `while`, not both", "keep just one of them"),
        false => (
            "`while` comes before `repeat` here, but would be tested after it",
            "to test first, write `do` in place of `repeat`; to test last, move `while` below",
        ),
    };
    Code::MisplacedKey.error(test.key.span, message).hint(hint)
}

/// For an `elif`, `when`, `else` or `until` with nothing to continue.
pub(super) fn orphan(step: &RawStep) -> Diagnostic {
    let (owner, hint) = match step.action {
        "until" => {
            ("a `repeat` that has no test yet", "line its dash up with that of its `repeat`")
        }
        "when" => {
            ("a `case`, or a `when` that has no `else`", "line its dash up with that of its `case`")
        }
        _ => ("an `if` or `elif` that has no `else`", "line its dash up with that of its `if`"),
    };
    let message = format!("`{}` must come right after {owner}", step.action);
    Code::MisplacedStep.error(step.main.key.span, message).hint(hint)
}
