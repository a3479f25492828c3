//! Other tools' files, as our own [`Document`]. An importer is one row of [`IMPORTERS`].

mod drawn;
mod flowgorithm;
mod xml;

use std::borrow::Cow;

use crate::base::{Diagnostic, Limits, Source, Span};
use crate::syntax::{self, Document};

const YAML: [&str; 2] = ["yaml", "yml"];
const IMPORTERS: &[Importer] = &[drawn::DRAWIO, drawn::MERMAID, flowgorithm::IMPORTER];

pub(crate) struct Importer {
    /// The tool that writes such files.
    name: &'static str,
    extensions: &'static [&'static str],
    /// Whether that tool only draws, so that what a file means has to be read from its words.
    is_drawing: bool,
    /// Whether a text is such a file, whatever its name.
    recognises: fn(&str) -> bool,
    /// The source as messages may quote it. Spans stay as they are.
    pub redact: fn(&Source) -> Source,
    pub parse: fn(&Source, &Limits) -> Parsed,
}

/// As much of a file as could be read, and what is wrong with the rest.
pub(crate) struct Parsed {
    pub document: Document,
    pub diagnostics: Vec<Diagnostic>,
    /// The place and the name of each block, in order. An author who draws never sees the lines.
    pub landmarks: Vec<(Span, String)>,
}

/// The bytes of a file, or of the drawing that it holds if it is a picture.
pub(crate) fn unwrapped(bytes: &[u8]) -> Cow<'_, [u8]> {
    drawn::within_png(bytes).map_or(bytes.into(), Cow::from)
}

/// The importer that reads this source. There is none for our own YAML.
pub(crate) fn importer_of(source: &Source) -> Option<&'static Importer> {
    let (name, text) = (source.name().to_lowercase(), source.text());
    let is_named =
        |extension: &&str| name.strip_suffix(extension).is_some_and(|it| it.ends_with('.'));
    let named = IMPORTERS.iter().find(|importer| importer.extensions.iter().any(is_named));
    // Flowgorithm's importer takes all other XML, but Markdown may start with a tag too.
    let may_be_flowgorithm = named.is_none_or(|it| !it.is_drawing) || text.contains("<flowgorithm");
    let reads = |it: &&Importer| (it.is_drawing || may_be_flowgorithm) && (it.recognises)(text);
    // A chart in YAML opens under any name, and may quote a diagram in its text.
    let is_yaml = || {
        YAML.iter().any(is_named) && text.lines().any(|line| line.starts_with("steps"))
            || text.contains("steps") && syntax::parse(source, &Limits::default()).value.is_some()
    };
    IMPORTERS.iter().find(reads).or(named).filter(|importer| !importer.is_drawing || !is_yaml())
}

/// The extensions of the files that can hold a chart, without their dots. Those of drawings are
/// apart, since a file that has one is often not meant as a chart.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    YAML.into_iter().chain(extensions_where(false))
}

/// The extensions of the files that can hold a drawing in Mermaid or draw.io, without their dots.
pub fn drawing_extensions() -> impl Iterator<Item = &'static str> {
    extensions_where(true)
}

fn extensions_where(is_drawing: bool) -> impl Iterator<Item = &'static str> {
    let importers = IMPORTERS.iter().filter(move |importer| importer.is_drawing == is_drawing);
    importers.flat_map(|importer| importer.extensions).copied()
}

impl Source {
    /// The name of the tool whose file this is, unless it is read as YAML.
    pub fn imported_from(&self) -> Option<&'static str> {
        importer_of(self).map(|importer| importer.name)
    }
}
