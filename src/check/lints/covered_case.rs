//! `covered-case`: the steps of a `when` never run, since an earlier one fits first or nothing can fit.

use crate::analysis::Report;
use crate::base::{Code, Diagnostic};
use crate::chart::{Block, BlockKind, Part};
use crate::check::FlowContext;
use crate::check::context::code;
use crate::lang::{Binary, Builtin, Types};
use crate::syntax::{Alternative, Expr, ExprKind, quote};

/// Only so many earlier values are looked at, so that a long `case` costs linear time.
const MAX_EARLIER: usize = 200;

/// A value that is written out. Ints and reals compare alike.
#[derive(PartialEq, PartialOrd)]
enum Literal<'a> {
    Number(f64),
    Text(&'a str),
    Truth(bool),
}

type Range<'a> = [Literal<'a>; 2];

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for part in Part::walk(&cx.flow.outline) {
        let Part::Choice { clauses, .. } = part else { continue };
        let mut earlier = Vec::new();
        for block in clauses.iter().map(|clause| &cx.flow[clause.decision]) {
            let BlockKind::Decision(Expr { kind: ExprKind::Case { subject, alternatives }, span }) =
                &block.kind
            else {
                continue;
            };
            if let Some(warning) =
                alternatives.iter().find_map(|it| misspelled(cx, block, subject, it))
            {
                report.add(warning);
            }
            let own = Vec::from_iter(alternatives.iter().map(range));
            let warn = |message| Code::CoveredCase.warning(*span, message);
            let cover = |own: &Option<Range>| {
                let [low, high] = own.as_ref()?;
                let mut earlier = earlier.iter().rev().take(MAX_EARLIER);
                earlier
                    .find(|([from, to], _): &&(Range, _)| from <= low && high <= to)
                    .map(|it| it.1)
            };
            if own.iter().flatten().any(|[low, high]| low > high) {
                report.add(
                    warn("no value is in this range")
                        .hint("put the lower end first, as in `80 to 100`"),
                );
            } else if let Some(covers) = Option::<Vec<_>>::from_iter(own.iter().map(cover)) {
                let warning =
                    warn("this `when` is never taken").label(covers[0], "this one fits first");
                report
                    .add(warning.hint(
                        "the first `when` that fits is taken, so put the narrower one first",
                    ));
            }
            earlier.extend(own.into_iter().flatten().map(|range| (range, *span)));
        }
    }
}

/// A warning for a value that cannot be what was meant.
fn misspelled(
    cx: &FlowContext,
    block: &Block,
    subject: &Expr,
    alternative: &Alternative,
) -> Option<Diagnostic> {
    let value = Some(&alternative.value).filter(|_| alternative.up_to.is_none())?;
    let (message, meant) = match (value.as_binary(), literal(value)) {
        (Some((low, Binary::Subtract, high)), _) if literal(low)? < literal(high)? => {
            ("this is a subtraction, and not a range", format!("{low} to {high}"))
        }
        (_, Some(Literal::Text(text)))
            if text.parse::<i32>().is_ok_and(|it| it.to_string() == text)
                && cx.types(block, subject) == Types::NUMBER.or(Types::TEXT) =>
        {
            ("what is typed like this is read as a number, and not as text", text.to_owned())
        }
        (_, Some(Literal::Text(text))) => {
            let changed = match cx.chart.names.builtin(subject)? {
                Builtin::Upper => text.to_uppercase(),
                Builtin::Lower => text.to_lowercase(),
                _ => return None,
            };
            (
                "the `case` changes the letters, so it never gives this",
                quote(Some(&changed).filter(|it| *it != text)?),
            )
        }
        _ => return None,
    };
    Some(Code::CoveredCase.warning(value.span, message).hint(format!("write `{}`", code(&meant))))
}

fn range(alternative: &Alternative) -> Option<Range<'_>> {
    let Alternative { value, up_to } = alternative;
    Some([literal(value)?, literal(up_to.as_ref().unwrap_or(value))?])
}

fn literal(expr: &Expr) -> Option<Literal<'_>> {
    Some(match &expr.kind {
        ExprKind::Real(real) => Literal::Number(*real),
        ExprKind::Text(text) => Literal::Text(text),
        ExprKind::Bool(truth) => Literal::Truth(*truth),
        _ => Literal::Number(i32::try_from(expr.as_int()?).ok()?.into()),
    })
}
