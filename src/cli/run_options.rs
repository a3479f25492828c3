//! The flags that make a run repeatable.

use std::collections::VecDeque;

use clap::Args;
use lozenge::machine::{Chance, Failure, Program};
use lozenge::{Code, Limits, Source};

use crate::error::{CliError, Result};
use crate::keyboard::Keyboard;
use crate::terminal;

#[derive(Args)]
#[command(next_help_heading = "Repeatable runs")]
pub struct RunOptions {
    /// Type these lines, in place of standard input. `\,` is a comma within a line
    #[arg(long, value_name = "LINE,…", allow_hyphen_values = true)]
    input: Vec<String>,

    /// What `rand(NAME)` draws, time after time; then chance takes over. `random` names `random()`
    #[arg(long, value_name = "NAME=VALUE,…")]
    rand: Vec<String>,

    /// The same by position, whatever the names
    #[arg(long, value_name = "VALUE,…", allow_hyphen_values = true, conflicts_with = "rand")]
    draws: Vec<String>,

    /// Draw the same values every time, on every computer
    #[arg(long, value_name = "N", default_value_t = fresh_seed(), hide_default_value = true)]
    seed: u64,

    /// Stop a run that enters more than N blocks. 0 lifts the limit
    #[arg(long, value_name = "N")]
    max_steps: Option<u64>,
}

impl RunOptions {
    pub fn limits(&self, defaults: Limits) -> Limits {
        with_max_steps(defaults, self.max_steps)
    }

    pub fn has_input(&self) -> bool {
        !self.input.is_empty()
    }

    /// The lines of `--input`, if it was given.
    pub fn lines(&self) -> Option<VecDeque<String>> {
        self.has_input().then(|| self.input.iter().flat_map(|lines| split(lines)).collect())
    }

    pub fn keyboard(&self, limits: &Limits) -> Keyboard {
        Keyboard::new(self.lines(), limits)
    }

    /// Prints the seed, since a worksheet can only be marked if its run can be repeated.
    pub fn remark_on_chance(&self) {
        terminal::remark(&format!(
            "This run drew at random: `--seed {}` makes the same draws again.\n",
            self.seed
        ));
    }

    pub fn chance(&self, program: &Program) -> Result<Chance> {
        let drawn = program.draws();
        if drawn.is_empty() && !self.draws.is_empty() {
            return Err(CliError::usage("this chart never draws, so `--draws` has nothing to fix"));
        }
        let chance = Chance::seeded(self.seed)
            .fix_in_order(self.draws.iter().flat_map(|draws| split(draws)));
        self.rand.iter().try_fold(chance, |chance, fixed| {
            let (name, values) = fixed.split_once('=').ok_or_else(|| {
                let name = drawn.first().unwrap_or(&"number");
                CliError::usage(format!("`--rand {fixed}` needs a name and a value"))
                    .hint(format!("write `--rand {name}=…`"))
            })?;
            if drawn.contains(name) {
                return Ok(chance.fix(name, split(values)));
            }
            let names: Vec<String> = drawn.iter().map(|name| format!("`{name}`")).collect();
            let hint = if names.is_empty() { "nothing".into() } else { names.join(", ") };
            Err(CliError::usage(format!("this chart never draws `{name}`"))
                .hint(format!("it draws {hint}")))
        })
    }

    /// Reports why a run failed, and how to draw the same again.
    pub fn report_failure(&self, failure: Failure, source: &Source, chance: &Chance) -> CliError {
        let mut fault = match failure {
            Failure::Fault(fault) => fault,
            Failure::Misfit(misfit) => return CliError::usage(misfit),
        };
        if fault.code == Code::StepLimit {
            fault = fault.note("`--max-steps` changes this limit, and `--max-steps 0` lifts it");
        }
        if chance.used_seed() {
            fault = fault.note(format!("`--seed {}` makes the same draws again", self.seed));
        }
        terminal::report(source, &[fault]);
        CliError::Chart
    }
}

/// Short enough to copy from a message.
fn fresh_seed() -> u64 {
    getrandom::u32().unwrap_or_else(|_| std::process::id()).into()
}

/// Splits at commas. Backslashes are themselves, as in `D:\tmp`, unless a comma comes after them:
/// then each pair is one backslash, and an odd one keeps the comma.
fn split(list: &str) -> VecDeque<String> {
    let mut items = VecDeque::new();
    let mut item = String::new();
    for character in list.chars() {
        if character != ',' {
            item.push(character);
            continue;
        }
        let backslashes = item.len() - item.trim_end_matches('\\').len();
        item.truncate(item.len() - backslashes.div_ceil(2));
        if backslashes % 2 == 1 {
            item.push(',')
        } else {
            items.push_back(std::mem::take(&mut item))
        }
    }
    items.push_back(item);
    items
}

/// The inverse of [`split`].
pub fn join(items: &[String]) -> String {
    let doubled = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    let mut parts: Vec<(&str, &str)> = Vec::new();
    for item in items {
        parts.extend(item.split(',').map(|part| (part, r"\,")));
        parts.last_mut().into_iter().for_each(|(_, comma)| *comma = ",");
    }
    let (last, _) = parts.pop().unwrap_or_default();
    parts.into_iter().map(|(part, comma)| doubled(part) + comma).chain([last.to_owned()]).collect()
}

pub fn with_max_steps(limits: Limits, max_steps: Option<u64>) -> Limits {
    let steps = max_steps.map(|steps| if steps == 0 { u64::MAX } else { steps });
    Limits { steps: steps.unwrap_or(limits.steps), ..limits }
}
