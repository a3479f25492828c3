//! One chart's machine, paused at an input or at its end, with what it has printed.

use std::sync::Arc;

use crate::base::{Code, Diagnostic, Limits, Span};
use crate::machine::{Chance, Console, Failure, Machine, Program, Request, Stop};

#[derive(Debug, Clone)]
pub(super) struct Side {
    pub machine: Machine,
    output: Output,
    state: State,
}

/// A console with no lines. It keeps what is printed only if that will be compared.
#[derive(Debug, Clone)]
struct Output(Option<String>);

#[derive(Debug, Clone)]
enum State {
    Asking,
    Finished,
    Failed(Box<Failure>),
}

impl Side {
    pub fn new(program: Arc<Program>, limits: Limits, keeps_output: bool) -> Self {
        let (machine, output) =
            (Machine::new(program, limits), Output(keeps_output.then(String::new)));
        let mut side = Self { machine, output, state: State::Asking };
        side.run_on();
        side
    }

    pub fn output(&self) -> &str {
        self.output.0.as_deref().unwrap_or_default()
    }

    pub fn is_asking(&self) -> bool {
        matches!(self.state, State::Asking)
    }

    pub fn failure(&self) -> Option<&Failure> {
        if let State::Failed(failure) = &self.state { Some(failure) } else { None }
    }

    pub fn request(&mut self) -> Option<Request<'_>> {
        self.is_asking().then(|| self.machine.request())?
    }

    /// Gives it a value just as `--input` or `--rand` would, and says whether it was taken.
    pub fn feed(&mut self, line: &str) -> bool {
        let Some(request) = self.request() else { return false };
        match request.read(line) {
            Ok(answer) => {
                self.machine.answer(answer);
                self.run_on();
                return true;
            }
            Err(_) if request.is_random() => {
                if let Err(misfit) = Chance::seeded(0).fix_in_order([line]).draw(&request) {
                    self.fail(Failure::Misfit(misfit));
                }
            }
            // A typed line that does not fit is asked for again.
            Err(_) => {}
        }
        false
    }

    /// The error for the input that it waits at, if that has no domain.
    pub fn lack_of_domain(&mut self) -> Option<Diagnostic> {
        let example =
            self.request().filter(|request| request.candidates().is_none())?.example_trial();
        let message = "there is no telling which values to try for this input";
        let hint = format!(
            "say so on a line under it, such as `{example}`; only `verify` reads that line"
        );
        Some(Code::NoDomain.error(self.place(), message).hint(hint))
    }

    /// The error for asking for another value after the reference has ended.
    pub fn lack_of_values(&mut self) -> Diagnostic {
        if self.request().is_some_and(|request| request.is_random()) {
            let message = "this draws one more value than the reference does";
            return Code::InputEnded.error(self.place(), message);
        }
        self.machine.input_ended()
    }

    fn place(&self) -> Span {
        let (flow, block) = self.machine.block();
        self.machine.flow(flow)[block].span
    }

    fn run_on(&mut self) {
        match self.machine.run_until(&mut self.output, None, |_| false) {
            Ok(Stop::Finished) => self.state = State::Finished,
            Ok(Stop::NeedsInput | Stop::Interrupted) => {}
            Err(failure) => self.fail(failure),
        }
    }

    fn fail(&mut self, failure: Failure) {
        self.state = State::Failed(Box::new(failure));
    }
}

impl Console for Output {
    fn print(&mut self, text: &str) {
        self.0.iter_mut().for_each(|output| *output += text);
    }

    fn read(&mut self, _: &Request) -> Option<String> {
        None
    }

    fn refuse(&mut self, _: &str) {}
}
