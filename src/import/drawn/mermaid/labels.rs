//! A node's outline and its text, from the way that Mermaid writes them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::import::drawn::drawing::Outline;
use crate::import::drawn::html;

/// Longer brackets come before those that they start with.
const BRACKETS: &[(&str, &str, Outline)] = &[
    ("(((", ")))", Outline::Oval),
    ("((", "))", Outline::Oval),
    ("([", "])", Outline::Oval),
    ("[[", "]]", Outline::Subroutine),
    ("[(", ")]", Outline::Box),
    ("[/", "/]", Outline::Data),
    ("[\\", "\\]", Outline::Data),
    ("[/", "\\]", Outline::Data),
    ("[\\", "/]", Outline::Data),
    ("{{", "}}", Outline::Hexagon),
    ("{", "}", Outline::Diamond),
    ("(", ")", Outline::Box),
    ("[", "]", Outline::Box),
    (">", "]", Outline::Annotation),
];

/// The values of `shape` in `A@{ shape: … }`. Any other is a box.
const NAMES: &[(&str, Outline)] = &[
    ("stadium pill terminal circle circ dbl-circ double-circle", Outline::Oval),
    (
        "sm-circ small-circle start fr-circ framed-circle stop f-circ filled-circle junction",
        Outline::Oval,
    ),
    ("diam diamond decision question", Outline::Diamond),
    ("hex hexagon prepare", Outline::Hexagon),
    ("lean-r lean-right in-out lean-l lean-left out-in trap-t trap-b", Outline::Data),
    ("sl-rect sloped-rectangle manual-input notch-rect card notched-rectangle", Outline::Input),
    ("doc document curv-trap curved-trapezoid display", Outline::Output),
    ("fr-rect framed-rectangle subproc subprocess subroutine", Outline::Subroutine),
    ("brace brace-l brace-r braces comment text odd", Outline::Annotation),
];

static ENTITY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"&?#(?:(\d+)|([a-zA-Z]+));").expect("a valid pattern"));

/// The outline that a shape's brackets give it, and what is between them.
pub(super) fn bracketed(shape: &str) -> Option<(Outline, &str)> {
    let within = |&(open, close, outline): &(&str, &str, Outline)| {
        let label = shape.strip_prefix(open)?.strip_suffix(close)?;
        // `((a + b) * (c + d))` is a rounded box, and not a circle.
        let closes_first = label.find(['(', ')']).is_some_and(|at| label[at..].starts_with(')'));
        (open.len() == 1 || !closes_first || unquoted(label).is_some()).then_some((outline, label))
    };
    BRACKETS.iter().find_map(within)
}

pub(super) fn outline_named(name: &str) -> Outline {
    let found = NAMES.iter().find(|(names, _)| names.split(' ').any(|own| own == name));
    found.map_or(Outline::Box, |&(_, outline)| outline)
}

/// What a shape stands for, if it is one that shows no words.
pub(super) fn implied(name: &str) -> Option<&'static str> {
    match name {
        "start" => Some("Start"),
        "stop" | "fr-circ" | "framed-circle" => Some("End"),
        "sm-circ" | "small-circle" | "f-circ" | "filled-circle" | "junction" => Some(""),
        _ => None,
    }
}

/// Whether Mermaid itself would refuse a label, for brackets that are not in quotes.
pub(super) fn needs_quotes(label: &str) -> bool {
    label.split('"').step_by(2).any(|bare| bare.contains(['(', ')', '[', ']', '{', '}']))
}

/// What Mermaid shows for a label between brackets. It drops the quotes around all of one.
pub(super) fn text(label: &str) -> String {
    // Backticks make it Markdown, or mark a part of it as code.
    let label = unquoted(label).unwrap_or(label).replace('`', "");
    // Older versions break a line at `\n`, but `Print \n` and a quoted one are left alone.
    let breaks =
        !label.contains('"') && !label.contains("quot;") && !label.trim_end().ends_with("\\n");
    plain(&if breaks { label.replace("\\n", "\n") } else { label })
}

/// The same for a property's value, which is YAML.
pub(super) fn value(written: &str) -> String {
    let within = |quote| written.strip_prefix(quote)?.strip_suffix(quote);
    let text = within('"').map(|text| text.replace("\\\"", "\"").replace("\\n", "\n"));
    plain(text.as_deref().or(within('\'')).unwrap_or(written))
}

fn unquoted(label: &str) -> Option<&str> {
    label.trim().strip_prefix('"')?.strip_suffix('"').filter(|inner| !inner.contains('"'))
}

fn plain(label: &str) -> String {
    let label = label.replace("\\*", "*");
    // Mermaid writes `#quot;` and `#35;` for HTML's `&quot;` and `&#35;`.
    html::plain(&ENTITY.replace_all(&label, |entity: &Captures| match entity.get(1) {
        Some(number) => format!("&#{};", number.as_str()),
        None => format!("&{};", &entity[2]),
    }))
}
