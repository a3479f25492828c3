//! `lozenge list`.

use clap::Args;
use lozenge::{BUNDLED, Bundled, COURSE, Limits, Source};

use crate::error::Result;
use crate::terminal;

/// List the built-in charts, and the exercises of the course
#[derive(Args)]
#[command(
    after_help = "Any command takes one of these names in place of a file:\n  lozenge run guess-the-number\n  lozenge serve greeting"
)]
pub struct List {}

impl List {
    pub fn execute(self) -> Result {
        let width = BUNDLED.iter().chain(COURSE).map(|it| it.name.len()).max().unwrap_or(0);
        let section = |heading: &str, charts: &[Bundled]| {
            let rows = charts.iter().map(|it| format!("  {:width$}  {}\n", it.name, title(it)));
            format!("{heading}\n{}", String::from_iter(rows))
        };
        let groups = BUNDLED.chunk_by(|one, next| one.group == next.group);
        let groups = groups.map(|group| section(group[0].group, group));
        let course = section(
            "course (start with `lozenge serve NAME`, or `lozenge new FILE --from NAME`)",
            COURSE,
        );
        terminal::print(Vec::from_iter(groups.chain([course])).join("\n"));
        Ok(())
    }
}

fn title(bundled: &Bundled) -> String {
    let source = Source::new(bundled.name, bundled.text);
    let document = lozenge::syntax::parse(&source, &Limits::default()).value;
    document.and_then(|it| it.header.title).unwrap_or_default()
}
