//! `lozenge new`.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::error::{CliError, Result};
use crate::{files, open, terminal};

const STARTER: &str = include_str!("starter.yaml");
pub const SCHEMA: &str = "chart.schema.json";

/// Start a chart of your own
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge new my-chart.yaml
  lozenge new my-game.yaml --from guess-the-number")]
pub struct New {
    /// The file to make. Without an extension, it gets `.yaml`
    file: PathBuf,

    /// Start from a copy of this built-in chart
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

impl New {
    pub fn execute(mut self) -> Result {
        let text = match &self.from {
            None => STARTER,
            Some(name) => open::bundled(name).map(|bundled| bundled.text).ok_or_else(|| {
                CliError::usage(format!("there is no built-in chart called `{name}`"))
                    .hint(open::suggestion(name))
            })?,
        };
        if self.file.extension().is_none() {
            self.file.set_extension("yaml");
        }
        let name = self.file.display();
        if self.file.symlink_metadata().is_ok() {
            return Err(CliError::usage(format!("{name} already exists"))
                .hint("choose another name; nothing was changed"));
        }
        files::write(&self.file, format!("# yaml-language-server: $schema=./{SCHEMA}\n{text}"))?;
        terminal::remark(&format!(
            "Made {name}. Open it in an editor, and play it with: lozenge run {name}\n"
        ));
        provide_schema(&self.file.with_file_name(SCHEMA))
    }
}

/// Puts the schema where the chart's first line says that it is, unless a file is there already.
fn provide_schema(path: &Path) -> Result {
    let (schema, name) = (lozenge::syntax::schema(), path.display());
    let is_current = || files::read(path, schema.len()).is_ok_and(|old| old == schema.as_bytes());
    if path.symlink_metadata().is_err() {
        files::write(path, &schema)?;
        terminal::remark(&format!("Also made {name}, which lets an editor suggest steps.\n"));
    } else if !(path.is_file() && is_current()) {
        terminal::remark(&format!(
            "Kept {name}, which is not this version's. To replace it: lozenge schema > {name}\n"
        ));
    }
    Ok(())
}
