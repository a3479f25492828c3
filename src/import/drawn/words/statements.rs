//! A block's tokens as statements, by their form alone. No name is looked up here.

use super::tokens::{Gap, Kind, Token, leading, lines, phrase, split, trimmed, unbracketed};
use crate::import::drawn::vocabulary::{
    AND, ASK, DECLARE, DECREASE, FILLER, INCREASE, INPUT, INPUT_LAST, List, OUTPUT, OUTPUT_LAST,
    OUTPUT_PATH, OUTPUT_PHRASE, RETURN, SET, START, TYPE,
};

/// A name has at most so many words.
pub const LONGEST_NAME: usize = 4;

const SIGNS: &[&str] = &["=", "<-", "←", ":=", "+=", "-=", "*=", "/=", "%=", "++", "--"];

/// What our own drawings write in capitals before code that is exact.
const KEYWORDS: &[&str] =
    &["ASSERT", "CONSTANT", "DECLARE", "GLOBAL", "RECORD", "OPEN", "CLOSE", "READ", "WRITE"];

#[derive(Debug, Clone, Copy)]
pub struct Statement<'t> {
    pub tokens: &'t [Token],
    pub form: Form<'t>,
}

/// Those that start with a verb hold what follows it.
#[derive(Debug, Clone, Copy)]
pub enum Form<'t> {
    Set(Assignment<'t>),
    Input(&'t [Token]),
    /// An input or a prompt.
    Ask(&'t [Token]),
    Output(&'t [Token]),
    Return(&'t [Token]),
    /// Names with no value, as in `int a, b`.
    Declare(&'t [Token]),
    Start,
    Other,
}

#[derive(Debug, Clone, Copy)]
pub struct Assignment<'t> {
    /// The words of the variable's name, and any indexes and fields after them.
    pub name: &'t [Token],
    pub indexes: &'t [Token],
    pub sign: &'t str,
    /// Empty for a step of one, as in `i++`.
    pub value: &'t [Token],
}

pub fn statements(tokens: &[Token]) -> Vec<Statement<'_>> {
    let mut all = Vec::new();
    let mut rest = unbracketed(trimmed(tokens, &[";"]));
    if let Some(length) = leading_names(rest) {
        all.push(Statement { tokens: &rest[..length], form: Form::Declare(&rest[..length]) });
        rest = &rest[length..];
    }
    while !rest.is_empty() {
        // In `int i, n = 0`, the type holds for all that follow it.
        let is_declared = rest[0].is_word() && all.first().is_some_and(is_declaration);
        let end = first_length(rest, is_declared);
        let tokens = trimmed(&rest[..end], &[";", ","]);
        let form = match form(tokens) {
            Form::Other if is_declared => Form::Declare(tokens),
            form => form,
        };
        all.push(Statement { tokens, form });
        rest = &rest[end..];
        if rest.len() > 1 && is_conjunction(rest) {
            rest = &rest[1..];
        }
    }
    all.retain(|statement| !statement.tokens.is_empty());
    all
}

/// How many tokens come before the first value of `n, i = 1, sum = 0`. That `n` is only declared.
fn leading_names(tokens: &[Token]) -> Option<usize> {
    let names = tokens
        .chunks(2)
        .take_while(|pair| pair[0].is_name() && pair.get(1).is_some_and(|it| it.is(",")));
    let length = 2 * names.count();
    let is_valued =
        |set: Assignment| set.sign == "=" && set.value.first().is_some_and(Token::is_literal);
    (length > 0 && assignment(&tokens[length..]).is_some_and(is_valued)).then_some(length)
}

fn is_declaration(statement: &Statement) -> bool {
    matches!(statement.form, Form::Set(_) | Form::Declare(_))
        && statement.tokens.first().is_some_and(|first| first.is_in(DECLARE))
}

/// Whether it is the `and` of `a = 1 and b = 2`.
fn is_conjunction(tokens: &[Token]) -> bool {
    tokens[0].is("and") && assignment(&tokens[1..]).is_some()
}

/// How many tokens the first statement has, with any mark that ends it.
fn first_length(tokens: &[Token], is_declared: bool) -> usize {
    let is_set = matches!(form(tokens), Form::Set(_));
    let is_list = is_set || is_declared || tokens[0].is_in(DECLARE) && tokens[0].text != "DECLARE";
    let (mut has_sign, mut has_test) = (false, false);
    let starts_next = |&at: &usize| {
        let (before, rest) = (&tokens[at - 1], &tokens[at..]);
        has_test |= before.is_comparison() || has_sign && before.is("=");
        has_sign |= before.is_any(SIGNS);
        if rest[0].depth > tokens[0].depth || !rest[0].is_word() {
            return false;
        }
        let is_whole = before.ends_operand() && (at > 1 || before.is_in(START));
        let has_verb = || has_verb(rest) || rest[0].is_in(SET) || rest[0].is_in(DECLARE);
        let sets =
            || assignment(rest).is_some_and(|it| it.name.len() == 1 && it.name[0].ends_operand());
        if before.is_any(&[";", ","]) {
            is_list || before.is(";") && (has_verb() || sets())
        } else if is_conjunction(rest) {
            is_set && has_sign && !has_test
        } else if rest[0].gap == Gap::Line {
            is_whole && (has_verb() || assignment(rest).is_some() && rest[0].ends_operand())
        } else {
            is_set && has_sign && is_whole && sets()
        }
    };
    (1..tokens.len()).find(starts_next).unwrap_or(tokens.len())
}

fn has_verb(tokens: &[Token]) -> bool {
    let is_in = |list: &List| tokens[0].is_in(*list);
    [INPUT, ASK, OUTPUT, RETURN, INCREASE, DECREASE].iter().any(is_in) || is_keyword(&tokens[0])
}

pub fn is_keyword(token: &Token) -> bool {
    KEYWORDS.contains(&token.text.as_str())
}

fn form(tokens: &[Token]) -> Form<'_> {
    let Some((verb, object)) = tokens.split_first() else { return Form::Other };
    let object = trimmed(object, &[":", ">>", "<<"]);
    // `input` and `output` are also good names for variables.
    let is_variable = |it: &Assignment| it.name.len() == 1 && it.name[0] == *verb;
    let is_spaced = |it: &Assignment| it.indexes.first().is_some_and(|it| it.gap > Gap::None);
    let is_call = tokens.get(1).is_some_and(|next| next.gap == Gap::None && next.is("("));
    let object = if is_call { unbracketed(object) } else { object };
    match assignment(tokens) {
        Some(set) if verb.is_in(OUTPUT) && is_variable(&set) && is_sentence(set.value) => {
            Form::Output(set.value)
        }
        Some(set) if is_variable(&set) && !is_spaced(&set) => Form::Set(set),
        _ if verb.is_in(INPUT) => Form::Input(without(without(object, FILLER), TYPE)),
        _ if verb.is_in(ASK) => Form::Ask(object),
        _ if verb.is_in(OUTPUT) => Form::Output(object),
        _ if verb.is_in(RETURN) => Form::Return(object),
        _ if verb.is_in(START) && object.is_empty() => Form::Start,
        set => match (worded_assignment(tokens).or(set), verb.is_in(DECLARE)) {
            (Some(set), _) => Form::Set(set),
            (None, true) => Form::Declare(without(object, DECLARE)),
            (None, false) => unusual_verb(tokens).unwrap_or(Form::Other),
        },
    }
}

/// A verb may have two words. Turkish puts it last, and `console.log(x)` puts a path before it.
fn unusual_verb(tokens: &[Token]) -> Option<Form<'_>> {
    let (last, object) = tokens.split_last()?;
    let (path, arguments) = tokens.split_at(tokens.iter().take_while(|it| !it.is("(")).count());
    if let Some(length) = leading(tokens, OUTPUT_PHRASE) {
        Some(Form::Output(&tokens[length..]))
    } else if last.is_in(INPUT_LAST) {
        Some(Form::Ask(object))
    } else if last.is_in(OUTPUT_LAST) {
        Some(Form::Output(object))
    } else {
        OUTPUT_PATH.has(&phrase(path)).then(|| Form::Output(unbracketed(arguments)))
    }
}

fn is_sentence(tokens: &[Token]) -> bool {
    tokens.get(..3).is_some_and(|words| words.iter().all(|it| it.is_name()))
}

/// Without the words of this list at the start, unless one is all of a name.
fn without(mut tokens: &[Token], list: List) -> &[Token] {
    while let [first, rest @ ..] = tokens
        && let [next, ..] = trimmed(rest, &[":"])
        && first.is_in(list)
        && next.is_word()
    {
        tokens = &rest[usize::from(rest[0].is(":"))..];
    }
    tokens
}

/// `x = 1`, `a[i] += 2`, `i++` or `++i`.
pub fn assignment(tokens: &[Token]) -> Option<Assignment<'_>> {
    let tokens = without(without(tokens, SET), DECLARE);
    if let [sign, name] = tokens
        && sign.is_any(&["++", "--"])
    {
        let name = std::slice::from_ref(name);
        return Some(Assignment { name, indexes: &[], sign: &sign.text, value: &[] });
    }
    let words = tokens.iter().take(LONGEST_NAME).take_while(|token| token.is_word()).count();
    let (name, rest) = tokens.split_at(words);
    let depth = name.first()?.depth;
    let is_index = |(at, token): &(usize, &Token)| {
        token.depth > depth
            || token.is_any(&["[", "]", "."])
            || token.kind == Kind::Word && *at > 0 && rest[at - 1].is(".")
    };
    let (indexes, rest) = rest.split_at(rest.iter().enumerate().take_while(is_index).count());
    let (sign, value) = rest.split_first().filter(|(sign, _)| sign.is_any(SIGNS))?;
    Some(Assignment { name, indexes, sign: &sign.text, value })
}

/// `Set x to 1`, `Add x to sum`, `Increment i` or `Decrease n by 2`.
fn worded_assignment(tokens: &[Token]) -> Option<Assignment<'_>> {
    let (verb, name, rest) = (tokens.first()?, tokens.get(1..2)?, &tokens[2..]);
    if let [_, value @ .., to, name] = tokens
        && verb.is("add")
        && to.is("to")
        && name.is_word()
        && !value.is_empty()
    {
        return Some(Assignment {
            name: std::slice::from_ref(name),
            indexes: &[],
            sign: "+=",
            value,
        });
    }
    let (sign, value) = match rest {
        [to, value @ ..] if verb.is_in(SET) && to.is("to") && !value.is_empty() => ("=", value),
        [by, value @ ..] if verb.is_in(INCREASE) && by.is("by") => ("+=", value),
        [by, value @ ..] if verb.is_in(DECREASE) && by.is("by") => ("-=", value),
        [] if verb.is_in(INCREASE) => ("++", rest),
        [] if verb.is_in(DECREASE) => ("--", rest),
        _ => return None,
    };
    name[0].is_word().then_some(Assignment { name, indexes: &[], sign, value })
}

/// The items of `a, b and c`, which may also stand on lines of their own.
pub fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let parts = split(tokens, |token| token.is_any(&[",", ";", ">>"]));
    // The `y` of `x y z` may be a name, and that of `a y b` is Spanish for "and".
    fn sides(item: &[Token]) -> Vec<&[Token]> {
        let is_and = |at: &usize| {
            item[*at].is_in(AND) && item[*at].depth == item[0].depth && !item[at - 1].is("x")
        };
        match (1..item.len() - 1).rfind(is_and) {
            Some(at) => [split(&item[..at], |it| it.is("and")), vec![&item[at + 1..]]].concat(),
            None => split(item, |it| it.is("and")),
        }
    }
    parts.into_iter().flat_map(lines).flat_map(sides).collect()
}

impl<'t> Assignment<'t> {
    /// The further names in `a = b = 0`, and the value after them.
    pub fn chain(&self) -> (Vec<&'t [Token]>, &'t [Token]) {
        let (mut names, mut value) = (Vec::new(), self.value);
        let is_test = value.iter().any(|token| token.is_any(&["and", "or"]));
        while let [name, sign, rest @ ..] = value
            && self.sign == "="
            && !is_test
            && name.is_word()
            && sign.is("=")
        {
            names.push(&value[..1]);
            value = rest;
        }
        (names, value)
    }

    pub fn is_zero(&self) -> bool {
        self.is_first_value() && matches!(self.value, [zero] if zero.is_any(&["0", "0.0", "\"\""]))
    }

    /// Whether it gives its variable a value that does not depend on an earlier one.
    pub fn is_first_value(&self) -> bool {
        let reads_itself = self.value.iter().any(|token| token.text == self.name[0].text);
        matches!(self.sign, "=" | "<-" | "←" | ":=") && self.indexes.is_empty() && !reads_itself
    }
}
