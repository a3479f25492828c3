//! Assignments, and the ones that do not mean what they seem to.

use super::reader::Reader;
use super::statements::Assignment;
use super::tokens::{Gap, Kind, Token, unbracketed, written};
use crate::base::Diagnostic;
use crate::import::drawn::vocabulary::INPUT;
use crate::syntax::quote;

/// A value of more plain words is prose.
const LONGEST_TEXT: usize = 3;

impl Reader<'_> {
    pub(super) fn assignment(&mut self, set: Assignment) -> Result<(), Diagnostic> {
        let target = self.place(set.name, set.indexes);
        if let Some(prompt) = self.input_call(set.value) {
            let prompt = prompt.first().map(|text| ("prompt", text.unescaped()));
            return self.step(&Vec::from_iter([("input", target)].into_iter().chain(prompt)));
        }
        self.check_sign(&set, &target)?;
        self.check_division(&set);
        let (chained, value) = set.chain();
        let code = match (set.sign, value) {
            ("++" | "--", []) => format!("{target} = {target} {} 1", &set.sign[1..]),
            ("%=", _) => format!("{target} = {target} % {}", self.bracketed(value)),
            (sign, _) if self.is_text(value) => {
                let text = written(value);
                self.doubt(&format!("`{text}` is taken for text, since no block gives it a value"));
                format!("{target} {sign} {}", quote(&text))
            }
            (sign, _) => format!("{target} {sign} {}", self.code(value)),
        };
        self.step(&[("set", code)])?;
        for name in chained {
            self.doubt("a second `=` is taken to give one value to several variables");
            let code = format!("{} = {target}", self.place(name, &[]));
            self.step(&[("set", code)])?;
        }
        Ok(())
    }

    /// In `result = Odd number` or `grade = B+`, words that could be no variable are text.
    fn is_text(&self, value: &[Token]) -> bool {
        let names = &self.survey.names;
        let words = match value {
            [_, sign] if sign.is_any(&["+", "-"]) => &value[..1],
            _ => value,
        };
        let is_plain = |at: usize| {
            let is_constant = words[at].is_any(&["true", "false", "pi", "π"]);
            words[at].is_word() && !is_constant && names.reference(&words[at..]).is_none()
        };
        let may_be_name = match words {
            [word] if word.text.starts_with(char::is_uppercase) => false,
            [word] if word.text.len() < 3 => true,
            _ => names.is_used(words, self.block.id),
        };
        (1..=LONGEST_TEXT).contains(&words.len())
            && (0..words.len()).all(is_plain)
            && !may_be_name
            && names.nearest(words).is_none()
    }

    /// The prompt, if any, of a value such as Python's `int(input("Age?"))`.
    fn input_call<'t>(&self, value: &'t [Token]) -> Option<&'t [Token]> {
        let (verb, arguments) = match value.split_first()? {
            (kind, rest) if kind.is_any(&["int", "float"]) => unbracketed(rest).split_first()?,
            call => call,
        };
        let is_taken =
            self.survey.functions.contains(&verb.text) || self.survey.names.has(&verb.text);
        let prompt = unbracketed(arguments);
        let is_prompt = prompt.len() <= 1 && prompt.iter().all(|it| it.kind == Kind::Text);
        (verb.is_in(INPUT) && !is_taken && is_prompt).then_some(prompt)
    }

    /// `i =+ 1` is valid, but is seldom what was meant.
    fn check_sign(&self, set: &Assignment, target: &str) -> Result<(), Diagnostic> {
        let [sign, next, ..] = set.value else { return Ok(()) };
        let is_joined = set.sign == "=" && sign.gap == Gap::None;
        if !is_joined || !(sign.is("+") || sign.is("-") && next.gap > Gap::None) {
            return Ok(());
        }
        let (sign, amount) = (&sign.text, written(&set.value[1..]));
        let value = format!("{}{amount}", sign.replace('+', ""));
        Err(self.error(&format!("in {{}}, `={sign}` could mean two things")).hint(format!(
            "write `{target} {sign}= {amount}` to change it by that much, or else `{target} = {value}`"
        )))
    }

    /// Those who know C expect `n / 10` to drop the last digit.
    fn check_division(&mut self, set: &Assignment) {
        let survey = self.survey;
        let after_slash = set.value.windows(2).filter(|pair| pair[0].is("/")).map(|pair| &pair[1]);
        let mut divisors = after_slash.chain(set.value.first().filter(|_| set.sign == "/="));
        let is_whole = |divisor: &Token| {
            let is_tens =
                divisor.text.starts_with("10") && divisor.text.trim_end_matches('0') == "1";
            survey.declares_ints
                || is_tens && survey.moduli.contains("10")
                || survey.moduli.contains(&divisor.text)
                || divisor.is("10") && !set.is_first_value()
        };
        // `22 / 7` is a fraction, unless the chart has C's types.
        let has_variable = set.sign == "/=" || set.value.iter().any(Token::is_word);
        if (has_variable || survey.declares_ints) && divisors.any(is_whole) {
            self.doubt(
                "`/` keeps the fraction, so `17 / 10` is 1.7: if it is to be dropped, write `div`",
            );
        }
    }
}
