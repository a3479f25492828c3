//! YAML as a small tree that remembers where, and in what quotes, each value was written.
//!
//! It is built from the events of `saphyr-parser`, with no recursion. Scalars stay text, so `no`
//! and `0123` keep their spelling. Aliases, anchors and tags are rejected. Before parsing, `mask`
//! hides the mistakes that are tolerated, and `build` puts their meaning back.

mod braces;
mod build;
mod explain;
mod lines;
mod mask;
pub(crate) mod quoting;
mod read;
mod scalar;
mod slips;
mod source_map;
mod validate;

pub(super) use braces::explain_braces;
pub(super) use lines::is_space;
pub(super) use read::{Tree, mends, read};
pub(super) use scalar::{Scalar, Style};

use crate::base::Span;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub kind: Kind,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub(super) enum Kind {
    Scalar(Scalar),
    List(Vec<Node>),
    /// No key is in it twice.
    Map(Vec<Entry>),
    /// Something that has been reported already, at this node's span.
    Invalid,
}

#[derive(Debug, Clone)]
pub(super) struct Entry {
    pub key: Scalar,
    pub value: Node,
}

impl Node {
    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.kind {
            Kind::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// Whether nothing at all was written.
    pub fn is_blank(&self) -> bool {
        self.scalar().is_some_and(|scalar| scalar.style == Style::Plain && scalar.text.is_empty())
    }

    /// The text of a scalar, or of a list's scalars with commas between them.
    pub fn joined(&self) -> String {
        let scalars = self.items().iter().filter_map(Self::scalar);
        Vec::from_iter(scalars.map(|scalar| scalar.text.as_str())).join(", ")
    }

    /// The items of a list. Anything else stands for a list of just itself.
    pub fn items(&self) -> &[Self] {
        match &self.kind {
            Kind::List(items) => items,
            _ if self.is_blank() => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

impl From<Scalar> for Node {
    fn from(scalar: Scalar) -> Self {
        Self { span: scalar.span, kind: Kind::Scalar(scalar) }
    }
}

impl Entry {
    /// The value's span, or the key's when there is no value to underline.
    pub fn place(&self) -> Span {
        if self.value.is_blank() { self.key.span } else { self.value.span }
    }
}
