//! A typed line as an answer, or the reason why it is not one.

use std::collections::HashMap;

use super::{Answer, Choice, Domain, Request};
use crate::base::words;
use crate::machine::number;
use crate::machine::value::Value;
use crate::syntax::InputKind;

/// How many items a reason lists, and how many characters of each.
const MAX_LISTED: usize = 12;
const MAX_QUOTED: usize = 30;

impl Request<'_> {
    /// The answer that a line gives, or a sentence that tells the user why it does not fit.
    pub fn read(&self, line: &str) -> Result<Answer, String> {
        self.choice(line).map(Answer).ok_or_else(|| {
            let wants_reals =
                matches!(self.domain, Domain::Reals { .. } | Domain::Free(Some(InputKind::Real)));
            let has_comma = with_point(line).is_some();
            let point =
                if wants_reals && has_comma { ", with a point and not a comma" } else { "" };
            format!("Please enter {}{point}.", self.wanted())
        })
    }

    /// Why a line that looks like a number is taken as text, by an input that has no `as`.
    pub fn why_text(&self, line: &str) -> Option<&'static str> {
        if !matches!(self.domain, Domain::Free(None)) || untyped(line).is_some() {
            return None;
        }
        let digits = line.trim().trim_start_matches(['+', '-']);
        let is_number = |text: &str| number::read(text).is_some();
        let reasons = [
            (is_number(line) && digits.starts_with('0'), "a number would lose the 0 in front"),
            (is_number(line), "it is too long for a whole number"),
            (is_number(&number::with_ascii_digits(line)), "its digits are not 0 to 9"),
            (is_grouped(digits), "a number has no commas, and a fraction has a point"),
            (with_point(line).is_some(), "a fraction has a point, and not a comma"),
            (is_number(&line.replace(['−', '–'], "-")), "its dash is not the minus sign `-`"),
        ];
        reasons.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
    }

    fn choice(&self, line: &str) -> Option<Choice> {
        match self.domain {
            Domain::Free(None) => {
                Some(untyped(line).map_or_else(|| Choice::Text(line.into()), Choice::Plain))
            }
            Domain::Free(Some(InputKind::Text)) => Some(Choice::Text(line.into())),
            Domain::Free(Some(InputKind::Bool)) => {
                truth(line).map(|truth| Choice::Plain(truth.into()))
            }
            Domain::Free(Some(InputKind::Int)) => int_within(line, None, None),
            Domain::Free(Some(InputKind::Real)) => real_within(line, None, None),
            Domain::Ints { min, max } => int_within(line, min, max),
            Domain::Reals { min, max } => real_within(line, min, max),
            Domain::Digits { count, distinct, as_text } => {
                digits(number::with_ascii_digits(line).trim(), count, distinct, as_text)
            }
            Domain::From(items) => {
                let matching =
                    |line: &str| self.printed(items, line.len()).position(|item| item == line);
                matching(line).or_else(|| matching(line.trim())).map(Choice::Item)
            }
            Domain::Shuffle(items) => self
                .order(items, line)
                .or_else(|| self.order(items, line.trim()))
                .map(Choice::Order),
        }
    }

    /// Each item as it prints, cut short after so many characters.
    fn printed(&self, items: Value, most: usize) -> impl Iterator<Item = String> {
        (0..self.heap.length(items).unwrap_or(0)).map(move |position| match items {
            Value::List(list) => self.heap.plain(self.heap.items(list)[position], most),
            Value::Text(text) => self.heap.part(text, position..position + 1).to_owned(),
            _ => String::new(),
        })
    }

    /// A text is typed as its characters. A list is typed as it prints, or as its items with
    /// commas or spaces between them.
    fn order(&self, items: Value, line: &str) -> Option<Vec<u32>> {
        let mut unused: HashMap<String, Vec<u32>> = HashMap::new();
        let printed: Vec<String> = self.printed(items, line.len()).collect();
        for (position, item) in printed.iter().enumerate().rev() {
            unused.entry(item.clone()).or_default().push(position as u32);
        }
        let typed = match items {
            Value::Text(_) => line.chars().map(String::from).collect(),
            _ => list_items(line),
        };
        let order: Option<Vec<u32>> =
            typed.iter().map(|item| unused.get_mut(item)?.pop()).collect();
        order.filter(|order| order.len() == printed.len())
    }

    /// What fits, in words: `a whole number from 1 to 3`.
    pub(in crate::machine) fn wanted(&self) -> String {
        let real = |real: f64| {
            Value::real(real).map_or(String::new(), |real| self.heap.plain(real, MAX_QUOTED))
        };
        match self.domain {
            Domain::Free(None | Some(InputKind::Text)) => "a line of text".into(),
            Domain::Free(Some(InputKind::Bool)) => "yes or no".into(),
            Domain::Free(Some(InputKind::Int)) => "a whole number".into(),
            Domain::Free(Some(InputKind::Real)) => "a number".into(),
            Domain::Ints { min, max } => format!("a whole number {}", bounds(min, max)),
            Domain::Reals { min, max } => {
                format!("a number {}", bounds(min.map(real), max.map(real)))
            }
            Domain::Digits { count, distinct, as_text } => {
                let digits =
                    words::plural(count, if distinct { "different digit" } else { "digit" });
                let number = || format!("a number of {digits} that does not start with 0");
                if as_text { digits } else { number() }
            }
            Domain::From(items) => format!("one of these: {}", self.listed(items)),
            Domain::Shuffle(items) => format!("all of these, in any order: {}", self.listed(items)),
        }
    }

    fn listed(&self, items: Value) -> String {
        let mut listed: Vec<String> =
            self.printed(items, MAX_QUOTED).take(MAX_LISTED + 1).collect();
        let more = self.heap.length(items).unwrap_or(0).saturating_sub(MAX_LISTED);
        listed.iter_mut().skip(MAX_LISTED).for_each(|item| *item = format!("and {more} more"));
        listed.join(", ").replace(char::is_control, " ")
    }
}

/// With no `as`, a line becomes a number only if that loses no digit and no leading zero.
fn untyped(line: &str) -> Option<Value> {
    let number = number::read(line)?;
    let digits = line.trim().trim_start_matches(['+', '-']);
    let loses_digits =
        matches!(number, Value::Real(_)) || (digits.len() > 1 && digits.starts_with('0'));
    (!(number::is_whole(line) && loses_digits)).then_some(number)
}

/// The number that a line would be with a point for its comma, or for Arabic's decimal separator.
fn with_point(line: &str) -> Option<Value> {
    let pointed = number::with_ascii_digits(line).replace([',', '\u{66b}'], ".");
    number::read(&pointed).filter(|_| line.contains([',', '\u{66b}']))
}

/// Whether it is like `1,250,000.5`.
fn is_grouped(digits: &str) -> bool {
    let whole = digits.split('.').next().unwrap_or_default();
    let Some((first, groups)) = whole.split_once(',') else { return false };
    matches!(first.len(), 1..=3)
        && groups.split(',').all(|group| group.len() == 3)
        && number::read(&digits.replace(',', "")).is_some()
}

fn truth(line: &str) -> Option<bool> {
    match line.trim().to_lowercase().as_str() {
        "true" | "yes" | "y" => Some(true),
        "false" | "no" | "n" => Some(false),
        _ => None,
    }
}

fn within<T: PartialOrd>(value: &T, min: Option<T>, max: Option<T>) -> bool {
    min.is_none_or(|min| min <= *value) && max.is_none_or(|max| *value <= max)
}

fn int_within(line: &str, min: Option<i64>, max: Option<i64>) -> Option<Choice> {
    let int =
        number::with_ascii_digits(line).trim().parse().ok().filter(|int| within(int, min, max))?;
    Some(Choice::Plain(Value::Int(int)))
}

fn real_within(line: &str, min: Option<f64>, max: Option<f64>) -> Option<Choice> {
    let real = number::read(&number::with_ascii_digits(line))?.number();
    let real = real.filter(|real| within(real, min, max))?;
    Value::real(real).map(Choice::Plain)
}

pub(super) fn digits(line: &str, count: usize, distinct: bool, as_text: bool) -> Option<Choice> {
    let repeats = || ('0'..='9').any(|digit| line.matches(digit).count() > 1);
    if line.len() != count
        || !line.bytes().all(|byte| byte.is_ascii_digit())
        || (distinct && repeats())
    {
        return None;
    }
    match as_text {
        true => Some(Choice::Text(line.into())),
        false => int_within(line, None, None).filter(|_| !line.starts_with('0')),
    }
}

fn bounds(min: Option<impl ToString>, max: Option<impl ToString>) -> String {
    match (min.map(|min| min.to_string()), max.map(|max| max.to_string())) {
        (Some(min), Some(max)) => format!("from {min} to {max}"),
        (Some(min), None) => format!("that is {min} or more"),
        (None, max) => format!("that is {} or less", max.unwrap_or_default()),
    }
}

/// The items of a typed list as each would print by itself: texts lose their quotes.
fn list_items(line: &str) -> Vec<String> {
    let inside = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if inside.is_none() && !line.contains(',') {
        return line.split_whitespace().map(String::from).collect();
    }
    let mut items = vec![String::new()];
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    for character in inside.unwrap_or(line).chars() {
        match character {
            _ if escaped => escaped = false,
            '\\' if quoted => escaped = true,
            '"' => quoted = !quoted,
            '[' if !quoted => depth += 1,
            ']' if !quoted => depth -= 1,
            ',' if !quoted && depth == 0 => {
                items.push(String::new());
                continue;
            }
            _ => {}
        }
        items.last_mut().into_iter().for_each(|item| item.push(character));
    }
    items.iter().map(|item| item.trim()).filter(|item| !item.is_empty()).map(unquoted).collect()
}

fn unquoted(item: &str) -> String {
    let Some(inside) = item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return item.into();
    };
    let parts = inside
        .split(r"\\")
        .map(|part| part.replace("\\\"", "\"").replace(r"\n", "\n").replace(r"\t", "\t"));
    parts.collect::<Vec<_>>().join(r"\")
}
