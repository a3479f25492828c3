//! Cases files and model answers: loading them, and refusing those that no chart can be marked by.

use std::path::Path;
use std::sync::Arc;

use lozenge::grade::{Grader, Model, ModelError, Options};
use lozenge::syntax::Scheme;
use lozenge::{Bundled, Chart, Limits, Loaded, Source};

use crate::error::{CliError, Result};
use crate::{open, terminal};

/// Reads a cases file or a built-in chart, and reports its mistakes.
pub fn load(path: &Path) -> Result<Scheme> {
    let source = match open::bundled_unless_file(path) {
        Some(bundled) => Source::new(bundled.name, bundled.text),
        None => {
            open::text(path).map_err(|error| match Bundled::nearest(&path.to_string_lossy()) {
                Some(near) => error.hint(format!("did you mean `{}`?", near.name)),
                None => error,
            })?
        }
    };
    let Loaded { value, diagnostics } = Scheme::parse(&source, &Limits::default());
    terminal::report(&source, &diagnostics);
    let scheme = value.ok_or(CliError::Chart)?;
    validate_model(&source, &scheme).map(|()| scheme)
}

/// An exercise whose model cannot run would cost every student the mark.
pub fn validate_model(source: &Source, scheme: &Scheme) -> Result {
    let error = Vec::from_iter(lozenge::grade::error_in_model(scheme));
    terminal::report(source, &error);
    if error.is_empty() { Ok(()) } else { Err(CliError::Chart) }
}

/// Rejects a rule that is checked at run time if no tests will run, since any chart would pass.
pub fn validate_rules(scheme: &Scheme) -> Result {
    if !scheme.has_tests() && scheme.needs_watching() {
        let message = "`nested-lists` is checked while the tests run, and there are no tests";
        return Err(CliError::usage(message).hint("add `tests:` to the cases file"));
    }
    Ok(())
}

/// Runs a model answer, and refuses a faulty one, which would cost every student marks.
/// `done` ends the message, as in "nothing was compared".
pub fn record_model(
    source: &Source,
    chart: &Arc<Chart>,
    tests: &Scheme,
    options: &Options,
    done: &str,
) -> Result<Model> {
    Model::record(chart, tests, options).map_err(|error| {
        let fault = match error {
            ModelError::Fails(..) => "does not pass `lozenge verify`",
            _ => "gives nothing to compare",
        };
        terminal::error(&format!("the model answer {fault}, so nothing was {done}"), None);
        terminal::remark(&error.render(source));
        CliError::Chart
    })
}

pub fn caution(grader: &Grader) {
    grader.caution().iter().for_each(|(message, hint)| terminal::warning(message, Some(hint)));
}
