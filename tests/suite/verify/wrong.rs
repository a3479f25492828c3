//! Twenty slips that a learner might make in a bundled chart, and the input that shows each.

use lozenge::BUNDLED;

use super::verify;
use crate::support::Folder;

/// The chart, the text that is right, the slip, and the flags of the command that replays it.
#[rustfmt::skip]
const SLIPS: [(&str, &str, &str, &str); 20] = [
    ("average", "while: mark != -1", "while: mark > 0", "--input 0,-1"),
    ("average", "if: count > 0", "if: count >= 0", "--input -1"),
    ("average", "      - total = 0\n", "", "--input 0,-1"),
    ("binary-search", "low <= high", "low < high", "--input 2"),
    ("binary-search", "low = middle + 1", "low = middle", "--input 3 --max-steps 5000"),
    ("binary-search", "len(items) - 1", "len(items)", "--input 92"),
    ("bubble-sort", "items[i - 1] > items[i]", "items[i - 1] < items[i]", "--input 1,1,1,1,2"),
    ("bubble-sort", "items[i - 1] = held", "items[i - 1] = items[i]", "--input 1,1,1,2,1"),
    ("insertion-sort", "gap > 0", "gap > 1", "--input 2,1,1,1,1"),
    ("euclid", "while: b != 0", "while: b > 1", "--input 1,2"),
    ("fibonacci", "i = 1 to count", "i = 0 to count", "--input 1"),
    ("hanoi", "discs - 1, spare, target, source", "discs - 1, source, target, spare", "--input 2"),
    ("prime", "if: divisor * divisor > n", "if: divisor * divisor >= n", "--input 4"),
    ("riders", "Height > 1.2", "Height >= 1.2", "--input 1.2,1.3,1.3,1.3,1.3,1.3,1.3,1.3,1.3"),
    ("sieve", "n * n to limit step", "n * n to limit - 1 step", "--input 4"),
    ("to-binary", "text(n mod 2) + bits", "bits + text(n mod 2)", "--input 2"),
    ("lesson-4", "i = 0 to 3", "i = 1 to 3", "--input 2000"),
    ("lesson-5", "secret[i] in guess", "guess[i] in secret", "--input 0022"),
    // MINUS counts the PLUS digits too.
    ("guess-the-number", "- elif: secret[i] in guess", "- if: secret[i] in guess", "--rand number=1023 --input 0000,1023"),
    ("guess-the-number", "tries = 1", "tries = 2", "--rand number=1023 --input 1023"),
];

#[test]
fn each_slip_is_found_with_its_simplest_input() {
    let missed = SLIPS.iter().filter_map(|&(name, right, slip, replay)| {
        let text = BUNDLED.iter().find(|bundled| bundled.name == name).unwrap().text;
        assert!(text.contains(right), "{name} has no `{right}`");
        let folder = Folder::new().with("chart.yaml", text.replacen(right, slip, 1));
        let ran = verify(&folder, &format!("--against {name} --max-runs 10000 --max-steps 5000"));
        let found =
            ran.stdout.lines().find_map(|line| line.strip_prefix("  lozenge run chart.yaml "));
        (found != Some(replay)).then(|| format!("{name}, `{slip}`: {found:?} {}\n", ran.stderr))
    });
    assert_eq!(String::from_iter(missed), "");
}
