//! Instruction selection: the opcode for an instruction's usual operands.
//!
//! The last operand of most kinds may be a constant. Any other constant is loaded into a temporary
//! just before it is used, so a function has no register to set up for it.

use self::Numbers::{Ints, Mixed, Reals};
use super::Compiler;
use crate::lang::{Binary, Builtin, Types, Unary};
use crate::machine::bytecode::{Operand, Operation, Register, Source};
use crate::machine::interpret::Kind::{self, *};
use crate::machine::interpret::fast_path::{self, FastPath};
use crate::machine::opcodes::{Opcode, ShortRegister};
use crate::machine::value::Value;

fn short(register: Register) -> Option<ShortRegister> {
    register.try_into().ok()
}

/// What the operands of some arithmetic are most likely to be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    Ints,
    Reals,
    /// A real, and an int that is not a constant on the right.
    Mixed,
}

fn exact_real(constant: Value) -> Option<f64> {
    constant.number().filter(|real| constant.types() == Types::REAL || real.abs() < 1e15)
}

fn are_text(operands: [Operand; 2]) -> bool {
    operands.iter().any(|it| it.types == Types::TEXT)
}

impl Compiler<'_> {
    /// There is none for an instruction that always takes the slow path.
    pub(super) fn select(
        &mut self,
        operation: &Operation,
        operands: &[Operand],
        to: Register,
    ) -> Option<Opcode> {
        let opcode = match (operation, operands) {
            (&Operation::Call { base, .. }, _) => {
                return Some(Opcode { left: short(base)?, number: to, ..Opcode::new(Call) });
            }
            (Operation::Move, &[from]) => match from.source {
                Source::Register(_) => self.opcode(Move, operands)?,
                Source::Constant(constant) => Opcode { constant, ..Opcode::new(Load) },
            },
            (&Operation::Carry(from), _) => Opcode { left: short(from)?, ..Opcode::new(Carry) },
            (&Operation::LoadGlobal(number), _) => Opcode { number, ..Opcode::new(LoadGlobal) },
            (&Operation::StoreGlobal(number), _) => {
                Opcode { left: short(to)?, number, ..Opcode::new(StoreGlobal) }
            }
            (Operation::Unary(Unary::Minus), &[number]) => {
                let minus_one = Operand::of_constant(Value::Int(-1), number.span);
                self.binary(Binary::Multiply, [number, minus_one])?
            }
            (Operation::Unary(Unary::Not), _) => self.apply(fast_path::not, operands)?,
            (&Operation::Binary(operator), &[left, right]) => {
                self.binary(operator, [left, right])?
            }
            (&Operation::Builtin(builtin, _), _) => self.builtin_opcode(builtin, operands)?,
            (Operation::Index, &[sequence, _]) if sequence.types.overlaps(Types::TEXT) => {
                self.opcode(IndexAny, operands)?
            }
            (Operation::Index, &[list, index]) => {
                self.for_ints([Index, IndexConstant], [list, index])?
            }
            (Operation::Store, _) => self.opcode(Store, operands)?,
            (Operation::Field { .. }, &[record, name]) => self.field(Field, record, name)?,
            (Operation::StoreField, &[record, name, value]) => {
                Opcode { third: self.load(value)?, ..self.field(StoreField, record, name)? }
            }
            (Operation::CheckStep { positive: true }, _) => self.opcode(Positive, operands)?,
            (Operation::Jump(_), _) => Opcode::new(Jump),
            (&Operation::JumpIfUnset(register, _), _) => {
                Opcode { left: short(register)?, when: true, ..Opcode::new(IfUnset) }
            }
            (&Operation::Branch { when, .. }, [_]) => Opcode { when, ..self.opcode(If, operands)? },
            (&Operation::Branch { comparison, when, .. }, &[left, right]) => {
                self.comparison(comparison?, when, [left, right])?
            }
            (&Operation::NextItem { from, .. }, _) => {
                Opcode { left: short(from)?, right: short(from + 1)?, ..Opcode::new(NextItem) }
            }
            (Operation::Return, []) => Opcode::new(Leave),
            (Operation::Return, _) => self.opcode(Return, operands)?,
            _ => return None,
        };
        Some(Opcode { to: short(to)?, ..opcode })
    }

    /// A value that may be either kind of number is most often a real that began as `0`, if the
    /// chart makes any reals. If not, it is an int that was typed in.
    fn numbers(&self, operands: [Operand; 2]) -> Numbers {
        let is_real = |it: Operand| {
            it.types == Types::REAL || it.types == Types::NUMBER && self.code.makes_reals
        };
        let [left, right] = operands;
        match operands.map(is_real) {
            [false, false] => Numbers::Ints,
            _ if left.types == Types::INT => Numbers::Mixed,
            _ if right.types == Types::INT && right.constant().is_none() => Numbers::Mixed,
            _ => Numbers::Reals,
        }
    }

    /// With every operand in a register.
    fn opcode(&mut self, kind: Kind, operands: &[Operand]) -> Option<Opcode> {
        let mut registers = operands.iter().map(|&operand| self.load(operand));
        let [left, right, third] = std::array::from_fn(|_| registers.next().unwrap_or(Some(0)));
        Some(Opcode { left: left?, right: right?, third: third?, ..Opcode::new(kind) })
    }

    /// The first kind is for two registers, and the second for a register and a constant int.
    fn for_ints(&mut self, kinds: [Kind; 2], operands: [Operand; 2]) -> Option<Opcode> {
        let Some(constant @ Value::Int(int)) = operands[1].constant() else {
            return self.opcode(kinds[0], &operands);
        };
        Some(Opcode { constant, immediate: int as u64, ..self.opcode(kinds[1], &operands[..1])? })
    }

    /// The same, for a constant that is exact as a real.
    fn for_reals(&mut self, kinds: [Kind; 2], operands: [Operand; 2]) -> Option<Opcode> {
        let real = operands[1].constant().and_then(exact_real);
        let Some((constant, real)) = operands[1].constant().zip(real) else {
            return self.opcode(kinds[0], &operands);
        };
        Some(Opcode {
            constant,
            immediate: real.to_bits(),
            ..self.opcode(kinds[1], &operands[..1])?
        })
    }

    fn load(&mut self, operand: Operand) -> Option<ShortRegister> {
        if let Some(register) = operand.register() {
            return short(register);
        }
        let register = self.registers.temporary();
        let was_metered = std::mem::replace(&mut self.is_metered, false);
        self.emit(Operation::Move, vec![operand], register, operand.span);
        self.is_metered = was_metered;
        short(register)
    }

    fn apply(&mut self, fast_path: FastPath, operands: &[Operand]) -> Option<Opcode> {
        let kind = if operands.len() == 3 { ApplyTwice } else { Apply };
        Some(Opcode { fast_path, ..self.opcode(kind, operands)? })
    }

    fn binary(&mut self, operator: Binary, mut operands: [Operand; 2]) -> Option<Opcode> {
        let [left, right] = operands;
        if operator == Binary::Join || operator == Binary::Add && are_text(operands) {
            return self.opcode(Join, &operands);
        }
        if operator == Binary::Power && right.constant() == Some(Value::Int(2)) {
            return self.binary(Binary::Multiply, [left, left]);
        }
        if matches!(operator, Binary::Add | Binary::Multiply) {
            self.commute(&mut operands);
        }
        let fast_path = fast_path::binary(operator)?;
        let opcode = match (operator, self.numbers(operands)) {
            (Binary::Add, Ints) => self.for_ints([Add, AddConstant], operands),
            (Binary::Add, Reals) => self.for_reals([AddReal, AddRealConstant], operands),
            (Binary::Add, Mixed) => self.opcode(AddMixed, &operands),
            (Binary::Subtract, Ints) => self.for_ints([Subtract, SubtractConstant], operands),
            (Binary::Subtract, Reals) => {
                self.for_reals([SubtractReal, SubtractRealConstant], operands)
            }
            (Binary::Subtract, Mixed) => self.opcode(SubtractMixed, &operands),
            (Binary::Multiply, Ints) => self.for_ints([Multiply, MultiplyConstant], operands),
            (Binary::Multiply, Reals) => {
                self.for_reals([MultiplyReal, MultiplyRealConstant], operands)
            }
            (Binary::Multiply, Mixed) => self.opcode(MultiplyMixed, &operands),
            (Binary::Divide, _) => self.for_reals([Divide, DivideConstant], operands),
            (Binary::Div, _) => self.for_ints([Div, DivConstant], operands),
            (Binary::Mod, _) => self.for_ints([Mod, ModConstant], operands),
            _ => self.opcode(Apply, &operands),
        };
        Some(Opcode { fast_path, ..opcode? })
    }

    /// Puts a constant on the right, and the latest result on the left, where superinstructions
    /// expect it.
    fn commute(&self, operands: &mut [Operand; 2]) {
        let latest = self.code.instructions.last().map(|instruction| instruction.to);
        operands.sort_by_key(|it| (it.constant().is_some(), it.register() != latest));
    }

    fn builtin_opcode(&mut self, builtin: Builtin, operands: &[Operand]) -> Option<Opcode> {
        match (builtin, operands) {
            (Builtin::Len, _) => self.opcode(Length, operands),
            (Builtin::Append, _) => self.opcode(Append, operands),
            (Builtin::RemoveAt, _) => self.opcode(Pop, operands),
            (Builtin::Slice, [.., count]) if count.constant() == Some(Value::Int(1)) => {
                self.opcode(Character, &operands[..2])
            }
            _ => self.apply(fast_path::builtin(builtin, operands.len())?, operands),
        }
    }

    /// It expects the first type of record that has such a field.
    fn field(&mut self, kind: Kind, record: Operand, name: Operand) -> Option<Opcode> {
        let constant = name.constant()?;
        let &(number, position) = self.code.fields.get(&constant)?;
        Some(Opcode {
            constant,
            number,
            immediate: position as u64,
            ..self.opcode(kind, &[record])?
        })
    }

    /// No real is ever NaN, so `a <= b` is exactly `not b < a`.
    fn comparison(
        &mut self,
        comparison: Binary,
        when: bool,
        operands @ [left, right]: [Operand; 2],
    ) -> Option<Opcode> {
        let opcode = match comparison {
            Binary::Equal => self.equality(operands)?,
            Binary::In => self.opcode(IfIn, &operands)?,
            Binary::Less => self.order(operands)?,
            Binary::Greater => self.order([right, left])?,
            _ => return self.comparison(comparison.negated()?, !when, operands),
        };
        Some(Opcode { when, ..opcode })
    }

    fn equality(&mut self, mut operands: [Operand; 2]) -> Option<Opcode> {
        self.commute(&mut operands);
        let has_one_form = |constant: &Value| match constant {
            Value::Text(text) => text.code().is_some(),
            _ => constant.truth().is_some(),
        };
        let opcode = match operands[1].constant().filter(has_one_form) {
            Some(constant) => Opcode { constant, ..self.opcode(IfIs, &operands[..1])? },
            None if are_text(operands) => self.opcode(IfEqualText, &operands)?,
            None => self.for_ints([IfEqual, IfEqualConstant], operands)?,
        };
        Some(Opcode { fast_path: fast_path::binary(Binary::Equal)?, ..opcode })
    }

    fn order(&mut self, mut operands: [Operand; 2]) -> Option<Opcode> {
        if are_text(operands) {
            return self.opcode(IfLessText, &operands);
        }
        let mut comparison = Binary::Less;
        let mut kinds = [[IfLess, IfLessConstant], [IfLessReal, IfLessRealConstant]];
        if operands[0].constant().is_some_and(|it| exact_real(it).is_some()) {
            operands.reverse();
            comparison = Binary::Greater;
            kinds = [[IfCompare, IfGreaterConstant], [IfCompare, IfGreaterRealConstant]];
        }
        let opcode = match self.numbers(operands) {
            Ints => self.for_ints(kinds[0], operands),
            Reals => self.for_reals(kinds[1], operands),
            Mixed => self.opcode(IfCompare, &operands),
        };
        Some(Opcode { fast_path: fast_path::binary(comparison)?, ..opcode? })
    }
}
