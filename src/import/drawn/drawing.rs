//! What a reader finds in a file: shapes, their words and the arrows between them.

use super::vocabulary::{END, PROGRAM, START, STOP, bare};
use crate::base::{Code, Diagnostic, Source, Span, words};

/// A drawing with more is refused, since some stages compare each part with every other.
const MAX_PARTS: usize = 2_000;
/// Bytes of text in one shape and in all, since words are likewise compared with each other.
const MAX_LABEL: usize = 4_000;
const MAX_TEXT: usize = 128_000;

#[derive(Debug, Default)]
pub(super) struct Drawing {
    pub title: Option<String>,
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    /// Where it opens, if nothing closes it. Markdown allows that, but the file may be cut short.
    pub unclosed: Option<Span>,
}

#[derive(Debug, Clone)]
pub(super) struct Shape {
    pub outline: Outline,
    /// Plain text, with `\n` for each line break.
    pub text: String,
    pub span: Span,
    /// What our own export keeps out of sight, such as an input's `prompt`.
    pub keys: Vec<(String, String)>,
}

/// A shape's outline, as far as it hints at what the block does. Words and exits count for more.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outline {
    /// A rectangle, with square or rounded corners, and any shape that is not listed.
    Box,
    /// A stadium, an ellipse or a circle.
    Oval,
    Diamond,
    Hexagon,
    /// A parallelogram, which may be an input or an output.
    Data,
    /// A card or a manual input.
    Input,
    /// A document or a display.
    Output,
    Subroutine,
    /// A comment, or text with no outline.
    Annotation,
    /// A box with a dashed outline, which is how a `todo` is drawn.
    Dashed,
}

#[derive(Debug, Clone)]
pub(super) struct Arrow {
    /// Positions in [`Drawing::shapes`].
    pub from: usize,
    pub to: usize,
    pub label: String,
    /// A line with no head may only tie a comment to its block.
    pub has_head: bool,
    pub span: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    End,
    /// In a function, it ends the whole run.
    Stop,
    /// It does what its words say.
    Step,
}

impl Drawing {
    /// Removes from each text what does not show, and refuses more text than a flowchart has.
    pub fn tidy(&mut self) -> Result<(), Diagnostic> {
        let is_unseen = |c| {
            matches!(
                c,
                '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2066}'..='\u{2069}' | '\u{feff}' | '\r'
            )
        };
        let mut total = 0;
        for shape in &mut self.shapes {
            // Our own export puts a word joiner where it breaks a line within a word.
            shape.text = shape.text.replace(is_unseen, "").replace("\u{2060}\n", "").trim().into();
            total += shape.text.len();
            let (whole, limit) = match shape.text.len() {
                length if length > MAX_LABEL => (shape.name(), MAX_LABEL),
                _ if total > MAX_TEXT => ("this drawing".into(), MAX_TEXT),
                _ => continue,
            };
            let limit = words::thousands(limit as u64);
            let message = format!("{whole} has more text than the limit of {limit} bytes");
            return Err(Code::FileSizeLimit.error(shape.span, message));
        }
        Ok(())
    }
}

impl Role {
    pub fn is_last(self) -> bool {
        matches!(self, Self::End | Self::Stop)
    }
}

impl Shape {
    pub fn role(&self) -> Role {
        let text = bare(&self.text);
        let may_be_code = match self.outline {
            Outline::Dashed | Outline::Diamond | Outline::Subroutine => true,
            // `final` in a parallelogram is a variable.
            Outline::Data | Outline::Input | Outline::Output => {
                !matches!(&*text, "start" | "end" | "stop")
            }
            _ => false,
        };
        let words = Vec::from_iter(text.split(' ').filter(|word| !PROGRAM.has(word))).join(" ");
        let roles = [(START, Role::Start), (END, Role::End), (STOP, Role::Stop)];
        let found = roles.into_iter().find(|(list, _)| !may_be_code && list.has(&words));
        found.map_or(Role::Step, |(_, role)| role)
    }

    pub fn key(&self, name: &str) -> Option<&str> {
        self.keys.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    /// What a message calls it: ``the block `n > 0` ``.
    pub fn name(&self) -> String {
        let noun = if self.outline == Outline::Diamond { "diamond" } else { "block" };
        match excerpt(&self.text).as_str() {
            "" => format!("an empty {noun}"),
            text => format!("the {noun} `{text}`"),
        }
    }
}

pub(super) fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// As much of a label as a message quotes.
pub(super) fn excerpt(text: &str) -> String {
    words::shorten(&one_line(text), 60)
}

/// Refuses a drawing with this many shapes, or this many arrows, if that is over the limit.
pub(super) fn check_count(count: usize, span: Span) -> Result<(), Diagnostic> {
    if count <= MAX_PARTS {
        return Ok(());
    }
    let limit = words::thousands(MAX_PARTS as u64);
    let message = format!("this drawing has more shapes or arrows than the limit of {limit}");
    Err(Code::FileSizeLimit.error(span, message))
}

/// The position of the diagram to read, given the name and the place of each in the file. The
/// error has a note for each diagram and no others, which the page offers as its list of choices.
pub(super) fn choose(source: &Source, diagrams: &[(String, Span)]) -> Result<usize, Diagnostic> {
    const MOST_LISTED: usize = 40;
    let count = words::plural(diagrams.len(), "diagram");
    let message = match source.diagram() {
        None if diagrams.len() == 1 => return Ok(0),
        Some(number) if (1..=diagrams.len()).contains(&number) => return Ok(number - 1),
        None => format!("this file has {count}, so one must be chosen"),
        Some(number) => format!("there is no diagram {number}: this file has {count}"),
    };
    let entry = |((name, span), number): (&(String, Span), usize)| {
        let name = excerpt(name);
        let line = source.position(span.start).line;
        format!("diagram {number}, at line {line}: {name}").trim_end_matches(": ").to_owned()
    };
    let span = diagrams.first().map(|(_, span)| *span).unwrap_or_default();
    let entries = diagrams.iter().zip(1..=MOST_LISTED).map(entry);
    let error = entries.fold(Code::DiagramChoice.error(span, message), Diagnostic::note);
    Err(error.hint("choose one by its number, as in `--diagram 1`"))
}
