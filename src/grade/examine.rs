//! Running a chart's tests.

use std::sync::Arc;

use super::rules::RuleChecker;
use super::{Coverage, Difference, Matcher};
use crate::base::{Diagnostic, Limits, Span};
use crate::chart::{Chart, Flow};
use crate::check;
use crate::machine::{
    Chance, Console, Failure, Machine, Options, Program, Request, Script, Seen, Sight,
};
use crate::syntax::{self, Action, Assignment, Cases, Expr, Match, Test};

/// Where a test of one function keeps its values. The spaces keep these from clashing.
const RESULT: &str = "the result";
const EXPECTED: &str = "the expected result";

#[derive(Debug, Clone, Copy, Default)]
pub struct Examiner {
    /// For tests that have no `match` of their own.
    pub mode: Match,
    /// Watching for coverage makes a run some tens of times slower.
    pub measures_coverage: bool,
    pub limits: Limits,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Examination<T = Outcome> {
    /// One for each test, in order.
    pub outcomes: Vec<T>,
    /// The rules of the course that the chart breaks.
    pub breaches: Vec<Diagnostic>,
    /// Empty unless it was measured.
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

/// The console of one test.
struct TestConsole<'a, 'b> {
    script: Script,
    coverage: Option<&'a mut Coverage>,
    rule_checker: &'a mut RuleChecker<'b>,
    /// The first flow to observe. It is 1 when the main chart is only the test's own call.
    first_flow: usize,
}

impl Examination {
    pub fn is_flawless(&self) -> bool {
        self.breaches.is_empty() && self.outcomes.iter().all(|outcome| outcome.shortfall.is_none())
    }
}

impl Examiner {
    /// A draw that a test does not fix is seeded, so a test does the same every time.
    pub fn examine(&self, chart: &Arc<Chart>, cases: &Cases) -> Examination {
        self.examine_keeping(chart, cases, |_, outcome| outcome)
    }

    /// Keeps only a digest of each outcome, whose output may be of many megabytes.
    pub(super) fn examine_keeping<T>(
        &self,
        chart: &Arc<Chart>,
        cases: &Cases,
        digest: impl Fn(&Test, Outcome) -> T,
    ) -> Examination<T> {
        let (mut rule_checker, mut coverage) =
            (RuleChecker::new(chart, cases), Coverage::default());
        let options = Options {
            watched: self.measures_coverage || cases.needs_watching(),
            ..Options::default()
        };
        let whole = Program::compile_with(Arc::clone(chart), options);
        let outcome = |test: &Test| {
            let mut console = TestConsole {
                script: Script::new(&test.input),
                coverage: self.measures_coverage.then_some(&mut coverage),
                rule_checker: &mut rule_checker,
                first_flow: test.call.is_some().into(),
            };
            let shortfall = match &test.call {
                Some(call) => self.calling(chart, call, test).and_then(|(chart, span)| {
                    self.run(Program::compile_with(chart, options), test, &mut console)
                        .map_err(|shortfall| shortfall.of_call(span))
                }),
                None => self.run(Arc::clone(&whole), test, &mut console),
            };
            digest(test, Outcome { output: console.script.output, shortfall: shortfall.err() })
        };
        let outcomes = cases.tests.iter().map(outcome).collect();
        Examination { outcomes, breaches: rule_checker.breaches(), coverage }
    }

    /// A chart whose main flow only makes the test's call, and the span of that call.
    fn calling(&self, chart: &Chart, call: &str, test: &Test) -> Result<(Chart, Span), Shortfall> {
        let unfit = |fault: Diagnostic| Shortfall::Unfit(fault.message);
        let parse = |code: &str| syntax::parse_expression(code, &self.limits).map_err(unfit);
        let call = parse(call)?;
        let span = call.span;
        let action = match &test.returns {
            Some(expected) => Action::Set(vec![
                Assignment::to(EXPECTED, independent(parse(expected)?, chart)?),
                Assignment::to(RESULT, call),
            ]),
            None => Action::Call(call),
        };
        let calling = chart.with_main(Vec::new(), action);
        let unknown = check::names(&calling).into_iter().next();
        unknown.map_or(Ok((calling, span)), |unknown| Err(unfit(unknown)))
    }

    fn run(
        &self,
        program: Arc<Program>,
        test: &Test,
        console: &mut TestConsole,
    ) -> Result<(), Shortfall> {
        if let Some((name, _)) =
            test.rand.iter().find(|(name, _)| !program.draws().contains(name.as_str()))
        {
            return Err(Shortfall::Unfit(format!(
                "the test fixes `rand({name})`, which the chart never draws"
            )));
        }
        let fixed = Chance::seeded(0).fix_in_order(&test.draws);
        let mut chance =
            test.rand.iter().fold(fixed, |chance, (name, draws)| chance.fix(name, draws));
        let mut machine = Machine::new(program, self.limits);
        let ending = machine.play(console, &mut chance);
        let (flow, block) = machine.block();
        match ending {
            Ok(()) => self.judge(&machine, test, &console.script.output),
            Err(Failure::Misfit(misfit)) => Err(Shortfall::Unfit(misfit.to_string())),
            Err(Failure::Fault(fault)) if flow < console.first_flow => {
                Err(Shortfall::Unfit(fault.message))
            }
            Err(Failure::Fault(fault)) => {
                console.coverage.iter_mut().for_each(|coverage| coverage.enter(flow, block));
                Err(Shortfall::Failed(match console.script.refusals.last() {
                    Some(reason) => fault.note(format!("a line of the test was refused: {reason}")),
                    None => fault,
                }))
            }
        }
    }

    fn judge(&self, machine: &Machine, test: &Test, output: &str) -> Result<(), Shortfall> {
        let &Test { matching, ignore_case, tolerance, .. } = test;
        let mode = matching.or(tolerance.and(Some(Match::Numbers))).unwrap_or(self.mode);
        let (matcher, most) = (Matcher { mode, ignore_case, tolerance }, self.limits.output);
        let [expected, actual] = [EXPECTED, RESULT].map(|name| machine.frame(0).variable(name));
        if let Some(expected) = expected
            && !actual.is_some_and(|actual| matcher.agrees(expected, actual, most))
        {
            let stopped = || "nothing, since the run stopped".into();
            let actual = actual.map_or_else(stopped, |actual| actual.literal(most));
            return Err(Shortfall::Returned { expected: expected.literal(most), actual });
        }
        let difference =
            test.output.as_ref().and_then(|expected| matcher.difference(expected, output));
        difference.map_or(Ok(()), |difference| Err(Shortfall::Differs(difference)))
    }
}

/// Rejects an expected value that calls the chart's own functions, which may shadow built-ins.
fn independent(expected: Expr, chart: &Chart) -> Result<Expr, Shortfall> {
    let own = expected.walk().find_map(|it| chart.flow(&it.called_name()?.text)).map(Flow::name);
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

impl Console for TestConsole<'_, '_> {
    fn print(&mut self, text: &str) {
        self.script.print(text);
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        self.script.read(request)
    }

    fn refuse(&mut self, reason: &str) {
        self.script.refuse(reason);
    }

    fn watch(&mut self, event: &Sight) -> Result<(), Diagnostic> {
        if event.flow >= self.first_flow {
            self.rule_checker.observe(event);
            self.coverage.iter_mut().for_each(|coverage| cover(coverage, event));
        }
        Ok(())
    }
}

fn cover(coverage: &mut Coverage, event: &Sight) {
    match event.seen() {
        Seen::Done { exit: Some(exit), .. } => coverage.take(event.flow, exit.id),
        Seen::Done { .. } | Seen::Calling { .. } => {}
        _ => return,
    }
    coverage.enter(event.flow, event.block);
}
