//! A cases file: tests that stand apart from any one chart, and the rules of a course.

use strum::VariantNames;

use super::yaml::{self, Kind, Node};
use super::{Test, header, keys};
use crate::base::{Code, Diagnostic, Limits, Loaded, Source, Span, check_size, words};
use crate::lang::Builtin;

const KEYS: &[&str] = &["title", "about", "tests", "forbid", "except", "require"];
/// A model answer can serve as the cases file, and then these keys are ignored.
const OF_A_CHART: &[&str] = &["steps", "functions", "first_index"];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cases {
    pub tests: Vec<Test>,
    pub forbid: Vec<Rule>,
    /// The functions that `forbid` does not apply to.
    pub except: Vec<String>,
    pub require: Vec<Rule>,
}

/// Something that a course can forbid or require.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Construct(Construct),
    Builtin(Builtin),
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Construct {
    Goto,
    Break,
    Continue,
    Stop,
    If,
    /// Of any kind, one made with `goto` too.
    Loop,
    While,
    Repeat,
    For,
    Function,
    Recursion,
    NestedLists,
}

impl Cases {
    /// Whether there is a rule that shows only in a run.
    pub fn needs_watching(&self) -> bool {
        let mut rules = self.forbid.iter().chain(&self.require);
        rules.any(|&rule| rule == Rule::Construct(Construct::NestedLists))
    }
}

pub fn parse_cases(source: &Source, limits: &Limits) -> Loaded<Cases> {
    let mut report = Vec::from_iter(check_size(source.text().len(), limits).err());
    let tree = report.is_empty().then(|| yaml::read(source.text(), limits, &mut report)).flatten();
    let cases = tree.map_or_else(Cases::default, |tree| read(&tree.root, &mut report));
    if cases == Cases::default() && !report.iter().any(Diagnostic::is_error) {
        let error = Code::MissingPart.error(Span::default(), "this file has no tests and no rules");
        report.push(error.hint(
            "write a line `tests:`, and under it tests such as `- input: [2, 3]` with `output: 5`",
        ));
    }
    Loaded::new(cases, report)
}

fn read(root: &Node, report: &mut Vec<Diagnostic>) -> Cases {
    let mut cases = Cases::default();
    let Kind::Map(entries) = &root.kind else { return cases };
    for (key, entry) in
        keys::known_entries(entries, &[KEYS, OF_A_CHART].concat(), "a cases file", report)
    {
        let items = entry.value.items().iter();
        match key {
            "tests" => cases.tests = items.filter_map(|node| header::test(node, report)).collect(),
            "forbid" => cases.forbid = items.filter_map(|node| rule(node, report)).collect(),
            "require" => cases.require = items.filter_map(|node| rule(node, report)).collect(),
            "except" => {
                cases.except =
                    items.filter_map(|node| word(node, report)).map(String::from).collect()
            }
            _ => {}
        }
    }
    cases
}

fn word<'a>(node: &'a Node, report: &mut Vec<Diagnostic>) -> Option<&'a str> {
    let word = node.scalar().map(|scalar| scalar.text.trim());
    if word.is_none() {
        let error = Code::WrongShape.error(node.span, "this is not a name");
        report.push(error.hint("write a list of names, like `[goto, sorted]`"));
    }
    word
}

fn rule(node: &Node, report: &mut Vec<Diagnostic>) -> Option<Rule> {
    let word = word(node, report)?;
    let rule =
        word.parse().ok().map(Rule::Construct).or_else(|| Builtin::named(word).map(Rule::Builtin));
    if rule.is_none() {
        let names =
            Construct::VARIANTS.iter().copied().chain(Builtin::all().map(|builtin| builtin.name));
        let hint = match words::nearest(word, names) {
            _ if word.contains(',') => "put a list in brackets, like `[goto, sorted]`".into(),
            Some(near) => format!("did you mean `{near}`?"),
            None => format!(
                "name a built-in function, or one of {}",
                keys::listed(Construct::VARIANTS, "and")
            ),
        };
        let message = format!("`{}` is nothing that a rule can be about", words::shorten(word, 40));
        report.push(Code::UnknownKey.error(node.span, message).hint(hint));
    }
    rule
}
