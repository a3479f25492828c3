//! Edit commands: exact results on chosen charts, and laws on random ones.

mod examples;
mod fields;
mod gaps;
mod laws;

use crate::edit::{self, Command};

/// A command as the page sends it.
fn command(json: serde_json::Value) -> Command {
    serde_json::from_value(json).unwrap()
}

/// The text after a command. Each result must load.
#[track_caller]
fn edited(text: &str, command: &Command) -> Result<String, String> {
    let new = edit::apply(text, command)?.text;
    super::common::chart(&new);
    Ok(new)
}
