//! Reading and setting one key of a step.

use std::ops::Range;

use super::outline::{Outline, action, entries, entry, is_draft};
use super::{Editor, Format, lines};
use crate::base::Span;
use crate::syntax::keys::{BODIES, step_key};
use crate::syntax::steps::spelled_out;
use crate::syntax::yaml::{Entry, Kind, Node, Style};

impl Editor {
    /// What a field shows for a key, if the step has that key.
    pub fn get(&self, step: &[usize], key: &str, format: Format) -> Option<String> {
        let when = self.outline.first_when(step).filter(|_| key == "when");
        let map = self.outline.keys(when.as_deref().unwrap_or(step))?;
        let bare = map.scalar().and_then(spelled_out);
        let bare = bare.filter(|bare| bare.key.text.eq_ignore_ascii_case(key));
        let format = if is_draft(map) { format.unread() } else { format };
        Some(format.show(entry(map, key).or(bare.as_ref())?))
    }

    pub fn is_draft(&self, step: &[usize]) -> bool {
        self.outline.keys(step).is_some_and(is_draft)
            || self.outline.first_when(step).is_some_and(|it| self.is_draft(&it))
    }

    /// The key of a step that an offset is in, unless that is in a step inside it.
    pub fn key_at(&self, step: &[usize], at: usize) -> Option<&'static str> {
        let map = self.outline.keys(step)?;
        if let Some(key) = self.outline.first_when(step).and_then(|when| self.key_at(&when, at)) {
            return Some(key);
        }
        let holds = |span: Span| (span.start..=span.end).contains(&at);
        if map.scalar().is_some() {
            return holds(map.span).then(|| action(map));
        }
        let entry = entries(map).iter().find(|it| holds(it.key.span.to(it.place())))?;
        step_key(&entry.key.text).filter(|key| !BODIES.contains(key))
    }

    /// Gives a key one line of YAML, or removes it. A new key goes after those in `earlier`.
    pub fn set(
        &mut self,
        step: &[usize],
        key: &str,
        yaml: Option<&str>,
        earlier: &[&str],
    ) -> Option<()> {
        if let Some(when) =
            self.outline.first_when(step).filter(|_| matches!(key, "when" | "draft"))
        {
            self.set(&when, key, yaml, &["when"])?;
            if key == "when" {
                return Some(());
            }
        }
        self.unfold(|outline| outline.keys(step))?;
        self.spell_out(step)?;
        let (outline, map) = (&self.outline, self.outline.keys(step)?);
        let value = yaml.map(|yaml| if yaml.is_empty() { yaml.into() } else { format!(" {yaml}") });
        let Some(old) = entry(map, key) else {
            return value
                .map_or(Some(()), |value| self.add(step, &format!("{key}:{value}"), earlier));
        };
        let range = outline.value_range(old);
        let change = match value {
            Some(value) => (range, value),
            None => (outline.removal(map, old)?, String::new()),
        };
        // Comments in what is replaced go above it.
        let top = lines::start(self.text(), old.key.span.start);
        let margin = lines::indentation(&self.text()[top..]);
        let comments = outline.comments_in(old, change.0.end).into_iter();
        let comments = String::from_iter(comments.map(|it| format!("{:margin$}{it}\n", "")));
        self.replace([(top..top, comments), change])
    }

    /// `- goto ask` becomes `- goto: ask`, so that it has a key to set.
    fn spell_out(&mut self, step: &[usize]) -> Option<()> {
        let Some(bare) = self.outline.keys(step)?.scalar() else { return Some(()) };
        let (Entry { key, value }, span) = (spelled_out(bare)?, bare.span);
        let spelled = format!("{}: {}", key.text, value.joined());
        let (&position, list) = step.split_last()?;
        if !matches!(self.outline.body(list)?.entry?.value.kind, Kind::List(_)) {
            self.unfold_list(list)?;
            return self.spell_out(&[list, &[position]].concat());
        }
        self.replace([(span.start..span.end, spelled.trim_end().into())])
    }

    fn add(&mut self, step: &[usize], line: &str, earlier: &[&str]) -> Option<()> {
        let (outline, map) = (&self.outline, self.outline.keys(step)?);
        let first = entries(map).first()?;
        let margin = " ".repeat(outline.key_column(first));
        let before = earlier.iter().filter_map(|key| entry(map, key)).max_by_key(|it| it.key.span);
        let start = first.key.span.start;
        self.replace([match before {
            Some(before) => {
                let end = lines::end(self.text(), outline.value_range(before).end);
                self.insertion(end, &format!("{margin}{line}\n"))
            }
            None => (start..start, format!("{line}\n{margin}")),
        }])
    }
}

impl Outline {
    /// What goes with an entry. If a dash is before it, the next key takes its place.
    fn removal(&self, map: &Node, entry: &Entry) -> Option<Range<usize>> {
        let (start, line) = (entry.key.span.start, lines::start(&self.text, entry.key.span.start));
        if self.text[line..start].trim().is_empty() {
            return Some(line..lines::end(&self.text, self.value_range(entry).end));
        }
        Some(start..entries(map).get(1)?.key.span.start)
    }

    /// The comments from an entry's key up to `end`.
    fn comments_in(&self, entry: &Entry, end: usize) -> Vec<&str> {
        let (mut reached, mut found) = (entry.key.span.end, Vec::new());
        let mut waiting = vec![&entry.value];
        while let Some(node) = waiting.pop() {
            match &node.kind {
                Kind::List(items) => waiting.extend(items.iter().rev()),
                Kind::Scalar(scalar) if !node.is_blank() => {
                    // A comment may follow the `|` of a block scalar.
                    let (start, is_block) = (scalar.span.start, scalar.style == Style::Block);
                    let start = if is_block { lines::end(&self.text, start) } else { start };
                    found.extend(lines::comments(self.text.get(reached..start).unwrap_or("")));
                    reached = scalar.span.end;
                }
                _ => {}
            }
        }
        found.extend(lines::comments(self.text.get(reached..end).unwrap_or("")));
        found.into_iter().map(|(comment, _)| comment).collect()
    }
}
