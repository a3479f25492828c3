//! The drawing for editing offers every step and every place for one.

use serde_json::{Value, json};

use super::{command, edited};
use crate::syntax::edit::{Editor, Path};
use crate::web::Session;

/// The steps and the gaps of all of a chart's flows.
fn drawn(text: &str) -> [Vec<Value>; 2] {
    let load = json!({"do": "load", "name": "", "text": text, "seed": 1, "is_editable": true});
    let reply: Value = serde_json::from_str(&Session::default().answer(&load.to_string())).unwrap();
    let flows = reply["chart"]["flows"].as_array().unwrap();
    ["steps", "gaps"]
        .map(|key| flows.iter().flat_map(|flow| flow[key].as_array().unwrap().clone()).collect())
}

fn path(it: &Value) -> Path {
    serde_json::from_value(it["path"].clone()).unwrap()
}

#[test]
fn every_step_can_be_selected_and_every_list_has_a_gap_with_room_around_it() {
    let bundled = crate::BUNDLED.iter().map(|it| it.text.to_owned());
    for text in super::laws::charts().map(|(text, _)| text).chain(bundled) {
        let ([steps, gaps], editor) = (drawn(&text), Editor::new(&text).unwrap());
        for step in &steps {
            assert!(step["blocks"] != json!([]) || step["at"].is_array(), "{step} of\n{text}");
        }
        for site in editor
            .sites()
            .iter()
            .filter(|site| !matches!(site.action, "" | "start" | "precision" | "section"))
        {
            assert!(steps.iter().any(|it| path(it) == site.path), "{:?} of\n{text}", site.path);
            let arms = (0..).map(|arm| [&site.path[..], &[arm]].concat());
            for arm in arms.take_while(|arm| {
                !matches!(site.action, "elif" | "when") && editor.count(arm).is_some()
            }) {
                let top = [&arm[..], &[0]].concat();
                assert!(gaps.iter().any(|it| path(it) == top), "{top:?} of\n{text}");
            }
        }
        for (at, one) in gaps.iter().enumerate() {
            for other in gaps[..at].iter().filter(|it| it["path"][0] == one["path"][0]) {
                let apart = |axis: usize| {
                    (one["at"][axis].as_i64().unwrap() - other["at"][axis].as_i64().unwrap()).abs()
                };
                assert!(one["path"] != other["path"] && apart(0).max(apart(1)) >= 24, "{text}");
            }
        }
    }
}

#[test]
fn a_gap_inserts_where_its_name_says() {
    let text = "steps:
  - label: top
  - input: x
  - if: x
    then: goto top
  - elif: x > 1
    then: []
  - repeat: []
    until: x
";
    let [_, gaps] = drawn(text);
    let found = gaps.iter().map(|gap| {
        let insert = command(json!({"is": "insert", "gap": gap["path"], "kind": "Stop"}));
        let new = edited(text, &insert).unwrap();
        let lines = new.lines().map(str::trim).take_while(|line| *line != "- stop");
        format!("{}: {}", gap["place"].as_str().unwrap(), lines.last().unwrap())
    });
    let expected = [
        "after Start: steps:",
        "after INPUT x: - input: x",
        "on Yes of x?: then:",
        "on Yes of x > 1?: then:",
        "on No of x > 1?: else:",
        "after the end of If x?: then: []",
        "in the loop x?: - repeat:",
        "after the end of Repeat x?: until: x",
    ];
    assert_eq!(Vec::from_iter(found), expected);
}
