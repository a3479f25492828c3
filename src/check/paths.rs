//! The paths that a run can plausibly take, and which variables have a value along them.
//!
//! The graph has paths that no run takes, and warning of those would be a false alarm. So we assume
//! that a loop runs at least once, and that an `elif` ladder covers every case, unless its test
//! reads a value from outside: a parameter, a shared variable, or an input with no domain. That is a
//! guess, which is good enough to hold back a warning. An error needs every path that is possible.

use std::collections::{HashMap, HashSet, VecDeque};

use super::context::{ChartContext, open_exits};
use super::ladders::{covered, last_clauses};
use crate::analysis::{Access, AccessKind, Accesses, BoundedWorklist, Callee, FactStore, Facts};
use crate::base::{Diagnostic, Span};
use crate::chart::{BlockId, BlockKind, Branch, Exit, Flow, LoopKind};

use crate::syntax::Declaration;

pub(super) const UNSET: u8 = 1;
pub(super) const SET: u8 = 2;
const FROM_OUTSIDE: u8 = 4;

/// How many of a path's last branches a message shows.
const MAX_BRANCHES: usize = 3;

/// A block, and whether it is a loop's test that is being met before the first pass.
type Stage = (BlockId, bool);

type Path = Vec<(Stage, Branch)>;

pub(super) struct Paths {
    store: FactStore,
    before: HashMap<Stage, Option<Facts>>,
    onward: HashMap<Stage, Vec<(Branch, Stage)>>,
    /// What the variable of each read may hold: [`UNSET`], [`SET`] or both.
    reads: HashMap<(BlockId, Span), u8>,
}

impl Paths {
    pub fn plausible<'a>(
        chart: &ChartContext<'a>,
        flow: &'a Flow,
        accesses: &Accesses<'a>,
    ) -> Self {
        let (last_clauses, covered) = (last_clauses(&flow.outline), covered(flow));
        Self::new(chart, flow, accesses, |(block, is_first), from_outside| {
            let is_presumed = !from_outside && (is_first || last_clauses.contains(&block));
            is_presumed || covered.contains(&block)
        })
    }

    pub fn possible<'a>(chart: &ChartContext<'a>, flow: &'a Flow, accesses: &Accesses<'a>) -> Self {
        Self::new(chart, flow, accesses, |_, _| false)
    }

    /// `never_no` is given a stage, and whether it reads a value from outside.
    fn new<'a>(
        chart: &ChartContext<'a>,
        flow: &'a Flow,
        accesses: &Accesses<'a>,
        never_no: impl Fn(Stage, bool) -> bool,
    ) -> Self {
        let mut store = FactStore::new(accesses.scope.locals.len());
        let given = |facts, parameter| store.with(facts, parameter, SET | FROM_OUTSIDE);
        let locals = accesses.scope.locals.iter().enumerate();
        let outside = locals.filter(|&(at, local)| {
            !local.is_constant && (at < flow.parameters.len() || local.is_shared)
        });
        let first = outside.map(|(at, _)| at).fold(Facts::all(UNSET), given);
        let constants =
            accesses.scope.locals.iter().enumerate().filter(|(_, local)| local.is_constant);
        let first = constants.fold(first, |facts, (at, _)| store.with(facts, at, SET));
        let start = (flow.start(), false);
        let before = HashMap::from([(start, Some(first))]);
        let mut paths = Self { store, before, onward: HashMap::new(), reads: HashMap::new() };

        let mut worklist = BoundedWorklist::default();
        worklist.add(start);
        while let Some((stage @ (block, _), is_last_visit)) = worklist.take() {
            // Taking every variable as set can hide a mistake, but never invents one.
            if is_last_visit {
                paths.before.insert(stage, Some(Facts::all(SET)));
            }
            let (facts, from_outside) = paths.transfer(flow, accesses, stage);
            let mut exits = if never_returns(chart, flow, block) {
                Vec::new()
            } else {
                open_exits(flow, block)
            };
            exits.truncate(if never_no(stage, from_outside) { 1 } else { 2 });
            let onward =
                exits.iter().map(|exit| (exit.arrow.branch, stage_after(flow, block, exit)));
            let onward: Vec<_> = onward.collect();
            for &(branch, next) in &onward {
                let facts = match (branch, accesses.of(block).last()) {
                    (Branch::Next, Some(item)) => {
                        paths.store.with(facts, item.variable, set(from_outside))
                    }
                    _ => facts,
                };
                if paths.store.merge(paths.before.entry(next).or_default(), facts) {
                    worklist.add(next);
                }
            }
            paths.onward.insert(stage, onward);
        }
        paths
    }

    /// What holds after a block, and whether it read a value from outside.
    fn transfer(&mut self, flow: &Flow, accesses: &Accesses, stage: Stage) -> (Facts, bool) {
        let (block, mut facts) = (stage.0, self.before[&stage].unwrap_or(Facts::EMPTY));
        let is_free =
            matches!(&flow[block].kind, BlockKind::Input(input) if input.domain.is_none());
        let (mut from_outside, mut read) = (false, HashSet::new());
        for &Access { variable, span, kind } in accesses.of(block) {
            let held = self.store.get(facts, variable);
            let bits = match kind {
                AccessKind::Read => {
                    *self.reads.entry((block, span)).or_default() |= held & (SET | UNSET);
                    from_outside |= held & FROM_OUTSIDE != 0;
                    read.insert(variable);
                    continue;
                }
                AccessKind::Item => continue,
                // A call may set it at any time, so nothing is concluded about it.
                _ if accesses.scope.may_be_set_by_call(accesses.scope.locals[variable].text) => {
                    held
                }
                AccessKind::Clear => UNSET,
                // `total = total + 1` can never give `total` its first value.
                AccessKind::Assign(_) if read.contains(&variable) => {
                    held | set(from_outside) & FROM_OUTSIDE
                }
                AccessKind::Assign(_) => set(from_outside),
                AccessKind::Input => set(is_free),
            };
            facts = self.store.with(facts, variable, bits);
            (from_outside, read) = (false, HashSet::new());
        }
        (facts, from_outside)
    }

    pub fn reaches(&self, block: BlockId) -> bool {
        [true, false].iter().any(|&is_first| self.before.contains_key(&(block, is_first)))
    }

    pub fn at_read(&self, block: BlockId, read: Span) -> u8 {
        self.reads.get(&(block, read)).copied().unwrap_or(0)
    }

    pub fn may_be_set_before(&self, block: BlockId, variable: usize) -> bool {
        let facts = self.before.get(&(block, false)).copied().flatten();
        facts.is_some_and(|facts| self.store.get(facts, variable) & SET != 0)
    }

    /// The branches taken, last first, on a shortest path to a block that leaves `unset` unset.
    pub fn branches(&self, flow: &Flow, to: BlockId, unset: Option<(usize, &str)>) -> Option<Path> {
        let (unset, name) = unset.unzip();
        let lacks = |facts, variable| self.store.get(facts, variable) & UNSET != 0;
        let is_open = |stage| {
            self.before[&stage].zip(unset).is_none_or(|(facts, variable)| lacks(facts, variable))
        };

        let sets = |block: BlockId, branch| {
            branch != Branch::Done
                && !matches!(flow.declarations.get(&block), Some(Declaration::Variables { .. }))
                && flow[block].assigned().iter().any(|own| Some(&*own.text) == name)
        };
        let mut came_from = HashMap::new();
        let mut waiting = VecDeque::from([(flow.start(), false)]);
        while let Some(stage) = waiting.pop_front() {
            if stage.0 == to {
                let path = std::iter::successors(came_from.get(&stage), |(earlier, _)| {
                    came_from.get(earlier)
                });
                let is_branch =
                    |&&((block, _), _): &&(Stage, Branch)| open_exits(flow, block).len() > 1;
                return Some(path.filter(is_branch).take(MAX_BRANCHES).copied().collect());
            }
            for &(branch, next) in &self.onward[&stage] {
                if is_open(next) && !sets(stage.0, branch) && !came_from.contains_key(&next) {
                    came_from.insert(next, (stage, branch));
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}

/// Labels each branch of a path with the way that it goes.
pub(super) fn with_branches(
    diagnostic: Diagnostic,
    flow: &Flow,
    branches: Option<Path>,
) -> Diagnostic {
    branches.into_iter().flatten().fold(diagnostic, |diagnostic, ((block, is_first), branch)| {
        let text = match branch {
            Branch::No | Branch::Done if is_first => "when this loop does not run even once",
            Branch::No | Branch::Done if is_tested_first(flow, block) => "when this loop ends",
            Branch::No | Branch::Done => "when this is false",
            Branch::Yes if !is_first => "when this is true",
            _ => "on the first pass of this loop",
        };
        diagnostic.label(flow[block].span, text)
    })
}

fn set(from_outside: bool) -> u8 {
    if from_outside { SET | FROM_OUTSIDE } else { SET }
}

fn stage_after(flow: &Flow, from: BlockId, exit: &Exit) -> Stage {
    (exit.to, from < exit.to && is_tested_first(flow, exit.to))
}

fn is_tested_first(flow: &Flow, block: BlockId) -> bool {
    let innermost = flow.loops_around(block).next();
    innermost.is_some_and(|it| it.test == block && !matches!(it.kind, LoopKind::Repeat { .. }))
}

fn never_returns<'a>(chart: &ChartContext<'a>, flow: &'a Flow, block: BlockId) -> bool {
    chart.calls(&flow[block]).iter().any(|call| match call.callee {
        Callee::Function(position, _) => {
            let endings = chart.endings[position];
            call.is_step && !endings.with_value && !endings.without_value
        }
        Callee::Record(..) | Callee::Builtin(_) => false,
    })
}
