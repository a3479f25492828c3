//! One chart's machine, paused at an input or at its end, with what it has printed.

use std::sync::Arc;

use crate::base::{Code, Diagnostic, Limits, Span};
use crate::grade::{Difference, Matcher};
use crate::machine::{Chance, Console, Failure, Machine, Program, Request, Stop};
use crate::syntax::Setup;

const BYTES_COPIED_PER_STEP: usize = 16;
const STEPS_PER_RUN: usize = 200;
const STEPS_PER_VALUE: usize = 60;
/// For reading the output as words and numbers, and comparing them.
const STEPS_PER_BYTE: usize = 6;
/// For comparing a line of the picture.
const STEPS_PER_LINE: usize = 100;
/// A long output has many different lines, and each of those takes time and memory of its own.
const LONG_OUTPUT: usize = 4 << 10;
const STEPS_PER_FURTHER_BYTE: usize = 40;

#[derive(Debug, Clone)]
pub(in crate::grade) struct Side {
    pub machine: Machine,
    output: Output,
    state: State,
    /// How many lines it has been fed.
    values: usize,
    /// Why the last line that did not fit was refused.
    refusal: Option<String>,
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
    pub fn new(program: Arc<Program>, setup: &Setup, limits: Limits, keeps_output: bool) -> Self {
        let machine = Machine::new(program, limits).with_files(setup.files());
        let output = Output(keeps_output.then(String::new));
        let mut side = Self { machine, output, state: State::Asking, values: 0, refusal: None };
        side.run_on();
        side
    }

    pub fn output(&self) -> &str {
        self.output.0.as_deref().unwrap_or_default()
    }

    /// The steps that it has taken since it was cloned from `root`, and as many more as the clone,
    /// its values and its output are worth in time.
    pub fn cost(&self, root: &Self) -> u64 {
        let copied = root.machine.memory_use() / BYTES_COPIED_PER_STEP;
        let rest =
            STEPS_PER_RUN + STEPS_PER_VALUE * self.values + STEPS_PER_BYTE * self.output().len();
        let drawn = STEPS_PER_LINE * self.machine.picture().lines.len();
        let surcharge = STEPS_PER_FURTHER_BYTE * self.output().len().saturating_sub(LONG_OUTPUT);
        self.machine.effort() - root.machine.effort() + (copied + rest + surcharge + drawn) as u64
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
        self.values += 1;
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
            Err(reason) => self.refusal = Some(format!("`{line}` was refused: {reason}")),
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

    /// How it has failed, beside a reference that has ended or has been cut.
    pub fn breakdown(&mut self, is_cut: bool) -> Option<Failure> {
        let is_left_asking = self.is_asking() && !is_cut;
        is_left_asking.then(|| Failure::Fault(self.lack_of_values())).or(self.failure().cloned())
    }

    /// How its output differs from a reference's. While it is asking, either of them may have put
    /// off printing until it has read more.
    pub fn difference(&self, expected: &str, matcher: &Matcher) -> Option<Difference> {
        let actual = self.output();
        let difference = matcher.difference(expected, actual)?;
        let has_run_out = match &difference {
            Difference::Line { expected, actual, .. } => expected.is_none() || actual.is_none(),
            _ => matches!(difference, Difference::Number { actual: None, .. }),
        };
        let is_behind = has_run_out || expected.starts_with(actual) || actual.starts_with(expected);
        (!(self.is_asking() && is_behind)).then_some(difference)
    }

    /// The error for asking for another value after the reference has ended.
    fn lack_of_values(&mut self) -> Diagnostic {
        if self.request().is_some_and(|request| request.is_random()) {
            let message = "this draws one more value than the reference does";
            return Code::InputEnded.error(self.place(), message);
        }
        self.refusal.iter().fold(self.machine.input_ended(), Diagnostic::note)
    }

    pub fn place(&self) -> Span {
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
