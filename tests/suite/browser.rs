//! The page in real browsers: the scenarios of web/tests/browser, against both ways that it ships.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use crate::support::{Folder, repository};

#[test]
#[ignore = "needs Chromium and `npm ci --prefix web`"]
fn the_served_page_works() {
    let folder = Folder::new().with("chart.yaml", "steps:\n  - output: 1\n");
    let mut command = folder.command(&["serve", "chart.yaml", "--port", "0", "--no-open"]);
    let mut server = Server(command.spawn().unwrap());
    let mut url = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
    run_scenarios(&[url.trim().as_ref(), folder.path("chart.yaml").as_ref()]);
}

#[test]
#[ignore = "needs Chromium, `npm ci --prefix web` and `cargo run --example playground`"]
fn the_playground_works() {
    run_scenarios(&[playground().as_ref()]);
}

#[test]
#[ignore = "needs Firefox, `npm ci --prefix web` and `cargo run --example playground`"]
fn the_playground_works_in_firefox() {
    run_scenarios(&["--firefox".as_ref(), playground().as_ref()]);
}

/// The functions' names alone would take it past this.
#[test]
#[ignore = "needs `cargo run --example playground`"]
fn the_playground_stays_small() {
    let size = repository("playground.html").metadata().unwrap().len();
    assert!(size < 4_500_000, "it is {size} bytes");
}

fn playground() -> String {
    let page = repository("playground.html");
    assert!(page.is_file(), "`cargo run --example playground` makes {}", page.display());
    format!("file://{}", page.display())
}

/// It is stopped however the test ends.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn run_scenarios(arguments: &[&OsStr]) {
    let mut node = Command::new("node");
    node.arg(repository("web/tests/browser/run.js")).args(arguments);
    let output = node.output().expect("Node.js is installed");
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && report.starts_with("ok: "), "{report}");
}
