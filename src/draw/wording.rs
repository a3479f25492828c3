//! A block's code in a drawing's words: `INPUT n`, `a < b?`, `RETURN total`.

use std::fmt::Display;

use super::DiagramOptions;
use super::language::{Language, fill};
use crate::base::Span;
use crate::chart::{BlockId, BlockKind, Flow};
use crate::lang::Precedence;
use crate::syntax::{
    Align, Declaration, Draft, Expr, ExprKind, FormatSpec, Input, Mode, Output, Piece, Printer,
    Stream, joined, quote,
};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Wording {
    pub language: &'static Language,
    /// Exam boards have no placeholders in text, and no hexagon.
    pub exam: bool,
}

impl Wording {
    pub fn new(options: &DiagramOptions) -> Self {
        Self { language: options.language, exam: options.exam }
    }

    /// As [`Self::code`], but an output of several lines is an `OUTPUT` for each.
    pub fn label(self, flow: &Flow, block: BlockId) -> String {
        match &flow[block].kind {
            BlockKind::Output(output) => self.output(output, self.rows(&output.values)),
            _ => self.code(flow, block),
        }
    }

    pub fn code(self, flow: &Flow, block: BlockId) -> String {
        let words = self.language;
        if let Some(declaration) = flow.declarations.get(&block) {
            return self.declaration(declaration);
        }
        if let Some(draft) = &flow[block].caption.draft {
            return self.draft(draft);
        }
        match &flow[block].kind {
            BlockKind::Start => flow.signature().unwrap_or_else(|| words.start.into()),
            BlockKind::End => words.end.into(),
            BlockKind::Stop => words.stop.into(),
            BlockKind::Set(assignments) => joined(assignments, "\n"),
            BlockKind::Input(input) => self.input(input),
            BlockKind::Output(output) => self.output(output, vec![joined(&output.values, ", ")]),
            BlockKind::Decision(condition) => fill(words.question, &[condition]),
            BlockKind::Each { variable, source } => {
                let phrase = if self.exam { words.another } else { words.for_each };
                fill(phrase, &[&variable.text, source])
            }
            BlockKind::Call(call) => self.call(call),
            BlockKind::Return(Some(value)) => format!("{} {}", words.returns, self.value(value)),
            BlockKind::Return(None) => words.returns.into(),
            BlockKind::Assert(claim) => format!("{} {claim}", words.assert),
            BlockKind::Pass => String::new(),
            BlockKind::Todo(plan) => plan.clone(),
        }
    }

    /// Under `exam`, a template is its pieces with `&` between them.
    pub fn value(self, expr: &Expr) -> String {
        let substitute = |part: &Expr| match &part.kind {
            ExprKind::Template(pieces) if self.exam => Some(joined(operands(pieces, true), " & ")),
            _ => None,
        };
        Printer { expr, substitute: &substitute }.to_string()
    }

    /// A draft reads as its finished block will, and then trails off.
    fn draft(self, draft: &Draft) -> String {
        let keyword = match draft.key() {
            "set" | "call" | "if" | "elif" | "while" | "until" => "",
            "input" => self.language.input,
            "output" => self.language.output,
            "return" => self.language.returns,
            key => &key.to_uppercase(),
        };
        format!("{} …", format!("{keyword} {}", draft.code()).trim()).trim().into()
    }

    fn declaration(self, declaration: &Declaration) -> String {
        let words = self.language;
        match declaration {
            Declaration::Constants(all) => {
                joined(all.iter().map(|each| format!("{} {each}", words.constant)), "\n")
            }
            Declaration::Variables { kind: Some(kind), .. } => {
                fill(words.declare_as, &[declaration, kind])
            }
            Declaration::Variables { .. } => format!("{} {declaration}", words.declare),
            Declaration::Globals(_) => format!("{} {declaration}", words.global),
            Declaration::Record(_) => format!("{} {declaration}", words.record),
        }
    }

    fn call(self, call: &Expr) -> String {
        let Language { open, close, input_file, output_file, .. } = self.language;
        match &call.kind {
            ExprKind::Open { name, mode } => fill(open[*mode as usize], &[&self.value(name)]),
            ExprKind::Close { name: Some(name), .. } => fill(close, &[&self.value(name)]),
            ExprKind::Close { mode: Some(Mode::Read), .. } => fill(close, &[input_file]),
            ExprKind::Close { mode: Some(_), .. } => fill(close, &[output_file]),
            ExprKind::Close { .. } => fill(close, &[&""]).trim().into(),
            _ => call.to_string(),
        }
    }

    fn input(self, input: &Input) -> String {
        let targets = joined(&input.targets, ", ");
        let targets = if input.random { format!("rand({targets})") } else { targets };
        self.transfer(&input.stream, self.language.input, self.language.read, &targets)
    }

    fn output(self, output: &Output, rows: Vec<String>) -> String {
        let statement = |row: &String| {
            let values = if row.is_empty() { "\"\"" } else { row };
            self.transfer(&output.stream, self.language.output, self.language.write, &values)
        };
        let ending = (!output.newline).then(|| format!("({})", self.language.no_line_break));
        joined(rows.iter().map(statement).chain(ending), "\n")
    }

    fn transfer(
        self,
        stream: &Stream,
        console: &str,
        [only, named]: [&'static str; 2],
        what: &dyn Display,
    ) -> String {
        match stream {
            Stream::Console => format!("{console} {what}"),
            Stream::OnlyFile => fill(only, &[what]),
            Stream::File(name) => fill(named, &[what, &self.value(name)]),
        }
    }

    /// The values that make each printed line, with commas between them.
    fn rows(self, values: &[Expr]) -> Vec<String> {
        // A board's comma prints no space, so the spaces are written out.
        if self.exam {
            let lines = Piece::lines(Piece::printed(values));
            return lines.iter().map(|line| joined(operands(line, false), ", ")).collect();
        }
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        for value in values {
            for (position, mut line) in Piece::lines(value.pieces()).into_iter().enumerate() {
                if position > 0 {
                    rows.push(joined(row.drain(..), ", "));
                }
                line.retain(|piece| piece.text() != Some(""));
                row.push(Expr::from_pieces(line, value.span));
            }
        }
        rows.push(joined(row, ", "));
        rows
    }
}

/// Each piece of a template as code. Beside an operator, a sum or the like needs brackets.
fn operands(pieces: &[Piece], are_bracketed: bool) -> impl Iterator<Item = String> {
    pieces.iter().filter(|piece| piece.text() != Some("")).map(move |piece| match piece {
        Piece::Text(text) => quote(text),
        Piece::Placeholder { value, format: Some(format) } => formatted(value, *format)
            .unwrap_or_else(|| Expr::from_pieces(vec![piece.clone()], Span::default()).to_string()),
        Piece::Placeholder { value, .. } if are_bracketed => {
            value.clone().bracketed(Precedence::Product).to_string()
        }
        Piece::Placeholder { value, .. } => value.to_string(),
    })
}

/// A format as calls of the built-ins that do the same, if there are any.
fn formatted(value: &Expr, format: FormatSpec) -> Option<String> {
    let FormatSpec { align, zeros: false, width, places } = format else { return None };
    let value = places.map_or(value.to_string(), |places| format!("fixed({value}, {places})"));
    match (align, places) {
        _ if width == 0 => Some(value),
        (Some(Align::Left), _) => Some(format!("pad_right({value}, {width})")),
        (Some(Align::Right), _) | (None, Some(_)) => Some(format!("pad_left({value}, {width})")),
        _ => None,
    }
}
