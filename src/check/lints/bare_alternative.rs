//! `bare-alternative`: `x == 1 or 2` reads well in English, but `or` needs a question on each side.

use crate::analysis::Report;
use crate::base::{Code, words};
use crate::check::FlowContext;
use crate::check::context::code;
use crate::lang::{Precedence, Types};
use crate::syntax::{ExprKind, Link};

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for (block, expr) in cx.expressions() {
        let ExprKind::Chain { first, rest } = &expr.kind else { continue };
        let ExprKind::Chain { first: asked, rest: comparisons } = &first.kind else { continue };
        if expr.precedence() > Precedence::And || first.precedence() != Precedence::Comparison {
            continue;
        }
        let is_bare = |link: &&Link| {
            let types = cx.types(block, &link.operand);
            types != Types::NONE && !types.contains(Types::BOOL)
        };
        let mut bare = rest.iter().filter(is_bare);
        let Some(link) = bare.next() else { continue };
        let span = link.operand.span.to(bare.next_back().unwrap_or(link).operand.span);
        let (word, sign) = (link.operator.spelling, comparisons[0].operator.spelling);
        let message = format!("`{word}` needs a whole comparison on each side");
        let subject = format!("{} {sign} ", code(asked));
        let side = |link: &Link| {
            format!(" {word} {}{}", if is_bare(&link) { &subject } else { "" }, code(&link.operand))
        };
        let meant = words::shorten(&(code(first) + &String::from_iter(rest.iter().map(side))), 120);
        let warning = Code::BareAlternative.warning(span, message).hint(format!("write `{meant}`"));
        report.add(warning.label(span, "this is not compared with anything"));
    }
}
