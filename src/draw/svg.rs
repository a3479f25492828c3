//! SVG: paint for a layout.
//!
//! Scripts may rely on this much. Each sub-chart is a group with `data-flow`, in whose coordinates
//! each outline is a `<rect>` or `<polygon>` of class `shape`, in a group with `data-block`, and
//! each arrow is one `<polyline class="arrow">`. Paint is in attributes, which any style overrides.

use std::mem::replace;

use super::layout::{
    Anchor, Connector, FONT_SIZE, Heading, LINE_HEIGHT, Layout, Line, Note, Point, Rect, SLANT,
    SMALL_FONT_SIZE, Shape,
};
use super::poster::{
    BANNER_LINE, BOX_INSET, Banner, BoxKind, HEADING_LINE, HEADING_SIZE, NAME_SIZE, Panel, Poster,
    TextBox,
};
use super::{Diagram, SubChart, Symbol, Theme, font};
use crate::base::Xml;

pub(super) const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const PAPER: &str = "#ffffff";
const MARGIN: i32 = 20;
const FONTS: &str = "'DejaVu Sans Condensed', Arial, Helvetica, sans-serif";
const NOTE_INSET: i32 = 6;
const HEAD_LENGTH: i32 = 8;
const HEAD_HALF_WIDTH: i32 = 4;

impl Diagram<'_> {
    pub fn svg(&self) -> String {
        Svg::around(self, &self.poster(), None).paint()
    }

    pub(super) fn poster(&self) -> Poster<'_> {
        Poster::new(self.title_block.as_ref(), &Panel::all(self, Layout::new))
    }

    /// One sub-chart alone, under the heading of its section.
    pub(crate) fn sub_chart_svg(&self, sub_chart: &SubChart) -> String {
        let poster = Poster::new(None, &[Panel::new(sub_chart, Layout::new(sub_chart))]);
        Svg::around(self, &poster, None).paint()
    }

    /// One sub-chart to be edited, and its anchors in the coordinates of its group.
    pub(crate) fn editable_svg(&self, sub_chart: &SubChart) -> (String, Vec<(Point, Anchor)>) {
        let mut layout = Layout::editable(sub_chart);
        let anchors = std::mem::take(&mut layout.anchors);
        let poster = Poster::bare(Panel::new(sub_chart, layout));
        (Svg::around(self, &poster, None).paint(), anchors)
    }
}

pub(super) struct Svg<'a> {
    pub diagram: &'a Diagram<'a>,
    pub poster: &'a Poster<'a>,
    pub size: Point,
    /// Where the poster's top left corner goes.
    pub origin: Point,
    pub footer: Option<(String, Point)>,
    pub style: &'a str,
    /// Without one the viewer's fonts are unknown, so each line gets a `textLength`.
    pub typesetter: Option<&'a dyn Typesetter>,
}

/// Measures text in the fonts that the SVG will be rendered with.
pub(super) trait Typesetter {
    /// If a line needs several fonts or directions, its parts from left to right, with their widths.
    fn runs(&self, line: &str, size: i32) -> Option<Vec<(String, f32)>>;
}

impl<'a> Svg<'a> {
    /// A poster with a margin.
    pub fn around(
        diagram: &'a Diagram<'a>,
        poster: &'a Poster<'a>,
        typesetter: Option<&'a dyn Typesetter>,
    ) -> Self {
        let origin = Point::new(MARGIN, MARGIN);
        let size = origin + Point::new(poster.width, poster.height) + origin;
        Self { diagram, poster, size, origin, footer: None, style: "", typesetter }
    }

    fn theme(&self) -> Theme {
        self.diagram.options.theme
    }

    pub fn paint(&self) -> String {
        let (Point { x: width, y: height }, header) = (self.size, &self.diagram.chart.header);
        let summary = "A flowchart. `lozenge export --to text` gives it in words.";
        let mut xml = Xml::new(0);
        xml.open("svg").attribute("xmlns", NAMESPACE).attribute("role", "img");
        xml.attribute("width", width).attribute("height", height);
        // The half pixel puts thin lines on whole pixels, where they stay sharp.
        xml.attribute("viewBox", format!("-0.5 -0.5 {width} {height}"));
        xml.attribute("font-family", FONTS).attribute("font-size", FONT_SIZE);
        xml.attribute("text-anchor", "middle").attribute("fill", self.theme().ink());
        xml.attribute("stroke-width", 1);
        xml.open("title").text(self.diagram.title().unwrap_or("Flowchart"));
        xml.open("desc").text(header.about.as_deref().unwrap_or(summary));
        xml.open("rect").attribute("class", "paper").attribute("x", -0.5).attribute("y", -0.5);
        xml.attribute("width", width).attribute("height", height).attribute("fill", PAPER).close();
        if !self.style.is_empty() {
            xml.open("style").text(&format!("\n{}", self.style));
        }
        self.poster.banners.iter().for_each(|banner| self.banner(&mut xml, banner));
        for (panel, at) in &self.poster.panels {
            self.panel(&mut xml, panel, *at + self.origin);
        }
        self.poster.boxes.iter().for_each(|text_box| self.text_box(&mut xml, text_box));
        if let Some((words, at)) = &self.footer {
            self.text(&mut xml, "footer", words, *at, SMALL_FONT_SIZE);
        }
        xml.finish()
    }

    /// It runs from margin to margin, even if the poster is narrower.
    fn banner(&self, xml: &mut Xml, banner: &Banner) {
        let margin = self.origin.y;
        let (left, right, rule) = (margin, self.size.x - margin, margin + banner.bottom());
        let columns = [
            (banner.class, &banner.lines, banner.size, (left, Heading::Right)),
            ("name", &banner.name, NAME_SIZE, (right, Heading::Left)),
        ];
        for (class, lines, size, (x, inward)) in columns {
            for (line, row) in lines.iter().zip(1 - lines.len() as i32..) {
                let edge = Point::new(x, rule - 6 - size / 2 + row * BANNER_LINE);
                self.text(xml, class, line, edge.moved(inward, half_width(line, size)), size);
            }
        }
        let (_, grey) = self.theme().colours(Symbol::Annotation);
        let stroke = if banner.class == "title" { self.theme().ink() } else { grey };
        xml.open("path")
            .attribute("class", "rule")
            .attribute("d", format!("M{left} {rule}H{right}"));
        xml.attribute("stroke", stroke).close();
    }

    fn text_box(&self, xml: &mut Xml, TextBox { kind, bounds, lines }: &TextBox) {
        let corner = Point::new(bounds.left, bounds.top) + self.origin;
        let bounds = Rect::between(corner, corner + Point::new(bounds.width(), bounds.height()));
        let (shade, stroke) = self.theme().colours(Symbol::Process);
        if *kind != BoxKind::Plain {
            let fill = if *kind == BoxKind::Header { shade } else { PAPER };
            open_rect(xml, bounds).attribute("fill", fill).attribute("stroke", stroke).close();
        }
        let left = bounds.left + if *kind == BoxKind::Plain { 0 } else { BOX_INSET };
        for (line, y) in rows(lines, bounds).filter(|(line, _)| !line.is_empty()) {
            let at = Point::new(left + half_width(line, FONT_SIZE), y);
            self.text(xml, "words", line, at, FONT_SIZE);
        }
    }

    fn panel(&self, xml: &mut Xml, panel: &Panel, Point { x, y }: Point) {
        let layout = &panel.layout;
        xml.open("g")
            .attribute("class", "flow")
            .attribute("data-flow", panel.sub_chart.flow.name());
        xml.attribute("transform", format!("translate({x} {y})"));
        for (line, row) in panel.heading.iter().zip(0..) {
            let y = row * HEADING_LINE + HEADING_LINE / 2 - panel.headroom();
            self.text(xml, "heading", line, Point::new(panel.axis(), y), HEADING_SIZE);
        }
        layout.lines.iter().for_each(|line| self.arrow(xml, panel, line));
        for &(tip, heading) in &layout.heads {
            let back = tip.moved(heading, -HEAD_LENGTH);
            let [one, other] = heading.turns().map(|side| back.moved(side, HEAD_HALF_WIDTH));
            let path = format!("M{}z", points(&[tip, one, other]));
            xml.open("path").attribute("class", "head").attribute("d", path).close();
        }
        for Connector { bounds, letter, .. } in &layout.connectors {
            let (centre, radius) = (bounds.centre(), bounds.width() / 2);
            xml.open("circle").attribute("class", "connector");
            xml.attribute("cx", centre.x).attribute("cy", centre.y).attribute("r", radius);
            xml.attribute("fill", PAPER).attribute("stroke", self.theme().ink()).close();
            let size = if letter.len() < 3 { SMALL_FONT_SIZE } else { 8 };
            self.text(xml, "letter", letter, centre, size);
        }
        layout.shapes.iter().for_each(|shape| self.block(xml, panel, shape));
        xml.close();
    }

    fn arrow(&self, xml: &mut Xml, panel: &Panel, line: &Line) {
        let flow = &panel.sub_chart.flow;
        xml.open("polyline").attribute("class", "arrow");
        if let Some(arrow) = line.arrow
            && let Some((from, _)) = flow.graph.edge_endpoints(arrow)
        {
            xml.attribute("data-arrow", arrow.index()).attribute("data-from", flow[from].number);
        }
        xml.attribute("data-to", flow[line.to].number).attribute("points", points(&line.points));
        xml.attribute("fill", "none").attribute("stroke", self.theme().ink()).close();
        if let Some(label) = &line.label {
            self.text(xml, "answer", label.word, label.bounds.centre(), SMALL_FONT_SIZE);
        }
    }

    fn block(&self, xml: &mut Xml, panel: &Panel, shape: &Shape) {
        let (fill, stroke) = self.theme().colours(shape.symbol);
        let Rect { left, top, right, bottom } = shape.bounds;
        xml.open("g").attribute("class", format!("block {}", shape.symbol));
        xml.attribute("data-block", panel.sub_chart.flow[shape.block].number);
        open_outline(xml, shape).attribute("class", "shape");
        xml.attribute("fill", fill).attribute("stroke", stroke).close();
        if shape.symbol == Symbol::Subroutine {
            let bars = format!("M{} {top}V{bottom}M{} {top}V{bottom}", left + 6, right - 6);
            xml.open("path").attribute("d", bars).attribute("stroke", stroke).close();
        } else if shape.symbol == Symbol::Annotation {
            self.bracket(xml, shape.bounds, Heading::Left);
        }
        for (line, y) in rows(&shape.text, shape.bounds) {
            self.text(xml, "words", line, Point::new(shape.bounds.centre().x, y), FONT_SIZE);
        }
        if let Some((note, [from, to])) = shape.note.as_ref().zip(shape.tie()) {
            self.note(xml, note, from, to);
        }
        xml.close();
    }

    /// The open bracket that marks an annotation, on one side of it.
    fn bracket(&self, xml: &mut Xml, bounds: Rect, side: Heading) {
        let (x, arm) = if side == Heading::Left { (bounds.left, 10) } else { (bounds.right, -10) };
        let path = format!("M{} {}H{x}V{}h{arm}", x + arm, bounds.top, bounds.bottom);
        xml.open("path").attribute("class", "bracket").attribute("d", path);
        xml.attribute("fill", "none").attribute("stroke", self.theme().ink()).close();
    }

    /// A note is set flush left, at the end of a dotted line from its block.
    fn note(&self, xml: &mut Xml, note: &Note, from: Point, to: Point) {
        let (_, stroke) = self.theme().colours(Symbol::Annotation);
        let path = format!("M{}", points(&[from, to]));
        xml.open("path").attribute("class", "tie").attribute("d", path);
        xml.attribute("stroke", stroke).attribute("stroke-dasharray", "2 2").close();
        self.bracket(xml, note.bounds, to.heading_to(from));
        for (line, y) in rows(&note.text, note.bounds) {
            let at =
                Point::new(note.bounds.left + NOTE_INSET + half_width(line, SMALL_FONT_SIZE), y);
            self.text(xml, "note", line, at, SMALL_FONT_SIZE);
        }
    }

    /// One line, centred on a point. Not every program honours `dominant-baseline`, so the baseline
    /// is worked out here.
    fn text(&self, xml: &mut Xml, class: &str, line: &str, Point { x, y }: Point, size: i32) {
        let baseline = y + (size * 35 + 40) / 100;
        xml.open("text").attribute("class", class).attribute("x", x).attribute("y", baseline);
        if size != FONT_SIZE {
            xml.attribute("font-size", size);
        }
        if self.typesetter.is_none() && !line.trim().is_empty() && font::is_exact(line) {
            xml.attribute("textLength", format!("{:.1}", font::width(line, size)));
            xml.attribute("lengthAdjust", "spacingAndGlyphs");
        }
        if let Some(runs) = self.typesetter.and_then(|it| it.runs(line, size)) {
            let start = x as f32 - runs.iter().map(|(_, width)| width).sum::<f32>() / 2.0;
            let lefts =
                runs.iter().scan(start, |left, (_, width)| Some(replace(left, *left + width)));
            xml.attribute("xml:space", "preserve").attribute("text-anchor", "start");
            return xml.inline(runs.iter().zip(lefts), |xml, ((run, _), left)| {
                xml.open("tspan").attribute("x", format!("{left:.1}")).text(run);
            });
        }
        if line.contains("  ") || line.trim() != line {
            xml.attribute("xml:space", "preserve");
        }
        xml.text(line);
    }
}

fn half_width(line: &str, size: i32) -> i32 {
    (font::width(line, size) / 2.0).round() as i32
}

/// Each line with the height of its middle, when the lines are centred in `bounds`.
fn rows(lines: &[String], bounds: Rect) -> impl Iterator<Item = (&String, i32)> {
    let first = bounds.centre().y - (lines.len() as i32 - 1) * LINE_HEIGHT / 2;
    lines.iter().zip((first..).step_by(LINE_HEIGHT as usize))
}

fn open_rect(xml: &mut Xml, bounds: Rect) -> &mut Xml {
    xml.open("rect").attribute("x", bounds.left).attribute("y", bounds.top);
    xml.attribute("width", bounds.width()).attribute("height", bounds.height())
}

fn open_outline<'x>(xml: &'x mut Xml, shape: &Shape) -> &'x mut Xml {
    let (Rect { left, top, right, bottom }, Point { x, y }) = (shape.bounds, shape.bounds.centre());
    let rect = |xml: &'x mut Xml| open_rect(xml, shape.bounds);
    let (near, far) = (left + SLANT, right - SLANT);
    let corners: &[(i32, i32)] = match shape.symbol {
        Symbol::Terminator => return rect(xml).attribute("rx", LINE_HEIGHT),
        Symbol::Process | Symbol::Subroutine | Symbol::Pass => return rect(xml),
        Symbol::Todo => return rect(xml).attribute("stroke-dasharray", "6 4"),
        Symbol::Annotation => return rect(xml).attribute("stroke-dasharray", "1 3"),
        Symbol::Data => &[(near, top), (right, top), (far, bottom), (left, bottom)],
        Symbol::Decision => &[(x, top), (right, y), (x, bottom), (left, y)],
        Symbol::Each => {
            &[(near, top), (far, top), (right, y), (far, bottom), (near, bottom), (left, y)]
        }
    };
    let corners = Vec::from_iter(corners.iter().map(|&(x, y)| Point::new(x, y)));
    xml.open("polygon").attribute("points", points(&corners))
}

fn points(points: &[Point]) -> String {
    Vec::from_iter(points.iter().map(|Point { x, y }| format!("{x},{y}"))).join(" ")
}
