//! Habits from English, arithmetic and other languages, in code that does not parse.
//!
//! A syntax error says where the parser stopped, which is seldom the cause. So the code at that
//! place is rewritten, and the rewrite is offered only if all of the code then parses.

use std::ops::Range;

use unicode_ident::is_xid_continue;

use super::{Parse, outside_texts};
use crate::base::{Code, Diagnostic, Limits, Span, words};
use crate::lang::Builtin;
use crate::syntax::yaml::{Scalar, Style};

/// Each costs a parse.
const MAX_REWRITES: usize = 6;

/// It is given the code, and the place of its error.
type Habit = fn(&str, Range<usize>) -> Option<Rewrite>;

const HABITS: [Habit; 5] = [signs, comparison, number, percentage, method];

const SIGNS: [(&str, &str); 5] =
    [("===", "=="), ("!==", "!="), ("=/=", "!="), ("=<", "<="), ("=>", ">=")];

/// These may follow `is`. Each comes before any that it starts with.
const COMPARISONS: &[(&str, &[&str])] = &[
    (">=", &["greater than or equal to", "more than or equal to", "at least", ">="]),
    ("<=", &["less than or equal to", "at most", "<="]),
    (">", &["greater than", "more than", "bigger than", "above", ">"]),
    ("<", &["less than", "smaller than", "below", "<"]),
    ("not in", &["not in"]),
    ("in", &["in"]),
    ("!=", &["not equal to", "not equals", "does not equal", "not ==", "not =", "not"]),
    ("==", &["equal to", "equals"]),
];

/// Methods whose object is the first argument of a built-in, with that built-in's name.
const METHODS: &[(&str, &[&str])] = &[
    ("append", &["append", "push", "add"]),
    ("insert", &["insert"]),
    ("len", &["len", "length", "size"]),
    ("upper", &["upper", "toupper", "touppercase"]),
    ("lower", &["lower", "tolower", "tolowercase"]),
    ("trim", &["trim", "strip"]),
    ("find", &["find", "index", "indexof"]),
    ("split", &["split"]),
    ("replace", &["replace"]),
];

struct Rewrite {
    range: Range<usize>,
    code: String,
    message: &'static str,
}

/// Parses code, and explains any error that comes from a habit.
pub fn parse<T>(scalar: &Scalar, limits: &Limits, parse: Parse<T>) -> Result<T, Diagnostic> {
    parse(scalar, limits).map_err(|error| {
        let rewritten = || {
            let Rewrite { range, code, message } = rewrite(&scalar.text, limits, parse)?;
            let hint = format!("write `{}`", words::shorten(&code, 80));
            Some(Code::Syntax.error(scalar.span_of(range), message).hint(hint))
        };
        trailing_comment(scalar, limits, parse).or_else(rewritten).unwrap_or(error)
    })
}

/// The code without its habits, or as it is if that would not make it parse.
pub fn respelled<T>(text: &str, limits: &Limits, parse: Parse<T>) -> String {
    let mut respelled = text.to_owned();
    if let Some(Rewrite { range, code, .. }) = rewrite(text, limits, parse) {
        respelled.replace_range(range, &code);
    }
    respelled
}

/// One rewrite that covers all that are needed. Its message is that of the first.
fn rewrite<T>(written: &str, limits: &Limits, parse: Parse<T>) -> Option<Rewrite> {
    let (mut text, mut message) = (written.to_owned(), None);
    let (mut start, mut tail) = (usize::MAX, usize::MAX);
    for _ in 0..=MAX_REWRITES {
        let Err(Diagnostic { span, .. }) = parse(&Scalar::verbatim(&text), limits) else {
            let message = message?;
            let code = text[start..text.len() - tail].to_owned();
            return Some(Rewrite { range: start..written.len() - tail, code, message });
        };
        let next = HABITS.iter().find_map(|habit| habit(&text, span.start..span.end))?;
        (start, tail) = (start.min(next.range.start), tail.min(text.len() - next.range.end));
        message.get_or_insert(next.message);
        text.replace_range(next.range, &next.code);
    }
    None
}

/// `=<` and `===`, where the parser stops at the second sign or the third.
fn signs(text: &str, error: Range<usize>) -> Option<Rewrite> {
    let start = text[..error.start].trim_end_matches(['=', '!']).len();
    let (wrong, right) = SIGNS.iter().find(|(wrong, _)| text[start..].starts_with(wrong))?;
    let message = "there is no such comparison";
    Some(Rewrite { range: start..start + wrong.len(), code: (*right).into(), message })
}

/// `is not` and `is greater than`.
fn comparison(text: &str, error: Range<usize>) -> Option<Rewrite> {
    let after_is = after_phrase(text, error.start, "is");
    let rest = text[after_is.unwrap_or(error.start)..].trim_start();
    let found = COMPARISONS.iter().find_map(|&(sign, phrases)| {
        Some((sign, phrases.iter().find_map(|it| after_phrase(text, text.len() - rest.len(), it))?))
    });
    let (sign, end) = found.or(after_is.map(|end| ("==", end)))?;
    // These ask what kind of value it is, which no comparison does.
    let is_kind = |word: &&str| after_phrase(text, end + 1, word).is_some();
    if ["even", "odd", "empty", "positive", "negative", "prime"].iter().any(is_kind) {
        return None;
    }
    let message = "a comparison is not written with these words";
    Some(Rewrite { range: error.start..end, code: sign.into(), message })
}

/// Where a phrase ends, if it stands at `start` in any letter case.
fn after_phrase(text: &str, start: usize, phrase: &str) -> Option<usize> {
    let end = start + phrase.len();
    let is_there = text.get(start..end)?.eq_ignore_ascii_case(phrase);
    let runs_on = phrase.ends_with(is_xid_continue) && text[end..].starts_with(is_xid_continue);
    (is_there && !runs_on).then_some(end)
}

/// `3,5` and `1,000`.
fn number(text: &str, error: Range<usize>) -> Option<Rewrite> {
    // An error that starts at a number is about that number already.
    let place = text.get(error.clone()).filter(|it| it.starts_with([',', '(']))?;
    let (comma, _) = outside_texts(place).find(|&(_, character)| character == ',')?;
    let (range, code) = number_with_commas(text, error.start + comma)?;
    Some(Rewrite { range, message: about_commas(&code), code })
}

/// The digits and commas around a comma, and the one number that they are likely to mean.
pub(super) fn number_with_commas(text: &str, comma: usize) -> Option<(Range<usize>, String)> {
    let is_digit = |character: char| character.is_ascii_digit();
    let before = text[..comma].trim_end_matches(is_digit);
    let after = text[comma..].trim_start_matches(|it| is_digit(it) || it == ',');
    let written = text[before.len()..text.len() - after.len()].trim_end_matches(',');
    let (first, rest) = written.split_once(',')?;
    if first.is_empty() || before.ends_with(|it| is_xid_continue(it) || it == '.') {
        return None;
    }
    let is_grouped =
        first.len() <= 3 && !first.starts_with('0') && rest.split(',').all(|it| it.len() == 3);
    let meant = match is_grouped {
        true => written.replace(',', ""),
        false if rest.contains(',') => return None,
        false => format!("{first}.{rest}"),
    };
    Some((before.len()..before.len() + written.len(), meant))
}

pub(super) fn about_commas(meant: &str) -> &'static str {
    match meant.contains('.') {
        true => "a fraction is written with a point, and not a comma",
        false => "a number is written without commas",
    }
}

/// `mark >= 50%` and `price * 20%`. In `price + 20%`, no one rewrite is likely.
fn percentage(text: &str, error: Range<usize>) -> Option<Rewrite> {
    let end = match text.get(error.clone())? {
        "%" => error.end,
        _ => text[..error.start].trim_end().len(),
    };
    let number = text[..end].strip_suffix('%')?.trim_end();
    let before = number.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
    let digits = Some(&number[before.len()..]).filter(|digits| !digits.is_empty())?;
    let is_factor = before.trim_end().ends_with('*') || text[end..].trim_start().starts_with('*');
    let code = match before.trim_end().ends_with(['=', '<', '>', '≤', '≥', '≠']) {
        _ if is_factor => format!("{digits} / 100"),
        true if !before.trim_end().ends_with("*=") => digits.to_owned(),
        _ => return None,
    };
    let message = "`%` gives a remainder, and does not mean per cent";
    Some(Rewrite { range: before.len()..end, code, message })
}

/// `marks.append(m)` and `math.sqrt(x)`.
fn method(text: &str, error: Range<usize>) -> Option<Rewrite> {
    let (name, rest) = text[error.start..].strip_prefix('.')?.split_once('(')?;
    let arguments = &rest[..closing_bracket(rest)?];
    let (start, name) = (object_start(&text[..error.start]), name.trim().to_lowercase());
    let object = Some(&text[start..error.start]).filter(|object| !object.is_empty())?;
    let builtin = METHODS.iter().find(|(_, names)| names.contains(&&*name)).map(|it| it.0);
    let code = match &*object.to_lowercase() {
        "math" | "turtle" => format!("{}({arguments})", Builtin::named(&name)?.name),
        _ if arguments.trim().is_empty() => format!("{}({object})", builtin?),
        _ => format!("{}({object}, {arguments})", builtin?),
    };
    let end = text.len() - rest.len() + arguments.len() + 1;
    Some(Rewrite { range: start..end, code, message: "a function comes before its values" })
}

fn closing_bracket(after_opening: &str) -> Option<usize> {
    let mut depth = 1;
    let closes = |&(_, character): &(usize, char)| {
        depth += i64::from(character == '(') - i64::from(character == ')');
        depth == 0
    };
    outside_texts(after_opening).find(closes).map(|(at, _)| at)
}

/// Where the variable, item, field or call at the end of some code starts.
fn object_start(code: &str) -> usize {
    let mut depth = 0;
    let is_part = |&(_, character): &(usize, char)| {
        depth += i64::from(matches!(character, ')' | ']'));
        let is_part = depth > 0 || character == '.' || is_xid_continue(character);
        depth -= i64::from(matches!(character, '(' | '['));
        is_part
    };
    code.char_indices().rev().take_while(is_part).last().map_or(code.len(), |(at, _)| at)
}

/// `//` also divides, so the comment starts at the last one that leaves sound code before it.
fn trailing_comment<T>(scalar: &Scalar, limits: &Limits, parse: Parse<T>) -> Option<Diagnostic> {
    // Within quotes, a `#` would be no comment either.
    let text = (scalar.style == Style::Plain).then_some(&scalar.text)?;
    let starts = Vec::from_iter(comment_starts(text).take(MAX_REWRITES));
    let is_sound = |&at: &usize| parse(&Scalar::verbatim(&text[..at]), limits).is_ok();
    let at = starts.into_iter().rev().find(is_sound)?;
    foreign_comment(&text[at..], scalar.span_of(at..at + 2))
}

/// The place of each `//` or `/*` that has a space before it and a word after it.
pub fn comment_starts(code: &str) -> impl Iterator<Item = usize> {
    let is_start = move |&at: &usize| {
        let words = comment_mark(&code[at..]).map(|mark| code[at + mark.len()..].trim_start());
        code[..at].ends_with(' ') && words.is_some_and(|it| it.starts_with(char::is_alphabetic))
    };
    outside_texts(code).map(|(at, _)| at).filter(is_start)
}

fn comment_mark(text: &str) -> Option<&'static str> {
    ["//", "/*"].into_iter().find(|mark| text.starts_with(mark))
}

/// The error for text that starts as a comment of another language does.
pub fn foreign_comment(text: &str, span: Span) -> Option<Diagnostic> {
    let hint = format!("write `#` in place of `{}`", comment_mark(text)?);
    Some(Code::Syntax.error(span, "a comment starts with `#`").hint(hint))
}
