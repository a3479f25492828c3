//! Users' text without the characters that are unsafe or unreadable where it is shown.

/// Replaces control characters other than `kept`, so that users' text cannot control a terminal.
pub fn sanitize(text: &str, kept: &[char]) -> String {
    text.replace(|c: char| c.is_control() && !kept.contains(&c), "\u{fffd}")
}

/// Users' text without the characters that no font draws and that XML forbids.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' => ' ',
        '\u{fffe}' | '\u{ffff}' | '\u{2028}' | '\u{2029}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let lines: Vec<String> = text.lines().map(|line| line.chars().map(shown).collect()).collect();
    lines.join("\n")
}

/// Whether a character shows as nothing or as a plain space, ends a line, or changes its direction.
/// Each has four hexadecimal digits, so `\uXXXX` can spell it.
pub fn is_invisible(character: char) -> bool {
    let has_no_width = matches!(character, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2065}' | '\u{feff}');
    let sets_direction = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    let is_odd_space = character.is_whitespace() && character != ' ';
    has_no_width || sets_direction || is_odd_space || character.is_control()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_seen_is_invisible_and_has_a_short_escape() {
        assert!("\t\u{a0}\u{ad}\u{61c}\u{200b}\u{2028}\u{202e}\u{feff}".chars().all(is_invisible));
        assert!(!"a é\u{301}字א🙂".chars().any(is_invisible));
        assert!(!('\u{10000}'..=char::MAX).any(is_invisible));
    }
}
