//! Blocks with at most one way out.

use super::input::split_remark;
use super::reader::{Failure, Reader};
use super::statements::{Form, Statement, items};
use super::survey::Content;
use super::tokens::{Gap, Token};
use crate::base::Diagnostic;
use crate::import::drawn::drawing::{Outline, Role, one_line};
use crate::import::drawn::vocabulary::FETCH;
use crate::syntax::{Action, InputKind, StepNode};

impl Reader<'_> {
    /// If any part of a block is not code, all of it is a `todo`.
    pub(super) fn plain(&mut self) -> Result<Vec<StepNode>, Diagnostic> {
        if let Err(failure) = self.statements() {
            let untranslated = self.give_up(failure)?;
            self.push(Action::Todo(one_line(&self.block.shape.text)));
            self.steps[0].caption.untranslated = Some(untranslated);
        }
        Ok(std::mem::take(&mut self.steps))
    }

    fn statements(&mut self) -> Result<(), Failure> {
        // We draw a draft as code that trails off.
        let is_draft = self.tokens.last().is_some_and(|last| last.is("…") && last.gap > Gap::None);
        match self.content {
            _ if is_draft || self.block.shape.outline == Outline::Dashed => {
                return Err(Failure::Prose);
            }
            Content::List(places) => self.list(places)?,
            Content::Message { is_certain: true } => self.output(self.tokens, false)?,
            Content::Message { is_certain: false } => self.message()?,
            Content::Prompt => self.prompt(),
            Content::Statements(all) => all.iter().try_for_each(|it| self.statement(it))?,
            _ if self.block.role == Role::Stop && self.is_in_function() => self.stop(),
            _ => {}
        }
        Ok(())
    }

    fn stop(&mut self) {
        self.push(Action::Stop);
        if !self.survey.has_end {
            self.shown.push("stop".into());
            self.doubt("it stops the whole run: to go back to the caller, write `Return`");
        }
    }

    /// A hexagon declares variables that have no value yet, and otherwise shows its words.
    fn message(&mut self) -> Result<(), Failure> {
        let key = |item| self.survey.names.key(item);
        let keys = Vec::from_iter(items(self.tokens).into_iter().map(key));
        let is_new =
            |key: &Option<String>| key.as_ref().is_some_and(|key| !self.history(key).may_be_set);
        if self.block.shape.outline == Outline::Hexagon && keys.iter().all(is_new) {
            self.keep_as_words();
            return Ok(());
        }
        self.doubt(
            "it has no verb, so it is taken for words to print: start it with `Output` to be sure",
        );
        self.output(self.tokens, false)
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), Failure> {
        let (verb, outline) = (&statement.tokens[0], self.block.shape.outline);
        if let Some(result) = self.keyword(statement.tokens) {
            return result;
        }
        match statement.form {
            Form::Set(set) => {
                if outline == Outline::Diamond && set.sign == "=" && set.name[0] == *verb {
                    self.doubt("it has one arrow out, so it sets, and compares nothing");
                }
                Ok(self.assignment(set)?)
            }
            Form::Input(object) | Form::Ask(object) => {
                if outline == Outline::Box && verb.is_in(FETCH) {
                    self.doubt(
                        "it could also mean working the value out: write `Input` to be sure",
                    );
                }
                self.input("input", split_remark(object), None)
            }
            Form::Output(object) => self.output(object, verb.text == "OUTPUT"),
            Form::Return(object) => self.result(object),
            Form::Declare(object) => self.declaration(verb, object),
            Form::Start => Ok(()),
            Form::Other => {
                let call = self.known(statement.tokens).filter(|it| it.called_name().is_some());
                self.shown.extend(call.iter().map(|call| format!("call: {call}")));
                self.push(Action::Call(call.ok_or(Failure::Prose)?));
                Ok(())
            }
        }
    }

    fn result(&mut self, object: &[Token]) -> Result<(), Failure> {
        if !self.is_in_function() && object.is_empty() {
            Ok(())
        } else if !self.is_in_function() {
            self.doubt("it is in no function, so what it returns is printed");
            self.output(object, false)
        } else if let Some(value) = self.known_value(object) {
            self.shown.push(format!("return: {value}"));
            self.push(Action::Return(Some(value)));
            Ok(())
        } else {
            let code = self.code(object);
            Ok(self.step(&[("return", code)])?)
        }
    }

    /// Only an array needs declaring.
    fn declaration(&mut self, verb: &Token, object: &[Token]) -> Result<(), Failure> {
        if object.first() == Some(verb) && self.steps.is_empty() {
            self.doubt("the names before the first `=` are taken to be declared, and get no value");
        }
        for item in items(object) {
            if item.get(1).is_some_and(|next| next.is("[")) {
                let kind = InputKind::named(&verb.text).unwrap_or(InputKind::Real);
                let code = self.code(item);
                self.step(&[("declare", code), ("as", kind.to_string())])?;
            } else if item.iter().any(|token| !token.is_word() && !token.is(":")) {
                return Err(Failure::Prose);
            }
        }
        if verb.is_any(&["define", "definir"]) && items(object).iter().any(|item| item.len() > 1) {
            self.doubt("it is taken to declare variables, which needs no step");
        }
        let declares = |it: &Statement| matches!(it.form, Form::Declare(_));
        if self.steps.is_empty() && self.content.statements().iter().all(declares) {
            self.keep_as_words();
        }
        Ok(())
    }

    /// Keeps the block in the chart as one that does nothing.
    pub(super) fn keep_as_words(&mut self) {
        self.shown.push("pass".into());
        self.push(Action::Pass);
        self.steps[0].caption.text = Some(one_line(&self.block.shape.text));
    }
}
