//! What a run leaves besides its output: the files that it writes, and its picture.

use super::feedback::{quoted, visible};
use super::{Matcher, pictures};
use crate::base::{Line, Picture};
use crate::machine::Machine;

#[derive(Debug, Clone, Default)]
pub(super) struct Artifacts {
    files: Vec<(String, String)>,
    pub picture: Picture,
}

impl Artifacts {
    pub fn of(machine: &Machine) -> Self {
        let files = machine.files().written().map(|(name, text)| (name.into(), text.into()));
        Self { files: files.collect(), picture: machine.picture().clone() }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.picture.is_empty()
    }

    pub fn size(&self) -> usize {
        self.files.iter().map(|(_, text)| text.len()).sum::<usize>()
            + self.picture.lines.len() * size_of::<Line>()
    }

    /// How another run's differ from these, in whole lines. Further files of its own do not count.
    pub fn objection(&self, other: &Machine, matcher: &Matcher) -> Option<String> {
        miswritten(&self.files, other, matcher)
            .or_else(|| pictures::difference(&self.picture, other.picture()))
    }
}

/// How the first of these files is not as a run has written it.
pub(super) fn miswritten(
    files: &[(String, String)],
    machine: &Machine,
    matcher: &Matcher,
) -> Option<String> {
    files.iter().find_map(|(name, expected)| {
        let written = || machine.files().written();
        let (found, name) = (written().find(|&(own, _)| own == name), visible(name));
        let Some((_, actual)) = found else {
            let other = written().find(|(own, _)| files.iter().all(|(name, _)| name != own));
            return Some(format!(
                "{name} was not written{}.\n",
                other.map_or(String::new(), |it| format!(", but {} was", visible(it.0)))
            ));
        };
        let difference =
            matcher.difference(expected, actual)?.to_text().replace("not printed", "not written");
        let [expected, actual] = [("expected in", &**expected), ("written to", actual)]
            .map(|(how, text)| quoted(&format!("{how} {name}"), text));
        Some(format!("{name} is not as it should be.\n{expected}{actual}{difference}"))
    })
}
