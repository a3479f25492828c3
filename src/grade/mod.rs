//! Judging a chart by what it does: by examples, by every input, and a whole class at a time.

mod answers;
mod artifacts;
mod class;
mod evidence;
mod excerpt;
mod feedback;
mod finding;
mod grader;
mod hints;
mod marking;
mod matching;
mod model;
mod numbers;
mod options;
mod ordering;
mod pictures;
mod report;
mod rules;
mod runner;
mod says;
mod setup;
mod test_writing;
mod testing;
mod text;
pub mod verify;

pub use answers::Question;
pub use class::{Class, Rows, Student};
pub(crate) use class::{by_file, gradescope, junit};
pub(crate) use evidence::Evidence;
pub(crate) use feedback::{HIDDEN, given, name_of};
pub use grader::Grader;
pub use matching::{Difference, Matcher};
pub use model::{Model, ModelError};
pub use options::Options;
pub use report::{Mark, Report, Standing};
pub(crate) use runner::TestRunner;
pub use runner::{Outcome, Shortfall};
pub use setup::unknown_names;
pub use test_writing::error_in_model;

pub use crate::chart::coverage::Coverage;
pub use crate::compat::{
    Examination, Examiner, Marker, Marks, Status, TestMark, reports, test_name,
};
