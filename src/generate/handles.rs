//! Which `open` each use of a file belongs to.
//!
//! A chart finds its file as it runs, and other languages want a handle or a name. That can be told
//! beforehand when each file is opened and closed in one list of steps, as it nearly always is.

use std::collections::HashMap;

use crate::analysis::structure::{Statement, own_blocks};
use crate::analysis::{CallGraph, Names};
use crate::chart::{Block, BlockKind, Flow};
use crate::lang::Builtin;
use crate::syntax::{Expr, ExprKind, Mode, Name};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Handle<'a> {
    /// The number of the block that opens it.
    pub opener: usize,
    pub name: &'a Expr,
    pub mode: Mode,
}

/// For each block, by its number, the files that are open when it is entered.
#[derive(Default)]
pub(super) struct Handles<'a>(HashMap<usize, Vec<Handle<'a>>>);

struct Resolver<'a> {
    names: &'a Names<'a>,
    flow: &'a Flow,
    /// For each flow, whether it opens or closes a file, or calls one that does.
    opens_or_closes: &'a [bool],
}

impl<'a> Handle<'a> {
    pub fn opened_by(block: &'a Block) -> Option<Self> {
        let BlockKind::Call(Expr { kind: ExprKind::Open { name, mode }, .. }) = &block.kind else {
            return None;
        };
        Some(Self { opener: block.number, name, mode: *mode })
    }

    /// Whether a step that gives this name or this mode may mean it.
    pub fn fits(&self, name: Option<&Expr>, mode: Option<Mode>) -> bool {
        name.is_none_or(|name| name.to_string() == self.name.to_string())
            && mode.is_none_or(|mode| mode.serves_as(self.mode))
    }
}

impl<'a> Handles<'a> {
    /// There are none if some use of a file can only be told by running the chart.
    pub fn of(names: &Names<'a>, flows: &[Vec<Statement>]) -> Option<Self> {
        let mut this = Self::default();
        if !names.chart.uses_files() {
            return None;
        }
        let opens_or_closes = &opens_or_closes(names);
        for (flow, statements) in names.chart.flows.iter().zip(flows) {
            let resolver = Resolver { names, flow, opens_or_closes };
            let left_open = this.follow(&resolver, flow, statements, &[])?;
            // The end of a run closes what is left.
            (left_open == 0 || flow.function.is_none()).then_some(())?;
        }
        Some(this)
    }

    /// Goes through a list of statements, and says how many files it leaves open.
    fn follow(
        &mut self,
        resolver: &Resolver,
        flow: &'a Flow,
        statements: &[Statement],
        outer: &[Handle<'a>],
    ) -> Option<usize> {
        let mut open = outer.to_vec();
        for statement in statements {
            for block in own_blocks(statement).into_iter().map(|block| &flow[block]) {
                self.0.insert(block.number, open.clone());
                resolver.is_resolved(self, block).then_some(())?;
                let closed = self.closed_by(block);
                closed.iter().all(|handle| !outer.contains(handle)).then_some(())?;
                open.retain(|handle| !closed.contains(handle));
                open.extend(Handle::opened_by(block));
            }
            for body in statement.bodies() {
                (self.follow(resolver, flow, body, &open)? == 0).then_some(())?;
            }
        }
        Some(open.len() - outer.len())
    }

    fn fitting(&self, block: &Block, name: Option<&Expr>, mode: Option<Mode>) -> Vec<Handle<'a>> {
        let open = self.0.get(&block.number).into_iter().flatten();
        open.filter(|handle| handle.fits(name, mode)).copied().collect()
    }

    /// The file that a `read`, a `write` or an `eof` in this block means.
    pub fn meant(&self, block: &Block, name: Option<&Expr>, mode: Mode) -> Option<Handle<'a>> {
        if let [only] = self.fitting(block, name, Some(mode))[..] { Some(only) } else { None }
    }

    pub fn closed_by(&self, block: &Block) -> Vec<Handle<'a>> {
        match &block.kind {
            BlockKind::Call(Expr { kind: ExprKind::Close { name, mode }, .. }) => {
                self.fitting(block, name.as_deref(), *mode)
            }
            _ => Vec::new(),
        }
    }
}

impl Resolver<'_> {
    fn is_resolved(&self, handles: &Handles, block: &Block) -> bool {
        let is_known = |name: Option<&Expr>, mode| {
            handles.meant(block, name, mode).is_some()
                && name.is_none_or(|name| self.is_stable(name))
        };
        let has_open_file = !handles.fitting(block, None, None).is_empty();
        let is_sound = |expr: &Expr| match &expr.kind {
            ExprKind::Close { name: Some(name), .. } => {
                handles.closed_by(block).len() == 1 && self.is_stable(name)
            }
            ExprKind::Call { name, arguments } => match self.names.function(&name.text) {
                Some(callee) => !(has_open_file && self.opens_or_closes[callee]),
                None => {
                    self.names.builtin(expr) != Some(Builtin::Eof)
                        || is_known(arguments.first(), Mode::Read)
                }
            },
            _ => true,
        };
        block.walk().all(is_sound)
            && match &block.kind {
                BlockKind::Input(input) if input.stream.is_file() => {
                    is_known(input.stream.name(), Mode::Read)
                }
                BlockKind::Output(output) if output.stream.is_file() => {
                    is_known(output.stream.name(), Mode::Write)
                }
                _ => true,
            }
    }

    /// Whether a name stands for the same file wherever it is written while that file is open.
    fn is_stable(&self, name: &Expr) -> bool {
        let is_set_once = |variable: &str| {
            let assigned = self.flow.blocks().flat_map(|(_, block)| block.assigned());
            let declared = self.flow.declarations.values().flat_map(|it| it.names());
            let is_own = |it: &&Name| it.text == variable;
            assigned.filter(is_own).count() <= 1 + declared.filter(is_own).count()
        };
        self.names.is_pure(name) && name.walk().filter_map(Expr::variable_name).all(is_set_once)
    }
}

fn opens_or_closes(names: &Names) -> Vec<bool> {
    let flows = &names.chart.flows;
    let mut found = vec![false; flows.len()];
    for component in CallGraph::of(names).components {
        let mut all = component.iter().flat_map(|&flow| flows[flow].walk());
        let does = all.any(|expr| match &expr.kind {
            ExprKind::Call { name, .. } => names.function(&name.text).is_some_and(|it| found[it]),
            kind => matches!(kind, ExprKind::Open { .. } | ExprKind::Close { .. }),
        });
        component.into_iter().for_each(|flow| found[flow] = does);
    }
    found
}
