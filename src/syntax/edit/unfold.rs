//! From flow style, `[a, b]` and `{a: 1}`, to block style, where each part has lines of its own.
//!
//! One collection is unfolded at a time. Its values keep their spelling, and so their own style.

use std::ops::Range;

use super::outline::{Outline, entries};
use super::{Editor, lines};
use crate::syntax::write::values::code;
use crate::syntax::yaml::{Entry, Kind, Node, is_space};

impl Editor {
    /// Unfolds a node, and every collection that it is in. `find` finds it again after each.
    pub(super) fn unfold(&mut self, find: impl Fn(&Outline) -> Option<&Node>) -> Option<()> {
        while let Some(replacement) = self.outline.unfolding(find(&self.outline)?) {
            self.replace([replacement])?;
        }
        Some(())
    }

    /// Makes a list of steps into a block list, or into a key with nothing after it if it is empty.
    pub(super) fn unfold_list(&mut self, list: &[usize]) -> Option<()> {
        self.unfold(|outline| Some(outline.body(list)?.owner))?;
        let Some(entry) = self.outline.body(list)?.entry else { return Some(()) };
        if !matches!(entry.value.kind, Kind::List(_)) && !entry.value.is_blank() {
            return self.replace(self.outline.as_list(entry));
        }
        self.unfold(|outline| Some(&outline.body(list)?.entry?.value))
    }
}

impl Outline {
    /// The replacement that unfolds the outermost flow collection around a node, if there is one.
    fn unfolding(&self, target: &Node) -> Option<(Range<usize>, String)> {
        let (mut node, mut entry) = (&self.root, None);
        while !self.is_flow(node) {
            if std::ptr::eq(node, target) {
                return None;
            }
            let is_before = |node: &Node| node.span.start <= target.span.start;
            entry = entries(node).iter().rfind(|entry| is_before(&entry.value));
            node = match &node.kind {
                Kind::List(items) => items.iter().rfind(|item| is_before(item))?,
                _ => &entry?.value,
            };
        }
        Some(match entry {
            Some(entry) => {
                let (range, column) = (self.value_range(entry), self.key_column(entry) + 2);
                let parts = self.parts(node, range.start, column);
                (range, parts)
            }
            // The first key stays where the brace was, which may be after a dash.
            None => {
                let (start, end) = (node.span.start, node.span.end);
                let parts = self.parts(node, start, lines::column(&self.text, start));
                (start..end, parts.trim_start().to_owned())
            }
        })
    }

    fn is_flow(&self, node: &Node) -> bool {
        let opening = match node.kind {
            Kind::List(_) => '[',
            Kind::Map(_) => '{',
            Kind::Scalar(_) | Kind::Invalid => return false,
        };
        self.text[node.span.start..].starts_with(opening)
    }

    pub(super) fn key_column(&self, entry: &Entry) -> usize {
        lines::column(&self.text, entry.key.span.start)
    }

    /// Each part of a collection on a new line, with the comments that follow `from`.
    fn parts(&self, node: &Node, from: usize, column: usize) -> String {
        let (margin, mut written, mut reached) = (format!("\n{:column$}", ""), String::new(), from);
        let comments = |written: &mut String, between: Range<usize>| {
            for (comment, is_beside) in lines::comments(&self.text[between]) {
                written.extend([if is_beside { " " } else { &margin }, comment]);
            }
        };
        let items = if let Kind::List(items) = &node.kind { &items[..] } else { &[] };
        let items = items.iter().map(|item| (None, item));
        for (key, value) in items.chain(entries(node).iter().map(|it| (Some(&it.key), &it.value))) {
            let head =
                key.map_or(value.span.start..value.span.start, |it| it.span.start..it.span.end);
            let spelled = if value.is_blank() {
                head.end..head.end
            } else {
                value.span.start..value.span.end
            };
            comments(&mut written, reached..head.start);
            for (comment, _) in lines::comments(&self.text[head.end..spelled.start]) {
                written.extend([&margin, comment]);
            }
            // Slips are forgiven only under keys that have no quotes.
            let lead = key.map_or("-".into(), |key| format!("{}:", code(&key.text).inline()));
            written.extend([&margin, &lead].map(String::as_str));
            reached = spelled.end;
            // Indentation means nothing in flow style, so long as there is enough of it.
            for (number, line) in self.text[spelled].lines().enumerate() {
                let lead = if number == 0 { " " } else { &format!("{margin}    ") };
                written.extend([lead, line.trim_start_matches(is_space)]);
            }
        }
        comments(&mut written, reached..node.span.end);
        written
    }

    /// The replacements that give a dash to one step which stands for a list: `then: break`.
    fn as_list(&self, entry: &Entry) -> Vec<(Range<usize>, String)> {
        let (range, start) = (self.value_range(entry), entry.value.span.start);
        let (dash, further) = match self.text[range.start..start].contains('\n') {
            true => ((start..start, "- ".into()), "  "),
            false => {
                let column = self.key_column(entry) + 2;
                ((range.start..start, format!("\n{:column$}- ", "")), "    ")
            }
        };
        let breaks = self.text[start..range.end].match_indices('\n').map(|(at, _)| start + at + 1);
        let filled = breaks.filter(|&at| !self.text[at..].starts_with('\n'));
        filled.map(|at| (at..at, further.into())).chain([dash]).collect()
    }
}
