//! What the page's menus and its palette offer, whatever chart is open.

use super::protocol::{Catalogue, Completion, Example, MenuFormat, PaletteEntry};
use crate::base::{Limits, Source};
use crate::bundled::{BUNDLED, Bundled, COURSE};
use crate::draw::{Language, Symbol};
use crate::edit;
use crate::export::ExportFormat;
use crate::lang::Builtin;
use crate::syntax::{self, Scheme};

pub(super) fn catalogue() -> Catalogue {
    let example = |&Bundled { name, group, text }: &Bundled| {
        let source = Source::new(name, text);
        let document = syntax::parse(&source, &Limits::default()).value;
        let (title, about) =
            document.map(|it| (it.header.title, it.header.about)).unwrap_or_default();
        Example { name, group, title, about, kind: Scheme::of_chart(&source).exercise.kind, text }
    };
    let mut formats = Vec::from_iter(ExportFormat::ALL);
    formats.sort_by_key(|format| format.menu);
    let entry = |it: &ExportFormat| MenuFormat {
        name: it.name,
        label: it.menu.1,
        extension: it.extensions[0],
    };
    let kinds = edit::KINDS.iter().map(|kind| {
        let symbol = match (kind.name, kind.action) {
            ("For each", _) => Symbol::Each.to_string(),
            ("Turtle", _) => Symbol::Process.to_string(),
            (_, "break" | "continue" | "goto") => "jump".into(),
            (_, action) => Symbol::of_step(action).to_string(),
        };
        PaletteEntry { kind, symbol }
    });
    let builtins = Builtin::all().map(|builtin| Completion {
        name: builtin.name.into(),
        signature: builtin.signature(),
        help: builtin.help,
    });
    Catalogue {
        charts: BUNDLED.iter().map(example).collect(),
        course: COURSE.iter().map(example).collect(),
        formats: formats.into_iter().map(entry).collect(),
        kinds: kinds.collect(),
        builtins: builtins.collect(),
        languages: Language::ALL.iter().map(|it| [it.code, it.name]).collect(),
    }
}
