//! XML as a tree that knows where each character of each attribute was written.
//!
//! It is built from tokens, with no recursion and no custom entities, so deep nesting and entity
//! bombs are harmless. roxmltree would do, but it turns the line breaks in attributes into spaces,
//! and Flowgorithm keeps them.

use std::fmt::{self, Display, Formatter};

use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::base::{Code, Diagnostic, Span};

/// One tool's XML: how its files begin, and what messages call them.
pub(super) struct Dialect {
    pub tool: &'static str,
    /// What the tool makes, such as a chart.
    pub noun: &'static str,
    /// The names that the outermost element may have, with the usual one first.
    pub roots: &'static [&'static str],
    /// The one DOCTYPE that the tool writes. It defines no entities.
    pub doctype: Option<&'static str>,
}

#[derive(Debug)]
pub(super) struct Tree {
    nodes: Vec<Node>,
}

#[derive(Debug)]
struct Node {
    name: String,
    /// Its opening tag.
    span: Span,
    attributes: Vec<(String, Attribute)>,
    children: Vec<usize>,
    content: Option<(String, Span)>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Element<'a> {
    tree: &'a Tree,
    node: &'a Node,
}

#[derive(Debug, Default)]
pub(super) struct Attribute {
    pub text: String,
    /// Pairs of an offset in `text` and the matching offset in the file: one after each entity.
    anchors: Vec<(usize, usize)>,
}

struct Builder<'a> {
    dialect: &'a Dialect,
    nodes: Vec<Node>,
    /// The nodes that have not been closed yet, outermost first.
    open: Vec<usize>,
    /// How many bytes of the file come before those that the tokens count.
    skipped: usize,
}

impl Tree {
    /// A file whose outermost element is one that the dialect allows.
    pub fn read(text: &str, dialect: &Dialect) -> Result<Self, Diagnostic> {
        // XML allows no space before its declaration, but pasting leaves some.
        let skipped = text.len() - text.trim_start().len();
        let mut builder = Builder { dialect, nodes: Vec::new(), open: Vec::new(), skipped };
        let mut read = 0;
        for token in Tokenizer::from(&text[skipped..]) {
            let token = token.map_err(|_| dialect.malformed(text, read))?;
            read = skipped + token.span().end();
            builder.take(token)?;
        }
        match builder.open.is_empty() && !builder.nodes.is_empty() {
            true => Ok(Self { nodes: builder.nodes }),
            false => Err(dialect.malformed(text, text.len())),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { tree: self, node: &self.nodes[0] }
    }
}

impl Builder<'_> {
    fn take(&mut self, token: Token) -> Result<(), Diagnostic> {
        let dialect = self.dialect;
        let span =
            Span::new(self.skipped + token.span().start(), self.skipped + token.span().end());
        match (token, self.nodes.last_mut()) {
            (Token::ElementStart { local, .. }, _) => self.start(local.to_lowercase(), span)?,
            (Token::Attribute { local, value, .. }, Some(node)) => {
                let attribute =
                    Attribute::decode(&value, self.skipped + value.start()).map_err(|at| {
                        dialect.damaged(at, "this `&` starts no entity that XML knows")
                    })?;
                node.attributes.push((local.to_lowercase(), attribute));
            }
            (Token::ElementEnd { end: ElementEnd::Close(_, name), .. }, _) => {
                let closed = self.open.pop().map(|id| &self.nodes[id].name);
                if closed != Some(&name.to_lowercase()) {
                    return Err(dialect.damaged(span, "this closes something that is not open"));
                }
            }
            (Token::ElementEnd { end, .. }, Some(node)) => {
                node.span.end = span.end;
                self.open.pop_if(|_| end == ElementEnd::Empty);
            }
            (Token::Text { text } | Token::Cdata { text, .. }, _) if !text.trim().is_empty() => {
                if let Some(&id) = self.open.last() {
                    self.nodes[id].content.get_or_insert_with(|| (text.to_string(), span));
                }
            }
            (Token::EmptyDtd { name, .. }, _) if dialect.doctype == Some(&name) => {}
            (Token::DtdStart { name, .. } | Token::EmptyDtd { name, .. }, _) => {
                let message = format!("{dialect} has no DOCTYPE, and defines no entities");
                return Err(dialect
                    .foreign(&name, span)
                    .unwrap_or(dialect.damaged(span, &message)));
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, name: String, span: Span) -> Result<(), Diagnostic> {
        let id = self.nodes.len();
        match self.open.last() {
            Some(&parent) => self.nodes[parent].children.push(id),
            None => self.dialect.foreign(&name, span).map_or(Ok(()), Err)?,
        }
        self.nodes.push(Node {
            name,
            span,
            attributes: Vec::new(),
            children: Vec::new(),
            content: None,
        });
        self.open.push(id);
        Ok(())
    }
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        &self.node.name
    }

    pub fn span(self) -> Span {
        self.node.span
    }

    pub fn attribute(self, name: &str) -> Option<&'a Attribute> {
        self.node.attributes.iter().find(|(own, _)| own == name).map(|(_, attribute)| attribute)
    }

    /// Each attribute's name and text.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.node.attributes.iter().map(|(name, value)| (name.as_str(), value.text.as_str()))
    }

    /// An attribute's text. One that is absent is empty.
    pub fn text(self, name: &str) -> &'a str {
        self.attribute(name).map_or("", |attribute| &attribute.text)
    }

    /// The first text between its tags that is not blank, with any entities left as written.
    pub fn content(self) -> Option<(&'a str, Span)> {
        self.node.content.as_ref().map(|(text, span)| (text.as_str(), *span))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.node.children.iter().map(move |&id| Self { node: &self.tree.nodes[id], ..self })
    }

    pub fn children_named(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// Itself and all within it, in the order written.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|next| waiting.extend(next.children().rev()))
        })
    }
}

impl Attribute {
    /// `raw` is what stands between its quotes, from `start` in the file. The error is the place
    /// of an `&` that starts no entity.
    fn decode(raw: &str, start: usize) -> Result<Self, Span> {
        let place = |rest: &str| start + raw.len() - rest.len();
        let mut this = Self { text: String::new(), anchors: vec![(0, start)] };
        let mut rest = raw;
        while let Some(at) = rest.find('&') {
            let (before, from) = rest.split_at(at);
            let ampersand = Span::new(place(from), place(from) + 1);
            let (character, after) = character(from).ok_or(ampersand)?;
            this.text.push_str(before);
            this.text.push(character);
            this.anchors.push((this.text.len(), place(after)));
            rest = after;
        }
        this.text.push_str(rest);
        Ok(this)
    }

    /// Where a part of its text is in the file.
    pub fn span(&self, start: usize, end: usize) -> Span {
        let place = |offset: usize| {
            let (in_text, in_file) =
                self.anchors[self.anchors.partition_point(|&(anchor, _)| anchor <= offset) - 1];
            in_file + offset - in_text
        };
        Span::new(place(start), place(end))
    }
}

/// The name of a text's outermost element, even if the rest is damaged.
pub(super) fn root_name(text: &str) -> Option<&str> {
    Tokenizer::from(text.trim_start()).map_while(Result::ok).find_map(|token| match token {
        Token::ElementStart { local, .. } => Some(local.as_str()),
        _ => None,
    })
}

/// The character that the entities at the start of `text` spell, and the text after them.
fn character(text: &str) -> Option<(char, &str)> {
    const CR: u32 = '\r' as u32;
    const LF: u32 = '\n' as u32;
    let (first, rest) = entity(text)?;
    let (code, rest) = match (first, entity(rest)) {
        (CR, Some((LF, rest))) => (LF, rest),
        (CR, _) => (LF, rest.strip_prefix('\n').unwrap_or(rest)),
        // A program that holds its text as UTF-16 may write an emoji in two halves.
        (0xD800..0xDC00, Some((low @ 0xDC00..0xE000, rest))) => {
            (0x10000 + ((first - 0xD800) << 10) + (low - 0xDC00), rest)
        }
        _ => (first, rest),
    };
    Some((char::from_u32(code)?, rest))
}

fn entity(text: &str) -> Option<(u32, &str)> {
    let (name, rest) = text.strip_prefix('&')?.split_once(';')?;
    let code = match name {
        "lt" => '<'.into(),
        "gt" => '>'.into(),
        "amp" => '&'.into(),
        "quot" => '"'.into(),
        "apos" => '\''.into(),
        _ => match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        },
    };
    Some((code, rest))
}

impl Dialect {
    /// The error for a file whose outermost element has this name, unless the tool writes that.
    fn foreign(&self, root: &str, span: Span) -> Option<Diagnostic> {
        if self.roots.iter().any(|own| own.eq_ignore_ascii_case(root)) {
            return None;
        }
        let (what, hint) = match root.eq_ignore_ascii_case("html") {
            true => {
                ("a web page", "download the file itself, and not the page that shows it".into())
            }
            false => ("XML", format!("one of those starts with `<{}>`", self.roots[0])),
        };
        Some(Code::Xml.error(span, format!("this is {what}, but it is not {self}")).hint(hint))
    }

    /// The error for a file that cannot be read past `read`.
    fn malformed(&self, text: &str, read: usize) -> Diagnostic {
        let rest = text[read..].trim_start();
        let (start, end) = (text.len() - rest.len(), text.trim_end().len());
        let has_ended = self.roots.iter().any(|root| text[..read].ends_with(&format!("</{root}>")));
        if end == 0 {
            Code::Xml.error(Span::default(), "this file is empty")
        } else if !text.trim_start().starts_with('<') {
            Code::Xml
                .error(Span::default(), format!("this is not {self}, which is XML"))
                .hint("if it is a chart in YAML, give it a name that ends in .yaml")
        } else if rest.contains('>') || has_ended {
            self.damaged(Span::new(start, start + 1), "the XML is damaged here")
        } else {
            let message = format!("the file stops here, before the {} has ended", self.noun);
            Code::Xml
                .error(Span::new(end, end), message)
                .hint("it was cut short when it was saved or sent: look for another copy")
        }
    }

    pub fn damaged(&self, span: Span, message: &str) -> Diagnostic {
        let Self { tool, noun, .. } = self;
        Code::Xml.error(span, message).hint(format!("open the {noun} in {tool}, and save it again"))
    }
}

/// What a message calls such a file: `a Flowgorithm chart`.
impl Display for Dialect {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "a {} {}", self.tool, self.noun)
    }
}
