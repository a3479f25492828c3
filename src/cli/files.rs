//! Reading and writing whole files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{CliError, Result};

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
