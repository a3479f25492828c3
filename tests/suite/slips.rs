//! Slips that are forgiven, how they are mended, and reading on after a mistake.

use lozenge::{Code, Limits, Source, syntax};

use crate::support::complaints;

/// Each slip, and its valid form.
const SLIPS: &[(&str, &str)] = &[
    (r#"output: "Total", t"#, r#"output: ["Total", t]"#),
    (r#"output: "é {t}:", a[0] # why"#, r#"output: ["é {t}:", "{a[0]}"] # why"#),
    (r#"output: "Hi " & name"#, r#"output: '{"Hi " & name}'"#),
    (r#"output: “Sum: ”, t"#, r#"output: ["Sum: ", t]"#),
    ("Output: {name}", r#"Output: "{name}""#),
    ("output: {a} and {b:.2}", r#"output: "{a} and {b:.2}""#),
    ("output: [a[0], max(b, c)]", r#"output: ["{a[0]}", "{max(b, c)}"]"#),
    ("output: [max(b, c)]", r#"output: ["{max(b, c)}"]"#),
    (r#"assert: "a" == x"#, r#"assert: '"a" == x'"#),
    ("assert: !done", r#"assert: "!done""#),
    ("assert: ! done", r#"assert: "! done""#),
    (r#"set: s = "it's: b""#, r#"set: 's = "it''s: b"'"#),
    (r#"set: s = "a #b" # c"#, r#"set: 's = "a #b"' # c"#),
    ("set:\n      - s = \"a: b\"", "set:\n      - 's = \"a: b\"'"),
    ("input: x\n    prompt: Name:", "input: x\n    prompt: \"Name:\""),
];

fn step(step: &str) -> String {
    format!("steps:\n  - {step}\n")
}

/// The chart's expressions as they print, and what is said about it.
fn read(yaml: &str) -> (Vec<String>, Vec<Code>) {
    let loaded = lozenge::load(&Source::new("chart.yaml", yaml), &Limits::default());
    let blocks = loaded.value.iter().flat_map(|chart| chart.main().blocks());
    let expressions = blocks.flat_map(|(_, block)| block.expressions()).map(ToString::to_string);
    (expressions.collect(), loaded.diagnostics.iter().map(|each| each.code).collect())
}

fn mended(bytes: &[u8]) -> Option<Vec<u8>> {
    lozenge::mend(bytes, &Limits::default()).map(|mended| mended.bytes)
}

#[test]
fn a_slip_means_what_its_valid_form_does() {
    for (slip, valid) in SLIPS.iter().map(|(slip, valid)| (step(slip), step(valid))) {
        let (meant, said) = read(&valid);
        assert_eq!(said, [], "{valid}");
        assert_eq!(read(&slip), (meant, vec![Code::Slip]), "{slip}");
        assert_eq!(String::from_utf8(mended(slip.as_bytes()).unwrap()).unwrap(), valid);
        assert_eq!(mended(valid.as_bytes()), None);
        serde_yaml::from_str::<serde_yaml::Value>(&valid).unwrap();
    }
}

#[test]
fn a_sum_of_words_and_values_is_mended_to_a_template() {
    for (slip, valid) in [
        (r#"output: "Mean is " + mean"#, r#"output: "Mean is {mean}""#),
        (r#"return: "{a}" + (b + 1) + "\n""#, r#"return: "{{a}}{b + 1}\n""#),
        (r#"output: "5" + n"#, r#"output: '{"5" + n}'"#),
        (r#"output: "a", n * 1,5"#, r#"output: ["a", n * 1,5]"#),
    ] {
        assert_eq!(String::from_utf8(mended(step(slip).as_bytes()).unwrap()).unwrap(), step(valid));
    }
}

#[test]
fn valid_yaml_is_left_alone() {
    for yaml in [
        "output: |\n      if: !done\n\n      output: {name}",
        "output: 'a\n      if: !done\n      b'",
        "output:\n      'a\n      if: !done\n      b'",
        "{output: \"a\",\n     note: b}",
        "output: a # if: \"b\"\n  # if: !done",
        "output: 'it''s' # \"a\", b",
        "output: \"a\u{a0}b\"",
        "pass\ntests:\n  - output: [f(a, b)]",
    ] {
        assert_eq!((read(&step(yaml)).1, mended(step(yaml).as_bytes())), (vec![], None), "{yaml}");
    }
    assert_eq!(read(&step("output: \"a\u{a0}b\"")).0, ["\"a\u{a0}b\""]);
}

#[test]
fn mending_keeps_the_encoding_and_each_line_end() {
    let file = |value| format!("\u{feff}# é\r\nsteps:\n  - output: {value}\r\n  - output: {value}");
    let (slip, valid) = (file("{é}"), file("\"{é}\""));
    assert_eq!(mended(slip.as_bytes()).unwrap(), valid.as_bytes());
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let wide = |text: &str| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
        assert_eq!(mended(&wide(&slip)).unwrap(), wide(&valid));
    }
}

#[test]
fn a_pasted_chart_reads_as_the_clean_one() {
    let clean = "steps:\n  - input: x\n    prompt: \"No #1: \"\n    from: [\"a, b\", \"c\"]
  - output: |\n      a {x}\n  - set: y = x + 1\n";
    let mut quotes = ['“', '”'].into_iter().cycle();
    let curly: String =
        clean.chars().map(|c| if c == '"' { quotes.next().unwrap() } else { c }).collect();
    assert_eq!(read(clean).1, []);
    for pasted in [clean.replace(' ', "\u{a0}"), curly.replace(' ', "\u{a0}"), curly] {
        assert_eq!(read(&pasted), read(clean), "{pasted}");
    }
}

#[test]
fn code_in_a_slip_keeps_its_place() {
    let yaml = step("output: \"é: {one}\", two[three]").replace(' ', "\u{a0}");
    let chart = lozenge::load(&Source::new("chart.yaml", &yaml), &Limits::default()).value.unwrap();
    let all = chart.main().blocks().flat_map(|(_, block)| block.expressions());
    let leaves = all.flat_map(|expr| expr.walk()).filter(|part| part.children().is_empty());
    let written: Vec<_> = leaves.map(|leaf| &yaml[leaf.span.start..leaf.span.end]).collect();
    assert_eq!(written, ["one", "two", "three"]);
}

#[test]
fn mistakes_of_every_stage_are_reported_in_one_go() {
    insta::assert_snapshot!(complaints(
        "steps:
  - output: Score: 5
  -set: x = 1
  - while: x >
    do:
      - label: inner
  - while: x
  do:
      - break
  - goto: inner
  - goto: aks
    note: again
  - label: ask
\t- output: 1
  - output: \"Total\" total
  - set: y = (1
"
    ));
}

#[test]
fn what_cannot_be_forgiven_is_told_its_own_cause() {
    let steps = [
        "assert: \"a\" ==",
        "output: [a, b",
        "output: *** Menu ***",
        "output: -----",
        "output: „a“",
        "pass\n - pass\n - pass",
        "for: i = 1 to n – 1\n    do: pass",
        "pass\n```",
        "set:\n      - a = 1\n\tnote: first",
    ];
    insta::assert_snapshot!(steps.map(|each| complaints(&step(each))).concat());
}

#[test]
fn text_is_held_to_the_file_size_limit() {
    let source = Source::new("chart.yaml", "steps: pass");
    let said = |file_size| syntax::parse(&source, &Limits { file_size, ..Limits::default() });
    assert_eq!(said(11).diagnostics, []);
    assert_eq!(said(10).diagnostics[0].code, Code::FileSizeLimit);
}
