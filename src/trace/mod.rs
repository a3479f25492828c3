//! Traced runs: explained a step at a time, stepped backward, and written as trace tables.
//!
//! All of it drives the one machine, with a program that was compiled for tracing.

mod agreement;
mod breakpoint;
mod explain;
mod moment;
mod predict;
mod reals;
mod table;
mod timeline;

pub use breakpoint::Breakpoint;
pub use explain::{Outcome, Step};
pub use moment::{Moment, Status};
pub(crate) use predict::Question;
pub use table::{Column, Marking, Recorder, Rows, Settings, Table, UnknownColumn};
pub use timeline::Timeline;
