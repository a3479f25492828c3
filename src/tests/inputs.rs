//! The values that an input may take, as they are listed and as they are drawn.

use std::collections::BTreeMap;

use crate::base::Limits;
use crate::machine::{Chance, Machine, Options, Program};
use crate::tests::common::{DOMAINS, bundled, chart, secrets};

/// Every line of an input with this domain, in order.
fn lines(domain: &str) -> Vec<String> {
    let chart = chart(&format!("steps: [{{input: x, {domain}}}]"));
    let program = Program::compile_with(chart, Options { trials: true, ..Options::default() });
    let mut machine = Machine::new(program, Limits::default());
    let request = machine.request().expect("it asks");
    let candidates = request.candidates().unwrap();
    let numbers = (0..candidates.size().unwrap()).filter(|&number| !candidates.is_repeat(number));
    numbers.map(|number| candidates.nth(number)).collect()
}

#[test]
fn each_value_is_listed_once_and_nearest_zero_first() {
    for (domain, expected) in DOMAINS {
        assert_eq!(lines(domain).join("|"), *expected, "{domain}");
    }
}

#[test]
fn rows_of_digits_are_those_that_a_plain_count_finds() {
    let all = || (0..1000).map(|number| format!("{number:03}"));
    let is_number = |row: &String| !row.starts_with('0');
    let is_distinct = |row: &String| row.chars().all(|digit| row.matches(digit).count() == 1);
    assert_eq!(lines("as: text, digits: 3"), Vec::from_iter(all()));
    assert_eq!(lines("digits: 3"), Vec::from_iter(all().filter(is_number)));
    let distinct = || all().filter(is_distinct);
    assert_eq!(lines("as: text, digits: 3, distinct: true"), Vec::from_iter(distinct()));
    assert_eq!(lines("digits: 3, distinct: true"), Vec::from_iter(distinct().filter(is_number)));
}

#[test]
fn drawn_secrets_are_valid_and_uniform() {
    const EACH: usize = 20;
    let mut machine = Machine::new(bundled("guess-the-number"), Limits::default());
    let request = machine.request().filter(|it| it.is_random()).expect("it starts with a draw");
    let spelled = |answer| format!("{answer:?}");
    let mut counts: BTreeMap<_, _> =
        secrets().iter().map(|secret| (spelled(request.read(secret).unwrap()), 0)).collect();
    assert_eq!(counts.len(), 4536);

    let mut chance = Chance::seeded(1);
    for _ in 0..EACH * counts.len() {
        *counts.get_mut(&spelled(chance.draw(&request).unwrap())).expect("a valid secret") += 1;
    }
    // With 4,535 degrees of freedom, chi-squared has a standard deviation of 95.
    let chi_squared: f64 =
        counts.values().map(|&count| (f64::from(count) - EACH as f64).powi(2) / EACH as f64).sum();
    assert!((chi_squared - 4535.0).abs() < 4.0 * 95.0, "{chi_squared}");
    assert!(counts.values().all(|&count| count > 0));
}
