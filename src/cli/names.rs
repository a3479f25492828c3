//! Names for the files of many charts in one folder, no two alike.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use crate::open;

/// In bytes, with room to spare under the 255 that file systems allow.
const MAX_LENGTH: usize = 200;

/// A file stem for each chart. Charts of the same name are told apart by their folders, as `a-task`
/// and `b-task`, or else by a number.
pub fn of_charts(charts: &[PathBuf]) -> Vec<String> {
    let paths: Vec<_> = charts.iter().map(|chart| parts(chart)).collect();
    let mut namesakes: HashMap<_, Vec<&[String]>> = HashMap::new();
    let stem = |path: &[String]| path.last().map(|stem| stem.to_lowercase());
    paths.iter().for_each(|path| namesakes.entry(stem(path)).or_default().push(path));
    let name = |path: &Vec<String>| {
        let is_shared = |&depth: &usize| {
            namesakes[&stem(path)].iter().all(|other| other.get(depth) == path.get(depth))
        };
        path[(0..path.len() - 1).take_while(is_shared).count()..].join("-")
    };
    distinct(paths.iter().map(name))
}

/// A file stem for each submission. Students chose these paths, so only letters and digits stay.
pub fn of_submissions<'a>(paths: impl Iterator<Item = &'a str>) -> Vec<String> {
    let harmless = |character: char| match character {
        '/' | '-' => '-',
        _ if character.is_alphanumeric() => character,
        _ => '_',
    };
    distinct(paths.map(|path| {
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        stem.char_indices()
            .take_while(|&(at, _)| at < MAX_LENGTH)
            .map(|(_, c)| harmless(c))
            .collect()
    }))
}

/// Numbers each name that has been used. Case is ignored, as it is by many file systems.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let free = |name: String| {
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut choices = [name.clone()].into_iter().chain(numbered);
        choices.find(|choice| taken.insert(choice.to_lowercase())).unwrap_or_default()
    };
    names.map(free).collect()
}

/// The folders that lead to a chart, and then its stem.
fn parts(chart: &Path) -> Vec<String> {
    let folders = chart.parent().into_iter().flat_map(Path::components);
    let folders = folders.filter(|it| matches!(it, Component::Normal(_))).map(Component::as_os_str);
    let stem = chart.file_stem().filter(|_| !open::is_standard_input(chart));
    let parts = folders.chain([stem.unwrap_or("chart".as_ref())]);
    parts.map(|it| it.to_string_lossy().into()).collect()
}
