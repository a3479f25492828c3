//! All the tests of a scheme, on one chart. Those that match by `answers` are judged together.

use super::answers::{Judgement, Key, KeySource, Run};
use super::finding::{Finding, Objection};
use super::runner::{MAX_PARSED_OUTPUT, Remainder, TestRunner};
use super::verify::Values;
use super::{Options, Outcome, Shortfall, says};
use crate::base::Limits;
use crate::syntax::{Matching, Scheme, TestCase};

/// No share of the step limit is less than this, however many tests there are.
const MIN_STEPS: u64 = 100_000;

/// What the answers are in those tests that have an `output`, and no `match` that rules answers out.
#[derive(Debug, Clone)]
pub(super) struct TestKey {
    pub key: Key,
    /// The position of each such test in the scheme.
    tests: Vec<usize>,
}

impl TestKey {
    pub fn learn(scheme: &Scheme) -> Self {
        let is_open = |test: &TestCase| test.matching.is_none_or(|own| own == Matching::Answers);
        let open =
            scheme.tests.iter().enumerate().filter(|(_, it)| it.output.is_some() && is_open(it));
        let (tests, cases): (Vec<usize>, Vec<&TestCase>) = open.unzip();
        let runs = cases
            .iter()
            .enumerate()
            .map(|(number, test)| as_run(number, test, test.output.as_deref().unwrap_or_default()));
        Self { key: Key::learn(&Vec::from_iter(runs), KeySource::Tests), tests }
    }

    /// Judges the outputs of some tests, each with its position in the scheme.
    fn judge(&self, scheme: &Scheme, printed: &[(usize, String)]) -> Vec<Judgement> {
        let runs = printed.iter().map(|(at, output)| {
            as_run(self.tests.partition_point(|test| test < at), &scheme.tests[*at], output)
        });
        self.key.judge(&Vec::from_iter(runs), &scheme.meanings)
    }
}

/// Runs every test, and gives `found` each that is not passed, with its position. It says whether
/// matching by `answers` would have passed them all.
pub(super) fn run_all(
    runner: &mut TestRunner,
    scheme: &Scheme,
    key: &TestKey,
    options: &Options,
    mut found: impl FnMut(usize, Finding),
) -> bool {
    let (mut steps, mut printed, mut would_pass) = (options.limits.steps, Vec::new(), true);
    for (at, test) in scheme.tests.iter().enumerate() {
        let by_answers = options.matching_of(test) == Matching::Answers;
        let is_parsed = by_answers || !test.says.is_empty() || !test.never.is_empty();
        let room = MAX_PARSED_OUTPUT.max(4 * test.output.as_ref().map_or(0, String::len));
        let output = options.limits.output.min(if is_parsed { room } else { usize::MAX });
        let limits = Limits { steps, output, ..options.limits };
        let (Outcome { output, shortfall }, Remainder { preamble, miswritten, todo }) =
            runner.run(test, limits);

        let ran_well = matches!(shortfall, None | Some(Shortfall::Differs(_)));
        let unsaid = ran_well.then(|| says::objection(test, &output, preamble)).flatten();
        let unsaid = unsaid.map(Objection::Answer).or(miswritten.map(Objection::Artifact));
        let is_open = key.tests.binary_search(&at).is_ok() && output.len() <= room;
        if ran_well && is_open && unsaid.is_none() {
            printed.push((at, output.clone()));
        } else {
            would_pass &= shortfall.is_none() && unsaid.is_none();
        }
        let Some(objection) = shortfall.map(Objection::Shortfall).or(unsaid) else {
            continue;
        };
        let finding = Finding { todo, ..finding(test, output, objection) };
        // One endless test may take the whole limit. Those after it share as much again.
        if finding.is_endless() && steps == options.limits.steps {
            let later = (scheme.tests.len() - at - 1).max(1) as u64;
            steps = (steps / later).max(steps.min(MIN_STEPS));
        }
        found(at, finding);
    }
    for (judgement, (at, output)) in key.judge(scheme, &printed).into_iter().zip(printed) {
        let objection = match judgement {
            Judgement::Right => continue,
            Judgement::Doubtful(questions) => Objection::Doubt(questions),
            Judgement::Wrong(mistake) => Objection::Answer(mistake.message),
        };
        would_pass = false;
        if options.matching_of(&scheme.tests[at]) == Matching::Answers {
            found(at, finding(&scheme.tests[at], output, objection));
        }
    }
    would_pass
}

fn finding(test: &TestCase, output: String, objection: Objection) -> Finding {
    let values = Values { input: test.input.clone(), rand: test.rand.clone() };
    Finding {
        values,
        setup: test.setup.clone(),
        expected: test.output.clone(),
        output,
        objection,
        todo: None,
        pictures: None,
    }
}

fn as_run<'a>(number: usize, test: &'a TestCase, output: &'a str) -> Run<'a> {
    Run { number, setup: number, input: &test.input, output, tolerance: test.tolerance }
}
