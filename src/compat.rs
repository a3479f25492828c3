//! Released items that have a successor. The product itself uses none of them.

use crate::base::Source;

impl Source {
    /// Whether it is to be read as a Flowgorithm file. [`Self::imported_from`] knows every format.
    pub fn is_flowgorithm(&self) -> bool {
        self.imported_from() == Some("Flowgorithm")
    }
}
