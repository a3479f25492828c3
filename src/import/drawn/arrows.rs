//! Where each block's arrows lead. What only carries a line, such as a junction or a pair of
//! connectors, becomes part of an arrow.

use std::collections::{HashMap, HashSet};

use super::drawing::{Arrow, Drawing, Outline, Role, Shape, one_line};
use super::paths::reached;
use super::vocabulary::{JUNCTION, answer, bare};
use crate::base::{Code, Diagnostic, Span};

/// One more than any block may have, which is enough for the error.
const MOST_EXITS: usize = 3;
/// Each loop with no arrow back is tried with each empty circle, so only this many of both are.
const MOST_OPEN_LOOPS: usize = 32;

#[derive(Debug, Clone, Copy)]
pub(super) struct Exit<'a> {
    pub to: usize,
    pub label: &'a str,
    pub span: Span,
}

/// What is known of each shape, by its position.
pub(super) struct Arrows<'a> {
    pub shapes: &'a [Shape],
    pub exits: Vec<Vec<Exit<'a>>>,
    pub notes: HashMap<usize, String>,
    pub is_junction: Vec<bool>,
    is_loop_header: Vec<bool>,
}

impl<'a> Arrows<'a> {
    pub fn of(
        drawing: &'a Drawing,
        is_loop_header: fn(&Shape) -> bool,
        report: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let shapes = &drawing.shapes;
        let mut this = Self {
            shapes,
            exits: vec![Vec::new(); shapes.len()],
            notes: HashMap::new(),
            is_junction: Vec::new(),
            is_loop_header: shapes.iter().map(is_loop_header).collect(),
        };
        this.add(&drawing.arrows, report);
        this.is_junction = (0..shapes.len()).map(|id| this.only_carries_a_line(id)).collect();
        this.take_answers_from_boxes(report);
        this.join_connectors();
        this.close_loops();
        this.close_loops_at_circles(report);
        let direct = (0..shapes.len()).map(|id| this.exits_past_junctions(id));
        Ok(Self { exits: direct.collect::<Result<_, _>>()?, ..this })
    }

    fn add(&mut self, arrows: &'a [Arrow], report: &mut Vec<Diagnostic>) {
        let headed = arrows.iter().filter(|arrow| arrow.has_head);
        let in_flow = HashSet::<_>::from_iter(headed.flat_map(|arrow| [arrow.from, arrow.to]));
        for &Arrow { from, to, ref label, has_head, span } in arrows {
            let is_note = |[own, _]: &[usize; 2]| {
                self.shapes[*own].outline == Outline::Annotation && !in_flow.contains(own)
            };
            if let Some([note, block]) = [[from, to], [to, from]].into_iter().find(is_note) {
                self.notes.insert(block, one_line(&self.shapes[note].text));
                continue;
            }
            let (tail, head) = (&self.shapes[from], &self.shapes[to]);
            if !has_head && !tail.text.is_empty() && !head.text.is_empty() {
                let message =
                    format!("a line is taken to lead from {} to {}", tail.name(), head.name());
                report.push(Code::Reading.warning(span, message).hint("give it an arrowhead"));
            }
            self.exits[from].push(Exit { to, label, span });
        }
    }

    fn only_carries_a_line(&self, id: usize) -> bool {
        let (shape, exits) = (&self.shapes[id], &self.exits[id]);
        let (Some(first), text) = (exits.first(), bare(&shape.text)) else { return false };
        let is_next = text.starts_with("next ") && self.is_loop_header[first.to];
        let is_exit = shape.role() == Role::End && self.shapes[first.to].role().is_last();
        match shape.outline {
            Outline::Dashed => false,
            Outline::Diamond => exits.len() == 1 && (shape.text.is_empty() || text == "merge"),
            Outline::Box | Outline::Oval | Outline::Annotation => {
                shape.text.is_empty() || JUNCTION.has(&text) || is_next || is_exit
            }
            _ => shape.text.is_empty(),
        }
    }

    /// Yes and No may be written in boxes, on arrows that have no label.
    fn take_answers_from_boxes(&mut self, report: &mut Vec<Diagnostic>) {
        for from in 0..self.shapes.len() {
            for position in 0..self.exits[from].len() {
                let Exit { to, label, .. } = self.exits[from][position];
                let shape = &self.shapes[to];
                let is_box =
                    matches!(shape.outline, Outline::Box | Outline::Oval | Outline::Annotation);
                let is_answer = is_box && shape.text.len() > 1 && answer(&shape.text).is_some();
                if is_answer
                    && label.is_empty()
                    && self.exits[from].len() > 1
                    && self.exits[to].len() == 1
                {
                    (self.exits[from][position].label, self.is_junction[to]) = (&shape.text, true);
                    let message = format!("{} is taken for the label of an arrow", shape.name());
                    let hint =
                        "write it on the arrow, or if it is to be printed, start it with `Output`";
                    report.push(Code::Reading.warning(shape.span, message).hint(hint));
                }
            }
        }
    }

    /// Of the circles that show the same letter or number, those with no way out lead to the one
    /// that has.
    fn join_connectors(&mut self) {
        let mut circles = HashMap::<_, Vec<usize>>::new();
        for (id, shape) in self.shapes.iter().enumerate() {
            let is_mark = shape.text.chars().count() <= 2 || shape.text.parse::<u32>().is_ok();
            if shape.outline == Outline::Oval
                && !shape.text.is_empty()
                && is_mark
                && shape.role() == Role::Step
            {
                circles.entry(&shape.text).or_default().push(id);
            }
        }
        for equal in circles.into_values() {
            let (onward, ends): (Vec<usize>, Vec<usize>) =
                equal.iter().partition(|&&id| !self.exits[id].is_empty());
            onward.iter().for_each(|&id| self.is_junction[id] = true);
            let &[to] = onward.as_slice() else { continue };
            for id in ends {
                self.exits[id].push(Exit { to, label: "", span: self.shapes[id].span });
                self.is_junction[id] = true;
            }
        }
    }

    /// A counting loop may be left from its last block, which then has an arrow back and an arrow
    /// on. The loop is still tested first, so the arrow on is moved to its header.
    fn close_loops(&mut self) {
        for last in 0..self.shapes.len() {
            let [one, other] = self.exits[last][..] else { continue };
            let is_plain =
                self.shapes[last].outline != Outline::Diamond && !self.is_loop_header[last];
            let is_back = |[back, _]: &[Exit; 2]| {
                self.is_loop_header[back.to] && self.exits[back.to].len() == 1
            };
            let found = [[one, other], [other, one]].into_iter().find(is_back);
            if let Some([back, onward]) = found.filter(|_| is_plain && one.label == other.label) {
                self.exits[last] = vec![back];
                self.exits[back.to].push(onward);
            }
        }
    }

    /// A counting loop with no arrow back ends at the first empty circle that every path comes to.
    fn close_loops_at_circles(&mut self, report: &mut Vec<Diagnostic>) {
        let is_open = |id: usize| self.is_loop_header[id] && self.exits[id].len() == 1;
        let mut open =
            Vec::from_iter((0..self.shapes.len()).filter(|&id| is_open(id)).take(MOST_OPEN_LOOPS));
        let successors = Vec::from_iter(self.exits.iter().map(|exits| heads(exits)));
        let size = |start, end| {
            reached(&successors, start, |node, _| Some(node) != end)
                .iter()
                .filter(|&&it| it)
                .count()
        };
        // An inner loop reaches fewer blocks, and takes its circle first.
        open.sort_by_cached_key(|&header| size(header, None));
        let is_circle = |id: &usize| {
            self.shapes[*id].outline == Outline::Oval
                && self.shapes[*id].text.is_empty()
                && successors[*id].len() == 1
        };
        let mut circles =
            Vec::from_iter((0..self.shapes.len()).filter(is_circle).take(MOST_OPEN_LOOPS));
        for header in open {
            let closes = |&circle: &usize| {
                let body = reached(&successors, header, |node, _| node != circle);
                let is_inner =
                    |id: usize| !successors[id].is_empty() && !successors[id].contains(&header);
                body[circle] && (0..body.len()).filter(|&id| body[id]).all(is_inner)
            };
            let nearest =
                circles.iter().copied().filter(closes).min_by_key(|&it| size(header, Some(it)));
            let Some(circle) = nearest else { continue };
            circles.retain(|&other| other != circle);
            let onward = self.exits[circle][0];
            self.exits[circle][0].to = header;
            self.exits[header].push(onward);
            let shape = &self.shapes[header];
            let message =
                format!("{} is taken to repeat all as far as the next empty circle", shape.name());
            report.push(
                Code::Reading
                    .warning(shape.span, message)
                    .hint("draw an arrow back to it from there"),
            );
        }
    }

    /// An arrow that is drawn twice counts once, and a junction is left with none.
    fn exits_past_junctions(&self, block: usize) -> Result<Vec<Exit<'a>>, Diagnostic> {
        let mut found = Vec::<Exit>::new();
        for &first in self.exits[block].iter().filter(|_| !self.is_junction[block]) {
            let ends = self.ends(first);
            if ends.is_empty() {
                let message = format!("an arrow from {} leads nowhere", self.shapes[block].name());
                let hint = "it goes round a circle of empty shapes: draw it to a block";
                return Err(Code::Drawing.error(first.span, message).hint(hint));
            }
            for end in ends {
                let is_same = |it: &Exit| it.to == end.to && bare(it.label) == bare(end.label);
                if found.len() < MOST_EXITS && !found.iter().any(is_same) {
                    found.push(end);
                }
            }
        }
        Ok(found)
    }

    /// The blocks that an arrow comes to, each with the first label on the way.
    fn ends(&self, first: Exit<'a>) -> Vec<Exit<'a>> {
        let (mut ends, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![first]);
        while let Some(exit) = waiting.pop() {
            if !self.is_junction[exit.to] {
                ends.push(exit);
            } else if seen.insert(exit.to) {
                let label =
                    |next: &Exit<'a>| if exit.label.is_empty() { next.label } else { exit.label };
                let onward = self.exits[exit.to].iter().rev();
                waiting.extend(onward.map(|next| Exit { to: next.to, label: label(next), ..exit }));
            }
        }
        ends
    }
}

pub(super) fn heads(exits: &[Exit]) -> Vec<usize> {
    exits.iter().map(|exit| exit.to).collect()
}
