//! Each built-in as Python's own function or method, where the types allow it.

use super::expressions::{constant, is_literal};
use super::spelling::Term;
use super::writer::Writer;
use crate::lang::{Binary, Builtin, Precedence, Types, Unary};
use crate::syntax::{Expr, ExprKind, Mode};

/// How many parts an expression may have, and still be written out twice.
const MAX_REPEATED: usize = 12;

impl Writer<'_> {
    /// The caller has checked the number of arguments.
    pub fn builtin(&mut self, builtin: Builtin, arguments: &[Expr]) -> Term {
        let all = Vec::from_iter(arguments);
        let must_spill = match (builtin, arguments) {
            // Python evaluates the arguments of these two in the opposite order.
            (Builtin::Join | Builtin::Fill, [first, second]) => {
                let are_pure = self.is_pure(first) && self.is_pure(second);
                !(are_pure || is_literal(first) || is_literal(second))
            }
            (Builtin::Slice, [_, start, _]) => !self.is_repeatable(start),
            (Builtin::PadLeft | Builtin::PadRight | Builtin::Find | Builtin::Count, _) => {
                self.interfere(&all)
            }
            _ => false,
        };
        let call = |this: &mut Self| this.translated(builtin, arguments);
        if must_spill { self.with_spilled(&all, call) } else { call(self) }
    }

    fn is_repeatable(&self, expr: &Expr) -> bool {
        self.is_pure(expr) && expr.walk().nth(MAX_REPEATED).is_none()
    }

    fn translated(&mut self, builtin: Builtin, arguments: &[Expr]) -> Term {
        use Builtin::*;
        let name = builtin.name;
        // Those that take no argument never look at `x`.
        let nothing = Expr { kind: ExprKind::Todo, span: self.block.span };
        let x = arguments.first().unwrap_or(&nothing);
        let y = arguments.get(1).unwrap_or(x);
        // The arms that do not return name a function that takes the same arguments.
        let function = match builtin {
            Abs | Sign | Min | Max | Fixed | Ord | Chr | Capitalize | Len => name,
            Sqrt => "math.sqrt",
            Exp => "math.exp",
            Ln => "math.log",
            Log10 => "math.log10",
            Sin => "math.sin",
            Cos => "math.cos",
            Tan => "math.tan",
            Asin => "math.asin",
            Acos => "math.acos",
            Atan => "math.atan",
            Floor => "math.floor",
            Ceil => "math.ceil",
            Random if arguments.is_empty() => "random.random",
            Random => "random.randint",
            Real => "float",
            Int if self.types(x).overlaps(Types::TEXT) => "to_int",
            Sum if self.item_types(x).overlaps(Types::REAL) => "add_up",
            Int | Sum => name,
            Round if arguments.len() == 2 => "round_to",
            Round if self.is(x, Types::INT) => return self.expression(x),
            Round => {
                let rounded = self.applied("round_half_up", arguments);
                return self.call("int", [rounded]);
            }
            Div => return self.binary(x, Binary::Div, y),
            Mod => return self.binary(x, Binary::Mod, y),
            Digits => return self.digits(x),
            Text => return self.text(x),
            IsInt | IsNumber => {
                let text = self.text(x);
                return self.call(name, [text]);
            }
            Upper | Lower | Replace | Append => return self.method(name, arguments),
            Trim => return self.method("strip", arguments),
            Split => return self.split(arguments),
            Join => return self.join(x, y),
            PadLeft => return self.text(x).method("rjust", [self.expression(y)]),
            PadRight => return self.text(x).method("ljust", [self.expression(y)]),
            Slice => return self.slice(x, y, &arguments[2]),
            Left => return self.expression(x).subscript(format!(":{}", self.expression(y))),
            Right => match constant(y) {
                Some(count @ 1..) => return self.expression(x).subscript(format!("-{count}:")),
                _ => "last",
            },
            Find | Count => return self.search(builtin, x, y),
            Sorted if self.is(x, Types::TEXT) => {
                return Term::string("").method("join", [self.applied(name, arguments)]);
            }
            Sorted if self.is(x, Types::LIST) => name,
            Sorted => "in_order",
            Reversed => return self.expression(x).subscript("::-1"),
            Fill => return self.fill(x, y),
            Copy if !self.types(x).overlaps(Types::COMPOUND) => return self.expression(x),
            Copy if self.is_flat_list(x) => return self.method(name, arguments),
            Copy => "deep_copy",
            Insert => {
                let list = self.expression(x);
                return list.method(name, [self.position(y), self.expression(&arguments[2])]);
            }
            RemoveAt => return self.expression(x).method("pop", [self.position(y)]),
            Eof => {
                let file = self.file(arguments.first(), Mode::Read);
                return self.call("at_end", [file]);
            }
            Forward => "turtle.forward",
            Move => "move",
            Turn => match x.operand_of(Unary::Minus) {
                Some(angle) => return self.applied("turtle.left", std::slice::from_ref(angle)),
                None => "turtle.right",
            },
            Home => "go_home",
            Clear => "start_again",
            Pen => "turtle.pencolor",
            Position => "whereabouts",
        };
        self.applied(function, arguments)
    }

    fn split(&mut self, arguments: &[Expr]) -> Term {
        match arguments.get(1).map(|separator| &separator.kind) {
            Some(ExprKind::Text(separator)) if separator.is_empty() => {
                self.applied("list", &arguments[..1])
            }
            Some(ExprKind::Text(_)) | None => self.method("split", arguments),
            Some(_) => self.applied("split_at", arguments),
        }
    }

    fn applied(&mut self, function: &'static str, arguments: &[Expr]) -> Term {
        let arguments = self.expressions(arguments);
        self.call(function, arguments)
    }

    fn method(&mut self, name: &str, arguments: &[Expr]) -> Term {
        self.expression(&arguments[0]).method(name, self.expressions(&arguments[1..]))
    }

    fn is_flat_list(&self, expr: &Expr) -> bool {
        self.is(expr, Types::LIST) && !self.item_types(expr).overlaps(Types::COMPOUND)
    }

    fn digits(&mut self, number: &Expr) -> Term {
        let unsigned = self.applied("abs", std::slice::from_ref(number));
        let (text, int) = (self.call("str", [unsigned]), self.global("int"));
        // Python forbids `:=` in the iterable of a comprehension.
        if text.text.contains(":=") {
            let ints = self.call("map", [Term::atom(int), text]);
            return self.call("list", [ints]);
        }
        Term::atom(format!("[{int}(digit) for digit in {text}]"))
    }

    fn join(&mut self, list: &Expr, separator: &Expr) -> Term {
        if let (ExprKind::List(items), ExprKind::Text(separator)) = (&list.kind, &separator.kind)
            && !self.interfere(&list.children())
        {
            return self.listed(items, separator);
        }
        let texts = self.texts(list);
        self.expression(separator).method("join", [texts])
    }

    /// The items of a list as they print.
    fn texts(&mut self, list: &Expr) -> Term {
        self.may_print(list);
        let show = match self.item_types(list) {
            items if Types::TEXT.contains(items) => return self.expression(list),
            items if Types::TEXT.or(Types::INT).contains(items) => "str",
            items if Types::NUMBER.contains(items) => "number_text",
            _ => "as_text",
        };
        let arguments = [Term::atom(self.global(show)), self.expression(list)];
        self.call("map", arguments)
    }

    fn slice(&mut self, sequence: &Expr, start: &Expr, count: &Expr) -> Term {
        let first_index = i128::from(self.analysis.names.chart.header.first_index);
        let (sequence, from) = (self.expression(sequence), self.position(start));
        let to = match (constant(start), constant(count)) {
            (Some(start), _) => self.shifted(count, start - first_index),
            (_, Some(count)) => self.shifted(start, count - first_index),
            _ => {
                let count = self.expression(count).at(Precedence::Sum);
                Term::new(format!("{from} + {count}"), Precedence::Sum)
            }
        };
        let is_simple = [&from, &to].iter().all(|bound| bound.precedence > Precedence::Product);
        sequence.subscript(match from.text.as_str() {
            "0" => format!(":{to}"),
            _ if is_simple => format!("{from}:{to}"),
            _ => format!("{from} : {to}"),
        })
    }

    fn search(&mut self, builtin: Builtin, sequence: &Expr, item: &Expr) -> Term {
        let is_strict = self.mixes_bool_and_number(sequence, item);
        let [within, sought] = [sequence, item].map(|expr| self.compared(expr, is_strict));
        let position = match builtin {
            Builtin::Count => return within.method("count", [sought]),
            _ if self.is(sequence, Types::TEXT) => within.method("find", [sought]),
            _ => self.call("position_of", [within, sought]),
        };
        position.plus(self.analysis.names.chart.header.first_index.into())
    }

    fn fill(&mut self, count: &Expr, value: &Expr) -> Term {
        let (times, item) = (self.expression(count), self.expression(value));
        if !self.types(value).overlaps(Types::COMPOUND) {
            let times = times.at(Precedence::Sign);
            return Term::new(format!("[{item}] * {times}"), Precedence::Product);
        }
        if self.is_new(value)
            && self.is_pure(count)
            && self.is_pure(value)
            && !times.text.contains(":=")
        {
            let (blank, passes) = (self.variables.spare("_"), self.call("range", [times]));
            return Term::atom(format!("[{item} for {blank} in {passes}]"));
        }
        self.call("copies", [times, item])
    }

    /// Whether each evaluation makes a list that shares nothing with any other.
    fn is_new(&self, expr: &Expr) -> bool {
        self.analysis.names.builtin(expr) == Some(Builtin::Fill)
            || matches!(expr.kind, ExprKind::List(_)) && self.is_flat_list(expr)
    }
}
