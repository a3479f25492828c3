//! Each built-in as one of the exam's routines, or else under its own name with a glossary entry.

use super::{Word, Writer};
use crate::lang::{Builtin, Types};
use crate::syntax::{Expr, Mode};

impl Writer<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> String {
        use Builtin::*;
        let of_list = arguments.first().is_some_and(|it| self.types(it).contains(Types::LIST));
        self.used
            .extend(matches!(builtin, Slice | Find | Insert | RemoveAt).then_some(Word::Positions));
        let (routine, word) = match builtin {
            Round if arguments.len() == 1 => {
                return format!("ROUND({}, 0)", self.listed(arguments));
            }
            Round => ("round", None),
            Upper => ("ucase", None),
            Lower => ("lcase", None),
            Len => ("length", of_list.then_some(Word::ArrayLength)),
            Slice => ("substring", of_list.then_some(Word::ArraySlice)),
            Div | Mod => (builtin.name, Some(Word::Division)),
            Eof => {
                self.uses(Word::EndOfFile);
                return format!("EOF({})", self.file(arguments.first(), Some(Mode::Read)));
            }
            Random if arguments.is_empty() => ("random", None),
            Random => ("randomint", Some(Word::RandomInt)),
            Abs | Sign | Sqrt | Exp | Ln | Log10 | Sin | Cos | Tan | Asin | Acos | Atan | Floor
            | Ceil | Min | Max | Sum | Digits | Int | Real | Text | Fixed | IsInt | IsNumber
            | Ord | Chr | Trim | Capitalize | Replace | Split | Join | PadLeft | PadRight
            | Left | Right | Find | Count | Sorted | Reversed | Fill | Copy | Append | Insert
            | RemoveAt | Forward | Move | Turn | Home | Clear | Pen | Position => {
                (builtin.name, Some(Word::routine(builtin)))
            }
        };
        self.used.extend(word);
        self.applied(&routine.to_uppercase(), arguments)
    }
}
