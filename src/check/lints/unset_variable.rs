//! `unset-variable`: a variable is read before it has a value, on every path or on some.
//!
//! Careful charts test `found` before they use `position`. So if only some paths lack the value, a
//! read is allowed when it is guarded by a decision that comes after an assignment.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

use crate::analysis::{Access, AccessKind, Report, undefined};
use crate::base::{Code, Diagnostic, Span, words};
use crate::chart::{BlockId, BlockKind, Flow, Part};
use crate::check::FlowContext;
use crate::check::paths::{Paths, SET, UNSET, with_branches};
use crate::lang::Precedence;
use crate::syntax::Expr;

/// For each block, the nearest diamond of an `if` that decides whether it runs.
type Guards = HashMap<BlockId, BlockId>;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    // The `todo` may be the step that sets it.
    if cx.endings.todo {
        return;
    }
    let (flow, paths) = (cx.flow, &cx.paths);
    let mut guards = Guards::new();
    find_guards(flow, &flow.outline, None, &mut guards);
    let (optional, by_cases) = (optional_reads(cx), set_by_cases(cx, &guards));
    let possible = LazyCell::new(|| Paths::possible(cx.chart, flow, &cx.accesses));
    for (block, read) in cx.accesses.all().filter(|(_, access)| access.is_read()) {
        let is_never_set =
            cx.local(read.variable).global.is_some_and(|it| !cx.chart.is_global_set[it]);
        let held = match paths.at_read(block, read.span) {
            _ if is_never_set => UNSET,
            // If only an implausible path sets it, that path is surely the one that is meant.
            UNSET | 0 if possible.at_read(block, read.span) == UNSET => UNSET,
            UNSET => continue,
            held => held,
        };
        let is_careful = || {
            optional.contains(&read.span)
                || by_cases.contains(&read.variable)
                || guards
                    .get(&block)
                    .is_some_and(|&guard| paths.may_be_set_before(guard, read.variable))
        };
        let is_suspect = held == UNSET || (held == UNSET | SET && !is_careful());
        if is_suspect && report.explain(flow, cx.name(read.variable)) {
            let diagnostic = match held {
                UNSET => never_set(cx, read, report),
                _ => maybe_set(cx, block, read, report),
            };
            report.add(diagnostic);
        }
    }
}

fn never_set(cx: &FlowContext, read: &Access, report: &mut Report) -> Diagnostic {
    let (flow, name) = (cx.flow, cx.name(read.variable));
    let message = format!("`{name}` has no value yet");
    let error = Code::UnsetVariable.error(read.span, message);
    if cx.local(read.variable).global.is_some() {
        let others = cx.chart.main.locals.iter().map(|it| it.text).filter(|&it| it != name);
        let near = report.search(|| words::nearest(name, others));
        return error.note("it is global, and nothing in the chart sets it").hint(match near {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("give it a starting value in the main chart, as in `set: {name} = 0`"),
        });
    }
    if flow.function.is_some()
        && cx.chart.main.local(name).is_some()
        && cx.chart.declared.variable(cx.position, flow.start(), name).is_none()
    {
        report.explain(cx.chart.main.flow, name);
        return error.note(format!("a function cannot see the `{name}` of the main chart")).hint(
            format!(
                "{}, and `return` its new value; or start the function with `global: {name}`",
                undefined::pass_it_in(flow, name)
            ),
        );
    }
    error.hint(format!("give it one before this, as in `set: {name} = 0` or `input: {name}`"))
}

fn maybe_set(cx: &FlowContext, block: BlockId, read: &Access, report: &mut Report) -> Diagnostic {
    let (flow, name) = (cx.flow, cx.name(read.variable));
    let warning = Code::UnsetVariable
        .warning(read.span, format!("`{name}` may have no value yet"))
        .label(read.span, "nothing has set it on that path")
        .hint(format!(
            "give it a value on every path, or a starting value first: `set: {name} = …`"
        ));
    let branches = report.search(|| cx.paths.branches(flow, block, Some((read.variable, name))));
    with_branches(warning, flow, branches)
}

/// The reads right of an `and` or an `or`, which the left side may prevent.
fn optional_reads(cx: &FlowContext) -> HashSet<Span> {
    let logic = cx.expressions().filter(|(_, expr)| expr.precedence() <= Precedence::And);
    let later = logic.flat_map(|(_, expr)| expr.children().into_iter().skip(1));
    later.flat_map(Expr::walk).map(|expr| expr.span).collect()
}

/// Variables that are set by several `if`s in a row, which together may cover every case.
fn set_by_cases(cx: &FlowContext, guards: &Guards) -> HashSet<usize> {
    let mut first_guard = HashMap::new();
    let sets = cx
        .accesses
        .all()
        .filter(|(_, it)| !matches!(it.kind, AccessKind::Read | AccessKind::Clear));
    let later_cases = sets.filter(|(block, set)| {
        guards.get(block).is_some_and(|&guard| {
            *first_guard.entry(set.variable).or_insert(guard) != guard
                && cx.paths.may_be_set_before(guard, set.variable)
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
            Part::Choice { clauses, otherwise } => {
                let mut asked = guard;
                for clause in clauses {
                    guards.extend(asked.map(|asked| (clause.decision, asked)));
                    asked = Some(clause.decision);
                    find_guards(flow, &clause.then, asked, guards);
                }
                find_guards(flow, otherwise, asked, guards);
                if leaves(flow, otherwise)
                    || clauses.iter().any(|clause| leaves(flow, &clause.then))
                {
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
