//! `lozenge step`: plain lines in and plain lines out, so that it works over ssh, in a pipe and
//! with a screen reader.

mod breakpoints;
mod command;
mod screen;
mod session;

use std::path::PathBuf;

use clap::Args;
use lozenge::Limits;
use lozenge::machine::Program;
use lozenge::trace::Timeline;

use self::session::Session;
use crate::error::{CliError, Result};
use crate::folder::FolderOption;
use crate::run_options::RunOptions;
use crate::{open, terminal};

/// An error is a sentence for the user, who then carries on.
type Answered<T = ()> = std::result::Result<T, String>;

/// Step through a chart, forward and back
#[derive(Args)]
#[command(after_help = format!("{}
Examples:
  lozenge step euclid
  lozenge step guess-the-number --rand number=1234 --input 5678,1234", command::HELP))]
pub struct Stepper {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

    #[command(flatten)]
    choice: open::Choice,

    #[command(flatten)]
    folder: FolderOption,
    #[command(flatten)]
    run_options: RunOptions,
}

impl Stepper {
    pub fn execute(self) -> Result {
        if open::is_standard_input(&self.chart) {
            return Err(CliError::usage("`step` reads its commands from standard input")
                .hint("save the chart as a file"));
        }
        let (source, chart) = open::runnable(&self.chart, self.choice)?;
        let program = Program::compile(chart);
        let (_, files) = self.folder.open(&self.chart, &source)?;
        let limits = self.run_options.limits(Limits::STUDYING);
        let mut timeline = Timeline::with_files(
            program.chart().clone(),
            limits,
            self.run_options.chance(&program)?,
            files,
        );
        self.run_options.lines().into_iter().flatten().for_each(|line| timeline.type_line(line));
        terminal::end_cleanly_on_interrupt();
        Session::new(&source, &self.run_options, timeline).run()
    }
}
