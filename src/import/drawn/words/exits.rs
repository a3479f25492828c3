//! The arrows out of a block: whether it has as many as it needs, and which is which.

use super::reader::{Context, Reader};
use super::statements::{Form, Statement};
use super::tokens::Token;
use crate::base::{Code, Diagnostic};
use crate::import::drawn::arrows::Exit;
use crate::import::drawn::drawing::{Outline, Role, excerpt};
use crate::import::drawn::paths::dominated;
use crate::import::drawn::vocabulary::{DONE, NEXT, answer, answers, bare};

const LABELS: &str = "write Yes on one of them, and No on the other";
const ONWARD: &str = "draw an arrow to the next block, or to End";

impl<'a> Reader<'a> {
    /// The head of the one arrow out of a block, unless the flow ends there.
    pub(super) fn only_exit(&mut self) -> Result<Option<usize>, Diagnostic> {
        let (shape, role) = (self.block.shape, self.block.role);
        let returns = |it: &Statement| matches!(it.form, Form::Return(_));
        match self.block.exits[..] {
            [_, ..] if role.is_last() => Err(self
                .error("{} has an arrow out")
                .hint("a chart ends there: remove the arrow, or change the block's words")),
            [_, _, ..] => Err(self
                .error("{} has several arrows out")
                .hint("only a diamond has a choice: remove all but one")),
            _ if self.is_half_a_decision() => Err(self
                .error("{} lacks an arrow")
                .hint("a diamond has two arrows out, one for Yes and one for No")),
            _ if self.content.statements().last().is_some_and(returns) => Ok(None),
            [exit] => {
                if !exit.label.is_empty() && answer(exit.label).is_none() {
                    let label = excerpt(exit.label);
                    let message =
                        format!("the arrow out of {{}} says `{label}`, which is passed over");
                    self.report
                        .push(self.warning(&message).hint("if that is a step, give it a block"));
                }
                Ok(Some(exit.to))
            }
            [] if shape.text.is_empty() => self.empty_end().map(|()| None),
            [] => {
                let warning = self.warning("no arrow leaves {}, so the chart ends there");
                self.report.extend((role == Role::Step).then(|| warning.hint(ONWARD)));
                Ok(None)
            }
        }
    }

    /// A diamond with one way out may hold a step, as in `i++`, but not a question.
    fn is_half_a_decision(&self) -> bool {
        let is_answered = self.block.exits.iter().any(|exit| answer(exit.label).is_some());
        let asks = |token: &Token| token.is_comparison() || token.is("?");
        let is_question =
            |it: &Statement| matches!(it.form, Form::Other) && it.tokens.iter().any(asks);
        let ends_in_question = self.tokens.last().is_some_and(|last| last.is("?"));
        self.block.shape.outline == Outline::Diamond
            && (is_answered
                || ends_in_question
                || self.content.statements().iter().any(is_question))
    }

    /// An empty shape with no way out stands for End, unless the chart has an End of its own.
    fn empty_end(&self) -> Result<(), Diagnostic> {
        let Context { graph, predecessors, .. } = self.context;
        if self.block.shape.outline == Outline::Oval && !graph.reaches_end() {
            return Ok(());
        }
        let tail = predecessors[self.position].first().map_or(self.block, |&it| &graph.blocks[it]);
        let message = format!("an arrow from {} stops at an empty shape", tail.shape.name());
        Err(Code::Drawing.error(self.snippet.span, message).hint(ONWARD))
    }

    /// The heads of a decision's arrows: Yes, and then No.
    pub(super) fn answers(&mut self) -> Result<[usize; 2], Diagnostic> {
        let [one, other] = self.two_exits()?;
        let is_yes = match answers([one.label, other.label]) {
            [Some(true), Some(true)] => {
                Err(self.error("both arrows out of {} say Yes").hint(LABELS))
            }
            [Some(false), Some(false)] => {
                Err(self.error("both arrows out of {} say No").hint(LABELS))
            }
            [None, None] if self.block.shape.outline == Outline::Diamond => {
                Err(self.error("nothing says which arrow out of {} is Yes").hint(LABELS))
            }
            [None, None] => Err(self
                .error("{} has two arrows out")
                .hint(format!("remove one, or if it asks a question, {LABELS}"))),
            [one, other] => Ok(one == Some(true) || other == Some(false)),
        }?;
        let [yes, no] = if is_yes { [one, other] } else { [other, one] };
        for (Exit { label, .. }, word) in [(yes, "Yes"), (no, "No")] {
            // Alone, these letters are Yes in one language and No in another.
            let is_lone_letter =
                matches!(&*bare(label), "t" | "s") && (yes.label.is_empty() || no.label.is_empty());
            if !label.is_empty() && answer(label).is_none() || is_lone_letter {
                let label = excerpt(label);
                self.doubt(&format!("the arrow that says `{label}` is taken for {word}"));
            }
        }
        Ok([yes.to, no.to])
    }

    /// The heads of a loop's arrows: into its body, and then out. The body is what comes back.
    pub(super) fn body_and_exit(&self) -> Result<[usize; 2], Diagnostic> {
        let exits = self.two_exits()?;
        let is_into_body = |exit: Exit| match bare(exit.label) {
            label if NEXT.has(&label) => Some(true),
            label if DONE.has(&label) => Some(false),
            label => answer(&label),
        };
        let comes_back = |exit: Exit| {
            let is_latch = |node: usize| self.context.successors[node].contains(&self.position);
            self.body(exit.to).into_iter().any(is_latch)
        };
        let is_first = match exits.map(is_into_body) {
            [one, other] if one != other => one == Some(true) || other == Some(false),
            _ if comes_back(exits[0]) != comes_back(exits[1]) => comes_back(exits[0]),
            _ => return Err(self.no_loop()),
        };
        Ok(if is_first { [exits[0].to, exits[1].to] } else { [exits[1].to, exits[0].to] })
    }

    /// The blocks that can be reached only by this one's arrow to `first`.
    pub(super) fn body(&self, first: usize) -> Vec<usize> {
        let exit = usize::from(self.block.exits[0].to != first);
        dominated(&self.context.successors, self.position, exit)
    }

    fn no_loop(&self) -> Diagnostic {
        self.error("{} starts a loop, but no arrow shows what it repeats").hint(
            "draw an arrow back to it from the last block of the loop, and one from it to what comes after",
        )
    }

    fn two_exits(&self) -> Result<[Exit<'a>; 2], Diagnostic> {
        match self.block.exits[..] {
            [] | [_] => Err(self.no_loop()),
            [one, other] => Ok([one, other]),
            [_, _, third, ..] => Err(self
                .error("{} has more than two arrows out")
                .label(third.span, "this is the third")
                .hint("remove any stray arrow, or choose with a row of diamonds, each with Yes and No")),
        }
    }
}
