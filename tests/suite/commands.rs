//! What holds for every command: how much it says, what it takes for a chart, and what it spares.

use serde_json::Value;

use crate::support::{Folder, Ran};

const TESTED: &str = "steps:\n  - output: 1\ntests:\n  - output: 1\n";

fn lozenge(folder: &Folder, command: &str) -> Ran {
    folder.lozenge(&Vec::from_iter(command.split(' ')), "")
}

/// The diagnostics of the first chart, from `check --format json`.
fn diagnostics(folder: &Folder, chart: &str) -> Vec<Value> {
    let json = lozenge(folder, &format!("check {chart} --format json")).stdout;
    serde_json::from_str::<Value>(&json).unwrap()[0]["diagnostics"].as_array().unwrap().clone()
}

#[test]
fn every_command_shows_fifty_messages_and_warnings_hide_no_error() {
    let slips = "  - output: \"a\", 1\n".repeat(70);
    let folder = Folder::new()
        .with("class/good.yaml", TESTED)
        .with("key.yaml", format!("steps:\n{slips}  - ouput: 1\n"))
        .with("name.yaml", format!("steps:\n{slips}  - output: nothing\n"));
    let running = ["run", "check", "trace", "step", "test", "verify", "grade class --against"];
    let loading = running.iter().chain(&["export --to dot", "new copy.yaml --from"]);
    let commands = (loading.map(|command| format!("{command} key.yaml")))
        .chain(running.map(|command| format!("{command} name.yaml")));
    for command in commands {
        let Ran { status, stderr, .. } = lozenge(&folder, &command);
        let count = |level| stderr.lines().filter(|line| line.starts_with(level)).count();
        assert_eq!((status, count("warning"), count("error")), (1, 49, 1), "{command}");
        assert!(stderr.contains("\nOnly 50 of 71 messages are shown.\n"), "{command}");
    }
    assert_eq!(diagnostics(&folder, "key.yaml").len(), 71);
}

#[test]
fn the_nearest_label_is_sought_only_for_a_message_that_is_shown() {
    let jumps = String::from_iter((0..51).map(|_| "  - goto: strat\n"));
    let folder =
        Folder::new().with("a.yaml", format!("steps:\n  - {{label: start, output: 1}}\n{jumps}"));
    let is_suggested = |it: &Value| it["hint"] == "did you mean `goto: start`?";
    assert_eq!(diagnostics(&folder, "a.yaml").iter().position(|it| !is_suggested(it)), Some(50));
}

#[test]
fn a_folder_stands_for_the_charts_in_it() {
    let folder = Folder::new()
        .with("class/ada/task.yaml", TESTED)
        .with("class/bo.mmd", "flowchart TD\nS([Start]) --> A[/Print 1/] --> E([End])\n")
        .with("class/cases.yaml", "tests:\n  - output: 1\n")
        .with("class/notes.md", "# Notes\n")
        .with("class/.github/ci.yml", "on: push\n")
        .with("empty/essay.pdf", "");
    let checked = lozenge(&folder, "check class").quietly().replace('\\', "/");
    assert_eq!(
        checked,
        "class/ada/task.yaml: no mistakes found\nclass/bo.mmd: no mistakes found\n"
    );
    let tested = lozenge(&folder, "test class --cases class/cases.yaml").quietly();
    assert_eq!(tested.matches("1 of 1 passed").count(), 2);
    assert_eq!(lozenge(&folder, "export class/ada --to dot -o drawn").status, 0);
    assert!(folder.path("drawn/task.dot").is_file());

    let ran = lozenge(&folder, "check empty");
    assert!(ran.status == 2 && ran.stderr.starts_with("error: there are no charts in empty\n"));
    // A chart that is broken is not taken for a cases file.
    for broken in [TESTED.replace("steps", "stpes"), TESTED.replacen("output", "ouput", 1)] {
        std::fs::write(folder.path("class/cy.yaml"), broken).unwrap();
        let ran = lozenge(&folder, "check class");
        assert!(ran.status == 1 && ran.stderr.contains("cy.yaml: "), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn no_output_goes_over_a_file_that_was_read() {
    let writer = "steps:\n  - open: \"own.txt\"\n    mode: write\n  - write: 1\n  - close\n";
    for (command, link, target) in [
        ("test a.yaml --coverage x.svg", "x.svg", "a.yaml"),
        ("test class --coverage x.svg", "x.svg", "class/b.yaml"),
        ("test a.yaml --cases class/b.yaml --coverage x.svg", "x.svg", "class/b.yaml"),
        ("run a.yaml --picture x.png", "x.png", "a.yaml"),
        ("trace a.yaml --worksheet x.pdf", "x.pdf", "a.yaml"),
        ("export a.yaml -o x.svg", "x.svg", "a.yaml"),
        ("grade class --cases a.yaml -o x.csv", "x.csv", "a.yaml"),
        ("grade class --cases a.yaml --summary x.html", "x.html", "class/b.yaml"),
        ("run own.txt", "unused", "own.txt"),
    ] {
        let folder = Folder::new()
            .with("a.yaml", TESTED)
            .with("class/b.yaml", TESTED)
            .with("own.txt", writer);
        std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
        let before = folder.read(target);
        let Ran { status, stderr, .. } = lozenge(&folder, command);
        assert_eq!((status, folder.read(target)), (2, before), "{command}: {stderr}");
        assert!(
            stderr.contains("is the chart itself") || stderr.contains("which it reads"),
            "{stderr}"
        );
    }
}

#[test]
fn a_flag_that_has_no_effect_says_so() {
    let folder = Folder::new().with("class/a.yaml", TESTED).with("table.csv", "OUTPUT\n1\n");
    for (command, flag) in [
        ("trace class/a.yaml --mark table.csv", "--format csv"),
        ("verify class/a.yaml", "--match numbers"),
        ("verify class/a.yaml", "--ignore-case"),
        ("grade class --cases euclid --format junit", "--by student"),
        ("grade class --cases euclid", "--visibility hidden"),
    ] {
        let warning =
            format!("warning: `{}` has no effect here\n", flag.split(' ').next().unwrap());
        assert!(lozenge(&folder, &format!("{command} {flag}")).stderr.contains(&warning), "{flag}");
        assert!(!lozenge(&folder, command).stderr.contains("no effect"), "{command}");
    }
}

#[test]
fn a_block_that_cannot_be_imported_is_reported_once_with_no_advice_on_yaml() {
    let flowgorithm = r#"<flowgorithm fileversion="4.2"><function name="Main" type="None" variable="">
<parameters/><body><declare name="n" type="Integer" array="False" size=""/>
<assign variable="n" expression="1 +"/></body></function></flowgorithm>"#;
    let drawing = |blocks| format!("flowchart TD\nS([Start]) --> {blocks} --> E([End])\n");
    let question = "D{Is it a nice day} -->|Yes| A[/Print 1/] --> E\nD -->|No| B[/Print 2/]";
    let folder = Folder::new()
        .with("a.fprg", flowgorithm)
        .with("b.mmd", drawing("A[Make some tea]"))
        .with("c.mmd", drawing(question));
    for (chart, hint) in [
        ("a.fprg", "correct this block in Flowgorithm"),
        ("b.mmd", "write it as code"),
        ("c.mmd", "write it as code"),
    ] {
        assert_eq!(diagnostics(&folder, chart).len(), 1, "{:?}", diagnostics(&folder, chart));
        let stderr = lozenge(&folder, &format!("run {chart}")).stderr;
        assert!(stderr.split_once("\nerror: ").unwrap().1.contains(hint), "{stderr}");
    }
    // A dashed block is a plan, so only `check` speaks of it.
    let folder = folder.with("plan.yaml", "steps:\n  - todo: Make some tea\n");
    lozenge(&folder, "export plan.yaml -o plan.drawio").quietly();
    let [todo] = &diagnostics(&folder, "plan.drawio")[..] else { panic!("it has one message") };
    assert!(todo["hint"].as_str().unwrap().starts_with("write it as code"), "{todo}");
}

#[test]
fn diagram_also_chooses_among_a_model_answers_diagrams() {
    let fence = |n| format!("```mermaid\ngraph TD\nStart --> A[/Print {n}/] --> End\n```\n");
    let folder = Folder::new()
        .with("class/a.yaml", "steps:\n  - output: 2\n")
        .with("both.md", fence(1) + &fence(2))
        .with("one.md", fence(2));
    for (command, status) in [
        ("verify class/a.yaml --against both.md --diagram 2", 0),
        ("verify class/a.yaml --against both.md --diagram 1", 1),
        ("verify both.md --against one.md --diagram 2", 0),
        ("grade class --against both.md --drawings --diagram 2", 0),
    ] {
        let ran = lozenge(&folder, command);
        assert_eq!((ran.status, ran.stderr.as_str()), (status, ""), "{command}");
    }
}
