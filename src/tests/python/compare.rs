//! Runs a chart, and then its Python with the same input and draws.

use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::process::Stdio;

use serde::{Deserialize, Serialize};

use crate::machine::{Chance, Console, Failure, Files, Machine, Program, Request};
use crate::syntax::TestCase;
use crate::tests::common::{python_interpreter, repository};
use crate::{Chart, Code, Limits, generate};

/// A run of a chart that its Python must repeat.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Run {
    pub name: String,
    pub code: String,
    pub input: Vec<String>,
    pub draws: Vec<String>,
    pub files: Vec<(String, String)>,
    pub written: Vec<(String, String)>,
    /// The two ends of each line that the turtle draws.
    pub lines: Vec<[f64; 4]>,
    /// With the prompts.
    pub output: String,
    /// The exception that a false `assert` or a `todo` becomes.
    pub exception: Option<&'static str>,
}

#[derive(Deserialize)]
struct Outcome {
    output: String,
    files: HashMap<String, String>,
    lines: Vec<[f64; 4]>,
    error: Option<String>,
}

/// Where lines and draws come from. Any that are not fixed are made up.
pub struct World {
    lines: VecDeque<String>,
    named: HashMap<String, VecDeque<String>>,
    in_order: VecDeque<String>,
    chance: Chance,
    files: Vec<(String, String)>,
}

impl World {
    pub fn new(seed: u64, lines: &[String]) -> Self {
        let (lines, chance) = (lines.iter().cloned().collect(), Chance::seeded(seed));
        Self { lines, named: HashMap::new(), in_order: VecDeque::new(), chance, files: Vec::new() }
    }

    pub fn of(test: &TestCase) -> Self {
        let named = test.rand.iter().map(|(name, draws)| (name.clone(), draws.clone().into()));
        let (named, in_order) = (named.collect(), test.draws.clone().into());
        Self { named, in_order, files: test.setup.files.clone(), ..Self::new(0, &test.input) }
    }

    /// A draw, spelled in the one way that the driver reads.
    fn draw(&mut self, request: &Request) -> String {
        let named = self.named.get_mut(request.name()).and_then(VecDeque::pop_front);
        let candidates = request.candidates().unwrap();
        let Some(fixed) = named.or_else(|| self.in_order.pop_front()) else {
            return candidates.sample(&mut self.chance);
        };
        let few = 0..candidates.size().filter(|&size| size <= 1000).unwrap_or(0);
        let mut spellings = few.map(|number| candidates.nth(number));
        spellings.find(|line| request.read(line) == request.read(&fixed)).unwrap_or(fixed)
    }

    /// When the lines run out, a player makes guesses, or leaves by typing nothing.
    fn line(&mut self, request: &Request) -> String {
        let guess = || request.candidates().map(|candidates| candidates.sample(&mut self.chance));
        self.lines.pop_front().or_else(guess).unwrap_or_default()
    }
}

/// A console that types the world's lines, and records the run.
struct Player<'a> {
    run: &'a mut Run,
    world: &'a mut World,
}

impl Console for Player<'_> {
    fn print(&mut self, text: &str) {
        self.run.output += text;
    }

    fn read(&mut self, request: &Request) -> Option<String> {
        assert!(self.run.input.len() < 100_000, "{} asks for ever", self.run.name);
        let line = self.world.line(request);
        self.run.output += request.prompt().unwrap_or_default();
        self.run.input.push(line.clone());
        Some(line)
    }

    fn refuse(&mut self, _: &str) {}
}

impl Run {
    /// There is none if the chart fails in a way that its Python need not.
    pub fn of(name: &str, chart: &Chart, mut world: World) -> Option<Self> {
        let code = generate::python(chart).unwrap_or_else(|refusal| panic!("{name}: {refusal:?}"));
        let mut run =
            Self { name: name.into(), code, files: world.files.clone(), ..Self::default() };
        let mut files = Files::default();
        world.files.iter().for_each(|(name, text)| files.insert(name, text));
        let mut machine =
            Machine::new(Program::compile(chart.clone()), Limits::default()).with_files(files);
        let fault = loop {
            // With no `Chance`, it stops at each draw.
            match machine
                .run_until(&mut Player { run: &mut run, world: &mut world }, None, |_| false)
            {
                Ok(_) => {}
                Err(Failure::Fault(fault)) => break Some(fault),
                Err(Failure::Misfit(misfit)) => panic!("{name}: {misfit}"),
            }
            let Some(request) = machine.request() else { break None };
            let line = world.draw(&request);
            let answer = request.read(&line).unwrap();
            run.draws.push(line);
            machine.answer(answer);
        };
        run.written =
            machine.files().written().map(|(name, text)| (name.into(), text.into())).collect();
        run.lines = machine
            .picture()
            .lines
            .iter()
            .map(|it| [it.from[0], it.from[1], it.to[0], it.to[1]])
            .collect();
        let Some(fault) = fault else { return Some(run) };
        run.exception = Some(match fault.code {
            Code::FalseAssertion => "AssertionError",
            Code::Todo => "NotImplementedError",
            _ => return None,
        });
        Some(run)
    }

    fn difference(&self, Outcome { output, files, lines, error }: Outcome) -> Option<String> {
        if let Some((name, text)) =
            self.written.iter().find(|(name, text)| files.get(name) != Some(text))
        {
            return Some(format!(
                "{}: {error:?}; {name} holds {:?}, not {text:?}",
                self.name,
                files.get(name)
            ));
        }
        let mut ends = lines.as_flattened().iter().zip(self.lines.as_flattened());
        if lines.len() != self.lines.len() || ends.any(|(one, other)| (one - other).abs() > 1e-6) {
            return Some(format!("{}: {error:?}; the pictures differ", self.name));
        }
        let exception = error.as_deref().and_then(|error| error.split(':').next());
        if output == self.output && exception == self.exception {
            return None;
        }
        let mut pairs = self.output.split('\n').zip(output.split('\n'));
        let lines = pairs.find(|(chart, python)| chart != python);
        Some(format!("{}: {error:?}; the chart and Python print {lines:?}", self.name))
    }
}

/// A line for each run that Python does not repeat.
pub fn differences(runs: &[Run]) -> Vec<String> {
    let mut driver = python_interpreter();
    driver.args(["-X", "utf8"]).arg(repository("tests/python/driver.py"));
    let mut child = driver.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines: String = runs.iter().map(|run| serde_json::to_string(run).unwrap() + "\n").collect();
    let mut pipe = child.stdin.take().unwrap();
    std::thread::spawn(move || pipe.write_all(lines.as_bytes()));
    let printed = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(printed.lines().count(), runs.len(), "Python stopped early");
    let outcomes = printed.lines().map(|line| serde_json::from_str(line).unwrap());
    runs.iter().zip(outcomes).filter_map(|(run, outcome)| run.difference(outcome)).collect()
}

#[track_caller]
pub fn assert_repeated(runs: &[Run]) {
    let found = differences(runs);
    let first = found[..found.len().min(20)].join("\n");
    assert!(found.is_empty(), "{} of {} runs differ:\n{first}", found.len(), runs.len());
}
