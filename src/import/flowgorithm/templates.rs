//! `"Total: " & ToFixed(t, 2)` as `"Total: {t:.2}"`.

use crate::lang::{Builtin, Precedence};
use crate::syntax::{Expr, ExprKind, FormatSpec, Piece};

/// A value that prints the same as this one.
pub(super) fn printed(value: &Expr) -> Expr {
    let value = value.ungrouped();
    if value.precedence() != Precedence::Join {
        return value.clone();
    }
    let mut pieces = Vec::new();
    gather(value, &mut pieces);
    Expr::from_pieces(pieces, value.span)
}

fn gather(part: &Expr, pieces: &mut Vec<Piece>) {
    let part = part.ungrouped();
    match &part.kind {
        ExprKind::Text(text) if text.is_empty() => {}
        ExprKind::Text(text) => Piece::push_text(pieces, text),
        ExprKind::Call { name, arguments } if name.text == Builtin::Text.name => {
            gather(&arguments[0], pieces);
        }
        _ if part.precedence() == Precedence::Join => {
            part.children().into_iter().for_each(|inner| gather(inner, pieces));
        }
        _ => pieces.push(
            rounded(part).unwrap_or(Piece::Placeholder { value: part.clone(), format: None }),
        ),
    }
}

/// `fixed(x, 2)` as `{x:.2}`.
fn rounded(part: &Expr) -> Option<Piece> {
    let ExprKind::Call { name, arguments } = &part.kind else { return None };
    match arguments.as_slice() {
        [value, Expr { kind: ExprKind::Int(places), .. }] if name.text == Builtin::Fixed.name => {
            let format =
                FormatSpec { places: Some((*places).try_into().ok()?), ..FormatSpec::default() };
            Some(Piece::Placeholder { value: value.ungrouped().clone(), format: Some(format) })
        }
        _ => None,
    }
}
