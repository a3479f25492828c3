//! `lozenge test`.

use std::path::{Path, PathBuf};

use clap::Args;
use lozenge::draw::{Diagram, DiagramOptions, Face};
use lozenge::grade::{Coverage, Grader, Mark, Report, Standing};
use lozenge::syntax::Scheme;
use lozenge::{Chart, Source};

use crate::error::{CliError, Result};
use crate::grade::review;
use crate::match_options::MatchOptions;
use crate::{cases, charts, files, open, terminal};

const MAX_GAPS: usize = 20;

/// Run a chart's tests, or those of a cases file
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge test guess-the-number
  lozenge test my-exercise.yaml --hints 2
  lozenge test my-chart.yaml --cases cases.yaml --coverage covered.svg")]
pub struct Test {
    /// Files, folders, or the names of built-in charts
    #[arg(required = true, value_name = "CHART")]
    charts: Vec<PathBuf>,

    #[command(flatten)]
    choice: open::Choice,

    /// Run the tests and rules of this file, in place of the chart's own
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,

    /// Draw the chart with what no test took marked on it
    #[arg(long, value_name = "FILE.svg")]
    coverage: Option<PathBuf>,

    /// Give this many of the hints for the first test that fails
    #[arg(long, value_name = "N", default_value_t = 1)]
    hints: usize,

    #[command(flatten)]
    match_options: MatchOptions,
}

impl Test {
    pub fn execute(self) -> Result {
        let charts = charts::expand(&self.charts)?;
        if let Some(file) = &self.coverage {
            files::check_not_a_chart(&Vec::from_iter(charts.iter().chain(&self.cases)), file)?;
        }
        let is_svg =
            |file: &PathBuf| file.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"));
        if self.coverage.as_ref().is_some_and(|file| charts.len() > 1 || !is_svg(file)) {
            return Err(CliError::usage(
                "`--coverage` draws one chart, into a file whose name ends in .svg",
            ));
        }
        let scheme = self.cases.as_deref().map(cases::load).transpose()?.unwrap_or_default();
        CliError::worst_of(charts.iter().map(|chart| self.test(chart, &scheme)))
    }

    fn test(&self, path: &Path, given: &Scheme) -> Result {
        let (source, chart, scheme) = open::testable(path, self.choice, given)?;
        validate(&source, &scheme)?;
        let mut options = self.match_options.options();
        options.measures_coverage = true;
        let grader = Grader::new(scheme.clone(), options);
        cases::caution(&grader);
        let report = grader.mark(&source, Some(&chart), &[]);
        terminal::print(results(&scheme, &report));
        if scheme.has_tests() {
            terminal::print(listed(&gaps(&source, &chart, &report.coverage)));
        }
        terminal::print(hints(&report, self.hints));
        terminal::report(&source, &report.breaches);
        review::list(report.questions.iter().map(|question| (question, Vec::new())), "Reply");
        if let Some(file) = &self.coverage {
            let diagram =
                Diagram::new(&chart, &DiagramOptions::default()).map_err(CliError::usage)?;
            files::write(file, diagram.coverage_svg(&report.coverage))?;
        }
        if report.standing == Standing::Pass { Ok(()) } else { Err(CliError::Chart) }
    }
}

fn validate(source: &Source, scheme: &Scheme) -> Result {
    if !scheme.has_tests() && !scheme.has_rules() {
        let hint = "add `tests:` with an `input` and an `output` for each, or give `--cases FILE`";
        terminal::error(&format!("{} has no tests", source.name()), Some(hint));
        return Err(CliError::Chart);
    }
    cases::validate_model(source, scheme)?;
    cases::validate_rules(scheme)
}

fn results(scheme: &Scheme, report: &Report) -> String {
    let (mut text, mut passed) = (format!("{}\n", report.file), 0);
    for Mark { name, standing, feedback, .. } in report.marks.iter().take(scheme.test_count()) {
        if let Standing::Pass | Standing::Withheld = standing {
            text += &format!("  ok    {name}\n");
            passed += 1;
        } else {
            text += &format!(
                "  {}  {name}\n",
                if *standing == Standing::Review { "ASK " } else { "FAIL" }
            );
            text.extend(
                feedback.lines().map(|line| format!("        {line}").trim_end().to_owned() + "\n"),
            );
        }
    }
    if scheme.has_tests() {
        text += &format!("  {passed} of {} passed\n", scheme.test_count());
    }
    if !report.breaches.is_empty() {
        text += "  It breaks the rules.\n";
    } else if scheme.has_rules() {
        text += "  It keeps the rules.\n";
    }
    text
}

/// They come last, where they are seen, and are for one failure, since the others may follow from it.
fn hints(report: &Report, count: usize) -> String {
    let has_failed = |mark: &&Mark| matches!(mark.standing, Standing::Fail | Standing::Review);
    let first = report.marks.iter().find(has_failed);
    let Some(Mark { name, hints, .. }) = first.filter(|it| !it.hints.is_empty() && count > 0)
    else {
        return String::new();
    };
    let lines = hints.iter().take(count).flat_map(|hint| hint.lines());
    let lines = lines.map(|line| format!("    {}\n", terminal::sanitize(line, &[])));
    let more = (hints.len() > count).then(|| format!("  `--hints {}` gives another.\n", count + 1));
    format!("  Hint for “{name}”:\n{}", String::from_iter(lines.chain(more)))
}

/// The blocks that no test entered, and the Yes and No arrows out of the others that none took.
fn gaps(source: &Source, chart: &Chart, coverage: &Coverage) -> Vec<String> {
    let mut gaps = Vec::new();
    for (position, flow) in chart.flows.iter().enumerate() {
        for (id, block) in flow.blocks() {
            let gap = |what: &str| {
                let line = source.position(block.span.start).line;
                format!("line {line}: the {what} `{}`", Face::code_line(flow, id, "; "))
            };
            if coverage.has_block(position, id) {
                let exits = flow.exits(id).into_iter();
                let missed = exits.filter(|exit| !coverage.has_arrow(position, exit.id));
                let answers = missed.filter_map(|exit| exit.arrow.branch.label());
                gaps.extend(answers.map(|answer| gap(&format!("{answer} arrow of"))));
            } else {
                gaps.push(gap("block"));
            }
        }
    }
    gaps
}

fn listed(gaps: &[String]) -> String {
    if gaps.is_empty() {
        return "  The tests take every block and every arrow.\n".into();
    }
    let (shown, rest) = gaps.split_at(gaps.len().min(MAX_GAPS));
    let more = (!rest.is_empty()).then(|| format!("    and {} more\n", rest.len()));
    let lines = shown.iter().map(|gap| format!("    {gap}\n")).chain(more);
    format!("  No test takes:\n{}", String::from_iter(lines))
}
