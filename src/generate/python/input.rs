//! Typed input, which takes a helper to ask again, and draws from Python's `random`.

use super::expressions::constant;
use super::spelling::Term;
use super::writer::Writer;
use crate::lang::{Precedence, Types};
use crate::syntax::{Domain, Expr, Input, InputKind, Mode};

const DIGITS: &str = "0123456789";

/// A function and its arguments.
type Call = (&'static str, Vec<Term>);

impl Writer<'_> {
    /// `line` is the variable that holds the line of a file, if that has been read already.
    pub fn input(&mut self, input: &Input, line: Option<&str>) {
        let asked = input.prompt.iter().chain(input.domain.iter().flat_map(Domain::expressions));
        let asked: Vec<_> =
            asked.chain(input.stream.name().filter(|_| self.program.handles.is_none())).collect();
        if asked.iter().any(|expr| !self.can_inline(input, expr)) {
            self.spill_to_lines(&asked);
        }
        asked.iter().for_each(|expr| self.may_print(expr));
        for (target, kind) in input.typed_targets() {
            if input.random || input.stream.is_file() {
                let value = if input.random {
                    self.drawn(input, kind)
                } else {
                    self.line_value(input, kind, line)
                };
                let place = self.place(target);
                self.line(format!("{place} = {value}"));
            } else {
                let ((reader, arguments), place) = (self.typed(input, kind), self.place(target));
                let reader = self.global(reader);
                self.call_line(&format!("{place} = {reader}"), arguments);
            }
        }
        self.release(&asked);
    }

    /// Whether a prompt or a bound can be written inline. The chart evaluates it only once.
    fn can_inline(&self, input: &Input, expr: &Expr) -> bool {
        let earlier = &input.targets[..input.targets.len().saturating_sub(1)];
        let is_changed = |part: &Expr| {
            earlier.iter().any(|target| match target.indexes.is_empty() {
                true => part.variable_name() == Some(&target.variable.text),
                false => self.types(part).overlaps(Types::COMPOUND),
            })
        };
        let is_single = earlier.is_empty() && !input.random;
        is_single || self.is_pure(expr) && !expr.walk().any(is_changed)
    }

    fn line_value(&mut self, input: &Input, kind: Option<InputKind>, line: Option<&str>) -> Term {
        let line = line.map_or_else(
            || self.file(input.stream.name(), Mode::Read).method("readline", []),
            Term::atom,
        );
        let bare = |line: Term| line.method("removesuffix", [Term::string("\n")]);
        match (&input.domain, kind) {
            (None, None) => self.call("value_of", [bare(line)]),
            (None, Some(InputKind::Int)) => self.call("int", [line]),
            (None, Some(InputKind::Real)) => self.call("float", [line]),
            (None, Some(InputKind::Text)) => bare(line),
            (Some(Domain::Digits { .. }), None | Some(InputKind::Int)) => {
                let digits = self.line_value(input, Some(InputKind::Text), Some(&line.text));
                self.call("int", [digits])
            }
            _ => {
                let (reader, rules) = self.typed(input, kind);
                let reader = Term::atom(self.global(reader));
                self.call("as_if_typed", [line, reader].into_iter().chain(rules))
            }
        }
    }

    fn typed(&mut self, input: &Input, kind: Option<InputKind>) -> Call {
        let prompt = input.prompt.as_ref().map(|prompt| self.text(prompt));
        let or_blank = prompt.clone().unwrap_or_else(|| Term::string(""));
        let mut arguments = Vec::from_iter(prompt);
        match &input.domain {
            None => (reader(kind), arguments),
            Some(Domain::Range { min, max }) => {
                for (keyword, bound) in [("low", min), ("high", max)] {
                    let bound = bound.as_ref().map(|bound| self.expression(bound));
                    arguments.extend(bound.map(|bound| Term::atom(format!("{keyword}={bound}"))));
                }
                (reader(kind.or(Some(InputKind::Int))), arguments)
            }
            Some(Domain::Digits { count, distinct }) => {
                let mut arguments = vec![or_blank, self.expression(count)];
                arguments.extend(distinct.then(|| Term::atom("distinct=True")));
                if kind == Some(InputKind::Text) {
                    return ("read_digits", arguments);
                }
                arguments.push(Term::atom(r#"first="1""#));
                ("int", vec![self.call("read_digits", arguments)])
            }
            Some(Domain::From(items)) => {
                let are_texts = Types::TEXT.contains(self.item_types(items));
                let reader = if are_texts { "read_choice" } else { "read_item" };
                (reader, vec![or_blank, self.expression(items)])
            }
            Some(Domain::Shuffle(items)) => ("read_order", vec![or_blank, self.expression(items)]),
        }
    }

    fn drawn(&mut self, input: &Input, kind: Option<InputKind>) -> Term {
        let Some(domain) = &input.domain else {
            return self.call("random.choice", [Term::atom("[False, True]")]);
        };
        let function = match (domain, kind) {
            (Domain::Range { .. }, Some(InputKind::Real)) => "random.uniform",
            (Domain::Range { .. }, _) => "random.randint",
            (Domain::From(_), _) => "random.choice",
            (Domain::Shuffle(_), _) => "shuffled",
            (Domain::Digits { count, distinct }, Some(InputKind::Text)) => {
                let function = if *distinct { "random.sample" } else { "random.choices" };
                let count = Term::atom(format!("k={}", self.expression(count)));
                let digits = self.call(function, [Term::string(DIGITS), count]);
                return Term::string("").method("join", [digits]);
            }
            (Domain::Digits { distinct: true, .. }, _) => "draw_distinct_digits",
            (Domain::Digits { count, .. }, _) => {
                let bounds = self.bounds_of_digits(count);
                return self.call("random.randint", bounds);
            }
        };
        let arguments = self.expressions(domain.expressions());
        self.call(function, arguments)
    }

    fn bounds_of_digits(&mut self, count: &Expr) -> [Term; 2] {
        if let Some(count @ 1..=18) = constant(count) {
            let least = 10_i128.pow(count as u32 - 1);
            return [least, least * 10 - 1].map(Term::int);
        }
        let [least, past] = [-1, 0].map(|shift| {
            let power = self.shifted(count, shift).at(Precedence::Atom);
            Term::new(format!("10 ** {power}"), Precedence::Power)
        });
        [least, past.plus(-1)]
    }
}

fn reader(kind: Option<InputKind>) -> &'static str {
    match kind {
        None => "read_value",
        Some(InputKind::Int) => "read_int",
        Some(InputKind::Real) => "read_real",
        Some(InputKind::Text) => "read_line",
        Some(InputKind::Bool) => "read_bool",
    }
}
