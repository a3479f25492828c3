//! Blocks with two ways out: decisions, and the headers of loops.

use super::loops::{Count, Limit, Step};
use super::reader::{Failure, Reader};
use super::tokens::{Kind, Token, trimmed, unbracketed};
use crate::base::Diagnostic;
use crate::import::drawn::drawing::{Outline, one_line};
use crate::import::drawn::steps::Work;
use crate::import::drawn::steps::counting::CountingLoop;
use crate::import::drawn::vocabulary::{AFTER_TEST, BEFORE_TEST};
use crate::syntax::{Action, Caption, Draft, Expr, ExprKind, Question, StepNode};

impl Reader<'_> {
    /// A question in words is kept as a draft, which stops a run as a `todo` does.
    pub(super) fn test(&mut self) -> Result<Work, Diagnostic> {
        let is_equation = matches!(self.tokens, [_, sign, ..] if sign.is("="));
        if is_equation && self.block.shape.outline != Outline::Diamond {
            self.doubt("it has two arrows out, so it compares, and sets nothing");
        }
        let failure = match self.condition(self.without_filler(self.tokens)) {
            Ok(condition) => return Ok(self.question("if", condition)),
            Err(failure) => failure,
        };
        let untranslated = Some(self.give_up(failure)?);
        let (span, words) = (self.snippet.span, one_line(&self.block.shape.text));
        let draft = Some(Draft { values: vec![("if", words)] });
        let caption = Caption { draft, untranslated, ..Caption::default() };
        let unknown = Expr { kind: ExprKind::Todo, span };
        Ok(Work::Test(Question { caption, ..Question::new(unknown, span) }))
    }

    fn question(&mut self, key: &str, condition: Expr) -> Work {
        self.shown.push(format!("{key}: {condition}"));
        Work::Test(Question::new(condition, self.snippet.span))
    }

    fn condition(&mut self, tokens: &[Token]) -> Result<Expr, Failure> {
        let code = self.worded(tokens).unwrap_or_else(|| self.joined_tests(tokens));
        // `Male or Female?` is valid code too.
        let is_sentence = |test: &Expr| {
            let names = test.walk().filter_map(Expr::variable_name).count();
            tokens.iter().all(Token::is_word)
                && names > 0
                && self.unknown_names(test).len() == names
        };
        match self.snippet.expression(&code) {
            Ok(test) if !is_sentence(&test) => Ok(test),
            Err(error) if tokens.iter().any(|it| it.is_comparison() || it.is("=")) => {
                Err(error.into())
            }
            _ => Err(Failure::Prose),
        }
    }

    /// The code for `Is n 1?`, `n is even` or `n divisible by 3`.
    fn worded(&mut self, tokens: &[Token]) -> Option<String> {
        let (name, rest) =
            tokens.split_first().filter(|(name, _)| self.survey.names.has(&name.text))?;
        let test = match &rest[usize::from(rest.first()?.is("is"))..] {
            [value] if value.is_literal() => format!("== {}", value.text),
            [word] if word.is("even") => "mod 2 == 0".into(),
            [word] if word.is("odd") => "mod 2 != 0".into(),
            [word] if word.is("positive") => "> 0".into(),
            [word] if word.is("negative") => "< 0".into(),
            [word] if word.is("zero") => "== 0".into(),
            [word, by, divisor @ ..]
                if word.is("divisible") && by.is("by") && divisor.len() == 1 =>
            {
                format!("mod {} == 0", self.code(divisor))
            }
            _ => return None,
        };
        name.is_name().then(|| format!("{} {test}", self.code(&tokens[..1])))
    }

    /// Between two comparisons, `&` and `|` are `and` and `or`. Elsewhere `&` joins texts.
    fn joined_tests(&mut self, tokens: &[Token]) -> String {
        let is_joint = |token: &Token| token.is_any(&["&", "|"]) && token.depth == tokens[0].depth;
        let is_test = |part: &[Token]| {
            part.iter().any(|it| it.is_comparison() || it.is("="))
                && !part.iter().any(|it| it.is_any(&["and", "or", "&&", "||"]))
        };
        if !tokens.split(is_joint).all(is_test) {
            return self.code(tokens);
        }
        let words = tokens
            .iter()
            .filter(|it| is_joint(it))
            .map(|it| if it.is("&") { " and " } else { " or " });
        let parts = tokens.split(is_joint).zip(words.chain([""]));
        parts.map(|(part, word)| self.code(part) + word).collect()
    }

    /// `n > 0` of `Is n > 0 true?`.
    fn without_filler<'t>(&self, tokens: &'t [Token]) -> &'t [Token] {
        let is_free = |word: &Token| {
            !self.survey.names.has(&word.text) && !self.survey.functions.contains(&word.text)
        };
        let opens = |word: &Token, next: &Token| {
            let starts_test = next.kind != Kind::Symbol || next.is_any(&["(", ":", "!"]);
            word.is_in(BEFORE_TEST) && is_free(word) && starts_test
        };
        let closes = |last: &Token, word: &Token| {
            let is_filler = word.is_in(AFTER_TEST) && is_free(word) || word.is("true");
            last.ends_operand() && !last.is("is") && is_filler
        };
        let mut tokens = trimmed(tokens, &["?", "¿", ":", ";"]);
        loop {
            tokens = match tokens {
                [word, next, ..] if opens(word, next) => unbracketed(trimmed(&tokens[1..], &[":"])),
                [.., last, word] if closes(last, word) => &tokens[..tokens.len() - 1],
                _ => return tokens,
            }
        }
    }

    pub(super) fn each(&mut self, name: &[Token], source: &[Token]) -> Result<Work, Diagnostic> {
        let code = format!("{} in {}", self.place(name, &[]), self.code(source));
        match self.snippet.step(&[("for", &*code), ("do", "pass")]) {
            Ok(Action::Each { variable, source, .. }) => {
                self.shown.push(format!("for: {code}"));
                Ok(Work::Each {
                    variable,
                    source,
                    span: self.snippet.span,
                    caption: Caption::default(),
                })
            }
            _ => self.test(),
        }
    }

    /// The step that gives the first value, and the rest of a loop whose body starts at `start`.
    pub(super) fn counter(
        &mut self,
        count: Count,
        start: usize,
    ) -> Result<(Vec<StepNode>, CountingLoop), Diagnostic> {
        let (variable, body) = (self.place(count.name, &[]), self.body(start));
        let key = self.survey.names.key(count.name).unwrap_or_default();
        if body.iter().any(|&node| self.context.surveyed[node].sets.contains(&key)) {
            self.doubt(&format!(
                "it counts by itself, and a block in the loop sets `{variable}` too"
            ));
        }
        if count.may_be_in_another_order() {
            self.doubt("its values are taken for the first, the last and the step, counting up");
        }
        let (first, test, increment) = match self.parts(count, &variable) {
            Ok(parts) => parts,
            // The run stops at its test, and so needs no other part.
            Err(_) => (Vec::new(), self.test()?, Vec::new()),
        };
        Ok((first, CountingLoop { header: self.position, body, test, increment }))
    }

    fn parts(
        &mut self,
        count: Count,
        variable: &str,
    ) -> Result<(Vec<StepNode>, Work, Vec<StepNode>), Diagnostic> {
        let start = if count.first.is_empty() { "0".to_owned() } else { self.code(count.first) };
        self.step(&[("set", format!("{variable} = {start}"))])?;
        let first = std::mem::take(&mut self.steps);

        let (comparison, sign) = if count.is_down() { ('>', '-') } else { ('<', '+') };
        let code = match count.limit {
            Limit::Last(last) => format!("{variable} {comparison}= {}", self.code(last)),
            Limit::Before(end) => format!("{variable} {comparison} {}", self.code(end)),
            Limit::While(test) => self.code(test),
        };
        let test = self.question("while", self.snippet.expression(&code)?);

        match count.step {
            Step::Set(set) => self.assignment(set)?,
            Step::By { amount, .. } => {
                let amount =
                    if amount.is_empty() { "1".to_owned() } else { self.bracketed(amount) };
                self.step(&[("set", format!("{variable} = {variable} {sign} {amount}"))])?;
            }
        }
        Ok((first, test, std::mem::take(&mut self.steps)))
    }
}
