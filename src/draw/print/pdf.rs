//! PDF with real text: each page is an SVG of the sheet's shape, which svg2pdf translates.

use std::collections::{BTreeMap, BTreeSet};

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, TextStr};
use svg2pdf::ConversionOptions;

use super::paper::{LEGIBLE, Page, Sheet};
use super::{Fonts, Paper, Print, PrintError};
use crate::draw::Diagram;
use crate::draw::layout::FONT_SIZE;

const PICTURE: Name = Name(b"Chart");

impl Diagram<'_> {
    pub(crate) fn pdf(&self, fonts: &Fonts, paper: Paper) -> Result<Print, PrintError> {
        let pages = self.pages(paper);
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, root, info] = [(); 3].map(|()| next.bump());
        let (mut kids, mut missing) = (Vec::new(), BTreeSet::new());
        for (page, svg) in pages.iter().zip(self.paint_pages(&pages, Some(fonts))) {
            let tree = fonts.set(&svg, &mut missing)?;
            let (chunk, picture) =
                svg2pdf::to_chunk(&tree, ConversionOptions::default()).map_err(PrintError::new)?;
            let mut numbers = BTreeMap::new();
            chunk.renumber_into(&mut pdf, |old| *numbers.entry(old).or_insert_with(|| next.bump()));
            kids.push(add_page(&mut pdf, &mut next, root, page.sheet, numbers[&picture]));
        }
        pdf.catalog(catalog).pages(root);
        pdf.pages(root).count(kids.len() as i32).kids(kids);
        let mut info = pdf.document_info(info);
        info.title(TextStr(self.title().unwrap_or("Flowchart"))).producer(TextStr("Lozenge"));
        self.options.name.iter().for_each(|name| _ = info.author(TextStr(name)));
        info.finish();
        Ok(Print { bytes: pdf.finish(), missing, warning: small_type(&pages) })
    }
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
