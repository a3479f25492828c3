//! A block's text as words, numbers, quoted texts and symbols.
//!
//! The language's own grammar cannot do this, since most of these texts are not yet code.

use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::import::drawn::vocabulary::{List, fold};

/// Longer symbols come before those that they start with.
const SYMBOLS: &str =
    "=== !== ... == != <> <= >= => =< <- := += -= *= /= %= ++ -- ** // && || << >> ..";
/// Characters. It bounds the search for a closing brace.
const LONGEST_PLACEHOLDER: usize = 300;
const QUOTES: &[(char, char)] = &[('"', '"'), ('“', '”'), ('”', '”'), ('\'', '\''), ('‘', '’')];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub folded: String,
    /// What stands between it and the token before.
    pub gap: Gap,
    /// How many brackets are around it. A bracket is not around itself.
    pub depth: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    Text,
    Symbol,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Line,
}

pub fn tokens(text: &str) -> Vec<Token> {
    let (mut all, mut rest, mut depth) = (Vec::<Token>::new(), text, 0_usize);
    loop {
        let blank = &rest[..rest.len() - rest.trim_start().len()];
        rest = &rest[blank.len()..];
        let Some(first) = rest.chars().next() else { return all };
        let gap = match blank {
            "" => Gap::None,
            _ if blank.contains('\n') => Gap::Line,
            _ => Gap::Space,
        };
        let follows_word = gap == Gap::None && all.last().is_some_and(Token::is_word);
        let (kind, length) = next(rest, first, follows_word);
        // A line break in a text only wraps it.
        let text = rest[..length].replace('\n', " ");
        depth = depth.saturating_sub(usize::from(matches!(first, ')' | ']')));
        all.push(Token { kind, folded: fold(&text), text, gap, depth });
        depth += usize::from(matches!(first, '(' | '['));
        rest = &rest[length..];
    }
}

/// The kind and the length of the token that starts a text.
fn next(text: &str, first: char, follows_word: bool) -> (Kind, usize) {
    let is_apostrophe = follows_word && first == '\'';
    if is_xid_start(first) || first == '_' {
        (Kind::Word, text.find(|c| !is_xid_continue(c) || c == '·').unwrap_or(text.len()))
    } else if first.is_ascii_digit() {
        (Kind::Number, number(text))
    } else if let Some(length) = quoted(text, first).filter(|_| !is_apostrophe) {
        (Kind::Text, length)
    } else {
        let long = SYMBOLS.split(' ').find(|symbol| text.starts_with(symbol));
        (Kind::Symbol, long.map_or(first.len_utf8(), str::len))
    }
}

fn number(text: &str) -> usize {
    let digits = |at: usize| text[at..].bytes().take_while(u8::is_ascii_digit).count();
    let part = |end: usize, marks: &[&str]| {
        let mark = marks.iter().find(|mark| text[end..].starts_with(**mark));
        let start = mark.map(|mark| end + mark.len()).filter(|&start| digits(start) > 0);
        start.map_or(end, |start| start + digits(start))
    };
    part(part(digits(0), &["."]), &["e+", "e-", "e", "E+", "E-", "E"])
}

fn quoted(text: &str, first: char) -> Option<usize> {
    let &(_, close) = QUOTES.iter().find(|(open, _)| *open == first)?;
    let mut at = first.len_utf8();
    loop {
        match part(&text[at..])? {
            part if part.starts_with(close) => return Some(at + part.len()),
            part if part.starts_with(first) => return None,
            part => at += part.len(),
        }
    }
}

/// The next part of a quoted text: a character, an escape, or a placeholder that may hold quotes.
fn part(text: &str) -> Option<&str> {
    // A placeholder that starts with a text is told from `"{", x` or `"{" or x` by what follows that quote.
    const PATTERN: &str = r#"(?sx) ^ (?: \{\{
        | \{ (?: [^{}"'] | "" | " (?: [^"\\,\x20)\]] | \\. | \x20\w\w\w\w ) (?: [^"\\] | \\. )* " )
             (?: [^{}"] | " (?: [^"\\] | \\. )* " )* \}
        | \\? . )"#;
    static PART: LazyLock<Regex> = LazyLock::new(|| Regex::new(PATTERN).expect("a valid pattern"));
    let length = if text.starts_with(['{', '\\']) {
        PART.find(
            &text[..text.char_indices().nth(LONGEST_PLACEHOLDER).map_or(text.len(), |it| it.0)],
        )?
        .end()
    } else {
        text.chars().next()?.len_utf8()
    };
    Some(&text[..length])
}

impl Token {
    pub fn is(&self, folded: &str) -> bool {
        self.folded == folded
    }

    pub fn is_any(&self, folded: &[&str]) -> bool {
        folded.contains(&self.folded.as_str())
    }

    pub fn is_in(&self, list: List) -> bool {
        list.has(&self.folded)
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// A text without its quotes and escapes. The code in its placeholders is left as it is.
    pub fn unescaped(&self) -> String {
        let mut inner = self.text.chars();
        _ = (inner.next(), inner.next_back());
        let mut rest = inner.as_str();
        let parts = std::iter::from_fn(|| part(rest).inspect(|part| rest = &rest[part.len()..]));
        let unescaped = |part| match part {
            "\\n" => "\n",
            "\\t" => "\t",
            "\\\\" | "\\\"" | "\\'" => &part[1..],
            _ => part,
        };
        parts.map(unescaped).collect()
    }

    /// A word that is no operator.
    pub fn is_name(&self) -> bool {
        self.is_word() && self.ends_operand()
    }

    pub fn is_literal(&self) -> bool {
        matches!(self.kind, Kind::Number | Kind::Text)
    }

    pub fn is_comparison(&self) -> bool {
        self.is_any(&["==", "===", "!=", "!==", "<>", "<", "<=", ">", ">=", "≠", "≤", "≥"])
    }

    /// Whether an operator may come next.
    pub fn ends_operand(&self) -> bool {
        match self.kind {
            Kind::Word => !self.is_any(&["and", "or", "not", "in", "div", "mod"]),
            Kind::Number | Kind::Text => true,
            Kind::Symbol => self.is_any(&[")", "]", "++", "--", "²", "³"]),
        }
    }
}

/// As they were written, on one line.
pub fn written(tokens: &[Token]) -> String {
    let spaced = |token: &Token| match token.gap {
        Gap::None => token.text.clone(),
        _ => format!(" {}", token.text),
    };
    String::from_iter(tokens.iter().map(spaced)).trim_start().to_owned()
}

/// Folded, with one space between each two, as the vocabulary's phrases are.
pub fn phrase(tokens: &[Token]) -> String {
    Vec::from_iter(tokens.iter().map(|token| token.folded.as_str())).join(" ")
}

/// How many tokens at the start spell an entry of the list, if any do.
pub fn leading(tokens: &[Token], list: List) -> Option<usize> {
    let spells = |entry: &&str| {
        entry.split(' ').enumerate().all(|(at, word)| tokens.get(at).is_some_and(|it| it.is(word)))
    };
    list.entries().find(spells).map(|entry| entry.split(' ').count())
}

/// The parts between the tokens that divide them, outside any brackets. None is empty.
pub fn split(tokens: &[Token], divides: impl Fn(&Token) -> bool) -> Vec<&[Token]> {
    let depth = tokens.first().map_or(0, |first| first.depth);
    let parts = tokens.split(|token| token.depth == depth && divides(token));
    parts.filter(|part| !part.is_empty()).collect()
}

/// Without one pair of round brackets around them all.
pub fn unbracketed(tokens: &[Token]) -> &[Token] {
    match tokens {
        [open, inner @ .., close]
            if open.is("(") && close.is(")") && inner.iter().all(|it| it.depth > open.depth) =>
        {
            inner
        }
        _ => tokens,
    }
}

/// Without any of these tokens at either end.
pub fn trimmed<'t>(mut tokens: &'t [Token], marks: &[&str]) -> &'t [Token] {
    loop {
        tokens = match tokens {
            [mark, rest @ ..] | [rest @ .., mark] if mark.is_any(marks) => rest,
            _ => return tokens,
        }
    }
}

/// The quoted text that they start with, if any, and what follows it.
pub fn leading_text(tokens: &[Token]) -> (Option<&Token>, &[Token]) {
    match tokens {
        [text, rest @ ..] if text.kind == Kind::Text => (Some(text), trimmed(rest, &[",", ";"])),
        _ => (None, tokens),
    }
}

/// The lines that could each stand alone. Any other line break only wraps them.
pub fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|last, next| {
        let starts_line = next.gap == Gap::Line && next.depth == tokens[0].depth;
        !(starts_line && last.ends_operand() && next.is_name())
    })
}
