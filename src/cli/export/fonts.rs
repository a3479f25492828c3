//! The system's fonts, which are searched only for characters that the bundled font lacks.

use std::collections::BTreeSet;

use lozenge::draw::{Diagram, Fonts};
use resvg::usvg::fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use ttf_parser::Face;

pub fn for_diagram(diagram: &Diagram) -> Fonts {
    let (mut fonts, mut wanted) = (Fonts::default(), diagram.missing_characters());
    if wanted.is_empty() {
        return fonts;
    }
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| (preference(face), &face.post_script_name));
    for face in faces {
        if wanted.is_empty() {
            break;
        }
        system.with_face_data(face.id, |file, index| {
            if remove_covered(&mut wanted, file, index) {
                fonts.add(file.to_vec());
            }
        });
    }
    fonts
}

/// Plain upright sans-serif faces come first, since they match the bundled one.
fn preference(face: &FaceInfo) -> [bool; 5] {
    [
        face.style != Style::Normal,
        face.weight != Weight::NORMAL,
        face.stretch != Stretch::Normal,
        face.monospaced,
        !face.post_script_name.contains("Sans"),
    ]
}

/// Removes the characters that a face has outlines for, and tells whether there were any.
fn remove_covered(wanted: &mut BTreeSet<char>, file: &[u8], index: u32) -> bool {
    let Ok(face) = Face::parse(file, index) else { return false };
    let before = wanted.len();
    wanted.retain(|&it| face.glyph_index(it).and_then(|id| face.glyph_bounding_box(id)).is_none());
    wanted.len() < before
}
