//! Opcodes: the compact, specialised form of each instruction, which the dispatch loop runs.

use super::bytecode::{Instruction, Operation, Register, Target};
use super::interpret::fast_path::{self, FastPath};
use crate::lang::{Binary, Builtin};

/// An opcode names a register with one byte, so the dispatch loop needs no bounds check. An
/// instruction that uses a higher register takes the slow path.
pub(super) type ShortRegister = u8;
pub(super) const WINDOW: usize = 1 << ShortRegister::BITS;

/// `repr(u8)` gives a plain one-byte tag, which indexes the jump table directly.
#[derive(Debug, Clone, Copy)]
#[repr(u8)]
pub(super) enum Opcode {
    /// The instruction has no fast path.
    Slow,
    Move {
        to: ShortRegister,
        from: ShortRegister,
    },
    LoadGlobal {
        to: ShortRegister,
        global: u32,
    },
    StoreGlobal {
        from: ShortRegister,
        global: u32,
    },
    Add(Operands),
    Subtract(Operands),
    Multiply(Operands),
    Divide(Operands),
    Div(Operands),
    Mod(Operands),
    /// A unary operation has the same register on both sides.
    Apply(Operands, FastPath),
    Join(Operands),
    Index(Operands),
    Store {
        list: ShortRegister,
        index: ShortRegister,
        item: ShortRegister,
    },
    Length {
        to: ShortRegister,
        of: ShortRegister,
    },
    Append {
        list: ShortRegister,
        item: ShortRegister,
    },
    Positive(ShortRegister),
    Jump(Jump),
    If {
        condition: ShortRegister,
        when: bool,
        jump: Jump,
    },
    IfLess(Test, Jump),
    IfEqual(Test, Jump),
    IfIn(Test, Jump),
    NextItem {
        to: ShortRegister,
        from: ShortRegister,
    },
    Call {
        function: u32,
        base: Register,
        to: Register,
        entered: i32,
    },
    Return {
        entered: i32,
        value: Option<Register>,
    },

    // Superinstructions: each also runs the next instruction, which saves a dispatch. That one
    // keeps its own opcode, since a jump may land on it or it may need the slow path.
    AddIfLess(Operands, Test, Jump),
    SubtractIfLess(Operands, Test, Jump),
    ModIfEqual(Operands, Test, Jump),
    IndexIfLess(Operands, Test, Jump),
    IndexIfEqual(Operands, Test, Jump),
    AddIndex(Operands, Operands),
    IndexIndex(Operands, Operands),
    MultiplyAdd(Operands, Operands),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Operands {
    pub to: ShortRegister,
    pub left: ShortRegister,
    pub right: ShortRegister,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Test {
    pub left: ShortRegister,
    pub right: ShortRegister,
    pub when: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Jump {
    pub to: u32,
    /// The correction to the step count when it is taken. It is negative for a forward jump.
    pub steps: i32,
}

impl Opcode {
    pub fn all(instructions: &[Instruction]) -> Vec<Self> {
        let singles: Vec<Self> =
            instructions.iter().map(|each| Self::of(each).unwrap_or(Self::Slow)).collect();
        let next = singles.iter().skip(1).chain([&Self::Slow]);
        singles.iter().zip(next).map(|(&first, &second)| first.fuse(second)).collect()
    }

    fn of(instruction: &Instruction) -> Option<Self> {
        let entered = instruction.entered;
        let mut registers = instruction.operands.iter().map(|operand| operand.register);
        match instruction.operation {
            Operation::Call { function, base } => {
                Some(Self::Call { function: function as u32, base, to: instruction.to, entered })
            }
            Operation::Return => Some(Self::Return { value: registers.next_back(), entered }),
            _ => {
                let operands: Option<Vec<_>> = registers.map(|it| it.try_into().ok()).collect();
                Self::specialise(instruction, instruction.to.try_into().ok()?, &operands?)
            }
        }
    }

    fn specialise(at: &Instruction, to: ShortRegister, operands: &[ShortRegister]) -> Option<Self> {
        let Instruction { operation, entered, .. } = at;
        let jump =
            |target: &Target| Jump { to: target.instruction, steps: entered - target.entered };
        Some(match (operation, operands) {
            (Operation::Move, &[from]) => Self::Move { to, from },
            (&Operation::LoadGlobal(global), _) => Self::LoadGlobal { to, global },
            (&Operation::StoreGlobal(global), _) => Self::StoreGlobal { from: to, global },
            (&Operation::Unary(operator), &[only]) => {
                Self::Apply(Operands { to, left: only, right: only }, fast_path::unary(operator)?)
            }
            (&Operation::Binary(operator), &[left, right]) => {
                Self::binary(operator, Operands { to, left, right })?
            }
            (Operation::Index, &[left, right]) => Self::Index(Operands { to, left, right }),
            (Operation::Store, &[list, index, item]) => Self::Store { list, index, item },
            (Operation::Builtin(Builtin::Len, _), &[of]) => Self::Length { to, of },
            (Operation::Builtin(Builtin::Append, _), &[list, item]) => Self::Append { list, item },
            (&Operation::Builtin(builtin, _), &([left @ right] | [left, right])) => Self::Apply(
                Operands { to, left, right },
                fast_path::builtin(builtin, operands.len())?,
            ),
            (Operation::CheckStep { positive: true }, &[amount]) => Self::Positive(amount),
            (Operation::Jump(target), _) => Self::Jump(jump(target)),
            (&Operation::Branch { when, ref target, .. }, &[condition]) => {
                Self::If { condition, when, jump: jump(target) }
            }
            (&Operation::Branch { comparison, when, ref target, .. }, &[left, right]) => {
                Self::comparison(comparison?, Test { left, right, when }, jump(target))?
            }
            (&Operation::NextItem { from, .. }, _) => {
                Self::NextItem { to, from: ShortRegister::try_from(from + 1).ok()? - 1 }
            }
            _ => return None,
        })
    }

    fn binary(operator: Binary, operation: Operands) -> Option<Self> {
        Some(match operator {
            Binary::Add => Self::Add(operation),
            Binary::Subtract => Self::Subtract(operation),
            Binary::Multiply => Self::Multiply(operation),
            Binary::Divide => Self::Divide(operation),
            Binary::Div => Self::Div(operation),
            Binary::Mod => Self::Mod(operation),
            Binary::Join => Self::Join(operation),
            _ => Self::Apply(operation, fast_path::binary(operator)?),
        })
    }

    /// No real is ever NaN, so `a <= b` is exactly `not b < a`.
    fn comparison(comparison: Binary, test: Test, jump: Jump) -> Option<Self> {
        let opposite = |test: Test| Test { when: !test.when, ..test };
        let swapped = Test { left: test.right, right: test.left, ..test };
        Some(match comparison {
            Binary::Equal => Self::IfEqual(test, jump),
            Binary::NotEqual => Self::IfEqual(opposite(test), jump),
            Binary::In => Self::IfIn(test, jump),
            Binary::NotIn => Self::IfIn(opposite(test), jump),
            Binary::Less => Self::IfLess(test, jump),
            Binary::GreaterOrEqual => Self::IfLess(opposite(test), jump),
            Binary::Greater => Self::IfLess(swapped, jump),
            Binary::LessOrEqual => Self::IfLess(opposite(swapped), jump),
            _ => return None,
        })
    }

    fn fuse(self, next: Self) -> Self {
        match (self, next) {
            (Self::Add(first), Self::IfLess(test, jump)) => Self::AddIfLess(first, test, jump),
            (Self::Subtract(first), Self::IfLess(test, jump)) => {
                Self::SubtractIfLess(first, test, jump)
            }
            (Self::Mod(first), Self::IfEqual(test, jump)) => Self::ModIfEqual(first, test, jump),
            (Self::Index(first), Self::IfLess(test, jump)) => Self::IndexIfLess(first, test, jump),
            (Self::Index(first), Self::IfEqual(test, jump)) => {
                Self::IndexIfEqual(first, test, jump)
            }
            (Self::Add(first), Self::Index(second)) => Self::AddIndex(first, second),
            (Self::Index(first), Self::Index(second)) => Self::IndexIndex(first, second),
            (Self::Multiply(first), Self::Add(second)) => Self::MultiplyAdd(first, second),
            _ => self,
        }
    }
}
