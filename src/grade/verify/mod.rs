//! Trying every input, and finding the simplest one that breaks a chart.
//!
//! The runs of a chart form a tree that branches at each input. It is searched breadth first, so a
//! loop that reads until a sentinel meets its short inputs first. Each level gives the size of the
//! next. When that would pass the budget, the rest of the budget goes to boundary values and then
//! to seeded draws, and the result is a sample.

mod record;
mod replay;
mod run;
mod sample;
mod shrink;
mod side;
mod tally;
mod walk;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

pub(super) use self::record::{Recorded, Recording, record};
pub use self::replay::Values;
pub(super) use self::replay::{Origin, origin};
use self::run::Run;
use self::shrink::shrink;
pub(super) use self::side::Side;
use self::tally::Tally;
use self::walk::Breadth;
use super::{Difference, Matcher};
use crate::base::{Code, Diagnostic, Limits};
use crate::chart::Chart;
use crate::machine::Failure;
use crate::syntax::Setup;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Settings {
    pub max_runs: u64,
    /// A run that asks for more values than this is cut, and not failed.
    pub max_inputs: usize,
    pub seed: u64,
    /// How output is compared with a reference's.
    pub matcher: Matcher,
    pub limits: Limits,
}

/// How far it has got, for another thread to show.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    planned: AtomicU64,
    has_sampled: AtomicBool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// Every run was tried; or, if one failed, every simpler one.
    pub exhaustive: bool,
    /// Up to and including any that failed.
    pub runs: u64,
    /// How many of them were cut.
    pub cut: u64,
    pub counterexample: Option<Counterexample>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Counterexample {
    /// The lines that the chart reads, and the draws of each of its own names.
    pub input: Vec<String>,
    pub rand: Vec<(String, Vec<String>)>,
    /// What the chart printed, and what any reference did.
    pub output: String,
    pub expected: Option<String>,
    /// The run was cut, so a replay ends by asking for more.
    pub is_cut: bool,
    pub flaw: Flaw,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Flaw {
    Failed(Failure),
    Differs(Difference),
    /// The reference itself failed, and `input` and `rand` are the reference's.
    ReferenceFailed(Diagnostic),
    /// The chart whose domains are walked has an input with none.
    NoDomain(Diagnostic),
}

impl Verdict {
    /// Something was tried, and nothing failed.
    pub fn is_ok(&self) -> bool {
        self.runs > 0 && self.counterexample.is_none()
    }
}

impl Counterexample {
    pub fn is_at_step_limit(&self) -> bool {
        matches!(&self.flaw, Flaw::Failed(Failure::Fault(fault)) | Flaw::ReferenceFailed(fault) if fault.code == Code::StepLimit)
    }
}

impl Default for Settings {
    fn default() -> Self {
        let (matcher, limits) = (Matcher::default(), Limits::STUDYING);
        Self { max_runs: 1_000_000, max_inputs: 50, seed: 0, matcher, limits }
    }
}

impl Progress {
    /// The runs that are done, and those that are known of so far.
    pub fn runs(&self) -> (u64, u64) {
        (self.done.load(Ordering::Relaxed), self.planned.load(Ordering::Relaxed))
    }

    /// Whether it has left out any input that is within `max_inputs`.
    pub fn has_sampled(&self) -> bool {
        self.has_sampled.load(Ordering::Relaxed)
    }

    fn plan(&self, runs: u64) {
        self.planned.fetch_add(runs, Ordering::Relaxed);
    }

    /// Uncounts runs that turned out to branch further.
    fn retract(&self, runs: u64) {
        self.done.fetch_sub(runs, Ordering::Relaxed);
        self.planned.fetch_sub(runs, Ordering::Relaxed);
    }

    fn advance(&self, runs: u64) {
        self.done.fetch_add(runs, Ordering::Relaxed);
    }
}

/// What every part of the search needs.
struct Search<'a> {
    /// At its first input.
    root: &'a Run<'a>,
    settings: &'a Settings,
    progress: &'a Progress,
}

/// Walks the domains of the reference if there is one, and else the chart's own. The verdict is
/// the same however many threads there are.
pub fn verify(
    chart: &Arc<Chart>,
    reference: Option<&Arc<Chart>>,
    settings: &Settings,
    progress: &Progress,
) -> Verdict {
    verify_in(&Setup::default(), chart, reference, settings, progress)
}

/// The same, where each run starts with a test's files and variables.
pub fn verify_in(
    setup: &Setup,
    chart: &Arc<Chart>,
    reference: Option<&Arc<Chart>>,
    settings: &Settings,
    progress: &Progress,
) -> Verdict {
    let root = Run::new(chart, reference, setup, settings);
    let search = Search { root: &root, settings, progress };

    let walked = search.walk(Breadth::All, settings.max_runs);
    let exhaustive = walked.is_whole && walked.tally.cut == 0;
    progress.has_sampled.fetch_or(!walked.is_whole, Ordering::Relaxed);
    let Tally { runs, cut, failing, .. } =
        if walked.is_whole { walked.tally } else { search.sample_after(walked.tally) };
    let simplest = failing.map(|lines| if exhaustive { lines } else { shrink(&root, lines) });
    let counterexample = simplest.and_then(|lines| search.replay(&lines));
    Verdict { exhaustive, runs, cut, counterexample }
}
