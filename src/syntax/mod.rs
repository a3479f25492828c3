//! From text to a [`Document`].
//!
//! `yaml` makes a tree that keeps places and quotes, `steps` reads the steps in that tree, `code`
//! reads the code in each step, and `header` reads the rest.

mod cascading_errors;
mod code;
mod decimal_commas;
mod declaration;
mod document;
pub(crate) mod edit;
mod exercise;
mod expr;
mod file;
mod header;
mod keys;
mod print;
mod rule;
mod schema;
mod scheme;
mod snippet;
mod steps;
mod test;
mod test_case;
mod write;
mod yaml;

pub(crate) use cascading_errors::drop_cascading_errors;
pub(crate) use decimal_commas::DecimalComma;
pub(crate) use declaration::{Declaration, Field, Record, TypeName};
pub(crate) use document::{
    Action, Arm, Assignment, Caption, Counter, Domain, Draft, Function, Input, InputKind, Output,
    Question, StepNode, Stream, Target, Untranslated,
};
pub use document::{Document, Header};
pub(crate) use exercise::{Exercise, ExerciseKind, Hint};
pub(crate) use expr::{Align, Alternative, ExprKind, FormatSpec, Link, Mode, Piece, Spelled};
pub use expr::{Expr, Name};
pub(crate) use print::{Printer, joined, quote, signature};
pub(crate) use rule::{Construct, Rule, WeightedRule};
pub use schema::schema;
pub use scheme::Scheme;
pub(crate) use snippet::Snippet;
pub use test::{Match, Test};
pub use test_case::{Matching, Setup};
pub(crate) use test_case::{Pattern, TestCase};
pub use write::write;
pub(crate) use write::write_with;
pub(crate) use yaml::quoting::double_quoted;

use crate::base::{Diagnostic, Limits, Loaded, Source, Span, check_size};
pub use crate::compat::{Cases, parse_cases};

/// Reads a chart's YAML.
pub fn parse(source: &Source, limits: &Limits) -> Loaded<Document> {
    let (document, report) = parse_recovering(source, limits);
    Loaded::new(document, report)
}

/// As much of a chart as can be read. Each step with an error in it is [`Action::Nothing`].
pub(crate) fn parse_recovering(source: &Source, limits: &Limits) -> (Document, Vec<Diagnostic>) {
    if let Err(error) = check_size(source.text().len(), limits) {
        return (Document::default(), vec![error]);
    }
    let (mut document, mut report) = (Document::default(), Vec::new());
    if let Some(yaml::Tree { root, has_gaps }) = yaml::read(source.text(), limits, &mut report) {
        document = steps::StepParser::new(limits, &mut report).document(&root);
        report.retain(|found| !(has_gaps && cascading_errors::is_about_shape(found)));
    }
    yaml::explain_braces(source.text(), limits, &mut report);
    // A value with a YAML error fails again as a step's value, so the duplicate is dropped.
    report.sort_by_key(|diagnostic| diagnostic.span.start);
    report.dedup_by_key(|diagnostic| (diagnostic.span, diagnostic.severity));
    (document, report)
}

/// Each YAML mistake that is tolerated, and the valid YAML to write in its place.
pub(crate) fn mends(source: &Source, limits: &Limits) -> Vec<(Span, String)> {
    yaml::mends(source.text(), limits)
}

/// Reads one expression. Its spans count from the start of `text`.
pub fn parse_expression(text: &str, limits: &Limits) -> Result<Expr, Diagnostic> {
    code::expression(&yaml::Scalar::verbatim(text), limits)
}
