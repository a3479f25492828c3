//! Finding what a class has handed in, in a folder or in a zip. A file that cannot be read fails its
//! own submission, and never the whole command.

use std::borrow::Cow;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use clap::Args;
use lozenge::{Chart, Limits, Loaded, Source};
use walkdir::{DirEntry, WalkDir};

use super::archive;
use crate::error::{CliError, Result};
use crate::{files, new};

/// Folders that tools make. The YAML in them is not a submission.
const IGNORED_FOLDERS: [&str; 3] = [".git", ".github", "__MACOSX"];
const MARKDOWN: [&str; 2] = ["md", "markdown"];
pub const NOT_A_FILE: &str = "it is a link or the like, and not a file";

pub struct Submission {
    /// Its path within the folder and within any zips, with `/` on every system.
    pub name: String,
    pub content: Content,
    /// Which diagram to mark, if it is a drawing.
    diagram: Option<usize>,
}

/// Which files are marked.
#[derive(Args, Clone, Copy)]
pub struct Wanted {
    /// Also mark drawings: draw.io and Mermaid files, and Markdown with a diagram, but no README
    #[arg(long)]
    drawings: bool,

    /// In each drawing, mark this diagram, counting from 1
    #[arg(long, value_name = "N", requires = "drawings")]
    pub diagram: Option<usize>,
}

pub enum Content {
    OnDisk(PathBuf),
    Unpacked(Vec<u8>),
    /// Why it is not to be opened.
    Refused(String),
    /// A PDF, say, or an empty folder. It is kept so that its student does not vanish.
    NotAChart,
}

/// Sorted by name, and without the teacher's `own` files if they are among them.
pub fn within(source: &Path, own: &[&PathBuf], wanted: Wanted) -> Result<Vec<Submission>> {
    let mut found = if source.is_file() {
        archive::of_class(source, wanted)?
    } else {
        in_folder(source, own, wanted)?
    };
    for submission in &mut found {
        submission.diagram = wanted.diagram;
        if submission.is_only_prose() {
            submission.content = Content::NotAChart;
        }
    }
    found.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(found)
}

/// `found` is as [`within`] gave it.
pub fn named<'a>(found: &'a [Submission], name: &str) -> Option<&'a Submission> {
    found.binary_search_by(|it| it.name.as_str().cmp(name)).ok().map(|at| &found[at])
}

fn in_folder(folder: &Path, own: &[&PathBuf], wanted: Wanted) -> Result<Vec<Submission>> {
    fs::read_dir(folder).map_err(|error| CliError::file("read", folder, &error))?;
    let own = Vec::from_iter(own.iter().filter_map(|path| fs::canonicalize(path).ok()));
    let is_own = |path: &Path| fs::canonicalize(path).is_ok_and(|real| own.contains(&real));
    let is_wanted = |entry: &DirEntry| {
        !is_ignored(&entry.file_name().to_string_lossy())
            && (entry.path_is_symlink() || !is_own(entry.path()))
    };
    let name = |path: &Path| name_within(folder, path);
    let (mut found, mut room) = (Vec::new(), archive::Room::for_class());
    for entry in
        WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(is_wanted)
    {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let reason = error.io_error().map_or(error.to_string(), |it| it.kind().to_string());
                found.extend(error.path().map(|path| Submission::refused(name(path), reason)));
                continue;
            }
        };
        let (name, path) = (name(entry.path()), entry.path());
        let content = match entry.file_type() {
            _ if has_files(&entry) => continue,
            kind if kind.is_dir() || !(wanted.is_chart(&name) || is_zip(&name)) => {
                Content::NotAChart
            }
            // A link could lead to the model answer, and a pipe could never end.
            kind if !kind.is_file() => Content::Refused(NOT_A_FILE.into()),
            _ if is_zip(&name) => {
                found.extend(archive::of_student(name, File::open(path), wanted, &mut room)?);
                continue;
            }
            _ => Content::OnDisk(path.into()),
        };
        found.push(Submission::new(name, content));
    }
    Ok(found)
}

/// With `/` on every system.
pub fn name_within(folder: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(folder).unwrap_or(path).iter().map(|it| it.to_string_lossy());
    Vec::from_iter(parts).join("/")
}

pub fn has_files(entry: &DirEntry) -> bool {
    entry.file_type().is_dir() && fs::read_dir(entry.path()).is_ok_and(|it| it.count() > 0)
}

impl Submission {
    pub fn new(name: String, content: Content) -> Self {
        Self { name, content, diagram: None }
    }

    pub fn refused(name: String, reason: impl Into<String>) -> Self {
        Self::new(name, Content::Refused(reason.into()))
    }

    /// Whether it is Markdown with no diagram in it, such as a student's notes.
    fn is_only_prose(&self) -> bool {
        let limits = Limits::default();
        let has_no_diagram = |bytes: Cow<[u8]>| {
            let (source, _) = Source::decode(&self.name, &bytes, &limits);
            !source.text().to_lowercase().contains("mermaid")
        };
        MARKDOWN.iter().any(|it| has_extension(&self.name, it))
            && self.read(limits.file_size).is_ok_and(has_no_diagram)
    }

    pub fn is_chart(&self) -> bool {
        !matches!(self.content, Content::NotAChart)
    }

    /// Whether it is a file that no student means to hand in.
    pub fn is_clutter(&self) -> bool {
        let is_from_a_tool = |part: &str| part.starts_with('.') || part == new::SCHEMA;
        !self.is_chart() && self.name.split('/').any(is_from_a_tool)
    }

    /// Its text and its chart, or why it cannot be read.
    pub fn load(&self) -> std::result::Result<(Source, Loaded<Chart>), String> {
        let limits = Limits::default();
        Ok(lozenge::open_diagram(&self.name, &self.read(limits.file_size)?, self.diagram, &limits))
    }

    fn read(&self, limit: usize) -> std::result::Result<Cow<'_, [u8]>, String> {
        match &self.content {
            Content::OnDisk(path) => {
                let bytes = File::open(path).and_then(|file| files::read_from(file, limit));
                bytes.map(Cow::from).map_err(|error| error.kind().to_string())
            }
            Content::Unpacked(bytes) => Ok(bytes.into()),
            Content::Refused(reason) => Err(reason.clone()),
            Content::NotAChart => Err("it is not a chart".into()),
        }
    }
}

/// For one part of a path. macOS puts a `._` file of its own beside each one that it zips.
pub fn is_ignored(part: &str) -> bool {
    IGNORED_FOLDERS.contains(&part) || part.starts_with("._")
}

impl Wanted {
    pub const ALL: Self = Self { drawings: true, diagram: None };

    pub fn is_chart(self, name: &str) -> bool {
        lozenge::extensions().any(|known| has_extension(name, known))
            || self.drawings && is_drawing(name)
    }

    /// What to tell a teacher when some student has no chart.
    pub fn hint(self, found: &[Submission]) -> String {
        if !self.drawings && found.iter().any(|file| is_drawing(&file.name)) {
            return "to mark drawings in Mermaid or draw.io too, add `--drawings`".into();
        }
        let drawn = lozenge::drawing_extensions().filter(|_| self.drawings);
        let extensions = Vec::from_iter(lozenge::extensions().chain(drawn)).join(" or .");
        let but = if self.drawings { ", and a README is never one" } else { "" };
        format!("a chart's name ends in .{extensions}{but}")
    }
}

/// A README often has a diagram that is not the work itself. Canvas puts numbers before its name.
fn is_drawing(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name).to_lowercase();
    let is_readme = file.contains("readme") && MARKDOWN.iter().any(|it| has_extension(name, it));
    !is_readme && lozenge::drawing_extensions().any(|known| file.ends_with(&format!(".{known}")))
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, "zip")
}

pub fn has_extension(name: &str, extension: &str) -> bool {
    Path::new(name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
