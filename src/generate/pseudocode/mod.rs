//! A chart as pseudocode, in the style of Cambridge IGCSE Computer Science.
//!
//! That style has fewer words than a chart. Where it has none we make one up and explain it at the
//! top, since rewriting the algorithm around the gap would no longer show what was drawn.

mod blocks;
mod builtins;
mod control;
mod counting;
mod declarations;
mod expressions;
mod files;
mod glossary;
mod text;

use std::collections::BTreeSet;

use self::declarations::Declarations;
use self::glossary::Word;
use super::handles::Handles;
use crate::analysis::structure::{Statement, structure};
use crate::analysis::{CallGraph, EffectAnalysis, Inference, Liveness, Names, Scope};
use crate::chart::{BlockId, Chart, Flow};

const INDENT: usize = 4;

/// Writes one flow.
struct Writer<'a> {
    analysis: &'a EffectAnalysis<'a>,
    names: &'a Names<'a>,
    inference: &'a Inference,
    handles: Option<&'a Handles<'a>>,
    scope: &'a Scope<'a>,
    flow: &'a Flow,
    liveness: Liveness<'a>,
    /// The block whose code is being written.
    here: BlockId,
    /// For each loop around it, any increment that must be written before going round again.
    increments: Vec<Option<BlockId>>,
    /// The variable that says which state is next, in a flow that needs one.
    state: String,
    /// The variable that takes a result which the chart drops.
    unused: String,
    indent: usize,
    lines: String,
    used: &'a mut BTreeSet<Word>,
}

/// The title, any words that need explaining, what all flows share, each function, and then the
/// main chart.
pub fn pseudocode(chart: &Chart) -> String {
    pseudocode_of(chart, None)
}

/// The same with only the flow of this name, if one is given.
pub(crate) fn pseudocode_of(chart: &Chart, only: Option<&str>) -> String {
    let only = only.and_then(|name| chart.flow(name));
    let is_wanted = |&flow: &usize| only.is_none_or(|only| std::ptr::eq(only, &chart.flows[flow]));
    let names = Names::resolve(chart);
    let analysis = EffectAnalysis::of(&names, &CallGraph::of(&names));
    let mut used = BTreeSet::from_iter(chart.main().precision.map(Word::Precision));
    let flows = Vec::from_iter(chart.flows.iter().map(structure));
    let handles = Handles::of(&names, &flows);
    let declarations = Vec::from_iter(
        chart.flows.iter().map(|it| Declarations::of(it, &names, &analysis.inference)),
    );
    let mut write = |flow: usize, part: &dyn Fn(Writer) -> String| {
        part(Writer::new(&analysis, handles.as_ref(), &names.scopes[flow], &mut used))
    };
    let mut code = vec![write(0, &|writer| writer.top(&declarations))];
    code.extend(
        (1..flows.len())
            .chain([0])
            .filter(is_wanted)
            .map(|it| write(it, &|writer| writer.flow(&declarations[it], &flows[it]))),
    );
    let heading = chart.header.title.iter().chain(&chart.header.about);
    let heading =
        heading.flat_map(|words| text::comment(words)).map(|line| line + "\n").collect::<String>();
    let glossary = glossary::explain(&used, chart.header.first_index);
    let sections = [heading, glossary].into_iter().chain(code);
    sections.filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

impl<'a> Writer<'a> {
    fn new(
        analysis: &'a EffectAnalysis<'a>,
        handles: Option<&'a Handles<'a>>,
        scope: &'a Scope<'a>,
        used: &'a mut BTreeSet<Word>,
    ) -> Self {
        Self {
            analysis,
            names: analysis.names,
            inference: &analysis.inference,
            handles,
            scope,
            flow: scope.flow,
            liveness: Liveness::of(scope),
            here: scope.flow.start(),
            increments: Vec::new(),
            state: String::new(),
            unused: String::new(),
            indent: 0,
            lines: String::new(),
            used,
        }
    }

    fn flow(mut self, declarations: &Declarations, statements: &[Statement]) -> String {
        let body = |this: &mut Self| {
            this.declare(declarations);
            this.statements(statements);
        };
        if self.flow.function.is_none() {
            body(&mut self);
            return self.lines;
        }
        let keyword = if self.flow.gives_value() { "FUNCTION" } else { "PROCEDURE" };
        let signature = self.signature(declarations);
        self.line(&format!("{keyword} {signature}"));
        self.indented(INDENT, body);
        self.line(&format!("END{keyword}"));
        self.lines
    }

    fn line(&mut self, line: &str) {
        self.lines.extend(std::iter::repeat_n(' ', self.indent));
        self.lines.extend([line, "\n"]);
    }

    fn indented(&mut self, columns: usize, write: impl FnOnce(&mut Self)) {
        self.indent += columns;
        write(self);
        self.indent -= columns;
    }

    /// Makes a block the current one, and writes its caption as comments.
    fn enter(&mut self, block: BlockId) {
        self.here = block;
        let caption = &self.flow[block].caption;
        let words = caption.text.iter().chain(&caption.note);
        words.flat_map(|words| text::comment(words)).for_each(|line| self.line(&line));
    }

    fn uses(&mut self, word: Word) {
        self.used.insert(word);
    }
}
