//! A Mermaid flowchart, alone in a file or fenced in Markdown, as a [`Drawing`].

mod fences;
mod labels;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use pest::Parser as _;
use pest::iterators::Pair;

use self::fences::fences;
use self::grammar::{Grammar, Rule};
use super::drawing::{Arrow, Drawing, Outline, Shape, check_count, choose, excerpt};
use crate::base::{Code, Diagnostic, Limits, Source, Span, words};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/mermaid.pest"]
    pub struct Grammar;
}

type Token<'a> = Pair<'a, Rule>;

/// Whether a text starts as a flowchart does, or has a Mermaid fence.
pub(super) fn recognises(text: &str) -> bool {
    Grammar::parse(Rule::start, text).is_ok() || !fences(text).is_empty()
}

pub(super) fn read(
    source: &Source,
    _: &Limits,
    report: &mut Vec<Diagnostic>,
) -> Result<Drawing, Diagnostic> {
    let (range, unclosed) = diagram(source)?;
    let text = &source.text()[range.clone()];
    let mut reader = Reader {
        offset: range.start,
        drawing: Drawing { unclosed, ..Drawing::default() },
        positions: HashMap::new(),
        report,
    };
    let whole = Span::new(range.start, range.start);
    let tokens = Grammar::parse(Rule::diagram, text)
        .map_err(|_| Code::Drawing.error(whole, "cannot read this diagram"))?;
    let mut has_header = false;
    for token in tokens {
        match token.as_rule() {
            Rule::front_matter => reader.drawing.title = title(token.as_str()),
            Rule::header => has_header = true,
            Rule::chain => reader.chain(token)?,
            Rule::class => reader.class(token),
            Rule::comment => _ = reader.comment(token.as_str()),
            _ if has_header => return Err(reader.unreadable(&token)),
            _ => return Err(reader.no_flowchart(&token)),
        }
    }
    match has_header {
        true => Ok(reader.finish()),
        false => Err(Code::Drawing.error(whole, "this diagram is empty").hint(HEADER)),
    }
}

const HEADER: &str = "a flowchart starts with the line `flowchart TD`";

/// Where in the file the chosen diagram is, and the fence that opens it if none closes it.
fn diagram(source: &Source) -> Result<(Range<usize>, Option<Span>), Diagnostic> {
    let (text, all) = (source.text(), fences(source.text()));
    if all.is_empty() {
        let name = source.name().to_lowercase();
        if (name.ends_with(".md") || name.ends_with(".markdown")) && !recognises(text) {
            let message = "this Markdown file has no Mermaid diagram";
            let hint = "a diagram stands between a line ```mermaid and a line ```";
            return Err(Code::Drawing.error(Span::default(), message).hint(hint));
        }
        return choose(source, &[(String::new(), Span::default())]).map(|_| (0..text.len(), None));
    }
    let fence = &all[choose(source, &fences::names(&all))?];
    Ok((fence.body.clone(), (!fence.is_closed).then_some(fence.span)))
}

fn title(front_matter: &str) -> Option<String> {
    let title = front_matter.lines().find_map(|line| line.trim().strip_prefix("title:"))?;
    Some(labels::value(title.trim()))
}

struct Reader<'a> {
    /// Where the diagram starts in the file.
    offset: usize,
    drawing: Drawing,
    /// For each id, the position of its shape, and whether that has been given a label.
    positions: HashMap<&'a str, (usize, bool)>,
    report: &'a mut Vec<Diagnostic>,
}

impl<'a> Reader<'a> {
    fn span(&self, token: &Token) -> Span {
        Span::new(self.offset + token.as_span().start(), self.offset + token.as_span().end())
    }

    /// An id with no label and no arrow is no block. It may be a subgraph's, in an unseen link.
    fn finish(mut self) -> Drawing {
        let linked =
            HashSet::<_>::from_iter(self.drawing.arrows.iter().flat_map(|it| [it.from, it.to]));
        for (position, is_labelled) in self.positions.into_values() {
            if !is_labelled && !linked.contains(&position) {
                self.drawing.shapes[position].outline = Outline::Annotation;
            }
        }
        self.drawing
    }

    fn chain(&mut self, chain: Token<'a>) -> Result<(), Diagnostic> {
        let (mut tails, mut link) = (Vec::new(), None);
        for part in chain.into_inner() {
            if part.as_rule() == Rule::link {
                link = Some(part);
                continue;
            }
            let heads = part.into_inner().map(|node| self.node(node));
            let heads = heads.collect::<Result<Vec<_>, _>>()?;
            link.iter().try_for_each(|link| self.link(link, &tails, &heads))?;
            tails = heads;
        }
        Ok(())
    }

    fn link(&mut self, link: &Token, tails: &[usize], heads: &[usize]) -> Result<(), Diagnostic> {
        let part = |rule| link.clone().into_inner().find(|part| part.as_rule() == rule);
        if part(Rule::invisible).is_some() {
            return Ok(());
        }
        let (span, has_head) = (self.span(link), part(Rule::head).is_some());
        if part(Rule::tail).is_some() {
            let error = Code::Drawing.error(span, "this arrow points both ways");
            return Err(error.hint("write `-->`, from the earlier block to the later one"));
        }
        check_count(self.drawing.arrows.len() + tails.len().saturating_mul(heads.len()), span)?;
        let label = part(Rule::piped).or(part(Rule::words));
        let label = label.map(|it| labels::text(it.as_str())).unwrap_or_default();
        for &from in tails {
            let arrow = |&to: &usize| Arrow { from, to, label: label.clone(), has_head, span };
            self.drawing.arrows.extend(heads.iter().map(arrow));
        }
        Ok(())
    }

    /// The position of a node's shape. Until it is given a label, it shows its id.
    fn node(&mut self, node: Token<'a>) -> Result<usize, Diagnostic> {
        let (span, mut parts) = (self.span(&node), node.into_inner());
        let id = parts.next().map_or("", |id| id.as_str());
        let shapes = &mut self.drawing.shapes;
        let (position, _) = *self.positions.entry(id).or_insert_with(|| {
            shapes.push(Shape {
                outline: Outline::Box,
                text: id.to_owned(),
                span,
                keys: Vec::new(),
            });
            (shapes.len() - 1, false)
        });
        check_count(shapes.len(), span)?;
        for part in parts {
            let mut within = part.clone().into_inner().map(|it| it.as_str().trim());
            match (part.as_rule(), within.next(), within.next()) {
                (Rule::shape, ..) => {
                    let (outline, text) = self.shape(&part)?;
                    self.drawing.shapes[position].outline = outline;
                    self.label(id, position, text, span);
                }
                (Rule::property, Some("shape"), Some(name)) => {
                    let name = labels::value(name);
                    let shape = &mut self.drawing.shapes[position];
                    shape.outline = labels::outline_named(&name);
                    if let Some(text) = labels::implied(&name) {
                        shape.text = text.to_owned();
                    }
                }
                (Rule::property, Some("label"), Some(label)) => {
                    self.label(id, position, labels::value(label), span);
                }
                (Rule::class_name, ..) => self.classify(id, part.as_str()),
                _ => {}
            }
        }
        Ok(position)
    }

    fn shape(&mut self, shape: &Token) -> Result<(Outline, String), Diagnostic> {
        let span = self.span(shape);
        let (outline, label) = labels::bracketed(shape.as_str()).ok_or_else(|| {
            let message = "this block starts with one kind of bracket, and ends with another";
            Code::Drawing.error(span, message).hint("close each bracket that is opened in it")
        })?;
        let text = labels::text(label);
        if labels::needs_quotes(label) {
            let shown = excerpt(&text);
            let message = format!("Mermaid cannot show `{shown}`, because of the brackets in it");
            let warning = Code::Reading.warning(span, message).note("it is read all the same");
            self.report.push(warning.hint("put double quotes around the block's words"));
        }
        Ok((outline, text))
    }

    /// As in Mermaid, the last label that an id is given is the one that counts.
    fn label(&mut self, id: &'a str, position: usize, text: String, span: Span) {
        let was_labelled = self.positions.insert(id, (position, true)).is_some_and(|(_, was)| was);
        let shape = &mut self.drawing.shapes[position];
        let squeezed = |text: &str| text.replace(char::is_whitespace, "");
        if was_labelled && squeezed(&shape.text) == squeezed(&text) {
            return;
        }
        let lost = shape.clone();
        (shape.text, shape.span) = (text, span);
        if was_labelled {
            let message = format!("{} takes the place of {}", shape.name(), lost.name());
            let hint = format!("both have the id `{id}`: if they are two steps, give one another");
            let warning = Code::Reading.warning(span, message).label(lost.span, "this is lost");
            self.report.push(warning.hint(hint));
        }
    }

    fn class(&mut self, statement: Token) {
        let mut ids = statement.into_inner();
        let name = ids.next_back().map_or("", |name| name.as_str());
        ids.for_each(|id| self.classify(id.as_str(), name));
    }

    /// Our own export marks each `todo` with a class.
    fn classify(&mut self, id: &str, class: &str) {
        if let (Some(&(position, _)), "todo") = (self.positions.get(id), class) {
            self.drawing.shapes[position].outline = Outline::Dashed;
        }
    }

    /// Our own export keeps a key of a block as `%% b2 prompt: "Your age?"`.
    fn comment(&mut self, comment: &str) -> Option<()> {
        let (id, entry) = comment.strip_prefix("%% ")?.split_once(' ')?;
        let (key, value) = entry.split_once(": ")?;
        let (&(position, _), value) = (self.positions.get(id)?, serde_json::from_str(value).ok()?);
        self.drawing.shapes[position].keys.push((key.to_owned(), value));
        Some(())
    }

    fn first_line<'t>(&self, rest: &Token<'t>) -> (&'t str, Span) {
        let line = rest.as_str().lines().next().unwrap_or_default().trim_end();
        let start = self.span(rest).start;
        (line, Span::new(start, start + line.len()))
    }

    fn no_flowchart(&self, rest: &Token) -> Diagnostic {
        let (line, span) = self.first_line(rest);
        let kind = words::shorten(line.split_whitespace().next().unwrap_or_default(), 40);
        let message = match kind.as_str() {
            "flowchart" | "graph" => "this is not a direction, such as `TD` or `LR`".to_owned(),
            _ => format!("this is not a flowchart: it starts with `{kind}`"),
        };
        Code::Drawing.error(span, message).hint(HEADER)
    }

    fn unreadable(&self, rest: &Token) -> Diagnostic {
        let (line, span) = self.first_line(rest);
        let count = |brackets: [char; 3]| line.matches(brackets).count();
        let (message, hint) = if count(['(', '[', '{']) > count([')', ']', '}']) {
            ("a bracket on this line is never closed", "close it, as in `A[total = 0]`")
        } else if line.trim_end_matches(';').ends_with(['>', '-', '|']) {
            (
                "this arrow leads nowhere",
                "write the block that comes next after it, as in `A --> B`",
            )
        } else {
            ("cannot read this line", "write blocks and arrows like `A{n > 0?} -->|Yes| B[n = 0]`")
        };
        Code::Drawing.error(span, message).hint(hint)
    }
}
