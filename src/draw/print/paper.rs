//! What goes on each sheet of paper, which way up, and how large.
//!
//! One page is best, then a page for each sub-chart, and only then a sub-chart in parts. Upright
//! pages are preferred throughout, since they are handed in with other upright pages.

use crate::draw::layout::FONT_SIZE;
use crate::draw::{Drawing, Panel, Poster};

/// In points, like every `f32` length in this file.
pub(super) const MARGIN: f32 = 36.0;
/// Scales, in points for each pixel, that give type of 8 and of 11 points.
pub(super) const LEGIBLE: f32 = 8.0 / FONT_SIZE as f32;
const LARGEST: f32 = 11.0 / FONT_SIZE as f32;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Sheet {
    pub width: f32,
    pub height: f32,
}

pub(super) struct Page<'a> {
    pub sheet: Sheet,
    pub poster: Poster<'a>,
    pub scale: f32,
}

impl Paper {
    pub(super) fn pages<'a>(self, drawing: &Drawing<'a>) -> Vec<Page<'a>> {
        let panels = Panel::all(drawing);
        if let Some(page) = self.one_page(&panels) {
            return vec![page];
        }
        let pages = |panel| match self.one_page(std::slice::from_ref(&panel)) {
            Some(page) => vec![page],
            None => self.in_parts(panel),
        };
        panels.into_iter().flat_map(pages).collect()
    }

    /// Upright, and on its side.
    fn sheets(self) -> [Sheet; 2] {
        let (short, long) = match self {
            Self::A4 => (595.28, 841.89),
            Self::Letter => (612.0, 792.0),
        };
        [Sheet { width: short, height: long }, Sheet { width: long, height: short }]
    }

    fn one_page<'a>(self, panels: &[Panel<'a>]) -> Option<Page<'a>> {
        let best = |sheet: Sheet| {
            let packed = [LARGEST, (LARGEST + LEGIBLE) / 2.0, LEGIBLE]
                .map(|scale| sheet.page(panels.to_vec(), scale));
            packed.into_iter().max_by(|one, other| one.scale.total_cmp(&other.scale))
        };
        self.sheets().into_iter().filter_map(best).find(|page| page.scale >= LEGIBLE)
    }

    fn in_parts(self, panel: Panel) -> Vec<Page> {
        let [upright, sideways] = self.sheets();
        let width = Poster::within(vec![panel.clone()], 0).width as f32;
        let sheet = if width * LEGIBLE <= upright.room().0 { upright } else { sideways };
        let scale = LEGIBLE.min(sheet.room().0 / width);
        let parts = panel.parts((sheet.room().1 / scale) as i32);
        let pages: Vec<_> = parts.into_iter().map(|part| sheet.page(vec![part], scale)).collect();
        // All parts share one scale, unless one must be smaller than is legible.
        let shared = pages.iter().map(|page| page.scale).fold(LARGEST, f32::min).max(LEGIBLE);
        pages.into_iter().map(|page| Page { scale: page.scale.min(shared), ..page }).collect()
    }
}

impl Sheet {
    fn room(self) -> (f32, f32) {
        (self.width - 2.0 * MARGIN, self.height - 2.0 * MARGIN)
    }

    /// Packs panels as for one scale, and then shows them as large as they will go.
    fn page(self, panels: Vec<Panel>, packing: f32) -> Page {
        let (width, height) = self.room();
        let poster = Poster::within(panels, (width / packing) as i32);
        let scale = LARGEST.min(width / poster.width as f32).min(height / poster.height as f32);
        Page { sheet: self, poster, scale }
    }
}
