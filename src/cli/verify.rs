//! `lozenge verify`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use lozenge::grade::Matcher;
use lozenge::grade::verify::{self, Counterexample, Flaw, Progress, Settings, Verdict};
use lozenge::syntax::Match;
use lozenge::{Chart, Limits, Source};
use serde_json::json;

use crate::error::{CliError, Result};
use crate::match_options::{MatchOptions, SearchOptions};
use crate::{open, run_options, terminal};

/// Try every input, and show the simplest one that breaks the chart
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge verify euclid
  lozenge verify my-gcd.yaml --against euclid --match numbers")]
pub struct Verify {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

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
        let open =
            |path: &Path| open::runnable(path).map(|(source, chart)| (source, Arc::new(chart)));
        let ((source, chart), reference) =
            (open(&self.chart)?, self.against.as_deref().map(open).transpose()?);
        let settings = self.match_options.verifying(&self.search);
        let verdict = with_progress(&chart, reference.as_ref().map(|(_, chart)| chart), &settings);
        let walked = reference.as_ref().map_or(&source, |(source, _)| source);
        let at_fault = match verdict.counterexample.as_ref().map(|found| &found.flaw) {
            Some(Flaw::NoDomain(fault)) => {
                terminal::report(walked, std::slice::from_ref(fault));
                return Err(CliError::Chart);
            }
            Some(Flaw::ReferenceFailed(_)) => walked,
            _ => &source,
        };
        terminal::print(match (self.format, &verdict.counterexample) {
            (VerdictFormat::Json, _) => to_json(&verdict),
            (VerdictFormat::Text, Some(found)) => failure(&verdict, found, at_fault, &settings),
            (VerdictFormat::Text, None) => success(&verdict, &settings, reference.is_some()),
        });
        if verdict.is_ok() { Ok(()) } else { Err(CliError::Chart) }
    }
}

/// Verifies with a progress bar, which shows only on a terminal and after a short delay.
pub fn with_progress(
    chart: &Arc<Chart>,
    reference: Option<&Arc<Chart>>,
    settings: &Settings,
) -> Verdict {
    let (progress, (finished, waiting)) = (Progress::default(), mpsc::channel::<()>());
    let style = ProgressStyle::with_template("{bar:30} {human_pos} of {human_len} runs, {elapsed}");
    let bar =
        ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    std::thread::scope(|scope| {
        let progress = &progress;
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
        let verdict = verify::verify(chart, reference, settings, progress);
        drop(finished);
        verdict
    })
}

fn success(verdict: &Verdict, settings: &Settings, has_reference: bool) -> String {
    let (runs, claim) =
        (verdict.runs, if has_reference { "The outputs agree" } else { "Nothing went wrong" });
    let cut = match verdict.cut {
        0 => "there are more than `--max-runs` allows".to_owned(),
        cut => format!("{cut} of them were cut, still asking after {} values", settings.max_inputs),
    };
    match verdict.exhaustive {
        _ if runs == 0 => {
            "No run could be tried: the input refuses every value that its `try` offers.\n".into()
        }
        true => format!("{claim} in all {runs} runs.\n"),
        false => format!("{claim} in {runs} sampled runs.\nOther inputs may still fail: {cut}.\n"),
    }
}

fn failure(
    verdict: &Verdict,
    found: &Counterexample,
    source: &Source,
    settings: &Settings,
) -> String {
    let is_reference = matches!(found.flaw, Flaw::ReferenceFailed(_));
    let who = if is_reference { "The reference itself" } else { "The chart" };
    let how = match verdict.exhaustive {
        _ if found.input.is_empty() && found.rand.is_empty() => "before it takes any input",
        true => "for this input, and for none that is simpler",
        false => "for this input, the simplest that was found",
    };
    let (feedback, command) = (found.feedback(source), command(found, source, settings));
    let replay = if found.is_cut {
        // A test must run to its end, so a run that was cut cannot become one.
        format!("To see it happen (the run was cut, so it ends by asking for more):\n  {command}\n")
    } else {
        let test = found.to_test() + &matching(found, settings.matcher);
        format!("To see it happen:\n  {command}\n\nTo keep it as a test, under `tests:`\n{test}")
    };
    format!("{who} fails {how}.\n\n{feedback}\n{replay}")
}

fn command(found: &Counterexample, source: &Source, settings: &Settings) -> String {
    let mut command = format!("lozenge run {}", shell_word(source.name()));
    let mut flag = |name: &str, value: &str| command += &format!(" {name} {}", shell_word(value));
    for (name, draws) in &found.rand {
        flag("--rand", &format!("{name}={}", run_options::join(draws)));
    }
    if !found.input.is_empty() {
        flag("--input", &run_options::join(&found.input));
    }
    match settings.limits.steps {
        u64::MAX => flag("--max-steps", "0"),
        steps if found.is_at_step_limit() || steps > Limits::PLAYING.steps => {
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
    if found.expected.is_some() { [mode, case].concat() } else { String::new() }
}

fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_.,=/+:".contains(c));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

fn to_json(verdict: &Verdict) -> String {
    let counterexample = verdict.counterexample.as_ref().map(|found| {
        let rand: serde_json::Map<_, _> =
            found.rand.iter().map(|(name, draws)| (name.clone(), json!(draws))).collect();
        json!({ "input": found.input, "rand": rand })
    });
    let (ok, Verdict { exhaustive, runs, .. }) = (verdict.is_ok(), verdict);
    json!({ "ok": ok, "exhaustive": exhaustive, "runs": runs, "counterexample": counterexample })
        .to_string()
        + "\n"
}
