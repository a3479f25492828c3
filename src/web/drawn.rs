//! A chart's pictures for the page. One for editing also says which step each block stands for,
//! and where on its arrows a step can go.

use std::collections::{BTreeMap, HashMap};

use super::protocol::{DrawnBlock, DrawnChart, DrawnFlow, DrawnGap, DrawnStep};

use crate::base::Source;
use crate::chart::{BlockId, BlockKind, Chart, Flow};
use crate::draw::layout::{Anchor, ArmId, Point};
use crate::draw::{Diagram, DiagramOptions, Face, Language};
use crate::edit::{Offered, kind_of};
use crate::syntax::edit::{Editor, Path, Site};

/// How the page is showing its chart.
#[derive(Clone, Copy)]
pub struct View {
    is_editable: bool,
    language: &'static Language,
}

impl View {
    pub fn new(is_editable: bool, language: &str) -> Self {
        Self { is_editable, language: Language::named(language).unwrap_or_default() }
    }
}

pub fn chart(source: &Source, chart: &Chart, is_runnable: bool, view: View) -> DrawnChart {
    let editor = Some(source.text()).filter(|_| view.is_editable).and_then(Editor::new);
    let sites = editor.map(|editor| editor.sites());
    let options = DiagramOptions { language: view.language, ..DiagramOptions::default() };
    let diagram = Diagram::of(chart, &chart.flows, &options);
    let flows = diagram.sub_charts.iter().enumerate().map(|(number, sub_chart)| {
        let flow = &sub_chart.flow;
        let Some(sites) = &sites else {
            return plain(source, flow, diagram.sub_chart_svg(sub_chart));
        };
        let [from, to] =
            [number, number + 1].map(|it| sites.partition_point(|site| site.path[0] < it));
        let (svg, anchors) = diagram.editable_svg(sub_chart);
        let steps = Steps::new(flow, number, &sites[from..to]);
        let mut gaps = Vec::from_iter(anchors.iter().filter_map(|&anchor| steps.gap(anchor)));
        gaps.sort_by(|one, other| one.path.cmp(&other.path));
        DrawnFlow { steps: steps.all(source, &anchors), gaps, ..plain(source, flow, svg) }
    });
    let (title, about) = (chart.header.title.clone(), chart.header.about.clone());
    let (uses_files, uses_turtle) = (chart.uses_files(), chart.uses_turtle());
    DrawnChart { title, about, is_runnable, uses_files, uses_turtle, flows: flows.collect() }
}

fn plain(source: &Source, flow: &Flow, svg: String) -> DrawnFlow {
    let blocks = flow.blocks().map(|(id, block)| DrawnBlock {
        number: block.number,
        lines: lines(source, block.span.start, block.span.end),
        words: words(flow, id),
    });
    DrawnFlow {
        name: flow.name().into(),
        svg,
        blocks: blocks.collect(),
        signature: flow.signature(),
        variables: flow.variables().iter().map(|name| name.text.clone()).collect(),
        steps: Vec::new(),
        gaps: Vec::new(),
    }
}

fn lines(source: &Source, start: usize, end: usize) -> [usize; 2] {
    [start, end.saturating_sub(1).max(start)].map(|at| source.position(at).line)
}

/// In English, like the sentences of the page that they go into.
fn words(flow: &Flow, block: BlockId) -> String {
    Face::of(flow, block, &DiagramOptions::default(), &|_| false).text
}

/// The steps of one flow, matched with their blocks by where their keys are written.
struct Steps<'a> {
    flow: &'a Flow,
    number: usize,
    by_path: BTreeMap<&'a [usize], &'a Site>,
    by_key: HashMap<usize, &'a Site>,
    blocks: HashMap<usize, Vec<BlockId>>,
    /// The steps of each list that are parts of the outline.
    lists: HashMap<&'a [usize], Vec<&'a Site>>,
}

impl<'a> Steps<'a> {
    fn new(flow: &'a Flow, number: usize, sites: &'a [Site]) -> Self {
        let by_key = HashMap::from_iter(sites.iter().map(|site| (site.key_at, site)));
        let mut blocks = HashMap::<_, Vec<_>>::new();
        for (id, block) in flow.blocks().skip(1) {
            // An End that is not written borrows the span of another block.
            let own = blocks.entry(block.span.start).or_default();
            let is_written = |site: &&Site| matches!(site.action, "stop" | "end") && own.is_empty();
            if !matches!(block.kind, BlockKind::End)
                || by_key.get(&block.span.start).is_some_and(is_written)
            {
                own.push(id);
            }
        }
        let mut lists = HashMap::<_, Vec<_>>::new();
        for site in sites.iter().filter(|site| {
            !matches!(site.action, "" | "elif" | "when" | "start" | "precision" | "section")
        }) {
            lists.entry(&site.path[..site.path.len() - 1]).or_default().push(site);
        }
        let by_path = sites.iter().map(|site| (&site.path[..], site)).collect();
        Self { flow, number, by_path, by_key, blocks, lists }
    }

    fn blocks(&self, site: &Site) -> &[BlockId] {
        self.blocks.get(&site.key_at).map_or(&[], Vec::as_slice)
    }

    fn words(&self, site: &Site) -> String {
        match self.blocks(site) {
            &[only] if site.action != "pass" => words(self.flow, only),
            _ => format!("{} {}", site.action, site.code).trim().into(),
        }
    }

    fn all(&self, source: &Source, anchors: &[(Point, Anchor)]) -> Vec<DrawnStep> {
        let jumps = HashMap::<_, _>::from_iter(anchors.iter().filter_map(|&(at, anchor)| {
            if let Anchor::Jump(span) = anchor { Some((span.start, [at.x, at.y])) } else { None }
        }));
        let (start, heading) = (self.flow.start(), self.flow[self.flow.start()].span);
        let start = DrawnStep {
            path: vec![self.number],
            kind: (self.number == 0).then_some("Chart"),
            words: words(self.flow, start),
            blocks: vec![self.flow[start].number],
            at: None,
            lines: if self.number == 0 {
                [1, 1]
            } else {
                lines(source, heading.start, heading.end)
            },
            is_draft: false,
            variables: self.flow.parameters.iter().map(|name| name.text.clone()).collect(),
        };
        let steps = self.by_path.values().filter_map(|site| {
            Some(DrawnStep {
                path: site.path.clone(),
                kind: Some(kind_of(site)?.name),
                words: self.words(site),
                blocks: self.blocks(site).iter().map(|&block| self.flow[block].number).collect(),
                at: jumps.get(&site.key_at).copied(),
                lines: lines(source, site.range.start, site.range.end),
                is_draft: site.is_draft,
                variables: self.variables(site),
            })
        });
        [start].into_iter().chain(steps).collect()
    }

    fn variables(&self, site: &Site) -> Vec<String> {
        let mut all = Vec::new();
        for block in self.blocks(site).iter().map(|&block| &self.flow[block]) {
            let set = block.changed().into_iter().map(|name| name.text.as_str());
            for name in set.chain(block.walk().filter_map(|expr| expr.variable_name())) {
                all.extend((!all.iter().any(|it| it == name)).then(|| name.to_owned()));
            }
        }
        all
    }

    fn gap(&self, (at, anchor): (Point, Anchor)) -> Option<DrawnGap> {
        let Anchor::Gap { arm, after } = anchor else { return None };
        let (list, top) = match arm {
            Some(arm) => self.arm(arm)?,
            None => (vec![self.number], format!("after {}", words(self.flow, self.flow.start()))),
        };
        // The outline of a flow begins with its Start.
        let previous = after.checked_sub(1 + usize::from(arm.is_none()));
        let (position, place) = match previous {
            Some(previous) => {
                let site = self.lists.get(&list[..])?.get(previous)?;
                let whole = kind_of(site).filter(|kind| kind.body.is_some());
                let whole =
                    whole.map(|kind| format!("the end of {} ", kind.name)).unwrap_or_default();
                (
                    site.path.last()? + 1,
                    format!("after {whole}{}", self.words(site).trim_start_matches("for ")),
                )
            }
            None => {
                let first = self.by_path.get(&[&list[..], &[0]].concat()[..]);
                let leads = |first: &&Site| matches!(first.action, "start" | "section");
                (usize::from(first.is_some_and(leads)), top)
            }
        };
        let mut around =
            (2..list.len()).step_by(2).filter_map(|end| self.by_path.get(&list[..end]));
        let starts_no_arm = after == 0 && arm.is_some_and(|(_, is_yes)| !is_yes);
        let is_of_case =
            self.by_path.get(&list[..list.len() - 1]).is_some_and(|site| site.action == "case");
        let siblings = self.lists.get(&list[..]).map_or(&[][..], Vec::as_slice);
        let (earlier, later) = siblings.split_at(previous.map_or(0, |it| it + 1));
        let must_lead = |site: &&Site| matches!(site.action, "const" | "record" | "global");
        let is_at_top =
            arm.is_none() && earlier.iter().all(|it| must_lead(it) || it.action == "declare");
        let offers = [
            (Offered::Anywhere, !later.iter().any(must_lead)),
            (Offered::InLoop, around.any(|site| !matches!(site.action, "if" | "case"))),
            (Offered::InFunction, self.number > 0 && !later.iter().any(must_lead)),
            (Offered::AtElse, starts_no_arm && !is_of_case),
            (Offered::AtOtherwise, starts_no_arm && is_of_case),
            (Offered::AtTop, is_at_top && self.number == 0),
            (Offered::AtTopOfFunction, is_at_top && self.number > 0),
        ];
        let offers = offers.into_iter().filter_map(|(it, holds)| holds.then_some(it)).collect();
        Some(DrawnGap { path: [list, vec![position]].concat(), at: [at.x, at.y], place, offers })
    }

    /// The path of an arm or a loop's body, and words for the top of it.
    fn arm(&self, (block, is_yes): ArmId) -> Option<(Path, String)> {
        let site = self.by_key.get(&self.flow[block].span.start)?;
        let mut path = site.path.clone();
        path.extend((!matches!(site.action, "elif" | "when")).then_some(0));
        *path.last_mut()? += usize::from(!is_yes);
        let place = match (site.action, is_yes) {
            ("if" | "elif" | "case" | "when", true) => "on Yes of",
            ("if" | "elif" | "case" | "when", false) => "on No of",
            _ => "in the loop",
        };
        Some((path, format!("{place} {}", self.words(site))))
    }
}
