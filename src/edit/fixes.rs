//! What a field could hold in place of its mistake.
//!
//! Likely repairs are tried in turn, and one is offered only if it is seen to mend the mistake.

use super::form::Finding;
use crate::base::Code;
use crate::syntax::edit::Format;
use crate::syntax::quote;

/// What beginners type, and what they mean by it.
const RESPELLINGS: &[(&str, &str)] = &[
    ("=<", "<="),
    ("=>", ">="),
    ("=!", "!="),
    ("===", "=="),
    ("!==", "!="),
    (" == ", " = "),
    ("==", "="),
    ("++", " += 1"),
    ("--", " -= 1"),
    (" from ", " = "),
    ("..", " to "),
    ("−", "-"),
    ("–", "-"),
];

/// What is often left off at the end.
const ENDINGS: &[&str] = &["\"", ")", "]", "()"];

/// `examine` says what is wrong with the step when the field holds something else.
pub fn find(
    typed: &str,
    found: &Finding,
    examine: impl Fn(&str) -> Option<Finding>,
) -> Option<String> {
    let left = |fix: &String| examine(fix).filter(|left| left.field.key == found.field.key);
    let repairs = repairs(typed.trim(), found).filter(|fix| fix != typed && !fix.is_empty());
    let tried = repairs.map(|fix| (left(&fix), fix));
    let good = tried.filter(|(left, _)| left.as_ref().is_none_or(|left| is_lesser(left, found)));
    let (_, fix) = good.min_by_key(|(left, _)| left.as_ref().map(|it| it.diagnostic.is_error()))?;
    Some(fix)
}

/// A repair may uncover a name that has yet to be defined, but must bring no error of its own.
fn is_lesser(left: &Finding, found: &Finding) -> bool {
    match left.diagnostic.code {
        Code::UnknownVariable | Code::UnknownFunction => found.is_unreadable,
        _ => found.diagnostic.is_error() && !left.diagnostic.is_error(),
    }
}

fn repairs(typed: &str, found: &Finding) -> impl Iterator<Item = String> {
    let Finding { field, diagnostic, culprit, .. } = found;
    let mut all = Vec::new();
    let takes_text = matches!(field.format, Format::Value | Format::Values | Format::Alternatives);
    // These mend it only if their names are variables, and then they are likelier than plain words.
    let is_output = field.format == Format::Values && without_keywords(typed, field.key) == typed;
    all.extend(with_last_as_value(typed).filter(|_| is_output));
    all.extend(typed.contains(" x ").then(|| typed.replace(" x ", " * ")));
    all.extend(suggested(typed, found));
    if diagnostic.code == Code::UnknownVariable && typed != culprit {
        // A word that is compared is more likely text than one that is worked with.
        let is_compared =
            ["== ", "!= "].iter().any(|sign| typed.contains(&format!("{sign}{culprit}")));
        all.extend(is_compared.then(|| replace_word(typed, culprit, &quote(culprit))));
    }
    if found.is_unreadable {
        all.push(without_keywords(typed, field.key).into());
        all.extend(captioned(typed).filter(|_| takes_text));
        all.extend(parity(typed));
        let mistyped = RESPELLINGS.iter().filter(|(wrong, _)| typed.contains(wrong));
        all.extend(mistyped.map(|(wrong, right)| typed.replace(wrong, right)));
        let sides = typed.split_once(" = ").filter(|_| field.format == Format::Assignments);
        all.extend(sides.map(|(value, target)| format!("{target} = {value}")));
        all.extend(ENDINGS.iter().map(|ending| format!("{typed}{ending}")));
        all.extend(takes_text.then(|| with_commas(typed)));
    }
    if diagnostic.code == Code::WrongType && typed.contains('"') {
        all.push(typed.replace("\" +", "\" &").replace("+ \"", "& \""));
    }
    if takes_text && !typed.contains(|c| "\"“()[]+*/=<>&^".contains(c)) {
        all.push(quote(typed));
    }
    all.into_iter()
}

/// Follows a hint that offers nothing but code. Other hints give only examples.
fn suggested(typed: &str, Finding { field, diagnostic, culprit, .. }: &Finding) -> Option<String> {
    let hint = diagnostic.hint.as_deref()?;
    let meant = match hint.strip_prefix("did you mean `") {
        Some(asked) => asked.strip_suffix("`?")?,
        None => hint.strip_prefix("write `")?.strip_suffix('`').filter(|it| !it.contains('`'))?,
    };
    Some(match (diagnostic.code, meant.strip_prefix(&format!("{}: ", field.key))) {
        (_, Some(whole)) => whole.into(),
        // A function is suggested with its parameters, and only its name is at fault.
        (Code::UnknownFunction, _) => replace_word(typed, culprit, meant.split('(').next()?),
        (Code::BareAlternative, _) => {
            meant.starts_with(typed.strip_suffix(culprit)?).then_some(meant)?.into()
        }
        _ => replace_word(typed, culprit, meant),
    })
}

/// Replaces `old` wherever it is not part of a longer name.
pub fn replace_word(text: &str, old: &str, new: &str) -> String {
    let is_name = |c: char| unicode_ident::is_xid_continue(c);
    let (mut replaced, mut kept) = (String::new(), 0);
    for (at, _) in text.match_indices(old).filter(|_| !old.is_empty()) {
        let (before, after) = (&text[..at], &text[at + old.len()..]);
        let is_words =
            before.matches('"').count() % 2 == 1 && before.rfind('{') <= before.rfind(['}', '"']);
        if !before.ends_with(is_name) && !after.starts_with(is_name) && !is_words {
            replaced.extend([&text[kept..at], new]);
            kept = at + old.len();
        }
    }
    replaced + &text[kept..]
}

/// `if n > 0 then` as `n > 0`.
fn without_keywords<'a>(typed: &'a str, key: &str) -> &'a str {
    let keyed = typed.split_once([' ', ':']).filter(|(first, _)| first.eq_ignore_ascii_case(key));
    let code = keyed.map_or(typed, |(_, rest)| rest).trim_end_matches([':', ';', ',']);
    code.trim_end_matches(" then").trim_end_matches(" do").trim()
}

/// `The total is total` and `"The total is, total` as `"The total is", total`.
fn captioned(typed: &str) -> Option<String> {
    let (caption, value) = match typed.strip_prefix('"') {
        Some(unclosed) => unclosed.rsplit_once(',')?,
        None => {
            let end = |mark: &str| Some(typed.rfind(mark)? + mark.len());
            typed.split_at([" is ", " are ", ": ", " = "].into_iter().filter_map(end).max()?)
        }
    };
    let is_bare = !caption.contains('"') && !value.contains('"');
    is_bare.then(|| format!("{}, {}", quote(caption.trim_end()), value.trim()))
}

/// `Good morning, name` and `Hello name` as `"Hello", name`. In `Enter your name` it is only a word.
fn with_last_as_value(typed: &str) -> Option<String> {
    let (words, last) = typed.rsplit_once(',').or(typed.split_once(' '))?;
    let is_name = |it: &str| it.chars().all(unicode_ident::is_xid_continue);
    let is_bare = words.split(' ').all(is_name) && is_name(last.trim());
    is_bare.then(|| format!("{}, {}", quote(words), last.trim()))
}

/// `n is even` as `n mod 2 == 0`.
fn parity(typed: &str) -> Option<String> {
    let (number, word) = typed.split_once(" is ")?;
    let sign = match word {
        "even" => "==",
        "odd" => "!=",
        _ => return None,
    };
    let is_name = number.chars().all(unicode_ident::is_xid_continue);
    let number = if is_name { number.into() } else { format!("({number})") };
    Some(format!("{number} mod 2 {sign} 0"))
}

/// `"Total:" total` as `"Total:", total`.
fn with_commas(typed: &str) -> String {
    let parts = typed.split('"').enumerate().map(|(position, part)| match position % 2 {
        0 => part.trim_matches([' ', ',']).to_owned(),
        _ => format!("\"{part}\""),
    });
    Vec::from_iter(parts.filter(|part| !part.is_empty())).join(", ")
}
