//! Values as they print, and f-strings.
//!
//! Before Python 3.12, a placeholder can hold no backslash, no `#` and not the string's own quote.
//! A value that would need one is joined on with `+` instead.

use super::expressions::MAX_CHAIN;
use super::spelling::{Term, commas, escaped};
use super::writer::Writer;
use crate::lang::{Builtin, Precedence, Types};
use crate::syntax::{Align, Expr, ExprKind, FormatSpec, Piece};

enum Part {
    Words(String),
    Placeholder { value: Term, spec: String, is_text: bool },
}

impl Writer<'_> {
    /// Something that Python prints as the chart prints this.
    pub fn printable(&mut self, expr: &Expr) -> Term {
        self.may_print(expr);
        let value = self.expression(expr);
        if self.prints_alike(expr) {
            value
        } else if self.is(expr, Types::NUMBER) {
            self.call("number_text", [value])
        } else if self.is(expr, Types::BOOL) {
            self.call("str", [value]).method("lower", [])
        } else {
            self.call("as_text", [value])
        }
    }

    /// Notes whether the records need a way to be printed.
    pub fn may_print(&mut self, expr: &Expr) {
        self.usage.prints_records |= self.all_types(expr).overlaps(Types::RECORD);
    }

    /// The text that it prints as.
    pub fn text(&mut self, expr: &Expr) -> Term {
        let value = self.printable(expr);
        if self.is_printable_text(expr) { value } else { self.call("str", [value]) }
    }

    pub fn prints_alike(&self, expr: &Expr) -> bool {
        self.is(expr, Types::INT.or(Types::SEQUENCE))
            && Types::INT.or(Types::LIST).contains(self.inner_types(expr))
    }

    fn is_printable_text(&self, expr: &Expr) -> bool {
        self.is(expr, Types::TEXT) || !self.prints_alike(expr)
    }

    pub fn template(&mut self, pieces: &[Piece]) -> Term {
        let parts = pieces.iter().map(|piece| match piece {
            Piece::Text(text) => Part::Words(text.clone()),
            Piece::Placeholder { value, format: None } => self.part(value),
            Piece::Placeholder { value, format: Some(format) } => self.formatted(value, *format),
        });
        let parts = parts.collect();
        self.interpolated(parts)
    }

    /// `a & b & c`.
    pub fn joined(&mut self, operands: &[&Expr]) -> Term {
        if operands.iter().all(|operand| self.is(operand, Types::TEXT)) {
            return concatenated(self.expressions(operands.iter().copied()));
        }
        let join = |this: &mut Self| {
            let parts = operands.iter().map(|operand| this.part(operand)).collect();
            this.interpolated(parts)
        };
        // The first is turned into text only once the second is known.
        match self.interfere(&operands[..2]) {
            true => self.with_spilled(&operands[..2], join),
            false => join(self),
        }
    }

    /// `join([a, b], ", ")`, where no item may change an earlier one.
    pub fn listed(&mut self, items: &[Expr], separator: &str) -> Term {
        let parts = items.iter().flat_map(|it| [Part::Words(separator.into()), self.part(it)]);
        let parts = parts.skip(1).collect();
        self.interpolated(parts)
    }

    fn part(&mut self, expr: &Expr) -> Part {
        if let ExprKind::Text(text) = &expr.ungrouped().kind {
            return Part::Words(text.clone());
        }
        if let (Some(Builtin::Text), [value]) =
            (self.analysis.names.builtin(expr), &expr.children()[..])
            && !self.types(value).overlaps(Types::COMPOUND)
        {
            return self.part(value);
        }
        let (value, is_text) = (self.printable(expr), self.is_printable_text(expr));
        Part::Placeholder { value, spec: String::new(), is_text }
    }

    fn formatted(&mut self, expr: &Expr, format: FormatSpec) -> Part {
        self.may_print(expr);
        let FormatSpec { align, zeros, width, places } = format;
        let text = |value| Part::Placeholder { value, spec: String::new(), is_text: true };
        let is_number = places.is_some() || self.is(expr, Types::NUMBER);
        let (filler, columns) = (if zeros { "0" } else { "" }, Term::int(width.into()));
        if align.is_none() && !is_number && self.types(expr).overlaps(Types::NUMBER) {
            let arguments = [self.expression(expr), columns];
            let arguments = arguments.into_iter().chain(zeros.then(|| Term::string("0")));
            return text(self.call("padded", arguments));
        }
        let is_int = places.is_none() && self.is(expr, Types::INT);
        let is_plain = places.is_none() && self.is(expr, Types::INT.or(Types::TEXT));
        let is_text = !is_plain || self.is(expr, Types::TEXT);
        let value = match places {
            Some(places) => {
                let number = self.expression(expr);
                self.call("fixed", [number, Term::int(places.into())])
            }
            None if is_plain => self.expression(expr),
            None if self.prints_alike(expr) => {
                let list = self.expression(expr);
                self.call("as_text", [list])
            }
            None => self.text(expr),
        };
        let align = match align {
            _ if width == 0 => return Part::Placeholder { value, spec: String::new(), is_text },
            None if is_int => "",
            None if is_number && zeros => return text(value.method("zfill", [columns])),
            None if is_number => ">",
            None | Some(Align::Left) => "<",
            Some(Align::Right) => ">",
            Some(Align::Centre) => "^",
        };
        Part::Placeholder { value, spec: format!("{filler}{align}{width}"), is_text }
    }

    fn interpolated(&mut self, parts: Vec<Part>) -> Term {
        let (mut terms, mut open) = (Vec::new(), Vec::new());
        for part in parts {
            match part {
                Part::Placeholder { value, spec, is_text }
                    if value.text.contains(['\\', '\'', '#']) =>
                {
                    terms.extend(f_string(&std::mem::take(&mut open)));
                    terms.push(match (spec.is_empty(), is_text) {
                        (true, true) => value,
                        (true, false) => self.call("str", [value]),
                        (false, _) => self.call("format", [value, Term::string(&spec)]),
                    });
                }
                part => open.push(part),
            }
        }
        terms.extend(f_string(&open));
        concatenated(terms)
    }
}

fn f_string(parts: &[Part]) -> Option<Term> {
    let (mut words, mut inside, mut has_placeholders) = (String::new(), String::new(), false);
    for part in parts {
        match part {
            Part::Words(text) => {
                words += text;
                inside += &escaped(text, Some('"')).replace('{', "{{").replace('}', "}}");
            }
            Part::Placeholder { value, spec, is_text: true }
                if parts.len() == 1 && spec.is_empty() =>
            {
                return Some(value.clone());
            }
            Part::Placeholder { value, spec, .. } => {
                let colon = if spec.is_empty() { "" } else { ":" };
                inside += &format!("{{{}{colon}{spec}}}", value.text.replace('"', "'"));
                has_placeholders = true;
            }
        }
    }
    match has_placeholders {
        true => Some(Term::atom(format!("f\"{inside}\""))),
        false => (!words.is_empty()).then(|| Term::string(&words)),
    }
}

fn concatenated(mut texts: Vec<Term>) -> Term {
    match texts.len() {
        0 | 1 => texts.pop().unwrap_or_else(|| Term::string("")),
        2..=MAX_CHAIN => {
            let texts: Vec<_> = texts.into_iter().map(|it| it.at(Precedence::Product)).collect();
            Term::new(texts.join(" + "), Precedence::Sum)
        }
        _ => Term::string("").method("join", [Term::atom(format!("[{}]", commas(texts)))]),
    }
}
