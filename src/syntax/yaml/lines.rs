//! The file as lines of `key: value`, without a YAML parser, which would stop at the first error.
//!
//! One rule keeps this from looking inside valid YAML: once a value has begun, every line that is
//! indented further than its key belongs to it. That covers block scalars, and quoted, plain and
//! bracketed values that run over several lines.

use std::ops::Range;

/// What handouts and web pages have in place of a space.
pub(super) const NO_BREAK: [char; 3] = ['\u{a0}', '\u{202f}', '\u{2007}'];

/// A value that is written on one line.
pub(super) struct Value<'a> {
    /// Its own key, or that of the list that it is an item of.
    pub key: &'a str,
    pub is_item: bool,
    pub in_tests: bool,
    /// To the end of the line, with any comment.
    pub range: Range<usize>,
}

impl Value<'_> {
    /// What comes before it on its line.
    pub fn lead(&self) -> String {
        if self.is_item { "-".to_owned() } else { format!("{}:", self.key) }
    }
}

#[derive(Default)]
pub(super) struct Scan<'a> {
    pub values: Vec<Value<'a>>,
    /// No-break spaces are used as indentation, so the text was pasted and they all mean spaces.
    pub is_pasted: bool,
}

/// A line that is neither empty nor a comment.
pub(super) struct Line<'a> {
    /// Without the line break.
    pub range: Range<usize>,
    pub indentation: usize,
    /// The column of its last dash.
    pub dash: Option<usize>,
    /// With its column.
    pub key: Option<(&'a str, usize)>,
    /// Where what follows its dashes and its key starts.
    pub value: usize,
}

pub(in crate::syntax) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t') || NO_BREAK.contains(&character)
}

/// The lines from the one that starts at `from`, but for empty ones and comments.
pub(super) fn lines(text: &str, from: usize) -> impl Iterator<Item = Line<'_>> {
    let mut next = from;
    text[from..].split('\n').filter_map(move |line| {
        let start = next;
        next += line.len() + 1;
        Line::new(line, start)
    })
}

impl<'a> Line<'a> {
    fn new(line: &'a str, start: usize) -> Option<Self> {
        let line = line.trim_end_matches('\r');
        let mut rest = line.trim_start_matches(is_space);
        if rest.is_empty() || rest.starts_with('#') {
            return None;
        }
        let column = |rest: &str| line[..line.len() - rest.len()].chars().count();
        let (indentation, mut dash) = (column(rest), None);
        while let Some(after) = rest.strip_prefix('-').filter(|after| is_apart(after)) {
            dash = Some(rest);
            rest = after.trim_start_matches(is_space);
        }
        let key = key_of(rest).map(|key| (key.trim_end(), column(rest)));
        let value = key_of(rest).map_or(rest, |key| &rest[key.len() + 1..]);
        let end = start + line.len();
        let value = end - value.trim_start_matches(is_space).len();
        Some(Self { range: start..end, indentation, dash: dash.map(column), key, value })
    }
}

fn is_apart(after: &str) -> bool {
    after.chars().next().is_none_or(is_space)
}

/// A word or a function's heading, before a colon.
fn key_of(text: &str) -> Option<&str> {
    let (key, after) = text.split_once(':')?;
    let is_plain = key.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && !key.contains(['"', '\'', '“', '‘', '#']);
    (is_plain && is_apart(after)).then_some(key)
}

pub(super) fn scan(text: &str) -> Scan<'_> {
    let mut scan = Scan::default();
    let is_marker = |line: &Line| text[line.range.clone()].starts_with("---");
    let mut lines = lines(text, 0).filter(|line| !is_marker(line)).peekable();
    let (mut top, mut key, mut owner) = (None, "", None);
    let mut in_tests = false;
    while let Some(line) = lines.next() {
        let value = text[line.value..line.range.end].trim_end_matches(is_space);
        let range = line.value..line.value + value.len();
        let edges = [line.range.start..range.start, range.end..line.range.end];
        scan.is_pasted |= edges.into_iter().any(|edge| text[edge].contains(NO_BREAK));
        if let Some((own, column)) = line.key {
            key = own;
            if column <= *top.get_or_insert(column) {
                in_tests = key.eq_ignore_ascii_case("tests");
            }
        }
        owner = line.key.map(|(_, column)| column).or(line.dash).or(owner);
        if value.is_empty() || value.starts_with('#') {
            continue;
        }
        let mut is_whole = true;
        while let Some(inner) = lines.next_if(|next| Some(next.indentation) > owner) {
            let margin = text[inner.range].chars().take(owner.map_or(0, |column| column + 1));
            scan.is_pasted |= margin.into_iter().any(|c| NO_BREAK.contains(&c));
            is_whole = false;
        }
        if is_whole {
            scan.values.push(Value { key, is_item: line.key.is_none(), in_tests, range });
        }
        // Only a key with nothing after it has items.
        key = if line.key.is_some() { "" } else { key };
    }
    scan
}
