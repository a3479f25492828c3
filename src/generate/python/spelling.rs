//! Python's notation for brackets, strings and comments, with users' text escaped.

use std::fmt;

use crate::base::escape::is_invisible;
use crate::lang::Precedence;

/// Where comments and calls are wrapped.
pub(super) const WIDTH: usize = 88;
pub(super) const INDENT: &str = "    ";

/// A Python expression. Its operators bind in the same order as a chart's.
#[derive(Debug, Clone)]
pub(super) struct Term {
    pub text: String,
    pub precedence: Precedence,
}

impl Term {
    pub fn new(text: impl Into<String>, precedence: Precedence) -> Self {
        Self { text: text.into(), precedence }
    }

    pub fn atom(text: impl Into<String>) -> Self {
        Self::new(text, Precedence::Atom)
    }

    pub fn int(int: i128) -> Self {
        Self::new(int.to_string(), if int < 0 { Precedence::Sign } else { Precedence::Atom })
    }

    pub fn string(text: &str) -> Self {
        let quote = if text.contains('"') && !text.contains('\'') { '\'' } else { '"' };
        Self::atom(format!("{quote}{}{quote}", escaped(text, Some(quote))))
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::atom(format!("{function}({})", commas(arguments)))
    }

    pub fn method(self, name: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        Self::call(&self.attribute(name).text, arguments)
    }

    pub fn attribute(self, name: &str) -> Self {
        // The point in `5.count` would belong to the number.
        let is_number = self.text.starts_with(|first: char| first.is_ascii_digit());
        let owner = if is_number { format!("({self})") } else { self.at(Precedence::Atom) };
        Self::atom(format!("{owner}.{name}"))
    }

    pub fn subscript(self, inside: impl fmt::Display) -> Self {
        Self::atom(format!("{}[{inside}]", self.at(Precedence::Atom)))
    }

    pub fn plus(self, amount: i128) -> Self {
        if amount == 0 {
            return self;
        }
        let sign = if amount < 0 { '-' } else { '+' };
        Self::new(format!("{} {sign} {}", self.at(Precedence::Sum), amount.abs()), Precedence::Sum)
    }

    /// Its text, in brackets if it binds more loosely than `least`.
    pub fn at(self, least: Precedence) -> String {
        if self.precedence < least { format!("({self})") } else { self.text }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub(super) fn commas(terms: impl IntoIterator<Item = Term>) -> String {
    Vec::from_iter(terms.into_iter().map(|term| term.text)).join(", ")
}

/// Text as it is written between quotes.
pub(super) fn escaped(text: &str, quote: Option<char>) -> String {
    let spelled = text.chars().map(|character| match character {
        '\n' => r"\n".to_owned(),
        '\t' => r"\t".to_owned(),
        '\r' => r"\r".to_owned(),
        _ if character == '\\' || Some(character) == quote => format!("\\{character}"),
        _ if is_invisible(character) => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    });
    spelled.collect()
}

pub(super) fn docstring(paragraphs: &[&str]) -> String {
    let wrapped = paragraphs.iter().map(|paragraph| {
        wrap(&paragraph.replace('\\', r"\\").replace(r#"""""#, r#"\"\"\""#), WIDTH - 3).join("\n")
    });
    let text = Vec::from_iter(wrapped).join("\n\n");
    // A quote at the very end would run into the closing ones.
    let gap = if text.contains('\n') || text.ends_with('"') { "\n" } else { "" };
    format!(r#""""{text}{gap}""""#)
}

pub(super) fn comment(text: &str, width: usize) -> impl Iterator<Item = String> {
    wrap(text, width.max(WIDTH / 2) - 2).into_iter().map(|line| format!("# {line}"))
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for written in text.lines() {
        let start = lines.len();
        for word in written.split(|it| it == ' ' || is_invisible(it)).filter(|it| !it.is_empty()) {
            match lines[start..].last_mut() {
                Some(line) if line.chars().count() + 1 + word.chars().count() <= width => {
                    *line += &format!(" {word}");
                }
                _ => lines.push(word.to_owned()),
            }
        }
    }
    lines
}
