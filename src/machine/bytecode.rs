//! A compiled chart: instructions for a register machine.

use std::sync::Arc;

use super::builtins::NativeFunction;
use super::debug::TraceEvent;
use super::heap::Constants;
use super::input::InputSpec;
use super::opcodes::{Opcode, WINDOW};
use super::value::Value;
use crate::base::Span;
use crate::chart::{BlockId, Chart};
use crate::lang::{Binary, Builtin, Fault, Types, Unary};
use crate::syntax::{FormatSpec, Mode};

/// A place in the current call's part of the stack.
pub(super) type Register = u32;

/// Where the result of a call goes when nothing takes it.
pub(super) const DROPPED: Register = Register::MAX;

/// A compiled chart, which any number of machines can run at once.
#[derive(Debug)]
pub struct Program {
    pub(super) chart: Arc<Chart>,
    pub(super) instructions: Vec<Instruction>,
    /// The specialised form of each instruction, for the dispatch loop.
    pub(super) opcodes: Vec<Opcode>,
    /// One for each of the chart's flows.
    pub(super) functions: Vec<Function>,
    pub(super) constants: Arc<Constants>,
    /// How many constants and global variables the chart has.
    pub(super) globals: usize,
}

/// A call's registers are its parameters, other variables, loop state and temporaries, in that order.
#[derive(Debug, Default)]
pub(super) struct Function {
    pub entry: Target,
    pub variables: Vec<String>,
    pub parameters: usize,
    /// The registers that hold global variables, each with its number.
    pub globals: Vec<(Register, usize)>,
    /// Those of the variables that a call may set.
    pub shared: Vec<Register>,
    /// Where its temporaries begin. The registers from its parameters to there start with no value.
    pub locals: usize,
    pub size: usize,
}

#[derive(Debug)]
pub(super) struct Instruction {
    pub operation: Operation,
    pub operands: Vec<Operand>,
    /// Where the result goes. It is 0, which is never a temporary, if there is none.
    pub to: Register,
    /// How many steps begin at or before this instruction: one a block, and more in a long block.
    /// So straight-line code needs no counter, and only a jump that is taken corrects the count.
    pub entered: i32,
    /// The ticks that the slow path charges before any work. With none, its work is free too.
    pub fee: Option<u32>,
    pub flow: usize,
    pub block: BlockId,
    pub span: Span,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Operand {
    pub source: Source,
    pub span: Span,
    /// Those that are inferred for it, which guide the choice of an opcode.
    pub types: Types,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Register(Register),
    Constant(Value),
}

/// Where a jump leads, and how many steps begin before that.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Target {
    pub instruction: u32,
    pub entered: i32,
}

#[derive(Debug)]
pub(super) enum Operation {
    Move,
    /// Like a move, but the register may have no value.
    Carry(Register),
    /// These two exchange `to` with a global, which may have no value.
    LoadGlobal(u32),
    StoreGlobal(u32),
    /// What `declare` gives. Its operands are the sizes of an array.
    Blank(Blank),
    Unary(Unary),
    Binary(Binary),
    /// Rounds a real to so many significant digits, and leaves any other value as it is.
    Round(u8),
    Index,
    /// Its operands are a list, an index and the new item.
    Store,
    /// Like [`Self::Index`] and [`Self::Store`], with a name for the index.
    Field {
        may_be_unset: bool,
    },
    StoreField,
    List,
    /// Makes one of the chart's records, from the values of its fields.
    Record(usize),
    Concatenate(Vec<Option<FormatSpec>>),
    Builtin(Builtin, NativeFunction),
    Jump(Target),
    /// Jumps if the comparison of two operands, or else the one operand, equals `when`.
    Branch {
        comparison: Option<Binary>,
        when: bool,
        /// As in a `when`: text and a number compare as false, and not as an error.
        is_lenient: bool,
        target: Target,
    },
    JumpIfUnset(Register, Target),
    CheckStep {
        positive: bool,
    },
    /// Puts the items to go through in `to`, and a position in the register after it.
    BeginEach,
    /// Takes the next item from the two registers at `from`, or else jumps.
    NextItem {
        from: Register,
        done: Target,
    },
    /// The arguments start at `base`, where the callee's registers will start.
    Call {
        function: usize,
        base: Register,
    },
    Return,
    /// With formats, its operands are the pieces of one text; without, a space goes between them.
    Print {
        newline: bool,
        formats: Option<Vec<Option<FormatSpec>>>,
        file: Option<FileOperand>,
    },
    Input(InputSpec),
    Read(InputSpec, FileOperand),
    Open(Mode),
    /// Its operand, if it has one, is the file's name.
    Close(Option<Mode>),
    Stop,
    Fail(Fault),
    Trace(TraceEvent),
}

/// What each item of a declared array starts as, or a declared variable does.
#[derive(Debug, Clone, Copy)]
pub(super) enum Blank {
    Value(Value),
    Record(usize),
}

/// Whether the last operand of a `read` or a `write` names its file.
#[derive(Debug, Clone, Copy)]
pub(super) struct FileOperand {
    pub is_named: bool,
}

impl FileOperand {
    /// The other operands, and the name.
    pub fn split(self, operands: &[Value]) -> (&[Value], Option<Value>) {
        let (others, name) = operands.split_at(operands.len() - usize::from(self.is_named));
        (others, name.first().copied())
    }
}

impl Operand {
    pub fn in_register(register: Register, span: Span) -> Self {
        Self { source: Source::Register(register), span, types: Types::ANY }
    }

    pub fn of_constant(value: Value, span: Span) -> Self {
        Self { source: Source::Constant(value), span, types: value.types() }
    }

    pub fn register(self) -> Option<Register> {
        if let Source::Register(register) = self.source { Some(register) } else { None }
    }

    pub fn constant(self) -> Option<Value> {
        if let Source::Constant(value) = self.source { Some(value) } else { None }
    }
}

impl Function {
    /// How far the stack must reach past a call's base. Opcodes index a whole [`WINDOW`] of it.
    #[inline]
    pub fn room(&self) -> usize {
        self.size.max(WINDOW)
    }
}

impl Operation {
    pub fn target_mut(&mut self) -> Option<&mut Target> {
        match self {
            Self::Jump(target)
            | Self::JumpIfUnset(_, target)
            | Self::Branch { target, .. }
            | Self::NextItem { done: target, .. } => Some(target),
            _ => None,
        }
    }
}

impl Program {
    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// The names that the chart's draws go by: `x` for `rand(x)`, and `random` for `random()`.
    pub fn draws(&self) -> std::collections::BTreeSet<&str> {
        let inputs =
            self.instructions.iter().filter_map(|instruction| match &instruction.operation {
                Operation::Input(spec) if spec.random => Some(spec.name.as_str()),
                _ => None,
            });
        inputs.collect()
    }
}
