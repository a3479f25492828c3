//! Any edit to any chart is either refused with a message, or gives a chart that can be drawn.
//!
//! An input is four bytes that choose the edit, a line that is typed, and then the chart.

#![no_main]

use std::sync::LazyLock;

use lozenge::web::Session;
use serde_json::{Value, json};

static KINDS: LazyLock<Vec<Value>> =
    LazyLock::new(|| items(&ask(json!({"do": "catalogue"}))["kinds"]));

fn ask(message: Value) -> Value {
    serde_json::from_str(&Session::default().answer(&message.to_string())).unwrap()
}

fn items(list: &Value) -> Vec<Value> {
    list.as_array().cloned().unwrap_or_default()
}

fn flows(text: &Value) -> Vec<Value> {
    let load = json!({"do": "load", "name": "", "text": text, "seed": 0, "is_editable": true});
    items(&ask(load)["chart"]["flows"])
}

fn pick(all: &[Value], choice: u8) -> Value {
    all.get(usize::from(choice) % all.len().max(1)).cloned().unwrap_or_default()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [command, step, gap, kind, rest @ ..] = input else { return };
    let Some((typed, text)) = str::from_utf8(rest).ok().and_then(|it| it.split_once('\n')) else {
        return;
    };
    // The page decodes a file before it edits it.
    if text.contains(['\r', '\u{feff}']) {
        return;
    }
    let before = flows(&json!(text));
    let all = |key: &str| Vec::from_iter(before.iter().flat_map(|flow| items(&flow[key])));
    let (step, gap) = (pick(&all("steps"), *step), pick(&all("gaps"), *gap)["path"].clone());
    let own = KINDS.iter().find(|it| it["name"] == step["kind"]).cloned().unwrap_or_default();
    let key = pick(&items(&own["fields"]), *kind)["key"].as_str().unwrap_or_default().to_owned();
    let (kind, path) = (&pick(&KINDS, *kind)["name"], &step["path"]);
    let edits = [
        json!({"is": "insert", "gap": gap, "kind": kind}),
        json!({"is": "change", "step": path, "kind": step["kind"], "values": {key: typed}}),
        json!({"is": "replace", "step": path, "kind": kind}),
        json!({"is": "set_test", "input": [typed], "output": typed}),
        json!({"is": "delete", "steps": [path]}),
        json!({"is": "move", "steps": [path], "gap": gap}),
        json!({"is": "paste", "gap": gap, "yaml": typed}),
        json!({"is": "wrap", "steps": [path], "kind": kind}),
        json!({"is": "add_function", "heading": typed}),
        json!({"is": "rename_function", "flow": path[0], "heading": typed}),
        json!({"is": "delete_function", "flow": path[0]}),
        json!({"is": "extract", "steps": [path], "heading": typed}),
        json!({"is": "rename_variable", "flow": path[0], "from": step["variables"][0], "to": typed}),
    ];
    let edited = &ask(json!({"do": "edit", "text": text, "edit": pick(&edits, *command)}))["text"];
    if edited.is_string() {
        assert!(!flows(edited).is_empty(), "{edited}");
        ask(json!({"do": "form", "text": edited, "step": path, "kind": step["kind"]}));
    }
});
