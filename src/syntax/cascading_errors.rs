//! Dropping cascading errors, which would send a beginner looking for a second mistake.

use std::collections::HashSet;

use crate::base::{Code, Diagnostic, Source};

/// Whether it is about how keys and steps fit together, and not about one of them alone.
pub(super) fn is_about_shape(found: &Diagnostic) -> bool {
    use Code::{MisplacedKey, MisplacedStep, MissingPart, RepeatedKey, WrongShape};
    matches!(found.code, MisplacedKey | MisplacedStep | MissingPart | RepeatedKey | WrongShape)
}

/// Drops the errors that lowering `found` only because steps with `earlier` errors were left out.
pub fn drop_cascading_errors(found: &mut Vec<Diagnostic>, earlier: &[Diagnostic], source: &Source) {
    if found.is_empty() || !earlier.iter().any(Diagnostic::is_error) {
        return;
    }
    let is_misshapen = earlier.iter().any(|each| each.code == Code::Yaml || is_about_shape(each));
    let labels = possible_labels(source.text());
    found.retain(|each| match each.code {
        Code::UnknownLabel => !labels.contains(&source.text()[source.range(each.span)]),
        Code::MisplacedStep => !is_misshapen,
        Code::CirclingJumps => false,
        _ => true,
    });
}

/// Each word that comes after any word but `goto`, since `label` itself may be misspelled.
fn possible_labels(text: &str) -> HashSet<&str> {
    let words = text.split(|c| !unicode_ident::is_xid_continue(c)).filter(|word| !word.is_empty());
    let pairs = words.clone().zip(words.skip(1));
    pairs.filter(|(before, _)| !before.eq_ignore_ascii_case("goto")).map(|(_, word)| word).collect()
}
