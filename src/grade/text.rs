//! Comparing texts as a reader does, and not byte by byte.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Whether two texts look the same. An accent may be part of its letter, or follow it.
pub(super) fn same(one: &str, other: &str, ignore_case: bool) -> bool {
    one == other || if ignore_case { fold(one) == fold(other) } else { one.nfc().eq(other.nfc()) }
}

/// Without letter case. Going by way of capitals joins `ß` to `ss` and `ı` to `i`, which Unicode's
/// own folding keeps apart unless it is told that the text is Turkish.
pub(super) fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let small = String::from_iter(text.nfd()).to_lowercase().to_uppercase().to_lowercase();
    small.replace("i\u{307}", "i").replace('ς', "σ").nfc().collect()
}

/// The place of each run of letters. An apostrophe between two letters is part of the word.
pub(super) fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(char::is_alphabetic)?;
        let ends_word = |&(at, character): &(usize, char)| match character {
            '\'' | '’' => !text[start + at + character.len_utf8()..].starts_with(is_letter),
            _ => !is_letter(character),
        };
        from = text[start..].char_indices().find(ends_word).map_or(text.len(), |it| start + it.0);
        Some(start..from)
    })
}

pub(super) fn is_letter(character: char) -> bool {
    character.is_alphabetic() || is_combining_mark(character)
}
