//! `unused-value`: a value is put in a variable, and no path reads it from there.

use crate::analysis::{Access, AccessKind, Liveness, Report};
use crate::base::{Code, Diagnostic, words};
use crate::chart::{Block, BlockKind};
use crate::check::Subject;
use crate::syntax::InputKind;

pub(super) fn check(subject: &Subject, report: &mut Report) {
    let flow = subject.flow;
    // The step that reads it may be the one that is missing, or the one that is cut off.
    if subject.endings.todo || subject.is_reached.contains(&false) {
        return;
    }
    let mut liveness = Liveness::of(subject.accesses.scope);
    for (id, block) in flow.blocks().filter(|(_, block)| block.counting.is_none()) {
        if report.mentions(block.span) {
            continue;
        }
        for set in liveness.wasted(id) {
            if !is_on_purpose(subject, block, &set)
                && report.explain(flow, subject.name(set.variable))
            {
                let warning = warning(subject, &set, report);
                report.add(warning);
            }
        }
    }
}

fn is_on_purpose(subject: &Subject, block: &Block, set: &Access) -> bool {
    match (set.kind, &block.kind) {
        _ if subject.name(set.variable).starts_with('_') => true,
        // An input that takes any line may only be there to pause.
        (_, BlockKind::Input(input)) => {
            input.domain.is_none() && matches!(input.kind, None | Some(InputKind::Text))
        }
        (AccessKind::Assign(value), _) => {
            // Many courses ask for every variable to be given a starting value.
            let is_starting_value = subject.is_read[set.variable]
                && set.variable >= subject.flow.parameters.len()
                && subject.accesses.reads(value).next().is_none();
            subject.whole.names.may_have_effect(value) || is_starting_value
        }
        _ => true,
    }
}

fn warning(subject: &Subject, set: &Access, report: &mut Report) -> Diagnostic {
    let name = subject.name(set.variable);
    let warn = |message| Diagnostic::warning(Code::UnusedValue, set.span, message);
    if set.variable < subject.flow.parameters.len() {
        return warn(format!("this new value of `{name}` is never used")).hint(
            "setting a parameter does not change the caller's variable; `return` the new value",
        );
    }
    if subject.is_read[set.variable] {
        return warn(format!("this value of `{name}` is never used"))
            .hint(format!("`{name}` is set again, or the end is reached, before any step reads it; check the order of the steps"));
    }
    let read = (0..subject.is_read.len()).filter(|&variable| subject.is_read[variable]);
    let hint =
        match report.search(|| words::nearest(name, read.map(|variable| subject.name(variable)))) {
            Some(near) => format!("did you mean `{near}`?"),
            None if subject.flow.function.is_some() => {
                format!("give it back with `return: {name}`, or remove this step")
            }
            None => format!("show it with `output: {name}`, or remove this step"),
        };
    warn(format!("`{name}` is given a value, but is never used")).hint(hint)
}
