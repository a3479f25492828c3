//! Finding what a class has handed in. A file that cannot be read fails its own submission, and
//! never the whole command.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::error::{CliError, Result};
use crate::{files, new};

/// Folders that tools make. The YAML in them is not a submission.
const IGNORED_FOLDERS: [&str; 3] = [".git", ".github", "__MACOSX"];

pub struct Submission {
    /// Its path within the folder, with `/` on every system.
    pub name: String,
    path: PathBuf,
    /// Why it is not to be opened.
    refusal: Option<String>,
}

/// Sorted by path, and without the teacher's `own` files if they are among them.
pub fn within<'a>(
    folder: &Path,
    own: impl Iterator<Item = &'a PathBuf>,
) -> Result<Vec<Submission>> {
    fs::read_dir(folder).map_err(|error| CliError::file("read", folder, &error))?;
    let own = Vec::from_iter(own.filter_map(|path| fs::canonicalize(path).ok()));
    let is_own = |path: &Path| fs::canonicalize(path).is_ok_and(|real| own.contains(&real));
    let is_wanted =
        |entry: &DirEntry| !IGNORED_FOLDERS.iter().any(|name| entry.file_name() == *name);
    let entries = WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_wanted);
    let found = entries.filter_map(|entry| {
        let (path, refusal) = match entry {
            Err(error) => (error.path()?.to_owned(), Some(error.io_error()?.kind().to_string())),
            Ok(entry) if entry.file_type().is_dir() || !is_chart(entry.path()) => return None,
            // A link could lead to the model answer, and a pipe could never end.
            Ok(entry) if !entry.file_type().is_file() => {
                (entry.into_path(), Some("it is a link or the like, and not a file".into()))
            }
            Ok(entry) if is_own(entry.path()) => return None,
            Ok(entry) => (entry.into_path(), None),
        };
        let parts = path.strip_prefix(folder).ok()?.iter().map(|part| part.to_string_lossy());
        Some(Submission { name: Vec::from_iter(parts).join("/"), path, refusal })
    });
    let mut found = Vec::from_iter(found);
    found.sort_by(|one, other| (&one.name, &one.path).cmp(&(&other.name, &other.path)));
    Ok(found)
}

/// The names in the folder that led to no submission, apart from the teacher's `own`. Each may be
/// a student who handed in the wrong kind of file, and who would otherwise vanish from the marks.
pub fn left_out<'a>(
    folder: &Path,
    found: &[Submission],
    own: impl Iterator<Item = &'a PathBuf>,
) -> Vec<String> {
    let own = Vec::from_iter(own.filter_map(|path| fs::canonicalize(path).ok()));
    let holds_own = |path: &Path| {
        fs::canonicalize(path).is_ok_and(|real| own.iter().any(|own| own.starts_with(&real)))
    };
    let is_from_a_tool = |name: &str| {
        name.starts_with('.') || name == new::SCHEMA || IGNORED_FOLDERS.contains(&name)
    };
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).sort_by_file_name();
    (entries.into_iter().flatten())
        .filter(|entry| !found.iter().any(|each| each.path.starts_with(entry.path())))
        .filter(|entry| !holds_own(entry.path()))
        .map(|entry| entry.file_name().display().to_string())
        .filter(|name| !is_from_a_tool(name))
        .collect()
}

impl Submission {
    /// Its bytes, or why there are none.
    pub fn read(&self, limit: usize) -> std::result::Result<Vec<u8>, String> {
        self.refusal.clone().map_or(Ok(()), Err)?;
        let bytes = File::open(&self.path).and_then(|file| files::read_from(file, limit));
        bytes.map_err(|error| error.kind().to_string())
    }
}

/// macOS puts a `._` file of its own beside each one that it zips.
fn is_chart(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    lozenge::extensions().any(|known| extension.eq_ignore_ascii_case(known))
        && !name.starts_with(b"._")
}
