//! Trace tables, as exams set them: a column for each variable, and a value each time it is assigned.

mod calls;
mod column;
mod given;
mod mark;
mod record;
mod student;

pub use column::{Column, UnknownColumn};
pub use mark::Marking;
pub use record::{Recorder, Rows, Settings};

use self::given::Given;
use crate::base::tabular;
#[cfg(feature = "print")]
use crate::draw::Diagram;

const OUTPUT: &str = "OUTPUT";

#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<Option<String>>>,
    /// How many columns say which step a row is, and so are not the student's to fill.
    #[serde(skip)]
    leading: usize,
    #[serde(skip)]
    given: Given,
    /// The increments that ended counting loops. They are not shown, but a student may write them.
    #[serde(skip)]
    omitted: Vec<Omitted>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Omitted {
    rows_before: usize,
    /// Counted without the leading ones.
    column: usize,
    value: String,
}

impl Table {
    /// Keeps the first `rows` rows, and says whether there were more.
    pub(crate) fn truncate(&mut self, rows: usize) -> bool {
        self.rows.drain(rows.min(self.rows.len())..).count() > 0
    }

    /// The row and the column of each cell that an earlier state of this table lacks.
    pub(crate) fn cells_since(&self, earlier: &Self) -> Vec<[usize; 2]> {
        let rows = self.rows.iter().enumerate();
        let cells = rows.flat_map(|(row, cells)| (0..cells.len()).map(move |column| [row, column]));
        let is_new = |&[row, column]: &[usize; 2]| {
            let now = &self.rows[row][column];
            now.is_some() && earlier.rows.get(row).is_none_or(|cells| cells[column] != *now)
        };
        cells.filter(is_new).collect()
    }

    /// The worksheet: the first row, and so many empty ones that they do not give the length away.
    pub fn blank(mut self) -> Self {
        let length = (self.rows.len() + 3).next_multiple_of(5);
        // A table of one row would have nothing left to fill in.
        self.rows.truncate(usize::from(self.rows.len() > 1));
        self.rows.resize(length, vec![None; self.columns.len()]);
        self
    }

    /// A diagram whose PDF is a worksheet for this run, with an answer sheet. An error says why the
    /// run is too long for paper.
    #[cfg(feature = "print")]
    pub fn worksheet<'a>(&self, diagram: Diagram<'a>) -> Result<Diagram<'a>, String> {
        const MAX_ROWS: usize = 200;
        const MAX_COLUMNS: usize = 24;
        let too_long = |what: String| format!("this run {what}, which is too many for a worksheet");
        let (rows, columns) = (self.rows.len(), self.columns.len());
        if rows > MAX_ROWS || columns > MAX_COLUMNS {
            let size = match rows > MAX_ROWS {
                true => crate::base::words::plural(rows, "row"),
                false => format!("{columns} columns"),
            };
            return Err(too_long(format!("has a table of {size}")));
        }
        let given =
            self.given.lines().ok_or_else(|| too_long("takes in over 100 values".into()))?;
        let task = "Follow the chart, and write down each new value and each output.".to_owned();
        let ending = "The value that ends a counting loop may be left out.".to_owned();
        let ending = Vec::from_iter((!self.omitted.is_empty()).then_some(ending));
        let instructions = [vec![task], ending, given].concat();
        Ok(diagram.with_worksheet(&instructions, [self.clone().blank().cells(), self.cells()]))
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
