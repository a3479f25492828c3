//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{CliError, Result};
use crate::terminal;

/// Reads at most `limit + 1` bytes, which is enough to tell that a file is too large.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    File::open(path)
        .and_then(|file| read_from(file, limit))
        .map_err(|error| CliError::file("read", path, &error))
}

pub fn read_from(reader: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
}

pub fn make_folder(path: &Path) -> Result {
    fs::create_dir_all(path).map_err(|error| CliError::file("make", path, &error))
}

/// Refuses to write over one of the charts, by whatever path or link it is reached.
pub fn check_not_a_chart(charts: &[impl AsRef<Path>], output: &Path) -> Result {
    match charts.iter().any(|chart| is_same(output, chart.as_ref())) {
        true => Err(CliError::usage(format!("{} is the chart itself", output.display()))
            .hint("choose another name; nothing was changed")),
        false => Ok(()),
    }
}

/// Whether both paths lead to one file that exists.
pub fn is_same(one: &Path, other: &Path) -> bool {
    fs::canonicalize(one).is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// Writes all of a file or none of it: the content goes beside it, and is then renamed over it.
pub fn write(path: &Path, content: impl AsRef<[u8]>) -> Result {
    replace(path, content.as_ref()).map_err(|error| CliError::file("write", path, &error))
}

fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    // A link is written through, and a device such as /dev/stdout cannot be replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, content);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    // Ending before the rename would leave the hidden file behind.
    let _guard = terminal::defer_interrupt();
    let create = |path: &Path| File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".lozenge-").make_in(folder, create)?;
    file.write_all(content)?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Why a file cannot be used, without the system's error number.
pub fn reason(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".into(),
        io::ErrorKind::IsADirectory => "it is a folder".into(),
        _ => error.to_string().split(" (os error").take(1).collect::<String>().to_lowercase(),
    }
}
