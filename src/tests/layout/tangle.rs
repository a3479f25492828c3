//! Random charts that are all shape and no sense: dead code, arms that only jump, loops that never
//! come round, tall notes. They need not run, so they go where those of `random` may not.

use crate::tests::common::random::Dice;

const LABELS: [&str; 3] = ["a", "b", "c"];
const CONDITIONS: [&str; 3] = ["x", "x < y", "the_first_thing < y and the_second_thing > x + 1"];
const NOTES: [&str; 2] = ["Short", r#""One\ntwo\nthree\nfour\nfive\nsix\nand a longer seventh""#];

struct Tangle {
    dice: Dice,
    steps_left: usize,
    unplaced: Vec<&'static str>,
    jumps: bool,
}

/// It may not load, since its jumps may circle without entering a block.
pub fn chart(seed: u64) -> String {
    let (dice, steps_left) = (Dice::new(seed), 2 + seed as usize % 9);
    let mut tangle =
        Tangle { dice, steps_left, unplaced: LABELS.into(), jumps: !seed.is_multiple_of(4) };
    let mut steps = Vec::new();
    while tangle.steps_left > 0 {
        steps.push(tangle.step(false));
    }
    steps.extend(tangle.unplaced.iter().map(|label| format!("label: {label}")));
    format!("steps:{}\n", listed(&steps))
}

impl Tangle {
    fn steps(&mut self, in_loop: bool) -> String {
        let count = 1 + self.dice.below(3).min(self.steps_left);
        listed(&Vec::from_iter((0..count).map(|_| self.step(in_loop))))
    }

    fn step(&mut self, in_loop: bool) -> String {
        self.steps_left = self.steps_left.saturating_sub(1);
        let condition = self.dice.pick(&CONDITIONS);
        let step = match self.dice.below(if self.steps_left > 0 { 20 } else { 12 }) {
            0 | 1 if self.jumps => return format!("goto: {}", self.dice.pick(&LABELS)),
            2 | 3 if self.jumps && in_loop => return self.dice.pick(&["break", "continue"]).into(),
            4 | 5 if !self.unplaced.is_empty() => {
                return format!("label: {}", self.unplaced.remove(0));
            }
            6 => return self.dice.pick(&["stop", "pass"]).into(),
            7 => "output: the_first_thing, the_second_thing".into(),
            ..12 => "set: x = 1".into(),
            12..17 => return self.choice(in_loop),
            17 => format!("while: {condition}\ndo:{}", self.steps(true)),
            18 => format!("repeat:{}\nuntil: {condition}", self.steps(true)),
            _ => format!("for: i = 1 to 3\ndo:{}", self.steps(true)),
        };
        step + &self.note()
    }

    /// A ladder is several steps, which `listed` tells apart by a bar.
    fn choice(&mut self, in_loop: bool) -> String {
        let keys = &["if", "elif", "elif"][..self.dice.pick(&[1, 1, 1, 2, 3])];
        let clauses = Vec::from_iter(keys.iter().map(|key| {
            let (condition, note) = (self.dice.pick(&CONDITIONS), self.note());
            format!("{key}: {condition}{note}\nthen:{}", self.steps(in_loop))
        }));
        let otherwise = self.dice.one_in(2).then(|| format!("\nelse:{}", self.steps(in_loop)));
        clauses.join("|") + &otherwise.unwrap_or_default()
    }

    fn note(&mut self) -> String {
        let note = self.dice.one_in(6).then(|| self.dice.pick(&NOTES));
        note.map(|note| format!("\nnote: {note}")).unwrap_or_default()
    }
}

fn listed(steps: &[String]) -> String {
    let steps = steps.iter().flat_map(|step| step.split('|'));
    steps.map(|step| format!("\n  - {}", step.replace('\n', "\n    "))).collect()
}
