//! A diagnostic as a terminal shows it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Diagnostic, Severity};
use crate::base::{Source, escape};

impl Diagnostic {
    /// The message, `FILE:LINE:COLUMN`, the source underlined, and any notes and hint.
    pub fn render(&self, source: &Source, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let (own, others): (Vec<_>, Vec<_>) =
            self.labels.iter().partition(|label| label.span == self.span);
        let main = AnnotationKind::Primary
            .span(source.range(self.span))
            .label(own.first().map(|label| label.text.as_str()));
        let others = others
            .into_iter()
            .map(|label| AnnotationKind::Context.span(source.range(label.span)).label(&label.text));
        let snippet =
            Snippet::source(source.text()).path(source.name()).annotation(main).annotations(others);

        let landmark = source.landmark(self.span.start).filter(|it| !self.message.contains(it));
        let landmark = landmark.map(|name| format!("this is the {name}"));
        let notes = landmark.iter().chain(&self.notes).map(|note| Level::NOTE.message(safe(note)));
        let hint = self.hint.iter().map(|hint| Level::HELP.with_name("hint").message(safe(hint)));
        let report =
            level.primary_title(&self.message).element(snippet).elements(notes).elements(hint);
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[report]) + "\n"
    }
}

/// Notes and hints quote users' text, which may hold terminal escapes.
fn safe(text: &str) -> String {
    escape::sanitize(text, &['\n'])
}
