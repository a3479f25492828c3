//! `lozenge check`: report a chart's mistakes without running it.

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use lozenge::syntax::Scheme;
use lozenge::{Diagnostic, Limits, Loaded, Source};
use serde_json::{Value, json};

use crate::error::{CliError, Result};
use crate::{charts, files, open, terminal};

/// Find mistakes in charts, without running them
#[derive(Args)]
#[command(
    after_help = "Examples:\n  lozenge check my-chart.yaml\n  lozenge check --fix my-chart.yaml\n  lozenge check --strict --format json handed-in"
)]
pub struct Check {
    /// Files, folders, names of built-in charts, or - for standard input
    #[arg(required = true, value_name = "CHART")]
    charts: Vec<PathBuf>,

    #[command(flatten)]
    choice: open::Choice,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Mend the slips that can mean only one thing, in the file itself
    #[arg(long)]
    fix: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t = MessageFormat::Text)]
    format: MessageFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum MessageFormat {
    Text,
    Json,
}

struct Findings {
    source: Source,
    diagnostics: Vec<Diagnostic>,
    mended: usize,
}

impl Check {
    pub fn execute(self) -> Result {
        let mut reports = Vec::new();
        let worst = CliError::worst_of(charts::expand(&self.charts)?.iter().map(|chart| {
            let findings = self.examine(chart)?;
            match self.format {
                MessageFormat::Text => findings.show(),
                MessageFormat::Json => reports.push(findings.to_json()),
            }
            let fails = findings.diagnostics.iter().any(|each| self.strict || each.is_error());
            if fails { Err(CliError::Chart) } else { Ok(()) }
        }));
        if self.format == MessageFormat::Json {
            terminal::print(format!("{:#}\n", Value::Array(reports)));
        }
        worst
    }

    fn examine(&self, chart: &Path) -> Result<Findings> {
        let mended = if self.fix { mend(chart)? } else { 0 };
        let (source, Loaded { value, mut diagnostics }) = open::load(chart, self.choice)?;
        let mistakes = Vec::from_iter(value.iter().flat_map(lozenge::check::all));
        if !mistakes.is_empty() {
            let tests = Scheme::default().or_tests_of(&source);
            diagnostics.extend(mistakes.into_iter().filter(|it| !tests.excuses(it, &source)));
        }
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        Ok(Findings { source, diagnostics, mended })
    }
}

/// Mends a file, and gives the number of slips that it had.
fn mend(chart: &Path) -> Result<usize> {
    if open::is_standard_input(chart) {
        return Err(CliError::usage("`--fix` writes to a file, and cannot mend standard input")
            .hint("save the chart, and give the file's name"));
    }
    if !chart.is_file() {
        return Ok(0);
    }
    let limits = Limits::default();
    let Some(mended) = lozenge::mend(&files::read(chart, limits.file_size)?, &limits) else {
        return Ok(0);
    };
    files::write(chart, &mended.bytes).map(|()| mended.count)
}

impl Findings {
    fn show(&self) {
        terminal::report(&self.source, &self.diagnostics);
        let summary =
            format!("{}: {}\n", terminal::sanitize(self.source.name(), &[]), self.summary());
        if self.diagnostics.is_empty() {
            terminal::print(summary)
        } else {
            terminal::remark(&format!("\n{summary}"))
        }
    }

    fn summary(&self) -> String {
        let errors = self.diagnostics.iter().filter(|each| each.is_error()).count();
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        let found = match (errors, self.diagnostics.len() - errors) {
            (0, 0) => "no mistakes found".into(),
            (_, 0) => counted(errors, "error"),
            (0, warnings) => counted(warnings, "warning"),
            (_, warnings) => {
                format!("{} and {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        };
        let mended =
            (self.mended > 0).then(|| format!("mended {}; ", counted(self.mended, "slip")));
        mended.unwrap_or_default() + &found
    }

    fn to_json(&self) -> Value {
        let diagnostics = self.diagnostics.iter().map(|each| each.to_json(&self.source));
        json!({ "file": self.source.name(), "mended": self.mended, "diagnostics": Value::from_iter(diagnostics) })
    }
}
