//! From a file's bytes to a document, and what is said when that fails.

use lozenge::syntax::{self, Document, Match};
use lozenge::{Code, Limits, Source};
use proptest::prelude::{ProptestConfig, proptest};
use proptest::test_runner::RngSeed;

use crate::support::{chart, complaints};

#[track_caller]
fn document(yaml: &str) -> Document {
    let loaded = syntax::parse(&Source::new("chart.yaml", yaml), &Limits::default());
    assert_eq!(loaded.diagnostics, []);
    loaded.value.unwrap()
}

fn codes(yaml: &str, limits: &Limits) -> Vec<Code> {
    let loaded = lozenge::load(&Source::new("chart.yaml", yaml), limits);
    loaded.diagnostics.iter().map(|each| each.code).collect()
}

/// Each expression of a chart of one step, as it prints.
fn expressions(step: &str) -> Vec<String> {
    let chart = chart(&format!("steps:\n  - {step}"));
    chart.main().blocks().flat_map(|(_, it)| it.expressions()).map(ToString::to_string).collect()
}

/// What is said about each of these charts of one step.
fn each_step(steps: &[&str]) -> String {
    steps.iter().map(|step| complaints(&format!("steps:\n  - {step}\n"))).collect()
}

#[test]
fn quotes_make_text_of_a_value() {
    assert_eq!(expressions("output: a / b, 'c'"), ["a / b", "\"c\""]);
    assert_eq!(expressions("output: 'a / b'"), ["\"a / b\""]);
    assert_eq!(expressions("output: “a\\t{b}”"), ["\"a\\t{b}\""]);
    assert_eq!(expressions("output: |\n      a\n      b\n"), ["\"a\\nb\""]);
    assert_eq!(expressions("output: [\"n\", n, [1]]"), ["\"n\"", "n", "[1]"]);
    assert_eq!(expressions("output: \"{split(s, ': ')}\""), ["split(s, \": \")"]);
    assert_eq!(expressions("output: '{{{x:>08.2f}}} {y:f}'"), ["\"{{{x:>08.2}}} {y:.6}\""]);
    assert_eq!(expressions("OUTPUT:"), [""; 0]);
}

#[test]
fn code_is_code_however_it_is_quoted() {
    assert_eq!(expressions("assert: \"a > b?\""), ["a > b"]);
    assert_eq!(expressions("input: x\n    prompt: null\n    max: '9'"), ["\"null\"", "9"]);
}

#[test]
fn spans_lead_back_through_quotes_escapes_and_folds() {
    let yaml = r#"# größe
steps: # 数
  - output: "\t\u00e9\"é {one} \x20\n{two +
       three} \
       {fo\u0075r}"   # "quoted"
  - output: 'it''s {f(''x'', five)}'
  - output: >- # {not}
      é {six}

        {seven}
  - output: “é\n{eight}”
  - assert: nine +
      ten
"#;
    let chart = chart(yaml);
    let all = chart.main().blocks().flat_map(|(_, block)| block.expressions());
    let leaves = all.flat_map(|expr| expr.walk()).filter(|part| part.children().is_empty());
    let written: Vec<_> = leaves.map(|leaf| &yaml[leaf.span.start..leaf.span.end]).collect();
    assert_eq!(written.join(" "), r"one two three fo\u0075r ''x'' five six seven eight nine ten");
}

#[test]
fn tests_keep_their_spelling() {
    let yaml = "Title: 1.10\nFIRST_INDEX: 1\nsteps: pass\ntests:
  - Name: no
    rand: {pin: 0123, Die: [6, 1]}
    input: [0123, 1.10, no, null, ~, ' ']
    output: |
      a
      b
    points: 2.5
    hidden: true
    match: Numbers
    tolerance: 0.5
    ignore_case: yes
  - {call: 'f(1, 2)', returns: ['6', 6], draws: 07}";
    let header = document(yaml).header;
    assert_eq!((header.title.as_deref(), header.first_index), (Some("1.10"), 1));
    let [run, call] = header.tests.as_slice() else { panic!("{header:?}") };
    assert_eq!(run.input, ["0123", "1.10", "no", "null", "~", " "]);
    assert_eq!(format!("{:?}", run.rand), r#"[("Die", ["6", "1"]), ("pin", ["0123"])]"#);
    assert_eq!((run.name.as_deref(), run.output.as_deref()), (Some("no"), Some("a\nb")));
    assert_eq!((run.points, run.tolerance, run.matching), (2.5, Some(0.5), Some(Match::Numbers)));
    assert!(run.hidden && run.ignore_case && !call.hidden);
    assert_eq!((call.call.as_deref(), call.points), (Some("f(1, 2)"), 1.0));
    assert_eq!((call.returns.as_deref(), &*call.draws[0]), (Some("[\"6\", 6]"), "07"));
    assert!(yaml[call.span.start..call.span.end].starts_with("{call"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "steps:\n  - output: \"é😀\"\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let little: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let classic = clean.replace('\n', "\r");
    for bytes in [windows.as_bytes(), classic.as_bytes(), &little, &big, &little[2..], &big[2..]] {
        let (source, error) = Source::decode("chart.yaml", bytes, &Limits::default());
        assert_eq!((source.text(), error), (clean, None));
    }
}

#[test]
fn other_bytes_are_refused_with_their_place() {
    let rendered = |bytes: &[u8]| {
        let limits = Limits { file_size: 28, ..Limits::default() };
        let (source, error) = Source::decode("chart.yaml", bytes, &limits);
        error.map_or(String::new(), |error| error.render(&source, false))
    };
    assert_eq!(rendered(&[b' '; 28]), "");
    let files: [&[u8]; 3] = [b"steps:\r\n  - output: 'caf\xE9'", b"\xFF\xFEa\0b", &[b' '; 29]];
    insta::assert_snapshot!(files.map(rendered).concat());
}

#[test]
fn slips_are_never_read_as_something_else() {
    insta::assert_snapshot!(each_step(&[
        "set: s = \"a #b\"",
        "set: s = \"a: b\"",
        "assert: ! done",
        "assert: !done",
        "assert: \"a\" == x",
        "output: {name}",
        "output: #1",
        "output: \"Total\", total",
        "output: Score: 5",
        "output: Hello there",
        "output: 1,000",
        "output: [max(b, c)]",
        "input: x\n    prompt: Name:",
        "input: x\n    prompt: Guess #1",
    ]));
}

#[test]
fn broken_yaml() {
    insta::assert_snapshot!(each_step(&[
        "set: x = 1\n\t- set: y = 2",
        "set: x = 1\n  -set: y = 2",
        "set:x = 1",
        "while: x\n  do: pass",
        "if: x\n      then: pass",
        "if: x\n    - output: x",
        "if: x\n    then\n      - output: x",
        "if: x > 0:\n    then: pass",
        "pass\n    note: later",
        "output: a\n      - b",
        "output: \"a\n  - output: \"b\"",
        "output: [1, 2\n  - pass",
        "output: \"C:\\dir\"",
        "output: &a x\n  - output: *a",
        "pass\n---\nsteps: pass",
        "pass\0",
        "pass\n% größe",
    ]));
}

#[test]
fn every_misshapen_step_is_reported_in_one_go() {
    insta::assert_snapshot!(complaints(
        "steps:
  - ouput: 1
  - print: 1
  - x = 1
  - output: 1
    output: 2
  - output: 1
    set: x = 1
  - output: 1
    prompt: a
  - if: x
  - while: x
    do:
  - then: pass
  - while: x
    repeat: pass
  - repeat: 3
  - repeat: pass
  - stop: now
  - else: pass
  - call: menu
  - goto: two words
  - input: rand(x)
  - input: rand(x)
    min: 1
  - input: x
    as: number
    digits: 2
    from: [1]
    try: {mni: 1}
"
    ));
}

#[test]
fn broken_code() {
    insta::assert_snapshot!(complaints(
        r#"steps:
  - set: a = b = 0
  - set: a, b = b, a
  - set: i++
  - set: in = 3
  - set: x = (1 + 2
  - set: x = f(1]
  - set: x = 2 y
  - set: x = a.size()
  - set: x = 9223372036854775808
  - set: x = "\d"
  - assert: x > 0 and < 9
  - output: "a {x"
  - output: "a } {}"
  - output: "{x:2d}"
  - input: "Your name"
  - for: i = 1, 10
    do: pass
"#
    ));
}

#[test]
fn broken_header_functions_and_tests() {
    let yaml = "titel: a
first_index: 2
steps: pass
functions:
  menu: pass
  f(a, a): pass
  f(b): pass
  g(1): pass
  h():
tests:
  - inptu: [1]
    points: many
    rand: [1]
    match: exact
  - 3
";
    insta::assert_snapshot!([yaml, "", "- output: 1\n"].map(complaints).concat());
}

fn nested_steps(depth: usize, innermost: &str) -> String {
    let level = |n| format!("{0}- if: x\n{0}  then:\n", "  ".repeat(n));
    format!(
        "steps:\n{}{}- {innermost}",
        (0..depth).map(level).collect::<String>(),
        "  ".repeat(depth)
    )
}

#[test]
fn the_default_depths_fit_a_small_stack() {
    let check = || {
        let limits = Limits::default();
        assert_eq!(codes(&nested_steps(51, "pass"), &limits), [Code::StepDepthLimit]);
        for (open, close) in [("(", ")"), ("[", "]"), ("f(", ")"), ("-", ""), ("(1+", ")")] {
            let step = |n| format!("output: {}1{}", open.repeat(n), close.repeat(n));
            let step = |n| if open == "[" { step(n + 1) } else { step(n) };
            let deepest = chart(&nested_steps(50, &step(200)));
            let mut all = deepest.main().blocks().flat_map(|(_, block)| block.expressions());
            assert!(all.any(|expr| expr.to_string().len() > 200));
            assert_eq!(codes(&nested_steps(50, &step(201)), &limits), [Code::ExpressionDepthLimit]);
            assert_eq!(codes(&nested_steps(0, &step(100_000)), &limits).len(), 1);
        }
        chart(&format!("steps:\n- output: 1{}", " + 1".repeat(10_000)));
        chart(&format!("steps:\n- if: x\n{}", "- elif: x\n  then: pass\n".repeat(10_000)));
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(check).unwrap().join().unwrap();
}

const FRAGMENTS: &[&str] = &[
    "\n  - ", "\n    ", "\n", "set: ", "output: ", "if: ", "for: ", "then: ", "input: ", "goto ",
    "tests:", "x", "é", "1", " ", "\t", "=", "+", "-", ",", ";", ":", "(", ")", "[", "]", "{", "}",
    "\"", "'", "“", "”", "\\", "\\u00e9", " #", "|", ">", "!", "&", "*", "? ", " to ", "\u{a0}",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_typed_each_message_has_a_place_in_the_file(
        key in proptest::sample::select(&FRAGMENTS[3..10]),
        typed in proptest::collection::vec(proptest::sample::select(FRAGMENTS), 0..10),
    ) {
        let yaml = format!("steps:\n  - {key}{}", typed.concat());
        let source = Source::new("chart.yaml", yaml.as_str());
        if let Some(mended) = lozenge::mend(yaml.as_bytes(), &Limits::default()) {
            assert_eq!(lozenge::mend(&mended.bytes, &Limits::default()), None);
        }
        for found in lozenge::load(&source, &Limits::default()).diagnostics {
            assert!(yaml.get(found.span.start..found.span.end).is_some(), "{found:?}");
            assert!(found.render(&source, false).contains("chart.yaml:"));
        }
    }
}

#[test]
fn declarations_references_and_cases_that_break_a_rule() {
    insta::assert_snapshot!(complaints(
        r#"steps:
  - const: DAYS = [31]; LUCKY = random(1, 6)
  - declare: who
    as: Studnet
  - set: DAYS[0] = 1
  - call: append(DAYS, 1)
  - call: grow(DAYS)
  - call: grow(1 + 2)
  - const: LATE = 1
  - global: total
  - case: shrink(1)
  - when: 1
    then: pass
functions:
  grow(ref x):
    - precision: 15
  shrink(DAYS):
    - record: Student(name)
"#
    ));
}
