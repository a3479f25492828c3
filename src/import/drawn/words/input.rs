//! Blocks that read: with a verb, or with only the names of their variables.

use super::domain;
use super::reader::{Failure, Reader};
use super::survey::{Targets, name_of};
use super::tokens::{Gap, Token, leading_text, unbracketed, written};
use crate::base::Diagnostic;

/// An input's object, and what is in brackets after it: its domain, or a remark.
pub fn split_remark(object: &[Token]) -> (&[Token], &[Token]) {
    let open = object.iter().rposition(|token| token.is("(") && token.depth == object[0].depth);
    match open.filter(|&at| at > 0 && object[at].gap > Gap::None) {
        Some(at) if unbracketed(&object[at..]).len() < object.len() - at => {
            (&object[..at], unbracketed(&object[at..]))
        }
        _ => (object, &[]),
    }
}

/// What is inside `rand( )`.
pub fn drawn(object: &[Token]) -> Option<&[Token]> {
    let (word, rest) = object.split_first()?;
    (word.is("rand") && unbracketed(rest).len() < rest.len()).then(|| unbracketed(rest))
}

impl Reader<'_> {
    pub(super) fn input(
        &mut self,
        key: &'static str,
        (object, remark): (&[Token], &[Token]),
        file: Option<String>,
    ) -> Result<(), Failure> {
        let (prompt, object) = leading_text(object);
        let places = drawn(object).unwrap_or(object);
        let Targets { places, is_partial } =
            self.survey.targets(self.block.id, places).ok_or(Failure::Prose)?;
        if is_partial {
            self.doubt("its other words are passed over, since no block computes with them");
        }
        let is_text = |place: &&[Token]| self.survey.names.is_text(name_of(place));
        // In capitals it is how we draw an input, and that says its type if it has one.
        let is_plain = key == "input"
            && remark.is_empty()
            && prompt.is_none()
            && self.tokens[0].text != "INPUT";
        if is_plain && places.iter().any(is_text) {
            return Ok(self.read(&places)?);
        }
        let places = self.places(&places);
        let places = if drawn(object).is_some() { format!("rand({places})") } else { places };
        let mut fields = vec![(key, places)];
        fields.extend(prompt.map(|prompt| ("prompt", prompt.unescaped())));
        fields.extend(file.map(|file| ("file", file)));
        let words = match written(remark) {
            words
                if words == "whole number from 1 to 9"
                    && self.block.shape.key("digits").is_some() =>
            {
                "1-digit number".into()
            }
            words => words,
        };
        match domain::fields(&words, self.snippet.limits) {
            Some(domain) => fields.extend(domain),
            None if remark.is_empty() => {}
            None => self.doubt("the words in brackets are passed over, so any value is taken"),
        }
        for key in ["prompt", "as"] {
            let is_new = fields.iter().all(|(own, _)| *own != key);
            fields.extend(
                self.block.shape.key(key).filter(|_| is_new).map(|it| (key, it.to_owned())),
            );
        }
        Ok(self.step(&fields)?)
    }

    /// Those that are only compared with texts are read as texts.
    fn read(&mut self, places: &[&[Token]]) -> Result<(), Diagnostic> {
        let is_text = |place: &[Token]| self.survey.names.is_text(name_of(place));
        for run in Vec::from_iter(places.chunk_by(|one, next| is_text(one) == is_text(next))) {
            let kind =
                self.survey.names.is_text(name_of(run[0])).then(|| ("as", "text".to_owned()));
            let fields = [("input", self.places(run))].into_iter().chain(kind);
            self.step(&Vec::from_iter(fields))?;
        }
        Ok(())
    }

    fn places(&mut self, places: &[&[Token]]) -> String {
        let place = |place: &&[Token]| {
            let (name, indexes) = place.split_at(name_of(place).len());
            self.place(name, indexes)
        };
        Vec::from_iter(places.iter().map(place)).join(", ")
    }

    /// Names with no verb are printed if every path has set them, and are otherwise read.
    pub(super) fn list(&mut self, places: &[&[Token]]) -> Result<(), Failure> {
        let keys = places.iter().filter_map(|place| self.survey.names.key(name_of(place)));
        let histories = Vec::from_iter(keys.map(|key| self.history(&key)));
        let is_set = |it: &History| !it.may_be_unset;
        // A loop that tests what nothing computes would never end, unless it read that again.
        let is_read_again = |it: &History| it.is_repeated && !it.may_be_computed;
        let is_tested = |place: &&[Token]| self.survey.names.is_in_formula(name_of(place));
        let is_sentinel = histories.iter().any(is_read_again) && places.iter().any(is_tested);
        // A result that some path does not compute is still a result.
        let is_result = histories.iter().all(|it| it.may_be_computed);
        let is_output = !is_sentinel && (histories.iter().any(is_set) || is_result);
        let is_certain = match is_output {
            true => histories.iter().all(|it| is_set(it) && !it.is_repeated),
            false => histories.iter().all(|it| !it.may_be_set),
        };
        if !is_certain {
            self.doubt("it could be an input or an output: start it with `Input` or `Output`");
        }
        if !is_output {
            return Ok(self.read(places)?);
        }
        let code = self.places(places);
        Ok(self.step(&[("output", code)])?)
    }

    /// Follows the arrows backwards from this block, as far as each block that sets a variable.
    pub(super) fn history(&self, key: &String) -> History {
        let mut history = History::default();
        let mut is_seen = vec![false; self.context.outlined.len()];
        let mut waiting = self.context.predecessors[self.position].clone();
        history.may_be_unset = self.position == 0;
        while let Some(node) = waiting.pop() {
            if std::mem::replace(&mut is_seen[node], true) {
                continue;
            }
            let outlined = &self.context.outlined[node];
            if node == self.position {
                history.is_repeated = true;
            } else if outlined.sets.contains(key) {
                history.may_be_set = true;
                history.may_be_computed |= self.survey.is_computed(key);
            } else {
                history.may_be_unset |= node == 0;
                waiting.extend(&self.context.predecessors[node]);
            }
        }
        history
    }
}

/// What may have happened to a variable before a block.
#[derive(Default)]
pub struct History {
    may_be_unset: bool,
    pub may_be_set: bool,
    may_be_computed: bool,
    /// A loop comes back to the block without setting it, and so may be reading it again.
    is_repeated: bool,
}
