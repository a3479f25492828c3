//! `lozenge schema`.

use clap::Args;

use crate::error::Result;
use crate::terminal;

/// Print the JSON Schema that lets an editor complete and check charts
#[derive(Args)]
#[command(after_help = "Example:\n  lozenge schema > chart.schema.json")]
pub struct Schema {}

impl Schema {
    pub fn execute(self) -> Result {
        terminal::print(lozenge::syntax::schema());
        Ok(())
    }
}
