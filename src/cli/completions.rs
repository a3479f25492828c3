//! `lozenge completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::error::Result;
use crate::{Cli, terminal};

/// Print the script that lets a shell complete commands and flags
#[derive(Args)]
#[command(after_help = "Examples:
  source <(lozenge completions bash)
  lozenge completions fish > ~/.config/fish/completions/lozenge.fish")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Result {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "lozenge", &mut script);
        terminal::print(script);
        Ok(())
    }
}
