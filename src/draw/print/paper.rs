//! What goes on each sheet of paper, which way up, and how large.
//!
//! One page is best. Otherwise each page takes the next sub-charts that fit it, and only one that
//! fits no page is cut into parts. Upright pages are preferred throughout, since they are handed
//! in with other upright pages. Arrows are shortened if that saves a page or stands one upright.

use super::Fonts;
use crate::draw::Diagram;
use crate::draw::diagram::TitleBlock;
use crate::draw::language::fill;
use crate::draw::layout::{FONT_SIZE, Layout, Point};
use crate::draw::poster::{Panel, Poster};
use crate::draw::svg::{Svg, Typesetter};

/// In points, like every `f32` length in this file.
const MARGIN: f32 = 36.0;
/// Scales, in points for each pixel, that give type of 8 and of 11 points.
pub(super) const LEGIBLE: f32 = 8.0 / FONT_SIZE as f32;
pub(super) const LARGEST: f32 = 11.0 / FONT_SIZE as f32;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paper {
    #[default]
    A4,
    Letter,
}

/// A sheet, and what heads it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Sheet<'a> {
    pub width: f32,
    pub height: f32,
    pub title_block: Option<&'a TitleBlock>,
}

pub(super) struct Page<'a> {
    pub sheet: Sheet<'a>,
    pub poster: Poster<'a>,
    pub scale: f32,
}

/// Upright, and on its side.
#[derive(Clone, Copy)]
pub(super) struct Sheets<'a>(pub [Sheet<'a>; 2]);

impl Diagram<'_> {
    pub(super) fn pages(&self, paper: Paper) -> Vec<Page<'_>> {
        let sheets = Sheets::new(paper, self.title_block.as_ref());
        match &self.worksheet {
            Some(worksheet) => worksheet.pages(self, sheets),
            None => self.chart_pages(sheets),
        }
    }

    pub(super) fn chart_pages<'a>(&'a self, sheets: Sheets<'a>) -> Vec<Page<'a>> {
        let usual = sheets.pages(Panel::all(self, Layout::new));
        let cost = |pages: &[Page]| (pages.len(), pages.iter().any(Page::is_sideways));
        if cost(&usual) == (1, false) {
            return usual;
        }
        let compact = sheets.pages(Panel::all(self, Layout::compact));
        if cost(&compact) < cost(&usual) { compact } else { usual }
    }

    /// Each page as an SVG of its sheet's shape. Without `fonts`, it is for a browser to print.
    pub(super) fn paint_pages(&self, pages: &[Page], fonts: Option<&Fonts>) -> Vec<String> {
        let paint = |(Page { sheet, poster, scale }, number): (&Page, usize)| {
            let pixels = |points: f32| (points / scale).round() as i32;
            let (size, margin) =
                (Point::new(pixels(sheet.width), pixels(sheet.height)), pixels(MARGIN));
            let origin = Point::new((size.x - poster.width) / 2, margin);
            let words = fill(self.options.language.page, &[&number, &pages.len()]);
            let place = Point::new(size.x / 2, size.y - pixels(MARGIN * 0.6));
            let footer = (pages.len() > 1).then_some((words, place));
            let typesetter = fonts.map(|fonts| fonts as &dyn Typesetter);
            Svg { size, origin, footer, ..Svg::around(self, poster, typesetter) }.paint()
        };
        pages.iter().zip(1..).map(paint).collect()
    }

    /// The pages of the PDF, each as an SVG.
    pub(crate) fn page_svgs(&self, paper: Paper) -> Vec<String> {
        self.paint_pages(&self.pages(paper), None)
    }
}

impl<'a> Sheets<'a> {
    fn new(paper: Paper, title_block: Option<&'a TitleBlock>) -> Self {
        let (short, long) = match paper {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        };
        let sheet = |(width, height)| Sheet { width, height, title_block };
        Self([(short, long), (long, short)].map(sheet))
    }

    fn pages(self, panels: Vec<Panel<'a>>) -> Vec<Page<'a>> {
        if let Some(page) = self.legible(&panels) {
            return vec![page];
        }
        let panels = Vec::from_iter(panels.into_iter().flat_map(|panel| self.parts(panel)));
        let (mut pages, mut rest) = (Vec::new(), &panels[..]);
        while !rest.is_empty() {
            let (own, later) = rest.split_at(self.page_break(rest));
            pages.push(self.legible(own).unwrap_or_else(|| self.largest(own)));
            rest = later;
        }
        // Type is one size throughout, but a page that is too wide does not shrink the others.
        let legible = pages.iter().filter(|page| page.is_legible());
        let shared = legible.map(|page| page.scale).fold(LARGEST, f32::min);
        pages.into_iter().map(|page| Page { scale: page.scale.min(shared), ..page }).collect()
    }

    fn legible(self, panels: &[Panel<'a>]) -> Option<Page<'a>> {
        self.0.into_iter().map(|sheet| sheet.page(panels)).find(Page::is_legible)
    }

    fn largest(self, panels: &[Panel<'a>]) -> Page<'a> {
        let [upright, sideways] = self.0.map(|sheet| sheet.page(panels));
        if sideways.scale > upright.scale { sideways } else { upright }
    }

    /// How many of these go on the next page. A section begins there only if it ends there too.
    fn page_break(self, panels: &[Panel<'a>]) -> usize {
        let fits = |&count: &usize| self.0[0].page(&panels[..count]).is_legible();
        let count = (2..=panels.len()).take_while(fits).last().unwrap_or(1);
        let opens_section = |&at: &usize| panels.get(at).is_none_or(|it| !it.continues_section);
        (1..=count).rfind(opens_section).unwrap_or(count)
    }

    fn parts(self, panel: Panel<'a>) -> Vec<Panel<'a>> {
        let alone = std::slice::from_ref(&panel);
        if self.legible(alone).is_some() {
            return vec![panel];
        }
        let Self([upright, sideways]) = self;
        let whole = upright.page(alone).poster;
        let width = whole.width as f32;
        let sheet = if width * LEGIBLE <= upright.room().0 { upright } else { sideways };
        let scale = LEGIBLE.min(sheet.room().0 / width);
        let banners = whole.height - panel.extent().height;
        panel.parts((sheet.room().1 / scale) as i32 - banners)
    }
}

impl<'a> Sheet<'a> {
    pub fn room(self) -> (f32, f32) {
        (self.width - 2.0 * MARGIN, self.height - 2.0 * MARGIN)
    }

    /// Packs panels in several ways, and keeps the first that shows them largest.
    fn page(self, panels: &[Panel<'a>]) -> Page<'a> {
        let (width, height) = self.room();
        let packed = |packing: f32, depth: f32| {
            let [across, down] = [width, depth].map(|points| (points / packing) as i32);
            let poster = Poster::within(self.title_block, panels, across, down);
            let scale = LARGEST.min(width / poster.width as f32).min(height / poster.height as f32);
            Page { sheet: self, poster, scale }
        };
        let scales = [LARGEST, (LARGEST + LEGIBLE) / 2.0, LEGIBLE];
        let ways = [0.0, height].into_iter().flat_map(|depth| scales.map(|it| packed(it, depth)));
        let larger =
            |best: Page<'a>, next: Page<'a>| if next.scale > best.scale { next } else { best };
        ways.reduce(larger).unwrap_or_else(|| packed(LEGIBLE, 0.0))
    }
}

impl Page<'_> {
    fn is_sideways(&self) -> bool {
        self.sheet.width > self.sheet.height
    }

    fn is_legible(&self) -> bool {
        self.scale >= LEGIBLE
    }
}
