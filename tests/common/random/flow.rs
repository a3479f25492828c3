//! The steps of the main chart or of one function: how they nest, and where they jump.

use super::code::{Function, Scope};
use super::grammar::{self, Kind};

const MAX_LOOPS: usize = 3;
const MAX_NESTING: usize = 5;

pub struct Flow<'s, 'a> {
    scope: &'s mut Scope<'a>,
    function: Option<&'s Function>,
    steps_left: usize,
    nesting: usize,
    loops: usize,
    /// The `for … in` loops around this place, each by a number of its own. No jump may enter one.
    fences: Vec<usize>,
    /// Counts down the jumps backward that may still be taken.
    fuel: Option<&'static str>,
    placed: Vec<Label>,
    /// Labels that a jump forward has named, and that are still to be placed.
    awaited: Vec<Label>,
    serial: usize,
}

struct Label {
    name: String,
    fences: Vec<usize>,
}

impl<'s, 'a> Flow<'s, 'a> {
    pub fn main(scope: &'s mut Scope<'a>) -> String {
        let mut flow = Self::new(scope, None);
        let mut steps = flow.body();
        let variables = flow.scope.variables.iter().map(|variable| variable.0);
        let names = Vec::from_iter(variables.chain(flow.scope.counters.iter().copied()));
        steps.push(format!("output: {}", names.join(", ")));
        steps.insert(0, flow.setting_up(0));
        steps.splice(0..0, grammar::DECLARATIONS[0].iter().map(|&step| step.into()));
        if flow.scope.dice.one_in(8) {
            steps.insert(0, "start".into());
            steps.push("end".into());
        }
        listed(&steps) + "\n"
    }

    pub fn function(scope: &'s mut Scope<'a>, function: &'s Function) -> String {
        let levels = function.is_recursive.then(|| scope.new_name());
        let mark = |position| if position < function.references { "ref " } else { "" };
        let others = function
            .parameters
            .iter()
            .zip(0..)
            .map(|(&kind, at)| format!("{}{}", mark(at), scope.variable(kind)));
        let parameters =
            Vec::from_iter(levels.map(String::from).into_iter().chain(others)).join(", ");
        let mut flow = Self::new(scope, Some(function));
        let mut steps = flow.body();
        if let Some(levels) = levels {
            let call = flow.scope.call(function, &format!("{levels} - 1"));
            let key = if function.returns.is_some() { "output" } else { "call" };
            steps.push(format!("if: {levels} > 0\nthen:\n  - {key}: {call}"));
        }
        steps.push(flow.returning(function));
        steps.insert(0, flow.setting_up(function.parameters.len()));
        steps.splice(0..0, grammar::DECLARATIONS[1].iter().map(|&step| step.into()));
        format!("  {}({parameters}):\n{}\n", function.name, indented(&listed(&steps)))
    }

    fn new(scope: &'s mut Scope<'a>, function: Option<&'s Function>) -> Self {
        Self {
            steps_left: scope.settings.size,
            scope,
            function,
            nesting: 0,
            loops: 0,
            fences: Vec::new(),
            fuel: None,
            placed: Vec::new(),
            awaited: Vec::new(),
            serial: 0,
        }
    }

    fn body(&mut self) -> Vec<String> {
        let mut steps = Vec::new();
        while self.steps_left > 0 {
            self.step(&mut steps);
        }
        steps.extend(self.awaited.drain(..).map(|label| format!("label: {}", label.name)));
        steps.push(self.scope.fill("output: $template"));
        steps
    }

    /// Sets every variable but the parameters, so that no jump can skip a first assignment.
    fn setting_up(&mut self, parameters: usize) -> String {
        let mut lines = Vec::from_iter(self.fuel.map(|fuel| format!("{fuel} = 3")));
        lines.extend(self.scope.counters.iter().map(|counter| format!("{counter} = 0")));
        for (name, kind) in self.scope.variables.clone().into_iter().skip(parameters) {
            lines.push(format!("{name} = {}", self.scope.fill_one_of(kind.constants())));
        }
        if lines.is_empty() { "pass".into() } else { format!("set:\n{}", listed(&lines)) }
    }

    /// A few steps, after any that must come first.
    fn block(&mut self, mut steps: Vec<String>) -> String {
        self.nesting += 1;
        for _ in 0..=self.scope.dice.below(3).min(self.steps_left) {
            self.step(&mut steps);
        }
        self.nesting -= 1;
        listed(&steps)
    }

    /// An arm may end by leaving. Nothing else does, so that little is out of reach.
    fn arm(&mut self) -> String {
        if self.scope.dice.one_in(6)
            && let Some(step) = self.leaving()
        {
            return listed(&[step]);
        }
        let block = self.block(Vec::new());
        let last = if self.scope.dice.one_in(5) { self.leaving() } else { None };
        last.into_iter().fold(block, |block, step| format!("{block}\n{}", listed(&[step])))
    }

    fn step(&mut self, steps: &mut Vec<String>) {
        self.steps_left = self.steps_left.saturating_sub(1);
        steps.extend(self.label());
        let may_nest = self.steps_left > 0 && self.nesting < MAX_NESTING;
        let may_loop = may_nest && self.loops < MAX_LOOPS;
        let functions = self.scope.functions;
        let mut step = match self.scope.dice.below(33) {
            0..3 if may_nest => self.decision(steps),
            3..7 if may_loop => self.looping(steps),
            7..9 if self.scope.settings.jumps => self.jump(),
            9 if !functions.is_empty() => {
                let function = &functions[self.scope.dice.below(functions.len())];
                format!("call: {}", self.scope.call(function, "2"))
            }
            10 => self.scope.fill_one_of(grammar::RARITIES),
            11..13 => self.scope.fill_one_of(grammar::INPUTS),
            13..19 => self.scope.fill_one_of(grammar::ASSIGNMENTS),
            19 if may_nest => self.case(steps),
            20..22 => self.scope.fill_one_of(grammar::EFFECTS),
            _ => self.scope.fill_one_of(grammar::OUTPUTS),
        };
        for key in ["text", "note"] {
            if step.contains(':') && self.scope.dice.one_in(10) {
                step += &self.scope.fill(&format!("\n{key}: $caption"));
            }
        }
        steps.push(step);
    }

    /// Code that YAML would take for something else goes in brackets.
    fn plain(&mut self, pattern: &str) -> String {
        let code = self.scope.fill(pattern);
        if code.starts_with(['"', '\'', '[', '!']) { format!("({code})") } else { code }
    }

    fn condition(&mut self) -> String {
        let pattern = self.scope.dice.pick(Kind::Bool.expressions());
        self.plain(pattern)
    }

    /// Gives the last question of a ladder, having added those before it to `steps`.
    fn decision(&mut self, steps: &mut Vec<String>) -> String {
        let mut step = format!("if: {}\nthen:\n{}", self.condition(), self.arm());
        while self.scope.dice.one_in(4) {
            steps.push(step);
            step = format!("elif: {}\nthen:\n{}", self.condition(), self.arm());
        }
        match self.scope.dice.below(8) {
            0 => step.replacen("\nthen:", "\nelse:", 1),
            1..5 => format!("{step}\nelse:\n{}", self.arm()),
            _ => step,
        }
    }

    /// Gives the last `when`, having added the `case` and the others to `steps`.
    fn case(&mut self, steps: &mut Vec<String>) -> String {
        let (subject, alternatives) = self.scope.dice.pick(grammar::CASES);
        let mut step = format!("case: {}", self.scope.fill(subject));
        for _ in 0..=self.scope.dice.below(3) {
            steps.push(step);
            step = format!("when: {}\nthen:\n{}", self.scope.fill_one_of(alternatives), self.arm());
        }
        if self.scope.dice.one_in(2) { format!("{step}\nelse:\n{}", self.arm()) } else { step }
    }

    /// Gives a loop, having added to `steps` whatever must come before it.
    fn looping(&mut self, steps: &mut Vec<String>) -> String {
        if self.scope.counters.len() == self.loops {
            let name = self.scope.new_name();
            self.scope.counters.push(name);
        }
        let counter = self.scope.counters[self.loops];
        self.loops += 1;
        let step = match self.scope.dice.below(5) {
            0 => self.each(),
            1 | 2 => self.count(counter),
            _ => {
                steps.push(format!("set: {counter} = 0"));
                self.conditional_loop(counter)
            }
        };
        self.loops -= 1;
        step
    }

    fn conditional_loop(&mut self, counter: &str) -> String {
        let body = self.block(vec![format!("set: {counter} += 1")]);
        let other = self.scope.fill("$bool");
        match self.scope.dice.below(4) {
            0 => format!("while: {counter} < 3\ndo:\n{body}"),
            1 => format!("while: {counter} < 1 or {counter} < 4 and {other}\ndo:\n{body}"),
            2 => format!("repeat:\n{body}\nuntil: {counter} >= 3 or {other}"),
            _ => format!("repeat:\n{body}\nwhile: {counter} < 2"),
        }
    }

    fn count(&mut self, counter: &str) -> String {
        let (range, change) = self.scope.dice.pick(grammar::COUNTS);
        let first = self.scope.dice.one_in(5).then(|| format!("set: {counter} {change}"));
        let range = self.scope.fill(range);
        format!("for: {counter} = {range}\ndo:\n{}", self.block(Vec::from_iter(first)))
    }

    fn each(&mut self) -> String {
        let heads = [
            "$Int in slice($list, $first, 4)",
            "$Text in slice($text, $first, 3)",
            "$List in $grid",
        ];
        let head = self.scope.fill_one_of(&heads);
        self.serial += 1;
        self.fences.push(self.serial);
        let body = self.block(Vec::new());
        self.fences.pop();
        format!("for: {head}\ndo:\n{body}")
    }

    fn returning(&mut self, function: &Function) -> String {
        let value = function.returns.map(|kind| self.plain(kind.stored()));
        value.map_or("return".into(), |value| format!("return: {value}"))
    }

    fn leaving(&mut self) -> Option<String> {
        match (self.scope.settings.jumps, self.function) {
            (_, Some(function)) if self.scope.dice.one_in(2) => Some(self.returning(function)),
            (true, _) if self.loops > 0 => {
                Some(self.scope.dice.pick(&["break", "continue"]).into())
            }
            (true, _) => Some(self.goto_forward()),
            (false, _) => None,
        }
    }

    fn jump(&mut self) -> String {
        let behind = self.placed.iter().filter(|label| self.fences.starts_with(&label.fences));
        let behind = Vec::from_iter(behind.map(|label| label.name.as_str()));
        if behind.is_empty() || self.scope.dice.one_in(2) {
            return format!("if: {}\nthen: {}", self.condition(), self.goto_forward());
        }
        let label = self.scope.dice.pick(&behind);
        let fuel = self.fuel.get_or_insert_with(|| self.scope.new_name());
        format!("if: {fuel} > 0\nthen:\n  - set: {fuel} -= 1\n  - goto: {label}")
    }

    fn goto_forward(&mut self) -> String {
        let label = self.new_label();
        let step = format!("goto {}", label.name);
        self.awaited.push(label);
        step
    }

    /// Now and then, a label for the next step: one that is awaited, or one to come back to.
    fn label(&mut self) -> Option<String> {
        let awaited = self.awaited.iter().position(|label| label.fences.starts_with(&self.fences));
        let name = match awaited {
            Some(place) if self.scope.dice.one_in(3) => self.awaited.remove(place).name,
            _ if self.scope.settings.jumps && self.scope.dice.one_in(6) => self.new_label().name,
            _ => return None,
        };
        let step = format!("label: {name}");
        self.placed.push(Label { name, fences: self.fences.clone() });
        Some(step)
    }

    fn new_label(&mut self) -> Label {
        self.serial += 1;
        Label { name: self.scope.new_label(self.serial), fences: self.fences.clone() }
    }
}

/// A YAML list, indented to stand under its key.
fn listed(items: &[String]) -> String {
    let items = items.iter().map(|item| format!("  - {}", item.replace('\n', "\n    ")));
    Vec::from_iter(items).join("\n")
}

fn indented(lines: &str) -> String {
    format!("  {}", lines.replace('\n', "\n  "))
}
