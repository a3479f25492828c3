//! `lozenge check`. docs/checks.md shows each message in full.

use lozenge::{BUNDLED, Code, check};
use strum::IntoEnumIterator;

use crate::support::{Folder, chart, read, short_yaml as yaml};

/// The codes that are found in a chart, with `!` after an error's.
fn found(yaml: &str) -> String {
    let name = |each: &lozenge::Diagnostic| {
        format!("{}{}", each.code, if each.is_error() { "!" } else { "" })
    };
    Vec::from_iter(check::all(&chart(yaml)).iter().map(name)).join(" ")
}

#[track_caller]
fn assert_all(cases: &[(&str, &str)]) {
    let results = cases.iter().map(|&(expected, short)| (short, expected, found(&yaml(short))));
    let wrong: Vec<_> = results.filter(|(_, expected, found)| expected != found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_chain_that_is_slow_to_settle_gives_no_false_alarm() {
    let zeros = String::from_iter((1..=100).map(|n| format!("- set: v{n} = 0 | ")));
    let links =
        String::from_iter((0..100).rev().map(|n| format!("  - set: v{} = v{n} / 2 | ", n + 1)));
    let chain = format!("- input: v0 | {zeros}- for: i = 1 to 2 |   do: | {links}- output: v100");
    assert_all(&[("", &chain), ("unset-variable!", &format!("- output: v1 | {chain}"))]);
}

#[test]
#[rustfmt::skip]
fn one_mistake_gives_one_message() {
    assert_all(&[
        ("unknown-variable!", "- set: total = 1 | - output: totl + totl"),
        ("unknown-variable!", "- input: rand(x) |   from: [rock, paper] | - output: x"),
        ("unknown-variable!", "- set: n = 1 | - call: f() || f(): | - output: n"),
        ("unknown-function!", "- for: i in range(3) |   do: |   - output: i + 1"),
        ("unset-variable!", "- set: n = 0 | - call: f() || f(): | - set: n = n + 1"),
        ("unset-variable!", "- for: i = 1 to 3 |   do: |   - set: t += i | - output: t"),
        ("unset-variable", "- input: n | - for: i = 1 to n |   do: |   - set: x = i | - output: x"),
        ("unset-variable", "- input: n | - if: n > 1 |   then: |   - set: x = 1 | - output: x"),
        ("wrong-type!", "- set: a = [0] * 5 | - output: a[0] + 1"),
        ("wrong-type!", "- set: a = [1]; lo = 0; hi = 0 | - output: a[(lo + hi) / 2] + 1"),
        ("wrong-type!", "- output: f('a') || f(x): | - return: x - 1"),
        ("wrong-type!", "- set: s = 'ab' | - set: s[0] = 'c'"),
        ("wrong-type!", "- set: s = 'ab' | - set: s += 1 | - output: s"),
        ("wrong-type!", "- set: a = split('1 2') | - output: sqrt(a[0])"),
        ("wrong-type!", "- input: n |   as: text | - for: i = 1 to n |   do: pass"),
        ("wrong-type", "- input: n |   as: int | - output: n == '1'"),
        ("argument-count!", "- output: len([1], 2) + 1"),
        ("missing-return!", "- set: a = [] | - set: a = append(a, 1) | - output: a[0]"),
        ("missing-return!", "- output: f() + 1 || f(): | - output: 1"),
        ("bare-alternative", "- input: x | - if: x == 1 or 2 or 3 |   then: pass"),
        ("joined-comparisons", "- input: a, b | - if: a == 1 & b == 2 |   then: pass"),
        ("literal-braces", "- set: n = 1 | - set: m = \"Got {n}\" | - output: m"),
        ("similar-names", "- set: total = 0 | - set: Total = total + 1 | - output: total"),
        ("endless-loop", "- while: true |   do: pass | - output: 1"),
        ("endless-loop", "- label: top |   output: 1 | - goto: top"),
        ("unchanging-condition", "- set: a = [1]; i = 0 | - while: i < len(a) |   do: |   - output: a[i]"),
        ("constant-condition", "- for: i = 10 to 1 |   do: |   - output: i"),
        ("constant-condition", "- input: x | - while: x != 'y' or x != 'n' |   do: |   - input: x"),
        ("changed-counter", "- for: i = 1 to 3 |   do: |   - for: i = 1 to 2 |     do: pass"),
        ("real-equality", "- set: x = 0 | - while: x != 1.0 |   do: |   - set: x += 0.1"),
        ("unreachable", "- set: x = 1 | - stop | - output: x | - output: 2"),
        ("unknown-field!", "- set: a = [1] | - output: a.length"),
        ("wrong-type!", "- record: P(x) | - set: a = [P(1)] | - output: a.x"),
        ("argument-count!", "- record: P(x) | - output: P()"),
        ("argument-count!", "- output: random(6)"),
        ("unset-variable!", "- set: n = 1 | - output: n | - declare: n | - output: n"),
        ("covered-case", "- input: x | - case: x | - when: 1 to 9 |   then: pass | - when: 2, 3 |   then: pass"),
        ("declared-type", "- declare: a[2] |   as: int | - set: a[0] = 'x' | - output: a"),
        ("shared-reference", "- set: t = 1 | - call: f(t) || f(ref a): | - global: t | - set: a += t"),
        ("bad-file!", "- open: 'data/a.txt'"),
        ("bad-file!", "- open: 'a.txt' | - write: 1"),
        ("bad-file", "- open: 'a.txt' |   mode: write | - write: ['a.txt', 1]"),
        ("bad-file", "- open: 'a.txt' | - read: x |   from: 'a.txt' | - output: x"),
        ("bad-file", "- for: i = 1 to 3 |   do: |   - open: 'a.txt' |     mode: write |   - close"),
        ("covered-case", "- input: x | - case: x | - when: 70-79 |   then: pass"),
        ("covered-case", "- input: x | - case: upper(x) | - when: 'a' |   then: pass"),
        ("covered-case", "- input: x | - case: x | - when: '1' |   then: pass"),
        ("declared-type", "- declare: a[2] |   as: int | - input: a"),
        ("declared-type", "- declare: n |   as: int | - call: f(n) || f(ref a): | - set: a = 0.5"),
        ("bad-step", "- set: s = -1 | - for: k = 4 to 2 step s |   do: pass"),
        ("bad-step", "- const: S = 2 | - call: f() || f(): | - for: k = 1 to 9 step S - 2 |   do: pass"),
        ("bad-step", "- for: k = 9 down to 1 step -1 |   do: pass"),
        ("bad-step", "- for: x = 1 to 2 step 0.1 |   do: pass"),
        ("bad-step", "- for: x = 1 down to 0 step 1 / 5 |   do: pass"),
        ("bad-step", "- input: n | - for: x = 0 to n step 0.1 |   do: pass"),
        ("unused-value", "- set: n = 0 | - call: f(n) | - output: n || f(n): | - input: n"),
        ("unused-value", "- call: f(0) || f(n): | - set: n = random(1, 6)"),
        ("hidden-variable", "- set: n = 0 | - call: f() | - output: n || f(): | - input: n"),
        ("unset-variable!", "- set: n = 1 | - {if: n == 2, then: stop} | - {elif: n == 3, then: stop} | - set: t += n | - output: t"),
        ("todo", "- todo: set it | - output: x | - set: x = 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn sound_charts_raise_no_alarm() {
    assert_all(&[
        "- while: true |   do: |   - input: x |   - if: x == 0 |     then: break | - output: x",
        "- set: a = [1]; b = a | - while: len(a) > 0 |   do: |   - call: remove_at(b, 0)",
        "- set: a = [1] | - while: a[0] < 3 |   do: |   - call: f(a) || f(b): | - set: b[0] += 1",
        "- set: n = 6 | - while: random(1, n) != 1 |   do: pass",
        "- for: i = 1 to 3 |   do: pass | - for: c in 'ab' |   do: pass | - input: pause",
        "- set: n = 3 | - for: i = 1 to n |   do: |   - set: x = i | - output: x",
        "- set: done = false | - while: not done |   do: |   - input: x |   - set: done = x > 1 | - output: x",
        "- input: n | - if: n > 1 |   then: |   - set: x = 1 | - if: n > 1 |   then: |   - output: x",
        "- output: f(1, 2) || f(a, b): | - if: a < b |   then: |   - return: 1 | - elif: b <= a |   then: |   - return: 2",
        "- set: x = 'a' | - output: x | - set: x = 1 | - output: x + 1",
        "- set: a = ['a']; b = a | - set: b[0] = 1 | - output: a[0] + 1",
        "- set: x = 0 | - input: x | - output: \"{{x}} {x}\" | - output: \"{{x}}\"",
        "- input: n | - output: n / 2 == floor(n / 2)",
        "- while: true |   do: |   - call: f() || f(): | - stop",
        "- call: f(x) | - while: x > 0 |   do: |   - call: f(x) || f(ref a): | - input: a",
        "- set: n = 3 | - while: n > 0 |   do: |   - call: f() || f(): | - global: n | - set: n -= 1",
        "- call: f() | - output: late || f(): | - global: late | - set: late = 1",
        "- declare: x |   as: real | - set: x = 1 | - output: x",
        "- open: 'a.txt' | - while: not eof() |   do: |   - read: x |   - output: x",
        "- while: position()[1] < 9 |   do: |   - call: forward(1)",
        "- record: P(x) | - set: a = [] | - for: i = 1 to 2 |   do: |   - set: p = P(i) |   - call: append(a, p)",
        "- for: x = 0 to 2 step 0.25 |   do: pass | - for: x = 0 to 1 step 0.3 |   do: pass",
        "- for: x = 0 to 1 step 0.1 |   do: pass",
        "- precision: 15 | - for: x = 1 to 2 step 0.1 |   do: pass",
        "- set: s = -1 | - set: s = -s | - for: k = 1 to 3 step s |   do: pass",
        "- input: key | - call: f() || f(): | - input: key",
        "- input: x |   as: text | - case: x | - when: '1' |   then: pass",
        "- input: x | - case: x | - when: 1 to 5 |   then: pass | - when: 5 to 9 |   then: pass",
    ].map(|short| ("", short)));
}

#[test]
fn a_loop_that_drifts_is_shown_how_to_count_in_whole_numbers() {
    for (header, missed, whole, values) in [
        ("0 to 0.3 step 0.1", "0.3", "0 to 3", "0 0.1 0.2 0.3 "),
        ("1 down to 0 step 0.2", "0", "5 down to 0", "1 0.8 0.6 0.4 0.2 0 "),
        ("0.9 down to -0.3 step 0.3", "0", "9 down to -3 step 3", "0.9 0.6 0.3 0 -0.3 "),
    ] {
        let found = check::all(&chart(&yaml(&format!("- for: x = {header} |   do: pass"))));
        assert_eq!(found[0].message, format!("this loop misses {missed}"));
        let code = Vec::from_iter(found[0].hint.as_ref().unwrap().split('`').skip(1).step_by(2));
        assert_eq!(code[0], format!("for: n = {whole}"));
        let show = "- {output: '{x} ', newline: false}";
        let fixed = yaml(&format!("- {} |   do: |   - {} |   {show}", code[0], code[1]));
        assert_eq!(Folder::new().lozenge(&["run", "-"], fixed).quietly(), values);
    }
}

#[test]
fn a_step_of_the_wrong_sign_is_described_as_a_run_describes_it() {
    let steps = yaml("- set: s = -1 | - for: k = 4 to 2 step s |   do: {output: k}");
    let message = &check::all(&chart(&steps))[0].message;
    assert!(message.contains("wrong sign"));
    assert!(Folder::new().lozenge(&["run", "-"], steps).stderr.contains(message));
}

#[test]
fn usual_commas_and_quotes_get_no_warning() {
    let json = r#"{"steps": [{"if": "true", "then": "pass"}, "stop"]}"#.to_owned();
    let steps = [
        "- output: 1,2,3 | - output: 1, 5 | - output: [1,2] | - output: x1,5 | - output: 1.5,5",
        "- set: a = [1,2]; b = max(1,2); c = slice(a, 0,1); d = [1,2,3, 4,5]; e = g[0,1]",
        "- Start | - {If: true, Then: Pass} | - {if: true, then: pass} | - Stop",
    ];
    for text in steps.map(yaml).into_iter().chain([json]) {
        let loaded = lozenge::load(&lozenge::Source::new("", &text), &Default::default());
        assert_eq!(loaded.diagnostics, [], "{text}");
    }
}

#[test]
fn a_long_ladder_of_different_variables_fits_a_small_stack() {
    let rung = |n| format!("- elif: x == {n} |   then: |   - set: v{n} = 1 | ");
    let rungs = String::from_iter((0..3000).map(rung));
    let chart = chart(&yaml(&format!("- input: x | - if: x < 0 |   then: pass | {rungs}- pass")));
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    assert_eq!(thread.spawn(move || check::all(&chart).len()).unwrap().join().unwrap(), 3000);
}

#[test]
fn the_bundled_charts_are_clean() {
    let names = BUNDLED.iter().map(|bundled| bundled.name);
    let arguments = Vec::from_iter(["check", "--strict"].into_iter().chain(names));
    assert_eq!(Folder::new().lozenge(&arguments, "").quietly().lines().count(), BUNDLED.len());
}

#[test]
fn every_code_is_in_the_manual() {
    let page = read("docs/checks.md");
    let missing = Vec::from_iter(Code::iter().filter(|code| !page.contains(&format!("`{code}`"))));
    assert_eq!(missing, []);
}

#[test]
fn the_status_tells_warnings_from_errors_and_from_missing_files() {
    let folder = Folder::new()
        .with("warned.yaml", yaml("- todo: all"))
        .with("wrong.yaml", yaml("- output: x"));
    let status = |arguments: &[&str]| folder.lozenge(&[&["check"], arguments].concat(), "").status;
    assert_eq!(status(&["warned.yaml"]), 0);
    assert_eq!(status(&["warned.yaml", "--strict"]), 1);
    assert_eq!(status(&["wrong.yaml", "warned.yaml"]), 1);
    assert_eq!(status(&["--fix", "-"]), 2);

    let ran = folder.lozenge(&["check", "--format", "json", "absent.yaml", "wrong.yaml"], "");
    let json: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!(
        (ran.status, json[0]["diagnostics"][0]["code"].as_str()),
        (2, Some("unknown-variable"))
    );
}

#[test]
fn fix_mends_the_file_and_reports_what_is_left() {
    let folder = Folder::new().with("a.yaml", "steps: # mine\n  - output: \"Total\", total\n");
    let ran = folder.lozenge(&["check", "--fix", "a.yaml"], "");
    assert!(ran.stderr.ends_with("a.yaml: mended 1 slip; 1 error\n"), "{}", ran.stderr);
    assert!(folder.read("a.yaml").starts_with("steps: # mine\n"));
    assert!(folder.lozenge(&["check", "a.yaml"], "").stderr.ends_with("a.yaml: 1 error\n"));
}
