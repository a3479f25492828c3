//! `lozenge grade`.

mod archive;
mod feedback;
mod gradebook;
mod outputs;
pub mod review;
mod sheets;
mod students;
pub mod submissions;

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;
use lozenge::Loaded;
use lozenge::grade::{Class, Grader, Report, Standing};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use self::gradebook::Gradebook;
use self::outputs::{MarksFormat, Outputs, RowKind};
use self::review::Reply;
use self::submissions::{Submission, Wanted};
use crate::error::{CliError, Result};
use crate::match_options::{self, MatchOptions, SearchOptions};
use crate::{cases, files, open, terminal};

/// Each chart that is being marked may hold its limit of memory twice over, so this bounds the
/// memory of the whole, whatever the number of cores.
const MAX_THREADS: usize = 3;

/// Mark every chart in a folder, or in the zip that Moodle or Canvas downloads
#[derive(Args)]
#[command(group = ArgGroup::new("scheme").args(["cases", "against"]).required(true).multiple(true))]
#[command(after_help = "Examples:
  lozenge grade download.zip --against answer.yaml --match answers --by student --summary class.html
  lozenge grade download.zip --cases cases.yaml --gradebook grades.csv --feedback feedback.zip
  lozenge grade handed-in --cases cases.yaml --format csv -o marks.csv")]
pub struct Grade {
    /// The submissions: a folder or a zip, which may hold folders and zips
    folder: PathBuf,

    /// Mark by the tests and rules of this file
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,

    /// Mark by agreement with this model answer, on every input or on a sample
    #[arg(long, value_name = "REFERENCE")]
    against: Option<PathBuf>,

    /// What agreeing with the model answer is worth
    #[arg(long, value_name = "N", default_value_t = 1.0, requires = "against")]
    #[arg(value_parser = match_options::amount)]
    against_points: f64,

    #[command(flatten)]
    wanted: Wanted,

    /// Run a chart that has an unknown name in it, and fail only the tests that reach it
    #[arg(long)]
    lenient: bool,

    /// Ask what unknown words mean, even if this is not a terminal
    #[arg(long)]
    ask: bool,

    #[command(flatten)]
    match_options: MatchOptions,

    #[command(flatten)]
    outputs: Outputs,

    #[command(flatten)]
    search: SearchOptions,
}

impl Grade {
    pub fn execute(self) -> Result {
        let threads =
            ThreadPoolBuilder::new().num_threads(rayon::current_num_threads().min(MAX_THREADS));
        threads.build().map_err(CliError::usage)?.install(|| self.grade())
    }

    fn grade(&self) -> Result {
        let Outputs { gradebook, column, .. } = &self.outputs;
        let gradebook =
            gradebook.as_deref().map(|it| Gradebook::read(it, column.as_deref())).transpose()?;
        let (found, mut grader) = (self.submissions()?, self.grader()?);
        self.outputs.feedback_folder().map(files::make_folder).transpose()?;

        let mut class = self.mark_all(&found, &grader);
        let replies = self.file_for_replies();
        let is_attended = self.ask || (io::stdin().is_terminal() && io::stderr().is_terminal());
        let asked = replies
            .as_deref()
            .filter(|_| is_attended)
            .map_or(Ok(()), |cases| self.ask(cases, &mut class, &mut grader, &found));
        let filled = gradebook.map(|gradebook| gradebook.fill(&mut class)).transpose();
        let written = self.outputs.write(&class, &grader, &found);
        let filled = filled.map(|said| said.iter().for_each(|said| review::say(said)));
        if self.outputs.format != MarksFormat::Gradescope {
            advise_of_readings(&class);
            advise(&class, replies.is_some());
        }
        CliError::worst_of([asked, written, filled].into_iter())
    }

    /// An empty folder is an error, but on Gradescope it is a student's upload, and scores 0.
    fn submissions(&self) -> Result<Vec<Submission>> {
        let read = Vec::from_iter(
            [&self.cases, &self.against, &self.outputs.gradebook].into_iter().flatten(),
        );
        let written = self.outputs.paths();
        let real = |path: &Path| fs::canonicalize(path).ok();
        let is_handed_in = |path: &Path| {
            real(path).zip(real(&self.folder)).is_some_and(|(file, folder)| {
                file.starts_with(folder) && self.wanted.is_chart(&file.to_string_lossy())
            })
        };
        let is_read = |path: &&PathBuf| {
            let mut named = read.iter().copied().chain([&self.folder]);
            path.is_file() && (named.any(|it| files::is_same(it, path)) || is_handed_in(path))
        };
        if let Some(path) = written.iter().find(is_read) {
            let message = format!("this would write over {}, which it reads", path.display());
            return Err(CliError::usage(message));
        }
        let found = submissions::within(
            &self.folder,
            &Vec::from_iter(read.into_iter().chain(&written)),
            self.wanted,
        )?;
        if self.outputs.format == MarksFormat::Gradescope {
            return Ok(found);
        }
        let hint = self.wanted.hint(&found);
        if !found.iter().any(Submission::is_chart) {
            let message = format!("there are no charts in {}", self.folder.display());
            return Err(CliError::usage(message).hint(hint));
        }
        // By student, each has a row that says so.
        let left_out = students::without_charts(&found, self.folder.is_file());
        if !left_out.is_empty() && self.outputs.by == RowKind::File {
            terminal::warning(
                &format!("no chart to mark in: {}", left_out.join(", ")),
                Some(&hint),
            );
        }
        Ok(found)
    }

    fn grader(&self) -> Result<Grader> {
        let scheme = self.cases.as_deref().map(cases::load).transpose()?.unwrap_or_default();
        cases::validate_rules(&scheme)?;
        if !scheme.has_tests() && !scheme.has_rules() && self.against.is_none() {
            let message = "the cases file has only `meanings`, so there is nothing to mark by";
            return Err(
                CliError::usage(message).hint("give the model answer too, with `--against`")
            );
        }
        let mut options = self.search.options(&self.match_options);
        options.lenient = self.lenient;
        options.explains = self.outputs.feedback.is_some();
        let mut grader = Grader::new(scheme.clone(), options);
        if let Some(path) = &self.against {
            let choice = open::Choice::for_model(self.wanted.diagram);
            let (source, chart, tests) = open::testable(path, choice, &scheme)?;
            let model = cases::record_model(&source, &chart, &tests, &options, "marked")?;
            grader = grader.against(model, self.against_points);
        }
        cases::caution(&grader);
        Ok(grader)
    }

    fn mark_all(&self, found: &[Submission], grader: &Grader) -> Class {
        let bar = ProgressBar::new(found.iter().filter(|it| it.is_chart()).count() as u64);
        let students = students::group(found, self.folder.is_file()).into_par_iter().map(
            |(mut student, charts)| {
                student.reports =
                    charts.par_iter().map(|it| mark(grader, it)).inspect(|_| bar.inc(1)).collect();
                student
            },
        );
        let mut class = Class::default();
        class.students = students.collect();
        bar.finish_and_clear();
        class
    }

    /// A new file keeps them if no cases file was given, but no other file is touched.
    fn file_for_replies(&self) -> Option<PathBuf> {
        let beside_model = self.against.as_ref().map(|model| model.with_file_name("cases.yaml"));
        self.cases.clone().or(beside_model.filter(|it| !it.exists()))
    }

    /// Asks each question once. A reply may settle others, so those who wait are marked again after each.
    fn ask(
        &self,
        cases: &Path,
        class: &mut Class,
        grader: &mut Grader,
        found: &[Submission],
    ) -> Result {
        let (mut asked, mut has_replies) = (BTreeSet::new(), false);
        while let Some(question) =
            class.questions().into_iter().find(|it| !asked.contains(&it.words))
        {
            asked.insert(question.words.clone());
            let meaning = match review::ask(&question, &class.waiting_for(&question)) {
                Reply::Meaning(meaning) => meaning,
                Reply::Later => continue,
                Reply::Gone => break,
            };
            review::keep(cases, &question, &meaning)?;
            grader.accept(&question, &meaning);
            has_replies = true;
            let reports = class.students.par_iter_mut().flat_map_iter(|it| &mut it.reports);
            reports.filter(|report| !report.questions.is_empty()).for_each(|report| {
                submissions::named(found, &report.file)
                    .into_iter()
                    .for_each(|it| *report = mark(grader, it));
            });
        }
        // A reply bears on all who used those words, so the marks are what another run would give.
        if has_replies {
            *class = self.mark_all(found, grader);
            let cases = cases.display();
            let flag = self.cases.is_none().then(|| format!(" Add `--cases {cases}` next time."));
            review::say(&format!("Your replies are in {cases}.{}\n", flag.unwrap_or_default()));
        }
        Ok(())
    }
}

fn mark(grader: &Grader, submission: &Submission) -> Report {
    match submission.load() {
        Ok((source, Loaded { value, diagnostics })) => {
            grader.mark(&source, value.map(Arc::new).as_ref(), &diagnostics)
        }
        Err(reason) => grader.unreadable(&submission.name, &format!("it cannot be read: {reason}")),
    }
}

/// A drawing may lose marks by how it was read, and through no fault in its logic.
fn advise_of_readings(class: &Class) {
    let reports = class.reports();
    let lost = reports.iter().filter(|report| report.standing != Standing::Pass);
    let files = Vec::from_iter(lost.filter(|it| it.may_be_misread).map(|it| it.file.as_str()));
    if !files.is_empty() {
        let message = format!(
            "marks were lost where a block could be read another way, in: {}",
            files.join(", ")
        );
        terminal::warning(&message, Some("`lozenge check` shows how each was read"));
    }
}

/// What the teacher should know before using these marks.
fn advise(class: &Class, can_ask: bool) {
    let by_wording = class.reports().iter().filter(|report| report.fails_by_wording).count();
    if by_wording > 0 {
        let (charts, its) =
            if by_wording == 1 { ("chart fails", "its") } else { ("charts fail", "their") };
        let message = format!("{by_wording} {charts} only by {its} wording");
        terminal::warning(
            &message,
            Some("`--match answers` judges what a chart answers, and not how"),
        );
    }
    let questions = class.questions();
    let open = questions.iter().map(|question| (question, class.waiting_for(question)));
    let flags = if can_ask { "`--ask`" } else { "`--cases FILE --ask`" };
    review::list(open, &format!("Run this again with {flags}, or reply"));
}
