//! The text that the YAML parser is given: the source, with what would trip it covered over.
//!
//! Each character is replaced by exactly one, and the parser counts characters, so its positions
//! are those of the source. Rewriting the lines would need a second map, and gain nothing.

use std::collections::HashMap;
use std::ops::Range;

use super::lines::{
    Line, NO_BREAK, Value, {self},
};
use super::places::Places;
use super::slips::{
    Slip, {self},
};
use super::{Kind, Node};
use crate::base::{Diagnostic, Limits};

pub(super) struct Repair<'a> {
    pub places: Places<'a>,
    pub slips: Vec<Slip>,
    /// What the parser sees, character for character.
    seen: Vec<char>,
    /// Values that are covered because they are wrong, by where they start.
    refused: HashMap<usize, Node>,
    /// Whole lines are hidden, so the steps around them may seem to lack a part.
    pub has_gaps: bool,
}

impl<'a> Repair<'a> {
    pub fn new(text: &'a str, limits: &Limits) -> Self {
        let survey = lines::survey(text);
        let places = Places::new(text, survey.is_pasted);
        let seen = places.spaced(0..text.len()).chars().collect();
        let mut repair =
            Self { places, slips: Vec::new(), seen, refused: HashMap::new(), has_gaps: false };
        for value in &survey.values {
            repair.value(value, limits);
        }
        repair
    }

    pub fn text(&self) -> String {
        self.seen.iter().collect()
    }

    /// What stands for each covered value, by where it starts.
    pub fn stand_ins(&self) -> HashMap<usize, &Node> {
        let meant = self.slips.iter().map(|slip| (slip.node.span.start, &slip.node));
        meant.chain(self.refused.iter().map(|(&at, node)| (at, node))).collect()
    }

    fn value(&mut self, value: &Value, limits: &Limits) {
        let straight = straightened(&self.places.spaced(value.range.clone()));
        if let Some(straight) = straight.filter(|straight| slips::is_sound(straight)) {
            self.cover(value.range.clone(), straight.chars());
        } else if let Some(slip) = slips::forgive(value, &self.places, limits) {
            self.cover(slip.node.span.start..slip.node.span.end, std::iter::repeat('x'));
            self.slips.push(slip);
        }
    }

    fn cover(&mut self, range: Range<usize>, with: impl Iterator<Item = char>) {
        let covered = self.places.index(range.start)..self.places.index(range.end);
        self.seen[covered].iter_mut().zip(with).for_each(|(seen, new)| *seen = new);
    }

    /// Hides the cause of a failure, so that the parser can go on to what lies below it. Returns
    /// where the hidden part ends.
    pub fn hide(&mut self, failure: &Diagnostic) -> Option<usize> {
        let text = self.places.text;
        let mut below = lines::lines(text, self.places.line(failure.span.start).start).peekable();
        let line = below.next()?;
        let runs_on = |next: &Line| line.key.is_some_and(|(_, column)| next.indentation > column);
        if line.key.is_some()
            && failure.span.start >= line.value
            && !below.peek().is_some_and(runs_on)
        {
            self.cover(line.value..line.range.end, std::iter::repeat('x'));
            self.refused.insert(line.value, Node { kind: Kind::Refused, span: failure.span });
            return Some(line.range.end);
        }
        self.has_gaps = true;
        let has_tab = |line: &Line| text[line.range.start..line.value].contains('\t');
        // Steps in one column are all out of line if the first is.
        let leads = line.dash.is_some() && text[failure.span.start..].starts_with('-');
        let belongs = |next: &Line| match has_tab(&line) {
            // How deep a tab was meant to be is not known, so only a new step is sure to be apart.
            true => has_tab(next) || (next.indentation > 0 && next.dash.is_none()),
            false => next.indentation + usize::from(leads) > line.indentation,
        };
        let end = below.take_while(belongs).last().map_or(line.range.end, |last| last.range.end);
        let hidden = text[line.range.start..end].chars().map(|c| if c == '\n' { c } else { ' ' });
        self.cover(line.range.start..end, hidden);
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
