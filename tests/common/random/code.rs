//! Filling in the blanks of a pattern, from the variables and functions of one flow.

use super::Settings;
use super::dice::Dice;
use super::grammar::{self, Kind};
use super::words::{self, Words};

/// How many patterns may nest in one expression.
const DEPTH: usize = 2;

pub struct Function {
    pub name: &'static str,
    /// No kind occurs twice.
    pub parameters: Vec<Kind>,
    /// How many of them, from the first, are marked `ref`.
    pub references: usize,
    pub returns: Option<Kind>,
    /// If so, it has one more parameter before the others: how much deeper it may go.
    pub is_recursive: bool,
}

pub struct Scope<'a> {
    pub dice: Dice,
    pub settings: Settings,
    pub functions: &'a [Function],
    /// The variables in use, which the flow must set before anything else.
    pub variables: Vec<(&'static str, Kind)>,
    /// Ints that patterns may read and never change.
    pub counters: Vec<&'static str>,
    words: &'static Words,
    unused_names: Vec<&'static str>,
    first_index: usize,
}

/// The variable that each capitalised blank of one pattern stands for.
type Chosen = [Option<&'static str>; Kind::ALL.len()];

impl<'a> Scope<'a> {
    pub fn new(
        mut dice: Dice,
        settings: Settings,
        first_index: usize,
        functions: &'a [Function],
    ) -> Self {
        let words = words::of(settings);
        let unused_names = dice.shuffled(words.names);
        let (variables, counters) = (Vec::new(), Vec::new());
        Self { dice, settings, functions, variables, counters, words, unused_names, first_index }
    }

    pub fn new_name(&mut self) -> &'static str {
        self.unused_names.pop().expect("there are more names than a flow has variables")
    }

    pub fn new_label(&mut self, number: usize) -> String {
        format!("{}{number}", self.dice.pick(self.words.names))
    }

    /// One of at most two variables of this kind.
    pub fn variable(&mut self, kind: Kind) -> &'static str {
        let mut known = self.variables.iter().filter(|variable| variable.1 == kind);
        if let Some(&(name, _)) = known.nth(usize::from(self.dice.one_in(3))) {
            return name;
        }
        let name = self.new_name();
        self.variables.push((name, kind));
        name
    }

    pub fn fill(&mut self, pattern: &str) -> String {
        self.expand(pattern, DEPTH, &mut Chosen::default())
    }

    pub fn fill_one_of(&mut self, patterns: &[&str]) -> String {
        let pattern = self.dice.pick(patterns);
        self.fill(pattern)
    }

    /// A call whose first argument, if the function is recursive, is `levels`.
    pub fn call(&mut self, function: &Function, levels: &str) -> String {
        let levels = function.is_recursive.then(|| levels.to_owned());
        let others = function.parameters.iter().enumerate().map(|(position, kind)| {
            let pattern = if position < function.references {
                self.dice.pick(kind.places())
            } else {
                kind.stored()
            };
            self.expand(pattern, 0, &mut Chosen::default())
        });
        format!(
            "{}({})",
            function.name,
            Vec::from_iter(levels.into_iter().chain(others)).join(", ")
        )
    }

    fn expand(&mut self, pattern: &str, depth: usize, chosen: &mut Chosen) -> String {
        let mut parts = pattern.split('$');
        let mut code = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (blank, after) =
                part.split_at(part.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(part.len()));
            let filling = self.blank(blank, depth, chosen);
            let is_expression = blank.parse::<Kind>().is_ok();
            let is_whole = [": ", "(", "[", "{", ", "].iter().any(|start| code.ends_with(start))
                && after.starts_with([')', ']', '}', ',', ':']);
            if is_expression && !is_whole && has_operator(&filling) {
                code += &format!("({filling})");
            } else {
                code += &filling;
            }
            code += after;
        }
        code
    }

    fn blank(&mut self, blank: &str, depth: usize, chosen: &mut Chosen) -> String {
        match (blank, blank.parse::<Kind>()) {
            (_, Ok(kind)) if blank.starts_with(char::is_uppercase) => {
                (*chosen[kind as usize].get_or_insert_with(|| self.variable(kind))).to_owned()
            }
            (_, Ok(kind)) => self.expression(kind, depth),
            ("first", _) => self.first_index.to_string(),
            ("literal", _) => quoted(self.dice.pick(self.words.texts)),
            ("caption", _) => quoted(self.dice.pick(self.words.captions)),
            ("template", _) => {
                let words =
                    self.dice.pick(self.words.captions).replace('{', "{{").replace('}', "}}");
                quoted(&format!("{words} {}", self.expand("$placeholder|$placeholder", 1, chosen)))
            }
            _ => {
                let pattern = self.dice.pick(grammar::choices(blank));
                self.expand(pattern, depth, chosen)
            }
        }
    }

    fn expression(&mut self, kind: Kind, depth: usize) -> String {
        let function = self.functions.iter().find(|function| function.returns == Some(kind));
        let patterns = match (depth, self.dice.below(8), function) {
            (1.., 0, Some(function)) => return self.call(function, "2"),
            (DEPTH, 1.., _) | (1.., 4.., _) => kind.expressions(),
            (_, 1, _) if kind == Kind::Int && !self.counters.is_empty() => {
                return self.dice.pick(&self.counters).to_owned();
            }
            _ if self.dice.one_in(3) => kind.constants(),
            _ => return self.variable(kind).to_owned(),
        };
        let pattern = self.dice.pick(patterns);
        self.expand(pattern, depth.saturating_sub(1), &mut Chosen::default())
    }
}

/// Whether code needs brackets to be an operand. No literal holds a bracket.
fn has_operator(code: &str) -> bool {
    let mut depth = 0;
    code.starts_with(['-', '+', '!'])
        || code.chars().any(|c| {
            depth += i32::from("([".contains(c)) - i32::from(")]".contains(c));
            c == ' ' && depth == 0
        })
}

/// Text in double quotes, as both YAML and code read it.
pub fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}
