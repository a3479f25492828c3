//! `argument-count`: a call gives a function more or fewer arguments than it takes.

use crate::analysis::{Callee, Report};
use crate::base::Code;
use crate::check::FlowContext;
use crate::syntax::DecimalComma;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for call in cx.calls() {
        let Some(message) = call.callee.arity_error(call.arguments.len()) else { continue };
        let error = Code::ArgumentCount.error(call.expr.span, message);
        let error = match call.callee {
            Callee::Builtin(builtin) => {
                error.note(format!("`{}`: {}", builtin.signature(), builtin.help))
            }
            Callee::Record(_, record) => {
                let name = &record.name;
                let hint = format!(
                    "give a value for each field; for one with none yet, use `declare` with `as: {}`",
                    name.text
                );
                error.label(name.span, "it is written here").hint(hint)
            }
            Callee::Function(_, flow) => {
                let hint = "give one value for each name in its brackets, in that order";
                let names = flow.function.iter();
                names.fold(error.hint(hint), |it, name| it.label(name.span, "it is written here"))
            }
        };
        let fractions = DecimalComma::among(call.arguments);
        let fits = call.callee.arity_error(call.arguments.len() - fractions.len()).is_none();
        report.add(error.hint_if(fractions.first().filter(|_| fits).map(DecimalComma::hint)));
    }
}
