//! draw.io: our own layout, as a page that can be edited and read back.
//!
//! Every arrow is attached at both ends, so it follows a block that is moved. Labels are left for
//! draw.io to wrap, so that each line break in the file is one that the block really has.

use std::collections::HashMap;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::layout::{FONT_SIZE, Layout, Line, Point, Rect, SLANT, SMALL_FONT_SIZE, Shape};
use super::poster::{BANNER_LINE, Banner, HEADING_SIZE, NAME_SIZE, Panel};
use super::{Diagram, Symbol, Theme, font};
use crate::base::Xml;

const MARGIN: Point = Point::new(40, 40);
/// The id of the layer that holds every cell.
const LAYER: &str = "1";
/// XML cannot hold every control character, so a cell's data is percent-encoded.
const ENCODED: &AsciiSet = &CONTROLS.add(b'%');

impl Diagram<'_> {
    pub(crate) fn drawio(&self) -> String {
        let diagram = self.clone().with_domains_inside();
        let poster = diagram.poster();
        let mut page = Page::new(self.title().unwrap_or("Page-1"), self.options.theme);
        poster.banners.iter().for_each(|banner| page.banner(banner, poster.width));
        for (panel, at) in &poster.panels {
            page.origin = MARGIN + *at;
            page.panel(panel, self);
        }
        page.xml.finish()
    }
}

struct Page {
    xml: Xml,
    theme: Theme,
    /// Where the coordinates of what is being written start.
    origin: Point,
    last_id: usize,
    /// How many different connectors the page has so far.
    connectors: usize,
}

/// A cell that an arrow can be attached to.
#[derive(Clone, Copy)]
struct Vertex {
    id: usize,
    bounds: Rect,
}

impl Page {
    fn new(name: &str, theme: Theme) -> Self {
        let mut xml = Xml::new(2);
        xml.open("mxfile").attribute("host", "Lozenge");
        xml.open("diagram").attribute("id", "chart").attribute("name", name.replace('\n', " "));
        xml.open("mxGraphModel").attribute("gridSize", 8).attribute("page", 0).open("root");
        xml.open("mxCell").attribute("id", 0).close();
        xml.open("mxCell").attribute("id", LAYER).attribute("parent", 0).close();
        Self { xml, theme, origin: MARGIN, last_id: 1, connectors: 0 }
    }

    fn banner(&mut self, banner: &Banner, width: i32) {
        let columns = [(&banner.lines, banner.size, "left"), (&banner.name, NAME_SIZE, "right")];
        for (lines, size, side) in columns {
            let top = banner.bottom() - BANNER_LINE * lines.len() as i32;
            self.text(
                lines,
                size,
                side,
                Rect { left: 0, top, right: width, bottom: banner.bottom() },
            );
        }
    }

    fn panel(&mut self, panel: &Panel, diagram: &Diagram) {
        let (Layout { shapes, lines, .. }, sub_chart) = (&*panel.layout, panel.sub_chart);
        let above = Point::new(panel.axis(), -panel.headroom() / 2);
        let reach = panel.extent().left.min(panel.extent().right);
        self.text(
            &panel.heading,
            HEADING_SIZE,
            "center",
            Rect::around(above, reach, panel.headroom() / 2),
        );

        let mut blocks = HashMap::new();
        for shape in shapes {
            let face = &sub_chart.faces[shape.block.index()];
            let keys = diagram.unseen_keys(&sub_chart.flow, shape.block);
            let block = self.block(&face.text, &keys, shape);
            face.note.iter().for_each(|note| self.note(note, shape, block));
            blocks.insert(shape.block, block);
        }
        let circles = self.connectors(&panel.layout);
        let circle_at = |point: &Point| {
            circles.iter().find(|it| it.bounds.intersection(Rect::around(*point, 0, 0)).is_some())
        };
        for line in lines {
            let from = match line.arrow.and_then(|it| sub_chart.flow.graph.edge_endpoints(it)) {
                Some((block, _)) => blocks.get(&block),
                None => line.points.first().and_then(circle_at),
            };
            let to = line.points.last().and_then(circle_at).or(blocks.get(&line.to));
            from.zip(to).into_iter().for_each(|(&from, &to)| self.arrow(line, [from, to]));
        }
    }

    /// Each sub-chart's letters start at A, but these share a page. So they are numbered through.
    fn connectors(&mut self, layout: &Layout) -> Vec<Vertex> {
        let style = format!("ellipse;fontSize={SMALL_FONT_SIZE};strokeColor={};", self.theme.ink());
        let mut numbers = HashMap::new();
        let circles = layout.connectors.iter().map(|connector| {
            let number = *numbers.entry(&connector.letter).or_insert_with(|| {
                self.connectors += 1;
                self.connectors
            });
            self.vertex(&number.to_string(), &style, connector.bounds)
        });
        circles.collect()
    }

    fn style(&self, shape: &Shape) -> String {
        let slanted = |name, perimeter| {
            format!("shape={name};perimeter={perimeter};fixedSize=1;size={SLANT};")
        };
        let outline = match shape.symbol {
            Symbol::Terminator => "rounded=1;arcSize=50;".into(),
            Symbol::Process | Symbol::Pass => "rounded=0;".into(),
            Symbol::Todo => "rounded=0;dashed=1;".into(),
            Symbol::Decision => "rhombus;".into(),
            Symbol::Data => slanted("parallelogram", "parallelogramPerimeter"),
            Symbol::Each => slanted("hexagon", "hexagonPerimeter2"),
            // With `fixedSize`, draw.io leaves too little room for this shape's words.
            Symbol::Subroutine => {
                format!("shape=process;size={:.3};", 6.0 / f64::from(shape.bounds.width()))
            }
            Symbol::Annotation => "shape=note;size=8;".into(),
        };
        let (paint, side) = (self.paint(shape.symbol), side_spacing(shape));
        format!("{outline}{paint}spacingLeft={side};spacingRight={side};fontSize={FONT_SIZE};")
    }

    fn paint(&self, symbol: Symbol) -> String {
        let (fill, stroke) = self.theme.colours(symbol);
        format!("fillColor={fill};strokeColor={stroke};")
    }

    fn note(&mut self, text: &str, shape: &Shape, block: Vertex) {
        let Some((note, tie)) = shape.note.as_ref().zip(shape.tie()) else { return };
        let paint = self.paint(Symbol::Annotation);
        let style = format!("shape=note;size=8;align=left;{paint}fontSize={SMALL_FONT_SIZE};");
        let note = self.vertex(text, &style, note.bounds);
        self.open_edge("", &format!("endArrow=none;dashed=1;{paint}"), [block, note], &tie);
        self.close_cell();
    }

    fn arrow(&mut self, Line { points, label, .. }: &Line, ends: [Vertex; 2]) {
        let style = format!(
            "edgeStyle=orthogonalEdgeStyle;rounded=0;endArrow=block;endSize=5;strokeColor={};\
             labelBackgroundColor=none;fontSize={SMALL_FONT_SIZE};",
            self.theme.ink()
        );
        self.open_edge(label.map_or("", |label| label.word), &style, ends, points);
        if let Some(label) = label {
            // A label's `x` runs from -1 at the arrow's start to 1 at its end.
            let (start, centre) = (points[0], label.bounds.centre());
            self.xml.attribute("x", -1);
            self.open_point(Point::new(centre.x - start.x, centre.y - start.y));
            self.xml.attribute("as", "offset").close();
        }
        if let [_, corners @ .., _] = &points[..]
            && !corners.is_empty()
        {
            self.xml.open("Array").attribute("as", "points");
            corners.iter().for_each(|&corner| self.open_point(corner + self.origin).close());
            self.xml.close();
        }
        self.close_cell();
    }

    fn text(&mut self, lines: &[String], size: i32, side: &str, bounds: Rect) {
        if !lines.is_empty() {
            let style =
                format!("text;align={side};verticalAlign=middle;spacing=0;fontSize={size};");
            self.vertex(&lines.join(" "), &style, bounds);
        }
    }

    /// A cell that has data is wrapped in an `<object>`, which takes over its id and its label.
    fn block(&mut self, text: &str, keys: &[(&str, String)], shape: &Shape) -> Vertex {
        let style = self.style(shape);
        if keys.is_empty() {
            return self.vertex(text, &style, shape.bounds);
        }
        self.open_labelled("object", "label", text);
        for (key, value) in keys {
            self.xml.attribute(&format!("lozenge_{key}"), utf8_percent_encode(value, ENCODED));
        }
        self.xml.open("mxCell");
        let vertex = self.finish_vertex(&style, shape.bounds);
        self.xml.close();
        vertex
    }

    fn vertex(&mut self, text: &str, style: &str, bounds: Rect) -> Vertex {
        self.open_labelled("mxCell", "value", text);
        self.finish_vertex(style, bounds)
    }

    fn finish_vertex(&mut self, style: &str, bounds: Rect) -> Vertex {
        let Point { x, y } = Point::new(bounds.left, bounds.top) + self.origin;
        self.styled(&format!("{style}whiteSpace=wrap;")).attribute("vertex", 1);
        self.xml.open("mxGeometry").attribute("as", "geometry").attribute("x", x).attribute("y", y);
        self.xml.attribute("width", bounds.width()).attribute("height", bounds.height());
        self.close_cell();
        Vertex { id: self.last_id, bounds }
    }

    /// Leaves the edge's geometry open.
    fn open_edge(&mut self, text: &str, style: &str, [from, to]: [Vertex; 2], points: &[Point]) {
        let (exit, entry) =
            (from.port("exit", points[0]), to.port("entry", points[points.len() - 1]));
        self.open_labelled("mxCell", "value", text);
        let cell = self.styled(&format!("{style}{exit}{entry}")).attribute("edge", 1);
        cell.attribute("source", from.id).attribute("target", to.id);
        cell.open("mxGeometry").attribute("as", "geometry").attribute("relative", 1);
    }

    fn open_labelled(&mut self, element: &str, key: &str, text: &str) {
        self.last_id += 1;
        self.xml.open(element).attribute("id", self.last_id).attribute(key, html(text));
    }

    /// Gives the open cell its style and its layer.
    fn styled(&mut self, style: &str) -> &mut Xml {
        let style = format!("{style}fontColor={};html=1;", self.theme.ink());
        self.xml.attribute("style", style).attribute("parent", LAYER)
    }

    fn open_point(&mut self, Point { x, y }: Point) -> &mut Xml {
        self.xml.open("mxPoint").attribute("x", x).attribute("y", y)
    }

    /// Closes a geometry and its cell.
    fn close_cell(&mut self) {
        self.xml.close();
        self.xml.close();
    }
}

impl Vertex {
    /// The style that fixes an arrow's `exit` or `entry` at this point.
    fn port(self, end: &str, at: Point) -> String {
        let share =
            |part: i32, whole: i32| (1e4 * f64::from(part) / f64::from(whole)).round() / 1e4;
        let x = share(at.x - self.bounds.left, self.bounds.width());
        let y = share(at.y - self.bounds.top, self.bounds.height());
        format!("{end}X={x};{end}Y={y};{end}Perimeter=0;")
    }
}

/// draw.io wraps at a shape's full width, which would put words outside its slanting sides.
fn side_spacing(shape: &Shape) -> i32 {
    let widths = shape.text.iter().map(|line| font::width(line, FONT_SIZE) as i32);
    match shape.symbol {
        Symbol::Decision => ((shape.bounds.width() - widths.max().unwrap_or(0)) / 2 - 8).max(0),
        Symbol::Data | Symbol::Each => SLANT - 4,
        _ => 0,
    }
}

/// HTML drops a space that is at the end of a line or follows another, so those are `&nbsp;`.
fn html(text: &str) -> String {
    let lines = text.split('\n').map(|line| {
        let line = html_escape::encode_text(line);
        let is_kept = |at: usize| at > 0 && at + 1 < line.len() && !line[..at].ends_with(' ');
        let pieces = line.char_indices().map(|(at, character)| match character {
            ' ' if !is_kept(at) => "&nbsp;",
            _ => &line[at..at + character.len_utf8()],
        });
        String::from_iter(pieces)
    });
    Vec::from_iter(lines).join("<br>")
}
