//! The compiler, from graphs to bytecode.
//!
//! Compiling cannot fail. A certain error, such as a call with too few arguments, becomes an
//! instruction that fails, so that a chart with a bug on one path can still be run and studied.

mod blocks;
mod calls;
mod conditions;
mod declarations;
mod expressions;
mod fusion;
mod registers;
mod selection;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use self::declarations::Nesting;
use self::registers::Registers;
use super::bytecode::{Function, Instruction, Operand, Operation, Program, Register, Target};
use super::debug::TraceEvent;
use super::heap::Constants;
use super::interpret::{Kind, STRETCH};
use super::meter;
use super::opcodes::Opcode;
use super::value::Value;
use crate::analysis::{Inference, Names};
use crate::base::Span;
use crate::chart::{BlockId, Chart, Flow};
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
        let types = Inference::of(names);
        let mut blocks = chart.flows.iter().flat_map(Flow::blocks).map(|(_, block)| block);
        let mut code = Code {
            options,
            uses_files: chart.uses_files(),
            nestings: declarations::nestings(names),
            fields: declarations::fields(&constants),
            set_by_calls: declarations::set_by_calls(names),
            makes_reals: blocks
                .any(|block| block.walk().any(|it| types.types(block, it) == Types::REAL)),
            types,
            constants,
            ..Code::default()
        };
        let functions: Vec<Function> = (0..chart.flows.len())
            .map(|flow| Compiler::new(names, flow, &mut code).function())
            .collect();
        code.link(&functions);
        let Code { instructions, opcodes, constants, .. } = code;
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
    opcodes: Vec<Opcode>,
    labels: Vec<Target>,
    constants: Constants,
    uses_files: bool,
    /// How deep the lists and records may be in each of the globals that is a constant.
    nestings: Vec<Nesting>,
    /// For the name of a field, the first type of record that has it, and its position there.
    fields: HashMap<Value, (u32, usize)>,
    /// The globals that some function sets.
    set_by_calls: HashSet<usize>,
    types: Inference,
    /// Whether any expression is certainly a real.
    makes_reals: bool,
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
    /// The globals that this flow sets.
    assigned_globals: HashSet<usize>,
    /// Where the code of each block begins, and where a hexagon's takes its next item.
    tops: Vec<[Label; 2]>,
    /// How often each diamond's code has been copied to the bottom of its loop.
    copies: HashMap<BlockId, usize>,
    code: &'a mut Code,
}

impl<'a> Compiler<'a> {
    fn new(names: &'a Names<'a>, flow: usize, code: &'a mut Code) -> Self {
        let (chart, own) = (names.chart, names.scopes[flow].flow);
        let registers = Registers::new(&names.scopes[flow]);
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
            assigned_globals: declarations::globals_assigned(names, flow),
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
        let live = self.registers.live();
        let opcode = self.select(&operation, &operands, to).unwrap_or(Opcode::new(Kind::Slow));
        self.registers.release_from(live);
        let before = meter::steps_of_block(self.block_weight);
        self.block_weight +=
            if self.is_metered { meter::weight(&operation, opcode.kind) } else { 0 };
        let fee = meter::fee(&operation, operands.len()).filter(|_| self.is_metered);
        self.code.entered += meter::steps_of_block(self.block_weight) - before;
        let (flow, block, entered) = (self.flow, self.block, self.code.entered);
        let instruction = Instruction { operation, operands, to, entered, fee, flow, block, span };
        self.code.instructions.push(instruction);
        self.code.opcodes.push(Opcode {
            address: self.code.opcodes.len() as u32,
            entered,
            ..opcode
        });
    }

    fn types(&self, expr: &Expr) -> Types {
        self.code.types.types(&self.chart.flows[self.flow][self.block], expr)
    }

    fn inner_types(&self, expr: &Expr) -> Types {
        self.code.types.inner_types(&self.chart.flows[self.flow][self.block], expr)
    }

    /// Follows an operation whose result is in `register`.
    fn round(&mut self, register: Register, expr: &Expr) {
        let may_be_real = |_: &u8| self.types(expr).overlaps(Types::REAL);
        if let Some(digits) = self.chart.main().precision.filter(may_be_real) {
            self.emit(
                Operation::Round(digits),
                vec![Operand::in_register(register, expr.span)],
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
    /// Gives each jump and each call its address.
    fn link(&mut self, functions: &[Function]) {
        for (instruction, opcode) in self.instructions.iter_mut().zip(&mut self.opcodes) {
            if let Some(target) = instruction.operation.target_mut() {
                *target = self.labels[target.instruction as usize];
                opcode.link(*target);
            } else if let Operation::Call { function, .. } = instruction.operation {
                opcode.link_call(&functions[function]);
            }
        }
        fusion::fuse(&mut self.opcodes, &self.instructions, functions);
        self.opcodes.extend([Opcode::new(Kind::Slow); STRETCH]);
    }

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
