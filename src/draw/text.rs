//! A chart in words: a numbered list of its blocks, and where each leads.
//!
//! It is meant for screen readers. Each block is one line of whole sentences, with no ASCII art,
//! and its successor is named only if that is not the next line.

use super::{Drawing, Face, Symbol};
use crate::base::{escape, words};
use crate::chart::{BlockId, BlockKind, Flow};
use crate::syntax::{Declaration, Expr, ExprKind};

pub fn text(drawing: &Drawing) -> String {
    let header = &drawing.chart.header;
    let title = header.title.as_deref().filter(|title| !title.trim().is_empty());
    let title =
        title.map_or("Flowchart.".into(), |title| format!("Flowchart: {}", sentence(title)));
    let mut lines = vec![title];
    lines.extend(header.about.as_deref().map(sentence));
    lines.push("Each block leads to the next, unless it says otherwise.".into());
    for flow in drawing.flows {
        let name = match flow.function {
            Some(_) => format!("Function {}", flow.name()),
            None => "Main chart".into(),
        };
        let faces = drawing.faces(flow);
        lines.push(format!("\n{name}, {}.", words::plural(faces.len(), "block")));
        lines.extend(faces.iter().map(|(block, face)| entry(flow, *block, face)));
    }
    lines.join("\n") + "\n"
}

fn entry(flow: &Flow, block: BlockId, face: &Face) -> String {
    let number = flow[block].number;
    let mut parts = vec![format!("{number}."), statement(flow, block, face)];
    parts.extend(face.note.iter().map(|note| format!("Note: {}", sentence(note))));
    for exit in flow.exits(block) {
        let to = flow[exit.to].number;
        let go = if to <= number { "back to" } else { "to" };
        match face.answer(exit.arrow.branch) {
            Some(answer @ ("Yes" | "No")) => {
                parts.push(format!("If {}, go {go} {to}.", answer.to_lowercase()));
            }
            Some("Done") => parts.push(format!("When done, go {go} {to}.")),
            Some(_) => parts.push(format!("With the next item, go {go} {to}.")),
            None if to == number + 1 => {}
            None => parts.push(format!("Go {go} {to}.")),
        }
    }
    parts.join(" ")
}

/// A block's words, after the name of its kind unless they open with that already.
fn statement(flow: &Flow, block: BlockId, face: &Face) -> String {
    let name = match (&flow[block].kind, face.symbol) {
        _ if flow.declarations.contains_key(&block) => match flow.declarations[&block] {
            Declaration::Constants(_) => "Constant",
            Declaration::Variables { .. } => "Declare",
            Declaration::Globals(_) => "Global",
            Declaration::Record(_) => "Record",
        },
        (BlockKind::Start, _) => "Start",
        (BlockKind::End, _) => "End",
        (BlockKind::Stop, _) => "Stop",
        (BlockKind::Return(_), _) => "Return",
        (BlockKind::Input(input), _) if input.stream.is_file() => "Read",
        (BlockKind::Output(output), _) if output.stream.is_file() => "Write",
        (BlockKind::Input(_), _) => "Input",
        (BlockKind::Output(_), _) => "Output",
        (BlockKind::Assert(_), _) => "Assert",
        (BlockKind::Call(Expr { kind: ExprKind::Open { .. }, .. }), _) => "Open",
        (BlockKind::Call(Expr { kind: ExprKind::Close { .. }, .. }), _) => "Close",
        (BlockKind::Call(_), _) => "Call",
        (BlockKind::Pass, _) => "Do nothing",
        (BlockKind::Todo(_), _) => "To do",
        (BlockKind::Set(_), _) => "Process",
        (_, Symbol::Each) => "Loop",
        _ => "Decision",
    };
    let (first, rest) = face.text.split_once(' ').unwrap_or((&face.text, ""));
    let is_named = first == name.to_uppercase() || face.text == name;
    let words = if is_named { rest } else { &face.text };
    let words = if name == "Process" { &words.replace('\n', "; ") } else { words };
    name.to_owned()
        + &if words.trim().is_empty() { ".".into() } else { format!(": {}", sentence(words)) }
}

/// On one line, and with a full stop, so that a screen reader pauses.
fn sentence(text: &str) -> String {
    let line = escape::printable(text.trim()).replace('\n', " ");
    if line.ends_with(['.', '?', '!']) { line } else { line + "." }
}
