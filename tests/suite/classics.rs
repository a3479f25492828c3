//! The lessons and the classic algorithms that are built in.

use lozenge::machine::{Chance, Failure, Machine, Script};
use lozenge::{BUNDLED, Code, Diagnostic, Limits};

use crate::language::failures;
use crate::support::{bundled, secrets};

#[test]
fn every_lesson_and_classic_prints_what_its_tests_say() {
    let taught = BUNDLED.iter().filter(|chart| chart.group != "games");
    let wrong: String = taught.map(|chart| failures(chart.name, chart.text)).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_solver_finds_every_secret_in_the_known_number_of_guesses() {
    let solver = Machine::new(bundled("guess-solver"), Limits::default());
    let tries = tries_to_find(Vec::from_iter(secrets().iter().map(String::as_str)), solver, &[]);
    assert_eq!(tries.len(), 4536);
    assert_eq!(tries.iter().sum::<u32>(), 24_813);
    assert_eq!(tries.iter().max(), Some(&9));
}

/// Plays all of these secrets at once: those that give the same hint share a copy of the run.
fn tries_to_find(mut secrets: Vec<&str>, mut solver: Machine, last_hint: &[usize]) -> Vec<u32> {
    let guess = last_word(&mut solver, last_hint);
    assert_eq!(guess, secrets[0], "it guesses the smallest number that fits");
    secrets.sort_by_cached_key(|secret| hint(secret, &guess));
    let branches = secrets.chunk_by(|one, next| hint(one, &guess) == hint(next, &guess));
    // Copying is most of the cost, and `repeat_n` gives the last branch the original.
    let copies = std::iter::repeat_n(solver, branches.clone().count());
    let tries = branches.zip(copies).flat_map(|(alike, mut solver)| {
        let (plus, minus) = hint(alike[0], &guess);

        if plus == 4 {
            return vec![last_word(&mut solver, &[plus]).parse().unwrap()];
        }

        tries_to_find(alike.to_vec(), solver, &[plus, minus])
    });
    tries.collect()
}

fn hint(secret: &str, guess: &str) -> (usize, usize) {
    let plus = secret.bytes().zip(guess.bytes()).filter(|(one, other)| one == other).count();
    (plus, secret.chars().filter(|&digit| guess.contains(digit)).count() - plus)
}

/// Types these lines, runs to the next input or the end, and gives the last word that is printed.
fn last_word(machine: &mut Machine, typed: &[usize]) -> String {
    let mut script = Script::new(typed.iter().map(usize::to_string));
    match machine.play(&mut script, &mut Chance::seeded(0)) {
        Ok(()) | Err(Failure::Fault(Diagnostic { code: Code::InputEnded, .. })) => {}
        Err(other) => panic!("{other:?}"),
    }
    assert!(script.input.is_empty() && script.refusals.is_empty(), "{script:?}");
    script.output.split_whitespace().next_back().unwrap().into()
}
