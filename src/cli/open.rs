//! From a name on the command line to a loaded chart, or to a text.

use std::io;
use std::path::Path;
use std::sync::Arc;

use clap::Args;
use lozenge::syntax::Scheme;
use lozenge::{BUNDLED, Bundled, COURSE, Chart, Code, Diagnostic, Limits, Loaded, Source, grade};

use crate::error::{CliError, Result};
use crate::{files, terminal};

/// The option of every command that takes a chart.
#[derive(Args, Clone, Copy, Default)]
pub struct Choice {
    /// In a draw.io or Markdown file that holds several diagrams, the one to take, counting from 1
    #[arg(long, value_name = "N")]
    pub diagram: Option<usize>,
    /// A file that holds only one diagram gives that one, whatever the number.
    #[arg(skip)]
    is_only_if_several: bool,
}

impl Choice {
    /// A model answer may have a file to itself, where the chart that it is compared with has not.
    pub fn for_model(diagram: Option<usize>) -> Self {
        Self { diagram, is_only_if_several: true }
    }
}

/// A file's text, and its chart if it has no errors. Nothing has been reported yet.
pub fn load(chart: &Path, choice: Choice) -> Result<(Source, Loaded<Chart>)> {
    let limits = Limits::default();
    let (name, bytes) = find(chart, limits.file_size)?;
    let open = |diagram| lozenge::open_diagram(&name, &bytes, diagram, &limits);
    let needs_choice = |(_, loaded): &(Source, Loaded<Chart>)| {
        loaded.diagnostics.iter().any(|it| it.code == Code::DiagramChoice)
    };
    let only = choice.is_only_if_several.then(|| open(None)).filter(|it| !needs_choice(it));
    Ok(only.unwrap_or_else(|| open(choice.diagram)))
}

/// A chart that can be drawn. Its errors and warnings are reported.
pub fn chart(path: &Path, choice: Choice) -> Result<(Source, Chart)> {
    let (source, loaded) = load(path, choice)?;
    accept(source, loaded, Vec::new())
}

/// A chart that can be run: it loads, and every name in it exists.
pub fn runnable(path: &Path, choice: Choice) -> Result<(Source, Chart)> {
    let (source, loaded) = load(path, choice)?;
    let mut unknown = Vec::from_iter(loaded.value.iter().flat_map(lozenge::check::names));
    if !unknown.is_empty() {
        let tests = Scheme::default().or_tests_of(&source);
        for mistake in unknown.iter_mut().filter(|it| tests.excuses(it, &source)) {
            mistake.hint =
                Some("only a test gives it a value: use `lozenge test`, or add a `set`".into());
        }
    }
    accept(source, loaded, unknown)
}

/// The same for a chart that is to be tested. It has its own tests if the cases have none, and its
/// own rules too if there are no cases. A name also exists if a test gives it a value.
pub fn testable(
    path: &Path,
    choice: Choice,
    given: &Scheme,
) -> Result<(Source, Arc<Chart>, Scheme)> {
    let (source, Loaded { value, diagnostics }) = load(path, choice)?;
    let scheme = match *given == Scheme::default() {
        true => Scheme::of_chart(&source),
        false => given.clone().or_tests_of(&source),
    };
    let value = value.map(Arc::new);
    let unknown = value.iter().flat_map(|it| grade::unknown_names(it, scheme.all_setups()));
    let unknown = unknown.collect();
    let (source, chart) = accept(source, Loaded { value, diagnostics }, unknown)?;
    Ok((source, chart, scheme))
}

/// Reports what loading found and any further `errors` together, so that they share one limit.
fn accept<T>(source: Source, loaded: Loaded<T>, errors: Vec<Diagnostic>) -> Result<(Source, T)> {
    let chart = loaded.value.filter(|_| errors.is_empty());
    terminal::report(&source, &[loaded.diagnostics, errors].concat());
    Ok((source, chart.ok_or(CliError::Chart)?))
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
