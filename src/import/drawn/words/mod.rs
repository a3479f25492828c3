//! The words of each block, as steps. Both kinds of drawing share this stage.
//!
//! `survey` first looks at all the blocks, since one alone seldom shows which words are variables.
//! Each block is then respelled as the code of a step, which the language's own parser reads. The
//! logic is never repaired. Where a reading could be another, a warning shows it.

mod assignments;
mod branches;
mod code;
mod domain;
mod exits;
mod input;
mod keywords;
mod lists;
mod loops;
mod names;
mod output;
mod plain;
mod reader;
mod sentence;
mod statements;
mod survey;
mod tokens;

use std::collections::HashSet;

use self::loops::Header;
use self::reader::{Context, Reader};
use self::survey::{Content, Survey};
use self::tokens::{Kind, Token, tokens, written};
use super::drawing::Shape;
use super::graph::Graph;
use super::paths::predecessors;
use super::steps::counting::{self, CountingLoop};
use super::steps::{Node, Work};
use crate::base::{Diagnostic, Limits, Source};

pub(super) fn is_loop_header(shape: &Shape) -> bool {
    loops::header(&tokens(&shape.text), shape.outline).is_some()
}

/// The nodes of each graph. They are of no use if an error is reported.
pub(super) fn read(
    graphs: &[Graph],
    source: &Source,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Vec<Vec<Node>> {
    let texts = |graph: &Graph| {
        Vec::from_iter(graph.blocks.iter().map(|it| with_brackets(tokens(&it.shape.text))))
    };
    let texts = Vec::from_iter(graphs.iter().map(texts));
    let (survey, surveyed) = Survey::of(graphs, &texts);
    let mut told = HashSet::new();
    let all = graphs.iter().zip(&surveyed).map(|(graph, surveyed)| {
        let successors = graph.successors();
        let predecessors = predecessors(&successors);
        let context =
            Context { source, limits, survey: &survey, graph, surveyed, successors, predecessors };
        nodes(&context, &mut told, report)
    });
    all.collect()
}

/// Mermaid refuses brackets that are not in quotes, so people write `p = pow x, y` or `r = sqrt x`.
fn with_brackets(all: Vec<Token>) -> Vec<Token> {
    let [_, sign, function, arguments @ ..] = &all[..] else { return all };
    let is_value = |token: &Token| token.is_name() || token.kind == Kind::Number;
    let is_call = match (function.text.as_str(), arguments) {
        ("pow", [base, comma, exponent]) => is_value(base) && comma.is(",") && is_value(exponent),
        ("sqrt", [number]) => is_value(number),
        _ => false,
    };
    if !is_call || !sign.is("=") {
        return all;
    }
    tokens(&format!("{}({})", written(&all[..3]), written(arguments)))
}

fn nodes(context: &Context, told: &mut HashSet<String>, report: &mut Vec<Diagnostic>) -> Vec<Node> {
    let (mut nodes, mut loops) = (Vec::new(), Vec::new());
    for position in 0..context.surveyed.len() {
        let mut reader = Reader::new(context, position);
        match reader.node(&mut loops) {
            Ok(node) => {
                nodes.push(node);
                report.extend(reader.warnings(told));
            }
            Err(error) => report.push(error),
        }
    }
    if nodes.len() == context.surveyed.len() {
        counting::expand(&mut nodes, loops);
    }
    nodes
}

impl Reader<'_> {
    fn node(&mut self, loops: &mut Vec<CountingLoop>) -> Result<Node, Diagnostic> {
        let exits = match self.content {
            Content::Test => self.answers()?.into(),
            Content::Loop(_) => self.body_and_exit()?.into(),
            _ => self.only_exit()?.into_iter().collect::<Vec<_>>(),
        };
        let mut work = match *self.content {
            Content::Test => self.test()?,
            Content::Loop(Header::Each { name, source }) => self.each(name, source)?,
            Content::Loop(Header::Count(count)) => {
                let (first, counting) = self.counter(count, exits[0])?;
                loops.push(counting);
                Work::Steps(first)
            }
            _ => Work::Steps(self.plain()?),
        };
        if let Some(caption) = work.caption() {
            caption.note.clone_from(&self.block.note);
        }
        Ok(Node { work, exits })
    }
}
