//! The text files of a run, held in memory.
//!
//! A machine never writes to a disk, so it can be cloned, and a run that fails loses nothing. What
//! is written reaches a file when that is closed, and the host decides whether to save it.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use crate::base::{Code, FILE_BYTES, FILES, words};
use crate::lang::{Fault, Result, files};
use crate::syntax::{Mode, Scheme, quote};

/// A file's text if it exists, or else why it cannot be used.
type Lookup = std::result::Result<Option<String>, String>;

/// Each file is fetched only once, so that a run that is replayed reads what it read before.
struct Folder {
    read: Arc<dyn Fn(&str) -> Lookup + Send + Sync + RefUnwindSafe>,
    fetched: Mutex<BTreeMap<String, Lookup>>,
}

/// The files that a chart can open, and those that it has written.
#[derive(Clone, Default)]
pub struct Files {
    closed: BTreeMap<String, File>,
    open: Vec<OpenFile>,
    folder: Option<Arc<Folder>>,
    /// Of all that is held.
    bytes: usize,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum FileStatus {
    Given,
    Reading { lines: usize },
    Writing,
    Written,
}

#[derive(Debug, Clone, Default)]
struct File {
    /// Clones of a machine share it, until one of them adds to it.
    text: Arc<String>,
    is_written: bool,
}

#[derive(Debug, Clone)]
struct OpenFile {
    name: String,
    mode: Mode,
    /// What has been read, in bytes and in lines.
    offset: usize,
    lines: usize,
    written: String,
}

impl Files {
    /// The most bytes that all the files of a run may have.
    pub const LIMIT: usize = FILE_BYTES;

    /// Asks `read` for a file by its name, when it is first opened. That gives its text if it exists,
    /// or else why it cannot be used, as in "it is a link".
    pub fn from_folder(
        read: impl Fn(&str) -> Lookup + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        let folder = Folder { read: Arc::new(read), fetched: Mutex::default() };
        Self { folder: Some(Arc::new(folder)), ..Self::default() }
    }

    /// No files but those of its folder, which are to be fetched afresh.
    pub(crate) fn refreshed(&self) -> Self {
        let folder =
            |old: &Arc<Folder>| Folder { read: Arc::clone(&old.read), fetched: Mutex::default() };
        Self { folder: self.folder.as_ref().map(folder).map(Arc::new), ..Self::default() }
    }

    /// With the files of the first test that has any, wherever it has none of that name.
    pub fn or_samples_of(mut self, tests: &Scheme) -> Self {
        for (name, text) in tests
            .setups()
            .iter()
            .find(|it| !it.files.is_empty())
            .into_iter()
            .flat_map(|it| &it.files)
        {
            if !self.closed.contains_key(name) {
                let own = self.fetch(name).ok().flatten();
                self.insert(name, own.as_ref().unwrap_or(text));
            }
        }
        self
    }

    fn fetch(&self, name: &str) -> Lookup {
        let Some(folder) = &self.folder else { return Ok(None) };
        let mut fetched = folder.fetched.lock().unwrap_or_else(PoisonError::into_inner);
        fetched.entry(name.into()).or_insert_with(|| (folder.read)(name)).clone()
    }

    /// Adds a file as an editor may have saved it: with any line ending, and perhaps none at its end.
    pub fn insert(&mut self, name: &str, text: &str) {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let text = Arc::new(String::from_iter(lines.flat_map(|line| [line, "\n"])));
        self.bytes += text.len();
        let old = self.closed.insert(name.into(), File { text, is_written: false });
        self.bytes -= old.map_or(0, |old| old.text.len());
    }

    /// The name and the text of each file that has been written and closed.
    pub fn written(&self) -> impl Iterator<Item = (&str, &str)> {
        let written = self.closed.iter().filter(|(_, file)| file.is_written);
        written.map(|(name, file)| (name.as_str(), file.text.as_str()))
    }

    /// Every file by its name. One that is open for writing is as it will be once it is closed.
    pub(crate) fn all(&self) -> BTreeMap<&str, (FileStatus, [&str; 2])> {
        let closed = self.closed.iter().map(|(name, file)| {
            let status = if file.is_written { FileStatus::Written } else { FileStatus::Given };
            (name.as_str(), (status, [file.text.as_str(), ""]))
        });
        let open = self.open.iter().map(|open| {
            let kept = self.closed.get(&open.name).filter(|_| open.mode != Mode::Write);
            let status = if open.mode == Mode::Read {
                FileStatus::Reading { lines: open.lines }
            } else {
                FileStatus::Writing
            };
            (open.name.as_str(), (status, [kept.map_or("", |file| &file.text), &open.written]))
        });
        closed.chain(open).collect()
    }

    pub(super) fn size(&self) -> usize {
        self.bytes
    }

    /// Checks that a file can be opened, and fetches it from the folder if that has not been done.
    pub(super) fn prepare(&mut self, name: &str, mode: Mode) -> Result<()> {
        files::check_name(name)?;
        let fault =
            |reason: &str| Fault::new(Code::BadFile, format!("{} {reason}", quote(name))).blame(0);
        if self.open.iter().any(|open| open.name == name) {
            return Err(
                fault("is open already").hint("add a `close` step before it is opened again")
            );
        }
        if self.closed.contains_key(name) {
            return Ok(());
        }
        let unsaved = self.open.iter().filter(|open| !self.closed.contains_key(&open.name));
        if self.closed.len() + unsaved.count() >= FILES {
            let message = format!("this would pass the limit of {FILES} files in one run");
            return Err(
                Fault::new(Code::FileLimit, message).hint("is it in a loop that never ends?")
            );
        }
        match self
            .fetch(name)
            .map_err(|reason| fault(&format!("cannot be opened, since {reason}")))?
        {
            Some(text) if self.bytes + text.len() > FILE_BYTES => return Err(too_large()),
            Some(text) => self.insert(name, &text),
            None if mode == Mode::Read => return Err(self.missing(name)),
            None => {}
        }
        Ok(())
    }

    fn missing(&self, name: &str) -> Fault {
        let hint = match words::nearest(name, self.closed.keys().map(String::as_str)) {
            Some(near) => format!("did you mean {}?", quote(near)),
            None if self.folder.is_some() => {
                "put it in the chart's folder; to make a new file, add `mode: write`".into()
            }
            None => {
                "a chart has only the files that it is given, as by `files:` in a test; to make a new one, add `mode: write`"
                    .into()
            }
        };
        Fault::new(Code::BadFile, format!("there is no file called {}", quote(name)))
            .hint(hint)
            .blame(0)
    }

    pub(super) fn open(&mut self, name: &str, mode: Mode) {
        self.open.push(OpenFile {
            name: name.into(),
            mode,
            offset: 0,
            lines: 0,
            written: String::new(),
        });
    }

    /// Closes the file of this name, or those that are open for reading or for writing, or all.
    pub(super) fn close(&mut self, name: Option<&str>, mode: Option<Mode>) -> Result<()> {
        if let Some(name) = name.filter(|&name| self.open.iter().all(|open| open.name != name)) {
            return Err(Fault::new(Code::BadFile, format!("{} is not open", quoted(name))));
        }
        let is_meant = |open: &mut OpenFile| {
            name.is_none_or(|name| name == open.name)
                && mode.is_none_or(|mode| open.mode.serves_as(mode))
        };
        for open in self.open.extract_if(.., is_meant).filter(|open| open.mode != Mode::Read) {
            let file = self.closed.entry(open.name).or_default();
            file.is_written = true;
            if open.mode == Mode::Append {
                Arc::make_mut(&mut file.text).push_str(&open.written);
            } else {
                self.bytes -= std::mem::replace(&mut file.text, open.written.into()).len();
            }
        }
        Ok(())
    }

    /// The position of the open file that a step means.
    pub(super) fn find(&self, name: Option<&str>, mode: Mode) -> Result<usize> {
        let purpose = if mode == Mode::Read { "reading" } else { "writing" };
        let is_meant = |open: &OpenFile| {
            open.mode.serves_as(mode) && name.is_none_or(|name| name == open.name)
        };
        let mut meant = self.open.iter().enumerate().filter(|(_, open)| is_meant(open));
        Err(match (meant.next(), meant.next(), name) {
            (Some((position, _)), None, _) => return Ok(position),
            (Some((_, first)), ..) => {
                Fault::new(Code::BadFile, format!("more than one file is open for {purpose}")).hint(
                    format!(
                        "say which, with `file: {0}` under the step, or with `eof({0})`",
                        quote(&first.name)
                    ),
                )
            }
            (None, _, Some(name)) => {
                Fault::new(Code::BadFile, format!("{} is not open for {purpose}", quoted(name)))
            }
            (None, _, None) if mode == Mode::Read => files::none_to_read(),
            (None, _, None) => files::none_to_write(),
        })
    }

    pub(super) fn next_line(&self, file: usize) -> Option<&str> {
        let open = &self.open[file];
        self.closed[&open.name].text[open.offset..].split_terminator('\n').next()
    }

    pub(super) fn is_at_end(&self, file: usize) -> bool {
        let open = &self.open[file];
        open.offset >= self.closed[&open.name].text.len()
    }

    pub(super) fn skip(&mut self, file: usize, line_length: usize) {
        let open = &mut self.open[file];
        open.offset = (open.offset + line_length + 1).min(self.closed[&open.name].text.len());
        open.lines += 1;
    }

    /// `line 3 of "marks.txt"`, for the line that is next.
    pub(super) fn place(&self, file: usize) -> String {
        let open = &self.open[file];
        format!("line {} of {}", words::thousands(open.lines as u64 + 1), quote(&open.name))
    }

    /// The number of the first empty line among those read so far and the next.
    pub(super) fn first_empty_line(&self, file: usize) -> Option<usize> {
        let open = &self.open[file];
        let mut lines = self.closed[&open.name].text.lines().take(open.lines + 1);
        lines.position(|line| line.trim().is_empty()).map(|position| position + 1)
    }

    pub(super) fn write(&mut self, file: usize, text: &str) -> Result<()> {
        if self.bytes + text.len() > FILE_BYTES {
            return Err(too_large().hint("is it in a loop that never ends?"));
        }
        self.bytes += text.len();
        self.open[file].written.push_str(text);
        Ok(())
    }
}

fn too_large() -> Fault {
    Fault::new(
        Code::FileLimit,
        format!("this would pass the limit of {} of files", words::bytes(FILE_BYTES)),
    )
}

/// A name that has not been checked, and so may be long.
fn quoted(name: &str) -> String {
    quote(&words::shorten(name, 60))
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Files")
            .field("closed", &self.closed)
            .field("open", &self.open)
            .finish_non_exhaustive()
    }
}
