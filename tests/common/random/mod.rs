//! The one generator of random charts.
//!
//! Charts made of arbitrary steps fail at once and test little, so these are made to run. Each
//! variable has one kind and is set at the top of its flow, stored values stay small, every loop
//! counts its passes, and every jump backward spends fuel. `grammar` lists what can be written,
//! `code` fills in its blanks, `flow` nests steps and places jumps, and `words` supplies the names.

mod code;
mod dice;
mod flow;
mod grammar;

mod words;

use code::{Function, Scope, quoted};
pub use dice::Dice;
use flow::Flow;
use grammar::Kind;

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// About how many steps the main chart has, besides those that set up and print its variables.
    pub size: usize,
    /// Whether there are `goto`, `break` and `continue`.
    pub jumps: bool,
    /// Whether names and text are chosen to trouble whatever draws or translates them.
    pub awkward: bool,
}

#[derive(Debug, Clone)]
pub struct Sample {
    pub yaml: String,
    /// More lines than a run needs. A line that does not fit is refused, and a later one fits.
    pub input: Vec<String>,
}

impl Settings {
    /// Every mixture of settings in turn, as the seed counts up.
    pub fn varied(seed: u64) -> Self {
        let size = [4, 12, 25][(seed % 3) as usize];
        Self { size, jumps: seed & 1 != 0, awkward: seed & 2 != 0 }
    }
}

/// The same seed and settings always give the same chart.
pub fn chart(seed: u64, settings: Settings) -> Sample {
    let mut dice = Dice::new(seed);
    let first_index = dice.below(2);
    let title = quoted(dice.pick(words::of(settings).captions));
    let functions = functions(&mut dice, settings);

    let mut main = Scope::new(dice.fork(), settings, first_index, &functions);
    let steps = Flow::main(&mut main);
    let mut yaml = format!("title: {title}\nfirst_index: {first_index}\nsteps:\n{steps}");
    if !functions.is_empty() {
        yaml += "functions:\n";
    }
    for (place, function) in functions.iter().enumerate() {
        // Calling only earlier functions rules out any recursion that is not counted.
        let settings = Settings { size: settings.size.min(20) / 4, ..settings };
        let mut scope = Scope::new(dice.fork(), settings, first_index, &functions[..place]);
        yaml += &Flow::function(&mut scope, function);
    }

    let lines = dice.shuffled(grammar::TYPED_LINES);
    Sample { yaml, input: lines.iter().cycle().take(1000).map(|&line| line.into()).collect() }
}

fn functions(dice: &mut Dice, settings: Settings) -> Vec<Function> {
    let mut names = dice.shuffled(words::of(settings).functions);
    names.truncate(dice.below(4));
    let function = |name| {
        let mut parameters = dice.shuffled(&Kind::ALL);
        parameters.truncate(dice.below(4));
        let returns = (!dice.one_in(4)).then(|| dice.pick(&Kind::ALL));
        Function {
            name,
            parameters,
            references: dice.below(3),
            returns,
            is_recursive: dice.one_in(3),
        }
    };
    names.into_iter().map(function).collect()
}
