//! The state of reading one block: its steps so far, and the doubts about them.

use std::collections::HashSet;

use super::survey::{Content, Survey, Surveyed};
use super::tokens::Token;
use crate::base::{Code, Diagnostic, Limits, Source, words};
use crate::import::drawn::drawing::Outline;
use crate::import::drawn::graph::{Block, Graph};
use crate::syntax::{Action, Snippet, StepNode, Untranslated, joined};

/// A warning shows at most so many of a block's steps.
const MOST_SHOWN: usize = 6;

/// What is the same for each block of a graph.
pub struct Context<'a> {
    pub source: &'a Source,
    pub limits: &'a Limits,
    pub survey: &'a Survey,
    pub graph: &'a Graph<'a>,
    pub surveyed: &'a [Surveyed<'a>],
    pub successors: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
}

pub struct Reader<'a> {
    pub context: &'a Context<'a>,
    pub survey: &'a Survey,
    pub position: usize,
    pub block: &'a Block<'a>,
    pub tokens: &'a [Token],
    pub content: &'a Content<'a>,
    pub snippet: Snippet<'a>,
    pub steps: Vec<StepNode>,
    /// Each step as it would be written in YAML.
    pub shown: Vec<String>,
    /// Why the reading could be another. Those about a name are given once for the whole drawing.
    pub doubts: Vec<String>,
    pub name_doubts: Vec<String>,
    pub report: Vec<Diagnostic>,
}

/// Why a statement could not be read.
pub enum Failure {
    Prose,
    /// It looks like code.
    Mistake(Diagnostic),
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Mistake(error)
    }
}

impl<'a> Reader<'a> {
    pub fn new(context: &'a Context, position: usize) -> Self {
        let &Context { source, limits, survey, .. } = context;
        let block = &context.graph.blocks[position];
        let Surveyed { tokens, content, .. } = &context.surveyed[position];
        Self {
            context,
            survey,
            position,
            block,
            tokens,
            content,
            snippet: Snippet { source, span: block.shape.span, limits },
            steps: Vec::new(),
            shown: Vec::new(),
            doubts: Vec::new(),
            name_doubts: Vec::new(),
            report: Vec::new(),
        }
    }

    pub fn is_in_function(&self) -> bool {
        self.context.graph.function.is_some()
    }

    /// Adds the step that has these keys. Assignments in a row stay one block.
    pub fn step(&mut self, fields: &[(&str, impl AsRef<str>)]) -> Result<(), Diagnostic> {
        let action = self.snippet.step(fields)?;
        self.shown.push(match &action {
            Action::Set(all) => format!("set: {}", joined(all, "; ")),
            _ => format!("{}: {}", fields[0].0, fields[0].1.as_ref()),
        });
        match (self.steps.last_mut().map(|last| &mut last.action), action) {
            (Some(Action::Set(before)), Action::Set(more)) => before.extend(more),
            (_, action) => self.push(action),
        }
        Ok(())
    }

    pub fn push(&mut self, action: Action) {
        self.steps.push(StepNode::new(action, self.snippet.span));
    }

    pub fn doubt(&mut self, doubt: &str) {
        if self.doubts.iter().all(|earlier| earlier != doubt) {
            self.doubts.push(doubt.to_owned());
        }
    }

    /// An error whose message has the block's name in place of `{}`.
    pub fn error(&self, message: &str) -> Diagnostic {
        Code::Drawing.error(self.snippet.span, message.replacen("{}", &self.block.shape.name(), 1))
    }

    pub fn warning(&self, message: &str) -> Diagnostic {
        Code::Reading.warning(self.snippet.span, self.error(message).message)
    }

    /// Forgets what was read of a block that turns out not to be code, and says so.
    pub fn give_up(&mut self, failure: Failure) -> Result<Untranslated, Diagnostic> {
        let hint = "write it as code, like `Input n`, `sum = sum + n`, `n > 0?` or `Output sum`";
        self.steps.clear();
        self.doubts.clear();
        self.name_doubts.clear();
        let warning = self.warning("{} is not code, so a run stops there");
        self.report.push(match failure {
            Failure::Mistake(error) if error.code == Code::Drawing => return Err(error),
            Failure::Mistake(error) => {
                self.check_decimal_comma()?;
                warning.note(error.message)
            }
            Failure::Prose if self.block.shape.outline == Outline::Dashed => {
                return Ok(Untranslated { hint, is_reported: false });
            }
            Failure::Prose => warning.hint(hint),
        });
        Ok(Untranslated { hint, is_reported: true })
    }

    /// `told` holds the doubts about names that earlier blocks have given.
    pub fn warnings(mut self, told: &mut HashSet<String>) -> Vec<Diagnostic> {
        self.name_doubts.retain(|doubt| told.insert(doubt.clone()));
        let doubts = [&self.name_doubts[..], &self.doubts].concat();
        if !doubts.is_empty() {
            let quoted = |step: &String| format!("`{}`", words::shorten(step, 100));
            let shown = joined(self.shown.iter().take(MOST_SHOWN).map(quoted), ", ");
            let warning = self.warning(&format!("{{}} is read as {shown}"));
            self.report.push(doubts.into_iter().fold(warning, Diagnostic::note));
        }
        self.report
    }
}
