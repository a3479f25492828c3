//! [`Drawing`] and its functions, which a [`Diagram`] and its methods succeed.

use crate::chart::coverage::Coverage;
use crate::chart::{BlockId, Branch, Chart, Flow};
use crate::draw::{
    Diagram, DiagramOptions, Face, Language, Mermaid, Theme, UnknownFunction, selected,
};
#[cfg(feature = "print")]
use crate::draw::{Fonts, Paper, Print, PrintError};
use crate::lang::Builtin;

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

impl From<&Options> for DiagramOptions {
    fn from(options: &Options) -> Self {
        let Options { function, code, exam, theme } = options.clone();
        Self { function, code, exam, theme, ..Self::default() }
    }
}

impl<'a> Drawing<'a> {
    pub fn new(chart: &'a Chart, options: &'a Options) -> Result<Self, UnknownFunction> {
        Ok(Self { chart, flows: selected(chart, options.function.as_deref())?, options })
    }

    /// A sub-chart's heading. A main chart that is alone and has no title needs none.
    pub fn heading(&self, flow: &Flow) -> Option<String> {
        let title = self.chart.header.title.as_deref();
        let title = title.filter(|title| flow.function.is_none() && !title.trim().is_empty());
        let is_needed = flow.function.is_some() || self.flows.len() > 1;
        title.or(is_needed.then(|| flow.name())).map(crate::base::escape::printable)
    }

    /// Every block of a sub-chart, in the order that they are written.
    pub fn faces(&self, flow: &Flow) -> Vec<(BlockId, Face)> {
        let options = self.options.into();
        let is_function = |name: &str| is_not_built_in(name) || self.chart.flow(name).is_some();
        flow.blocks().map(|(id, _)| (id, Face::of(flow, id, &options, &is_function))).collect()
    }

    fn diagram(&self) -> Diagram<'a> {
        Diagram::of(self.chart, self.flows, &self.options.into())
    }
}

impl Face {
    /// With no chart to look in, it takes any name that is not a built-in's for a function.
    pub fn new(flow: &Flow, block: BlockId, options: &Options) -> Self {
        Self::of(flow, block, &options.into(), &is_not_built_in)
    }

    /// The word beside an arrow that leaves this block.
    pub fn answer(&self, branch: Branch) -> Option<&'static str> {
        Language::ENGLISH.answer(self.symbol, branch)
    }
}

fn is_not_built_in(name: &str) -> bool {
    Builtin::named(name).is_none()
}

pub fn svg(drawing: &Drawing) -> String {
    drawing.diagram().svg()
}

pub fn dot(drawing: &Drawing) -> String {
    drawing.diagram().dot()
}

pub fn mermaid(drawing: &Drawing) -> Mermaid {
    drawing.diagram().mermaid()
}

pub fn text(drawing: &Drawing) -> String {
    drawing.diagram().text()
}

pub fn coverage(drawing: &Drawing, coverage: &Coverage) -> String {
    drawing.diagram().coverage_svg(coverage)
}

#[cfg(feature = "print")]
pub fn png(drawing: &Drawing, fonts: &Fonts, scale: f32) -> Result<Print, PrintError> {
    drawing.diagram().png(fonts, scale)
}

#[cfg(feature = "print")]
pub fn pdf(drawing: &Drawing, fonts: &Fonts, paper: Paper) -> Result<Print, PrintError> {
    drawing.diagram().pdf(fonts, paper)
}

#[cfg(feature = "print")]
impl Fonts {
    /// The characters of a drawing that the bundled font lacks.
    pub fn wanted(drawing: &Drawing) -> std::collections::BTreeSet<char> {
        drawing.diagram().missing_characters()
    }
}
