//! Writing XML, with users' text kept as text.

use std::fmt::Display;

use maud::Render;
use xmlwriter::{Indent, Options, XmlWriter};

use super::escape;

/// A document that is written an element to a line.
pub(crate) struct Xml(XmlWriter);

impl Xml {
    pub fn new(indent: u8) -> Self {
        Self(XmlWriter::new(Options { indent: Indent::Spaces(indent), ..Options::default() }))
    }

    pub fn open(&mut self, element: &str) -> &mut Self {
        self.0.start_element(element);
        self
    }

    pub fn attribute(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.0.write_attribute(name, &escaped(&value.to_string()));
        self
    }

    pub fn close(&mut self) {
        self.0.end_element();
    }

    /// Fills the open element with text, and closes it.
    pub fn text(&mut self, text: &str) {
        self.0.set_preserve_whitespaces(true);
        self.0.write_text(&escaped(text));
        self.close();
        self.0.set_preserve_whitespaces(false);
    }

    /// Fills the open element with elements of text, all on its own line, and closes it.
    pub fn inline<T>(&mut self, all: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        for child in all {
            self.0.set_preserve_whitespaces(true);
            write(self, child);
        }
        self.text("");
    }

    /// Closes whatever is still open.
    pub fn finish(self) -> String {
        self.0.end_document()
    }
}

/// xmlwriter does not escape `&`, so text is escaped before it gets there.
fn escaped(text: &str) -> String {
    escape::printable(text).render().into_string()
}
