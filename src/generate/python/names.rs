//! The chart's names, changed only where Python needs it.

use std::collections::{BTreeSet, HashMap, HashSet};

use unicode_normalization::UnicodeNormalization;

use super::runtime::{MODULES, Runtime};
use crate::analysis::{Names, Scope};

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
    pub prints_records: bool,
    /// A helper is called outside any function.
    pub runs_helper_at_once: bool,
}

/// The Python name of each variable of a flow.
#[derive(Debug, Default)]
pub(super) struct Variables {
    names: HashMap<String, String>,
    taken: HashSet<String>,
    unread: HashSet<String>,
}

/// The Python names that the whole file shares.
#[derive(Debug)]
pub(super) struct Module {
    pub flows: Vec<String>,
    pub records: Vec<String>,
    /// In the order of [`Names::globals`].
    pub globals: Vec<String>,
    pub fields: HashMap<String, String>,
}

impl Module {
    pub fn of(names: &Names, is_taken: impl Fn(&str) -> bool) -> Self {
        let chart = names.chart;
        let flows = chart.flows.iter().map(|flow| flow.name());
        let records = chart.records().map(|record| &*record.name.text);
        let globals = names.globals.iter().map(|global| &*global.name.text);
        let mut flows = distinct(
            &Vec::from_iter(flows.chain(records).chain(globals).map(str::to_owned)),
            is_taken,
        );
        let globals = flows.split_off(flows.len() - names.globals.len());
        let records = flows.split_off(chart.flows.len());

        let fields =
            chart.records().flat_map(|record| &record.fields).map(|it| it.name.text.clone());
        let fields = BTreeSet::from_iter(fields);
        // Within a class, Python would change a name that starts with two underscores.
        let unmangled = |name: &String| {
            if name.starts_with("__") { format!("field{name}") } else { name.clone() }
        };
        let chosen = distinct(&Vec::from_iter(fields.iter().map(unmangled)), |_| false);
        Self { flows, records, globals, fields: fields.into_iter().zip(chosen).collect() }
    }
}

impl Variables {
    pub fn of(scope: &Scope, usage: &Usage, module: &Module, runtime: &Runtime) -> Self {
        let locals = || scope.locals.iter().filter(|local| local.global.is_none());
        let own: Vec<_> = locals().map(|local| local.text.to_owned()).collect();
        let shared = scope
            .locals
            .iter()
            .filter_map(|it| Some((it.text.to_owned(), module.globals[it.global?].clone())));
        let assigned = scope.flow.blocks().flat_map(|(_, block)| block.assigned());
        let assigned = assigned.map(|name| &name.text).chain(&own[scope.flow.parameters.len()..]);
        let is_local = |name: &&String| scope.variable(name).is_some_and(|it| it.global.is_none());
        let unread = assigned.filter(is_local).filter(|it| !usage.read.contains(*it)).cloned();
        let unread: HashSet<_> = unread.collect();
        // An underscore in front is how Python says that a value is unused on purpose.
        let wanted = own.iter().map(|name| match unread.contains(name) {
            true => format!("_{}", name.trim_matches('_')),
            false => name.clone(),
        });
        let called = usage.calls.iter().map(|&position| module.flows[position].as_str());
        let imported = MODULES.into_iter().filter(|module| runtime.uses(module));
        let needed = called.chain(imported).chain(usage.globals.iter().copied());
        let mut taken: HashSet<String> = needed.map(str::to_owned).collect();
        taken.extend(shared.clone().map(|(_, name)| name).chain(module.records.iter().cloned()));
        let chosen = distinct(&Vec::from_iter(wanted), |name| taken.contains(name));
        taken.extend(chosen.iter().cloned());
        Self { names: own.iter().cloned().zip(chosen).chain(shared).collect(), taken, unread }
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

    pub fn free(&mut self, name: &str) {
        self.taken.remove(name);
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
