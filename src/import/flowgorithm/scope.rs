//! What names mean. Flowgorithm ignores letter case, so each gets the spelling of its declaration.

use std::cell::Cell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Index;

use super::intrinsics;
use super::typed::{Result, Type, mistake};
use crate::base::{Code, Diagnostic};
use crate::import::xml::Element;
use crate::lang::RESERVED;

#[derive(Debug, Clone)]
pub(super) struct Variable {
    pub name: String,
    pub kind: Type,
    pub is_array: bool,
}

#[derive(Debug)]
pub(super) struct Signature {
    pub name: String,
    pub parameters: Vec<Variable>,
    pub returns: Option<Type>,
}

#[derive(Debug, Default)]
pub(super) struct Signatures {
    by_name: BTreeMap<String, Signature>,
    pub is_main_called: Cell<bool>,
    /// Some real is worked out, which Flowgorithm would round.
    pub rounds: Cell<bool>,
    pub keeps_returns: bool,
}

/// The variables of one function.
#[derive(Debug, Default)]
pub(super) struct Scope {
    variables: BTreeMap<String, Variable>,
    /// For each variable, how many blocks assign it and have not been found invalid.
    assigners: HashMap<String, usize>,
}

impl Signatures {
    /// A file's functions and their signatures. Invalid ones are reported and left out.
    pub fn of<'a>(root: Element<'a>, report: &mut Vec<Diagnostic>) -> (Self, Vec<Element<'a>>) {
        let all = || root.children_named("function");
        let taken = all().map(|function| key(function.text("name"))).collect();
        let (mut this, mut kept) = (
            Self { keeps_returns: intrinsics::keeps_returns(root), ..Self::default() },
            Vec::new(),
        );
        for function in all() {
            match this.add(function, root, &taken) {
                Ok(()) => kept.push(function),
                Err(fault) => {
                    let message = format!("this function is left out: {}", fault.reason);
                    report.push(Code::Untranslated.warning(fault.span, message));
                }
            }
        }
        (this, kept)
    }

    fn add(&mut self, function: Element, root: Element, taken: &HashSet<String>) -> Result<()> {
        let (written, span) = (function.text("name").trim(), function.span());
        if !is_name(written) {
            return mistake(span, format!("`{written}` cannot be a function's name"));
        }
        if self.get(written).is_some() {
            return mistake(span, format!("there is another called `{written}`"));
        }
        let signature = Signature {
            name: usable(written, intrinsics::is_ours(written, root), taken),
            parameters: parameters(function)?,
            returns: Type::named(function.text("type")),
        };
        self.by_name.insert(key(written), signature);
        Ok(())
    }

    pub fn get(&self, name: &str) -> Option<&Signature> {
        self.by_name.get(&key(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_name.values().map(|signature| signature.name.as_str())
    }
}

impl Index<&str> for Signatures {
    type Output = Signature;

    fn index(&self, name: &str) -> &Signature {
        &self.by_name[&key(name)]
    }
}

impl Scope {
    /// A name that is declared more than once starts with its first type.
    pub fn of(function: Element) -> Self {
        let is_declaration = |it: &Element| matches!(it.name(), "parameter" | "declare");
        let declarations = || function.descendants().filter(is_declaration);
        let taken = declarations().flat_map(declared).map(key).collect();
        let mut this = Self::default();
        for declaration in declarations() {
            let Some(kind) = Type::named(declaration.text("type")) else { continue };
            for written in declared(declaration).filter(|written| is_name(written)) {
                let (name, is_array) = (usable(written, false, &taken), is_array(declaration));
                this.variables.entry(key(written)).or_insert(Variable { name, kind, is_array });
            }
        }
        for name in function.descendants().flat_map(assigned) {
            *this.assigners.entry(key(name)).or_default() += 1;
        }
        this
    }

    pub fn get(&self, name: &str) -> Option<&Variable> {
        self.variables.get(&key(name))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.values().map(|variable| variable.name.as_str())
    }

    /// From here on, its names have the type that this declaration gives.
    pub fn redeclare(&mut self, declaration: Element) {
        let Some(kind) = Type::named(declaration.text("type")) else { return };
        for name in declared(declaration) {
            if let Some(variable) = self.variables.get_mut(&key(name)) {
                (variable.kind, variable.is_array) = (kind, is_array(declaration));
            }
        }
    }

    pub fn is_ever_set(&self, name: &str) -> bool {
        self.assigners.contains_key(&key(name))
    }

    /// Records that a block which assigns it is invalid. Returns it if no other block assigns it.
    pub fn abandon(&mut self, name: &str) -> Option<&Variable> {
        let left = self.assigners.get_mut(&key(name))?;
        *left = left.saturating_sub(1);
        if *left == 0 { self.get(name) } else { None }
    }
}

fn parameters(function: Element) -> Result<Vec<Variable>> {
    let (scope, mut seen) = (Scope::of(function), HashSet::new());
    let written = function.child("parameters").into_iter();
    let parameters = written.flat_map(|all| all.children_named("parameter")).map(|parameter| {
        match scope.get(parameter.text("name")) {
            Some(variable) if seen.insert(&variable.name) => Ok(variable.clone()),
            _ => mistake(parameter.span(), "a parameter needs a type, and a name of its own"),
        }
    });
    parameters.collect()
}

/// The names in a declaration. The first version of the format calls them `variables`.
pub(super) fn declared(declaration: Element<'_>) -> impl Iterator<Item = &str> {
    let names = if declaration.text("name").is_empty() { "variables" } else { "name" };
    declaration.text(names).split(',').map(str::trim).filter(|name| !name.is_empty())
}

/// The type that a declaration gives, if there is no mistake in its names.
pub(super) fn declared_type(declaration: Element) -> Result<Type> {
    let (span, mut names) = (declaration.span(), declared(declaration).peekable());
    let kind = Type::named(declaration.text("type")).filter(|_| names.peek().is_some());
    match (kind, names.find(|name| !is_name(name))) {
        (None, _) => mistake(span, "it has been left empty"),
        (_, Some(wrong)) => mistake(span, format!("`{wrong}` cannot be a variable's name")),
        (Some(kind), None) => Ok(kind),
    }
}

/// The variables that a block or a parameter means to give a value.
pub(super) fn assigned(block: Element<'_>) -> impl Iterator<Item = &str> {
    let makes_them = block.name() == "parameter" || (block.name() == "declare" && is_array(block));
    let has_target = matches!(block.name(), "assign" | "input" | "for" | "read");
    declared(block).filter(move |_| makes_them).chain(has_target.then(|| block.text("variable")))
}

pub(super) fn is_array(declaration: Element) -> bool {
    declaration.text("array").eq_ignore_ascii_case("true")
}

fn is_name(text: &str) -> bool {
    text.starts_with(|first| unicode_ident::is_xid_start(first) || first == '_')
        && text.chars().all(unicode_ident::is_xid_continue)
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// The name, with `_` after it if it would mean something else in our language.
fn usable(name: &str, clashes: bool, taken: &HashSet<String>) -> String {
    if !clashes && !RESERVED.contains(&key(name).as_str()) {
        return name.to_owned();
    }
    let mut names = (1..).map(|count| format!("{name}{}", "_".repeat(count)));
    names.find(|name| !taken.contains(&key(name))).unwrap_or_default()
}
