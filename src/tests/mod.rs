//! Tests that look at internals. Those of the public API and the command are in tests/suite.

#[path = "../../tests/common/mod.rs"]
pub(crate) mod common;

mod analysis;
mod builtins;
mod check_errors;
mod editing;
mod faces;
mod inputs;
mod layout;
mod lowering;
mod pages;
mod python;
mod random;
mod renderers;
mod structure;
mod timeline;
