//! Running a chart's tests.

use std::sync::Arc;

use super::excerpt::{Excerpt, Excerpts};
use super::rules::{RuleChecker, Ruling};
use super::{Coverage, Difference, Matcher, Options, artifacts};
use crate::base::{Code, Diagnostic, Limits, Span};
use crate::chart::Chart;
use crate::check;
use crate::machine::{self, Console, Failure, Machine, Program, Request, Script, Seen, Sight};
use crate::syntax::{self, Action, Assignment, Expr, Matching, Scheme, TestCase};

/// Where a test of one function keeps its values. The spaces keep these from clashing.
const RESULT: &str = "the result";
const EXPECTED: &str = "the expected result";

/// What a test may print when its output is split into words and numbers, which takes many times
/// the memory and the time that printing them does.
pub(super) const MAX_PARSED_OUTPUT: usize = 256 << 10;
/// Watching is slow, and by this many steps an endless loop has shown all that it does.
pub(super) const MAX_WATCHED_STEPS: u64 = 20_000;

/// Runs the tests of one chart, and watches them for coverage and for the rules.
pub(crate) struct TestRunner<'a> {
    excerpts: Excerpts<'a>,
    plain: Arc<Program>,
    watched: Option<Arc<Program>>,
    options: &'a Options,
    rule_checker: RuleChecker<'a>,
    /// Empty unless it is measured.
    pub coverage: Coverage,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Outcome {
    /// What output blocks printed.
    pub output: String,
    /// Absent if the test passed.
    pub shortfall: Option<Shortfall>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Shortfall {
    /// The run failed, at a place in the chart.
    Failed(Diagnostic),
    Differs(Difference),
    /// Each as it would be written in code.
    Returned {
        expected: String,
        actual: String,
    },
    /// The test does not fit the chart, for this reason: it calls a function that is not there, say.
    Unfit(String),
}

/// What else a test's run showed. [`Outcome`] is released, so it can gain no field.
#[derive(Default)]
pub(crate) struct Remainder {
    /// How many bytes were printed before the first input.
    pub preamble: usize,
    /// How a file differs from what `writes` says.
    pub miswritten: Option<String>,
    /// The `todo` at which the run of a `partial` test stopped.
    pub todo: Option<Diagnostic>,
}

/// The console of one test.
struct TestConsole<'a, 'b> {
    script: Script,
    /// How many bytes had been printed when the first line was read.
    preamble: Option<usize>,
    todo: Option<Diagnostic>,
    coverage: Option<&'a mut Coverage>,
    rule_checker: &'a mut RuleChecker<'b>,
    /// The first flow to observe. It is 1 when the main chart is only the test's own call.
    first_flow: usize,
    /// Where each flow is in the whole chart, if it is an excerpt that runs.
    positions: Option<Vec<usize>>,
}

impl<'a> TestRunner<'a> {
    pub fn new(chart: &'a Arc<Chart>, scheme: &'a Scheme, options: &'a Options) -> Self {
        let compile = |compiling| Program::compile_with(Arc::clone(chart), compiling);
        let is_watched = options.measures_coverage || scheme.needs_watching();
        let watched = is_watched.then(|| compile(machine::Options::WATCHED));
        let (rule_checker, coverage) = (RuleChecker::new(chart, scheme), Coverage::default());
        Self {
            excerpts: Excerpts::of(chart),
            plain: compile(machine::Options::default()),
            watched,
            options,
            rule_checker,
            coverage,
        }
    }

    /// The outcome leaves out `says`, `never` and `match: answers`. A draw that a test does not fix is
    /// seeded, so it does the same every time.
    pub fn run(&mut self, test: &TestCase, limits: Limits) -> (Outcome, Remainder) {
        let ran = self.run_once(test, limits, None);
        if let Some(watched) = self.watched.clone() {
            let steps = match &ran.0.shortfall {
                Some(Shortfall::Failed(it)) if it.code == Code::StepLimit => {
                    limits.steps.min(MAX_WATCHED_STEPS)
                }
                _ => limits.steps,
            };
            self.run_once(test, Limits { steps, ..limits }, Some(watched));
        }
        ran
    }

    fn run_once(
        &mut self,
        test: &TestCase,
        limits: Limits,
        watched: Option<Arc<Program>>,
    ) -> (Outcome, Remainder) {
        let (excerpts, options) = (&self.excerpts, self.options);
        let compiling = machine::Options { watched: watched.is_some(), trials: false };
        let mut console = TestConsole {
            script: Script::new(&test.input),
            preamble: None,
            todo: None,
            coverage: (options.measures_coverage && compiling.watched)
                .then_some(&mut self.coverage),
            rule_checker: &mut self.rule_checker,
            first_flow: test.call.is_some().into(),
            positions: None,
        };
        let run = TestRun { test, matching: options.matching_of(test), limits };
        let mut play = |Excerpt { chart, positions }| {
            console.positions = Some(positions);
            run.play(Program::compile_with(chart, compiling), &mut console)
        };
        let ending = match &test.call {
            Some(call) => run.calling(excerpts, call).and_then(|(excerpt, span)| {
                play(excerpt).map_err(|shortfall| shortfall.of_call(span))
            }),
            None if test.setup.given.is_empty() => {
                run.play(watched.unwrap_or_else(|| Arc::clone(&self.plain)), &mut console)
            }
            None => play(excerpts.for_test(test, None)),
        };
        let remainder = Remainder {
            preamble: console.preamble.unwrap_or(0),
            miswritten: ending.clone().ok().flatten(),
            todo: console.todo,
        };
        (Outcome { output: console.script.output, shortfall: ending.err() }, remainder)
    }

    pub(super) fn rulings(&self) -> Vec<Ruling> {
        self.rule_checker.rulings()
    }

    pub fn breaches(&self) -> Vec<Diagnostic> {
        self.rulings().into_iter().filter_map(|ruling| ruling.breach).collect()
    }
}

/// One run of one test.
struct TestRun<'a> {
    test: &'a TestCase,
    matching: Matching,
    limits: Limits,
}

impl TestRun<'_> {
    /// A chart whose main flow only makes the test's call, and the span of that call.
    fn calling(&self, excerpts: &Excerpts, call: &str) -> Result<(Excerpt, Span), Shortfall> {
        let unfit = |fault: Diagnostic| Shortfall::Unfit(fault.message);
        let parse = |code: &str| syntax::parse_expression(code, &self.limits).map_err(unfit);
        let call = parse(call)?;
        let span = call.span;
        let action = match &self.test.returns {
            Some(expected) => Action::Set(vec![
                Assignment::to(EXPECTED, independent(parse(expected)?, excerpts)?),
                Assignment::to(RESULT, call),
            ]),
            None => Action::Call(call),
        };
        let calling = excerpts.for_test(self.test, Some(action));
        let unknown = check::names(&calling.chart).into_iter().next();
        unknown.map_or(Ok((calling, span)), |unknown| Err(unfit(unknown)))
    }

    /// If all else is well, it says how any file is not as it should be.
    fn play(
        &self,
        program: Arc<Program>,
        console: &mut TestConsole,
    ) -> Result<Option<String>, Shortfall> {
        let test = self.test;
        if let Some((name, _)) =
            test.rand.iter().find(|(name, _)| !program.draws().contains(name.as_str()))
        {
            return Err(Shortfall::Unfit(format!(
                "the chart must pick `{name}` at random, and it has no `rand({name})`"
            )));
        }
        let mut machine = Machine::new(program, self.limits).with_files(test.setup.files());
        let ending = machine.play(console, &mut test.chance());
        let (flow, block) = machine.block();
        match ending {
            Ok(()) => self.judge(&machine, &console.script.output),
            Err(Failure::Misfit(misfit)) => Err(Shortfall::Unfit(misfit.to_string())),
            Err(Failure::Fault(fault))
                if flow < console.first_flow
                    || (flow, block.index()) == (0, 0) && !test.setup.given.is_empty() =>
            {
                Err(Shortfall::Unfit(fault.message))
            }
            Err(Failure::Fault(fault)) => {
                let flow = console.position(flow);
                console.coverage.iter_mut().for_each(|coverage| coverage.enter(flow, block));
                let is_cut = fault.code == Code::InputEnded && console.script.refusals.is_empty();
                if test.partial && (is_cut || fault.code == Code::Todo) {
                    console.todo = (!is_cut).then_some(fault);
                    return self.judge(&machine, &console.script.output);
                }
                Err(Shortfall::Failed(match console.script.refusals.last() {
                    Some(reason) => fault.note(format!("a line of the test was refused: {reason}")),
                    None => fault,
                }))
            }
        }
    }

    fn judge(&self, machine: &Machine, output: &str) -> Result<Option<String>, Shortfall> {
        let &TestCase { ignore_case, tolerance, .. } = self.test;
        let mode = self.matching.of_texts().unwrap_or_default();
        let (matcher, most) = (Matcher { mode, ignore_case, tolerance }, self.limits.output);
        let [expected, actual] = [EXPECTED, RESULT].map(|name| machine.frame(0).variable(name));
        if let Some(expected) = expected
            && !actual.is_some_and(|actual| matcher.agrees(expected, actual, most))
        {
            let stopped = || "nothing, since the run stopped".into();
            let actual = actual.map_or_else(stopped, |actual| actual.literal(most));
            return Err(Shortfall::Returned { expected: expected.literal(most), actual });
        }
        let expected = self.test.output.as_ref().filter(|_| self.matching != Matching::Answers);
        let difference = expected.and_then(|expected| matcher.difference(expected, output));
        let miswritten = || Ok(artifacts::miswritten(&self.test.writes, machine, &matcher));
        difference.map_or_else(miswritten, |difference| Err(Shortfall::Differs(difference)))
    }
}

/// Rejects an expected value that calls the chart's own functions, which may shadow built-ins.
fn independent(expected: Expr, excerpts: &Excerpts) -> Result<Expr, Shortfall> {
    let called = expected.walk().filter_map(Expr::called_name);
    let own = called.map(|name| name.text.clone()).find(|name| excerpts.has_function(name));
    match own {
        Some(name) => Err(Shortfall::Unfit(format!("`returns` calls the chart's own `{name}`"))),
        None => Ok(expected),
    }
}

impl Shortfall {
    /// A test's call is not in the chart's file, so its label goes, and notes call it "the test".
    fn of_call(mut self, span: Span) -> Self {
        if let Self::Failed(fault) = &mut self {
            fault.labels.retain(|label| label.span != span);
            for note in &mut fault.notes {
                *note = note.replace("in the main chart", "in the test");
            }
        }
        self
    }
}

impl TestConsole<'_, '_> {
    /// Where a flow of the running program is in the whole chart.
    fn position(&self, flow: usize) -> usize {
        self.positions.as_ref().map_or(flow, |positions| positions[flow])
    }
}

impl Console for TestConsole<'_, '_> {
    fn print(&mut self, text: &str) {
        self.script.print(text);
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        self.preamble.get_or_insert(self.script.output.len());
        self.script.read(request)
    }

    fn refuse(&mut self, reason: &str) {
        self.script.refuse(reason);
    }

    fn watch(&mut self, event: &Sight) -> Result<(), Diagnostic> {
        if event.flow >= self.first_flow {
            let flow = self.position(event.flow);
            self.rule_checker.observe(flow, event);
            self.coverage.iter_mut().for_each(|coverage| cover(coverage, flow, event));
        }
        Ok(())
    }
}

fn cover(coverage: &mut Coverage, flow: usize, event: &Sight) {
    match event.seen() {
        Seen::Done { exit: Some(exit), .. } => coverage.take(flow, exit.id),
        Seen::Done { .. } | Seen::Calling { .. } => {}
        _ => return,
    }
    coverage.enter(flow, event.block);
}
