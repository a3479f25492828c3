//! The JSON Schema for editors, in a real validator.

use std::sync::LazyLock;

use jsonschema::Validator;
use lozenge::{BUNDLED, COURSE, Limits, Source, syntax};
use serde_json::Value;

use crate::common::random::{self, Settings};
use crate::support::{Folder, assert_current, repository};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| syntax::schema().parse().unwrap());
static VALIDATOR: LazyLock<Validator> =
    LazyLock::new(|| jsonschema::validator_for(&SCHEMA).unwrap());

fn is_valid(yaml: &str) -> bool {
    VALIDATOR
        .is_valid(&serde_yaml::from_str(yaml).unwrap_or_else(|error| panic!("{error}\n{yaml}")))
}

#[test]
fn the_committed_schema_is_what_the_command_prints() {
    assert_current("grammar/chart.schema.json", &Folder::new().lozenge(&["schema"], "").quietly());
}

#[test]
fn every_key_is_described() {
    for (key, definition) in SCHEMA["definitions"].as_object().unwrap() {
        assert!(definition["description"].is_string(), "`{key}` is not described");
    }
}

#[test]
fn sound_charts_are_accepted() {
    let bundled = BUNDLED.iter().chain(COURSE).map(|bundled| bundled.text.to_owned());
    let generated = (0..60).map(|seed| random::chart(seed, Settings::varied(seed)).yaml);
    let language = std::fs::read_dir(repository("tests/language")).unwrap();
    let language = language.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    // Some of these show what is forgiven: keys in capitals, and lines that are not YAML.
    let language = language.map(|yaml| yaml.to_lowercase());
    let language = language.filter(|yaml| serde_yaml::from_str::<Value>(yaml).is_ok());
    for yaml in bundled.chain(generated).chain(language) {
        assert!(is_valid(&yaml), "{yaml}");
    }
}

#[test]
fn typical_mistakes_are_refused_as_the_reader_refuses_them() {
    for yaml in [
        "title: No steps",
        "step: [pass]",
        "{steps: [pass], first_index: 2}",
        "steps: [{print: x}]",
        "steps: [output x]",
        "steps: [{set: x = 1, output: x}]",
        "steps: [{if: x, then: }]",
        "steps: [{if: x, do: [pass]}]",
        "steps: [{then: [pass]}]",
        "steps: [{while: x}]",
        "steps: [{for: i = 1 to 3, do: [{ouptut: i}]}]",
        "steps: [{input: x, as: colour}]",
        "steps: [{input: x, try: {least: 1}}]",
        "steps: [{output: x, newline: never}]",
        "{steps: [pass], functions: [{f(x): [pass]}]}",
        "{steps: [pass], functions: {f(x): [{retrun: x}]}}",
        "{steps: [pass], tests: [{inputs: [1]}]}",
        "{steps: [pass], tests: [{points: -1}]}",
    ] {
        assert!(!is_valid(yaml), "{yaml}");
        assert!(
            lozenge::load(&Source::new("", yaml), &Limits::default()).value.is_none(),
            "{yaml}"
        );
    }
}

#[test]
fn a_new_chart_points_at_a_schema_beside_it() {
    let folder = Folder::new().with("week/notes.txt", "");
    let said = folder.lozenge(&["new", "week/mine"], "").stderr;
    assert!(said.contains("chart.schema.json"), "{said}");
    let chart = folder.read("week/mine.yaml");
    assert!(chart.starts_with("# yaml-language-server: $schema=./chart.schema.json\n"));
    assert!(is_valid(&chart));
    assert_eq!(folder.read("week/chart.schema.json"), syntax::schema());
    assert!(!folder.lozenge(&["new", "week/next"], "").stderr.contains("schema"));
}

#[test]
fn a_different_schema_is_left_alone() {
    let folder = Folder::new().with("chart.schema.json", "{}");
    let ran = folder.lozenge(&["new", "game", "--from", "guess-the-number"], "");
    assert_eq!((ran.status, folder.read("chart.schema.json").as_str()), (0, "{}"));
    assert!(ran.stderr.contains("lozenge schema"), "{}", ran.stderr);
    assert!(is_valid(&folder.read("game.yaml")));
}
