//! Giving loose text to the shape that it lies on, or to the exit that it lies beside.

use super::cells::{Cells, End, Node, Role};
use super::geometry::{self, contenders};
use super::links::{Link, linked_nodes};
use crate::base::{Code, Diagnostic};
use crate::import::drawn::drawing::{Outline, Shape, excerpt};
use crate::import::drawn::vocabulary::answer;

/// An answer that is farther than this many pixels from every exit is only a remark.
const REACH: f64 = 100.0;
/// One that is farther than this from its exit may not be meant for it.
const BESIDE: f64 = 50.0;
/// No real answer lies between more exits than this, and each is looked at many times.
const MAX_CONTENDERS: usize = 8;

const MEND: &str = "double-click the arrow that you mean, and type the word there instead";

/// Whether it says which way an exit goes.
pub(super) fn is_answer(node: &Node) -> bool {
    let text = &node.shape.text;
    // Every end may ask about every node, so long texts are turned away at once.
    text.len() <= 40
        && (answer(text).is_some()
            || ["next", "done"].iter().any(|it| text.eq_ignore_ascii_case(it)))
}

/// Text that lies on an empty shape becomes its words, and the text's arrows become its arrows.
pub(super) fn fill_empty_shapes(cells: &mut Cells, report: &mut Vec<Diagnostic>) {
    let was_empty = Vec::from_iter(cells.nodes.iter().map(|node| node.shape.text.is_empty()));
    let mut texts = Vec::from_iter(cells.with_role(Role::Text).map(|(at, _)| at));
    texts.sort_by(|&one, &other| {
        cells.nodes[one].words_at.y.total_cmp(&cells.nodes[other].words_at.y)
    });
    for text in texts {
        let Some(block) = block_under(cells, &cells.nodes[text]) else { continue };
        let is_diamond = cells.nodes[block].shape.outline == Outline::Diamond;
        if is_answer(&cells.nodes[text]) && (is_diamond || !was_empty[block]) {
            continue;
        }
        let ends = cells.edges.iter_mut().flat_map(|edge| &mut edge.ends);
        ends.filter(|end| **end == End::Node(text)).for_each(|end| *end = End::Node(block));
        let (words, span) =
            (std::mem::take(&mut cells.nodes[text].shape.text), cells.nodes[text].shape.span);
        let shape = &mut cells.nodes[block].shape;
        if shape.text.is_empty() && !words.is_empty() {
            (shape.text, shape.span) = (words, span);
        } else if was_empty[block] {
            shape.text.extend(words.lines().flat_map(|line| ["\n", line]));
        } else if !words.is_empty() {
            let message =
                format!("the text `{}` lies on {}, and is left out", excerpt(&words), shape.name());
            let hint = "if it is part of that step, type it in the block itself";
            report.push(Code::Reading.warning(span, message).hint(hint));
        }
    }
}

/// The smallest block that a text lies on.
fn block_under(cells: &Cells, text: &Node) -> Option<usize> {
    let area = |node: &Node| node.bounds.half.x * node.bounds.half.y;
    let blocks = cells.with_role(Role::Block);
    let under =
        blocks.filter(|(_, block)| area(block) > 0.0 && block.distance(text.words_at) == 0.0);
    under.min_by(|(_, one), (_, other)| area(one).total_cmp(&area(other))).map(|(at, _)| at)
}

/// A loose answer, and the exits that it may be meant for with how far away each is.
struct Claim {
    text: usize,
    exits: Vec<(usize, f64)>,
}

/// Each loose answer labels the nearest exit of a decision. One that lies between two exits waits
/// until other answers have taken all but one of them.
pub(super) fn label_exits(
    cells: &mut Cells,
    links: &mut [Link],
    report: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut claims = claims(cells, links);
    let had_label = Vec::from_iter(links.iter().map(|link| !link.arrow.label.is_empty()));
    let mut unsettled = usize::MAX;
    while claims.len() < unsettled {
        unsettled = claims.len();
        claims.retain(|claim| !claim.settle(cells, links, report));
    }
    claims.iter().try_for_each(|claim| claim.explain(cells, links, &had_label, report))
}

impl Claim {
    /// The first two of its exits that have no label yet.
    fn free_exits(&self, links: &[Link]) -> [Option<(usize, f64)>; 2] {
        let mut free = self.exits.iter().filter(|&&(exit, _)| links[exit].arrow.label.is_empty());
        [free.next().copied(), free.next().copied()]
    }

    /// Moves its words to its exit, if just one is free, and says whether it did.
    fn settle(&self, cells: &mut Cells, links: &mut [Link], report: &mut Vec<Diagnostic>) -> bool {
        let [Some((exit, distance)), None] = self.free_exits(links) else { return false };
        let node = &mut cells.nodes[self.text];
        let (label, span) = (std::mem::take(&mut node.shape.text), node.shape.span);
        node.role = Role::Text;
        if distance > BESIDE {
            let exit = describe(cells, &links[exit]);
            let message = format!("`{label}` is read as the label of {exit}");
            report.push(Code::Reading.warning(span, message).hint(MEND));
        }
        links[exit].arrow.label = label;
        true
    }

    /// Says why it could not be settled, unless it only repeats a label or is far from any exit.
    /// A label that was typed on the arrow itself is trusted over loose text.
    fn explain(
        &self,
        cells: &Cells,
        links: &[Link],
        had_label: &[bool],
        report: &mut Vec<Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let Shape { text: word, span, .. } = &cells.nodes[self.text].shape;
        if let [Some(one), Some(other)] = self.free_exits(links) {
            let [one, other] = [one, other].map(|(exit, _)| describe(cells, &links[exit]));
            let message = format!("`{word}` is as near to {one} as to {other}");
            return Err(Code::Drawing.error(*span, message).hint(MEND));
        }
        let (nearest, distance) = self.exits[0];
        let label = &links[nearest].arrow.label;
        if distance <= BESIDE && answer(word) != answer(label) {
            let (exit, label) = (describe(cells, &links[nearest]), excerpt(label));
            let message = format!("`{word}` lies beside {exit}, which already says `{label}`");
            if !had_label[nearest] {
                return Err(Code::Drawing.error(*span, message).hint(MEND));
            }
            report.push(Code::Reading.warning(*span, message + ", so it is left out"));
        }
        Ok(())
    }
}

/// Those nearest to an exit come first.
fn claims(cells: &Cells, links: &[Link]) -> Vec<Claim> {
    let is_flow = |Link { arrow, .. }: &Link| {
        arrow.has_head
            || [arrow.from, arrow.to]
                .iter()
                .all(|&it| cells.nodes[it].shape.outline != Outline::Annotation)
    };
    let mut counts = vec![0; cells.nodes.len()];
    links.iter().filter(|link| is_flow(link)).for_each(|link| counts[link.arrow.from] += 1);
    let decides =
        |node: usize| counts[node] > 1 || cells.nodes[node].shape.outline == Outline::Diamond;
    let exits = links.iter().enumerate().filter(|(_, it)| is_flow(it) && decides(it.arrow.from));

    let is_linked = linked_nodes(cells, links);
    let loose = cells.nodes.iter().enumerate().filter(|&(at, it)| !is_linked[at] && is_answer(it));
    let claims = loose.map(|(text, node)| {
        let distance =
            |edge: usize| geometry::nearest(&cells.edges[edge].route, node.words_at).distance;
        let exits = exits
            .clone()
            .map(|(at, link)| (at, distance(link.edges[0]).min(distance(link.edges[1]))));
        let mut exits = contenders(exits, REACH, |least| 4.0 + least / 3.0);
        exits.truncate(MAX_CONTENDERS);
        Claim { text, exits }
    });
    let mut claims = Vec::from_iter(claims.filter(|claim| !claim.exits.is_empty()));
    claims.sort_by(|one, other| one.exits[0].1.total_cmp(&other.exits[0].1));
    claims
}

fn describe(cells: &Cells, Link { arrow, .. }: &Link) -> String {
    format!("the arrow from {} to {}", cells.name(arrow.from), cells.name(arrow.to))
}
