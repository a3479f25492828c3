//! A real prints to 15 digits, which can hide why a step came out as it did: `1 < 1 → Yes`. An
//! explanation shows every digit of such a real, and of no other.

use crate::base::Span;
use crate::lang::Precedence;
use crate::machine::View;
use crate::syntax::{Expr, ExprKind};

/// The reals that one block has used, each with the place where it is written.
#[derive(Debug, Clone, Default)]
pub(super) struct Reals(Vec<(Span, f64)>);

impl Reals {
    /// Gives the text to show for a value. One that only looks whole would make `floor` look wrong.
    pub fn note(&mut self, span: Span, value: View, printed: String) -> String {
        self.0.extend(value.real().map(|real| (span, real)));
        let looks_whole = !printed.contains(['.', 'e']);
        value.real().filter(|real| looks_whole && real.fract() != 0.0).map_or(printed, exact)
    }

    /// The sides of comparisons that print alike and are not equal, each with all of its digits.
    /// `printed` has the block's other values.
    pub fn ties<'a>(&self, root: &'a Expr, printed: &[(Span, String)]) -> Vec<(&'a Expr, String)> {
        let mut ties = Vec::new();
        for comparison in root.walk().filter(|it| it.precedence() == Precedence::Comparison) {
            for sides in comparison.children().windows(2) {
                if let Some((left, right)) =
                    self.value(sides[0], printed).zip(self.value(sides[1], printed))
                    && left != right
                    && rounded(left) == rounded(right)
                {
                    ties.extend([(sides[0], exact(left)), (sides[1], exact(right))]);
                }
            }
        }
        ties
    }

    fn value(&self, side: &Expr, printed: &[(Span, String)]) -> Option<f64> {
        let side = side.ungrouped();
        match side.kind {
            ExprKind::Real(real) => Some(real),
            ExprKind::Int(int) => Some(int as f64),
            _ => self.0.iter().find(|it| it.0 == side.span).map(|it| it.1).or_else(|| {
                let (_, int) = printed.iter().find(|it| it.0 == side.span)?;
                int.parse::<i32>().ok().map(f64::from)
            }),
        }
    }
}

fn rounded(real: f64) -> f64 {
    format!("{real:.14e}").parse().unwrap_or(real)
}

fn exact(real: f64) -> String {
    format!("{real:?}").trim_end_matches(".0").into()
}
