//! `decimal-comma`: `output: price * 1,5` is sound code for two values, and was meant as one.

use super::{Expr, ExprKind};
use crate::base::{Code, Diagnostic, Span};
use crate::lang::Builtin;

/// Two whole numbers with only a comma between them.
pub(crate) struct DecimalComma {
    span: Span,
    whole: i64,
    fraction: String,
}

impl DecimalComma {
    /// Those between these values. `1,2,3` shows that its author just leaves out spaces.
    pub fn among(values: &[Expr]) -> Vec<Self> {
        let pairs = values.windows(2).filter_map(|pair| Self::between(&pair[0], &pair[1]));
        let all = Vec::from_iter(pairs);
        let has_run = all.windows(2).any(|pair| pair[0].span.end > pair[1].span.start);
        if has_run { Vec::new() } else { all }
    }

    /// `[1,2]` and `max(1,2)` are usual, so in brackets some other comma must have a space.
    pub fn in_brackets(values: &[Expr]) -> Vec<Self> {
        let has_space = values.windows(2).any(|pair| pair[0].span.end + 1 < pair[1].span.start);
        if has_space { Self::among(values) } else { Vec::new() }
    }

    /// Those in a list, or in a call that takes any number of values.
    pub fn directly_in(expr: &Expr) -> Vec<Self> {
        let takes_any = |name| matches!(Builtin::named(name), Some(Builtin::Min | Builtin::Max));
        match &expr.kind {
            ExprKind::List(items) => Self::in_brackets(items),
            ExprKind::Call { name, arguments } if takes_any(&name.text) => {
                Self::in_brackets(arguments)
            }
            _ => Vec::new(),
        }
    }

    fn between(mut left: &Expr, mut right: &Expr) -> Option<Self> {
        while let ExprKind::Chain { .. } | ExprKind::Unary { .. } = left.kind {
            left = left.children().pop()?;
        }
        while let ExprKind::Chain { first, .. } = &right.kind {
            right = first;
        }
        let (&ExprKind::Int(whole), ExprKind::Int(fraction)) = (&left.kind, &right.kind) else {
            return None;
        };
        // The span has any zeros in front.
        let width = (right.span.end - right.span.start).min(20);
        let (span, fraction) = (left.span.to(right.span), format!("{fraction:0width$}"));
        (left.span.end + 1 == right.span.start).then_some(Self { span, whole, fraction })
    }

    pub fn hint(&self) -> String {
        let Self { whole, fraction, .. } = self;
        format!(
            "a fraction has a point: write `{whole}.{fraction}` in place of `{whole},{fraction}`"
        )
    }

    pub fn warning(&self) -> Diagnostic {
        Code::DecimalComma
            .warning(self.span, "the comma makes these two separate numbers")
            .hint(format!("{}; if two are meant, put a space after the comma", self.hint()))
    }
}
