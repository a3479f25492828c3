//! `unset-variable`: a variable is read before it has a value, on every path or on some.
//!
//! `if: found` before a use of `position` is how careful charts are written. So where only some
//! paths lack the value, a read behind a question that could know of it is let pass.

use std::collections::{HashMap, HashSet};

use crate::analysis::{Access, Report, undefined};
use crate::base::{Code, Diagnostic, Span};
use crate::chart::{BlockId, BlockKind, Flow, Part};
use crate::check::Subject;
use crate::check::paths::{SET, UNSET, with_turns};
use crate::lang::Precedence;
use crate::syntax::Expr;

/// For each block, the nearest diamond of an `if` that decides whether it runs.
type Guards = HashMap<BlockId, BlockId>;

pub(super) fn check(subject: &Subject, report: &mut Report) {
    // The missing part may be the one that sets it.
    if subject.endings.todo {
        return;
    }
    let (flow, paths) = (subject.flow, &subject.paths);
    let mut guards = Guards::new();
    find_guards(flow, &flow.outline, None, &mut guards);
    let (optional, by_cases) = (optional_reads(subject), set_by_cases(subject, &guards));
    for (block, read) in subject.accesses.all().filter(|(_, access)| access.is_read()) {
        let held = paths.at_read(block, read.span);
        let is_careful = || {
            optional.contains(&read.span)
                || by_cases.contains(&read.variable)
                || guards
                    .get(&block)
                    .is_some_and(|&guard| paths.may_be_set_before(guard, read.variable))
        };
        let is_suspect = held == UNSET || (held == UNSET | SET && !is_careful());
        if is_suspect && report.explain(flow, subject.name(read.variable)) {
            let diagnostic = match held {
                UNSET => never_set(subject, read, report),
                _ => sometimes_set(subject, block, read, report),
            };
            report.add(diagnostic);
        }
    }
}

fn never_set(subject: &Subject, read: &Access, report: &mut Report) -> Diagnostic {
    let (flow, name) = (subject.flow, subject.name(read.variable));
    let message = format!("`{name}` has no value yet");
    let error = Diagnostic::error(Code::UnsetVariable, read.span, message);
    if flow.function.is_some() && subject.whole.main.local(name).is_some() {
        report.explain(subject.whole.main.flow, name);
        return error
            .note(format!("a function cannot see the `{name}` of the main chart"))
            .hint(format!("{}, and `return` its new value", undefined::pass_it_in(flow, name)));
    }
    error.hint(format!("give it one before this, as in `set: {name} = 0` or `input: {name}`"))
}

fn sometimes_set(
    subject: &Subject,
    block: BlockId,
    read: &Access,
    report: &mut Report,
) -> Diagnostic {
    let (flow, name) = (subject.flow, subject.name(read.variable));
    let warning = Diagnostic::warning(
        Code::UnsetVariable,
        read.span,
        format!("`{name}` may have no value yet"),
    )
    .label(read.span, "nothing has set it on that path")
    .hint(format!("give it a value on every path, or a starting value first: `set: {name} = …`"));
    with_turns(
        warning,
        flow,
        report.search(|| subject.paths.turns(flow, block, Some(read.variable))),
    )
}

/// The reads right of an `and` or an `or`, which the left side may prevent.
fn optional_reads(subject: &Subject) -> HashSet<Span> {
    let logic = subject.expressions().filter(|(_, expr)| expr.precedence() <= Precedence::And);
    let later = logic.flat_map(|(_, expr)| expr.children().into_iter().skip(1));
    later.flat_map(Expr::walk).map(|expr| expr.span).collect()
}

/// Variables that one `if` after another sets. Between them, those may cover every case.
fn set_by_cases(subject: &Subject, guards: &Guards) -> HashSet<usize> {
    let mut first_guard = HashMap::new();
    let sets = subject.accesses.all().filter(|(_, access)| !access.is_read());
    let later_cases = sets.filter(|(block, set)| {
        guards.get(block).is_some_and(|&guard| {
            *first_guard.entry(set.variable).or_insert(guard) != guard
                && subject.paths.may_be_set_before(guard, set.variable)
        })
    });
    later_cases.map(|(_, set)| set.variable).collect()
}

fn find_guards(flow: &Flow, parts: &[Part], mut guard: Option<BlockId>, guards: &mut Guards) {
    for part in parts {
        match part {
            Part::Block(block) => guards.extend(guard.map(|guard| (*block, guard))),
            Part::Loop { index, body } => {
                guards.extend(guard.map(|guard| (flow.loops[*index].test, guard)));
                find_guards(flow, body, guard, guards);
            }
            Part::Choice { rungs, otherwise } => {
                let mut asked = guard;
                for rung in rungs {
                    guards.extend(asked.map(|asked| (rung.decision, asked)));
                    asked = Some(rung.decision);
                    find_guards(flow, &rung.then, asked, guards);
                }
                find_guards(flow, otherwise, asked, guards);
                if leaves(flow, otherwise) || rungs.iter().any(|rung| leaves(flow, &rung.then)) {
                    guard = asked;
                }
            }
            Part::Jump { .. } => {}
        }
    }
}

/// Whether an arm ends by going elsewhere, so that its diamond guards all that follows.
fn leaves(flow: &Flow, arm: &[Part]) -> bool {
    match arm.last() {
        Some(Part::Jump { .. }) => true,
        Some(&Part::Block(block)) => {
            matches!(flow[block].kind, BlockKind::Return(_) | BlockKind::Stop)
        }
        _ => false,
    }
}
