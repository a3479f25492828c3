//! The page's session, driven with the messages that the page sends.

use base64::prelude::{BASE64_STANDARD, Engine};
use lozenge::web::Session;
use serde_json::{Value, json};

use crate::support::Folder;

const DOUBLE: &str = "title: Double
steps:
  - input: n # a comment
    as: int
    prompt: 'Number: '
  - set: pair = [n, twice(n)]
  - output: pair[1] div n
functions:
  twice(x):
    - return: 2 * x
";

struct Page(Session);

impl Page {
    fn showing(yaml: &str) -> Self {
        let mut page = Self(Session::default());
        assert!(page.load(yaml)["chart"].is_object());
        page
    }

    fn ask(&mut self, message: Value) -> Value {
        serde_json::from_str(&self.0.answer(&message.to_string())).unwrap()
    }

    fn load(&mut self, yaml: &str) -> Value {
        self.ask(json!({"do": "load", "name": "chart.yaml", "text": yaml, "seed": 1}))
    }

    fn forward(&mut self, steps: u64) -> Value {
        self.ask(json!({"do": "forward", "steps": steps}))
    }

    fn type_line(&mut self, line: &str) -> Value {
        self.forward(100);
        self.ask(json!({"do": "type", "line": line}))
    }

    fn download(&mut self, format: &str) -> Vec<u8> {
        let reply = self.ask(json!({"do": "download", "format": format}));
        BASE64_STANDARD.decode(reply["bytes"].as_str().expect(format)).unwrap()
    }
}

#[test]
fn a_loaded_chart_has_a_picture_of_each_flow_and_the_lines_of_each_block() {
    let loaded = Page(Session::default()).load(DOUBLE);
    let (chart, flows) = (&loaded["chart"], &loaded["chart"]["flows"]);
    assert_eq!(loaded["diagnostics"], json!([]));
    assert_eq!((&chart["title"], &chart["is_runnable"]), (&json!("Double"), &json!(true)));
    assert_eq!(flows[1]["name"], "twice");
    assert!(flows[1]["svg"].as_str().unwrap().contains("RETURN 2 * x"));
    let set = json!({"number": 3, "lines": [6, 6], "words": "pair = [n, twice(n)]"});
    assert_eq!(flows[0]["blocks"][2], set);
}

#[test]
fn a_run_asks_again_for_a_line_that_does_not_fit() {
    let mut page = Page::showing(DOUBLE);
    let asking = json!({"is": "asking", "name": "n", "prompt": "Number: ", "flow": 0, "block": 2});
    assert_eq!(page.forward(100)["status"], asking);
    assert_eq!(page.type_line("four")["status"], asking);
    assert_eq!(page.type_line("4")["variables"][0]["changed"], true);
    let end = page.forward(100);
    assert_eq!(end["status"], json!({"is": "finished"}));
    assert_eq!(end["console"], "Number: four\nPlease enter a whole number.\nNumber: 4\n2\n");
    let pair = json!({"text": "[4, 8]", "length": 2, "cells": [{"text": "4"}, {"text": "8"}]});
    assert_eq!(end["variables"][1]["value"], pair);
}

#[test]
fn a_breakpoint_in_a_function_shows_the_calls_and_outlasts_a_restart() {
    let mut page = Page::showing(DOUBLE);
    let start = page.load(DOUBLE)["chart"]["flows"][1]["blocks"][0]["number"].clone();
    page.ask(json!({"do": "breakpoints", "blocks": [start]}));
    for line in ["4", "5"] {
        page.type_line(line);
        let paused = page.forward(100);
        assert_eq!(paused["at_breakpoint"], true);
        assert_eq!(
            paused["calls"][0],
            json!({"depth": 1, "flow": 1, "name": "twice", "arguments": [line]})
        );
        assert_eq!(page.ask(json!({"do": "restart", "seed": 1}))["has_read"], false);
    }
}

#[test]
fn going_back_shows_the_same_state_and_the_table_so_far() {
    let mut page = Page::showing(DOUBLE);
    let mut typed = page.type_line("4");
    typed["furthest"] = page.forward(100)["number"].clone();
    let table = json!({"columns": ["n", "pair",  "OUTPUT"], "rows": [["4", "[4, 8]", "2"]], "is_cut": false, "lit": []});
    assert_eq!(page.ask(json!({"do": "table"})), table);
    assert_eq!(page.ask(json!({"do": "seek", "step": typed["number"]})), typed);
    assert_eq!(page.ask(json!({"do": "table"}))["rows"], json!([["4", null, null]]));
}

#[test]
fn a_missing_result_is_blamed_on_the_end_and_not_on_a_block_that_never_ran() {
    let arms = "{if: a < 2, then: {output: 4}, else: {output: 9}}";
    let chart = format!("steps: [output: f(1)]\nfunctions:\n  f(a): [{arms}]");
    let mut page = Page(Session::default());
    let blocks = page.load(&chart)["chart"]["flows"][1]["blocks"].clone();
    let end = blocks.as_array().unwrap().last().unwrap();
    assert_eq!(page.forward(100)["status"]["fault"]["block"], end["number"], "{blocks}");
}

#[test]
fn only_what_can_be_worked_out_is_asked_about() {
    let mut page = Page::showing(
        "steps:
  - set: a = [1, 2]; n = 0
  - set: r = random(1, 6) + n
  - set: t = twice(n)
  - for: i = 1 to 1
    do: [set: 'a[i] = a[0] / 3; m = 0']
  - set: word = \"a b\" & n
functions:
  twice(x): [return: 2 * x]
",
    );
    let mut asked = Vec::new();
    for answer in ["Yes", "0.33", "Yes", "a  b0"] {
        let state = page.ask(json!({"do": "forward", "steps": 20, "predicts": true}));
        assert_eq!(state["furthest"], state["number"]);
        let verdict = page.ask(json!({"do": "predict", "answer": answer}))["verdict"].clone();
        asked.push(json!([state["question"]["target"], verdict["answer"], verdict["is_right"]]));
    }
    let third = "0.333333333333333";
    let expected = json!([
        [null, "Yes", true],
        ["a[1]", third, true],
        [null, "No", false],
        ["word", "\"a b0\"", true]
    ]);
    assert_eq!(json!(asked), expected);
}

#[test]
fn a_tests_run_has_its_variables_files_and_draws_and_survives_a_new_session() {
    let chart = "steps:
  - open: \"a.txt\"
  - read: line
  - input: rand(die)
    min: 1
    max: 600
  - input: typed
  - output: bonus, line, die, typed
tests:
  - {given: {bonus: 1}, files: {a.txt: '2'}, rand: {die: 3}, input: 4, output: wrong}
  - {given: {bonus: 1}, hidden: true}
";
    let [mut page, mut again] = [(); 2].map(|()| Page::showing(chart));
    let failure = page.ask(json!({"do": "check"}))["tests"][0]["failure"].clone();
    assert_eq!(failure["facts"][5], json!(["Printed", "1 2 3 4"]));
    let start = json!({"do": "test", "position": failure["test"]});
    assert_eq!(page.ask(start.clone())["number"], 1);
    let stopped = page.forward(2);
    again.ask(start);
    again.ask(json!({"do": "resume", "lines": stopped["lines"], "step": stopped["number"]}));
    assert_eq!(
        [&page.forward(100)["console"], &again.forward(100)["console"]],
        ["4\n1 2 3 4\n"; 2]
    );
    assert!(page.ask(json!({"do": "test", "position": 1}))["error"].is_string());
}

#[test]
fn the_learners_test_is_written_once_however_the_others_are_laid_out() {
    let mut page = Page(Session::default());
    for tests in
        ["", "tests:", "tests: []\n", "tests: [{input: 1}]\n", "tests:\n- input: 1 # mine\n"]
    {
        let mut text = format!("steps: [input: a]\n{tests}");
        for output in ["first", "a: b\n#c"] {
            let edit = json!({"is": "set_test", "input": ["x, y", ""], "output": output});
            let edited = page.ask(json!({"do": "edit", "text": text, "edit": edit}));
            text = edited["text"].as_str().expect(tests).into();
        }
        let own = json!({"input": ["x, y", ""], "output": "a: b\n#c"});
        assert_eq!(page.load(&text)["task"]["own_test"], own, "{text}");
        assert_eq!(text.matches("input: 1").count(), tests.matches("input: 1").count());
        assert!(!text.contains("first"), "{text}");
    }
}

#[test]
fn a_failure_names_its_block_and_the_line_can_be_typed_again() {
    let mut page = Page::showing(DOUBLE);
    page.type_line("0");
    let fault = page.forward(100)["status"]["fault"].clone();
    assert_eq!((&fault["block"], &fault["start"]["line"]), (&json!(4), &json!(7)));
    assert_eq!(page.ask(json!({"do": "retype"}))["status"]["is"], "asking");
    page.type_line("3");
    assert_eq!(page.forward(100)["console"], "Number: 3\n2\n");
}

#[test]
fn an_endless_run_is_answered_in_bounded_pieces() {
    let mut page = Page::showing("steps:\n- while: true\n  do:\n  - output: \"é!\"\n");
    let state = page.forward(u64::MAX);
    assert_eq!(
        (&state["status"]["is"], &state["console_is_cut"]),
        (&json!("running"), &json!(true))
    );
    let table = page.ask(json!({"do": "table"}));
    assert_eq!((table["rows"].as_array().unwrap().len(), &table["is_cut"]), (500, &json!(true)));
}

#[test]
fn text_that_cannot_be_drawn_leaves_the_last_chart_in_place() {
    let mut page = Page::showing(DOUBLE);
    let broken = page.load("steps:\n- outptu: 1\n");
    assert_eq!(
        (&broken["chart"], &broken["diagnostics"][0]["start"]["line"]),
        (&Value::Null, &json!(2))
    );
    assert_eq!(page.download("yaml"), DOUBLE.as_bytes());
}

#[test]
fn each_download_is_what_the_command_exports() {
    let (mut page, folder) = (Page::showing(DOUBLE), Folder::new().with("chart.yaml", DOUBLE));
    let catalogue = page.ask(json!({"do": "catalogue"}));
    let names =
        catalogue["formats"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    let names = Vec::from_iter(names);
    assert_eq!(names.join(" "), "pdf png svg text dot mermaid drawio python pseudocode yaml");
    for format in names.into_iter().filter(|&it| it != "yaml") {
        folder.lozenge(&["export", "chart.yaml", "--to", format, "-o", "out"], "").quietly();
        assert!(page.download(format) == std::fs::read(folder.path("out")).unwrap(), "{format}");
    }
}

#[test]
fn a_message_that_cannot_be_carried_out_gets_a_sentence() {
    let mut page = Page(Session::default());
    assert_eq!(page.forward(1), json!({"error": "no chart is loaded; reload the page"}));
    assert_eq!(page.load("steps:\n- output: nothing\n")["chart"]["is_runnable"], false);
    assert_eq!(page.forward(1), json!({"error": "mend the chart's errors first"}));
    assert_eq!(
        page.ask(json!({"do": "download", "format": "gif"})),
        json!({"error": "there is no such format"})
    );
    assert!(
        page.ask(json!({"do": "dance"}))["error"]
            .as_str()
            .unwrap()
            .starts_with("this is not a message")
    );
}

#[test]
fn a_run_is_resumed_in_a_new_session_from_the_lines_that_were_typed() {
    let mut page = Page::showing(DOUBLE);
    page.type_line("four");
    page.type_line("4");
    let was = page.forward(2);
    let resume = json!({"do": "resume", "lines": was["lines"], "step": was["number"]});
    let now = Page::showing(DOUBLE).ask(resume);
    for key in ["number", "console", "calls", "variables", "status"] {
        assert_eq!(now[key], was[key], "{key}");
    }
}

#[test]
fn an_edit_that_names_no_place_in_the_chart_is_refused() {
    let mut page = Page(Session::default());
    let paths = json!([[], [0], [9], [0, 9], [9, 0], [0, 9, 0], [0, 1, 0, 0], [0, u64::MAX]]);
    for path in paths.as_array().unwrap() {
        for edit in [
            json!({"is": "insert", "gap": path, "kind": "If"}),
            json!({"is": "insert", "gap": path, "kind": "Else if"}),
            json!({"is": "paste", "gap": path, "yaml": "- stop"}),
            json!({"is": "move", "steps": [[0, 0]], "gap": path}),
            json!({"is": "wrap", "steps": [path], "kind": "If"}),
            json!({"is": "extract", "steps": [path], "heading": "f"}),
            json!({"is": "change", "step": path, "kind": "Set", "values": {"set": "a = 1"}}),
            json!({"is": "delete", "steps": [path]}),
        ] {
            let reply = page.ask(json!({"do": "edit", "text": DOUBLE, "edit": edit}));
            assert!(reply["error"].is_string() || reply["text"] == DOUBLE, "{edit}: {reply}");
        }
    }
}
