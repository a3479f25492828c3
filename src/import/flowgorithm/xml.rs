//! XML as a tree that knows where each character of each attribute was written.
//!
//! It is built from tokens, with no recursion and no custom entities, so deep nesting and entity
//! bombs are harmless. roxmltree would do, but it turns the line breaks in attributes into spaces,
//! and Flowgorithm keeps them.

use xmlparser::{ElementEnd, Token, Tokenizer};

use crate::base::{Code, Diagnostic, Span};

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

#[derive(Default)]
struct Builder {
    nodes: Vec<Node>,
    /// The nodes that have not been closed yet, outermost first.
    open: Vec<usize>,
    /// How many bytes of the file come before those that the tokens count.
    skipped: usize,
}

impl Tree {
    /// A file whose one outermost element is `<flowgorithm>`.
    pub fn read(text: &str) -> Result<Self, Diagnostic> {
        // XML allows no space before its declaration, but pasting leaves some.
        let skipped = text.len() - text.trim_start().len();
        let (mut builder, mut read) = (Builder { skipped, ..Builder::default() }, 0);
        for token in Tokenizer::from(&text[skipped..]) {
            let token = token.map_err(|_| malformed(text, read))?;
            read = skipped + token.span().end();
            builder.take(token)?;
        }
        match builder.open.is_empty() && !builder.nodes.is_empty() {
            true => Ok(Self { nodes: builder.nodes }),
            false => Err(malformed(text, text.len())),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { tree: self, node: &self.nodes[0] }
    }
}

impl Builder {
    fn take(&mut self, token: Token) -> Result<(), Diagnostic> {
        let span =
            Span::new(self.skipped + token.span().start(), self.skipped + token.span().end());
        match (token, self.nodes.last_mut()) {
            (Token::ElementStart { local, .. }, _) => self.start(local.to_lowercase(), span)?,
            (Token::Attribute { local, value, .. }, Some(node)) => {
                let attribute = Attribute::decode(&value, self.skipped + value.start())?;
                node.attributes.push((local.to_lowercase(), attribute));
            }
            (Token::ElementEnd { end: ElementEnd::Close(_, name), .. }, _) => {
                let closed = self.open.pop().map(|id| &self.nodes[id].name);
                if closed != Some(&name.to_lowercase()) {
                    return Err(damaged(span, "this closes something that is not open"));
                }
            }
            (Token::ElementEnd { end, .. }, Some(node)) => {
                node.span.end = span.end;
                self.open.pop_if(|_| end == ElementEnd::Empty);
            }
            (Token::DtdStart { name, .. } | Token::EmptyDtd { name, .. }, _) => {
                let message = "a Flowgorithm chart has no DOCTYPE, and defines no entities";
                return Err(foreign(&name.to_lowercase(), span).unwrap_or(damaged(span, message)));
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, name: String, span: Span) -> Result<(), Diagnostic> {
        let id = self.nodes.len();
        match self.open.last() {
            Some(&parent) => self.nodes[parent].children.push(id),
            None => foreign(&name, span).map_or(Ok(()), Err)?,
        }
        self.nodes.push(Node { name, span, attributes: Vec::new(), children: Vec::new() });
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

    /// An attribute's text. One that is absent is empty.
    pub fn text(self, name: &str) -> &'a str {
        self.attribute(name).map_or("", |attribute| &attribute.text)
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
    /// `raw` is what stands between its quotes, from `start` in the file.
    fn decode(raw: &str, start: usize) -> Result<Self, Diagnostic> {
        let place = |rest: &str| start + raw.len() - rest.len();
        let mut this = Self { text: String::new(), anchors: vec![(0, start)] };
        let mut rest = raw;
        while let Some(at) = rest.find('&') {
            let (before, from) = rest.split_at(at);
            let ampersand = Span::new(place(from), place(from) + 1);
            let (character, after) = character(from)
                .ok_or_else(|| damaged(ampersand, "this `&` starts no entity that XML knows"))?;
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

/// The error for a file whose outermost element has this name, unless that is a chart's.
fn foreign(root: &str, span: Span) -> Option<Diagnostic> {
    let (what, hint) = match root {
        "flowgorithm" => return None,
        "html" => ("a web page", "download the file itself, and not the page that shows it"),
        _ => ("XML", "one of those starts with `<flowgorithm>`"),
    };
    let message = format!("this is {what}, but it is not a Flowgorithm chart");
    Some(Code::Xml.error(span, message).hint(hint))
}

/// The error for a file that cannot be read past `read`.
fn malformed(text: &str, read: usize) -> Diagnostic {
    let rest = text[read..].trim_start();
    let (start, end) = (text.len() - rest.len(), text.trim_end().len());
    if end == 0 {
        Code::Xml.error(Span::default(), "this file is empty")
    } else if !text.trim_start().starts_with('<') {
        let message = "this is not a Flowgorithm chart, which is XML";
        Code::Xml
            .error(Span::default(), message)
            .hint("if it is a chart in YAML, give it a name that ends in .yaml")
    } else if rest.contains('>') || text[..read].ends_with("</flowgorithm>") {
        damaged(Span::new(start, start + 1), "the XML is damaged here")
    } else {
        let message = "the file stops here, before the chart has ended";
        Code::Xml
            .error(Span::new(end, end), message)
            .hint("it was cut short when it was saved or sent: look for another copy")
    }
}

fn damaged(span: Span, message: &str) -> Diagnostic {
    Code::Xml.error(span, message).hint("open the chart in Flowgorithm, and save it again")
}
