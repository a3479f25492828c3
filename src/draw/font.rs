//! The font that pictures are set in, and how wide text is in it.

use std::sync::LazyLock;

use ttf_parser::Face;
use unicode_width::UnicodeWidthChar;

/// The width in ems that is allowed for each column of a character that this font lacks.
const FOREIGN_COLUMN: f32 = 0.75;

/// DejaVu Sans Condensed. It is about as wide as Arial, which stands in where it is not installed.
pub(super) fn bytes() -> &'static [u8] {
    dejavu::sans_condensed::regular()
}

static FACE: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(bytes(), 0).ok());

/// In pixels, without kerning, which only ever brings these letters closer.
pub(super) fn width(text: &str, size: i32) -> f32 {
    let foreign = |character: char| character.width().unwrap_or(1) as f32 * FOREIGN_COLUMN;
    text.chars().map(|it| advance(it).unwrap_or_else(|| foreign(it))).sum::<f32>() * size as f32
}

pub(super) fn has(character: char) -> bool {
    advance(character).is_some()
}

/// Whether [`width`] is exact. It is an upper bound for joined scripts and missing characters.
pub(super) fn is_exact(text: &str) -> bool {
    text.chars().all(|it| matches!(it, ..'\u{590}' | '\u{1e00}'..'\u{2c00}') && has(it))
}

/// In ems, if the font has the character.
fn advance(character: char) -> Option<f32> {
    let face = FACE.as_ref()?;
    let units = face.glyph_hor_advance(face.glyph_index(character)?)?;
    Some(f32::from(units) / f32::from(face.units_per_em()))
}
