//! The folder in which a chart opens files.
//!
//! The library has checked each name, so none leads out of the folder. A link could, so none is followed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;
use lozenge::machine::Files;
use lozenge::syntax::Scheme;
use lozenge::{Limits, Source, encode_like};

use crate::error::{CliError, Result};
use crate::{files, open};

#[derive(Args)]
pub struct FolderOption {
    /// Open the chart's files in this folder, and not in its own
    #[arg(long, value_name = "DIR", help_heading = None)]
    files: Option<PathBuf>,
}

pub struct Folder {
    path: PathBuf,
    /// It may have a text file's name, as Notepad would give it.
    chart: PathBuf,
    /// The text that each file was last saved with.
    saved: HashMap<String, String>,
}

impl FolderOption {
    /// A built-in chart has no folder, so it uses the current one, and the files of its tests.
    pub fn open(&self, chart: &Path, source: &Source) -> Result<(Folder, Files)> {
        if let Some(path) = self.files.as_ref().filter(|path| !path.is_dir()) {
            return Err(CliError::usage(format!("there is no folder called {}", path.display())));
        }
        let path = self.files.clone().unwrap_or_else(|| chart.with_file_name(""));
        let mut files = copies_from(path.clone());
        if !chart.is_file() && !open::is_standard_input(chart) {
            files = files.or_samples_of(&Scheme::default().or_tests_of(source));
        }
        Ok((Folder { path, chart: chart.into(), saved: HashMap::new() }, files))
    }
}

pub fn copies_from(folder: PathBuf) -> Files {
    Files::from_folder(move |name| {
        let limits = Limits { file_size: Files::LIMIT, ..Limits::default() };
        let Some(bytes) = read(&folder.join(name)).map_err(|error| files::reason(&error))? else {
            return Ok(None);
        };
        match Source::decode(name, &bytes, &limits) {
            (source, None) => Ok(Some(source.text().into())),
            _ if bytes.len() > Files::LIMIT => {
                Err(format!("it is larger than the limit of {} MB", Files::LIMIT >> 20))
            }
            (source, Some(error)) => Err(format!(
                "its line {} is not UTF-8 text; save it as UTF-8",
                source.position(error.span.start).line
            )),
        }
    })
}

fn read(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::symlink_metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Ok(found) if found.is_symlink() => {
            Err(io::Error::other("it is a link, and no link is followed"))
        }
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        found => {
            found.and_then(|_| files::read_from(fs::File::open(path)?, Files::LIMIT)).map(Some)
        }
    }
}

impl Folder {
    /// Saves each file that has been written and closed, in the encoding that it had.
    pub fn save(&mut self, all: &Files) -> Result {
        let changed = all
            .written()
            .filter(|&(name, text)| self.saved.get(name).is_none_or(|old| old != text));
        let results = Vec::from_iter(changed).into_iter().map(|(name, text)| {
            let path = self.path.join(name);
            let old = read(&path).map_err(|error| CliError::file("write", &path, &error))?;
            self.saved.insert(name.into(), text.into());
            files::check_not_a_chart(&[&self.chart], &path)?;
            files::write(&path, encode_like(text, &old.unwrap_or_default()))
        });
        CliError::worst_of(results)
    }
}
