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

/// The text after a command. Each result must load, and its edits must undo it exactly.
#[track_caller]
fn edited(text: &str, command: &Command) -> Result<String, String> {
    let (edits, mut new) = (edit::apply(text, command)?.edits, text.to_owned());
    edits.iter().for_each(|edit| edit.apply(&mut new));
    super::common::chart(&new);
    let mut undone = new.clone();
    for edit in edits.iter().rev() {
        undone.replace_range(edit.at..edit.at + edit.inserted.len(), &edit.removed);
    }
    assert_eq!(undone, text);
    Ok(new)
}
