//! The `lozenge` command: one file a subcommand, and the only code that touches files, terminals,
//! clocks or sockets.

mod cases;
mod charts;
mod check;
#[cfg(test)]
#[path = "../../tests/common/mod.rs"]
mod common;
mod completions;
mod error;
mod export;
mod files;
mod folder;
mod grade;
mod keyboard;
mod list;
mod match_options;
mod names;
mod new;
mod open;
mod run;
mod run_options;
mod schema;
mod serve;
mod step;
mod terminal;
mod test;
mod trace;
mod verify;
mod watchdog;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// With musl's own allocator, `verify` and `grade --against` take three times as long.
#[cfg(target_env = "musl")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Flowcharts that run. Write one in YAML, then play it, draw it and step through it.
#[derive(Parser)]
#[command(
    version,
    after_help = "Start with:\n  lozenge run guess-the-number\n  lozenge new my-chart.yaml"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    #[command(alias = "play")]
    Run(run::Run),
    #[command(alias = "draw")]
    Export(export::Export),
    Check(check::Check),
    Trace(trace::Trace),
    Step(step::Stepper),
    Serve(serve::Serve),
    Test(test::Test),
    Verify(verify::Verify),
    Grade(grade::Grade),
    List(list::List),
    New(new::New),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    // The shells of Windows leave wildcards for the program to expand.
    let command = Cli::parse_from(wild::args_os()).command;
    if matches!(command, Command::Run(_) | Command::Step(_)) {
        terminal::end_with_pipe();
    }
    let done = match command {
        Command::Run(command) => command.execute(),
        Command::Export(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Trace(command) => command.execute(),
        Command::Step(command) => command.execute(),
        Command::Serve(command) => command.execute(),
        Command::Test(command) => command.execute(),
        Command::Verify(command) => command.execute(),
        Command::Grade(command) => command.execute(),
        Command::List(command) => command.execute(),
        Command::New(command) => command.execute(),
        Command::Schema(command) => command.execute(),
        Command::Completions(command) => command.execute(),
    };
    terminal::flush();
    done.map_or_else(error::CliError::exit_code, |()| ExitCode::SUCCESS)
}
