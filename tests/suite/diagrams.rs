//! What blocks say, and the DOT and Mermaid that is written. renderers.rs tests what is then shown.

use lozenge::BUNDLED;
use lozenge::draw::{self, Drawing, Face, Mermaid, Options, Symbol};

use crate::support::{EVERY_SYMBOL, assert_current, chain, chart};

fn mermaid(yaml: &str) -> Mermaid {
    draw::mermaid(&Drawing::new(&chart(yaml), &Options::default()).unwrap())
}

fn faces(options: &Options) -> Vec<Face> {
    let chart = chart(EVERY_SYMBOL);
    let blocks = chart.flows.iter().flat_map(|flow| flow.blocks().map(move |(id, _)| (flow, id)));
    blocks.map(|(flow, id)| Face::new(flow, id, options)).collect()
}

/// The symbols and words that these options draw differently.
fn changes(options: &Options) -> Vec<(Symbol, String)> {
    let usual = faces(&Options::default());
    let changed = faces(options).into_iter().filter(|face| !usual.contains(face));
    changed.map(|face| (face.symbol, face.text)).collect()
}

#[test]
fn each_block_has_its_symbol_and_words() {
    let faces = faces(&Options::default());
    let drawn: Vec<_> = faces.iter().map(|face| (face.symbol, face.text.as_str())).collect();
    let expected = [
        (Symbol::Terminator, "Start"),
        (Symbol::Data, "INPUT rand(number)"),
        (Symbol::Data, "INPUT a, b"),
        (Symbol::Process, "x <- a\ny += 1"),
        (Symbol::Annotation, "ASSERT x > 0"),
        (Symbol::Each, "FOR EACH item IN [1, 2]"),
        (Symbol::Data, "OUTPUT item, \"of {x}\"\n(no line break)"),
        (Symbol::Decision, "Smaller?"),
        (Symbol::Terminator, "Stop"),
        (Symbol::Subroutine, "greet(x)"),
        (Symbol::Pass, ""),
        (Symbol::Todo, "the rest"),
        (Symbol::Terminator, "End"),
        (Symbol::Terminator, "greet(who)"),
        (Symbol::Data, "OUTPUT \"\""),
        (Symbol::Terminator, "RETURN who"),
    ];
    assert_eq!(drawn, expected);
    assert_eq!(faces[3].note.as_deref(), Some("Keep both"));
}

#[test]
fn code_takes_the_place_of_text() {
    let code = Options { code: true, ..Options::default() };
    assert_eq!(changes(&code), [(Symbol::Decision, "x < y?".into())]);
}

#[test]
fn an_exam_has_no_hexagon_and_no_annotation() {
    let exam = Options { exam: true, ..Options::default() };
    let expected = [
        (Symbol::Data, "INPUT rand(number)\n(4-digit number)".into()),
        (Symbol::Process, "x <- a\ny += 1".into()),
        (Symbol::Process, "ASSERT x > 0".into()),
        (Symbol::Decision, "another item in [1, 2]?".into()),
        (Symbol::Data, "OUTPUT item, \" of {x}\"\n(no line break)".into()),
    ];
    assert_eq!(changes(&exam), expected);
    let text = draw::mermaid(&Drawing::new(&chart(EVERY_SYMBOL), &exam).unwrap()).text;
    assert_eq!(text.matches("|Yes|").count(), 2, "{text}");
    assert!(["Next", "Done", "Keep both"].iter().all(|word| !text.contains(word)), "{text}");
}

#[test]
fn in_mermaid_a_domain_is_in_its_block_and_a_note_is_not() {
    let text = mermaid("steps: [{input: x, min: 1, note: Ask}, {input: y, max: 2}]").text;
    for node in [r#"b2[/"INPUT x<br>(whole number ≥ 1)"/]"#, r#"b2_note>"Ask"]"#] {
        assert!(text.contains(node), "{text}");
    }
    assert!(!text.contains("b3_note"), "{text}");
}

#[test]
fn control_characters_reach_no_diagram() {
    let yaml = r#"{title: "a\ec", steps: [{set: x = 1, text: "b\0\tc\r\nd", note: "\uffff"}]}"#;
    let text = mermaid(yaml).text;
    for label in ["\"a\u{fffd}c\"", "\"b\u{fffd} c<br>d\"", "\"\u{fffd}\""] {
        assert!(text.contains(label), "{text}");
    }
}

#[test]
fn more_links_than_mermaid_shows_get_a_warning() {
    assert_eq!(mermaid(&chain(500)).warning, None);
    let warning = "this diagram has 501 links, and Mermaid shows none with more than 500";
    assert_eq!(mermaid(&chain(501)).warning.unwrap(), warning);
}

#[test]
fn more_characters_than_mermaid_shows_get_a_warning() {
    let words = |count| mermaid(&format!("steps:\n  - todo: {}", "wörd ".repeat(count)));
    assert_eq!(words(8_500).warning, None);
    assert!(
        words(10_000)
            .warning
            .unwrap()
            .ends_with("characters, and Mermaid shows none with more than 50,000")
    );
}

#[test]
fn the_games_diagrams_are_current() {
    for game in BUNDLED.iter().filter(|bundled| bundled.group == "games") {
        let (chart, options) = (chart(game.text), Options::default());
        let drawing = Drawing::new(&chart, &options).unwrap();
        let stem = format!("flowcharts/games/{}", game.name);
        assert_current(&format!("{stem}.dot"), &draw::dot(&drawing));
        assert_current(&format!("{stem}.mmd"), &draw::mermaid(&drawing).text);
    }
}
