//! `lozenge verify`.

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use lozenge::grade::verify::{self, Counterexample, Flaw, Progress, Settings, Verdict};
use lozenge::grade::{Grader, Mark, Matcher, Model, ModelError, Options, Standing};
use lozenge::machine::Failure;
use lozenge::syntax::{Match, Matching, Scheme, Setup};
use lozenge::{Chart, Code, Limits, Source};
use serde_json::{Value, json};

use crate::error::{CliError, Result};
use crate::match_options::{MatchOptions, SearchOptions};
use crate::{cases, open, run_options, terminal};

const PREVIEW_RUNS: u64 = 200;

/// With the tests whose files and variables its runs start with.
type Opened = (Source, Arc<Chart>, Scheme);
type Draws = [(String, Vec<String>)];

/// Try every input, and show the simplest one that breaks the chart
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge verify euclid
  lozenge verify my-gcd.yaml --against euclid --match answers")]
pub struct Verify {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

    #[command(flatten)]
    choice: open::Choice,

    /// Try this model answer's inputs, and require the same output as it gives
    #[arg(long, value_name = "REFERENCE")]
    against: Option<PathBuf>,

    #[arg(long, value_enum, default_value_t)]
    format: VerdictFormat,

    #[command(flatten)]
    match_options: MatchOptions,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum VerdictFormat {
    #[default]
    Text,
    Json,
}

impl Verify {
    pub fn execute(self) -> Result {
        let choice = open::Choice::for_model(self.choice.diagram);
        let reference = self
            .against
            .as_deref()
            .map(|it| open::testable(it, choice, &Scheme::default()))
            .transpose()?;
        let of_reference = reference.as_ref().map(|(.., tests)| tests.clone());
        let (source, chart, tests) =
            open::testable(&self.chart, self.choice, &of_reference.unwrap_or_default())?;
        let reference = reference.map(|(source, chart, _)| (source, chart, tests.clone()));
        let options = self.search.options(&self.match_options);
        if reference.is_none() {
            let given = [
                ("match", options.matching != Matching::Lines),
                ("ignore-case", options.ignore_case),
            ];
            for (flag, _) in given.into_iter().filter(|&(_, is_given)| is_given) {
                terminal::ignored_flag(flag, "comparing with a model answer, by `--against`");
            }
        }
        let mut settings = options.verifying();
        match &reference {
            Some(model) if options.matching == Matching::Answers => {
                return self.by_answers((&source, &chart), model, options);
            }
            Some(model) => settings.max_inputs = preview(model, options)?,
            None => {}
        }
        let progress = Progress::default();
        let (verdict, setup) = in_each(
            tests.setups(),
            &chart,
            reference.as_ref().map(|(_, chart, _)| chart),
            &settings,
            &progress,
        );
        let walked = reference.as_ref().map_or(&source, |(source, ..)| source);
        let at_fault = match verdict.counterexample.as_ref().map(|found| &found.flaw) {
            Some(Flaw::NoDomain(fault)) => {
                terminal::report(walked, std::slice::from_ref(fault));
                return Err(CliError::Chart);
            }
            Some(Flaw::ReferenceFailed(_)) => walked,
            _ => &source,
        };
        terminal::print(match (self.format, &verdict.counterexample) {
            (VerdictFormat::Json, found) => {
                let values = found.as_ref().map(|it| (&it.input[..], &it.rand[..]));
                format!("{}\n", as_json(verdict.is_ok(), verdict.exhaustive, verdict.runs, values))
            }
            (VerdictFormat::Text, Some(found)) => {
                failure(&verdict, found, &setup, at_fault, &settings)
            }
            (VerdictFormat::Text, None) => {
                success(&verdict, &settings, &progress, reference.is_some())
            }
        });
        if verdict.is_ok() { Ok(()) } else { Err(CliError::Chart) }
    }

    /// Answers are told from wording across many runs, so this marks the chart as `grade` would.
    fn by_answers(
        &self,
        (source, chart): (&Source, &Arc<Chart>),
        reference: &Opened,
        options: Options,
    ) -> Result {
        let model =
            cases::record_model(&reference.0, &reference.1, &reference.2, &options, "compared")?;
        let (all, is_exhaustive, answers) = (model.runs(), model.is_exhaustive(), model.answers());
        let report = Grader::new(Scheme::default(), options).against(model, 1.0).mark(
            source,
            Some(chart),
            &[],
        );
        let (Mark { standing, feedback, values, is_endless, .. }, runs) =
            (&report.marks[0], report.runs);
        let (ok, exhaustive) = (*standing == Standing::Pass, is_exhaustive && runs == all);
        let failing = values.as_ref().filter(|_| *standing == Standing::Fail);
        let text = match failing {
            Some(values) => {
                let command =
                    command(&values.input, &values.rand, *is_endless, source, options.limits);
                format!(
                    "The chart fails for this input.\n\n{feedback}\nTo see it happen:\n  {command}\n"
                )
            }
            None if !ok => {
                format!("Only a person can tell whether the chart is right.\n\n{feedback}")
            }
            None if exhaustive => format!("The answers agree in all {runs} runs.\n"),
            None => {
                format!("The answers agree in {runs} sampled runs.\nOther inputs may still fail.\n")
            }
        };
        terminal::print(match self.format {
            VerdictFormat::Text => {
                text + &terminal::sanitize(
                    &format!("\nThe answer was taken to be {answers}.\n"),
                    &['\n'],
                )
            }
            VerdictFormat::Json => {
                let mut verdict = as_json(
                    ok,
                    exhaustive,
                    runs as u64,
                    failing.map(|it| (&it.input[..], &it.rand[..])),
                );
                verdict["review"] = (*standing == Standing::Review).into();
                format!("{verdict}\n")
            }
        });
        if ok { Ok(()) } else { Err(CliError::Chart) }
    }
}

/// Tries a few of a model answer's runs, to warn of what the search would not compare, and gives the
/// number of values at which to cut a run. If the model fails, the search will say so.
fn preview((source, chart, tests): &Opened, mut options: Options) -> Result<usize> {
    options.max_runs = Some(PREVIEW_RUNS);
    match Model::record(chart, tests, &options) {
        Ok(model) => {
            let max_inputs = model.max_inputs();
            cases::caution(&Grader::new(Scheme::default(), options).against(model, 1.0));
            Ok(max_inputs)
        }
        Err(ModelError::Cut(_)) => cases::record_model(source, chart, tests, &options, "compared")
            .map(|it| it.max_inputs()),
        Err(_) => Ok(options.verifying().max_inputs),
    }
}

/// The verdict over all these setups, and the one in which a run failed.
fn in_each(
    setups: Vec<Setup>,
    chart: &Arc<Chart>,
    reference: Option<&Arc<Chart>>,
    settings: &Settings,
    progress: &Progress,
) -> (Verdict, Setup) {
    let settings =
        Settings { max_runs: settings.max_runs.div_ceil(setups.len() as u64), ..*settings };
    let mut all = Verdict { exhaustive: true, runs: 0, cut: 0, counterexample: None };
    for setup in setups {
        let own = with_progress(&setup, chart, reference, &settings, progress);
        all = Verdict {
            exhaustive: all.exhaustive && own.exhaustive,
            runs: all.runs + own.runs,
            cut: all.cut + own.cut,
            ..own
        };
        if all.counterexample.is_some() {
            return (all, setup);
        }
    }
    (all, Setup::default())
}

/// Verifies with a progress bar, which shows only on a terminal and after a short delay.
fn with_progress(
    setup: &Setup,
    chart: &Arc<Chart>,
    reference: Option<&Arc<Chart>>,
    settings: &Settings,
    progress: &Progress,
) -> Verdict {
    let (finished, waiting) = mpsc::channel::<()>();
    let style = ProgressStyle::with_template("{bar:30} {human_pos} of {human_len} runs, {elapsed}");
    let bar =
        ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while waiting.recv_timeout(Duration::from_millis(200))
                == Err(mpsc::RecvTimeoutError::Timeout)
            {
                let (done, planned) = progress.runs();
                bar.set_length(planned);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let verdict = verify::verify_in(setup, chart, reference, settings, progress);
        drop(finished);
        verdict
    })
}

fn success(
    verdict: &Verdict,
    settings: &Settings,
    progress: &Progress,
    has_reference: bool,
) -> String {
    let (runs, claim) =
        (verdict.runs, if has_reference { "The outputs agree" } else { "Nothing went wrong" });
    let cut = match verdict.cut {
        0 => "there are more than `--max-runs` allows".to_owned(),
        cut => format!("{cut} of them were cut, still asking after {} values", settings.max_inputs),
    };
    let tried = match progress.has_sampled() {
        true => String::new(),
        false => format!("Every input of up to {} values was tried.\n", settings.max_inputs),
    };
    match verdict.exhaustive {
        _ if runs == 0 => {
            "No run could be tried: the input refuses every value that its `try` offers.\n".into()
        }
        true => format!("{claim} in all {runs} runs.\n"),
        false => {
            format!("{claim} in {runs} sampled runs.\nOther inputs may still fail: {cut}.\n{tried}")
        }
    }
}

fn failure(
    verdict: &Verdict,
    found: &Counterexample,
    setup: &Setup,
    source: &Source,
    settings: &Settings,
) -> String {
    let is_reference = matches!(found.flaw, Flaw::ReferenceFailed(_));
    let who = if is_reference { "The reference itself" } else { "The chart" };
    let is_set_up = *setup != Setup::default();
    let how = match verdict.exhaustive {
        _ if is_set_up => "with what one of the tests gives it",
        _ if found.input.is_empty() && found.rand.is_empty() => "before it takes any input",
        true => "for this input, and for none that is simpler",
        false => "for this input, the simplest that was found",
    };
    let feedback = setup.describe() + &found.feedback(source);
    let command =
        command(&found.input, &found.rand, found.is_at_step_limit(), source, settings.limits);
    let is_of_artifact = matches!(&found.flaw, Flaw::Failed(Failure::Fault(it)) if it.code == Code::DifferentArtifact);
    let replay = if is_set_up {
        String::new()
    } else if is_of_artifact {
        format!("To see it happen:\n  {command}\n")
    } else if found.is_cut {
        // A test must run to its end, so a run that was cut cannot become one.
        format!("To see it happen (the run was cut, so it ends by asking for more):\n  {command}\n")
    } else {
        let test = found.to_test() + &matching(found, settings.matcher);
        format!("To see it happen:\n  {command}\n\nTo keep it as a test, under `tests:`\n{test}")
    };
    format!("{who} fails {how}.\n\n{feedback}\n{replay}")
}

fn command(
    input: &[String],
    rand: &Draws,
    is_endless: bool,
    source: &Source,
    limits: Limits,
) -> String {
    let mut command = format!("lozenge run {}", shell_word(source.name()));
    let mut flag = |name: &str, value: &str| command += &format!(" {name} {}", shell_word(value));
    if let Some(number) = source.diagram() {
        flag("--diagram", &number.to_string());
    }
    for (name, draws) in rand {
        flag("--rand", &format!("{name}={}", run_options::join(draws)));
    }
    if !input.is_empty() {
        flag("--input", &run_options::join(input));
    }
    match limits.steps {
        u64::MAX => flag("--max-steps", "0"),
        steps if is_endless || steps > Limits::PLAYING.steps => {
            flag("--max-steps", &steps.to_string());
        }
        _ => {}
    }
    command
}

/// The lines that make a test compare its output as this search did.
fn matching(found: &Counterexample, matcher: Matcher) -> String {
    let mode = match matcher.mode {
        Match::Lines => "",
        Match::Contains => "    match: contains\n",
        Match::Numbers => "    match: numbers\n",
    };
    let case = if matcher.ignore_case { "    ignore_case: true\n" } else { "" };
    let tolerance = matcher.tolerance.filter(|_| matcher.mode == Match::Numbers);
    let tolerance = tolerance.map_or(String::new(), |share| format!("    tolerance: {share}\n"));
    if found.expected.is_some() { [mode, case, &tolerance].concat() } else { String::new() }
}

fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_.,=/+:".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn as_json(ok: bool, exhaustive: bool, runs: u64, failing: Option<(&[String], &Draws)>) -> Value {
    let counterexample = failing.map(|(input, rand)| {
        let rand = rand.iter().map(|(name, draws)| (name.clone(), json!(draws)));
        json!({ "input": input, "rand": serde_json::Map::from_iter(rand) })
    });
    json!({ "ok": ok, "exhaustive": exhaustive, "runs": runs, "counterexample": counterexample })
}
