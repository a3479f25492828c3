//! `lozenge test`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use lozenge::draw::{self, Drawing, Face, Options};
use lozenge::grade::{Coverage, Examination, Examiner, test_name};
use lozenge::syntax::Cases;
use lozenge::{Chart, Source};

use crate::error::{CliError, Result};
use crate::match_options::{self, MatchOptions};
use crate::{files, open, terminal};

const MAX_GAPS: usize = 20;

/// Run a chart's tests, or those of a cases file
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge test guess-the-number
  lozenge test my-chart.yaml --cases cases.yaml --coverage covered.svg")]
pub struct Test {
    /// Files, or the names of built-in charts
    #[arg(required = true, value_name = "CHART")]
    charts: Vec<PathBuf>,

    /// Run the tests and rules of this file, in place of the chart's own
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,

    /// Draw the chart with what no test took marked on it
    #[arg(long, value_name = "FILE.svg")]
    coverage: Option<PathBuf>,

    #[command(flatten)]
    match_options: MatchOptions,
}

impl Test {
    pub fn execute(self) -> Result {
        let is_svg =
            |file: &PathBuf| file.extension().is_some_and(|own| own.eq_ignore_ascii_case("svg"));
        if self.coverage.as_ref().is_some_and(|file| self.charts.len() > 1 || !is_svg(file)) {
            return Err(CliError::usage(
                "`--coverage` draws one chart, into a file whose name ends in .svg",
            ));
        }
        let cases = self.cases.as_deref().map(match_options::cases).transpose()?;
        let results = self.charts.iter().map(|chart| self.test(chart, cases.as_ref()));
        CliError::worst_of(results)
    }

    fn test(&self, path: &Path, given: Option<&Cases>) -> Result {
        let (source, chart) = open::runnable(path)?;
        let (cases, chart) = (cases_for(&source, &chart, given)?, Arc::new(chart));
        let examiner = Examiner { measures_coverage: true, ..self.match_options.examiner() };
        let examination = examiner.examine(&chart, &cases);
        terminal::print(results(&source, &cases, &examination));
        if !cases.tests.is_empty() {
            terminal::print(listed(&gaps(&source, &chart, &examination.coverage)));
        }
        terminal::report(&source, &examination.breaches);
        if let Some(file) = &self.coverage {
            let options = Options::default();
            let drawing = Drawing::new(&chart, &options).map_err(CliError::usage)?;
            files::write(file, draw::coverage(&drawing, &examination.coverage))?;
        }
        if examination.is_flawless() { Ok(()) } else { Err(CliError::Chart) }
    }
}

/// The chart's own tests are used if none are given, so a cases file can hold only rules.
fn cases_for(source: &Source, chart: &Chart, given: Option<&Cases>) -> Result<Cases> {
    let mut cases = given.cloned().unwrap_or_default();
    if cases.tests.is_empty() {
        cases.tests.clone_from(&chart.header.tests);
    }
    if cases == Cases::default() {
        let hint = "add `tests:` with an `input` and an `output` for each, or give `--cases FILE`";
        terminal::error(&format!("{} has no tests", source.name()), Some(hint));
        return Err(CliError::Chart);
    }
    match_options::validate_rules(&cases).map(|()| cases)
}

fn results(source: &Source, cases: &Cases, examination: &Examination) -> String {
    let (mut text, mut passed) = (format!("{}\n", source.name()), 0);
    for (position, (test, outcome)) in cases.tests.iter().zip(&examination.outcomes).enumerate() {
        let name = test_name(test, position);
        if let Some(feedback) = outcome.feedback(test, source) {
            text += &format!("  FAIL  {name}\n");
            text.extend(feedback.lines().map(|line| format!("        {line}\n")));
        } else {
            text += &format!("  ok    {name}\n");
            passed += 1;
        }
    }
    if !cases.tests.is_empty() {
        text += &format!("  {passed} of {} passed\n", cases.tests.len());
    }
    if !examination.breaches.is_empty() {
        text += "  It breaks the rules.\n";
    } else if !cases.forbid.is_empty() || !cases.require.is_empty() {
        text += "  It keeps the rules.\n";
    }
    text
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
