//! The shape of each kind of expression.

use super::cells::{Cell, Shape};
use super::{Site, Solver, site};
use crate::analysis::{Binding, Callee, Facts};
use crate::lang::{Binary, Builtin, Effect, Precedence, ResultRule, Types, Unary};
use crate::syntax::{Expr, ExprKind, Link, Target, TypeName};

impl Shape {
    pub(super) fn only(self, types: Types) -> Self {
        let types = self.types.and(types);
        Self { types, items: self.items.filter(|_| types.overlaps(Types::COMPOUND)) }
    }
}

impl Solver<'_> {
    pub(super) fn evaluate(&mut self, expr: &Expr) -> Shape {
        let shape = self.shape(expr);
        let site = self.site(expr);
        let known = self.found.shapes.entry(site).or_default();
        *known = self.found.cells.either(*known, shape);
        shape
    }

    pub fn evaluate_all<'e>(&mut self, all: impl IntoIterator<Item = &'e Expr>) -> Vec<Shape> {
        all.into_iter().map(|expr| self.evaluate(expr)).collect()
    }

    fn shape(&mut self, expr: &Expr) -> Shape {
        match &expr.kind {
            ExprKind::Int(_) => Types::INT.into(),
            ExprKind::Real(_) => Types::REAL.into(),
            ExprKind::Bool(_) | ExprKind::Todo => Types::BOOL.into(),
            ExprKind::Text(_) | ExprKind::Template(_) => {
                self.evaluate_all(expr.children());
                Types::TEXT.into()
            }
            ExprKind::List(items) => {
                let items = self.evaluate_all(items);
                self.list_of(expr, &items)
            }
            ExprKind::Variable(name) => match self.flows[self.here.0].scope.binding(name) {
                Some(Binding::Local(number)) => self.variable(number),
                Some(Binding::Constant(_)) => Types::REAL.into(),
                None => self.anything(expr),
            },
            ExprKind::Index { base, indexes, .. } => {
                let base = self.evaluate(base);
                self.index(base, indexes)
            }
            ExprKind::Field(_) => Types::TEXT.into(),
            ExprKind::Call { arguments, .. } => self.call(expr, arguments),
            ExprKind::Case { .. } => {
                self.evaluate_all(expr.children());
                Types::BOOL.into()
            }
            ExprKind::Open { .. } | ExprKind::Close { .. } => {
                self.evaluate_all(expr.children());
                Types::NONE.into()
            }
            ExprKind::Blank { sizes, kind } => {
                self.evaluate_all(sizes);
                let item = match kind {
                    Some(TypeName::Record(_)) => self.record(),
                    Some(kind) if !sizes.is_empty() => kind.types().into(),
                    _ => Shape::default(),
                };
                // Each dimension needs a maker of its own, so its size stands for it.
                sizes.iter().fold(item, |item, size| {
                    self.list_of(&Expr { kind: ExprKind::Todo, span: size.span }, &[item])
                })
            }
            ExprKind::Group(inner) => self.evaluate(inner),
            ExprKind::Unary { operator, operand } => {
                let takes = if operator.kind == Unary::Not { Types::BOOL } else { Types::NUMBER };
                self.evaluate(operand).only(takes)
            }
            ExprKind::Chain { first, rest } => self.chain(first, rest),
        }
    }

    fn chain(&mut self, first: &Expr, rest: &[Link]) -> Shape {
        let mut left = self.evaluate(first);
        for Link { operator, operand } in rest {
            let right = self.evaluate(operand);
            let types = match (operator.kind, &operand.ungrouped().kind) {
                (Binary::Power, ExprKind::Int(0..)) => left.types.and(Types::NUMBER),
                (kind, _) if kind.precedence() <= Precedence::Comparison => Types::BOOL,
                (kind, _) => kind.result(left.types, right.types),
            };
            let joins_lists = types.contains(Types::LIST);
            let items = joins_lists.then(|| self.found.cells.either(left, right).items).flatten();
            left = Shape { types, items };
        }
        left
    }

    pub(super) fn index(&mut self, base: Shape, indexes: &[Expr]) -> Shape {
        self.evaluate_all(indexes);
        indexes.iter().fold(base, |whole, index| match index.field_name() {
            Some(field) => {
                let cell = self.field(field);
                self.read(cell)
            }
            None => self.item_of(whole),
        })
    }

    fn record(&self) -> Shape {
        Shape { types: Types::RECORD, items: Some(self.any_field) }
    }

    fn field(&mut self, name: &str) -> Cell {
        *self.found.fields.entry(name.to_owned()).or_insert_with(|| self.found.cells.add())
    }

    pub(super) fn set_field(&mut self, name: &str, value: Shape) {
        for cell in [self.field(name), self.any_field] {
            self.found.cells.write(cell, value);
        }
    }

    pub(super) fn item_of(&mut self, sequence: Shape) -> Shape {
        let item = sequence.items.map(|items| self.read(items)).unwrap_or_default();
        Shape { types: item.types.or(sequence.types.and(Types::TEXT)), ..item }
    }

    pub(super) fn put_in(&mut self, list: Shape, item: Shape) {
        if let Some(items) = list.items {
            self.found.cells.write(items, item);
        }
    }

    fn call(&mut self, call: &Expr, written: &[Expr]) -> Shape {
        let (callee, arguments) = (self.names.called_by(call), &self.evaluate_all(written));
        match callee.filter(|callee| callee.arity_error(arguments.len()).is_none()) {
            Some(Callee::Function(position, flow)) => {
                for (&cell, &argument) in self.flows[position].arguments.iter().zip(arguments) {
                    self.found.cells.write(cell, argument);
                }
                self.arrive((position, flow.start()), Facts::EMPTY);
                for (parameter, _) in flow.by_reference().enumerate().filter(|&(_, is_ref)| is_ref)
                {
                    let value = self.read(self.flows[position].variables[parameter]);
                    Target::of(&written[parameter])
                        .iter()
                        .for_each(|target| self.store(target, value));
                }
                self.read(self.flows[position].result)
            }
            Some(Callee::Record(_, record)) => {
                record
                    .fields
                    .iter()
                    .zip(arguments)
                    .for_each(|(field, &it)| self.set_field(&field.name.text, it));
                self.record()
            }
            Some(Callee::Builtin(builtin)) => self.builtin(call, builtin, arguments),
            None => self.anything(call),
        }
    }

    /// A list that is made from another shares its item types. That is sound, and seldom loses much.
    fn builtin(&mut self, call: &Expr, builtin: Builtin, arguments: &[Shape]) -> Shape {
        let [first, last] =
            [arguments.first(), arguments.last()].map(|it| it.copied().unwrap_or_default());
        if builtin.effect == Effect::AddsItem {
            self.put_in(first, last);
        }
        match builtin.result {
            ResultRule::Declared if builtin.returns.contains(Types::LIST) => {
                self.anything(call).only(builtin.returns)
            }
            ResultRule::Declared => builtin.returns.into(),
            ResultRule::Drawn if arguments.is_empty() => Types::REAL.into(),
            ResultRule::Drawn => Types::INT.into(),
            ResultRule::Rounded if arguments.len() == 1 => Types::INT.into(),
            ResultRule::Rounded | ResultRule::FirstArgument => first.only(builtin.returns),
            ResultRule::OneOfThem if arguments.len() > 1 => {
                arguments.iter().fold(Shape::default(), |all, &it| self.found.cells.either(all, it))
            }
            ResultRule::OneOfThem | ResultRule::ItemOfFirstArgument => self.item_of(first),
            // The sum of an empty list is the int 0.
            ResultRule::Total => self.item_of(first).types.and(Types::REAL).or(Types::INT).into(),
            ResultRule::Operator(operator) => operator.result(first.types, last.types).into(),
            ResultRule::ListOf(types) => self.list_of(call, &[types.into()]),
            ResultRule::ListOfLastArgument => self.list_of(call, &[last]),
        }
    }

    fn list_of(&mut self, maker: &Expr, items: &[Shape]) -> Shape {
        let list = Shape { types: Types::LIST, items: Some(self.items_made_by(maker)) };
        items.iter().for_each(|&item| self.put_in(list, item));
        list
    }

    fn anything(&mut self, maker: &Expr) -> Shape {
        let anything = Shape { types: Types::ANY, items: Some(self.items_made_by(maker)) };
        self.put_in(anything, anything);
        anything
    }

    fn items_made_by(&mut self, maker: &Expr) -> Cell {
        let site = self.site(maker);
        *self.made.entry(site).or_insert_with(|| self.found.cells.add())
    }

    fn site(&self, expr: &Expr) -> Site {
        site(&self.chart.flows[self.here.0][self.here.1], expr)
    }
}
