//! Side effects: what running some code may do besides giving a value.
//!
//! [`Names::may_have_effect`] is cheap, and assumes that every function of the chart has effects.
//! [`EffectAnalysis`] needs inferred types, follows calls, and tells which lists may change.

use std::collections::HashSet;

use crate::analysis::{AliasClass, CallGraph, Callee, Inference, Names};
use crate::chart::{Block, BlockKind};
use crate::lang::Effect;
use crate::syntax::{Expr, ExprKind};

/// Each function has the effects of all that it calls, so exact sets would be quadratic in a long
/// chain of calls. A set that passes this size stands for every list.
const MAX_LISTS: usize = 64;

#[derive(Debug, Clone, Default)]
pub(crate) struct Effects {
    /// It prints, asks, draws at random, ends the run, or uses a file, the turtle or a shared variable.
    is_observable: bool,
    /// The lists that it may change in any way.
    changed: Lists,
    resized: Lists,
}

/// Some of the chart's lists, or all of them once there are more than [`MAX_LISTS`].
#[derive(Debug, Clone, Default)]
struct Lists(HashSet<AliasClass>);

pub(crate) struct EffectAnalysis<'a> {
    pub names: &'a Names<'a>,
    pub inference: Inference,
    of_flows: Vec<Effects>,
    of_chart: Effects,
}

impl Callee<'_> {
    /// Whether calling it may print, ask, move the turtle, or change a list or a variable.
    pub fn may_have_effect(self) -> bool {
        match self {
            Self::Function(..) => true,
            Self::Record(..) => false,
            Self::Builtin(builtin) => builtin.changes_list() || builtin.effect == Effect::Steers,
        }
    }

    /// Whether it has no effect, and always gives the same result for the same arguments.
    pub fn is_pure(self) -> bool {
        match self {
            Self::Function(..) => false,
            Self::Record(..) => true,
            Self::Builtin(builtin) => builtin.effect == Effect::Pure,
        }
    }
}

impl Names<'_> {
    pub fn may_have_effect(&self, expr: &Expr) -> bool {
        expr.walk().filter_map(|part| self.called_by(part)).any(Callee::may_have_effect)
    }

    pub fn is_pure(&self, expr: &Expr) -> bool {
        expr.walk().filter_map(|part| self.called_by(part)).all(Callee::is_pure)
    }
}

impl Lists {
    fn is_all(&self) -> bool {
        self.0.len() > MAX_LISTS
    }

    fn contains(&self, list: &AliasClass) -> bool {
        self.is_all() || self.0.contains(list)
    }

    fn extend<'l>(&mut self, lists: impl IntoIterator<Item = &'l AliasClass>) {
        for &list in lists {
            if self.is_all() {
                break;
            }
            self.0.insert(list);
        }
    }
}

impl Effects {
    pub fn is_none(&self) -> bool {
        !self.is_observable && self.changed.0.is_empty()
    }

    pub fn changes(&self, lists: &[AliasClass]) -> bool {
        lists.iter().any(|list| self.changed.contains(list))
    }

    pub fn resizes(&self, list: Option<&AliasClass>) -> bool {
        list.is_some_and(|list| self.resized.contains(list))
    }

    pub fn add(&mut self, other: &Self) {
        self.is_observable |= other.is_observable;
        self.changed.extend(&other.changed.0);
        self.resized.extend(&other.resized.0);
    }
}

impl<'a> EffectAnalysis<'a> {
    pub fn of(names: &'a Names<'a>, calls: &CallGraph) -> Self {
        let (flows, inference) = (&names.chart.flows, Inference::of(names));
        let of_flows = vec![Effects::default(); flows.len()];
        let mut this = Self { names, inference, of_flows, of_chart: Effects::default() };
        // Functions that call each other share one set of effects.
        for component in &calls.components {
            let blocks = component.iter().flat_map(|&flow| flows[flow].blocks());
            let mut effects = this.of_blocks(&Vec::from_iter(blocks.map(|(_, block)| block)));
            let has_globals =
                |&flow: &usize| names.scopes[flow].global_variables().next().is_some();
            effects.is_observable |= component.iter().any(has_globals);
            component.iter().for_each(|&flow| this.of_flows[flow] = effects.clone());
            this.of_chart.add(&effects);
        }
        this
    }

    pub fn of_flow(&self, flow: usize) -> &Effects {
        &self.of_flows[flow]
    }

    /// Whether any part of the chart may change one of these lists.
    pub fn ever_changes(&self, lists: &[AliasClass]) -> bool {
        self.of_chart.changes(lists)
    }

    pub fn of_blocks(&self, blocks: &[&Block]) -> Effects {
        let mut effects = Effects::default();
        blocks.iter().for_each(|block| effects.add(&self.of_block(block)));
        effects
    }

    pub fn of_block(&self, block: &Block) -> Effects {
        use BlockKind::{Assert, Input, Output, Stop, Todo};
        let is_observable = matches!(block.kind, Input(_) | Output(_) | Stop | Assert(_) | Todo(_));
        let mut effects = Effects { is_observable, ..Effects::default() };
        block.expressions().iter().for_each(|expr| effects.add(&self.of_expr(block, expr)));
        for target in block.targets() {
            let Some(depth) = target.indexes.len().checked_sub(1) else { continue };
            let lists = self.inference.alias_classes(block, &Expr::variable(&target.variable));
            // The fields of all records share one class, so a depth says little after the first of them.
            let has_field = target.indexes.iter().any(|index| index.field_name().is_some());
            effects
                .changed
                .extend(lists.get(depth..=depth).filter(|_| !has_field).unwrap_or(&lists));
        }
        effects
    }

    pub fn of_expr(&self, block: &Block, expr: &Expr) -> Effects {
        let mut effects = Effects::default();
        for part in expr.walk() {
            match self.names.called_by(part) {
                Some(Callee::Function(position, _)) => {
                    effects.add(&self.of_flows[position]);
                    for place in self.names.references(part) {
                        effects.is_observable = true;
                        let ExprKind::Index { base, .. } = &place.kind else { continue };
                        effects.changed.extend(&self.inference.alias_classes(block, base));
                    }
                }
                Some(Callee::Record(..)) => {}
                Some(Callee::Builtin(builtin)) if builtin.changes_list() => {
                    let list =
                        part.children().first().map(|it| self.inference.alias_classes(block, it));
                    let list = list.and_then(|alias_classes| alias_classes.first().copied());
                    effects.changed.extend(&list);
                    effects.resized.extend(&list);
                }
                Some(Callee::Builtin(it)) => effects.is_observable |= it.effect != Effect::Pure,
                None => {
                    effects.is_observable |= matches!(
                        part.kind,
                        ExprKind::Todo | ExprKind::Open { .. } | ExprKind::Close { .. }
                    );
                }
            }
        }
        effects
    }
}
