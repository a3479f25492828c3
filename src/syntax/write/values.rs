//! Quotes, where they are needed and nowhere else: for code, for plain words, and for values.

use std::fmt::Display;

use super::node::Node;
use crate::base::Limits;
use crate::syntax::steps::is_quoted_range;
use crate::syntax::yaml::Scalar;
use crate::syntax::yaml::quoting::{self, is_fragile, quoted};
use crate::syntax::{Alternative, Expr, ExprKind, joined, quote};

/// Words that other readers of YAML do not take for text.
const NOT_TEXT: [&str; 8] = ["null", "~", "true", "false", "yes", "no", "on", "off"];

/// Code, or anything else whose meaning no quotes can change.
pub fn code(code: impl Display) -> Node {
    let code = code.to_string();
    Node::Line(if is_plain(&code) { code } else { quoted(&code) })
}

/// A title, a note or the like.
pub fn words(words: &str) -> Node {
    let is_text = words.parse::<f64>().is_err() && !NOT_TEXT.contains(&&*words.to_lowercase());
    if is_text && is_plain(words) { Node::Line(words.to_owned()) } else { text(words) }
}

/// Text that must not be taken for code.
pub fn text(text: &str) -> Node {
    let is_block = text.contains('\n')
        && !text.starts_with('\n')
        && !text.ends_with('\n')
        && text.split('\n').all(|line| !line.ends_with(' ') && !line.contains(is_fragile));
    if is_block { Node::Block(text.to_owned()) } else { Node::Line(quoted(text)) }
}

/// What `return` holds. Code that YAML would misread goes in a placeholder, which keeps its type.
pub fn value(value: &Expr) -> Node {
    match &value.kind {
        ExprKind::List(items) => Node::List(items.iter().map(self::value).collect()),
        _ => bare(std::slice::from_ref(value)).unwrap_or_else(|| template(value)),
    }
}

/// What `output` holds. There a list is several values, so a value that is a list goes in another.
pub fn several(values: &[Expr]) -> Node {
    match values {
        [] => Node::blank(),
        [only] if !matches!(only.kind, ExprKind::List(_)) => value(only),
        _ => bare(values).unwrap_or_else(|| Node::List(values.iter().map(value).collect())),
    }
}

/// What `when` holds.
pub fn alternatives(all: &[Alternative]) -> Node {
    let one = |each: &Alternative| match &each.value.kind {
        _ if each.up_to.is_some() => code(joined(each.bounds(), " to ")),
        // A placeholder keeps this text from being read as a range.
        ExprKind::Text(words) if is_quoted_range(&Scalar::verbatim(words), &Limits::default()) => {
            text(&format!("{{{}}}", quote(words)))
        }
        _ => bare(std::slice::from_ref(&each.value)).unwrap_or_else(|| template(&each.value)),
    };
    match all {
        [only] => one(only),
        _ => Node::List(all.iter().map(one).collect()),
    }
}

/// What `prompt` holds.
pub fn template(value: &Expr) -> Node {
    text(&value.template_text())
}

pub fn listed(items: impl IntoIterator<Item: Display>) -> String {
    joined(items, ", ")
}

/// Values as code with no quotes around it, if that keeps their meaning.
fn bare(values: &[Expr]) -> Option<Node> {
    // Within code a text is not a template, and braces in one would get a warning.
    let has_braces = |part: &Expr| match &part.kind {
        ExprKind::Text(text) => text.contains('{'),
        kind => matches!(kind, ExprKind::Template(_)),
    };
    let needs_quotes = values.len() > 1 && values.iter().flat_map(Expr::walk).any(has_braces);
    Some(listed(values)).filter(|code| !needs_quotes && is_plain(code)).map(Node::Line)
}

/// Whether this is safe without quotes, in other readers of YAML and under our own error recovery.
fn is_plain(text: &str) -> bool {
    quoting::is_plain(text)
        && !matches!(text, "" | "-")
        && !text.starts_with([' ', '?', ':', '“', '‘'])
        && !text.ends_with(' ')
        && !text.contains(is_fragile)
}
