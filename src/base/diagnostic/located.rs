//! A diagnostic for editors and for the page, with each place as a line and a column.

use serde::Serialize;

use super::{Diagnostic, Label, Severity};
use crate::base::{Position, Source};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LocatedDiagnostic {
    severity: Severity,
    code: String,
    message: String,
    start: Position,
    end: Position,
    labels: Vec<LocatedLabel>,
    notes: Vec<String>,
    hint: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LocatedLabel {
    start: Position,
    end: Position,
    text: String,
}

impl Diagnostic {
    /// As JSON, with each place as a line and a column.
    pub fn to_json(&self, source: &Source) -> serde_json::Value {
        serde_json::to_value(self.locate(source)).unwrap_or_default()
    }

    pub(crate) fn locate(&self, source: &Source) -> LocatedDiagnostic {
        let Self { severity, code, message, span, labels, notes, hint } = self.clone();
        let at = |offset| source.position(offset);
        let label =
            |Label { span, text }| LocatedLabel { start: at(span.start), end: at(span.end), text };
        let (start, end) = (at(span.start), at(span.end));
        let labels = labels.into_iter().map(label).collect();
        let code = code.to_string();
        LocatedDiagnostic { severity, code, message, start, end, labels, notes, hint }
    }
}
