//! What each block does by itself, apart from any blocks inside it.

use super::blocks::{self, Translator};
use super::typed::{self, Result, Type, mistake};
use super::{scope, templates};
use crate::base::Span;
use crate::import::xml::Element;
use crate::lang::{Builtin, Precedence, Unary};
use crate::syntax::{
    Action, Assignment, Counter, Expr, ExprKind, Input, InputKind, Mode, Output, Spelled, Stream,
};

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
            "input" | "read" => self.input(block).map(|input| Action::Input(Box::new(input))),
            "output" | "write" => self.output(block).map(Action::Output),
            "call" => self.code(block, "expression")?.call().map(Action::Call),
            "forward" | "turn" | "home" | "clear" | "pen" => self.turtle(block).map(Action::Call),
            "open" | "close" => self.open_or_close(block).map(Action::Call),
            _ => mistake(block.span(), "Lozenge does not know this kind of block"),
        };
        action.map(Some)
    }

    pub(super) fn counter(&self, block: Element) -> Result<Counter> {
        let (target, kind) = self.code(block, "variable")?.target()?;
        if !target.indexes.is_empty() || !kind.is_number() {
            return mistake(target.span, "a loop's variable must be an Integer or a Real");
        }
        self.signatures.rounds.update(|rounds| rounds || kind == Type::Real);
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
        Ok(Input { targets, kind, stream: stream(block), ..Input::default() })
    }

    fn output(&self, block: Element) -> Result<Output> {
        let value = self.code(block, "expression")?.value()?.single()?;
        let newline = !block.text("newline").eq_ignore_ascii_case("false");
        let has_returns = self.signatures.keeps_returns
            && value.kind == Type::String
            && value
                .expr
                .walk()
                .any(|it| it.called_name().is_some() || it.variable_name().is_some());
        let printed = if has_returns {
            with_line_breaks(value.expr)
        } else {
            templates::printed(&value.expr)
        };
        Ok(Output { values: vec![printed], newline, stream: stream(block) })
    }

    fn turtle(&self, block: Element) -> Result<Expr> {
        let (span, amount) = (block.span(), || self.value(block, "expression", Type::Number));
        let says = |attribute, word: &str| block.text(attribute).trim().eq_ignore_ascii_case(word);
        let (builtin, argument) = match block.name() {
            "forward" if says("pen", "up") => (Builtin::Move, Some(amount()?)),
            "forward" => (Builtin::Forward, Some(amount()?)),
            "turn" if says("rotate", "left") => (Builtin::Turn, Some(negated(amount()?))),
            "turn" => (Builtin::Turn, Some(amount()?)),
            "home" => (Builtin::Home, None),
            "clear" => (Builtin::Clear, None),
            _ => {
                let colour = block.attribute("color").filter(|it| !it.text.trim().is_empty());
                let Some(colour) = colour else {
                    return mistake(span, "its colour has been left empty");
                };
                let kind = ExprKind::Text(colour.text.trim().to_lowercase());
                (Builtin::Pen, Some(Expr { kind, span: colour.span(0, colour.text.len()) }))
            }
        };
        Ok(typed::call(builtin.name, Vec::from_iter(argument), span))
    }

    fn open_or_close(&self, block: Element) -> Result<Expr> {
        let (span, written) = (block.span(), block.text("mode").trim());
        let mode = written.parse().ok();
        let kind = match block.name() {
            _ if mode.is_none() && !written.is_empty() => {
                return mistake(span, "Lozenge does not know its mode");
            }
            "close" => ExprKind::Close { name: None, mode },
            _ => ExprKind::Open {
                name: self.value(block, "expression", Type::String)?.into(),
                mode: mode.unwrap_or(Mode::Read),
            },
        };
        Ok(Expr { kind, span })
    }
}

fn stream(block: Element) -> Stream {
    if matches!(block.name(), "read" | "write") { Stream::OnlyFile } else { Stream::Console }
}

fn negated(amount: Expr) -> Expr {
    let (operator, span) = (Spelled { kind: Unary::Minus, spelling: "-" }, amount.span);
    Expr {
        kind: ExprKind::Unary { operator, operand: amount.bracketed(Precedence::Sign).into() },
        span,
    }
}

/// Flowgorithm shows a carriage return as a line break, with or without a line feed after it.
fn with_line_breaks(text: Expr) -> Expr {
    ["\r\n", "\r"].into_iter().fold(text.ungrouped().clone(), |text, ending| {
        let span = Span::new(text.span.start, text.span.end + 1);
        let [old, new] = [ending, "\n"].map(|it| Expr { kind: ExprKind::Text(it.into()), span });
        typed::call(Builtin::Replace.name, vec![text, old, new], span)
    })
}
