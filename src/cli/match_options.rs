//! The flags that `test`, `verify` and `grade` share.

use std::path::Path;
use std::sync::Arc;

use clap::{Args, ValueEnum};
use lozenge::grade::{Grader, Model, ModelError, Options};
use lozenge::syntax::{Matching, Scheme};
use lozenge::{Bundled, Chart, Limits, Loaded, Source};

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
    /// The numbers and verdicts that change with the input, however they are worded
    Answers,
}

#[derive(Args)]
#[command(next_help_heading = "Trying every input")]
pub struct SearchOptions {
    /// Take a sample when there are more runs than this [default: 1000000, or 10000 for `grade` and
    /// for `answers`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_runs: Option<u64>,

    /// Cut a run that is still asking after this many values [default: 50, unless a model answer's
    /// runs end]
    #[arg(long, value_name = "N")]
    max_inputs: Option<usize>,

    /// For `grade` and for `answers`, start no more runs of a chart after it has taken N steps in
    /// all. 0 lifts the limit [default: 10000000 for each 10000 runs]
    #[arg(long, value_name = "N", requires = "against")]
    budget: Option<u64>,

    /// Take another sample
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,

    /// Compare with the reference's output whatever the letter case
    #[arg(long)]
    ignore_case: bool,

    /// For `numbers` and `answers`, the share by which a number may differ from the reference's
    #[arg(long, value_name = "SHARE", value_parser = amount, requires = "against")]
    tolerance: Option<f64>,
}

impl MatchOptions {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.matching = match self.mode {
            Mode::Lines => Matching::Lines,
            Mode::Contains => Matching::Contains,
            Mode::Numbers => Matching::Numbers,
            Mode::Answers => Matching::Answers,
        };
        options.limits = with_max_steps(Limits::STUDYING, self.max_steps);
        options
    }
}

impl SearchOptions {
    pub fn options(&self, matching: &MatchOptions) -> Options {
        let mut options = matching.options();
        (options.max_runs, options.max_inputs) = (self.max_runs, self.max_inputs);
        (options.seed, options.ignore_case) = (self.seed, self.ignore_case);
        options.tolerance = self.tolerance;
        options.budget = self.budget.map(|steps| if steps == 0 { u64::MAX } else { steps });
        options
    }
}

/// Reads a cases file or a built-in chart, and reports its mistakes.
pub fn scheme(path: &Path) -> Result<Scheme> {
    let source = match open::bundled_unless_file(path) {
        Some(bundled) => Source::new(bundled.name, bundled.text),
        None => {
            open::text(path).map_err(|error| match Bundled::nearest(&path.to_string_lossy()) {
                Some(near) => error.hint(format!("did you mean `{}`?", near.name)),
                None => error,
            })?
        }
    };
    let Loaded { value, diagnostics } = Scheme::parse(&source, &Limits::default());
    terminal::report(&source, &diagnostics);
    let scheme = value.ok_or(CliError::Chart)?;
    validate_model(&source, &scheme).map(|()| scheme)
}

/// An exercise whose model cannot run would cost every student the mark.
pub fn validate_model(source: &Source, scheme: &Scheme) -> Result {
    let error = Vec::from_iter(lozenge::grade::error_in_model(scheme));
    terminal::report(source, &error);
    if error.is_empty() { Ok(()) } else { Err(CliError::Chart) }
}

/// Rejects a rule that is checked at run time if no tests will run, since any chart would pass.
pub fn validate_rules(scheme: &Scheme) -> Result {
    if !scheme.has_tests() && scheme.needs_watching() {
        let message = "`nested-lists` is checked while the tests run, and there are no tests";
        return Err(CliError::usage(message).hint("add `tests:` to the cases file"));
    }
    Ok(())
}

/// Runs a model answer. A faulty one would cost every student marks, so then nothing is `done`.
pub fn model(
    source: &Source,
    chart: &Arc<Chart>,
    tests: &Scheme,
    options: &Options,
    done: &str,
) -> Result<Model> {
    Model::record(chart, tests, options).map_err(|error| {
        let fault = match error {
            ModelError::Fails(..) => "does not pass `lozenge verify`",
            _ => "gives nothing to compare",
        };
        terminal::error(&format!("the model answer {fault}, so nothing was {done}"), None);
        terminal::remark(&error.render(source));
        CliError::Chart
    })
}

pub fn amount(text: &str) -> std::result::Result<f64, String> {
    let amount = text.parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0);
    amount.ok_or_else(|| "give a number that is not negative".into())
}

pub fn caution(grader: &Grader) {
    grader.caution().iter().for_each(|(message, hint)| terminal::warning(message, Some(hint)));
}
