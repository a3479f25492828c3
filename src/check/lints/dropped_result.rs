//! `dropped-result`: `call: sorted(a)` works out a value, changes nothing, and drops the value.

use crate::analysis::{Callee, Report};
use crate::base::Code;
use crate::check::FlowContext;
use crate::check::context::code;
use crate::syntax::ExprKind;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for call in cx.calls().filter(|call| call.is_step && !call.callee.may_have_effect()) {
        let Callee::Builtin(builtin) = call.callee else { continue };
        let keeper = match call.arguments.first().map(|first| &first.kind) {
            Some(ExprKind::Variable(name)) if builtin.returns.contains(builtin.parameter(0).1) => {
                name
            }
            _ => "result",
        };
        let message =
            format!("`{}` changes nothing, and its result is thrown away", call.name.text);
        let hint = format!("to keep the result, write `set: {keeper} = {}`", code(call.expr));
        report.add(Code::DroppedResult.warning(call.expr.span, message).hint(hint));
    }
}
