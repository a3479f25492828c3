//! What a key holds: code, a value, plain words or a yes or no.

use super::StepParser;
use crate::base::{Code, Diagnostic, Limits, words};
use crate::syntax::code::habits;
use crate::syntax::yaml::{Entry, Kind, Node, Scalar, Style};
use crate::syntax::{Expr, ExprKind, code, keys};

impl StepParser<'_> {
    /// Reads a key's code with `parse`, however YAML quotes it.
    pub(super) fn code<T>(&mut self, entry: &Entry, parse: code::Parse<T>) -> Option<T> {
        let scalar = self.keep(filled(entry).and_then(|()| single(entry, &entry.value)))?;
        self.keep(habits::parse(scalar, self.limits, parse))
    }

    /// An expression without quotes, text within them, or a list of such values.
    pub(super) fn value(&mut self, entry: &Entry) -> Option<Expr> {
        self.keep(filled(entry))?;
        self.value_in(entry, &entry.value, self.limits.expression_depth)
    }

    /// What an `output` prints.
    pub(super) fn values(&mut self, entry: &Entry) -> Option<Vec<Expr>> {
        self.keep(not_commented_out(entry))?;
        match entry.value.scalar() {
            Some(scalar) if scalar.style == Style::Plain && !scalar.text.is_empty() => {
                let values = habits::parse(scalar, self.limits, code::expressions);
                self.keep(values.map_err(|error| unquoted(error, scalar)))
            }
            _ => self.each_value(entry, entry.value.items(), self.limits.expression_depth),
        }
    }

    /// `room` is how many more levels of nesting are allowed.
    fn value_in(&mut self, entry: &Entry, node: &Node, room: usize) -> Option<Expr> {
        let Kind::List(items) = &node.kind else { return self.single_value(entry, node, room) };
        if room == 0 {
            return self.fail(code::too_deep(node.span, self.limits));
        }
        let items = self.each_value(entry, items, room - 1)?;
        Some(Expr { kind: ExprKind::List(items), span: node.span })
    }

    /// It stops at the first mistake, since YAML cuts `[f(a, b)]` into two items that both fail.
    fn each_value(&mut self, entry: &Entry, items: &[Node], room: usize) -> Option<Vec<Expr>> {
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.value_in(entry, item, room)?);
        }
        Some(values)
    }

    fn single_value(&mut self, entry: &Entry, node: &Node, room: usize) -> Option<Expr> {
        let scalar = self.keep(single(entry, node))?;
        let limits = Limits { expression_depth: room, ..*self.limits };
        let value = match scalar.style {
            Style::Plain => {
                habits::parse(scalar, &limits, code::expression).map_err(|e| unquoted(e, scalar))
            }
            Style::Quoted | Style::Block => habits::parse(scalar, &limits, code::template),
        };
        let is_item = matches!(entry.value.kind, Kind::List(_));
        self.keep(value.map_err(|error| {
            match error.code {
                Code::ExpressionDepthLimit => code::too_deep(error.span, self.limits),
                Code::Syntax
                    if is_item && scalar.style == Style::Plain && scalar.text.contains('(') =>
                {
                    error.hint(
                        "YAML cuts a list at each comma: write such an item as `\"{max(a, b)}\"`",
                    )
                }
                _ => error,
            }
        }))
    }

    /// A template, whether or not it has quotes.
    pub(super) fn prompt(&mut self, entry: &Entry) -> Option<Expr> {
        let scalar = self.keep(filled(entry).and_then(|()| single(entry, &entry.value)))?;
        self.report.extend(cut_by_comment(scalar, true));
        self.keep(code::template(scalar, self.limits))
    }

    pub(super) fn words(&mut self, entry: &Entry) -> Option<String> {
        let scalar = self.keep(single(entry, &entry.value))?;
        self.report.extend(cut_by_comment(scalar, false));
        Some(scalar.text.clone())
    }

    pub(super) fn flag(&mut self, entry: &Entry) -> Option<bool> {
        let flag =
            entry.value.scalar().and_then(|scalar| crate::syntax::header::flag(&scalar.text));
        let message = || format!("`{}` is either `true` or `false`", entry.key.text);
        self.keep(flag.ok_or_else(|| Code::WrongShape.error(entry.place(), message())))
    }
}

/// A warning for text that a `#` cuts short. Unless `always`, a `#` before a space is fine.
pub fn cut_by_comment(scalar: &Scalar, always: bool) -> Option<Diagnostic> {
    let comment = scalar.comment.filter(|comment| always || comment.tight)?;
    let message = "YAML takes this `#` for the start of a comment, so the text ends before it";
    let hint = "put the text in quotes, with the `#` inside them if it is part of the text";
    Some(Code::CutByComment.warning(comment.span, message).hint(hint))
}

/// Refuses `output: #1`, which YAML reads as nothing and a comment.
pub(super) fn not_commented_out(entry: &Entry) -> Result<(), Diagnostic> {
    let blank = entry.value.scalar().filter(|_| entry.value.is_blank());
    match blank.and_then(|scalar| cut_by_comment(scalar, false)) {
        Some(cut) => Err(cut
            .code
            .error(cut.span, "YAML takes this for a comment")
            .hint(format!("put text in quotes, as in `{}: \"#1\"`", entry.key.text))),
        None => Ok(()),
    }
}

pub(super) fn filled(entry: &Entry) -> Result<(), Diagnostic> {
    not_commented_out(entry)?;
    if !entry.value.is_blank() {
        return Ok(());
    }
    let kind = keys::step_key(&entry.key.text).and_then(keys::kind_of);
    let message = format!("something is missing after `{}:`", entry.key.text);
    Err(Code::MissingPart
        .error(entry.key.span, message)
        .hint_if(kind.map(|kind| format!("write it like `{}`", kind.example))))
}

/// A node of this entry that must be neither a list nor a map.
pub(super) fn single<'n>(entry: &Entry, node: &'n Node) -> Result<&'n Scalar, Diagnostic> {
    let key = &entry.key.text;
    let (message, hint) = match &node.kind {
        Kind::Scalar(scalar) => return Ok(scalar),
        Kind::Map(entries) => match entries.as_slice() {
            [only] if only.value.is_blank() && node.span.start < only.key.span.start => (
                "YAML gives braces a meaning of its own, unless they are in quotes".to_owned(),
                format!("write `{key}: \"{{{}}}\"`", words::shorten(&only.key.text, 60)),
            ),
            _ => (
                format!("`{key}` holds a value, and YAML reads this as keys"),
                format!("line other keys up with `{key}`, and put text with a colon in quotes"),
            ),
        },
        Kind::List(_) | Kind::Invalid => (
            format!("`{key}` holds one thing, and YAML reads this as a list"),
            "put it in quotes if its brackets or its dash are part of it".to_owned(),
        ),
    };
    Err(Code::WrongShape.error(node.span, message).hint(hint))
}

/// Rewords the error in a value that looks like a sentence, and not like code.
pub fn unquoted(error: Diagnostic, scalar: &Scalar) -> Diagnostic {
    let text = &scalar.text;
    let is_prose = text.contains(char::is_alphabetic)
        && (text.contains('{') || !text.contains(|c| "\"“()[]+*/=<>&^".contains(c)));
    let is_rule = text.len() > 2 && text.chars().all(|c| "-=_~.+ ".contains(c));
    if !(is_prose || is_rule) || error.code == Code::ExpressionDepthLimit {
        return error;
    }
    let bare = text.trim_matches(['„', '”', '‘', '’', '«', '»']);
    let quoted = crate::syntax::quote(&words::shorten(bare, 60));
    Code::Quotes
        .error(scalar.span, "text needs quotes around it")
        .hint(format!("write `{quoted}`; without quotes, it is read as code"))
}
