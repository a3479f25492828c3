//! Marking a student's table as exams do: a column is right when its sequence of values is,
//! whatever rows they stand in.

use std::fmt;

use super::Table;
use super::student::{self, Row};
use crate::base::{escape, tabular, words};

/// Not a point: `1.250` must not pass for 1250.
const THOUSANDS_SEPARATORS: [char; 4] = [',', ' ', '\u{a0}', '\u{202f}'];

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
            let cells = self.rows.iter().filter_map(|row| row[position].as_deref());
            let expected: Vec<&str> = cells.flat_map(values).collect();
            let mistake = match student::column_of(heading, header) {
                Some(column) => first_mistake(&expected, rows, column),
                None => (!expected.is_empty()).then(|| "this column is missing".to_owned()),
            };
            (heading.clone(), mistake)
        };
        Some(Marking {
            columns: self.columns.iter().enumerate().skip(self.leading).map(mark).collect(),
        })
    }

    pub fn headings(&self) -> &[String] {
        &self.columns[self.leading..]
    }
}

impl Marking {
    pub fn is_all_right(&self) -> bool {
        self.columns.iter().all(|(_, mistake)| mistake.is_none())
    }
}

/// Each line of a cell is a value, since printed lines may be written in one cell or in several.
fn values(cell: &str) -> impl Iterator<Item = &str> {
    cell.lines().map(str::trim).filter(|line| !line.is_empty())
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

fn agree(wanted: &str, given: &str) -> bool {
    let same_truth = matches!(wanted, "true" | "false") && wanted.eq_ignore_ascii_case(given);
    let (wanted, given) = (as_typed(wanted), as_typed(given));
    same_truth || same_number(&wanted, &given) || same_text(&wanted, &given)
}

/// Undoes what a spreadsheet or a word processor corrects by itself.
fn as_typed(text: &str) -> String {
    text.replace(['“', '”'], "\"")
        .replace(['‘', '’'], "'")
        .replace(['−', '–'], "-")
        .replace('…', "...")
}

/// A spreadsheet saves `1.0` as `1` or as `1,0`, and perhaps `1000` as `1,000`.
fn same_number(wanted: &str, given: &str) -> bool {
    let equals = |given: &str| match (wanted.parse::<i128>(), given.parse::<i128>()) {
        (Ok(wanted), Ok(given)) => wanted == given,
        _ => tabular::number(wanted)
            .is_some_and(|wanted| Some(wanted) == tabular::number(&given.replace(',', "."))),
    };
    let ungrouped = |separator: char| {
        let is_group = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count() == 3;
        let is_grouped = !given.trim_start_matches('-').starts_with('0')
            && given.split(separator).skip(1).all(is_group);
        is_grouped.then(|| given.replace(separator, ""))
    };
    equals(given) || THOUSANDS_SEPARATORS.into_iter().filter_map(ungrouped).any(|it| equals(&it))
}

/// A student may quote a text, and space it or a list differently.
fn same_text(wanted: &str, given: &str) -> bool {
    let space = if wanted.starts_with('[') { "" } else { " " };
    let spaced = |text: &str| Vec::from_iter(text.split_whitespace()).join(space);
    let unquoted = |quote: char| given.strip_prefix(quote)?.strip_suffix(quote);
    let readings = [Some(given), unquoted('"'), unquoted('\'')];
    readings.into_iter().flatten().any(|given| spaced(given) == spaced(wanted))
}

impl fmt::Display for Marking {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, mistake) in &self.columns {
            match mistake {
                None => writeln!(f, "{heading}: right")?,
                Some(mistake) => writeln!(f, "{heading}: wrong: {mistake}")?,
            }
        }
        let right = self.columns.iter().filter(|(_, mistake)| mistake.is_none()).count();
        writeln!(f, "{right} of {} right", words::plural(self.columns.len(), "column"))
    }
}
