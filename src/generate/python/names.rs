//! The chart's names, changed only where Python needs it.

use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::runtime::{MODULES, Runtime};
use crate::chart::{Chart, Flow};

/// Keywords, and then the names that Python's style guide forbids as too like 1 and 0.
#[rustfmt::skip]
const RESERVED: &[&str] = &[
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "try", "while",
    "with", "yield", "l", "I", "O",
];

/// The names that the Python of one flow turned out to use.
#[derive(Debug, Default)]
pub(super) struct Usage {
    /// Python's built-ins, modules and our helpers.
    pub globals: BTreeSet<&'static str>,
    /// The chart's functions, by position.
    pub calls: HashSet<usize>,
    pub read: HashSet<String>,
    pub assigned: HashSet<String>,
    /// Variables that are read on an earlier line than any that sets them.
    pub read_early: BTreeSet<String>,
}

/// The Python name of each variable of a flow.
#[derive(Debug, Default)]
pub(super) struct Variables {
    names: HashMap<String, String>,
    taken: HashSet<String>,
    unread: HashSet<String>,
}

/// The Python name of each flow.
pub(super) fn functions(chart: &Chart, runtime: &Runtime) -> Vec<String> {
    let wanted: Vec<_> = chart.flows.iter().map(|flow| flow.name().to_owned()).collect();
    distinct(&wanted, |name| runtime.uses(name))
}

impl Variables {
    pub fn of(flow: &Flow, usage: &Usage, functions: &[String], runtime: &Runtime) -> Self {
        let own: Vec<_> = flow.variables().iter().map(|name| name.text.clone()).collect();
        let assigned = flow.blocks().flat_map(|(_, block)| block.assigned());
        let unread = assigned.map(|name| name.text.clone()).filter(|it| !usage.read.contains(it));
        let unread: HashSet<_> = unread.collect();
        // An underscore in front is how Python says that a value is unused on purpose.
        let wanted = own.iter().map(|name| match unread.contains(name) {
            true => format!("_{}", name.trim_matches('_')),
            false => name.clone(),
        });
        let called = usage.calls.iter().map(|&position| functions[position].as_str());
        let imported = MODULES.into_iter().filter(|module| runtime.uses(module));
        let needed = called.chain(imported).chain(usage.globals.iter().copied());
        let mut taken: HashSet<String> = needed.map(str::to_owned).collect();
        let chosen = distinct(&Vec::from_iter(wanted), |name| taken.contains(name));
        taken.extend(chosen.iter().cloned());
        Self { names: own.into_iter().zip(chosen).collect(), taken, unread }
    }

    pub fn name(&self, variable: &str) -> String {
        self.names.get(variable).map_or(variable, String::as_str).to_owned()
    }

    pub fn is_unread(&self, variable: &str) -> bool {
        self.unread.contains(variable)
    }

    /// A name like this one that nothing else in the flow has.
    pub fn fresh(&mut self, wanted: &str) -> String {
        let name = self.spare(wanted);
        self.taken.insert(name.clone());
        name
    }

    /// As [`Self::fresh`], but the name stays free for reuse.
    pub fn spare(&self, wanted: &str) -> String {
        let numbered = (2_usize..).map(|number| format!("{wanted}{number}"));
        let mut names = [wanted.to_owned()].into_iter().chain(numbered);
        names.find(|name| !self.taken.contains(name)).unwrap_or_default()
    }
}

/// Keeps the names that are free, and adds underscores to the rest. Names are compared in NFKC,
/// because Python reads `ﬁn` as `fin`.
fn distinct(wanted: &[String], is_taken: impl Fn(&str) -> bool) -> Vec<String> {
    let is_free = |name: &str| !RESERVED.contains(&name) && !is_special(name) && !is_taken(name);
    let mut used = HashSet::new();
    let can_stay = |name: &String| is_free(name) && name.nfkc().eq(name.chars());
    let kept = Vec::from_iter(wanted.iter().map(|it| can_stay(it) && used.insert(it.clone())));
    let chosen = wanted.iter().zip(kept).map(|(name, is_kept)| {
        let mut name: String = name.nfkc().collect();
        while !(is_kept || is_free(&name) && used.insert(name.clone())) {
            name.push('_');
        }
        name
    });
    chosen.collect()
}

/// Such as `__name__`.
fn is_special(name: &str) -> bool {
    name.starts_with("__") && name.ends_with("__") && !name.ends_with("___")
}
