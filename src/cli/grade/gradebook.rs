//! The sheet that Moodle or Canvas exports, read and filled in. Only the cells of marks change.
//!
//! The layouts follow Moodle's `mod/assign/gradingtable.php` and `grade/export/txt`, and Canvas's
//! `lib/gradebook_exporter.rb`. Moodle translates its headings, so its worksheet is known by its shape.

use std::path::{Path, PathBuf};

use lozenge::Limits;
use lozenge::grade::{Class, Standing, Student};
use unicode_normalization::UnicodeNormalization;

use crate::error::{CliError, Result};
use crate::{files, open, terminal};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Canvas's cells for a student who is excused, or was not set the work.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

type Rows = Vec<Vec<String>>;

pub struct Gradebook {
    path: PathBuf,
    bytes: Vec<u8>,
    separator: u8,
    rows: Rows,
    layout: Layout,
}

struct Layout {
    /// The column for the marks.
    column: usize,
    /// What the site marks this work out of, if the sheet says.
    maximum: Option<f64>,
    people: Vec<Person>,
    /// Moodle numbers a team as it does a student, so there an id alone does not say who is meant.
    trusts_ids: bool,
}

struct Person {
    row: usize,
    name: String,
    id: String,
    team: Option<String>,
}

impl Gradebook {
    /// `assignment` is part of the heading of the column to fill in.
    pub fn read(path: &Path, assignment: Option<&str>) -> Result<Self> {
        let (bytes, source) = (files::read(path, Limits::default().file_size)?, open::text(path)?);
        let refuse = |why: String| CliError::usage(format!("{}: {why}", path.display()));
        let width = |&separator: &u8| {
            records(source.text(), separator).next().and_then(|it| Some(it.ok()?.len()))
        };
        let separator = SEPARATORS.into_iter().max_by_key(width).unwrap_or(b',');
        let rows: Rows =
            records(source.text(), separator).collect::<csv::Result<_>>().map_err(|error| {
                let line = error.position().map_or(0, csv::Position::line);
                refuse(format!("line {line} has another number of cells than the first"))
            })?;
        let layout = [canvas, worksheet, grader_report]
            .iter()
            .find_map(|it| it(rows.first().and(Some(&rows))?, assignment));
        let layout = layout.ok_or_else(|| {
            refuse("this is not a sheet of Moodle's or Canvas's that takes marks as numbers".into())
                .hint("use Moodle's “Download grading worksheet”, or Canvas's “Export” in Grades")
        })??;
        Ok(Self { path: path.into(), bytes, separator, rows, layout })
    }

    /// `grades-marked.csv`, beside `grades.csv`.
    pub fn destination(path: &Path) -> PathBuf {
        let stem = path.file_stem().unwrap_or_default().display();
        path.with_file_name(format!("{stem}-marked.csv"))
    }

    /// Adds those who handed in nothing, and spells each name as the sheet does.
    pub fn enrol(&self, class: &mut Class) {
        let owners = Vec::from_iter(self.layout.people.iter().map(|it| self.student_of(it, class)));
        for (person, owner) in self.layout.people.iter().zip(owners) {
            match owner.map(|position| &mut class.students[position]) {
                Some(student) if person.team.as_ref() == Some(&student.name) => {}
                Some(student) => student.name.clone_from(&person.name),
                None => {
                    let mut student = Student::default();
                    (student.name, student.id) = (person.name.clone(), person.id.clone());
                    class.students.push(student);
                }
            }
        }
        class.students.sort_by_key(|student| letters(&student.name));
    }

    /// Writes a copy with the marks in it, and says which students it has left for the teacher.
    pub fn fill(&self, class: &Class) -> Result {
        let (mut rows, Layout { column, maximum, people, .. }) = (self.rows.clone(), &self.layout);
        let (mut is_placed, mut filled) = (vec![false; class.students.len()], 0);
        let (mut changed, mut waiting, mut absent) = (Vec::new(), Vec::new(), Vec::new());
        for person in people {
            let owner =
                self.student_of(person, class).inspect(|&position| is_placed[position] = true);
            let cell = &mut rows[person.row][*column];
            match owner.and_then(|position| class.students[position].best()) {
                _ if EXEMPT.contains(&cell.as_str()) => {}
                None => absent.push(person.name.as_str()),
                Some(report) if report.standing == Standing::Review => {
                    waiting.push(person.name.as_str())
                }
                Some(report) => {
                    let most = report.max_score();
                    let scale =
                        maximum.filter(|_| most > 0.0).map_or(1.0, |maximum| maximum / most);
                    let mark = (report.score() * scale * 100.0).round() / 100.0;
                    changed.extend(
                        number(cell).filter(|&old| old != mark).and(Some(person.name.as_str())),
                    );
                    (*cell, filled) = (mark.to_string(), filled + 1);
                }
            }
        }
        let strangers = class
            .students
            .iter()
            .zip(is_placed)
            .filter(|(it, placed)| !placed && it.best().is_some());
        let strangers = Vec::from_iter(strangers.map(|(student, _)| student.name.as_str()));

        let mut writer =
            csv::WriterBuilder::new().delimiter(self.separator).from_writer(Vec::new());
        rows.iter().for_each(|row| _ = writer.write_record(row));
        let text = String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned();
        let destination = Self::destination(&self.path);
        files::write(&destination, lozenge::encode_like(&text, &self.bytes))?;

        let scale = maximum.map_or(String::new(), |maximum| format!(", out of {maximum}"));
        let mut said = format!(
            "{} has marks for {filled} of {} students{scale}.\n",
            destination.display(),
            people.len()
        );
        for (what, names) in [
            ("Left alone, awaiting review", waiting),
            ("Left alone, with no chart", absent),
            ("An earlier mark was replaced", changed),
            ("Marked, but not found in the sheet", strangers),
        ] {
            said.extend((!names.is_empty()).then(|| format!("  {what}: {}\n", names.join("; "))));
        }
        terminal::remark(&terminal::sanitize(&said, &['\n']));
        Ok(())
    }

    /// The position of the student whose mark goes in this row. Namesakes are never guessed at.
    fn student_of(&self, person: &Person, class: &Class) -> Option<usize> {
        let shares_a_word = |student: &Student| {
            let words = person.name.split([' ', ',']).map(letters);
            words.filter(|word| !word.is_empty()).any(|word| letters(&student.name).contains(&word))
        };
        let by_id = |it: &Student| {
            !it.id.is_empty() && it.id == person.id && (self.layout.trusts_ids || shares_a_word(it))
        };
        let by_team = |it: &Student| {
            person.team.as_ref().is_some_and(|team| letters(team) == letters(&it.name))
        };
        let namesakes =
            self.layout.people.iter().filter(|other| is_same_name(&other.name, &person.name));
        let by_name = |it: &Student| {
            (it.id.is_empty() || person.id.is_empty()) && is_same_name(&it.name, &person.name)
        };
        let only = |test: &dyn Fn(&Student) -> bool| {
            let mut found = (0..class.students.len()).filter(|&at| test(&class.students[at]));
            found.next().filter(|_| found.next().is_none())
        };
        only(&by_id)
            .or_else(|| only(&by_team))
            .or_else(|| only(&by_name).filter(|_| namesakes.count() == 1))
    }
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
fn worksheet(rows: &Rows, _: Option<&str>) -> Option<Result<Layout>> {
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
    let names = std::collections::HashSet::<&String>::from_iter(body.iter().map(|row| &row[1]));
    let name = usize::from(column > 2 && header[1] != "Status" && 2 * names.len() > body.len());
    let team = header.iter().position(|heading| heading == "Group");
    let person = |(row, cells): (usize, &Vec<String>)| {
        let team = team.map(|at| cells[at].clone()).filter(|team| !team.is_empty());
        Person { row, name: cells[name].clone(), id: id(cells).unwrap_or_default(), team }
    };
    let people = (1..).zip(body).map(person).collect();
    Some(Ok(Layout {
        column,
        maximum: number(&first[column + 1]),
        people,
        trusts_ids: name == 0 && team.is_none(),
    }))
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

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<Vec<String>>> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .from_reader(text.as_bytes());
    reader.into_records().map(|record| Ok(record?.iter().map(String::from).collect()))
}

/// Both sites write a decimal comma in languages that have one. The last mark is the decimal one.
fn number(cell: &str) -> Option<f64> {
    let (whole, fraction) = cell.trim().rsplit_once([',', '.']).unwrap_or((cell.trim(), "0"));
    format!("{}.{fraction}", whole.replace([',', '.', ' '], ""))
        .parse()
        .ok()
        .filter(|_| !whole.is_empty())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The sites drop punctuation from the names of files, and folders are often named without accents.
fn letters(name: &str) -> String {
    name.nfd().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// In any order of the words.
fn is_same_name(one: &str, other: &str) -> bool {
    let words = |name: &str| {
        let mut words =
            Vec::from_iter(name.split([' ', ',', '_']).map(letters).filter(|it| !it.is_empty()));
        words.sort();
        words
    };
    letters(one) == letters(other) || words(one) == words(other)
}
