//! The steps that only our own drawings have, each of which starts with a word in capitals.

use super::input::split_remark;
use super::reader::{Failure, Reader};
use super::tokens::{Token, written};
use crate::syntax::{Output, Stream};

/// What comes before the last word that is written just so, and what comes after it.
fn around<'t>(tokens: &'t [Token], word: &str) -> (&'t [Token], Option<&'t [Token]>) {
    match tokens.iter().rposition(|token| token.text == word) {
        Some(at) => (&tokens[..at], Some(&tokens[at + 1..])),
        None => (tokens, None),
    }
}

impl Reader<'_> {
    /// Reads a statement, if it is one of these.
    pub(super) fn keyword(&mut self, tokens: &[Token]) -> Option<Result<(), Failure>> {
        let (word, rest) = tokens.split_first()?;
        let (code, has_files) = (written(rest), self.survey.opens_files);
        let with = |key, word| {
            let (before, after) = around(rest, word);
            (written(before), after.map(|after| (key, written(after))))
        };
        let (key, (code, more)) = match word.text.as_str() {
            _ if rest.first().is_some_and(|next| next.is("=")) => return None,
            "ASSERT" => ("assert", (code, None)),
            "CONSTANT" => ("const", (code, None)),
            "GLOBAL" => ("global", (code, None)),
            "RECORD" => ("record", (code, None)),
            "DECLARE" => ("declare", with("as", "AS")),
            "OPEN" if has_files => ("open", with("mode", "FOR")),
            "CLOSE" if has_files => {
                let mode = [("input file", "read"), ("output file", "write")].into_iter();
                let mode = mode.into_iter().find(|(words, _)| *words == code);
                ("close", (mode.map_or(code, |(_, mode)| mode.to_owned()), None))
            }
            "READ" if has_files => {
                let (object, remark) = split_remark(rest);
                let (places, file) = around(object, "FROM");
                return Some(self.input("read", (places, remark), file.map(written)));
            }
            "WRITE" if has_files => return Some(self.write(rest)),
            _ => return None,
        };
        self.step(&Vec::from_iter([(key, code)].into_iter().chain(more))).ok().map(Ok)
    }

    fn write(&mut self, tokens: &[Token]) -> Result<(), Failure> {
        let (tokens, stays_on_line) = super::output::without_ending(tokens);
        let (values, file) = around(tokens, "TO");
        let values = self.exact_values(values).ok_or(Failure::Prose)?;
        let file = file.map(|file| self.known_value(file).ok_or(Failure::Prose)).transpose()?;
        let stream = file.map_or(Stream::OnlyFile, Stream::File);
        self.print(Output { values, newline: !stays_on_line, stream });
        Ok(())
    }
}
