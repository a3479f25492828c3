//! Escaping users' text and names, so that they cannot be read as code.

use crate::lang::Builtin;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "ALLFILES", "ARRAY", "ASSERT", "BOOLEAN", "BYREF", "BYVAL", "CALL", "CASE", "CLOSEFILE",
    "CONSTANT", "CONTINUE", "DECLARE", "DO", "EACH", "ELSE", "ENDCASE", "ENDFUNCTION", "ENDIF",
    "ENDPROCEDURE", "ENDTYPE", "ENDWHILE", "EXIT", "FOR", "FORMAT", "FUNCTION", "IF", "INFILE",
    "INPUT", "INTEGER", "ITEMS", "LOOP", "NEXT", "OF", "OPENFILE", "OTHERWISE", "OUTFILE", "OUTPUT",
    "PROCEDURE", "RANDOMDIGITS", "RANDOMDISTINCT", "RANDOMINT", "RANDOMITEM", "RANDOMREAL", "READ",
    "READFILE", "REPEAT", "RETURN", "RETURNS", "SHUFFLED", "STEP", "STOP", "STRING", "TAKE", "THEN",
    "TO", "TODO", "TYPE", "UNTIL", "WHILE", "WRITE", "WRITEFILE",
];

/// A name as written, with an underscore after it if it clashes with a keyword or a routine.
pub(super) fn name(name: &str) -> String {
    let stem = name.trim_end_matches('_');
    let is_routine = !stem.contains(char::is_lowercase) && Builtin::named(stem).is_some();
    if is_routine || KEYWORDS.contains(&stem) { format!("{name}_") } else { name.to_owned() }
}

pub(super) fn comment(words: &str) -> impl Iterator<Item = String> {
    let line = |line: &str| format!("// {}", line.replace(is_invisible, " ")).trim_end().to_owned();
    words.trim_end().lines().map(line)
}

/// The parts of a text. Strings have no escapes, so what cannot stand in one is a call of `CHR`.
pub(super) fn literals(text: &str) -> Vec<String> {
    let is_special = |character| character == '"' || is_invisible(character);
    let mut parts = Vec::new();
    for run in text.split_inclusive(is_special) {
        let plain = run.trim_end_matches(is_special);
        parts.extend((!plain.is_empty()).then(|| format!("\"{plain}\"")));
        parts.extend(run[plain.len()..].chars().map(|it| format!("CHR({})", u32::from(it))));
    }
    parts
}

/// Whether it would break a line, hide, or change the order that the line is shown in.
fn is_invisible(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
