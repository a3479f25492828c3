//! `shared-reference`: a function reaches one variable by two names. A `ref` argument is copied in
//! and back out, so here it behaves differently from the true references of other languages.

use std::collections::HashSet;

use crate::analysis::{Callee, Report};
use crate::base::Code;
use crate::check::FlowContext;
use crate::check::context::code;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let names = cx.chart.names;
    for call in cx.calls() {
        let Callee::Function(position, _) = call.callee else { continue };
        let global = |scope: usize, name| names.scopes[scope].variable(name)?.global;
        let mut passed = HashSet::new();
        for place in names.references(call.expr) {
            let own = place.variable_name().and_then(|name| global(cx.position, name));
            let is_global_there =
                own.is_some() && own == place.variable_name().and_then(|it| global(position, it));
            let is_repeated = names.is_pure(place) && !passed.insert(place.to_string());
            if is_global_there || is_repeated {
                let message =
                    format!("`{}` reaches `{}` by two names", call.name.text, code(place));
                let warning = Code::SharedReference.warning(place.span, message);
                report.add(
                    warning
                        .note("a `ref` argument gets its new value when the function returns, so one change undoes the other")
                        .hint(if is_repeated { "pass a different variable for each" } else { "use `ref` or `global` for it, and not both" }),
                );
            }
        }
    }
}
