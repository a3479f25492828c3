//! PNG: the SVG's picture in pixels.

use std::collections::BTreeSet;

use resvg::tiny_skia::{Pixmap, Transform};

use super::{Fonts, Print, PrintError};
use crate::base::Picture;
use crate::draw::Diagram;
use crate::draw::svg::Svg;

/// Each takes four bytes, and as many again while it is encoded.
const MAX_PIXELS: f32 = 64e6;
/// Browsers and many viewers show nothing longer.
const MAX_SIDE_LENGTH: f32 = 32_000.0;
/// Below this, no word can be read.
const LEAST_LEGIBLE: f32 = 0.5;

impl Diagram<'_> {
    /// A `scale` that would make too large a picture is reduced, for as long as it stays legible.
    pub(crate) fn png(&self, fonts: &Fonts, scale: f32) -> Result<Print, PrintError> {
        let poster = self.poster();
        let svg = Svg::around(self, &poster, Some(fonts));
        let (width, height) = (svg.size.x as f32, svg.size.y as f32);
        let most = (MAX_PIXELS / (width * height)).sqrt().min(MAX_SIDE_LENGTH / width.max(height));
        let most = (most * 100.0).floor() / 100.0;
        let pixels = |scale: f32| [width, height].map(|side| (side * scale).ceil() as u32);
        let warning = (scale > most).then(|| {
            let [width, height] = pixels(scale);
            let size = format!("{width} by {height} pixels");
            format!("at scale {scale} this picture would be {size}, which is too large")
        });
        if let Some(warning) = warning.as_ref().filter(|_| most < LEAST_LEGIBLE) {
            return Err(PrintError::new(warning));
        }
        let scale = scale.min(most);
        let [width, height] = pixels(scale);
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| {
            PrintError::new(format!("at scale {scale} this picture has no pixels"))
        })?;
        pixmap.fill(resvg::tiny_skia::Color::WHITE);
        let mut missing = BTreeSet::new();
        let tree = fonts.set(&svg.paint(), &mut missing)?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        let warning = warning.map(|warning| format!("{warning}, so it is drawn at scale {scale}"));
        Ok(Print { bytes: pixmap.encode_png().map_err(PrintError::new)?, missing, warning })
    }
}

/// The turtle's picture, at twice the size of its SVG.
pub fn picture_png(picture: &Picture) -> Result<Vec<u8>, PrintError> {
    let tree = Fonts::default().set(&picture.to_svg(), &mut BTreeSet::new())?;
    let size = tree.size().to_int_size();
    let mut pixmap = Pixmap::new(2 * size.width(), 2 * size.height())
        .ok_or_else(|| PrintError::new("this picture has no pixels"))?;
    resvg::render(&tree, Transform::from_scale(2.0, 2.0), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(PrintError::new)
}
