//! Opcodes: the compact, specialised form of each instruction, which the dispatch loop runs.

use super::bytecode::{Function, Target};
use super::interpret::fast_path::FastPath;
use super::interpret::{Handler, Kind};
use super::value::Value;

/// An opcode names a register with one byte, so the dispatch loop needs no bounds check. An
/// instruction that uses a higher register takes the slow path.
pub(super) type ShortRegister = u8;
pub(super) const WINDOW: usize = 1 << ShortRegister::BITS;

/// Clearing this many registers for any small function is quicker than counting its own.
pub(super) const FEW_LOCALS: usize = 4;

/// Each kind reads only some of the fields. We chose this over an enum, so that a superinstruction
/// can read the opcodes that it spans with no test of what they are.
#[derive(Debug, Clone, Copy)]
pub(super) struct Opcode {
    pub kind: Kind,
    /// That of its kind, or of a superinstruction that starts with it.
    pub handler: Handler,
    pub address: u32,
    pub to: ShortRegister,
    pub left: ShortRegister,
    pub right: ShortRegister,
    pub third: ShortRegister,
    /// The outcome of a test for which the jump is taken.
    pub when: bool,
    /// The last operand of a kind that is named for it. It needs no register.
    pub constant: Value,
    /// The same as the bits of an int or a real, which need no check. For a field, its position.
    pub immediate: u64,
    /// The number of a global or of a type of record, or the register for the result of a call.
    pub number: u32,
    /// What `Apply` runs, and what a kind that expects certain types runs on any others.
    pub fast_path: FastPath,
    pub jump: Jump,
    /// As in its [`Instruction`](super::bytecode::Instruction).
    pub entered: i32,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Jump {
    pub to: u32,
    /// The correction to the step count when it is taken. It is negative for a forward jump.
    pub steps: i32,
}

/// How one opcode of a superinstruction follows another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Then,
    /// The result before is this operand. Nothing else needs it, so it is not put in its register.
    Left,
    Right,
    Third,
    /// The result before is this operand, and is put in its register too.
    KeptLeft,
    KeptRight,
}

impl Link {
    #[inline(always)]
    pub fn keeps(self) -> bool {
        matches!(self, Self::Then | Self::KeptLeft | Self::KeptRight)
    }
}

impl Opcode {
    pub fn new(kind: Kind) -> Self {
        Self {
            kind,
            handler: kind.handler(),
            address: 0,
            to: 0,
            left: 0,
            right: 0,
            third: 0,
            when: false,
            constant: Value::Unset,
            immediate: 0,
            number: 0,
            fast_path: |_, _| None,
            jump: Jump { to: 0, steps: 0 },
            entered: 0,
        }
    }

    #[inline(always)]
    pub fn int(&self) -> i64 {
        self.immediate as i64
    }

    #[inline(always)]
    pub fn real(&self) -> f64 {
        f64::from_bits(self.immediate)
    }

    /// Fills in where it jumps to, which is known only when all the code has been emitted.
    pub fn link(&mut self, target: Target) {
        self.jump = Jump { to: target.instruction, steps: self.entered - target.entered };
    }

    /// The same for a call.
    pub fn link_call(&mut self, callee: &Function) {
        let locals = callee.locals - callee.parameters;
        self.kind = match self.kind {
            _ if callee.size >= WINDOW => Kind::Slow,
            Kind::Call if locals > FEW_LOCALS => Kind::CallLarge,
            kind => kind,
        };
        self.handler = self.kind.handler();
        (self.right, self.third) = (callee.parameters as ShortRegister, locals as ShortRegister);
        self.link(callee.entry);
    }
}
