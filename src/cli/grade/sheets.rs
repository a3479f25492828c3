//! Where the students and their marks are in each kind of sheet.
//!
//! These follow Moodle's `mod/assign/gradingtable.php` and `grade/export/txt`, and Canvas's
//! `lib/gradebook_exporter.rb`. Moodle translates its headings, so its worksheet is known by its shape.

use std::collections::HashSet;

use crate::error::{CliError, Result};

/// They are all of one length, and the first is the header.
pub type Rows = Vec<Vec<String>>;

pub struct Layout {
    /// The column for the marks.
    pub column: usize,
    /// What the site marks this work out of, if the sheet says.
    pub maximum: Option<f64>,
    pub people: Vec<Person>,
    /// Moodle numbers a team as it does a student, so there an id alone does not say who is meant.
    pub trusts_ids: bool,
}

pub struct Person {
    pub row: usize,
    pub name: String,
    pub id: String,
    pub team: Option<String>,
}

/// There is none for a sheet of no known kind. `assignment` is part of a column's heading.
pub fn layout(rows: &Rows, assignment: Option<&str>) -> Option<Result<Layout>> {
    rows.first()?;
    canvas(rows, assignment)
        .or_else(|| worksheet(rows).map(Ok))
        .or_else(|| grader_report(rows, assignment))
}

/// `Student, ID, …, Title (123), …`, then a row of `Points Possible`.
fn canvas(rows: &Rows, assignment: Option<&str>) -> Option<Result<Layout>> {
    let header = &rows[0];
    let id = header.iter().take(3).position(|it| it == "ID").filter(|&id| id > 0)?;
    header.iter().find(|heading| *heading == "Section")?;
    let has_id = |it: &str| {
        it.strip_suffix(')').and_then(|it| it.rsplit_once(" (")).is_some_and(|it| is_digits(it.1))
    };
    let points = rows.iter().find(|row| row[0].trim() == "Points Possible");
    let people = rows.iter().enumerate().filter(|(_, row)| is_digits(&row[id]));
    let people = people.map(|(row, cells)| Person {
        row,
        name: cells[..id].join(", "),
        id: cells[id].clone(),
        team: None,
    });
    Some(column_of(header, has_id, assignment).map(|column| {
        let maximum = points.and_then(|row| number(&row[column])).filter(|&it| it > 0.0);
        Layout { column, maximum, people: people.collect(), trusts_ids: true }
    }))
}

/// `Participant 17` first in each row, and the mark just before a maximum that every row has.
fn worksheet(rows: &Rows) -> Option<Layout> {
    let (header, body) = (&rows[0], &rows[1..]);
    let id = |row: &Vec<String>| {
        let word = row[0].trim_end_matches(|it: char| it.is_ascii_digit());
        (!word.is_empty() && word != row[0]).then(|| row[0][word.len()..].to_owned())
    };
    let first = body.first().filter(|_| body.iter().all(|row| id(row).is_some()))?;
    let is_maximum = |&at: &usize| {
        number(&first[at]).is_some_and(|it| it > 0.0) && body.iter().all(|row| row[at] == first[at])
    };
    let column = (3..header.len()).rfind(is_maximum)? - 1;
    // In blind marking there are no names, and the second column is the status.
    let names = HashSet::<&String>::from_iter(body.iter().map(|row| &row[1]));
    let name = usize::from(column > 2 && header[1] != "Status" && 2 * names.len() > body.len());
    let team = header.iter().position(|heading| heading == "Group");
    let person = |(row, cells): (usize, &Vec<String>)| {
        let team = team.map(|at| cells[at].clone()).filter(|team| !team.is_empty());
        Person { row, name: cells[name].trim().into(), id: id(cells).unwrap_or_default(), team }
    };
    let people = (1..).zip(body).map(person).collect();
    Some(Layout {
        column,
        maximum: number(&first[column + 1]),
        people,
        trusts_ids: name == 0 && team.is_none(),
    })
}

/// The export of a whole course: two columns of names, and `Assignment: Title (Real)`. It has
/// neither the ids of the download nor a maximum.
fn grader_report(rows: &Rows, assignment: Option<&str>) -> Option<Result<Layout>> {
    let is_item = |heading: &str| heading.contains(": ") && heading.ends_with("(Real)");
    rows[0].iter().skip(2).find(|heading| is_item(heading))?;
    let person = |(row, cells): (usize, &Vec<String>)| Person {
        row,
        name: cells[..2].join(" "),
        id: String::new(),
        team: None,
    };
    let people = (1..).zip(&rows[1..]).map(person).collect();
    Some(column_of(&rows[0], is_item, assignment).map(|column| Layout {
        column,
        maximum: None,
        people,
        trusts_ids: false,
    }))
}

/// The one assignment whose heading holds the `wanted` words. `Lab 1` is not taken for `Lab 10`.
fn column_of(
    header: &[String],
    is_assignment: impl Fn(&str) -> bool,
    wanted: Option<&str>,
) -> Result<usize> {
    let all = Vec::from_iter((0..header.len()).filter(|&at| is_assignment(&header[at])));
    let holding = |ending: &str| {
        let wanted = wanted.map_or(String::new(), |wanted| wanted.to_lowercase() + ending);
        Vec::from_iter(
            all.iter().copied().filter(|&at| header[at].to_lowercase().contains(&wanted)),
        )
    };
    if let ([only], _) | (_, [only]) = (&holding("")[..], &holding(" (")[..]) {
        return Ok(*only);
    }
    let listed = Vec::from_iter(all.iter().map(|&at| format!("`{}`", header[at])));
    let message = match wanted {
        _ if all.is_empty() => return Err(CliError::usage("the sheet has no assignment")),
        Some(wanted) => format!("`{wanted}` is not the name of just one assignment in the sheet"),
        None => "the sheet has several assignments".into(),
    };
    Err(CliError::usage(message)
        .hint(format!("choose with `--column`, from {}", listed.join(", "))))
}

/// Both sites write a decimal comma in languages that have one. The last mark is the decimal one.
pub fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.trim().rsplit_once([',', '.']).unwrap_or((cell.trim(), "0"));
    format!("{}.{fraction}", whole.replace([',', '.', ' '], ""))
        .parse()
        .ok()
        .filter(|_| !whole.is_empty())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
