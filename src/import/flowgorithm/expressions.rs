//! The code in a block's attributes: its names, calls and literals.

use std::f64::consts::PI;

use pest::Parser;
use pest::error::InputLocation;
use pest::iterators::Pair;

use super::scope::{Scope, Signature, Signatures, Variable};
use super::typed::{self, MAX_DEPTH, Mistake, Result, Type, Typed, mistake};
use super::{intrinsics, operators};
use crate::base::{Span, words};
use crate::import::xml::Attribute;
use crate::lang::{Binary, Precedence};
use crate::syntax::{Expr, ExprKind, Name, Target};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/flowgorithm.pest"]
struct Grammar;

type Token<'a> = Pair<'a, Rule>;

/// How many names are compared with one that is unknown, which bounds the time for each mistake.
const MAX_COMPARED: usize = 200;

pub(super) struct CodeReader<'a> {
    pub attribute: &'a Attribute,
    pub scope: &'a Scope,
    pub signatures: &'a Signatures,
}

/// A name, and any brackets after it: `x`, `a[i]` or `f(x)`.
struct Named<'a> {
    name: Name,
    brackets: Option<Token<'a>>,
    span: Span,
}

impl<'a> CodeReader<'a> {
    pub fn value(&self) -> Result<Typed> {
        self.expression(self.parse()?)
    }

    /// A variable or an element to assign to, and its type.
    pub fn target(&self) -> Result<(Target, Type)> {
        let Named { name, brackets, span } = self.lone_name("this is not a variable")?;
        let Variable { name: text, kind, is_array } = self.declared(&name)?.clone();
        let indexes = match brackets {
            Some(index) if index.as_rule() == Rule::index && is_array => {
                vec![self.index(index)?.expr]
            }
            None if !is_array => Vec::new(),
            _ if is_array => return typed::whole_array(&text, span),
            _ => return mistake(span, format!("`{text}` is not an array")),
        };
        Ok((Target { variable: Name { text, ..name }, indexes, commas: Vec::new(), span }, kind))
    }

    /// The call in a Call block, whose `()` is sometimes left off.
    pub fn call(&self) -> Result<Expr> {
        let Named { name, brackets, span } = self.lone_name("this is not a call of a function")?;
        let arguments = brackets.map_or(Ok(Vec::new()), |brackets| self.arguments(brackets))?;
        let call = match self.signatures.get(&name.text) {
            Some(signature) => self.own_call(signature, arguments, span)?,
            None => self.intrinsic(&name, arguments, span)?.expr,
        };
        match call.kind {
            ExprKind::Call { .. } => Ok(call),
            _ => mistake(span, format!("`{}` does nothing but give a value", name.text)),
        }
    }

    fn parse(&self) -> Result<Token<'a>> {
        let text = &self.attribute.text;
        if bracket_depth(text) > MAX_DEPTH {
            return typed::too_deep(self.attribute.span(0, text.len()));
        }
        let mut whole = Grammar::parse(Rule::whole, text).map_err(|error| {
            let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
            let reason = match text[at..].trim() {
                _ if text.matches('"').count() % 2 == 1 => "a quotation mark is missing".to_owned(),
                "" => "it stops before it is complete".to_owned(),
                rest => format!("it cannot be read from `{}` on", words::shorten(rest, 20)),
            };
            Mistake { reason, span: self.attribute.span(at, text.len()) }
        })?;
        Ok(part(&mut whole))
    }

    /// The name that is all of the attribute. `otherwise` is the mistake if there is more to it.
    fn lone_name(&self, otherwise: &str) -> Result<Named<'a>> {
        let whole = self.parse()?;
        let only = |token: Token<'a>| Some(token.into_inner()).filter(|it| it.len() == 1)?.next();
        match only(whole.clone()).and_then(only) {
            Some(atom) if atom.as_rule() == Rule::named => Ok(self.named(atom)),
            _ => mistake(self.span(&whole), otherwise),
        }
    }

    fn named(&self, token: Token<'a>) -> Named<'a> {
        let (span, mut parts) = (self.span(&token), token.into_inner());
        let name = part(&mut parts);
        let name = Name { text: name.as_str().to_owned(), span: self.span(&name) };
        Named { name, brackets: parts.next(), span }
    }

    fn expression(&self, token: Token<'a>) -> Result<Typed> {
        let mut parts = token.into_inner();
        let (first, mut rest) = (self.operand(part(&mut parts))?, Vec::new());
        while let Some(operator) = parts.next() {
            rest.push((operators::operator(operator.as_str()), self.operand(part(&mut parts))?));
        }
        let is_real = |kind| kind == Type::Real;
        let has_real = is_real(first.kind)
            || rest.iter().any(|(operator, it): &(_, Typed)| {
                is_real(it.kind) || matches!(operator, Binary::Divide | Binary::Power)
            });
        let is_arithmetic =
            rest.iter().any(|(operator, _)| operator.precedence() >= Precedence::Sum);
        self.signatures.rounds.update(|rounds| rounds || has_real && is_arithmetic);
        operators::shunting_yard(first, rest)
    }

    fn operand(&self, token: Token<'a>) -> Result<Typed> {
        let mut parts = token.into_inner().rev();
        let atom = self.atom(part(&mut parts))?;
        parts.try_fold(atom, |operand, prefix| {
            operators::prefixed(prefix.as_str(), self.span(&prefix), operand)
        })
    }

    fn atom(&self, token: Token<'a>) -> Result<Typed> {
        let (text, span) = (token.as_str(), self.span(&token));
        match token.as_rule() {
            Rule::number => number(text, span),
            Rule::string => {
                Ok(Typed::new(Type::String, ExprKind::Text(text.replace('"', "")), span))
            }
            Rule::group => {
                let inner = self.expression(part(&mut token.into_inner()))?;
                let expr = Expr { kind: ExprKind::Group(Box::new(inner.expr)), span };
                Typed { expr, ..inner }.above(inner.depth)
            }
            _ => {
                let Named { name, brackets, span } = self.named(token);
                match brackets {
                    None => self.variable(&name),
                    Some(index) if index.as_rule() == Rule::index => {
                        self.element(&name, index, span)
                    }
                    Some(arguments) => self.result(&name, self.arguments(arguments)?, span),
                }
            }
        }
    }

    fn variable(&self, name: &Name) -> Result<Typed> {
        match (self.declared(name), self.constant(name)) {
            (Ok(variable), _) if self.scope.is_ever_set(&name.text) => {
                let value = ExprKind::Variable(variable.name.clone());
                let is_array = variable.is_array;
                Ok(Typed { is_array, ..Typed::new(variable.kind, value, name.span) })
            }
            (_, Some(constant)) => Ok(constant),
            (Ok(_), None) => mistake(name.span, format!("`{}` is never given a value", name.text)),
            (Err(undeclared), None) => Err(undeclared),
        }
    }

    fn constant(&self, name: &Name) -> Option<Typed> {
        let (kind, value) = match name.text.to_lowercase().as_str() {
            word @ ("true" | "false") => (Type::Boolean, ExprKind::Bool(word == "true")),
            "pi" | "π" if self.scope.get("pi").is_some() => (Type::Real, ExprKind::Real(PI)),
            "pi" | "π" => (Type::Real, ExprKind::Variable("pi".into())),
            _ => return None,
        };
        Some(Typed::new(kind, value, name.span))
    }

    fn declared(&self, name: &Name) -> Result<&'a Variable> {
        let undeclared = || unknown(name, "has not been declared", self.scope.names());
        self.scope.get(&name.text).ok_or_else(undeclared)
    }

    fn element(&self, name: &Name, brackets: Token<'a>, span: Span) -> Result<Typed> {
        if !self.declared(name)?.is_array {
            return mistake(span, format!("`{}` is not an array", name.text));
        }
        let (array, index) = (self.variable(name)?, self.index(brackets)?);
        let element = ExprKind::Index {
            base: Box::new(array.expr),
            indexes: vec![index.expr],
            commas: Vec::new(),
        };
        Typed::new(array.kind, element, span).above(index.depth)
    }

    fn index(&self, brackets: Token<'a>) -> Result<Typed> {
        self.expression(part(&mut brackets.into_inner()))?.converted(Type::Integer)
    }

    fn arguments(&self, brackets: Token<'a>) -> Result<Vec<Typed>> {
        brackets.into_inner().map(|argument| self.expression(argument)).collect()
    }

    /// A call whose value is needed.
    fn result(&self, name: &Name, arguments: Vec<Typed>, span: Span) -> Result<Typed> {
        let depth = arguments.iter().map(|argument| argument.depth).max().unwrap_or(0);
        let Some(signature) = self.signatures.get(&name.text) else {
            let result = self.intrinsic(name, arguments, span)?;
            self.signatures.rounds.update(|rounds| rounds || result.kind == Type::Real);
            return result.above(depth);
        };
        let Some(kind) = signature.returns else {
            return mistake(span, format!("`{}` returns no value", name.text));
        };
        Typed::new(kind, self.own_call(signature, arguments, span)?.kind, span).above(depth)
    }

    fn intrinsic(&self, name: &Name, arguments: Vec<Typed>, span: Span) -> Result<Typed> {
        let known = intrinsics::names().chain(self.signatures.names());
        intrinsics::call(&name.text, arguments, span, self.signatures.keeps_returns)
            .unwrap_or_else(|| Err(unknown(name, "is not a function", known)))
    }

    fn own_call(&self, signature: &Signature, arguments: Vec<Typed>, span: Span) -> Result<Expr> {
        let Signature { name, parameters, .. } = signature;
        typed::count(name, parameters.len(), arguments.len(), span)?;
        let arguments = arguments.into_iter().zip(parameters).map(passed).collect::<Result<_>>()?;
        if name.eq_ignore_ascii_case("main") {
            self.signatures.is_main_called.set(true);
        }
        Ok(typed::call(name, arguments, span))
    }

    /// Without any white space that the grammar took in after it.
    fn span(&self, token: &Token) -> Span {
        let start = token.as_span().start();
        self.attribute.span(start, start + token.as_str().trim_end().len())
    }
}

/// A part that the grammar requires.
fn part<'a>(parts: &mut impl Iterator<Item = Token<'a>>) -> Token<'a> {
    parts.next().expect("the grammar has matched this part")
}

fn number(text: &str, span: Span) -> Result<Typed> {
    match (text.parse(), text.parse::<f64>()) {
        (Ok(int), _) => Ok(Typed::new(Type::Integer, ExprKind::Int(int), span)),
        (_, Ok(real)) if real.is_finite() => Ok(Typed::new(Type::Real, ExprKind::Real(real), span)),
        _ => mistake(span, "this number is too large"),
    }
}

fn passed((argument, parameter): (Typed, &Variable)) -> Result<Expr> {
    let Variable { name, kind, is_array } = parameter;
    match is_array {
        false => argument.stored_as(*kind),
        true if argument.is_array && argument.kind == *kind => Ok(argument.expr),
        true => mistake(argument.expr.span, format!("`{name}` needs an array of {kind:?}s")),
    }
}

fn unknown<'n>(name: &Name, what: &str, known: impl Iterator<Item = &'n str>) -> Mistake {
    let near = words::nearest(&name.text, known.take(MAX_COMPARED));
    let near = near.map_or(String::new(), |near| format!("; did you mean `{near}`?"));
    Mistake { reason: format!("`{}` {what}{near}", name.text), span: name.span }
}

/// How deeply its brackets nest, which is found before the recursive parser meets them.
fn bracket_depth(code: &str) -> usize {
    let outside_strings = code.split('"').step_by(2).flat_map(str::chars);
    let depths = outside_strings.scan(0_usize, |depth, character| {
        match character {
            '(' | '[' => *depth += 1,
            ')' | ']' => *depth = depth.saturating_sub(1),
            _ => {}
        }
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
