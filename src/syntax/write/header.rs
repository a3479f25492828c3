//! A chart's heading and its tests. A key that holds its default is left out.

use std::fmt::Display;

use super::node::{Map, Node};
use super::values::{code, text, words};
use crate::base::Limits;
use crate::syntax::{Expr, ExprKind, Header, TestCase, parse_expression};

pub(super) fn heading(header: &Header) -> Map {
    Map::default()
        .with("title", header.title.as_deref().map(words))
        .with("about", header.about.as_deref().map(words))
        .with("first_index", (header.first_index != 0).then(|| code(header.first_index)))
}

pub(super) fn test(test: &TestCase) -> Node {
    let rand = test.rand.iter().map(|(name, draws)| match draws.as_slice() {
        [only] if !only.contains('\n') => (name.clone(), code(only)),
        several => (name.clone(), lines(several)),
    });
    let says = test.says.iter().map(|alternatives| match alternatives.as_slice() {
        [only] => code(only),
        several => lines(several),
    });
    let named = |all: &[(String, String)], value: fn(&str) -> Node| {
        Node::Map(Map(all.iter().map(|(name, it)| (code(name).inline(), value(it))).collect()))
    };
    let keys = Map::default()
        .with("name", test.name.as_deref().map(words))
        .with_any("given", named(&test.setup.given, returned))
        .with_any("files", named(&test.setup.files, text))
        .with_any("rand", Node::Map(Map(rand.collect())))
        .with_any("draws", lines(&test.draws))
        .with_any("input", lines(&test.input))
        .with("call", test.call.as_ref().map(code))
        .with("returns", test.returns.as_deref().map(returned))
        .with("output", test.output.as_deref().map(printed))
        .with_any("says", Node::List(says.collect()))
        .with_any("never", lines(&test.never))
        .with_any("writes", named(&test.writes, text))
        .with("match", test.matching.map(code))
        .with("tolerance", test.tolerance.map(|tolerance| code(format!("{tolerance:?}"))))
        .with("ignore_case", test.ignore_case.then(|| code(true)))
        .with("points", (test.points != 1.0).then(|| code(test.points)))
        .with("hidden", test.hidden.then(|| code(true)));
    Node::Map(keys)
}

fn lines(lines: &[impl Display]) -> Node {
    Node::List(lines.iter().map(code).collect())
}

fn printed(output: &str) -> Node {
    if output.contains('\n') { text(output) } else { code(output) }
}

/// Here quotes make text, as in a `return`, but that text is not a template.
fn returned(written: &str) -> Node {
    fn node(value: &Expr) -> Node {
        match &value.kind {
            ExprKind::Text(literal) => text(literal),
            ExprKind::List(items) => Node::List(items.iter().map(node).collect()),
            _ => code(value),
        }
    }
    parse_expression(written, &Limits::default()).map_or_else(|_| code(written), |it| node(&it))
}
