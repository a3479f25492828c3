//! The types that each expression may have when a run reaches it.
//!
//! The answer is sound: a run from Start never meets a type that it leaves out. A variable has its
//! own types at each block. A parameter has the types of every argument that is ever passed to it,
//! and lists that may be shared have one set of item types between them (see [`cells`]).
//! A shared variable has one set of types everywhere, and so has each name of a field.

mod cells;
mod expressions;

use std::collections::HashMap;
use std::mem::{Discriminant, discriminant};

use self::cells::{Cell, Cells, Shape};
use super::dataflow::{MAX_VISITS, Worklist};
use crate::analysis::{FactStore, Facts, Names, Scope};
use crate::base::Span;
use crate::chart::{Block, BlockId, BlockKind, Branch, Chart};
use crate::lang::Types;
use crate::syntax::{Domain, Expr, ExprKind, InputKind, Name, Target};

/// A flow's position in the chart, and one of its blocks.
type Place = (usize, BlockId);

/// Identifies an expression by its block's number, its span and its kind, so a clone matches too.
type Site = (usize, Span, Discriminant<ExprKind>);

/// Two expressions can give the same list only if they are in the same class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct AliasClass(Cell);

/// The types of every expression in a chart.
#[derive(Debug, Default)]
pub(crate) struct Inference {
    cells: Cells,
    shapes: HashMap<Site, Shape>,
    /// What the fields of each name hold.
    fields: HashMap<String, Cell>,
}

impl Inference {
    pub fn of(names: &Names) -> Self {
        let mut solver = Solver::new(names);
        for flow in 0..names.scopes.len() {
            solver.enter_if_never_called(flow);
        }
        solver.found
    }

    /// The types of an expression of this block, or of a part of one. `Assignment::whole_value`
    /// and `Target::to_expr` count as written in it. No types means that it never gives a value;
    /// in a block that no arrow reaches, the answer is any type.
    pub fn types(&self, block: &Block, expr: &Expr) -> Types {
        self.shapes.get(&site(block, expr)).map_or(Types::ANY, |shape| shape.types)
    }

    /// The types of the items of an expression, whenever it is a list.
    pub(crate) fn item_types(&self, block: &Block, expr: &Expr) -> Types {
        let Some(shape) = self.shapes.get(&site(block, expr)) else { return Types::ANY };
        shape.items.map_or(Types::NONE, |items| self.cells.types(items))
    }

    /// The types of the items of an expression, of their items, and so on.
    pub(crate) fn inner_types(&self, block: &Block, expr: &Expr) -> Types {
        let alias_classes = self.alias_classes(block, expr).into_iter();
        alias_classes
            .fold(self.item_types(block, expr), |all, AliasClass(it)| all.or(self.cells.types(it)))
    }

    /// The types of every field that has this name.
    pub(crate) fn field_types(&self, name: &str) -> Types {
        self.fields.get(name).map_or(Types::NONE, |&cell| self.cells.types(cell))
    }

    /// The alias class of a list, then that of the lists in it, and so on.
    pub(crate) fn alias_classes(&self, block: &Block, expr: &Expr) -> Vec<AliasClass> {
        let items = self.shapes.get(&site(block, expr)).and_then(|shape| shape.items);
        self.cells.nested(items).into_iter().map(AliasClass).collect()
    }
}

fn site(block: &Block, expr: &Expr) -> Site {
    (block.number, expr.span, discriminant(&expr.kind))
}

struct Solver<'a> {
    chart: &'a Chart,
    names: &'a Names<'a>,
    flows: Vec<Progress<'a>>,
    found: Inference,
    /// The items of the lists that each expression makes.
    made: HashMap<Site, Cell>,
    /// What any field of any record holds.
    any_field: Cell,
    worklist: Worklist<Place>,
    /// The block that is being visited, and the types of its flow's variables so far.
    here: Place,
    now: Facts,
}

/// What is known so far of one flow.
struct Progress<'a> {
    scope: &'a Scope<'a>,
    store: FactStore,
    before: Vec<Option<Facts>>,
    visits: Vec<usize>,
    /// Whether a block has passed [`MAX_VISITS`]. Each variable then has one set of types everywhere.
    is_coarse: bool,
    /// Every type that each variable ever has.
    variables: Vec<Cell>,
    arguments: Vec<Cell>,
    result: Cell,
}

impl<'a> Solver<'a> {
    fn new(names: &'a Names<'a>) -> Self {
        let mut cells = Cells::default();
        let any_field = cells.add();
        let globals = Vec::from_iter(names.globals.iter().map(|_| cells.add()));
        let flows = names.scopes.iter().map(|scope @ Scope { flow, .. }| Progress {
            store: FactStore::new(scope.locals.len()),
            before: vec![None; flow.graph.node_count()],
            visits: vec![0; flow.graph.node_count()],
            is_coarse: false,
            variables: scope
                .locals
                .iter()
                .map(|it| it.global.map_or_else(|| cells.add(), |it| globals[it]))
                .collect(),
            arguments: flow.parameters.iter().map(|_| cells.add()).collect(),
            result: cells.add(),
            scope,
        });
        Self {
            chart: names.chart,
            names,
            flows: flows.collect(),
            found: Inference { cells, ..Inference::default() },
            made: HashMap::new(),
            any_field,
            worklist: Worklist::default(),
            here: Place::default(),
            now: Facts::EMPTY,
        }
    }

    /// Analyses the main chart, or an uncalled function, whose arguments may be of any type.
    fn enter_if_never_called(&mut self, flow: usize) {
        let start = self.chart.flows[flow].start();
        if self.flows[flow].before[start.index()].is_some() {
            return;
        }
        for &argument in &self.flows[flow].arguments {
            self.found.cells.write(argument, Shape { types: Types::ANY, items: Some(argument) });
        }
        self.arrive((flow, start), Facts::EMPTY);
        while let Some(place) = self.worklist.take() {
            self.visit(place);
            self.found.cells.outdated.drain(..).for_each(|reader| self.worklist.add(reader));
        }
    }

    fn arrive(&mut self, (flow, block): Place, facts: Facts) {
        let Progress { store, before, .. } = &mut self.flows[flow];
        if store.merge(&mut before[block.index()], facts) {
            self.worklist.add((flow, block));
        }
    }

    fn visit(&mut self, (position, id): Place) {
        let (flow, progress) = (&self.chart.flows[position], &mut self.flows[position]);
        progress.visits[id.index()] += 1;
        if progress.visits[id.index()] > MAX_VISITS && !progress.is_coarse {
            progress.is_coarse = true;
            for (block, _) in flow.blocks() {
                if let Some(facts) = &mut progress.before[block.index()] {
                    *facts = Facts::EMPTY;
                    self.worklist.add((position, block));
                }
            }
        }
        (self.here, self.now) =
            ((position, id), progress.before[id.index()].unwrap_or(Facts::EMPTY));
        self.perform(&flow[id]);
        // The Done arrow goes first, because it leaves the loop's variable unchanged.
        for exit in flow.exits(id).into_iter().rev() {
            if let (Branch::Next, BlockKind::Each { variable, source }) =
                (exit.arrow.branch, &flow[id].kind)
            {
                let source = self.evaluate(source);
                let item = self.item_of(source);
                self.assign(variable, item);
            }
            self.arrive((position, exit.to), self.now);
        }
    }

    fn perform(&mut self, block: &Block) {
        let flow = self.here.0;
        match &block.kind {
            BlockKind::Start => {
                for (position, name) in self.chart.flows[flow].parameters.iter().enumerate() {
                    let argument = self.read(self.flows[flow].arguments[position]);
                    self.assign(name, argument);
                }
            }
            BlockKind::Set(assignments) => {
                for assignment in assignments {
                    let value = self.evaluate(&assignment.whole_value());
                    self.store(&assignment.target, value);
                }
                if let Some(stride) = block.counting.as_ref().and_then(|each| each.stride.as_ref())
                {
                    self.evaluate(&stride.amount);
                }
            }
            BlockKind::Input(input) => {
                let tried = input.trial.iter().flat_map(Domain::expressions);
                self.evaluate_all(input.prompt.iter().chain(tried).chain(input.stream.name()));
                let bounds = self.evaluate_all(input.domain.iter().flat_map(Domain::expressions));
                for (target, kind) in input.typed_targets() {
                    let value = self.input(input.domain.as_ref(), kind, &bounds);
                    self.store(target, value);
                }
            }
            BlockKind::Return(Some(value)) => {
                let value = self.evaluate(value);
                self.found.cells.write(self.flows[flow].result, value);
            }
            _ => drop(self.evaluate_all(block.expressions())),
        }
    }

    fn input(
        &mut self,
        domain: Option<&Domain>,
        kind: Option<InputKind>,
        bounds: &[Shape],
    ) -> Shape {
        match (domain, kind) {
            (Some(Domain::From(_)), _) => self.item_of(bounds[0]),
            (Some(Domain::Shuffle(_)), _) => bounds[0].only(Types::SEQUENCE),
            (Some(Domain::Digits { .. }), Some(InputKind::Real | InputKind::Bool)) => {
                Types::INT.into()
            }
            (_, Some(kind)) => kind.types().into(),
            (Some(_), None) => Types::INT.into(),
            (None, None) => Types::NUMBER.or(Types::TEXT).into(),
        }
    }

    fn store(&mut self, target: &Target, value: Shape) {
        let Some((last, outer)) = target.indexes.split_last() else {
            return self.assign(&target.variable, value);
        };
        let base = self.evaluate(&Expr::variable(&target.variable));
        let list = self.index(base, outer);
        self.evaluate(last);
        match last.field_name() {
            Some(field) => self.set_field(field, value),
            None => self.put_in(list, value),
        }
    }

    fn assign(&mut self, name: &Name, value: Shape) {
        let progress = &mut self.flows[self.here.0];
        let Some(number) = progress.scope.local(&name.text) else { return };
        self.found.cells.write(progress.variables[number], value);
        if !progress.is_coarse {
            self.now = progress.store.with(self.now, number, value.types.bits());
        }
    }

    fn variable(&mut self, number: usize) -> Shape {
        let progress = &self.flows[self.here.0];
        let cell = progress.variables[number];
        if progress.is_coarse || progress.scope.locals[number].is_shared {
            return self.read(cell);
        }
        self.found.cells.shape(cell, Types::from_bits(progress.store.get(self.now, number)))
    }

    fn read(&mut self, cell: Cell) -> Shape {
        self.found.cells.read(cell, self.here)
    }
}
