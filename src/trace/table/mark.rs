//! Marking a student's table as exams do: a column is right when its sequence of values is,
//! whatever rows they stand in.

use std::fmt;

use super::Table;
use super::student::{self, Row};
use crate::base::{escape, words};
use crate::trace::agreement::{agree, is_blank};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Marking {
    /// Each column's heading, and its first mistake if it has one.
    columns: Vec<(String, Option<String>)>,
}

impl Table {
    /// There is no marking if no row of the text names any of the columns.
    pub fn mark(&self, text: &str) -> Option<Marking> {
        let rows = student::rows(text, &self.columns[self.leading..])?;
        let (header, rows) = rows.split_first()?;
        let mark = |(position, heading): (usize, &String)| {
            let [expected, in_full] = [false, true].map(|it| self.expected(position, it));
            let mistake = match self.column_in(header, position) {
                Some(column) => first_mistake(&in_full, rows, column)
                    .and_then(|_| first_mistake(&expected, rows, column)),
                None => (!expected.is_empty()).then(|| "this column is missing".to_owned()),
            };
            (heading.clone(), mistake)
        };
        Some(Marking {
            columns: self.columns.iter().enumerate().skip(self.leading).map(mark).collect(),
        })
    }

    fn expected(&self, position: usize, with_omitted: bool) -> Vec<&str> {
        let omitted =
            self.omitted.iter().filter(|it| with_omitted && self.leading + it.column == position);
        let omitted = omitted.map(|it| (it.rows_before, it.value.as_str()));
        let rows = self.rows.iter().enumerate();
        let shown = rows.filter_map(|(row, cells)| Some((row, cells[position].as_deref()?)));
        let mut all = Vec::from_iter(omitted.chain(shown));
        all.sort_by_key(|&(row, _)| row);
        all.into_iter().flat_map(|(_, cell)| values(cell)).collect()
    }

    /// A variable may be called `OUTPUT` or `Step`. Such twins are told apart by their order.
    fn column_in(&self, header: &Row, position: usize) -> Option<usize> {
        let heading = &self.columns[position];
        let twins = |some: &[String]| some.iter().filter(|it| *it == heading).count();
        let mut found = student::columns_of(heading, header).into_iter();
        match twins(&self.columns) {
            1 => found.next(),
            _ => found.nth_back(twins(&self.columns[position + 1..])),
        }
    }

    /// The marks of a class, as a table with a row for each file. A file comes with its text, or
    /// with the reason that it has none.
    pub fn mark_all(&self, files: impl Iterator<Item = (String, Result<String, String>)>) -> Self {
        let no_header = || format!("no row names the columns {}", self.headings().join(", "));
        let row = |(file, text): (String, Result<String, String>)| {
            let (score, status, detail) =
                match text.and_then(|text| self.mark(&text).ok_or_else(no_header)) {
                    Ok(marking) => {
                        let mistakes = marking.mistakes().map(|(at, it)| format!("{at}: {it}"));
                        let status = if marking.is_all_right() { "pass" } else { "fail" };
                        (marking.score(), status, Vec::from_iter(mistakes).join("; "))
                    }
                    Err(reason) => (0, "error", reason),
                };
            let [score, most] = [score, self.headings().len()].map(|it| it.to_string());
            [file, score, most, status.into(), detail].map(Some).into()
        };
        let columns = ["file", "score", "max_score", "status", "detail"].map(String::from).into();
        Self {
            columns,
            rows: files.map(row).collect(),
            leading: 0,
            given: Default::default(),
            omitted: Vec::new(),
        }
    }

    pub fn headings(&self) -> &[String] {
        &self.columns[self.leading..]
    }
}

impl Marking {
    pub fn is_all_right(&self) -> bool {
        self.mistakes().next().is_none()
    }

    /// The heading and the first mistake of each column that is wrong.
    fn mistakes(&self) -> impl Iterator<Item = (&String, &String)> {
        self.columns.iter().filter_map(|(heading, mistake)| Some((heading, mistake.as_ref()?)))
    }

    fn score(&self) -> usize {
        self.columns.len() - self.mistakes().count()
    }
}

/// Each line of a cell is a value, since printed lines may be written in one cell or in several.
fn values(cell: &str) -> impl Iterator<Item = &str> {
    cell.lines().map(|line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

fn first_mistake(expected: &[&str], rows: &[Row], column: usize) -> Option<String> {
    let quoted = |value: &str| format!("`{}`", escape::sanitize(&words::shorten(value, 60), &[]));
    let cells = rows.iter().filter_map(|row| Some((row.line, row.cells.get(column)?)));
    let mut given = cells.flat_map(|(line, cell)| values(cell).map(move |value| (line, value)));
    for (&wanted, number) in expected.iter().zip(1..) {
        match given.next() {
            Some((_, value)) if agree(wanted, value) => {}
            Some((line, value)) => {
                let (value, wanted) = (quoted(value), quoted(wanted));
                return Some(format!(
                    "value {number}, on line {line}, is {value} and should be {wanted}"
                ));
            }
            None => return Some(format!("value {number}, {}, is missing", quoted(wanted))),
        }
    }
    let (line, extra) = given.next()?;
    Some(format!("{}, on line {line}, is one value too many", quoted(extra)))
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, mistake) in &self.columns {
            match mistake {
                None => writeln!(f, "{heading}: right")?,
                Some(mistake) => writeln!(f, "{heading}: wrong: {mistake}")?,
            }
        }
        writeln!(f, "{} of {} right", self.score(), words::plural(self.columns.len(), "column"))
    }
}
