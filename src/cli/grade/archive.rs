//! Reading zips, and the zips in them. Charts are unpacked into memory and never to disk, so a name
//! in a zip is only ever a label, whatever `../` it holds.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::Path;

use lozenge::Limits;
use zip::ZipArchive;

use super::submissions::{self, Content, NOT_A_FILE, Submission, Wanted};
use crate::error::{CliError, Result};
use crate::files;

const MEGABYTE: usize = 1 << 20;
/// The charts of a class, which are all in memory at once.
const MAX_CLASS: usize = 256 * MEGABYTE;
/// The charts and the zips in one student's zip. That zip itself may be as large again.
const MAX_STUDENT: usize = 32 * MEGABYTE;
const MAX_ENTRIES: usize = 2_000;
/// Each chart has a budget of time, so their number bounds a student's.
const MAX_CHARTS: usize = 50;
/// A student's zip, a zip in that, and a zip in that.
const MAX_DEPTH: usize = 3;

/// What may still be unpacked.
pub struct Room {
    bytes: usize,
    entries: usize,
    charts: usize,
}

/// Why a zip is not read, as the end of a sentence about it.
type Refusal = String;

impl Room {
    pub fn for_class() -> Self {
        Self { bytes: MAX_CLASS, entries: usize::MAX, charts: usize::MAX }
    }

    fn keep(&mut self, found: &[Submission]) -> Result {
        let size = |it: &Submission| {
            if let Content::Unpacked(bytes) = &it.content { bytes.len() } else { 0 }
        };
        self.bytes = self.bytes.checked_sub(found.iter().map(size).sum()).ok_or_else(|| {
            let message = format!("the charts unpack to more than {} MB", MAX_CLASS / MEGABYTE);
            CliError::usage(message).hint("mark the class in parts")
        })?;
        Ok(())
    }
}

/// What is in the zip that a course's site has downloaded.
pub fn of_class(path: &Path, wanted: Wanted) -> Result<Vec<Submission>> {
    let file = File::open(path).map_err(|error| CliError::file("read", path, &error))?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|_| {
        let message = format!("{} is not a folder, and not a whole zip", path.display());
        CliError::usage(message).hint("give the folder of submissions, or download their zip again")
    })?;
    let (mut found, mut room) = (Vec::new(), Room::for_class());
    for index in 0..zip.len() {
        let Some(entry) = unpack(&mut zip, index, "", wanted) else { continue };
        match entry.content {
            Content::Unpacked(bytes) if submissions::is_zip(&entry.name) => {
                found.extend(of_student(entry.name, Ok(Cursor::new(bytes)), wanted, &mut room)?);
            }
            _ => {
                room.keep(std::slice::from_ref(&entry))?;
                found.push(entry);
            }
        }
    }
    Ok(found)
}

/// What is in one student's zip. One that is damaged or too large is one refused submission.
pub fn of_student(
    name: String,
    file: io::Result<impl Read + Seek>,
    wanted: Wanted,
    class: &mut Room,
) -> Result<Vec<Submission>> {
    let mut room = Room { bytes: MAX_STUDENT, entries: MAX_ENTRIES, charts: MAX_CHARTS };
    let file = file.map_err(|error| error.kind().to_string());
    let found = match file.and_then(|file| nested(&name, file, 1, wanted, &mut room)) {
        Ok(found) if found.is_empty() => vec![Submission::new(name, Content::NotAChart)],
        Ok(found) => found,
        Err(reason) => vec![Submission::refused(name, reason)],
    };
    class.keep(&found).map(|()| found)
}

fn nested(
    name: &str,
    file: impl Read + Seek,
    depth: usize,
    wanted: Wanted,
    room: &mut Room,
) -> std::result::Result<Vec<Submission>, Refusal> {
    let spend = |left: &mut usize, amount: usize, limit: String| {
        *left = left.checked_sub(amount).ok_or(format!("it holds more than {limit}"))?;
        Ok::<_, Refusal>(())
    };
    let mut zip = ZipArchive::new(file).map_err(|_| "it is not a whole zip")?;
    spend(&mut room.entries, zip.len(), format!("{MAX_ENTRIES} files"))?;
    let mut found = Vec::new();
    for index in 0..zip.len() {
        let Some(entry) = unpack(&mut zip, index, &format!("{name}/"), wanted) else { continue };
        if let Content::Unpacked(bytes) = &entry.content {
            spend(&mut room.bytes, bytes.len(), format!("{} MB", MAX_STUDENT / MEGABYTE))?;
        }
        match entry.content {
            Content::Unpacked(bytes) if submissions::is_zip(&entry.name) => {
                let inner = match depth < MAX_DEPTH {
                    true => nested(&entry.name, Cursor::new(bytes), depth + 1, wanted, room),
                    false => Err(format!("it is more than {MAX_DEPTH} zips deep")),
                };
                found
                    .extend(inner.unwrap_or_else(|why| vec![Submission::refused(entry.name, why)]));
            }
            _ => {
                spend(&mut room.charts, entry.is_chart().into(), format!("{MAX_CHARTS} charts"))?;
                found.push(entry);
            }
        }
    }
    Ok(found)
}

/// One entry, with its bytes if it is a chart or a zip. There is none for a folder or a tool's file.
fn unpack(
    zip: &mut ZipArchive<impl Read + Seek>,
    index: usize,
    prefix: &str,
    wanted: Wanted,
) -> Option<Submission> {
    let entry = zip.by_index_raw(index).ok()?;
    // Some versions of Windows write their own separator.
    let path = entry.name().ok()?.replace('\\', "/");
    if path.ends_with('/') || path.split('/').any(submissions::is_ignored) {
        return None;
    }
    let (is_link, is_locked) = (entry.is_symlink(), entry.encrypted());
    drop(entry);
    let is_zip = submissions::is_zip(&path);
    let limit = if is_zip { MAX_STUDENT } else { Limits::default().file_size };
    let mut read = || files::read_from(zip.by_index(index)?, limit);
    let content = match () {
        _ if !is_zip && !wanted.is_chart(&path) => Content::NotAChart,
        _ if is_link => Content::Refused(NOT_A_FILE.into()),
        _ if is_locked => Content::Refused("it is locked with a password".into()),
        _ => match read() {
            Ok(bytes) if bytes.len() <= limit => Content::Unpacked(bytes),
            Ok(_) => Content::Refused(format!("it is larger than {} MB", limit / MEGABYTE)),
            Err(_) => Content::Refused("it is damaged, or packed in an unusual way".into()),
        },
    };
    Some(Submission::new(format!("{prefix}{}", path.trim_start_matches('/')), content))
}
