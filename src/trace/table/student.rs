//! A student's table: as a spreadsheet saves it, as it is typed in Markdown, or as `trace` prints it.

use unicode_width::UnicodeWidthChar;

use super::Table;
use crate::base::tabular::without_apostrophe;

/// The cells of one row, and the line of the file that it starts on.
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The header row and all after it. Each delimiter is tried, and the header is the row that names
/// the most of `headings`, so a title above it does no harm.
pub(super) fn rows(text: &str, headings: &[String]) -> Option<Vec<Row>> {
    let named = |row: &Row| headings.iter().filter(|it| !columns_of(it, row).is_empty()).count();
    let [tabs, semicolons, commas] = [b'\t', b';', b','].map(|it| separated(text, it));
    let readings = [piped(text), tabs, semicolons, commas, aligned(text), json(text)];
    let scored = readings.into_iter().filter_map(|mut rows| {
        let (header, score) =
            rows.iter().map(named).enumerate().rev().max_by_key(|&(_, score)| score)?;
        (score > 0).then(|| (score, rows.split_off(header)))
    });
    let (_, mut rows) = scored.max_by_key(|&(score, _)| score)?;
    let end = end_of_fence(text, rows[0].line).unwrap_or(usize::MAX);
    rows.retain(|row| row.line < end);
    Some(rows)
}

/// Letter case and spaces matter only where they tell two headings apart.
pub(super) fn columns_of(heading: &str, header: &Row) -> Vec<usize> {
    let loose = |text: &str| text.replace([' ', '\u{a0}', '*', '`'], "").to_lowercase();
    let all = |fits: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..header.cells.len()).filter(|&at| fits(&header.cells[at])))
    };
    let exact = all(&|cell| cell.trim() == heading);
    if exact.is_empty() { all(&|cell| loose(cell) == loose(heading)) } else { exact }
}

/// The line that closes the Markdown fence around a line, if there is one.
fn end_of_fence(text: &str, inside: usize) -> Option<usize> {
    let is_fence = |line: &str| ["```", "~~~"].iter().any(|it| line.trim_start().starts_with(it));
    let fences = text.lines().zip(1..).filter(|(line, _)| is_fence(line)).map(|(_, line)| line);
    let (before, after): (Vec<_>, Vec<_>) = fences.partition(|&line| line < inside);
    after.first().copied().filter(|_| before.len() % 2 == 1)
}

fn separated(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| Row {
        line: record.position().map_or(0, |position| position.line() as usize),
        cells: record.iter().map(|cell| without_apostrophe(cell).to_owned()).collect(),
    };
    reader.records().flatten().map(row).collect()
}

fn piped(text: &str) -> Vec<Row> {
    let is_rule = |line: &str| {
        line.contains("--") && line.chars().all(|character| "|-+: ".contains(character))
    };
    let first = text.lines().find(|line| line.contains('|'));
    let has_outer_pipes = first.is_some_and(|line| line.trim_start().starts_with('|'));
    // A later row of dashes is a row of values, unless it repeats the rule.
    let rule = text.lines().find(|line| line.contains('|') && is_rule(line));
    let lines = text.lines().zip(1..).filter(|&(line, _)| line.contains('|') && Some(line) != rule);
    let row = |(text, line): (&str, usize)| {
        let inside = text.trim_start().strip_prefix('|').filter(|_| has_outer_pipes);
        Row { line, cells: markdown_cells(inside.unwrap_or(text)) }
    };
    lines.map(row).collect()
}

/// Nothing is escaped here, so the crossings of the rule say which pipes end a cell.
fn aligned(text: &str) -> Vec<Row> {
    let is_rule = |line: &str| line.starts_with("---") && line.chars().all(|it| "-+".contains(it));
    let Some((rule, at)) = text.lines().zip(1..).find(|(line, _)| is_rule(line)) else {
        return Vec::new();
    };
    let widths = Vec::from_iter(rule.split('+').map(str::len));
    let row = |(text, line): (&str, usize)| {
        // A student who fills in the table need not keep its columns straight.
        let is_plain = text.matches('|').count() < widths.len();
        let (mut ends, mut width) = (widths[..widths.len() - 1].iter().peekable(), 0);
        let cells = text.split(|character: char| {
            let is_end = character == '|' && ends.next_if(|&&it| is_plain || width >= it).is_some();
            width = if is_end { 0 } else { width + character.width().unwrap_or(0) };
            is_end
        });
        Row { line, cells: cells.map(String::from).collect() }
    };
    let lines = text.lines().zip(1..).filter(|&(_, line)| line + 1 >= at && line != at);
    lines.filter(|(line, _)| line.contains('|') || widths.len() == 1).map(row).collect()
}

fn json(text: &str) -> Vec<Row> {
    let table = serde_json::from_str::<Table>(text).map_or(Vec::new(), |table| table.cells());
    table.into_iter().map(|cells| Row { line: 1, cells }).collect()
}

fn markdown_cells(line: &str) -> Vec<String> {
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut rest = line;
    while let Some(character) = rest.chars().next() {
        let (text, length) = match (character, rest.as_bytes().get(1)) {
            ('\\', Some(escaped)) if escaped.is_ascii_punctuation() => (&rest[1..2], 2),
            ('<', _) if rest.starts_with("<br>") => ("\n", "<br>".len()),
            ('|', _) => {
                cells.push(std::mem::take(&mut cell));
                ("", 1)
            }
            _ => (&rest[..character.len_utf8()], character.len_utf8()),
        };
        cell.push_str(text);
        rest = &rest[length..];
    }
    cells.push(cell);
    cells
}
