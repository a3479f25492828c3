//! Marking one chart: its tests, then the model answer, then the rules.

use std::sync::Arc;

use super::feedback::{self, HIDDEN};
use super::finding::{Finding, Objection};
use super::model::{Comparison, MIN_RUNS};
use super::pictures::side_by_side;
use super::report::NOT_COUNTED;
use super::rules::Ruling;
use super::runner::{MAX_WATCHED_STEPS, TestRunner};
use super::{
    Coverage, Evidence, Grader, Model, Options, Question, Report, Standing, hints, testing,
};
use crate::base::{Code, Diagnostic, Limits, Source, words};
use crate::chart::Chart;
use crate::check;
use crate::syntax::{Matching, Scheme, TestCase};

/// 3.14 and 22/7 are both within this share of pi.
const ROUGH_PI: f64 = 0.001;
const NEAR_MISS: &str =
    "out by a rough pi, which `--tolerance 0.001` allows and `--tolerance 0` fails";
const TOO_SLOW: &str = "too slow to be tried on enough inputs, unless `--budget` is raised";
/// How many errors or warnings a student is shown.
const MAX_SHOWN: usize = 10;

/// A report, while it is being filled in.
struct Marking<'a> {
    grader: &'a Grader,
    source: &'a Source,
    chart: &'a Arc<Chart>,
    report: Report,
    /// Each fault that has been shown, and the position of the mark that shows it.
    shown: Vec<(Diagnostic, usize)>,
    /// What `check` says, once that has been needed, less what has been shown beside a fault.
    warnings: Option<Vec<Diagnostic>>,
}

/// `diagnostics` are the warnings from loading the chart.
pub(super) fn mark(
    grader: &Grader,
    source: &Source,
    chart: &Arc<Chart>,
    diagnostics: &[Diagnostic],
) -> Report {
    let Grader { scheme, test_key, options, .. } = grader;
    let report = Report { file: source.name().into(), marks: grader.marks(), ..Report::default() };
    let mut marking = Marking { grader, source, chart, report, shown: Vec::new(), warnings: None };

    let mut runner = TestRunner::new(chart, scheme, options);
    let found = |at: usize, finding| marking.record(at, Some(&scheme.tests[at]), finding);
    let tests_would_pass = testing::run_all(&mut runner, scheme, test_key, options, found);
    let model_would_pass = grader.model().is_none_or(|model| marking.compare(model));
    let has_failed = marking.report.marks.iter().any(|mark| mark.standing == Standing::Fail);
    marking.report.fails_by_wording = has_failed && tests_would_pass && model_would_pass;
    marking.apply(runner.rulings());
    if options.explains {
        marking.report.warnings = rendered(diagnostics.iter().chain(&*marking.warnings()), source);
    }
    Report { coverage: runner.coverage, ..marking.report }
}

impl Marking<'_> {
    /// Marks it against the model, and says whether matching by `answers` would have passed it.
    fn compare(&mut self, model: &Model) -> bool {
        let (scheme, options) = (&self.grader.scheme, &model.options);
        let compare =
            |options, budget| model.compare(self.chart, options, &scheme.meanings, budget);
        let Comparison { runs, left, finding } = compare(options, model.budget());
        let at = scheme.tests.len();
        self.report.runs = runs;
        let Some(finding) = finding else {
            if options.matching == Matching::Answers && runs < MIN_RUNS.min(model.runs()) {
                let runs = words::plural(runs, "run");
                let feedback = format!("It is so slow that it was tried on only {runs}.\n");
                self.refer(at, feedback, TOO_SLOW);
            }
            return true;
        };
        let passes = |options| left > 0 && compare(options, left).finding.is_none();
        let by_answers = Options { matching: Matching::Answers, ..*options };
        let roughly = Options { tolerance: Some(ROUGH_PI), ..*options };
        let would_pass = finding.is_of_text() && passes(&by_answers);
        let may_be_rough = model.uses_pi && options.tolerance.is_none();
        if may_be_rough && matches!(finding.objection, Objection::Answer(_)) && passes(&roughly) {
            let feedback = finding.explain(self.source)
                + "The teacher is to say whether that is near enough.\n";
            self.refer(at, feedback, NEAR_MISS);
        } else {
            self.record(at, None, finding);
        }
        would_pass
    }

    /// Leaves a mark for the teacher to settle, for a reason that no reply about words can.
    fn refer(&mut self, at: usize, feedback: String, referral: &'static str) {
        let mark = &mut self.report.marks[at];
        (mark.standing, mark.feedback) = (Standing::Review, feedback);
        self.report.referral = Some(referral);
    }

    /// Takes away the mark at this position, which is that of a test or else of the model answer.
    fn record(&mut self, at: usize, test: Option<&TestCase>, finding: Finding) {
        let is_hidden = test.is_some_and(|test| test.hidden);
        let typed = feedback::values(&finding.values.input, &finding.values.rand, &[]);
        let feedback = match test {
            _ if is_hidden => HIDDEN.into(),
            Some(test) => feedback::given(test) + &self.explain(at, &finding),
            None => finding.setup.describe() + &typed + &self.explain(at, &finding),
        };
        if self.grader.options.explains {
            self.report.pictures = finding.pictures.as_ref().map(side_by_side);
        }
        let wants_path = self.grader.options.explains && self.report.path.is_none();
        if wants_path && !is_hidden && finding.standing() == Standing::Fail {
            self.report.path =
                Some((self.report.marks[at].name.clone(), self.path(test, &finding)));
        }
        let mark = &mut self.report.marks[at];
        (mark.standing, mark.feedback) = (finding.standing(), feedback);
        let own = test.iter().flat_map(|test| &test.hints);
        let all = own.chain(&self.grader.scheme.exercise.hints);
        mark.hints = hints::fitting(all, &finding.said(), finding.fault());
        if self.grader.options.explains {
            mark.evidence = test.map(|test| Evidence::new(at, test, &finding));
            mark.feedback.extend(mark.hints.first().map(|hint| format!("hint: {hint}\n")));
        }
        mark.is_endless = finding.is_endless();
        mark.cause = match finding.fault() {
            Some(_) if mark.is_endless => "It never ends".into(),
            Some(fault) => format!("It stops: {}", fault.message),
            None if test.is_none() && !typed.is_empty() => {
                let values = words::shorten(&feedback::on_one_line(typed.trim_end()), 80);
                format!("It differs from the model for {values}")
            }
            None => String::new(),
        };
        mark.values = (!is_hidden).then_some(finding.values);
        if let Objection::Doubt(questions) = finding.objection {
            Question::merge(&mut self.report.questions, questions);
        }
    }

    /// A fault is shown once, however many tests meet it. An endless loop comes with its likely cause.
    fn explain(&mut self, at: usize, finding: &Finding) -> String {
        let Some(fault) = finding.fault() else { return finding.explain(self.source) };
        let is_same =
            |it: &&(Diagnostic, usize)| (it.0.code, it.0.span) == (fault.code, fault.span);
        if let Some(&(_, first)) = self.shown.iter().find(is_same) {
            let earlier = &self.report.marks[first].name;
            return format!("It stops in the same way as in “{earlier}”.\n");
        }
        self.shown.push((fault.clone(), at));
        let mut text = finding.explain(self.source);
        if finding.is_endless() {
            let is_cause = |it: &mut Diagnostic| {
                matches!(it.code, Code::EndlessLoop | Code::UnchangingCondition)
            };
            let causes = Vec::from_iter(self.warnings().extract_if(.., is_cause));
            text.extend(
                (!causes.is_empty()).then(|| format!("\n{}", rendered(&causes, self.source))),
            );
        }
        text
    }

    fn warnings(&mut self) -> &mut Vec<Diagnostic> {
        let is_real = |it: &Diagnostic| !self.grader.scheme.excuses(it, self.source);
        self.warnings
            .get_or_insert_with(|| check::all(self.chart).into_iter().filter(is_real).collect())
    }

    fn path(&self, test: Option<&TestCase>, finding: &Finding) -> Coverage {
        let (input, rand) = (finding.values.input.clone(), finding.values.rand.clone());
        let test = test.cloned().unwrap_or(TestCase {
            input,
            rand,
            setup: finding.setup.clone(),
            ..TestCase::default()
        });
        let (scheme, options) =
            (Scheme::default(), Options { measures_coverage: true, ..Options::default() });
        let limits = self.grader.options.limits;
        let mut runner = TestRunner::new(self.chart, &scheme, &options);
        runner.run(&test, Limits { steps: limits.steps.min(MAX_WATCHED_STEPS), ..limits });
        runner.coverage
    }

    fn apply(&mut self, rulings: Vec<Ruling>) {
        let (report, source) = (&mut self.report, self.source);
        report.breaches = rulings.iter().filter_map(|ruling| ruling.breach.clone()).collect();
        let (weighted, absolute): (Vec<_>, Vec<_>) =
            rulings.into_iter().partition(|it| it.points.is_some());
        for (mark, ruling) in report.marks.iter_mut().rev().zip(weighted.iter().rev()) {
            if let Some(breach) = &ruling.breach {
                (mark.standing, mark.feedback) = (Standing::Fail, breach.render(source, false));
            }
        }
        let breaches = Vec::from_iter(absolute.iter().filter_map(|ruling| ruling.breach.as_ref()));
        if breaches.is_empty() {
            return self.summarise();
        }
        let reason = summary(breaches.first().copied(), source);
        let is_rules_alone =
            !self.grader.scheme.has_tests() && self.grader.model().is_none() && weighted.is_empty();
        for mark in report.marks.iter_mut().filter(|mark| mark.standing != Standing::Fail) {
            let has_passed = mark.standing == Standing::Pass && !is_rules_alone;
            mark.standing = if has_passed { Standing::Withheld } else { Standing::Fail };
            mark.feedback = format!("{NOT_COUNTED}{reason}\n");
        }
        (report.standing, report.faults) = (Standing::Fail, rendered(breaches, source));
        (report.detail, report.remarks) = (reason.clone(), reason);
        (report.questions, report.referral, report.fails_by_wording) = (Vec::new(), None, false);
    }

    /// Gives the whole its standing, and its line of detail.
    fn summarise(&mut self) {
        let report = &mut self.report;
        let listed = |heading: &str, items: Vec<String>| {
            (!items.is_empty())
                .then(|| format!("{heading}: {}", words::shorten(&items.join("; "), 200)))
        };
        let with = |standing| report.marks.iter().filter(move |mark| mark.standing == standing);
        let failed = listed("failed", with(Standing::Fail).map(|it| it.name.clone()).collect());
        let unknown = listed(
            "unknown words",
            report.questions.iter().map(|it| format!("“{}”", it.words)).collect(),
        );
        let agreement = report.marks.get(self.grader.scheme.tests.len());
        let model = self.grader.model().filter(|_| agreement.is_some_and(|it| it.values.is_none()));
        let tried = model.and_then(|model| {
            let (runs, all) =
                (words::plural(report.runs, "run"), words::thousands(model.runs() as u64));
            match report.runs < model.runs() {
                true => Some(format!("tried on {runs} of {all}, as far as its budget went")),
                false => (!model.is_exhaustive()).then(|| format!("tried on a sample of {runs}")),
            }
        });
        let worst =
            [Standing::Review, Standing::Fail].into_iter().find(|&it| with(it).next().is_some());
        let remarks = Vec::from_iter(
            unknown.into_iter().chain(report.referral.map(String::from)).chain(tried),
        );
        let detail = Vec::from_iter(failed.into_iter().chain(remarks.clone())).join("; ");
        let cause = with(Standing::Fail).map(|it| it.cause.clone()).find(|it| !it.is_empty());
        let remarks = Vec::from_iter(cause.into_iter().chain(remarks));
        (report.standing, report.remarks) = (worst.unwrap_or(Standing::Pass), remarks.join("; "));
        report.detail = detail;
    }
}

/// `line 3: …`.
pub(super) fn summary(fault: Option<&Diagnostic>, source: &Source) -> String {
    let line =
        |it: &Diagnostic| format!("line {}: {}", source.position(it.span.start).line, it.message);
    words::shorten(&fault.map_or(String::new(), line), 200)
}

pub(super) fn rendered<'a>(
    all: impl IntoIterator<Item = &'a Diagnostic>,
    source: &Source,
) -> String {
    Vec::from_iter(all.into_iter().take(MAX_SHOWN).map(|it| it.render(source, false))).join("\n")
}
