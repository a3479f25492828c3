//! What is to be drawn, settled once so that every format says the same.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter};

use super::face::{IsFunction, prose};
use super::validation::{self, Expanded};
use super::wording::Wording;
use super::{Face, Language, Symbol, Theme};
use crate::analysis::{Callee, Names};
use crate::base::words;
use crate::chart::{BlockId, BlockKind, Branch, Chart, Flow};
use crate::syntax::{Domain, Expr, Input};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiagramOptions {
    /// The one sub-chart to draw, where `main` is the main chart. Without it, all are drawn.
    pub function: Option<String>,
    /// Show the code in place of any `text`.
    pub code: bool,
    /// Keep to the symbols and the wording of exam boards.
    pub exam: bool,
    /// For pictures. DOT and Mermaid are always in colour.
    pub theme: Theme,
    pub language: &'static Language,
    /// In place of the chart's own.
    pub title: Option<String>,
    /// Who hands it in.
    pub name: Option<String>,
}

/// A chart as its reader will see it, in any format.
#[derive(Debug, Clone)]
pub struct Diagram<'a> {
    pub(crate) chart: &'a Chart,
    pub(super) flows: &'a [Flow],
    pub(crate) options: DiagramOptions,
    pub(crate) sub_charts: Vec<SubChart<'a>>,
    pub(super) title_block: Option<TitleBlock>,
    #[cfg(feature = "print")]
    pub(super) worksheet: Option<super::print::Worksheet>,
}

/// What stands above everything else, and on each sheet.
#[derive(Debug, Clone)]
pub(super) struct TitleBlock {
    pub title: Option<String>,
    pub name: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct SubChart<'a> {
    /// The chart's own, unless loops were added for an exam.
    pub flow: Cow<'a, Flow>,
    /// One for each block.
    pub faces: Vec<Face>,
    pub heading: Option<String>,
    /// The heading of the section that it is in.
    pub section: Option<String>,
    pub(super) wording: Wording,
}

impl<'a> Diagram<'a> {
    pub fn new(chart: &'a Chart, options: &DiagramOptions) -> Result<Self, UnknownFunction> {
        Ok(Self::of(chart, selected(chart, options.function.as_deref())?, options))
    }

    /// Of these flows, whatever `function` the options name.
    pub(crate) fn of(chart: &'a Chart, flows: &'a [Flow], options: &DiagramOptions) -> Self {
        let [title, name] = [&options.title, &options.name].map(|it| shown(it.as_deref()));
        let own_title = shown(chart.header.title.as_deref());
        let has_sections =
            flows.len() == chart.flows.len() && flows.iter().any(|flow| flow.section.is_some());
        let title_block =
            (title.is_some() || name.is_some() || has_sections && own_title.is_some())
                .then(|| TitleBlock { title: title.or(own_title.clone()), name });
        // A main chart that is alone and has no title needs no heading.
        let main_heading = own_title
            .filter(|_| title_block.is_none())
            .or((flows.len() > 1).then(|| options.language.main.into()));

        let names = Names::resolve(chart);
        // A name that is not known is that of a function which has yet to be written.
        let is_function =
            |name: &str| matches!(names.callee(name), None | Some(Callee::Function(..)));
        let blocks = chart.flows.iter().map(|flow| flow.graph.node_count());
        let (mut spare_numbers, mut section) = (blocks.sum::<usize>() + 1.., None);
        let sub_charts = flows.iter().map(|flow| {
            section = shown(flow.section.as_deref().filter(|_| has_sections)).or(section.take());
            let name = flow.function.as_ref().and_then(|name| shown(Some(&name.text)));
            let expanded =
                options.exam.then(|| validation::expand(flow, &mut spare_numbers, &is_function));
            SubChart {
                heading: name.or(main_heading.clone()),
                section: section.clone(),
                ..SubChart::new(flow, expanded, options, &is_function)
            }
        });
        Self {
            chart,
            flows,
            options: options.clone(),
            sub_charts: sub_charts.collect(),
            title_block,
            #[cfg(feature = "print")]
            worksheet: None,
        }
    }

    /// For Mermaid, where each annotation bends the line that it hangs beside, and for any drawing
    /// that is to be read back, where an annotation is only a note.
    pub(crate) fn with_domains_inside(mut self) -> Self {
        for SubChart { flow, faces, wording, .. } in &mut self.sub_charts {
            for ((_, block), face) in flow.blocks().zip(faces) {
                face.move_domain_inside(block, *wording);
            }
        }
        self
    }

    /// The keys that bear on a run and that a block's shape does not show. A format that can be
    /// opened again keeps them out of sight. Those of the whole chart go with its Start.
    pub(super) fn unseen_keys(&self, flow: &Flow, block: BlockId) -> Vec<(&'static str, String)> {
        let keys = match &flow[block].kind {
            BlockKind::Start if flow.function.is_none() => vec![
                ("first_index", (self.chart.header.first_index == 1).then(|| "1".into())),
                ("precision", flow.precision.map(|digits| digits.to_string())),
            ],
            BlockKind::Input(input) => vec![
                // One digit is worded as a range, which draws other numbers from the same seed.
                ("digits", is_one_digit(input).then(|| "1".into())),
                ("as", input.kind.map(|kind| kind.to_string())),
                (
                    "prompt",
                    input.prompt.as_ref().filter(|_| self.options.code).map(Expr::template_text),
                ),
            ],
            _ => return Vec::new(),
        };
        keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// For a file's metadata.
    pub(super) fn title(&self) -> Option<&str> {
        let titles = [&self.options.title, &self.chart.header.title];
        titles.into_iter().flatten().map(String::as_str).find(|title| !title.trim().is_empty())
    }

    /// The sub-charts as rows for Graphviz and Mermaid: roughly a square, or a row for each section.
    pub(super) fn rows(&self) -> Vec<&[SubChart<'a>]> {
        let across = (self.sub_charts.len().isqrt() + 2).max(4);
        self.sections().flat_map(|section| section.chunks(across)).collect()
    }

    /// The sub-charts under each section's heading. With no headings, they are all one section.
    pub(super) fn sections(&self) -> impl Iterator<Item = &[SubChart<'a>]> {
        self.sub_charts.chunk_by(|one, next| one.section == next.section)
    }
}

impl<'a> SubChart<'a> {
    fn new(
        flow: &'a Flow,
        expanded: Option<Expanded>,
        options: &DiagramOptions,
        is_function: IsFunction,
    ) -> Self {
        let wording = Wording::new(options);
        let (flow, tests) = match expanded {
            Some(Expanded { flow, tests }) => (Cow::Owned(flow), tests),
            None => (Cow::Borrowed(flow), Default::default()),
        };
        let face = |(block, _)| match tests.get(&block) {
            Some(input) => Face::of_validation(input, wording),
            None => Face::of(&flow, block, options, is_function),
        };
        let faces = flow.blocks().map(face).collect();
        Self { flow, faces, heading: None, section: None, wording }
    }

    /// Every block, in the order that they are written.
    pub fn faces(&self) -> impl Iterator<Item = (BlockId, &Face)> {
        (0..).map(BlockId::new).zip(&self.faces)
    }

    /// The word beside an arrow that leaves this block.
    pub fn answer(&self, block: BlockId, branch: Branch) -> Option<&'static str> {
        self.wording.language.answer(self.faces[block.index()].symbol, branch)
    }
}

impl Language {
    pub(crate) fn answer(&self, symbol: Symbol, branch: Branch) -> Option<&'static str> {
        match (branch, symbol) {
            (Branch::Only, _) => None,
            (Branch::Yes, _) | (Branch::Next, Symbol::Decision) => Some(self.yes),
            (Branch::No, _) | (Branch::Done, Symbol::Decision) => Some(self.no),
            (Branch::Next, _) => Some(self.next),
            (Branch::Done, _) => Some(self.done),
        }
    }
}

/// A heading as it is drawn, unless it is blank.
fn shown(words: Option<&str>) -> Option<String> {
    words.filter(|words| !words.trim().is_empty()).map(prose)
}

pub(crate) fn selected<'a>(
    chart: &'a Chart,
    function: Option<&str>,
) -> Result<&'a [Flow], UnknownFunction> {
    let Some(name) = function else { return Ok(&chart.flows) };
    chart.flow(name).map(std::slice::from_ref).ok_or_else(|| {
        let known = chart.flows.iter().map(|flow| flow.name().to_owned()).collect();
        UnknownFunction { name: name.into(), known }
    })
}

/// [`DiagramOptions::function`] names no sub-chart of this chart.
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

fn is_one_digit(input: &Input) -> bool {
    matches!(&input.domain, Some(Domain::Digits { count, .. }) if count.as_int() == Some(1))
}
