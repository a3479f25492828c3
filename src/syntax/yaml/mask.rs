//! The text that the YAML parser is given: the source, with its invalid parts masked.
//!
//! Each character is replaced by exactly one, and the parser counts characters, so its positions
//! are those of the source. Rewriting whole lines would need a source map.

use std::collections::HashMap;
use std::ops::Range;

use super::lines::{self, Line, NO_BREAK, Value};
use super::slips::{self, Slip};
use super::source_map::SourceMap;
use super::{Kind, Node};
use crate::base::{Diagnostic, Limits};

pub(super) struct MaskedText<'a> {
    pub source: SourceMap<'a>,
    pub slips: Vec<Slip>,
    /// What the parser sees, character for character.
    seen: Vec<char>,
    /// Values that are masked because they have an error, by where they start.
    refused: HashMap<usize, Node>,
    /// Whole lines are hidden, so the steps around them may seem to lack a part.
    pub has_gaps: bool,
}

impl<'a> MaskedText<'a> {
    pub fn new(text: &'a str, limits: &Limits) -> Self {
        let scan = lines::scan(text);
        let source = SourceMap::new(text, scan.is_pasted);
        let seen = source.spaced(0..text.len()).chars().collect();
        let mut masked =
            Self { source, slips: Vec::new(), seen, refused: HashMap::new(), has_gaps: false };
        for value in &scan.values {
            masked.value(value, limits);
        }
        masked
    }

    pub fn text(&self) -> String {
        self.seen.iter().collect()
    }

    /// The node to use for each masked value, by where it starts.
    pub fn stand_ins(&self) -> HashMap<usize, &Node> {
        let meant = self.slips.iter().map(|slip| (slip.node.span.start, &slip.node));
        meant.chain(self.refused.iter().map(|(&at, node)| (at, node))).collect()
    }

    fn value(&mut self, value: &Value, limits: &Limits) {
        let straight = straightened(&self.source.spaced(value.range.clone()));
        if let Some(straight) = straight.filter(|straight| slips::is_valid_yaml(straight)) {
            self.mask(value.range.clone(), straight.chars());
        } else if let Some(slip) = slips::tolerate(value, &self.source, limits) {
            self.mask(slip.node.span.start..slip.node.span.end, std::iter::repeat('x'));
            self.slips.push(slip);
        }
    }

    fn mask(&mut self, range: Range<usize>, with: impl Iterator<Item = char>) {
        let covered = self.source.index(range.start)..self.source.index(range.end);
        self.seen[covered].iter_mut().zip(with).for_each(|(seen, new)| *seen = new);
    }

    /// Masks the cause of a failure, so that the parser can get past it. Returns the mask's end.
    pub fn mask_failure(&mut self, failure: &Diagnostic) -> Option<usize> {
        let text = self.source.text;
        let mut below = lines::lines(text, self.source.line(failure.span.start).start).peekable();
        let line = below.next()?;
        let runs_on = |next: &Line| line.key.is_some_and(|(_, column)| next.indentation > column);
        if line.key.is_some()
            && failure.span.start >= line.value
            && !below.peek().is_some_and(runs_on)
        {
            self.mask(line.value..line.range.end, std::iter::repeat('x'));
            self.refused.insert(line.value, Node { kind: Kind::Invalid, span: failure.span });
            return Some(line.range.end);
        }
        self.has_gaps = true;
        let has_tab = |line: &Line| text[line.range.start..line.value].contains('\t');
        // If the first step of a list is misaligned, so are the others in its column.
        let leads = line.dash.is_some() && text[failure.span.start..].starts_with('-');
        let belongs = |next: &Line| match has_tab(&line) {
            // A tab's width is unknown, so the mask runs on until a line that starts a new step.
            true => has_tab(next) || (next.indentation > 0 && next.dash.is_none()),
            false => next.indentation + usize::from(leads) > line.indentation,
        };
        let end = below.take_while(belongs).last().map_or(line.range.end, |last| last.range.end);
        let hidden = text[line.range.start..end].chars().map(|c| if c == '\n' { c } else { ' ' });
        self.mask(line.range.start..end, hidden);
        Some(end)
    }
}

/// A text or a list, with straight quotes for the curly ones around each text. It is absent if
/// there are none, or if straight quotes are there too and so the curly ones may be meant.
pub(super) fn straightened(value: &str) -> Option<String> {
    if !value.starts_with(['“', '‘', '[', '{'])
        || !value.contains(['“', '‘'])
        || value.contains('"')
    {
        return None;
    }
    let (mut straight, mut closer) = (String::new(), None);
    let mut starts_item = true;
    for character in value.chars() {
        let is_quote = match (closer, character) {
            (None, '“' | '‘') if starts_item => {
                closer = Some(if character == '“' { '”' } else { '’' });
                true
            }
            (None, '\'') => return None,
            _ => closer.take_if(|closer| *closer == character).is_some(),
        };
        straight.push(if is_quote { '"' } else { character });
        if character != ' ' && !NO_BREAK.contains(&character) {
            starts_item = matches!(character, '[' | '{' | ',' | ':');
        }
    }
    closer.is_none().then_some(straight)
}
