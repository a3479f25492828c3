//! Editing a chart by commands, as the page's drawing does.
//!
//! A [`Command`] turns one text into another. The result always loads: code that cannot
//! be read yet is kept as a draft, and any other command that would break the chart is refused.

mod extract;
mod fixes;
mod form;
mod palette;
mod rename;
mod steps;

use serde::{Deserialize, Serialize};

pub(crate) use self::form::{Form, Values, form};
pub(crate) use self::palette::{KINDS, Kind, Offered, kind_of};
pub(crate) use self::steps::copy;
use crate::base::{Diagnostic, Limits, Source, tabular};
use crate::chart::Chart;
use crate::syntax::edit::{Editor, Path};
use crate::syntax::{Pattern, TestCase};

#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Edit"))]
#[serde(tag = "is", rename_all = "snake_case")]
pub(crate) enum Command {
    /// Adds an empty step of a kind in the palette.
    Insert {
        gap: Path,
        kind: String,
    },
    /// Puts an empty step in the place of another, such as a `todo`.
    Replace {
        step: Path,
        kind: String,
    },
    /// Sets fields by their keys. An empty one is left out of the step.
    Change {
        step: Path,
        kind: String,
        values: Values,
    },
    Delete {
        steps: Vec<Path>,
    },
    Move {
        steps: Vec<Path>,
        gap: Path,
    },
    Paste {
        gap: Path,
        yaml: String,
    },
    /// Puts neighbouring steps in a new decision or loop.
    Wrap {
        steps: Vec<Path>,
        kind: String,
    },
    AddFunction {
        heading: String,
    },
    /// Changes a function's heading, and its name in every call.
    RenameFunction {
        flow: usize,
        heading: String,
    },
    DeleteFunction {
        flow: usize,
    },
    /// Moves neighbouring steps to a new function, and calls that in their place.
    Extract {
        steps: Vec<Path>,
        heading: String,
    },
    RenameVariable {
        flow: usize,
        from: String,
        to: String,
    },
    /// Writes the learner's own test, in place of any that they wrote before.
    SetTest {
        input: Vec<String>,
        output: String,
    },
}

/// The name of the test that [`Command::SetTest`] writes.
pub(crate) const OWN_TEST: &str = "my test";

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Edited {
    pub text: String,
    pub selection: Vec<Path>,
}

/// Why a command cannot be carried out, as a sentence for the learner.
type Result<T> = std::result::Result<T, String>;

/// For an [`Editor`] that gives up. The page names only steps that exist, so this is rare.
const LOST: &str = "this part of the chart can be changed only in its YAML";

/// The new text, and the steps that were made or changed.
pub(crate) fn apply(text: &str, command: &Command) -> Result<Edited> {
    let mut editor = open(text)?;
    let selection = carry_out(&mut editor, command)?;
    // `form::change` loads the chart before it finishes a step. A second load would slow typing.
    let is_loaded =
        matches!(command, Command::Change { step, .. } if step.len() > 1 && !editor.is_draft(step));
    if !is_loaded {
        load(&editor).map_err(|error| match load_text(text) {
            Ok(_) => format!("that cannot be done: {}", error.message),
            Err(_) => BROKEN.into(),
        })?;
    }
    Ok(Edited { text: editor.text().into(), selection })
}

fn carry_out(editor: &mut Editor, command: &Command) -> Result<Vec<Path>> {
    match command {
        Command::Insert { gap, kind } => steps::insert(editor, gap, Kind::named(kind)?),
        Command::Replace { step, kind } => steps::replace(editor, step, Kind::named(kind)?),
        Command::SetTest { input, output } => {
            Ok(editor.set_test(&own_test(input, output)).map(|()| Vec::new()).ok_or(LOST)?)
        }
        Command::Change { step, kind, values } => {
            form::change(editor, step, Kind::named(kind)?, values).map(|()| vec![step.clone()])
        }
        Command::Delete { steps } => steps::delete(editor, steps).map(|()| Vec::new()),
        Command::Move { steps, gap } => steps::move_to(editor, steps, gap),
        Command::Paste { gap, yaml } => steps::paste(editor, gap, yaml),
        Command::Wrap { steps, kind } => steps::wrap(editor, steps, Kind::named(kind)?),
        Command::AddFunction { heading } => {
            let heading = rename::heading(heading, &chart(editor)?, None)?;
            Ok(vec![vec![editor.add_function(&heading.signature()).ok_or(LOST)?]])
        }
        Command::RenameFunction { flow, heading } => {
            rename::function(editor, *flow, heading).map(|()| vec![vec![*flow]])
        }
        Command::DeleteFunction { flow } => {
            Ok(editor.remove_function(*flow).map(|()| Vec::new()).ok_or(LOST)?)
        }
        Command::Extract { steps, heading } => extract::function(editor, steps, heading),
        Command::RenameVariable { flow, from, to } => {
            rename::variable(editor, *flow, from, to).map(|()| Vec::new())
        }
    }
}

/// A beginner may put words in quotes, and may round a number.
fn own_test(input: &[String], output: &str) -> TestCase {
    let (name, input) = (Some(OWN_TEST.into()), input.to_vec());
    let test = TestCase { name, input, points: 1.0, ..TestCase::default() };
    let unquoted = output.strip_prefix(['"', '“']).and_then(|it| it.strip_suffix(['"', '”']));
    let output = unquoted.filter(|it| !it.contains('"')).unwrap_or(output).to_owned();
    match tabular::number(&output) {
        Some(_) => TestCase { says: vec![vec![Pattern::Phrase(output)]], ..test },
        None => TestCase { output: Some(output), ignore_case: true, ..test },
    }
}

const BROKEN: &str = "mend the errors in the chart's YAML first";

fn open(text: &str) -> Result<Editor> {
    Ok(Editor::new(text).ok_or(BROKEN)?)
}

fn chart(editor: &Editor) -> Result<Chart> {
    load(editor).map_err(|_| BROKEN.into())
}

/// The chart, or its first error.
fn load(editor: &Editor) -> std::result::Result<Chart, Box<Diagnostic>> {
    load_text(editor.text())
}

fn load_text(text: &str) -> std::result::Result<Chart, Box<Diagnostic>> {
    let loaded = crate::load::load(&Source::new("", text), &Limits::default());
    let error = loaded.diagnostics.into_iter().find(Diagnostic::is_error);
    loaded.value.ok_or_else(|| error.expect("a chart is absent only if it has an error").into())
}
