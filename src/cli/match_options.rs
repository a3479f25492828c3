//! The flags that `test`, `verify` and `grade` share.

use std::path::Path;

use clap::{Args, ValueEnum};
use lozenge::grade::{Examiner, Matcher, verify};
use lozenge::syntax::{self, Cases, Match};
use lozenge::{Limits, Loaded};

use crate::error::{CliError, Result};
use crate::run_options::with_max_steps;
use crate::{open, terminal};

#[derive(Args)]
pub struct MatchOptions {
    /// How output is compared, where a test does not say
    #[arg(long = "match", value_enum, default_value_t, value_name = "HOW")]
    mode: Mode,

    /// Fail a run that enters more than N blocks. 0 lifts the limit
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Mode {
    /// The same lines
    #[default]
    Lines,
    /// The expected lines, in order, among others
    Contains,
    /// The expected numbers, last, whatever the words around them
    Numbers,
}

#[derive(Args)]
#[command(next_help_heading = "Trying every input")]
pub struct SearchOptions {
    /// Take a sample when there are more runs than this
    #[arg(long, value_name = "N", default_value_t = verify::Settings::default().max_runs)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    max_runs: u64,

    /// Cut a run that is still asking after this many values
    #[arg(long, value_name = "N", default_value_t = verify::Settings::default().max_inputs)]
    max_inputs: usize,

    /// Take another sample
    #[arg(long, value_name = "N", default_value_t = verify::Settings::default().seed)]
    seed: u64,

    /// Compare with the reference's output whatever the letter case
    #[arg(long)]
    ignore_case: bool,
}

impl MatchOptions {
    pub fn examiner(&self) -> Examiner {
        let mode = match self.mode {
            Mode::Lines => Match::Lines,
            Mode::Contains => Match::Contains,
            Mode::Numbers => Match::Numbers,
        };
        let limits = with_max_steps(Limits::STUDYING, self.max_steps);
        Examiner { mode, measures_coverage: false, limits }
    }

    pub fn verifying(&self, search: &SearchOptions) -> verify::Settings {
        let &SearchOptions { max_runs, max_inputs, seed, ignore_case } = search;
        let Examiner { mode, limits, .. } = self.examiner();
        let matcher = Matcher { mode, ignore_case, tolerance: None };
        verify::Settings { max_runs, max_inputs, seed, matcher, limits }
    }
}

/// Reads a cases file, and reports its mistakes.
pub fn cases(path: &Path) -> Result<Cases> {
    let source = open::text(path)?;
    let Loaded { value, diagnostics } = syntax::parse_cases(&source, &Limits::default());
    terminal::report(&source, &diagnostics);
    value.ok_or(CliError::Chart)
}

/// Rejects a rule that is checked at run time if no tests will run, since any chart would pass.
pub fn validate_rules(cases: &Cases) -> Result {
    if cases.tests.is_empty() && cases.needs_watching() {
        let message = "`nested-lists` is checked while the tests run, and there are no tests";
        return Err(CliError::usage(message).hint("add `tests:` to the cases file"));
    }
    Ok(())
}
