//! The code of a call, to one of the chart's functions or to a built-in.

use super::Compiler;
use super::blocks::storing;
use crate::analysis::Callee;
use crate::base::{Code, Span};
use crate::chart::Flow;
use crate::lang::{Builtin, Fault, Types, type_errors};
use crate::machine::builtins::{Implementation, implementation};
use crate::machine::bytecode::{DROPPED, Operand, Operation, Register, Source};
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
        let variable = to.filter(|&to| gives_back && self.registers.is_variable(to));
        let result = if variable.is_some() { Some(self.registers.temporary()) } else { to };
        let path_of = |target: &Option<Target>| target.as_ref().map_or(0, |it| it.indexes.len());
        let reserved = Vec::from_iter(targets.iter().map(|it| self.reserve_path(path_of(it))));

        let (base, mut operands, mut paths) = (self.registers.live(), Vec::new(), Vec::new());
        for ((argument, target), reserved) in arguments.iter().zip(&targets).zip(&reserved) {
            let (operand, path) = match target {
                Some(target) => self.pass_by_reference(target, reserved),
                None => (self.in_temporary(argument), Vec::new()),
            };
            operands.push(operand);
            paths.push(path);
        }
        self.trace(TraceEvent::Calling(function), &operands, span);
        self.store_globals(span);
        self.emit(Operation::Call { function, base }, operands, result.unwrap_or(DROPPED), span);
        self.reload_globals(span);
        for ((parameter, target), path) in (base..).zip(&targets).zip(&paths) {
            target.iter().for_each(|target| self.give_back(parameter, target, path));
        }
        if let Some((result, variable)) = result.zip(variable) {
            self.emit(Operation::Move, vec![Operand::in_register(result, span)], variable, span);
        }
    }

    /// Registers for the list or record that holds a `ref` argument, and for each of its indexes.
    /// They are below the arguments, where the call leaves them alone.
    fn reserve_path(&mut self, indexes: usize) -> Vec<Register> {
        let count = if indexes == 0 { 0 } else { indexes + 1 };
        (0..count).map(|_| self.registers.temporary()).collect()
    }

    /// Works out where an argument is, once, and copies any value that it has. Returns the copy,
    /// and the holder and indexes of an element.
    fn pass_by_reference(
        &mut self,
        target: &Target,
        reserved: &[Register],
    ) -> (Operand, Vec<Operand>) {
        let (argument, span) = (self.registers.temporary(), target.span);
        let Some((&holder, positions)) = reserved.split_first() else {
            let variable = self.registers.variable(&target.variable.text);
            self.emit(Operation::Carry(variable), Vec::new(), argument, span);
            return (Operand::in_register(argument, span), Vec::new());
        };
        self.expression(&Expr::variable(&target.variable), holder);
        let mut path = vec![Operand::in_register(holder, span)];
        for (index, &register) in target.indexes.iter().zip(positions) {
            let is_last = path.len() == positions.len();
            let (operation, position) = match index.field_name() {
                Some(_) => (Operation::Field { may_be_unset: is_last }, self.operand(index)),
                None => {
                    self.expression(index, register);
                    (Operation::Index, Operand::in_register(register, index.span))
                }
            };
            let list = Operand {
                types: Types::COMPOUND,
                ..Operand::in_register(holder, target.variable.span)
            };
            let operands = vec![list, position];
            self.emit(operation, operands, if is_last { argument } else { holder }, span);
            path.push(Operand { span, ..position });
        }
        (Operand::in_register(argument, span), path)
    }

    /// The callee's parameters are still in the registers that its arguments were put in.
    fn give_back(&mut self, parameter: Register, target: &Target, path: &[Operand]) {
        let (span, past) = (target.span, self.code.label());
        let variable = self.registers.variable(&target.variable.text);
        self.perform(Operation::JumpIfUnset(parameter, past.into()), Vec::new(), span);
        let value = Operand::in_register(parameter, span);
        match (path, target.indexes.last()) {
            (&[holder, .., position], Some(last)) => {
                self.perform(storing(last), vec![holder, position, value], span)
            }
            _ => self.emit(Operation::Move, vec![value], variable, span),
        }
        self.trace(TraceEvent::GivenBack(variable), &[&[value], path].concat(), span);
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
        let operands = match arguments
            .iter()
            .any(|argument| self.holding(argument) == Some(Source::Register(to)))
        {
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
