//! Code as text again, evenly spaced, in its author's own spelling.

use std::fmt::{self, Display, Formatter, Write};

use super::{Align, Assignment, Expr, ExprKind, FormatSpec, Piece, Target};

/// Prints an expression, and lets `substitute` put something else in place of any part of it.
pub(crate) struct Printer<'a> {
    pub expr: &'a Expr,
    pub substitute: &'a dyn Fn(&Expr) -> Option<String>,
}

impl Printer<'_> {
    fn write(&self, expr: &Expr, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(text) = (self.substitute)(expr) {
            return f.write_str(&text);
        }
        match &expr.kind {
            ExprKind::Int(int) => write!(f, "{int}"),
            ExprKind::Real(real) => write!(f, "{real:?}"),
            ExprKind::Bool(bool) => write!(f, "{bool}"),
            ExprKind::Text(text) => f.write_str(&quote(text)),
            ExprKind::Template(pieces) => self.template(pieces, f),
            ExprKind::List(items) => self.enclosed("[", items, "]", f),
            ExprKind::Variable(name) => f.write_str(name),
            ExprKind::Todo => f.write_char('…'),
            ExprKind::Index { base, indexes } => {
                self.write(base, f)?;
                indexes.chunks(1).try_for_each(|index| self.enclosed("[", index, "]", f))
            }
            ExprKind::Call { name, arguments } => {
                f.write_str(&name.text)?;
                self.enclosed("(", arguments, ")", f)
            }
            ExprKind::Group(inner) => self.enclosed("(", std::slice::from_ref(inner), ")", f),
            ExprKind::Unary { operator, operand } => {
                f.write_str(if operator.spelling == "not" { "not " } else { operator.spelling })?;
                self.write(operand, f)
            }
            ExprKind::Chain { first, rest } => {
                self.write(first, f)?;
                rest.iter().try_for_each(|link| {
                    write!(f, " {} ", link.operator.spelling)?;
                    self.write(&link.operand, f)
                })
            }
        }
    }

    fn enclosed(&self, open: &str, items: &[Expr], close: &str, f: &mut Formatter) -> fmt::Result {
        f.write_str(open)?;
        for (position, item) in items.iter().enumerate() {
            f.write_str(if position > 0 { ", " } else { "" })?;
            self.write(item, f)?;
        }
        f.write_str(close)
    }

    fn template(&self, pieces: &[Piece], f: &mut Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for piece in pieces {
            match piece {
                Piece::Text(text) => {
                    f.write_str(&escape(text).replace('{', "{{").replace('}', "}}"))?
                }
                Piece::Placeholder { value, format } => {
                    f.write_char('{')?;
                    self.write(value, f)?;
                    format.iter().try_for_each(|format| write!(f, ":{format}"))?;
                    f.write_char('}')?;
                }
            }
        }
        f.write_char('"')
    }
}

/// A text as a string literal.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t")
}

impl Display for Printer<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(self.expr, f)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Printer { expr: self, substitute: &|_| None }.fmt(f)
    }
}

impl Display for Target {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.variable.text)?;
        self.indexes.iter().try_for_each(|index| write!(f, "[{index}]"))
    }
}

impl Display for Assignment {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.target, self.sign, self.value)
    }
}

impl Display for FormatSpec {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self.align {
            Some(Align::Left) => "<",
            Some(Align::Right) => ">",
            Some(Align::Centre) => "^",
            None => "",
        })?;
        f.write_str(if self.zeros { "0" } else { "" })?;
        if self.width > 0 {
            write!(f, "{}", self.width)?;
        }
        self.places.iter().try_for_each(|places| write!(f, ".{places}"))
    }
}
