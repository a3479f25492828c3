//! What can be worked out about a chart without running it.
//!
//! [`Names`] comes first, and says what each name stands for. Every other analysis builds on it.

mod access;
mod call_graph;
mod dataflow;
mod effects;
mod inference;
mod liveness;
mod names;
mod report;
pub(crate) mod structure;
pub(crate) mod undefined;

pub(crate) use access::{Access, AccessKind, Accesses};
pub(crate) use call_graph::CallGraph;
pub(crate) use dataflow::{BoundedWorklist, FactStore, Facts};
pub(crate) use effects::{EffectAnalysis, Effects};
pub(crate) use inference::{AliasClass, Inference};
pub(crate) use liveness::Liveness;
pub(crate) use names::{Binding, Callee, Local, Names, Scope};
pub(crate) use report::Report;
