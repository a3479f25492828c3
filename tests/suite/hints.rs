//! Whoever types what a hint says to write gets a chart that loads and does what was meant.

use lozenge::machine::{Chance, Machine, Program, Script};
use lozenge::{Diagnostic, Limits, Source, check};

use crate::common::random::Dice;
use crate::support::{chart, short_yaml};

/// Steps with a mistake, and steps that do what was meant. `$n` stands for any whole number, `$w`
/// for any words, and `$show` for a body that prints.
#[rustfmt::skip]
const MISTAKES: &[(&str, &str)] = &[
    // Braces and brackets around steps.
    ("- {if: 'a[0] > $n', then: {output: a[0]}}", "- if: a[0] > $n |   then: |   - output: a[0]"),
    ("- {if: a[0] > $n, then: stop} | - output: 1", "- if: a[0] > $n |   then: stop | - output: 1"),
    ("- {set: m = max(1, $n)}", "- set: m = max(1, $n)"),
    ("- {set: a = [$n, 2]}", "- set: a = [$n, 2]"),
    ("- {output: m, $n}", "- output: m, $n"),
    ("- {output: \"$w\", m, newline: false}", "- output: [\"$w\", m] |   newline: false"),
    ("- {output: \"$w\" & $n}", "- output: '$w{$n}'"),
    ("- {for: 'i in [1, 2]', do: [{output: max(i, $n)}, pass]}", "- for: i in [1, 2] |   do: |   - output: max(i, $n)"),
    ("- if: m > 0 |   then: {set: a[0] = $n}  # $w", "- set: a[0] = $n"),
    ("- if: m > 0 |   then: [output: a[0], output: $n]", "- output: a[0] | - output: $n"),
    ("- if: m > 0 |   then: {call: append(a, $n)}", "- call: append(a, $n)"),
    // Text and values.
    ("- output: \"$w \" + mean", "- output: '$w {mean}'"),
    ("- output: \"$w \" + $n + \"!\"", "- output: '$w {$n}!'"),
    ("- output: m + 1 + \" $w\"", "- output: '{m + 1} $w'"),
    ("- output: \"$w\", $n", "- output: '$w {$n}'"),
    ("- output: {m} $w", "- output: '{m} $w'"),
    ("- output: $w there", "- output: '$w there'"),
    ("- output: Total: {m}", "- output: 'Total: {m}'"),
    ("- \"$w\"", "- output: '$w'"),
    ("- '$w \"m\"'", "- output: '$w \"m\"'"),
    ("- if: m > 0 |   then: \"Pass\"", "- output: 'Pass'"),
    ("- if: m > 0 |   then: Pass", "- output: 'Pass'"),
    ("- \"Stop\"", "- output: 'Stop'"),
    // Numbers.
    ("- output: $n * 1,5", "- output: $n * 1.5"),
    ("- output: $n * 0,05", "- output: $n * 0.05"),
    ("- output: $n * 0,125", "- output: $n * 0.125"),
    ("- output: \"$w\", m * 1,5", "- output: '$w {m * 1.5}'"),
    ("- output: max(2,5, 1)", "- output: 2.5"),
    ("- output: sqrt(6,25)", "- output: 2.5"),
    ("- output: (m * 1,5)", "- output: m * 1.5"),
    ("- output: \"$w {m * 1,5}\"", "- output: '$w {m * 1.5}'"),
    ("- set: m = max(1,2) * 3,5", "- set: m = 7"),
    ("- set: m = 1,000", "- set: m = 1000"),
    ("- output: 1,000,000", "- output: 1000000"),
    ("- set: a = [1,5, 2,5]", "- set: a = [1.5, 2.5]"),
    ("- if: $n > 3,5 |   then: $show", "- if: $n > 3.5 |   then: $show"),
    ("- for: i = 1 to 2 step 0,5 |   do: {output: i}", "- for: i = 1 to 2 step 0.5 |   do: {output: i}"),
    ("- if: $n >= 50% |   then: $show", "- if: $n >= 50 |   then: $show"),
    ("- if: m >= 5% and $n < 90% |   then: $show", "- if: m >= 5 and $n < 90 |   then: $show"),
    ("- set: m = $n * 20%", "- set: m = $n * 20 / 100"),
    // Comparisons.
    ("- if: $n is not -1 |   then: $show", "- if: $n != -1 |   then: $show"),
    ("- if: $n =! -1 |   then: $show", "- if: $n != -1 |   then: $show"),
    ("- if: $n !== m |   then: $show", "- if: $n != m |   then: $show"),
    ("- if: $n not = m |   then: $show", "- if: $n != m |   then: $show"),
    ("- if: $n =< m |   then: $show", "- if: $n <= m |   then: $show"),
    ("- if: $n => m |   then: $show", "- if: $n >= m |   then: $show"),
    ("- if: m is 7 and $n IS NOT 7 |   then: $show", "- if: m == 7 and $n != 7 |   then: $show"),
    ("- if: $n is greater than or equal to m |   then: $show", "- if: $n >= m |   then: $show"),
    ("- if: $n is not in a |   then: $show", "- if: $n not in a |   then: $show"),
    ("- if: m == 1 or 2 or 7 |   then: $show", "- output: 'yes'"),
    // Calls.
    ("- set: a.append($n)", "- call: append(a, $n)"),
    ("- set: append(a, $n)", "- call: append(a, $n)"),
    ("- call: a.push($n)", "- call: append(a, $n)"),
    ("- a.insert(0, $n)", "- call: insert(a, 0, $n)"),
    ("- output: name.upper()", "- output: upper(name)"),
    ("- set: m = a.length() + math.floor(mean)", "- set: m = len(a) + 2"),
    ("- call: sorted(a)", "- set: a = sorted(a)"),
    // Comments.
    ("// $w | - output: $n", "- output: $n"),
    ("- output: $n | /* $w */", "- output: $n"),
    ("- output: $n | // note: $w", "- output: $n"),
    ("- output: $n // note", "- output: $n"),
    ("- output: \"$w\" // note", "- output: '$w'"),
    ("- output: \"$w\" // say it all", "- output: '$w'"),
    ("- set: m = $n // 2 // half of it", "- set: m = $n div 2"),
    ("- set: m = $n /* $w */", "- set: m = $n"),
    ("- if: m > 0 |   then: // $w |     - output: $n", "- output: $n"),
    // Steps.
    ("- until: m > 9 |   do: {set: m += 2}", "- set: m = 11"),
    ("- do: {set: m += 2} |   until: m > 0", "- set: m = 9"),
    ("- for: i = 9 to 1 step 4 |   do: {output: i}", "- output: 9 | - output: 5 | - output: 1"),
    ("- for: i = 1 to 9 step -4 |   do: {output: i}", "- output: 1 | - output: 5 | - output: 9"),
    ("- m = $n", "- set: m = $n"),
    ("- set: m++", "- set: m += 1"),
    ("- output $n", "- output: $n"),
    ("- output:$n", "- output: $n"),
    ("- while: m < 9 |   then: {set: m += 1}", "- set: m = 9"),
];

/// A chart that has these steps in the main chart, a loop or a function, and prints its variables.
fn around(steps: &str, place: usize) -> String {
    let all = format!(
        "- set: m = 7; a = [3, 1]; mean = 2.5; name = \"Ada\" | - output: m, a | {steps} \
         | - output: m, a, mean, name"
    );
    short_yaml(&match place {
        0 => all,
        1 => format!("- for: pass_ = 1 to 2 |   do: |     {}", all.replace(" | ", " |     ")),
        _ => format!("- call: f() || f(): |   {}", all.replace(" | ", " |   ")),
    })
}

/// The first thing that `check` says. It goes on to the checks only if the chart loads.
fn first_finding(yaml: &str) -> Option<Diagnostic> {
    let loaded = lozenge::load(&Source::new("chart.yaml", yaml), &Limits::default());
    loaded.diagnostics.into_iter().chain(loaded.value.iter().flat_map(check::all)).next()
}

/// Types the code after "write": in place of what the hint names, or else of the step's line if it
/// starts with a key, or else of what is underlined.
fn follow(yaml: &str, finding: &Diagnostic) -> Option<String> {
    let (code, rest) = finding.hint.as_ref()?.split_once("write `")?.1.split_once('`')?;
    let (start, end) = (finding.span.start, finding.span.end);
    let line = yaml[..start].rfind('\n').map_or(0, |at| at + 1)..end + yaml[end..].find('\n')?;
    let has_key =
        code.split_once(": ").is_some_and(|(key, _)| key.chars().all(char::is_alphabetic));
    let text = &yaml[line.clone()];
    let replaced = if let Some(named) = rest.strip_prefix(" in place of `") {
        let old = named.split_once('`')?.0;
        let at = line.start + text.rfind(old)?;
        at..at + old.len()
    } else if code.starts_with("- ") {
        line.end - text.trim_start().len()..line.end
    } else if has_key {
        line.end - text.trim_start_matches([' ', '-']).len()..line.end
    } else {
        start..end
    };
    Some(format!("{}{code}{}", &yaml[..replaced.start], &yaml[replaced.end..]))
}

fn printed(yaml: &str) -> Result<String, String> {
    let mut script = Script::default();
    let mut machine = Machine::new(Program::compile(chart(yaml)), Limits::STUDYING);
    let ending = machine.play(&mut script, &mut Chance::seeded(0));
    ending.map(|()| script.output).map_err(|failure| format!("{failure:?}"))
}

/// A line may have two mistakes, so two hints are followed.
fn outcome(wrong: &str) -> Result<String, String> {
    let mut yaml = wrong.to_owned();
    first_finding(&yaml).ok_or("nothing is said")?;
    for _ in 0..2 {
        let Some(finding) = first_finding(&yaml) else { break };
        yaml = follow(&yaml, &finding).ok_or(format!("no fix: {:?}", finding.hint))?;
    }
    match first_finding(&yaml) {
        Some(left) => Err(format!("{} in\n{yaml}", left.message)),
        None => printed(&yaml),
    }
}

#[test]
fn following_a_hint_gives_what_was_meant() {
    let mut dice = Dice::new(1);
    let mut failures = Vec::new();
    for (wrong, right) in MISTAKES {
        let failure = (0..4).find_map(|_| {
            let number =
                dice.pick(&["(m - 2)", "(m + 60)", "a[1]", "len(name)", "min(m, 9)", "abs(-m)"]);
            let words = dice.pick(&["Hello", "Mean is", "Größe", "Well done"]);
            let place = dice.below(3);
            let [wrong, right] = [wrong, right].map(|steps| {
                let steps = steps.replace("$show", "{output: 'yes'}");
                around(&steps.replace("$n", number).replace("$w", words), place)
            });
            let got = outcome(&wrong);
            (got != Ok(printed(&right).unwrap()))
                .then(|| format!("{wrong}gives {}\n", got.unwrap_or_else(|it| it)))
        });
        failures.extend(failure);
    }
    assert!(failures.is_empty(), "{} fail:\n{}", failures.len(), failures.join("\n"));
}
