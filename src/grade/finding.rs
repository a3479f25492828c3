//! A run that was not passed, and how a student is told of it.

use std::borrow::Cow;

use super::answers::Question;
use super::feedback::{outputs, visible};
use super::verify::Values;
use super::{Shortfall, Standing};
use crate::base::{Code, Diagnostic, Picture, Source, words};
use crate::syntax::Setup;

pub(super) struct Finding {
    pub values: Values,
    pub setup: Setup,
    pub expected: Option<String>,
    pub output: String,
    pub objection: Objection,
    /// The `todo` at which the run of a `partial` test stopped.
    pub todo: Option<Diagnostic>,
    /// The chart's picture and the model's, if either has drawn.
    pub pictures: Option<[Picture; 2]>,
}

pub(super) enum Objection {
    Shortfall(Shortfall),
    /// Why the answer is wrong, in a sentence.
    Answer(String),
    /// How a file or the picture is wrong.
    Artifact(String),
    Doubt(Vec<Question>),
}

impl Finding {
    pub fn fault(&self) -> Option<&Diagnostic> {
        match &self.objection {
            Objection::Shortfall(Shortfall::Failed(fault)) => Some(fault),
            _ => None,
        }
    }

    pub fn is_endless(&self) -> bool {
        self.fault().is_some_and(|fault| fault.code == Code::StepLimit)
    }

    /// Whether the run ended well, and only its text is not the text that was expected.
    pub fn is_of_text(&self) -> bool {
        matches!(self.objection, Objection::Shortfall(Shortfall::Differs(_)))
    }

    pub fn standing(&self) -> Standing {
        if matches!(self.objection, Objection::Doubt(_)) {
            Standing::Review
        } else {
            Standing::Fail
        }
    }

    /// What the run printed, and then any wrong value that it returned.
    pub fn said(&self) -> Cow<'_, str> {
        match &self.objection {
            Objection::Shortfall(Shortfall::Returned { actual, .. }) => {
                format!("{}{actual}", self.output).into()
            }
            _ => self.output.as_str().into(),
        }
    }

    /// The objection, unless it is a fault or a difference, which need more than a sentence.
    pub fn sentence(&self) -> Option<String> {
        Some(match &self.objection {
            Objection::Shortfall(Shortfall::Unfit(reason)) => {
                format!("This test cannot be run: {reason}.")
            }
            Objection::Shortfall(_) => return None,
            Objection::Answer(message) | Objection::Artifact(message) => message.clone(),
            Objection::Doubt(questions) => {
                let quoted =
                    Vec::from_iter(questions.iter().take(5).map(|it| format!("“{}”", it.words)));
                format!("The teacher is to say what is meant by {}.", words::series(&quoted, "and"))
            }
        })
    }

    fn stop(&self) -> Option<String> {
        self.todo.as_ref().map(|todo| format!("The run stopped because {}.", todo.message))
    }

    pub fn explain(&self, source: &Source) -> String {
        let (expected, output) = (self.expected.as_deref(), self.output.as_str());
        let why = match &self.objection {
            Objection::Shortfall(shortfall) => shortfall.explain(expected, output, source),
            Objection::Artifact(lines) => lines.clone(),
            Objection::Answer(_) | Objection::Doubt(_) => {
                let is_silent = expected.is_none() && output.is_empty();
                let nothing = if is_silent { "printed: nothing\n" } else { "" };
                let sentence = self.sentence().unwrap_or_default();
                let lines = sentence.lines().map(|line| visible(line) + "\n");
                outputs(expected, output) + nothing + &String::from_iter(lines)
            }
        };
        why + &self.stop().map_or(String::new(), |stop| visible(&stop) + "\n")
    }
}
