//! An example run that a chart carries with it.

use crate::base::Span;

/// Every value is text, spelled as it was written.
#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    pub span: Span,
    pub name: Option<String>,
    /// The successive draws for each variable that is named under `rand`.
    pub rand: Vec<(String, Vec<String>)>,
    /// Draws by position, whatever they are for.
    pub draws: Vec<String>,
    /// The lines that are typed.
    pub input: Vec<String>,
    /// What must be printed. A `|` block is without its last line break.
    pub output: Option<String>,
    /// For a test of one function, the call as code: `gcd(12, 18)`.
    pub call: Option<String>,
    /// What the call must return, as code. What was in quotes is a string literal here.
    pub returns: Option<String>,
    pub points: f64,
    /// Feedback says only whether it passed.
    pub hidden: bool,
    /// What `match` says.
    pub matching: Option<Match>,
    pub tolerance: Option<f64>,
    pub ignore_case: bool,
}

/// How what was printed is compared with what is expected.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Match {
    /// The lines are equal, but for white space at their ends and empty lines at the end.
    #[default]
    Lines,
    /// The expected lines occur whole and in order, among others.
    Contains,
    /// The expected numbers are the last that were printed, whatever the words around them.
    Numbers,
}
