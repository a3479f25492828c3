//! The flags that `test`, `verify` and `grade` share.

use clap::{Args, ValueEnum};
use lozenge::Limits;
use lozenge::grade::Options;
use lozenge::syntax::Matching;

use crate::run_options::with_max_steps;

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

pub fn amount(text: &str) -> Result<f64, String> {
    let amount = text.parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0);
    amount.ok_or_else(|| "give a number that is not negative".into())
}
