//! A drawing as the graphs of its main chart and its functions.

use std::collections::HashMap;

use super::arrows::{Arrows, Exit, heads};
use super::drawing::{Outline, Role, Shape, one_line};
use super::paths::{predecessors, reached};
use super::vocabulary::bare;
use crate::base::{Code, Diagnostic, Limits, Source};
use crate::syntax::{Function, Snippet};

/// A shape that stands alone is taken for a comment if it has more words than this.
const LONGEST_STRAY: usize = 8;

pub(super) struct Graph<'a> {
    /// Absent for the main chart.
    pub function: Option<Function>,
    /// It starts at the first.
    pub blocks: Vec<Block<'a>>,
}

pub(super) struct Block<'a> {
    /// Its position among all the drawing's shapes.
    pub id: usize,
    pub shape: &'a Shape,
    pub role: Role,
    pub note: Option<String>,
    pub exits: Vec<Exit<'a>>,
}

struct Builder<'a> {
    arrows: Arrows<'a>,
    successors: Vec<Vec<usize>>,
    /// Whether no arrow leads to each shape.
    is_root: Vec<bool>,
    /// Whether each shape is in a graph, or has been warned of.
    is_placed: Vec<bool>,
}

/// The main chart, if there is one, and then each function.
pub(super) fn graphs<'a>(
    arrows: Arrows<'a>,
    source: &Source,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Result<Vec<Graph<'a>>, Diagnostic> {
    let (shapes, is_placed) = (arrows.shapes, arrows.is_junction.clone());
    let successors = Vec::from_iter(arrows.exits.iter().map(|exits| heads(exits)));
    let is_root = Vec::from_iter(predecessors(&successors).iter().map(Vec::is_empty));
    let (mut functions, mut others) = (Vec::new(), Vec::new());
    for (id, shape) in shapes.iter().enumerate().filter(|&(id, _)| !successors[id].is_empty()) {
        let snippet = Snippet { source, span: shape.span, limits };
        let heading = (is_root[id] && shape.outline == Outline::Oval)
            .then(|| snippet.heading(&one_line(&shape.text)));
        match heading {
            Some(Ok(function)) => functions.push((id, Some(function))),
            _ => others.push(id),
        }
    }
    let mut builder = Builder { arrows, successors, is_root, is_placed };
    let main = builder.start(&others, &mut functions, report)?;
    let starts = main.map(|id| (id, None)).into_iter().chain(functions);
    let all = starts.map(|(start, function)| builder.graph(start, function)).collect();
    builder.warn_of_unreached(report);
    all
}

impl Graph<'_> {
    pub fn reaches_end(&self) -> bool {
        self.blocks.iter().any(|block| block.role.is_last())
    }

    pub fn successors(&self) -> Vec<Vec<usize>> {
        self.blocks.iter().map(|block| heads(&block.exits)).collect()
    }
}

impl<'a> Builder<'a> {
    /// The first Start, or else `main()`, or else the first block that no arrow leads to.
    fn start(
        &self,
        blocks: &[usize],
        functions: &mut Vec<(usize, Option<Function>)>,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Option<usize>, Diagnostic> {
        let shapes = self.arrows.shapes;
        if let Some(&start) = blocks.iter().find(|&&id| shapes[id].role() == Role::Start) {
            return Ok(Some(start));
        }
        if let Some(main) = functions.iter().position(|(id, _)| bare(&shapes[*id].text) == "main()")
        {
            return Ok(Some(functions.remove(main).0));
        }
        let roots = Vec::from_iter(blocks.iter().copied().filter(|&id| self.is_root[id]));
        let first = roots.first().or(blocks.first()).map_or(shapes.first(), |&id| shapes.get(id));
        let span = first.map(|shape| shape.span).unwrap_or_default();
        let hint = "add a block that says Start, with an arrow to the first step";
        match roots[..] {
            [only] => Ok(Some(only)),
            [first, ..] => {
                let message = format!("the chart is taken to start at {}", shapes[first].name());
                report.push(Code::Reading.warning(span, message).hint(hint));
                Ok(Some(first))
            }
            [] if !functions.is_empty() => {
                let message = "this drawing has only functions, so a run does nothing";
                report.push(Code::Reading.warning(span, message).hint(hint));
                Ok(None)
            }
            [] if blocks.is_empty() => Err(Code::Drawing
                .error(span, "this drawing is not a flowchart: no arrow joins two blocks")
                .hint(
                    "draw an arrow from Start to the first step, and from each step to the next",
                )),
            [] => {
                Err(Code::Drawing.error(span, "nothing shows where this chart starts").hint(hint))
            }
        }
    }

    fn graph(&mut self, start: usize, function: Option<Function>) -> Result<Graph<'a>, Diagnostic> {
        let is_own = reached(&self.successors, start, |_, _| true);
        let rest = (0..is_own.len()).filter(|&id| is_own[id] && id != start);
        let ids = Vec::from_iter([start].into_iter().chain(rest));
        let positions: HashMap<usize, usize> = ids.iter().copied().zip(0..).collect();
        let block = |id: usize| {
            let Arrows { shapes, exits, notes, .. } = &mut self.arrows;
            let (shape, exits) = (&shapes[id], &exits[id]);
            if std::mem::replace(&mut self.is_placed[id], true) && !exits.is_empty() {
                let message = format!("{} is in two charts at once", shape.name());
                let hint = "a function is called by its name, and no arrow leads into it or out";
                return Err(Code::Drawing.error(shape.span, message).hint(hint));
            }
            let is_heading = id == start && (function.is_some() || bare(&shape.text) == "main()");
            let role = if is_heading { Role::Start } else { shape.role() };
            let exits =
                exits.iter().map(|exit| Exit { to: positions[&exit.to], ..*exit }).collect();
            Ok(Block { id, shape, role, note: notes.remove(&id), exits })
        };
        Ok(Graph { blocks: ids.into_iter().map(block).collect::<Result<_, _>>()?, function })
    }

    /// One warning for each part that is left out, at the block that it starts with.
    fn warn_of_unreached(mut self, report: &mut Vec<Diagnostic>) {
        let mut shapes = Vec::from_iter(self.arrows.shapes.iter().enumerate());
        shapes.sort_by_key(|&(id, _)| !self.is_root[id]);
        for (id, shape) in shapes {
            let words = shape.text.split_whitespace().count();
            let is_comment =
                shape.outline == Outline::Annotation || !(1..=LONGEST_STRAY).contains(&words);
            if self.is_placed[id] || self.successors[id].is_empty() && is_comment {
                continue;
            }
            let message =
                format!("{} is left out, since no arrow leads there from Start", shape.name());
            let hint = "draw an arrow to it, or give it a diagram of its own";
            report.push(Code::Reading.warning(shape.span, message).hint(hint));
            let follows = reached(&self.successors, id, |node, _| !self.is_placed[node]);
            self.is_placed.iter_mut().zip(follows).for_each(|(placed, follows)| *placed |= follows);
        }
    }
}
