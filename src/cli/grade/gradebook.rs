//! The sheet that Moodle or Canvas exports, read and filled in. Only the cells of marks change.

use std::path::{Path, PathBuf};

use lozenge::Limits;
use lozenge::grade::{Class, Report, Standing, Student};
use unicode_normalization::UnicodeNormalization;

use super::sheets::{self, Layout, Person, Rows};
use crate::error::{CliError, Result};
use crate::{files, open};

const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];
/// Canvas's cells for a student who is excused, or was not set the work.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

pub struct Gradebook {
    path: PathBuf,
    bytes: Vec<u8>,
    separator: u8,
    rows: Rows,
    layout: Layout,
}

impl Gradebook {
    /// `assignment` is part of the heading of the column to fill in.
    pub fn read(path: &Path, assignment: Option<&str>) -> Result<Self> {
        let (bytes, source) = (files::read(path, Limits::default().file_size)?, open::text(path)?);
        let refuse = |why: String| CliError::usage(format!("{}: {why}", path.display()));
        let width =
            |&separator: &u8| records(source.text(), separator).next().map(|(_, it)| it.len());
        let separator = SEPARATORS.into_iter().max_by_key(width).unwrap_or(b',');
        let (lines, rows): (Vec<u64>, Rows) = records(source.text(), separator).unzip();
        if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
            return Err(refuse(format!(
                "line {} has another number of cells than the first",
                lines[odd]
            )));
        }
        let layout = sheets::layout(&rows, assignment).ok_or_else(|| {
            let message = "this is not a sheet of Moodle's or Canvas's that takes marks as numbers";
            let hint = "use the grading worksheet or the export, with no row or column changed";
            refuse(message.into()).hint(hint)
        })??;
        Ok(Self { path: path.into(), bytes, separator, rows, layout })
    }

    /// `grades-marked.csv`, beside `grades.csv`.
    pub fn destination(path: &Path) -> PathBuf {
        let stem = path.file_stem().unwrap_or_default().display();
        path.with_file_name(format!("{stem}-marked.csv"))
    }

    /// Writes a copy with the marks in it, and adds to the class those who handed in nothing. It
    /// gives what the teacher is to be told.
    pub fn fill(&self, class: &mut Class) -> Result<String> {
        let Layout { column, maximum, people, .. } = &self.layout;
        let owners = Vec::from_iter(people.iter().map(|person| self.student_of(person, class)));
        let (mut rows, mut filled) = (self.rows.clone(), 0);
        let (mut changed, mut waiting, mut absent) = (Vec::new(), Vec::new(), Vec::new());
        for (Person { row, name, .. }, owner) in people.iter().zip(&owners) {
            let cell = &mut rows[*row][*column];
            match owner.and_then(|position| class.students[position].best()) {
                _ if EXEMPT.contains(&cell.as_str()) => {}
                None => absent.push(name.as_str()),
                Some(report) if report.standing == Standing::Review => waiting.push(name.as_str()),
                Some(report) => {
                    let mark = scaled(report, *maximum);
                    if sheets::number(cell).is_some_and(|old| old != mark) {
                        changed.push(name.as_str());
                    }
                    (*cell, filled) = (mark.to_string(), filled + 1);
                }
            }
        }
        let is_stranger = |(at, student): &(usize, &Student)| {
            student.best().is_some() && !owners.contains(&Some(*at))
        };
        let strangers = class.students.iter().enumerate().filter(is_stranger);

        let (file, all) = (Self::destination(&self.path), people.len());
        let scale = maximum.map_or(String::new(), |maximum| format!(", out of {maximum}"));
        let mut said =
            format!("{} has marks for {filled} of {all} students{scale}.\n", file.display());
        for (what, names) in [
            ("Left alone, awaiting review", waiting),
            ("Left alone, with no chart", absent),
            ("An earlier mark was replaced", changed),
            (
                "Marked, but not found in the sheet",
                strangers.map(|it| it.1.name.as_str()).collect(),
            ),
        ] {
            said.extend((!names.is_empty()).then(|| format!("  {what}: {}\n", names.join("; "))));
        }
        self.enrol(class, &owners);
        files::write(&file, self.encode(&rows)).map(|()| said)
    }

    /// Spells each name as the sheet does, and adds those who are only in the sheet.
    fn enrol(&self, class: &mut Class, owners: &[Option<usize>]) {
        for (person, owner) in self.layout.people.iter().zip(owners) {
            match owner.map(|position| &mut class.students[position]) {
                Some(student) if person.is_in_team(student) => {}
                Some(student) => student.name.clone_from(&person.name),
                None => {
                    let mut student = Student::default();
                    (student.name, student.id) = (person.name.clone(), person.id.clone());
                    class.students.push(student);
                }
            }
        }
        class.students.sort_by_cached_key(|student| letters(&student.name));
    }

    /// With the separator, the encoding and the line ends that the sheet came with.
    fn encode(&self, rows: &Rows) -> Vec<u8> {
        let mut writer =
            csv::WriterBuilder::new().delimiter(self.separator).from_writer(Vec::new());
        rows.iter().for_each(|row| _ = writer.write_record(row));
        let text = writer.into_inner().unwrap_or_default();
        lozenge::encode_like(&String::from_utf8_lossy(&text), &self.bytes)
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
        let namesakes =
            self.layout.people.iter().filter(|other| is_same_name(&other.name, &person.name));
        let by_name = |it: &Student| {
            (it.id.is_empty() || person.id.is_empty()) && is_same_name(&it.name, &person.name)
        };
        let only = |test: &dyn Fn(&Student) -> bool| {
            let mut found = (0..class.students.len()).filter(|&at| test(&class.students[at]));
            found.next().filter(|_| found.next().is_none())
        };
        let by_team = only(&|student| person.is_in_team(student));
        by_team
            .or_else(|| only(&by_id))
            .or_else(|| only(&by_name).filter(|_| namesakes.count() == 1))
    }
}

impl Person {
    /// Whether this "student" is their team, which handed in one piece of work.
    fn is_in_team(&self, student: &Student) -> bool {
        self.team.as_ref().is_some_and(|team| letters(team) == letters(&student.name))
    }
}

/// To two places, which is what both sites keep.
fn scaled(report: &Report, maximum: Option<f64>) -> f64 {
    let most = report.max_score();
    let scale = maximum.filter(|_| most > 0.0).map_or(1.0, |maximum| maximum / most);
    (report.score() * scale * 100.0).round() / 100.0
}

/// Each row that is not blank, and its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u64, Vec<String>)> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true);
    // Reading fails only on bytes that are not text, and these are.
    let all = reader.from_reader(text.as_bytes()).into_records().flatten();
    let filled = all.filter(|record| record.iter().any(|cell| !cell.trim().is_empty()));
    filled.map(|it| {
        (it.position().map_or(0, csv::Position::line), it.iter().map(String::from).collect())
    })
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
