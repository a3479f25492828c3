//! `lozenge trace`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use lozenge::Limits;
use lozenge::machine::{Console, Machine, Options, Program, Request};
use lozenge::trace::{Column, Recorder, Rows, Settings, Table};

use crate::error::{CliError, Result};
use crate::folder::FolderOption;
use crate::keyboard::Keyboard;
use crate::run_options::RunOptions;
use crate::{open, terminal};

/// Run a chart and print its trace table
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge trace euclid --input 48,18
  lozenge trace euclid --input 48,18 --blank --format csv > worksheet.csv
  lozenge trace euclid --input 48,18 --mark worksheet.csv")]
pub struct Trace {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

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

    /// Mark a student's table, in CSV or Markdown
    #[arg(long, value_name = "FILE", conflicts_with = "blank")]
    mark: Option<PathBuf>,

    #[command(flatten)]
    folder: FolderOption,
    #[command(flatten)]
    run_options: RunOptions,
}

#[derive(Clone, Copy, Default, ValueEnum)]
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
        let (source, chart) = open::runnable(&self.chart)?;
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
        let shown = self.show(recorder.finish());
        if ending.is_ok() && chance.used_seed() && (self.blank || self.mark.is_some()) {
            self.run_options.remark_on_chance();
        }
        ending
            .map_err(|failure| self.run_options.report_failure(failure, &source, &chance))
            .and(shown)
    }

    fn show(&self, table: Table) -> Result {
        if let Some(file) = &self.mark {
            return mark(&table, file);
        }
        let table = if self.blank { table.blank() } else { table };
        terminal::print(match self.format {
            TableFormat::Table => table.to_aligned(),
            TableFormat::Markdown => table.to_markdown(),
            TableFormat::Csv => table.to_csv(),
            TableFormat::Json => table.to_json(),
        });
        Ok(())
    }
}

fn mark(table: &Table, file: &Path) -> Result {
    let source = open::text(file)?;
    let Some(marking) = table.mark(source.text()) else {
        let hint = format!("one row must name the columns: {}", table.headings().join(", "));
        let message = format!("{} has no header row for this table", source.name());
        terminal::error(&message, Some(&hint));
        return Err(CliError::Chart);
    };
    terminal::print(marking.to_string());
    if marking.is_all_right() { Ok(()) } else { Err(CliError::Chart) }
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
