//! A chart's heading and its tests. A key that holds its default is left out.

use std::fmt::Display;

use super::node::{Map, Node};
use super::values::{code, text, words};
use crate::base::Limits;
use crate::syntax::{
    Expr, ExprKind, Header, Hint, Pattern, Rule, Scheme, TestCase, WeightedRule, parse_expression,
};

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
        .with_any("says", says(&test.says))
        .with_any("never", lines(&test.never))
        .with_any("writes", named(&test.writes, text))
        .with("match", test.matching.map(code))
        .with("tolerance", test.tolerance.map(|tolerance| code(format!("{tolerance:?}"))))
        .with("ignore_case", test.ignore_case.then(|| code(true)))
        .with("partial", test.partial.then(|| code(true)))
        .with("points", (test.points != 1.0).then(|| code(test.points)))
        .with("hidden", test.hidden.then(|| code(true)))
        .with_any("hints", hints(&test.hints));
    Node::Map(keys)
}

/// All of a scheme that stands above the steps.
pub(super) fn assignment(scheme: &Scheme) -> Map {
    let rule = |&WeightedRule { rule, points }: &WeightedRule| {
        let name = match rule {
            Rule::Construct(construct) => construct.to_string(),
            Rule::Builtin(builtin) => builtin.name.into(),
        };
        points.map_or(code(&name), |points| Node::Map(Map::of(&name, code(points))))
    };
    let meanings = scheme.meanings.iter().map(|(said, meant)| (words(said).inline(), words(meant)));
    Map::default()
        .with("kind", scheme.exercise.kind.map(code))
        .with("task", scheme.task().map(words))
        .with_any("hints", hints(&scheme.exercise.hints))
        .with_any("forbid", Node::List(scheme.forbid.iter().map(rule).collect()))
        .with_any("except", lines(&scheme.except))
        .with_any("require", Node::List(scheme.require.iter().map(rule).collect()))
        .with_any("meanings", Node::Map(Map(meanings.collect())))
}

fn hints(all: &[Hint]) -> Node {
    let hint = |hint: &Hint| {
        let conditions = Map::default()
            .with_any("if_says", says(&hint.if_says))
            .with_any("if_error", says(&hint.if_error));
        let text = words(&hint.text);
        if hint.is_general() { text } else { Node::Map(conditions.with("then", text)) }
    };
    Node::Rows(all.iter().map(hint).collect())
}

fn says(items: &[Vec<Pattern>]) -> Node {
    let item = |alternatives: &Vec<Pattern>| match alternatives.as_slice() {
        [only] => code(only),
        several => lines(several),
    };
    Node::List(items.iter().map(item).collect())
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
