//! Flowgorithm's `.fprg` files, as our own [`Document`]. Nothing after this knows where a chart
//! came from, but its spans still point into the file.
//!
//! Flowgorithm declares a type for every variable and converts as it stores. Those types are used
//! here to write the same conversions out, where they can change a value, and are then dropped.

mod actions;
mod blocks;
mod describe;
mod expressions;
mod intrinsics;
mod operators;
mod recovery;
mod scope;
mod templates;
mod typed;

use self::blocks::Translator;
use self::scope::Signatures;
use super::xml::{Dialect, Element, Tree};
use super::{Importer, Parsed};
use crate::base::{Code, Diagnostic, Limits, Source, check_size};
use crate::syntax::{Action, Document, Function, Header, StepNode};

/// Flowgorithm rounds every Real result to so many significant digits.
const DIGITS: u8 = 15;

const XML: Dialect =
    Dialect { tool: "Flowgorithm", noun: "chart", roots: &["flowgorithm"], doctype: None };

/// An error that ends the whole translation, unlike a mistake in one block.
type Fatal<T> = Result<T, Diagnostic>;

pub(super) const IMPORTER: Importer = Importer {
    name: "Flowgorithm",
    extensions: &["fprg"],
    is_drawing: false,
    // A chart's YAML never starts with `<`, so XML is recognised under any name.
    recognises: |text| text.trim_start().starts_with('<'),
    redact: describe::redacted,
    parse,
};

fn parse(source: &Source, limits: &Limits) -> Parsed {
    let (text, mut diagnostics) = (source.text(), Vec::new());
    let tree = check_size(text.len(), limits).and_then(|()| Tree::read(text, &XML));
    let landmarks = tree.as_ref().map_or(Vec::new(), |tree| describe::landmarks(tree.root()));
    match tree.and_then(|tree| document(tree.root(), limits, &mut diagnostics)) {
        Ok(document) => Parsed { document, diagnostics, landmarks },
        Err(error) => Parsed { document: Document::default(), diagnostics: vec![error], landmarks },
    }
}

fn document(root: Element, limits: &Limits, report: &mut Vec<Diagnostic>) -> Fatal<Document> {
    let (signatures, written) = Signatures::of(root, report);
    let translate = |function| Translator::function(function, &signatures, limits, report);
    let mut functions: Vec<Function> = written.into_iter().map(translate).collect::<Fatal<_>>()?;

    let Some(main) = functions.iter().position(|it| it.name.text.eq_ignore_ascii_case("main"))
    else {
        let message = "this chart has no function `Main` to start at";
        return Err(Code::MissingPart.error(root.span(), message));
    };
    // The main chart cannot be called, so a `Main` that is called stays a function.
    let mut steps = if signatures.is_main_called.get() {
        let name = &functions[main].name;
        vec![StepNode::new(Action::Call(typed::call(&name.text, Vec::new(), name.span)), name.span)]
    } else {
        let mut steps = functions.remove(main).steps;
        steps.pop_if(|last| matches!(last.action, Action::Return(_)));
        steps
    };
    if signatures.rounds.get() {
        steps.insert(0, StepNode::new(Action::Precision(DIGITS), root.span()));
    }
    Ok(Document { header: header(root), steps, functions })
}

fn header(root: Element) -> Header {
    let attribute = |name: &str| {
        let mut all = root.child("attributes")?.children();
        let value = all.find(|attribute| attribute.text("name") == name)?.text("value").trim();
        (!value.is_empty()).then(|| value.to_owned())
    };
    Header { title: attribute("name"), about: attribute("about"), ..Header::default() }
}
