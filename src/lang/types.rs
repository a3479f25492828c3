//! Sets of the six types of value.

use std::fmt;

use crate::base::words;

/// The types that a value may have, or that a place accepts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Types(u8);

impl Types {
    pub const NONE: Self = Self(0);
    pub const INT: Self = Self(1);
    pub const REAL: Self = Self(2);
    pub const BOOL: Self = Self(4);
    pub const TEXT: Self = Self(8);
    pub const LIST: Self = Self(16);
    pub(crate) const RECORD: Self = Self(32);
    pub const NUMBER: Self = Self::INT.or(Self::REAL);
    pub(crate) const SEQUENCE: Self = Self::TEXT.or(Self::LIST);
    /// Those that hold other values, and are shared when they are assigned.
    pub(crate) const COMPOUND: Self = Self::LIST.or(Self::RECORD);
    pub const ANY: Self = Self::NUMBER.or(Self::BOOL).or(Self::SEQUENCE).or(Self::RECORD);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.and(other) != Self::NONE
    }

    /// As a message names one type, where ints and reals are both just numbers.
    pub(crate) fn kind(self) -> Self {
        if self.overlaps(Self::NUMBER) { self.or(Self::NUMBER) } else { self }
    }

    /// Each single type in the set.
    pub fn each(self) -> impl Iterator<Item = Self> {
        let all = [Self::INT, Self::REAL, Self::BOOL, Self::TEXT, Self::LIST, Self::RECORD];
        all.into_iter().filter(move |&one| self.contains(one))
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub fn contains(self, other: Self) -> bool {
        self.or(other) == self
    }
}

/// As a message names them: `a number or text`.
impl fmt::Display for Types {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [
            (Self::ANY, "any value"),
            (Self::NUMBER, "a number"),
            (Self::INT, "a whole number"),
            (Self::REAL, "a real number"),
            (Self::BOOL, "a true/false value"),
            (Self::TEXT, "text"),
            (Self::LIST, "a list"),
            (Self::RECORD, "a record"),
        ];
        let mut named = Self::NONE;
        let mut parts = Vec::new();
        for (types, name) in names {
            if self.contains(types) && !named.contains(types) {
                named = named.or(types);
                parts.push(name);
            }
        }
        if parts.is_empty() {
            f.write_str("no value")
        } else {
            f.write_str(&words::series(&parts, "or"))
        }
    }
}
