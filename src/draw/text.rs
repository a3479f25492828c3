//! A chart in words: a numbered list of its blocks, and where each leads.
//!
//! It is meant for screen readers. Each block is one line of whole sentences, with no ASCII art,
//! and its successor is named only if that is not the next line.

use super::{Diagram, DiagramOptions, Face, Language, SubChart, Symbol};
use crate::base::{escape, words};
use crate::chart::{BlockId, BlockKind, Flow};
use crate::syntax::{Declaration, Expr, ExprKind};

impl Diagram<'_> {
    /// Its sentences are English, so its blocks are too.
    pub fn text(&self) -> String {
        if self.options.language != Language::ENGLISH {
            let options = DiagramOptions { language: Language::ENGLISH, ..self.options.clone() };
            return Diagram::of(self.chart, self.flows, &options).text();
        }
        let title = self.title().map(|title| format!("Flowchart: {}", sentence(title)));
        let mut lines = vec![title.unwrap_or("Flowchart.".into())];
        let name = self.title_block.as_ref().and_then(|block| block.name.as_deref());
        lines.extend(name.map(|name| format!("By {}", sentence(name))));
        lines.extend(self.chart.header.about.as_deref().map(sentence));
        lines.push("Each block leads to the next, unless it says otherwise.".into());
        for section in self.sections() {
            let heading = section[0].section.as_deref();
            lines.extend(heading.map(|heading| format!("\nSection: {}", sentence(heading))));
            section.iter().for_each(|sub_chart| list(sub_chart, &mut lines));
        }
        lines.join("\n") + "\n"
    }
}

fn list(sub_chart: &SubChart, lines: &mut Vec<String>) {
    let name = match &sub_chart.flow.function {
        Some(name) => format!("Function {}", name.text),
        None => "Main chart".into(),
    };
    lines.push(format!("\n{name}, {}.", words::plural(sub_chart.faces.len(), "block")));
    lines.extend(sub_chart.faces().map(|(block, face)| entry(sub_chart, block, face)));
}

fn entry(sub_chart: &SubChart, block: BlockId, face: &Face) -> String {
    let flow = &sub_chart.flow;
    let mut parts = vec![format!("{}.", flow[block].number), statement(flow, block, face)];
    parts.extend(face.note.iter().map(|note| format!("Note: {}", sentence(note))));
    for exit in flow.exits(block) {
        let to = flow[exit.to].number;
        let go = if exit.to <= block { "back to" } else { "to" };
        match sub_chart.answer(block, exit.arrow.branch) {
            Some(answer @ ("Yes" | "No")) => {
                parts.push(format!("If {}, go {go} {to}.", answer.to_lowercase()));
            }
            Some("Done") => parts.push(format!("When done, go {go} {to}.")),
            Some(_) => parts.push(format!("With the next item, go {go} {to}.")),
            None if exit.to.index() == block.index() + 1 => {}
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
    let words = match name {
        _ if is_named => &rest.replace(&format!("\n{first} "), "; "),
        "Process" => &face.text.replace('\n', "; "),
        _ => &face.text,
    };
    name.to_owned()
        + &if words.trim().is_empty() { ".".into() } else { format!(": {}", sentence(words)) }
}

/// On one line, and with a full stop, so that a screen reader pauses.
fn sentence(text: &str) -> String {
    let line = escape::printable(text.trim()).replace('\n', " ");
    if line.ends_with(['.', '?', '!']) { line } else { line + "." }
}
