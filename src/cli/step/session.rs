//! Carrying out the stepper's commands.

use lozenge::machine::{Failure, Probe};
use lozenge::trace::{Breakpoint, Moment, Outcome, Status, Timeline};
use lozenge::{Diagnostic, Limits, Source, syntax};

use super::Answered;
use super::breakpoints::{Breakpoints, Place};
use super::command::{Command, HELP, Move};
use super::screen::{self, Screen};
use crate::error::{CliError, Result};
use crate::keyboard::Keyboard;
use crate::run_options::RunOptions;
use crate::terminal;

/// Characters of a value that `print` shows.
const MAX_PRINTED_LENGTH: usize = 2_000;

pub struct Session<'a> {
    source: &'a Source,
    run_options: &'a RunOptions,
    timeline: Timeline,
    keyboard: Keyboard,
    breakpoints: Breakpoints,
    /// How much of the run's console has been shown.
    shown: usize,
    screen: Screen,
    error: Option<CliError>,
}

impl<'a> Session<'a> {
    pub fn new(source: &'a Source, run_options: &'a RunOptions, timeline: Timeline) -> Self {
        let (breakpoints, screen) = (Breakpoints::default(), Screen::default());
        let keyboard = Keyboard::new(None, timeline.now().machine().limits());
        Self { source, run_options, timeline, keyboard, breakpoints, shown: 0, screen, error: None }
    }

    /// Takes commands until they end. It fails if the run was seen to fail.
    pub fn run(mut self) -> Result {
        say("Press Enter to step. Type `back` to go back, `help` for more, `quit` to leave.\n\n");
        self.show();
        while let Some(line) = self.ask("step> ") {
            match Command::parse(&line) {
                Ok(Command::Quit) => break,
                command => command
                    .and_then(|command| self.handle(command))
                    .unwrap_or_else(|sentence| say(&format!("{sentence}\n"))),
            }
        }
        self.error.map_or(Ok(()), Err)
    }

    fn handle(&mut self, command: Command) -> Answered {
        let answer = match command {
            Command::Move(movement) => return self.make(movement).map(|()| self.show()),
            Command::Break { place, condition } => self.set_breakpoint(place, condition)?,
            Command::Delete(place) => self.delete_breakpoint(place)?,
            Command::Breakpoints => self.breakpoints.to_string(),
            Command::Print(code) => self.print(code)?,
            Command::Stack => screen::stack(self.source, self.timeline.now()),
            Command::Help => HELP.to_owned(),
            Command::Quit => return Ok(()),
        };
        say(&answer);
        Ok(())
    }

    fn make(&mut self, movement: Move) -> Answered {
        let (number, depth) = (self.timeline.now().number(), self.timeline.now().machine().depth());
        match movement {
            Move::Forward(steps) => self.go(number.saturating_add(steps)),
            Move::To(number) => self.go(number),
            Move::Back(_) | Move::Reverse if number == 1 => Err("This is the start.".into()),
            Move::Back(steps) => self.go(number.saturating_sub(steps)),
            Move::Over => {
                self.run_until(|moment| moment.machine().depth() <= depth && !is_calling(moment))
            }
            Move::Out if depth == 0 => {
                Err("This is the main chart. `continue` runs it to its end.".into())
            }
            Move::Out => self.run_until(|moment| moment.machine().depth() < depth),
            Move::Continue => self.run_until(|_| false),
            Move::Reverse => self.reverse(),
            Move::Why(name) => self.why(name),
            Move::Retype => self.retype(),
            Move::Stay => Ok(()),
        }
    }

    fn reverse(&mut self) -> Answered {
        let has_stopped = !self.breakpoints.is_empty()
            && self.timeline.back_until(|moment| self.breakpoints.stop_at(moment));
        if has_stopped { Ok(()) } else { self.go(1) }
    }

    fn why(&mut self, name: &str) -> Answered {
        let number = self.timeline.now().number();
        if let Some((list, _)) = name.split_once('[') {
            return Err(format!("`why` takes a whole variable. Try `why {list}`."));
        }
        if !self.timeline.back_to_cause(name) {
            return Err(format!("There is no variable `{name}` with a value here."));
        }
        if self.timeline.now().number() == number {
            return Err(format!("This step set `{name}`. For its earlier value, go `back` first."));
        }
        Ok(())
    }

    fn retype(&mut self) -> Answered {
        if !self.timeline.retype() {
            return Err("Nothing has been typed up to this step.".into());
        }
        self.run_until(|_| true)
    }

    fn set_breakpoint(&mut self, place: &str, condition: Option<&str>) -> Answered<String> {
        let Place { line, flow, block } = self.place(place)?;
        let probe = condition.map(|condition| self.probe(flow, condition)).transpose()?;
        self.breakpoints.set(line, Breakpoint { flow, block, condition: probe }, condition);
        Ok(self.breakpoints.to_string())
    }

    fn delete_breakpoint(&mut self, place: Option<&str>) -> Answered<String> {
        match place {
            Some(place) => self.breakpoints.delete(self.place(place)?.line)?,
            None => self.breakpoints = Breakpoints::default(),
        }
        Ok(self.breakpoints.to_string())
    }

    fn print(&mut self, code: &str) -> Answered<String> {
        let probe = self.probe(self.timeline.now().frame().flow, code)?;
        let value = self.timeline.now_mut().evaluate(&probe, |it| it.literal(MAX_PRINTED_LENGTH));
        Ok(format!("  {code}  →  {}\n", value.map_err(sentence)?))
    }

    fn go(&mut self, number: u64) -> Answered {
        if number > self.timeline.now().number() {
            self.refuse_past_the_end()?;
        }
        self.timeline.seek(number);
        while self.timeline.now().number() < number && self.supply_line() {
            self.timeline.forward_until(|moment| moment.number() == number);
        }
        Ok(())
    }

    /// Goes forward to a step that is `wanted`, or to a breakpoint on the way.
    fn run_until(&mut self, wanted: impl Fn(&Moment) -> bool) -> Answered {
        self.refuse_past_the_end()?;
        loop {
            let stops = |moment: &mut Moment| wanted(moment) || self.breakpoints.stop_at(moment);
            if self.timeline.forward_until(stops) || !self.supply_line() {
                return Ok(());
            }
        }
    }

    fn refuse_past_the_end(&self) -> Answered {
        match self.timeline.now().status() {
            Status::Finished | Status::Failed(_) => {
                Err("The run is over. Type `back`, `restart` or `quit`.".into())
            }
            Status::Running | Status::Asking { .. } => Ok(()),
        }
    }

    /// Has the user type the line that the run is asking for, if it is.
    fn supply_line(&mut self) -> bool {
        let Status::Asking { name, prompt } = self.timeline.now().status().clone() else {
            return false;
        };
        self.show_console();
        let prompt = prompt.unwrap_or_default();
        let Some(line) = self.ask(&format!("input {name}> {prompt}")) else {
            self.report_failure(Failure::Fault(self.timeline.now().machine().input_ended()));
            return false;
        };
        // The user has just typed this part of the console, so it is not shown again.
        self.shown += prompt.len() + line.len() + 1;
        self.timeline.type_line(line);
        // The run goes on with the new line, so an earlier failure no longer counts.
        self.error = None;
        true
    }

    fn ask(&mut self, prompt: &str) -> Option<String> {
        say(prompt);
        let line = self.keyboard.line();
        if line.is_none() || !self.keyboard.is_live() {
            say(&format!("{}\n", line.as_deref().unwrap_or_default()));
        }
        line
    }

    fn show_console(&mut self) {
        let transcript = self.timeline.transcript();
        let unseen = transcript.get(self.shown..).unwrap_or_default();
        unseen.lines().for_each(|line| say(&format!("console: {line}\n")));
        self.shown = transcript.len();
    }

    fn show(&mut self) {
        self.show_console();
        let now = self.timeline.now();
        say(&self.screen.step(self.source, now));
        match now.status().clone() {
            Status::Finished => {
                say("The run has ended. You can still look at the variables, and go back.\n")
            }
            Status::Failed(failure) => {
                self.report_failure(failure);
                say("The run has failed. You can still look at the variables, and go back.\n")
            }
            Status::Running | Status::Asking { .. } => {}
        }
    }

    fn report_failure(&mut self, failure: Failure) {
        let error =
            self.run_options.report_failure(failure, self.source, self.timeline.now().chance());
        if let CliError::Usage { message, .. } = &error {
            say(&format!("The run cannot go on: {message}.\n"));
        }
        self.error = Some(error);
    }

    fn probe(&self, flow: usize, code: &str) -> Answered<Probe> {
        let expr = syntax::parse_expression(code, &Limits::default()).map_err(sentence)?;
        Probe::new(self.timeline.now().machine().program(), flow, &expr).map_err(sentence)
    }

    fn place(&self, name: &str) -> Answered<Place> {
        Place::find(self.source, self.timeline.now().machine().program().chart(), name)
    }
}

fn is_calling(moment: &Moment) -> bool {
    moment.step().is_some_and(|step| matches!(step.outcome, Outcome::Calling(_)))
}

/// A typed expression is in no file, so its error is shown without a place.
fn sentence(fault: Diagnostic) -> String {
    let hint = fault.hint.map_or(String::new(), |hint| format!("\n  = hint: {hint}"));
    format!("error: {}{hint}", fault.message)
}

/// A chart's text is shown here, and may hold terminal escapes.
fn say(text: &str) {
    terminal::print(terminal::sanitize(text, &['\n', '\t']));
}
