//! Released items that have a successor. The product itself uses none of them.

mod cases;
pub mod drawing;
mod marks;
pub mod reports;

pub use cases::{Cases, Examination, Examiner, parse_cases, test_name};
pub use marks::{Marker, Marks, Status, TestMark};

use crate::base::Source;

impl Source {
    /// Whether it is to be read as a Flowgorithm file. [`Self::imported_from`] knows every format.
    pub fn is_flowgorithm(&self) -> bool {
        self.imported_from() == Some("Flowgorithm")
    }
}
