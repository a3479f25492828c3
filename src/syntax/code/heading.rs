//! A name with others in brackets after it: a function's heading, or a record's.

use std::collections::BTreeSet;

use super::errors::with_advice;
use super::{Parser, Rule};
use crate::base::{Code, Diagnostic, Limits, Span};
use crate::syntax::yaml::Scalar;
use crate::syntax::{Field, Function, InputKind, Name, Record, TypeName};

/// `swap(ref a, ref b)`, as a function with no steps.
pub fn signature(scalar: &Scalar, limits: &Limits) -> Result<Function, Diagnostic> {
    let error = |span| {
        let message = "a function is headed by its name and, in brackets, its parameters' names";
        Code::Syntax.error(span, message).hint("write it like `gcd(a, b):`")
    };
    let mut parser = Parser::new(Rule::heading, scalar, limits)?;
    let name = parser.heading_name(error)?;
    if matches!(&*name.text.to_lowercase(), "div" | "mod") {
        return Err(with_advice(error(name.span), &name.text));
    }
    if parser.peek().is_none() {
        return Err(error(name.span).hint(format!("write `{}():`", name.text)));
    }
    let (mut parameters, mut references) = (Vec::new(), BTreeSet::new());
    for words in parser.bracketed_words().map_err(error)? {
        match words.as_slice() {
            [_] => {}
            [mark, _] if is_among(mark, &["byval"]) => {}
            [mark, own] if is_among(mark, &["ref", "byref"]) => {
                _ = references.insert(own.text.clone())
            }
            _ if words.iter().any(|it| InputKind::named(&it.text).is_some()) => {
                let hint = "a parameter has no type: write it like `swap(ref a, ref b):`";
                return Err(error(extent(&words)).hint(hint));
            }
            _ => return Err(error(extent(&words))),
        }
        parameters.extend(words.last().cloned());
    }
    Ok(Function { name, parameters, references, steps: Vec::new() })
}

/// `Student(name as text, mark)`.
pub fn record(scalar: &Scalar, limits: &Limits) -> Result<Record, Diagnostic> {
    let error = |span| {
        Code::Syntax
            .error(span, "a record has a name and, in brackets, the names of its fields")
            .hint("write it like `record: Student(name, mark)`, or `Student(name as text, mark as int)`")
    };
    let mut parser = Parser::new(Rule::heading, scalar, limits)?;
    let name = parser.heading_name(error)?;
    let field = |words: Vec<Name>| match words.as_slice() {
        [name] => Ok(Field { name: name.clone(), kind: None }),
        [name, word, kind] if is_among(word, &["as"]) => {
            Ok(Field { name: name.clone(), kind: Some(TypeName::of(kind.clone())) })
        }
        _ => Err(error(extent(&words))),
    };
    let fields = parser.bracketed_words().map_err(error)?.into_iter().map(field);
    let fields: Vec<Field> = fields.collect::<Result<_, _>>()?;
    if fields.is_empty() { Err(error(scalar.span)) } else { Ok(Record { name, fields }) }
}

fn is_among(word: &Name, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(&word.text))
}

fn extent(words: &[Name]) -> Span {
    words.iter().map(|word| word.span).reduce(Span::to).unwrap_or_default()
}

impl Parser<'_> {
    fn heading_name(&mut self, error: impl Fn(Span) -> Diagnostic) -> Result<Name, Diagnostic> {
        self.name().ok_or_else(|| with_advice(error(self.here()), self.ahead().0))
    }

    /// The words between each two commas, or else where the heading stops making sense.
    fn bracketed_words(&mut self) -> Result<Vec<Vec<Name>>, Span> {
        self.mark("(")?;
        let mut all = Vec::new();
        while self.mark(")").is_err() {
            if !all.is_empty() {
                self.mark(",")?;
            }
            let words = Vec::from_iter(std::iter::from_fn(|| self.name()));
            all.push(Some(words).filter(|words| !words.is_empty()).ok_or(self.here())?);
        }
        if self.peek().is_none() { Ok(all) } else { Err(self.here()) }
    }

    fn mark(&mut self, wanted: &str) -> Result<(), Span> {
        let is_there = self.ahead().0 == wanted && self.take(Rule::mark).is_some();
        if is_there { Ok(()) } else { Err(self.here()) }
    }
}
