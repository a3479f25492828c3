//! Escaping users' text and names, so that they cannot be read as code.

use crate::base::escape::is_invisible;
use crate::lang::Builtin;

#[rustfmt::skip]
const KEYWORDS: &[&str] = &[
    "ALLFILES", "AND", "ARRAY", "ASSERT", "BOOLEAN", "BYREF", "BYVAL", "CALL", "CASE", "CHAR",
    "CLOSEFILE", "CONSTANT", "CONTINUE", "DECLARE", "DIV", "DO", "EACH", "ELSE", "ENDCASE",
    "ENDFUNCTION", "ENDIF", "ENDPROCEDURE", "ENDTYPE", "ENDWHILE", "EXIT", "FALSE", "FOR", "FORMAT",
    "FUNCTION", "IF", "IN", "INFILE", "INPUT", "INTEGER", "ITEMS", "LCASE", "LENGTH", "LOOP", "MOD",
    "NEXT", "NOT", "OF", "OPENFILE", "OR", "OTHERWISE", "OUTFILE", "OUTPUT", "PROCEDURE",
    "RANDOMDIGITS", "RANDOMDISTINCT", "RANDOMINT", "RANDOMITEM", "RANDOMREAL", "READ", "READFILE",
    "REAL", "REPEAT", "RETURN", "RETURNS", "SHUFFLED", "STEP", "STOP", "STRING", "SUBSTRING",
    "TAKE", "THEN", "TO", "TODO", "TRUE", "TYPE", "UCASE", "UNTIL", "WHILE", "WRITE", "WRITEFILE",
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
