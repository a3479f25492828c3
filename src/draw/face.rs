//! What a block says, and which symbol it has: the same in every format.

use super::validation::validated;
use super::wording::Wording;
use super::{DiagramOptions, bidi};
use crate::base::escape;
use crate::chart::{Block, BlockId, BlockKind, Flow};
use crate::syntax::{Expr, Input};

/// The colour of arrows and of words.
pub(super) const INK: &str = "#263238";

/// Whether a name is that of one of the chart's own functions.
pub(crate) type IsFunction<'a> = &'a dyn Fn(&str) -> bool;

/// A block as its reader sees it. Its words have no control character but the line break.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Face {
    pub symbol: Symbol,
    pub text: String,
    /// An annotation to hang beside the shape.
    pub note: Option<String>,
}

/// It prints in lower case, as a name for a class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Symbol {
    /// A box with round ends.
    Terminator,
    /// A rectangle.
    Process,
    /// A parallelogram, for input and output.
    Data,
    /// A diamond.
    Decision,
    /// A hexagon.
    Each,
    /// A rectangle with double sides.
    Subroutine,
    Annotation,
    /// A small rectangle.
    Pass,
    /// A dashed rectangle.
    Todo,
}

impl Face {
    pub(crate) fn of(
        flow: &Flow,
        id: BlockId,
        options: &DiagramOptions,
        is_function: IsFunction,
    ) -> Self {
        let (block, wording) = (&flow[id], Wording::new(options));
        let text = match (&block.caption.text, &block.kind) {
            (Some(text), _) if !options.code => prose(text),
            (_, BlockKind::Todo(plan)) if block.caption.draft.is_none() => prose(plan),
            _ => code(&wording.label(flow, id)),
        };
        let symbol = match (&block.caption.draft, &block.kind) {
            (Some(draft), BlockKind::Todo(_)) => Symbol::of_step(draft.key()),
            _ if flow.declarations.contains_key(&id) => Symbol::Process,
            _ => Symbol::of(block, options.exam, is_function),
        };
        let mut face = Self { symbol, text, note: None };
        if !options.exam {
            let notes = domain(block, wording).into_iter().chain(own_note(block));
            face.note = notes.reduce(|upper, lower| format!("{upper}\n\n{lower}"));
        } else if let Some(input) = validated(block, is_function) {
            face.text.extend(wording.type_beside_range(input).map(|rest| format!("\n({rest})")));
        } else {
            // An exam has no annotations, and no diamond tests this block's domain.
            face.text += &domain_line(block, wording);
        }
        face
    }

    /// Moves an input's domain from its annotation into its shape.
    pub(super) fn move_domain_inside(&mut self, block: &Block, wording: Wording) {
        if self.note.is_some() {
            self.text += &domain_line(block, wording);
            self.note = own_note(block);
        }
    }

    /// The diamond that sends a line which does not fit back to its input.
    pub(super) fn of_validation(input: &Input, wording: Wording) -> Self {
        let text = code(&wording.validation(input).unwrap_or_default());
        Self { symbol: Symbol::Decision, text, note: None }
    }

    /// A block's code as one line, whatever `text` it has.
    pub fn code_line(flow: &Flow, block: BlockId, separator: &str) -> String {
        escape::printable(&Wording::default().code(flow, block)).replace('\n', separator)
    }
}

fn own_note(block: &Block) -> Option<String> {
    block.caption.note.as_deref().map(prose)
}

fn domain(block: &Block, wording: Wording) -> Option<String> {
    let BlockKind::Input(input) = &block.kind else { return None };
    wording.domain(input).as_deref().map(code)
}

fn domain_line(block: &Block, wording: Wording) -> String {
    domain(block, wording).map(|domain| format!("\n({domain})")).unwrap_or_default()
}

pub(super) fn prose(text: &str) -> String {
    bidi::prose(&escape::printable(text))
}

fn code(text: &str) -> String {
    bidi::code(&escape::printable(text))
}

impl Symbol {
    /// The symbol of a step that has no block to go by, from the key that says what it does.
    pub(crate) fn of_step(key: &str) -> Self {
        match key {
            "input" | "output" | "open" | "read" | "write" | "close" => Self::Data,
            "if" | "elif" | "case" | "when" | "while" | "repeat" | "for" => Self::Decision,
            "call" => Self::Subroutine,
            "return" | "stop" | "start" | "end" => Self::Terminator,
            "assert" => Self::Annotation,
            "todo" => Self::Todo,
            _ => Self::Process,
        }
    }

    fn of(block: &Block, exam: bool, is_function: IsFunction) -> Self {
        let calls_function =
            || block.walk().filter_map(Expr::called_name).any(|name| is_function(&name.text));
        match &block.kind {
            BlockKind::Start | BlockKind::End => Self::Terminator,
            BlockKind::Return(_) | BlockKind::Stop => Self::Terminator,
            BlockKind::Input(_) | BlockKind::Output(_) => Self::Data,
            BlockKind::Decision(_) => Self::Decision,
            BlockKind::Each { .. } if exam => Self::Decision,
            BlockKind::Each { .. } => Self::Each,
            BlockKind::Call(call) if call.called_name().is_none() => Self::Data,
            BlockKind::Set(_) | BlockKind::Call(_) if calls_function() => Self::Subroutine,
            BlockKind::Set(_) | BlockKind::Call(_) => Self::Process,
            BlockKind::Assert(_) if exam => Self::Process,
            BlockKind::Assert(_) => Self::Annotation,
            BlockKind::Pass => Self::Pass,
            BlockKind::Todo(_) => Self::Todo,
        }
    }

    /// Its fill and its outline. Fills are pale, so that a page prints well in grey.
    pub(super) fn colours(self) -> (&'static str, &'static str) {
        match self {
            Self::Terminator => ("#e3f2e1", "#4a7c46"),
            Self::Process | Self::Subroutine | Self::Pass => ("#f4f6f8", "#546e7a"),
            Self::Data => ("#e1eefa", "#3b6ea5"),
            Self::Decision | Self::Each => ("#fdf0d5", "#b07d1a"),
            Self::Annotation => ("#fffef5", "#9e9e9e"),
            Self::Todo => ("#ffffff", "#546e7a"),
        }
    }
}
