//! The operators: their spellings, their precedence, and the types that they give.

use super::Types;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unary {
    Not,
    Minus,
    Plus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::EnumIter)]
pub enum Binary {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    NotIn,
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Div,
    Mod,
    Power,
}

/// How tightly something binds, loosest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Or,
    And,
    Not,
    Comparison,
    Join,
    Sum,
    Product,
    Sign,
    Power,
    Atom,
}

impl Binary {
    /// Every way to write this operator, the usual one first.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Or => &["or", "||"],
            Self::And => &["and", "&&"],
            Self::Equal => &["==", "="],
            Self::NotEqual => &["!=", "<>", "≠"],
            Self::Less => &["<"],
            Self::LessOrEqual => &["<=", "≤"],
            Self::Greater => &[">"],
            Self::GreaterOrEqual => &[">=", "≥"],
            Self::In => &["in"],
            Self::NotIn => &["not in"],
            Self::Join => &["&"],
            Self::Add => &["+"],
            Self::Subtract => &["-"],
            Self::Multiply => &["*", "×"],
            Self::Divide => &["/", "÷"],
            Self::Div => &["div", "//"],
            Self::Mod => &["mod", "%"],
            Self::Power => &["^", "**"],
        }
    }

    pub(crate) fn precedence(self) -> Precedence {
        match self {
            Self::Or => Precedence::Or,
            Self::And => Precedence::And,
            Self::Equal | Self::NotEqual | Self::In | Self::NotIn => Precedence::Comparison,
            Self::Less | Self::LessOrEqual => Precedence::Comparison,
            Self::Greater | Self::GreaterOrEqual => Precedence::Comparison,
            Self::Join => Precedence::Join,
            Self::Add | Self::Subtract => Precedence::Sum,
            Self::Multiply | Self::Divide | Self::Div | Self::Mod => Precedence::Product,
            Self::Power => Precedence::Power,
        }
    }

    /// The comparison that is true exactly when this one is false.
    pub(crate) fn negated(self) -> Option<Self> {
        let pairs = [
            [Self::Equal, Self::NotEqual],
            [Self::Less, Self::GreaterOrEqual],
            [Self::Greater, Self::LessOrEqual],
            [Self::In, Self::NotIn],
        ];
        pairs.into_iter().find(|pair| pair.contains(&self))?.into_iter().find(|&it| it != self)
    }

    /// The types that it may give. They are empty if it fails for all such operands.
    pub(crate) fn result(self, left: Types, right: Types) -> Types {
        let pairs = left.each().flat_map(|left| right.each().map(move |right| (left, right)));
        pairs.fold(Types::NONE, |all, (left, right)| all.or(result_of_pair(self, left, right)))
    }
}

fn result_of_pair(operator: Binary, left: Types, right: Types) -> Types {
    let both = left.or(right);
    let numbers = Types::NUMBER.contains(both);
    let alike_sequences = both == Types::TEXT || both == Types::LIST;
    match operator {
        // The right side may never be looked at.
        Binary::And | Binary::Or if left == Types::BOOL => Types::BOOL,
        Binary::And | Binary::Or => Types::NONE,
        Binary::Equal | Binary::NotEqual => Types::BOOL,
        Binary::Less | Binary::LessOrEqual | Binary::Greater | Binary::GreaterOrEqual => {
            if numbers || alike_sequences { Types::BOOL } else { Types::NONE }
        }
        Binary::In | Binary::NotIn if right == Types::LIST || both == Types::TEXT => Types::BOOL,
        Binary::In | Binary::NotIn => Types::NONE,
        Binary::Join => Types::TEXT,
        Binary::Add if alike_sequences => both,
        Binary::Multiply if both == Types::TEXT.or(Types::INT) => Types::TEXT,
        _ if !numbers => Types::NONE,
        Binary::Divide => Types::REAL,
        // A negative power of an int is a real.
        Binary::Power if both == Types::INT => Types::NUMBER,
        _ if both == Types::INT => Types::INT,
        _ => Types::REAL,
    }
}
