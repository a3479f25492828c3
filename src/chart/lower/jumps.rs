//! Labels, and the steps that are only arrows: `goto`, `break` and `continue`.

use std::collections::BTreeMap;

use super::Lowering;
use crate::base::{Code, Diagnostic, Span, words};
use crate::chart::backpatch::Place;
use crate::chart::{BlockId, Jump, LoopKind, Part};
use crate::syntax::Name;

/// A loop that is being lowered.
#[derive(Debug, Clone, Copy)]
pub(super) struct Enclosing {
    pub index: usize,
    /// Where `continue` leads.
    pub again: Place,
    /// Where `break` leads.
    pub after: Place,
}

#[derive(Debug, Default)]
pub(super) struct Jumps<'a> {
    labels: BTreeMap<&'a str, Mention<'a>>,
    gotos: Vec<Mention<'a>>,
    /// The place of each [`Part::Jump`], in the order written.
    places: Vec<Place>,
}

/// A label, where it is defined or where it is jumped to.
#[derive(Debug, Clone, Copy)]
struct Mention<'a> {
    name: &'a Name,
    place: Place,
    within: Option<usize>,
}

impl<'a> Lowering<'a> {
    pub(super) fn define(&mut self, name: &'a Name) {
        let mention = self.mention(name);
        let first = self.jumps.labels.entry(&name.text).or_insert(mention).name;
        if first.span != name.span {
            let message = format!("there are two labels called `{}`", name.text);
            let error = Code::RepeatedLabel
                .error(name.span, message)
                .label(first.span, "this is the first")
                .hint("give one of them another name, so that a `goto` knows where to go");
            self.report.push(error);
        }
    }

    pub(super) fn goto(&mut self, label: &'a Name, span: Span) -> Part {
        self.jumps.gotos.push(self.mention(label));
        self.jump(Jump::Goto, span)
    }

    pub(super) fn break_or_continue(&mut self, kind: Jump, span: Span) -> Option<Part> {
        let Some(innermost) = self.enclosing.last() else {
            let word = if kind == Jump::Break { "break" } else { "continue" };
            let message = format!("`{word}` only works inside a loop");
            let hint =
                "indent it under a `while`, `repeat` or `for`, or write `stop` to end the run";
            self.report.push(Code::MisplacedStep.error(span, message).hint(hint));
            return None;
        };
        let to = if kind == Jump::Break { innermost.after } else { innermost.again };
        self.backpatch.lead(self.here, to);
        Some(self.jump(kind, span))
    }

    fn mention(&self, name: &'a Name) -> Mention<'a> {
        Mention { name, place: self.here, within: self.innermost_loop() }
    }

    fn jump(&mut self, kind: Jump, span: Span) -> Part {
        self.jumps.places.push(self.here);
        self.here = self.backpatch.place();
        Part::Jump { kind, to: BlockId::end(), span }
    }

    /// Connects each `goto` to its label, and patches the outline. True if a jump leads to `end`.
    pub(super) fn resolve_jumps(&mut self, outline: &mut [Part], end: BlockId) -> bool {
        let gotos = std::mem::take(&mut self.jumps.gotos);
        let mut faults = Vec::new();
        for goto in &gotos {
            faults.extend(self.connect(goto, self.report.len() + faults.len()).err());
        }
        if !faults.is_empty() {
            self.report.extend(faults);
        } else if let Some(goto) =
            gotos.iter().find(|goto| self.backpatch.resolve(goto.place).is_none())
        {
            let message = "this jump goes round in a circle without reaching any block";
            let hint = "put a step between the label and the `goto`";
            self.report.push(Code::CirclingJumps.error(goto.name.span, message).hint(hint));
        }
        let places = std::mem::take(&mut self.jumps.places).into_iter();
        let heads: Vec<BlockId> =
            places.map(|place| self.backpatch.resolve(place).map_or(end, |to| to.block)).collect();
        patch_jumps(outline, &mut heads.iter().copied());
        heads.contains(&end)
    }

    fn connect(&mut self, goto: &Mention, reported: usize) -> Result<(), Diagnostic> {
        let Name { text, span } = goto.name;
        let Some(label) = self.jumps.labels.get(text.as_str()) else {
            let scope = if self.function.is_some() { "this function" } else { "the main chart" };
            let message = format!("there is no label called `{text}` in {scope}");
            let hint = match words::suggest(text, self.jumps.labels.keys().copied(), reported) {
                Some(near) => format!("did you mean `goto: {near}`?"),
                None => format!("add `label: {text}` to the step that it should lead to"),
            };
            return Err(Code::UnknownLabel.error(*span, message).hint(hint));
        };
        let around =
            |within| std::iter::successors(within, |&index: &usize| self.loops[index].within);
        let mut entered =
            around(label.within).filter(|&index| around(goto.within).all(|own| own != index));
        if let Some(index) = entered.find(|&index| self.loops[index].kind == LoopKind::Each) {
            return Err(Code::MisplacedStep
                .error(*span, "cannot jump into a `for … in` loop")
                .label(self.loops[index].span, "this loop would have no items to go through")
                .hint("put the label on the `for` step itself"));
        }
        self.backpatch.lead(goto.place, label.place);
        Ok(())
    }
}

/// Patches each jump of an outline with the next of `heads`.
fn patch_jumps(parts: &mut [Part], heads: &mut impl Iterator<Item = BlockId>) {
    for part in parts {
        match part {
            Part::Block(_) => {}
            Part::Choice { clauses, otherwise } => {
                clauses.iter_mut().for_each(|clause| patch_jumps(&mut clause.then, heads));
                patch_jumps(otherwise, heads);
            }
            Part::Loop { body, .. } => patch_jumps(body, heads),
            Part::Jump { to, .. } => *to = heads.next().unwrap_or(*to),
        }
    }
}
