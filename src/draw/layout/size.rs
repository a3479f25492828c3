//! How large each shape must be for its text, measured in the real font.

use super::geometry::{GRID, Heading, Point, Rect, snap};
use super::{Label, Note};
use crate::draw::wrap::wrap;
use crate::draw::{Face, Symbol, font};

pub const FONT_SIZE: i32 = 13;
/// For notes, and for the words beside arrows.
pub const SMALL_FONT_SIZE: i32 = 12;
pub const LINE_HEIGHT: i32 = 16;
/// How far a parallelogram leans, and how far a hexagon's corners stand out.
pub const SLANT: i32 = 14;

/// The length of line that is kept beside a corner for its label.
pub(super) const LABEL_ROOM: i32 = 40;
const PADDING: f32 = 9.0;
const STATEMENT_COLUMNS: usize = 44;
const NOTE_COLUMNS: usize = 24;

/// A block's face with its text wrapped. Its shape and its note are each centred on the origin.
pub(super) struct SizedFace {
    pub symbol: Symbol,
    pub text: Vec<String>,
    pub bounds: Rect,
    pub note: Option<Note>,
}

impl SizedFace {
    pub fn new(face: &Face) -> Self {
        let boxed = |columns, extra: i32| boxed(&face.text, columns, FONT_SIZE, extra as f32);
        let (text, bounds) = match face.symbol {
            Symbol::Decision => diamond(&face.text),
            Symbol::Pass if face.text.is_empty() => {
                (Vec::new(), Rect::around(Point::default(), 2 * GRID, GRID))
            }
            Symbol::Data | Symbol::Each => boxed(30, SLANT - 4),
            Symbol::Terminator => boxed(36, 6),
            Symbol::Subroutine => boxed_statements(&face.text, 6.0),
            Symbol::Process => boxed_statements(&face.text, 0.0),
            _ => boxed(36, 0),
        };
        let note = face.note.as_deref().map(|note| {
            let (text, bounds) = self::boxed(note, NOTE_COLUMNS, SMALL_FONT_SIZE, -3.0);
            Note { bounds, text }
        });
        Self { symbol: face.symbol, text, bounds, note }
    }
}

/// Long text gets longer lines, so that its shape grows both ways and does not become a tower.
fn lines(text: &str, columns: usize) -> Vec<String> {
    let columns = columns.max((2 * text.len()).isqrt().min(80));
    wrap(text, columns)
}

/// A statement that takes several lines is set apart from its neighbours by an empty line.
fn boxed_statements(text: &str, extra: f32) -> (Vec<String>, Rect) {
    let is_whole = |statement: &str| wrap(statement, STATEMENT_COLUMNS).len() == 1;
    let statements = Vec::from_iter(text.split('\n'));
    let groups = statements.chunk_by(|one, next| is_whole(one) && is_whole(next));
    let text = Vec::from_iter(groups.map(|group| group.join("\n"))).join("\n\n");
    boxed(&text, STATEMENT_COLUMNS, FONT_SIZE, extra)
}

fn boxed(text: &str, columns: usize, size: i32, extra: f32) -> (Vec<String>, Rect) {
    let lines = lines(text, columns);
    let widest = lines.iter().map(|line| font::width(line, size)).fold(0.0, f32::max);
    let half_width = snap(widest / 2.0 + PADDING + extra).max(5 * GRID);
    let bounds =
        Rect::around(Point::default(), half_width, (lines.len() as i32 + 1) * LINE_HEIGHT / 2);
    (lines, bounds)
}

/// The most compact diamond of those that each way of wrapping allows.
fn diamond(text: &str) -> (Vec<String>, Rect) {
    let fits = [30, 22].into_iter().flat_map(|columns| {
        let lines = lines(text, columns);
        let widths: Vec<f32> = lines.iter().map(|line| font::width(line, FONT_SIZE)).collect();
        let least = (lines.len() as i32 + 2) * LINE_HEIGHT / 2;
        let step = GRID * (1 + lines.len() as i32 / 6);
        (0..8).map(move |taller| (lines.clone(), diamond_around(&widths, least + taller * step)))
    });
    // Height costs more than width, since pages run out of it first. Very flat shapes cost extra.
    let cost = |(_, bounds): &(_, Rect)| {
        bounds.width() + 3 * bounds.height() + 4 * (bounds.width() - 3 * bounds.height()).max(0)
    };
    fits.min_by_key(cost).unwrap_or_default()
}

/// The narrowest diamond of this height whose sides clear the outer corner of every line.
fn diamond_around(widths: &[f32], half_height: i32) -> Rect {
    let middle = (widths.len() as f32 - 1.0) / 2.0;
    let needed = widths.iter().enumerate().map(|(row, width)| {
        let from_middle =
            (row as f32 - middle).abs() * LINE_HEIGHT as f32 + FONT_SIZE as f32 / 2.0 + 1.0;
        (width / 2.0 + 3.0) / (1.0 - from_middle / half_height as f32)
    });
    Rect::around(Point::default(), snap(needed.fold(48.0, f32::max)), half_height)
}

impl Symbol {
    /// How far inside its bounds each side is, half way down.
    pub(crate) fn inset(self) -> i32 {
        if self == Self::Data { SLANT / 2 } else { 0 }
    }
}

impl Label {
    /// Above a line that leaves sideways, and to the right of one that goes down.
    pub(super) fn beside(corner: Point, heading: Heading, word: &'static str) -> Self {
        let width = font::width(word, SMALL_FONT_SIZE).ceil() as i32;
        let offset = match heading {
            Heading::Right => Point::new(4, -17),
            Heading::Left => Point::new(-4 - width, -17),
            Heading::Down | Heading::Up => Point::new(7, 1),
        };
        let origin = corner + offset;
        Self { word, bounds: Rect::between(origin, origin + Point::new(width, 14)) }
    }
}
