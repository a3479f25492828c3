//! What messages may show of a file, and what they call its parts.
//!
//! Nobody who draws in Flowgorithm has seen its XML, so a line number alone would not help them.

use std::ops::Range;

use super::scope;
use crate::base::{Source, Span, words};
use crate::import::xml::Element;

/// The values of these identify a person or a computer.
const PERSONAL: [&str; 3] = ["authors", "created", "edited"];

/// The source with personal data blanked out. No span moves.
pub(super) fn redacted(source: &Source) -> Source {
    Source::new(source.name(), String::from_iter(source.text().split_inclusive('<').map(anonymous)))
}

fn anonymous(tag: &str) -> String {
    let Some(value) = personal_value(&tag.to_ascii_lowercase()) else { return tag.to_owned() };
    let blank = tag[value.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    [&tag[..value.start], &String::from_iter(blank), &tag[value.end..]].concat()
}

/// Where in a tag its value is, if that is personal. The tag may be cut short.
fn personal_value(tag: &str) -> Option<Range<usize>> {
    let is_personal =
        tag.starts_with("attribute") && tag.split(['"', '\'']).any(|part| PERSONAL.contains(&part));
    let key = tag.find("value").filter(|_| is_personal)?;
    let start = key + tag[key..].find(['"', '\''])? + 1;
    let length = tag[start..].find([char::from(tag.as_bytes()[start - 1]), '<']);
    Some(start..length.map_or(tag.len(), |length| start + length))
}

pub(super) fn landmarks(root: Element) -> Vec<(Span, String)> {
    let named = root.children_named("function").flat_map(|function| {
        let blocks = function.child("body").into_iter().flat_map(Element::descendants);
        let blocks = blocks.filter(|block| !matches!(block.name(), "body" | "then" | "else"));
        blocks.map(move |block| (block.span(), place(block, function)))
    });
    named.collect()
}

/// ``Assign block of `Main` ``.
pub(super) fn place(block: Element, function: Element) -> String {
    format!("{} block of `{}`", kind(block), words::shorten(function.text("name").trim(), 40))
}

pub(super) fn kind(block: Element) -> String {
    let name = if block.name() == "function" { "return" } else { block.name() };
    let mut letters = name.chars().take(40);
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A block's code, as Flowgorithm shows it.
pub(super) fn code(block: Element) -> String {
    let text = |name| block.text(name).trim();
    let [variable, expression] = ["variable", "expression"].map(text);
    let code = match block.name() {
        "function" => variable.to_owned(),
        "assign" | "for" if variable.is_empty() => expression.to_owned(),
        "assign" => format!("{variable} = {expression}"),
        "for" => {
            let [start, end, step] = ["start", "end", "step"].map(text);
            let direction = if text("direction") == "dec" { " decreasing" } else { "" };
            let step =
                if matches!(step, "" | "1") { String::new() } else { format!(" step {step}") };
            format!("{variable} = {start} to {end}{direction}{step}")
        }
        "declare" => {
            let names = Vec::from_iter(scope::declared(block)).join(", ");
            match scope::is_array(block) {
                true => format!("{} {names}[{}]", text("type"), text("size")),
                false => format!("{} {names}", text("type")),
            }
        }
        _ => {
            let parts = ["mode", "rotate", "color", "variable", "expression"].map(text);
            Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" ")
        }
    };
    words::shorten(code.trim(), 300)
}
