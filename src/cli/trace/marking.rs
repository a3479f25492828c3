//! `lozenge trace --mark`: one student's table, or a folder of them.

use std::fs::{self, File};
use std::path::Path;

use lozenge::trace::Table;
use lozenge::{Limits, Source};
use walkdir::{DirEntry, WalkDir};

use crate::error::{CliError, Result};
use crate::grade::submissions::{self, NOT_A_FILE};
use crate::{files, open, terminal};

const EXTENSIONS: [&str; 6] = ["csv", "tsv", "md", "markdown", "txt", "json"];

pub fn one(table: &Table, file: &Path) -> Result {
    let source = open::text(file)?;
    let Some(marking) = table.mark(source.text()) else {
        let hint = format!("one row must name the columns: {}", table.headings().join(", "));
        let message = format!("{} has no header row for this table", source.name());
        terminal::error(&message, Some(&hint));
        return Err(CliError::Chart);
    };
    terminal::print(marking.to_string());
    if marking.is_all_right() { Ok(()) } else { Err(CliError::Chart) }
}

/// Every file gets a row, even one that is no table, so that no student is left out unseen.
pub fn all(table: &Table, folder: &Path) -> Result<Table> {
    fs::read_dir(folder).map_err(|error| CliError::file("read", folder, &error))?;
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !submissions::is_ignored(&name)
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let name = |path: &Path| submissions::name_within(folder, path);
    let found = entries.filter_entry(is_wanted).filter_map(|entry| match entry {
        Ok(entry) if submissions::has_files(&entry) => None,
        Ok(entry) => Some((name(entry.path()), text(&entry))),
        Err(error) => Some((name(error.path()?), Err(files::reason(error.io_error()?)))),
    });
    let mut found = found.peekable();
    if found.peek().is_none() {
        return Err(CliError::usage(format!("there are no files in {}", folder.display())));
    }
    Ok(table.mark_all(found))
}

fn text(entry: &DirEntry) -> std::result::Result<String, String> {
    let (name, limits) = (entry.file_name().to_string_lossy(), Limits::default());
    match entry.file_type() {
        kind if kind.is_dir() => return Err("the folder is empty".into()),
        kind if !kind.is_file() => return Err(NOT_A_FILE.into()),
        _ if EXTENSIONS.iter().any(|it| submissions::has_extension(&name, it)) => {}
        _ => return Err("only a table in CSV, Markdown or plain text can be marked".into()),
    }
    let bytes = File::open(entry.path()).and_then(|it| files::read_from(it, limits.file_size));
    match Source::decode(&name, &bytes.map_err(|error| files::reason(&error))?, &limits) {
        (source, None) => Ok(source.text().into()),
        (_, Some(refusal)) => Err(refusal.message),
    }
}
