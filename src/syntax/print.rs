//! Code as text again, evenly spaced, in its author's own spelling.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Formatter, Write};

use super::yaml::quoting::quoted;
use super::{
    Align, Alternative, Assignment, Expr, ExprKind, FormatSpec, Mode, Name, Piece, Target,
};
use crate::lang::{Binary, Precedence};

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
            ExprKind::Index { base, indexes, commas } => {
                self.write(base, f)?;
                let mut positions = 1..;
                let has_comma = |next: usize| commas.binary_search(&next).is_ok();
                let mut brackets = indexes.chunk_by(|_, _| positions.next().is_some_and(has_comma));
                brackets.try_for_each(|indexes| match indexes[0].field_name() {
                    Some(field) => write!(f, ".{field}"),
                    None => self.enclosed("[", indexes, "]", f),
                })
            }
            ExprKind::Field(name) => f.write_str(name),
            ExprKind::Case { subject, alternatives } => self.case(subject, alternatives, f),
            ExprKind::Blank { sizes, .. } => self.enclosed("[", sizes, "]", f),
            ExprKind::Open { name, mode } => {
                f.write_str("OPEN ")?;
                self.write(name, f)?;
                write!(f, " FOR {}", mode.to_string().to_uppercase())
            }
            ExprKind::Close { name: Some(name), .. } => {
                f.write_str("CLOSE ")?;
                self.write(name, f)
            }
            ExprKind::Close { mode: None, .. } => f.write_str("CLOSE"),
            ExprKind::Close { mode: Some(Mode::Read), .. } => f.write_str("CLOSE input file"),
            ExprKind::Close { .. } => f.write_str("CLOSE output file"),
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

    /// As the comparisons that it makes: `mark == 0 or 80 <= mark <= 100`.
    fn case(&self, subject: &Expr, alternatives: &[Alternative], f: &mut Formatter) -> fmt::Result {
        let side = |expr: &Expr| {
            let code = Printer { expr, ..*self }.to_string();
            if expr.precedence() > Precedence::Comparison { code } else { format!("({code})") }
        };
        let comparison = |Alternative { value, up_to }: &Alternative| match up_to {
            Some(high) => format!("{} <= {} <= {}", side(value), side(subject), side(high)),
            None => format!("{} == {}", side(subject), side(value)),
        };
        f.write_str(&joined(alternatives.iter().map(comparison), " or "))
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

pub(crate) fn joined(items: impl IntoIterator<Item: Display>, separator: &str) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(separator)
}

/// `swap(ref a, ref b)`.
pub(crate) fn signature(name: &Name, parameters: &[Name], references: &BTreeSet<String>) -> String {
    let marked = |Name { text, .. }: &Name| match references.contains(text) {
        true => format!("ref {text}"),
        false => text.clone(),
    };
    format!("{}({})", name.text, joined(parameters.iter().map(marked), ", "))
}

/// A text as a string literal.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text))
}

fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n").replace('\t', r"\t")
}

impl Expr {
    /// The template that gives this value, without quotes or escapes.
    pub(crate) fn template_text(&self) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.replace('{', "{{").replace('}', "}}"),
            Piece::Placeholder { value, format: None } => format!("{{{value}}}"),
            Piece::Placeholder { value, format: Some(format) } => format!("{{{value}:{format}}}"),
        };
        self.pieces().iter().map(piece).collect()
    }

    /// `"Mean is " + mean` as the YAML `"Mean is {mean}"`. That gives the same text wherever the
    /// sum works, and works for numbers too.
    pub(crate) fn sum_as_template(&self) -> Option<String> {
        let ExprKind::Chain { first, rest } = &self.kind else { return None };
        let is_words = |it: &&Self| matches!(&it.kind, ExprKind::Text(text) if !text.is_empty() && text.trim().parse::<f64>().is_err());
        let terms = self.children();
        let words = terms.iter().position(is_words)?;
        let (before, after) = rest.split_at(words.saturating_sub(1));
        if after.iter().any(|link| link.operator.kind != Binary::Add) {
            return None;
        }
        // The terms before the first words are added up as they are.
        let kind = ExprKind::Chain { first: first.clone(), rest: before.to_vec() };
        let lead =
            if before.is_empty() { (**first).clone() } else { Self { kind, span: self.span } };
        let terms = [&lead].into_iter().chain(after.iter().map(|link| link.operand.ungrouped()));
        Some(quoted(&String::from_iter(terms.map(Self::template_text))))
    }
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
        self.to_expr().fmt(f)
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
