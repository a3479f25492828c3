//! `lozenge trace`.

mod marking;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use lozenge::draw::{Diagram, DiagramOptions, Paper};
use lozenge::export::Job;
use lozenge::machine::{Console, Machine, Options, Program, Request};
use lozenge::trace::{Column, Recorder, Rows, Settings, Table};
use lozenge::{Chart, Limits, Source};

use crate::error::{CliError, Result};
use crate::folder::FolderOption;
use crate::keyboard::Keyboard;
use crate::run_options::RunOptions;
use crate::{export, files, open, terminal};

/// Run a chart and print its trace table
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge trace euclid --input 48,18
  lozenge trace euclid --input 48,18 --blank --format csv > worksheet.csv
  lozenge trace euclid --input 48,18 --worksheet euclid.pdf
  lozenge trace euclid --input 48,18 --mark worksheet.csv")]
pub struct Trace {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

    #[command(flatten)]
    choice: open::Choice,

    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: TableFormat,

    /// When a new row starts
    #[arg(long, value_enum, default_value_t)]
    rows: RowRule,

    /// Only these: variables (`n`), elements (`a[1]`) and functions' variables (`gcd.a`)
    #[arg(long, value_name = "NAME,…")]
    columns: Option<String>,

    /// Leave out an assignment that does not change the value
    #[arg(long)]
    changes_only: bool,

    /// Show prompts under OUTPUT
    #[arg(long)]
    prompts: bool,

    /// Print a worksheet: the header, the first row, and empty rows
    #[arg(long)]
    blank: bool,

    /// Mark a student's table, in CSV or Markdown, or a folder of them
    #[arg(long, value_name = "FILE", conflicts_with = "blank")]
    mark: Option<PathBuf>,

    /// Write a PDF with the chart, the input and an empty table, and then an answer sheet
    #[arg(long, value_name = "FILE.pdf", conflicts_with_all = ["blank", "mark", "format"])]
    worksheet: Option<PathBuf>,

    /// The size of the worksheet's pages
    #[arg(long, default_value = "a4", ignore_case = true, value_parser = export::papers())]
    #[arg(requires = "worksheet")]
    paper: Paper,

    /// Draw the worksheet's chart as exam boards do
    #[arg(long, requires = "worksheet")]
    exam: bool,

    #[command(flatten)]
    folder: FolderOption,
    #[command(flatten)]
    run_options: RunOptions,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum TableFormat {
    #[default]
    Table,
    Markdown,
    Csv,
    Json,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum RowRule {
    /// At each pass of a loop, and when a cell is already filled
    #[default]
    Pass,
    /// Only when a cell is already filled
    Compact,
    /// At each block
    Step,
}

impl Trace {
    pub fn execute(self) -> Result {
        self.worksheet
            .iter()
            .try_for_each(|file| files::check_not_a_chart(&[&self.chart], file))?;
        if self.format != TableFormat::Table && self.mark.as_deref().is_some_and(Path::is_file) {
            terminal::ignored_flag("format", "a trace table, and the marks of a folder");
        }
        let (source, chart) = open::runnable(&self.chart, self.choice)?;
        let columns = match &self.columns {
            Some(list) => Column::parse_list(list, &chart)
                .map_err(|unknown| CliError::usage(&unknown).hint(unknown.hint))?,
            None => Column::all(&chart),
        };
        let rows = match self.rows {
            RowRule::Pass => Rows::Pass,
            RowRule::Compact => Rows::Compact,
            RowRule::Step => Rows::Step,
        };
        let settings =
            Settings { columns, rows, changes_only: self.changes_only, prompts: self.prompts };
        let program = Program::compile_with(chart, Options::WATCHED);
        let (_, files) = self.folder.open(&self.chart, &source)?;
        let limits = self.run_options.limits(Limits::STUDYING);
        let mut chance = self.run_options.chance(&program)?;
        let console = StderrConsole(self.run_options.keyboard(&limits));
        let mut recorder = Recorder::new(program.chart(), settings, console);
        let ending = Machine::new(Arc::clone(&program), limits)
            .with_files(files)
            .play(&mut recorder, &mut chance);
        let is_for_a_class = self.blank || self.mark.is_some() || self.worksheet.is_some();
        let shown = match (&self.worksheet, &self.mark) {
            // Half a table would make a wrong answer sheet, and wrong marks for a whole class.
            (Some(_), _) if ending.is_err() => Ok(()),
            (_, Some(folder)) if ending.is_err() && folder.is_dir() => Ok(()),
            (Some(file), _) => {
                self.write_worksheet(&recorder.finish(), &source, program.chart(), file)
            }
            _ => self.show(recorder.finish()),
        };
        if ending.is_ok() && chance.used_seed() && is_for_a_class {
            self.run_options.remark_on_chance();
        }
        ending
            .map_err(|failure| self.run_options.report_failure(failure, &source, &chance))
            .and(shown)
    }

    fn write_worksheet(
        &self,
        table: &Table,
        source: &Source,
        chart: &Chart,
        file: &Path,
    ) -> Result {
        let pdf = export::implied_by(file).filter(|format| format.name == "pdf");
        let pdf =
            pdf.ok_or(CliError::usage("a worksheet goes in a file whose name ends in .pdf"))?;
        let mut options = DiagramOptions::default();
        // The student must see the code in order to trace it.
        (options.code, options.exam) = (true, self.exam);
        let diagram = Diagram::new(chart, &options).map_err(CliError::usage)?;
        let diagram = table.worksheet(diagram).map_err(|reason| {
            CliError::usage(reason).hint("give a shorter input, or choose fewer `--columns`")
        })?;
        let mut job = Job::new(source, &diagram);
        (job.paper, job.fonts) = (self.paper, export::fonts::for_diagram);
        let exported = pdf.write(&job).map_err(|error| CliError::usage(error.render(source)))?;
        export::warn(&exported, "");
        files::write(file, exported.bytes)
    }

    fn show(&self, table: Table) -> Result {
        let table = match &self.mark {
            Some(folder) if folder.is_dir() => marking::all(&table, folder)?,
            Some(file) => return marking::one(&table, file),
            None if self.blank => table.blank(),
            None => table,
        };
        terminal::print(match self.format {
            TableFormat::Table => table.to_aligned(),
            TableFormat::Markdown => table.to_markdown(),
            TableFormat::Csv => table.to_csv(),
            TableFormat::Json => table.to_json(),
        });
        Ok(())
    }
}

/// Asks on standard error, since standard output is for the table.
struct StderrConsole(Keyboard);

impl Console for StderrConsole {
    fn print(&mut self, _: &str) {}

    fn read(&mut self, request: &Request) -> Option<String> {
        if self.0.is_live() {
            terminal::remark(request.prompt().unwrap_or(&format!("{}: ", request.name())));
        }
        self.0.line()
    }

    fn refuse(&mut self, reason: &str) {
        terminal::remark(&format!("{reason}\n"));
    }
}
