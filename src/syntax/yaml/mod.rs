//! YAML as a small tree that remembers where, and in what quotes, each value was written.
//!
//! It is built from the events of `saphyr-parser`, with no recursion. Scalars stay text, so `no`
//! and `0123` keep their spelling. What a chart has no use for, such as an alias, is refused.
//! Before that, `repair` covers the slips that are forgiven, and `read` puts what they mean back.

mod build;
mod explain;
mod lines;
mod places;
pub(crate) mod quoting;
mod read;
mod refuse;
mod repair;
mod scalar;
mod slips;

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
    Refused,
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
