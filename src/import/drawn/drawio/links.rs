//! Following edges from shape to shape. One arrow may be drawn in pieces, join another or fork.

use std::collections::HashSet;

use super::cells::{Cells, End};
use super::contacts::{Contact, HEAD, Probe, REACH, Spot, TAIL};
use super::geometry;
use super::labels::is_answer;
use crate::base::{Code, Diagnostic};
use crate::import::drawn::drawing::{Arrow, Outline, check_count};

/// A real loop needs more pixels than this to go round and come back.
const LONGEST_STUB: f64 = 48.0;

pub(super) struct Link {
    /// Its ends are positions among the nodes.
    pub arrow: Arrow,
    /// The first and the last edge that are its own, unlike one that it only joins.
    pub edges: [usize; 2],
}

/// The edges, with what their ends touch.
struct Network<'a> {
    cells: &'a Cells,
    contacts: Vec<[Contact; 2]>,
    /// For each edge, the edges that start on it and how far along it they do.
    forks: Vec<Vec<(usize, f64)>>,
}

/// How far a link has been followed.
#[derive(Clone, Copy)]
struct Walk<'a> {
    at: Spot,
    last_own: usize,
    label: &'a str,
    has_head: bool,
}

pub(super) fn trace(
    cells: &mut Cells,
    report: &mut Vec<Diagnostic>,
) -> Result<Vec<Link>, Diagnostic> {
    erase_loops_on_answers(cells);
    orient_lines(cells)?;
    let network = Network::new(cells, report)?;
    let (mut links, mut is_used) = (Vec::new(), vec![false; cells.edges.len()]);
    for (edge, [tail, _]) in network.contacts.iter().enumerate() {
        if let &Contact::Node(from) = tail {
            links.extend(network.follow(from, edge, &mut is_used, report)?);
            check_count(links.len(), cells.edges[edge].span)?;
        }
    }
    for edge in (0..cells.edges.len()).filter(|&edge| !is_used[edge]) {
        report.extend(network.stray(edge)?);
    }
    drop_slips(cells, &mut links, report);
    Ok(links)
}

/// Slips of the mouse leave an arrow pasted over itself, or a stub from a shape back to itself.
fn drop_slips(cells: &Cells, links: &mut Vec<Link>, report: &mut Vec<Diagnostic>) {
    let mut seen = HashSet::new();
    links.retain(|Link { arrow, edges }| {
        let route = &cells.edges[edges[1]].route;
        if arrow.from == arrow.to && geometry::length(route) <= LONGEST_STUB {
            let name = cells.name(arrow.from);
            let message = format!("a tiny arrow from {name} to itself is left out");
            report.push(Code::Reading.warning(arrow.span, message).hint("delete it"));
            return false;
        }
        let pixels = Vec::from_iter(route.iter().map(|at| [at.x, at.y].map(|it| it as i64)));
        seen.insert((arrow.from, arrow.to, arrow.label.clone(), pixels))
    });
}

/// For each node, whether any link starts or ends there.
pub(super) fn linked_nodes(cells: &Cells, links: &[Link]) -> Vec<bool> {
    let mut is_linked = vec![false; cells.nodes.len()];
    for Link { arrow, .. } in links {
        (is_linked[arrow.from], is_linked[arrow.to]) = (true, true);
    }
    is_linked
}

/// Dragging a `Yes` by one of its ports leaves a tiny loop on it.
fn erase_loops_on_answers(Cells { nodes, edges }: &mut Cells) {
    for edge in edges {
        if let [End::Node(from), End::Node(to)] = edge.ends
            && from == to
            && is_answer(&nodes[from])
        {
            (edge.ends, edge.route) = ([End::Free; 2], Vec::new());
        }
    }
}

/// A line with no head shows no direction, and may have been drawn from either end. Where it meets
/// an arrow, it is turned to flow the way that the arrow does.
fn orient_lines(cells: &mut Cells) -> Result<(), Diagnostic> {
    let mut is_directed = Vec::from_iter(cells.edges.iter().map(|edge| edge.heads[HEAD]));
    let mut meetings = vec![Vec::new(); cells.edges.len()];
    for edge in (0..cells.edges.len()).filter(|&edge| !is_directed[edge]) {
        for side in [TAIL, HEAD] {
            if let Contact::Edges(spots) = (Probe { cells, edge, side }).contact(&mut Vec::new())? {
                spots.iter().for_each(|spot| meetings[spot.edge].push((edge, side, spot.along)));
            }
        }
    }
    let mut waiting =
        Vec::from_iter((0..cells.edges.len()).filter(|&it| is_directed[it]).map(|it| (it, false)));
    while let Some((directed, was_turned)) = waiting.pop() {
        let length = geometry::length(&cells.edges[directed].route);
        for &(line, side, along) in &meetings[directed] {
            if !std::mem::replace(&mut is_directed[line], true) {
                let carries_on = if was_turned { along } else { length - along } <= REACH;
                let must_turn = carries_on == (side == HEAD);
                if must_turn {
                    cells.edges[line].reverse();
                }
                waiting.push((line, must_turn));
            }
        }
    }
    Ok(())
}

impl<'a> Network<'a> {
    fn new(cells: &'a Cells, report: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let (mut contacts, mut forks) = (Vec::new(), vec![Vec::new(); cells.edges.len()]);
        for edge in 0..cells.edges.len() {
            let [tail, head] = [TAIL, HEAD].map(|side| Probe { cells, edge, side }.contact(report));
            let ends = [tail?, head?];
            if let Contact::Edges(spots) = &ends[TAIL] {
                spots.iter().for_each(|spot| forks[spot.edge].push((edge, spot.along)));
            }
            contacts.push(ends);
        }
        Ok(Self { cells, contacts, forks })
    }

    /// The links that leave a node by this edge. There are several if it forks.
    fn follow(
        &self,
        from: usize,
        first: usize,
        is_used: &mut [bool],
        report: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Link>, Diagnostic> {
        let (start, name) = (&self.cells.edges[first], || self.cells.name(from));
        let is_note = self.cells.nodes[from].shape.outline == Outline::Annotation;
        let at = Spot { edge: first, along: 0.0 };
        let mut waiting =
            vec![Walk { at, last_own: first, label: &start.label, has_head: start.heads[HEAD] }];
        let (mut links, mut seen) = (Vec::<Link>::new(), HashSet::from([first]));
        while let Some(walk) = waiting.pop() {
            is_used[walk.at.edge] = true;
            let onward = self.onward(walk.at).filter(|spot| seen.insert(spot.edge));
            waiting.extend(onward.map(|spot| self.step(walk, spot)));
            let Contact::Node(to) = self.contacts[walk.at.edge][HEAD] else { continue };
            match links.iter().find(|link| link.edges[1] == walk.last_own) {
                Some(other) if other.arrow.to == to => {}
                Some(other) => return Err(self.crossing(&other.arrow, to)),
                None => {
                    let span =
                        self.cells.edges[if links.is_empty() { first } else { walk.last_own }].span;
                    let has_head = if is_note { start.heads[HEAD] } else { walk.has_head };
                    let arrow = Arrow { from, to, label: walk.label.into(), has_head, span };
                    links.push(Link { arrow, edges: [first, walk.last_own] });
                }
            }
        }
        let is_dead_end = |&edge: &usize| {
            self.contacts[edge][HEAD] == Contact::Nothing && self.forks[edge].is_empty()
        };
        if links.is_empty() || seen.iter().any(is_dead_end) {
            if seen.iter().any(|&edge| self.cells.edges[edge].heads[HEAD]) && !is_note {
                let message = format!("an arrow from {} leads nowhere", name());
                let hint = "drag its head onto the block that comes next, or delete it";
                return Err(Code::Drawing.error(start.span, message).hint(hint));
            }
            let message = format!("a line from {} leads nowhere, so it is left out", name());
            report.push(Code::Reading.warning(start.span, message));
        }
        if let Some(link) = links.first().filter(|_| start.heads[TAIL]) {
            let to = self.cells.name(link.arrow.to);
            let message =
                format!("an arrow with two heads is read as going from {} to {to}", name());
            report.push(Code::Reading.warning(start.span, message).hint("give it one head"));
        }
        Ok(links)
    }

    /// The edges that can be reached from here: those that fork off farther on, and any at its head.
    fn onward(&self, Spot { edge, along }: Spot) -> impl Iterator<Item = Spot> {
        let forks = self.forks[edge].iter().filter(move |&&(_, start)| start >= along - REACH);
        let joined = match &self.contacts[edge][HEAD] {
            Contact::Edges(spots) => &spots[..],
            _ => &[],
        };
        forks.map(|&(edge, _)| Spot { edge, along: 0.0 }).chain(joined.iter().copied())
    }

    /// An edge that is joined part of the way along has a label for its own link, and not for this.
    fn step(&self, walk: Walk<'a>, at: Spot) -> Walk<'a> {
        let edge = &self.cells.edges[at.edge];
        let is_own = at.along <= REACH && !matches!(self.contacts[at.edge][TAIL], Contact::Node(_));
        Walk {
            at,
            last_own: if is_own { at.edge } else { walk.last_own },
            label: if is_own && !edge.label.is_empty() { &edge.label } else { walk.label },
            has_head: walk.has_head || edge.heads[HEAD],
        }
    }

    fn crossing(&self, arrow: &Arrow, other: usize) -> Diagnostic {
        let [from, one, other] = [arrow.from, arrow.to, other].map(|node| self.cells.name(node));
        let message = format!(
            "an arrow from {from} ends on two others, so it could lead to {one} or to {other}"
        );
        Code::Drawing
            .error(arrow.span, message)
            .hint("drag its head onto the block that comes next")
    }

    /// What to say of an edge that no link uses. One that has no route is not drawn at all.
    fn stray(&self, at: usize) -> Result<Option<Diagnostic>, Diagnostic> {
        let edge = &self.cells.edges[at];
        match self.contacts[at][HEAD] {
            Contact::Node(to) if edge.heads[HEAD] => {
                let message = format!("an arrow to {} comes from nowhere", self.cells.name(to));
                let hint = "drag its tail onto the block that comes before, or delete it";
                Err(Code::Drawing.error(edge.span, message).hint(hint))
            }
            _ => {
                let noun = if edge.heads[HEAD] { "arrow" } else { "line" };
                let message = format!("this {noun} joins no blocks, so it is left out");
                Ok((!edge.route.is_empty()).then(|| Code::Reading.warning(edge.span, message)))
            }
        }
    }
}
