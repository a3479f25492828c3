//! The values that an input may take, in words: `whole number from 1 to 3`.

use super::language::fill;
use super::wording::Wording;
use crate::lang::Binary;
use crate::syntax::{Domain, Expr, ExprKind, Input, InputKind, joined};

/// So many consecutive characters are shortened to their first and last.
const SHORTEST_RANGE: usize = 5;

impl Wording {
    pub fn domain(self, input: &Input) -> Option<String> {
        let words = self.language;
        let kind = input.typed_targets().next()?.1;
        Some(match input.domain.as_ref()? {
            Domain::Range { min, max } => {
                let is_real = kind == Some(InputKind::Real);
                let number = if is_real { words.number } else { words.whole_number };
                match (min, max) {
                    (Some(min), Some(max)) => fill(words.range, &[&number, min, max]),
                    (Some(min), None) => format!("{number} ≥ {min}"),
                    (None, max) => format!("{number} ≤ {}", max.as_ref()?),
                }
            }
            Domain::Digits { count, .. } if count.as_int() == Some(1) => match kind {
                Some(InputKind::Text) => words.one_digit.into(),
                _ => fill(words.range, &[&words.whole_number, &1, &9]),
            },
            Domain::Digits { count, distinct } => {
                let is_text = kind == Some(InputKind::Text);
                let phrase = if is_text { words.digits_text } else { words.digits_number };
                // Brackets tell a variable from the words around it.
                let count =
                    count.as_int().map_or(format!("({})", count.ungrouped()), |it| it.to_string());
                let digits = fill(phrase, &[&count]);
                if *distinct { format!("{digits}, {}", words.distinct) } else { digits }
            }
            Domain::From(items) => fill(words.one_of, &[&self.items(items)]),
            Domain::Shuffle(items) if input.random => fill(words.shuffled, &[&self.items(items)]),
            Domain::Shuffle(items) => fill(words.any_order, &[&self.items(items)]),
        })
    }

    /// What a diamond asks to see that the input's first target is in its domain.
    pub fn validation(self, input: &Input) -> Option<String> {
        let target = input.targets.first()?.to_expr();
        let condition = match input.domain.as_ref()? {
            Domain::Range { min, max } => {
                let bounds = [(Binary::GreaterOrEqual, min), (Binary::LessOrEqual, max)];
                let comparisons = bounds.into_iter().filter_map(|(operator, bound)| {
                    Some(Expr::binary(target.clone(), operator, bound.clone()?))
                });
                joined(comparisons, " and ")
            }
            _ => format!("{target}: {}", self.domain(input)?),
        };
        Some(fill(self.language.question, &[&condition]))
    }

    /// A range of ints also refuses 2.5, which its diamond does not show.
    pub fn type_beside_range(self, input: &Input) -> Option<&'static str> {
        let is_real = input.typed_targets().next()?.1 == Some(InputKind::Real);
        let is_range = matches!(input.domain, Some(Domain::Range { .. }));
        (is_range && !is_real).then_some(self.language.whole_number)
    }

    fn items(self, items: &Expr) -> String {
        let ranges = if let ExprKind::Text(text) = &items.kind { ranges(text) } else { None };
        ranges.unwrap_or_else(|| self.value(items))
    }
}

/// `a–z, 0–9`, for a text that is only such runs of letters and digits.
fn ranges(text: &str) -> Option<String> {
    let runs = text.as_bytes().chunk_by(|one, next| one.checked_add(1) == Some(*next));
    let range = |run: &[u8]| {
        let is_range = run.len() >= SHORTEST_RANGE && run.iter().all(u8::is_ascii_alphanumeric);
        is_range.then(|| format!("{}–{}", char::from(run[0]), char::from(run[run.len() - 1])))
    };
    runs.map(range).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty()).map(|it| it.join(", "))
}
