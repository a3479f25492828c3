//! Each module of the library uses only the layers under it.

use std::collections::BTreeSet;
use std::path::Path;

use crate::support::repository;

/// Each layer, and those that it may use. A layer may name only those that come before it here.
const LAYERS: &[(&str, &str)] = &[
    ("base", ""),
    ("lang", "base"),
    ("syntax", "base lang"),
    ("chart", "base lang syntax"),
    ("analysis", "base lang syntax chart"),
    ("import", "base lang syntax chart analysis"),
    ("load", "base syntax import chart"),
    ("check", "base lang syntax chart analysis"),
    ("machine", "base lang syntax chart analysis"),
    ("draw", "base lang syntax chart analysis"),
    ("generate", "base lang syntax chart analysis"),
    ("trace", "base lang syntax chart analysis machine draw"),
    ("export", "base syntax chart load draw generate"),
    ("grade", "base lang syntax chart load analysis check machine"),
    ("edit", "base lang syntax chart load analysis check"),
    ("bundled", "base"),
    (
        "web",
        "base lang syntax import chart load check machine draw trace export grade edit bundled",
    ),
    ("compat", "base lang syntax import chart draw grade"),
];

/// The top-level names that a module reaches, which is `depth` modules below the crate's root.
fn reached(code: &str, depth: usize) -> BTreeSet<String> {
    let lines = code.lines().take_while(|line| *line != "mod tests {");
    // A released item keeps its path by being exported again from `compat`, which is not a use.
    let code = String::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
    let code = code.replace("pub use crate::compat::", "");
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let paths = code.split("crate::").skip(1);
    paths.flat_map(first_segments).collect()
}

/// `a` of `a::b`, and both `a` and `c` of `{a::b, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let word = |path: &str| {
        String::from_iter(
            path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_'),
        )
    };
    let mut starts = vec![usize::from(path.starts_with('{'))];
    let mut nesting = 0;
    for (at, character) in path.char_indices() {
        nesting += i32::from(character == '{') - i32::from(character == '}');
        match (character, nesting) {
            (_, 0) => break,
            (',', 1) => starts.push(at + 1),
            _ => {}
        }
    }
    starts.into_iter().map(|at| word(&path[at..])).filter(|it| !it.is_empty()).collect()
}

/// What is wrong with a file, given its path under src.
fn violations(path: &Path, code: &str) -> Vec<String> {
    let module = path.with_extension("");
    let parts =
        Vec::from_iter(module.iter().filter_map(|it| it.to_str()).filter(|&it| it != "mod"));
    if parts.contains(&"tests") || ["lib", "cli"].contains(&parts[0]) {
        return Vec::new();
    }
    let Some((layer, allowed)) = LAYERS.iter().find(|(layer, _)| *layer == parts[0]) else {
        return vec![format!("{} is in no layer", parts[0])];
    };
    let is_allowed = |used: &String| used == layer || allowed.split(' ').any(|it| it == used);
    let wrong = reached(code, parts.len()).into_iter().filter(|used| !is_allowed(used));
    wrong.map(|used| format!("{} uses {used}", parts.join("::"))).collect()
}

#[test]
fn no_module_uses_a_layer_that_it_may_not() {
    let source = repository("src");
    let files = walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    let files = Vec::from_iter(files.filter(|file| file.extension().is_some_and(|it| it == "rs")));
    assert!(files.len() > LAYERS.len());
    let wrong = files.iter().flat_map(|file| {
        violations(file.strip_prefix(&source).unwrap(), &std::fs::read_to_string(file).unwrap())
    });
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
}

#[test]
fn the_layers_have_no_cycle() {
    for (position, (layer, allowed)) in LAYERS.iter().enumerate() {
        for used in allowed.split_whitespace() {
            assert!(LAYERS[..position].iter().any(|(it, _)| *it == used), "{layer} uses {used}");
        }
    }
}

#[test]
fn a_wrong_use_is_found_however_it_is_written() {
    for (file, code, expected) in [
        ("syntax/cases.rs", "use crate::machine::Machine;", "syntax::cases uses machine"),
        ("draw/mod.rs", "use super::grade;", "draw uses grade"),
        (
            "check/lints/todo.rs",
            "super::super::super::machine::f()",
            "check::lints::todo uses machine",
        ),
        ("lang/mod.rs", "use crate::{\n base::{A, B},\n chart,\n};", "lang uses chart"),
        ("base/words.rs", "use crate::Chart;", "base::words uses Chart"),
        ("extras.rs", "", "extras is in no layer"),
    ] {
        assert_eq!(violations(Path::new(file), code), [expected]);
    }
}
