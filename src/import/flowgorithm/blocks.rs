//! A function's blocks as steps: their order, their nesting and their comments.

use super::expressions::CodeReader;
use super::scope::{self, Scope, Signatures};
use super::typed::{Result, Type, mistake};
use super::{Fatal, describe};
use crate::base::{Code, Diagnostic, Limits, Span};
use crate::import::xml::Element;
use crate::syntax::{Action, Arm, Caption, Expr, ExprKind, Function, Name, Question, StepNode};

pub(super) struct Translator<'a> {
    pub function: Element<'a>,
    pub scope: Scope,
    pub report: &'a mut Vec<Diagnostic>,
    pub signatures: &'a Signatures,
    depth_limit: usize,
}

impl<'a> Translator<'a> {
    pub fn function(
        function: Element<'a>,
        signatures: &'a Signatures,
        limits: &Limits,
        report: &'a mut Vec<Diagnostic>,
    ) -> Fatal<Function> {
        let (scope, depth_limit) = (Scope::of(function), limits.step_depth);
        let mut this = Self { function, scope, report, signatures, depth_limit };
        let mut steps = this.steps_in(function, "body", 0)?;
        if let Some(kind) = Type::named(function.text("type")) {
            steps.push(match this.value(function, "variable", kind) {
                Ok(result) => StepNode::new(Action::Return(Some(result)), function.span()),
                Err(mistake) => this.todo(function, mistake),
            });
        }
        let signature = &signatures[function.text("name")];
        let named = |text: &String| Name { text: text.clone(), span: function.span() };
        Ok(Function {
            name: named(&signature.name),
            parameters: signature.parameters.iter().map(|it| named(&it.name)).collect(),
            references: Default::default(),
            steps: or_pass(steps, function.span()),
        })
    }

    /// The code in one of a block's attributes.
    pub fn code<'c>(&'c self, block: Element<'c>, name: &str) -> Result<CodeReader<'c>> {
        match block.attribute(name).filter(|attribute| !attribute.text.trim().is_empty()) {
            Some(attribute) => {
                Ok(CodeReader { attribute, scope: &self.scope, signatures: self.signatures })
            }
            None => mistake(block.span(), format!("its {name} has been left empty")),
        }
    }

    /// An attribute's value, converted to the type that is wanted there.
    pub fn value(&self, block: Element, name: &str, wanted: Type) -> Result<Expr> {
        Ok(self.code(block, name)?.value()?.stored_as(wanted)?.ungrouped().clone())
    }

    /// The steps in a part of a block, such as its `then`. That part may be absent.
    fn steps_in(&mut self, block: Element, part: &str, depth: usize) -> Fatal<Vec<StepNode>> {
        self.check_depth(block, depth)?;
        block.child(part).map_or(Ok(Vec::new()), |part| self.steps(part, depth))
    }

    fn loop_body(&mut self, block: Element, depth: usize) -> Fatal<Vec<StepNode>> {
        self.check_depth(block, depth)?;
        self.steps(block, depth)
    }

    fn check_depth(&self, block: Element, depth: usize) -> Fatal<()> {
        let limit = self.depth_limit;
        if depth <= limit {
            return Ok(());
        }
        let message = format!("blocks are nested here deeper than the limit of {limit}");
        Err(Code::StepDepthLimit
            .error(block.span(), message)
            .hint("move the inner blocks into a function"))
    }

    /// A comment becomes a note on the step after it, or else on the last.
    fn steps(&mut self, parent: Element, depth: usize) -> Fatal<Vec<StepNode>> {
        let (mut steps, mut comments) = (Vec::new(), Vec::new());
        for block in parent.children() {
            comments.extend(comment(block));
            let mut made = self.block(block, depth)?;
            if let Some(first) = made.first_mut() {
                annotate(&mut first.caption, comments.drain(..));
            }
            steps.append(&mut made);
        }
        if steps.is_empty() && !comments.is_empty() {
            steps.push(StepNode::new(Action::Pass, parent.span()));
        }
        if let Some(last) = steps.last_mut() {
            annotate(&mut last.caption, comments);
        }
        Ok(steps)
    }

    fn block(&mut self, block: Element, depth: usize) -> Fatal<Vec<StepNode>> {
        match block.name() {
            "if" => self.choice(block, depth + 1),
            "while" | "for" => self.test_first(block, depth + 1),
            "do" => self.test_last(block, depth + 1),
            _ => Ok(match self.action(block) {
                Ok(action) => {
                    Vec::from_iter(action.map(|action| StepNode::new(action, block.span())))
                }
                Err(mistake) => self.recover(block, mistake),
            }),
        }
    }

    fn test_first(&mut self, block: Element, depth: usize) -> Fatal<Vec<StepNode>> {
        let counter = (block.name() == "for").then(|| self.counter(block));
        let (mut steps, question) = match counter {
            Some(Ok(counter)) => {
                let body = or_pass(self.loop_body(block, depth)?, block.span());
                let action = Action::Count { counter: Box::new(counter), body };
                return Ok(vec![StepNode::new(action, block.span())]);
            }
            Some(Err(mistake)) => (self.recover(block, mistake), constant_question(block, false)),
            None => self.question(block, false),
        };
        let Question { condition, span, caption, .. } = question;
        let body = or_pass(self.loop_body(block, depth)?, span);
        steps.push(StepNode { caption, ..StepNode::new(Action::While { condition, body }, span) });
        Ok(steps)
    }

    fn test_last(&mut self, block: Element, depth: usize) -> Fatal<Vec<StepNode>> {
        let mut body = self.loop_body(block, depth)?;
        let (todo, mut question) = self.question(block, false);
        body.extend(todo);
        let (span, caption) = (block.span(), std::mem::take(&mut question.caption));
        let (body, question) = (or_pass(body, span), Box::new(question));
        Ok(vec![StepNode {
            caption,
            ..StepNode::new(Action::Repeat { body, question, until: false }, span)
        }])
    }

    /// An `if` alone in an `else` is an `elif`, and so adds no depth.
    fn choice(&mut self, first: Element, depth: usize) -> Fatal<Vec<StepNode>> {
        let (mut steps, mut question) = self.question(first, false);
        let caption = std::mem::take(&mut question.caption);
        let mut arms = vec![Arm { question, then: self.steps_in(first, "then", depth)? }];
        let mut last = first;
        while let Some((otherwise, next)) = else_if(last) {
            arms.push(self.clause(otherwise, next, depth)?);
            last = next;
        }
        let otherwise = self.steps_in(last, "else", depth)?;
        // Only a lone `if` with an `else` reads well without a `then`.
        if otherwise.is_empty() || arms.len() > 1 {
            for Arm { question, then } in &mut arms {
                *then = or_pass(std::mem::take(then), question.span);
            }
        }
        steps.push(StepNode {
            caption,
            ..StepNode::new(Action::If { arms, otherwise }, first.span())
        });
        Ok(steps)
    }

    /// No step can go before an `elif`, so an invalid one is `true`, with a `todo` in its arm.
    fn clause(&mut self, otherwise: Element, block: Element, depth: usize) -> Fatal<Arm> {
        otherwise.children_named("declare").for_each(|it| self.scope.redeclare(it));
        let (mut then, mut question) = self.question(block, true);
        annotate(&mut question.caption, otherwise.children().filter_map(comment));
        then.extend(self.steps_in(block, "then", depth)?);
        Ok(Arm { question, then })
    }

    /// A block's condition. An invalid one is replaced by `answer`, and comes with a `todo`.
    fn question(&mut self, block: Element, answer: bool) -> (Vec<StepNode>, Question) {
        match self.value(block, "expression", Type::Boolean) {
            Ok(condition) => (Vec::new(), Question::new(condition, block.span())),
            Err(mistake) => (self.recover(block, mistake), constant_question(block, answer)),
        }
    }
}

/// A list of steps may not be empty here.
fn or_pass(steps: Vec<StepNode>, span: Span) -> Vec<StepNode> {
    if steps.is_empty() { vec![StepNode::new(Action::Pass, span)] } else { steps }
}

/// A constant in place of an invalid condition, so that the blocks under it are still drawn.
fn constant_question(block: Element, answer: bool) -> Question {
    let (span, text) = (block.span(), Some(describe::code(block)).filter(|code| !code.is_empty()));
    let condition = Expr { kind: ExprKind::Bool(answer), span };
    Question { caption: Caption { text, ..Caption::default() }, ..Question::new(condition, span) }
}

/// A block's `else`, and the `if` in it, when nothing else there makes a step.
fn else_if(block: Element<'_>) -> Option<(Element<'_>, Element<'_>)> {
    let otherwise = block.child("else")?;
    let mut active = otherwise.children().filter(|&block| !is_silent(block));
    match (active.next()?, active.next()) {
        (only, None) if only.name() == "if" => Some((otherwise, only)),
        _ => None,
    }
}

pub(super) fn is_silent(block: Element) -> bool {
    match block.name() {
        "comment" | "breakpoint" | "more" => true,
        "declare" => !scope::is_array(block) && scope::declared_type(block).is_ok(),
        _ => false,
    }
}

fn comment(block: Element<'_>) -> Option<&str> {
    Some(block.text("text").trim()).filter(|text| block.name() == "comment" && !text.is_empty())
}

fn annotate<'c>(caption: &mut Caption, comments: impl IntoIterator<Item = &'c str>) {
    for comment in comments {
        let note = caption.note.get_or_insert_default();
        note.extend((!note.is_empty()).then_some('\n'));
        note.push_str(comment);
    }
}
