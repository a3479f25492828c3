//! Blocks that read.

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
pub fn rand_targets(object: &[Token]) -> Option<&[Token]> {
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
        let places = rand_targets(object).unwrap_or(object);
        let Targets { places, is_partial } =
            self.survey.targets(self.block.id, places).ok_or(Failure::Prose)?;
        if is_partial {
            self.doubt("its other words are passed over, since no block computes with them");
        }
        let has_kind = |place: &&[Token]| self.survey.names.kind(name_of(place)).is_some();
        // In capitals it is how we draw an input, and that says its type if it has one.
        let is_plain = key == "input"
            && remark.is_empty()
            && prompt.is_none()
            && self.tokens[0].text != "INPUT";
        if is_plain && places.iter().any(has_kind) {
            return Ok(self.read(&places)?);
        }
        let places = self.places(&places);
        let places =
            if rand_targets(object).is_some() { format!("rand({places})") } else { places };
        let mut fields = vec![(key, places)];
        fields.extend(prompt.map(|prompt| ("prompt", prompt.unescaped())));
        fields.extend(file.map(|file| ("file", file)));
        // We draw `digits: 1` as a range, so only the hidden key tells the two apart.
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

    /// Each is read as the type that it is compared with.
    pub(super) fn read(&mut self, places: &[&[Token]]) -> Result<(), Diagnostic> {
        let survey = self.survey;
        let kind = |place: &[Token]| survey.names.kind(name_of(place));
        for run in places.chunk_by(|one, next| kind(one) == kind(next)) {
            let kind = kind(run[0]).map(|kind| ("as", kind.to_string()));
            let fields = [("input", self.places(run))].into_iter().chain(kind);
            self.step(&Vec::from_iter(fields))?;
        }
        Ok(())
    }

    pub(super) fn places(&mut self, places: &[&[Token]]) -> String {
        let place = |place: &&[Token]| {
            let (name, indexes) = place.split_at(name_of(place).len());
            self.place(name, indexes)
        };
        Vec::from_iter(places.iter().map(place)).join(", ")
    }
}
