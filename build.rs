//! Lists the bundled charts and the page's scripts, so that adding one needs no Rust.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let all = files_under(Path::new("flowcharts"), "yaml")?;
    let (mut course, mut charts): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|path| path.starts_with("flowcharts/course"));
    charts.sort_by_key(|path| (rank(&group(path)), group(path), name(path)));
    course.sort();
    let bundled = |path: &Path| {
        let [name, group] = [name(path), group(path)].map(unnumbered);
        format!("Bundled {{ name: {name:?}, group: {group:?}, text: {} }}", included(path))
    };
    write_list("bundled.rs", &charts, bundled)?;
    write_list("course.rs", &course, bundled)?;

    let mut scripts = files_under(Path::new("web/page"), "js")?;
    scripts.sort();
    write_list("modules.rs", &scripts, |path| format!("({:?}, {})", name(path), included(path)))
}

fn files_under(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(files_under(&path, extension)?);
        } else if path.extension().is_some_and(|own| own == extension) {
            files.push(path);
        }
    }
    Ok(files)
}

fn write_list(file: &str, paths: &[PathBuf], entry: impl Fn(&Path) -> String) -> io::Result<()> {
    let entries: String = paths.iter().map(|path| format!("    {},\n", entry(path))).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join(file), format!("&[\n{entries}]\n"))
}

fn included(path: &Path) -> String {
    format!(r#"include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?}))"#)
}

/// The order in which a learner meets the groups.
fn rank(group: &str) -> usize {
    ["games", "lessons"].iter().take_while(|&&earlier| earlier != group).count()
}

/// A leading number only orders the course, so an exercise can move and keep its name.
fn unnumbered(name: String) -> String {
    name.trim_start_matches(|it: char| it.is_ascii_digit() || it == '-').into()
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn group(path: &Path) -> String {
    path.parent().map(name).unwrap_or_default()
}
