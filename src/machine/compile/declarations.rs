//! The code of constants, global variables and `declare`.

use std::collections::{HashMap, HashSet};

use super::Compiler;
use crate::analysis::{Callee, Names};
use crate::base::Span;
use crate::lang::{Builtin, Types};
use crate::machine::bytecode::{Blank, Operand, Operation, Register};
use crate::machine::heap::{Constants, RecordType};
use crate::machine::value::{Text, Value};
use crate::syntax::{Expr, ExprKind, InputKind, Record, TypeName};

/// What a constant may be. One that holds other values is copied when it is read, so that nothing
/// can change it. Reading one item of a flat list needs no copy.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    Scalar,
    Flat,
    Deep,
}

pub(super) fn nestings(names: &Names) -> Vec<Nesting> {
    let mut all: Vec<Nesting> = Vec::new();
    for global in &names.globals {
        let is_compound = |part: &&Expr| match (names.called_by(part), &part.kind) {
            (Some(Callee::Builtin(builtin)), _) => builtin.returns.overlaps(Types::COMPOUND),
            (Some(_), _) | (_, ExprKind::List(_)) => true,
            (_, ExprKind::Variable(name)) => {
                let earlier = names.scopes[0].variable(name).and_then(|it| all.get(it.global?));
                earlier.is_some_and(|&nesting| nesting != Nesting::Scalar)
            }
            _ => false,
        };
        let is_list = global.value.is_some_and(|it| matches!(it.kind, ExprKind::List(_)));
        all.push(match global.value.iter().flat_map(|it| it.walk()).filter(is_compound).count() {
            0 => Nesting::Scalar,
            1 if is_list => Nesting::Flat,
            _ => Nesting::Deep,
        });
    }
    all
}

/// The global variables that a flow assigns to, or passes by `ref`.
pub(super) fn globals_assigned(names: &Names, flow: usize) -> HashSet<usize> {
    let scope = &names.scopes[flow];
    let set = scope.flow.blocks().flat_map(|(_, block)| {
        let passed = names.references_in(block).into_iter().filter_map(Expr::variable_name);
        block.assigned().into_iter().map(|name| name.text.as_str()).chain(passed)
    });
    set.filter_map(|name| scope.variable(name).filter(|it| !it.is_constant)?.global).collect()
}

pub(super) fn set_by_calls(names: &Names) -> HashSet<usize> {
    (1..names.scopes.len()).flat_map(|flow| globals_assigned(names, flow)).collect()
}

pub(super) fn fields(constants: &Constants) -> HashMap<Value, (u32, usize)> {
    let mut first = HashMap::new();
    for (kind, record) in (0..).zip(&constants.records) {
        for (position, &name) in record.fields.iter().enumerate() {
            first.entry(Value::Text(name)).or_insert((kind, position));
        }
    }
    first
}

pub(super) fn record_type(record: &Record, constants: &mut Constants) -> RecordType {
    let fields = record.fields.iter().map(|field| constants.intern(&field.name.text));
    RecordType { name: record.name.text.clone(), fields: fields.collect() }
}

impl Compiler<'_> {
    /// That of the constant which this names. All else needs no copy, and so counts as scalar.
    pub(super) fn nesting(&self, expr: &Expr) -> Nesting {
        let local = expr
            .ungrouped()
            .variable_name()
            .and_then(|it| self.names.scopes[self.flow].variable(it));
        local.and_then(|it| it.global).map_or(Nesting::Scalar, |global| self.code.nestings[global])
    }

    pub(super) fn copy(&mut self, value: Operand, to: Register) {
        let operation = super::calls::operation(Builtin::Copy, 1);
        self.emit(operation, vec![value], to, value.span);
    }

    /// At the start of a flow.
    pub(super) fn load_globals(&mut self, span: Span) {
        self.exchange(Operation::LoadGlobal, |_, _| true, span);
    }

    /// Before a call or a return. A global that this flow never sets is stored already.
    pub(super) fn store_globals(&mut self, span: Span) {
        self.exchange(
            Operation::StoreGlobal,
            |this, global| this.assigned_globals.contains(&global),
            span,
        );
    }

    /// After a call.
    pub(super) fn reload_globals(&mut self, span: Span) {
        let may_differ = |this: &Self, global| this.code.set_by_calls.contains(&global);
        self.exchange(Operation::LoadGlobal, may_differ, span);
    }

    fn exchange(
        &mut self,
        operation: fn(u32) -> Operation,
        is_wanted: fn(&Self, usize) -> bool,
        span: Span,
    ) {
        let locals = &self.names.scopes[self.flow].locals;
        for register in self.registers.globals.clone() {
            if let Some(global) = locals[register as usize].global.filter(|&it| is_wanted(self, it))
            {
                self.emit(operation(global as u32), Vec::new(), register, span);
            }
        }
    }

    /// Publishes a constant as soon as it is set. Functions fetch it when they start.
    pub(super) fn publish_constant(&mut self, name: &str, span: Span) {
        let local = self.names.scopes[self.flow].variable(name).filter(|it| it.is_constant);
        if let Some(global) = local.and_then(|it| it.global) {
            self.emit(
                Operation::StoreGlobal(global as u32),
                Vec::new(),
                self.registers.variable(name),
                span,
            );
        }
    }

    pub(super) fn blank(
        &mut self,
        sizes: &[Expr],
        kind: Option<&TypeName>,
        to: Register,
        span: Span,
    ) {
        let item = match kind {
            Some(TypeName::Record(name)) => {
                self.names.record(&name.text).map(|(kind, _)| Blank::Record(kind))
            }
            Some(&TypeName::Simple(kind)) if !sizes.is_empty() => zero(kind).map(Blank::Value),
            _ => None,
        };
        let operation = Operation::Blank(item.unwrap_or(Blank::Value(Value::Unset)));
        self.compute(operation, &Vec::from_iter(sizes), to, span);
    }
}

fn zero(kind: InputKind) -> Option<Value> {
    match kind {
        InputKind::Int => Some(Value::Int(0)),
        InputKind::Real => Value::real(0.0),
        InputKind::Text => Some(Value::Text(Text::EMPTY)),
        InputKind::Bool => Some(Value::False),
    }
}
