//! The fonts of a print: the bundled one, and any that the caller finds for other scripts.

use std::collections::BTreeSet;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, ID, Source};
use resvg::usvg::{FontResolver, Group, Node, Options, Tree};
use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

use super::PrintError;
use crate::base::Xml;
use crate::draw::svg::{NAMESPACE, Typesetter};
use crate::draw::{Diagram, bidi, font};

#[derive(Debug, Clone)]
pub struct Fonts(Arc<Database>);

impl Default for Fonts {
    fn default() -> Self {
        let mut database = Database::new();
        database.load_font_source(Source::Binary(Arc::new(font::bytes())));
        Self(Arc::new(database))
    }
}

impl Diagram<'_> {
    /// The characters in it that the bundled font lacks.
    pub fn missing_characters(&self) -> BTreeSet<char> {
        let faces = self.sub_charts.iter().flat_map(|sub_chart| &sub_chart.faces);
        let labels = faces.flat_map(|face| [Some(&face.text), face.note.as_ref()]);
        let headings = self.sub_charts.iter().flat_map(|it| [&it.heading, &it.section]);
        let titles = self.title_block.iter().flat_map(|block| [&block.title, &block.name]);
        let all = labels.flatten().chain(headings.chain(titles).flatten());
        let all = all.chain(self.worksheet.iter().flat_map(super::Worksheet::words));
        let is_drawn = |&it: &char| !it.is_whitespace() && !bidi::is_control(it);
        all.flat_map(|words| words.chars()).filter(is_drawn).filter(|&it| !font::has(it)).collect()
    }
}

impl Fonts {
    /// Adds the content of a font file, to be tried after those before it.
    pub fn add(&mut self, file: Vec<u8>) {
        Arc::make_mut(&mut self.0).load_font_data(file);
    }

    /// Sets the text of an SVG, and adds to `missing` the characters that came out as boxes.
    pub(super) fn set(&self, svg: &str, missing: &mut BTreeSet<char>) -> Result<Tree, PrintError> {
        let font_resolver = FontResolver {
            select_font: Box::new(|_, database| database.faces().next().map(|face| face.id)),
            ..FontResolver::default()
        };
        let options = Options { fontdb: Arc::clone(&self.0), font_resolver, ..Options::default() };
        let tree = Tree::from_str(svg, &options).map_err(PrintError::new)?;
        find_boxes(tree.root(), missing);
        Ok(tree)
    }

    fn has(&self, face: ID, character: char) -> bool {
        let glyph = |file: &[u8], index| Face::parse(file, index).ok()?.glyph_index(character);
        self.0.with_face_data(face, glyph).flatten().is_some()
    }

    /// The parts of a line that each font sets.
    fn split(&self, line: &str) -> Vec<String> {
        let mut runs: Vec<(Option<ID>, String)> = Vec::new();
        for character in line.chars() {
            let has = |&face: &ID| self.has(face, character);
            let clings = character.is_whitespace() || character.width() == Some(0);
            let current = runs.last().and_then(|(face, _)| face.filter(|it| clings && has(it)));
            let face = current.or_else(|| self.0.faces().map(|face| face.id).find(has));
            match runs.last_mut() {
                Some((last, run)) if *last == face => run.push(character),
                _ => runs.push((face, character.into())),
            }
        }
        runs.into_iter().map(|(_, run)| run).collect()
    }

    fn width(&self, run: &str, size: i32) -> f32 {
        // usvg drops a text that leaves no ink.
        if run.trim().is_empty() {
            return font::width(run, size);
        }
        let mut svg = Xml::new(0);
        svg.open("svg").attribute("xmlns", NAMESPACE).attribute("width", 1).attribute("height", 1);
        svg.open("text").attribute("font-size", size).attribute("xml:space", "preserve").text(run);
        let tree = self.set(&svg.finish(), &mut BTreeSet::new());
        tree.map_or_else(|_| font::width(run, size), |tree| tree.root().bounding_box().width())
    }
}

/// usvg's font fallback fails on a line with a ligature, so it gets one run for each font. It would
/// order each run by itself, so they are put in order here.
impl Typesetter for Fonts {
    fn runs(&self, line: &str, size: i32) -> Option<Vec<(String, f32)>> {
        if line.chars().all(font::has) {
            return None;
        }
        let runs = bidi::visual_runs(line).into_iter().flat_map(|(run, is_right_to_left)| {
            let parts = self.split(&run);
            match is_right_to_left {
                true => parts.iter().rev().flat_map(|part| bidi::visual_parts(part)).collect(),
                false => parts,
            }
        });
        Some(runs.map(|run| (run.clone(), self.width(&run, size))).collect())
    }
}

fn find_boxes(group: &Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            Node::Group(group) => find_boxes(group, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                missing.extend(glyphs.filter(|it| it.id.0 == 0).flat_map(|it| it.text.chars()));
            }
            Node::Path(_) | Node::Image(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_and_brackets_keep_their_places_in_either_direction() {
        let line = bidi::reopen_isolates([&*bidi::code(r#""(א) (בג) {x} ד!""#)]).remove(0);
        let runs = Fonts::default().runs(&line, 12).unwrap();
        let runs = Vec::from_iter(runs.iter().map(|(run, _)| run.as_str()));
        assert_eq!(runs, ["\"", "!", "ד", " ", "{x}", " (", "א) (בג", ")", "\""]);
    }
}
