//! What every layer needs, and that knows nothing of charts: source text, diagnostics and limits.

mod diagnostic;
pub(crate) mod escape;
mod limits;
mod picture;
mod source;
pub(crate) mod tabular;
pub(crate) mod words;
mod xml;

pub(crate) use diagnostic::LocatedDiagnostic;
pub use diagnostic::{Code, Diagnostic, Label, Loaded, Severity};
pub use limits::Limits;
pub(crate) use limits::{FILE_BYTES, FILES, PICTURE_LINES};
pub use picture::Picture;
pub(crate) use picture::{Line, Viewport};
pub use source::{Position, Source, Span, encode_like};
pub(crate) use source::{check_size, rewrite};
pub(crate) use xml::Xml;
