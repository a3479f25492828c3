//! An output that is not plain code: words, quoted texts and variables, joined in any way.

use super::reader::Reader;
use super::statements::items;
use super::tokens::{Gap, Kind, Token, phrase, trimmed, written};
use crate::import::drawn::vocabulary::{LINE_BREAK, RESULT};
use crate::syntax::{Expr, ExprKind, Piece};

/// A formula within a sentence has at most so many tokens.
const LONGEST_FORMULA: usize = 24;
/// What joins a quoted text to its neighbour. Only a comma or a semicolon stands for a space.
const JOINERS: &[&str] = &[",", ";", "+", "&", "<<", "."];

impl Reader<'_> {
    /// A template, in which each variable or formula stands for its value.
    pub(super) fn sentence(&mut self, tokens: &[Token]) -> Expr {
        let tokens = match trimmed(tokens, &[";"]) {
            [before @ .., sign, ending] if sign.is("<<") && ending.is("endl") => before,
            [prefix, rest @ ..]
                if prefix.is_any(&["f", "$"])
                    && matches!(rest, [text] if text.kind == Kind::Text) =>
            {
                rest
            }
            tokens => tokens,
        };
        if LINE_BREAK.has(&phrase(tokens)) {
            self.doubt("every output here ends its line, so this one prints an empty line");
            return Expr::from_pieces(Vec::new(), self.snippet.span);
        }
        let is_text = |at: Option<usize>| {
            at.and_then(|at| tokens.get(at)).is_some_and(|it| it.kind == Kind::Text)
        };
        let (mut pieces, mut at, mut owed_space) = (Vec::<Piece>::new(), 0, None);
        let (mut has_words, mut has_values) = (false, false);
        while let Some(token) = tokens.get(at) {
            // `Total: {sum}` is a template that has lost its quotes.
            if token.is_any(&["{", "}"]) && tokens.iter().any(Token::is_word) {
                (owed_space, at) =
                    (owed_space.or(Some(token.gap > Gap::None).filter(|&it| it)), at + 1);
                continue;
            }
            let is_beside_text = is_text(at.checked_sub(1)) || is_text(Some(at + 1));
            if token.is_any(JOINERS) && is_beside_text || token.is("<<") {
                (owed_space, at) = (Some(token.is_any(&[",", ";"])), at + 1);
                continue;
            }
            let (more, length) = match self.formula(tokens, at) {
                _ if token.kind == Kind::Text => (self.quoted(token).pieces(), 1),
                Some((value, length)) => {
                    has_values = true;
                    (vec![Piece::Placeholder { value, format: None }], length)
                }
                None => {
                    has_words = true;
                    (vec![Piece::Text(token.text.clone())], 1)
                }
            };
            let has_gap = owed_space.take().unwrap_or(token.gap > Gap::None);
            let has_space =
                pieces.last().is_none_or(|it| it.text().is_some_and(|it| it.ends_with(' ')))
                    || more.first().and_then(Piece::text).is_some_and(|it| it.starts_with(' '));
            Piece::extend(
                &mut pieces,
                (has_gap && !has_space).then(|| Piece::Text(" ".into())).into_iter().chain(more),
            );
            at += length;
        }
        if has_words {
            self.doubt_words(tokens, has_values);
        }
        Expr::from_pieces(pieces, self.snippet.span)
    }

    /// The longest formula that starts here and has a variable in it, and its length.
    fn formula(&mut self, tokens: &[Token], start: usize) -> Option<(Expr, usize)> {
        let rest = &tokens[start..tokens.len().min(start + LONGEST_FORMULA)];
        let is_arithmetic = |token: &&Token| match token.kind {
            Kind::Text => false,
            Kind::Symbol => {
                token.depth > rest[0].depth
                    || token
                        .is_any(&["+", "-", "*", "/", "%", "^", "×", "÷", "(", ")", "[", "]", "."])
            }
            _ => {
                !token.is_any(&["and", "or", "not", "in", "is", "e", "y", "o", "equals"])
                    || **token == rest[0]
            }
        };
        let longest = rest.iter().take_while(is_arithmetic).count();
        let reference = self.survey.names.reference(rest);
        // `n * i = result` shows the sum that was done.
        let is_worked = rest.get(longest).is_some_and(|next| next.is("="));
        let longest = reference.as_ref().filter(|_| is_worked).map_or(longest, |it| it.length);
        let is_call = rest.get(1).is_some_and(|next| next.is("("));
        if reference.is_none() && rest[0].is_word() && !is_call
            || rest[0].is_any(&["+", "-"])
            || self.is_only_a_word(tokens, start)
        {
            return None;
        }
        let has_variable = |expr: &Expr| {
            expr.walk().any(|it| matches!(&it.kind, ExprKind::Variable(name) if name != "pi"))
        };
        let is_whole = |&length: &usize| {
            rest[length - 1].ends_operand() && rest[length - 1].depth == rest[0].depth
        };
        (1..=longest)
            .rev()
            .filter(is_whole)
            .find_map(|length| Some((self.known(&rest[..length]).filter(has_variable)?, length)))
    }

    /// Whether a variable's name is only a word here, as in `sum = sum` or `is a prime`.
    fn is_only_a_word(&self, tokens: &[Token], at: usize) -> bool {
        let Some(reference) = self.survey.names.reference(&tokens[at..]) else { return false };
        let (word, after) = (&tokens[at], &tokens[at + reference.length..]);
        let is_caption = matches!(after, [sign, _, ..] if sign.is_any(&["=", ":"]))
            && !tokens[..at]
                .last()
                .is_some_and(|it| it.is_any(&["-", "*", "/", "^", "%", "x", "×"]));
        let is_repeated = after.first().is_some_and(Token::is_word)
            && after.iter().take(LONGEST_FORMULA).any(|it| it.folded == word.folded);
        let is_article = word.is("a")
            && at > 0
            && tokens[at - 1].is_any(&["is", "not", "enter"])
            && after.first().is_some_and(Token::is_word);
        let is_other_letter =
            word.text.chars().count() == 1 && reference.length == 1 && reference.name != word.text;
        let key = self.survey.names.key(&tokens[at..at + reference.length]);
        let has_no_value =
            || !self.is_in_function() && key.is_some_and(|key| !self.history(&key).may_be_set);
        is_caption || is_repeated || is_article || is_other_letter || has_no_value()
    }

    /// Words alone are plainly text, unless something suggests that a value was meant.
    fn doubt_words(&mut self, tokens: &[Token], has_values: bool) {
        let names = &self.survey.names;
        let has_quotes = tokens.iter().any(|token| token.kind == Kind::Text);
        let words = trimmed(tokens, &["the", "."]);
        let near =
            items(words).into_iter().take(LONGEST_FORMULA).find_map(|item| names.nearest(item));
        let has_word = tokens.iter().any(Token::is_word);
        let is_name = words.len() == 1 && (words[0].is_in(RESULT) || names.is_in_formula(words));
        let has_name = (0..tokens.len()).any(|at| names.reference(&tokens[at..]).is_some());
        let describes = tokens[0].is("the") && tokens.iter().all(|it| !it.is_any(&["is", "are"]));
        let doubt = match (near, &self.survey.unused) {
            _ if has_values || has_quotes || has_name => {
                "a word without quotes could be text or a variable: put quotes around the text"
                    .into()
            }
            (Some(near), _) => format!("it prints these words, and not the variable `{near}`"),
            _ if describes => "it prints these words, and not the value that they describe".into(),
            _ if is_name => format!(
                "no block gives `{}` a value, so the word itself is printed",
                written(words)
            ),
            (_, Some(unused)) if has_word => {
                format!("it prints these words, while no block uses `{unused}`")
            }
            _ => return,
        };
        self.doubt(&doubt);
    }
}
