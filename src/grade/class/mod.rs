//! The marks of a class, for people and for autograders. Names and whatever a chart printed are
//! data: in none of these can they become a formula or markup.

mod autograders;
mod page;
mod summary;

pub(crate) use self::autograders::{gradescope, junit};
use super::feedback::on_one_line;
use super::{Grader, Question, Report, Standing};
use crate::base::{tabular, words};

/// A test's name is cut short in a terminal, where its column holds only a number.
const MAX_HEADING: usize = 13;

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Class {
    pub students: Vec<Student>,
}

#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Student {
    pub name: String,
    /// What their course knows them by, if that is known.
    pub id: String,
    /// What the names of their files start with, which says no more than `name` and `id` do.
    pub prefixes: Vec<String>,
    /// One for each chart that they handed in.
    pub reports: Vec<Report>,
    /// The names of their files that are not charts.
    pub other_files: Vec<String>,
}

/// What each row of a table is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rows {
    Files,
    Students,
}

impl Student {
    /// The report that counts: the best, or one that will be if its review goes well.
    pub fn best(&self) -> Option<&Report> {
        let rank = |it: &Report| (it.best_case(), it.score(), it.standing != Standing::Error);
        let is_better = |one: &&Report, other: &&Report| rank(other) > rank(one);
        self.reports.iter().reduce(|best, next| if is_better(&best, &next) { next } else { best })
    }

    fn standing(&self) -> Standing {
        self.best().map_or(Standing::Missing, |best| best.standing)
    }

    /// A file's name, as the student gave it.
    fn own_name<'a>(&self, file: &'a str) -> &'a str {
        let names = self.prefixes.iter().filter_map(|it| file.strip_prefix(it));
        names.min_by_key(|it| it.len()).unwrap_or(file)
    }

    /// One line, on what cost them marks and on which file counted.
    pub fn detail(&self) -> String {
        self.described(|best| &best.detail)
    }

    fn described(&self, part: fn(&Report) -> &String) -> String {
        let Some(best) = self.best() else {
            return match self.other_files.as_slice() {
                [] => "nothing was handed in".into(),
                files => format!("no chart among: {}", words::shorten(&files.join(", "), 200)),
            };
        };
        let count = self.reports.len();
        let choice = (count > 1).then(|| format!("the best of {count} files"));
        let parts = choice.into_iter().chain(Some(part(best).clone()).filter(|it| !it.is_empty()));
        Vec::from_iter(parts).join("; ")
    }
}

impl Class {
    /// In order of their files' names.
    pub fn reports(&self) -> Vec<&Report> {
        let mut all = Vec::from_iter(self.students.iter().flat_map(|student| &student.reports));
        all.sort_by_key(|report| &report.file);
        all
    }

    /// Each question once. The shortest come first, since their replies may settle longer ones.
    pub fn questions(&self) -> Vec<Question> {
        let mut all = Vec::new();
        for report in self.reports() {
            Question::merge(&mut all, report.questions.iter().cloned());
        }
        all.sort_by_key(|question| question.words.split(' ').count());
        all
    }

    /// The students whose marks wait for the reply to this question.
    pub fn waiting_for(&self, question: &Question) -> Vec<&str> {
        let asks = |report: &Report| report.questions.iter().any(|it| it.words == question.words);
        let waiting = self.students.iter().filter(|student| student.reports.iter().any(asks));
        waiting.map(|student| student.name.as_str()).collect()
    }

    pub fn table(&self, rows: Rows, grader: &Grader) -> String {
        let mut rows = self.rows(rows, grader);
        let short = Vec::from_iter(rows[0].iter().map(|it| words::shorten(it, MAX_HEADING)));
        for (heading, own) in rows[0].iter_mut().zip(&short) {
            if short.iter().filter(|other| *other == own).count() == 1 {
                heading.clone_from(own);
            }
        }
        tabular::aligned(&rows)
    }

    /// A sheet of students starts with a byte order mark, without which Excel garbles accents. One
    /// of files is for programs, and has none.
    pub fn csv(&self, rows: Rows, grader: &Grader) -> String {
        let mark = if rows == Rows::Students { "\u{feff}" } else { "" };
        mark.to_owned() + &tabular::csv(&self.rows(rows, grader))
    }

    /// A suite for each file.
    pub fn junit(&self) -> String {
        junit(&self.reports())
    }

    /// `visibility` is one of Gradescope's words for when students see their results.
    pub fn gradescope(&self, visibility: &str) -> String {
        gradescope(&self.reports(), visibility)
    }

    fn rows(&self, rows: Rows, grader: &Grader) -> Vec<Vec<String>> {
        match rows {
            Rows::Files => by_file(self.reports()),
            Rows::Students => self.by_student(grader),
        }
    }

    fn by_student(&self, grader: &Grader) -> Vec<Vec<String>> {
        let nothing = grader.unreadable("", "");
        let tests = nothing.marks.iter().map(|mark| mark.name.as_str());
        let header = ["name", "id", "score", "max_score", "status"].into_iter().chain(tests);
        let row = |student: &Student| {
            let best = student.best().unwrap_or(&nothing);
            let [score, most] = [best.score(), best.max_score()].map(|it| it.to_string());
            let start = [
                student.name.clone(),
                student.id.clone(),
                score,
                most,
                student.standing().to_string(),
            ];
            let marks = best.marks.iter().map(|mark| match mark.standing {
                Standing::Review => mark.standing.to_string(),
                _ => mark.score().to_string(),
            });
            let cells = start.into_iter().chain(marks).chain([
                student.own_name(&best.file).into(),
                student.described(|best| &best.remarks),
            ]);
            cells.map(|cell| on_one_line(&cell)).collect()
        };
        let header = header.chain(["file", "detail"]).map(String::from).collect();
        [header].into_iter().chain(self.students.iter().map(row)).collect()
    }
}

pub(crate) fn by_file<'a>(reports: impl IntoIterator<Item = &'a Report>) -> Vec<Vec<String>> {
    let header = ["file", "score", "max_score", "status", "detail"].map(String::from);
    let row = |report: &Report| {
        let [score, most] = [report.score(), report.max_score()].map(|it| it.to_string());
        [report.file.clone(), score, most, report.standing.to_string(), on_one_line(&report.detail)]
    };
    [header].into_iter().chain(reports.into_iter().map(row)).map(Vec::from).collect()
}
