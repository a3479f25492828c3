//! A worksheet: the chart, what it is given and an empty trace table, and then an answer sheet.

use super::paper::{LARGEST, LEGIBLE, Page, Sheet, Sheets};
use crate::draw::diagram::TitleBlock;
use crate::draw::face::prose;
use crate::draw::layout::{FONT_SIZE, LINE_HEIGHT, Layout, Point, Rect};
use crate::draw::packing::GUTTER;
use crate::draw::poster::{BOX_INSET, BoxKind, Panel, Poster, TextBox};
use crate::draw::wrap::wrap;
use crate::draw::{Diagram, font};

const NAME_LINE: &str = "Name: ________________________";
/// Room to write in by hand, in pixels.
const MIN_COLUMN_WIDTH: i32 = 62;
const ROW_PADDING: i32 = 12;
/// Characters in a line of a cell, and lines in a cell.
const CELL_COLUMNS: usize = 30;
const MAX_LINES: usize = 12;
/// The instructions are as wide as the table, and no narrower than this many characters.
const MIN_INSTRUCTION_COLUMNS: i32 = 34;
const CHARACTER_WIDTH: i32 = 7;

/// The lines of each cell.
type Row = Vec<Vec<String>>;

#[derive(Debug, Clone)]
pub(in crate::draw) struct Worksheet {
    instructions: Vec<String>,
    widths: Vec<i32>,
    /// Both start with the header.
    blank: Vec<Row>,
    answers: Vec<Row>,
    answers_title: TitleBlock,
}

impl Diagram<'_> {
    /// Its PDF is then a worksheet. The first row of each table is its header.
    pub(crate) fn with_worksheet(
        mut self,
        instructions: &[String],
        tables: [Vec<Vec<String>>; 2],
    ) -> Self {
        let cell = |text: &String| {
            let mut lines = wrap(&prose(text), CELL_COLUMNS);
            if lines.len() > MAX_LINES {
                lines.splice(MAX_LINES.., ["…".into()]);
            }
            lines
        };
        let [blank, answers] = tables.map(|rows| {
            Vec::from_iter(rows.iter().map(|row| Row::from_iter(row.iter().map(cell))))
        });
        let width = |column: usize| {
            let lines = answers.iter().flat_map(|row| &row[column]);
            let widest = lines.map(|line| font::width(line, FONT_SIZE)).fold(0.0, f32::max);
            MIN_COLUMN_WIDTH.max(widest.ceil() as i32 + 2 * BOX_INSET)
        };
        let widths = Vec::from_iter((0..answers[0].len()).map(width));
        let columns = MIN_INSTRUCTION_COLUMNS.max(widths.iter().sum::<i32>() / CHARACTER_WIDTH);
        let instructions = wrap(&prose(&instructions.join("\n")), columns as usize);

        let title = self.title().map_or("Trace table".into(), prose);
        let answers_title = TitleBlock { title: Some(format!("{title}: answers")), name: None };
        self.title_block = Some(TitleBlock { title: Some(title), name: Some(NAME_LINE.into()) });
        let is_alone = self.sub_charts.len() == 1;
        self.sub_charts[0].heading = (!is_alone).then(|| self.options.language.main.into());
        self.worksheet = Some(Worksheet { instructions, widths, blank, answers, answers_title });
        self
    }
}

impl Worksheet {
    pub(super) fn words(&self) -> impl Iterator<Item = &String> {
        self.answers.iter().flatten().flatten().chain(&self.instructions)
    }

    /// The table stands beside the chart if both fit one sheet. The answers start a sheet of their own.
    pub(super) fn pages<'a>(&'a self, diagram: &'a Diagram, sheets: Sheets<'a>) -> Vec<Page<'a>> {
        let layouts = [Layout::new, Layout::compact].map(|it| Panel::all(diagram, it));
        let together = sheets.0.iter().find_map(|&sheet| {
            let pages = layouts.iter().filter_map(|panels| self.beside(panels, sheet));
            pages.max_by(|one, other| one.scale.total_cmp(&other.scale))
        });
        let apart =
            || diagram.chart_pages(sheets).into_iter().chain(self.alone(&self.blank, sheets));
        let mut pages = together.map_or_else(|| apart().collect(), |page| vec![page]);
        let title_block = Some(&self.answers_title);
        let sheets = Sheets(sheets.0.map(|sheet| Sheet { title_block, ..sheet }));
        pages.extend(self.alone(&self.answers, sheets));
        pages
    }

    fn beside<'a>(&self, panels: &[Panel<'a>], sheet: Sheet<'a>) -> Option<Page<'a>> {
        const SIZES: u8 = 6;
        let mut scales =
            (0..=SIZES).map(|it| LARGEST - (LARGEST - LEGIBLE) * f32::from(it) / f32::from(SIZES));
        scales.find_map(|scale| {
            let [width, height] = <[_; 2]>::from(sheet.room()).map(|it| (it / scale) as i32);
            let left = width - self.width();
            let mut poster = Poster::within(sheet.title_block, panels, left - GUTTER, height);
            let right = |(panel, at): &(Panel, Point)| at.x + panel.axis() + panel.extent().right;
            // A section's heading would run across the table.
            let is_clear = poster.banners.len() == 1
                && poster.panels.iter().all(|it| right(it) + GUTTER <= left);
            let top = Poster::within(sheet.title_block, &[], 0, 0).height;
            let rest = self.add(&mut poster, Point::new(left, top), height, &self.blank, 1);
            let fits = is_clear && poster.width <= width && poster.height <= height;
            (fits && rest == self.blank.len()).then_some(Page { sheet, poster, scale })
        })
    }

    /// A table with no chart, on as many sheets as it takes.
    fn alone<'a>(&self, rows: &[Row], Sheets([upright, sideways]): Sheets<'a>) -> Vec<Page<'a>> {
        let banner = Poster::within(upright.title_block, &[], 0, 0);
        let scale =
            |sheet: Sheet| LARGEST.min(sheet.room().0 / self.width().max(banner.width) as f32);
        let sheet = if scale(upright) >= LEGIBLE { upright } else { sideways };
        let (scale, mut pages, mut next) = (scale(sheet), Vec::new(), 1);
        while next < rows.len() || pages.is_empty() {
            let (mut poster, bottom) = (banner.clone(), (sheet.room().1 / scale) as i32);
            poster.width = (sheet.room().0 / scale) as i32;
            next = self.add(&mut poster, Point::new(0, banner.height), bottom, rows, next);
            pages.push(Page { sheet, poster, scale });
        }
        pages
    }

    /// Adds the header and the rows from `first` on that fit above `bottom`, and gives the next row.
    /// The instructions go above the first row of all.
    fn add(
        &self,
        poster: &mut Poster,
        at: Point,
        bottom: i32,
        rows: &[Row],
        first: usize,
    ) -> usize {
        let mut top = at.y;
        if first == 1 {
            let size = Point::new(self.width(), height(self.instructions.len()));
            let (bounds, lines) = (Rect::between(at, at + size), self.instructions.clone());
            poster.boxes.push(TextBox { kind: BoxKind::Plain, bounds, lines });
            top = bounds.bottom + ROW_PADDING / 2;
        }
        let mut next = first;
        for number in [0].into_iter().chain(first..rows.len()) {
            let height = height(rows[number].iter().map(Vec::len).max().unwrap_or(1));
            if number > first && top + height > bottom {
                break;
            }
            let kind = if number == 0 { BoxKind::Header } else { BoxKind::Cell };
            let mut left = at.x;
            for (lines, width) in rows[number].iter().zip(&self.widths) {
                let bounds = Rect { left, top, right: left + width, bottom: top + height };
                poster.boxes.push(TextBox { kind, bounds, lines: lines.clone() });
                left = bounds.right;
            }
            (top, next) = (top + height, first.max(number + 1));
        }
        (poster.width, poster.height) =
            (poster.width.max(at.x + self.width()), poster.height.max(top));
        next
    }

    fn width(&self) -> i32 {
        let lines = self.instructions.iter().map(|line| font::width(line, FONT_SIZE).ceil() as i32);
        lines.fold(self.widths.iter().sum(), i32::max)
    }
}

fn height(lines: usize) -> i32 {
    lines as i32 * LINE_HEIGHT + ROW_PADDING
}
