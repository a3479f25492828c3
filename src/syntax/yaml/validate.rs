//! What a chart cannot have, even where the YAML parser would take it.

use std::ops::Range;

use super::lines::is_space;
use super::quoting;
use super::source_map::SourceMap;
use crate::base::{Code, Diagnostic, Limits, Span, words};
use crate::syntax::code::habits;

/// For the tag, anchor or alias at `at`.
pub(super) fn tag_or_anchor(at: usize, source: &SourceMap) -> Diagnostic {
    let mark = source.text[at..].chars().next().unwrap_or('!');
    // A row of marks, such as `*** Menu ***`, is surely text.
    if source.text[at + mark.len_utf8()..].starts_with(mark) && mark != '!' {
        let text = source.text[at..source.line(at).end].trim_end();
        let span = source.span(at..at + text.len());
        return Code::Quotes
            .error(span, "text needs quotes around it")
            .hint(format!("write `{}`", quoting::quoted(&words::shorten(text, 60))));
    }
    let (meaning, hint) = match mark {
        '&' => ("an anchor", "put the value in quotes; to use steps twice, make them a function"),
        '*' => ("an alias", "put the value in quotes; to use steps twice, make them a function"),
        _ => ("a tag", "write `not` in place of `!`, or put the value in quotes"),
    };
    let message = format!("YAML takes this `{mark}` for {meaning}, which a chart cannot have");
    Code::Yaml.error(source.span(at..at + mark.len_utf8()), message).hint(hint)
}

/// The error for an unquoted value that swallows a line which starts with a dash.
pub(super) fn run_on(raw: Range<usize>, source: &SourceMap) -> Option<Diagnostic> {
    let written = &source.text[raw.clone()];
    let (end, next) = written
        .match_indices('\n')
        .map(|(at, _)| (at, written[at + 1..].trim_start_matches(is_space)))
        .find(|(_, next)| next.starts_with("- "))?;
    if let Some(comment) = habits::foreign_comment(written, source.span(raw.start..raw.start + end))
    {
        return Some(comment);
    }
    let dash = raw.end - next.len();
    let message = "this line is indented so far that it runs on from the value above it";
    let error = Code::Yaml
        .error(source.span(dash..dash + 1), message)
        .label(source.span(raw.start..raw.start + end), "it would be part of this")
        .hint("line its dash up with those of the steps beside it, or put `then:` or `do:` above");
    Some(error)
}

/// Rejects what the parser would get wrong: it takes a NUL for the end of the file, and loses count
/// of its place in a directive that is not ASCII.
pub(super) fn check_characters(source: &SourceMap) -> Result<(), Diagnostic> {
    let text = source.text;
    let is_stray = |c: char| c.is_control() && !matches!(c, '\n' | '\r' | '\t');
    if let Some((at, stray)) = text.char_indices().find(|&(_, c)| is_stray(c)) {
        let message = format!("there is an invisible character here (U+{:04X})", u32::from(stray));
        let span = source.span(at..at + stray.len_utf8());
        return Err(Code::Encoding.error(span, message).hint("delete it"));
    }
    let starts_line = |at: usize| at == 0 || text[..at].ends_with(['\n', '\r', '\u{feff}']);
    if let Some((at, _)) = text.match_indices("```").find(|&(at, _)| starts_line(at)) {
        let message = "this line marks code in a chat or a document, and is not part of the chart";
        let error = Code::Yaml.error(source.span(source.line(at)), message);
        return Err(error.hint("delete it, and the one like it at the other end of the chart"));
    }
    let mut percents = text.match_indices('%').map(|(at, _)| at);
    match percents.find(|&at| starts_line(at) && !text[at..].starts_with("%YAML ")) {
        Some(at) => {
            let span = source.span(at..at + 1);
            let error = Code::Yaml.error(span, "a line cannot start with `%`");
            Err(error.hint("a comment starts with `#`"))
        }
        None => Ok(()),
    }
}

pub(super) fn too_deep(span: Span, limits: &Limits) -> Diagnostic {
    let Limits { step_depth, expression_depth, .. } = limits;
    let message = format!(
        "this is nested deeper than the limit of {step_depth} for steps, or {expression_depth} \
         for lists"
    );
    Code::StepDepthLimit.error(span, message)
}
