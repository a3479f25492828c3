//! One sheet: any title block, and then each section's sub-charts, each under its heading.

use std::rc::Rc;

use super::diagram::TitleBlock;
use super::layout::{Layout, Point, Rect};
use super::packing::{Extent, GUTTER, pack};
use super::wrap::{MAX_COLUMNS, wrap};
use super::{Diagram, SubChart, font};

pub(super) const HEADING_SIZE: i32 = 17;
pub(super) const HEADING_LINE: i32 = 22;
const UNDER_HEADING: i32 = 10;
const TITLE_SIZE: i32 = 22;
const SECTION_SIZE: i32 = 19;
pub(super) const NAME_SIZE: i32 = 15;
pub(super) const BANNER_LINE: i32 = 28;
pub(super) const BOX_INSET: i32 = 7;
const UNDER_BANNER: i32 = 14;

/// A sub-chart, or one page's part of it, and its heading.
#[derive(Debug, Clone)]
pub(super) struct Panel<'a> {
    pub sub_chart: &'a SubChart<'a>,
    pub heading: Vec<String>,
    /// Shared, since a panel is tried on many sheets.
    pub layout: Rc<Layout>,
    /// Whether an earlier panel is in the same section.
    pub continues_section: bool,
}

/// Words on a rule across the sheet: the title block, or a section's heading.
#[derive(Debug, Clone)]
pub(super) struct Banner {
    pub class: &'static str,
    pub size: i32,
    pub lines: Vec<String>,
    /// At the right-hand end.
    pub name: Vec<String>,
    pub top: i32,
}

/// Lines that are set flush left: a cell of a table, or the words above one.
#[derive(Debug, Clone)]
#[cfg_attr(not(feature = "print"), allow(dead_code))]
pub(super) struct TextBox {
    pub kind: BoxKind,
    pub bounds: Rect,
    pub lines: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "print"), allow(dead_code))]
pub(super) enum BoxKind {
    Plain,
    Header,
    Cell,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Poster<'a> {
    pub width: i32,
    pub height: i32,
    pub banners: Vec<Banner>,
    /// Each with the place of its layout's origin.
    pub panels: Vec<(Panel<'a>, Point)>,
    pub boxes: Vec<TextBox>,
}

impl<'a> Panel<'a> {
    pub fn new(sub_chart: &'a SubChart<'a>, layout: Layout) -> Self {
        let heading = lines(sub_chart.heading.as_deref());
        Self { sub_chart, heading, layout: layout.into(), continues_section: false }
    }

    pub fn all(diagram: &'a Diagram, lay_out: fn(&SubChart) -> Layout) -> Vec<Self> {
        let panel = |(position, sub_chart)| Self {
            continues_section: position > 0,
            ..Self::new(sub_chart, lay_out(sub_chart))
        };
        diagram.sections().flat_map(|section| section.iter().enumerate().map(panel)).collect()
    }

    /// Splits it into parts that are no taller than `height`, headings included.
    #[cfg(feature = "print")]
    pub fn parts(self, height: i32) -> Vec<Self> {
        let heading = self.continued(self.sub_chart.heading.as_deref());
        let later = Self { heading, continues_section: true, ..self.clone() };
        let pages = Layout::clone(&self.layout).pages(height - later.headroom()).into_iter();
        let mut parts = Vec::from_iter(pages.map(|it| Self { layout: it.into(), ..later.clone() }));
        parts[0] = Self { layout: Rc::clone(&parts[0].layout), ..self };
        parts
    }

    fn continued(&self, heading: Option<&str>) -> Vec<String> {
        let continued = self.sub_chart.wording.language.continued;
        lines(Some(format!("{} ({continued})", heading.unwrap_or_default()).trim_start()))
    }

    /// Where its main line is, over which the heading is centred.
    pub fn axis(&self) -> i32 {
        self.layout.shapes.first().map_or(0, |first| first.bounds.centre().x)
    }

    /// The room above its layout.
    pub fn headroom(&self) -> i32 {
        let lines = self.heading.len() as i32;
        if lines == 0 { 0 } else { lines * HEADING_LINE + UNDER_HEADING }
    }

    pub fn extent(&self) -> Extent {
        let half = (widest(&self.heading, HEADING_SIZE) + 1) / 2;
        let (left, right) = (half.max(self.axis()), half.max(self.layout.width - self.axis()));
        Extent { left, right, height: self.headroom() + self.layout.height }
    }

    fn section_banner(&self) -> Option<Banner> {
        let heading = Some(self.sub_chart.section.as_deref()?);
        let lines = if self.continues_section { self.continued(heading) } else { lines(heading) };
        Some(Banner { class: "section", size: SECTION_SIZE, lines, name: Vec::new(), top: 0 })
    }
}

impl Banner {
    fn of_title(TitleBlock { title, name }: &TitleBlock) -> Self {
        let [lines, name] = [title, name].map(|words| lines(words.as_deref()));
        Self { class: "title", size: TITLE_SIZE, lines, name, top: 0 }
    }

    /// The height of its rule.
    pub fn bottom(&self) -> i32 {
        self.top + BANNER_LINE * self.lines.len().max(self.name.len()) as i32
    }
}

impl<'a> Poster<'a> {
    /// Somewhat wider than it is tall, as screens are.
    pub fn new(title_block: Option<&TitleBlock>, panels: &[Panel<'a>]) -> Self {
        let area = |Extent { left, right, height }| {
            i64::from(left + right + GUTTER) * i64::from(height + GUTTER)
        };
        let area: i64 = panels.iter().map(Panel::extent).map(area).sum();
        Self::within(title_block, panels, (2 * area).isqrt().max(1_500) as i32, 0)
    }

    /// One layout with no heading.
    pub fn bare(panel: Panel<'a>) -> Self {
        let (width, height) = (panel.layout.width, panel.layout.height);
        let panel = Panel { heading: Vec::new(), ..panel };
        Self { width, height, panels: vec![(panel, Point::default())], ..Self::default() }
    }

    /// Packs each section to this `width`, in columns of at least this `depth`.
    pub fn within(
        title_block: Option<&TitleBlock>,
        panels: &[Panel<'a>],
        width: i32,
        depth: i32,
    ) -> Self {
        let mut poster = Self::default();
        title_block.into_iter().for_each(|block| poster.add_banner(Banner::of_title(block)));
        for section in panels.chunk_by(|_, next| next.continues_section) {
            poster.leave_gutter();
            section[0].section_banner().into_iter().for_each(|banner| poster.add_banner(banner));
            let extents = Vec::from_iter(section.iter().map(Panel::extent));
            let mut panels = section.iter();
            for (position, row) in pack(&extents, width, depth - poster.height).iter().enumerate() {
                poster.height += if position > 0 { GUTTER } else { 0 };
                for (place, panel) in row.places.iter().zip(&mut panels) {
                    let origin = Point::new(-panel.axis(), poster.height + panel.headroom());
                    poster.panels.push((panel.clone(), *place + origin));
                }
                poster.width = poster.width.max(row.size.x);
                poster.height += row.size.y;
            }
        }
        poster
    }

    fn leave_gutter(&mut self) {
        self.height += if self.panels.is_empty() { 0 } else { GUTTER };
    }

    fn add_banner(&mut self, banner: Banner) {
        let banner = Banner { top: self.height, ..banner };
        let width = widest(&banner.lines, banner.size) + GUTTER + widest(&banner.name, NAME_SIZE);
        (self.width, self.height) = (self.width.max(width), banner.bottom() + UNDER_BANNER);
        self.banners.push(banner);
    }
}

fn lines(heading: Option<&str>) -> Vec<String> {
    heading.map_or(Vec::new(), |heading| wrap(heading, MAX_COLUMNS))
}

fn widest(lines: &[String], size: i32) -> i32 {
    lines.iter().map(|line| font::width(line, size).ceil() as i32).max().unwrap_or(0)
}
