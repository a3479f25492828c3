//! What each release could read and do, every later version must too.
//!
//! A folder in tests/releases holds files as that release had them, and what its own binary
//! answered. Nothing rewrites it: edit a line only to correct a wrong result.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::serve::Served;
use crate::support::{Folder, repository};

/// The content of this file in each release's folder, with the folder.
fn recorded(file: &str) -> Vec<(PathBuf, String)> {
    let folders = fs::read_dir(repository("tests/releases")).unwrap().map(|it| it.unwrap().path());
    let read = |folder: PathBuf| (folder.clone(), fs::read_to_string(folder.join(file)).unwrap());
    let all = Vec::from_iter(folders.map(read));
    assert!(!all.is_empty() && all.iter().all(|(_, text)| !text.is_empty()));
    all
}

/// Standard error is not compared, so that messages can still improve.
#[test]
fn its_files_print_what_they_printed() {
    for (release, transcript) in recorded("commands.txt") {
        for entry in transcript.split("$ lozenge ").skip(1) {
            let (line, expected) = entry.split_once('\n').unwrap();
            let mut command = Folder::new().command(&Vec::from_iter(line.split(' ')));
            let output = command.current_dir(release.join("files")).output().unwrap();
            let stdout = String::from_utf8(output.stdout).unwrap();
            let gap = if stdout.is_empty() || stdout.ends_with('\n') { "" } else { "\n" };
            let actual = format!("{stdout}{gap}[exit {}]\n", output.status.code().unwrap());
            assert_eq!(actual, expected, "lozenge {line}");
        }
    }
}

#[test]
fn its_commands_keep_their_flags() {
    for (_, commands) in recorded("flags.txt") {
        for (command, flags) in commands.lines().map(|line| line.split_once(' ').unwrap()) {
            let help = Folder::new().lozenge(&[command, "--help"], "").quietly();
            let (_, options) = help.split_once("Options:").unwrap();
            for flag in flags.split(' ') {
                let is_listed = options.split_whitespace().any(|word| word == flag);
                assert!(is_listed, "`lozenge {command}` has lost {flag}");
            }
        }
    }
}

#[test]
fn its_routes_answer_as_they_did() {
    for (release, exchanges) in recorded("routes.jsonl") {
        let chart = fs::read_to_string(release.join("files/class/right.yaml")).unwrap();
        let served = Served::new("right.yaml", &chart);
        for line in exchanges.lines() {
            let exchange: Value = serde_json::from_str(line).unwrap();
            let reply =
                served.send(exchange["path"].as_str().unwrap(), exchange["message"].clone());
            assert!(includes(&reply, &exchange["reply"]), "{exchange}\nis now answered\n{reply}");
        }
    }
}

/// A reply may gain fields, and a list in it may gain items.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            let mut new = new.iter();
            old.iter().all(|old| new.any(|new| includes(new, old)))
        }
        _ => new == old,
    }
}
