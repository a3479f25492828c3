//! A student's table, as a spreadsheet saves it or as it is typed in Markdown.

use crate::base::tabular;

/// The cells of one row, and the line of the file that it starts on.
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

/// The header row and all after it. Each delimiter is tried, and the header is the row that names
/// the most of `headings`, so a title above it does no harm.
pub(super) fn rows(text: &str, headings: &[String]) -> Option<Vec<Row>> {
    let named =
        |row: &Row| headings.iter().filter(|heading| column_of(heading, row).is_some()).count();
    let readings =
        [piped(text), separated(text, b'\t'), separated(text, b';'), separated(text, b',')];
    let scored = readings.into_iter().filter_map(|mut rows| {
        let (header, score) =
            rows.iter().map(named).enumerate().rev().max_by_key(|&(_, score)| score)?;
        (score > 0).then(|| (score, rows.split_off(header)))
    });
    scored.max_by_key(|&(score, _)| score).map(|(_, rows)| rows)
}

/// Letter case and spaces matter only where they tell two headings apart.
pub(super) fn column_of(heading: &str, header: &Row) -> Option<usize> {
    let loose = |text: &str| text.replace([' ', '\u{a0}', '*', '`'], "").to_lowercase();
    let exact = header.cells.iter().position(|cell| cell.trim() == heading);
    exact.or_else(|| header.cells.iter().position(|cell| loose(cell) == loose(heading)))
}

fn separated(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| Row {
        line: record.position().map_or(0, |position| position.line() as usize),
        cells: record.iter().map(|cell| tabular::without_apostrophe(cell).to_owned()).collect(),
    };
    reader.records().flatten().map(row).collect()
}

fn piped(text: &str) -> Vec<Row> {
    let is_rule = |line: &str| {
        line.contains("--") && line.chars().all(|character| "|-+: ".contains(character))
    };
    let first = text.lines().find(|line| line.contains('|'));
    let has_outer_pipes = first.is_some_and(|line| line.trim_start().starts_with('|'));
    let lines = text.lines().zip(1..).filter(|&(line, _)| line.contains('|') && !is_rule(line));
    let row = |(text, line): (&str, usize)| {
        let inside = text.trim_start().strip_prefix('|').filter(|_| has_outer_pipes);
        Row { line, cells: markdown_cells(inside.unwrap_or(text)) }
    };
    lines.map(row).collect()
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
