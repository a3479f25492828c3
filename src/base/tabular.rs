//! Rows of text as a table for a terminal, for Markdown or for a spreadsheet. In each of them a
//! cell stays text: it cannot become a formula, markup or another cell.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::base::escape;

/// A wider cell overflows its column, so that it does not widen every other row.
const MAX_COLUMN_WIDTH: usize = 60;
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The first row is the header. A cell of several lines makes its row taller.
pub(crate) fn aligned(rows: &[Vec<String>]) -> String {
    let visible = |line: &str| escape::sanitize(line, &[]);
    let lines = rows.iter().flat_map(|row| {
        let mut cells: Vec<_> = row.iter().map(|cell| cell.lines().map(visible)).collect();
        let height = row.iter().map(|cell| cell.lines().count()).max().unwrap_or(0).max(1);
        (0..height)
            .map(move |_| cells.iter_mut().map(|lines| lines.next().unwrap_or_default()).collect())
    });
    ruled(lines.collect(), ["", " | ", ""], "-+-")
}

pub(crate) fn markdown(rows: &[Vec<String>]) -> String {
    let rows = rows.iter().map(|row| row.iter().map(|cell| escape_markdown(cell)).collect());
    ruled(rows.collect(), ["| ", " | ", " |"], " | ")
}

pub(crate) fn csv(rows: &[Vec<String>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|cell| escape_formula(cell).into_owned())).ok();
    }
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

fn ruled(rows: Vec<Vec<String>>, [open, between, close]: [&str; 3], crossing: &str) -> String {
    let Some(header) = rows.first() else { return String::new() };
    let width = |column: usize| {
        let room = |cell: &String| {
            // Past the end of its column, a pipe would be read back as the start of the next cell.
            cell.width().min(if cell.contains('|') { usize::MAX } else { MAX_COLUMN_WIDTH })
        };
        rows.iter().map(|row| room(&row[column])).fold(3, usize::max)
    };
    let widths: Vec<usize> = (0..header.len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let pad = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width())))
        };
        let cells: Vec<String> = row.iter().zip(&widths).map(pad).collect();
        format!("{open}{}{close}", cells.join(between)).trim_end().to_owned() + "\n"
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    let rule = format!("{open}{}{close}\n", rule.join(crossing));
    [line(header), rule].into_iter().chain(rows[1..].iter().map(line)).collect()
}

/// Spreadsheets take a leading apostrophe to mean text.
fn escape_formula(cell: &str) -> Cow<'_, str> {
    if is_formula(cell) && number(cell).is_none() { format!("'{cell}").into() } else { cell.into() }
}

fn is_formula(cell: &str) -> bool {
    cell.starts_with(FORMULA_STARTS) || cell.trim_start().starts_with(FORMULA_STARTS)
}

/// Undoes the apostrophe that [`csv`] puts before a formula.
pub(crate) fn without_apostrophe(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

/// The number in a cell, if it holds one.
pub(crate) fn number(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Only what could be markup is escaped, so that `first_name` and `[1, 2]` stay easy to read.
fn escape_markdown(cell: &str) -> String {
    let characters: Vec<char> = cell.chars().collect();
    let is_letter = |position: usize| characters.get(position).is_some_and(|c| c.is_alphanumeric());
    let escape = |(position, &character): (usize, &char)| match character {
        '\n' => "<br>".to_owned(),
        '_' if is_letter(position.wrapping_sub(1)) && is_letter(position + 1) => "_".to_owned(),
        '(' if characters[..position].ends_with(&[']']) => r"\(".to_owned(),
        '\\' | '|' | '*' | '_' | '`' | '<' | '&' | '~' | '$' => format!("\\{character}"),
        _ if character.is_control() => char::REPLACEMENT_CHARACTER.to_string(),
        _ => character.to_string(),
    };
    characters.iter().enumerate().map(escape).collect()
}
