//! What is wrong with a chart, as data.
//!
//! A diagnostic is worded next to the code that finds the fault, and rendered in one place. Its
//! reader is in their first week: say what is wrong, with the values, and what to type.

mod code;
mod located;
mod render;

pub use code::Code;
pub(crate) use located::LocatedDiagnostic;

use crate::base::Span;

/// More messages than this would bury the first, which is the one to fix.
pub(super) const MAX_SHOWN: usize = 50;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    /// Where the fault is.
    pub span: Span,
    /// Remarks on parts of the source. One on `span` itself is shown under the main underline.
    pub labels: Vec<Label>,
    /// Facts that help to understand it, such as the calls in progress.
    pub notes: Vec<String>,
    /// What to do about it.
    pub hint: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

impl Code {
    pub(crate) fn error(self, span: Span, message: impl Into<String>) -> Diagnostic {
        let (code, severity, message) = (self, Severity::Error, message.into());
        Diagnostic { severity, code, message, span, labels: vec![], notes: vec![], hint: None }
    }

    pub(crate) fn warning(self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity: Severity::Warning, ..self.error(span, message) }
    }
}

impl Diagnostic {
    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Adds a fact that helps to understand the fault.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self
    }

    /// Sets the hint if there is one to give, and otherwise leaves it as it is.
    pub(crate) fn hint_if(mut self, hint: Option<impl Into<String>>) -> Self {
        self.hint = hint.map(Into::into).or(self.hint);
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The first 50, in their order. Warnings make room for errors, which are why a chart fails.
    pub fn shortlist(all: &[Self]) -> Vec<&Self> {
        let mut room = MAX_SHOWN.saturating_sub(all.iter().filter(|it| it.is_error()).count());
        let fits = |it: &&Self| {
            it.is_error() || room.checked_sub(1).inspect(|&left| room = left).is_some()
        };
        all.iter().filter(fits).take(MAX_SHOWN).collect()
    }
}

/// What was made of a file, and what there is to say about it.
#[derive(Debug)]
pub struct Loaded<T> {
    /// Absent exactly when one of the diagnostics is an error.
    pub value: Option<T>,
    /// Errors and warnings, in the order of their places in the file.
    pub diagnostics: Vec<Diagnostic>,
}

impl<T> Loaded<T> {
    pub(crate) fn new(value: T, mut diagnostics: Vec<Diagnostic>) -> Self {
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let sound = !diagnostics.iter().any(Diagnostic::is_error);
        Self { value: sound.then_some(value), diagnostics }
    }
}
