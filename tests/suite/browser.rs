//! The page in real Chromium: the scenarios of web/tests/browser, against both ways that it ships.

use std::io::{BufRead, BufReader};
use std::path::Path;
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
    run_scenarios(url.trim(), Some(&folder.path("chart.yaml")));
}

#[test]
#[ignore = "needs Chromium, `npm ci --prefix web` and `cargo run --example playground`"]
fn the_playground_works() {
    let page = repository("playground.html");
    assert!(page.is_file(), "`cargo run --example playground` makes {}", page.display());
    run_scenarios(&format!("file://{}", page.display()), None);
}

/// It is stopped however the test ends.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn run_scenarios(url: &str, file: Option<&Path>) {
    let mut node = Command::new("node");
    node.arg(repository("web/tests/browser/run.js")).arg(url).args(file);
    let output = node.output().expect("Node.js is installed");
    let report = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && report.starts_with("ok: "), "{report}");
}
