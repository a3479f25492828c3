//! The code of a call, to one of the chart's functions or to a built-in.

use super::Compiler;
use crate::analysis::Callee;
use crate::base::{Code, Span};
use crate::lang::{Builtin, Fault, Types, type_errors};
use crate::machine::builtins::{Implementation, implementation};
use crate::machine::bytecode::{DROPPED, Operation, Register};
use crate::machine::debug::TraceEvent;
use crate::machine::input::InputSpec;
use crate::syntax::{Expr, ExprKind, Name};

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
            Callee::Function(function, _) => {
                let base = self.registers.live();
                let operands: Vec<_> =
                    arguments.iter().map(|argument| self.in_temporary(argument)).collect();
                self.trace(TraceEvent::Calling(function), &operands, span);
                let call = Operation::Call { function, base };
                self.emit(call, operands, to.unwrap_or(DROPPED), span);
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

    fn builtin(&mut self, builtin: Builtin, arguments: &[Expr], to: Register, span: Span) {
        let operation = match implementation(builtin) {
            Implementation::Native(run) => Operation::Builtin(builtin, run),
            Implementation::RandomInt => Operation::Input(InputSpec::random()),
        };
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
