//! Diagrams as real Graphviz and real Mermaid show them, measured in Chromium.
//!
//! Most escaping faults parse without complaint and then show something else, so these tests read
//! the rendered text. Set `PICTURES` to a folder to get a PNG of each diagram.

use std::io::Write;
use std::process::{Command, Stdio};

use petgraph::visit::EdgeRef;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use unicode_bidi::format_chars::{LRI, LRM, PDI, RLI};

use crate::chart::{BlockId, Flow, Part};
use crate::draw::{Diagram, DiagramOptions, Language, SubChart};
use crate::tests::common::{EVERY_SYMBOL, chain, chart, repository};
use crate::{BUNDLED, Chart};

#[rustfmt::skip]
const AWKWARD_LABELS: &[&str] = &[
    "a<b", "lo<hi and hi>0", "say \"hi\"", "a[i](x)", r"C:\new\", r"\N", "x &lt; y", "tag #35;",
    "1. x", "1) x", "+ 1", "- 1", "a*b*c", "_a_", "`code`", "$$x$$", "fa:fa-x", "%%{x}%%",
    "direction LR", "end", "  ", "a  b", " a ", "", "a\n\nb", "a\n===", "a\n---", "# a", "~~a~~",
    "a | b; {c}", "<b>x</b>", "a]]>b", "www.example.com", "a@example.com", "style x fill:#f00;",
    "é Ω Ж 字", r"a\nb",
];

const JUMPS: &str = r#"
title: Jumps of every kind, under a heading that is a good deal wider than they are
steps:
  - input: n
    label: ask
  - if: n < 0
    then: goto ask
  - while: n > 1
    do:
      - if: n == 7
        then: break
      - elif: n == 9
        then: [{set: n = 8}, continue]
      - for: i = 1 to n
        do:
          - for: j = 1 to i
            do: [{output: i}, {output: j}, {output: n}, pass, pass, pass, pass]
      - set: n = n - 1
  - while: n < 0
    do: goto ask
  - end:
    note: All done
"#;

const RIGHT_TO_LEFT: &str = r#"
title: عدد زوجي؟
steps:
  - input: س
    max: 9
  - set: x = س - 1
    note: כמה זה?
  - output: "מה שלומך? {x}"
"#;

#[test]
#[ignore = "needs Graphviz, Chromium and `npm ci --prefix web`"]
fn graphviz_shows_what_was_drawn() {
    for (sample, rendering) in show("graphviz", |diagram| diagram.dot()) {
        check(&sample, &sample.diagram(), &rendering);
        assert!(!rendering.lines_meet || sample.name.starts_with("jumps"), "{}", sample.name);
        if sample.name == "menu" {
            arms_are_level_and_meet_one_rail(&rendering);
        }
        for sub_chart in &sample.diagram().sub_charts {
            main_line_is_straight(&sample, &sub_chart.flow, &rendering);
            heading_is_above_start(&sample, sub_chart, &rendering);
        }
    }
}

#[test]
#[ignore = "needs Chromium and `npm ci --prefix web`"]
fn mermaid_11_shows_what_was_drawn() {
    check_mermaid("mermaid-11");
}

#[test]
#[ignore = "needs Chromium and `npm ci --prefix web`"]
fn the_newest_mermaid_shows_what_was_drawn() {
    check_mermaid("mermaid-newest");
}

#[test]
#[ignore = "needs Chromium and `npm ci --prefix web`"]
fn an_svg_says_what_was_written_and_it_fits_in_any_font() {
    #[derive(Deserialize)]
    struct Block {
        text: String,
        fits: bool,
    }
    for font in ["DejaVu Sans Condensed", "Arial", "monospace"] {
        for (sample, blocks) in ask::<Vec<Block>>("fit.js", font, |diagram| diagram.svg()) {
            let diagram = sample.diagram();
            let faces = Vec::from_iter(diagram.sub_charts.iter().flat_map(|it| &it.faces));
            assert_eq!(blocks.len(), faces.len(), "{}", sample.name);
            for (Block { text, fits }, face) in blocks.iter().zip(faces) {
                assert!(fits, "{text:?} sticks out in {font}, in {}", sample.name);
                assert_eq!(visible(&sample, text), visible(&sample, &face.text), "{}", sample.name);
            }
        }
    }
}

fn check_mermaid(version: &str) {
    for (sample, rendering) in show(version, mermaid) {
        check(&sample, &sample.diagram().with_domains_inside(), &rendering);
        sample.diagram().sub_charts.iter().for_each(|it| frame_is_titled(&sample, it, &rendering));
    }
}

fn mermaid(diagram: &Diagram) -> String {
    let mermaid = diagram.mermaid();
    assert_eq!(mermaid.warning, None);
    mermaid.text
}

struct Sample {
    name: String,
    chart: Chart,
    options: DiagramOptions,
    /// Its labels are too short to be wrapped, so even their white space must be as written.
    exact: bool,
}

impl Sample {
    fn new(name: &str, yaml: &str) -> Self {
        Self { name: name.into(), chart: chart(yaml), options: Default::default(), exact: false }
    }

    fn diagram(&self) -> Diagram<'_> {
        Diagram::new(&self.chart, &self.options).unwrap()
    }
}

fn samples() -> Vec<Sample> {
    let own = [("every-symbol", EVERY_SYMBOL), ("jumps", JUMPS), ("right-to-left", RIGHT_TO_LEFT)];
    let mut samples = vec![Sample::new("most-links", &chain(500))];
    for (name, yaml) in BUNDLED.iter().map(|each| (each.name, each.text)).chain(own) {
        let options = DiagramOptions { exam: true, ..Default::default() };
        samples.push(Sample::new(name, yaml));
        samples.push(Sample { options, ..Sample::new(&format!("{name}-exam"), yaml) });
    }
    for language in &Language::ALL[1..] {
        let [title, name] = ["Tarea 1", "<b>A & B</b>"].map(|it| Some(it.into()));
        let options = DiagramOptions { language, title, name, ..Default::default() };
        samples.push(Sample { options, ..Sample::new(language.code, EVERY_SYMBOL) });
    }
    for (index, label) in AWKWARD_LABELS.iter().enumerate() {
        let sample = Sample::new(&format!("label-{index}"), &labelled(label));
        samples.push(Sample { exact: true, ..sample });
    }
    samples
}

/// A chart with this label in each place that is quoted or bracketed in a way of its own.
fn labelled(label: &str) -> String {
    let label = json!(label);
    let steps = ["set: x = 1", "input: x", "call: abs(x)", "if: x > 0\n    then: pass"];
    let steps = steps.map(|step| format!("  - {step}\n    text: {label}\n")).concat();
    format!("title: {label}\nsteps:\n{steps}    note: {label}\n")
}

/// What web/tests/renderers/show.js saw.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rendering {
    /// Whether two of Graphviz's lines touch or cross, other than near their ends.
    lines_meet: bool,
    shapes: Vec<Shape>,
    answers: Vec<String>,
    arrows: usize,
    /// All of it.
    text: String,
}

#[derive(Debug, Deserialize)]
struct Shape {
    id: String,
    text: String,
    left: f64,
    top: f64,
    right: f64,
    bottom: f64,
}

impl Rendering {
    fn shape(&self, id: &str) -> &Shape {
        self.shapes.iter().find(|shape| shape.id == id).unwrap_or_else(|| panic!("no {id}"))
    }

    fn block(&self, flow: &Flow, block: BlockId) -> &Shape {
        self.shape(&format!("b{}", flow[block].number))
    }
}

impl Shape {
    fn holds(&self, other: &Self) -> bool {
        let across = self.left <= other.left && other.right <= self.right;
        across && self.top <= other.top && other.bottom <= self.bottom
    }
}

fn show(renderer: &str, write: fn(&Diagram) -> String) -> Vec<(Sample, Rendering)> {
    ask("show.js", renderer, write)
}

/// Shows every sample in one launch of the browser.
fn ask<T: DeserializeOwned>(
    script: &str,
    argument: &str,
    write: fn(&Diagram) -> String,
) -> Vec<(Sample, T)> {
    let samples = samples();
    let diagrams = Vec::from_iter(samples.iter().map(|it| (&it.name, write(&it.diagram()))));

    let mut node = Command::new("node");
    node.arg(repository("web/tests/renderers").join(script)).arg(argument);
    node.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = node.spawn().expect("Node.js is installed");
    let sent = child.stdin.take().unwrap().write_all(json!(diagrams).to_string().as_bytes());
    let output = child.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    sent.unwrap();

    let renderings: Vec<T> = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(renderings.len(), samples.len());
    samples.into_iter().zip(renderings).collect()
}

fn check(sample: &Sample, diagram: &Diagram, rendering: &Rendering) {
    arrows_are_all_there(sample, diagram, rendering);
    headings_are_all_there(sample, diagram, rendering);
    for sub_chart in &diagram.sub_charts {
        words_are_as_written(sample, sub_chart, rendering);
        start_is_highest_and_end_lowest(sample, &sub_chart.flow, rendering);
    }
}

/// In an SVG an empty line is only a gap. Marks of direction, and spaces at a line's ends, are nothing.
fn visible(sample: &Sample, text: &str) -> Vec<String> {
    let text = text.replace([LRM, LRI, RLI, PDI], "");
    match sample.exact {
        true => {
            text.lines().map(str::trim).filter(|line| !line.is_empty()).map(Into::into).collect()
        }
        false => vec![text.split_whitespace().collect::<String>()],
    }
}

#[track_caller]
fn assert_reads(sample: &Sample, shape: &Shape, written: &str) {
    assert_eq!(
        visible(sample, &shape.text),
        visible(sample, written),
        "{} in {}",
        shape.id,
        sample.name
    );
}

fn words_are_as_written(sample: &Sample, sub_chart: &SubChart, rendering: &Rendering) {
    for (block, face) in sub_chart.faces() {
        let shape = rendering.block(&sub_chart.flow, block);
        assert_reads(sample, shape, &face.text);
        if let Some(note) = &face.note {
            assert_reads(sample, rendering.shape(&format!("{}_note", shape.id)), note);
        }
    }
}

fn arrows_are_all_there(sample: &Sample, diagram: &Diagram, rendering: &Rendering) {
    let arrows = Vec::from_iter(diagram.sub_charts.iter().flat_map(|sub_chart| {
        let arrows = sub_chart.flow.graph.edge_references();
        arrows.map(|arrow| sub_chart.answer(arrow.source(), arrow.weight().branch))
    }));
    let mut answers = Vec::from_iter(arrows.iter().flatten().copied());
    let mut shown = rendering.answers.clone();
    answers.sort();
    shown.sort();
    assert_eq!(shown, answers, "{}", sample.name);
    let junctions = rendering.shapes.iter().filter(|shape| shape.id.ends_with("_junction"));
    assert_eq!(rendering.arrows, arrows.len() + junctions.count(), "{}", sample.name);
}

fn headings_are_all_there(sample: &Sample, diagram: &Diagram, rendering: &Rendering) {
    let sections = diagram.sub_charts.iter().map(|sub_chart| &sub_chart.section);
    for heading in sections.chain([&sample.options.title, &sample.options.name]).flatten() {
        assert!(rendering.text.contains(heading), "{heading:?} is not in {}", sample.name);
    }
}

fn start_is_highest_and_end_lowest(sample: &Sample, flow: &Flow, rendering: &Rendering) {
    let is_above = |upper, lower| {
        let (upper, lower) = (rendering.block(flow, upper), rendering.block(flow, lower));
        assert!(upper.bottom < lower.top, "{upper:?} is not above {lower:?} in {}", sample.name);
    };
    for (block, _) in flow.blocks().skip(1) {
        is_above(flow.start(), block);
        flow.end.iter().filter(|&&end| end != block).for_each(|&end| is_above(block, end));
    }
}

fn heading_is_above_start(sample: &Sample, sub_chart: &SubChart, rendering: &Rendering) {
    let SubChart { flow, heading: Some(heading), .. } = sub_chart else { return };
    let start = rendering.block(flow, flow.start());
    let shown = rendering.shape(&format!("{}_heading", start.id));
    assert_reads(sample, shown, heading);
    assert!(shown.bottom < start.top, "{}", sample.name);
}

fn frame_is_titled(sample: &Sample, sub_chart: &SubChart, rendering: &Rendering) {
    let SubChart { flow, heading: Some(heading), .. } = sub_chart else { return };
    let frame = rendering.shape(&format!("chart{}", flow[flow.start()].number));
    assert_reads(sample, frame, &heading.replace('\n', " "));
    assert!(flow.blocks().all(|(id, _)| frame.holds(rendering.block(flow, id))), "{}", sample.name);
}

fn arms_are_level_and_meet_one_rail(menu: &Rendering) {
    let level = |id| menu.shape(id).top.midpoint(menu.shape(id).bottom);
    for (diamond, arm) in [("b5", "b6"), ("b8", "b9"), ("b11", "b12")] {
        assert!((level(diamond) - level(arm)).abs() < 1.0, "{arm}");
    }
    let rail = ["b7_rail", "b10_rail", "b12_rail"].map(|id| menu.shape(id).left.round());
    assert_eq!(rail, [rail[0]; 3]);
}

fn main_line_is_straight(sample: &Sample, flow: &Flow, rendering: &Rendering) {
    let middle =
        |block| rendering.block(flow, block).left.midpoint(rendering.block(flow, block).right);
    for part in &flow.outline {
        let block = match part {
            Part::Block(block) => *block,
            Part::Choice { clauses, .. } => clauses[0].decision,
            Part::Loop { index, .. } => flow.loops[*index].test,
            Part::Jump { .. } => continue,
        };
        let off = (middle(block) - middle(flow.start())).abs();
        assert!(off < 2.0, "b{} is {off} px off the line in {}", flow[block].number, sample.name);
    }
}
