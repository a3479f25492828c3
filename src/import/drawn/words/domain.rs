//! An input's domain, from the English words that our own drawings give it.

use crate::base::Limits;
use crate::syntax::{parse_expression, quote};

type Fields = Vec<(&'static str, String)>;

/// The keys that say the same as `whole number from 1 to 3`.
pub fn fields(words: &str, limits: &Limits) -> Option<Fields> {
    let field = |key, value: &str| (key, value.to_owned());
    if let Some(bounds) = words.strip_prefix("whole number ") {
        return range(bounds, limits);
    }
    if let Some(bounds) = words.strip_prefix("number ") {
        return Some([range(bounds, limits)?, vec![field("as", "real")]].concat());
    }
    if let Some(items) = words.strip_prefix("one of ") {
        return Some(vec![("from", spelled_out(items))]);
    }
    let order = words.strip_suffix(" in any order").or(words.strip_suffix(" in random order"));
    if let Some(items) = order {
        return Some(vec![("shuffle", spelled_out(items))]);
    }
    let digits = words.strip_suffix(", no digit repeated");
    let (count, kind) = match digits.unwrap_or(words) {
        "one digit" => ("1", "text"),
        words => words.rsplit_once("-digit ")?,
    };
    let count = count.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(count);
    let mut all = vec![field("digits", count)];
    all.extend(digits.map(|_| field("distinct", "true")));
    all.extend((kind == "text").then(|| field("as", "text")));
    matches!(kind, "text" | "number").then_some(all)
}

fn range(bounds: &str, limits: &Limits) -> Option<Fields> {
    let bound =
        |key, code: &str| parse_expression(code, limits).ok().map(|_| (key, code.to_owned()));
    match bounds.split_once(' ')? {
        ("≥", min) => Some(vec![bound("min", min)?]),
        ("≤", max) => Some(vec![bound("max", max)?]),
        ("from", both) => {
            let (min, max) = both.split_once(" to ")?;
            Some(vec![bound("min", min)?, bound("max", max)?])
        }
        _ => None,
    }
}

/// `a–z, 0–9` stands for a text of all those characters.
fn spelled_out(items: &str) -> String {
    let run = |run: &str| match Vec::from_iter(run.chars())[..] {
        [first, '–', last] if last.is_ascii() => Some(String::from_iter(first..=last)),
        _ => None,
    };
    items.split(", ").map(run).collect::<Option<String>>().map_or(items.to_owned(), |it| quote(&it))
}
