//! A page's cells, as nodes and edges in the page's own coordinates.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::geometry::{self, Point, Rect};
use super::pages::Page;
use super::routes::{Terminal, route};
use super::style::{Style, number};
use crate::base::{Diagnostic, Span};
use crate::import::drawn::drawing::{Outline, Shape, check_count};
use crate::import::drawn::html;
use crate::import::xml::Element;

/// Each free end is compared with every segment, so this many waypoints count as one more arrow.
const WAYPOINTS_PER_ARROW: usize = 4;

pub(super) struct Cells {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

pub(super) struct Node {
    pub shape: Shape,
    pub role: Role,
    pub bounds: Rect,
    /// About the middle of its words, which may be at one side of a wide cell.
    pub words_at: Point,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Block,
    /// Words with no outline.
    Text,
    /// A group, or a box around other shapes.
    Frame,
}

pub(super) struct Edge {
    /// Its tail, and then its head. `heads` and `route` are in the same order.
    pub ends: [End; 2],
    pub heads: [bool; 2],
    /// It is empty if the file does not say where an end is.
    pub route: Vec<Point>,
    pub label: String,
    pub span: Span,
}

/// What the file says that an end is attached to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Node(usize),
    Edge(usize),
    Free,
}

/// An `<mxCell>` as it is written.
struct Cell<'a> {
    id: &'a str,
    element: Element<'a>,
    geometry: Option<Element<'a>>,
    style: Style<'a>,
    text: String,
    keys: Vec<(String, String)>,
    span: Span,
    /// What its coordinates are measured from, unless it is hidden.
    origin: Option<Point>,
}

impl Cells {
    pub fn of(page: &Page) -> Result<Self, Diagnostic> {
        let mut all = Vec::from_iter(page.cells().filter_map(Cell::new));
        let places = page.places(all.iter().map(|cell| cell.span).collect())?;
        all.iter_mut().zip(places).for_each(|(cell, place)| cell.span = place);
        find_origins(&mut all);
        all.retain(|cell| cell.origin.is_some() && !cell.is_invisible_loop());

        let edges = Vec::from_iter(all.iter().filter(|cell| cell.is("edge")));
        let mut ends = HashMap::new();
        ends.extend(edges.iter().enumerate().map(|(at, edge)| (edge.id, End::Edge(at))));
        let (labels, vertices): (Vec<_>, Vec<_>) = all
            .iter()
            .filter(|cell| cell.is("vertex"))
            .partition(|cell| ends.contains_key(cell.parent()));
        let waypoints: usize = edges.iter().map(|edge| edge.waypoints().count()).sum();
        let most = vertices.len().max(edges.len()).max(waypoints / WAYPOINTS_PER_ARROW);
        check_count(most, all.first().map(|cell| cell.span).unwrap_or_default())?;

        let mut texts = Vec::from_iter(edges.iter().map(|edge| vec![edge.text.as_str()]));
        for label in labels {
            if let End::Edge(edge) = ends[label.parent()] {
                texts[edge].push(&label.text);
                ends.entry(label.id).or_insert(End::Edge(edge));
            }
        }
        ends.extend(vertices.iter().enumerate().map(|(at, cell)| (cell.id, End::Node(at))));
        let nodes = Vec::from_iter(vertices.iter().map(|cell| cell.node()));
        let turns =
            Vec::from_iter(vertices.iter().map(|it| it.style.rotation() + it.style.direction()));
        let edges = edges.iter().zip(texts).map(|(cell, texts)| {
            let ends = ["source", "target"].map(|key| {
                let id = cell.element.attribute(key);
                id.and_then(|id| ends.get(id.text.as_str())).copied().unwrap_or(End::Free)
            });
            cell.edge(ends, texts, |node| (nodes[node].bounds, turns[node]))
        });
        let mut cells = Self { edges: edges.collect(), nodes };
        cells.find_frames();
        Ok(cells)
    }

    /// A box around several shapes only gathers them, unless an arrow is attached to it.
    fn find_frames(&mut self) {
        let blocks = Vec::from_iter(self.with_role(Role::Block).map(|(at, it)| (at, it.bounds)));
        for &(at, bounds) in &blocks {
            let is_around = blocks.iter().filter(|(_, other)| bounds.encloses(*other)).count() > 1;
            if is_around && !self.edges.iter().any(|edge| edge.ends.contains(&End::Node(at))) {
                self.nodes[at].role = Role::Frame;
                self.nodes[at].shape.outline = Outline::Annotation;
            }
        }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = (usize, &Node)> + Clone {
        self.nodes.iter().enumerate().filter(move |(_, node)| node.role == role)
    }

    pub fn name(&self, node: usize) -> String {
        self.nodes[node].shape.name()
    }
}

impl Node {
    /// How far a point is from its outline, or zero inside. Only a diamond is far from its bounds.
    pub fn distance(&self, point: Point) -> f64 {
        let out = self.bounds.relative(point).abs();
        if self.shape.outline != Outline::Diamond || out.x + out.y <= 1.0 {
            return self.bounds.distance(point);
        }
        let corners = [0, 1, 2, 3, 0].map(|at| self.bounds.absolute(Point::new(1., 0.).turned(at)));
        geometry::nearest(&corners, point).distance
    }
}

impl Edge {
    pub fn reverse(&mut self) {
        self.ends.reverse();
        self.heads.reverse();
        self.route.reverse();
    }
}

impl<'a> Cell<'a> {
    /// A cell that has a link or data of its own is wrapped in an element with its id and label.
    fn new(outer: Element<'a>) -> Option<Self> {
        let (element, key) = match outer.name() {
            "mxcell" => (outer, "value"),
            _ => (outer.child("mxcell")?, "label"),
        };
        let (style, value) = (Style(element.text("style")), outer.text(key));
        let text =
            if style.is_on("html") { html::plain(value) } else { value.replace('\u{a0}', " ") };
        let written = outer.attribute(key).filter(|_| !value.is_empty());
        Some(Self {
            id: outer.text("id"),
            element,
            geometry: element.child("mxgeometry"),
            style,
            text: text.trim().to_owned(),
            keys: keys(outer),
            span: written.map_or(outer.span(), |it| it.span(0, value.len())),
            origin: Some(Point::default()),
        })
    }

    fn is(&self, kind: &str) -> bool {
        self.element.text(kind) == "1"
    }

    /// A click on a shape's port can leave an edge from there to the same shape, with no length.
    fn is_invisible_loop(&self) -> bool {
        let [source, target] = ["source", "target"].map(|key| self.element.text(key));
        let [exit, entry] = ["exit", "entry"].map(|end| self.style.port(end));
        let has_one_port = exit.is_some() && (entry.is_none() || entry == exit);
        !source.is_empty() && source == target && has_one_port && self.waypoints().next().is_none()
    }

    fn parent(&self) -> &'a str {
        self.element.attribute("parent").map_or("0", |parent| &parent.text)
    }

    fn point(&self, element: Element) -> Point {
        self.origin.unwrap_or_default() + pair(element, ["x", "y"])
    }

    /// The child of its geometry that has this role.
    fn part(&self, role: &str) -> Option<Element<'a>> {
        self.geometry?.children().find(|child| child.text("as") == role)
    }

    fn waypoints(&self) -> impl Iterator<Item = Point> {
        self.part("points").into_iter().flat_map(Element::children).map(|it| self.point(it))
    }

    fn node(&self) -> Node {
        let mut bounds = self.geometry.map_or(Rect::default(), |geometry| {
            let corner = self.point(geometry);
            Rect::between(corner, corner + pair(geometry, ["width", "height"]))
        });
        bounds.half = bounds.half.turned(self.style.rotation()).abs();
        let role = match self.style.shape() {
            "group" => Role::Frame,
            _ if self.style.is_text() => Role::Text,
            _ => Role::Block,
        };
        let outline = if role == Role::Frame { Outline::Annotation } else { self.style.outline() };
        let shape =
            Shape { outline, text: self.text.clone(), keys: self.keys.clone(), span: self.span };
        Node { shape, role, bounds, words_at: bounds.centre + self.alignment(bounds) }
    }

    /// How far its words are from its centre, going by the size of a usual font.
    fn alignment(&self, bounds: Rect) -> Point {
        let longest = self.text.lines().map(|line| line.chars().count()).max().unwrap_or_default();
        let half = Point::new(4.0 * longest as f64, 8.0 * self.text.lines().count() as f64);
        let side = |key| match self.style.get(key) {
            Some("left" | "top") => -1.0,
            Some("right" | "bottom") => 1.0,
            None if self.style.shape() == "text" => -1.0,
            _ => 0.0,
        };
        let spare = bounds.half - half;
        Point::new(side("align") * spare.x.max(0.0), side("verticalAlign") * spare.y.max(0.0))
    }

    /// `place` gives a node's bounds, and how many quarter turns its ports have made.
    fn edge(
        &self,
        ends: [End; 2],
        mut texts: Vec<&str>,
        place: impl Fn(usize) -> (Rect, usize),
    ) -> Edge {
        let terminal = |end, point, port| {
            let End::Node(node) = end else {
                return self.part(point).map(|it| Terminal::free(self.point(it)));
            };
            let (bounds, turns) = place(node);
            let port = self.style.port(port).map(|(share, shift)| {
                let relative = share * 2.0 - Point::new(1.0, 1.0);
                bounds.absolute(relative.turned(turns)) + shift.turned(turns)
            });
            Some(Terminal { bounds, port })
        };
        let from = terminal(ends[0], "sourcePoint", "exit");
        let to = terminal(ends[1], "targetPoint", "entry");
        let waypoints = Vec::from_iter(self.waypoints());
        let route = from.zip(to).map(|(from, to)| route(self.style, [from, to], &waypoints));
        texts.retain(|text| !text.is_empty());
        texts.dedup();
        let (route, heads) = (route.unwrap_or_default(), self.style.heads());
        let mut edge = Edge { ends, heads, route, label: texts.join(" "), span: self.span };
        if heads == [true, false] {
            edge.reverse();
        }
        edge
    }
}

/// What our own export keeps in a cell's data.
fn keys(wrapper: Element) -> Vec<(String, String)> {
    let keys = wrapper.attributes().filter_map(|(name, value)| {
        let key = name.strip_prefix("lozenge_")?;
        Some((key.to_owned(), percent_decode_str(value).decode_utf8_lossy().into_owned()))
    });
    keys.collect()
}

/// Two of an element's numbers. draw.io leaves out any that is zero.
fn pair(element: Element, keys: [&str; 2]) -> Point {
    let [x, y] = keys.map(|key| number(element.text(key)).unwrap_or_default());
    Point::new(x, y)
}

/// A cell's coordinates are measured from its parent's corner, and it is hidden with its parent.
/// The walk starts at the root and visits each cell once, so a cycle of parents cannot trap it.
fn find_origins(cells: &mut [Cell]) {
    let mut children: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, cell) in cells.iter().enumerate() {
        children.entry(cell.parent()).or_default().push(at);
    }
    let mut waiting = children.remove("0").unwrap_or_default();
    while let Some(at) = waiting.pop() {
        let cell = &mut cells[at];
        cell.origin.take_if(|_| cell.element.text("visible") == "0");
        let corner = cell.geometry.filter(|_| cell.is("vertex")).map(|it| pair(it, ["x", "y"]));
        let origin = cell.origin.map(|origin| origin + corner.unwrap_or_default());
        for child in children.remove(cell.id).unwrap_or_default() {
            cells[child].origin = origin;
            waiting.push(child);
        }
    }
}
