//! From the parser's events to the tree.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::mask::MaskedText;
use super::source_map::SourceMap;
use super::{Entry, Kind, Node, Scalar, explain, validate};
use crate::base::{Code, Diagnostic, Limits, Span, words};

/// The file's one document, or the first reason why the parser cannot go on.
pub(super) fn build(
    masked: &MaskedText,
    limits: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Result<Node, Diagnostic> {
    let (source, stand_ins) = (&masked.source, masked.stand_ins());
    Builder { source, stand_ins, limits, open: Vec::new(), root: None, reached: 0, report }
        .document(&masked.text())
}

struct Builder<'a> {
    source: &'a SourceMap<'a>,
    stand_ins: HashMap<usize, &'a Node>,
    limits: &'a Limits,
    /// The lists and maps that have begun and not ended, innermost last.
    open: Vec<Open>,
    root: Option<Node>,
    /// Where the last event began.
    reached: usize,
    report: &'a mut Vec<Diagnostic>,
}

struct Open {
    is_map: bool,
    start: usize,
    /// A map's keys and values take turns.
    children: Vec<Node>,
}

impl Builder<'_> {
    fn document(&mut self, repaired: &str) -> Result<Node, Diagnostic> {
        for event in Parser::new_from_str(repaired) {
            let (event, span) =
                event.map_err(|error| explain::failure(&error, self.source, self.limits))?;
            let start = self.source.offset(span.start);
            self.event(event, start..self.source.offset(span.end).max(start))?;
        }
        let blank = || Node { kind: Kind::Scalar(Scalar::verbatim("")), span: Span::default() };
        Ok(self.root.take().unwrap_or_else(blank))
    }

    fn event(&mut self, event: Event, raw: Range<usize>) -> Result<(), Diagnostic> {
        match event {
            Event::DocumentStart(_) if self.root.is_some() => {
                let message = "a second YAML document starts here, and a file holds just one";
                let error = Code::Yaml.error(self.source.span(raw), message);
                return Err(error.hint("remove this line, or move what follows to another file"));
            }
            Event::Scalar(text, style, 0, None) => self.scalar(&text, style, raw.clone()),
            Event::Scalar(..) | Event::Alias(_) => {
                let span = self.reject_tag_or_anchor(raw.clone());
                self.add(Node { kind: Kind::Invalid, span });
            }
            Event::SequenceStart(anchor, ref tag) | Event::MappingStart(anchor, ref tag) => {
                if anchor != 0 || tag.is_some() {
                    self.reject_tag_or_anchor(raw.clone());
                }
                self.begin(matches!(event, Event::MappingStart(..)), raw.start)?;
            }
            Event::SequenceEnd | Event::MappingEnd => self.end(raw.start),
            _ => {}
        }
        self.reached = raw.start;
        Ok(())
    }

    fn scalar(&mut self, text: &str, style: ScalarStyle, mut raw: Range<usize>) {
        if let Some(&node) = self.stand_ins.get(&raw.start).filter(|_| !text.is_empty()) {
            self.report.extend(validate::run_on(raw, self.source));
            return self.add(node.clone());
        }
        if style == ScalarStyle::Plain && text.is_empty() {
            // A value that is left out is placed on its colon, and belongs just after that.
            let at = raw.start + usize::from(self.source.text[raw.start..].starts_with(':'));
            raw = at..at;
        }
        let scalar = Scalar::new(text, style, raw.clone(), self.source);
        let run_on = (style == ScalarStyle::Plain).then(|| validate::run_on(raw, self.source));
        let node = match run_on.flatten() {
            Some(error) => {
                let span = error.span;
                self.report.push(error);
                Node { kind: Kind::Invalid, span }
            }
            None => scalar.into(),
        };
        self.add(node);
    }

    /// Reports the tag, anchor or alias that a value has.
    fn reject_tag_or_anchor(&mut self, raw: Range<usize>) -> Span {
        let text = self.source.text;
        let at = match text[raw.start..].starts_with(['!', '&', '*']) {
            true => raw.start,
            false => {
                let from = self.reached.min(raw.start);
                text[from..raw.start].rfind(['!', '&']).map_or(raw.start, |at| from + at)
            }
        };
        let error = validate::tag_or_anchor(at, self.source);
        let span = error.span;
        self.report.push(error);
        span
    }

    fn begin(&mut self, is_map: bool, start: usize) -> Result<(), Diagnostic> {
        // Each nested step is a list and a map, and the innermost may hold lists of lists.
        let steps = self.limits.step_depth.saturating_add(3).saturating_mul(2);
        if self.open.len() > steps.saturating_add(self.limits.expression_depth) {
            return Err(validate::too_deep(self.source.span(start..start), self.limits));
        }
        self.open.push(Open { is_map, start, children: Vec::new() });
        Ok(())
    }

    fn end(&mut self, at: usize) {
        let Some(Open { is_map, start, children }) = self.open.pop() else { return };
        let text = self.source.text;
        let opening = self.source.span(start..start);
        let span = match text[start..].starts_with(['[', '{']) && text[at..].starts_with([']', '}'])
        {
            true => self.source.span(start..at + 1),
            false => children.last().map_or(opening, |last| opening.to(last.span)),
        };
        let kind = if is_map { Kind::Map(self.entries(children)) } else { Kind::List(children) };
        self.add(Node { kind, span });
    }

    fn entries(&mut self, children: Vec<Node>) -> Vec<Entry> {
        let mut entries = Vec::with_capacity(children.len() / 2);
        let mut seen = HashMap::new();
        let mut children = children.into_iter();
        while let (Some(key), Some(value)) = (children.next(), children.next()) {
            let Kind::Scalar(key) = key.kind else {
                let message = "what comes before a colon must be a plain word";
                self.report.push(Code::WrongShape.error(key.span, message));
                continue;
            };
            match seen.insert(key.text.clone(), key.span) {
                Some(first) => self.report.push(key.repeats(first)),
                None => entries.push(Entry { key, value }),
            }
        }
        entries
    }

    fn add(&mut self, node: Node) {
        match self.open.last_mut() {
            Some(parent) => parent.children.push(node),
            None => self.root = Some(node),
        }
    }
}

impl Scalar {
    /// The error for a key that says again what the one at `first` says.
    pub fn repeats(&self, first: Span) -> Diagnostic {
        let message = format!("`{}` is written twice here", words::shorten(&self.text, 40));
        let hint = match self.text.contains('(') {
            true => "give one of the two functions another name",
            false => "if this begins a new step, put `- ` before it; if not, remove one of the two",
        };
        Code::RepeatedKey.error(self.span, message).label(first, "this is the first").hint(hint)
    }
}
