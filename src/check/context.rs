//! What a check is given: one flow, and the facts about it that several checks need.

use std::cell::OnceCell;
use std::collections::HashSet;

use petgraph::visit::{Dfs, Walker};

use super::conditions;
use super::numbers::Numbers;
use super::paths::Paths;
use crate::analysis::{AccessKind, Accesses, Callee, Inference, Local, Names, Scope};
use crate::base::words;
use crate::chart::{Block, BlockId, BlockKind, Branch, Chart, DeclaredTypes, Exit, Flow};
use crate::lang::{Builtin, Types};
use crate::syntax::{Expr, ExprKind, Mode, Name};

/// Facts about the whole chart.
pub(super) struct ChartContext<'a> {
    pub names: &'a Names<'a>,
    pub main: &'a Scope<'a>,
    /// The kinds of ending that each flow has.
    pub endings: Vec<Endings>,
    /// The names that are called for a value, and those that are called as a step.
    pub asked: HashSet<&'a str>,
    pub called: HashSet<&'a str>,
    /// The names that the main chart reads.
    pub read_in_main: HashSet<&'a str>,
    pub declared: DeclaredTypes<'a>,
    /// Whether `replace` is among the names that are called for a value.
    pub calls_replace: bool,
    /// Whether any flow gives each of the globals a value.
    pub is_global_set: Vec<bool>,
    /// Whether it opens files to read, and to write or append.
    modes: Vec<Mode>,
    any_function_stops: bool,
    inference: Inference,
}

#[derive(Default, Clone, Copy)]
pub(super) struct Endings {
    pub with_value: bool,
    pub without_value: bool,
    pub stop: bool,
    pub todo: bool,
}

pub(super) struct FlowContext<'a> {
    pub chart: &'a ChartContext<'a>,
    /// That of the flow in the chart.
    pub position: usize,
    pub flow: &'a Flow,
    pub endings: Endings,
    pub accesses: Accesses<'a>,
    pub paths: Paths,
    /// Whether each variable is read anywhere, or is shared and so may be.
    pub is_read: Vec<bool>,
    /// Whether arrows lead from Start to each block.
    pub is_reached: Vec<bool>,
    numbers: OnceCell<Numbers>,
}

/// One call, and whether it is the whole of a `call` step.
pub(super) struct Call<'a> {
    pub expr: &'a Expr,
    pub name: &'a Name,
    pub arguments: &'a [Expr],
    pub callee: Callee<'a>,
    pub is_step: bool,
}

impl<'a> ChartContext<'a> {
    pub fn new(names: &'a Names<'a>) -> Self {
        let chart = names.chart;
        let endings: Vec<Endings> = chart.flows.iter().map(endings).collect();
        let mut this = Self {
            names,
            main: &names.scopes[0],
            any_function_stops: endings[1..].iter().any(|each| each.stop || each.todo),
            endings,
            asked: HashSet::new(),
            called: HashSet::new(),
            read_in_main: chart.main().walk().filter_map(Expr::variable_name).collect(),
            declared: DeclaredTypes::of(chart),
            calls_replace: false,
            modes: modes(chart),
            is_global_set: globals_set(names),
            inference: Inference::of(names),
        };
        for (_, block) in chart.flows.iter().flat_map(Flow::blocks) {
            for call in this.calls(block) {
                let uses = if call.is_step { &mut this.called } else { &mut this.asked };
                uses.insert(&call.name.text);
            }
        }
        this.calls_replace =
            this.asked.iter().any(|name| Builtin::named(name) == Some(Builtin::Replace));
        this
    }

    /// The calls in a block, of functions that exist.
    pub fn calls(&self, block: &'a Block) -> Vec<Call<'a>> {
        let step = if let BlockKind::Call(call) = &block.kind { Some(call.span) } else { None };
        let call = |expr: &'a Expr| {
            let ExprKind::Call { name, arguments } = &expr.kind else { return None };
            let callee = self.names.callee(&name.text)?;
            Some(Call { expr, name, arguments, callee, is_step: step == Some(expr.span) })
        };
        block.walk().filter_map(call).collect()
    }

    /// Whether any step may open a file for this. A `todo` may be the step that does.
    pub fn opens(&self, mode: Mode) -> bool {
        self.modes.contains(&mode)
    }

    /// Whether the run may end in this block, or in a function that it calls.
    pub fn may_stop(&self, block: &'a Block) -> bool {
        let is_own = |call: &Call| matches!(call.callee, Callee::Function(..));
        matches!(block.kind, BlockKind::Stop)
            || block.unfinished().is_some()
            || (self.any_function_stops && self.calls(block).iter().any(is_own))
    }
}

impl<'a> FlowContext<'a> {
    pub fn new(chart: &'a ChartContext<'a>, position: usize) -> Self {
        let scope = &chart.names.scopes[position];
        let (flow, accesses) = (scope.flow, Accesses::new(scope));
        let mut is_read = Vec::from_iter(scope.locals.iter().map(|local| local.is_shared));
        accesses.all().for_each(|(_, access)| is_read[access.variable] |= access.is_read());
        let mut is_reached = vec![false; flow.graph.node_count()];
        let reached = Dfs::new(&flow.graph, flow.start()).iter(&flow.graph);
        reached.for_each(|block| is_reached[block.index()] = true);
        let paths = Paths::plausible(chart, flow, &accesses);
        Self {
            chart,
            position,
            flow,
            endings: chart.endings[position],
            accesses,
            paths,
            is_read,
            is_reached,
            numbers: OnceCell::new(),
        }
    }

    /// Every expression, those within others too, with its block.
    pub fn expressions(&self) -> impl Iterator<Item = (&'a Block, &'a Expr)> + use<'a> {
        self.flow.blocks().flat_map(|(_, block)| block.walk().map(move |expr| (block, expr)))
    }

    pub fn calls(&self) -> impl Iterator<Item = Call<'a>> {
        self.flow.blocks().flat_map(|(_, block)| self.chart.calls(block))
    }

    pub fn types(&self, block: &Block, expr: &Expr) -> Types {
        self.chart.inference.types(block, expr)
    }

    /// The value of an expression, if it is a number that is known without a run.
    pub fn number(&self, expr: &Expr) -> Option<f64> {
        self.numbers
            .get_or_init(|| Numbers::new(self.chart.names.chart, &self.accesses))
            .value(expr)
    }

    pub fn item_types(&self, block: &Block, expr: &Expr) -> Types {
        self.chart.inference.item_types(block, expr)
    }

    pub fn name(&self, variable: usize) -> &'a str {
        self.local(variable).text
    }

    pub fn local(&self, variable: usize) -> Local<'a> {
        self.accesses.scope.locals[variable]
    }
}

fn modes(chart: &Chart) -> Vec<Mode> {
    let opens = |mode: &Mode| {
        chart.flows.iter().flat_map(Flow::blocks).any(|(_, block)| match &block.kind {
            BlockKind::Call(Expr { kind: ExprKind::Open { mode: own, .. }, .. }) => {
                own.serves_as(*mode)
            }
            _ => block.unfinished().is_some(),
        })
    };
    [Mode::Read, Mode::Write].into_iter().filter(opens).collect()
}

fn globals_set(names: &Names) -> Vec<bool> {
    let mut is_set = vec![false; names.globals.len()];
    for scope in names.scopes.iter().filter(|_| !names.globals.is_empty()) {
        let accesses = Accesses::new(scope);
        let set = accesses
            .all()
            .filter(|(_, it)| !matches!(it.kind, AccessKind::Read | AccessKind::Clear));
        let passed = scope.flow.blocks().flat_map(|(_, block)| names.references_in(block));
        let passed = passed.filter_map(|it| scope.local(it.variable_name()?));
        let set =
            set.map(|(_, it)| it.variable).chain(passed).filter_map(|it| scope.locals[it].global);
        set.for_each(|global| is_set[global] = true);
    }
    is_set
}

fn endings(flow: &Flow) -> Endings {
    let mut endings = Endings::default();
    for (_, block) in flow.blocks() {
        match block.kind {
            BlockKind::Return(Some(_)) => endings.with_value = true,
            BlockKind::Return(None) | BlockKind::End => endings.without_value = true,
            BlockKind::Stop => endings.stop = true,
            _ => endings.todo |= block.unfinished().is_some(),
        }
    }
    endings
}

/// The arrows out of a block, less any that a constant condition rules out.
pub(super) fn open_exits(flow: &Flow, block: BlockId) -> Vec<Exit> {
    let mut exits = flow.exits(block);
    if let BlockKind::Decision(condition) | BlockKind::Assert(condition) = &flow[block].kind
        && let Some(truth) = conditions::truth(condition)
    {
        exits.retain(|exit| (exit.arrow.branch == Branch::No) != truth);
    }
    exits
}

/// Code as a message quotes it.
pub(super) fn code(expr: &impl ToString) -> String {
    words::shorten(&expr.to_string(), 60)
}
