//! Where each step is in the YAML tree.

use std::ops::Range;

use super::lines;
use crate::syntax::steps::spelled_out;
use crate::syntax::yaml::{Entry, Kind, Node, is_space};
use crate::syntax::{header, keys};

/// The way to a step: its flow, its position there, and then an arm and a position for each step
/// that it is inside. An `if` has an arm for each diamond and one for `else`, and a loop has one.
///
/// The gap before a step has that step's path. A path that stops at an arm names the list of steps
/// in it, or else the diamond of that `elif`. A flow alone names its steps, or its heading.
pub type Path = Vec<usize>;

/// In place of a flow, it names the list of tests, whose lines are edited as those of steps are.
pub(super) const TESTS: usize = usize::MAX;

/// A step, an `elif`, or a `when` other than the first.
#[derive(Debug, Clone)]
pub struct Site {
    pub path: Path,
    /// The key that says what it does. For a `repeat` it is `repeat`; for a lone label, empty.
    pub action: &'static str,
    /// Where the key of its code is, which is where its blocks' spans start.
    pub key_at: usize,
    /// All of it, with the steps inside it.
    pub range: Range<usize>,
    pub is_draft: bool,
    /// Its code, as far as YAML reads it.
    pub code: String,
    /// The keys of its item, in the table's spelling.
    pub keys: Vec<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Outline {
    pub text: String,
    pub root: Node,
}

/// A list of steps. An arm that is empty may have no entry yet.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub owner: &'a Node,
    pub key: &'static str,
    pub entry: Option<&'a Entry>,
}

/// The items of a list that make one step: an `if` goes on in `elif` and `else`, a `case` in
/// `when` and `else`, and a `repeat` in `until`.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub items: &'a [Node],
    /// The item before its first.
    previous: Option<&'a Node>,
}

pub fn entries(node: &Node) -> &[Entry] {
    if let Kind::Map(entries) = &node.kind { entries } else { &[] }
}

/// The entry with a key, in any of its spellings.
pub fn entry<'a>(node: &'a Node, key: &str) -> Option<&'a Entry> {
    let is_it = |own: &str| keys::step_key(own).unwrap_or(own).eq_ignore_ascii_case(key);
    entries(node).iter().find(|entry| is_it(&entry.key.text))
}

pub fn action(item: &Node) -> &'static str {
    let bare = item.scalar().and_then(spelled_out);
    let written = entries(item).iter().chain(&bare);
    let keys = written.filter_map(|entry| keys::step_key(&entry.key.text));
    keys::action_among(keys).map_or("", |kind| kind.action)
}

pub fn is_draft(item: &Node) -> bool {
    entry(item, "draft").and_then(|draft| header::flag(&draft.value.joined())) == Some(true)
}

impl<'a> Body<'a> {
    fn of(owner: &'a Node, key: &'static str) -> Self {
        Self { owner, key, entry: entry(owner, key) }
    }

    pub fn steps(self) -> Vec<Step<'a>> {
        let goes_on = |last: &Node, next: &Node| match (action(last), action(next)) {
            ("case", "when") => true,
            ("if" | "elif", "elif" | "else") | ("when", "when" | "else") => {
                entry(last, "else").is_none()
            }
            (last, next) => last == "repeat" && next == "until",
        };
        let items = self.entry.map_or(&[][..], |entry| entry.value.items());
        let mut previous = None;
        let step = |items: &'a [Node]| Step {
            items,
            previous: std::mem::replace(&mut previous, items.last()),
        };
        items.chunk_by(goes_on).map(step).collect()
    }
}

impl<'a> Step<'a> {
    pub fn last(self) -> &'a Node {
        &self.items[self.items.len() - 1]
    }

    pub fn arms(self) -> Vec<Body<'a>> {
        match action(&self.items[0]) {
            "if" | "case" => {
                let clauses =
                    self.items.iter().filter(|item| !matches!(action(item), "case" | "else"));
                let thens = clauses.map(|item| Body::of(item, "then"));
                thens.chain([Body::of(self.last(), "else")]).collect()
            }
            "while" | "for" => vec![Body::of(&self.items[0], "do")],
            "repeat" => vec![Body::of(&self.items[0], "repeat")],
            _ => Vec::new(),
        }
    }

    /// One of its items, as if it were a step.
    pub fn part(self, position: usize) -> Option<Self> {
        let previous = position.checked_sub(1).map_or(self.previous, |it| self.items.get(it));
        Some(Self { items: self.items.get(position..=position)?, previous })
    }

    /// The item with the diamond of this arm. A `case` has an item of its own before the first.
    pub fn clause(self, arm: usize) -> Option<Self> {
        self.part(arm + usize::from(action(&self.items[0]) == "case"))
    }

    /// The first `when` of a `case`. The two share one diamond, and so are edited as one step.
    fn first_when(self) -> Option<&'a Node> {
        self.items.get(1).filter(|_| action(&self.items[0]) == "case")
    }

    /// The item that has its code.
    fn head(self) -> &'a Node {
        if action(&self.items[0]) == "repeat" { self.last() } else { &self.items[0] }
    }

    fn site(self, path: Path) -> Site {
        let (head, action) = (self.head(), action(&self.items[0]));
        let keys = if action == "repeat" { &["until", "while"][..] } else { &[action] };
        let bare = head.scalar().and_then(spelled_out);
        let main = keys.iter().find_map(|key| entry(head, key)).or(bare.as_ref());
        let when = self.first_when().and_then(|item| entry(item, "when"));
        Site {
            path,
            action,
            key_at: when.or(main).map_or(head.span, |main| main.key.span).start,
            range: self.items[0].span.start..self.last().span.end,
            is_draft: is_draft(head) || self.first_when().is_some_and(is_draft),
            code: main.map(|main| main.value.joined()).unwrap_or_default(),
            keys: entries(head).iter().filter_map(|it| keys::step_key(&it.key.text)).collect(),
        }
    }
}

impl Outline {
    pub fn functions(&self) -> &[Entry] {
        entry(&self.root, "functions").map_or(&[], |functions| entries(&functions.value))
    }

    pub fn body(&self, path: &[usize]) -> Option<Body<'_>> {
        match *path {
            [] => None,
            [0] => Some(Body::of(&self.root, "steps")),
            [TESTS] => Some(Body::of(&self.root, "tests")),
            [flow] => {
                let owner = &entry(&self.root, "functions")?.value;
                Some(Body { owner, key: "", entry: Some(self.functions().get(flow - 1)?) })
            }
            [.., arm] => self.step(&path[..path.len() - 1])?.arms().get(arm).copied(),
        }
    }

    pub fn step(&self, path: &[usize]) -> Option<Step<'_>> {
        let (&position, list) = path.split_last().filter(|(_, list)| list.len() % 2 == 1)?;
        self.body(list)?.steps().get(position).copied()
    }

    /// The map that has the keys of a step, of an `elif`, or of the file itself.
    pub fn keys(&self, path: &[usize]) -> Option<&Node> {
        match path.split_last()? {
            (0, []) => Some(&self.root),
            (&arm, step) if path.len() % 2 == 1 => Some(self.step(step)?.clause(arm)?.last()),
            _ => Some(self.step(path)?.head()),
        }
    }

    /// The path of the first `when` of this step, if it is a `case`.
    pub fn first_when(&self, step: &[usize]) -> Option<Path> {
        self.step(step)?.first_when().map(|_| [step, &[0]].concat())
    }

    pub fn sites(&self) -> Vec<Site> {
        let mut sites = Vec::new();
        for flow in 0..=self.functions().len() {
            self.body(&[flow]).into_iter().for_each(|body| add_sites(body, &[flow], &mut sites));
        }
        sites
    }

    /// The start of the line with an item's dash, which may stand alone above the item.
    pub fn dash_line(&self, item: &Node) -> usize {
        let before = self.text[..item.span.start].split_inclusive('\n').rev();
        let mut start = item.span.start;
        for line in before {
            start -= line.len();
            if line.trim_start_matches(is_space).starts_with('-') {
                break;
            }
        }
        start
    }

    pub fn dash_column(&self, step: Step) -> usize {
        lines::indentation(&self.text[self.dash_line(&step.items[0])..])
    }

    /// The lines of a step in a block list, with its comments.
    pub fn lines(&self, step: Step) -> Range<usize> {
        let of = |first: &Node, last: &Node, floor| {
            let own = self.dash_line(first)..lines::end(&self.text, last.span.end);
            lines::with_comments(&self.text, own, floor)
        };
        let floor = step.previous.map_or(0, |previous| of(previous, previous, usize::MAX).end);
        of(&step.items[0], step.last(), floor)
    }

    /// The lines of an entry in a block map, with its comments.
    pub fn entry_lines(&self, map: &Node, entry: &Entry) -> Range<usize> {
        let of = |entry: &Entry, floor| {
            let end = lines::end(&self.text, self.value_range(entry).end);
            let own = lines::start(&self.text, entry.key.span.start)..end;
            lines::with_comments(&self.text, own, floor)
        };
        let previous = entries(map).iter().rfind(|other| other.key.span < entry.key.span);
        of(entry, previous.map_or(0, |previous| of(previous, usize::MAX).end))
    }

    /// From just after an entry's colon to the end of its value.
    pub fn value_range(&self, entry: &Entry) -> Range<usize> {
        let after_key = entry.key.span.end;
        let start = self.text[after_key..].find(':').map_or(after_key, |at| after_key + at + 1);
        start..if entry.value.is_blank() { start } else { entry.value.span.end.max(start) }
    }
}

fn add_sites(body: Body, list: &[usize], sites: &mut Vec<Site>) {
    for (position, step) in body.steps().into_iter().enumerate() {
        let path = [list, &[position]].concat();
        sites.push(step.site(path.clone()));
        for (arm, body) in step.arms().into_iter().enumerate() {
            let inner = [&path[..], &[arm]].concat();
            let elif = step
                .clause(arm)
                .filter(|part| arm > 0 && matches!(action(part.last()), "elif" | "when"));
            sites.extend(elif.map(|elif| elif.site(inner.clone())));
            add_sites(body, &inner, sites);
        }
    }
}
