//! From a file's bytes to its text, however an editor saved it.
//!
//! Older encodings such as Windows-1252 are refused, not guessed: their bytes do not say which of
//! them is meant, and a wrong guess would silently change the user's words.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Source, Span};
use crate::base::{Code, Diagnostic, Limits, words};

const NOT_UTF_8: &str =
    "this file is not saved as UTF-8, but in an encoding such as Windows-1252 (ANSI)";
const DAMAGED_UTF_16: &str = "this file starts as UTF-16, but is damaged";
const SAVE_AGAIN: &str = "choose “Save as” in your editor, and pick the encoding UTF-8";

impl Source {
    /// Reads UTF-8 or UTF-16, drops a byte order mark, and makes every line break `\n`.
    ///
    /// With a diagnostic, the source is only good for rendering it.
    pub fn decode(name: &str, bytes: &[u8], limits: &Limits) -> (Self, Option<Diagnostic>) {
        if let Err(error) = check_size(bytes.len(), limits) {
            return (Self::new(name, ""), Some(error));
        }
        let (text, encoding, is_damaged) = unmarked_encoding(bytes).decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let error = text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_damaged).map(|start| {
            let message = if encoding == UTF_8 { NOT_UTF_8 } else { DAMAGED_UTF_16 };
            let span = Span::new(start, start + char::REPLACEMENT_CHARACTER.len_utf8());
            Code::Encoding
                .error(span, message)
                .label(span, "this character cannot be read")
                .hint(SAVE_AGAIN)
        });
        (Self::new(name, text), error)
    }
}

/// The encoding of a file, unless a byte order mark says otherwise. Release 0.1 opened UTF-16 that
/// has no mark, so that is the one guess.
pub(super) fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..0x80, 0, _, 0, ..] => UTF_16LE,
        [0, 1..0x80, 0, _, ..] => UTF_16BE,
        _ => UTF_8,
    }
}

pub(crate) fn check_size(size: usize, limits: &Limits) -> Result<(), Diagnostic> {
    if size <= limits.file_size {
        return Ok(());
    }
    let message =
        format!("this file is larger than the limit of {}", words::bytes(limits.file_size));
    Err(Code::FileSizeLimit.error(Span::default(), message))
}
