//! Mistakes in the YAML itself, in our own words.
//!
//! The parser says what it expected, and often a line late. A beginner needs the cause, so we look
//! for common mistakes on the line where it stopped, and on the one before.

use std::ops::Range;

use saphyr_parser::ScanError;

use super::lines::is_space;
use super::source_map::SourceMap;
use super::validate::{tag_or_anchor, too_deep};
use super::{Scalar, Style, quoting, slips};
use crate::base::{Code, Diagnostic, Limits, words};
use crate::syntax::code::habits;
use crate::syntax::{InputKind, code, keys};

pub(super) fn failure(error: &ScanError, source: &SourceMap, limits: &Limits) -> Diagnostic {
    let at = source.offset(*error.marker());
    let here = Line::around(at.min(source.text.trim_end().len()), source);
    let point = source.span(at..at + source.text[at..].chars().next().map_or(0, char::len_utf8));
    let plain = |message: &str, hint: &str| Code::Yaml.error(point, message).hint(hint);
    match error.info() {
        info if info.contains("recursion limit") => too_deep(point, limits),
        info if info.contains("anchor") => tag_or_anchor(at, source),
        info if info.contains("escape") || info.contains("hexadecimal") => plain(
            "this text has a backslash that means nothing",
            r"write `\\` for a backslash, or put the text in single quotes",
        ),
        info => (here.tab())
            .or_else(|| info.contains("tab").then(|| here.and_below().find_map(|it| it.tab()))?)
            .or_else(|| here.foreign_comment())
            .or_else(|| here.before().and_then(|line| line.foreign_comment()))
            .or_else(|| here.missing_space())
            .or_else(|| here.before().and_then(|line| line.missing_space()))
            .or_else(|| here.before().and_then(|line| line.open_quote()))
            .or_else(|| here.open_quote())
            .or_else(|| here.foreign_notation())
            .or_else(|| here.broken_code(limits))
            .or_else(|| here.needs_quotes())
            .or_else(|| here.reserved_start())
            .or_else(|| here.before().and_then(|line| line.open_bracket()))
            .or_else(|| here.before().and_then(|line| line.missing_colon()))
            .or_else(|| here.missing_colon())
            .or_else(|| here.detached())
            .unwrap_or_else(|| here.misaligned()),
    }
}

/// A line, without its indentation.
struct Line<'a> {
    source: &'a SourceMap<'a>,
    indentation: Range<usize>,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn around(at: usize, source: &'a SourceMap) -> Self {
        let line = source.line(at);
        let text = source.text[line.clone()].trim_start_matches(is_space);
        Self { source, indentation: line.start..line.end - text.len(), text: text.trim_end() }
    }

    /// The nearest line above that is neither empty nor a comment.
    fn before(&self) -> Option<Self> {
        let above =
            |line: &Self| Some(Self::around(line.indentation.start.checked_sub(1)?, self.source));
        std::iter::successors(above(self), above)
            .find(|line| !line.text.is_empty() && !line.text.starts_with('#'))
    }

    fn and_below(&self) -> impl Iterator<Item = Self> {
        let (source, start) = (self.source, self.indentation.start);
        let starts = source.text[start..].match_indices('\n').map(move |(at, _)| start + at + 1);
        std::iter::once(start).chain(starts).map(move |at| Self::around(at, source))
    }

    /// An error under the end of this line, from `tail` on.
    fn error(&self, tail: &str, message: &str) -> Diagnostic {
        let end = self.indentation.end + self.text.len();
        Code::Yaml.error(self.source.span(end - tail.len()..end), message)
    }

    fn undashed(&self) -> &'a str {
        self.text.strip_prefix("- ").unwrap_or(self.text).trim_start()
    }

    fn key_and_value(&self) -> Option<(&'a str, &'a str)> {
        self.undashed().split_once(": ").map(|(key, value)| (key, value.trim_start()))
    }

    fn tab(&self) -> Option<Diagnostic> {
        let span = self.source.span(self.indentation.clone());
        self.source.text[self.indentation.clone()].contains('\t').then(|| {
            Code::Yaml
                .error(span, "this line is indented with a tab")
                .hint(self.moved_to(self.wanted_column()))
        })
    }

    /// Where a line belongs that is indented with tabs, going by the lines above it.
    fn wanted_column(&self) -> usize {
        let Some(before) = self.before() else { return 0 };
        let column = before.indentation.len() + before.text.len() - before.undashed().len();
        if before.text.ends_with(':') {
            return column + 2;
        }
        let own = self.key().map(|(key, _)| key).filter(|_| !self.text.starts_with('-'));
        let place_by = |line: Self| {
            let (action, column) = line.key()?;
            let others = keys::kind_of(action).filter(|_| line.text.starts_with('-'))?.others;
            match own {
                Some(key) => {
                    (others.contains(&key) || keys::COMMON.contains(&key)).then_some(column)
                }
                None => Some(line.indentation.len()),
            }
        };
        std::iter::successors(Some(before), Self::before).find_map(place_by).unwrap_or(column)
    }

    /// A hint that shows the line as it should be.
    fn moved_to(&self, column: usize) -> String {
        let (spaces, text) = (words::plural(column, "space"), words::shorten(self.text, 60));
        format!("start the line with {spaces}: `{}{text}`", " ".repeat(column.min(120)))
    }

    /// `// note`, as all of a line, as all of a value, or after a text.
    fn foreign_comment(&self) -> Option<Diagnostic> {
        let value = self.key_and_value().map_or("", |(_, value)| value);
        let after_text = slips::comment_after_text(value).map_or("", |at| &value[at..]);
        let comment = |tail| habits::foreign_comment(tail, self.error(tail, "").span);
        let found = [self.text, value, after_text].into_iter().find_map(comment)?;
        Some(Diagnostic { code: Code::Yaml, ..found })
    }

    fn missing_space(&self) -> Option<Diagnostic> {
        let (what, mended) = match self.text.strip_prefix('-') {
            Some(rest) if rest.starts_with(char::is_alphabetic) => ("dash", format!("- {rest}")),
            _ => {
                let (key, rest) = self.undashed().split_once(':')?;
                if !key.chars().all(char::is_alphabetic) || !rest.starts_with(|c| c != ' ') {
                    return None;
                }
                ("colon", self.text.replacen(':', ": ", 1))
            }
        };
        let error = self.error(self.text, &format!("a space is missing after the {what}"));
        Some(error.hint(format!("write `{}`", words::shorten(&mended, 80))))
    }

    fn open_quote(&self) -> Option<Diagnostic> {
        let (_, value) = self.key_and_value()?;
        let quote = value.chars().next().filter(|c| matches!(c, '"' | '\''))?;
        (!value[1..].contains(quote)).then(|| {
            self.error(value, "this text is never closed").hint(format!("add `{quote}` at its end"))
        })
    }

    fn open_bracket(&self) -> Option<Diagnostic> {
        let (_, value) = self.key_and_value()?;
        let closer = [('[', ']'), ('{', '}')].into_iter().find(|pair| value.starts_with(pair.0))?.1;
        (!value.contains(closer)).then(|| {
            self.error(value, "this bracket is not closed where YAML expects it")
                .hint(format!("add `{closer}` at its end, and indent any lines that it runs on to"))
        })
    }

    /// `when: >= 70` and `declare: n : INTEGER`, which come from textbooks, and which no quotes would mend.
    fn foreign_notation(&self) -> Option<Diagnostic> {
        let (key, value) = self.key_and_value()?;
        let error = self.error(value, "the type cannot follow a colon here");
        match (keys::step_key(key)?, value.split_once(':')) {
            ("when", _) if value.starts_with(['>', '!']) => {
                Some(code::comparison_in_when(error.span))
            }
            ("declare", Some((names, kind))) => {
                let (names, kind) = match InputKind::named(kind.trim()) {
                    Some(kind) => (words::shorten(names.trim(), 60), kind),
                    None => ("marks[30]".to_owned(), InputKind::Int),
                };
                Some(
                    error.hint(format!(
                        "write `declare: {names}`, with `as: {kind}` on the next line"
                    )),
                )
            }
            ("record", Some(_)) => {
                Some(error.hint("write it like `record: Student(name as text, mark as int)`"))
            }
            _ => None,
        }
    }

    /// A value that would have been tolerated if its code had no error. That error is the cause.
    fn broken_code(&self, limits: &Limits) -> Option<Diagnostic> {
        let (key, value) = self.key_and_value()?;
        if !value.starts_with(['"', '\'', '[']) || value.ends_with(':') || value.contains(" #") {
            return None;
        }
        let end = self.indentation.end + self.text.len();
        let scalar = Scalar::as_written(end - value.len()..end, Style::Plain, self.source);
        match keys::step_key(key)? {
            "output" | "write" | "return" | "from" | "shuffle" => {
                let hint =
                    format!("a text and a value go together like `{key}: \"Total: {{total}}\"`");
                let error = code::expressions(&scalar, limits).err()?;
                Some(if value.starts_with('[') { error } else { error.hint(hint) })
            }
            "if" | "elif" | "while" | "until" | "assert" => {
                habits::parse(&scalar, limits, code::condition).err()
            }
            _ => None,
        }
    }

    fn needs_quotes(&self) -> Option<Diagnostic> {
        let (key, value) = self.key_and_value()?;
        let is_whole = |open, close| {
            let inner = value.strip_prefix(open).and_then(|rest: &str| rest.strip_suffix(close));
            inner.is_some_and(|inner| !inner.contains([open, close]))
        };
        let message = match value.chars().next()? {
            _ if is_whole('"', '"') || is_whole('\'', '\'') || is_whole('[', ']') => return None,
            '|' | '>' if value.len() <= 2 => return None,
            '"' | '\'' => "YAML ends this value at its closing quote, and more follows".to_owned(),
            first if "[{]}|>%@`,!".contains(first) || value.starts_with("- ") => {
                format!("YAML gives a meaning of its own to a value that starts with `{first}`")
            }
            _ if value.contains(": ") || value.ends_with(':') => {
                "YAML takes the colon in this value for the end of a key".to_owned()
            }
            _ => return None,
        };
        let hint = match keys::step_key(key) {
            step if key.starts_with(['{', '[']) || step.is_some_and(|it| keys::BODIES.contains(&it)) => {
                "put each step on a line of its own, after a dash, and each of its other keys below it".into()
            }
            Some("open") => {
                "write just the name here, and `mode: write` or `mode: append` under it".into()
            }
            Some("read") => {
                "write just the variables here, and any `file:` on the next line".into()
            }
            _ => quoting(key, value),
        };
        Some(self.error(value, &message).hint(hint))
    }

    /// An item of a list, such as a hint that starts with code.
    fn reserved_start(&self) -> Option<Diagnostic> {
        let item = self.text.strip_prefix("- ")?.trim_start();
        let first = item.chars().next().filter(|&it| "`@%".contains(it))?;
        let message = format!("YAML gives a meaning of its own to text that starts with {first}");
        Some(self.error(item, &message).hint("put the whole text in quotes"))
    }

    fn missing_colon(&self) -> Option<Diagnostic> {
        let is_whole_step = self.text.starts_with("- ") && !self.undashed().contains(' ');
        (!self.text.contains(':') && !is_whole_step && !self.text.is_empty()).then(|| {
            self.error(self.undashed(), "a colon is missing on this line")
                .hint("a key has a colon after it, as in `then:` or `if: x > 0`")
        })
    }

    /// The first word, if it is a key of a step, and the column where it starts.
    fn key(&self) -> Option<(&'static str, usize)> {
        let key = keys::step_key(self.undashed().split(':').next()?)?;
        Some((key, self.indentation.len() + self.text.len() - self.undashed().len()))
    }

    /// A key or a step that is not lined up with the step that it belongs to.
    fn detached(&self) -> Option<Diagnostic> {
        let before = self.before()?;
        if self.text.starts_with('-') {
            let (action, _) = before.key()?;
            let key =
                keys::kind_of(action)?.others.iter().find(|key| matches!(**key, "then" | "do"))?;
            let error = self.error(self.text, &format!("`{key}:` is missing above this step"));
            return Some(error.hint(format!("add a line `{key}:`, lined up with `{action}`")));
        }
        let (key, column) = self.key()?;
        if !before.text.contains(':') && before.key().is_some_and(|(_, above)| above == column) {
            let error = before.error(before.undashed(), "a step with more keys needs a colon");
            return Some(error.hint(format!("write `{}:`", before.text)));
        }
        let owns = |action| keys::kind_of(action).is_some_and(|kind| kind.others.contains(&key));
        let (action, wanted) = std::iter::successors(Some(before), Self::before)
            .filter_map(|line| line.key().filter(|&(action, _)| owns(action)))
            .min_by_key(|&(_, wanted)| wanted.abs_diff(column))
            .filter(|&(_, wanted)| wanted != column)?;
        let error = self.error(self.text, &format!("`{key}` does not line up with its `{action}`"));
        Some(error.hint(self.moved_to(wanted)))
    }

    fn misaligned(&self) -> Diagnostic {
        let error = self.error(self.text, "this line does not line up with those above it");
        let column = self.indentation.len();
        let nearest = std::iter::successors(self.before(), Self::before)
            .filter(|line| self.text.starts_with('-') && line.text.starts_with('-'))
            .map(|line| line.indentation.len())
            .min_by_key(|wanted| wanted.abs_diff(column));
        match nearest.filter(|&wanted| wanted != column) {
            Some(wanted) => error.hint(self.moved_to(wanted)),
            None => error.hint(
                "the steps of a list have their dashes in one column, and the keys of a step, \
                 such as `if` and `then`, start in one column",
            ),
        }
    }
}

/// How to write a value so that YAML leaves it alone.
fn quoting(key: &str, value: &str) -> String {
    let value = words::shorten(value, 80);
    let is_code = value.starts_with(['"', '\'', '[']) || value.contains('"');
    let written = match key.to_lowercase().as_str() {
        "output" | "write" | "prompt" if is_code => {
            return format!(
                "write it as one text with placeholders, like `{key}: \"Total: {{total}}\"`"
            );
        }
        "return" | "from" | "shuffle" if is_code => format!("{{{value}}}"),
        "if" | "elif" | "while" | "for" | "case" | "when" if value.ends_with(':') => {
            return "remove the colon at the end of the line".to_owned();
        }
        _ => value,
    };
    format!("write `{key}: {}`", quoting::quoted(&written))
}
