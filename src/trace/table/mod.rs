//! Trace tables, as exams set them: a column for each variable, and a value each time it is assigned.

mod column;
mod mark;
mod record;
mod student;

pub use column::{Column, UnknownColumn};
pub use mark::Marking;
pub use record::{Recorder, Rows, Settings};

use crate::base::tabular;

const OUTPUT: &str = "OUTPUT";

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Option<String>>>,
    /// How many columns say which step a row is, and so are not the student's to fill.
    #[serde(skip)]
    leading: usize,
}

impl Table {
    /// Keeps the first `rows` rows, and says whether there were more.
    pub(crate) fn truncate(&mut self, rows: usize) -> bool {
        self.rows.drain(rows.min(self.rows.len())..).count() > 0
    }

    /// The worksheet: the first row, and so many empty ones that they do not give the length away.
    pub fn blank(mut self) -> Self {
        let length = (self.rows.len() + 3).next_multiple_of(5);
        self.rows.truncate(1);
        self.rows.resize(length, vec![None; self.columns.len()]);
        self
    }

    pub fn to_aligned(&self) -> String {
        tabular::aligned(&self.cells())
    }

    pub fn to_markdown(&self) -> String {
        tabular::markdown(&self.cells())
    }

    pub fn to_csv(&self) -> String {
        tabular::csv(&self.cells())
    }

    /// `{"columns": […], "rows": [[…], …]}`, where a cell is text, or `null` if it is not filled.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    fn cells(&self) -> Vec<Vec<String>> {
        let text = |cell: &Option<String>| cell.clone().unwrap_or_default();
        let rows = self.rows.iter().map(|row| row.iter().map(text).collect());
        [self.columns.clone()].into_iter().chain(rows).collect()
    }
}
