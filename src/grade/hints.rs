//! Which of an exercise's hints fit a run that has failed.

use super::says;
use crate::base::{Diagnostic, words};
use crate::syntax::{Hint, TestCase};

/// In characters. The start of an endless output is enough to tell which mistake made it.
const MAX_SEARCHED: usize = 10_000;

/// `said` is what the run printed or returned. A hint for this very mistake comes before the others.
pub(super) fn fitting<'a>(
    all: impl Iterator<Item = &'a Hint>,
    said: &str,
    fault: Option<&Diagnostic>,
) -> Vec<String> {
    let (said, error) = (words::shorten(said, MAX_SEARCHED), fault.map_or("", |it| &it.message));
    let has = |text: &str, says: &Vec<_>| {
        says::objection(&TestCase { says: says.clone(), ..TestCase::default() }, text, 0).is_none()
    };
    let fits = |hint: &&Hint| has(&said, &hint.if_says) && has(error, &hint.if_error);
    let mut hints = Vec::from_iter(all.filter(fits));
    hints.sort_by_key(|hint| hint.is_general());
    hints.into_iter().map(|hint| hint.text.clone()).collect()
}
