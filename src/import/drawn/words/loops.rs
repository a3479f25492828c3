//! The header of a loop, in the forms that people write it.

use super::statements::{Assignment, assignment};
use super::tokens::{Token, lines, split, trimmed, unbracketed, written};
use crate::import::drawn::drawing::Outline;
use crate::import::drawn::vocabulary::{DECLARE, FOR, FROM, TO};

#[derive(Debug, Clone, Copy)]
pub enum Header<'t> {
    Each { name: &'t [Token], source: &'t [Token] },
    Count(Count<'t>),
}

#[derive(Debug, Clone, Copy)]
pub struct Count<'t> {
    pub name: &'t [Token],
    /// An empty one is zero.
    pub first: &'t [Token],
    pub limit: Limit<'t>,
    pub step: Step<'t>,
}

#[derive(Debug, Clone, Copy)]
pub enum Limit<'t> {
    /// The last value, as in `i = 1 to 9`.
    Last(&'t [Token]),
    /// The first value that is left out, as in `range(1, 10)`.
    Before(&'t [Token]),
    While(&'t [Token]),
}

#[derive(Debug, Clone, Copy)]
pub enum Step<'t> {
    /// An empty amount is one.
    By {
        amount: &'t [Token],
        is_down: bool,
    },
    Set(Assignment<'t>),
}

pub fn header(tokens: &[Token], outline: Outline) -> Option<Header<'_>> {
    let tokens = trimmed(tokens, &["?", ":"]);
    let has_word = tokens.first()?.is_in(FOR) && !tokens.get(1)?.is_any(&["=", "[", "."]);
    let tokens = unbracketed(&tokens[usize::from(has_word)..]);
    let is_filler = tokens.first()?.is_in(DECLARE) || tokens[0].is_any(&["each", "cada"]);
    let has_filler = is_filler && !tokens.get(1)?.is("in") && tokens[1].is_word();
    let tokens = &tokens[usize::from(has_filler)..];
    let (name, sign, rest) = (&tokens[..1], tokens.get(1)?, &tokens[2..]);
    if !name[0].is_word() || rest.is_empty() || outline == Outline::Dashed {
        return None;
    }
    let has_shape = matches!(outline, Outline::Hexagon | Outline::Diamond);
    let (first, limit, step) = match rest {
        _ if sign.is_in(FROM) && (has_word || has_shape) => {
            worded(rest).or_else(|| listed(rest))?
        }
        _ if !sign.is("in") || !(has_word || outline == Outline::Hexagon) => return None,
        [range, arguments @ ..] if range.is("range") && !arguments.is_empty() => ranged(arguments)?,
        source => return Some(Header::Each { name, source }),
    };
    Some(Header::Count(Count { name, first, limit, step }))
}

type Parts<'t> = (&'t [Token], Limit<'t>, Step<'t>);

/// `1 to 9 step 2`, or `9 down to 1`.
fn worded(tokens: &[Token]) -> Option<Parts<'_>> {
    let is_to =
        |pair: &[Token]| pair[0].ends_operand() && (pair[1].is_in(TO) || pair[1].is("downto"));
    let to = tokens.windows(2).position(is_to)? + 1;
    let first = trimmed(&tokens[..to], &["down"]);
    let is_down = first.len() < to || tokens[to].is("downto");
    let rest =
        split(&tokens[to + 1..], |token| token.is_any(&["step", "by", "paso", "passo", ","]));
    let (last, step) = (rest.first()?, by(rest.get(1).copied().unwrap_or_default(), is_down));
    (!first.is_empty() && rest.len() <= 2).then_some((first, Limit::Last(last), step))
}

/// `1, 9, 2`, or `0; i < n; i++`.
fn listed(tokens: &[Token]) -> Option<Parts<'_>> {
    let parts = split(tokens, |token| token.is_any(&[",", ";"]));
    let parts = Vec::from_iter(parts.into_iter().flat_map(lines));
    let (&first, &second, third) = (parts.first()?, parts.get(1)?, parts.get(2).copied());
    let is_test = second.iter().any(Token::is_comparison);
    let limit = if is_test { Limit::While(second) } else { Limit::Last(second) };
    let step = third.and_then(assignment).map_or(by(third.unwrap_or_default(), false), Step::Set);
    (parts.len() <= 3 && assignment(second).is_none()).then_some((first, limit, step))
}

/// Python's `(10)`, `(1, 10)` or `(1, 10, 2)`.
fn ranged(arguments: &[Token]) -> Option<Parts<'_>> {
    Some(match split(unbracketed(arguments), |token| token.is(","))[..] {
        [end] => (&[], Limit::Before(end), by(&[], false)),
        [first, end] => (first, Limit::Before(end), by(&[], false)),
        [first, end, step] => (first, Limit::Before(end), by(step, false)),
        _ => return None,
    })
}

fn by(amount: &[Token], is_down: bool) -> Step<'_> {
    match amount {
        [sign, rest @ ..] if sign.is_any(&["+", "-"]) && rest.len() == 1 => {
            Step::By { amount: rest, is_down: is_down || sign.is("-") }
        }
        _ => Step::By { amount, is_down },
    }
}

impl<'t> Header<'t> {
    pub fn name(self) -> &'t [Token] {
        match self {
            Self::Each { name, .. } | Self::Count(Count { name, .. }) => name,
        }
    }
}

impl Count<'_> {
    pub fn is_down(self) -> bool {
        match self.step {
            Step::By { is_down, .. } => is_down,
            Step::Set(set) => set.sign.starts_with('-') || set.value.iter().any(|it| it.is("-")),
        }
    }

    /// Some courses write the step before the last value, and some leave out a step of -1.
    pub fn may_be_in_another_order(self) -> bool {
        let (Limit::Last(last), Step::By { amount, is_down: false }) = (self.limit, self.step)
        else {
            return false;
        };
        let number = |tokens: &[Token]| written(tokens).parse::<f64>().ok();
        let Some(last) = number(last) else { return false };
        let is_beyond = |tokens: &[Token]| {
            number(tokens).map_or(!tokens.is_empty() && last <= 2.0, |it| it > last)
        };
        is_beyond(self.first) || is_beyond(amount)
    }
}
