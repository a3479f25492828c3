//! The words of a line that carry its meaning.
//!
//! The lists here are English. In another language every word counts, which makes for more
//! questions to the teacher and never for a wrong pass.

use std::cmp::Ordering;

use crate::grade::text;

const STOP_WORDS: &[&str] = &[
    "a", "an", "the", "is", "are", "was", "be", "it", "it's", "its", "this", "that", "of", "to",
    "in", "for", "and", "or", "so", "you", "your", "has", "have", "given", "entered", "number",
    "value",
];
const NEGATIONS: &[&str] = &["not", "non", "neither", "nor", "cannot", "isnt"];
pub(super) const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
const MORE: &[&str] = &[
    "larger", "largest", "greater", "greatest", "bigger", "biggest", "higher", "highest", "max",
    "maximum",
];
const LESS: &[&str] =
    &["smaller", "smallest", "less", "lesser", "least", "lower", "lowest", "min", "minimum"];
const INSTRUCTIONS: &[&str] =
    &["must", "should", "please", "choose", "between", "range", "invalid", "error", "again"];
const ENDINGS: &[&str] = &["ly", "ed", "s"];
const MIN_STEM: usize = 3;
const NOT: &str = "not ";

/// Without letter case or stop words, and with a negation joined to the word that it denies, as
/// `not prime`. A line of nothing but stop words keeps them.
pub(super) fn terms(line: &str) -> Vec<String> {
    let words = folded(line);
    let terms = terms_among(&words);
    if terms.is_empty() { words } else { terms }
}

/// As [`terms`], but a line with no words is one term: a tick, say, or a bare 0 or 1.
pub(super) fn of_line(line: &str) -> Vec<String> {
    if line.contains(char::is_alphabetic) { terms(line) } else { vec![line.to_owned()] }
}

/// As [`terms`], but stop words never count.
pub(super) fn content(text: &str) -> Vec<String> {
    terms_among(&folded(text))
}

/// Whether the text ends in a way that points at what comes next: `Area:`, `the sum is`.
pub(super) fn leads_on(text: &str) -> bool {
    let text = text.trim_end_matches(|it: char| !it.is_alphabetic() && !":=".contains(it));
    text.ends_with([':', '=']) || folded(text).last().is_some_and(|last| is_stop_word(last))
}

/// Whether a line of a model's looks like a prompt, and not a message.
pub(super) fn is_prompt(line: &str) -> bool {
    let asks = |word: &String| ["enter", "type", "input"].contains(&word.as_str());
    line.ends_with([':', '?', '>']) || folded(line).first().is_some_and(asks)
}

/// Whether a line tells the user what to type, so that its numbers are limits.
pub(super) fn instructs(line: &str) -> bool {
    is_prompt(line) || folded(line).iter().any(|word| INSTRUCTIONS.contains(&word.as_str()))
}

/// Whether the text is about what came before it: `is larger than`.
pub(super) fn refers_back(text: &str) -> bool {
    folded(text).first().is_some_and(|first| first == "is")
}

/// Whether these terms speak of the greater or of the lesser, if of just one.
pub(super) fn direction(terms: &[String]) -> Option<Ordering> {
    let has = |words: &[&str]| terms.iter().any(|term| words.contains(&term.as_str()));
    Some(has(MORE).cmp(&has(LESS))).filter(|order| order.is_ne())
}

/// `week` for `weekly` and `weeks`.
pub(super) fn stem(term: &str) -> &str {
    let stem = ENDINGS.iter().find_map(|ending| term.strip_suffix(ending));
    stem.filter(|stem| stem.len() >= MIN_STEM && !term.ends_with("ss")).unwrap_or(term)
}

/// `area` for `dell'area`.
pub(super) fn without_elision(term: &str) -> &str {
    term.rsplit_once('\'').map(|(_, word)| word).filter(|it| it.len() >= MIN_STEM).unwrap_or(term)
}

pub(super) fn opposite(term: &str) -> String {
    term.strip_prefix(NOT).map_or_else(|| format!("{NOT}{term}"), String::from)
}

fn folded(line: &str) -> Vec<String> {
    text::words(line).map(|span| text::fold(&line[span]).replace('’', "'")).collect()
}

fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains(&word)
}

fn terms_among(words: &[String]) -> Vec<String> {
    let (mut terms, mut is_denied) = (Vec::new(), false);
    for (position, word) in words.iter().enumerate() {
        // An article has a noun after it. Otherwise `a` is a grade or a variable.
        let names_it = |next: &String| next == "is" || (position == 0 && next == "value");
        let is_letter = || word == "a" && words.get(position + 1).is_none_or(names_it);
        if NEGATIONS.contains(&word.as_str()) || word.ends_with("n't") {
            is_denied = true;
        } else if !is_stop_word(word) || is_letter() {
            terms.push(if std::mem::take(&mut is_denied) { opposite(word) } else { word.clone() });
        }
    }
    terms.extend(is_denied.then(|| NOT.trim_end().to_owned()));
    terms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_reduced_to_its_terms() {
        for (line, expected) in [
            ("7 is NOT a prime number.", "not prime"),
            ("It isn’t a leap year", "not leap|year"),
            ("neither prime nor composite", "not prime|not composite"),
            ("prime or not?", "prime|not"),
            ("You got a B", "got|b"),
            ("You got an A!", "got|a"),
            ("It is a number", "it|is|a|number"),
            ("a value is", "a"),
            ("Enter a value", "enter"),
        ] {
            assert_eq!(terms(line).join("|"), expected);
        }
    }
}
