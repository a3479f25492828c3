//! The built-in functions: each one's id, signature and effects.
//!
//! Analyses read a built-in's row and need no case for it. The machine and the generators match on
//! its id with no wildcard, so the compiler points out each place that a new one must be added to.

mod table;

use std::ops::{Deref, RangeInclusive};

use strum::IntoEnumIterator;
pub(crate) use table::Builtin;

use super::{Binary, Types};

type Parameters = &'static [(&'static str, Types)];

#[derive(Debug)]
pub struct Spec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub parameters: Parameters,
    arity: Arity,
    /// Every type that it can give.
    pub returns: Types,
    pub(crate) result: ResultRule,
    pub(crate) effect: Effect,
    pub help: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Arity {
    Exact,
    LastIsOptional,
    LastRepeats,
    AllOrNone,
}

/// How the type of a call follows from the types of its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ResultRule {
    /// Any type in [`Spec::returns`], whatever the arguments are.
    Declared,
    FirstArgument,
    ItemOfFirstArgument,
    /// One of several arguments, or an item of a lone list.
    OneOfThem,
    /// An int, or the type of the first argument if there is a second.
    Rounded,
    /// An int, or a real if there are no arguments.
    Drawn,
    /// The sum of the items of the first argument.
    Total,
    Operator(Binary),
    ListOf(Types),
    ListOfLastArgument,
}

/// What a call does besides giving a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Pure,
    /// Makes a random draw.
    Draws,
    /// Adds its last argument to the list that is its first.
    AddsItem,
    /// Removes an item from the list that is its first argument.
    RemovesItem,
    /// Moves the turtle, or changes its picture.
    Steers,
    /// Looks at the turtle or at a file, so the same call may give different results.
    Observes,
}

impl Deref for Builtin {
    type Target = Spec;

    fn deref(&self) -> &Spec {
        &table::SPECS[*self as usize]
    }
}

impl Builtin {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    /// The built-in of this name or alias, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|builtin| builtin.names().any(|own| own.eq_ignore_ascii_case(name)))
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }

    pub fn changes_list(self) -> bool {
        matches!(self.effect, Effect::AddsItem | Effect::RemovesItem)
    }

    /// Whether this names one that steers the turtle.
    pub fn steers(name: &str) -> bool {
        Self::named(name).is_some_and(|builtin| builtin.effect == Effect::Steers)
    }

    /// The fewest and the most arguments that it takes.
    pub fn arguments(self) -> RangeInclusive<usize> {
        let count = self.parameters.len();
        match self.arity {
            Arity::Exact => count..=count,
            Arity::LastIsOptional => count - 1..=count,
            Arity::LastRepeats => count..=usize::MAX,
            Arity::AllOrNone => 0..=count,
        }
    }

    pub fn takes(self, given: usize) -> bool {
        let is_partial =
            self.arity == Arity::AllOrNone && (1..self.parameters.len()).contains(&given);
        self.arguments().contains(&given) && !is_partial
    }

    /// The name and the types of the parameter that the argument at a position is for.
    pub fn parameter(self, position: usize) -> (&'static str, Types) {
        *self.parameters.get(position).or(self.parameters.last()).unwrap_or(&("", Types::NONE))
    }

    /// `round(x, places)`, `min(value, …)`.
    pub fn signature(self) -> String {
        let names: Vec<&str> = self.parameters.iter().map(|&(name, _)| name).collect();
        let more = if self.arity == Arity::LastRepeats { ", …" } else { "" };
        format!("{}({}{more})", self.name, names.join(", "))
    }
}
