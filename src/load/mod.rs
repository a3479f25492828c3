//! The front end in one call: from the bytes of a file, in any format, to a chart.

mod mend;

pub use mend::{Mended, mend};

use crate::base::{Diagnostic, Limits, Loaded, Source};
use crate::chart::Chart;
use crate::import::{importer_of, unwrapped};
use crate::{chart, syntax};

/// Reads a chart's text and lowers it to graphs.
pub fn load(source: &Source, limits: &Limits) -> Loaded<Chart> {
    let (document, mut diagnostics) = parse_recovering(source, limits);
    let mut found = Vec::new();
    let chart = chart::lower(&document, &mut found);
    syntax::drop_cascading_errors(&mut found, &diagnostics, source);
    diagnostics.append(&mut found);
    Loaded::new(chart, diagnostics)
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
    let (source, refusal) = decode(name, bytes, diagram, limits);
    let loaded = match refusal {
        Some(refusal) => Loaded { value: None, diagnostics: vec![refusal] },
        None => load(&source, limits),
    };
    (source, loaded)
}

/// Like [`Source::decode`], and ready for messages to quote if it is another tool's file.
pub(crate) fn decode(
    name: &str,
    bytes: &[u8],
    diagram: Option<usize>,
    limits: &Limits,
) -> (Source, Option<Diagnostic>) {
    let (source, error) = Source::decode(name, &unwrapped(bytes), limits);
    let source = source.with_diagram(diagram);
    (importer_of(&source).map(|importer| (importer.prepare)(&source)).unwrap_or(source), error)
}

/// Reads a chart's text as far as its steps, whether it is YAML or another tool's file.
pub fn read(source: &Source, limits: &Limits) -> Loaded<syntax::Document> {
    let (document, diagnostics) = parse_recovering(source, limits);
    Loaded::new(document, diagnostics)
}

/// Whether a chart has comments, given what [`syntax::write`] made of it. Every other `#` is kept.
pub fn drops_comments(source: &Source, written: &str) -> bool {
    importer_of(source).is_none()
        && source.text().matches('#').count() > written.matches('#').count()
}

fn parse_recovering(source: &Source, limits: &Limits) -> (syntax::Document, Vec<Diagnostic>) {
    match importer_of(source) {
        Some(importer) => (importer.parse)(source, limits),
        None => syntax::parse_recovering(source, limits),
    }
}
