//! Finding a page in a file, and unpacking it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode;

use crate::base::{Code, Diagnostic, Limits, Source, Span, words};
use crate::import::drawn::drawing::choose;
use crate::import::xml::{Dialect, Element, Tree, root_name};

const XML: Dialect = Dialect {
    tool: "draw.io",
    noun: "diagram",
    roots: &["mxfile", "mxGraphModel", "svg"],
    doctype: Some("svg"),
};

/// How a new page's name begins in the languages that do not write it like `Page-1`.
const PAGE_WORDS: [&str; 3] = ["Страница ", "ページ", "第 "];

pub(super) struct Page<'a> {
    source: &'a Source,
    name: String,
    tree: Tree,
    /// Which `<diagram>` of the tree it is, unless it is the whole tree.
    position: Option<usize>,
    /// The part of the file that the tree was unpacked from, if it was.
    packed: Option<Span>,
}

pub(in crate::import::drawn) fn recognises(text: &str) -> bool {
    match root_name(text) {
        Some("svg") => text.contains("content=\"&lt;mx") || text.contains("content=\"%3Cmx"),
        root => root.is_some_and(|root| XML.roots.contains(&root)),
    }
}

/// The diagram that draw.io keeps in a PNG, as percent-encoded XML in a chunk of text.
pub(in crate::import) fn within_png(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut chunks = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    loop {
        // A chunk is its length, its kind, its data and a checksum.
        let (length, rest) = chunks.split_first_chunk()?;
        let (chunk, rest) =
            rest.split_at_checked((u32::from_be_bytes(*length) as usize).checked_add(4)?)?;
        if let Some(xml) = chunk.strip_prefix(b"tEXtmxfile\0") {
            return Some(percent_decode(xml).collect());
        }
        chunks = rest.get(4..)?;
    }
}

impl<'a> Page<'a> {
    pub fn chosen(source: &'a Source, limits: &Limits) -> Result<Self, Diagnostic> {
        let tree = Tree::read(source.text(), &XML)?;
        let mut page = Self { source, name: String::new(), tree, position: None, packed: None };
        if page.tree.root().name() == "svg" {
            let (xml, span) = embedded(page.tree.root())?;
            page.unpack(&xml, span)?;
        }
        if page.tree.root().name() == "mxfile" {
            page.choose()?;
        } else {
            choose(source, &[(String::new(), Span::default())])?;
        }
        if let Some((text, span)) = page.element().content().filter(|_| page.model().is_none()) {
            let span = page.packed.unwrap_or(span);
            page.unpack(&inflate(text, span, limits)?, span)?;
        }
        Ok(page)
    }

    fn choose(&mut self) -> Result<(), Diagnostic> {
        let place = |element: Element| self.packed.unwrap_or(element.span());
        let diagrams = self.tree.root().children_named("diagram");
        let mut pages = Vec::from_iter(diagrams.map(|it| (it.text("name").to_owned(), place(it))));
        if pages.is_empty() {
            return Err(XML.damaged(place(self.tree.root()), "this file has no pages"));
        }
        let position = choose(self.source, &pages)?;
        (self.name, self.position) = (pages.swap_remove(position).0, Some(position));
        Ok(())
    }

    fn unpack(&mut self, xml: &str, span: Span) -> Result<(), Diagnostic> {
        self.tree = Tree::read(xml, &XML).map_err(|_| damaged(span))?;
        (self.position, self.packed) = (None, Some(span));
        Ok(())
    }

    fn element(&self) -> Element<'_> {
        let root = self.tree.root();
        self.position.and_then(|at| root.children_named("diagram").nth(at)).unwrap_or(root)
    }

    fn model(&self) -> Option<Element<'_>> {
        self.element().descendants().find(|element| element.name() == "mxgraphmodel")
    }

    /// An element for each cell, in the order written.
    pub fn cells(&self) -> impl Iterator<Item = Element<'_>> {
        self.model().and_then(|model| model.child("root")).into_iter().flat_map(Element::children)
    }

    /// Where each of these cells is in the file. A packed cell is nowhere, but spans also serve as
    /// identity and order, so each is given the next character of the packed text.
    pub fn places(&self, written: Vec<Span>) -> Result<Vec<Span>, Diagnostic> {
        let Some(packed) = self.packed else { return Ok(written) };
        let characters = self.source.text()[self.source.range(packed)].char_indices();
        let places = characters
            .filter(|(_, character)| character.is_ascii_graphic())
            .map(|(at, _)| Span::new(packed.start + at, packed.start + at + 1));
        let places = Vec::from_iter(places.take(written.len()));
        // Cells that pack into less than a character each cannot have ids of their own.
        if places.len() == written.len() { Ok(places) } else { Err(damaged(packed)) }
    }

    /// Its name, unless draw.io chose that.
    pub fn title(&self) -> Option<String> {
        let name = self.name.trim();
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_default = stem != name && stem.ends_with('-')
            || PAGE_WORDS.iter().any(|word| name.starts_with(word));
        (!name.is_empty() && !is_default).then(|| name.to_owned())
    }
}

/// The copy of the diagram that draw.io keeps in a picture.
fn embedded(svg: Element) -> Result<(String, Span), Diagnostic> {
    let Some(content) = svg.attribute("content") else {
        let message = "this is only a picture, with no draw.io diagram in it";
        return Err(Code::Xml.error(svg.span(), message).hint("use the .drawio file itself"));
    };
    let xml = match content.text.starts_with('%') {
        true => percent_decode(content.text.as_bytes()).decode_utf8_lossy().into_owned(),
        false => content.text.clone(),
    };
    Ok((xml, content.span(0, content.text.len())))
}

/// A compressed page is XML that was percent-encoded, deflated and then written in base64.
fn inflate(text: &str, span: Span, limits: &Limits) -> Result<String, Diagnostic> {
    let base64 = String::from_iter(text.split_whitespace());
    let deflated = BASE64_STANDARD.decode(base64).map_err(|_| damaged(span))?;
    match decompress_to_vec_with_limit(&deflated, limits.file_size) {
        Ok(encoded) => Ok(percent_decode(&encoded).decode_utf8_lossy().into_owned()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            let limit = words::bytes(limits.file_size);
            let message = format!("this page unpacks to more than the limit of {limit}");
            Err(Code::FileSizeLimit.error(start(span), message))
        }
        Err(_) => Err(damaged(span)),
    }
}

fn damaged(packed: Span) -> Diagnostic {
    XML.damaged(start(packed), "the page that is packed here is damaged")
}

/// Packed text is long and means nothing to a reader, so a message only points to its start.
fn start(packed: Span) -> Span {
    Span::new(packed.start, packed.start)
}
