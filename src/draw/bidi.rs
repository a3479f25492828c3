//! Labels that have right-to-left text in them.
//!
//! Left to itself, Unicode's algorithm would show `x = س - 1` as `x = 1 - س`. So each name and each
//! text is put in an isolate, which has a direction of its own and none for its neighbours.

use unicode_bidi::format_chars::{LRE, LRI, LRM, PDI, RLI, RLO};
use unicode_bidi::{BidiClass, Direction, bidi_class, get_base_direction};

/// Plain words run in the direction of their first letter.
pub(super) fn prose(text: &str) -> String {
    mark_each_line(text, |line| isolated(&without_controls(line)))
}

/// Code runs from left to right.
pub(super) fn code(text: &str) -> String {
    mark_each_line(text, |line| expression(&mut without_controls(line).chars().peekable(), None))
}

/// The lines of a wrapped label. An isolate ends with its line, so one that is cut is opened again.
pub(super) fn reopen_isolates<'a>(lines: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut open = String::new();
    let carry = |line: &str| {
        if open.is_empty() && !line.contains([LRI, RLI]) {
            return line.to_owned();
        }
        // Graphviz takes a line's direction from its first letter, even one in an isolate.
        let start = format!("{LRM}{open}{line}");
        for character in line.chars() {
            match character {
                LRI | RLI => open.push(character),
                PDI => _ = open.pop(),
                _ => {}
            }
        }
        start.chars().chain(open.chars().map(|_| PDI)).collect()
    };
    lines.into_iter().map(carry).collect()
}

/// Whether it embeds, overrides or isolates.
pub(super) fn is_control(character: char) -> bool {
    matches!(character, LRE..=RLO | LRI..=PDI)
}

/// A line's runs from left to right, without controls, and whether each reads from the right.
#[cfg(feature = "print")]
pub(super) fn visual_runs(line: &str) -> Vec<(String, bool)> {
    let info = unicode_bidi::ParagraphBidiInfo::new(line, Some(unicode_bidi::Level::ltr()));
    let (levels, runs) = info.visual_runs(0..line.len());
    let run = |run: std::ops::Range<usize>| {
        (without_controls(&line[run.clone()]).replace(LRM, ""), levels[run.start].is_rtl())
    };
    runs.into_iter().map(run).collect()
}

/// Text that reads from the right, as parts from the left that each come out right when set alone.
///
/// Alone, the spaces and marks at its ends would be set left to right, so they are turned here.
/// An override would do that too, but a PDF would then give its character for every space.
#[cfg(feature = "print")]
pub(super) fn visual_parts(text: &str) -> Vec<String> {
    let is_neutral = |it| !is_right_to_left(it) && bidi_class(it) != BidiClass::NSM;
    let (before, rest) = text.split_at(text.len() - text.trim_start_matches(is_neutral).len());
    let (letters, after) = rest.split_at(rest.trim_end_matches(is_neutral).len());
    let mirrored = |it| unicode_bidi_mirroring::get_mirrored(it).unwrap_or(it);
    let turned = |marks: &str| marks.chars().rev().map(mirrored).collect();
    let parts: [String; 3] = [turned(after), letters.into(), turned(before)];
    parts.into_iter().filter(|part| !part.is_empty()).collect()
}

fn mark_each_line(text: &str, line: impl Fn(&str) -> String) -> String {
    match text.contains(is_right_to_left) {
        true => Vec::from_iter(text.split('\n').map(line)).join("\n"),
        false => without_controls(text),
    }
}

/// Those that were pasted in could turn round the code after them.
fn without_controls(text: &str) -> String {
    text.replace(is_control, "")
}

fn is_right_to_left(character: char) -> bool {
    matches!(bidi_class(character), BidiClass::R | BidiClass::AL | BidiClass::AN)
}

fn isolated(text: &str) -> String {
    match get_base_direction(text) {
        _ if !text.contains(is_right_to_left) => text.to_owned(),
        Direction::Rtl => format!("{RLI}{text}{PDI}"),
        _ => format!("{LRI}{text}{PDI}"),
    }
}

type Characters<'a> = std::iter::Peekable<std::str::Chars<'a>>;

/// Reads code to its end, or in a placeholder up to `closing`.
fn expression(rest: &mut Characters, closing: Option<char>) -> String {
    let mut marked = String::new();
    while let Some(character) = rest.next_if(|&next| Some(next) != closing) {
        if character == '"' {
            marked += &format!("\"{}", isolated(&literal(rest, closing.is_none())));
            marked.extend(rest.next());
        } else if unicode_ident::is_xid_continue(character) {
            let others =
                std::iter::from_fn(|| rest.next_if(|&it| unicode_ident::is_xid_continue(it)));
            marked += &isolated(&String::from_iter([character].into_iter().chain(others)));
        } else {
            marked.push(character);
        }
    }
    marked
}

/// Reads a text up to its closing quote.
fn literal(rest: &mut Characters, has_placeholders: bool) -> String {
    let mut marked = String::new();
    while let Some(character) = rest.next_if(|&next| next != '"') {
        let is_closed = || rest.clone().any(|later| later == '}');
        match character {
            '\\' => marked.extend([character].into_iter().chain(rest.next())),
            '{' if has_placeholders && is_closed() => {
                marked += &format!("{LRI}{{{}", expression(rest, Some('}')));
                marked.extend(rest.next().into_iter().chain([PDI]));
            }
            _ => marked.push(character),
        }
    }
    marked
}
