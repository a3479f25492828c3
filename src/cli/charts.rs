//! The charts that a command is given, where a folder stands for those in it.

use std::path::{Path, PathBuf};

use lozenge::syntax::Scheme;
use lozenge::{Limits, Source};

use crate::error::{CliError, Result};
use crate::grade::submissions::{self, Content, Wanted};
use crate::{files, open, terminal};

pub fn expand(named: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let each = named.iter().map(|it| if is_folder(it) { within(it) } else { Ok(vec![it.clone()]) });
    Ok(each.collect::<Result<Vec<_>>>()?.concat())
}

/// A built-in chart wins over a folder of the same name.
pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
        && !open::is_standard_input(path)
        && open::bundled(&path.to_string_lossy()).is_none()
}

/// The files that `grade --drawings` would mark.
fn within(folder: &Path) -> Result<Vec<PathBuf>> {
    let (found, mut charts) = (submissions::within(folder, &[], Wanted::ALL)?, Vec::new());
    for submission in &found {
        let reason = match &submission.content {
            Content::OnDisk(path) if !is_cases_file(path) => {
                charts.push(path.clone());
                continue;
            }
            Content::OnDisk(_) | Content::NotAChart => continue,
            Content::Unpacked(_) => "it is in a zip",
            Content::Refused(reason) => reason,
        };
        let path = folder.join(&submission.name);
        terminal::warning(&format!("{} is left out: {reason}", path.display()), None);
    }
    if charts.is_empty() {
        let message = format!("there are no charts in {}", folder.display());
        return Err(CliError::usage(message).hint(Wanted::ALL.hint(&found)));
    }
    Ok(charts)
}

/// A chart with tests can serve as a cases file too, so one that has `steps` is a chart.
fn is_cases_file(path: &Path) -> bool {
    let limits = Limits::default();
    let bytes = files::read(path, limits.file_size).unwrap_or_default();
    let (source, _) = Source::decode("", &bytes, &limits);
    let is_steps =
        |line: &str| line.trim_start_matches([' ', '{', '"']).to_lowercase().starts_with("steps");
    let is_outermost =
        |line: &&str| !line.starts_with(' ') || source.text().starts_with([' ', '{']);
    !source.text().lines().filter(is_outermost).any(is_steps)
        && Scheme::parse(&source, &limits).value.is_some()
}
