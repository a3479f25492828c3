//! `lozenge new`.

use std::path::{Path, PathBuf};

use clap::Args;
use lozenge::Source;
use lozenge::syntax::Scheme;

use crate::error::{CliError, Result};
use crate::{files, open, terminal};

const STARTER: &str = include_str!("starter.yaml");
pub const SCHEMA: &str = "chart.schema.json";

/// Start a chart of your own
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge new my-chart.yaml
  lozenge new my-game.yaml --from guess-the-number
  lozenge new first.yaml --from greeting")]
pub struct New {
    /// The file to make. Without an extension, it gets `.yaml`
    file: PathBuf,

    /// Start from a copy of this built-in chart or exercise, or of this file
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
}

impl New {
    pub fn execute(mut self) -> Result {
        let source = self.from.as_deref().map_or(Ok(Source::new("", STARTER)), original)?;
        if self.file.extension().is_none() {
            self.file.set_extension("yaml");
        }
        let name = self.file.display();
        if self.file.symlink_metadata().is_ok() {
            return Err(CliError::usage(format!("{name} already exists"))
                .hint("choose another name; nothing was changed"));
        }
        let (pointer, text) =
            (format!("# yaml-language-server: $schema=./{SCHEMA}\n"), source.text());
        files::write(
            &self.file,
            format!("{pointer}{}", text.strip_prefix(&pointer).unwrap_or(text)),
        )?;
        let scheme = Scheme::of_chart(&source);
        scheme
            .task()
            .iter()
            .for_each(|it| terminal::print(terminal::sanitize(it, &['\n']) + "\n\n"));
        let next = match scheme.task() {
            Some(_) if scheme.asks_for_a_test() => {
                "Add your test under `tests:`, and check it with: lozenge test"
            }
            Some(_) => "Open it in an editor, and check your work with: lozenge test",
            None => "Open it in an editor, and play it with: lozenge run",
        };
        terminal::remark(&format!("Made {name}. {next} {name}\n"));
        provide_schema(&self.file.with_file_name(SCHEMA))
    }
}

fn original(name: &str) -> Result<Source> {
    if let Some(bundled) = open::bundled(name) {
        return Ok(Source::new(name, bundled.text));
    }
    let (source, _) = open::chart(Path::new(name), open::Choice::default())?;
    match source.imported_from() {
        Some(tool) => Err(CliError::usage(format!("{name} is a {tool} file"))
            .hint(format!("convert it with `lozenge export {name} -o my-chart.yaml`"))),
        None => Ok(source),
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
