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
mod glossary;
mod text;

use std::collections::BTreeSet;

use self::declarations::Declarations;
use self::glossary::Word;
use crate::analysis::structure::structure;
use crate::analysis::{Inference, Liveness, Names, Scope};
use crate::chart::{BlockId, Chart, Flow};

const INDENT: usize = 4;

/// Writes one flow.
struct Writer<'a> {
    names: &'a Names<'a>,
    inference: &'a Inference,
    flow: &'a Flow,
    liveness: Liveness<'a>,
    /// The block whose code is being written.
    here: BlockId,
    /// For each loop around it, any increment that must be written before going round again.
    increments: Vec<Option<BlockId>>,
    /// The variable that says which state is next, in a flow that needs one.
    state: String,
    indent: usize,
    lines: String,
    used: &'a mut BTreeSet<Word>,
}

/// The title, any words that need explaining, each function, and then the main chart.
pub fn pseudocode(chart: &Chart) -> String {
    let names = Names::resolve(chart);
    let (inference, mut used) = (Inference::of(&names), BTreeSet::new());
    let scopes = names.scopes[1..].iter().chain(&names.scopes[..1]);
    let code = Vec::from_iter(
        scopes.map(|scope| Writer::new(&names, &inference, scope, &mut used).flow()),
    );
    let heading = chart.header.title.iter().chain(&chart.header.about);
    let heading = heading.flat_map(|words| text::comment(words)).map(|line| line + "\n").collect();
    let glossary = glossary::explain(&used, chart.header.first_index);
    let sections = [heading, glossary].into_iter().chain(code);
    sections.filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

impl<'a> Writer<'a> {
    fn new(
        names: &'a Names<'a>,
        inference: &'a Inference,
        scope: &'a Scope<'a>,
        used: &'a mut BTreeSet<Word>,
    ) -> Self {
        Self {
            names,
            inference,
            flow: scope.flow,
            liveness: Liveness::of(scope),
            here: scope.flow.start(),
            increments: Vec::new(),
            state: String::new(),
            indent: 0,
            lines: String::new(),
            used,
        }
    }

    fn flow(mut self) -> String {
        let declarations = Declarations::of(self.flow, self.inference);
        let body = |this: &mut Self| {
            this.declare(&declarations);
            this.statements(&structure(this.flow));
        };
        if self.flow.function.is_none() {
            body(&mut self);
            return self.lines;
        }
        let keyword = if declarations::gives_value(self.flow) { "FUNCTION" } else { "PROCEDURE" };
        let signature = self.signature(&declarations);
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
