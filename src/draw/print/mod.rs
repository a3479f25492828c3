//! PNG and PDF. Both are made from our own SVG, so that there is one painter.

mod fonts;
mod paper;
mod pdf;
mod png;
mod worksheet;

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter};

pub use fonts::Fonts;
pub use paper::Paper;
pub use png::picture_png;
pub(super) use worksheet::Worksheet;

/// A finished file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Print {
    pub bytes: Vec<u8>,
    /// The characters that no font had, which show as boxes.
    pub missing: BTreeSet<char>,
    /// How it had to be made smaller than was wanted.
    pub warning: Option<String>,
}

/// Why no file could be made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PrintError(String);

impl PrintError {
    fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

impl Display for PrintError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PrintError {}
