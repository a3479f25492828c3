//! A cases file: tests that stand apart from any one chart, the rules of a course, and what the
//! teacher has said that students' words mean. An exercise has all of that in the chart's own file.

use super::rule::{self, Construct, Rule, WeightedRule};
use super::steps::StepParser;
use super::write::values::words as yaml_words;
use super::yaml::{self, Entry, Kind, Node};
use super::{Exercise, ExerciseKind, Setup, TestCase, file, header, keys};
use crate::base::{Code, Diagnostic, Limits, Loaded, Source, Span, check_size};

/// The mark scheme that a cases file holds.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Scheme {
    pub(crate) tests: Vec<TestCase>,
    pub(crate) forbid: Vec<WeightedRule>,
    /// The functions that `forbid` does not apply to.
    pub(crate) except: Vec<String>,
    pub(crate) require: Vec<WeightedRule>,
    /// Words of a student's, and the model's words for the same thing.
    pub(crate) meanings: Vec<(String, String)>,
    pub(crate) exercise: Exercise,
}

impl Scheme {
    pub fn parse(source: &Source, limits: &Limits) -> Loaded<Self> {
        let mut report = Vec::from_iter(check_size(source.text().len(), limits).err());
        let tree = report.is_empty().then(|| yaml::read(source.text(), limits, &mut report));
        let scheme =
            tree.flatten().map_or_else(Self::default, |it| read(&it.root, limits, &mut report));
        let is_empty = !scheme.has_tests() && !scheme.has_rules();
        if is_empty
            && scheme.except.is_empty()
            && scheme.meanings.is_empty()
            && !report.iter().any(Diagnostic::is_error)
        {
            let message = "this file has no tests and no rules";
            report.push(Code::MissingPart.error(Span::default(), message).hint(
                "write a line `tests:`, and under it tests such as `- input: [2, 3]` with `output: 5`",
            ));
        }
        Loaded::new(scheme, report)
    }

    /// All that a chart carries: its tests, its rules and its task.
    pub fn of_chart(chart: &Source) -> Self {
        let (limits, mut report) = (Limits::default(), Vec::new());
        // Loading the chart has reported any mistakes.
        let tree = yaml::read(chart.text(), &limits, &mut report);
        tree.map_or_else(Self::default, |tree| read(&tree.root, &limits, &mut report))
    }

    /// What the learner is asked to do.
    pub fn task(&self) -> Option<&str> {
        self.exercise.task.as_deref()
    }

    /// Whether the learner writes the tests, and is marked on one that the chart fails.
    pub fn asks_for_a_test(&self) -> bool {
        self.exercise.kind == Some(ExerciseKind::Break)
    }

    /// With the tests that a chart carries, unless it has tests already.
    pub fn or_tests_of(mut self, chart: &Source) -> Self {
        if let Some(entry) = top_level(chart, "tests").filter(|_| self.tests.is_empty()) {
            // Loading the chart has reported any mistakes.
            self.tests = header::tests(&entry.value, &mut Vec::new());
        }
        self
    }

    /// The setup of each test.
    pub fn all_setups(&self) -> impl Iterator<Item = &Setup> {
        self.tests.iter().map(|test| &test.setup)
    }

    /// Whether a chart's mistake is only that a variable has no value, and a test gives it one.
    pub fn excuses(&self, mistake: &Diagnostic, chart: &Source) -> bool {
        let mut given = self.all_setups().flat_map(|setup| &setup.given);
        matches!(mistake.code, Code::UnknownVariable | Code::UnsetVariable)
            && given.any(|(name, _)| *name == chart.text()[chart.range(mistake.span)])
    }

    /// Each different setup that its tests of a whole run have, in order. Without any, there is an empty one.
    pub fn setups(&self) -> Vec<Setup> {
        let mut all: Vec<Setup> = Vec::new();
        for test in self.tests.iter().filter(|it| it.call.is_none() && it.setup != Setup::default())
        {
            if !all.contains(&test.setup) {
                all.push(test.setup.clone());
            }
        }
        if all.is_empty() { vec![Setup::default()] } else { all }
    }

    /// How many of a report's first marks are for tests.
    pub fn test_count(&self) -> usize {
        if self.asks_for_a_test() { 1 } else { self.tests.len() }
    }

    pub fn has_tests(&self) -> bool {
        self.test_count() > 0
    }

    pub fn has_rules(&self) -> bool {
        self.rules().next().is_some() || self.exercise.kind == Some(ExerciseKind::Order)
    }

    /// Whether there is a rule that shows only in a run.
    pub fn needs_watching(&self) -> bool {
        self.rules().any(|it| it.rule == Rule::Construct(Construct::NestedLists))
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = &WeightedRule> {
        self.forbid.iter().chain(&self.require)
    }

    /// The text of a cases file with one more entry under `meanings`, and all else as it was. There
    /// is none if the file is laid out in a way that leaves no line to add it on.
    pub fn with_meaning(file: &Source, words: &str, meaning: &str) -> Option<String> {
        let line = format!("{}: {}", yaml_words(words).line()?, yaml_words(meaning).line()?);
        let mut text = file.text().to_owned();
        let line_start = |at: usize| file.text()[..at].rfind('\n').map_or(0, |end| end + 1);
        let line_end = |at: usize| file.text()[at..].find('\n').map(|length| at + length);
        match top_level(file, "meanings") {
            Some(Entry { value: Node { kind: Kind::Map(entries), .. }, .. }) => {
                let same = entries.iter().find(|entry| entry.key.text == words);
                let start = same.or(entries.last())?.key.span.start;
                let end = line_end(start).unwrap_or(text.len());
                let indent = " ".repeat(start - line_start(start));
                match same {
                    Some(_) => text.replace_range(start..end, &line),
                    None => text.insert_str(end, &format!("\n{indent}{line}")),
                }
            }
            Some(blank) => {
                let end = line_end(blank.key.span.start).unwrap_or(text.len());
                text.insert_str(end, &format!("\n  {line}"));
            }
            None => {
                let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
                text += &format!("{gap}meanings:\n  {line}\n");
            }
        }
        let others = |text: &str| {
            let mut scheme = Self::parse(&Source::new("", text), &Limits::default()).value?;
            let added = scheme.meanings.iter().position(|(own, _)| own == words);
            let added = added.map(|position| scheme.meanings.remove(position).1);
            Some((scheme.meanings, added))
        };
        let before = others(file.text()).map_or(Vec::new(), |(others, _)| others);
        (others(&text)? == (before, Some(meaning.into()))).then_some(text)
    }
}

fn top_level(source: &Source, key: &str) -> Option<Entry> {
    let tree = yaml::read(source.text(), &Limits::default(), &mut Vec::new())?;
    let Kind::Map(entries) = tree.root.kind else { return None };
    entries.into_iter().find(|entry| entry.key.text.eq_ignore_ascii_case(key))
}

fn read(root: &Node, limits: &Limits, report: &mut Vec<Diagnostic>) -> Scheme {
    let Kind::Map(entries) = &root.kind else { return Scheme::default() };
    let entries = keys::known_entries(entries, file::KEYS, "a cases file", report);
    let value = |wanted| entries.iter().find(|(key, _)| *key == wanted).map(|(_, it)| &it.value);
    let mut scheme = without_tests(&entries, report);
    scheme.tests = value("tests").map_or(Vec::new(), |tests| header::tests(tests, report));
    // Otherwise the steps are those of a model answer or a starting chart, and are not needed.
    if let Some(ExerciseKind::Order | ExerciseKind::Break) = scheme.exercise.kind {
        let mut found = Vec::new();
        let mut parser = StepParser::new(limits, &mut found);
        scheme.exercise.start = Some(parser.document(root));
        scheme.exercise.model =
            value("model").map_or(Vec::new(), |model| parser.steps(model.items()));
        for diagnostic in found {
            report.extend((!report.contains(&diagnostic)).then_some(diagnostic));
        }
    }
    scheme
}

pub(super) fn without_tests(entries: &[(&str, &Entry)], report: &mut Vec<Diagnostic>) -> Scheme {
    let mut scheme = Scheme { exercise: Exercise::read(entries, report), ..Scheme::default() };
    for &(key, Entry { value, .. }) in entries {
        match key {
            "forbid" => scheme.forbid = rule::read_all(value, report),
            "require" => scheme.require = rule::read_all(value, report),
            "except" => {
                let names = value.items().iter().filter_map(|node| rule::name(node, report));
                scheme.except = names.map(String::from).collect();
            }
            "meanings" => scheme.meanings = meanings(value, report),
            _ => {}
        }
    }
    scheme
}

fn meanings(node: &Node, report: &mut Vec<Diagnostic>) -> Vec<(String, String)> {
    let mut refuse = |span| {
        let error = Code::WrongShape.error(span, "this does not say what some words mean");
        report.push(error.hint("write the student's words and then yours: `composite: not prime`"));
    };
    let Kind::Map(entries) = &node.kind else {
        node.items().iter().take(1).for_each(|item| refuse(item.span));
        return Vec::new();
    };
    let meaning = |entry: &Entry| {
        let meaning = entry.value.scalar().filter(|scalar| !scalar.text.trim().is_empty());
        if meaning.is_none() {
            refuse(entry.place());
        }
        Some((entry.key.text.clone(), meaning?.text.clone()))
    };
    entries.iter().filter_map(meaning).collect()
}
