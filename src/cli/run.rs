//! `lozenge run`.

use std::path::PathBuf;

use clap::Args;
use lozenge::machine::{Console, Failure, Machine, Program, Request};
use lozenge::{Code, Limits, Position};

use crate::error::{CliError, Result};
use crate::keyboard::Keyboard;
use crate::run_options::RunOptions;
use crate::{open, terminal};

/// Play a chart
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge run guess-the-number
  lozenge run guess-the-number --rand number=1234 --input 5678,1234 --echo")]
pub struct Run {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

    /// Print each line that is read, so that a piped run reads like a terminal's
    #[arg(long)]
    echo: bool,

    #[command(flatten)]
    run_options: RunOptions,
}

struct Player {
    keyboard: Keyboard,
    echo: bool,
    /// The cursor is not at the start of a line, so a message must begin a new one.
    mid_line: bool,
}

impl Run {
    pub fn execute(self) -> Result {
        let (source, chart) = open::runnable(&self.chart)?;
        let program = Program::compile(chart);
        let limits = self.run_options.limits(Limits::PLAYING);
        let mut chance = self.run_options.chance(&program)?;
        let keyboard = self.run_options.keyboard(&limits);
        let mut player = Player { keyboard, echo: self.echo, mid_line: false };
        terminal::end_cleanly_on_interrupt();
        let Err(failure) = Machine::new(program, limits).play(&mut player, &mut chance) else {
            return Ok(());
        };
        player.begin_line();
        Err(match failure {
            Failure::Fault(fault)
                if fault.code == Code::InputEnded
                    && open::is_standard_input(&self.chart)
                    && !self.run_options.has_input() =>
            {
                let message = "this chart asks for input, but standard input held the chart itself";
                CliError::usage(message)
                    .hint("give its lines with `--input`, or save the chart as a file")
            }
            // Ctrl-D is how a player leaves a game, so it gets one line and not a full diagnostic.
            Failure::Fault(fault)
                if fault.code == Code::InputEnded && player.keyboard.is_live() =>
            {
                let (name, Position { line, column }) =
                    (source.name(), source.position(fault.span.start));
                terminal::remark(&format!("{name}:{line}:{column}: {}\n", fault.message));
                CliError::Chart
            }
            _ => self.run_options.report_failure(failure, &source, &chance),
        })
    }
}

impl Player {
    fn begin_line(&mut self) {
        if std::mem::take(&mut self.mid_line) && terminal::is_shared() {
            terminal::remark("\n");
        }
    }
}

impl Console for Player {
    fn print(&mut self, text: &str) {
        self.mid_line = text.as_bytes().last().map_or(self.mid_line, |&last| last != b'\n');
        terminal::print(text);
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        match request.prompt() {
            Some(prompt) => self.print(prompt),
            None if self.keyboard.is_live() && !self.mid_line => {
                terminal::remark(&format!("{}: ", request.name()));
                self.mid_line = true;
            }
            None => {}
        }
        let line = self.keyboard.line()?;
        self.mid_line &= !self.keyboard.is_live();
        if self.echo {
            self.print(&format!("{line}\n"));
        }
        Some(line)
    }

    fn refuse(&mut self, reason: &str) {
        self.begin_line();
        terminal::remark(&format!("{reason}\n"));
    }

    fn rest(&mut self) {
        terminal::flush();
    }
}
