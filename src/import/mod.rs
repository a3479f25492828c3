//! Other tools' files, as our own [`Document`]. An importer is one row of [`IMPORTERS`].

mod flowgorithm;
mod xml;

use crate::base::{Diagnostic, Limits, Source};
use crate::syntax::Document;

const IMPORTERS: &[Importer] = &[flowgorithm::IMPORTER];

pub(crate) struct Importer {
    /// The tool that writes such files.
    name: &'static str,
    extension: &'static str,
    /// Whether a text is such a file, whatever its name.
    recognises: fn(&str) -> bool,
    /// The source as messages may quote it. Spans stay as they are.
    pub prepare: fn(&Source) -> Source,
    pub parse: fn(&Source, &Limits) -> (Document, Vec<Diagnostic>),
}

/// The importer that reads this source. There is none for our own YAML.
pub(crate) fn importer_of(source: &Source) -> Option<&'static Importer> {
    let name = source.name().to_lowercase();
    let extension = name.rsplit_once('.').map(|(_, extension)| extension);
    IMPORTERS.iter().find(|it| extension == Some(it.extension) || (it.recognises)(source.text()))
}

/// The extensions of the files that can hold a chart, without their dots.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    ["yaml", "yml"].into_iter().chain(IMPORTERS.iter().map(|importer| importer.extension))
}

impl Source {
    /// The name of the tool whose file this is, unless it is read as YAML.
    pub fn imported_from(&self) -> Option<&'static str> {
        importer_of(self).map(|importer| importer.name)
    }
}
