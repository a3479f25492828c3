//! Changing a chart's text in place, so that its comments and its layout stay.
//!
//! Writing the document afresh would be shorter, but would lose both. So an [`Editor`] works on
//! whole lines: a step is its lines, with the comments above and inside it. YAML in brackets has no
//! lines of its own to move, so `unfold` first puts it in block style, as far as the edit needs.
//!
//! Nothing here knows whether the result is a good chart. The `edit` layer checks that.

mod fields;
mod functions;
mod keys;
mod lines;
mod outline;
mod steps;
mod test_cases;
mod unfold;

use std::ops::Range;

pub(crate) use fields::{Format, starts_a_draw};
pub(crate) use functions::signature;
pub(crate) use outline::{Path, Site};

use self::outline::Outline;
use super::yaml;
use crate::base::Limits;

/// A chart's text, while it is being changed.
///
/// A method gives `None` if its path leads nowhere or its result is not YAML. The editor is then
/// half way through a change, and must be dropped.
#[derive(Debug, Clone)]
pub(crate) struct Editor {
    outline: Outline,
}

impl Editor {
    pub fn new(text: &str) -> Option<Self> {
        let mut report = Vec::new();
        let tree = yaml::read(text, &Limits::default(), &mut report)?;
        let outline = Outline { text: text.to_owned(), root: tree.root };
        (!report.iter().any(|it| it.is_error())).then_some(Self { outline })
    }

    pub fn text(&self) -> &str {
        &self.outline.text
    }

    /// Every step and `elif`, in the order written.
    pub fn sites(&self) -> Vec<Site> {
        self.outline.sites()
    }

    /// Makes replacements that do not overlap. Of two at one place, the first ends up first.
    pub fn replace(
        &mut self,
        replacements: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Option<()> {
        let mut replacements = Vec::from_iter(replacements);
        replacements.sort_by_key(|(range, _)| (range.start, range.end));
        let mut text = self.text().to_owned();
        for (range, inserted) in replacements.into_iter().rev() {
            text.get(range.clone())?;
            text.replace_range(range, &inserted);
        }
        *self = Self::new(&text)?;
        Some(())
    }

    /// The replacement that puts whole lines at the start of a line, or after the last one.
    fn insertion(&self, at: usize, lines: &str) -> (Range<usize>, String) {
        let is_unended = at > 0 && !self.text()[..at].ends_with('\n');
        (at..at, format!("{}{lines}", if is_unended { "\n" } else { "" }))
    }
}
