//! A chart as a program in another language.
//!
//! `analysis::structure` recovers loops and arms from the graph, so a generator only words them.

mod counting;
mod handles;
mod pseudocode;
mod python;

pub use pseudocode::pseudocode;
pub(crate) use pseudocode::pseudocode_of;
pub use python::python;
