//! The reports that `grade` can write, and the flags that ask for them.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use lozenge::grade::{Class, Grader, Rows};

use super::feedback;
use super::gradebook::Gradebook;
use super::submissions::{self, Submission};
use crate::error::{CliError, Result};
use crate::{files, terminal};

#[derive(Args)]
#[command(next_help_heading = "Reports")]
pub struct Outputs {
    #[arg(long, value_enum, default_value_t)]
    pub format: MarksFormat,

    /// What each row of a table or a CSV is for
    #[arg(long, value_enum, default_value_t)]
    pub by: RowKind,

    /// Write the marks to this file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write a page for each submission into this folder; or, if it ends in .zip, for Moodle
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,

    /// Write one page on the whole class
    #[arg(long, value_name = "FILE.html")]
    summary: Option<PathBuf>,

    /// Fill in this sheet from Moodle or Canvas, as a copy whose name ends in -marked.csv
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,

    /// Which assignment of the sheet to fill in, if it has several
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    pub column: Option<String>,

    /// When Gradescope shows students their results
    #[arg(long, value_name = "WHEN", default_value = "visible")]
    #[arg(value_parser = ["visible", "after_due_date", "after_published", "hidden"])]
    visibility: String,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum MarksFormat {
    #[default]
    Table,
    Csv,
    Junit,
    Gradescope,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum RowKind {
    #[default]
    File,
    Student,
}

impl Outputs {
    pub fn paths(&self) -> Vec<PathBuf> {
        let named = [&self.output, &self.feedback, &self.summary].into_iter().flatten().cloned();
        named.chain(self.gradebook.as_deref().map(Gradebook::destination)).collect()
    }

    pub fn feedback_folder(&self) -> Option<&Path> {
        self.feedback
            .as_deref()
            .filter(|it| it.is_dir() || !submissions::is_zip(&it.to_string_lossy()))
    }

    /// The marks come first, so that they are not lost if a page cannot be written.
    pub fn write(&self, class: &Class, grader: &Grader, found: &[Submission]) -> Result {
        if self.visibility != "visible" && self.format != MarksFormat::Gradescope {
            terminal::ignored_flag("visibility", "`--format gradescope`");
        }
        if self.by == RowKind::Student
            && !matches!(self.format, MarksFormat::Table | MarksFormat::Csv)
        {
            terminal::ignored_flag("by", "`--format table` and `--format csv`");
        }
        let rows = if self.by == RowKind::Student { Rows::Students } else { Rows::Files };
        let marks = match self.format {
            MarksFormat::Table => class.table(rows, grader),
            MarksFormat::Csv => class.csv(rows, grader),
            MarksFormat::Junit => class.junit(),
            MarksFormat::Gradescope => class.gradescope(&self.visibility),
        };
        let marks = match &self.output {
            Some(path) => files::write(path, marks),
            None => {
                terminal::print(marks);
                Ok(())
            }
        };
        let pages = match (self.feedback_folder(), &self.feedback) {
            (Some(folder), _) => feedback::to_folder(folder, class, found),
            (None, Some(zip)) => feedback::to_zip(zip, class, found, grader),
            (None, None) => Ok(()),
        };
        let summary = self.summary.as_ref().map(|path| files::write(path, class.summary(grader)));
        CliError::worst_of([marks, pages].into_iter().chain(summary))
    }
}
