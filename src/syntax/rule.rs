//! What a course can forbid or require, as a cases file spells it.

use strum::VariantNames;

use super::yaml::{Kind, Node};
use super::{header, keys};
use crate::base::{Code, Diagnostic, Span, words};
use crate::lang::Builtin;

/// Something that a course can forbid or require.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Construct(Construct),
    Builtin(Builtin),
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Construct {
    Goto,
    Break,
    Continue,
    Stop,
    If,
    /// Of any kind, one made with `goto` too.
    Loop,
    While,
    Repeat,
    For,
    Function,
    Recursion,
    NestedLists,
    /// A typed input that has a domain, and so asks again without the student's help.
    Validation,
    Case,
    Const,
    Declare,
    Global,
    Ref,
    Record,
    File,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct WeightedRule {
    pub rule: Rule,
    /// Without points of its own, breaking it costs every mark.
    pub points: Option<f64>,
}

/// Reads `[goto, sorted: 2]`, in which a number is what keeping that rule is worth.
pub(super) fn read_all(list: &Node, report: &mut Vec<Diagnostic>) -> Vec<WeightedRule> {
    let mut written = Vec::new();
    for item in list.items() {
        let Kind::Map(entries) = &item.kind else {
            written.extend(name(item, report).map(|name| (name, item.span, None)));
            continue;
        };
        for entry in entries {
            let points = entry.value.scalar().and_then(|scalar| header::amount(&scalar.text));
            if points.is_none() {
                let message = "a rule's points are a number that is not negative";
                report.push(Code::WrongShape.error(entry.place(), message));
            }
            written.push((entry.key.text.trim(), entry.key.span, points));
        }
    }
    // Alone, `min` and `max` are the built-ins. Beside `from` they can only be an input's keys.
    let is_one_of = |name: &str, keys: &[&str]| keys.iter().any(|it| it.eq_ignore_ascii_case(name));
    let names_keys = written.iter().any(|(name, ..)| is_one_of(name, &["from"]));
    let mut rules: Vec<WeightedRule> = Vec::new();
    for (name, span, points) in written {
        let is_key = names_keys && is_one_of(name, &["min", "max", "from"]);
        let Some(rule) = rule(if is_key { "validation" } else { name }, span, report) else {
            continue;
        };
        match rules.iter_mut().find(|earlier| earlier.rule == rule) {
            Some(earlier) => earlier.points = earlier.points.or(points),
            None => rules.push(WeightedRule { rule, points }),
        }
    }
    rules
}

pub(super) fn name<'a>(node: &'a Node, report: &mut Vec<Diagnostic>) -> Option<&'a str> {
    let word = node.scalar().map(|scalar| scalar.text.trim());
    if word.is_none() {
        let error = Code::WrongShape.error(node.span, "this is not a name");
        report.push(error.hint("write a list of names, like `[goto, sorted]`"));
    }
    word
}

fn rule(word: &str, span: Span, report: &mut Vec<Diagnostic>) -> Option<Rule> {
    let rule =
        word.parse().ok().map(Rule::Construct).or_else(|| Builtin::named(word).map(Rule::Builtin));
    if rule.is_none() {
        let names =
            Construct::VARIANTS.iter().copied().chain(Builtin::all().map(|builtin| builtin.name));
        let hint = match words::nearest(word, names) {
            _ if word.contains(',') => "put a list in brackets, like `[goto, sorted]`".into(),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "name a built-in function, or one of {}",
                keys::listed(Construct::VARIANTS, "and")
            ),
        };
        let message = format!("`{}` is nothing that a rule can be about", words::shorten(word, 40));
        report.push(Code::UnknownKey.error(span, message).hint(hint));
    }
    rule
}
