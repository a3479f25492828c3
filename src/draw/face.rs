//! What a block says, and which symbol it has: the same in every format.

use super::Options;
use crate::base::escape;
use crate::chart::{BlockId, BlockKind, Branch, Flow};
use crate::syntax::{Declaration, Draft, Input, Output, joined};

/// The colour of arrows and of words.
pub(super) const INK: &str = "#263238";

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
    pub fn new(flow: &Flow, block: BlockId, options: &Options) -> Self {
        let (declaration, code) = (flow.declarations.get(&block), code(flow, block, options.exam));
        let block = &flow[block];
        let text = match &block.caption.text {
            Some(text) if !options.code => escape::printable(text),
            _ => escape::printable(&code),
        };
        let symbol = match (&block.caption.draft, &block.kind) {
            (Some(draft), BlockKind::Todo(_)) => Symbol::of_step(draft.key()),
            _ if declaration.is_some() => Symbol::Process,
            _ => Symbol::of(&block.kind, options.exam),
        };
        let note = block.caption.note.as_deref().filter(|_| !options.exam).map(escape::printable);
        Self { symbol, text, note }
    }

    /// A block's code as one line, whatever `text` it has.
    pub fn code_line(flow: &Flow, block: BlockId, separator: &str) -> String {
        escape::printable(&code(flow, block, false)).replace('\n', separator)
    }

    /// The word beside an arrow that leaves this block.
    pub fn answer(&self, branch: Branch) -> Option<&'static str> {
        match (self.symbol, branch) {
            (Symbol::Decision, Branch::Next) => Branch::Yes.label(),
            (Symbol::Decision, Branch::Done) => Branch::No.label(),
            _ => branch.label(),
        }
    }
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

    fn of(kind: &BlockKind, exam: bool) -> Self {
        match kind {
            BlockKind::Start | BlockKind::End => Self::Terminator,
            BlockKind::Return(_) | BlockKind::Stop => Self::Terminator,
            BlockKind::Set(_) => Self::Process,
            BlockKind::Input(_) | BlockKind::Output(_) => Self::Data,
            BlockKind::Decision(_) => Self::Decision,
            BlockKind::Each { .. } if exam => Self::Decision,
            BlockKind::Each { .. } => Self::Each,
            BlockKind::Call(call) if call.called_name().is_none() => Self::Data,
            BlockKind::Call(_) => Self::Subroutine,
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

fn code(flow: &Flow, block: BlockId, exam: bool) -> String {
    if let Some(declaration) = flow.declarations.get(&block) {
        return declared(declaration);
    }
    let block = &flow[block];
    if let Some(draft) = &block.caption.draft {
        return unfinished(draft);
    }
    match &block.kind {
        BlockKind::Start => flow.signature().unwrap_or_else(|| "Start".to_owned()),
        BlockKind::End => "End".to_owned(),
        BlockKind::Stop => "Stop".to_owned(),
        BlockKind::Set(assignments) => joined(assignments, "\n"),
        BlockKind::Input(asked) => input(asked),
        BlockKind::Output(shown) => output(shown),
        BlockKind::Decision(condition) => format!("{condition}?"),
        BlockKind::Each { variable, source } if exam => {
            format!("another {} in {source}?", variable.text)
        }
        BlockKind::Each { variable, source } => format!("FOR EACH {} IN {source}", variable.text),
        BlockKind::Call(call) => call.to_string(),
        BlockKind::Return(Some(value)) => format!("RETURN {value}"),
        BlockKind::Return(None) => "RETURN".to_owned(),
        BlockKind::Assert(claim) => format!("ASSERT {claim}"),
        BlockKind::Pass => String::new(),
        BlockKind::Todo(words) => words.clone(),
    }
}

/// A draft reads as its finished block will, and then trails off.
fn unfinished(draft: &Draft) -> String {
    let keyword = match draft.key() {
        "set" | "call" | "if" | "elif" | "while" | "until" => "",
        key => &key.to_uppercase(),
    };
    format!("{} …", format!("{keyword} {}", draft.code()).trim()).trim().into()
}

fn declared(declaration: &Declaration) -> String {
    match declaration {
        Declaration::Constants(all) => {
            joined(all.iter().map(|each| format!("CONSTANT {each}")), "\n")
        }
        Declaration::Variables { kind: Some(kind), .. } => {
            format!("DECLARE {declaration} AS {kind}")
        }
        _ => format!("{} {declaration}", declaration.key().to_uppercase()),
    }
}

fn input(input: &Input) -> String {
    let targets = joined(&input.targets, ", ");
    match input.stream.name() {
        Some(file) => format!("READ {targets} FROM {file}"),
        None if input.stream.is_file() => format!("READ {targets}"),
        None if input.random => format!("INPUT rand({targets})"),
        None => format!("INPUT {targets}"),
    }
}

fn output(output: &Output) -> String {
    let keyword = if output.stream.is_file() { "WRITE" } else { "OUTPUT" };
    let values = if output.values.is_empty() { "\"\"" } else { &joined(&output.values, ", ") };
    let file = output.stream.name().map_or(String::new(), |file| format!(" TO {file}"));
    let ending = if output.newline { "" } else { "\n(no line break)" };
    format!("{keyword} {values}{file}{ending}")
}
