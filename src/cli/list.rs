//! `lozenge list`.

use clap::Args;
use lozenge::{BUNDLED, Limits, Source};

use crate::error::Result;
use crate::terminal;

/// List the built-in charts
#[derive(Args)]
#[command(
    after_help = "Any command takes one of these names in place of a file:\n  lozenge run guess-the-number"
)]
pub struct List {}

impl List {
    pub fn execute(self) -> Result {
        let width = BUNDLED.iter().map(|bundled| bundled.name.len()).max().unwrap_or(0);
        let groups = BUNDLED.chunk_by(|one, next| one.group == next.group).map(|group| {
            let rows = group.iter().map(|bundled| {
                let source = Source::new(bundled.name, bundled.text);
                let document = lozenge::syntax::parse(&source, &Limits::default()).value;
                let title = document.and_then(|it| it.header.title).unwrap_or_default();
                format!("  {:width$}  {title}\n", bundled.name)
            });
            format!("{}\n{}", group[0].group, String::from_iter(rows))
        });
        terminal::print(Vec::from_iter(groups).join("\n"));
        Ok(())
    }
}
