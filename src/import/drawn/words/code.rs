//! Expressions, from the ways that people write them to the language's own.

use super::reader::Reader;
use super::survey::Content;
use super::tokens::{Gap, Kind, Token, leading, split, written};
use crate::base::Diagnostic;
use crate::import::drawn::vocabulary::OPERATORS;
use crate::lang::Builtin;
use crate::syntax::{Expr, ExprKind, quote};

/// `pow` and lists of templates are read by recursion, so only this deep in brackets.
const DEEPEST: usize = 8;

impl Reader<'_> {
    /// The same code in the language's spelling. What is not understood is left as it is.
    pub(super) fn code(&mut self, tokens: &[Token]) -> String {
        let (mut code, mut at, mut follows_operand) = (String::new(), 0, false);
        while let Some(token) = tokens.get(at) {
            let (before, rest) = tokens.split_at(at);
            if follows_operand && self.is_product(before, rest) {
                self.doubt("two values side by side are multiplied: write `*` to be sure");
                (code, follows_operand) = (code + " *", false);
            }
            let rewritten = match before.last() {
                _ if follows_operand => {
                    self.operator(rest).map(|(text, length)| (text.into(), length))
                }
                Some(dot) if dot.is(".") => None,
                _ => self.operand(rest).or_else(|| self.unquoted_text(before, rest)),
            };
            follows_operand = match &rewritten {
                Some((text, _)) => !follows_operand || text.starts_with('^'),
                None => token.ends_operand(),
            };
            let (text, length) = rewritten.unwrap_or_else(|| (token.text.clone(), 1));
            let would_merge =
                text.starts_with(char::is_alphabetic) && code.ends_with(char::is_alphanumeric);
            code += if at > 0 && (token.gap > Gap::None || would_merge) { " " } else { "" };
            code += &text;
            at += length;
        }
        code
    }

    /// `2a`, `2(a + b)` or `n(n + 1)`.
    fn is_product(&self, before: &[Token], rest: &[Token]) -> bool {
        let is_variable = |token: &Token| token.is_word() && self.survey.names.has(&token.text);
        let (Some(last), next) = (before.last(), &rest[0]) else { return false };
        let is_value = last.kind == Kind::Number
            || last.is(")")
            || is_variable(last) && !self.survey.is_function(&last.text);
        let is_times = next.is("x") && rest.get(1).is_some_and(|after| after.kind != Kind::Symbol);
        is_value
            && next.gap == Gap::None
            && (next.is_any(&["(", "π"]) || is_variable(next) && !is_times)
    }

    /// The last word of `answer == yes`, if it is no variable and the first is no number.
    fn unquoted_text(&mut self, before: &[Token], rest: &[Token]) -> Option<(String, usize)> {
        let [.., name, sign] = before else { return None };
        let (names, name, word) = (&self.survey.names, std::slice::from_ref(name), &rest[0]);
        let is_compared =
            sign.is_any(&["=", "==", "!=", "<>", "≠"]) && matches!(self.content, Content::Test);
        let is_last = rest.get(1).is_none_or(|next| next.is_any(&["and", "or", "&&", "||", ")"]));
        let is_plain = word.is_name()
            && !word.is_any(&["true", "false"])
            && names.nearest(&rest[..1]).is_none()
            || word.is_any(&["+", "-", "*", "/", "%"]);
        if !(is_compared && is_last && is_plain)
            || names.key(name).is_none()
            || names.is_number(name)
        {
            return None;
        }
        self.doubt(&format!("`{}` is taken for text, since no block gives it a value", word.text));
        Some((quote(&word.text), 1))
    }

    /// The operator that the tokens start with, if it is spelled in another way, and its length.
    fn operator(&mut self, tokens: &[Token]) -> Option<(&'static str, usize)> {
        let spelled = OPERATORS.iter().find_map(|&(own, list)| Some((own, leading(tokens, list)?)));
        if spelled.is_some() {
            return spelled;
        }
        let is_value = |at: usize| {
            tokens.get(at).is_some_and(|it| it.is_literal() || it.is_any(&["true", "false"]))
        };
        let next = tokens.get(1);
        match tokens[0].folded.as_str() {
            "²" => Some(("^2", 1)),
            "³" => Some(("^3", 1)),
            "is" if is_value(1) => Some(("==", 1)),
            "is" if next?.is("not") && is_value(2) => Some(("!=", 2)),
            "x" if next?.kind != Kind::Symbol || next?.is("(") => {
                self.doubt("`x` is taken for a times sign: write `*` to be sure");
                Some(("*", 1))
            }
            "%" if tokens[0].gap == Gap::None && next?.is_any(&["+", "-"]) => {
                self.doubt("`%` gives a remainder: write a percentage as a fraction, like `0.15`");
                None
            }
            _ => None,
        }
    }

    /// The same for a name, with what belongs to it.
    fn operand(&mut self, tokens: &[Token]) -> Option<(String, usize)> {
        let names = &self.survey.names;
        match tokens {
            [math, dot, rest @ ..]
                if math.is("math") && dot.is(".") && names.key(&tokens[..1]).is_none() =>
            {
                let rest =
                    Some(rest).filter(|rest| rest.first().is_some_and(|it| !it.is("math")))?;
                self.operand(rest).map(|(text, length)| (text, length + 2))
            }
            [name, open, ..] if name.is_word() && open.is("(") && !name.is("not") => {
                self.call(tokens)
            }
            [pi, ..] if pi.is_any(&["pi", "π"]) && names.key(&tokens[..1]).is_none() => {
                Some(("pi".into(), 1))
            }
            [number, ..] if number.kind == Kind::Number && number.text.ends_with(".000") => {
                self.doubt("a point starts a fraction: write thousands without one");
                None
            }
            [text, ..] if text.text.starts_with('”') && text.kind == Kind::Text => {
                Some((text.text.replacen('”', "“", 1), 1))
            }
            _ => {
                let reference = names.reference(tokens)?;
                self.name_doubts.extend(reference.doubt);
                Some(match &tokens[reference.length..] {
                    [dot, field, ..]
                        if dot.is(".") && field.is("length") && !self.survey.has_records =>
                    {
                        (format!("len({})", reference.name), reference.length + 2)
                    }
                    _ => (reference.name, reference.length),
                })
            }
        }
    }

    fn call(&mut self, tokens: &[Token]) -> Option<(String, usize)> {
        let name = &tokens[0];
        if self.survey.functions.contains(&name.text) {
            return Some((name.text.clone(), 1));
        }
        let inner = tokens[2..].iter().take_while(|token| token.depth > name.depth).count();
        let is_raised = tokens.get(inner + 3).is_some_and(|next| next.is_any(&["^", "**"]));
        if name.is_any(&["pow", "power"])
            && name.depth < DEEPEST
            && !is_raised
            && inner + 2 < tokens.len()
        {
            let [base, exponent] = split(&tokens[2..2 + inner], |token| token.is(","))[..] else {
                return None;
            };
            let [base, exponent] = [base, exponent].map(|it| self.bracketed(it));
            return Some((format!("{base} ^ {exponent}"), inner + 3));
        }
        Builtin::named(&name.folded).map(|_| (name.folded.clone(), 1))
    }

    /// Code that can stand beside any operator.
    pub(super) fn bracketed(&mut self, tokens: &[Token]) -> String {
        let code = self.code(tokens);
        if tokens.len() == 1 { code } else { format!("({code})") }
    }

    /// The code, if it is one expression and each name in it is a variable.
    pub(super) fn known(&mut self, tokens: &[Token]) -> Option<Expr> {
        let doubts = (self.doubts.len(), self.name_doubts.len());
        let expr = self.snippet.expression(&self.code(tokens)).ok();
        let expr = expr.filter(|expr| self.unknown_names(expr).is_empty());
        if expr.is_none() {
            self.doubts.truncate(doubts.0);
            self.name_doubts.truncate(doubts.1);
        }
        expr
    }

    /// The same for all of a value, where a quoted text is a template, even as an item of a list.
    pub(super) fn known_value(&mut self, tokens: &[Token]) -> Option<Expr> {
        let has_template = tokens.iter().any(|it| it.kind == Kind::Text && it.text.contains('{'));
        match tokens {
            [text] if text.kind == Kind::Text => Some(self.quoted(text)),
            [open, inner @ .., close]
                if has_template
                    && open.is("[")
                    && close.is("]")
                    && open.depth < DEEPEST
                    && inner.iter().all(|it| it.depth > open.depth) =>
            {
                let items =
                    split(inner, |token| token.is(",")).into_iter().map(|it| self.known_value(it));
                Some(Expr {
                    kind: ExprKind::List(items.collect::<Option<_>>()?),
                    span: self.snippet.span,
                })
            }
            _ => self.known(tokens),
        }
    }

    /// Braces are a placeholder only if they hold code that could be run.
    pub(super) fn quoted(&self, token: &Token) -> Expr {
        let text = token.unescaped();
        let template = self.snippet.template(&text).ok().filter(|it| {
            !matches!(it.kind, ExprKind::Text(_)) && self.unknown_names(it).is_empty()
        });
        template.unwrap_or(Expr { kind: ExprKind::Text(text), span: self.snippet.span })
    }

    pub(super) fn unknown_names<'e>(&self, expr: &'e Expr) -> Vec<&'e str> {
        let is_unknown = |name: &&str| *name != "pi" && !self.survey.names.has(name);

        let called = expr.walk().filter_map(Expr::called_name).map(|name| name.text.as_str());
        let variables = expr.walk().filter_map(Expr::variable_name).filter(is_unknown);
        variables.chain(called.filter(|name| !self.survey.is_function(name))).collect()
    }

    /// A variable with any indexes.
    pub(super) fn place(&mut self, name: &[Token], indexes: &[Token]) -> String {
        let reference = self.survey.names.reference(name);
        let name = reference.map_or(written(name), |reference| {
            self.name_doubts.extend(reference.doubt);
            reference.name
        });
        name + &self.code(indexes)
    }

    /// The error for `3,14`, in code that could not be read.
    pub(super) fn check_decimal_comma(&self) -> Result<(), Diagnostic> {
        let is_number = |three: &&[Token]| {
            let is_tight = three[1..].iter().all(|token| token.gap == Gap::None);
            is_tight && three[1].is(",") && [0, 2].iter().all(|&at| three[at].kind == Kind::Number)
        };
        let Some(number) = self.tokens.windows(3).find(is_number).map(written) else {
            return Ok(());
        };
        let [fraction, thousands] = [".", ""].map(|mark| number.replace(',', mark));
        Err(self
            .error(&format!("in {{}}, the number `{number}` has a comma"))
            .hint(format!("write `{fraction}` for a fraction, or `{thousands}` for thousands")))
    }
}
