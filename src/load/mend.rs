//! Fixing the YAML mistakes that the reader tolerates.

use crate::base::{Limits, Source, rewrite};
use crate::syntax;

/// A chart's file, with its slips put right.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mended {
    /// In the file's own encoding, with its comments, layout and line ends.
    pub bytes: Vec<u8>,
    /// How many slips there were.
    pub count: usize,
}

/// The same chart with its tolerated YAML mistakes fixed. It is absent if there are none.
pub fn mend(bytes: &[u8], limits: &Limits) -> Option<Mended> {
    let (source, None) = Source::decode("", bytes, limits) else { return None };
    if source.imported_from().is_some() {
        return None;
    }
    let edits = syntax::mends(&source, limits);
    let count = edits.len();
    (count > 0).then(|| Mended { bytes: rewrite(bytes, &edits), count })
}
