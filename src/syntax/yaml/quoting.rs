//! When a YAML scalar needs quotes, and how to add them.

/// What YAML takes for its own syntax at the start of a value.
pub(crate) const INDICATORS: &str = "\"'[]{},#&*!|>%@`";

/// Whether YAML reads this as it stands, outside brackets.
pub(crate) fn is_plain(text: &str) -> bool {
    !text.starts_with(|first| INDICATORS.contains(first))
        && !text.starts_with("- ")
        && !text.ends_with(':')
        && ![": ", ":\t", " #", "\t#"].iter().any(|mark| text.contains(mark))
}

/// Whether an editor or a reader of YAML might drop this character, or take it for a space.
pub(crate) fn is_fragile(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || matches!(character, '\u{200b}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// In the quotes that leave it easiest to read.
pub(crate) fn quoted(text: &str) -> String {
    if text.contains(['"', '\\']) && !text.contains(is_fragile) {
        return format!("'{}'", text.replace('\'', "''"));
    }
    double_quoted(text, |it| is_fragile(it).then(|| format!("\\u{:04X}", u32::from(it))))
}

/// `escape` spells any character, beyond the usual ones, that should not stand as itself.
pub(crate) fn double_quoted(text: &str, escape: fn(char) -> Option<String>) -> String {
    let spelled = text.chars().map(|character| match character {
        '"' | '\\' | '\n' | '\r' | '\t' => character.escape_default().to_string(),
        _ => escape(character).unwrap_or_else(|| character.into()),
    });
    format!("\"{}\"", String::from_iter(spelled))
}
