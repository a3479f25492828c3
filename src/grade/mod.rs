//! Judging a chart by what it does: by examples, by every input, and a whole class at a time.

mod examine;
mod feedback;
mod marks;
mod matching;
pub mod reports;
mod rules;
pub mod verify;

pub use examine::{Examination, Examiner, Outcome, Shortfall};
pub use feedback::test_name;
pub use marks::{Marker, Marks, Status, TestMark};
pub use matching::{Difference, Matcher};

pub use crate::chart::coverage::Coverage;
