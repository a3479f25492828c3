//! `lozenge run`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use lozenge::machine::{Console, Failure, Files, Machine, Program, Request};
use lozenge::{Code, Limits, Picture, Position, draw};

use crate::error::{CliError, Result};
use crate::folder::{Folder, FolderOption};
use crate::keyboard::Keyboard;
use crate::run_options::RunOptions;
use crate::watchdog::Watchdog;
use crate::{files, open, terminal};

/// Play a chart
#[derive(Args)]
#[command(after_help = "Examples:
  lozenge run guess-the-number
  lozenge run guess-the-number --rand number=1234 --input 5678,1234 --echo")]
pub struct Run {
    /// A file, or the name of a built-in chart
    chart: PathBuf,

    #[command(flatten)]
    choice: open::Choice,

    /// Print each line that is read, so that a piped run reads like a terminal's
    #[arg(long)]
    echo: bool,

    /// Save the turtle's picture, as SVG or PNG
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    #[command(flatten)]
    folder: FolderOption,
    #[command(flatten)]
    run_options: RunOptions,
}

#[derive(Clone, Copy)]
enum PictureFormat {
    Svg,
    Png,
}

struct Player<'a> {
    watchdog: Watchdog<'a>,
    keyboard: Keyboard,
    folder: Folder,
    /// The worst that has come of saving files.
    saving: Result,
    echo: bool,
    /// The cursor is not at the start of a line, so a message must begin a new one.
    mid_line: bool,
    /// The variables that have had a number taken as text. Once is enough to say so.
    warned: HashSet<String>,
}

impl Run {
    pub fn execute(self) -> Result {
        let (source, chart) = open::runnable(&self.chart, self.choice)?;
        self.picture.iter().try_for_each(|file| files::check_not_a_chart(&[&self.chart], file))?;
        let format = self.picture.as_deref().map(PictureFormat::of).transpose()?;
        let (folder, files) = self.folder.open(&self.chart, &source)?;
        let program = Program::compile(chart);
        let limits = self.run_options.limits(Limits::PLAYING);
        let mut chance = self.run_options.chance(&program)?;
        let keyboard = self.run_options.keyboard(&limits);
        let watchdog = Watchdog::new(&source);
        let mut player = Player {
            watchdog,
            keyboard,
            folder,
            saving: Ok(()),
            echo: self.echo,
            mid_line: false,
            warned: HashSet::new(),
        };
        terminal::end_cleanly_on_interrupt();
        let mut machine = Machine::new(program, limits).with_files(files);
        let ending = machine.play(&mut player, &mut chance);
        player.save(machine.files());
        if ending.is_err() || !machine.picture().is_empty() {
            player.begin_line();
        }
        let ending = ending.map_err(|failure| match failure {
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
        });
        let drawn = self.keep_picture(machine.picture(), format, ending.is_ok());
        CliError::worst_of([ending, player.saving, drawn].into_iter())
    }

    /// A run that fails keeps what it has drawn, since that shows how far it got.
    fn keep_picture(
        &self,
        picture: &Picture,
        format: Option<PictureFormat>,
        has_ended_well: bool,
    ) -> Result {
        match (self.picture.as_deref().zip(format), picture.is_empty()) {
            (None, false) if has_ended_well => terminal::remark(
                "The turtle drew a picture. To see it, add `--picture picture.png`.\n",
            ),
            (None, _) => {}
            (Some(_), true) if !has_ended_well => {}
            (Some((path, format)), is_empty) => {
                if is_empty {
                    terminal::warning(
                        "the turtle drew nothing, so the picture is empty",
                        Some("`call: forward(100)` draws a line"),
                    );
                }
                return files::write(path, format.encode(picture)?);
            }
        }
        Ok(())
    }
}

impl PictureFormat {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|it| it.to_ascii_lowercase()) {
            Some(extension) if extension == "svg" => Ok(Self::Svg),
            Some(extension) if extension == "png" => Ok(Self::Png),
            _ => Err(CliError::usage("`--picture` needs a file whose name ends in .svg or .png")),
        }
    }

    fn encode(self, picture: &Picture) -> Result<Vec<u8>> {
        match self {
            Self::Svg => Ok(picture.to_svg().into()),
            Self::Png => draw::picture_png(picture).map_err(CliError::usage),
        }
    }
}

impl Player<'_> {
    fn save(&mut self, files: &Files) {
        if let Err(error) = self.folder.save(files) {
            self.saving = Err(error);
        }
    }

    fn warn_if_taken_as_text(&mut self, request: &Request, line: &str) {
        let name = request.name();
        if let Some(reason) = request.why_text(line)
            && self.warned.insert(name.to_owned())
        {
            self.begin_line();
            terminal::warning(
                &format!("what was typed for `{name}` is taken as text, because {reason}"),
                Some(
                    "give its input `as: int` or `as: real` to get a number, or `as: text` if text is meant",
                ),
            );
        }
    }

    fn begin_line(&mut self) {
        if std::mem::take(&mut self.mid_line) && terminal::is_shared() {
            terminal::remark("\n");
        }
    }
}

impl Console for Player<'_> {
    fn print(&mut self, text: &str) {
        self.mid_line = text.as_bytes().last().map_or(self.mid_line, |&last| last != b'\n');
        self.watchdog.note_output(text);
        terminal::print(text);
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        // Whoever is asked may well leave with Ctrl-C.
        if self.keyboard.may_wait() {
            self.save(request.files());
        }
        match request.prompt() {
            Some(prompt) => self.print(prompt),
            None if self.keyboard.is_live() && !self.mid_line => {
                terminal::remark(&format!("{}: ", request.name()));
                self.mid_line = true;
            }
            None => {}
        }
        let line = self.keyboard.line()?;
        self.watchdog.note_input();
        self.mid_line &= !self.keyboard.is_live();
        if self.echo {
            self.print(&format!("{line}\n"));
        }
        self.warn_if_taken_as_text(request, &line);
        Some(line)
    }

    fn refuse(&mut self, reason: &str) {
        self.begin_line();
        terminal::remark(&format!("{reason}\n"));
    }

    fn progress(&mut self, machine: &Machine) {
        terminal::flush();
        if let Some(notice) = self.watchdog.notice(machine) {
            self.begin_line();
            terminal::remark(&notice);
        }
    }
}
