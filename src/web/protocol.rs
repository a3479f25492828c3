//! The messages that the page sends, and their replies.
//!
//! A message is JSON such as `{"do": "seek", "step": 12}`. The page's types, in
//! web/page/protocol.d.ts, are generated from these by a test.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::LocatedDiagnostic;
use crate::edit::{self, Edited, Form, Kind, Offered};
use crate::syntax::ExerciseKind;
use crate::syntax::edit::Path;
use crate::trace::Table;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub(super) enum Message {
    // Kept because release 0.1 answered it. Today's page has the catalogue built in.
    Catalogue,
    /// Turns a file's bytes, in Base64, into text to edit.
    Decode {
        name: String,
        bytes: String,
        /// Which of a drawing's diagrams, from 1.
        #[serde(default)]
        diagram: Option<usize>,
    },
    /// If the text can be drawn, its chart replaces the last one and a new run starts.
    Load {
        name: String,
        text: String,
        seed: u64,
        #[serde(default)]
        is_editable: bool,
        /// The code of the drawing's language.
        #[serde(default)]
        language: String,
        /// The text of each file that the user has added, by its name.
        #[serde(default)]
        files: BTreeMap<String, String>,
    },
    /// Turns the bytes of a file for a chart to open, in Base64, into its text.
    DecodeFile {
        name: String,
        bytes: String,
    },
    /// Gives all of a file as the run has it now.
    File {
        name: String,
    },
    /// Gives the turtle's picture as it is now, in SVG.
    Picture,
    /// Draws the last chart again, for editing or not. The run stays as it is.
    Draw {
        is_editable: bool,
        #[serde(default)]
        language: String,
    },
    /// Gives the text after an edit. This and the next three leave the session as it is.
    Edit {
        text: String,
        edit: edit::Command,
    },
    /// Gives the text with its slips put right, as `check --fix` does.
    Mend {
        text: String,
    },
    /// Gives the fields of a step.
    Form {
        text: String,
        step: Path,
        kind: String,
    },
    /// Gives steps as YAML.
    Copy {
        text: String,
        steps: Vec<Path>,
    },
    /// Exports the last chart that could be drawn.
    Download {
        format: String,
        #[serde(default)]
        options: DownloadOptions,
    },
    /// Runs the chart's tests, and applies its rules.
    Check,
    /// Starts the run of the test at this position, with its input, its draws and its files.
    Test {
        position: usize,
    },
    /// Gives the PDF of a worksheet for the run, which must have ended.
    #[cfg(feature = "print")]
    Worksheet {
        #[serde(default)]
        options: DownloadOptions,
    },
    /// Asks for the trace table up to the current step.
    Table,
    #[serde(untagged)]
    Run(Command),
}

/// As the flags of `lozenge export`. An empty text is a flag that is left out.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub(super) struct DownloadOptions {
    pub name: String,
    pub title: String,
    pub language: String,
    pub paper: String,
    pub exam: bool,
}

/// A message about the run. Its reply is the [`State`].
#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub(super) enum Command {
    /// Takes up to this many steps, as far as a breakpoint, a question or the end. 0 only looks.
    Forward {
        steps: u64,
        /// Stops before a step that can be asked about, and gives the question.
        #[serde(default)]
        predicts: bool,
        /// The run is playing, and so stops at a breakpoint on its first block.
        #[serde(default)]
        plays: bool,
    },
    /// Takes the step that was asked about, and says whether this was the answer.
    Predict { answer: String },
    /// Goes to a step that has been reached before.
    Seek { step: u64 },
    /// Adds a line for the run to read, and takes the step that was asking for it.
    Type { line: String },
    /// Goes back to before the last line was read, and forgets it.
    Retype,
    /// Forgets the input, and any test. The same seed makes the same draws.
    Restart { seed: u64 },
    /// Sets all breakpoints, by the numbers of their blocks.
    Breakpoints { blocks: Vec<usize> },
    /// Takes a new run to where one that was lost had got to.
    Resume { lines: Vec<String>, step: u64 },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum Reply {
    Catalogue(Catalogue),
    Decoded(Decoded),
    Loaded(LoadedChart),
    Drawn(DrawnChart),
    Edited(Edited),
    Form(Form),
    Copied(Copied),
    Download(Download),
    #[cfg_attr(not(feature = "print"), allow(dead_code))]
    Sheets(Sheets),
    Checked(Checked),
    Table(TraceTable),
    State(Box<State>),
    Error {
        error: String,
    },
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Catalogue {
    pub charts: Vec<Example>,
    pub course: Vec<Example>,
    pub formats: Vec<MenuFormat>,
    pub kinds: Vec<PaletteEntry>,
    pub builtins: Vec<Completion>,
    /// The code and the name of each.
    pub languages: Vec<[&'static str; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PaletteEntry {
    #[serde(flatten)]
    pub kind: &'static Kind,
    pub symbol: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Completion {
    pub name: String,
    pub signature: String,
    pub help: &'static str,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Copied {
    pub yaml: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Example {
    pub name: &'static str,
    pub group: &'static str,
    pub title: Option<String>,
    pub about: Option<String>,
    pub kind: Option<ExerciseKind>,
    pub text: &'static str,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MenuFormat {
    pub name: &'static str,
    pub label: &'static str,
    pub extension: &'static str,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Decoded {
    pub text: String,
    /// Whether it was another tool's file, and is now YAML.
    pub converted: bool,
    /// How each block of a drawing was read, where that could be another way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub readings: Vec<String>,
    /// The names of the file's diagrams, if one has yet to be chosen. Then there is no text.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    pub diagrams: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Download {
    /// In Base64.
    pub bytes: String,
}

/// In place of a PNG or a PDF that the bundled font cannot set, for the browser to paint or print.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Sheets {
    /// Each page, as SVG.
    pub sheets: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LoadedChart {
    pub diagnostics: Vec<Problem>,
    pub chart: Option<DrawnChart>,
    pub task: Task,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Task {
    pub text: Option<String>,
    pub kind: Option<ExerciseKind>,
    pub can_check: bool,
    pub own_test: Option<OwnTest>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OwnTest {
    pub input: Vec<String>,
    pub output: String,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Checked {
    pub is_solved: bool,
    pub tests: Vec<TestResult>,
    /// The rules that it breaks, or the error that kept the tests from running.
    pub problems: Vec<Problem>,
    /// The numbers of the blocks that no test reached.
    pub unreached: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TestResult {
    pub name: String,
    pub failure: Option<TestFailure>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TestFailure {
    /// The position of a test that can be stepped through.
    pub test: Option<usize>,
    /// Each heading, with its text.
    pub facts: Vec<(String, String)>,
    pub reason: String,
    pub fault: Option<Problem>,
    pub hints: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Problem {
    #[serde(flatten)]
    pub diagnostic: LocatedDiagnostic,
    /// The number of the block that it is in.
    pub block: Option<usize>,
    /// As a terminal would show it.
    pub rendered: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrawnChart {
    pub title: Option<String>,
    pub about: Option<String>,
    pub is_runnable: bool,
    pub uses_files: bool,
    pub uses_turtle: bool,
    pub flows: Vec<DrawnFlow>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrawnFlow {
    pub name: String,
    pub svg: String,
    pub blocks: Vec<DrawnBlock>,
    /// `gcd(a, b)`, for a function.
    pub signature: Option<String>,
    pub variables: Vec<String>,
    /// This and the gaps are empty unless the drawing is for editing.
    pub steps: Vec<DrawnStep>,
    pub gaps: Vec<DrawnGap>,
}

/// What can be selected: a step, an `elif`, or the Start block.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrawnStep {
    pub path: Path,
    /// Its name in the palette. The Start of a function has none.
    pub kind: Option<&'static str>,
    pub words: String,
    /// The numbers of its blocks. A counting loop has three, and a jump has none.
    pub blocks: Vec<usize>,
    /// Where to show a jump.
    pub at: Option<[i32; 2]>,
    /// The first and the last line of it and of all inside it.
    pub lines: [usize; 2],
    pub is_draft: bool,
    /// Those that it reads or sets.
    pub variables: Vec<String>,
}

/// A place on an arrow where a step can go.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrawnGap {
    pub path: Path,
    pub at: [i32; 2],
    /// Where it is, in words: `after INPUT n`.
    pub place: String,
    /// Which kinds of step may go here.
    pub offers: Vec<Offered>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DrawnBlock {
    pub number: usize,
    /// The first and the last line that it is written on.
    pub lines: [usize; 2],
    pub words: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct TraceTable {
    #[serde(flatten)]
    pub table: Table,
    pub is_cut: bool,
    /// The row and the column of each cell that the last step filled.
    pub lit: Vec<[usize; 2]>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct State {
    /// How many steps have been taken.
    pub number: u64,
    pub furthest: u64,
    pub status: RunStatus,
    pub at_breakpoint: bool,
    pub has_read: bool,
    /// Whether it has drawn a value that the player of a game should not know.
    pub has_drawn: bool,
    /// The name of the test that it is the run of.
    pub test: Option<String>,
    pub question: Option<Question>,
    pub verdict: Option<Verdict>,
    /// The lines that it has read.
    pub lines: Vec<String>,
    pub step: Option<LastStep>,
    pub variables: Vec<Variable>,
    /// Innermost first, and the main chart last.
    pub calls: Vec<Call>,
    pub depth: usize,
    pub console: String,
    pub console_is_cut: bool,
    /// As SVG, with the turtle on it, if the chart has one.
    pub picture: Option<String>,
    pub files: Vec<ShownFile>,
}

/// About the step that comes next.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Question {
    pub flow: usize,
    pub block: usize,
    /// The variable whose value is asked for. Without one, the answer is `Yes` or `No`.
    pub target: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Verdict {
    pub is_right: bool,
    pub answer: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ShownFile {
    pub name: String,
    /// What the run has done with it, in words.
    pub status: String,
    /// Only its start, if it is long.
    pub text: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub(super) enum RunStatus {
    Running,
    Asking { name: String, prompt: Option<String>, flow: usize, block: usize },
    Finished,
    Failed { fault: Option<Box<Problem>> },
}

/// The block that has just run, and the arrow that it left by.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LastStep {
    pub flow: usize,
    pub block: usize,
    pub arrow: Option<usize>,
    pub explanation: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Call {
    pub depth: usize,
    pub flow: usize,
    pub name: String,
    pub arguments: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Variable {
    pub name: String,
    pub changed: bool,
    pub first_index: i64,
    pub value: ShownValue,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum ShownValue {
    /// `cells` has only the first items of a long list.
    List {
        text: String,
        length: usize,
        cells: Vec<ShownValue>,
        /// For a record, the name of each cell.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        fields: Option<Vec<String>>,
    },
    Text {
        text: String,
    },
}

#[cfg(test)]
mod tests {
    use crate::tests::common::{assert_current, typescript};

    #[test]
    fn the_pages_types_are_current() {
        let types = typescript::<super::Message, super::Reply>("src/web/protocol.rs");
        assert_current("web/page/protocol.d.ts", &types);
    }
}
