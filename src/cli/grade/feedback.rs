//! Pages of feedback: a folder with one for each file, or the zip that Moodle takes back.

use std::io::{self, Cursor, Write};
use std::path::Path;

use lozenge::draw::{Diagram, DiagramOptions};
use lozenge::grade::{Class, Grader, Report, Student};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::students;
use super::submissions::{self, Submission};
use crate::error::{CliError, Result};
use crate::{files, names, terminal};

pub fn to_folder(folder: &Path, class: &Class, found: &[Submission]) -> Result {
    let reports = class.reports();
    let stems = names::of_submissions(reports.iter().map(|report| report.file.as_str()));
    let written = reports.par_iter().zip(stems).map(|(report, stem)| {
        files::write(&folder.join(format!("{stem}.html")), page(report, found))
    });
    CliError::worst_of(written.collect::<Vec<_>>().into_iter())
}

/// A page for each student who handed something in, on the file that counted.
pub fn to_zip(path: &Path, class: &Class, found: &[Submission], grader: &Grader) -> Result {
    let has_files = |it: &&Student| !it.reports.is_empty() || !it.other_files.is_empty();
    let students = Vec::from_iter(class.students.iter().filter(has_files));
    let pages = students.par_iter().map(|student| match student.best() {
        Some(report) => page(report, found),
        None => grader.unreadable(&student.name, &student.detail()).page(None),
    });
    let names = Vec::from_iter(students.iter().map(|student| format!("{}.", student.name)));
    let stems = names::of_submissions(names.iter().map(String::as_str));
    let pack = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for ((student, stem), page) in students.iter().zip(stems).zip(pages.collect::<Vec<_>>()) {
            zip.start_file(entry_name(student, &stem), SimpleFileOptions::default())?;
            zip.write_all(page.as_bytes())?;
        }
        Ok::<_, io::Error>(zip.finish()?.into_inner())
    };
    files::write(path, pack().map_err(|error| CliError::file("write", path, &error))?)?;
    if !students.iter().any(|student| students::is_from_moodle(student)) {
        let message =
            format!("Moodle cannot take {} back, since these are not its names", path.display());
        terminal::warning(&message, Some("mark the zip that “Download all submissions” gives"));
    }
    Ok(())
}

/// Moodle's `importziplib.php` splits a name at each `_`, and wants the id second. Every version
/// takes this form, which has no folder.
fn entry_name(student: &Student, stem: &str) -> String {
    match students::is_from_moodle(student) {
        true => format!(
            "{}_{}_assignsubmission_file_feedback.html",
            stem.replace('_', " ").trim(),
            student.id
        ),
        false => format!("{stem}.html"),
    }
}

/// The chart is loaded again here, so that a class's charts are never all in memory.
fn page(report: &Report, found: &[Submission]) -> String {
    let chart = submissions::named(found, &report.file).and_then(|it| it.load().ok()?.1.value);
    let options = DiagramOptions::default();
    let diagram = chart.as_ref().and_then(|chart| Diagram::new(chart, &options).ok());
    let svg = diagram.map(|diagram| match &report.path {
        Some((_, path)) => diagram.path_svg(path),
        None => diagram.svg(),
    });
    report.page(svg.as_deref())
}
