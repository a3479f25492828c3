//! Slips: values that are good pseudocode and bad YAML, such as `output: "Total", t`.
//!
//! A slip is tolerated only if YAML would reject or misread the value, and the rest of its line
//! parses as what its key holds. Its node and its valid spelling are built from the same parts, so
//! that `--fix` cannot change what a run that works does.

use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::lines::{Value, is_space};
use super::quoting::{INDICATORS, is_plain, quoted};
use super::source_map::SourceMap;
use super::{Kind, Node, Scalar, Style};
use crate::base::{Code, Diagnostic, Limits, Span, words};
use crate::syntax::code::{habits, outside_texts};
use crate::syntax::{DecimalComma, Expr, ExprKind, code};

/// The keys that hold plain words.
const WORDS: [&str; 8] = ["prompt", "text", "note", "todo", "section", "title", "about", "task"];

pub(super) struct Slip {
    /// What was meant. Its span is all that `valid` replaces.
    pub node: Node,
    pub valid: String,
    pub warning: Diagnostic,
}

pub(super) fn tolerate(value: &Value, source: &SourceMap, limits: &Limits) -> Option<Slip> {
    let key = value.key.to_ascii_lowercase();
    let is_words = WORDS.contains(&&*key);
    let rest = source.spaced(value.range.clone());
    let length = if is_words { before_comment(&rest)? } else { before_comment_in_code(&rest) };
    let length = rest[..length].chars().count();
    let written = source.text[value.range.clone()].chars().take(length).map(char::len_utf8);
    let range = value.range.start..value.range.start + written.sum::<usize>();
    let reader = SlipParser { source, limits };
    let text = source.spaced(range.clone());
    if value.in_tests || (value.is_item && !matches!(&*key, "set" | "output")) || is_plain(&text) {
        return None;
    }
    let read = reader_of(&key, value.is_item)?;
    if is_valid_yaml(&rest) {
        return None;
    }
    let (node, mut valid) = read(&reader, range)?;
    // No text can be divided, so this `//` can only start a comment.
    if let Some(at) = comment_after_text(&text) {
        valid = format!("{}#{}", &text[..at], &text[at + "//".len()..]);
    }
    let lead = value.lead();
    let hint = format!(
        "write `{lead} {}`, or let `lozenge check --fix` do it",
        words::shorten(&valid, 100)
    );
    let warning = Code::Slip
        .warning(node.span, cause(&text))
        .label(node.span, "Lozenge reads it as you meant it, but other tools will not")
        .hint(hint);
    Some(Slip { node, valid, warning })
}

/// Valid YAML for what a key was meant to hold, which is also valid between braces.
pub(super) fn valid_form(
    key: &str,
    range: Range<usize>,
    source: &SourceMap,
    limits: &Limits,
) -> Option<String> {
    match reader_of(key, false) {
        Some(read) => read(&SlipParser { source, limits }, range).map(|(_, valid)| valid),
        None => matches!(key, "declare" | "global" | "record" | "read")
            .then(|| quoted(&source.spaced(range))),
    }
}

type Reader<'a> = fn(&SlipParser<'a>, Range<usize>) -> Option<Meant>;

fn reader_of<'a>(key: &str, is_item: bool) -> Option<Reader<'a>> {
    Some(match key {
        _ if WORDS.contains(&key) => SlipParser::words,
        "output" | "write" if !is_item => SlipParser::values,
        "when" => SlipParser::alternatives,
        "output" | "return" | "from" | "shuffle" | "open" | "close" | "file" => SlipParser::value,
        "set" | "const" => |it, range| it.code(range, code::assignments),
        "for" => |it, range| it.code(range, code::for_header),
        "input" => |it, range| it.code(range, code::targets),
        "if" | "elif" | "while" | "until" | "assert" | "call" | "min" | "max" | "digits"
        | "case" => |it, range| it.code(range, code::condition),
        _ => return None,
    })
}

fn cause(text: &str) -> String {
    match text.chars().next().unwrap_or(' ') {
        '"' | '\'' => "in YAML, a value that starts with a quote ends at the closing one".into(),
        '[' => "YAML takes the brackets and commas in this code for its own".into(),
        first if INDICATORS.contains(first) || text.starts_with("- ") => {
            format!("in YAML, a value that starts with `{first}` needs quotes around it")
        }
        _ if text.contains(" #") => "in YAML, a value with a `#` needs quotes around it".into(),
        _ => "in YAML, a value with a colon needs quotes around it".into(),
    }
}

/// Whether YAML reads this as one quoted text, or as a list whose items it has not cut in two.
pub(super) fn is_valid_yaml(rest: &str) -> bool {
    let is_whole = |item: &str| {
        let depth = outside_texts(item).map(|(_, c)| i64::from(c == '(') - i64::from(c == ')'));
        depth.sum::<i64>() == 0
    };
    rest.starts_with(['"', '\'', '['])
        && Parser::new_from_str(rest).all(|event| match event {
            Ok((Event::Scalar(item, ScalarStyle::Plain, _, tag), _)) => {
                tag.is_none() && is_whole(&item)
            }
            Ok((Event::MappingStart(..), _)) | Err(_) => false,
            Ok(_) => true,
        })
}

/// The length of plain words. There is none if a `#` may be part of them, as in `No: #1`.
fn before_comment(rest: &str) -> Option<usize> {
    match rest.split_once(" #") {
        Some((words, comment)) => comment.starts_with(' ').then(|| words.trim_end().len()),
        None => Some(rest.len()),
    }
}

pub(super) fn before_comment_in_code(rest: &str) -> usize {
    let comment = outside_texts(rest).find(|&(at, c)| c == '#' && rest[..at].ends_with(is_space));
    comment.map_or(rest.len(), |(at, _)| rest[..at].trim_end().len())
}

/// Where a comment of another language starts, after a whole quoted text.
pub(super) fn comment_after_text(value: &str) -> Option<usize> {
    let at = habits::comment_starts(value).next().filter(|_| value.starts_with(['"', '\'']))?;
    is_valid_yaml(&value[..at]).then_some(at)
}

struct SlipParser<'a> {
    source: &'a SourceMap<'a>,
    limits: &'a Limits,
}

/// A node, and valid YAML for it.
type Meant = (Node, String);

impl SlipParser<'_> {
    fn scalar(&self, range: Range<usize>, style: Style) -> Scalar {
        Scalar::as_written(range, style, self.source)
    }

    fn code<T>(&self, range: Range<usize>, parse: code::Parse<T>) -> Option<Meant> {
        let scalar = self.scalar(range, Style::Plain);
        parse(&scalar, self.limits).ok()?;
        let valid = quoted(&scalar.text);
        Some((scalar.into(), valid))
    }

    fn words(&self, range: Range<usize>) -> Option<Meant> {
        let scalar = self.scalar(range, Style::Quoted);
        let text = &scalar.text;
        let is_unclosed = text.starts_with('[') && !text.contains(']');
        if is_unclosed || text.starts_with(['"', '\'', '“', '‘', '|', '>', '&', '*', '!']) {
            return None;
        }
        code::template(&scalar, self.limits).ok()?;
        let valid = quoted(text);
        Some((scalar.into(), valid))
    }

    fn value(&self, range: Range<usize>) -> Option<Meant> {
        let scalar = self.scalar(range.clone(), Style::Plain);
        if scalar.text.starts_with('{') {
            return self.words(range);
        }
        Some(self.item(&code::expression(&scalar, self.limits).ok()?))
    }

    fn values(&self, range: Range<usize>) -> Option<Meant> {
        let scalar = self.scalar(range.clone(), Style::Plain);
        if scalar.text.starts_with('{') {
            return self.words(range);
        }
        Some(match code::expressions(&scalar, self.limits).ok()?.as_slice() {
            [only] => self.item(only),
            several => self.list(several, scalar.span),
        })
    }

    fn alternatives(&self, range: Range<usize>) -> Option<Meant> {
        let scalar = self.scalar(range, Style::Plain);
        let all = code::alternatives(&scalar, self.limits).ok()?;
        if all.iter().any(|each| each.up_to.is_some()) {
            let valid = quoted(&scalar.text);
            return Some((scalar.into(), valid));
        }
        Some(self.list(&Vec::from_iter(all.into_iter().map(|each| each.value)), scalar.span))
    }

    fn list(&self, items: &[Expr], span: Span) -> Meant {
        let (nodes, valid): (_, Vec<_>) = items.iter().map(|item| self.item(item)).unzip();
        let mut valid = valid.into_iter();
        let mut joined = valid.next().unwrap_or_default();
        for (pair, next) in items.windows(2).zip(valid) {
            // A space would hide a decimal comma from its warning.
            joined += if DecimalComma::among(pair).is_empty() { ", " } else { "," };
            joined += &next;
        }
        (Node { kind: Kind::List(nodes), span }, format!("[{joined}]"))
    }

    /// A text that is a whole item is a template, as it is in any YAML list of values.
    fn item(&self, expr: &Expr) -> Meant {
        let range = expr.span.start..expr.span.end;
        let text = self.source.spaced(range.clone());
        match &expr.kind {
            ExprKind::List(items) => return self.list(items, expr.span),
            ExprKind::Text(_) => {
                if let Some(meant) = self.text(range.clone()) {
                    return meant;
                }
            }
            _ => {}
        }
        let valid = match is_plain(&text) && !text.contains([',', '[', ']', '{', '}', '“', '‘'])
        {
            true => text,
            false => expr.sum_as_template().unwrap_or_else(|| quoted(&format!("{{{text}}}"))),
        };
        (self.scalar(range, Style::Plain).into(), valid)
    }

    fn text(&self, range: Range<usize>) -> Option<Meant> {
        let written = self.source.spaced(range.clone());
        let valid = super::mask::straightened(&written).unwrap_or(written);
        let events: Vec<_> = Parser::new_from_str(&valid).collect::<Result<_, _>>().ok()?;
        let scalar = events.iter().find_map(|(event, _)| match event {
            Event::Scalar(text, style, ..) if *style != ScalarStyle::Plain => {
                Some(Scalar::new(text, *style, range.clone(), self.source))
            }
            _ => None,
        })?;
        code::template(&scalar, self.limits).ok()?;
        Some((scalar.into(), valid.clone()))
    }
}
