//! The steps that say what a name is: `const`, `declare`, `global` and `record`.

use std::fmt::{self, Display, Formatter};

use super::print::joined;
use super::{Assignment, Expr, ExprKind, InputKind, Name, Target};
use crate::lang::Types;

#[derive(Debug, Clone, PartialEq)]
pub enum Declaration {
    Constants(Vec<Assignment>),
    /// The indexes of each target are the sizes of an array.
    Variables {
        targets: Vec<Target>,
        kind: Option<TypeName>,
    },
    Globals(Vec<Name>),
    Record(Record),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Record {
    pub name: Name,
    pub fields: Vec<Field>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    pub name: Name,
    pub kind: Option<TypeName>,
}

/// What follows `as` in a declaration.
#[derive(Debug, Clone, PartialEq)]
pub enum TypeName {
    Simple(InputKind),
    Record(Name),
}

impl Declaration {
    /// The key of its step.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Constants(_) => "const",
            Self::Variables { .. } => "declare",
            Self::Globals(_) => "global",
            Self::Record(_) => "record",
        }
    }

    /// The names that it gives a meaning.
    pub fn names(&self) -> Vec<&Name> {
        match self {
            Self::Constants(all) => all.iter().map(|each| &each.target.variable).collect(),
            Self::Variables { targets, .. } => targets.iter().map(|each| &each.variable).collect(),
            Self::Globals(names) => names.iter().collect(),
            Self::Record(record) => vec![&record.name],
        }
    }

    /// What it does when it is run.
    pub fn assignments(&self) -> Vec<Assignment> {
        match self {
            Self::Constants(all) => all.clone(),
            Self::Variables { targets, kind } => targets.iter().map(|it| blank(it, kind)).collect(),
            Self::Globals(_) | Self::Record(_) => Vec::new(),
        }
    }
}

fn blank(Target { variable, indexes, span, .. }: &Target, kind: &Option<TypeName>) -> Assignment {
    let kind = ExprKind::Blank { sizes: indexes.clone(), kind: kind.clone() };
    let target = Target::whole(variable.clone());
    Assignment { target, sign: "=", value: Expr { kind, span: *span } }
}

impl Record {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.text == name)
    }
}

impl TypeName {
    /// Any word that is not one of the simple types is taken for the name of a record.
    pub fn of(name: Name) -> Self {
        InputKind::named(&name.text).map_or(Self::Record(name), Self::Simple)
    }

    pub fn simple(&self) -> Option<InputKind> {
        if let Self::Simple(kind) = self { Some(*kind) } else { None }
    }

    pub fn types(&self) -> Types {
        self.simple().map_or(Types::RECORD, InputKind::types)
    }
}

/// What follows the key, without any `as`.
impl Display for Declaration {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let sized = |Target { variable, indexes, .. }: &Target| match indexes.as_slice() {
            [] => variable.text.clone(),
            sizes => format!("{}[{}]", variable.text, joined(sizes, ", ")),
        };
        f.write_str(&match self {
            Self::Constants(all) => joined(all, "; "),
            Self::Variables { targets, .. } => joined(targets.iter().map(sized), ", "),
            Self::Globals(names) => joined(names.iter().map(|name| &name.text), ", "),
            Self::Record(record) => record.to_string(),
        })
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let field = |Field { name, kind }: &Field| match kind {
            Some(kind) => format!("{} as {kind}", name.text),
            None => name.text.clone(),
        };
        write!(f, "{}({})", self.name.text, joined(self.fields.iter().map(field), ", "))
    }
}

impl Display for TypeName {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Simple(kind) => kind.fmt(f),
            Self::Record(name) => f.write_str(&name.text),
        }
    }
}
