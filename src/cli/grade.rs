//! `lozenge grade`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgGroup, Args, ValueEnum};
use indicatif::ProgressBar;
use lozenge::draw::{self, Drawing, Options};
use lozenge::grade::verify::Settings;
use lozenge::grade::{Marker, Marks, reports};
use lozenge::{Chart, Limits, Loaded};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};

use crate::error::{CliError, Result};
use crate::match_options::{self, MatchOptions, SearchOptions};
use crate::submissions::{self, Submission};
use crate::{files, names, open, terminal, verify};

/// Mark every chart in a folder
#[derive(Args)]
#[command(group = ArgGroup::new("scheme").args(["cases", "against"]).required(true).multiple(true))]
#[command(after_help = "Examples:
  lozenge grade handed-in --cases cases.yaml --format csv > marks.csv
  lozenge grade handed-in --against answer.yaml --feedback feedback")]
pub struct Grade {
    /// The submissions, which may be in folders within it
    folder: PathBuf,

    /// Mark by the tests and rules of this file
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,

    /// Mark by agreement with this model answer, on every input
    #[arg(long, value_name = "REFERENCE")]
    against: Option<PathBuf>,

    /// What agreeing with the model answer is worth
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = points, requires = "against")]
    against_points: f64,

    #[arg(long, value_enum, default_value_t)]
    format: MarksFormat,

    /// Write a page for each submission into this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,

    #[command(flatten)]
    match_options: MatchOptions,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum MarksFormat {
    #[default]
    Table,
    Csv,
    Junit,
    Gradescope,
}

impl Grade {
    pub fn execute(self) -> Result {
        let (submissions, marker) = (self.submissions()?, self.marker()?);
        self.feedback.as_deref().map(files::make_folder).transpose()?;
        let pages = names::of_submissions(submissions.iter().map(|each| each.name.as_str()));
        let bar = ProgressBar::new(submissions.len() as u64);
        let marked = submissions.par_iter().zip(&pages).map(|(submission, page)| {
            let (marks, chart) = mark(&marker, submission);
            let written = self.write_feedback(page, &marks, chart.as_deref());
            bar.inc(1);
            (marks, written)
        });
        let (class, written): (Vec<Marks>, Vec<Result>) = marked.unzip();
        bar.finish_and_clear();
        terminal::print(match self.format {
            MarksFormat::Table => reports::table(&class),
            MarksFormat::Csv => reports::csv(&class),
            MarksFormat::Junit => reports::junit(&class),
            MarksFormat::Gradescope => reports::gradescope(&class),
        });
        CliError::worst_of(written.into_iter())
    }

    /// An empty folder is an error, but on Gradescope it is a student's upload, and scores 0.
    fn submissions(&self) -> Result<Vec<Submission>> {
        let found = submissions::within(&self.folder, self.cases.iter().chain(&self.against))?;
        if self.format == MarksFormat::Gradescope {
            return Ok(found);
        }
        let extensions = Vec::from_iter(lozenge::extensions()).join(" or .");
        let hint = format!("a chart's name ends in .{extensions}");
        if found.is_empty() {
            let message = format!("there are no charts in {}", self.folder.display());
            return Err(CliError::usage(message).hint(hint));
        }
        let own = self.cases.iter().chain(&self.against).chain(&self.feedback);
        let left_out = submissions::left_out(&self.folder, &found, own);
        if !left_out.is_empty() {
            let message = format!("no chart to mark in: {}", left_out.join(", "));
            terminal::warning(&message, Some(&hint));
        }
        Ok(found)
    }

    fn marker(&self) -> Result<Marker> {
        let cases =
            self.cases.as_deref().map(match_options::cases).transpose()?.unwrap_or_default();
        match_options::validate_rules(&cases)?;
        let verifying = self.match_options.verifying(&self.search);
        let reference = self.against.as_deref().map(|path| verified_reference(path, &verifying));
        let reference = reference.transpose()?.map(|chart| (chart, self.against_points));
        Ok(Marker { cases, examiner: self.match_options.examiner(), reference, verifying })
    }

    fn write_feedback(&self, page: &str, marks: &Marks, chart: Option<&Chart>) -> Result {
        let Some(folder) = &self.feedback else { return Ok(()) };
        let options = Options::default();
        let drawing = chart.and_then(|chart| Drawing::new(chart, &options).ok());
        let svg = drawing.as_ref().map(draw::svg);
        files::write(&folder.join(format!("{page}.html")), reports::page(marks, svg.as_deref()))
    }
}

/// The marks, and the chart if it loads.
fn mark(marker: &Marker, submission: &Submission) -> (Marks, Option<Arc<Chart>>) {
    let (name, limits) = (&submission.name, Limits::default());
    match submission.read(limits.file_size) {
        Ok(bytes) => {
            let (source, Loaded { value, diagnostics }) = lozenge::open(name, &bytes, &limits);
            let chart = value.map(Arc::new);
            (marker.mark(&source, chart.as_ref(), &diagnostics), chart)
        }
        Err(reason) => (marker.unreadable(name, &format!("it cannot be read: {reason}")), None),
    }
}

/// The model answer is verified first, since a faulty one would cost every student marks.
fn verified_reference(path: &Path, settings: &Settings) -> Result<Arc<Chart>> {
    let (source, chart) = open::runnable(path)?;
    let chart = Arc::new(chart);
    let verdict = verify::with_progress(&chart, None, settings);
    if verdict.counterexample.is_none() && verdict.runs > 0 {
        return Ok(chart);
    }
    terminal::error("the model answer does not pass `lozenge verify`, so nothing was marked", None);
    verdict.counterexample.iter().for_each(|found| terminal::remark(&found.feedback(&source)));
    Err(CliError::Chart)
}

fn points(text: &str) -> std::result::Result<f64, String> {
    let points = text.parse().ok().filter(|points: &f64| points.is_finite() && *points >= 0.0);
    points.ok_or_else(|| "points are a number that is not negative".into())
}
