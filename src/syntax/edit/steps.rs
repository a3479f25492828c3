//! Copying, inserting, removing and wrapping steps. Steps outside a chart are a block list whose
//! dashes are in the first column.

use std::ops::Range;

use super::outline::{Body, Outline, action, entries, entry};
use super::{Editor, lines};
use crate::syntax::yaml::{Node, is_space};

impl Editor {
    /// How many steps a list has.
    pub fn count(&self, list: &[usize]) -> Option<usize> {
        Some(self.outline.body(list)?.steps().len())
    }

    /// Neighbouring steps of a list, with their comments.
    pub fn copy(&self, list: &[usize], steps: Range<usize>) -> Option<String> {
        let mut unfolded = self.clone();
        unfolded.unfold_list(list)?;
        let (range, column) = unfolded.outline.run(list, steps)?;
        let copied = lines::shifted(&unfolded.text()[range], column, 0);
        // An indented comment at the top would be taken for part of the step above it.
        let mut lines = copied.split_inclusive('\n').peekable();
        let above = std::iter::from_fn(|| lines.next_if(|line| lines::is_comment(line)));
        let above = String::from_iter(above.map(|line| line.trim_start_matches(is_space)));
        Some(above + &String::from_iter(lines))
    }

    pub fn insert(&mut self, gap: &[usize], steps: &str) -> Option<()> {
        let (&position, list) = gap.split_last()?;
        self.unfold_list(list)?;
        self.add_key(list)?;
        let (outline, body) = (&self.outline, self.outline.body(list)?);
        let (others, entry) = (body.steps(), body.entry?);
        let (at, column) = match (position.checked_sub(1), others.first()) {
            (Some(before), _) => {
                let before = *others.get(before)?;
                (outline.lines(before).end, outline.dash_column(before))
            }
            (None, Some(&first)) => (outline.lines(first).start, outline.dash_column(first)),
            (None, None) => {
                (lines::end(self.text(), entry.key.span.end), outline.key_column(entry) + 2)
            }
        };
        self.replace([self.insertion(at, &lines::shifted(steps, 0, column))])
    }

    pub fn remove(&mut self, list: &[usize], steps: Range<usize>) -> Option<()> {
        self.unfold_list(list)?;
        let (mut range, _) = self.outline.run(list, steps)?;
        // Steps that stood between two empty lines leave one.
        let is_apart = self.text()[..range.start].ends_with("\n\n");
        range.end += usize::from(is_apart && self.text()[range.end..].starts_with('\n'));
        self.replace([(range, String::new())])?;
        self.mark_if_empty(list)
    }

    /// Puts steps in another. `outer` has a line `{}` where they go.
    pub fn wrap(&mut self, list: &[usize], steps: Range<usize>, outer: &str) -> Option<()> {
        let inner = lines::shifted(&self.copy(list, steps.clone())?, 0, 4);
        self.unfold_list(list)?;
        let (range, column) = self.outline.run(list, steps)?;
        self.replace([(range, lines::shifted(&outer.replacen("{}\n", &inner, 1), 0, column))])
    }

    /// Adds an `elif` to an `if`, before its `else`.
    pub fn add_clause(&mut self, path: &[usize], clause: &str) -> Option<()> {
        self.unfold_list(path.split_last()?.1)?;
        self.unfold(|outline| Some(outline.step(path)?.last()))?;
        let (outline, step) = (&self.outline, self.outline.step(path)?);
        let (last, column) = (step.part(step.items.len() - 1)?, outline.dash_column(step));
        let clause = lines::shifted(clause, 0, column);
        if action(step.last()) == "else" {
            return self.replace([self.insertion(outline.lines(last).start, &clause)]);
        }
        let (otherwise, moved) = outline.otherwise(last.last(), column + 2)?;
        let added = self.insertion(outline.lines(last).end, &(clause + &moved));
        self.replace([(otherwise, String::new()), added])
    }

    /// Takes an `elif` out of its `if`. Any `else` that it has goes to the clause before it.
    pub fn remove_clause(&mut self, path: &[usize]) -> Option<()> {
        let (&arm, of) = path.split_last()?;
        let before = [of, &[arm.checked_sub(1)?]].concat();
        self.unfold_list(of.split_last()?.1)?;
        self.unfold(|outline| outline.keys(path))?;
        self.unfold(|outline| outline.keys(&before))?;
        let (outline, step) = (&self.outline, self.outline.step(of)?);
        let column = outline.key_column(entries(outline.keys(&before)?).first()?);
        let (_, moved) = outline.otherwise(outline.keys(path)?, column)?;
        self.replace([(outline.lines(step.clause(arm)?), moved)])?;
        self.mark_if_empty(&before)
    }

    /// Gives an arm its key if it has none: `then` after the condition, and `else` at the end.
    fn add_key(&mut self, list: &[usize]) -> Option<()> {
        let Body { owner, key, entry: None } = self.outline.body(list)? else { return Some(()) };
        let mut others = entries(owner).iter();
        let otherwise = entry(owner, "else").map(|it| it.key.span);
        let before = others.rfind(|other| Some(other.key.span) != otherwise)?;
        let line = format!("{:1$}{key}:\n", "", self.outline.key_column(before));
        self.replace([self.insertion(self.outline.entry_lines(owner, before).end, &line)])
    }

    /// An empty list is written `[]`. An empty `else` goes, unless it has more to say.
    fn mark_if_empty(&mut self, list: &[usize]) -> Option<()> {
        if self.count(list)? > 0 {
            return Some(());
        }
        self.unfold_list(list)?;
        self.add_key(list)?;
        let (text, body) = (self.text(), self.outline.body(list)?);
        let (key, value) = (body.entry?.key.span, self.outline.value_range(body.entry?));
        let line = lines::start(text, key.start)..lines::end(text, key.start);
        let is_on_dash = text[line.start..key.start].contains('-');
        let is_alone = is_on_dash == (action(body.owner) == "else")
            && (!is_on_dash || entries(body.owner).len() == 1);
        if body.key != "else" || !is_alone || text[line.clone()].contains('#') {
            return self.replace([(value, " []".into())]);
        }
        self.replace([(line, String::new())])?;
        let (arm, step) = list.split_last()?;
        self.mark_if_empty(&[step, &[arm - 1]].concat())
    }
}

impl Outline {
    /// The lines of neighbouring steps in a block list, and the column of their dashes.
    fn run(&self, list: &[usize], steps: Range<usize>) -> Option<(Range<usize>, usize)> {
        let all = self.body(list)?.steps();
        let steps = all.get(steps)?;
        let (&first, &last) = (steps.first()?, steps.last()?);
        Some((self.lines(first).start..self.lines(last).end, self.dash_column(first)))
    }

    /// The lines of a clause's `else`, if it has one, and the same moved to another column.
    fn otherwise(&self, clause: &Node, column: usize) -> Option<(Range<usize>, String)> {
        let Some(otherwise) = entry(clause, "else") else { return Some((0..0, String::new())) };
        let range = self.entry_lines(clause, otherwise);
        let moved = lines::shifted(&self.text[range.clone()], self.key_column(otherwise), column);
        // On the line of the dash, it cannot be moved without the rest.
        (range.start > self.dash_line(clause)).then_some((range, moved))
    }
}
