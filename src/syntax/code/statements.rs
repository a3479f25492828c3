//! Code that is more than an expression: assignments, `for` headers, targets and alternatives.

use super::errors::with_advice;
use super::{Parser, Rule, expression, expressions};
use crate::base::{Code, Diagnostic, Limits, Span, words};
use crate::lang::{Binary, Precedence};
use crate::syntax::yaml::Scalar;
use crate::syntax::{Alternative, Assignment, Counter, Expr, ExprKind, InputKind, Name, Target};

const SIGNS: [&str; 8] = ["=", "<-", "←", ":=", "+=", "-=", "*=", "/="];
const FOR_FORMS: &str = "write `for: i = 1 to 10` to count, or `for: x in items` for each item";

const WHEN_FORMS: &str = "write a range as `when: 70 to 100`, and several values as `when: 1, 2`";

pub enum ForHeader {
    Count(Box<Counter>),
    Each { variable: Name, source: Expr },
}

/// One assignment or more, on lines of their own or with `;` between them.
pub fn assignments(scalar: &Scalar, limits: &Limits) -> Result<Vec<Assignment>, Diagnostic> {
    let mut parser = Parser::new(Rule::assignments, scalar, limits)?;
    let mut all = Vec::new();
    loop {
        while parser.take(Rule::separator).is_some() {}
        if parser.peek().is_none() && !all.is_empty() {
            return Ok(all);
        }
        all.push(parser.assignment()?);
        if parser.ahead().0 == "," {
            let hint = "put `;` between assignments, and square brackets around a list";
            return Err(parser.unexpected().hint(hint));
        }
        if parser.take(Rule::separator).is_none() {
            parser.finish()?;
        }
    }
}

pub fn for_header(scalar: &Scalar, limits: &Limits) -> Result<ForHeader, Diagnostic> {
    let mut parser = Parser::new(Rule::for_header, scalar, limits)?;
    let Some(variable) = parser.name() else {
        return Err(parser.error_here("a `for` loop starts with a variable").hint(FOR_FORMS));
    };
    let header = match parser.take(Rule::within) {
        Some(_) => ForHeader::Each { variable, source: parser.expression()? },
        None => ForHeader::Count(parser.counter(variable)?.into()),
    };
    parser.finish().map_err(|error| with_advice(error.hint(FOR_FORMS), parser.ahead().0))?;
    Ok(header)
}

/// What an input fills, and whether it is written `rand(…)`.
pub fn targets(scalar: &Scalar, limits: &Limits) -> Result<(Vec<Target>, bool), Diagnostic> {
    let hint = "write `input: age`, and put any words for the user under `prompt`";
    let written = expressions(scalar, limits).map_err(|error| error.hint(hint))?;
    let drawn: Option<Vec<_>> = written.iter().map(drawn_places).collect();
    let random = drawn.is_some();
    let places = drawn.map(|places| places.concat()).unwrap_or(written);
    let hint = if random { "write `input: rand(x)`, with `min` and `max` below it" } else { hint };
    let targets = places.into_iter().map(|place| target(place).map_err(|error| error.hint(hint)));
    Ok((targets.collect::<Result<_, _>>()?, random))
}

fn drawn_places(expr: &Expr) -> Option<&[Expr]> {
    let ExprKind::Call { name, arguments } = &expr.kind else { return None };
    (name.text.eq_ignore_ascii_case("rand") && !arguments.is_empty()).then_some(arguments)
}

/// `total, marks[30]`: what a `declare` names. The indexes are sizes.
pub fn declared(scalar: &Scalar, limits: &Limits) -> Result<Vec<Target>, Diagnostic> {
    let hint = "write it like `declare: total, marks[30]`, with `as: int` on the next line";
    let written = expressions(scalar, limits).map_err(|error| error.hint(hint))?;
    let each = |place: Expr| {
        let target =
            Target::of(&place).filter(|it| it.indexes.iter().all(|it| it.field_name().is_none()));
        let message = "`declare` takes names, and gives them no value";
        target.ok_or_else(|| Code::Syntax.error(place.span, message).hint(hint))
    };
    written.into_iter().map(each).collect()
}

/// `1, 2, 5 to 9`: what a `when` fits. `1 or 2` can only mean `1, 2`.
pub fn alternatives(scalar: &Scalar, limits: &Limits) -> Result<Vec<Alternative>, Diagnostic> {
    let mut parser = Parser::new(Rule::when, scalar, limits)?;
    if scalar.text.starts_with(['<', '>', '=', '!', '≤', '≥', '≠']) {
        return Err(comparison_in_when(scalar.span));
    }
    let mut all = Vec::new();
    loop {
        let value = parser.expression()?;
        let up_to = parser.take(Rule::to).map(|_| parser.expression()).transpose()?;
        match value.precedence() == Precedence::Or && up_to.is_none() {
            true => all.extend(
                value
                    .children()
                    .into_iter()
                    .cloned()
                    .map(|value| Alternative { value, up_to: None }),
            ),
            false => all.push(Alternative { value, up_to }),
        }
        match parser.take(Rule::comma) {
            Some(comma) => parser.reject_thousands(&comma, "0")?,
            None => break,
        }
    }
    let is_condition = |it: &&Expr| it.precedence() <= Precedence::Comparison;
    if let Some(condition) = all.iter().flat_map(Alternative::bounds).find(is_condition) {
        return Err(comparison_in_when(condition.span));
    }
    parser.finish().map_err(|error| error.hint(WHEN_FORMS)).map(|()| all)
}

pub fn comparison_in_when(span: Span) -> Diagnostic {
    let error = Code::Syntax.error(span, "a `when` holds values, and not a condition");
    error.hint(format!("{WHEN_FORMS}; for anything else, use `if` and `elif`"))
}

/// The name of a label.
pub fn label(scalar: &Scalar, limits: &Limits) -> Result<Name, Diagnostic> {
    match expression(scalar, limits) {
        Ok(Expr { kind: ExprKind::Variable(text), span }) => Ok(Name { text, span }),
        _ => {
            let error = Code::Syntax
                .error(scalar.span, "this cannot name a label")
                .hint("a name is one word that starts with a letter, such as `ask_again`");
            Err(with_advice(error, &scalar.text))
        }
    }
}

fn target(place: Expr) -> Result<Target, Diagnostic> {
    let message = "only a variable, an item of a list or a field can be given a value";
    Target::of(&place).ok_or_else(|| Code::Syntax.error(place.span, message))
}

impl Parser<'_> {
    fn assignment(&mut self) -> Result<Assignment, Diagnostic> {
        if self.peek() != Some(Rule::name) {
            let error = self.error_here("an assignment starts with the name of a variable");
            return Err(with_advice(error.hint("write it like `set: total = 0`"), self.ahead().0));
        }
        let target = target(self.expression()?)?;
        let sign = self.sign().ok_or_else(|| self.missing_sign(&target))?;
        let value = self.expression()?;
        if let ExprKind::Chain { rest, .. } = &value.kind
            && rest[0].operator.kind == Binary::Equal
            && rest[0].operator.spelling == "="
        {
            let message = "an assignment sets one variable, and this has a second `=`";
            let hint = "write `a = 0; b = 0` to set two, or `==` to compare";
            return Err(Code::Syntax.error(value.span, message).hint(hint));
        }
        Ok(Assignment { target, sign, value })
    }

    fn sign(&mut self) -> Option<&'static str> {
        let token = self.take(Rule::sign)?;
        SIGNS.into_iter().find(|&sign| sign == token.as_str())
    }

    fn missing_sign(&self, target: &Target) -> Diagnostic {
        let rest = self.scalar.text[self.last.end..].trim_start();
        let message = format!("`=` is missing after `{target}`");
        let hint = match rest.get(..2).unwrap_or(rest) {
            "==" => "`==` compares; write one `=` to assign".to_owned(),
            signs @ ("++" | "--") => {
                let start = self.scalar.text.len() - rest.len();
                let span = target.span.to(self.scalar.span_of(start..start + signs.len()));
                let hint = format!("write `{target} {}= 1`", &signs[1..]);
                return Code::Syntax.error(span, message).hint(hint);
            }
            _ if rest.starts_with(',') => {
                "set one at a time; to swap two, write `t = a; a = b; b = t`".to_owned()
            }
            _ if rest.starts_with('(') => "to call a function, write `call:` for `set:`".to_owned(),
            _ if InputKind::named(&target.variable.text).is_some() && !rest.is_empty() => {
                format!("leave out the type: `{}`", words::shorten(rest, 60))
            }
            _ => format!("write it like `{target} = 0`; a name is one word"),
        };
        self.error_here(message).hint(hint)
    }

    fn counter(&mut self, variable: Name) -> Result<Counter, Diagnostic> {
        let missing = |parser: &Self, what| parser.error_here(what).hint(FOR_FORMS);
        let sign = self.sign().ok_or_else(|| missing(self, "this loop needs `=` or `in`"))?;
        let sign_span = self.scalar.span_of(self.last.clone());
        let target = Target::whole(variable);
        let first = Assignment { target, sign, value: self.expression()? };
        if first.operator().is_some() {
            let message = format!("a counter starts with `=`, not `{sign}`");
            return Err(Code::Syntax.error(sign_span, message).hint(FOR_FORMS));
        }
        let down = self.take(Rule::down_to).is_some();
        if !down && self.take(Rule::to).is_none() {
            return Err(missing(self, "this loop needs `to`, and the value to stop at"));
        }
        let limit = self.expression()?;
        let stride = self.take(Rule::step).map(|_| self.expression()).transpose()?;
        Ok(Counter { first, limit, down, stride })
    }
}
