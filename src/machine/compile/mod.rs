//! The compiler, from graphs to bytecode.
//!
//! Compiling cannot fail. A certain error, such as a call with too few arguments, becomes an
//! instruction that fails, so that a chart with a bug on one path can still be run and studied.

mod blocks;
mod calls;
mod conditions;
mod declarations;
mod expressions;
mod registers;

use std::collections::HashMap;
use std::sync::Arc;

use self::declarations::Nesting;
use self::registers::Registers;
use super::bytecode::{Function, Instruction, Operand, Operation, Program, Register, Target};
use super::debug::TraceEvent;
use super::heap::Constants;
use super::meter;
use super::opcodes::Opcode;
use crate::analysis::{Inference, Names};
use crate::base::Span;
use crate::chart::{BlockId, Chart};
use crate::lang::Types;
use crate::syntax::Expr;

impl Program {
    pub fn compile(chart: impl Into<Arc<Chart>>) -> Arc<Self> {
        Self::compile_with(chart, Options::default())
    }

    pub fn compile_with(chart: impl Into<Arc<Chart>>, options: Options) -> Arc<Self> {
        let chart = chart.into();
        Self::build(&chart, &Names::resolve(&chart), options, Constants::default())
    }

    pub(super) fn build(
        chart: &Arc<Chart>,
        names: &Names,
        options: Options,
        mut constants: Constants,
    ) -> Arc<Self> {
        constants.records =
            chart.records().map(|it| declarations::record_type(it, &mut constants)).collect();
        let (uses_files, nestings) = (chart.uses_files(), declarations::nestings(names));
        let types = chart.main().precision.map(|_| Inference::of(names));
        let mut code = Code { options, constants, uses_files, nestings, types, ..Code::default() };
        let functions: Vec<Function> = (0..chart.flows.len())
            .map(|flow| Compiler::new(names, flow, &mut code).function())
            .collect();
        let Code { mut instructions, labels, constants, .. } = code;
        for target in instructions.iter_mut().filter_map(|each| each.operation.target_mut()) {
            *target = labels[target.instruction as usize];
        }
        let opcodes = Opcode::all(&instructions);
        let (chart, constants) = (Arc::clone(chart), Arc::new(constants));
        Arc::new(Self {
            chart,
            instructions,
            opcodes,
            functions,
            constants,
            globals: names.globals.len(),
        })
    }
}

/// What a program does besides running its chart.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Options {
    /// Report each trace event as a [`Sight`](super::Sight). Without this, tracing costs nothing.
    pub watched: bool,
    /// Evaluate each input's `try` too, for `verify`.
    pub trials: bool,
}

impl Options {
    pub const WATCHED: Self = Self { watched: true, trials: false };
}

/// The code of all flows so far.
#[derive(Default)]
struct Code {
    options: Options,
    instructions: Vec<Instruction>,
    labels: Vec<Target>,
    constants: Constants,
    uses_files: bool,
    /// How deep the lists and records may be in each of the globals that is a constant.
    nestings: Vec<Nesting>,
    /// Known only for a chart with a `precision`, where they keep ints from being rounded too.
    types: Option<Inference>,
    entered: i32,
}

/// A jump target whose address may not be known yet.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Label(u32);

/// Compiles one flow.
struct Compiler<'a> {
    chart: &'a Chart,
    names: &'a Names<'a>,
    flow: usize,
    block: BlockId,
    /// The weight of that block's instructions so far. A long block costs further steps.
    block_weight: usize,
    /// Off within a `try`, so that a run that `verify` finds takes the same steps when replayed.
    is_metered: bool,
    registers: Registers<'a>,
    /// Where the code of each block begins, and where a hexagon's takes its next item.
    tops: Vec<[Label; 2]>,
    /// How often each diamond's code has been copied to the bottom of its loop.
    copies: HashMap<BlockId, usize>,
    code: &'a mut Code,
}

impl<'a> Compiler<'a> {
    fn new(names: &'a Names<'a>, flow: usize, code: &'a mut Code) -> Self {
        let (chart, own) = (names.chart, names.scopes[flow].flow);
        let registers = Registers::new(&names.scopes[flow], &mut code.constants);
        let tops = own.blocks().map(|_| [code.label(), code.label()]).collect();
        let (block, copies) = (own.start(), HashMap::new());
        Self {
            chart,
            names,
            flow,
            block,
            block_weight: 0,
            is_metered: true,
            registers,
            tops,
            copies,
            code,
        }
    }

    fn function(mut self) -> Function {
        let entry = self.code.here();
        if self.flow > 0 {
            self.code.entered += meter::steps_of_call(self.registers.live() as usize);
        }
        for (block, _) in self.chart.flows[self.flow].blocks() {
            self.bind(self.tops[block.index()][0]);
            self.block(block, BlockId::new(block.index() + 1));
        }
        self.registers.into_function(entry)
    }

    fn bind(&mut self, label: Label) {
        self.code.labels[label.0 as usize] = self.code.here();
    }

    fn emit(&mut self, operation: Operation, operands: Vec<Operand>, to: Register, span: Span) {
        let before = meter::steps_of_block(self.block_weight);
        self.block_weight += if self.is_metered { meter::weight(&operation) } else { 0 };
        let fee = meter::fee(&operation, operands.len()).filter(|_| self.is_metered);
        self.code.entered += meter::steps_of_block(self.block_weight) - before;
        let (live, entered) = (self.registers.live(), self.code.entered);
        let (flow, block) = (self.flow, self.block);
        let instruction =
            Instruction { operation, operands, to, live, entered, fee, flow, block, span };
        self.code.instructions.push(instruction);
    }

    /// Follows an operation whose result is in `register`.
    fn round(&mut self, register: Register, expr: &Expr) {
        let block = &self.chart.flows[self.flow][self.block];
        let may_be_real =
            self.code.types.as_ref().is_some_and(|it| it.types(block, expr).overlaps(Types::REAL));
        if let Some(digits) = self.chart.main().precision.filter(|_| may_be_real) {
            self.emit(
                Operation::Round(digits),
                vec![Operand { register, span: expr.span }],
                register,
                expr.span,
            );
        }
    }

    /// Emits an instruction that has no result.
    fn perform(&mut self, operation: Operation, operands: Vec<Operand>, span: Span) {
        self.emit(operation, operands, 0, span);
    }

    fn jump(&mut self, to: Label, span: Span) {
        self.perform(Operation::Jump(to.into()), Vec::new(), span);
    }

    fn trace(&mut self, event: TraceEvent, operands: &[Operand], span: Span) {
        if self.code.options.watched {
            self.perform(Operation::Trace(event), operands.to_vec(), span);
        }
    }

    /// Runs `compile`, and then frees the temporaries that it took.
    fn scoped(&mut self, compile: impl FnOnce(&mut Self)) {
        let live = self.registers.live();
        compile(self);
        self.registers.release_from(live);
    }
}

impl Code {
    fn label(&mut self) -> Label {
        self.labels.push(Target::default());
        Label(self.labels.len() as u32 - 1)
    }

    fn here(&self) -> Target {
        Target { instruction: self.instructions.len() as u32, entered: self.entered }
    }
}

/// A target holds the number of its label until it is backpatched.
impl From<Label> for Target {
    fn from(label: Label) -> Self {
        Self { instruction: label.0, entered: 0 }
    }
}
