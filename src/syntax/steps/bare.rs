//! Steps without a colon, such as `break`, and other text that stands where a step should.

use crate::base::{Code, Diagnostic, Limits, words};
use crate::syntax::code::{self, habits};
use crate::syntax::keys;
use crate::syntax::yaml::quoting::quoted;
use crate::syntax::yaml::{Entry, Scalar, Style};

/// A step such as `break` or `goto ask`, as the entry that it stands for.
pub(in crate::syntax) fn spelled_out(scalar: &Scalar) -> Option<Entry> {
    let text = scalar.text.as_str();
    let (word, rest) = first_word(text);
    let is_whole = match keys::step_key(word)? {
        "goto" => text[word.len()..].starts_with(' '),
        "break" | "continue" | "stop" | "start" | "end" | "pass" | "return" | "todo" | "close" => {
            rest.is_empty()
        }
        _ => false,
    };
    let value = scalar.part(text.len() - rest.len()..text.len());
    is_whole.then(|| Entry { key: scalar.part(0..word.len()), value: value.into() })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()));
    (word, rest.trim_start())
}

/// What there is to say about text where a step should be. `owner` is the key that it is under.
pub(super) fn diagnose(scalar: &Scalar, owner: &Entry, limits: &Limits) -> Option<Diagnostic> {
    // YAML allows no second colon on a line, so right after its key a step needs braces.
    let write = |step: String| match owner.value.scalar() {
        Some(_) => format!("write `{}: {{{step}}}`", owner.key.text),
        None => format!("write `{step}`"),
    };
    let text = words::shorten(&scalar.text, 60);
    let show = format!("to show it, {}", write(format!("output: {}", quoted(&text))));
    if spelled_out(scalar).is_some() {
        let step = keys::step_key(&text).filter(|_| looks_like_text(scalar, &owner.key))?;
        let message = format!("this is read as the step `{step}`, and prints nothing");
        let hint = format!("{show}; the step is written just `{step}`");
        return Some(Code::Quotes.warning(scalar.span, message).hint(hint));
    }
    let (word, rest) = first_word(&scalar.text);
    let value = words::shorten(rest.trim_start_matches(':').trim_start(), 60);
    let error = |message: &str| Code::WrongShape.error(scalar.span, message);
    let with_colon = |message: &str| Some(error(message).hint(write(format!("{word}: {value}"))));
    let kind = keys::step_key(word).and_then(keys::kind_of);
    let hint = match (kind, keys::meant(word).and_then(keys::kind_of)) {
        _ if text.is_empty() => return Some(error("this step is empty").hint("remove its dash")),
        _ if scalar.style == Style::Quoted => show,
        _ if text.starts_with("//") || text.starts_with("/*") => {
            "a comment starts with `#`, and has no dash before it".to_owned()
        }
        (Some(kind), _) if value.is_empty() || !kind.example.contains(':') => {
            format!("write it like `{}`", kind.example)
        }
        (Some(_), _) if rest.starts_with(':') => {
            return with_colon("a space is missing after the colon");
        }
        (Some(_), _) if !rest.starts_with('=') => {
            return with_colon(&format!("a colon is missing after `{word}`"));
        }
        _ if ["endif", "endwhile", "endfor", "endcase"].contains(&word.to_lowercase().as_str()) => {
            "remove it: the indentation shows where the steps end".to_owned()
        }
        _ if text.contains(['=', '←']) => {
            write(format!("set: {}", habits::respelled(&text, limits, code::assignments)))
        }
        (_, Some(kind)) if !rest.starts_with('.') => {
            format!("did you mean something like `{}`?", kind.example)
        }
        _ if text.ends_with(')') => {
            write(format!("call: {}", habits::respelled(&text, limits, code::expression)))
        }
        _ => "a step starts with what it does, such as `set:`, `input:` or `output:`".to_owned(),
    };
    Some(error("this is not a step").hint(hint))
}

/// Whether it has quotes that its key has not, or is the grade `Pass`. JSON quotes everything.
fn looks_like_text(step: &Scalar, key: &Scalar) -> bool {
    let is_grade =
        matches!(&*step.text, "Pass" | "PASS") && !key.text.starts_with(char::is_uppercase);
    key.style == Style::Plain && (step.style == Style::Quoted || is_grade)
}
