//! `similar-names`: `total` and `Total` are two variables, and were most likely meant to be one.

use std::collections::HashMap;

use crate::analysis::Report;
use crate::base::Code;
use crate::check::FlowContext;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let mut seen = HashMap::new();
    // Mathematics sets `n` beside `N` on purpose.
    for &name in cx.accesses.scope.locals.iter().filter(|name| name.text.chars().count() > 1) {
        let first = *seen.entry(name.text.to_lowercase()).or_insert(name);
        if first.text != name.text {
            let message =
                format!("`{}` and `{}` are two different variables", name.text, first.text);
            let hint = format!(
                "capital letters count: if they are meant to be one, write `{}` here too",
                first.text
            );
            let warning = Code::SimilarNames.warning(name.span, message).hint(hint);
            report.add(warning.label(first.span, "the other is here"));
            report.explain(cx.flow, name.text);
            report.explain(cx.flow, first.text);
        }
    }
}
