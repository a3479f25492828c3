//! Evaluating an expression among the variables of a paused machine.
//!
//! There is no second evaluator: the expression is compiled as a main chart of one step, whose
//! parameters are those variables, and a machine of its own runs that.

use std::sync::Arc;

use crate::analysis::{Names, undefined};
use crate::base::{Diagnostic, Limits};
use crate::machine::heap::Heap;
use crate::machine::{Chance, Failure, Machine, Options, Program, Script, View};
use crate::syntax::{Action, Assignment, Declaration, Expr, Name};

/// No chart can have a variable of this name.
const RESULT: &str = "the result";

/// An expression, compiled for the calls of one flow of one program.
#[derive(Debug, Clone)]
pub struct Probe {
    program: Arc<Program>,
    may_change_lists: bool,
    is_pure: bool,
    /// The register of the result.
    result: usize,
}

impl Probe {
    /// It fails if the expression names something that does not exist there.
    pub fn new(program: &Program, flow: usize, expr: &Expr) -> Result<Self, Diagnostic> {
        let (chart, span) = (&program.chart, expr.span);
        let name = |text: &str| Name { text: text.to_owned(), span };
        let action = Action::Set(vec![Assignment::to(RESULT, expr.clone())]);
        let parameters =
            program.functions[flow].variables.iter().map(|variable| name(variable)).collect();
        let probing = Arc::new(chart.with_main(
            parameters,
            |it| !matches!(it, Declaration::Variables { .. }),
            action,
        ));
        let names = Names::resolve(&probing);
        if let Some(unknown) = undefined::find(&names).into_iter().next() {
            return Err(unknown);
        }

        let program =
            Program::build(&probing, &names, Options::default(), (*program.constants).clone());
        let result = names.scopes[0].local(RESULT).unwrap_or_default();
        Ok(Self {
            program,
            may_change_lists: names.may_have_effect(expr),
            is_pure: names.is_pure(expr),
            result,
        })
    }

    /// Passes the value in the call at `depth` to `look`, and leaves the run unchanged. Anything
    /// that the expression prints is dropped, and it is given no input.
    pub fn evaluate<T>(
        &self,
        machine: &mut Machine,
        depth: usize,
        look: impl FnOnce(View) -> T,
    ) -> Result<T, Diagnostic> {
        let arguments = machine.frame(depth).values();
        let (constants, limits) = (Arc::clone(&machine.program.constants), *machine.limits());
        // The heap is borrowed if possible, since a breakpoint's condition is evaluated often.
        let borrows = !self.may_change_lists;
        let mut heap = match borrows {
            true => std::mem::replace(
                &mut machine.state.heap,
                Heap::new(Arc::clone(&constants), limits),
            ),
            false => machine.state.heap.clone(),
        };
        heap.constants = Arc::clone(&self.program.constants);
        heap.limits.steps = Limits::STUDYING.steps;
        heap.is_borrowed = borrows;
        let mut probing = Machine::starting(Arc::clone(&self.program), heap, arguments);
        if !self.is_pure {
            probing.state.files = machine.state.files.clone();
            probing.state.turtle = machine.state.turtle.clone();
        }
        probing.state.globals = machine.globals();
        let value = match probing.play(&mut Script::default(), &mut Chance::seeded(0)) {
            Err(Failure::Fault(fault)) => Err(fault),
            _ => Ok(look(View::new(&probing.state.heap, probing.state.stack[self.result]))),
        };
        if borrows {
            let mut heap = probing.state.heap;
            (heap.constants, heap.limits, heap.is_borrowed) = (constants, limits, false);
            machine.state.heap = heap;
        }
        value
    }
}
