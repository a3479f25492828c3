//! PDF with real text: each page is an SVG of the sheet's shape, which svg2pdf translates.

use std::collections::{BTreeMap, BTreeSet};

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::ConversionOptions;

use super::paper::{LEGIBLE, MARGIN, Page, Sheet};
use super::{Fonts, Paper, Print, PrintError};
use crate::draw::Drawing;
use crate::draw::layout::{FONT_SIZE, Point};
use crate::draw::svg::Svg;

const PICTURE: Name = Name(b"Chart");

pub fn pdf(drawing: &Drawing, fonts: &Fonts, paper: Paper) -> Result<Print, PrintError> {
    let pages = paper.pages(drawing);
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let [catalog, root, info] = [(); 3].map(|()| next.bump());
    let (mut kids, mut missing) = (Vec::new(), BTreeSet::new());
    for (page, number) in pages.iter().zip(1..) {
        let footer = (pages.len() > 1).then(|| format!("Page {number} of {}", pages.len()));
        let tree = fonts.set(&svg(drawing, fonts, page, footer), &mut missing)?;
        let (chunk, picture) =
            svg2pdf::to_chunk(&tree, ConversionOptions::default()).map_err(PrintError::new)?;
        let mut numbers = BTreeMap::new();
        chunk.renumber_into(&mut pdf, |old| *numbers.entry(old).or_insert_with(|| next.bump()));
        kids.push(add_page(&mut pdf, &mut next, root, page.sheet, numbers[&picture]));
    }
    pdf.catalog(catalog).pages(root);
    pdf.pages(root).count(kids.len() as i32).kids(kids);
    let title = drawing.chart.header.title.as_deref().unwrap_or("Flowchart");
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("Lozenge"));
    Ok(Print { bytes: pdf.finish(), missing, warning: small_type(&pages) })
}

/// The whole sheet, with the poster centred under its top margin.
fn svg(drawing: &Drawing, fonts: &Fonts, page: &Page, footer: Option<String>) -> String {
    let Page { sheet, poster, scale } = page;
    let pixels = |points: f32| (points / scale).round() as i32;
    let size = Point::new(pixels(sheet.width), pixels(sheet.height));
    let origin = Point::new((size.x - poster.width) / 2, pixels(MARGIN));
    let footer = footer.map(|words| (words, Point::new(size.x / 2, size.y - pixels(MARGIN * 0.6))));
    Svg { size, origin, footer, ..Svg::around(drawing, poster, Some(fonts)) }.paint()
}

fn add_page(pdf: &mut Pdf, next: &mut Ref, root: Ref, sheet: Sheet, picture: Ref) -> Ref {
    let (id, contents) = (next.bump(), next.bump());
    let mut page = pdf.page(id);
    page.parent(root).media_box(Rect::new(0.0, 0.0, sheet.width, sheet.height)).contents(contents);
    page.resources().x_objects().pair(PICTURE, picture);
    page.finish();
    // svg2pdf makes every picture one point square.
    let mut content = Content::new();
    content.transform([sheet.width, 0.0, 0.0, sheet.height, 0.0, 0.0]).x_object(PICTURE);
    pdf.stream(contents, &content.finish());
    id
}

fn small_type(pages: &[Page]) -> Option<String> {
    let (page, number) =
        pages.iter().zip(1..).min_by(|one, other| one.0.scale.total_cmp(&other.0.scale))?;
    let points = page.scale * FONT_SIZE as f32;
    (page.scale < 0.99 * LEGIBLE).then(|| {
        format!("to fit the paper, the words on page {number} are only {points:.1} points high")
    })
}
