//! Blocks that print.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::reader::{Failure, Reader};
use super::statements::items;
use super::tokens::{Gap, Kind, Token, phrase, split, written};
use crate::syntax::{Action, Expr, ExprKind, FormatSpec, Output, Piece, Stream, joined};

/// An output's tokens without `(no line break)` after them, and whether that was there.
pub fn without_ending(tokens: &[Token]) -> (&[Token], bool) {
    let (before, ending) = tokens.split_at(tokens.len().saturating_sub(5));
    if phrase(ending) == "( no line break )" { (before, true) } else { (tokens, false) }
}

impl Reader<'_> {
    /// Valid code after `OUTPUT` in capitals is taken as it is, since that is how we draw it.
    pub(super) fn output(&mut self, object: &[Token], is_exact: bool) -> Result<(), Failure> {
        let (object, stays_on_line) = without_ending(object);
        let exact = if is_exact { self.exact_values(object) } else { None };
        let values = match exact.or_else(|| self.values(object)) {
            _ if object.is_empty() => return Err(Failure::Prose),
            Some(values) => values,
            None => vec![self.sentence(object)],
        };
        let names = |text: &str| {
            text.split('$').skip(1).any(|rest| {
                let name =
                    rest.trim_start_matches('{').split(|c: char| !c.is_alphanumeric()).next();
                name.is_some_and(|name| self.survey.names.has(name))
            })
        };
        if !is_exact && object.iter().any(|token| token.kind == Kind::Text && names(&token.text)) {
            self.doubt("a `$` is printed as it is: to show a value, put its name in braces alone");
        }
        self.print(Output { values, newline: !stays_on_line, stream: Stream::Console });
        Ok(())
    }

    /// Its words name what is about to be read, and so are never values.
    pub(super) fn prompt(&mut self) {
        let values =
            vec![Expr { kind: ExprKind::Text(written(self.tokens)), span: self.snippet.span }];
        self.print(Output { values, newline: true, stream: Stream::Console });
    }

    pub(super) fn print(&mut self, output: Output) {
        self.shown.push(format!("output: {}", joined(&output.values, ", ")));
        // We draw an output of several lines with a keyword on each.
        let is_ours = matches!(&*self.tokens[0].text, "OUTPUT" | "WRITE");
        match self.steps.last_mut().map(|last| &mut last.action) {
            Some(Action::Output(before))
                if is_ours && before.newline && before.stream == output.stream =>
            {
                let mut pieces = Piece::printed(&before.values);
                Piece::extend(
                    &mut pieces,
                    [Piece::Text("\n".into())].into_iter().chain(Piece::printed(&output.values)),
                );
                *before =
                    Output { values: vec![Expr::from_pieces(pieces, self.snippet.span)], ..output };
            }
            _ => self.push(Action::Output(output)),
        }
    }

    pub(super) fn exact_values(&mut self, object: &[Token]) -> Option<Vec<Expr>> {
        let values = split(object, |token| token.is(","));
        values.into_iter().map(|value| self.known_value(value)).collect()
    }

    /// `a, b and c`. Where `sum = s` or `not prime` is printed, it is meant as words.
    fn values(&mut self, object: &[Token]) -> Option<Vec<Expr>> {
        let depth = object.first()?.depth;
        let is_wordy = |token: &Token| {
            token.depth == depth
                && (token.is_comparison()
                    || token.is_any(&["=", "not", "is", "or", "in", "equals"]))
        };
        let is_joined = |pair: &[Token]| {
            pair.iter().any(|it| it.kind == Kind::Text)
                && pair.iter().any(|it| it.is_any(&["+", "."]) && it.depth == depth)
        };
        // `1,000` is one number, and not the two values 1 and 000.
        let is_one_number = |pair: &[Token]| {
            pair[0].is(",")
                && pair[1].gap == Gap::None
                && pair[1].text.starts_with('0')
                && pair[1].text.len() == 3
        };
        if object.windows(2).any(is_one_number)
            || object.iter().any(is_wordy)
            || object.windows(2).any(is_joined)
        {
            return None;
        }
        let values = items(object).into_iter().map(|item| self.known_value(item));
        let values: Vec<Expr> = values.collect::<Option<_>>()?;
        Some(printf(&values).map_or_else(|| without_doubled_spaces(values), |it| vec![it]))
    }
}

/// A comma prints a space, so the one in `"Sum: ", s` is not needed.
fn without_doubled_spaces(mut values: Vec<Expr>) -> Vec<Expr> {
    let count = values.len();
    for (position, value) in values.iter_mut().enumerate() {
        let ExprKind::Text(text) = &mut value.kind else { continue };
        let rest = text.strip_prefix(' ').filter(|_| position > 0).unwrap_or(text);
        *text = rest.strip_suffix(' ').filter(|_| position + 1 < count).unwrap_or(rest).to_owned();
    }
    values
}

/// C's `"%d of %.2f", a, b`, as a template.
fn printf(values: &[Expr]) -> Option<Expr> {
    static CONVERSION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"%\d*(?:\.(\d))?l?[dfisc]").expect("a valid pattern"));
    let ([Expr { kind: ExprKind::Text(text), span }], arguments) = values.split_at_checked(1)?
    else {
        return None;
    };
    let mut texts =
        CONVERSION.split(text.trim_end_matches('\n')).map(|text| Piece::Text(text.into()));
    let placeholder = |(conversion, value): (Captures, &Expr)| {
        let places = conversion.get(1).and_then(|places| places.as_str().parse().ok());
        let format = places.map(|_| FormatSpec { places, ..FormatSpec::default() });
        Piece::Placeholder { value: value.clone(), format }
    };
    let mut pieces = Vec::from_iter(texts.next());
    pieces.extend(
        CONVERSION
            .captures_iter(text)
            .zip(arguments)
            .map(placeholder)
            .zip(texts)
            .flat_map(<[Piece; 2]>::from),
    );
    pieces.retain(|piece| piece.text() != Some(""));
    let fits = !arguments.is_empty() && CONVERSION.find_iter(text).count() == arguments.len();
    fits.then(|| Expr::from_pieces(pieces, *span))
}
