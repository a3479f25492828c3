//! The two ways in which a command fails, and the exit status of each.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use crate::{files, terminal};

pub type Result<T = ()> = std::result::Result<T, CliError>;

#[derive(Debug)]
pub enum CliError {
    /// The chart is at fault, and the user has been told how.
    Chart,
    /// The command line is at fault, and the user has not been told yet.
    Usage { message: String, hint: Option<String> },
    /// The command line is at fault, and the user has been told how.
    Reported,
}

impl CliError {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage { message: message.to_string(), hint: None }
    }

    /// `cannot read x.yaml: …`.
    pub fn file(verb: &str, path: &Path, error: &io::Error) -> Self {
        let reason = files::reason(error);
        Self::usage(format!("cannot {verb} {}: {reason}", path.display()))
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        match self {
            Self::Usage { message, .. } => Self::Usage { message, hint: Some(hint.into()) },
            Self::Chart | Self::Reported => self,
        }
    }

    /// Runs every job, even after one fails, and returns the worst result.
    pub fn worst_of(results: impl Iterator<Item = Result>) -> Result {
        let reported = results.filter_map(Result::err).map(Self::report);
        reported.max_by_key(Self::status).map_or(Ok(()), Err)
    }

    /// Prints the error if it has not been printed, and gives the exit status.
    pub fn exit_code(self) -> ExitCode {
        self.report().status().into()
    }

    fn report(self) -> Self {
        let Self::Usage { message, hint } = self else { return self };
        terminal::error(&message, hint.as_deref());
        Self::Reported
    }

    fn status(&self) -> u8 {
        if matches!(self, Self::Chart) { 1 } else { 2 }
    }
}
