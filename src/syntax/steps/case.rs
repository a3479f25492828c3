//! A `case`, and the `when` steps that follow it.

use super::control::{may_be, take};
use super::fields::RawStep;
use super::{Following, StepParser, values};
use crate::base::{Code, Limits};
use crate::syntax::yaml::{Entry, Kind, Node, Scalar, Style};
use crate::syntax::{Action, Alternative, Expr, ExprKind, Question, code};

impl StepParser<'_> {
    pub(super) fn case(&mut self, step: &RawStep, following: &mut Following) -> Option<Action> {
        let subject = match step.draft() {
            Some(_) => Some(Expr { kind: ExprKind::Todo, span: step.span() }),
            None => self.code(step.main, code::expression),
        };
        let Some(first) = take(following, &["when"]) else {
            if step.has_errors || may_be(following, &[]) {
                return None;
            }
            let error = Code::MissingPart.error(step.span(), "this `case` has no `when`");
            return self.fail(error.hint(
                "under it, write `- when: 1` with its dash in the same column, and then `then:`",
            ));
        };
        let ask = |this: &mut Self, step: &RawStep| this.when(step, subject.as_ref());
        let (arms, otherwise) = self.ladder(first, following, "when", ask)?;
        Some(Action::Case { subject: subject?, arms, otherwise })
    }

    fn when(&mut self, step: &RawStep, subject: Option<&Expr>) -> Option<Question> {
        let (span, (label, caption)) = (step.span(), self.metadata(step));
        let kind = match caption.draft {
            Some(_) => ExprKind::Todo,
            None => {
                let alternatives = self.alternatives(step.main)?;
                ExprKind::Case { subject: subject?.clone().into(), alternatives }
            }
        };
        Some(Question { condition: Expr { kind, span: step.main.place() }, span, label, caption })
    }

    fn alternatives(&mut self, entry: &Entry) -> Option<Vec<Alternative>> {
        self.keep(values::filled(entry))?;
        if matches!(&entry.value.kind, Kind::List(items) if items.is_empty()) {
            return self.fail(Code::MissingPart.error(entry.place(), "this `when` has no values"));
        }
        let mut all = Vec::new();
        for item in entry.value.items() {
            all.extend(self.alternatives_in(entry, item)?);
        }
        Some(all)
    }

    fn alternatives_in(&mut self, entry: &Entry, item: &Node) -> Option<Vec<Alternative>> {
        let scalar = self.keep(values::single(entry, item))?;
        if scalar.style == Style::Plain || is_quoted_range(scalar, self.limits) {
            let read = code::alternatives(scalar, self.limits);
            let is_prose = !scalar.text.contains(|c: char| c.is_ascii_digit());
            return self
                .keep(read.map_err(|it| if is_prose { values::unquoted(it, scalar) } else { it }));
        }
        let value = self.keep(code::template(scalar, self.limits))?;
        Some(vec![Alternative { value, up_to: None }])
    }
}

/// Whether it is like `"a" to "m"`, which YAML cannot hold without quotes of its own.
pub fn is_quoted_range(scalar: &Scalar, limits: &Limits) -> bool {
    let has_range = |all: Vec<Alternative>| all.iter().any(|each| each.up_to.is_some());
    scalar.text.contains(['"', '\'']) && code::alternatives(scalar, limits).is_ok_and(has_range)
}
