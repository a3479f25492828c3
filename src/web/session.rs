//! One open page: its chart and its run.

use std::sync::Arc;

use super::catalogue::catalogue;
use super::drawn::{self, View};
use super::problem::problem;
use super::protocol::{Copied, LoadedChart, Message, Reply, Task};
use super::run::Run;
use super::{decode, download, exercise};
use crate::base::{Diagnostic, Limits, Loaded, Source};
use crate::chart::Chart;
use crate::machine::Files;
use crate::syntax::Scheme;
use crate::{check, edit, load};

#[derive(Debug, Default)]
pub struct Session {
    /// The last chart that could be drawn.
    chart: Option<(Source, Arc<Chart>)>,
    /// That chart's task, tests and rules.
    scheme: Scheme,
    run: Option<Run>,
    /// Where a chart looks for a file that the page has not given it.
    folder: Files,
}

impl Session {
    /// One whose charts can also read copies of the files in this folder.
    pub fn with_folder(folder: Files) -> Self {
        Self { folder, ..Self::default() }
    }

    /// Carries out one message, and gives the reply. Both are JSON. Each takes a bounded time.
    pub fn answer(&mut self, message: &str) -> String {
        let reply = serde_json::from_str(message)
            .map_err(|error| format!("this is not a message: {error}"))
            .and_then(|message| self.handle(message))
            .unwrap_or_else(|error| Reply::Error { error });
        serde_json::to_string(&reply).unwrap_or_default()
    }

    /// An error is a sentence for the user.
    fn handle(&mut self, message: Message) -> Result<Reply, String> {
        Ok(match (message, &self.chart, &mut self.run) {
            (Message::Catalogue, ..) => Reply::Catalogue(catalogue()),
            (Message::Decode { name, bytes, diagram }, ..) => {
                Reply::Decoded(decode::chart(&name, &bytes, diagram)?)
            }
            (Message::Load { name, text, seed, is_editable, language, files: added }, ..) => {
                let mut files = self.folder.refreshed();
                added.iter().for_each(|(name, text)| files.insert(name, text));
                let view = View::new(is_editable, &language);
                Reply::Loaded(self.load(&name, &text, seed, view, files))
            }
            (Message::DecodeFile { name, bytes }, ..) => {
                Reply::Decoded(decode::data(&name, &bytes)?)
            }
            (Message::File { name }, _, Some(run)) => {
                let (_, parts) =
                    run.machine().files().all().remove(&*name).ok_or("there is no such file")?;
                download::file(parts.concat().as_bytes())
            }
            (Message::Picture, _, Some(run)) => {
                download::file(run.machine().picture().to_svg().as_bytes())
            }
            (Message::Edit { text, edit }, ..) => Reply::Edited(edit::apply(&text, &edit)?),
            (Message::Mend { text }, ..) => {
                let mended = load::mend(text.as_bytes(), &Limits::default());
                let text = mended.and_then(|it| String::from_utf8(it.bytes).ok()).unwrap_or(text);
                Reply::Edited(edit::Edited { text, selection: Vec::new() })
            }
            (Message::Form { text, step, kind }, ..) => {
                Reply::Form(edit::form(&text, &step, &kind)?)
            }
            (Message::Copy { text, steps }, ..) => {
                Reply::Copied(Copied { yaml: edit::copy(&text, &steps)? })
            }
            (Message::Draw { is_editable, language }, Some((source, chart)), run) => Reply::Drawn(
                drawn::chart(source, chart, run.is_some(), View::new(is_editable, &language)),
            ),
            (Message::Download { format, options }, Some((source, chart)), _) => {
                download::download(&format, &options, source, chart)?
            }
            #[cfg(feature = "print")]
            (Message::Worksheet { options }, Some((source, _)), Some(run)) => {
                download::worksheet(&options, source, run)?
            }
            (Message::Check, Some((source, chart)), _) => {
                Reply::Checked(exercise::check(source, chart, &self.scheme))
            }
            // A chart that only its tests give variables to has had no run until now.
            (Message::Test { position }, Some((source, chart)), run) => {
                let test = self.scheme.tests.get(position).filter(|test| !test.hidden);
                let run =
                    run.get_or_insert_with(|| Run::new(Arc::clone(chart), 0, Files::default()));
                let started = run.start_test(test.ok_or("there is no such test")?, position);
                started.map_err(|error| format!("this test cannot be run: {}", error.message))?;
                Reply::State(run.state(source).into())
            }
            (Message::Table, _, Some(run)) => Reply::Table(run.table()),
            (Message::Run(command), Some((source, _)), Some(run)) => {
                Reply::State(run.handle(command, source).into())
            }
            (_, None, _) => return Err("no chart is loaded; reload the page".into()),
            _ => return Err("mend the chart's errors first".into()),
        })
    }

    fn load(&mut self, name: &str, text: &str, seed: u64, view: View, files: Files) -> LoadedChart {
        let (source, Loaded { value, mut diagnostics }) =
            load::open(name, text.as_bytes(), &Limits::default());
        // Most charts have none of these, and reading the YAML again would slow each key that is typed.
        let lowered = text.to_ascii_lowercase();
        let has_scheme =
            ["task", "kind", "tests", "forbid", "require"].iter().any(|it| lowered.contains(it));
        let scheme = if has_scheme { Scheme::of_chart(&source) } else { Scheme::default() };
        let mistakes = value.iter().flat_map(check::all);
        diagnostics.extend(mistakes.filter(|it| !scheme.excuses(it, &source)));
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        let shown = Diagnostic::shortlist(&diagnostics).into_iter();
        let diagnostics = shown.map(|it| problem(it, &source, value.as_ref())).collect();
        let Some(chart) = value.map(Arc::new) else {
            return LoadedChart { diagnostics, chart: None, task: Task::default() };
        };

        let files = if chart.uses_files() { files.or_samples_of(&scheme) } else { files };
        let run = || Run::new(Arc::clone(&chart), seed, files);
        self.run = check::names(&chart).is_empty().then(run);
        let drawn = drawn::chart(&source, &chart, self.run.is_some(), view);
        let task = exercise::task(&scheme);
        (self.chart, self.scheme) = (Some((source, chart)), scheme);
        LoadedChart { diagnostics, chart: Some(drawn), task }
    }
}
