//! What each block does by itself, apart from any blocks inside it.

use super::blocks::{self, Translator};
use super::typed::{self, Result, Type, mistake};
use super::xml::Element;
use super::{scope, templates};
use crate::base::Span;
use crate::lang::Builtin;
use crate::syntax::{Action, Assignment, Counter, Input, InputKind, Output};

pub(super) const NO_FILES: &str = "Lozenge has no files";

impl Translator<'_> {
    /// There is none for a block that has no effect on a run.
    pub(super) fn action(&mut self, block: Element) -> Result<Option<Action>> {
        if block.name() == "declare" {
            self.scope.redeclare(block);
        }
        let action = match block.name() {
            _ if blocks::is_silent(block) => return Ok(None),
            "declare" => self.arrays(block).map(Action::Set),
            "assign" => self.assignment(block).map(|assignment| Action::Set(vec![assignment])),
            "input" => self.input(block).map(|input| Action::Input(Box::new(input))),
            "output" => self.output(block).map(Action::Output),
            "call" => self.code(block, "expression")?.call().map(Action::Call),
            "forward" | "turn" | "home" | "clear" | "pen" => {
                mistake(block.span(), "Lozenge has no turtle graphics")
            }
            "open" | "read" | "write" | "close" => mistake(block.span(), NO_FILES),
            _ => mistake(block.span(), "Lozenge does not know this kind of block"),
        };
        action.map(Some)
    }

    pub(super) fn counter(&self, block: Element) -> Result<Counter> {
        let (target, kind) = self.code(block, "variable")?.target()?;
        if !target.indexes.is_empty() || !kind.is_number() {
            return mistake(target.span, "a loop's variable must be an Integer or a Real");
        }
        let first = Assignment { target, sign: "=", value: self.value(block, "start", kind)? };
        let limit = self.value(block, "end", Type::Number)?;
        let stride = match (block.text("step").trim(), kind) {
            ("" | "1", _) => None,
            (_, Type::Integer) => Some(self.value(block, "step", kind)?),
            _ => Some(self.value(block, "step", Type::Number)?),
        };
        // A negative step would make our loop count down, which only old files can mean.
        let direction = block.text("direction");
        match stride {
            Some(stride) if !direction.is_empty() && stride.to_string().starts_with('-') => {
                mistake(stride.span, "a step must be positive, whichever way the loop counts")
            }
            _ => Ok(Counter { first, limit, down: direction.eq_ignore_ascii_case("dec"), stride }),
        }
    }

    /// Makes each array that a block declares.
    fn arrays(&self, block: Element) -> Result<Vec<Assignment>> {
        let kind = scope::declared_type(block)?;
        let (size, Span { start, end }) = (self.value(block, "size", Type::Integer)?, block.span());
        let variables = scope::declared(block).filter_map(|name| self.scope.get(name));
        let made = variables.enumerate().map(|(place, variable)| {
            // Each gets a span of its own, so that later stages see that these are different lists.
            let span = Span::new(start, end - place);
            let list = typed::call(Builtin::Fill.name, vec![size.clone(), kind.blank(span)], span);
            Assignment::to(&variable.name, list)
        });
        Ok(made.collect())
    }

    fn assignment(&self, block: Element) -> Result<Assignment> {
        let (target, kind) = self.code(block, "variable")?.target()?;
        Ok(Assignment { target, sign: "=", value: self.value(block, "expression", kind)? })
    }

    fn input(&self, block: Element) -> Result<Input> {
        let (target, kind) = self.code(block, "variable")?.target()?;
        let kind = Some(match kind {
            Type::Integer => InputKind::Int,
            Type::Real | Type::Number => InputKind::Real,
            Type::String => InputKind::Text,
            Type::Boolean => InputKind::Bool,
        });
        let targets = vec![target];
        Ok(Input { targets, kind, random: false, prompt: None, domain: None, trial: None })
    }

    fn output(&self, block: Element) -> Result<Output> {
        let value = self.code(block, "expression")?.value()?.single()?;
        let newline = !block.text("newline").eq_ignore_ascii_case("false");
        Ok(Output { values: vec![templates::printed(&value.expr)], newline })
    }
}
