//! The front end in one call: from the bytes of a file, in any format, to a chart.

mod mend;

use std::collections::HashSet;

pub use mend::{Mended, mend};

use crate::base::{Diagnostic, Limits, Loaded, Source};
use crate::chart::{BlockKind, Chart, Flow};
use crate::import::{Parsed, importer_of, unwrapped};
use crate::syntax::DecimalComma;
use crate::{chart, syntax};

/// Reads a chart's text and lowers it to graphs.
pub fn load(source: &Source, limits: &Limits) -> Loaded<Chart> {
    lower(parse_recovering(source, limits), source)
}

fn lower(Parsed { document, mut diagnostics, .. }: Parsed, source: &Source) -> Loaded<Chart> {
    let mut found = Vec::new();
    let chart = chart::lower(&document, &mut found);
    syntax::drop_cascading_errors(&mut found, &diagnostics, source);
    diagnostics.append(&mut found);
    diagnostics.extend(decimal_commas(&chart, source));
    Loaded::new(chart, diagnostics)
}

/// These are not left to `check`, because a run goes on and prints a wrong answer.
fn decimal_commas(chart: &Chart, source: &Source) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for (_, block) in chart.flows.iter().flat_map(Flow::blocks) {
        if let BlockKind::Output(output) = &block.kind
            && let Some(first) = output.values.first()
        {
            found.extend(match source.text().get(..first.span.start) {
                Some(before) if before.ends_with('[') && first.as_int().is_some() => {
                    DecimalComma::in_brackets(&output.values)
                }
                _ => DecimalComma::among(&output.values),
            });
        }
        found.extend(block.walk().flat_map(DecimalComma::directly_in));
    }
    // Each `when` of a `case` has its subject, and so would repeat any warning in it.
    let mut seen = HashSet::new();
    found.iter().map(DecimalComma::warning).filter(|it| seen.insert(it.span)).collect()
}

/// Decodes a file's bytes, however an editor saved them, and loads the chart in them.
pub fn open(name: &str, bytes: &[u8], limits: &Limits) -> (Source, Loaded<Chart>) {
    open_diagram(name, bytes, None, limits)
}

/// The same, for a file that may hold several drawings. They count from 1.
pub fn open_diagram(
    name: &str,
    bytes: &[u8],
    diagram: Option<usize>,
    limits: &Limits,
) -> (Source, Loaded<Chart>) {
    let (source, parsed) = parse_file(name, bytes, diagram, limits);
    let loaded = match parsed {
        Ok(parsed) => lower(parsed, &source),
        Err(refusal) => Loaded { value: None, diagnostics: vec![refusal] },
    };
    (source, loaded)
}

/// A file's text as messages may quote it, and its steps. The error is for bytes that are not text.
pub(crate) fn parse_file(
    name: &str,
    bytes: &[u8],
    diagram: Option<usize>,
    limits: &Limits,
) -> (Source, Result<Parsed, Diagnostic>) {
    let (source, refusal) = Source::decode(name, &unwrapped(bytes), limits);
    let source = source.with_diagram(diagram);
    let source = importer_of(&source).map(|importer| (importer.redact)(&source)).unwrap_or(source);
    let mut parsed = parse_recovering(&source, limits);
    (source.with_landmarks(std::mem::take(&mut parsed.landmarks)), refusal.map_or(Ok(parsed), Err))
}

/// Reads a chart's text as far as its steps, whether it is YAML or another tool's file.
pub fn read(source: &Source, limits: &Limits) -> Loaded<syntax::Document> {
    let Parsed { document, diagnostics, .. } = parse_recovering(source, limits);
    Loaded::new(document, diagnostics)
}

/// Whether a chart has comments, given what [`syntax::write`] made of it. Every other `#` is kept.
pub fn drops_comments(source: &Source, written: &str) -> bool {
    importer_of(source).is_none()
        && source.text().matches('#').count() > written.matches('#').count()
}

fn parse_recovering(source: &Source, limits: &Limits) -> Parsed {
    if let Some(importer) = importer_of(source) {
        return (importer.parse)(source, limits);
    }
    let (document, diagnostics) = syntax::parse_recovering(source, limits);
    Parsed { document, diagnostics, landmarks: Vec::new() }
}
