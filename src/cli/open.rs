//! From a name on the command line to a loaded chart, or to a text.

use std::io;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use lozenge::syntax::Scheme;
use lozenge::{BUNDLED, Bundled, COURSE, Chart, Limits, Loaded, Source, grade};

use crate::error::{CliError, Result};
use crate::{files, terminal};

/// The option of every command that takes a chart.
#[derive(Args, Clone, Copy, Default)]
pub struct Choice {
    /// In a draw.io or Markdown file that holds several diagrams, the one to take, counting from 1
    #[arg(long, value_name = "N")]
    pub diagram: Option<usize>,
}

/// A file's text, and its chart if it has no errors. Nothing has been reported yet.
pub fn load(chart: &Path, choice: Choice) -> Result<(Source, Loaded<Chart>)> {
    let limits = Limits::default();
    let (name, bytes) = find(chart, limits.file_size)?;
    Ok(lozenge::open_diagram(&name, &bytes, choice.diagram, &limits))
}

/// A chart that can be drawn. Its errors and warnings are reported.
pub fn chart(chart: &Path, choice: Choice) -> Result<(Source, Chart)> {
    let (source, Loaded { value, diagnostics }) = load(chart, choice)?;
    terminal::report(&source, &diagnostics);
    Ok((source, value.ok_or(CliError::Chart)?))
}

/// A chart that can be run: it loads, and every name in it exists.
pub fn runnable(path: &Path, choice: Choice) -> Result<(Source, Chart)> {
    let (source, chart) = chart(path, choice)?;
    let mut unknown = lozenge::check::names(&chart);
    if unknown.is_empty() {
        return Ok((source, chart));
    }
    let tests = Scheme::default().or_tests_of(&source);
    for mistake in unknown.iter_mut().filter(|it| tests.excuses(it, &source)) {
        mistake.hint =
            Some("only a test gives it a value: use `lozenge test`, or add a `set`".into());
    }
    terminal::report(&source, &unknown);
    Err(CliError::Chart)
}

/// The same for a chart that is to be tested. It has its own tests if the cases have none, and its
/// own rules too if there are no cases. A name also exists if a test gives it a value.
pub fn testable(
    path: &Path,
    choice: Choice,
    given: &Scheme,
) -> Result<(Source, Arc<Chart>, Scheme)> {
    let (source, chart) = chart(path, choice)?;
    let scheme = match *given == Scheme::default() {
        true => Scheme::of_chart(&source),
        false => given.clone().or_tests_of(&source),
    };
    let chart = Arc::new(chart);
    let unknown = grade::unknown_names(&chart, scheme.all_setups());
    terminal::report(&source, &unknown);
    if unknown.is_empty() { Ok((source, chart, scheme)) } else { Err(CliError::Chart) }
}

/// The text of a file that is not a chart. If it cannot be decoded, that is reported.
pub fn text(path: &Path) -> Result<Source> {
    let limits = Limits::default();
    let bytes = files::read(path, limits.file_size)?;
    let (source, refusal) = Source::decode(&path.display().to_string(), &bytes, &limits);
    let Some(refusal) = refusal else { return Ok(source) };
    terminal::report(&source, &[refusal]);
    Err(CliError::Chart)
}

pub fn is_standard_input(chart: &Path) -> bool {
    chart.as_os_str() == "-"
}

pub fn bundled(name: &str) -> Option<&'static Bundled> {
    BUNDLED.iter().chain(COURSE).find(|bundled| bundled.name == name)
}

/// Someone who has `swap.yaml` and types `swap` may not know that they get another chart.
pub fn bundled_unless_file(path: &Path) -> Option<&'static Bundled> {
    let found = bundled(&path.to_string_lossy()).filter(|_| !path.is_file())?;
    let own = path.with_extension("yaml");
    if own.is_file() {
        let hint = format!("for your own file, write `{}`", own.display());
        terminal::warning(&format!("`{}` is a built-in chart", found.name), Some(&hint));
    }
    Some(found)
}

/// What to try in place of a name that is neither a file nor a built-in chart.
pub fn suggestion(name: &str) -> String {
    // Notepad adds `.txt` to a name, and Windows then hides it.
    let mut files = lozenge::extensions()
        .chain(lozenge::drawing_extensions())
        .chain(["txt"])
        .map(|extension| format!("{name}.{extension}"));
    let file = files.find(|file| Path::new(file).is_file());
    let stem = name.trim_end_matches(".yaml");
    match file.as_deref().or_else(|| Bundled::nearest(stem).map(|bundled| bundled.name)) {
        Some(near) => format!("did you mean `{near}`?"),
        None => {
            "`lozenge list` shows the built-in charts, and `lozenge new` starts one of your own"
                .into()
        }
    }
}

/// The name that messages call a chart by, and its bytes. A file wins over a built-in chart.
pub fn find(chart: &Path, limit: usize) -> Result<(String, Vec<u8>)> {
    if is_standard_input(chart) {
        let bytes = files::read_from(io::stdin(), limit)
            .map_err(|error| CliError::file("read", chart, &error))?;
        return Ok(("<stdin>".into(), bytes));
    }
    let name = chart.display().to_string();
    match bundled_unless_file(chart) {
        Some(bundled) => Ok((name, bundled.text.into())),
        _ if chart.try_exists().is_ok_and(|exists| !exists) => {
            Err(CliError::usage(format!("there is no file or built-in chart called `{name}`"))
                .hint(suggestion(&name)))
        }
        _ => Ok((name, files::read(chart, limit)?)),
    }
}
