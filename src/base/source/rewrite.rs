//! Changing parts of a file, and keeping every other byte as its editor saved it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Span;
use super::decode::unmarked_encoding;

/// The bytes with each span of their decoded text replaced. The spans are in order.
pub(crate) fn rewrite(bytes: &[u8], edits: &[(Span, String)]) -> Vec<u8> {
    let (text, ..) = unmarked_encoding(bytes).decode(bytes);
    // Where each `\r\n` is in the decoded text, which has one byte less for it.
    let breaks: Vec<_> = text.match_indices("\r\n").zip(0..).map(|((at, _), n)| at - n).collect();
    let saved = |offset: usize| offset + breaks.partition_point(|&at| at < offset);
    let (mut edited, mut kept) = (String::new(), 0);
    for (span, new) in edits {
        edited.extend([&text[kept..saved(span.start)], new]);
        kept = saved(span.end);
    }
    encode(edited + &text[kept..], bytes)
}

/// A new text for a file, with the encoding, the byte order mark and the line ends that it has.
pub fn encode_like(text: &str, file: &[u8]) -> Vec<u8> {
    let has_crlf = unmarked_encoding(file).decode(file).0.contains("\r\n");
    encode(if has_crlf { text.replace('\n', "\r\n") } else { text.into() }, file)
}

fn encode(text: String, like: &[u8]) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(like).unwrap_or((unmarked_encoding(like), 0));
    // encoding_rs reads UTF-16, but does not write it.
    let encoded = match encoding {
        it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    };
    [&like[..mark], &encoded].concat()
}
