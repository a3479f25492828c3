//! The rules of the language that do not depend on syntax or on values.
//!
//! The parser, the checker, the machine and the generators all take them from here, so they agree.

mod builtins;
mod constants;
mod fault;
pub(crate) mod files;
mod operators;
pub(crate) mod type_errors;
mod types;

pub(crate) use builtins::{Builtin, Effect, ResultRule};
pub(crate) use constants::Constant;
pub(crate) use fault::{Details, Fault, Result};
pub(crate) use operators::{Binary, Precedence, Unary};
pub(crate) use types::Types;

/// Words that cannot be names, in any letter case.
pub(crate) const RESERVED: [&str; 8] = ["and", "or", "not", "in", "div", "mod", "true", "false"];
