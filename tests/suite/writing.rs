//! A chart that is written as YAML again is the same chart.

use lozenge::syntax::{self, Document};
use lozenge::{BUNDLED, Limits, Source};

use crate::common::random::{self, Settings};
use crate::support::Folder;

#[track_caller]
fn document(source: &Source) -> Document {
    lozenge::read(source, &Limits::default()).value.unwrap_or_else(|| panic!("{}", source.text()))
}

/// All that a document holds but its spans.
fn without_places(document: &Document) -> String {
    let all = format!("{document:?}");
    all.split("Span {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect()
}

/// The YAML for a chart, which is valid, draws no complaint, and is written again unchanged.
#[track_caller]
pub fn written(source: &Source) -> String {
    let yaml = syntax::write(&document(source));
    serde_yaml::from_str::<serde::de::IgnoredAny>(&yaml).unwrap_or_else(|e| panic!("{e}\n{yaml}"));
    let again = lozenge::read(&Source::new("again.yaml", &yaml), &Limits::default());
    assert!(again.diagnostics.is_empty(), "{:?}\n{yaml}", again.diagnostics);
    assert_eq!(syntax::write(&again.value.unwrap()), yaml);
    yaml
}

/// The same document lowers to the same graph, and so runs in the same way.
#[track_caller]
fn survives(yaml: &str) -> String {
    let source = Source::new("chart.yaml", yaml);
    let written = written(&source);
    let [before, after] =
        [source, Source::new("again.yaml", &written)].map(|it| without_places(&document(&it)));
    let same = before.chars().zip(after.chars()).take_while(|(a, b)| a == b).count();
    let near = |all: &str| String::from_iter(all.chars().skip(same.saturating_sub(80)).take(200));
    assert!(before == after, "{written}\n{}\n{}", near(&before), near(&after));
    written
}

#[test]
fn bundled_and_language_charts_survive() {
    let language = crate::support::language_charts();
    let all = BUNDLED.iter().map(|it| it.text).chain(language.iter().map(|(_, yaml)| &**yaml));
    all.for_each(|yaml| drop(survives(yaml)));
}

#[test]
fn random_charts_survive() {
    for seed in 0..60 {
        survives(&random::chart(seed, Settings::varied(seed)).yaml);
    }
}

#[test]
fn awkward_text_survives_in_every_place() {
    let texts = "|~|null|no|007|-|- a|a -|? a|a: b|a:|a #b|#| a|a |'|\"|\\|“a”|‘a’|a, b|[a]|*a|!a|%|>|é\u{a0}é\
        |\u{2028}|\u{85}|\u{7}|\0|\t|\r|\n|a\n|a\n\nb| a\nb|a\n b|a \nb|a\n---|a\n- b: \"c\", d|a\n# b|a\n```";
    for text in texts.split('|') {
        let json = |text: &str| {
            serde_json::to_string(text).unwrap().replace('\u{85}', r"\N").replace('\u{a0}', r"\_")
        };
        let literal = text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n");
        let (it, set) = (json(text), json(&format!("x = \"{literal}\" + y")));
        let placeholder = json(&format!("{{\"{literal}\" + y}}"));
        survives(&format!(
            "title: {it}\nsteps:\n- output: {it}\n  note: {it}\n- output: [x, {it}, [{it}], {placeholder}]\n\
             - set: {set}\n- input: x\n  prompt: {it}\n  from: [{it}]\n- todo: {it}\n\
             tests:\n- input: [{it}]\n  output: {it}\n  rand: {{x: [{it}]}}\n  call: f()\n  returns: [{it}]\n"
        ));
    }
}

#[test]
fn a_tidy_chart_is_written_as_it_was() {
    let tidy = r#"title: Tidy

steps:
  - label: ask
    input: n
    prompt: "How many? "
    as: int
    try:
      min: 1
  - set:
      - total = 0
      - 'line = "n: " & n'
  - for: i = n down to 1 step 2
    note: Odd or even
    do:
      - if: i mod 3 == 0
        then:
          - continue
      - elif: i > 100
        then:
          - goto: ask
        else:
          - output: i, total
  - output:
  - output: ["Total", total]
  - output: "{{{half(total):>6.2}}}"
    newline: false

functions:
  half(x):
    - return: x / 2

tests:
  - input: [0123, no]
    output: |
      one
      two
  - call: half(4)
    returns: 2
"#;
    assert_eq!(survives(tidy), tidy);
}

#[test]
fn export_mends_slips_and_says_that_comments_are_dropped() {
    let folder = Folder::new()
        .with("plain.yaml", "steps:\n- output: \"#1\"\n")
        .with("noted.yaml", "steps:\n- output: \"#\", 1  # the first\n");
    folder.lozenge(&["export", "plain.yaml", "-o", "out.yml"], "").quietly();
    assert_eq!(folder.read("out.yml"), "steps:\n  - output: \"#1\"\n");
    let ran = folder.lozenge(&["export", "noted.yaml", "--to", "yaml"], "");
    assert_eq!(ran.stdout, "steps:\n  - output: [\"#\", 1]\n");
    assert!(ran.stderr.contains("the `#` comments are left out"), "{}", ran.stderr);
}
