//! The guessing game, over all of its secrets.

use std::collections::{BTreeMap, BTreeSet};

use lozenge::machine::Chance;

use crate::support::{bundled, play, secrets};

/// The PLUS and MINUS in the answer to a first guess.
fn score(output: &str) -> (u32, u32) {
    let Some(hint) = output.lines().next().unwrap().strip_prefix("hint: ") else { return (4, 0) };
    let part = |sign| hint.split(' ').find_map(|part| part.strip_prefix(sign)?.parse().ok());
    (part('+').unwrap_or(0), part('-').unwrap_or(0))
}

#[test]
fn the_hints_for_1234_have_the_known_counts() {
    let game = bundled("guess-the-number");
    let mut counts = BTreeMap::new();
    for secret in secrets() {
        let played = play(&game, Chance::seeded(0).fix("number", [&secret]), &["1234", &secret]);
        *counts.entry(score(&played.output)).or_insert(0) += 1;
    }
    #[rustfmt::skip]
    let expected = [
        ((0, 0), 300), ((0, 1), 1260), ((0, 2), 1155), ((0, 3), 253), ((0, 4), 9),
        ((1, 0), 420), ((1, 1), 660), ((1, 2), 207), ((1, 3), 8),
        ((2, 0), 165), ((2, 1), 69), ((2, 2), 6), ((3, 0), 23), ((4, 0), 1),
    ];
    assert_eq!(counts, BTreeMap::from(expected));
}

/// The benchmark has `verify` try every guess too.
#[test]
fn the_basic_chart_gives_the_same_hints() {
    let (games, secrets) = (["guess-the-number", "guess-the-number-basic"].map(bundled), secrets());
    let mut scores = BTreeSet::new();
    for (index, secret) in secrets.iter().enumerate() {
        let guesses = ["1234", "9870", &secrets[index * 97 % secrets.len()], secret];
        let [full, basic] = games
            .each_ref()
            .map(|game| play(game, Chance::seeded(0).fix("number", [secret]), &guesses).output);
        assert_eq!(basic, full, "{secret}");
        scores.insert(score(&basic));
    }
    assert_eq!(scores.len(), 14);
}

#[test]
fn a_line_that_is_not_four_digits_is_not_counted() {
    let lines = ["", "123", "12345", "12.4", "-123", " 1234", "١٢٣٤", "1234"];
    let played =
        play(&bundled("guess-the-number"), Chance::seeded(0).fix("number", ["1234"]), &lines);
    let expected = "Please enter exactly four digits.\n".repeat(7)
        + "Congrats :) You did it! number of total predictions: 1\n";
    assert_eq!(played.output, expected);
}
