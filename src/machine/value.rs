//! Values: small, `Copy`, and meaningless without the heap that they came from.
//!
//! Every payload is one 64-bit integer, reals too. That lets the compiler keep a value in two
//! processor registers, where a mixed enum would go through memory at each copy.

use crate::lang::Types;

/// The tag is narrow so that it is copied apart from the payload. One wide load straight after the
/// two stores that made a value would stall the processor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum Value {
    /// What a variable holds before it is set. No operation accepts it.
    Unset,
    False,
    True,
    Int(i64),
    Real(Real),
    Text(Text),
    List(List),
    Record(Record),
}

/// A finite real.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Real(u64);

/// A prefix of one of the heap's buffers: the buffer's number, and a length in characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Text(u64);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct List(u64);

/// The position of its type among the chart's records, and the list that holds its fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Record(u64);

impl Value {
    /// There is none for an infinite result, or one that is not a number.
    pub fn real(real: f64) -> Option<Self> {
        // This is `is_finite`, in fewer machine instructions.
        (!(real * 0.0).is_nan()).then_some(Self::Real(Real(real.to_bits())))
    }

    pub fn if_set(self) -> Option<Self> {
        (!matches!(self, Self::Unset)).then_some(self)
    }

    pub fn number(self) -> Option<f64> {
        match self {
            Self::Int(int) => Some(int as f64),
            Self::Real(real) => Some(real.get()),
            _ => None,
        }
    }

    pub fn truth(self) -> Option<bool> {
        match self {
            Self::True => Some(true),
            Self::False => Some(false),
            _ => None,
        }
    }

    /// Where the items of a list are kept, or the fields of a record.
    pub fn contents(self) -> Option<List> {
        match self {
            Self::List(list) => Some(list),
            Self::Record(record) => Some(record.fields()),
            _ => None,
        }
    }

    pub fn types(self) -> Types {
        match self {
            Self::Unset => Types::NONE,
            Self::False | Self::True => Types::BOOL,
            Self::Int(_) => Types::INT,
            Self::Real(_) => Types::REAL,
            Self::Text(_) => Types::TEXT,
            Self::List(_) => Types::LIST,
            Self::Record(_) => Types::RECORD,
        }
    }

    /// Its type as a message names it, where ints and reals are both just numbers.
    pub fn kind(self) -> Types {
        self.types().kind()
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Int(count as i64)
    }
}

impl Real {
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

impl Text {
    /// Buffers below this number each hold the ASCII character of that code.
    pub const ASCII: usize = 128;
    pub const EMPTY: Self = Self(0);

    pub fn new(buffer: usize, length: usize) -> Self {
        Self((length as u64) << 32 | buffer as u64)
    }

    pub fn ascii(code: u8) -> Self {
        Self::new(code.into(), 1)
    }

    /// The code of a text that is one ASCII character.
    pub fn code(self) -> Option<u8> {
        (self.len() == 1 && self.buffer() < Self::ASCII).then_some(self.buffer() as u8)
    }

    pub fn buffer(self) -> usize {
        self.0 as u32 as usize
    }

    /// In characters.
    pub fn len(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// Whether two texts are equal, where their handles are enough to tell.
    pub fn equals_by_handle(self, other: Self) -> Option<bool> {
        let both_ascii = self.buffer() < Self::ASCII && other.buffer() < Self::ASCII;
        (self == other || self.len() != other.len() || both_ascii).then_some(self == other)
    }
}

impl List {
    pub fn new(slot: usize) -> Self {
        Self(slot as u64)
    }

    pub fn slot(self) -> usize {
        self.0 as usize
    }
}

impl Record {
    pub fn new(kind: usize, fields: List) -> Self {
        Self((kind as u64) << 32 | fields.0)
    }

    pub fn kind(self) -> usize {
        (self.0 >> 32) as usize
    }

    pub fn fields(self) -> List {
        List(self.0 & u64::from(u32::MAX))
    }
}
