//! The code of a call, to one of the chart's functions or to a built-in.

use super::Compiler;
use super::blocks::storing;
use crate::analysis::Callee;
use crate::base::{Code, Span};
use crate::chart::Flow;
use crate::lang::{Builtin, Fault, Types, type_errors};
use crate::machine::builtins::{Implementation, implementation};
use crate::machine::bytecode::{DROPPED, Operand, Operation, Register};
use crate::machine::debug::TraceEvent;
use crate::machine::input::InputSpec;
use crate::syntax::{Expr, ExprKind, Name, Target};

impl Compiler<'_> {
    /// Evaluates an expression for its effects alone.
    pub fn discard(&mut self, expr: &Expr) {
        match &expr.ungrouped().kind {
            ExprKind::Call { name, arguments } => self.call(name, arguments, None, expr.span),
            _ => _ = self.in_temporary(expr),
        }
    }

    pub fn call(&mut self, name: &Name, arguments: &[Expr], to: Option<Register>, span: Span) {
        let Some(callee) = self.names.callee(&name.text) else {
            let message = format!("there is no function called `{}`", name.text);
            return self.fail(Fault::new(Code::UnknownFunction, message), name.span);
        };
        if let Some(message) = callee.arity_error(arguments.len()) {
            return self.fail(Fault::new(Code::ArgumentCount, message), span);
        }
        match callee {
            Callee::Function(function, flow) => {
                self.call_function(function, flow, arguments, to, span)
            }
            Callee::Record(kind, _) => {
                let to = to.unwrap_or_else(|| self.registers.temporary());
                self.compute(Operation::Record(kind), &Vec::from_iter(arguments), to, span);
            }
            Callee::Builtin(builtin) if builtin.returns == Types::NONE && to.is_some() => {
                self.fail(type_errors::no_value(builtin), span);
            }
            Callee::Builtin(builtin) => {
                let to = to.unwrap_or_else(|| self.registers.temporary());
                self.builtin(builtin, arguments, to, span);
            }
        }
    }

    fn call_function(
        &mut self,
        function: usize,
        flow: &Flow,
        arguments: &[Expr],
        to: Option<Register>,
        span: Span,
    ) {
        let passed = arguments.iter().zip(flow.by_reference());
        let targets = Vec::from_iter(passed.map(|(it, is_ref)| Target::of(it).filter(|_| is_ref)));
        // What is given back must not overwrite the result, which may be bound for the same variable.
        let gives_back = !(flow.references.is_empty() && self.registers.globals.is_empty());
        let result = to.map(|to| if gives_back { self.registers.temporary() } else { to });
        let path_of = |target: &Option<Target>| target.as_ref().map_or(0, |it| it.indexes.len());
        let paths = Vec::from_iter(targets.iter().map(|it| self.reserve_path(path_of(it))));

        let (base, mut operands) = (self.registers.live(), Vec::new());
        for ((argument, target), path) in arguments.iter().zip(&targets).zip(&paths) {
            operands.push(match target {
                Some(target) => self.pass_by_reference(target, path),
                None => self.in_temporary(argument),
            });
        }
        self.trace(TraceEvent::Calling(function), &operands, span);
        self.exchange(Operation::StoreGlobal, |it| !it.is_constant, span);
        self.emit(
            Operation::Call { function, base },
            operands.clone(),
            result.unwrap_or(DROPPED),
            span,
        );
        self.exchange(Operation::LoadGlobal, |it| !it.is_constant, span);
        for ((parameter, target), path) in operands.into_iter().zip(&targets).zip(&paths) {
            target.iter().for_each(|target| self.give_back(parameter, target, path));
        }
        if let Some((register, to)) = result.zip(to).filter(|_| gives_back) {
            self.emit(Operation::Move, vec![Operand { register, span }], to, span);
        }
    }

    /// Registers for the list or record that holds a `ref` argument, and for each of its indexes.
    /// They are below the arguments, where the call leaves them alone.
    fn reserve_path(&mut self, indexes: usize) -> Vec<Register> {
        let count = if indexes == 0 { 0 } else { indexes + 1 };
        (0..count).map(|_| self.registers.temporary()).collect()
    }

    /// Works out where an argument is, once, and copies any value that it has.
    fn pass_by_reference(&mut self, target: &Target, path: &[Register]) -> Operand {
        let (argument, span) = (self.registers.temporary(), target.span);
        let Some((&holder, positions)) = path.split_first() else {
            self.emit(
                Operation::Carry(self.registers.variable(&target.variable.text)),
                Vec::new(),
                argument,
                span,
            );
            return Operand { register: argument, span };
        };
        self.expression(&Expr::variable(&target.variable), holder);
        for (depth, (index, &position)) in (1..).zip(target.indexes.iter().zip(positions)) {
            self.expression(index, position);
            let is_last = depth == positions.len();
            let operation = match index.field_name() {
                Some(_) => Operation::Field { may_be_unset: is_last },
                None => Operation::Index,
            };
            let operands = vec![
                Operand { register: holder, span: target.variable.span },
                Operand { register: position, span: index.span },
            ];
            self.emit(operation, operands, if is_last { argument } else { holder }, span);
        }
        Operand { register: argument, span }
    }

    /// The callee's parameters are still in the registers that its arguments were put in.
    fn give_back(&mut self, parameter: Operand, target: &Target, path: &[Register]) {
        let (span, past) = (target.span, self.code.label());
        let variable = self.registers.variable(&target.variable.text);
        let path = Vec::from_iter(path.iter().map(|&register| Operand { register, span }));
        self.perform(Operation::JumpIfUnset(parameter.register, past.into()), Vec::new(), span);
        match (path.as_slice(), target.indexes.last()) {
            (&[holder, .., position], Some(last)) => {
                self.perform(storing(last), vec![holder, position, parameter], span)
            }
            _ => self.emit(Operation::Move, vec![parameter], variable, span),
        }
        self.trace(TraceEvent::GivenBack(variable), &[&[parameter], &path[..]].concat(), span);
        self.bind(past);
    }

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr], to: Register, span: Span) {
        let operation = operation(builtin, arguments.len());
        if let (Builtin::Len, [sequence]) = (builtin, arguments) {
            let operands = vec![self.uncopied(sequence)];
            return self.emit(operation, operands, to, span);
        }
        let arguments = Vec::from_iter(arguments);
        if !builtin.changes_list() {
            return self.compute(operation, &arguments, to, span);
        }
        // The trace event needs the arguments, so they are copied if the result overwrites one. An
        // untraced program does the same, so that both have the same registers and the same costs.
        let operands = match arguments.iter().any(|argument| self.holding(argument) == Some(to)) {
            true => Vec::from_iter(arguments.iter().map(|argument| self.in_temporary(argument))),
            false => self.operands(&arguments),
        };
        self.emit(operation, operands.clone(), to, span);
        self.trace(TraceEvent::Changed, &operands, span);
    }
}

pub(super) fn operation(builtin: Builtin, arguments: usize) -> Operation {
    match implementation(builtin) {
        Implementation::Native(run) => Operation::Builtin(builtin, run),
        Implementation::Random => Operation::Input(InputSpec::random(arguments > 0)),
    }
}
