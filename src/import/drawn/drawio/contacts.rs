//! What each end of an edge touches: a shape, other edges or nothing.

use super::cells::{Cells, Edge, End, Node, Role};
use super::geometry::{self, Point, contenders};
use super::labels::is_answer;
use crate::base::{Code, Diagnostic};

/// An end that is this many pixels from something touches it.
pub(super) const REACH: f64 = 10.0;
/// Distances that differ by no more than this look the same.
const SLACK: f64 = 2.0;
/// More edges than this at one place add nothing to a real drawing, and would slow the tracing.
const MAX_SPOTS: usize = 8;

pub(super) const TAIL: usize = 0;
pub(super) const HEAD: usize = 1;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Contact {
    Node(usize),
    /// Several edges may run together there.
    Edges(Vec<Spot>),
    Nothing,
}

/// A place on an edge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Spot {
    pub edge: usize,
    /// How far it is from the edge's tail.
    pub along: f64,
}

/// One end of one edge, in search of what it touches.
pub(super) struct Probe<'a> {
    pub cells: &'a Cells,
    pub edge: usize,
    /// [`TAIL`] or [`HEAD`].
    pub side: usize,
}

impl Probe<'_> {
    pub fn contact(&self, report: &mut Vec<Diagnostic>) -> Result<Contact, Diagnostic> {
        match self.own().ends[self.side] {
            End::Node(at) => match &self.cells.nodes[at] {
                node if node.role == Role::Frame => self.through_group(node),
                node if node.role == Role::Text && is_answer(node) => {
                    self.through_answer(at, report)
                }
                _ => Ok(Contact::Node(at)),
            },
            End::Edge(edge) => {
                let along = [0.0, geometry::length(&self.cells.edges[edge].route)][self.side];
                Ok(Contact::Edges(vec![Spot { edge, along }]))
            }
            End::Free => self.tip().map_or(Ok(Contact::Nothing), |at| self.near(at, REACH, report)),
        }
    }

    fn own(&self) -> &Edge {
        &self.cells.edges[self.edge]
    }

    fn tip(&self) -> Option<Point> {
        tip(self.own(), self.side)
    }

    /// A group stands for its shape, if it has only one.
    fn through_group(&self, group: &Node) -> Result<Contact, Diagnostic> {
        let blocks = self.cells.with_role(Role::Block);
        let mut inside = blocks.filter(|(_, block)| group.distance(block.bounds.centre) == 0.0);
        match (inside.next(), inside.next()) {
            (Some((only, _)), None) => Ok(Contact::Node(only)),
            _ => Err(Code::Drawing
                .error(self.own().span, "this arrow is attached to a group, and not to a block")
                .hint("drag its end onto one block of the group")),
        }
    }

    /// A `Yes` may sit between two arrows, or may have caught an end that was meant for a shape.
    fn through_answer(
        &self,
        text: usize,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Contact, Diagnostic> {
        let onward = self.cells.edges.iter().enumerate().find(|(_, other)| {
            other.ends[1 - self.side] == End::Node(text) && other.ends[self.side] != End::Node(text)
        });
        if let Some((edge, other)) = onward {
            let along = [geometry::length(&other.route), 0.0][self.side];
            return Ok(Contact::Edges(vec![Spot { edge, along }]));
        }
        let bounds = self.cells.nodes[text].bounds;
        match self.near(self.tip().unwrap_or(bounds.centre), REACH, report)? {
            Contact::Nothing => self.near(bounds.centre, REACH + bounds.half.x, report),
            contact => Ok(contact),
        }
    }

    /// A shape comes before an edge, unless the end passes the shape by and is nearer to the edge.
    fn near(
        &self,
        point: Point,
        reach: f64,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Contact, Diagnostic> {
        let (spots, to_edge) = self.edges_near(point, reach);
        let Some((block, to_block)) = self.node_near(Role::Block, point, reach)? else {
            if !spots.is_empty() {
                return Ok(Contact::Edges(spots));
            }
            let text = self.node_near(Role::Text, point, reach)?;
            return Ok(text.map_or(Contact::Nothing, |(text, _)| Contact::Node(text)));
        };
        // Joining an edge that has the same end on this block is the same as touching the block.
        let agrees = |it: &Spot| self.cells.edges[it.edge].ends[self.side] == End::Node(block);
        if to_block <= to_edge + SLACK || self.points_at(block) || spots.iter().all(agrees) {
            return Ok(Contact::Node(block));
        }
        let name = self.cells.name(block);
        let message = format!("this arrow is read as joining the arrow beside {name}");
        let hint = "if it is meant for the block itself, drag its end onto the block";
        report.push(Code::Reading.warning(self.own().span, message).hint(hint));
        Ok(Contact::Edges(spots))
    }

    fn node_near(
        &self,
        role: Role,
        point: Point,
        reach: f64,
    ) -> Result<Option<(usize, f64)>, Diagnostic> {
        let is_target =
            |node: &Node| role == Role::Block || !node.shape.text.is_empty() && !is_answer(node);
        let nodes = self.cells.with_role(role).map(|(at, node)| (at, node.distance(point)));
        let nodes =
            nodes.filter(|&(at, distance)| distance <= reach && is_target(&self.cells.nodes[at]));
        let mut near = Vec::from_iter(nodes);
        // A short arrow is within reach of both its shapes, but each end points at only one.
        if near.len() > 1 && near.iter().any(|&(node, _)| self.points_at(node)) {
            near.retain(|&(node, _)| self.points_at(node));
        }
        match contenders(near.into_iter(), reach, |_| SLACK)[..] {
            [(one, _), (other, _), ..] => {
                let [one, other] = [one, other].map(|node| self.cells.name(node));
                let message = format!("one end of this arrow touches both {one} and {other}");
                let hint = "drag that end onto the block that you mean";
                Err(Code::Drawing.error(self.own().span, message).hint(hint))
            }
            ref near => Ok(near.first().copied()),
        }
    }

    /// Whether the line would run into this node if it went a little farther.
    fn points_at(&self, node: usize) -> bool {
        let (route, Some(tip)) = (&self.own().route, self.tip()) else { return false };
        let mut others = route.iter().filter(|point| point.distance(tip) > SLACK);
        let behind = if self.side == HEAD { others.next_back() } else { others.next() };
        let ahead = behind.map_or(tip, |behind| tip + behind.towards(tip) * (REACH + SLACK));
        self.cells.nodes[node].distance(ahead) == 0.0
    }

    /// The nearest places on other edges, and how far away they are.
    fn edges_near(&self, point: Point, reach: f64) -> (Vec<Spot>, f64) {
        let others = self.cells.edges.iter().enumerate().filter(|&(edge, other)| {
            // Two arrows that end together do not lead into each other.
            let ends_here = other.heads[HEAD]
                && self.own().heads[HEAD]
                && other.ends[self.side] == End::Free
                && tip(other, self.side).is_some_and(|tip| tip.distance(point) <= REACH);
            edge != self.edge && !ends_here
        });
        let spots = others.map(|(edge, other)| {
            let nearest = geometry::nearest(&other.route, point);
            (Spot { edge, along: nearest.along }, nearest.distance)
        });
        let spots = contenders(spots, reach, |_| SLACK);
        let distance = spots.first().map_or(f64::INFINITY, |&(_, distance)| distance);
        (spots.into_iter().map(|(spot, _)| spot).take(MAX_SPOTS).collect(), distance)
    }
}

fn tip(edge: &Edge, side: usize) -> Option<Point> {
    [edge.route.first(), edge.route.last()][side].copied()
}
