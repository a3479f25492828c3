//! What a person at a terminal sees, and what Ctrl-C leaves behind.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::Folder;

/// The loop inside is finite, and its draws keep the machine from ever resting.
const ENDLESS: &str = "steps:
  - set: n = 7
  - while: n != 0
    do:
      - for: i = 1 to 1000
        do:
          - set: n = random(1, 6)
";

#[test]
#[ignore = "needs `script`, from util-linux"]
fn a_silent_run_names_its_loop_and_ctrl_c_ends_it() {
    let folder = Folder::new().with("a.yaml", ENDLESS);
    let mut script = Command::new("script");
    script.args(["-qefc", r#"exec "$LOZENGE" run a.yaml"#, "/dev/null"]);
    script.env("LOZENGE", env!("CARGO_BIN_EXE_lozenge")).current_dir(folder.path(""));
    let mut child = script.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keyboard, mut line) = (child.stdin.take().unwrap(), String::new());
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    keyboard.write_all(b"\x03").unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(line, "a.yaml:3: still going round the loop at `n != 0`. Ctrl-C stops the run.\r\n");
}

#[test]
fn ctrl_c_leaves_no_partial_file() {
    let folder = Folder::new().with("a.yaml", "steps: []\n");
    for attempt in 0..20 {
        let out = format!("out{attempt}");
        let arguments = [&["export", "--to", "yaml", "-o", &out][..], &["a.yaml"; 100]].concat();
        let mut child = folder.command(&arguments).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        assert!(matches!(child.wait().unwrap().code(), Some(0 | 130)));
        for file in std::fs::read_dir(folder.path(&out)).unwrap().map(Result::unwrap) {
            assert!(!file.file_name().to_string_lossy().starts_with('.'), "{file:?}");
        }
    }
}
