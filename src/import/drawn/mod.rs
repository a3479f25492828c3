//! Flowcharts that were drawn in a tool that cannot run them, as our own [`Document`].
//!
//! A reader for each tool gives a [`Drawing`]. The stages after that are shared: `arrows` and
//! `graph` follow its lines, `words` reads each block as steps, and `steps` nests those.

mod arrows;
mod drawing;
mod drawio;
mod graph;
mod html;
mod mermaid;
mod paths;
mod steps;
mod vocabulary;
mod words;

use std::collections::HashSet;

use self::arrows::Arrows;
use self::drawing::{Drawing, Shape};
pub(super) use self::drawio::within_png;
use self::graph::Graph;
use super::{Importer, Parsed};
use crate::base::{Code, Diagnostic, Limits, Source, check_size};
use crate::chart;
use crate::syntax::{
    Action, Declaration, Document, Expr, Function, Header, Name, StepNode, Target,
};

/// More messages than this would bury the first, and each is slow to show in a file of one line.
const MOST_REPORTED: usize = 50;

type Reader = fn(&Source, &Limits, &mut Vec<Diagnostic>) -> Result<Drawing, Diagnostic>;

pub(super) const MERMAID: Importer = Importer {
    name: "Mermaid",
    extensions: &["mmd", "mermaid", "md", "markdown"],
    is_drawing: true,
    recognises: mermaid::recognises,
    redact: Source::clone,
    parse: |source, limits| parse(source, limits, mermaid::read),
};

pub(super) const DRAWIO: Importer = Importer {
    name: "draw.io",
    extensions: &["drawio", "drawio.svg", "drawio.png"],
    is_drawing: true,
    recognises: drawio::recognises,
    redact: Source::clone,
    parse: |source, limits| parse(source, limits, drawio::read),
};

fn parse(source: &Source, limits: &Limits, read: Reader) -> Parsed {
    let mut report = Vec::new();
    let drawing = drawing(source, limits, read, &mut report);
    let named = |shape: &Shape| Some((shape.span, shape.name().strip_prefix("the ")?.to_owned()));
    let mut landmarks = Vec::from_iter(drawing.iter().flat_map(|it| &it.shapes).filter_map(named));
    landmarks.sort();
    let document = drawing.and_then(|drawing| document(&drawing, source, limits, &mut report));
    let document = document.unwrap_or_else(|error| {
        report.push(error);
        Document::default()
    });
    // Errors come first, so that one is always kept.
    report.sort_by_key(|it| (!it.is_error(), it.span.start));
    let more = report.len().saturating_sub(MOST_REPORTED);
    report.truncate(MOST_REPORTED);
    if let Some(last) = report.last_mut().filter(|_| more > 0) {
        last.notes.push(format!("{more} more messages about this drawing are left out"));
    }
    Parsed { document, diagnostics: report, landmarks }
}

fn drawing(
    source: &Source,
    limits: &Limits,
    read: Reader,
    report: &mut Vec<Diagnostic>,
) -> Result<Drawing, Diagnostic> {
    check_size(source.text().len(), limits)?;
    let mut drawing = read(source, limits, report)?;
    drawing.tidy()?;
    Ok(drawing)
}

fn document(
    drawing: &Drawing,
    source: &Source,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Result<Document, Diagnostic> {
    let arrows = Arrows::of(drawing, words::is_loop_header, report)?;
    let graphs = graph::graphs(arrows, source, limits, report)?;
    if let Some(span) = drawing.unclosed.filter(|_| !graphs.iter().any(Graph::reaches_end)) {
        report.clear();
        let hint = "end it with a line ```, or if the file was cut short, look for another copy";
        return Err(Code::Drawing
            .error(span, "the file stops before this diagram has ended")
            .hint(hint));
    }
    let all_nodes = words::read(&graphs, source, limits, report);
    let mut document = Document {
        header: Header { title: drawing.title.clone(), ..Header::default() },
        ..Document::default()
    };
    if report.iter().any(Diagnostic::is_error) {
        return Ok(document);
    }
    for (graph, nodes) in graphs.into_iter().zip(all_nodes) {
        match graph.function {
            None => {
                document.steps = steps::steps(&nodes, &Action::Stop, limits)?;
                apply_settings(graph.blocks[0].shape, &mut document);
            }
            Some(heading) => {
                let steps = steps::steps(&nodes, &Action::Return(None), limits)?;
                document.functions.push(Function { steps, ..heading });
            }
        }
    }
    declare_what_prose_may_set(&mut document);
    Ok(document)
}

/// A name that nothing sets would keep a chart from running at all. Where a block is prose, it may
/// be the one to set it, so the name is declared and the run gets as far as that block.
fn declare_what_prose_may_set(document: &mut Document) {
    let chart = chart::lower(document, &mut Vec::new());
    let bodies = document.functions.iter_mut().map(|function| &mut function.steps);
    for (flow, steps) in chart.flows.iter().zip([&mut document.steps].into_iter().chain(bodies)) {
        let Some((_, prose)) = flow.blocks().find(|(_, block)| block.unfinished().is_some()) else {
            continue;
        };
        let names =
            flow.variables().into_iter().chain(chart.main().variables()).chain(flow.globals());
        let mut known = HashSet::<&str>::from_iter(names.map(|name| &*name.text).chain(["pi"]));
        let read = flow.walk().filter_map(Expr::variable_name);
        let filled =
            flow.blocks().flat_map(|(_, block)| block.targets()).map(|it| &*it.variable.text);
        let target = |name: &str| Target::whole(Name { text: name.into(), span: prose.span });
        let targets =
            Vec::from_iter(read.chain(filled).filter(|name| known.insert(name)).map(target));
        if !targets.is_empty() {
            let declaration = Declaration::Variables { targets, kind: None };
            steps.insert(0, StepNode::new(Action::Declare(declaration), prose.span));
        }
    }
}

/// Our own export keeps the settings of the whole chart with its Start.
fn apply_settings(start: &Shape, document: &mut Document) {
    document.header.first_index = (start.key("first_index") == Some("1")).into();
    let digits = start.key("precision").and_then(|digits| digits.parse().ok());
    if let Some(digits @ 1..=15) = digits {
        document.steps.insert(0, StepNode::new(Action::Precision(digits), start.span));
    }
}
