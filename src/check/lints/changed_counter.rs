//! `changed-counter`: the body of a counting loop sets its counter, which the loop does already.

use crate::analysis::Report;
use crate::base::Code;
use crate::chart::{BlockKind, LoopKind};
use crate::check::FlowContext;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    let flow = cx.flow;
    for (id, set) in cx.accesses.all().filter(|(_, access)| !access.is_read()) {
        let name = cx.name(set.variable);
        let counts_with_it = |kind| match kind {
            LoopKind::Count { first, increment } => {
                increment != id && flow[first].assigned()[0].text == name
            }
            _ => false,
        };
        let Some(outer) = flow.loops_around(id).find(|it| counts_with_it(it.kind)) else {
            continue;
        };
        let hint = match flow[id].counting.is_some()
            || matches!(flow[id].kind, BlockKind::Each { .. })
        {
            true => "give the inner loop a variable of its own",
            false => {
                "`for` moves its counter by itself; use `break` to leave early, or `while` to do your own counting"
            }
        };
        let message = format!("this changes `{name}`, which the loop around it is counting with");
        let warning = Code::ChangedCounter.warning(set.span, message);
        report.add(warning.label(outer.span, format!("this loop counts with `{name}`")).hint(hint));
    }
}
