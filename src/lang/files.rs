//! The names of the files that a chart may use, and the errors that a check shares with a run.
//!
//! A teacher runs strangers' charts. So a name can only mean a data file in one folder, on any system.

use super::{Fault, Result};
use crate::base::{Code, words};

const EXTENSIONS: [&str; 3] = ["txt", "csv", "dat"];
const MAX_BYTES: usize = 200;

pub fn has_extension(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, own)| EXTENSIONS.contains(&&*own.to_ascii_lowercase()))
}

pub fn check_name(name: &str) -> Result<()> {
    let is_odd = |character: char| character.is_control() || r#"<>:"|?*"#.contains(character);
    let (fault, hint) = if name.contains(['/', '\\']) {
        (
            "has a folder in it",
            "put the file beside the chart, and give just its name, as in `\"marks.txt\"`",
        )
    } else if !has_extension(name) {
        (
            "does not end in .txt, .csv or .dat",
            "a chart can only use text files, such as `\"marks.txt\"`",
        )
    } else if name.contains(is_odd)
        || name.starts_with(['.', ' '])
        || name.len() > MAX_BYTES
        || is_device(name)
    {
        (
            "cannot be used on every computer",
            "use a short name of letters and digits, such as `\"marks.txt\"`",
        )
    } else {
        return Ok(());
    };
    let message = format!("the file name {:?} {fault}", words::shorten(name, 60));
    Err(Fault::new(Code::BadFile, message).hint(hint).blame(0))
}

pub fn none_to_read() -> Fault {
    Fault::new(Code::BadFile, "no file is open for reading").hint(
        "open one first, as in `open: \"marks.txt\"`; to read what the user types, write `input`",
    )
}

pub fn none_to_write() -> Fault {
    Fault::new(Code::BadFile, "no file is open for writing")
.hint("open one first, with `open` and `mode: write`; to show something on the screen, write `output`")
}

/// On Windows, `con.txt` is the keyboard and `lpt1.txt` is a printer.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(char::is_numeric);
    matches!(&*stem, "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || matches!(port, Some("com" | "lpt"))
}
