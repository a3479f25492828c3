//! A chart as a diagram.
//!
//! A [`Drawing`] settles which sub-charts are shown and the [`Face`] of each block, so that every
//! format says the same. [`svg`] paints our own `layout`, and PNG and PDF are made from that.
//! [`dot`] and [`mermaid`] leave the geometry to another program, and steer it with a grid that
//! says which blocks stand under which.

mod coverage;
mod dot;
mod face;
mod font;
mod grid;
pub(crate) mod layout;
mod mermaid;
mod poster;
#[cfg(feature = "print")]
mod print;
mod svg;
mod text;
mod theme;
mod wrap;

use std::fmt::{self, Display, Formatter};

pub use coverage::{coverage, path};
pub use dot::dot;
pub use face::{Face, Symbol};
pub use mermaid::{Mermaid, mermaid};
#[cfg(feature = "print")]
pub(crate) use poster::{Panel, Poster};
#[cfg(feature = "print")]
pub use print::{Fonts, Paper, Print, PrintError, pdf, picture_png, png};
pub(crate) use svg::editable_svg;
pub use svg::svg;
pub use text::text;
pub use theme::Theme;

use crate::base::{escape, words};
use crate::chart::{BlockId, Chart, Flow};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options {
    /// The one sub-chart to draw, where `main` is the main chart. Without it, all are drawn.
    pub function: Option<String>,
    /// Show the code in place of any `text`.
    pub code: bool,
    /// Keep to the symbols of exam boards: no hexagon and no annotation.
    pub exam: bool,
    /// For pictures. DOT and Mermaid are always in colour.
    pub theme: Theme,
}

/// What is to be drawn, in any format.
#[derive(Debug, Clone)]
pub struct Drawing<'a> {
    pub chart: &'a Chart,
    /// The sub-charts to show: one at least.
    pub flows: &'a [Flow],
    pub options: &'a Options,
}

impl<'a> Drawing<'a> {
    pub fn new(chart: &'a Chart, options: &'a Options) -> Result<Self, UnknownFunction> {
        let flows = match &options.function {
            None => &chart.flows[..],
            Some(name) => std::slice::from_ref(chart.flow(name).ok_or_else(|| {
                let known = chart.flows.iter().map(|flow| flow.name().to_owned()).collect();
                UnknownFunction { name: name.clone(), known }
            })?),
        };
        Ok(Self { chart, flows, options })
    }

    /// A sub-chart's heading. A main chart that is alone and has no title needs none.
    pub fn heading(&self, flow: &Flow) -> Option<String> {
        let title = self.chart.header.title.as_deref();
        let title = title.filter(|title| flow.function.is_none() && !title.trim().is_empty());
        let is_needed = flow.function.is_some() || self.flows.len() > 1;
        title.or(is_needed.then(|| flow.name())).map(escape::printable)
    }

    /// Every block of a sub-chart, in the order that they are written.
    pub fn faces(&self, flow: &Flow) -> Vec<(BlockId, Face)> {
        flow.blocks().map(|(block, _)| (block, Face::new(flow, block, self.options))).collect()
    }

    /// How many sub-charts stand side by side, so that the whole is roughly square.
    fn across(&self) -> usize {
        (self.flows.len().isqrt() + 1).max(3)
    }
}

/// [`Options::function`] names no sub-chart of this chart.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UnknownFunction {
    name: String,
    known: Vec<String>,
}

impl UnknownFunction {
    /// What to ask for in its place.
    pub fn hint(&self) -> String {
        match words::nearest(&self.name, self.known.iter().map(String::as_str)) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => {
                let known: Vec<_> = self.known.iter().map(|name| format!("`{name}`")).collect();
                format!("choose {}", words::shorten(&words::series(&known, "or"), 400))
            }
        }
    }
}

impl Display for UnknownFunction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "this chart has no function `{}`", self.name)
    }
}

impl std::error::Error for UnknownFunction {}
