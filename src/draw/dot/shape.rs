//! Symbols and words as the attributes of a node.

use crate::draw::Symbol;
use crate::draw::wrap::wrap;

/// The attributes of a node with this symbol and these words.
pub(super) fn shape(symbol: Symbol, text: &str) -> String {
    let outline = match symbol {
        Symbol::Terminator => r#"shape=box, style="rounded,filled""#,
        Symbol::Process => "shape=box",
        Symbol::Subroutine => "shape=box, penwidth=0, margin=0, width=0, height=0",
        Symbol::Data => "shape=parallelogram, margin=0",
        Symbol::Decision => "shape=diamond, margin=0.02, height=0.6",
        Symbol::Each => "shape=hexagon, margin=0.02",
        Symbol::Annotation => "shape=note",
        Symbol::Pass => "shape=box, width=0.4, height=0.2",
        Symbol::Todo => r#"shape=box, style="dashed,filled""#,
    };
    let (fill, line) = symbol.colours();
    let label = match symbol {
        Symbol::Subroutine => double_sided(text),
        _ => label(text, symbol.columns()),
    };
    format!(r#"label={label}, {outline}, fillcolor="{fill}", color="{line}""#)
}

/// Graphviz has no box with double sides, but a table of three cells looks like one.
fn double_sided(text: &str) -> String {
    let escape = |line: String| {
        let line = line.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        line.replace('\\', r"\\").replace(']', "&#93;")
    };
    let lines: Vec<_> = wrap(text, Symbol::Subroutine.columns()).into_iter().map(escape).collect();
    let table = r#"<table border="0" cellborder="1" cellspacing="0" cellpadding="3">"#;
    let middle = format!(r#"<td cellpadding="6">{}</td>"#, lines.join("<br/>"));
    format!("<{table}<tr><td></td>{middle}<td></td></tr></table>>")
}

pub(super) fn label(text: &str, columns: usize) -> String {
    let escape =
        |line: String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    let lines: Vec<String> = wrap(text, columns).into_iter().map(escape).collect();
    format!("\"{}\"", lines.join(r"\n"))
}
