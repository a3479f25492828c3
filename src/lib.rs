//! Flowcharts that run.
//!
//! Data flows one way. [`syntax`] reads text into a document, [`chart`] lowers that to graphs of
//! blocks and arrows, and every other module works on those graphs. The library does no I/O.
//!
//! ```
//! use lozenge::draw::{Diagram, DiagramOptions};
//! use lozenge::machine::{Chance, Machine, Program, Script};
//! use lozenge::{Limits, Source};
//!
//! let yaml = r#"
//! steps:
//!   - input: n
//!   - output: "{n} squared is {n * n}"
//! "#;
//! let (source, limits) = (Source::new("square.yaml", yaml), Limits::default());
//! let chart = lozenge::load(&source, &limits).value.expect("it has no errors");
//! assert_eq!(lozenge::check::all(&chart), []);
//!
//! let picture = Diagram::new(&chart, &DiagramOptions::default()).unwrap().svg();
//! assert!(picture.contains("INPUT n"));
//!
//! let mut console = Script::new(["12"]);
//! let mut machine = Machine::new(Program::compile(chart), limits);
//! machine.play(&mut console, &mut Chance::seeded(0)).unwrap();
//! assert_eq!(console.output, "12 squared is 144\n");
//! ```

#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr, clippy::dbg_macro))]
#![cfg_attr(not(test), deny(clippy::disallowed_methods, clippy::disallowed_types))]

// tests/suite/layers.rs says which of these each one may use.
mod analysis;
mod base;
mod bundled;
pub mod chart;
pub mod check;
mod compat;
pub mod draw;
mod edit;
pub mod export;
pub mod generate;
pub mod grade;
mod import;
mod lang;
mod load;
pub mod machine;
pub mod syntax;
pub mod trace;
pub mod web;

pub use base::{
    Code, Diagnostic, Label, Limits, Loaded, Picture, Position, Severity, Source, Span, encode_like,
};
pub use bundled::{BUNDLED, Bundled, COURSE};
pub use chart::Chart;
pub use import::{drawing_extensions, extensions};
pub use load::{Mended, drops_comments, load, mend, open, open_diagram, read};

// The helpers in tests/common name the crate as its users do.
#[cfg(test)]
extern crate self as lozenge;
#[cfg(test)]
mod tests;
