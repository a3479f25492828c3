//! The helpers and imports that a program needs, and no others.
//!
//! The helpers are real Python files, so that Python's own tools check them. In those files,
//! functions must be separated by two blank lines, and a docstring must be one line.

use std::collections::BTreeSet;

const SOURCES: [&str; 5] = [
    include_str!("runtime/drawing.py"),
    include_str!("runtime/filing.py"),
    include_str!("runtime/reading.py"),
    include_str!("runtime/showing.py"),
    include_str!("runtime/values.py"),
];

pub(super) const MODULES: [&str; 7] = ["io", "math", "os", "random", "re", "sys", "turtle"];

const FROM_MODULES: [(&str, &[&str]); 4] = [
    ("collections.abc", &["Callable", "Sequence"]),
    ("dataclasses", &["dataclass"]),
    ("decimal", &["ROUND_HALF_UP", "Decimal"]),
    ("typing", &["Any"]),
];

/// Those of Python's built-ins that helpers use. No function of the chart may hide one.
#[rustfmt::skip]
const BUILTINS: &[&str] = &[
    "ValueError", "bool", "dict", "float", "hasattr", "input", "int", "isinstance", "len", "list",
    "max", "min", "object", "open", "print", "range", "round", "set", "sorted", "str", "type",
    "vars",
];

/// The global names that a program uses, other than the chart's own.
pub(super) struct Runtime(BTreeSet<&'static str>);

impl Runtime {
    /// These names, and all that the helpers among them use in turn.
    pub fn providing(names: impl IntoIterator<Item = &'static str>) -> Self {
        let (mut waiting, mut used) = (Vec::from_iter(names), BTreeSet::new());
        let helpers: Vec<_> = helpers().collect();
        let is_global = |word: &&str| {
            helpers.iter().any(|(name, _)| name == word)
                || FROM_MODULES.iter().any(|(_, names)| names.contains(word))
                || MODULES.contains(word)
                || BUILTINS.contains(word)
        };
        while let Some(name) = waiting.pop() {
            if used.insert(name)
                && let Some((_, source)) = helpers.iter().find(|(own, _)| *own == name)
            {
                waiting.extend(words(source).filter(is_global));
            }
        }
        Self(used)
    }

    pub fn uses(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn imports(&self) -> Vec<String> {
        let whole = MODULES.iter().filter(|it| self.uses(it)).map(|it| format!("import {it}"));
        let parts = FROM_MODULES.iter().filter_map(|(module, names)| {
            let names: Vec<_> = names.iter().copied().filter(|name| self.uses(name)).collect();
            (!names.is_empty()).then(|| format!("from {module} import {}", names.join(", ")))
        });
        whole.chain(parts).collect()
    }

    pub fn helpers(&self) -> impl Iterator<Item = &'static str> {
        helpers().filter(|(name, _)| self.uses(name)).map(|(_, source)| source)
    }
}

pub(super) fn is_helper(name: &str) -> bool {
    helpers().any(|(own, _)| own == name)
}

/// The name and the source of each.
fn helpers() -> impl Iterator<Item = (&'static str, &'static str)> {
    let parts = SOURCES.iter().flat_map(|source| source.split("\n\n\n"));
    let definitions = parts.filter(|part| !part.starts_with('"'));
    definitions.filter_map(|part| Some((words(part).find(|&word| word != "def")?, part.trim_end())))
}

fn words(source: &str) -> impl Iterator<Item = &str> {
    let code = source.lines().filter(|line| !line.trim_start().starts_with(r#"""""#));
    code.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_'))
}
