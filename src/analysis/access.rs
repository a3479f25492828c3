//! Which variables each block reads and sets, in the order that a run does.

use crate::analysis::Scope;
use crate::base::Span;
use crate::chart::{Block, BlockId, BlockKind};
use crate::syntax::{Expr, Name, Target};

/// Each block's use of the variables of one flow, which are numbered as in [`Scope::locals`].
#[derive(Debug)]
pub(crate) struct Accesses<'a> {
    pub scope: &'a Scope<'a>,
    by_block: Vec<Vec<Access<'a>>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Access<'a> {
    pub variable: usize,
    pub span: Span,
    pub kind: AccessKind<'a>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum AccessKind<'a> {
    /// `a[i] = 0` reads `a`, to find the list.
    Read,
    /// Holds the right-hand side.
    Assign(&'a Expr),
    /// A `declare` leaves it with no value.
    Clear,
    Input,
    /// The variable of a `for … in` loop, which is set only on the Next arrow.
    Item,
}

impl Access<'_> {
    pub fn is_read(&self) -> bool {
        matches!(self.kind, AccessKind::Read)
    }
}

impl<'a> Accesses<'a> {
    pub fn new(scope: &'a Scope<'a>) -> Self {
        let mut this = Self { scope, by_block: Vec::new() };
        this.by_block = scope.flow.blocks().map(|(_, block)| this.list(block)).collect();
        this
    }

    pub fn of(&self, block: BlockId) -> &[Access<'a>] {
        &self.by_block[block.index()]
    }

    pub fn all(&self) -> impl Iterator<Item = (BlockId, &Access<'a>)> {
        (0..self.by_block.len())
            .map(BlockId::new)
            .flat_map(|block| self.of(block).iter().map(move |access| (block, access)))
    }

    pub fn reads(&self, expr: &'a Expr) -> impl Iterator<Item = Access<'a>> {
        expr.walk().filter_map(|expr| {
            let variable = self.scope.local(expr.variable_name()?)?;
            Some(Access { variable, span: expr.span, kind: AccessKind::Read })
        })
    }

    fn list(&self, block: &'a Block) -> Vec<Access<'a>> {
        let mut all = Vec::new();
        match &block.kind {
            BlockKind::Set(assignments) => {
                for each in assignments {
                    let own = self.access(&each.target.variable, AccessKind::Read);
                    all.extend(each.operator().and(own));
                    all.extend(self.reads(&each.value));
                    let kind = if each.value.is_no_value() {
                        AccessKind::Clear
                    } else {
                        AccessKind::Assign(&each.value)
                    };
                    all.extend(self.store(&each.target, kind));
                }
            }
            BlockKind::Input(input) => {
                let domains = input.domain.iter().chain(&input.trial);
                let asked = input.prompt.iter().chain(domains.flat_map(|each| each.expressions()));
                all.extend(asked.chain(input.stream.name()).flat_map(|expr| self.reads(expr)));
                all.extend(input.targets.iter().flat_map(|to| self.store(to, AccessKind::Input)));
            }
            BlockKind::Each { variable, source } => {
                all.extend(self.reads(source).chain(self.access(variable, AccessKind::Item)));
            }
            _ => all.extend(block.expressions().into_iter().flat_map(|expr| self.reads(expr))),
        }
        all
    }

    fn store(&self, target: &'a Target, kind: AccessKind<'a>) -> impl Iterator<Item = Access<'a>> {
        let kind = if target.indexes.is_empty() { kind } else { AccessKind::Read };
        let indexes = target.indexes.iter().flat_map(|index| self.reads(index));
        self.access(&target.variable, kind).into_iter().chain(indexes)
    }

    fn access(&self, name: &Name, kind: AccessKind<'a>) -> Option<Access<'a>> {
        Some(Access { variable: self.scope.local(&name.text)?, span: name.span, kind })
    }
}
